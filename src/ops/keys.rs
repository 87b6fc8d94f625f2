//! The keys by which a cluster finds duplicates.

use super::matching::Matcher;
use crate::audit::Key;
use crate::engine::Sudoku;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::{Column, Schema};

/// Gives each puzzle a text that exactly its equivalents share.
pub struct SpellKeys(pub Matcher);

impl Operation for SpellKeys {
    const SCHEMA: Schema = Schema { default: &[Column::Key], extra: &[], board: Column::Puzzle };
    type Totals = ();

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) {
        let keys = self.0.solve_for_keys(tools, batch);
        batch.each(|record, batch| {
            let text: String = match &keys[record.index] {
                // Two digits are below 100, so each pair fits one ASCII character.
                Key::Givens(pairs) => {
                    pairs.iter().map(|pair| char::from(28 + pair / 16 * 10 + pair % 16)).collect()
                }
                Key::Marks(marks) => marks.to_string(),
                Key::Variant(bytes) => bytes.escape_ascii().to_string(),
            };
            batch.push(record, Column::Key.is(&text));
        });
    }
}
