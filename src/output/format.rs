//! The output formats of all commands.

use std::fmt;

/// How results are written. A command offers some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A header, then a row a line.
    Csv,
    /// A JSON object a line.
    Jsonl,
    /// Typed columns, in row groups.
    Parquet,
    /// Typed columns, in memory.
    Arrays,
    /// A board a line.
    Line,
    /// Nine rows of nine numbers a board.
    Grid,
    /// Boards with their boxes drawn.
    Pretty,
    /// Prose.
    Text,
    /// The number of puzzles, then `puzzle,solution` lines.
    Golf,
    /// Lines as Sudoku Explainer writes them.
    Serate,
    /// A picture.
    Svg,
    /// Pages to print.
    Pdf,
}

impl Format {
    /// The name that `--format` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Parquet => "parquet",
            Self::Arrays => "arrays",
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Pretty => "pretty",
            Self::Text => "text",
            Self::Golf => "golf",
            Self::Serate => "serate",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }

    /// Whether a file with this extension, in lower case, is expected to hold this format.
    pub fn has_extension(self, extension: &str) -> bool {
        extension == self.name()
            || matches!(
                (self, extension),
                (Self::Jsonl, "json" | "ndjson")
                    | (Self::Parquet, "pq" | "parq")
                    | (Self::Line, "txt" | "sdm")
                    | (Self::Text, "txt")
            )
    }

    /// Whether it shows the chosen columns.
    pub const fn has_columns(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl | Self::Parquet | Self::Arrays)
    }

    /// What stands between two records. Workers cannot know which record is the first of a run,
    /// so they write it before each, and [`super::Output`] drops one.
    pub const fn separator(self) -> &'static [u8] {
        match self {
            Self::Grid | Self::Pretty | Self::Text => b"\n",
            _ => b"",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
