//! The records of an input, one by one.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::Path;

use super::{Chunker, Entry, Fault, Options, ReadError, Records, Solution, Source};
use crate::grid::{Candidates, Grid};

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
}

/// One record of an input: a puzzle, or the reason why it is none. See [`Reader`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    line: u64,
    puzzle: Result<Grid, Fault>,
    candidates: Option<Candidates>,
    solution: Solution,
}

impl Reader {
    /// Opens a file, and reads as far as its first record.
    ///
    /// The file is read rather than mapped, so another process can change it without harm.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::of(Source::Path(path.as_ref().to_owned()))
    }

    /// Reads `input` as far as its first record. It needs no buffering.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, ReadError> {
        Self::of(Source::Stream(Box::new(input)))
    }

    fn of(source: Source) -> Result<Self, ReadError> {
        let options = Options { solutions: true, no_mmap: true, ..Options::default() };
        let chunker = Chunker::open(source, &options)?;
        Ok(Self { chunker, records: Records::default(), ready: VecDeque::new() })
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.chunker.next_chunk(16 << 10).transpose()? {
                Ok(chunk) => chunk.parse(&mut self.records),
                Err(error) => return Some(Err(error)),
            }
            self.ready.extend(self.records.entries().map(|entry| Record::of(&self.records, entry)));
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
    fn of(records: &Records, entry: Entry) -> Self {
        match entry {
            Entry::Puzzle(index) => Self {
                line: records.lines()[index],
                puzzle: Ok(records.puzzles()[index]),
                candidates: records.marks(index).copied(),
                solution: *records.solution(index),
            },
            Entry::Malformed(bad) => Self {
                line: bad.line,
                puzzle: Err(bad.fault),
                candidates: None,
                solution: Solution::Absent,
            },
        }
    }

    /// The line on which the record starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The givens, which may yet conflict. Of pencil marks, those are the cells with one candidate.
    pub fn puzzle(&self) -> Result<Grid, Fault> {
        self.puzzle
    }

    /// The pencil marks, if the input is of pencil marks. They say more than the givens do.
    pub fn candidates(&self) -> Option<&Candidates> {
        self.candidates.as_ref()
    }

    /// The solution that came with the puzzle, if any. It has not been checked.
    pub fn solution(&self) -> Option<Result<Grid, Fault>> {
        match self.solution {
            Solution::Absent => None,
            Solution::Given(grid) => Some(Ok(grid)),
            Solution::Unreadable(fault) => Some(Err(fault)),
        }
    }
}
