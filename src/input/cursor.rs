//! The serial part of reading: taking the next chunk from the text.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::bytes::{Bytes, Feed};
use super::error::{BARREN_LIMIT, RECORD_LIMIT};
use super::formats::{Document, Layout};
use super::text::boundary;
use super::{ReadError, Records};

/// A tiny bad line costs far more memory than text, so a chunk holds only so many.
const MOST_LINES: usize = 1 << 16;

/// A place in the text.
pub(super) struct Cursor {
    pub feed: Feed,
    pub line: u64,
    /// How many fields each record carries.
    pub fields: usize,
    /// An error that waits until the records before it have been taken.
    error: Option<ReadError>,
}

/// What the workers need to parse an input's chunks.
pub(super) struct Shared {
    layout: Layout,
    has_marks: bool,
    fields: usize,
    /// The bytes parsed since the last chunk with a record.
    barren: AtomicUsize,
}

/// A run of whole records.
pub struct Chunk {
    first_line: u64,
    bytes: usize,
    body: Body,
}

enum Body {
    Text(Bytes, Arc<Shared>),
    Parsed(Box<Records>),
    /// Values that are yet to be made into records.
    #[cfg(feature = "parquet")]
    Deferred(Box<dyn FnOnce(&mut Records) + Send>),
}

impl Cursor {
    pub fn new(feed: Feed, line: u64, fields: usize) -> Self {
        Self { feed, line, fields, error: None }
    }

    pub fn share(&self, layout: Layout, has_marks: bool) -> Arc<Shared> {
        Arc::new(Shared { layout, has_marks, fields: self.fields, barren: 0.into() })
    }

    /// Takes whole records, without parsing them.
    pub fn cut(&mut self, shared: &Arc<Shared>, target: usize) -> Result<Option<Chunk>, ReadError> {
        self.check_barren(shared.barren.load(Ordering::Relaxed))?;
        let delimiter = shared.layout.delimiter();
        let whole = |text: &[u8], at_end| boundary::whole_records(text, delimiter, at_end);
        let (bytes, lines) = self.feed.look(0, target, whole)?.ok_or_else(|| self.too_long())?;
        if bytes == 0 {
            return Ok(None);
        }
        if lines > MOST_LINES as u64 && target > MOST_LINES {
            return self.cut(shared, MOST_LINES);
        }
        let next_line = self.line + lines;
        let body = Body::Text(self.feed.take(bytes), shared.clone());
        Ok(Some(Chunk { first_line: mem::replace(&mut self.line, next_line), bytes, body }))
    }

    /// Parses a document as far as its next records, and tells whether it has ended.
    pub fn parse(
        &mut self,
        document: &mut dyn Document,
        target: usize,
    ) -> Result<(Option<Chunk>, bool), ReadError> {
        self.error.take().map_or(Ok(()), Err)?;
        let mut records = Records::default();
        records.reset(document.schema().has_marks, self.fields);
        let (first_line, mut bytes, mut barren, mut ended) = (self.line, 0, 0, false);
        while records.is_empty() && !ended {
            self.check_barren(barren)?;
            let step = self.feed.look(0, target, |text, at_end| {
                ended = at_end;
                let used = document.parse(text, self.line, at_end, &mut records);
                (at_end || !matches!(used, Ok(0))).then_some(used)
            })?;
            let used = match step.ok_or_else(|| ReadError::too_long().at(self.line))? {
                Err(error) if !records.is_empty() => {
                    (self.error, ended) = (Some(error), false);
                    break;
                }
                used => used?,
            };
            self.line += boundary::count_lines(&self.feed.text()[..used]);
            self.feed.skip(used);
            bytes += used;
            barren = if document.is_skipping() { 0 } else { barren + used };
        }
        Ok(((!records.is_empty()).then(|| Chunk::parsed(records, first_line, bytes)), ended))
    }

    /// The error for a record that does not end: within one line, or because of a quote.
    fn too_long(&self) -> ReadError {
        let text = self.feed.text();
        match boundary::record(&text[..RECORD_LIMIT.min(text.len())], None, false) {
            Some(_) => ReadError::limit("a quote is not closed within the limit of 1 MiB"),
            None => ReadError::too_long(),
        }
        .at(self.line)
    }

    fn check_barren(&self, bytes: usize) -> Result<(), ReadError> {
        if bytes > BARREN_LIMIT {
            return Err(ReadError::limit("no record within the limit of 64 MiB").at(self.line));
        }
        Ok(())
    }
}

impl Chunk {
    pub(super) fn parsed(records: Records, first_line: u64, bytes: usize) -> Self {
        Self { first_line, bytes, body: Body::Parsed(Box::new(records)) }
    }

    #[cfg(feature = "parquet")]
    pub(super) fn deferred(
        fill: impl FnOnce(&mut Records) + Send + 'static,
        first_line: u64,
        bytes: usize,
    ) -> Self {
        Self { first_line, bytes, body: Body::Deferred(Box::new(fill)) }
    }

    /// The line on which the chunk starts, from 1.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    /// The length of its text in bytes, once decompressed.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Overwrites `records` with this chunk's records, and lets its bytes go.
    pub fn parse(self, records: &mut Records) {
        match self.body {
            Body::Parsed(parsed) => *records = *parsed,
            #[cfg(feature = "parquet")]
            Body::Deferred(fill) => fill(records),
            Body::Text(text, shared) => {
                records.reset(shared.has_marks, shared.fields);
                shared.layout.parse(&text, self.first_line, records);
                if records.is_empty() {
                    shared.barren.fetch_add(text.len(), Ordering::Relaxed);
                } else {
                    shared.barren.store(0, Ordering::Relaxed);
                }
            }
        }
    }
}
