//! The chunks of all inputs, one after another.

use std::sync::Arc;

use super::ahead::{LaterInputs, OpenInput};
use super::feed::{Feed, Task};
use super::pace::{self, Cost};
use super::run::RunError;
use super::survey::{Late, Watched, survey};
use super::table::JoinedTable;
use crate::input::{Chunker, Layout, Plan, ReadError, ReadOptions, Role, Source};
use crate::rows::{Chosen, Column, Extras, Variety};
use crate::stored::StoredType;

/// The input that is being read, with what its rows are asked for in each column of the table.
type Current = (OpenInput, Arc<[Column]>);

/// The inputs of a run, checked and ready to be read.
#[derive(Default)]
pub struct Inputs {
    current: Option<Current>,
    later: LaterInputs,
    size: Option<u64>,
    extras: Extras,
    /// What a later record may have only if the first ones do.
    pub watched: Watched,
    table: JoinedTable,
    has_other_columns: bool,
    has_notations: bool,
    /// The fields that were asked for, and that none of those looked at has.
    lacking: Option<Vec<String>>,
    /// The layout that those looked at have in common.
    layout: Option<Layout>,
    /// Whether the records' text is copied.
    is_copied: bool,
    /// The delimiter of the first, if it is a table of text.
    delimiter: Option<u8>,
    /// The stored bytes handed out, of all inputs and of the current one.
    consumed: u64,
    consumed_of_current: u64,
}

impl Inputs {
    /// Opens the first of `sources`. The others are opened when their turn comes, but those that
    /// can be read twice are looked at now, so that a mistyped name does not waste a long run.
    pub fn open(sources: Vec<Source>, options: ReadOptions) -> Result<Self, ReadError> {
        Self::open_surveying(sources, options, &|_| false)
    }

    /// The same, but it first reads through each file for which, and as long as, `is_surveyed`
    /// holds.
    pub fn open_surveying(
        sources: Vec<Source>,
        options: ReadOptions,
        is_surveyed: &dyn Fn(&Plan) -> bool,
    ) -> Result<Self, ReadError> {
        let mut inputs = Self { size: Some(0), is_copied: options.text, ..Self::default() };
        let (mut first, mut later) = (None, Vec::new());
        for source in sources {
            let (copy, mut options) = (source.second_look(), options.clone());
            if first.is_some() && copy.is_none() {
                inputs.size = None;
                later.push((source, options));
                continue;
            }
            let mut chunker = Chunker::open(source, &options)?;
            if let Some(again) =
                copy.as_ref().filter(|_| is_surveyed(chunker.plan())).and_then(Source::second_look)
            {
                options.known = Some(survey(chunker, is_surveyed).into());
                chunker = Chunker::open(again, &options)?;
            }
            inputs.learn(chunker.plan()).map_err(|error| error.of(chunker.name()))?;
            match copy.filter(|_| first.is_some()) {
                Some(copy) => later.push((copy, options)),
                None => first = Some(chunker),
            }
        }
        if let Some(first) = first {
            let sources = inputs.table.sources(first.plan()).unwrap_or_default();
            inputs.delimiter = first.plan().delimiter;
            inputs.current = Some((OpenInput::new(first), sources));
        }
        Ok(Self { later: LaterInputs::new(later), ..inputs })
    }

    /// The layout that `sources` share, if they can all be looked at beforehand.
    pub fn layout_of(sources: &[Source], options: &ReadOptions) -> Layout {
        let copies: Option<_> = sources.iter().map(Source::second_look).collect();
        let inputs = copies.and_then(|copies| Self::open(copies, options.clone()).ok());
        inputs.and_then(|it| it.layout).unwrap_or_default()
    }

    pub fn layout(&self) -> &Layout {
        self.layout.as_ref().unwrap_or(&Layout::None)
    }

    /// What stands between the fields of the first, if it is a table of text.
    pub fn delimiter(&self) -> Option<u8> {
        self.delimiter
    }

    /// The columns of the inputs themselves, if all are carried.
    pub fn table(&self) -> Vec<Chosen> {
        self.table.own()
    }

    /// Their size in bytes as stored, unless one is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether any is known to have solutions.
    pub fn has_solutions(&self) -> bool {
        self.extras.has_solutions
    }

    /// Whether any has solutions, or columns that say nothing of its puzzles.
    pub fn has_more_than_puzzles(&self) -> bool {
        self.has_other_columns || self.has_solutions()
    }

    /// Whether any is known to have puzzles that bring their own rules, as a link does.
    pub fn has_notations(&self) -> bool {
        self.has_notations
    }

    /// Whether none has this field, which was asked for.
    pub fn lack(&self, name: &str) -> bool {
        self.lacking.iter().flatten().any(|it| it == name)
    }

    /// Whether any is known to hold pencil marks.
    pub fn has_candidates(&self) -> bool {
        self.extras.has_candidates
    }

    /// What the puzzles of any are known to have that classic ones do not.
    pub fn variety(&self) -> Variety {
        self.extras.variety
    }

    /// The type of each kept field that is carried as it is stored.
    pub fn kept_types(&self) -> &[Option<StoredType>] {
        &self.table.types
    }

    /// The place and the name of each field that is carried, apart from those that the puzzle and
    /// its solution are read from.
    pub fn other_fields(&self) -> impl Iterator<Item = (usize, String)> {
        let is_board = |it: &Chosen| matches!(it.holds, Some(Column::Puzzle | Column::Solution));
        let others = self.table.columns.iter().enumerate().filter(move |(_, it)| !is_board(it));
        others.map(|(place, it)| (place, it.name.clone()))
    }

    fn learn(&mut self, plan: &Plan) -> Result<(), ReadError> {
        self.size = self.size.zip(plan.stored_size).map(|(sum, size)| sum + size);
        self.layout = Some(self.layout.as_ref().unwrap_or(&plan.layout).joined(&plan.layout));
        // Records of several sizes could not be read back as they stood.
        if self.variety().spelling.zip(plan.variety.spelling).is_some_and(|(a, b)| a != b) {
            self.layout = Some(Layout::None);
        }
        self.extras = self.extras.or(Extras::of(plan));
        self.lacking.get_or_insert(plan.lacking.clone()).retain(|it| plan.lacking.contains(it));
        self.has_notations |= plan.notation.is_some();
        let is_part = |role| Column::OF_RULES.iter().any(|it| Role::of(it.name()) == role);
        let is_own = |role| role <= Role::Marks || is_part(role);
        self.has_other_columns |=
            !plan.partitions.is_empty() || !plan.fields.iter().all(|it| is_own(it.1));
        self.table.add(plan)
    }

    /// The output's columns are settled by now, and a stream could not be looked at before.
    fn open_next(&mut self) -> Result<Option<Current>, RunError> {
        let Some(input) = self.later.next()? else { return Ok(None) };
        let chunker = &input.chunker;
        let (plan, layout) = (chunker.plan(), self.layout());
        let late = |what| Late { place: chunker.name().to_string(), what };
        if self.is_copied && *layout != Layout::None && layout.joined(&plan.layout) == Layout::None
        {
            return Err(late("another way to write its records".into()).into());
        }
        self.table.clone().add(plan).map_err(|error| error.of(chunker.name()))?;
        let sources =
            self.table.sources(plan).map_err(|name| late(format!("the column {name:?}")))?;
        Ok(Some((input, sources)))
    }

    fn read(
        &mut self,
        last: Option<Cost>,
        threads: usize,
    ) -> Result<Option<Task<'static>>, RunError> {
        let remaining = self.size.map(|size| size.saturating_sub(self.consumed));
        let target = pace::chunk_bytes(last, remaining, threads);
        self.later.set_target(target);
        if self.current.is_none() {
            (self.current, self.consumed_of_current) = (self.open_next()?, 0);
        }
        let Some((input, sources)) = &mut self.current else { return Ok(None) };
        let Some(chunk) = input.next_chunk(target)? else {
            let end = |ended: Chunker| Task::End(Ok(Box::new(move |count| ended.finish(count))));
            return Ok(self.current.take().map(|it| end(it.0.chunker)));
        };
        let chunker = &input.chunker;
        let (bytes, stored_bytes) = (chunk.bytes, chunk.consumed - self.consumed_of_current);
        self.consumed_of_current += stored_bytes;
        self.consumed += stored_bytes;
        let (file, sources) = (chunker.name().clone(), sources.clone());
        // A solution needs a column among those of its own input.
        let (plan, mut extras) = (chunker.plan(), self.extras);
        if plan.options.all_fields {
            extras.has_solutions = plan.has_solutions;
        }
        let (watched, name) = (self.watched, file.clone());
        let fill = Box::new(move |records: &mut _| {
            chunk.parse(records)?;
            records.sources = sources;
            Ok(extras.check(records, watched, &name)?)
        });
        Ok(Some(Task::Chunk { fill, file, bytes, stored_bytes }))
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
