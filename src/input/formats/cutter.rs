//! The serial part of reading: cutting an input into runs of whole records.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Parser, Passage, parser_for};
use crate::input::InputFormat::{Csv, Json};
use crate::input::bytes::Contents;
use crate::input::record::{Filer, Records};
use crate::input::text::boundary::{Edge, count_lines};
use crate::input::{DOCUMENT_LIMIT, GAP_LIMIT, RECORD_LIMIT, ReadError, Result, plan::Plan};

/// A value that is parsed whole may hold more records than this. They are shared out.
const MOST_RECORDS: usize = 8192;

/// The parsing that is left to whichever thread takes some records.
pub type Fill = Box<dyn FnOnce(&mut Filer) + Send>;

/// The size of some records, how many bytes of the input as stored are used with them, and their
/// parsing.
pub type Cut = (usize, u64, Fill);

/// What cuts the records of an input, and the plan that was decided for it.
pub type Opened = Result<(Box<dyn Cutter>, Plan)>;

pub trait Cutter: Send {
    /// The next records, about `target` bytes of them. `None` is the end.
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<Cut>>;
}

struct TextCutter {
    format: Box<dyn Parser>,
    contents: Contents,
    line: u64,
    /// The records that were parsed here and have not gone out, and their bytes.
    held: Records,
    held_bytes: usize,
    /// An error waits here until the records before it have been taken.
    ready: VecDeque<Result<Cut>>,
    /// The bytes parsed since the last record.
    gap: Arc<AtomicUsize>,
    has_ended: bool,
}

/// `contents` stands at the start of the records.
pub fn text_cutter(contents: Contents, plan: &Plan) -> Box<dyn Cutter> {
    let (mut held, held_bytes, ready, gap, has_ended): (Records, _, _, _, _) = Default::default();
    held.reset(plan.carried.len());
    let (format, line) = (parser_for(plan), plan.start.1);
    Box::new(TextCutter { format, contents, line, held, held_bytes, ready, gap, has_ended })
}

impl TextCutter {
    /// Hands some text on if it can be parsed apart, and otherwise parses it.
    fn step(&mut self, target: usize, plan: &Plan) -> Result<()> {
        let Self { format, contents, held, has_ended, line, .. } = self;
        if self.gap.load(Relaxed) > GAP_LIMIT {
            return Err(ReadError::limit("no record within the limit of 64 MiB").at(*line));
        }
        let (options, mut part, mut whole) = (&plan.options, None, 0);
        let limit = RECORD_LIMIT + if plan.format == Json { DOCUMENT_LIMIT } else { 0 };
        let used = contents.look(target, limit, |text, edge| {
            // A last CR may be half of a CRLF, which must not be counted twice.
            let text = text.strip_suffix(b"\r").filter(|_| edge != Edge::End).unwrap_or(text);
            let passage = Passage { text, line: *line, edge };
            let to = &mut Filer::new(plan, held);
            part = format.split_off(passage, to);
            let used = if part.is_some() { Ok(0) } else { format.parse(passage, to) };
            // A record waits for the lines below it, unless its pipe pauses and nobody needs them.
            let needs_all = options.solutions || options.text || plan.variety.regions;
            let waits = edge == Edge::More || edge == Edge::Pause && needs_all;
            whole = held.len().saturating_sub((waits && held.above.open.is_some()).into());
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

    fn hand_on(&mut self, bytes: usize, lines: u64, mut parser: Box<dyn Parser>) {
        let span = self.contents.take(bytes);
        let (none, line, gap) = (self.held.filtered(|_| false), self.line, self.gap.clone());
        let held = mem::replace(&mut self.held, none);
        self.held.above.mentioned = held.above.mentioned;
        let fill: Fill = Box::new(move |to| {
            to.records.extend_from(&held, |_| true);
            to.records.above = held.above;
            span.advise_map();
            drop(parser.parse(Passage { text: span.text(), line, edge: Edge::End }, to));
            add_to_gap(&gap, bytes, to.records.is_empty());
        });
        self.line += lines;
        self.ready.push_back(Ok((bytes, self.contents.consumed(), fill)));
    }

    /// Makes chunks of so many of the held records.
    fn release(&mut self, count: usize) {
        let parts @ 1.. = count.div_ceil(MOST_RECORDS) else { return };
        let mut rest = self.held.filtered(|place| place >= count);
        rest.above = mem::take(&mut self.held.above);
        let mut all = mem::replace(&mut self.held, rest);
        (count..all.len()).for_each(|_| all.pop());
        let part = |number| all.filtered(|place| place / MOST_RECORDS == number);
        let (bytes, used) = (mem::take(&mut self.held_bytes) / parts, self.contents.consumed());
        for part in if parts == 1 { vec![all] } else { (0..parts).map(part).collect() } {
            self.ready.push_back(Ok((bytes, used, Box::new(|to| *to.records = part))));
        }
    }
}

impl Cutter for TextCutter {
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<Cut>> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.step(target, plan) {
                self.release(self.held.len());
                self.ready.push_back(Err(error));
            }
        }
        self.ready.pop_front().transpose()
    }
}

fn add_to_gap(gap: &AtomicUsize, bytes: usize, is_gap: bool) {
    gap.store(if is_gap { gap.load(Relaxed) + bytes } else { 0 }, Relaxed);
}

/// The error for a record that does not end: within one line, or because of a quote.
fn endless(text: &[u8], plan: &Plan) -> ReadError {
    let has_lines = text.iter().take(RECORD_LIMIT - 1).any(|byte| b"\n\r".contains(byte));
    let unclosed = ReadError::limit("a quote is not closed within the limit of 1 MiB");
    if has_lines && plan.format == Csv { unclosed } else { ReadError::too_long() }
}
