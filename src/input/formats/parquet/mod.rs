//! Parquet files. Threads of their own decode the columns that are needed into Arrow's arrays, a
//! row group each, and the workers make records of those.

mod columns;
mod file;
mod guard;
mod shared;
mod types;

use arrow_array::RecordBatch;

use self::{columns::ArrowColumn, guard::damaged, guard::guard, shared::SharedFile};
pub use self::{file::open, guard::is_decoding};
use super::{Cut, Cutter, Fill, binary};
use crate::input::{Plan, ReadError, Result, record::Filer};

type Batches = Box<dyn Iterator<Item = Result<RecordBatch>> + Send>;

struct ParquetCutter {
    batches: Batches,
    /// The name of the column in each slot.
    carried: Vec<String>,
    /// The rows that are decoded, and not yet in a chunk.
    batch: Option<RecordBatch>,
    row_bytes: usize,
    rows: u64,
    rows_read: u64,
}

impl Cutter for ParquetCutter {
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<Cut>> {
        let first = self.rows_read + 1;
        let all = match self.batch.take().map(Ok).or_else(|| self.batches.next()) {
            Some(batch) => batch.map_err(|error| error.at(first))?,
            None if self.rows_read == self.rows => return Ok(None),
            None => return Err(damaged("it does not have the rows it should").at(first)),
        };
        let count = (target / self.row_bytes).max(1).min(all.num_rows());
        let (batch, carried) = (all.slice(0, count), self.carried.clone());
        self.batch = Some(all.slice(count, all.num_rows() - count)).filter(|it| it.num_rows() > 0);
        self.rows_read += count as u64;
        let fill: Fill = Box::new(move |to| {
            file(&batch, &carried, first, to).unwrap_or_else(|error| to.fail(error, first));
        });
        let used = plan.stored_size.unwrap_or(0) as f64 * self.rows_read as f64 / self.rows as f64;
        Ok(Some((count.saturating_mul(self.row_bytes), used as u64, fill)))
    }
}

/// Adds the rows of `batch`, whose numbers start at `first`.
fn file(batch: &RecordBatch, carried: &[String], first: u64, to: &mut Filer) -> Result<()> {
    let (plan, columns) = (to.plan, ArrowColumn::all(batch));
    let column = |name: &String| columns.iter().find(|it| it.name == *name);
    let mut stored = Vec::new();
    for (name, kind) in carried.iter().zip(&plan.stored) {
        let pair = column(name).zip(kind.as_ref().filter(|it| !it.is_text()));
        let rows = pair.map(|(column, kind)| kind.encode(&column.array)).transpose();
        stored.push(rows.map_err(ReadError::unsupported)?);
    }
    let values = carried.iter().zip(&stored).map(|(name, stored)| match column(name) {
        Some(column) => column.values(stored.as_ref(), plan.options.as_text),
        None => Ok(Box::new(|_| Default::default()) as _),
    });
    let texts = binary::places_to_read(plan).filter_map(|at| column(&plan.fields[at].0));
    let lines = first..first + batch.num_rows() as u64;
    let texts = texts.map(ArrowColumn::texts).collect();
    binary::file(lines, texts, values.collect::<Result<_>>()?, to);
    Ok(())
}
