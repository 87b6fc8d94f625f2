//! `shuffle`

use crate::engine::{Digits, Sudoku};
use crate::pipeline::{Batch, Operation, Tools};
use crate::random::Random;
use crate::rows::Column::*;
use crate::rows::Schema;

/// Makes disguised copies of each puzzle, with its solution moved alike.
pub struct Shuffle {
    pub seed: u64,
    pub copies: u64,
}

impl Operation for Shuffle {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle],
        extra: &[Solution, CopyNumber, Clues, AllRules],
        board: Puzzle,
    };
    /// The copies made.
    type Totals = u64;

    fn run<P: Sudoku>(&self, _: &mut Tools<P>, batch: &mut Batch<P>) -> u64 {
        // Each record has the stream of its place in the input, however that is cut into batches.
        let stream = batch.numbers();
        let mut made = 0;
        batch.each(|record, batch| {
            let (original, solution) = (record.puzzle(), batch.carried_solution(record));
            let mut random = Random::new(self.seed, stream(record.place()));
            for number in 1..=self.copies {
                if batch.is_stopped() {
                    return;
                }
                let (puzzle, solution) = original.disguised(solution, &mut random);
                let solution = Solution.is(solution.as_ref().map(Digits::field));
                batch.push(record, (puzzle, solution, CopyNumber.is(number)));
                made += 1;
            }
        });
        made
    }
}
