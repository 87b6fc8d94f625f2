//! What came from an input must not drive a terminal.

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

/// Whether a terminal would obey `symbol` rather than show it. Direction overrides count.
pub fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printable_text_is_one_line_without_controls() {
        assert_eq!(Printable("a\nb\u{202e}é").to_string(), r"a\nb\u{202e}é");
    }
}
