//! Thermometers, arrows, dots, lines and all other constraints, as data.
//!
//! [`types`] defines each type once: how it is written, when it holds, and the [`RulePart`]s that it
//! lowers to. The solver, the levels and the keys know only those parts.

mod arguments;
mod parse;
mod part;
mod types;
mod write;

use self::arguments::Arguments;
pub(super) use self::arguments::pair_key;
use self::part::Lowering;
pub use self::part::{LineStep, Machine, MachineState, PairTable, RulePart};
pub use self::types::Type;
use super::rules::Rules;
use super::spot::{Spot, neighbouring_pairs};

/// The largest size that can have constraints.
pub const LARGEST_SIZE: usize = 16;

/// One line, dot, cage or clue.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    pub kind: Type,
    /// In the order that the rule reads them. A rule for all neighbours has none.
    pub cells: Vec<usize>,
    /// What they mean depends on the [`Arguments`] of the type.
    pub numbers: Vec<i32>,
    /// What the setter calls a table of pairs, as it stands in a constraint string.
    pub label: String,
}

impl Constraint {
    pub fn new(kind: Type, cells: Vec<usize>, numbers: Vec<i32>) -> Self {
        Self { kind, cells, numbers, label: String::new() }
    }

    /// Its total, its least difference or its count, or else 0.
    pub fn number(&self) -> i32 {
        self.numbers.first().copied().unwrap_or(0)
    }

    /// Whether it treats all digits alike.
    pub(super) fn allows_relabelling(&self) -> bool {
        self.kind.definition().allows_relabelling || self.kind == Type::Cage && self.number() == 0
    }

    /// This constraint after each cell has gone to its place among the `targets`.
    pub(super) fn moved(&self, targets: &[usize]) -> Self {
        let cells = self.cells.iter().map(|&cell| targets[cell]).collect();
        let mut moved = Self { cells, ..self.clone() };
        self.kind.definition().arguments.put_in_order(&mut moved);
        moved
    }

    /// Whether its pill, if it has one, would still be in reading order there.
    pub(super) fn can_move(&self, targets: &[usize]) -> bool {
        let pill = if self.kind == Type::PillArrow { self.number() as usize } else { 0 };
        self.cells[..pill].is_sorted_by_key(|&cell| targets[cell])
    }

    /// Whether a full board obeys it.
    pub(super) fn holds(&self, rules: &Rules, values: &[u8]) -> bool {
        let digits = Vec::from_iter(self.cells.iter().map(|&cell| i32::from(values[cell])));
        (self.kind.definition().holds)(&types::FilledCells { constraint: self, rules, digits })
    }

    /// Adds the parts that together say the same.
    pub(super) fn lower(&self, rules: &Rules, parts: &mut Vec<RulePart>) {
        let (cells, number) = (&self.cells[..], self.number());
        let mut lowering = Lowering { constraint: self, rules, cells, number, parts };
        (self.kind.definition().lower)(&mut lowering);
    }

    /// Such as `the thermometer at r1c1`.
    pub(super) fn name(&self, size: usize) -> String {
        let (noun, spot) = (self.kind.noun(), |at: usize| Spot::of(self.cells[at], size));
        match self.kind.definition().arguments {
            Arguments::Neighbours | Arguments::AllNeighbours { .. } => {
                format!("the {noun} between {} and {}", spot(0), spot(1))
            }
            _ => format!("the {noun} at {}", spot(0)),
        }
    }
}

impl Rules {
    /// Shows `visit` each constraint until it gives something. A rule for all neighbours comes once
    /// for each two that it binds.
    pub(super) fn find_constraint<T>(
        &self,
        mut visit: impl FnMut(&Constraint) -> Option<T>,
    ) -> Option<T> {
        self.constraints.iter().find_map(|constraint| {
            let Arguments::AllNeighbours { except } = constraint.kind.definition().arguments else {
                return visit(constraint);
            };
            let marks = self.constraints.iter().filter(|it| except.contains(&it.kind));
            let marked = Vec::from_iter(marks.map(|mark| &mark.cells[..]));
            let (pairs, mut bound) = (neighbouring_pairs(self.size()), constraint.clone());
            pairs.filter(|pair| !marked.contains(&&pair[..])).find_map(|pair| {
                bound.cells.splice(.., pair);
                visit(&bound)
            })
        })
    }

    /// Adds the parts of all the constraints.
    pub(super) fn lower(&self, parts: &mut Vec<RulePart>) {
        self.find_constraint(|constraint| {
            constraint.lower(self, parts);
            None::<()>
        });
    }

    /// A hash of what the constraints say, which is the same however they are ordered or cut up.
    pub(super) fn fingerprint(&self) -> u128 {
        let mut parts = Vec::new();
        self.lower(&mut parts);
        let mut each = Vec::from_iter(parts.iter().map(RulePart::fingerprint));
        each.sort_unstable();
        each.dedup();
        each.into_iter().fold(0, u128::wrapping_add)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::random::Random;
    use crate::variant::{Board, Variant, VariantGenerator, VariantSolver};

    fn solutions(puzzle: &Variant) -> Vec<Board> {
        let mut all = Vec::new();
        VariantSolver::new().for_each_solution(puzzle, |solution| {
            all.push(solution.clone());
            ControlFlow::Continue(())
        });
        all
    }

    /// A 9x9 puzzle whose first three rows are blank, which leaves it many solutions.
    fn loose_puzzle(seed: u64) -> Variant {
        let generator = VariantGenerator::new(Rules::CLASSIC, seed).clues(81..=81);
        let (mut puzzle, _) = (0..).find_map(|attempt| generator.attempt(attempt)).unwrap();
        (0..27).for_each(|cell| puzzle.set(cell, 0));
        puzzle
    }

    /// The example of a type, in which each number that stands alone is drawn anew.
    fn varied(kind: Type, random: &mut Random) -> String {
        let vary = |word: &str| match word.parse::<u32>() {
            Ok(_) => (1 + random.below(9) * (1 + random.below(3))).to_string(),
            Err(_) => word.to_owned(),
        };
        Vec::from_iter(kind.example(9).split('~').map(vary)).join("~")
    }

    #[test]
    fn the_example_in_a_message_is_valid() {
        for (kind, size) in Type::VARIANTS.into_iter().flat_map(|it| [(it, 4), (it, 9), (it, 16)]) {
            let text = format!(".Shape~{size}x{size}{}", kind.example(size));
            let is_possible = kind != Type::Entropic || size == 9;
            assert_eq!(Variant::from_constraints(&text).is_ok(), is_possible, "{text}");
        }
    }

    #[test]
    fn the_parts_of_every_type_say_what_its_definition_does() {
        let mut random = Random::new(1, 0);
        for loose in [loose_puzzle(1), loose_puzzle(2)] {
            let all = solutions(&loose);
            for kind in Type::VARIANTS {
                for text in [kind.example(9), varied(kind, &mut random), varied(kind, &mut random)]
                {
                    let Ok(puzzle) = loose.clone().with_constraints(&text) else { continue };
                    let obeys = |solution: &&Board| puzzle.mistake(solution).is_none();
                    let (found, expected) = (solutions(&puzzle), all.iter().filter(obeys).count());
                    assert_eq!(found.iter().filter(obeys).count(), found.len(), "{text}");
                    assert_eq!(found.len(), expected, "{text}");
                }
            }
        }
    }
}
