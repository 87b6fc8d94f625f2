//! The six classic tiers against a plain reference, written straight from their definitions.

use std::collections::BTreeSet;

use ninefold::{Candidate, Cell, Digit, Game, House, HouseKind, Technique, Techniques};

use super::random_puzzle;

/// Every candidate of every open cell.
struct Board(Vec<Vec<Digit>>);

impl Board {
    fn of(game: &Game) -> Self {
        let marks = game.candidates();
        let open = |cell| game.grid().get(cell).is_none();
        Self(Cell::all().map(|cell| marks[cell].iter().filter(|_| open(cell)).collect()).collect())
    }

    fn digits(&self, cell: Cell) -> &[Digit] {
        &self.0[cell.index()]
    }

    fn places(&self, house: House, digit: Digit) -> Vec<Cell> {
        house.cells().iter().filter(|&cell| self.digits(cell).contains(&digit)).collect()
    }

    /// The candidates that `technique` places or removes.
    fn results(&self, technique: Technique) -> BTreeSet<Candidate> {
        let all =
            Cell::all().flat_map(|cell| self.digits(cell).iter().map(move |&digit| (cell, digit)));
        all.filter(|&(cell, digit)| {
            let [row, column, block] = cell.houses();
            match technique {
                Technique::NakedSingle => self.digits(cell).len() == 1,
                Technique::HiddenSingle => {
                    cell.houses().iter().any(|&house| self.places(house, digit).len() == 1)
                }
                Technique::NakedPair => {
                    self.pair(row, cell, digit) || self.pair(column, cell, digit)
                }
                Technique::BlockPair => self.pair(block, cell, digit),
                Technique::XWing => self.x_wing(cell, digit),
                _ => self.xy_chain(cell, digit),
            }
        })
        .map(|(cell, digit)| Candidate::new(cell, digit))
        .collect()
    }

    fn pair(&self, house: House, victim: Cell, digit: Digit) -> bool {
        let mut others = self.places(house, digit);
        others.retain(|&cell| cell != victim && self.digits(cell).len() == 2);
        others.iter().any(|&a| others.iter().any(|&b| a < b && self.digits(a) == self.digits(b)))
    }

    fn x_wing(&self, victim: Cell, digit: Digit) -> bool {
        [(HouseKind::Row, 1), (HouseKind::Column, 0)].into_iter().any(|(kind, across)| {
            let crossings: Vec<Vec<House>> = House::all()
                .filter(|line| line.kind() == kind && !line.cells().contains(victim))
                .map(|line| {
                    self.places(line, digit).iter().map(|cell| cell.houses()[across]).collect()
                })
                .filter(|lines: &Vec<_>| {
                    lines.len() == 2 && lines.contains(&victim.houses()[across])
                })
                .collect();
            crossings.iter().collect::<BTreeSet<_>>().len() < crossings.len()
        })
    }

    fn xy_chain(&self, victim: Cell, digit: Digit) -> bool {
        victim
            .peers()
            .iter()
            .any(|start| self.leads_back(&mut Vec::new(), start, digit, (victim, digit)))
    }

    /// Whether taking `lost` from `cell` forces, along new cells, the digit into the victim's
    /// sight.
    fn leads_back(
        &self,
        path: &mut Vec<Cell>,
        cell: Cell,
        lost: Digit,
        goal: (Cell, Digit),
    ) -> bool {
        let left = match *self.digits(cell) {
            [a, b] | [b, a] if a == lost && !path.contains(&cell) => b,
            _ => return false,
        };
        path.push(cell);
        let found = (left == goal.1 && cell.peers().contains(goal.0))
            || cell.peers().iter().any(|next| self.leads_back(path, next, left, goal));
        path.pop();
        found
    }
}

#[test]
fn each_hint_is_of_the_first_tier_that_has_any_and_all_instances_are_found() {
    let mut met = Techniques::EMPTY;
    for puzzle in (0..150).map(random_puzzle) {
        let mut game = Game::new(&puzzle).allowing(Techniques::CLASSIC);
        loop {
            let board = Board::of(&game);
            let mut tiers = Techniques::CLASSIC.iter().map(|tier| (tier, board.results(tier)));
            let Some((tier, expected)) = tiers.find(|(_, results)| !results.is_empty()) else {
                break;
            };
            let steps = game.clone().allowing(tier.into()).all_hints();
            let found = steps.iter().flat_map(|step| step.placements().chain(step.eliminations()));
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{tier} in {}", game.candidates());
            assert_eq!(game.advance().unwrap().technique(), tier);
            met = met.with(tier);
        }
        assert_eq!(game.hint(), None);
    }
    assert_eq!(met, Techniques::CLASSIC);
}

#[test]
fn the_tiers_come_in_their_stated_order() {
    let order = "naked-single,hidden-single,naked-pair,block-pair,x-wing,xy-chain";
    assert_eq!(Techniques::CLASSIC.to_string(), order);
}
