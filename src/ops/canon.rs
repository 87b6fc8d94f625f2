//! `canon`

use crate::grid::Grid;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::Schema;

/// Finds the canonical form of each puzzle.
pub struct Canon;

impl Operation for Canon {
    const SCHEMA: Schema =
        Schema { default: &[Line, Puzzle, Canonical, Note], extra: &[Clues], board: Canonical };
    type Totals = ();

    fn run(&self, _: &mut Tools, batch: &mut Batch) {
        let puzzles = if batch.shows(Canonical) { batch.records().puzzles() } else { &[] };
        let forms: Vec<_> = puzzles.iter().map(Grid::canonical).collect();
        batch.push_all::<Self, _>(|record| Canonical.is(forms.get(record.index)));
    }
}
