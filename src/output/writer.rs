//! The one way from typed rows to every format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::array::Array;
use super::boards::{self, Heading};
use super::buffer::Buffer;
use super::format::Format;
use super::{csv, json, npy, xml};
use crate::input::Layout;
use crate::rows::{Chosen, Column, Filter, Kind, Row, Schema, Value, Variety};

/// Some rows on their way out. Reusing it reuses its memory.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Page {
    /// The rows, in a format of text.
    pub text: Buffer,
    /// The rows, a column each, in a format with types.
    pub arrays: Vec<Array>,
    /// How many puzzles the format `golf` has listed, which it must announce.
    pub(super) puzzles: u64,
    /// The copies of records that were assigned to each part.
    pub parts: Vec<Page>,
}

impl Page {
    pub fn of_parts(parts: Vec<Self>) -> Self {
        Self { parts, ..Self::default() }
    }

    /// About how many bytes the rows take.
    pub fn size(&self) -> usize {
        let (arrays, parts) =
            (self.arrays.iter().map(Array::size), self.parts.iter().map(Self::size));
        self.text.len() + arrays.chain(parts).sum::<usize>()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.arrays.iter_mut().for_each(Array::clear);
        self.puzzles = 0;
        self.parts.iter_mut().for_each(Self::clear);
    }
}

/// A format, and the columns to write in it.
#[derive(Clone, Debug)]
pub struct Writer {
    /// Whether to leave input text as it is in CSV, even if a spreadsheet would run it.
    pub verbatim: bool,
    /// Whether NumPy's arrays have 1 for a blank, and each digit one higher.
    pub adds_one: bool,
    /// How the format `text` says which record follows.
    pub heading: Heading,
    /// The character for a blank, unless it is the format's own.
    blank: Option<u8>,
    /// What a row must pass to be written.
    pub filters: Vec<Filter>,
    /// What the puzzles may have, for the formats that lay out their boards.
    pub variety: Variety,
    /// Whether its rows are the records themselves.
    is_copy: bool,
    format: Format,
    chosen: Vec<Chosen>,
    /// What rows are asked for.
    columns: Vec<Column>,
    board: Column,
    keys: json::ObjectShape,
    /// That of the input, in the format `source`.
    layout: Layout,
}

impl Writer {
    /// Writes the rows of an operation with this schema. A format without columns of the user's
    /// choice passes over `chosen`.
    #[cfg_attr(not(feature = "io"), allow(unused_mut))]
    pub fn new(format: Format, schema: &Schema, mut chosen: Vec<Chosen>) -> Self {
        use Column::*;
        #[cfg(feature = "io")]
        if format == Format::Npz {
            super::npz::fit(&mut chosen);
        }
        let columns = match format {
            _ if format.has_columns() => chosen.iter().map(|it| it.column).collect(),
            Format::Line | Format::Grid | Format::Iss => vec![schema.board, Note],
            Format::Pretty => vec![schema.board, Note, Caption],
            Format::Npy => vec![schema.board],
            Format::Golf => vec![Puzzle, Solution, Note],
            Format::Serate => vec![Puzzle, Rating, Pearl, Diamond, Note],
            Format::Text => vec![Prose],
            _ => Vec::new(),
        };
        let keys = json::ObjectShape::new(&chosen);
        let (verbatim, heading, blank, filters, layout) = Default::default();
        Self {
            verbatim,
            adds_one: false,
            heading,
            blank,
            filters,
            variety: Variety::default(),
            is_copy: schema.default.is_empty(),
            format,
            chosen,
            columns,
            board: schema.board,
            keys,
            layout,
        }
    }

    /// Writes records as they stood in an input of this layout.
    pub fn copying(layout: Layout) -> Self {
        Self { layout, ..Self::new(Format::Source, &Schema::NO_ROWS, Vec::new()) }
    }

    /// The format whose separator it has.
    pub(super) fn framing(&self) -> Format {
        match self.layout {
            Layout::Grids => Format::Grid,
            Layout::JsonList => Format::Json,
            _ => self.format,
        }
    }

    /// Takes the kept columns that have these types as they are stored, if it writes Parquet.
    pub fn pass_on(&mut self, is_stored: impl Fn(usize) -> bool) {
        for column in self.columns.iter_mut().filter(|_| self.format == Format::Parquet) {
            if let Column::Kept(place) = *column
                && is_stored(place)
            {
                *column = Column::Stored(place);
            }
        }
    }

    /// Writes the blanks of boards with this character.
    pub fn set_blank(&mut self, blank: u8) {
        self.blank = Some(blank);
        // An array of boards holds values, not their spelling.
        self.chosen
            .iter_mut()
            .filter(|it| it.kind == Kind::Board)
            .for_each(|it| it.kind = Kind::Text);
    }

    /// Writes nothing, for a run that is after the totals.
    pub fn none() -> Self {
        Self::new(Format::Arrays, &Schema::NO_ROWS, Vec::new())
    }

    /// Without files there are only arrays. Saying so keeps the other formats out of WebAssembly.
    #[inline]
    pub fn format(&self) -> Format {
        if cfg!(feature = "io") { self.format } else { Format::Arrays }
    }

    /// The columns of a format that has them.
    pub fn chosen(&self) -> &[Chosen] {
        &self.chosen
    }

    /// Whether rows will be asked for `column`. Work that feeds no such column can be skipped.
    pub fn shows(&self, column: Column) -> bool {
        self.columns.contains(&column) || self.filters.iter().any(|it| it.column == column)
    }

    /// What comes before the first row.
    pub(super) fn header(&self) -> Buffer {
        let mut header = Buffer::default();
        let names = self.chosen.iter().map(|it| (&it.name).into());
        match &self.layout {
            Layout::Table(_, text) => header.push(text),
            Layout::Xml(head, _) => header.push(head),
            _ => {}
        }
        match self.framing() {
            Format::Csv => csv::write(&mut header, names, b',', self.verbatim),
            Format::Tsv => csv::write(&mut header, names, b'\t', self.verbatim),
            Format::Json => header.push(b"["),
            Format::Xml => header.push(xml::HEAD.as_bytes()),
            _ => {}
        }
        header
    }

    /// What follows the last row.
    pub(super) fn footer(&self) -> String {
        match (self.framing(), &self.layout) {
            (Format::Json, _) => "\n]\n",
            (Format::Xml, _) => xml::TAIL,
            (_, Layout::Xml(_, tail)) => tail,
            _ => "",
        }
        .into()
    }

    /// Whether `row` passes the filters.
    pub fn takes(&self, row: &dyn Row) -> bool {
        !cfg!(feature = "io") || self.filters.iter().all(|filter| filter.passes(row))
    }

    /// Writes `row` if it passes the filters, and tells whether it does.
    pub fn write(&self, page: &mut Page, row: &dyn Row) -> bool {
        if !self.takes(row) {
            return false;
        }
        let value = |&column| match (row.value(column), self.blank) {
            (Value::Grid(grid), _) if self.format == Format::Npz => Value::Stored(grid.values()),
            (Value::Board(it, _), _) if self.format == Format::Npz => Value::Stored(it.values()),
            (Value::Grid(grid), Some(blank)) => Value::Spelled(grid, blank),
            (Value::Board(board, _), Some(blank)) => Value::Board(board, blank),
            (value, _) => value,
        };
        let (out, values) = (&mut page.text, self.columns.iter().map(value));
        if let separator @ [_, ..] = self.framing().separator() {
            out.push(separator);
        }
        match self.format() {
            Format::Csv => csv::write(out, values, b',', self.verbatim),
            Format::Tsv => csv::write(out, values, b'\t', self.verbatim),
            Format::Json => {
                out.push(b"\n");
                self.keys.write(out, values, row.value(Column::LaterKeys));
            }
            Format::Jsonl => {
                self.keys.write(out, values, row.value(Column::LaterKeys));
                out.push(b"\n");
            }
            Format::Xml => xml::write(out, &self.chosen, values),
            Format::Parquet | Format::Arrays | Format::Npz => {
                self.arrays(page).iter_mut().zip(values).for_each(|(array, it)| array.push(it));
            }
            Format::Line | Format::Grid | Format::Pretty | Format::Iss => {
                boards::write(
                    out,
                    row,
                    self.board,
                    self.format,
                    self.blank,
                    (self.variety, self.is_copy),
                );
            }
            Format::Npy => npy::write_row(out, row, self.board, self.adds_one.into()),
            Format::Source => self.copy(out, row),
            Format::Golf => page.puzzles += u64::from(boards::write_golf(out, row, self.blank)),
            Format::Serate => boards::write_serate(out, row, self.blank),
            Format::Text => boards::write_prose(out, row, self.heading),
            // A picture is laid out at the end, from the totals.
            Format::Svg | Format::Pdf => {}
        }
        true
    }

    fn copy(&self, out: &mut Buffer, row: &dyn Row) {
        let Value::Stored(text) = row.value(Column::Source) else { return };
        let is_listed = self.layout == Layout::JsonList;
        if is_listed {
            out.push(b"\n");
        }
        out.push(text);
        if matches!(self.layout, Layout::Xml(..)) && !text.ends_with(b"/>") {
            out.push(b"</game>");
        }
        if !is_listed && !matches!(text.last(), Some(b'\n' | b'\r')) {
            out.push(b"\n");
        }
    }

    /// Adds what [`Writer::write`] would for each of `rows`, several times faster as arrays and
    /// as CSV, above all of the `default` columns. For that, both functions should be `move` closures and
    /// `#[inline(always)]`.
    #[inline]
    pub fn write_all<R: Row>(
        &self,
        page: &mut Page,
        default: impl Fn() -> &'static [Column] + Copy,
        mut rows: Range<usize>,
        row: impl Fn(usize) -> R + Copy,
    ) {
        let is_plain = self.filters.is_empty() && self.blank.is_none();
        if is_plain && matches!(self.format(), Format::Parquet | Format::Arrays) {
            for (array, &column) in self.arrays(page).iter_mut().zip(&self.columns) {
                rows.clone().for_each(|index| array.push(row(index).value(column)));
            }
            return;
        }
        let further = self.columns.strip_prefix(default());
        let further = further.filter(|_| is_plain && self.format() == Format::Csv);
        let delimiter = match self.format() {
            Format::Csv if self.filters.is_empty() => Some(b','),
            Format::Tsv if self.filters.is_empty() => Some(b'\t'),
            _ => None,
        };
        loop {
            if let Some(further) = further {
                rows.start =
                    csv::write_directly(&mut page.text, default, further, rows.clone(), row);
            } else if let Some(delimiter) = delimiter {
                let table = (&self.columns[..], delimiter, self.blank.unwrap_or(b'.'));
                rows.start = csv::write_plainly(&mut page.text, table, rows.clone(), row);
            }
            let Some(index) = rows.next() else { return };
            self.write(page, &row(index));
        }
    }

    /// The page's array for each column.
    pub fn arrays<'a>(&self, page: &'a mut Page) -> &'a mut [Array] {
        if page.arrays.is_empty()
            && matches!(self.format, Format::Parquet | Format::Arrays | Format::Npz)
        {
            page.arrays.extend(self.chosen.iter().map(|it| Array::new(it.kind)));
        }
        &mut page.arrays
    }
}
