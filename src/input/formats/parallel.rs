//! The formats that can be cut between records, and parsed in parallel.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use memchr::{memchr2_iter, memmem};

use super::chunk::{Cutter, Fill};
use super::table::Table;
use super::{json, lines};
use crate::input::bytes::{Bytes, Contents, Edge};
use crate::input::error::{RECORD_LIMIT, ReadError};
use crate::input::plan::{Plan, RuleNames, Syntax};
use crate::input::record::Records;
use crate::input::text::boundary::{self, Census};

/// A tiny bad line costs far more memory than text, so a chunk holds only so many.
const MOST_LINES: usize = 1 << 16;

/// The rules that comments have mentioned so far, with the line from which each set holds.
#[derive(Clone, Default)]
pub struct Mentions(Vec<(u64, RuleNames)>);

impl Mentions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn above(&self, line: u64) -> RuleNames {
        self.0.iter().rfind(|(first, _)| *first < line).map_or_else(RuleNames::default, |it| it.1)
    }

    /// Takes the comments of some whole lines, from `line` on.
    fn add(&mut self, text: &[u8], line: u64) {
        let mut marks =
            Vec::from_iter(memchr2_iter(b'#', b'%', text).chain(memmem::find_iter(text, b"//")));
        marks.retain(|&at| {
            text[..at].iter().rfind(|it| !b" \t".contains(it)).is_none_or(|it| b"\n\r".contains(it))
        });
        marks.sort_unstable();
        for at in marks {
            let known = self.above(u64::MAX);
            let names =
                known | RuleNames::among(boundary::lines(&text[at..]).next().unwrap_or_default());
            if names != known {
                self.0.push((line + boundary::count_lines(&text[..at]), names));
            }
        }
    }
}

/// Adds the records of some whole lines of an input with this plan.
pub fn parse_lines(text: &[u8], plan: &Plan, records: &mut Records) {
    Place::at_start(plan).parse(text, plan, records);
}

/// What a chunk must know of the text before it.
#[derive(Clone)]
struct Place {
    line: u64,
    /// An earlier chunk has given the records before this line, because its pipe paused.
    first_new_line: u64,
    table: Option<Table>,
    mentions: Mentions,
}

impl Place {
    fn at_start(plan: &Plan) -> Self {
        let table = if let Syntax::Table(delimiter) = plan.syntax {
            Some(Table { delimiter, places: Vec::new() })
        } else {
            None
        };
        Self {
            line: plan.start.1,
            first_new_line: plan.start.1,
            table,
            mentions: Mentions::default(),
        }
    }

    fn parse(&self, text: &[u8], plan: &Plan, records: &mut Records) {
        match (&self.table, &plan.syntax) {
            (Some(table), _) => table.parse(text, self.line, plan, &self.mentions, records),
            (_, Syntax::JsonLines) => {
                json::parse_lines(text, self.line, plan, &self.mentions, records)
            }
            _ => {
                lines::parse(text, [self.line, self.first_new_line], plan, &self.mentions, records)
            }
        }
    }
}

/// Takes whole records, and leaves their parsing to the workers.
pub struct ParallelCutter {
    contents: Contents,
    place: Place,
    /// The bytes parsed since the last chunk with a record.
    gap: Arc<AtomicUsize>,
}

/// The text of a chunk.
struct Cut {
    bytes: usize,
    census: Census,
    /// How many bytes at its end the next chunk starts with again.
    repeated: usize,
}

impl ParallelCutter {
    pub fn new(contents: Contents, plan: &Plan) -> Self {
        Self { contents, place: Place::at_start(plan), gap: Arc::default() }
    }
}

/// A puzzle on a line stays in one chunk with the lines below it. It waits for them, unless its
/// pipe pauses and nobody needs them: then it goes out, and is read again with them.
fn find_cut(text: &[u8], edge: Edge, plan: &Plan, place: &Place) -> Option<Cut> {
    let delimiter = place.table.as_ref().map(|table| table.delimiter);
    let (bytes, mut census) = boundary::whole_records(text, delimiter, edge == Edge::End)?;
    let may_go_on = matches!(plan.syntax, Syntax::Lines(_)) && edge != Edge::End;
    let Some(start) = may_go_on.then(|| lines::unfinished_puzzle(&text[..bytes], plan)).flatten()
    else {
        return Some(Cut { bytes, census, repeated: 0 });
    };
    if edge == Edge::Pause && !plan.options.needs_whole_records() {
        let has_news = place.line + census.lines > place.first_new_line;
        return has_news.then_some(Cut { bytes, census, repeated: bytes - start });
    }
    if start == 0 && text.len() == RECORD_LIMIT {
        return Some(Cut { bytes, census, repeated: 0 });
    }
    census.lines -= boundary::count_lines(&text[start..bytes]);
    (start > 0).then_some(Cut { bytes: start, census, repeated: 0 })
}

impl Cutter for ParallelCutter {
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<(usize, Fill)>, ReadError> {
        let Self { contents, place, .. } = self;
        ReadError::check_gap(self.gap.load(Ordering::Relaxed), place.line)?;
        let cut =
            contents.look(target, RECORD_LIMIT, |text, edge| find_cut(text, edge, plan, place))?;
        let Cut { mut bytes, census: Census { mut lines, has_letter, .. }, repeated } =
            cut.ok_or_else(|| endless(contents).at(place.line))?;
        if bytes == 0 {
            return Ok(None);
        }
        if lines > MOST_LINES as u64 && target > MOST_LINES {
            return self.cut(MOST_LINES, plan);
        }
        // The rows under a header in another order must not share a chunk with those above it.
        if let Some(table) = place.table.as_ref().filter(|_| has_letter)
            && let Some((start, header, next)) = table.next_table(&contents.text()[..bytes], plan)
        {
            if start == 0 {
                (place.table, place.line) = (Some(next), place.line + 1);
                contents.skip(header.next);
                return Ok(Some((header.next, Box::new(|_, _| {}))));
            }
            (bytes, lines) = (start, boundary::count_lines(&contents.text()[..start]));
        }
        if has_letter {
            place.mentions.add(&contents.text()[..bytes], place.line);
        }
        let own = place.clone();
        place.first_new_line = place.first_new_line.max(place.line + lines);
        place.line += lines - boundary::count_lines(&contents.text()[bytes - repeated..bytes]);
        let text = match repeated {
            0 => contents.take(bytes),
            _ => {
                let copy = contents.text()[..bytes].to_vec();
                contents.skip(bytes - repeated);
                Bytes::Copied(copy)
            }
        };
        let gap = self.gap.clone();
        let fill: Fill = Box::new(move |plan, records| {
            own.parse(&text, plan, records);
            if records.is_empty() {
                gap.fetch_add(bytes, Ordering::Relaxed);
            } else {
                gap.store(0, Ordering::Relaxed);
            }
        });
        Ok(Some((bytes, fill)))
    }

    fn consumed(&self) -> u64 {
        self.contents.consumed()
    }
}

/// The error for a record that does not end: within one line, or because of a quote.
fn endless(contents: &Contents) -> ReadError {
    let text = &contents.text()[..RECORD_LIMIT.min(contents.text().len())];
    match boundary::record(text, None, false) {
        Some(_) => ReadError::limit("a quote is not closed within the limit of 1 MiB"),
        None => ReadError::too_long(),
    }
}
