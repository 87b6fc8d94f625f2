//! `repair`

use super::solved::{Solved, TIMED_OUT};
use crate::engine::{Answer, Digits, Halted, Repaired, Sudoku, repair};
use crate::pipeline::{Batch, Operation, RecordRef, Tools, totals};
use crate::rows::Column::*;
use crate::rows::Schema;
use crate::solver::{self, Goal};
use crate::variant::Board;

const IMPOSSIBLE: &str = "no solution, whatever the givens";
const LABEL_IGNORED: &str = "the solution that came with it does not fit, and was not used";

/// Makes each puzzle unique by changing few givens. Only one that cannot be made so fails.
pub struct Repair;

totals! {
    pub struct RepairTotals {
        /// The puzzles that were changed.
        pub repaired: u64,
        /// The givens, in all of them.
        pub added: u64,
        pub removed: u64,
    }
}

impl Operation for Repair {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Solution, Status, Added, RemovedGivens, Note],
        extra: &[Clues, AllRules],
        board: Puzzle,
    };
    type Totals = RepairTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> RepairTotals {
        batch.solve(tools, Goal::Uniqueness);
        let mut totals = RepairTotals::default();
        batch.each(|record, batch| {
            let (outcome, label) = (&tools.outcomes[record.index], record.label());
            let solution = outcome.unique_solution();
            if solution.is_some_and(|solution| label.is_none_or(|label| label == Ok(solution))) {
                return batch.push(record, Solved::of(record, &tools.outcomes));
            }
            let (status, label) = (outcome.status(), label.and_then(|it| it.ok()));
            let repaired = match status {
                solver::Status::Undecided => Err(Halted),
                _ => repair(&*record.puzzle(), status, label, &mut tools.solver, batch.halt()),
            };
            let note = match repaired {
                Ok(Some(repaired)) => return push(record, status, repaired, batch, &mut totals),
                Ok(None) => IMPOSSIBLE,
                Err(Halted) => TIMED_OUT,
            };
            batch.fail(record, note);
            batch.push(record, (Status.is(status), Note.is(note)));
        });
        totals
    }
}

fn push<P: Sudoku>(
    record: RecordRef<P>,
    status: solver::Status,
    Repaired { puzzle, solution, is_as_labelled }: Repaired<P>,
    batch: &mut Batch<P>,
    totals: &mut RepairTotals,
) {
    let [added, removed] = totals.add(&record.givens.to_board(), &puzzle.givens().to_board());
    let note = (record.label().is_some() && !is_as_labelled).then_some(LABEL_IGNORED);
    note.inspect(|note| batch.warn(record, note));
    let changes = (Added.is(added.as_ref()), RemovedGivens.is(removed.as_ref()), Note.is(note));
    batch.push(record, (puzzle, Solution.is(solution.field()), Status.is(status), changes));
}

impl RepairTotals {
    /// Counts a repair, and returns the lists of the givens that it added and removed, if any.
    fn add(&mut self, old: &Board, new: &Board) -> [Option<String>; 2] {
        let (added, removed) = (only_in(new, old), only_in(old, new));
        self.repaired += u64::from(old != new);
        self.added += added.len() as u64;
        self.removed += removed.len() as u64;
        [added, removed].map(|list| (!list.is_empty()).then(|| list.join(";")))
    }
}

/// The givens of one board that the other lacks, each as `r1c2=5`.
fn only_in(board: &Board, other: &Board) -> Vec<String> {
    let cells = (0..).zip(board.values().iter().zip(other.values()));
    let own = cells.filter(|(_, (value, other))| **value != 0 && value != other);
    own.map(|(cell, (&value, _))| format!("{}={}", board.spot(cell), board.symbol(value, b'.')))
        .collect()
}
