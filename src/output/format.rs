//! The output formats of all commands.

use crate::named::named_enum;

named_enum! {
    /// How results are written. A command writes some of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Format {
        /// A header, then a row a line.
        Csv = "csv",
        /// The same with tabs.
        Tsv = "tsv",
        /// A JSON object a line.
        Jsonl = "jsonl",
        /// One JSON array of such objects.
        Json = "json",
        /// Typed columns, in row groups.
        Parquet = "parquet",
        /// The games of OpenSudoku.
        Xml = "xml",
        /// Typed columns, in memory.
        Arrays = "arrays",
        /// NumPy's array of 81 bytes a board.
        Npy = "npy",
        /// NumPy's archive of an array for each column.
        Npz = "npz",
        /// The records as they stood.
        Source = "source",
        /// A board a line.
        Line = "line",
        /// Nine rows of nine numbers a board.
        Grid = "grid",
        /// Boards with their boxes drawn.
        Pretty = "pretty",
        /// A constraint string a line, as the Interactive Sudoku Solver reads them.
        Iss = "iss",
        /// Prose.
        Text = "text",
        /// The number of puzzles, then `puzzle,solution` lines.
        Golf = "golf",
        /// Lines as Sudoku Explainer writes them.
        Serate = "serate",
        /// A picture.
        Svg = "svg",
        /// Pages to print.
        Pdf = "pdf",
    }
}

impl Format {
    /// Whether a file with this extension, in lower case, is expected to hold this format.
    pub fn has_extension(self, extension: &str) -> bool {
        extension == self.name()
            || matches!(
                (self, extension),
                (Self::Jsonl, "ndjson")
                    | (Self::Parquet, "pq" | "parq")
                    | (Self::Line, "txt" | "sdm")
                    | (Self::Text, "txt")
                    | (Self::Xml, "opensudoku")
            )
    }

    /// Whether it shows the chosen columns.
    pub const fn has_columns(self) -> bool {
        matches!(
            self,
            Self::Csv
                | Self::Tsv
                | Self::Jsonl
                | Self::Json
                | Self::Xml
                | Self::Parquet
                | Self::Arrays
                | Self::Npz
        )
    }

    /// What stands between two records. Workers cannot know which record is the first of a run,
    /// so they write it before each, and [`super::Output`] drops one.
    pub const fn separator(self) -> &'static [u8] {
        match self {
            Self::Grid | Self::Pretty | Self::Text => b"\n",
            Self::Json => b",",
            _ => b"",
        }
    }
}
