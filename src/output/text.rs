//! Text for people. What came from an input must not run in a spreadsheet or a terminal.

use std::borrow::Cow;
use std::fmt::{self, Write};

/// Displays its content on one line, with every control character spelled out: `\u{1b}`.
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|symbol| match is_control(symbol) {
            true => symbol.escape_default().fmt(f),
            false => f.write_char(symbol),
        })
    }
}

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

/// Whether a terminal would obey `symbol` rather than show it. Direction overrides count.
pub(super) fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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
    use super::*;

    pub const TRICKY: &str = "[a1 ,\"\\\\=+@\t\r\n\u{0}\u{1b}\u{7f}\u{9b}\u{202e}é数-]{1,12}";

    #[test]
    fn printable_text_is_one_line_without_controls() {
        assert_eq!(Printable("a\nb\u{202e}é").to_string(), r"a\nb\u{202e}é");
    }
}
