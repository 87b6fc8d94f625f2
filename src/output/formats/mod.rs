//! The output formats of all commands.
//!
//! To add one, give it a variant of [`Format`], a description and a [`Spec`], and write its rows
//! in a file of this folder. One that is more than rows of text also needs an encoder.

pub(super) mod boards;
pub(super) mod csv;
pub(super) mod json;
mod npy;
pub(super) mod npz;
#[cfg(feature = "parquet")]
mod parquet;
mod source;
pub(super) mod variant;
pub(super) mod xml;

use super::writer::{Page, Writer};
#[cfg(feature = "io")]
use super::{
    Destination,
    file::{Counted, Encoder, Framed},
};
use crate::named::named_enum;
use crate::rows::{Column, Row};

named_enum! {
    /// How results are written. A command writes some of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Format {
        Csv = "csv",
        Tsv = "tsv",
        Jsonl = "jsonl",
        Json = "json",
        Parquet = "parquet",
        Xml = "xml",
        /// Typed columns, in memory.
        Arrays = "arrays",
        Npy = "npy",
        Npz = "npz",
        /// The records as they stood.
        Source = "source",
        Line = "line",
        Grid = "grid",
        Pretty = "pretty",
        Iss = "iss",
        Text = "text",
        Golf = "golf",
        Serate = "serate",
        Svg = "svg",
        Pdf = "pdf",
    }
}

type WriteRow = fn(&Writer, &mut Page, &dyn Row);

/// How a format is written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spec {
    pub shown: ShownColumns,
    pub write_row: WriteRow,
    /// The extensions of its files, apart from its name.
    extensions: &'static [&'static str],
    /// What stands between two rows. Workers cannot know which row is the first of a run, so they
    /// write this before each, and the first is dropped.
    pub separator: &'static [u8],
    /// What comes before the first row, and what follows the last.
    pub frame: fn(&Writer) -> [Vec<u8>; 2],
}

/// The columns that a format shows. Operations skip the work for any other.
#[derive(Clone, Copy, Debug)]
pub(super) enum ShownColumns {
    /// Those that the user chose, as text.
    Table,
    /// The same, as the arrays of a page.
    Arrays,
    /// The operation's board, and these.
    Board(&'static [Column]),
    Only(&'static [Column]),
}

impl Spec {
    const fn new(shown: ShownColumns, write_row: WriteRow) -> Self {
        Self { shown, write_row, extensions: &[], separator: b"", frame: |_| Default::default() }
    }
}

impl Format {
    /// Those that suit any command which writes a table. The default comes first.
    pub const OF_TABLES: &[Self] = {
        use Format::*;
        &[Csv, Tsv, Jsonl, Json, Parquet, Npy, Npz, Xml, Line, Grid, Pretty, Iss]
    };

    /// What `--help` says of it.
    pub fn description(self) -> &'static str {
        use Format::*;
        match self {
            Csv => "A table with commas",
            Tsv => "A table with tabs",
            Jsonl => "One JSON object on each line",
            Json => "One JSON array of objects",
            Parquet => "A Parquet table with typed columns",
            Npy => "One NumPy array of the boards, of shape (n, 81)",
            Npz => "A NumPy archive with one array for each column",
            Xml => "Classic puzzles for the OpenSudoku app",
            Line => "One board on each line (.txt)",
            Grid => "Each board as rows of numbers",
            Pretty => "Each board drawn with its boxes",
            Iss => "One constraint string of the Interactive Sudoku Solver on each line",
            Text => "Text for people to read",
            Golf => "The number of puzzles, and then lines of puzzle,solution",
            Serate => "Lines as Sudoku Explainer writes them",
            Svg => "A picture",
            Pdf => "Pages to print",
            Arrays | Source => unreachable!("no command takes -f {self}"),
        }
    }

    pub(super) fn spec(self) -> Spec {
        use Column::{Caption, Diamond, Note, Pearl, Prose, Puzzle, Rating, Solution};
        let table = |write_row| Spec::new(ShownColumns::Table, write_row);
        let arrays = Spec::new(ShownColumns::Arrays, Writer::write_to_arrays);
        let board = |columns| Spec::new(ShownColumns::Board(columns), boards::write_row);
        let only = |columns, write_row| Spec::new(ShownColumns::Only(columns), write_row);
        match self.in_this_build() {
            Self::Csv | Self::Tsv => Spec { frame: csv::frame, ..table(csv::write_row) },
            Self::Jsonl => Spec { extensions: &["ndjson"], ..table(json::write_line) },
            Self::Json => Spec { separator: b",", frame: json::frame, ..table(json::write_item) },
            Self::Xml => {
                Spec { extensions: &["opensudoku"], frame: xml::frame, ..table(xml::write_row) }
            }
            Self::Arrays => arrays,
            Self::Parquet => Spec { extensions: &["pq", "parq"], ..arrays },
            Self::Npz => Spec { write_row: npz::write_row, ..arrays },
            Self::Npy => Spec { write_row: npy::write_row, ..board(&[]) },
            Self::Source => Spec { frame: source::frame, ..only(&[], source::write_row) },
            Self::Line => Spec { extensions: &["txt", "sdm"], ..board(&[Note]) },
            Self::Iss => board(&[Note]),
            Self::Grid => Spec { separator: b"\n", ..board(&[Note]) },
            Self::Pretty => Spec { separator: b"\n", ..board(&[Note, Caption]) },
            Self::Text => {
                let prose = only(&[Prose], boards::write_prose);
                Spec { extensions: &["txt"], separator: b"\n", ..prose }
            }
            Self::Golf => only(&[Puzzle, Solution, Note], boards::write_golf),
            Self::Serate => only(&[Puzzle, Rating, Pearl, Diamond, Note], boards::write_serate),
            // A picture is laid out at the end, from the totals.
            Self::Svg | Self::Pdf => only(&[], |_, _, _| ()),
        }
    }

    /// Without files there are only arrays. Saying so keeps the other formats out of WebAssembly.
    #[inline]
    pub(super) fn in_this_build(self) -> Self {
        if cfg!(feature = "io") { self } else { Self::Arrays }
    }

    /// Whether a file with this extension, in lower case, is expected to hold this format.
    pub fn has_extension(self, extension: &str) -> bool {
        extension == self.name() || self.spec().extensions.contains(&extension)
    }

    /// Whether it shows the chosen columns.
    pub fn has_columns(self) -> bool {
        matches!(self.spec().shown, ShownColumns::Table | ShownColumns::Arrays)
    }
}

/// What joins the pages of `writer` into one file.
#[cfg(feature = "io")]
#[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
pub(super) fn encoder(
    writer: &Writer,
    kept_types: &[Option<crate::stored::StoredType>],
    out: &Destination,
) -> std::io::Result<Box<dyn Encoder>> {
    Ok(match writer.format() {
        Format::Golf => {
            Box::new(Counted::new(out, |page| Ok(page.puzzles), |out, it| writeln!(out, "{it}"))?)
        }
        Format::Npy => Box::new(Counted::new(out, npy::count_rows, npy::write_boards_header)?),
        Format::Npz => Box::new(npz::Archive::new(writer, out)?),
        #[cfg(feature = "parquet")]
        Format::Parquet => Box::new(parquet::ParquetEncoder::new(writer.chosen(), kept_types)?),
        _ => Box::new(Framed::new(writer)),
    })
}
