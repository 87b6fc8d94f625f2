//! The rule that every format keeps: any run of cells that could be a board is read as a puzzle,
//! read as its solution, carried as a named column, or reported.
//!
//! A format tells an [`Account`] of all that it sees in a record, and the account files it.

use super::rules::{self, REGIONS, Rule};
use super::sighting::{LONGEST_HASH, Likeness, MaybeBoard, SHORTEST_BOARD, Sighting};
use crate::grid::Grid;
use crate::input::fault::Flaw;
use crate::input::records::{VariantRecord, stand_in};
use crate::input::text::names::Role;
use crate::input::{Fault, Records, Solution};

/// The boards of one record.
#[derive(Clone)]
pub struct Account {
    pub puzzle: MaybeBoard,
    /// `None` while the place of the solution is free. An empty one is [`Flaw::Missing`].
    pub label: Option<MaybeBoard>,
    /// The boards that nothing explains.
    pub spares: Vec<MaybeBoard>,
    /// What the record is, if not classic. Its puzzle is then a stand-in.
    pub variant: Option<Box<VariantRecord>>,
    /// The rules that it names. The variant must have each, or that is reported.
    rules: Vec<Rule>,
    warning: Option<String>,
    /// A warning for those who read solutions.
    unchecked: Option<String>,
}

impl Account {
    pub fn new(puzzle: MaybeBoard) -> Self {
        let (label, spares, variant, rules, warning, unchecked) = Default::default();
        Self { puzzle, label, spares, variant, rules, warning, unchecked }
    }

    /// Sorts boards that have no names. A damaged one keeps its claim to be the puzzle, so that
    /// its neighbour is not read in its stead.
    pub fn of(mut seen: Vec<Sighting>) -> Option<Self> {
        let first = (0..seen.len()).min_by_key(|&index| seen[index].likeness)?;
        let mut account = Self::new(seen.remove(first).as_puzzle());
        seen.sort_by_key(|it| (it.likeness != Likeness::Full, it.likeness));
        seen.into_iter().for_each(|it| account.add(it));
        Some(account)
    }

    /// Takes a further board that has no name.
    pub fn add(&mut self, seen: Sighting) {
        match seen.likeness {
            Likeness::Regions => self.add_regions(&seen),
            Likeness::Scrap if seen.board.is_err() && seen.length < SHORTEST_BOARD => {}
            Likeness::Puzzle => self.spares.push(seen.board),
            _ if self.label.is_none() => self.label = Some(seen.board),
            Likeness::Scrap if seen.board.is_err() && seen.length <= LONGEST_HASH => {}
            _ => self.spares.push(seen.board),
        }
    }

    /// Takes what stands under a name that was not asked for. It may be a solution all the same,
    /// since a column's first rows need not show what it holds.
    pub fn add_named(&mut self, name: &str, seen: Sighting) {
        let is_label = seen.is_like_solution() || seen.has_cells() && Role::of(name).is_solution();
        match (seen.likeness, seen.board, self.puzzle) {
            (Likeness::Regions, ..) => self.add_regions(&seen),
            _ if seen.is_mask() && !Role::of(name).is_solution() => {}
            _ if is_label => match self.label.get_or_insert(seen.board) {
                Ok(label) if seen.board.is_ok_and(|other| other != *label) => {
                    self.warn_of_solution(name);
                }
                _ => {}
            },
            (_, Ok(other), Ok(puzzle)) if !are_stages(&other.givens(), &puzzle.givens()) => {
                self.warn_of_puzzle(name);
            }
            _ => {}
        }
    }

    pub fn warn_of_solution(&mut self, name: &str) {
        let cause = "holds another solution, which is not read; --solution-column chooses it";
        self.unchecked.get_or_insert_with(|| format!("{name:?} {cause}"));
    }

    pub fn warn_of_puzzle(&mut self, name: &str) {
        self.warn(format!("{name:?} holds a puzzle that is not read; {CHOOSE}"));
    }

    pub fn add_rule(&mut self, rule: Option<Rule>) {
        self.rules.extend(rule);
    }

    pub fn names_a_rule(&self) -> bool {
        !self.rules.is_empty()
    }

    /// Forgets what was taken for 9x9 boards, in a record of another size.
    pub fn forget_boards(&mut self) {
        *self = Self { rules: std::mem::take(&mut self.rules), ..Self::new(Err(Flaw::Missing)) };
    }

    pub fn set_variant(&mut self, variant: VariantRecord) {
        let is_swapped = self.is_swapped();
        self.puzzle = if is_swapped { Err(Flaw::Swapped) } else { Ok(stand_in()) };
        self.variant = Some(variant.into());
    }

    fn is_swapped(&self) -> bool {
        let is_open = |label: Grid| label.clue_count() <= 64;
        self.puzzle.is_ok_and(|puzzle| puzzle.is_full()) && self.solution().is_some_and(is_open)
    }

    /// The most certain of the rules that are named, and not applied.
    fn unapplied_rule(&self) -> Option<Rule> {
        let is_applied =
            |rule: &Rule| self.variant.as_ref().is_some_and(|it| rule.is_among(it.puzzle.rules()));
        self.rules.iter().copied().filter(|it| !is_applied(it)).min_by_key(|it| !it.is_certain)
    }

    fn add_regions(&mut self, map: &Sighting) {
        let is_classic = map.board.is_ok_and(|map| rules::are_boxes(map.givens().values()));
        self.add_rule((!is_classic).then_some(Rule { name: REGIONS, is_certain: true }));
    }

    /// Lets the spare boards pass as further columns, since every record has them.
    pub fn excuse_spares(&mut self) {
        if self.spares.drain(..).count() > 0 {
            self.warn(format!("several puzzles in a record, of which one is read; {CHOOSE}"));
        }
    }

    pub fn warn(&mut self, cause: String) {
        self.warning.get_or_insert(cause);
    }

    /// The solution, if it is 81 cells.
    pub fn solution(&self) -> Option<Grid> {
        Some(self.label?.ok()?.givens())
    }

    /// Whether the solution shows where those of other records stand. Zeros only hold its place.
    pub fn has_telling_label(&self) -> bool {
        self.solution().is_some_and(|label| label != Grid::EMPTY)
    }

    /// Adds the record. `text` is what to show of it, if it is malformed.
    pub fn file(mut self, line: u64, text: &[u8], records: &mut Records) {
        let rule = self.unapplied_rule().filter(|_| !records.shape.ignores_rules);
        let puzzle = match (self.puzzle, rule, self.label) {
            (Ok(_), Some(Rule { name, is_certain: true }), _) => Err(Flaw::Rule(name)),
            (Ok(_), ..) if !self.spares.is_empty() => Err(Flaw::Crowded),
            (Ok(_), _, Some(Err(Flaw::Joined(_)))) => Err(Flaw::Crowded),
            (Ok(_), ..) if self.is_swapped() => Err(Flaw::Swapped),
            (puzzle, ..) => puzzle,
        };
        if let Ok(puzzle) = puzzle {
            let is_lone_grid = || match &self.variant {
                Some(it) => it.solution.is_none() && it.puzzle.givens().is_full(),
                None => self.label.is_none() && puzzle.is_full(),
            };
            if records.shape.expects_blanks && is_lone_grid() {
                self.warn("a full grid is read as a puzzle; it may be a solution".into());
            }
            let warnings = rule
                .map(Rule::warning)
                .into_iter()
                .chain(self.warning)
                .chain(self.unchecked.filter(|_| records.shape.has_solutions));
            warnings.for_each(|cause| records.warn(line, cause));
            if let Some(variant) = self.variant {
                return records.push_variant(line, variant, text);
            }
        }
        let solution = self.label.map_or(Solution::Absent, |label| label.map_err(Fault).into());
        records.push(line, puzzle.map_err(Fault), solution, text);
    }
}

const CHOOSE: &str = "--puzzle-column chooses another";

/// Whether two boards show one puzzle at different stages: one has all the digits of the other.
fn are_stages(first: &Grid, second: &Grid) -> bool {
    let has_all = |more: &Grid, fewer: &Grid| {
        fewer.clues().all(|(cell, digit)| more.get(cell) == Some(digit))
    };
    has_all(first, second) || has_all(second, first)
}
