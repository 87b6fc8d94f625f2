//! The formats that can be cut between any two records, and parsed in parallel.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::json::{self, Keys};
use super::lines::LineFormat;
use super::stencil::{Numbers, Stencils};
use super::table::TableFormat;
use crate::input::bytes::Contents;
use crate::input::chunk::{Chunk, Cutter};
use crate::input::error::RECORD_LIMIT;
use crate::input::records::RecordShape;
use crate::input::text::boundary::{self, Census};
use crate::input::text::unicode::decode;
use crate::input::{ReadError, Records};

/// A tiny bad line costs far more memory than text, so a chunk holds only so many.
const MOST_LINES: usize = 1 << 16;

pub enum ParallelFormat {
    Lines(LineFormat),
    Table(TableFormat),
    JsonLines(Keys),
}

impl ParallelFormat {
    /// The delimiter after which a quote may carry a record over several lines.
    fn delimiter(&self) -> Option<u8> {
        match self {
            Self::Lines(lines) => lines.delimiter.filter(|&delimiter| delimiter != b' '),
            Self::Table(table) => Some(table.delimiter),
            Self::JsonLines(_) => None,
        }
    }

    /// The digits that cannot change how a record is read.
    fn numbers(&self) -> Numbers {
        match self {
            Self::Lines(_) => Numbers::InTitles,
            Self::Table(table) if table.columns.others.iter().any(|it| it.is_suspect) => {
                Numbers::None
            }
            Self::Table(_) => Numbers::InFields,
            Self::JsonLines(_) => Numbers::UnderKeys,
        }
    }

    /// Gives the records of some plain lines, from `line` on, their fields.
    fn carry(&self, text: &[u8], line: u64, delimiter: u8, records: &mut Records) {
        let (wanted, width) = match self {
            Self::Lines(lines) => (&lines.fields[..], lines.fields.len()),
            Self::Table(table) => (&table.columns.fields[..], table.names.len()),
            Self::JsonLines(_) => (&[][..], 0),
        };
        if wanted.is_empty() {
            return;
        }
        let mut add = |text: &str, line: u64| {
            if let Some(wide) = records.carried.push_table(text, delimiter, wanted, width) {
                records.warn_of_width(line + wide);
            }
        };
        match str::from_utf8(text) {
            Ok(text) => add(text, line),
            Err(_) => {
                boundary::lines(text).zip(line..).for_each(|(it, line)| add(&decode(it), line))
            }
        }
    }

    /// Adds the records of `text`, which is whole records from `line` on.
    fn parse(&self, mut text: &[u8], mut line: u64, records: &mut Records) {
        let shortcut = match self {
            Self::Lines(lines) => lines.shortcut(records.shape.has_solutions),
            Self::Table(table) => table.shortcut(records.shape.has_solutions),
            Self::JsonLines(_) => None,
        };
        let (delimiter, mut fields) = (self.delimiter(), Vec::new());
        let (mut stencils, numbers) = (Stencils::default(), self.numbers());
        loop {
            if let Some(shortcut) = shortcut {
                let (all, first) = (text, line);
                (text, line) = shortcut.parse(text, line, records);
                self.carry(&all[..all.len() - text.len()], first, shortcut.delimiter, records);
            }
            (text, line) = stencils.read(text, line, records);
            let empty_lines = text.iter().take_while(|&&byte| byte == b'\n').count();
            (text, line) = (&text[empty_lines..], line + empty_lines as u64);
            let span = boundary::record(text, delimiter, true).filter(|_| !text.is_empty());
            let Some(span) = span else { return };
            let (record, whole) = (&text[..span.end], &text[..span.next]);
            let before = records.len();
            match self {
                Self::Lines(lines) => lines.parse(whole, span, line, records),
                Self::Table(table) => table.parse(record, span, line, &mut fields, records),
                Self::JsonLines(keys) => json::parse_line(keys, record, line, records),
            }
            records.finish(whole);
            stencils.learn((whole, line), (records, before), numbers);
            (text, line) = (&text[span.next..], line + span.lines);
        }
    }
}

/// Takes whole records, and leaves their parsing to the workers.
pub struct ParallelCutter {
    format: Arc<ParallelFormat>,
    shape: RecordShape,
    line: u64,
    /// The bytes parsed since the last chunk with a record.
    barren: Arc<AtomicUsize>,
}

impl ParallelCutter {
    pub fn new(format: ParallelFormat, shape: RecordShape, line: u64) -> Self {
        Self { format: Arc::new(format), shape, line, barren: Arc::default() }
    }
}

impl Cutter for ParallelCutter {
    fn cut(&mut self, contents: &mut Contents, target: usize) -> Result<Option<Chunk>, ReadError> {
        let (line, shape, delimiter) = (self.line, self.shape, self.format.delimiter());
        ReadError::check_barren(self.barren.load(Ordering::Relaxed), line)?;
        let whole = |text: &[u8], at_end| boundary::whole_records(text, delimiter, at_end);
        let (mut bytes, Census { mut lines, has_letter, .. }) =
            contents.look(0, target, whole)?.ok_or_else(|| endless(contents).at(line))?;
        if bytes == 0 {
            return Ok(None);
        }
        if lines > MOST_LINES as u64 && target > MOST_LINES {
            return self.cut(contents, MOST_LINES);
        }
        // The rows under a header in another order must not share a chunk with those above it.
        if let (ParallelFormat::Table(table), true) = (&*self.format, has_letter)
            && let Some((start, header, next)) = table.next_table(&contents.text()[..bytes])
        {
            if start == 0 {
                (self.format, self.line) = (Arc::new(ParallelFormat::Table(next)), line + 1);
                contents.skip(header.next);
                return Ok(Some(Chunk::new(line, header.next, move |records| {
                    records.start(shape)
                })));
            }
            (bytes, lines) = (start, boundary::count_lines(&contents.text()[..start]));
        }
        self.line += lines;
        let (text, format, barren) =
            (contents.take(bytes), self.format.clone(), self.barren.clone());
        Ok(Some(Chunk::new(line, bytes, move |records| {
            records.start(shape);
            format.parse(&text, line, records);
            if records.is_empty() {
                barren.fetch_add(bytes, Ordering::Relaxed);
            } else {
                barren.store(0, Ordering::Relaxed);
            }
        })))
    }
}

/// The error for a record that does not end: within one line, or because of a quote.
fn endless(contents: &Contents) -> ReadError {
    match boundary::record(&contents.text()[..RECORD_LIMIT.min(contents.text().len())], None, false)
    {
        Some(_) => ReadError::limit("a quote is not closed within the limit of 1 MiB"),
        None => ReadError::too_long(),
    }
}
