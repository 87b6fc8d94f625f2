//! The formats in which a record depends on what came before, so that one thread parses them.

use std::collections::VecDeque;

use super::chunk::{Cutter, Fill};
use crate::input::bytes::{Contents, Edge};
use crate::input::error::{RECORD_LIMIT, ReadError};
use crate::input::plan::Plan;
use crate::input::record::Records;
use crate::input::text::boundary;

/// A value that is parsed whole may hold more records than this. They are shared out.
const MOST_RECORDS: usize = 8192;

/// Some text, with its first line and what follows it.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a [u8],
    pub line: u64,
    pub edge: Edge,
}

/// How many bytes of a passage were used.
pub type Parsed = Result<usize, ReadError>;

pub trait SerialFormat: Send {
    /// The most bytes that it may need to see at once.
    const LIMIT: usize = RECORD_LIMIT;

    /// Parses what it can. At the end of the input, that must be all.
    fn parse(&mut self, passage: Passage, plan: &Plan, records: &mut Records) -> Parsed;

    /// Whether it is within a part that is passed over on purpose, however long.
    fn is_skipping(&self) -> bool {
        false
    }
}

struct SerialCutter<F> {
    format: F,
    contents: Contents,
    line: u64,
    /// An error waits here until the records before it have been taken.
    ready: VecDeque<Result<(usize, Fill), ReadError>>,
    has_ended: bool,
}

pub fn serial_cutter(
    format: impl SerialFormat + 'static,
    contents: Contents,
    plan: &Plan,
) -> Box<dyn Cutter> {
    let (line, ready) = (plan.start.1, VecDeque::new());
    Box::new(SerialCutter { format, contents, line, ready, has_ended: false })
}

impl<F: SerialFormat> SerialCutter<F> {
    /// Parses as far as the next records, and adds up the `bytes` that they take.
    fn parse(
        &mut self,
        want: usize,
        plan: &Plan,
        into: &mut Records,
        bytes: &mut usize,
    ) -> Result<(), ReadError> {
        let mut gap = 0;
        while into.is_empty() && !self.has_ended {
            ReadError::check_gap(gap, self.line)?;
            let step = self.contents.look(want, F::LIMIT, |text, edge| {
                self.has_ended = edge == Edge::End;
                // A last CR may be half of a CRLF, which must not be counted twice.
                let text = text.strip_suffix(b"\r").filter(|_| !self.has_ended).unwrap_or(text);
                let used = self.format.parse(Passage { text, line: self.line, edge }, plan, into);
                (self.has_ended || !into.is_empty() || !matches!(used, Ok(0))).then_some(used)
            })?;
            let used = step.ok_or_else(|| ReadError::too_long().at(self.line))??;
            self.line += boundary::count_lines(&self.contents.text()[..used]);
            self.contents.skip(used);
            *bytes += used;
            gap = if self.format.is_skipping() { 0 } else { gap + used };
        }
        into.take_error()
    }
}

impl<F: SerialFormat> Cutter for SerialCutter<F> {
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<(usize, Fill)>, ReadError> {
        if self.ready.is_empty() {
            let (mut parsed, mut bytes) = (Records::default(), 0);
            parsed.start(plan);
            let error = self.parse(target, plan, &mut parsed, &mut bytes).err();
            let count = parsed.len().div_ceil(MOST_RECORDS);
            let part = |number| parsed.filtered(|place| place / MOST_RECORDS == number);
            let parts = if count == 1 { vec![parsed] } else { (0..count).map(part).collect() };
            let fill = |part| -> Fill { Box::new(|_, records| *records = part) };
            self.ready.extend(parts.into_iter().map(|it| Ok((bytes / count, fill(it)))));
            self.ready.extend(error.map(Err));
        }
        self.ready.pop_front().transpose()
    }

    fn consumed(&self) -> u64 {
        self.contents.consumed()
    }
}

/// Turns rising offsets in a text into line numbers.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u64,
}

impl<'a> Passage<'a> {
    pub fn lines(self) -> LineCounter<'a> {
        LineCounter { text: self.text, offset: 0, line: self.line }
    }
}

impl LineCounter<'_> {
    pub fn line_at(&mut self, offset: usize) -> u64 {
        let offset = offset.max(self.offset);
        self.line += boundary::count_lines(&self.text[self.offset..offset]);
        self.offset = offset;
        self.line
    }
}
