//! Where lines and records end. A line ends with LF, CRLF or a lone CR.
//!
//! Each search is told whether the input ends with the text, and gives `None` if it must see more.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use memchr::{memchr2, memchr3, memrchr2};

use super::fields::{closing_quote, ends_field, opens_field};

/// What follows some text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    More,
    /// More may come from a pipe, but perhaps only once its writer has an answer.
    Pause,
    End,
}

impl Edge {
    /// The whole lines of the text before it.
    pub fn whole_lines(self, text: &[u8]) -> &[u8] {
        if self == Self::End { text } else { &text[..last_line_start(text)] }
    }
}

/// One line, or as many as its quoted fields take.
#[derive(Clone, Copy, Debug, Default)]
pub struct RawRow<'a> {
    /// Its text with and without the line ending.
    pub whole: &'a [u8],
    pub content: &'a [u8],
    /// How many lines it takes.
    pub lines: u64,
    /// Whether it was cut at the end of a line on which a quote opens and never properly closes.
    pub unclosed: bool,
}

/// The whole rows at the start of a text.
pub fn rows(text: &[u8], delimiter: Option<u8>, at_end: bool) -> impl Iterator<Item = RawRow<'_>> {
    let mut rest = text;
    let next = move || row(rest, delimiter, at_end).inspect(|it| rest = &rest[it.whole.len()..]);
    std::iter::from_fn(next).take_while(|row| !row.whole.is_empty())
}

/// The first row: a line or, given a delimiter, as many lines as its quoted fields take.
fn row(text: &[u8], delimiter: Option<u8>, at_end: bool) -> Option<RawRow<'_>> {
    let Some(delimiter) = delimiter.filter(|_| !text.starts_with(b"#")) else {
        return line(text, 0, at_end);
    };
    let (mut from, mut lines) = (0, 1);
    loop {
        let stop = memchr3(b'"', b'\n', b'\r', &text[from..]).map_or(text.len(), |at| from + at);
        if text.get(stop) != Some(&b'"') {
            return Some(RawRow { lines, ..line(text, stop, at_end)? });
        }
        from = stop + 1;
        if !opens_field(&text[..stop], delimiter) {
            continue;
        }
        let unclosed = move || Some(RawRow { lines, unclosed: true, ..line(text, from, at_end)? });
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

fn line(text: &[u8], from: usize, at_end: bool) -> Option<RawRow<'_>> {
    let end = memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |at| from + at);
    let ending = match text[end..] {
        [] | [b'\r'] if !at_end => return None,
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    };
    Some(RawRow { whole: &text[..end + ending], content: &text[..end], lines: 1, unclosed: false })
}

/// The length of the whole records at the start of `text`, and what a scan of them shows.
pub fn whole_records(text: &[u8], delimiter: Option<u8>, at_end: bool) -> Option<(usize, Scan)> {
    let last_ending = || memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text));
    let whole = if at_end { text.len() } else { last_ending()? + 1 };
    let scan = Scan::of(&text[..whole], delimiter.unwrap_or(b','));
    if !scan.has_odd_quote || at_end || delimiter.is_none() {
        return Some((whole, scan));
    }
    let add = |(length, lines), row: RawRow| (length + row.whole.len(), lines + row.lines);
    let (length, lines) = rows(text, delimiter, false).fold((0, 0), add);
    (length > 0).then_some((length, Scan { lines, ..scan }))
}

/// The lines of a text that is whole, with their endings.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    rows(text, None, true).map(|row| row.whole)
}

pub fn without_ending(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The number of line endings.
pub fn count_lines(text: &[u8]) -> u64 {
    Scan::of(text, b',').lines
}

pub fn last_line_start(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)
}

/// All that the serial part of reading needs to know of most chunks, from one pass.
pub struct Scan {
    pub lines: u64,
    pub has_letter: bool,
    /// Whether some quote neither opens a field, nor closes one on the same line, nor is doubled.
    has_odd_quote: bool,
}

impl Scan {
    fn of(text: &[u8], delimiter: u8) -> Self {
        let ((blocks, rest), mut last) = (text.as_chunks(), [0; 64]);
        last[..rest.len()].copy_from_slice(rest);
        dispatch!(Level::new(), simd => {
            let (mut lines, mut highest) = (0, u8x64::splat(simd, 0));
            let (mut had_return, mut was_inside, mut odd) = (0, 0_u64, 0);
            for (number, block) in blocks.iter().chain([&last]).enumerate() {
                let bytes = u8x64::load_array_ref(simd, block);
                let mut endings = bytes.simd_eq(b'\n').to_bitmask();
                let (returns, quotes) = (bytes.simd_eq(b'\r'), bytes.simd_eq(b'"'));
                if (had_return | was_inside != 0) | (returns | quotes).any_true() {
                    let (returns, quotes) = (returns.to_bitmask(), quotes.to_bitmask());
                    // A bit for each byte from an opening quote to the one before its closing
                    // quote.
                    let inside = (0..6).fold(quotes, |it, step| it ^ it << (1 << step)) ^ was_inside;
                    let stops = quotes | endings | returns | bytes.simd_eq(delimiter).to_bitmask();
                    let before = *text[..64 * number].last().unwrap_or(&b'\n');
                    let may_open = u64::from([b'"', b'\n', b'\r', delimiter].contains(&before));
                    odd |= inside & (endings | returns | quotes & !(stops << 1 | may_open));
                    was_inside = (inside >> 63).wrapping_neg();
                    endings = returns | endings & !(returns << 1 | had_return);
                    had_return = returns >> 63;
                }
                lines += u64::from(endings.count_ones());
                highest = bytes.simd_eq(b'|').select(highest, highest.max(bytes));
            }
            Self { lines, has_letter: highest.simd_ge(b'A').any_true(), has_odd_quote: odd != 0 }
        })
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
            let is_plain = !Scan::of(text.as_bytes(), b',').has_odd_quote;
            let all_are_lines = rows(text.as_bytes(), Some(b','), true).all(|it| it.lines == 1 && !it.unclosed);
            prop_assert!(all_are_lines || !is_plain);
            prop_assert!(is_plain || text[text.len().saturating_sub(5)..].contains('"'));
        }
    }
}
