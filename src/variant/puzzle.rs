//! A puzzle of any size under any rules, and checking a board against it without a solver.

use super::board::Board;
use super::cages::NO_SUM;
use super::constraint::{Constraint, Type};
use super::error::{Defect, VariantError};
use super::house::Layer;
use super::propagator::can_complete;
use super::rule::Rule;
use super::rules::Rules;
use super::spot::Spot;
use crate::grid::{Candidates, Cell, Grid};

/// A puzzle of another size, or with other rules.
///
/// ```
/// use ninefold::{Rule, Rules, Status, Variant, VariantSolver};
///
/// let rules = Rules::new(4)?.with(Rule::Diagonal)?.with_cages("3=r1c1+r1c2;4=r1c4")?;
/// let puzzle = Variant::new("1......2........".parse()?, rules)?;
/// let outcome = VariantSolver::new().solve(&puzzle);
/// assert_eq!(outcome.status(), Status::Unique);
/// assert_eq!(outcome.solution().unwrap().to_string(), "1234341243212143");
/// # Ok::<(), ninefold::VariantError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub(super) givens: Board,
    pub(super) rules: Rules,
}

impl From<&Grid> for Variant {
    fn from(grid: &Grid) -> Self {
        Self { givens: grid.into(), rules: Rules::CLASSIC }
    }
}

impl Variant {
    /// A puzzle with these givens, which must have the size of the rules. They may break the rules.
    pub fn new(givens: Board, rules: Rules) -> Result<Self, VariantError> {
        let (found, expected) = (givens.values.len(), rules.size().pow(2));
        (found == expected).then_some(()).ok_or(Defect::Length { found, expected })?;
        Ok(Self { givens, rules })
    }

    /// The digits that are given.
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    /// The rules that a solution must obey.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Which rule the givens break, and where: `two 5s in region 3 (r1c7, r2c9)`.
    pub fn conflict(&self) -> Option<String> {
        self.broken_rule(&self.givens).or_else(|| self.broken_constraint(&self.givens))
    }

    /// Why `board` does not solve the puzzle. A changed given is named before anything else.
    pub fn mistake(&self, board: &Board) -> Option<String> {
        let (givens, values) = (&self.givens.values, &board.values);
        if board.size != self.givens.size {
            let (found, expected) = (values.len(), givens.len());
            return Some(Defect::Length { found, expected }.to_string());
        }
        let changed = (0..givens.len()).find(|&it| givens[it] != 0 && givens[it] != values[it]);
        if let Some(cell) = changed {
            let given = self.givens.symbol(givens[cell], b'.');
            return Some(format!("the given {given} at {} was changed", self.spot(cell)));
        }
        let blank = values.iter().position(|&value| value == 0);
        let blank = blank.map(|cell| format!("{} is blank", self.spot(cell)));
        blank.or_else(|| self.broken_rule(board)).or_else(|| self.broken_constraint(board))
    }

    /// How many givens, houses, cages and constraints a `board` of its size does not satisfy. A
    /// blank satisfies none, so only a solution has 0.
    pub(crate) fn broken(&self, board: &Board) -> usize {
        let (rules, values, size) = (&self.rules, board.values(), self.rules.size());
        let givens = self.givens.values.iter().zip(values);
        let mut broken = givens.filter(|&(&given, &value)| given != 0 && given != value).count();
        let has_boxes = rules.has_boxes() || rules.has_regions();
        let is_own = |&it: &Layer| it != Layer::Frames && (it != Layer::Boxes || has_boxes);
        for layer in rules.layers().filter(is_own) {
            let mut houses = [0_u32; 25];
            for (cell, value) in values.iter().enumerate() {
                if let Some(house) = rules.house(layer, cell) {
                    houses[house] |= 1 << value;
                }
            }
            broken += houses.iter().filter(|&&it| it != 0 && it != (2 << size) - 2).count();
        }
        let differ = |cells: &[usize]| {
            let digits = cells.iter().fold(0_u32, |all, &cell| all | 1 << values[cell]);
            (digits >> 1).count_ones() as usize == cells.len()
        };
        broken += rules.pairs().filter(|(_, pair)| !differ(pair)).count();
        for (sum, cells) in rules.cages.iter().map(|cage| (cage.sum, cage.indices())) {
            let total: u32 = cells.iter().map(|&cell| u32::from(values[cell])).sum();
            broken += usize::from(!differ(&cells) || sum != NO_SUM && total != sum);
        }
        rules.find_constraint(|it| {
            let has_blank = it.cells.iter().any(|&cell| values[cell] == 0);
            broken += usize::from(has_blank || !it.holds(rules, values));
            None::<()>
        });
        broken
    }

    fn spot(&self, cell: usize) -> Spot {
        Spot::of(cell, self.rules.size())
    }

    /// Pencil marks, of which those that leave a choice are constraints.
    pub(crate) fn of_marks(marks: &Candidates) -> Self {
        let mut puzzle = Self::from(&marks.givens());
        for cell in Cell::all().filter(|&cell| ![1, 9].contains(&marks[cell].len())) {
            let digits = marks[cell].iter().map(|digit| digit.get().into()).collect();
            puzzle.rules.constraints.push(Constraint::new(Type::Given, vec![cell.index()], digits));
        }
        puzzle
    }

    /// Its givens, if nothing but its symbols sets it apart from a classic puzzle.
    pub(crate) fn to_classic(&self) -> Option<Grid> {
        self.rules.is_classic().then(|| self.givens.to_grid())?
    }

    /// Gives a cell this value, of which 0 is a blank.
    pub(crate) fn set(&mut self, cell: usize, value: u8) {
        self.givens.values[cell] = value;
    }

    /// Bytes that exactly the same puzzles share, whatever their symbols and the order of their
    /// rules.
    pub(crate) fn key(&self) -> Box<[u8]> {
        let Self { givens, rules } = self;
        let (size, height, named) = rules.fixed_part();
        let mut key =
            [&[size, height, named, rules.has_regions().into()], givens.values()].concat();
        // A region or a cage is known by its first cell.
        let mut firsts = [None; 25];
        for (cell, &region) in (0_u16..).zip(&rules.regions) {
            key.extend(firsts[usize::from(region)].get_or_insert(cell).to_le_bytes());
        }
        let mut caged = vec![[0; 2]; if rules.has_cages() { givens.values.len() } else { 0 }];
        for cage in rules.cages.iter() {
            let mark = [1 + cage.cells.iter().copied().min().unwrap_or(0), cage.sum as u16];
            cage.cells.iter().for_each(|&cell| caged[usize::from(cell)] = mark);
        }
        key.extend(caged.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
        if rules.has_constraints() {
            key.extend(rules.fingerprint().to_le_bytes());
        }
        key.into()
    }

    fn broken_rule(&self, board: &Board) -> Option<String> {
        let (rules, values) = (&self.rules, &board.values);
        let twins = |place: &str, [one, other]: [usize; 2]| {
            let digit = self.givens.symbol(values[one], b'.');
            format!("two {digit}s {place} ({}, {})", self.spot(one), self.spot(other))
        };
        for layer in rules.layers().filter(|&layer| layer != Layer::Frames) {
            let mut firsts = [[None::<u16>; 26]; 25];
            for cell in (0..values.len()).filter(|&cell| values[cell] != 0) {
                let Some(house) = rules.house(layer, cell) else { continue };
                if let Some(first) = firsts[house][usize::from(values[cell])].replace(cell as u16) {
                    return Some(twins(&self.within(layer, house), [first.into(), cell]));
                }
            }
        }
        let is_equal = |[one, other]: [usize; 2]| values[one] != 0 && values[one] == values[other];
        if let Some((rule, pair)) = rules.pairs().find(|&(_, pair)| is_equal(pair)) {
            let piece = if rule == Rule::AntiKing { "king" } else { "knight" };
            return Some(twins(&format!("a {piece}'s move apart"), pair));
        }
        rules.cages.iter().find_map(|cage| {
            let cells = || cage.cells.iter().map(|&cell| usize::from(cell));
            let name = || format!("the cage at {}", self.spot(cage.cells[0].into()));
            let earlier = |(at, cell)| cells().take(at).map(move |first| [first, cell]);
            if let Some(pair) = cells().enumerate().flat_map(earlier).find(|&it| is_equal(it)) {
                return Some(twins(&format!("in {}", name()), pair));
            }
            let total: u32 = cells().map(|cell| u32::from(values[cell])).sum();
            let is_wrong = total > cage.sum || total < cage.sum && cells().all(|it| values[it] > 0);
            (is_wrong && cage.sum != NO_SUM)
                .then(|| format!("the digits in {} add up to {total}, not {}", name(), cage.sum))
        })
    }

    /// A constraint that the digits on a board break, whatever its blanks may have.
    fn broken_constraint(&self, board: &Board) -> Option<String> {
        let (rules, values) = (&self.rules, board.values());
        rules.find_constraint(|constraint| {
            let digits = constraint.cells.iter().map(|&cell| values[cell]);
            let is_broken = match digits.clone().filter(|&digit| digit != 0).count() {
                0 => false,
                filled if filled == constraint.cells.len() => !constraint.holds(rules, values),
                _ => !can_complete(constraint, rules, values),
            };
            is_broken.then(|| {
                let digits =
                    Vec::from_iter(digits.map(|it| self.givens.symbol(it, b'.').to_string()));
                format!("{} cannot have {}", constraint.name(rules.size()), digits.join(" "))
            })
        })
    }

    fn within(&self, layer: Layer, house: usize) -> String {
        let kind = match layer {
            Layer::Rows => "row",
            Layer::Columns => "column",
            Layer::Boxes if self.rules.has_regions() => "region",
            Layer::Boxes => "box",
            Layer::Diagonal => return "on the main diagonal".into(),
            Layer::AntiDiagonal => return "on the anti-diagonal".into(),
            Layer::Windows | Layer::Frames => "window",
            Layer::DisjointGroups => "disjoint group",
        };
        format!("in {kind} {}", house + 1)
    }
}
