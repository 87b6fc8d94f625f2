//! `canon`

use crate::canon::minlex::Minlex;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::Schema;

/// Finds the canonical form of each puzzle.
pub struct Canon;

impl Operation for Canon {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Canonical, Note],
        extra: &[Clues, Automorphisms],
        board: Canonical,
    };
    type Totals = ();

    fn run(&self, _: &mut Tools, batch: &mut Batch) {
        let is_shown = batch.shows(Canonical) || batch.shows(Automorphisms);
        let puzzles = if is_shown { batch.records().puzzles() } else { &[] };
        let mut search = Minlex::default();
        let puzzles = puzzles.iter().take_while(|_| !batch.is_stopped());
        let forms: Vec<_> = puzzles.map(|puzzle| search.of(puzzle)).collect();
        let counts = batch.shows(Automorphisms);
        batch.push_all::<Self, _>(|record| {
            let form = forms.get(record.index);
            let count = form.filter(|_| counts).map(|form| form.automorphisms());
            (Canonical.is(form.map(|form| &form.canonical)), Automorphisms.is(count))
        });
    }
}
