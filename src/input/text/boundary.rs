//! Where lines and records end. A line ends with LF, CRLF or a lone CR.
//!
//! Each search is told whether the input ends with the text, and gives `None` if it must see more.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use memchr::{memchr2, memchr3, memrchr2};

use super::fields::{closing_quote, ends_field, opens_field};

/// The first record of a text.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// Where it ends, before its line ending.
    pub end: usize,
    /// Where the next one starts.
    pub next: usize,
    /// How many lines it takes.
    pub lines: u64,
    /// Whether it was cut at the end of a line on which a quote opens and never properly closes.
    pub unclosed: bool,
}

/// The first record: a line or, given a delimiter, as many lines as its quoted fields take.
pub fn record(text: &[u8], delimiter: Option<u8>, at_end: bool) -> Option<Span> {
    let Some(delimiter) = delimiter.filter(|_| !text.starts_with(b"#")) else {
        return line(text, 0, at_end);
    };
    let (mut from, mut lines) = (0, 1);
    loop {
        let stop = memchr3(b'"', b'\n', b'\r', &text[from..]).map_or(text.len(), |at| from + at);
        if text.get(stop) != Some(&b'"') {
            return Some(Span { lines, ..line(text, stop, at_end)? });
        }
        from = stop + 1;
        if !opens_field(&text[..stop], delimiter) {
            continue;
        }
        let unclosed = move || Some(Span { lines, unclosed: true, ..line(text, from, at_end)? });
        let Some(close) = closing_quote(text, from) else { return unclosed().filter(|_| at_end) };
        if memchr2(b'\n', b'\r', &text[from..close]).is_some() {
            // A stray quote must not swallow the rows up to the next quote.
            if !ends_field(&text[close + 1..], delimiter).or(at_end.then_some(true))? {
                return unclosed();
            }
            lines += count_lines(&text[from..close]);
        }
        from = close + 1;
    }
}

fn line(text: &[u8], from: usize, at_end: bool) -> Option<Span> {
    let end = memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |at| from + at);
    let ending = match text[end..] {
        [] | [b'\r'] if !at_end => return None,
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    };
    Some(Span { end, next: end + ending, lines: 1, unclosed: false })
}

/// The length of the whole records at the start of `text`, and their census.
pub fn whole_records(text: &[u8], delimiter: Option<u8>, at_end: bool) -> Option<(usize, Census)> {
    let last_ending = || memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text));
    let whole = if at_end { text.len() } else { last_ending()? + 1 };
    let census = Census::of(&text[..whole]);
    let may_span = |delimiter| !are_quotes_plain(&text[..whole], delimiter);
    if !census.has_quote || at_end || !delimiter.is_some_and(may_span) {
        return Some((whole, census));
    }
    let (mut length, mut lines) = (0, 0);
    while let Some(span) = record(&text[length..], delimiter, false) {
        length += span.next;
        lines += span.lines;
    }
    (length > 0).then_some((length, Census { lines, ..census }))
}

/// Whether every quote opens a field, closes one on the same line, or is doubled within one.
fn are_quotes_plain(text: &[u8], delimiter: u8) -> bool {
    let (blocks, last) = blocks_of(text);
    dispatch!(Level::new(), simd => {
        let (mut was_inside, mut may_open, mut odd) = (0_u64, 1, 0);
        for block in blocks.iter().chain([&last]) {
            let bytes = u8x64::load_array_ref(simd, block);
            let quotes = bytes.simd_eq(b'"').to_bitmask();
            let endings = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
            // A bit for each byte from an opening quote to the one before its closing quote.
            let inside = (0..6).fold(quotes, |bits, step| bits ^ bits << (1 << step)) ^ was_inside;
            let openers = quotes | endings | bytes.simd_eq(delimiter).to_bitmask();
            odd |= inside & (endings | quotes & !(openers << 1 | may_open));
            (was_inside, may_open) = ((inside >> 63).wrapping_neg(), openers >> 63);
        }
        odd == 0
    })
}

/// The whole blocks of a text, and its rest filled up with zeros.
fn blocks_of(text: &[u8]) -> (&[[u8; 64]], [u8; 64]) {
    let (blocks, rest) = text.as_chunks();
    (blocks, std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)))
}

/// The lines of a text that is whole, with their endings.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let span = line(text, 0, true).filter(|_| !text.is_empty())?;
        text.split_off(..span.next)
    })
}

pub fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The number of line endings.
pub fn count_lines(text: &[u8]) -> u64 {
    Census::of(text).lines
}

/// Where the line starts that has the byte at this offset.
pub fn line_start(text: &[u8], offset: usize) -> usize {
    memrchr2(b'\n', b'\r', &text[..offset]).map_or(0, |at| at + 1)
}

/// All that the serial part of reading needs to know of most chunks, from one pass.
#[derive(Default)]
pub struct Census {
    pub lines: u64,
    pub has_letter: bool,
    has_quote: bool,
    after_return: bool,
}

impl Census {
    fn of(text: &[u8]) -> Self {
        let (blocks, last) = blocks_of(text);
        dispatch!(Level::new(), simd => Self::default().add(simd, blocks).add(simd, &[last]))
    }

    #[inline(always)]
    fn add<S: Simd>(mut self, simd: S, blocks: &[[u8; 64]]) -> Self {
        let mut highest = u8x64::splat(simd, 0);
        for block in blocks {
            let bytes = u8x64::load_array_ref(simd, block);
            highest = highest.max(bytes);
            let mut endings = bytes.simd_eq(b'\n').to_bitmask();
            let (returns, quotes) = (bytes.simd_eq(b'\r'), bytes.simd_eq(b'"'));
            if self.after_return | (returns | quotes).any_true() {
                let returns = returns.to_bitmask();
                endings = returns | endings & !(returns << 1 | u64::from(self.after_return));
                self.after_return = returns >> 63 != 0;
                self.has_quote |= quotes.any_true();
            }
            self.lines += u64::from(endings.count_ones());
        }
        self.has_letter |= highest.simd_ge(b'A').any_true();
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(9),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_line_ending_counts_once(text in "[a\"\r\n]{0,300}") {
            let expected = text.replace("\r\n", "\n").matches(['\r', '\n']).count();
            prop_assert_eq!(count_lines(text.as_bytes()), expected as u64);
        }

        #[test]
        fn plain_quotes_hold_no_line_ending(text in r#"(("(a|,|"")*"|a*)[,\n]){0,40}["a,\n]{0,4}\n"#) {
            let mut rest = text.as_bytes();
            let is_plain = are_quotes_plain(rest, b',');
            let mut all_are_lines = true;
            while let Some(span) = record(rest, Some(b','), true).filter(|_| !rest.is_empty()) {
                all_are_lines &= span.lines == 1 && !span.unclosed;
                rest = &rest[span.next..];
            }
            prop_assert!(all_are_lines || !is_plain);
            prop_assert!(is_plain || text[text.len().saturating_sub(5)..].contains('"'));
        }
    }
}
