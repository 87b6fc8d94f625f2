//! The first lines of an input, read ahead of the cursor.

use super::binary;
use crate::input::bytes::Feed;
use crate::input::error::RECORD_LIMIT;
use crate::input::text::boundary::{self, Span};
use crate::input::text::fields::likely_delimiter;
use crate::input::{Format, ReadError, ReadErrorKind};

/// A line, or the lines that quotes join into one record.
#[derive(Clone)]
pub struct Line {
    pub bytes: Vec<u8>,
    /// Its offset and its number.
    pub start: (usize, u64),
    /// Those of the next line.
    pub next: (usize, u64),
    /// Whether it is longer than a record may be, so that these bytes are only its start.
    pub is_cut: bool,
}

pub struct Head<'a> {
    feed: &'a mut Feed,
    next: (usize, u64),
}

impl<'a> Head<'a> {
    pub fn new(feed: &'a mut Feed) -> Self {
        Self { feed, next: (0, 1) }
    }

    /// The next line, unless the input or the head is at its end. `delimiter` is that of a header.
    pub fn next(
        &mut self,
        delimiter: Option<u8>,
        format: Option<Format>,
    ) -> Result<Option<Line>, ReadError> {
        let (start @ (offset, number), mut span) = (self.next, None);
        if offset < RECORD_LIMIT {
            span = self.span(None)?;
        }
        let rest = &self.feed.text()[offset..];
        if offset >= RECORD_LIMIT || rest.is_empty() {
            return Ok(None);
        }
        let first = &rest[..span.map_or(rest.len().min(RECORD_LIMIT), |span| span.end)];
        if let Some(cause) = binary::identify(first, offset == 0) {
            return Err(ReadError::new(ReadErrorKind::Unsupported, cause));
        }
        let is_markup = format == Some(Format::Json)
            || matches!(first.trim_ascii_start(), [b'{' | b'[' | b'<', ..]);
        let mut bytes = first.to_vec();
        if span.is_some() && !is_markup && first.contains(&b'"') {
            let delimiter = delimiter.or_else(|| likely_delimiter(first));
            span = self.span(delimiter)?.or(span);
            bytes = self.feed.text()[offset..][..span.map_or(0, |span| span.end)].to_vec();
        }
        self.next = span.map_or((RECORD_LIMIT, number), |it| (offset + it.next, number + it.lines));
        Ok(Some(Line { bytes, start, next: self.next, is_cut: span.is_none() }))
    }

    fn span(&mut self, delimiter: Option<u8>) -> Result<Option<Span>, ReadError> {
        self.feed.look(self.next.0, 4096, |text, at_end| boundary::record(text, delimiter, at_end))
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
