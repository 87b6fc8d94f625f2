//! The formats in which a record depends on what came before, so that one thread parses them.

use std::collections::VecDeque;

use crate::input::bytes::Contents;
use crate::input::chunk::{Chunk, Cutter};
use crate::input::outline::Outline;
use crate::input::records::RecordShape;
use crate::input::text::boundary;
use crate::input::{ReadError, ReadOptions, Records};

pub trait SerialFormat: Send {
    /// Parses what it can of `text`, which starts on `line`, and tells how many bytes that was.
    /// `at_end` says that the input ends with the text, all of which must then be used.
    fn parse(
        &mut self,
        text: &[u8],
        line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError>;

    /// What the first record showed.
    fn outline(&self) -> Outline;

    /// Whether it is within a part that is passed over on purpose, however long.
    fn is_skipping(&self) -> bool {
        false
    }
}

pub struct SerialCutter<F> {
    format: F,
    options: ReadOptions,
    line: u64,
    /// How many were parsed since the last chunk.
    bytes: usize,
    /// An error waits here until the records before it have been taken.
    ready: VecDeque<Result<Chunk, ReadError>>,
    has_record: bool,
    has_ended: bool,
}

impl<F: SerialFormat> SerialCutter<F> {
    /// Parses as far as the first record, which shows the outline.
    pub fn open(
        format: F,
        contents: &mut Contents,
        line: u64,
        options: &ReadOptions,
    ) -> Result<(Self, Outline), ReadError> {
        let (options, ready) = (options.clone(), VecDeque::new());
        let mut cutter =
            Self { format, options, line, bytes: 0, ready, has_record: false, has_ended: false };
        let first = cutter.cut(contents, 1024)?.ok_or_else(ReadError::no_puzzle)?;
        cutter.ready.push_front(Ok(first));
        let outline = cutter.format.outline();
        Ok((cutter, outline))
    }

    /// Parses as far as the next records.
    fn parse(
        &mut self,
        contents: &mut Contents,
        want: usize,
        into: &mut Records,
    ) -> Result<(), ReadError> {
        let mut barren = 0;
        while into.is_empty() && !self.has_ended {
            ReadError::check_barren(barren, self.line)?;
            let step = contents.look(0, want, |text, at_end| {
                self.has_ended = at_end;
                let used = self.format.parse(text, self.line, at_end, into);
                (at_end || !matches!(used, Ok(0))).then_some(used)
            })?;
            let used = step.ok_or_else(|| ReadError::too_long().at(self.line))??;
            self.line += boundary::count_lines(&contents.text()[..used]);
            self.bytes += used;
            contents.skip(used);
            barren = if self.format.is_skipping() { 0 } else { barren + used };
        }
        Ok(())
    }
}

impl<F: SerialFormat> Cutter for SerialCutter<F> {
    fn cut(&mut self, contents: &mut Contents, target: usize) -> Result<Option<Chunk>, ReadError> {
        if self.ready.is_empty() {
            let (mut parsed, line) = (Records::default(), self.line);
            parsed.shape = RecordShape::new(&self.format.outline(), &self.options);
            let error = self.parse(contents, target, &mut parsed).err();
            self.has_record |= !parsed.is_empty();
            if !parsed.is_empty() || self.has_record && !parsed.warnings.is_empty() {
                let bytes = std::mem::take(&mut self.bytes);
                self.ready.push_back(Ok(Chunk::new(line, bytes, |records| *records = parsed)));
            }
            self.ready.extend(error.map(Err));
        }
        self.ready.pop_front().transpose()
    }
}

/// Turns rising offsets in a text into line numbers.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a [u8], line: u64) -> Self {
        Self { text, offset: 0, line }
    }

    pub fn line_at(&mut self, offset: usize) -> u64 {
        let offset = offset.max(self.offset);
        self.line += boundary::count_lines(&self.text[self.offset..offset]);
        self.offset = offset;
        self.line
    }
}

/// `text` without a last CR that may be half of a CRLF, which must not be counted twice.
pub fn without_split_ending(text: &[u8], at_end: bool) -> &[u8] {
    text.strip_suffix(b"\r").filter(|_| !at_end).unwrap_or(text)
}
