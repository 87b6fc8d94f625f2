//! `count`

use std::fmt;

use super::solved::TIMED_OUT;
use crate::engine::{Digits, Sudoku, true_candidates};
use crate::output::grouped;
use crate::pipeline::{Batch, Operation, Tools, totals};
use crate::rows::Column::{
    self, AllRules, Complete, Line, Note, Puzzle, Solutions, TrueCandidates,
};
use crate::rows::{Schema, Value};
use crate::solver::{Count, Status};
use crate::variant::Board;

/// The most solutions to find of one puzzle, or 0 for all. It displays as the note on a puzzle
/// that has more.
#[derive(Clone, Copy)]
pub struct Limit(pub u64);

impl Limit {
    /// That of the command line and of Python.
    pub const DEFAULT: u64 = 1_000_000;

    pub fn get(self) -> u64 {
        if self.0 == 0 { u64::MAX } else { self.0 }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stopped at the limit of {}", grouped(self.0))
    }
}

totals! {
    /// The totals of `count` and `enumerate`.
    pub struct SolutionTotals {
        /// All that were found.
        pub solutions: u64,
        /// The puzzles that have more than the limit.
        pub incomplete: u64,
    }
}

/// Counts the solutions of each puzzle.
pub struct CountSolutions {
    pub limit: Limit,
    /// Count for the totals, even if no column needs it.
    pub wants_totals: bool,
}

impl CountSolutions {
    /// Whether it counts, for a table that `shows` these columns. True candidates need no count.
    pub fn counts(&self, shows: impl Fn(Column) -> bool) -> bool {
        self.wants_totals || shows(Solutions) || shows(Complete) || !shows(TrueCandidates)
    }
}

impl Operation for CountSolutions {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Solutions, Complete, Note],
        extra: &[TrueCandidates, AllRules],
        board: Puzzle,
    };
    type Totals = SolutionTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> SolutionTotals {
        let counts = self.counts(|column| batch.shows(column));
        let limit = if counts { self.limit.get() } else { 1 };
        // Puzzles may share the lanes, unless each has a clock of its own.
        let together = batch.pipeline().timeout.is_none().then_some(batch.records());
        let together =
            together.and_then(|all| P::count_stored(&mut tools.solver, all, limit, batch.stop()));
        let mut totals = SolutionTotals::default();
        batch.each(|record, batch| {
            let (puzzle, halt, solver) = (record.puzzle(), batch.halt(), &mut tools.solver);
            let Count { solutions, complete } = match &together {
                Some(all) => all[record.index],
                None => puzzle.count(solver, limit, halt),
            };
            let marks =
                batch.shows(TrueCandidates).then(|| true_candidates(&*puzzle, solver, halt));
            let is_halted = !complete && solutions < limit || matches!(marks, Some(Err(_)));
            let conflict = (solutions == 0).then(|| puzzle.conflict()).flatten();
            let (status, note) = match (solutions, &conflict) {
                (_, Some(conflict)) => (Status::Conflict, Value::Text(conflict)),
                _ if is_halted => (Status::Undecided, Value::Name(TIMED_OUT)),
                _ if !complete && counts => (Status::Multiple, Value::Display(&self.limit)),
                (0, _) => (Status::Unsolvable, Value::Empty),
                (1, _) if complete => (Status::Unique, Value::Empty),
                _ => (Status::Multiple, Value::Empty),
            };
            batch.count(status, 1);
            totals.solutions = totals.solutions.saturating_add(solutions);
            if status == Status::Undecided {
                batch.fail(record, note);
            } else if !complete && counts {
                totals.incomplete += 1;
                batch.warn(record, note);
            }
            let marks = marks.and_then(Result::ok).map(|it| spell(&it, &record.givens.to_board()));
            let count = (Solutions.is(solutions), Complete.is(complete));
            batch.push(record, (count, Note.is(note), TrueCandidates.is(marks.as_ref())));
        });
        totals
    }
}

/// Pencil marks in the symbols of a board: for each cell, each digit or a dot in its place.
fn spell(marks: &[bool], board: &Board) -> String {
    let symbols =
        Vec::from_iter((0..=board.size() as u8).map(|it| board.symbol(it, b'.').to_string()));
    let places = marks.iter().zip((1..=board.size()).cycle());
    let marks =
        Vec::from_iter(places.map(|(&is_there, value)| &*symbols[value * usize::from(is_there)]));
    marks.join(if board.symbols().are_numbers() && board.size() > 9 { " " } else { "" })
}
