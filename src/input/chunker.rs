//! Cutting an input into chunks that can be parsed in parallel.

use std::path::Path;
use std::sync::Arc;

use super::bytes::Feed;
use super::cursor::{Chunk, Cursor, Shared};
use super::detect::{Parser, detect, is_parquet};
use super::formats::{Document, Schema};
#[cfg(feature = "parquet")]
use super::parquet::Rows;
use super::{
    Format, Options, ReadError, ReadErrorKind, Records, Solution, Source, Warning, parse_puzzle,
};
use crate::stored::StoredType;

/// An open input whose format is known.
pub struct Chunker {
    name: String,
    format: Format,
    schema: Schema,
    cursor: Cursor,
    method: Method,
    /// A chunk that had to be parsed to learn the schema.
    first: Option<Chunk>,
    /// The line that announces the number of puzzles, and that number.
    count: Option<(u64, u64)>,
    warnings: Vec<(u64, String)>,
    /// The type of each field that is carried as it is stored. Those past its end are text.
    stored: Vec<Option<StoredType>>,
}

/// How the next chunk is made.
enum Method {
    Cut(Arc<Shared>),
    Parse(Box<dyn Document>),
    #[cfg(feature = "parquet")]
    Decode(Box<Rows>),
    Done,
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
        let path = if let Source::Path(path) = &source { Some(path.clone()) } else { None };
        let mut feed = Feed::open(source, !options.no_mmap, options.encoding)?;
        if is_parquet(&mut feed, options)? {
            let path = path.filter(|_| feed.is_plain_file());
            return Self::parquet(name, feed, path.as_deref(), options);
        }
        let detected = detect(&mut feed, options)?;
        let (offset, line) = detected.start;
        feed.skip(offset);
        let mut cursor = Cursor::new(feed, line, options.fields.len());
        let (method, schema, first) = match detected.parser {
            Parser::Parallel(layout, schema) => {
                (Method::Cut(cursor.share(layout, schema.has_marks)), schema, None)
            }
            Parser::Serial(mut document) => {
                let (first, ended) = cursor.parse(&mut *document, 1024)?;
                let (first, schema) = (first.ok_or_else(ReadError::no_puzzle)?, document.schema());
                (if ended { Method::Done } else { Method::Parse(document) }, schema, Some(first))
            }
        };
        let (format, count, warnings) = (detected.format, detected.count, detected.warnings);
        Ok(Self {
            name,
            format,
            schema,
            cursor,
            method,
            first,
            count,
            warnings,
            stored: Vec::new(),
        })
    }

    #[cfg(feature = "parquet")]
    fn parquet(
        name: String,
        mut feed: Feed,
        path: Option<&Path>,
        options: &Options,
    ) -> Result<Self, ReadError> {
        let (rows, schema) = Rows::open(&mut feed, path, options)?;
        Ok(Self {
            name,
            format: Format::Parquet,
            schema,
            cursor: Cursor::new(feed, 1, options.fields.len()),
            stored: rows.stored_types(),
            warnings: rows.warnings(),
            method: Method::Decode(Box::new(rows)),
            first: None,
            count: None,
        })
    }

    #[cfg(not(feature = "parquet"))]
    fn parquet(_: String, _: Feed, _: Option<&Path>, _: &Options) -> Result<Self, ReadError> {
        Err(ReadError::new(ReadErrorKind::Unsupported, crate::stored::NO_PARQUET))
    }

    fn typed(name: String, text: &str, options: &Options) -> Result<Self, ReadError> {
        if let Some(column) = options.fields.first() {
            return Err(ReadError::no_column(column, &[]));
        }
        let puzzle = parse_puzzle(text);
        let has_marks = puzzle.is_ok_and(|puzzle| puzzle.is_marks());
        let mut records = Records::default();
        records.reset(has_marks, 0);
        records.push(1, puzzle, Solution::Absent, text.as_bytes());
        let feed = Feed::open(Source::from_bytes([]), false, None)?;
        Ok(Self {
            name,
            format: Format::Line,
            schema: Schema { has_marks, ..Schema::default() },
            cursor: Cursor::new(feed, 1, 0),
            method: Method::Done,
            first: Some(Chunk::parsed(records, 1, text.len())),
            count: None,
            warnings: Vec::new(),
            stored: Vec::new(),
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
        match &self.method {
            #[cfg(feature = "parquet")]
            Method::Decode(rows) => {
                rows.share_of(self.size().unwrap_or(self.cursor.feed.consumed()))
            }
            _ => self.cursor.feed.consumed(),
        }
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

    /// The type of `Options::fields[field]`, if it is carried as it is stored.
    pub fn stored_type(&self, field: usize) -> Option<&StoredType> {
        self.stored.get(field)?.as_ref()
    }

    /// Checks that the kept fields have these types, as one output column can have only one.
    pub fn check_types(
        &self,
        types: &[Option<StoredType>],
        options: &Options,
    ) -> Result<(), ReadError> {
        let differs = |field: &usize| self.stored_type(*field) != types[*field].as_ref();
        let Some(field) = (0..types.len()).find(differs) else { return Ok(()) };
        let name = &options.fields[field];
        let cause = format!("the column {name:?} has another type than in the first input");
        Err(ReadError::new(ReadErrorKind::Column, cause).of(&self.name))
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
        let next = self.advance(target_bytes);
        if !matches!(next, Ok(Some(_))) {
            self.method = Method::Done;
        }
        next.map_err(|error| error.of(&self.name))
    }

    fn advance(&mut self, target: usize) -> Result<Option<Chunk>, ReadError> {
        let (chunk, ended) = match &mut self.method {
            Method::Cut(shared) => (self.cursor.cut(shared, target)?, false),
            Method::Parse(document) => self.cursor.parse(&mut **document, target)?,
            #[cfg(feature = "parquet")]
            Method::Decode(rows) => (rows.next_chunk(target)?, false),
            Method::Done => (None, true),
        };
        if ended {
            self.method = Method::Done;
        }
        if chunk.is_none() {
            self.cursor.feed.finish()?;
        }
        Ok(chunk)
    }
}
