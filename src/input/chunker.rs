//! Cutting an input into chunks that can be parsed in parallel.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::bytes::{Bytes, Feed};
use super::detect::{Parser, detect};
use super::error::BARREN_LIMIT;
use super::formats::{Document, Layout, Schema};
use super::text::boundary;
use super::{
    Format, Options, ReadError, ReadErrorKind, Records, Solution, Source, Warning, parse_puzzle,
};

const MOST_LINES: usize = 1 << 16;

/// An open input whose format is known.
pub struct Chunker {
    name: String,
    format: Format,
    schema: Schema,
    cursor: Cursor,
    /// A chunk that had to be parsed to learn the schema.
    first: Option<Chunk>,
    /// The line that announces the number of puzzles, and that number.
    count: Option<(u64, u64)>,
    warnings: Vec<(u64, String)>,
}

/// The place in the text, and the way on from it.
struct Cursor {
    feed: Feed,
    line: u64,
    method: Method,
}

enum Method {
    Cut(Arc<Shared>),
    Parse { document: Box<dyn Document>, fields: usize },
    Done,
}

/// What the workers need to parse an input's chunks.
struct Shared {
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
}

impl Chunker {
    /// Opens `source` and reads as far as its first record, to detect the format.
    pub fn open(source: Source, options: &Options) -> Result<Self, ReadError> {
        let name = source.name();
        match source {
            Source::Typed(text) => Self::typed(name.clone(), &text, options),
            _ => Self::detect(name.clone(), source, options),
        }
        .map_err(|error| error.of(&name))
    }

    fn detect(name: String, source: Source, options: &Options) -> Result<Self, ReadError> {
        let mut feed = Feed::open(source, !options.no_mmap)?;
        let detected = detect(&mut feed, options)?;
        let (offset, line) = detected.start;
        feed.skip(offset);
        let fields = options.fields.len();
        let mut cursor = Cursor { feed, line, method: Method::Done };
        let (schema, first) = match detected.parser {
            Parser::Parallel(layout, schema) => {
                let shared =
                    Shared { layout, has_marks: schema.has_marks, fields, barren: 0.into() };
                cursor.method = Method::Cut(Arc::new(shared));
                (schema, None)
            }
            Parser::Serial(mut document) => {
                let (first, ended) =
                    parse_on(&mut cursor.feed, &mut cursor.line, &mut *document, fields, 1024)?;
                let schema = document.schema();
                if !ended {
                    cursor.method = Method::Parse { document, fields };
                }
                (schema, Some(first.ok_or_else(ReadError::no_puzzle)?))
            }
        };
        let (format, count, warnings) = (detected.format, detected.count, detected.warnings);
        Ok(Self { name, format, schema, cursor, first, count, warnings })
    }

    fn typed(name: String, text: &str, options: &Options) -> Result<Self, ReadError> {
        if let Some(column) = options.fields.first() {
            return Err(ReadError::no_column(column, &[]));
        }
        let puzzle = parse_puzzle(text);
        let has_marks = puzzle.is_ok_and(|puzzle| puzzle.is_marks());
        let mut records = Box::<Records>::default();
        records.reset(has_marks, 0);
        records.push(1, puzzle, Solution::Absent, text.as_bytes());
        let feed = Feed::open(Source::from_bytes([]), false)?;
        Ok(Self {
            name,
            format: Format::Line,
            schema: Schema { has_marks, ..Schema::default() },
            cursor: Cursor { feed, line: 1, method: Method::Done },
            first: Some(Chunk { first_line: 1, bytes: text.len(), body: Body::Parsed(records) }),
            count: None,
            warnings: Vec::new(),
        })
    }

    /// The name of the source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The size in bytes as stored (compressed, if it is), unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.cursor.feed.size()
    }

    /// How many of those bytes the chunks so far have used.
    pub fn consumed(&self) -> u64 {
        self.cursor.feed.consumed()
    }

    /// Whether there is a solution column.
    pub fn has_solutions(&self) -> bool {
        self.schema.has_solutions
    }

    /// Whether the records are pencil marks.
    pub fn has_candidates(&self) -> bool {
        self.schema.has_marks
    }

    /// The names in the header, or the keys of the first JSON object.
    pub fn columns(&self) -> &[String] {
        &self.schema.columns
    }

    /// What to warn of at the end of the input, given how many records its chunks held.
    pub fn warnings(&self, records: u64) -> Vec<Warning> {
        let miscount = self.count.filter(|&(_, count)| count != records).map(|(line, count)| {
            (line, format!("the count says {count} puzzles, but there are {records}"))
        });
        let warning = |(line, cause)| Warning { name: self.name.clone(), line, cause };
        miscount.into_iter().chain(self.warnings.iter().cloned()).map(warning).collect()
    }

    /// The next records, about `target_bytes` of them, or `None` at the end and after an error. It
    /// waits only if no whole record is at hand. A chunk may turn out to hold no record.
    pub fn next_chunk(&mut self, target_bytes: usize) -> Result<Option<Chunk>, ReadError> {
        if let Some(chunk) = self.first.take() {
            return Ok(Some(chunk));
        }
        let next = self.cursor.advance(target_bytes);
        if !matches!(next, Ok(Some(_))) {
            self.cursor.method = Method::Done;
        }
        next.map_err(|error| error.of(&self.name))
    }
}

impl Cursor {
    fn advance(&mut self, target: usize) -> Result<Option<Chunk>, ReadError> {
        let Self { feed, line, method } = self;
        let chunk = match method {
            Method::Cut(shared) => cut(feed, line, shared, target)?,
            Method::Parse { document, fields } => {
                let (chunk, ended) = parse_on(feed, line, &mut **document, *fields, target)?;
                if ended {
                    *method = Method::Done;
                }
                chunk
            }
            Method::Done => None,
        };
        if chunk.is_none() {
            feed.finish()?;
        }
        Ok(chunk)
    }
}

/// Takes whole records from the feed, without parsing them.
fn cut(
    feed: &mut Feed,
    line: &mut u64,
    shared: &Arc<Shared>,
    target: usize,
) -> Result<Option<Chunk>, ReadError> {
    check_barren(shared.barren.load(Ordering::Relaxed), *line)?;
    let delimiter = shared.layout.delimiter();
    let whole =
        feed.look(0, target, |text, at_end| boundary::whole_records(text, delimiter, at_end))?;
    let Some((bytes, lines)) = whole else {
        let has_line_end = boundary::record(feed.text(), None, false)
            .is_some_and(|it| it.next < super::error::RECORD_LIMIT);
        let error = match has_line_end {
            true => ReadError::new(
                ReadErrorKind::Limit,
                "a quote is not closed within the limit of 1 MiB",
            ),
            false => ReadError::too_long(),
        };
        return Err(error.at(*line));
    };
    // A tiny bad line costs far more memory than text, so a chunk holds only so many.
    if lines > MOST_LINES as u64 && target > MOST_LINES {
        return cut(feed, line, shared, MOST_LINES);
    }
    let first_line = mem::replace(line, *line + lines);
    Ok((bytes > 0).then(|| Chunk {
        first_line,
        bytes,
        body: Body::Text(feed.take(bytes), shared.clone()),
    }))
}

/// Parses a document as far as its next records, and tells whether it has ended.
fn parse_on(
    feed: &mut Feed,
    line: &mut u64,
    document: &mut dyn Document,
    fields: usize,
    target: usize,
) -> Result<(Option<Chunk>, bool), ReadError> {
    let mut records = Box::<Records>::default();
    records.reset(document.schema().has_marks, fields);
    let (first_line, mut bytes, mut ended) = (*line, 0, false);
    while records.is_empty() && !ended {
        check_barren(bytes, *line)?;
        let step = feed.look(0, target, |text, at_end| {
            ended = at_end;
            Some(document.parse(text, *line, at_end, &mut records))
                .filter(|used| at_end || !matches!(used, Ok(0)))
        })?;
        let used = step.ok_or_else(|| ReadError::too_long().at(*line))??;
        *line += boundary::count_lines(&feed.text()[..used]);
        feed.skip(used);
        bytes += used;
    }
    let chunk =
        (!records.is_empty()).then(|| Chunk { first_line, bytes, body: Body::Parsed(records) });
    Ok((chunk, ended))
}

fn check_barren(bytes: usize, line: u64) -> Result<(), ReadError> {
    let error = || ReadError::new(ReadErrorKind::Limit, "no record within the limit of 64 MiB");
    if bytes > BARREN_LIMIT { Err(error().at(line)) } else { Ok(()) }
}

impl Chunk {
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
