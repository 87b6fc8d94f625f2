//! Rows as CSV or TSV. The `csv` crate writes any row that has text to quote. The others, which are
//! nearly all, are only values with commas between them, and take shorter paths.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::output::plain::{self, ROOM};
use crate::output::text::{for_spreadsheets, is_formula, is_simple};
use crate::output::{Buffer, Format, Page, Writer};
use crate::rows::{Column, Row, Value};

/// The most columns that get the unrolled loop.
const UNROLLED: usize = 10;

pub(super) fn frame(writer: &Writer) -> [Vec<u8>; 2] {
    let (mut header, names) = (Buffer::default(), writer.chosen().iter().map(|it| &it.name));
    write(&mut header, names.map(Value::from), delimiter(writer), writer.verbatim);
    [header.into_vec(), Vec::new()]
}

pub(super) fn write_row(writer: &Writer, page: &mut Page, row: &dyn Row) {
    write(&mut page.text, writer.values(row), delimiter(writer), writer.verbatim);
}

fn delimiter(writer: &Writer) -> u8 {
    if writer.format() == Format::Tsv { b'\t' } else { b',' }
}

/// Writes one row. Unless `verbatim`, its text is made harmless.
fn write<'a>(
    out: &mut Buffer,
    values: impl Iterator<Item = Value<'a>> + Clone,
    delimiter: u8,
    verbatim: bool,
) {
    let start = out.len();
    let is_bare = values.clone().all(|value| {
        let is_bare = plain::push(out, value) || push_unquoted(out, value, delimiter);
        out.push(&[delimiter]);
        is_bare
    });
    // A lone empty field needs quotes too, or readers would skip its row.
    if is_bare && out.len() > start + 1 {
        out.truncate(out.len() - 1);
        return out.push(b"\n");
    }
    out.truncate(start);
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).buffer_capacity(256).from_writer(out);
    let field = |value: Value| match value {
        Value::Text(_) | Value::Display(_) if !verbatim => {
            for_spreadsheets(&value.to_string()).into_owned().into_bytes()
        }
        Value::Stored(bytes) => bytes.to_vec(),
        _ => value.to_string().into_bytes(),
    };
    writer.write_record(values.map(field)).expect("a buffer takes any bytes");
}

/// Writes `value` if it is safe as it stands, and tells whether it is.
fn push_unquoted(out: &mut Buffer, value: Value<'_>, delimiter: u8) -> bool {
    let text = value.text();
    out.push(text.as_bytes());
    !matches!(value, Value::Stored(_)) && is_simple(&text, [delimiter, b'"']) && !is_formula(&text)
}

/// Writes these `columns` of `rows` and then the `further` ones. It stops at the first row that is
/// not plain, and returns its index.
#[inline(always)]
pub fn write_directly<R: Row>(
    out: &mut Buffer,
    columns: impl Fn() -> &'static [Column] + Copy,
    further: &[Column],
    rows: Range<usize>,
    row: impl Fn(usize) -> R,
) -> usize {
    if !(2..=UNROLLED).contains(&columns().len()) {
        return rows.start;
    }
    dispatch!(Level::new(), _ => {
        let (mut room, mut written) = (out.room(0), 0);
        let (mut index, wanted) = (rows.start, (UNROLLED + further.len()) * ROOM);
        while index < rows.end {
            let row_room = room[written..].get_mut(..wanted).and_then(<[u8]>::first_chunk_mut);
            let Some(row_room) = row_room else {
                out.advance(written);
                (room, written) = (out.room(wanted), 0);
                continue;
            };
            let Some(mut len) = write_unrolled(row_room, columns(), &row(index)) else { break };
            if !further.is_empty() {
                room[written + len - 1] = b',';
                let more = write_each(&mut room[written + len..], (further, b',', b'.'), &row(index));
                let Some(more) = more else { break };
                len += more;
            }
            (written, index) = (written + len, index + 1);
        }
        out.advance(written);
        index
    })
}

/// The same for any columns, and with this character for a blank.
#[inline(always)]
pub fn write_plainly<R: Row>(
    out: &mut Buffer,
    (columns, delimiter, blank): (&[Column], u8, u8),
    rows: Range<usize>,
    row: impl Fn(usize) -> R,
) -> usize {
    if columns.len() < 2 {
        return rows.start;
    }
    dispatch!(Level::new(), _ => {
        for index in rows.clone() {
            let room = out.room(columns.len() * ROOM);
            let Some(len) = write_each(room, (columns, delimiter, blank), &row(index)) else {
                return index;
            };
            out.advance(len);
        }
        rows.end
    })
}

/// Writes some columns and ends the line, unless a value is not plain.
#[inline(always)]
fn write_each(
    room: &mut [u8],
    (columns, delimiter, blank): (&[Column], u8, u8),
    row: &impl Row,
) -> Option<usize> {
    let mut len = 0;
    for &column in columns {
        let room = room[len..].first_chunk_mut()?;
        let written = match row.value(column) {
            Value::Grid(grid) => plain::write(Value::Spelled(grid, blank), room),
            Value::Text(text) | Value::Json(text) => plain::harmless(text, delimiter, room),
            value => plain::write(value, room),
        }?;
        room[written] = delimiter;
        len += written + 1;
    }
    room[len - 1] = b'\n';
    Some(len)
}

/// With the loop unrolled each column is a constant, so every `match` on it, and on the value
/// that it gives, is decided at compile time. What remains is one run of loads and stores.
#[inline(always)]
fn write_unrolled(
    room: &mut [u8; UNROLLED * ROOM],
    columns: &[Column],
    row: &impl Row,
) -> Option<usize> {
    let mut len = 0;
    macro_rules! write_fields {
        ($($place:literal)*) => {
            // All the loads come first: one that follows a store may have to wait for its address.
            let values = [$(
                if $place < columns.len() { row.value(columns[$place]) } else { Value::Empty },
            )*];
            $(if $place < columns.len() {
                len += plain::write(values[$place], room[len..].first_chunk_mut()?)?;
                room[len] = if $place + 1 == columns.len() { b'\n' } else { b',' };
                len += 1;
            })*
        };
    }
    write_fields!(0 1 2 3 4 5 6 7 8 9);
    Some(len)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::output::text::tests::TRICKY;

    fn written(text: &str, verbatim: bool) -> String {
        let mut out = Buffer::default();
        write(&mut out, [Value::Text(text)].into_iter(), b',', verbatim);
        str::from_utf8(out.as_bytes()).unwrap().strip_suffix('\n').unwrap().to_owned()
    }

    #[test]
    fn formulas_get_an_apostrophe_and_numbers_do_not() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1", "-inf", "-"] {
            assert_eq!(written(formula, false), format!("'{formula}"));
            assert_eq!(written(formula, true), formula);
        }
        for harmless in ["-1", "+2.5", "-1e-5", "-.5", "007", "a=b", "数独"] {
            assert_eq!(written(harmless, false), harmless);
        }
    }

    #[test]
    fn escapes_are_spelled_out_and_line_ends_stay() {
        assert_eq!(written("\u{1b}[2J\u{9b}", false), r"\u{1b}[2J\u{9b}");
        assert_eq!(written("a\r\nb\rc", false), "\"a\r\nb\\rc\"");
        assert_eq!(written("", false), "\"\"");
    }

    proptest! {
        #[test]
        fn the_short_path_writes_what_the_csv_crate_does(text in TRICKY) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record([&text]).unwrap();
            let expected = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            prop_assert_eq!(written(&text, true) + "\n", expected);
        }
    }
}
