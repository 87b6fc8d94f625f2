//! The one way from typed rows to every format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::array::Array;
use super::buffer::Buffer;
use super::formats::boards::Heading;
use super::formats::{Format, ShownColumns, Spec, csv, json, npz};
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
    pub(super) blank: Option<u8>,
    /// What a row must pass to be written.
    pub filters: Vec<Filter>,
    /// What the puzzles may have, for the formats that lay out their boards.
    pub variety: Variety,
    /// Whether its rows are the records themselves.
    pub(super) is_copy: bool,
    format: Format,
    pub(super) spec: Spec,
    chosen: Vec<Chosen>,
    /// What rows are asked for.
    columns: Vec<Column>,
    pub(super) board: Column,
    pub(super) keys: json::ObjectShape,
    /// That of the input, in the format `source`.
    pub(super) layout: Layout,
}

impl Writer {
    /// Writes the rows of an operation with this schema. A format without columns of the user's
    /// choice ignores `chosen`.
    pub fn new(format: Format, schema: &Schema, mut chosen: Vec<Chosen>) -> Self {
        if format.in_this_build() == Format::Npz {
            npz::fit(&mut chosen);
        }
        let spec = format.spec();
        let columns = match spec.shown {
            ShownColumns::Table | ShownColumns::Arrays => {
                chosen.iter().map(|it| it.column).collect()
            }
            ShownColumns::Board(others) => [&[schema.board], others].concat(),
            ShownColumns::Only(columns) => columns.to_vec(),
        };
        Self {
            verbatim: false,
            adds_one: false,
            heading: Heading::None,
            blank: None,
            filters: Vec::new(),
            variety: Variety::default(),
            is_copy: schema.default.is_empty(),
            format,
            spec,
            keys: json::ObjectShape::new(&chosen),
            chosen,
            columns,
            board: schema.board,
            layout: Layout::None,
        }
    }

    /// Writes records as they stood in an input of this layout.
    pub fn copying(layout: Layout) -> Self {
        let mut writer = Self::new(Format::Source, &Schema::NO_ROWS, Vec::new());
        writer.spec.separator = match layout {
            Layout::Grids => Format::Grid.spec().separator,
            Layout::JsonList => Format::Json.spec().separator,
            _ => b"",
        };
        Self { layout, ..writer }
    }

    /// If it writes Parquet, it takes each kept column that `is_stored` as it is, and not as text.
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

    #[inline]
    pub fn format(&self) -> Format {
        self.format.in_this_build()
    }

    /// The columns of a format that has them.
    pub fn chosen(&self) -> &[Chosen] {
        &self.chosen
    }

    /// Whether rows will be asked for `column`. Work that feeds no such column can be skipped.
    pub fn shows(&self, column: Column) -> bool {
        self.columns.contains(&column) || self.filters.iter().any(|it| it.column == column)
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
        if let separator @ [_, ..] = self.spec.separator {
            page.text.push(separator);
        }
        (self.spec.write_row)(self, page, row);
        true
    }

    /// The value of `row` in each column, with the user's character for a blank.
    #[inline]
    pub(super) fn values<'a>(&self, row: &'a dyn Row) -> impl Iterator<Item = Value<'a>> + Clone {
        self.columns.iter().map(|&column| match (row.value(column), self.blank) {
            (Value::Grid(grid), Some(blank)) => Value::Spelled(grid, blank),
            (Value::Board(board, _), Some(blank)) => Value::Board(board, blank),
            (value, _) => value,
        })
    }

    pub(super) fn write_to_arrays(&self, page: &mut Page, row: &dyn Row) {
        self.arrays(page).iter_mut().zip(self.values(row)).for_each(|(array, it)| array.push(it));
    }

    /// Adds what [`Writer::write`] would for each of `rows`. It is several times faster for arrays
    /// and CSV, and fastest for the `default` columns, if both functions are `move` closures and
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
        if page.arrays.is_empty() && matches!(self.spec.shown, ShownColumns::Arrays) {
            page.arrays.extend(self.chosen.iter().map(|it| Array::new(it.kind)));
        }
        &mut page.arrays
    }
}
