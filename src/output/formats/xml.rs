//! Rows as the games of an OpenSudoku file, with an attribute for each column.

use quick_xml::escape::escape;

use crate::output::{Page, Writer};
use crate::rows::{Chosen, Column, Row};

pub(super) fn frame(_: &Writer) -> [Vec<u8>; 2] {
    ["<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n".into(), "</opensudoku>\n".into()]
}

/// Gives the puzzles, or else the `board`, the name that the app reads, and checks the other names.
pub fn name_attributes(columns: &mut [Chosen], board: Column) -> Result<(), String> {
    let is_puzzle = |it: &Chosen| it.column == Column::Puzzle || it.holds == Some(Column::Puzzle);
    let data =
        columns.iter().position(is_puzzle).or(columns.iter().position(|it| it.column == board));
    let data = data.ok_or("an OpenSudoku file needs the column `puzzle`; add it to --columns")?;
    (columns[data].name, columns[data].holds) = ("data".into(), Some(Column::Puzzle));
    for (at, Chosen { name, .. }) in columns.iter().enumerate() {
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it));
        if !is_name || columns[..at].iter().any(|it| it.name == *name) {
            return Err(format!(
                "the column {name:?} cannot be an attribute in XML, whose names are distinct single \
                 words; write CSV, or choose other columns with --keep"
            ));
        }
    }
    Ok(())
}

pub(super) fn write_row(writer: &Writer, page: &mut Page, row: &dyn Row) {
    page.text.push(b"<game");
    for (column, value) in writer.chosen().iter().zip(writer.values(row)) {
        let mut text = value.to_string();
        if column.holds == Some(Column::Puzzle) && text.len() == 81 {
            text = text.replace(['.', '_', '-', '*', 'x', 'X', '?'], "0");
        }
        let spell = |symbol: char| {
            if symbol.is_control() { format!("&#{};", u32::from(symbol)) } else { symbol.into() }
        };
        if !text.is_empty() {
            let text = String::from_iter(escape(&text).chars().map(spell));
            write!(page.text, " {}=\"{text}\"", column.name);
        }
    }
    page.text.push(b"/>\n");
}
