//! Parquet files. The serial part decodes the columns that are needed into Arrow's arrays, and the
//! workers make records of those.

mod columns;
mod guard;
mod types;
mod values;

use std::fs::File;

use arrow_array::RecordBatch;
use arrow_array::cast::AsArray;
use arrow_schema::{DataType, Fields, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReader};
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::basic::Compression;
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};

use self::columns::{Column, Needs};
pub use self::guard::is_decoding;
use self::guard::{damaged, guard};
use super::chunk::{Cutter, Fill};
use super::sample::Sample;
use crate::input::error::{RECORD_LIMIT, ReadError, SAMPLED_RECORDS};
use crate::input::plan::Plan;

/// A row counts for at least this many bytes, as it would in a file of lines.
const LEAST_ROW_BYTES: usize = 82;

pub struct ParquetFile {
    file: File,
    /// With the types that the file describes, and with those that it is decoded into.
    written: ArrowReaderMetadata,
    metadata: ArrowReaderMetadata,
    columns: Vec<Column>,
    first_rows: RecordBatch,
}

impl ParquetFile {
    pub fn open(file: File) -> Result<Self, ReadError> {
        let written = guard(|| ArrowReaderMetadata::load(&file, ArrowReaderOptions::new()))?;
        let fields = Fields::from_iter(written.schema().fields().iter().map(types::decoded));
        let options = ArrowReaderOptions::new().with_schema(Schema::new(fields).into());
        let metadata = guard(|| ArrowReaderMetadata::try_new(written.metadata().clone(), options))?;
        let groups = metadata.metadata().row_groups();
        let rows: i128 = groups.iter().map(|group| i128::from(group.num_rows())).sum();
        if rows != metadata.metadata().file_metadata().num_rows().into() {
            return Err(damaged("its counts of rows disagree"));
        }
        let first_rows = RecordBatch::new_empty(metadata.schema().clone());
        Ok(Self { file, columns: Column::all(written.schema()), written, metadata, first_rows })
    }

    /// The first rows of the columns that can be decoded.
    pub fn sample(&mut self, plan: &Plan) -> Result<Sample, ReadError> {
        let roots = Vec::from_iter(self.roots().filter(|&root| self.can_decode(root)));
        let mut reader = self.reader(&self.metadata, &roots, SAMPLED_RECORDS)?;
        if let Some(batch) = guard(|| reader.next().transpose())? {
            self.first_rows = batch;
        }
        Ok(columns::sample(&self.columns, &self.first_rows, plan))
    }

    /// Starts to read, and tells the plan which types are carried.
    pub fn cutter(self, plan: &mut Plan) -> Result<impl Cutter + use<>, ReadError> {
        let needs = Needs::of(&self.columns, &self.first_rows, plan, |root| {
            self.categories(root).unwrap_or_default()
        });
        let roots = needs.roots();
        if !roots.iter().all(|&root| self.can_decode(root)) {
            return Err(Self::undecodable());
        }
        let size = |it: &ColumnChunkMetaData| {
            it.uncompressed_size().max(it.unencoded_byte_array_data_bytes().unwrap_or(0)) as f64
        };
        let bytes: f64 = roots.iter().flat_map(|&root| self.chunks(root)).map(size).sum();
        let rows = self.metadata.metadata().file_metadata().num_rows().unsigned_abs();
        let row_bytes = ((bytes / rows.max(1) as f64) as usize).max(LEAST_ROW_BYTES);
        let reader = self.reader(&self.metadata, &roots, RECORD_LIMIT.div_ceil(row_bytes))?;
        let (size, batch) = (self.file.metadata()?.len(), self.first_rows.slice(0, 0));
        Ok(ParquetCutter { reader, needs, batch, row_bytes, size, rows, rows_read: 0 })
    }

    /// The error for a column that cannot be decoded, if there is one that may have been the puzzles.
    pub fn explain(&self, error: ReadError) -> ReadError {
        if self.roots().all(|root| self.can_decode(root)) { error } else { Self::undecodable() }
    }

    /// The words in the first dictionary of a categorical column.
    fn categories(&self, root: usize) -> Option<Vec<String>> {
        matches!(self.written.schema().field(root).data_type(), DataType::Dictionary(..))
            .then_some(())?;
        let mut reader = self.reader(&self.written, &[root], 1).ok()?;
        let batch = guard(|| reader.next().transpose()).ok()??;
        let words = batch.column(0).as_any_dictionary_opt()?.values();
        let long =
            || Some(words.as_string_opt::<i64>()?.iter().flatten().map(String::from).collect());
        words
            .as_string_opt::<i32>()
            .map(|it| it.iter().flatten().map(String::from).collect())
            .or_else(long)
    }

    fn undecodable() -> ReadError {
        let mend = "write the Parquet file with zstd or snappy";
        ReadError::unsupported(format!("Brotli and LZO are not read; {mend}"))
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        0..self.metadata.schema().fields().len()
    }

    fn chunks(&self, root: usize) -> impl Iterator<Item = &ColumnChunkMetaData> {
        let schema = self.metadata.parquet_schema();
        let leaves = (0..schema.num_columns()).filter(|&it| schema.get_column_root_idx(it) == root);
        let groups: &[RowGroupMetaData] = self.metadata.metadata().row_groups();
        Vec::from_iter(leaves).into_iter().flat_map(|it| groups.iter().map(move |g| g.column(it)))
    }

    fn can_decode(&self, root: usize) -> bool {
        let is_known = |codec| !matches!(codec, Compression::BROTLI(_) | Compression::LZO);
        self.chunks(root).all(|chunk| is_known(chunk.compression()))
    }

    fn reader(
        &self,
        metadata: &ArrowReaderMetadata,
        roots: &[usize],
        rows: usize,
    ) -> Result<ParquetRecordBatchReader, ReadError> {
        let mask = ProjectionMask::roots(self.metadata.parquet_schema(), roots.iter().copied());
        let (file, metadata) = (self.file.try_clone()?, metadata.clone());
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata);
        guard(|| builder.with_projection(mask).with_batch_size(rows).build())
    }
}

struct ParquetCutter {
    reader: ParquetRecordBatchReader,
    needs: Needs,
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
            self.batch =
                match guard(|| self.reader.next().transpose()).map_err(|it| it.at(first))? {
                    Some(batch) => batch,
                    None if self.rows_read == self.rows => return Ok(None),
                    None => return Err(damaged("it does not have the rows it should").at(first)),
                };
        }
        let count = (target / self.row_bytes).clamp(1, self.batch.num_rows());
        let (batch, needs) = (self.batch.slice(0, count), self.needs.clone());
        self.batch = self.batch.slice(count, self.batch.num_rows() - count);
        self.rows_read += count as u64;
        let fill: Fill = Box::new(move |plan, records| {
            let filed = needs.file(&batch, first, plan, records);
            filed.unwrap_or_else(|error| records.fail(error.at(first)));
        });
        Ok(Some((count.saturating_mul(self.row_bytes), fill)))
    }

    fn consumed(&self) -> u64 {
        let all = self.rows.max(self.rows_read).max(1);
        (u128::from(self.size) * u128::from(self.rows_read) / u128::from(all)) as u64
    }
}
