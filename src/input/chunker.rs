//! Cutting an input into chunks that can be parsed in parallel.

use crate::input::InputFormat::{Csv, JsonLines, Line};
use std::sync::Arc;

use super::bytes::{Contents, Source, Stamp};
use super::formats::{Cutter, Fill, text_cutter};
use super::{Flaw, ReadError, ReadOptions, Records, Result, detect, plan::Plan, record::Filer};

/// An open input whose plan is decided.
pub struct Chunker {
    name: Arc<str>,
    plan: Arc<Plan>,
    cutter: Box<dyn Cutter>,
    stamp: Option<Stamp>,
    has_ended: bool,
}

/// A run of whole records.
pub struct Chunk {
    /// The length of its text in bytes, once decompressed.
    pub bytes: usize,
    /// How many bytes of the input, as stored, it and the chunks before it have used.
    pub consumed: u64,
    name: Arc<str>,
    plan: Arc<Plan>,
    fill: Fill,
}

impl Chunker {
    /// Opens `source`, and reads its first records to decide on a plan.
    pub fn open(source: Source, options: &ReadOptions) -> Result<Self> {
        let (name, stamp) = (source.name(), Stamp::of(&source));
        let (cutter, plan) = detect::open(source, options).map_err(|error| error.of(&name))?;
        Ok(Self { name: name.into(), plan: plan.into(), cutter, stamp, has_ended: false })
    }

    /// Reads some whole lines of an input that has this plan and a [`Chunker::start_of_parts`].
    pub fn of_part(source: Source, plan: Plan) -> Result<Self> {
        let (name, plan) = (source.name().into(), Plan { start: (0, 1), ..plan });
        let cutter = text_cutter(Contents::open(source, false, None)?, &plan);
        Ok(Self { name, plan: plan.into(), cutter, stamp: None, has_ended: false })
    }

    /// The offset of the first record, if the text may be read in parts.
    pub fn start_of_parts(&self) -> Option<usize> {
        let Plan { format, count, encoding, start, is_size_open, .. } = &*self.plan;
        let is_lines = matches!(format, Line | Csv | JsonLines);
        (is_lines && !is_size_open && count.is_none() && *encoding == "UTF-8").then_some(start.0)
    }

    /// The name of the source.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// How it is read.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The next records, about `target` bytes of them, or `None` at the end and after an error. It
    /// waits only if no whole record is at hand. A chunk may turn out to hold no record.
    pub fn next_chunk(&mut self, target: usize) -> Result<Option<Chunk>> {
        let next = if self.has_ended { Ok(None) } else { self.cutter.cut(target, &self.plan) };
        self.has_ended = !matches!(next, Ok(Some(_)));
        let next = next.map_err(|error| self.change().unwrap_or(error).of(&self.name))?;
        let (name, plan) = (self.name.clone(), self.plan.clone());
        Ok(next.map(|(bytes, consumed, fill)| Chunk { bytes, consumed, name, plan, fill }))
    }

    /// Checks the input as a whole, once every chunk is parsed and there were so many `records`.
    pub fn finish(&self, records: u64) -> Result<()> {
        // Above a grid, a number may also be its size, or that of its boxes.
        let size = self.plan.variety.spelling.map_or(self.plan.size(), |it| it.0) as u64;
        let is_size = |count| count == size || records == 1 && count * count == size;
        let is_grids = self.plan.grids.is_some() || size != 9;
        let count = self.plan.count.filter(|it| it.1 != records && !(is_grids && is_size(it.1)));
        let cause = |count| {
            format!("{}; if it is not a count, put # before it", Flaw::Count(count, records))
        };
        let miscount = count.map(|(line, count)| ReadError::damaged(cause(count)).at(line));
        self.change().or(miscount).map_or(Ok(()), |error| Err(error.of(&self.name)))
    }

    fn change(&self) -> Option<ReadError> {
        let has_changed = self.stamp.as_ref().is_some_and(Stamp::has_changed);
        has_changed.then(|| ReadError::damaged("the file changed while it was read"))
    }
}

impl Chunk {
    /// Overwrites `records` with this chunk's records, and lets its bytes go.
    pub fn parse(self, records: &mut Records) -> Result<()> {
        records.reset(self.plan.carried.len());
        (self.fill)(&mut Filer::new(&self.plan, records));
        records.error.take().map_or(Ok(()), |error| Err(error.of(&self.name)))
    }
}
