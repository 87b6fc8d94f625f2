//! The first lines of an input, read ahead of the cursor.

use super::binary;
use crate::input::bytes::Contents;
use crate::input::error::RECORD_LIMIT;
use crate::input::text::boundary::{self, Span};
use crate::input::text::fields::likely_delimiter;
use crate::input::{ReadError, ReadErrorKind};

/// A line, or the lines that quotes join into one record.
#[derive(Clone)]
pub struct HeadLine {
    pub bytes: Vec<u8>,
    /// Its offset and its number.
    pub start: (usize, u64),
    /// Those of the next line.
    pub next: (usize, u64),
    /// Whether it is longer than a record may be, so that these bytes are only its start.
    pub is_cut: bool,
}

pub struct Head<'a> {
    pub contents: &'a mut Contents,
    next: (usize, u64),
    /// Whether a record has shown that, whatever bytes follow.
    pub is_text: bool,
    /// False once a quote has run past the limit, so that no later one is followed as far.
    follows_quotes: bool,
}

impl<'a> Head<'a> {
    pub fn new(contents: &'a mut Contents) -> Self {
        Self { contents, next: (0, 1), is_text: false, follows_quotes: true }
    }

    /// The next line, unless the input or the head is at its end.
    pub fn next_line(&mut self) -> Result<Option<HeadLine>, ReadError> {
        if self.next.0 >= RECORD_LIMIT {
            return Ok(None);
        }
        let (start, span) = (self.next, self.span(self.next.0, None)?);
        if span.is_some_and(|span| span.next == 0) {
            return Ok(None);
        }
        let line = self.take(start, span);
        match binary::identify(&line.bytes, start.0 == 0).filter(|_| !self.is_text) {
            Some(cause) => Err(ReadError::new(ReadErrorKind::Unsupported, cause)),
            None => Ok(Some(line)),
        }
    }

    /// The last line with those that its quotes join to it. `delimiter` is that of a header.
    pub fn complete(
        &mut self,
        line: HeadLine,
        delimiter: Option<u8>,
    ) -> Result<HeadLine, ReadError> {
        if !self.follows_quotes || !line.bytes.contains(&b'"') {
            return Ok(line);
        }
        let delimiter = delimiter.or_else(|| likely_delimiter(&line.bytes));
        let opens_quote = line.bytes.starts_with(b"\"") && delimiter.is_none();
        let span = self.span(line.start.0, delimiter.or(opens_quote.then_some(b',')))?;
        // Without a second field, these are rather the rows of a grid in quotes.
        let record = |span: Span| &self.contents.text()[line.start.0..][..span.end];
        if opens_quote && span.is_some_and(|span| likely_delimiter(record(span)) != Some(b',')) {
            return Ok(line);
        }
        self.follows_quotes = span.is_some();
        Ok(if span.is_some() { self.take(line.start, span) } else { line })
    }

    fn span(&mut self, offset: usize, delimiter: Option<u8>) -> Result<Option<Span>, ReadError> {
        self.contents.look(offset, 4096, |text, at_end| boundary::record(text, delimiter, at_end))
    }

    fn take(&mut self, start: (usize, u64), span: Option<Span>) -> HeadLine {
        let (offset, number) = start;
        let bytes =
            self.contents.text()[offset..][..span.map_or(RECORD_LIMIT, |it| it.end)].to_vec();
        self.next = span.map_or((RECORD_LIMIT, number), |it| (offset + it.next, number + it.lines));
        HeadLine { bytes, start, next: self.next, is_cut: span.is_none() }
    }

    pub fn nothing_found(&self) -> ReadError {
        let cause = match self.next.0 {
            0 => "no puzzle found: the input is empty",
            RECORD_LIMIT.. => "no puzzle found within the limit of 1 MiB from the start",
            _ => return ReadError::no_puzzle(),
        };
        ReadError::new(ReadErrorKind::NoPuzzle, cause)
    }
}
