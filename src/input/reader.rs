//! The records of an input, one by one.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::Path;
use std::sync::Arc;

use super::{Chunker, Encoding, Entry, Fault, ReadError, ReadOptions, Records, Solution, Source};
use super::{Flaw, VariantRecord};
use crate::grid::{AnyPuzzle, Candidates, Grid};
use crate::solver::Puzzle;
use crate::variant::{Board, Symbols, Variant};

/// An iterator over the records of a file or a stream, in any format that the command line reads.
///
/// The format is told from the content. A record that is not a puzzle is still a [`Record`], and
/// the ones around it are untouched. A [`ReadError`] ends the iteration.
///
/// ```
/// use ninefold::Reader;
///
/// let text = "\
/// id,puzzle
/// 1,.61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
/// 2,.61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25
/// ";
/// let mut notes = Vec::new();
/// for record in Reader::new(text.as_bytes())? {
///     let record = record?;
///     notes.push(match record.puzzle() {
///         Ok(puzzle) => format!("line {}: {} clues", record.line(), puzzle.clue_count()),
///         Err(fault) => format!("line {}: {fault}", record.line()),
///     });
/// }
/// assert_eq!(notes, ["line 2: 34 clues", "line 3: 80 cells, expected 81"]);
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub struct Reader {
    chunker: Chunker,
    records: Records,
    ready: VecDeque<Record>,
    fields: Arc<[String]>,
    /// How many records there were, until the input has ended.
    count: Option<u64>,
}

/// Says which columns a [`Reader`] reads, as the command line's options do. Each takes a name in
/// any letter case, a JSON key, or a number from 1. One that the input lacks is a [`ReadError`].
///
/// ```
/// use ninefold::Reader;
///
/// let text = "\
/// id,before,after
/// 7,.61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.,\
/// 761.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
/// ";
/// let builder = Reader::builder().puzzle_column("after").field("id");
/// let record = builder.read(text.as_bytes())?.next().unwrap()?;
/// assert_eq!(record.puzzle()?.clue_count(), 35);
/// assert_eq!(record.field("id"), Some("7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReaderBuilder(ReadOptions);

/// One record of an input: a puzzle, or the reason why it is none. See [`Reader`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    line: u64,
    puzzle: Result<AnyPuzzle, Fault>,
    solution: Solution,
    variant: Option<Box<VariantRecord>>,
    /// The names of the chosen fields, and their texts.
    fields: (Arc<[String]>, Vec<String>),
    text: Vec<u8>,
}

impl ReaderBuilder {
    /// Reads the puzzles from this column.
    pub fn puzzle_column(self, name: impl Into<String>) -> Self {
        Self(ReadOptions { puzzle_column: Some(name.into()), ..self.0 })
    }

    /// Reads the solutions from this column.
    pub fn solution_column(self, name: impl Into<String>) -> Self {
        Self(ReadOptions { solution_column: Some(name.into()), ..self.0 })
    }

    /// Also reads this column, for [`Record::field`].
    pub fn field(mut self, name: impl Into<String>) -> Self {
        self.0.fields.push(name.into());
        self
    }

    /// Reads puzzles of this size, where the input would otherwise decide.
    pub fn size(mut self, size: usize) -> Self {
        self.0.variant.size = Some(size);
        self
    }

    /// Reads digits in these symbols, where the input would otherwise decide.
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.0.variant.symbols = Some(symbols);
        self
    }

    /// Decodes a text without a byte-order mark in this encoding, instead of UTF-8.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self(ReadOptions { encoding: Some(encoding), ..self.0 })
    }

    /// Sets aside all that the input says of rules, as `--rules classic` does.
    pub fn classic(mut self) -> Self {
        self.0.variant.rules.has_classic = true;
        self
    }

    /// Keeps each record as it stood, for [`Record::text`].
    pub fn text(self, text: bool) -> Self {
        Self(ReadOptions { text, ..self.0 })
    }

    /// As [`Reader::open`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Reader, ReadError> {
        self.start(Source::Path(path.as_ref().to_owned()))
    }

    /// As [`Reader::new`].
    pub fn read(&self, input: impl Read + Send + 'static) -> Result<Reader, ReadError> {
        self.start(Source::Stream(Box::new(input)))
    }

    fn start(&self, source: Source) -> Result<Reader, ReadError> {
        let mut options = self.0.clone();
        (options.solutions, options.takes_variants, options.no_mmap) = (true, true, true);
        let (chunker, (records, ready)) = (Chunker::open(source, &options)?, Default::default());
        Ok(Reader { chunker, records, ready, fields: options.fields.into(), count: Some(0) })
    }
}

impl Reader {
    /// Opens a file, and reads as far as its first record.
    ///
    /// The file is read rather than mapped, so another process can change it without harm.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::builder().open(path)
    }

    /// Reads `input` as far as its first record. It needs no buffering.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, ReadError> {
        Self::builder().read(input)
    }

    /// A way to open an input with columns of your choice.
    pub fn builder() -> ReaderBuilder {
        ReaderBuilder::default()
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let count = self.count.take()?;
            let Some(chunk) = self.chunker.next_chunk(16 << 10).transpose() else {
                return self.chunker.finish(count).err().map(Err);
            };
            if let Err(error) = chunk.and_then(|chunk| chunk.parse(&mut self.records)) {
                return Some(Err(error));
            }
            self.count = Some(count + self.records.len() as u64);
            let record = |(place, entry)| Record::of(&self.records, place, entry, &self.fields);
            self.ready.extend(self.records.entries().enumerate().map(record));
        }
        self.ready.pop_front().map(Ok)
    }
}

impl FusedIterator for Reader {}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.chunker.name()).finish_non_exhaustive()
    }
}

impl Record {
    /// The record of a puzzle that comes from no file. Notes refer to it by its `line`.
    pub fn new(line: u64, puzzle: &impl Puzzle) -> Self {
        let marks = puzzle.as_marks().copied().map(AnyPuzzle::Marks);
        let puzzle = Ok(marks.unwrap_or_else(|| AnyPuzzle::Givens(puzzle.to_givens())));
        let (variant, fields, text) = Default::default();
        Self { line, puzzle, solution: None, variant, fields, text }
    }

    /// The record with this solution beside its puzzle.
    #[must_use]
    pub fn with_solution(self, solution: Grid) -> Self {
        Self { solution: Some(Ok(solution)), ..self }
    }

    fn of(records: &Records, place: usize, entry: Entry, names: &Arc<[String]>) -> Self {
        let refusal = |it: &VariantRecord| Fault(Flaw::NotClassic(it.puzzle.rules().kind()));
        let (line, puzzle, solution, variant) = match entry {
            Entry::Puzzle(at) => {
                let puzzle = records.puzzle(at).map_err(refusal);
                let variant = records.variant(at).cloned().map(Box::new);
                (records.lines()[at], puzzle, *records.solution(at), variant)
            }
            Entry::Malformed(bad) => (bad.line, Err(bad.fault), None, None),
        };
        let texts = (0..names.len()).map(|field| records.field(place, field).to_owned());
        let fields = (Arc::clone(names), texts.collect());
        Self { line, puzzle, solution, variant, fields, text: records.text(place).to_vec() }
    }

    /// The line on which the record starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The givens, which may yet conflict. Of pencil marks, those are the cells with one candidate.
    /// A [variant](Record::variant) has a fault here, so that it never passes for a classic puzzle.
    pub fn puzzle(&self) -> Result<Grid, Fault> {
        self.puzzle.map(|puzzle| puzzle.givens())
    }

    /// The puzzle, if it has another size or other rules.
    pub fn variant(&self) -> Option<&Variant> {
        Some(&self.variant.as_ref()?.puzzle)
    }

    /// The solution that came with that, if any. It has not been checked.
    pub fn variant_solution(&self) -> Option<Result<&Board, Fault>> {
        Some(self.variant.as_ref()?.solution.as_ref()?.as_ref().map_err(|fault| *fault))
    }

    /// The pencil marks, if the input is of pencil marks. They say more than the givens do.
    pub fn candidates(&self) -> Option<&Candidates> {
        self.puzzle.as_ref().ok()?.marks()
    }

    /// The solution that came with the puzzle, if any. It has not been checked.
    pub fn solution(&self) -> Option<Result<Grid, Fault>> {
        self.solution
    }

    /// The text in the column that was given to [`ReaderBuilder::field`] by this `name`.
    pub fn field(&self, name: &str) -> Option<&str> {
        let (names, texts) = &self.fields;
        Some(&texts[names.iter().position(|known| known == name)?])
    }

    /// The record as it stood, with its line ending, if [`ReaderBuilder::text`] asked for that.
    /// It is empty for a row of Parquet, and UTF-8 if the input is UTF-16.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn push_onto(&self, records: &mut Records) {
        match (self.variant.clone(), self.puzzle) {
            (Some(variant), _) => records.push_variant(self.line, *variant),
            (_, Ok(puzzle)) => records.push(self.line, puzzle, self.solution),
            (_, Err(Fault(flaw))) => records.push_fault(self.line, flaw, String::new()),
        }
    }
}
