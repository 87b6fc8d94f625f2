//! Parquet files. The serial part decodes a page of each column that is needed; the workers make
//! records of the values.

mod file;
mod meaning;
mod plan;
mod slice;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

pub use self::file::is_decoding;
use self::file::{Decoder, ParquetFile};
use self::plan::ColumnPlan;
use super::bytes::Contents;
use super::chunk::{Chunk, Cutter};
use super::outline::Outline;
use super::{ReadError, ReadOptions};

/// A row counts for at least this many bytes, as it would in a file of lines.
const LEAST_ROW_BYTES: u64 = 82;

/// A place in a Parquet file.
pub(super) struct ParquetCutter {
    file: ParquetFile,
    plan: Arc<ColumnPlan>,
    next_group: usize,
    /// For each of the plan's columns, in the current row group.
    decoders: Vec<Decoder>,
    left_in_group: usize,
    row_bytes: usize,
    rows_read: u64,
}

impl ParquetCutter {
    /// Opens the file at whose start `contents` stands, and which is at `path` if anywhere.
    pub fn open(
        contents: &mut Contents,
        path: Option<&Path>,
        options: &ReadOptions,
    ) -> Result<(Self, Outline), ReadError> {
        let file = match path {
            Some(path) => File::open(path)?,
            None => contents.spool("Parquet")?,
        };
        let file = ParquetFile::open(file)?;
        let (plan, outline) = ColumnPlan::choose(&file, options)?;
        let cutter = Self {
            file,
            plan: Arc::new(plan),
            next_group: 0,
            decoders: Vec::new(),
            left_in_group: 0,
            row_bytes: 1,
            rows_read: 0,
        };
        Ok((cutter, outline))
    }

    fn decode(&mut self, first: u64, target: usize) -> Result<Option<Chunk>, ReadError> {
        while self.left_in_group == 0 {
            if self.next_group == self.file.groups() {
                return Ok(None);
            }
            self.enter_group()?;
        }
        let count = (target / self.row_bytes).clamp(1, self.left_in_group);
        let slices = self.decoders.iter_mut().map(|decoder| decoder.read(count));
        let slices = slices.collect::<Result<Vec<_>, _>>()?;
        self.left_in_group -= count;
        self.rows_read += count as u64;
        let plan = Arc::clone(&self.plan);
        let bytes = count.saturating_mul(self.row_bytes);
        Ok(Some(Chunk::new(first, bytes, move |records| plan.fill(&slices, first, count, records))))
    }

    fn enter_group(&mut self) -> Result<(), ReadError> {
        let (group, leaves) = (self.next_group, &self.plan.leaves);
        self.next_group += 1;
        self.left_in_group = self.file.rows_in(group);
        if self.left_in_group > 0 {
            let decoders = leaves.iter().map(|&leaf| self.file.decoder(group, leaf));
            self.decoders = decoders.collect::<Result<_, _>>()?;
            let bytes = self.file.bytes_in(group, leaves) / self.left_in_group as u64;
            self.row_bytes = bytes.max(LEAST_ROW_BYTES) as usize;
        }
        Ok(())
    }
}

impl Cutter for ParquetCutter {
    fn cut(&mut self, _: &mut Contents, target: usize) -> Result<Option<Chunk>, ReadError> {
        let first = self.rows_read + 1;
        self.decode(first, target).map_err(|error| error.at(first))
    }

    /// The part of the file that the rows so far stand for.
    fn consumed(&self, contents: &Contents) -> u64 {
        let size = contents.size().unwrap_or(contents.consumed());
        let all = self.file.rows().max(self.rows_read).max(1);
        (u128::from(size) * u128::from(self.rows_read) / u128::from(all)) as u64
    }
}
