//! What the caller can say about an input.

use std::sync::Arc;

use super::{InputFormat, VariantOptions, text::names::is_named};
use crate::rows::Extras;

/// How to read an input. The default detects everything and reads only the puzzles.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Overrides detection.
    pub format: Option<InputFormat>,
    /// The encoding of a text that has no byte-order mark.
    #[cfg(feature = "io")]
    pub encoding: Option<super::Encoding>,
    /// The column or JSON key of the puzzles: a name in any letter case, or a number from 1.
    pub puzzle_column: Option<String>,
    /// The column or JSON key of the solutions.
    pub solution_column: Option<String>,
    /// Whether to read the solutions, where there are any.
    pub solutions: bool,
    /// Further columns to carry, as text. One that the input lacks is an error.
    pub fields: Vec<String>,
    /// The `fields` that an input may lack, and that are empty then.
    pub may_lack: Vec<String>,
    /// The one of the `fields` that a model wrote. No key within it says anything of the puzzle.
    pub reply: Option<String>,
    /// Whether only the `fields` are wanted of a table, so that no puzzle is read.
    pub only_fields: bool,
    /// How many of the `fields`, from the first, are only passed on to the output.
    pub kept: usize,
    /// Whether to pass fields on as they are stored, where the input has types.
    pub as_stored: bool,
    /// Whether an output needs their text too.
    pub as_text: bool,
    /// Whether the columns of a table of text go to another, so that their bytes stay as they are.
    pub keeps_bytes: bool,
    /// Whether JSON's nulls, numbers, truth values and nested values stay what they are.
    pub typed: bool,
    /// Whether to carry every column of the input too, in order, after `fields`.
    pub all_fields: bool,
    /// Fields that an input need not have. They are carried last, and are empty where it lacks
    /// them.
    pub optional_fields: &'static [&'static str],
    /// Whether to keep each record's text as it stood.
    pub text: bool,
    /// Whether that text alone may make a copy, so that it must be all that there is to a record.
    pub is_copied: bool,
    /// Whether to keep the members of a JSON object that the first lacks, but for those named here.
    /// Otherwise they are late columns.
    pub later_keys: Option<Vec<String>>,
    /// What a survey of all the records has found, and the columns that the first ones lack.
    pub known: Option<Arc<(Extras, Vec<String>)>>,
    /// Whether the numbers of an array run from 1 to 10, with 1 for a blank.
    pub subtracts_one: bool,
    /// Whether a record may have another size than the first, without saying so.
    pub mixes_sizes: bool,
    /// What is said of sizes and rules.
    pub variant: VariantOptions,
    /// Whether puzzles of other sizes and rules are read. Otherwise each is malformed, by name.
    pub takes_variants: bool,
    /// Read a file instead of mapping it.
    pub no_mmap: bool,
    /// Whether to decide on a whole sample, even if a pipe has less at hand and that is clear.
    pub waits: bool,
}

impl ReadOptions {
    /// Whether a field stands within the reply.
    pub(super) fn is_in_reply(&self, path: &str) -> bool {
        let ends = path.match_indices('.').map(|it| it.0);
        self.reply.iter().any(|reply| ends.clone().any(|end| is_named(&path[..end], reply)))
    }

    /// Every column that is asked for by name.
    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        let grids = self.puzzle_column.iter().chain(&self.solution_column);
        grids.chain(&self.fields).map(String::as_str)
    }
}
