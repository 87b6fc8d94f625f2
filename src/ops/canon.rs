//! `canon`

use crate::canon::minlex::Minlex;
use crate::engine::{Digits, Sudoku};
use crate::output::suffix_of;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::{Column, Schema, Value};

/// The note on a puzzle that has no canonical form, and so no key.
pub(super) const TOO_SYMMETRIC: &str = "too symmetric to see through its disguises in good time";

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
        let is_shown = batch.shows(Canonical) || batch.shows(Automorphisms);
        let mut minlex = Minlex::default();
        batch.each(|record, batch| {
            let found = is_shown.then(|| record.puzzle().canonical(&mut minlex));
            let Some(Some((form, count))) = found else {
                found.inspect(|_| batch.fail(record, TOO_SYMMETRIC));
                return batch.push(record, is_shown.then(|| Note.is(TOO_SYMMETRIC)));
            };
            let givens = form.givens().field();
            if !batch.has_columns() {
                return batch.push(record, (Canonical.is(givens), &form));
            }
            // The row has the puzzle's regions, cages and constraints, so the form must state its own.
            let has_shapes =
                Column::OF_SHAPES.iter().any(|&it| !matches!(form.value(it), Value::Empty));
            let line = has_shapes.then(|| format!("{givens}{}", suffix_of(&form)));
            let count = Some(count).filter(|&it| i64::try_from(it).is_ok());
            batch.push(
                record,
                (Canonical.is(line.as_ref().map_or(givens, Value::from)), Automorphisms.is(count)),
            );
        });
    }
}
