//! Text for people. What came from an input must not run in a spreadsheet or a terminal.

use std::borrow::Cow;

use crate::printable::is_control;

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 puzzle`, `1,000 puzzles`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Whether `text` is printable ASCII without any of the `special` bytes.
#[inline]
pub(super) fn is_simple(text: &str, special: [u8; 2]) -> bool {
    let is_simple =
        |byte| (b' '..=b'~').contains(&byte) & (byte != special[0]) & (byte != special[1]);
    // No early exit, so that it vectorises.
    text.bytes().fold(true, |simple, byte| simple & is_simple(byte))
}

pub(super) fn is_formula(text: &str) -> bool {
    let signs = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    text.starts_with(['\t', '\r']) || (text.trim_start().starts_with(signs) && !is_number(text))
}

fn is_number(text: &str) -> bool {
    // Parsing alone would also take `-inf` and `+NaN`.
    text.contains(|symbol: char| symbol.is_ascii_digit()) && text.trim().parse::<f64>().is_ok()
}

/// `text` with its control characters spelled out, but for tabs and line ends.
fn without_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut safe = String::new();
    for (at, symbol) in text.char_indices() {
        let is_layout = matches!(symbol, '\t' | '\n') || text[at..].starts_with("\r\n");
        match is_control(symbol) && !is_layout {
            true => safe.extend(symbol.escape_default()),
            false => safe.push(symbol),
        }
    }
    safe.into()
}

/// `text` as a field that neither a spreadsheet nor a terminal would run.
pub(super) fn for_spreadsheets(text: &str) -> Cow<'_, str> {
    let safe = without_controls(text);
    if is_formula(text) { format!("'{safe}").into() } else { safe }
}

#[cfg(test)]
pub(super) mod tests {
    pub const TRICKY: &str = "[a1 ,\"\\\\=+@\t\r\n\u{0}\u{1b}\u{7f}\u{9b}\u{202e}é数-]{1,12}";
}
