//! The serial part of reading: cutting an input into runs of whole records.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{ByLine, Grids, OpenSudoku, alone::Typed, json::JsonDocument};
use crate::input::bytes::{Contents, Edge};
use crate::input::error::{DOCUMENT_LIMIT, GAP_LIMIT, RECORD_LIMIT, ReadError};
use crate::input::plan::{Plan, Syntax};
use crate::input::record::Records;
use crate::input::text::boundary::{self, count_lines};

/// A value that is parsed whole may hold more records than this. They are shared out.
const MOST_RECORDS: usize = 8192;

/// The parsing that is left to whichever thread takes some records.
pub type Fill = Box<dyn FnOnce(&Plan, &mut Records) + Send>;

pub trait Cutter: Send {
    /// The next records, about `target` bytes of them, with their size. `None` is the end.
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<(usize, Fill)>, ReadError>;

    /// How many bytes of the input, as stored, the chunks so far have used.
    fn consumed(&self) -> u64;
}

/// Some text, with its first line and what follows it.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a [u8],
    pub line: u64,
    pub edge: Edge,
}

impl Passage<'_> {
    /// What turns rising offsets into line numbers.
    pub fn lines(self) -> impl FnMut(usize) -> u64 {
        let (mut last, mut line) = (0, self.line);
        move |offset| {
            line += count_lines(&self.text[last..offset.max(last)]);
            last = offset.max(last);
            line
        }
    }
}

/// A format of text, with all that it must remember of the text so far.
pub trait Format: Send {
    /// Adds what records it can, and tells how many bytes it used. At the end, that must be all.
    fn parse(
        &mut self,
        passage: Passage,
        plan: &Plan,
        to: &mut Records,
    ) -> Result<usize, ReadError>;

    /// The bytes and the lines of some first records that another thread can parse, and its parser.
    fn split_off(&mut self, _: Passage, _: &Plan) -> Option<(usize, u64, ByLine)> {
        None
    }

    /// Whether it is within a part that is passed over on purpose, however long.
    fn is_skipping(&self) -> bool {
        false
    }
}

struct TextCutter {
    format: Box<dyn Format>,
    contents: Contents,
    line: u64,
    /// The records that were parsed here and have not gone out, and their bytes.
    held: Records,
    held_bytes: usize,
    /// An error waits here until the records before it have been taken.
    ready: VecDeque<Result<(usize, Fill), ReadError>>,
    /// The bytes parsed since the last record.
    gap: Arc<AtomicUsize>,
    has_ended: bool,
}

/// `contents` stands at the start of the records.
pub fn text_cutter(contents: Contents, plan: &Plan) -> Box<dyn Cutter> {
    let format: Box<dyn Format> = match &plan.syntax {
        _ if plan.is_size_open => Box::new(Typed),
        Syntax::Grids(style) => Box::new(Grids::new(style, plan)),
        Syntax::Json => Box::new(JsonDocument::new()),
        Syntax::Xml => Box::new(OpenSudoku::default()),
        _ => Box::new(ByLine::default()),
    };
    let (mut held, held_bytes, ready, gap, has_ended): (Records, _, _, _, _) = Default::default();
    held.start(plan);
    let line = plan.start.1;
    Box::new(TextCutter { format, contents, line, held, held_bytes, ready, gap, has_ended })
}

impl TextCutter {
    /// Hands some text on if it can be parsed apart, and otherwise parses it.
    fn step(&mut self, target: usize, plan: &Plan) -> Result<(), ReadError> {
        let Self { format, contents, held, has_ended, line, .. } = self;
        if self.gap.load(Relaxed) > GAP_LIMIT {
            return Err(ReadError::limit("no record within the limit of 64 MiB").at(*line));
        }
        let (options, mut part, mut whole) = (&plan.options, None, 0);
        let limit = RECORD_LIMIT + if plan.syntax == Syntax::Json { DOCUMENT_LIMIT } else { 0 };
        let used = contents.look(target, limit, |text, edge| {
            // A last CR may be half of a CRLF, which must not be counted twice.
            let text = text.strip_suffix(b"\r").filter(|_| edge != Edge::End).unwrap_or(text);
            let passage = Passage { text, line: *line, edge };
            part = format.split_off(passage, plan);
            let used = if part.is_some() { Ok(0) } else { format.parse(passage, plan, held) };
            // A record waits for the lines below it, unless its pipe pauses and nobody needs them.
            let needs_all = options.solutions || options.text || plan.variety.regions;
            let waits = edge == Edge::More || edge == Edge::Pause && needs_all;
            whole = held.len().saturating_sub((waits && held.open.is_some()).into());
            *has_ended = edge == Edge::End && part.is_none();
            (part.is_some() || *has_ended || whole > 0 || !matches!(used, Ok(0))).then_some(used)
        })?;
        let used = used.unwrap_or_else(|| Err(endless(contents.text(), plan).at(*line)))?;
        if let Some((bytes, lines, parser)) = part {
            self.hand_on(bytes, lines, parser);
            return Ok(());
        }
        *line += count_lines(&contents.text()[..used]);
        contents.skip(used);
        held.error.clone().map_or(Ok(()), Err)?;
        add_to_gap(&self.gap, used, whole == 0 && !format.is_skipping());
        self.held_bytes += used;
        self.release(whole);
        Ok(())
    }

    fn hand_on(&mut self, bytes: usize, lines: u64, mut parser: ByLine) {
        let ((text, range), line, gap) = (self.contents.take(bytes), self.line, self.gap.clone());
        let (none, open) = (self.held.filtered(|_| false), self.held.open.take());
        let held = mem::replace(&mut self.held, none);
        let fill: Fill = Box::new(move |plan, records| {
            records.extend_from(&held, |_| true);
            records.open = open;
            parser.parse_whole(&(*text).as_ref()[range], line, plan, records);
            add_to_gap(&gap, bytes, records.is_empty());
        });
        self.line += lines;
        self.ready.push_back(Ok((bytes, fill)));
    }

    /// Makes chunks of so many of the held records.
    fn release(&mut self, count: usize) {
        let parts @ 1.. = count.div_ceil(MOST_RECORDS) else { return };
        let mut rest = self.held.filtered(|place| place >= count);
        rest.open = self.held.open.take();
        let mut all = mem::replace(&mut self.held, rest);
        (count..all.len()).for_each(|_| all.pop());
        let part = |number| all.filtered(|place| place / MOST_RECORDS == number);
        let bytes = mem::take(&mut self.held_bytes) / parts;
        for part in if parts == 1 { vec![all] } else { (0..parts).map(part).collect() } {
            self.ready.push_back(Ok((bytes, Box::new(|_, records| *records = part))));
        }
    }
}

impl Cutter for TextCutter {
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<(usize, Fill)>, ReadError> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.step(target, plan) {
                self.release(self.held.len());
                self.ready.push_back(Err(error));
            }
        }
        self.ready.pop_front().transpose()
    }

    fn consumed(&self) -> u64 {
        self.contents.consumed()
    }
}

fn add_to_gap(gap: &AtomicUsize, bytes: usize, is_gap: bool) {
    gap.store(if is_gap { gap.load(Relaxed) + bytes } else { 0 }, Relaxed);
}

/// The error for a record that does not end: within one line, or because of a quote.
fn endless(text: &[u8], plan: &Plan) -> ReadError {
    match boundary::record(&text[..RECORD_LIMIT.min(text.len())], None, false) {
        Some(_) if plan.syntax == Syntax::Table => {
            ReadError::limit("a quote is not closed within the limit of 1 MiB")
        }
        _ => ReadError::too_long(),
    }
}
