//! Records as they stood in their input.

use super::json;
use crate::input::Layout;
use crate::output::{Page, Writer};
use crate::rows::{Column, Row, Value};

pub(super) fn frame(writer: &Writer) -> [Vec<u8>; 2] {
    match &writer.layout {
        Layout::Table(_, header) => [header.to_vec(), Vec::new()],
        Layout::Xml(head, tail) => [head.to_vec(), tail.as_bytes().to_vec()],
        Layout::JsonList => json::frame(writer),
        _ => Default::default(),
    }
}

pub(super) fn write_row(writer: &Writer, page: &mut Page, row: &dyn Row) {
    let Value::Stored(text) = row.value(Column::Source) else { return };
    let (out, is_listed) = (&mut page.text, writer.layout == Layout::JsonList);
    if is_listed {
        out.push(b"\n");
    }
    out.push(text);
    if matches!(writer.layout, Layout::Xml(..)) && !text.ends_with(b"/>") {
        out.push(b"</game>");
    }
    if !is_listed && !matches!(text.last(), Some(b'\n' | b'\r')) {
        out.push(b"\n");
    }
}
