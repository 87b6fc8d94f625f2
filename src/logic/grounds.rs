//! What a deduction rests on: where a player must look, and which earlier steps it needs.

use super::patterns::conjugate;
use super::patterns::geometry::{SEARCH_ORDER, crossing, house_of, houses_meeting, shared_houses};
use super::{Candidate, CandidateSet, Cause, Chain, Deduction, Position, Proof, Reason};
use crate::grid::{Cell, CellSet, Digit, House, HouseKind};

#[derive(Default)]
pub(super) struct Grounds {
    /// The houses that the argument uses, in order and each once.
    pub houses: Vec<House>,
    /// The candidates that could spoil the argument if they came back.
    pub premises: CandidateSet,
}

impl Grounds {
    pub fn of(position: &Position, deduction: &Deduction) -> Self {
        let mut grounds = Self::default();
        grounds.add_reason(position, &deduction.reason);
        if let Some(Candidate { cell, digit }) = deduction.placement {
            match deduction.reason {
                Reason::NakedSingle => {
                    grounds.add_cells(cell.into());
                    grounds.houses.extend(cell.houses());
                }
                Reason::HiddenSingle(house) => grounds.confine(house, digit),
                Reason::HiddenSubset(subset) => grounds.confine(subset.house, digit),
                Reason::Locked { base, .. } => grounds.confine(house_of(cell, base.kind()), digit),
                _ => {}
            }
        }
        grounds.houses.sort_unstable();
        grounds.houses.dedup();
        grounds
    }

    fn add_reason(&mut self, position: &Position, reason: &Reason) {
        match *reason {
            Reason::NakedSingle | Reason::HiddenSingle(_) => {}
            Reason::LastCell(house) => self.houses.push(house),
            Reason::Locked { digit, base, cover } => {
                self.confine(base, digit);
                self.houses.push(cover);
            }
            Reason::NakedSubset(subset) => self.add_subset(subset.house, subset.cells),
            Reason::HiddenSubset(subset) => {
                subset.digits.iter().for_each(|digit| self.confine(subset.house, digit));
            }
            Reason::Fish { digit, base, cells } | Reason::FinnedFish { digit, base, cells, .. } => {
                houses_meeting(base, cells).for_each(|line| self.confine(line, digit));
                self.houses.extend(houses_meeting(crossing(base), cells));
            }
            Reason::EmptyRectangle { digit, hinge, near, far } => {
                self.confine(house_of(hinge, HouseKind::Box), digit);
                self.add_pair(position, digit, [near, far]);
            }
            Reason::Colouring { digit, sides: [first, second], .. } => {
                let pairs = conjugate::pairs(position, digit, &SEARCH_ORDER);
                let coloured = pairs.filter(|pair| (first | second).contains(pair[0]));
                coloured.for_each(|pair| self.add_pair(position, digit, pair));
            }
            Reason::Wing { pivot, pincers, .. } => {
                self.add_cells(CellSet::from_iter(pincers).with(pivot));
                pincers.into_iter().for_each(|pincer| self.join([pivot, pincer]));
            }
            Reason::Alternating(ref chain) => self.add_alternating(position, chain),
            Reason::UniqueLoop { cells, escape, .. } => {
                self.add_cells(cells | escape.house().map_or(CellSet::EMPTY, House::cells));
                self.houses.extend(houses_meeting(HouseKind::Box, cells).chain(escape.house()));
            }
            Reason::HiddenRectangle { pivot, opposite, locked } => {
                self.add_subset(house_of(pivot, HouseKind::Box), pivot.into());
                opposite.houses()[..2].iter().for_each(|&line| self.confine(line, locked));
            }
            Reason::SueDeCoq { core, wings } => {
                wings.into_iter().for_each(|wing| self.add_subset(wing.house, wing.cells | core));
            }
            Reason::AlmostLocked { sets, .. } => {
                sets.into_iter().for_each(|set| self.add_subset(set.house, set.cells));
            }
            Reason::Grave { extras, escape } => {
                self.add_cells(CellSet::ALL);
                self.houses
                    .extend(houses_meeting(HouseKind::Box, extras.cells()).chain(escape.house()));
            }
            Reason::AlignedExclusion { cells, witnesses } => {
                self.add_cells(cells | witnesses);
                self.houses.extend(houses_meeting(HouseKind::Box, cells));
            }
            Reason::Chain(ref chain) => self.add_chain(position, chain),
        }
    }

    fn add_alternating(&mut self, position: &Position, chain: &[Candidate]) {
        for (place, link) in chain.windows(2).enumerate() {
            match [link[0].cell, link[1].cell] {
                [from, to] if from == to => self.add_cells(from.into()),
                pair if place % 2 == 0 => self.add_pair(position, link[0].digit, pair),
                pair => self.join(pair),
            }
        }
    }

    fn add_chain(&mut self, position: &Position, chain: &Chain) {
        match chain.proof {
            Proof::EachDigit(cell) => self.add_cells(cell.into()),
            Proof::EachPlace(house, digit) => self.confine(house, digit),
            Proof::Cycle | Proof::Contradiction | Proof::EitherWay => {}
        }
        for node in chain.branches.iter().flatten() {
            match (node.cause, node.on) {
                (Cause::Cell, true) => self.add_cells(node.candidate.cell.into()),
                (Cause::House(house), true) => self.confine(house, node.candidate.digit),
                (Cause::House(house), false) => self.houses.push(house),
                // A node does not say where its pattern lies.
                (Cause::Pattern(_), _) => self.add_cells(CellSet::ALL),
                (Cause::Assumption | Cause::Cell | Cause::Inner(_), _) => {}
            }
        }
        chain.inner.iter().for_each(|step| self.add_reason(position, &step.reason));
    }

    /// The argument counts the places of `digit` in `house`.
    fn confine(&mut self, house: House, digit: Digit) {
        self.premises[digit] |= house.cells();
        self.houses.push(house);
    }

    /// The argument counts the candidates of `cells`.
    fn add_cells(&mut self, cells: CellSet) {
        Digit::all().for_each(|digit| self.premises[digit] |= cells);
    }

    fn add_subset(&mut self, house: House, cells: CellSet) {
        self.add_cells(cells);
        self.houses.push(house);
    }

    fn add_pair(&mut self, position: &Position, digit: Digit, pair: [Cell; 2]) {
        conjugate::house(position, digit, pair).into_iter().for_each(|it| self.confine(it, digit));
    }

    /// The argument needs only that the two cells see each other.
    fn join(&mut self, pair: [Cell; 2]) {
        self.houses.extend(shared_houses(CellSet::from_iter(pair)).next());
    }
}
