//! Keeping text as text: what came from an input must not run in a spreadsheet or a terminal.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::Buffer;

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

/// Whether a terminal would obey `symbol` rather than show it. Direction overrides count.
fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `text` is printable ASCII without any of the `special` bytes.
#[inline]
fn is_simple(text: &str, special: [u8; 2]) -> bool {
    let is_simple =
        |byte| (b' '..=b'~').contains(&byte) & (byte != special[0]) & (byte != special[1]);
    // No early exit, so that it vectorises.
    text.bytes().fold(true, |simple, byte| simple & is_simple(byte))
}

fn is_formula(text: &str) -> bool {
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

/// Writes `text` as one CSV field. Unless `verbatim`, it is made harmless first.
pub(super) fn write_csv(out: &mut Buffer, text: &str, verbatim: bool) {
    if !verbatim && is_formula(text) {
        write_quoted(out, &format!("'{}", without_controls(text)));
    } else if is_simple(text, [b',', b'"']) {
        out.push(text.as_bytes());
    } else if verbatim {
        write_quoted(out, text);
    } else {
        write_quoted(out, &without_controls(text));
    }
}

/// Writes `text` with quotes if it needs them, by the rules of the csv crate's own core.
fn write_quoted(out: &mut Buffer, text: &str) {
    if !text.contains([',', '"', '\r', '\n']) {
        return out.push(text.as_bytes());
    }
    out.push(b"\"");
    let (_, _, written) =
        csv_core::quote(text.as_bytes(), out.room(2 * text.len()), b'"', b'\\', true);
    out.advance(written);
    out.push(b"\"");
}

/// Writes `text` as a JSON string. It escapes more than JSON demands, and loses nothing.
pub(super) fn write_json(out: &mut Buffer, text: &str) {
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

    const TRICKY: &str = "[a1 ,\"\\\\=+@\t\r\n\u{0}\u{1b}\u{7f}\u{9b}\u{202e}é数-]{1,12}";

    fn csv(text: &str, verbatim: bool) -> String {
        let mut out = Buffer::default();
        write_csv(&mut out, text, verbatim);
        String::from_utf8(out.as_bytes().to_vec()).unwrap()
    }

    #[test]
    fn formulas_get_an_apostrophe_and_numbers_do_not() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1", "-inf", "-"] {
            assert_eq!(csv(formula, false), format!("'{formula}"));
            assert_eq!(csv(formula, true), formula);
        }
        for harmless in ["-1", "+2.5", "-1e-5", "-.5", "007", "a=b", "数独"] {
            assert_eq!(csv(harmless, false), harmless);
        }
    }

    #[test]
    fn escapes_are_spelled_out_and_line_ends_stay() {
        assert_eq!(csv("\u{1b}[2J\u{9b}", false), r"\u{1b}[2J\u{9b}");
        assert_eq!(csv("a\r\nb\rc", false), "\"a\r\nb\\rc\"");
        assert_eq!(Printable("a\nb\u{202e}é").to_string(), r"a\nb\u{202e}é");
    }

    proptest! {
        #[test]
        fn verbatim_fields_are_as_the_csv_crate_writes_them(text in TRICKY) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record([&text]).unwrap();
            let expected = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            prop_assert_eq!(csv(&text, true) + "\n", expected);
        }

        #[test]
        fn json_strings_lose_nothing_and_hold_no_control(text in TRICKY) {
            let mut out = Buffer::default();
            write_json(&mut out, &text);
            let json = str::from_utf8(out.as_bytes()).unwrap();
            prop_assert!(!json.contains(is_control));
            prop_assert_eq!(serde_json::from_str::<String>(json).unwrap(), text);
        }
    }
}
