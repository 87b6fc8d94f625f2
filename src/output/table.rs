//! Rows of chosen columns, in any format that shows them.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::plain::{self, ROOM};
use super::{Buffer, Column, ColumnError, Field, Format, Printable, Selection, Value, board, text};

/// A format and the columns to write in it.
#[derive(Clone, Debug)]
pub struct Table<C> {
    format: Format,
    fields: Vec<Field<C>>,
    names: Vec<String>,
    /// What precedes each value in JSON: `{"line":`, `,"puzzle":`.
    keys: Vec<Buffer>,
    verbatim: bool,
    level: Level,
}

/// The most default columns that get the unrolled loop.
const UNROLLED: usize = 10;

impl<C: Column> Table<C> {
    /// The table of `selection` in `format`.
    pub fn new(format: Format, selection: &Selection<'_, C>) -> Result<Self, ColumnError> {
        let (fields, names): (_, Vec<String>) = selection.resolve()?.into_iter().unzip();
        let keys = names.iter().enumerate().map(|(place, name)| {
            let mut key = Buffer::default();
            key.push(if place == 0 { b"{" } else { b"," });
            text::write_json(&mut key, name);
            key.push(b":");
            key
        });
        let (keys, verbatim) = (keys.collect(), selection.verbatim);
        Ok(Self { format, fields, names, keys, verbatim, level: Level::new() })
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The columns, each with its name in the header.
    pub fn columns(&self) -> impl Iterator<Item = (&str, Field<C>)> {
        self.names.iter().map(String::as_str).zip(self.fields.iter().copied())
    }

    /// Whether rows will show `field`. Work that feeds no shown field can be skipped.
    pub fn shows(&self, field: Field<C>) -> bool {
        match self.format {
            format if format.has_columns() => self.fields.contains(&field),
            _ => field == C::BOARD || field == Field::Note,
        }
    }

    /// Writes what comes before the first row, if anything does.
    pub fn write_header(&self, out: &mut Buffer) {
        if self.format == Format::Csv {
            self.write_csv(out, self.names.iter().map(Value::from));
        }
    }

    /// Writes one row, asking `value` only for the fields that it shows.
    pub fn write_row<'a>(&self, out: &mut Buffer, value: &dyn Fn(Field<C>) -> Value<'a>) {
        let values = self.fields.iter().map(|&field| value(field));
        match self.format {
            Format::Csv => self.write_csv(out, values),
            Format::Jsonl => self.write_json(out, values),
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                for &field in &self.fields {
                    super::parquet::write_field(out, field.kind(), value(field));
                }
            }
            _ => self.write_board(out, value),
        }
    }

    /// Writes the same bytes as [`Table::write_row`] for each of `rows`, several times faster
    /// for the default columns in CSV. For that, `row` and the function of the fields that it
    /// returns should be `move` closures and `#[inline(always)]`.
    #[inline]
    pub fn write_rows<'a, R: Fn(Field<C>) -> Value<'a>>(
        &self,
        out: &mut Buffer,
        mut rows: Range<usize>,
        row: impl Fn(usize) -> R + Copy,
    ) {
        let is_unrolled = self.format == Format::Csv
            && (2..=UNROLLED).contains(&C::DEFAULT.len())
            && self.fields == C::DEFAULT;
        loop {
            if is_unrolled {
                rows.start = dispatch!(self.level, _ => write_plain_rows(out, rows.clone(), row));
            }
            let Some(index) = rows.next() else { return };
            self.write_row(out, &row(index));
        }
    }

    fn write_csv<'a>(&self, out: &mut Buffer, values: impl Iterator<Item = Value<'a>>) {
        let start = out.len();
        for (place, value) in values.enumerate() {
            if place > 0 {
                out.push(b",");
            }
            write_value(out, value, |out, text| text::write_csv(out, text, self.verbatim));
        }
        // Readers skip an empty line, which would lose the row.
        out.push(if out.len() == start { b"\"\"\n" } else { b"\n" });
    }

    fn write_json<'a>(&self, out: &mut Buffer, values: impl Iterator<Item = Value<'a>>) {
        for (key, value) in self.keys.iter().zip(values) {
            out.push(key.as_bytes());
            match value {
                Value::Empty => out.push(b"null"),
                Value::Grid(_) | Value::Candidates(_) | Value::Name(_) => {
                    out.push(b"\"");
                    write_value(out, value, text::write_json);
                    out.push(b"\"");
                }
                _ => write_value(out, value, text::write_json),
            }
        }
        out.push(b"}\n");
    }

    fn write_board<'a>(&self, out: &mut Buffer, value: &dyn Fn(Field<C>) -> Value<'a>) {
        out.push(self.format.separator());
        // Pencil marks take one line in every format: it is their only layout that loses nothing.
        let board = match value(Field::Candidates) {
            marks @ Value::Candidates(_) if C::BOARD == Field::Puzzle => marks,
            _ => value(C::BOARD),
        };
        match (board, self.format) {
            (Value::Empty, _) => writeln!(out, "# {}", Printable(value(Field::Note))),
            (Value::Grid(grid), Format::Grid) => board::write_rows(out, grid),
            (Value::Grid(grid), Format::Pretty) => board::write_boxed(out, grid),
            _ => {
                write_value(out, board, |out, text| write!(out, "{}", Printable(text)));
                out.push(b"\n");
            }
        }
    }
}

/// Writes `value` bare, unless it is text, which is left to `write_text`.
#[inline]
fn write_value(out: &mut Buffer, value: Value<'_>, write_text: impl Fn(&mut Buffer, &str)) {
    if let Some(len) = out.room(ROOM).first_chunk_mut().and_then(|room| plain::write(value, room)) {
        return out.advance(len);
    }
    match value {
        Value::Text(text) => write_text(out, text),
        Value::Display(_) | Value::Conflict(_) => write_text(out, &value.to_string()),
        Value::Candidates(marks) => out.push(&marks.to_ascii()),
        _ => write!(out, "{value}"),
    }
}

/// Writes the default columns of `rows` as CSV, and returns the first row that is not plain.
#[inline(always)]
fn write_plain_rows<'a, C: Column, R: Fn(Field<C>) -> Value<'a>>(
    out: &mut Buffer,
    rows: Range<usize>,
    row: impl Fn(usize) -> R,
) -> usize {
    let (mut room, mut written) = (out.room(0), 0);
    let mut index = rows.start;
    while index < rows.end {
        let Some(row_room) = room[written..].first_chunk_mut() else {
            out.advance(written);
            (room, written) = (out.room(UNROLLED * ROOM), 0);
            continue;
        };
        let Some(len) = write_plain_row(row_room, row(index)) else { break };
        (written, index) = (written + len, index + 1);
    }
    out.advance(written);
    index
}

/// With the loop unrolled each field is a constant, so every `match` on it, and on the value
/// that it gives, is decided at compile time. What remains is one run of loads and stores.
#[inline(always)]
fn write_plain_row<'a, C: Column>(
    room: &mut [u8; UNROLLED * ROOM],
    value: impl Fn(Field<C>) -> Value<'a>,
) -> Option<usize> {
    let mut len = 0;
    macro_rules! write_fields {
        ($($place:literal)*) => {
            // All the loads come first: one that follows a store may have to wait for its address.
            let values = [$(
                if const { $place < C::DEFAULT.len() } { value(C::DEFAULT[$place]) } else { Value::Empty },
            )*];
            $(if const { $place < C::DEFAULT.len() } {
                len += plain::write(values[$place], room[len..].first_chunk_mut()?)?;
                room[len] = if $place + 1 == C::DEFAULT.len() { b'\n' } else { b',' };
                len += 1;
            })*
        };
    }
    write_fields!(0 1 2 3 4 5 6 7 8 9);
    Some(len)
}
