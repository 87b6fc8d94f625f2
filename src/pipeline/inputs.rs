//! The chunks of all inputs, one after another.

use std::sync::Arc;
use std::vec;

use super::feed::{Feed, Task};
use super::pace::{self, Cost};
use crate::input::{Chunker, InputFormat, Layout, ReadError, ReadOptions, Source};
use crate::rows::{Chosen, Column, Kind, Variety};
use crate::stored::StoredType;

/// The inputs of a run, checked and ready to be read.
pub struct Inputs {
    current: Option<(Chunker, Arc<str>)>,
    later: vec::IntoIter<Source>,
    options: ReadOptions,
    size: Option<u64>,
    has_solutions: bool,
    has_candidates: bool,
    variety: Variety,
    has_begun: bool,
    /// The types of the kept fields, which the first input decides.
    kept_types: Vec<Option<StoredType>>,
    /// The first input's columns, if all are carried. The others must have the same.
    all_columns: Option<Vec<String>>,
    /// What all that have been looked at have in common.
    layout: Layout,
    /// The stored bytes handed out, of all inputs and of the current one.
    consumed: u64,
    consumed_of_current: u64,
}

impl Inputs {
    /// Opens the first of `sources`. The others are opened when their turn comes, but those that
    /// can be read twice are looked at now, so that a mistyped name does not waste a long run.
    pub fn open(sources: Vec<Source>, options: ReadOptions) -> Result<Self, ReadError> {
        let mut inputs = Self {
            current: None,
            later: sources.into_iter(),
            options,
            size: Some(0),
            has_solutions: false,
            has_candidates: false,
            variety: Variety::default(),
            has_begun: false,
            kept_types: Vec::new(),
            all_columns: None,
            layout: Layout::None,
            consumed: 0,
            consumed_of_current: 0,
        };
        let first = inputs.open_next()?;
        if let Some((chunker, _)) = &first {
            inputs.layout = chunker.layout().clone();
            inputs.learn(chunker);
            inputs.all_columns = inputs.options.all_fields.then(|| chunker.columns().to_vec());
            let kept =
                0..inputs.options.fields.len() + inputs.all_columns.as_ref().map_or(0, Vec::len);
            inputs.kept_types = kept.map(|field| chunker.stored_type(field).cloned()).collect();
        }
        inputs.current = first;
        for copy in inputs.later.as_slice().iter().map(Source::second_look).collect::<Vec<_>>() {
            match copy {
                Some(source) => inputs.learn(&inputs.open_one(source)?),
                None => inputs.size = None,
            }
        }
        Ok(inputs)
    }

    /// The layout that `sources` share, if they can all be looked at beforehand.
    pub fn layout_of(sources: &[Source], options: &ReadOptions) -> Layout {
        let layout = |source: &Source| {
            Some(Chunker::open(source.second_look()?, options).ok()?.layout().clone())
        };
        let layouts = sources.iter().map(|source| layout(source).unwrap_or_default());
        layouts.reduce(|all, next| all.joined(&next)).unwrap_or_default()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Whether the first is lines or a table, whose fields have no types.
    pub fn is_table_of_text(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|(it, _)| matches!(it.format(), InputFormat::Line | InputFormat::Csv))
    }

    /// The columns of the input itself, if all are carried.
    pub fn table(&self) -> Vec<Chosen> {
        let Some(((first, _), names)) = self.current.as_ref().zip(self.all_columns.as_ref()) else {
            return Vec::new();
        };
        let boards = [
            (Column::Puzzle, first.puzzle_columns()),
            (Column::Solution, first.solution_columns()),
        ];
        if names.is_empty() {
            let own = [Column::Spelling, Column::Label].into_iter().zip(boards);
            let own =
                own.map(|(column, (board, _))| Chosen { holds: Some(board), ..column.into() });
            return own.take(1 + usize::from(self.has_solutions)).collect();
        }
        let is_typed = first.format() == InputFormat::Json
            || first.format() == InputFormat::Parquet && !self.options.as_stored;
        let column = |(at, name): (usize, &String)| {
            let board = boards.iter().find_map(|(board, places)| {
                Some((*board, places.clone().filter(|it| it.contains(&at))?.len()))
            });
            // A file without a header has only numbers for names.
            let is_numbered = *name == (at + 1).to_string();
            Chosen {
                name: board
                    .filter(|it| is_numbered && it.1 == 1)
                    .map_or(&name[..], |it| it.0.name())
                    .into(),
                kind: if is_typed { Kind::Json } else { Kind::Text },
                is_path: first.is_path(at),
                holds: board.map(|(board, _)| board),
                ..Column::Kept(self.options.fields.len() + at).into()
            }
        };
        names.iter().enumerate().map(column).collect()
    }

    /// Their size in bytes as stored, unless one is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether any is known to have a solution column.
    pub fn has_solutions(&self) -> bool {
        self.has_solutions
    }

    /// Whether any is known to hold pencil marks.
    pub fn has_candidates(&self) -> bool {
        self.has_candidates
    }

    /// What the puzzles of any are known to have that classic ones do not.
    pub fn variety(&self) -> Variety {
        self.variety
    }

    /// The type of each kept field that is carried as it is stored.
    pub fn kept_types(&self) -> &[Option<StoredType>] {
        &self.kept_types
    }

    /// The place and the name of each field that is carried, apart from those that the puzzle and
    /// its solution are read from.
    pub fn other_fields(&self) -> impl Iterator<Item = (usize, String)> {
        let first = self.current.as_ref().map(|(chunker, _)| chunker);
        let boards = first.into_iter().flat_map(|it| [it.puzzle_columns(), it.solution_columns()]);
        let (named, boards) = (&self.options.fields, Vec::from_iter(boards.flatten().flatten()));
        let all = self.all_columns.iter().flatten().enumerate();
        let others = all.filter(move |(at, _)| !boards.contains(at));
        let others = others.map(|(at, name)| (named.len() + at, name));
        named.iter().enumerate().chain(others).map(|(place, name)| (place, name.clone()))
    }

    fn open_one(&self, source: Source) -> Result<Chunker, ReadError> {
        let chunker = Chunker::open(source, &self.options)?;
        self.all_columns.as_ref().map_or(Ok(()), |names| chunker.check_columns(names))?;
        chunker.check_types(&self.kept_types, &self.options)?;
        Ok(chunker)
    }

    fn learn(&mut self, chunker: &Chunker) {
        self.size = self.size.zip(chunker.size()).map(|(sum, size)| sum + size);
        self.layout = self.layout.joined(chunker.layout());
        self.has_solutions |= chunker.has_solutions();
        self.has_candidates |= chunker.has_candidates();
        self.variety = self.variety.or(chunker.variety());
    }

    fn open_next(&mut self) -> Result<Option<(Chunker, Arc<str>)>, ReadError> {
        let Some(source) = self.later.next() else { return Ok(None) };
        let chunker = self.open_one(source)?;
        let is_copied = self.options.text && self.layout != Layout::None;
        if is_copied && self.layout.joined(chunker.layout()) == Layout::None {
            return Err(chunker.mismatch("the records are written in another way than"));
        }
        // The output's columns are settled by now, and a stream could not be looked at before.
        if self.has_begun
            && self.options.takes_variants
            && self.variety.or(chunker.variety()) != self.variety
        {
            return Err(chunker
                .mismatch("a stream must come first if it has other sizes or rules than are"));
        }
        self.has_begun = true;
        let name = chunker.name().into();
        Ok(Some((chunker, name)))
    }

    fn read(
        &mut self,
        last: Option<Cost>,
        threads: usize,
    ) -> Result<Option<Task<'static>>, ReadError> {
        if self.current.is_none() {
            (self.current, self.consumed_of_current) = (self.open_next()?, 0);
        }
        let Some((chunker, file)) = &mut self.current else { return Ok(None) };
        let remaining = self.size.map(|size| size.saturating_sub(self.consumed));
        let Some(chunk) = chunker.next_chunk(pace::chunk_bytes(last, remaining, threads))? else {
            return Ok(self.current.take().map(|(ended, _)| Task::End(Ok(ended.into()))));
        };
        let (bytes, stored_bytes) = (chunk.bytes(), chunker.consumed() - self.consumed_of_current);
        self.consumed_of_current += stored_bytes;
        self.consumed += stored_bytes;
        let fill = Box::new(|records: &mut _| chunk.parse(records));
        Ok(Some(Task::Chunk { fill, file: Arc::clone(file), bytes, stored_bytes }))
    }
}

impl Feed<'static> for Inputs {
    fn next(&mut self, last: Option<Cost>, threads: usize) -> Option<Task<'static>> {
        self.read(last, threads).unwrap_or_else(|error| {
            (self.current, self.later) = Default::default();
            Some(Task::End(Err(error)))
        })
    }
}
