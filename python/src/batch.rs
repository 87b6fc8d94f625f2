//! Sharing a batch among threads.

use std::sync::{Mutex, PoisonError};

use ninefold::{Goal, Outcome, Rater, Solver};
use pyo3::prelude::*;

use crate::pool::{self, Stop};
use crate::rows::{Piece, Rows};
use crate::table::{Lexicon, Share, Table};

/// Puzzles, and a table with a row for each.
#[derive(FromPyObject)]
pub struct Batch {
    pieces: Vec<Piece>,
    table: Table,
    threads: usize,
}

/// How many rows a thread takes at a time.
#[derive(Clone, Copy)]
pub struct Grain {
    /// So few are done sooner than a thread has started.
    pub fewest: usize,
    pub most: usize,
}

/// One thread's rows and tools.
pub struct Worker<'a> {
    pub rows: Rows,
    /// One for each puzzle, after [`Worker::solve`].
    pub outcomes: Vec<Outcome>,
    pub rater: Option<Rater>,
    pub stop: &'a Stop,
    solver: Option<Solver>,
}

impl Worker<'_> {
    pub fn solve(&mut self, goal: Goal) {
        let solver = self.solver.get_or_insert_default();
        solver.solve_batch(&self.rows.puzzles, goal, &mut self.outcomes);
        if !self.rows.marks.is_empty() {
            let mut of_marks = Vec::new();
            solver.solve_batch(&self.rows.marks, goal, &mut of_marks);
            for (&index, outcome) in self.rows.marked.iter().zip(of_marks) {
                self.outcomes[index] = outcome;
            }
        }
    }
}

impl Batch {
    /// Fills the table by calling `job` for each share, and returns the texts of its lexicon.
    pub fn run(
        mut self,
        py: Python<'_>,
        grain: Grain,
        job: &(dyn Fn(&mut Worker, &mut Share) + Sync),
    ) -> PyResult<Vec<String>> {
        let total: usize = self.pieces.iter().map(Piece::len).sum();
        // Several shares a thread even out their costs.
        let size = (total / self.threads.max(1) / 8).clamp(grain.fewest, grain.most);
        let lexicon = Lexicon::default();
        let mut rest = self.table.share(total, &lexicon);
        let ranges = self.pieces.iter().flat_map(|piece| {
            let end = piece.len();
            (0..end).step_by(size).map(move |start| (piece, start..end.min(start + size)))
        });
        let shares =
            Mutex::new(ranges.map(move |(piece, rows)| (piece, rest.take(rows.len()), rows)));
        let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();

        let work = |stop: &Stop| {
            let (rows, outcomes) = Default::default();
            let mut worker = Worker { rows, outcomes, rater: None, stop, solver: None };
            while let Some((piece, mut share, rows)) = next().filter(|_| !stop.is_set()) {
                worker.rows.read(piece, rows);
                let Rows { puzzles, bad, .. } = &worker.rows;
                share.flag("malformed", bad);
                share.grids("puzzle", bad, |index| Some(&puzzles[index]));
                share.integers("clues", bad, |index| puzzles[index].clue_count() as u64);
                job(&mut worker, &mut share);
            }
        };
        if total <= grain.fewest {
            py.detach(|| work(&Stop::default()));
        } else {
            let threads = self.threads.min(total.div_ceil(size));
            pool::run(py, threads, |stop| drop(rayon::broadcast(|_| work(stop))))?;
        }
        drop(shares);
        Ok(lexicon.into_texts())
    }
}
