//! Rows as JSON objects.

use crate::output::text::is_simple;
use crate::output::{Buffer, Page, Writer, plain};
use crate::printable::is_control;
use crate::rows::{Chosen, Column, Row, Value};

pub(super) fn frame(_: &Writer) -> [Vec<u8>; 2] {
    [b"[".into(), b"\n]\n".into()]
}

pub(super) fn write_item(writer: &Writer, page: &mut Page, row: &dyn Row) {
    page.text.push(b"\n");
    writer.keys.write(&mut page.text, writer.values(row), row.value(Column::LaterKeys));
}

pub(super) fn write_line(writer: &Writer, page: &mut Page, row: &dyn Row) {
    writer.keys.write(&mut page.text, writer.values(row), row.value(Column::LaterKeys));
    page.text.push(b"\n");
}

/// What precedes each value of an object, as `"puzzle":` does.
#[derive(Clone, Debug)]
pub struct ObjectShape(Vec<Buffer>);

impl ObjectShape {
    pub fn new(columns: &[Chosen]) -> Self {
        let key = |column: &Chosen| {
            let mut key = Buffer::default();
            write_string(&mut key, &column.name);
            key.push(b":");
            key
        };
        Self(columns.iter().map(key).collect())
    }

    /// Writes an object of these values, and of any `further` members. An empty JSON text stands
    /// for a key that the record lacks.
    fn write<'a>(
        &self,
        out: &mut Buffer,
        values: impl Iterator<Item = Value<'a>>,
        further: Value<'_>,
    ) {
        let mut opener: &[u8] = b"{";
        for (key, value) in self.0.iter().zip(values).filter(|it| !matches!(it.1, Value::Json("")))
        {
            out.push(std::mem::replace(&mut opener, b","));
            out.push(key.as_bytes());
            write_value(out, value);
        }
        if opener == b"{" {
            out.push(opener);
        }
        if let Value::Json(members) = further {
            out.push(&members.as_bytes()[usize::from(opener == b"{")..]);
        }
        out.push(b"}");
    }
}

/// These columns of `row` as an object, which can be part of a value of another row.
pub fn object(row: &dyn Row, columns: &[Column]) -> String {
    let mut out = Buffer::default();
    let keys = ObjectShape::new(&Vec::from_iter(columns.iter().map(|&it| it.into())));
    keys.write(&mut out, columns.iter().map(|&column| row.value(column)), Value::Empty);
    String::from_utf8_lossy(out.as_bytes()).into_owned()
}

pub fn write_value(out: &mut Buffer, value: Value<'_>) {
    let bare = |out: &mut Buffer| {
        if !plain::push(out, value) {
            write!(out, "{value}");
        }
    };
    match value {
        Value::Empty => out.push(b"null"),
        Value::Integer(_) | Value::Decimal { .. } | Value::Boolean(_) | Value::Json(_) => bare(out),
        Value::Grid(_)
        | Value::Spelled(..)
        | Value::Board(..)
        | Value::Candidates(_)
        | Value::Name(_) => {
            out.push(b"\"");
            bare(out);
            out.push(b"\"");
        }
        Value::Text(text) => write_string(out, text),
        _ => write_string(out, &value.to_string()),
    }
}

/// It escapes more than JSON demands, and than `serde_json` would: all that a terminal obeys.
fn write_string(out: &mut Buffer, text: &str) {
    out.push(b"\"");
    if is_simple(text, [b'"', b'\\']) {
        out.push(text.as_bytes());
    } else {
        for symbol in text.chars() {
            match symbol {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", symbol.escape_default()),
                _ if is_control(symbol) => write!(out, "\\u{:04x}", u32::from(symbol)),
                _ => out.push(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
    }
    out.push(b"\"");
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::output::text::tests::TRICKY;

    proptest! {
        #[test]
        fn strings_lose_nothing_and_hold_no_control(text in TRICKY) {
            let mut out = Buffer::default();
            write_string(&mut out, &text);
            let json = str::from_utf8(out.as_bytes()).unwrap();
            prop_assert!(!json.contains(is_control));
            prop_assert_eq!(serde_json::from_str::<String>(json).unwrap(), text);
        }
    }
}
