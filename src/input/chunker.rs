//! Cutting an input into chunks that can be parsed in parallel.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::bytes::Contents;
use super::chunk::{Chunk, Cutter};
use super::detect::{Detected, detect};
use super::fault::Flaw;
use super::outline::{Layout, Outline};
use super::records::MOST_WARNINGS;
use super::variants::Dialect;
use super::{InputFormat, ReadError, ReadErrorKind, ReadOptions, Records, Source, Warning};
use crate::rows::Variety;
use crate::stored::StoredType;
use crate::variant::Rules;

/// An open input whose format is known.
pub struct Chunker {
    name: String,
    contents: Contents,
    format: InputFormat,
    outline: Outline,
    cutter: Box<dyn Cutter>,
    /// The rules that the options give to puzzles that are classic by themselves.
    imposed: Option<Rules>,
    has_ended: bool,
    warnings: Arc<Warnings>,
}

/// The earliest causes, each with its first line, in whatever order the chunks are parsed.
#[derive(Default)]
struct Warnings(Mutex<Vec<(u64, String)>>);

impl Warnings {
    fn merge(&self, others: impl IntoIterator<Item = (u64, String)>) -> Vec<(u64, String)> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.extend(others);
        all.sort_by_key(|(line, _)| *line);
        let mut seen = HashSet::new();
        all.retain(|(_, cause)| seen.len() < MOST_WARNINGS && seen.insert(cause.clone()));
        all.clone()
    }
}

impl Chunker {
    /// Opens `source` and reads as far as its first record, to detect the format.
    pub fn open(source: Source, options: &ReadOptions) -> Result<Self, ReadError> {
        let name = source.name();
        options.variant.check().map_err(|error| unsupported(error).of(&name))?;
        let (contents, Detected { format, mut outline, cutter }) =
            detect(source, options).map_err(|error| error.of(&name))?;
        let imposed = imposed(&mut outline, options).map_err(|error| error.of(&name))?;
        Ok(Self {
            name,
            contents,
            format,
            outline,
            cutter,
            imposed,
            has_ended: false,
            warnings: Arc::default(),
        })
    }

    /// The name of the source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// The size in bytes as stored (compressed, if it is), unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.contents.size()
    }

    /// How many of those bytes the chunks so far have used.
    pub fn consumed(&self) -> u64 {
        self.cutter.consumed(&self.contents)
    }

    /// Whether there is a solution column.
    pub fn has_solutions(&self) -> bool {
        self.outline.has_solutions
    }

    /// Whether the records are pencil marks.
    pub fn has_candidates(&self) -> bool {
        self.outline.has_marks
    }

    /// What its puzzles may have that classic ones do not.
    pub fn variety(&self) -> Variety {
        self.outline.variety
    }

    /// The names in the header, or the keys of the first JSON object. With
    /// [`ReadOptions::all_fields`], columns without names are numbered from 1.
    pub fn columns(&self) -> &[String] {
        &self.outline.columns
    }

    /// Whether the name of this column is its path in a struct.
    pub fn is_path(&self, column: usize) -> bool {
        self.outline.paths.get(column) == Some(&true)
    }

    /// What it takes to make a file of the records' own text.
    pub fn layout(&self) -> &Layout {
        &self.outline.layout
    }

    /// The error for an input that cannot follow the first, because of its `cause`.
    pub fn mismatch(&self, cause: &str) -> ReadError {
        ReadError::new(ReadErrorKind::Column, format!("{cause} in the first input")).of(&self.name)
    }

    /// Which of those the puzzle is read from: one, or 81.
    pub fn puzzle_columns(&self) -> Option<Range<usize>> {
        self.outline.puzzle_columns.clone()
    }

    /// The same for the solution.
    pub fn solution_columns(&self) -> Option<Range<usize>> {
        self.outline.solution_columns.clone()
    }

    /// The type of `ReadOptions::fields[field]`, if it is carried as it is stored.
    pub fn stored_type(&self, field: usize) -> Option<&StoredType> {
        self.outline.stored.get(field)?.as_ref()
    }

    /// Checks that the kept fields have these types, as one output column can have only one.
    pub fn check_types(
        &self,
        types: &[Option<StoredType>],
        options: &ReadOptions,
    ) -> Result<(), ReadError> {
        let differs = |field: &usize| self.stored_type(*field) != types[*field].as_ref();
        let Some(field) = (0..types.len()).find(differs) else { return Ok(()) };
        let name = Vec::from_iter(options.fields.iter().chain(self.columns()))[field];
        Err(self.mismatch(&format!("the column {name:?} has another type than")))
    }

    /// Checks that the columns are these, as the rows of one table must have the same.
    pub fn check_columns(&self, names: &[String]) -> Result<(), ReadError> {
        if self.columns() == names {
            return Ok(());
        }
        Err(self.mismatch(&format!("the columns are {:?}, but {names:?}", self.columns())))
    }

    /// What to warn of at the end, once every chunk is parsed and there were so many records.
    pub fn warnings(&self, records: u64) -> Vec<Warning> {
        let miscount =
            self.outline.count.filter(|&(_, count)| count != records).map(|(line, count)| {
                (line, format!("the count says {count} puzzles, but there are {records}"))
            });
        let warning = |(line, cause)| Warning { name: self.name.clone(), line, cause };
        miscount
            .into_iter()
            .chain(self.warnings.merge(self.outline.warnings.clone()))
            .map(warning)
            .collect()
    }

    /// The next records, about `target_bytes` of them, or `None` at the end and after an error. It
    /// waits only if no whole record is at hand. A chunk may turn out to hold no record.
    pub fn next_chunk(&mut self, target_bytes: usize) -> Result<Option<Chunk>, ReadError> {
        if std::mem::replace(&mut self.has_ended, true) {
            return Ok(None);
        }
        let next = match self.cutter.cut(&mut self.contents, target_bytes) {
            Ok(None) => self.contents.finish().map(|()| None).map_err(ReadError::from),
            next => next,
        };
        self.has_ended = !matches!(next, Ok(Some(_)));
        let (warnings, imposed) = (Arc::clone(&self.warnings), self.imposed.clone());
        let collect = move |records: &mut Records| {
            imposed.inspect(|rules| records.impose(rules));
            if !records.warnings.is_empty() {
                warnings.merge(records.warnings.drain(..));
            }
        };
        Ok(next.map_err(|error| error.of(&self.name))?.map(|chunk| chunk.inspect(collect)))
    }
}

/// The rules that the options give a 9x9 puzzle, unless they are classic. Applying them to finished
/// records keeps them out of every format's way.
fn imposed(outline: &mut Outline, options: &ReadOptions) -> Result<Option<Rules>, ReadError> {
    let dialect = Dialect::classic(&options.variant);
    if outline.variety.size.is_some() {
        return Ok(None);
    }
    if dialect.is_foreign() {
        let cause = "these are 9x9 puzzles in the digits 1 to 9, not as the options say";
        return Err(unsupported(cause));
    }
    outline.variety = outline.variety.or(dialect.variety(Variety::default()));
    match options.variant.rules_for(9, "").map_err(unsupported)? {
        rules if rules.is_classic() => Ok(None),
        rules if !options.takes_variants => Err(unsupported(Flaw::NotClassic(rules.kind()))),
        _ if outline.has_marks => Err(unsupported(Flaw::MarksWithRules)),
        rules => Ok(Some(rules)),
    }
}

fn unsupported(cause: impl ToString) -> ReadError {
    ReadError::new(ReadErrorKind::Unsupported, cause.to_string())
}
