//! The rule that every format keeps: any run of cells that could be a board is read as a puzzle,
//! read as its solution, carried as a named column, or reported.
//!
//! A format tells an [`Account`] of all that it sees in a record, and the account files it.

use super::rules::{self, REGIONS, Rule};
use super::sighting::{LONGEST_HASH, Likeness, MaybeBoard, SHORTEST_BOARD, Sighting};
use crate::grid::Grid;
use crate::input::fault::Flaw;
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
    rule: Option<Rule>,
    warning: Option<String>,
    /// A warning for those who read solutions.
    unchecked: Option<String>,
}

impl Account {
    pub fn new(puzzle: MaybeBoard) -> Self {
        Self { puzzle, label: None, spares: Vec::new(), rule: None, warning: None, unchecked: None }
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
                    self.unchecked.get_or_insert_with(|| format!("{name:?} holds another solution, which is not read; --solution-column chooses it"));
                }
                _ => {}
            },
            (_, Ok(other), Ok(puzzle)) if !are_stages(&other.givens(), &puzzle.givens()) => {
                self.warn(format!("{name:?} holds a puzzle that is not read; {CHOOSE}"));
            }
            _ => {}
        }
    }

    pub fn add_rule(&mut self, rule: Option<Rule>) {
        if rule.map(|it| it.is_certain) > self.rule.map(|it| it.is_certain) {
            self.rule = rule;
        }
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
        let is_open = |label: Grid| label.clue_count() <= 64;
        let puzzle = match (self.puzzle, self.rule, self.label) {
            (Ok(_), Some(Rule { name, is_certain: true }), _) => Err(Flaw::Rule(name)),
            (Ok(_), ..) if !self.spares.is_empty() => Err(Flaw::Crowded),
            (Ok(_), _, Some(Err(Flaw::Joined(_)))) => Err(Flaw::Crowded),
            (Ok(puzzle), _, Some(Ok(label))) if puzzle.is_full() && is_open(label.givens()) => {
                Err(Flaw::Swapped)
            }
            (puzzle, ..) => puzzle,
        };
        if let Ok(puzzle) = puzzle {
            if records.shape.expects_blanks && self.label.is_none() && puzzle.is_full() {
                self.warn("a full grid is read as a puzzle; it may be a solution".into());
            }
            let warnings = self
                .rule
                .map(Rule::warning)
                .into_iter()
                .chain(self.warning)
                .chain(self.unchecked.filter(|_| records.shape.has_solutions));
            warnings.for_each(|cause| records.warn(line, cause));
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
