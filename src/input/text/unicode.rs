//! The look-alikes of ASCII that editors and keyboards put in.

use std::borrow::Cow;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// `bytes` as text, with look-alikes turned into ASCII, and without invisible marks and colours.
pub fn normalize(bytes: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
    if text.is_ascii() && memchr::memchr2(0x1b, 0x1a, bytes).is_none() {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(symbol) = rest.next() {
        match symbol {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => {}
            '\u{1b}' => match after_colour(rest.as_str()) {
                Some(after) => rest = after.chars(),
                None => plain.push(symbol),
            },
            '…' => plain.push_str("..."),
            _ => plain.push(look_alike(symbol)),
        }
    }
    plain.into()
}

fn after_colour(text: &str) -> Option<&str> {
    let is_parameter = |symbol: char| symbol.is_ascii_digit() || symbol == ';';
    text.strip_prefix('[')?.trim_start_matches(is_parameter).strip_prefix('m')
}

fn look_alike(symbol: char) -> char {
    match symbol {
        _ if symbol.is_ascii() => symbol,
        '！'..='～' => char::from((symbol as u32 - '！' as u32) as u8 + b'!'),
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' => '.',
        '‐' | '‑' | '–' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        // The rest of the box-drawing block: level lines, corners and crossings.
        '\u{2500}'..='\u{257f}' => '=',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_become_ascii() {
        let text = "\u{feff}１２，…·\u{a0}\x1b[1;31m5\x1b[0m║é";
        assert_eq!(normalize(text.as_bytes()), "12,.... 5|é");
    }
}
