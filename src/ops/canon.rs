//! `canon`

use crate::canon::minlex::Minlex;
use crate::engine::{Digits, Sudoku};
use crate::output::suffix_of;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::{Column, Schema, Value};

/// The note on a puzzle that has no canonical form, and so no key.
pub(super) const TOO_SYMMETRIC: &str = "too symmetric to find its canonical form in good time";

/// Finds the canonical form of each puzzle. One that is too symmetric fails.
pub struct Canon;

impl Operation for Canon {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Canonical, Note],
        extra: &[Clues, Automorphisms, AllRules],
        board: Canonical,
    };
    type Totals = ();

    fn run<P: Sudoku>(&self, _: &mut Tools<P>, batch: &mut Batch<P>) {
        let is_shown = batch.shows_any(&[Canonical, Automorphisms]);
        let mut minlex = Minlex::default();
        batch.each(|record, batch| {
            if !is_shown {
                return batch.push(record, ());
            }
            let Some((form, count)) = record.puzzle().canonical(&mut minlex) else {
                batch.fail(record, TOO_SYMMETRIC);
                return batch.push(record, Note.is(TOO_SYMMETRIC));
            };
            let givens = form.givens().field();
            if !batch.has_columns() {
                return batch.push(record, (Canonical.is(givens), &form));
            }
            // The row has the puzzle's regions, cages and constraints, so the form must state its
            // own.
            let has_shapes =
                Column::OF_SHAPES.iter().any(|&it| !matches!(form.value(it), Value::Empty));
            let line = has_shapes.then(|| format!("{givens}{}", suffix_of(&form)));
            let count = Some(count).filter(|&it| i64::try_from(it).is_ok());
            let canonical = line.as_ref().map_or(givens, Value::from);
            batch.push(record, (Canonical.is(canonical), Automorphisms.is(count)));
        });
    }
}
