//! Parquet files. The serial part decodes the columns that are needed into Arrow's arrays, and the
//! workers make records of those.

mod columns;
mod file;
mod guard;
mod types;

use arrow_array::RecordBatch;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;

use self::columns::Column;
pub use self::file::ParquetFile;
pub use self::guard::is_decoding;
use self::guard::{damaged, guard};
use super::{Cutter, Fill, typed};
use crate::input::{Plan, ReadError, Records};

struct ParquetCutter {
    reader: ParquetRecordBatchReader,
    /// The name of the column in each slot.
    carried: Vec<Option<String>>,
    /// The rows that are decoded, and not yet in a chunk.
    batch: RecordBatch,
    row_bytes: usize,
    /// The bytes and the rows of the file.
    size: u64,
    rows: u64,
    rows_read: u64,
}

impl Cutter for ParquetCutter {
    fn cut(&mut self, target: usize, _: &Plan) -> Result<Option<(usize, Fill)>, ReadError> {
        let first = self.rows_read + 1;
        while self.batch.num_rows() == 0 {
            match guard(|| self.reader.next().transpose()).map_err(|it| it.at(first))? {
                Some(batch) => self.batch = batch,
                None if self.rows_read == self.rows => return Ok(None),
                None => return Err(damaged("it does not have the rows it should").at(first)),
            }
        }
        let count = (target / self.row_bytes).clamp(1, self.batch.num_rows());
        let (batch, carried) = (self.batch.slice(0, count), self.carried.clone());
        self.batch = self.batch.slice(count, self.batch.num_rows() - count);
        self.rows_read += count as u64;
        let fill: Fill = Box::new(move |plan, records| {
            file(&batch, &carried, first, plan, records)
                .unwrap_or_else(|it| records.fail(it.at(first)));
        });
        Ok(Some((count.saturating_mul(self.row_bytes), fill)))
    }

    fn consumed(&self) -> u64 {
        (self.size as f64 * self.rows_read as f64 / self.rows.max(1) as f64) as u64
    }
}

/// Adds the rows of `batch`, whose numbers start at `first`.
fn file(
    batch: &RecordBatch,
    carried: &[Option<String>],
    first: u64,
    plan: &Plan,
    to: &mut Records,
) -> Result<(), ReadError> {
    let columns = Column::all(batch);
    let column = |name: &str| columns.iter().find(|it| it.name == name);
    let carried = Vec::from_iter(carried.iter().map(|name| column(name.as_ref()?)));
    let encode = |slot: usize| {
        let stored = plan.stored[slot].as_ref().filter(|it| !it.is_text())?;
        Some(stored.encode(&carried[slot]?.array).map_err(ReadError::unsupported))
    };
    let stored: Vec<_> =
        (0..carried.len()).map(|it| encode(it).transpose()).collect::<Result<_, _>>()?;
    let values = |slot: usize| {
        carried[slot].map(|it| it.values(stored[slot].as_ref(), plan.options.as_text))
    };
    let values =
        (0..carried.len()).map(|slot| values(slot).transpose()).collect::<Result<_, _>>()?;
    let texts = |at: usize| column(&plan.fields[at].0).map(Column::texts);
    typed::file(first..first + batch.num_rows() as u64, texts, values, plan, to);
    Ok(())
}
