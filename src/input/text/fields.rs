//! The fields of one record of a table.
//!
//! The `csv` crate reads well-formed records alike, and a test holds us to that. But it lets a
//! stray quote swallow the rows after it, and the chunker needs these rules without the copying.

use std::borrow::Cow;

use memchr::memchr;

use super::unicode::BYTE_ORDER_MARK;

/// The delimiters that are detected. A space is one too, when columns are asked for.
const DELIMITERS: [u8; 5] = *b",;\t|:";

/// One field, as it stands in the record.
#[derive(Clone, Copy, Default)]
pub struct RawField<'a> {
    /// Without the quotes around it, if any; those within are still doubled.
    pub bytes: &'a [u8],
    pub quoted: bool,
    /// With its quotes, and any spaces around it.
    pub padded: &'a [u8],
}

impl<'a> RawField<'a> {
    /// What it holds, with any spaces around that.
    pub fn untrimmed(self) -> Cow<'a, [u8]> {
        if self.quoted { self.content() } else { self.padded.into() }
    }

    /// What it holds.
    pub fn content(self) -> Cow<'a, [u8]> {
        if !self.quoted || !self.bytes.contains(&b'"') {
            return self.bytes.into();
        }
        let mut is_first = false;
        let is_kept = |&byte: &u8| {
            is_first = byte == b'"' && !is_first;
            byte != b'"' || is_first
        };
        self.bytes.iter().copied().filter(is_kept).collect()
    }
}

/// The fields of `record`, without the spaces that pad them.
pub fn split(record: &[u8], delimiter: u8) -> impl Iterator<Item = RawField<'_>> {
    let mut rest = Some(record.strip_prefix(BYTE_ORDER_MARK).unwrap_or(record));
    std::iter::from_fn(move || {
        let spaces = rest?.iter().take_while(|&&byte| byte == b' ').count();
        let (whole, text) = (rest?, &rest?[spaces..]);
        let close = text.starts_with(b"\"").then(|| closing_quote(text, 1)).flatten();
        let from = close.unwrap_or(0);
        let end = memchr(delimiter, &text[from..]).map_or(text.len(), |at| from + at);
        rest = text.get(end + 1..);
        let padded = &whole[if delimiter == b' ' { spaces } else { 0 }..spaces + end];
        let bytes = trim_end(&text[..end]);
        let inside = close.filter(|close| close + 1 == bytes.len()).map(|close| &text[1..close]);
        Some(RawField { bytes: inside.unwrap_or(bytes), quoted: inside.is_some(), padded })
    })
}

/// The commonest delimiter in `line`.
pub fn likely_delimiter(line: &[u8]) -> Option<u8> {
    let count = |delimiter| split(line, delimiter).count();
    DELIMITERS.into_iter().rev().max_by_key(|&delimiter| count(delimiter)).filter(|&d| count(d) > 1)
}

/// The first quote at or after `from` that is not doubled.
pub fn closing_quote(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        from += memchr(b'"', &text[from..])?;
        if text.get(from + 1) != Some(&b'"') {
            return Some(from);
        }
        from += 2;
    }
}

/// Whether a field starts after this beginning of a record.
pub fn opens_field(before: &[u8], delimiter: u8) -> bool {
    let is_first = matches!(trim_end(before), b"" | BYTE_ORDER_MARK);
    is_first || trim_end(before).ends_with(&[delimiter]) || before.ends_with(&[delimiter])
}

/// Whether a field ends before this text, if there is enough of it to tell.
pub fn ends_field(after: &[u8], delimiter: u8) -> Option<bool> {
    let next = after.iter().find(|&&byte| byte != b' ' || byte == delimiter)?;
    Some([delimiter, b'\n', b'\r'].contains(next))
}

fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)]
}
