//! What a Parquet file says of itself, and which of its columns are decoded.

use std::fs::File;

use arrow_array::{RecordBatch, cast::AsArray};
use arrow_schema::{DataType, Fields, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata as Metadata, ArrowReaderOptions};
use parquet::arrow::arrow_reader::{
    ParquetRecordBatchReader as Reader, ParquetRecordBatchReaderBuilder,
};
use parquet::{basic::Compression, file::metadata::ColumnChunkMetaData};

use super::types::decoded;
use super::{Column, ParquetCutter, damaged, guard};
use crate::input::error::{RECORD_LIMIT, ReadError, SAMPLED_RECORDS};
use crate::input::formats::{Cutter, Sample, typed::places_to_read};
use crate::input::plan::{Plan, Role, Slot};
use crate::input::text::names::position;
use crate::stored::StoredType;

/// A row counts for at least this many bytes, as it would in a file of lines.
const LEAST_ROW_BYTES: usize = 82;

pub struct ParquetFile {
    file: File,
    /// With the types that the file describes, and with those that it is decoded into.
    written: Metadata,
    metadata: Metadata,
    /// Without rows. Each has the place of the outermost column that it is or is in.
    columns: Vec<(usize, Column)>,
}

impl ParquetFile {
    pub fn open(file: File) -> Result<Self, ReadError> {
        let written = guard(|| Metadata::load(&file, ArrowReaderOptions::new()))?;
        let fields = Fields::from_iter(written.schema().fields().iter().map(decoded));
        let options = ArrowReaderOptions::new().with_schema(Schema::new(fields).into());
        let metadata = guard(|| Metadata::try_new(written.metadata().clone(), options))?;
        let rows = metadata.metadata().row_groups().iter().map(|it| i128::from(it.num_rows()));
        if rows.sum::<i128>() != metadata.metadata().file_metadata().num_rows().into() {
            return Err(damaged("its counts of rows disagree"));
        }
        let mut columns = Vec::new();
        for root in 0..written.schema().fields().len() {
            let empty = guard(|| {
                written.schema().project(&[root]).map(|it| RecordBatch::new_empty(it.into()))
            })?;
            columns.extend(Column::all(&empty).into_iter().map(|it| (root, it)));
        }
        Ok(Self { file, written, metadata, columns })
    }

    /// The first rows of the columns that can be decoded.
    pub fn sample(&self, plan: &Plan) -> Result<Sample, ReadError> {
        let roots = Vec::from_iter(self.roots().filter(|&root| self.check_codec(root).is_ok()));
        let batch = self.first_rows(&self.metadata, &roots, SAMPLED_RECORDS)?;
        let (columns, rows) = batch.map(|it| (Column::all(&it), it.num_rows())).unwrap_or_default();
        let names = Vec::from_iter(self.leaves().map(|it| it.1.name.clone()));
        let texts = |name: &String| columns.iter().find(|it| it.name == *name).map(Column::texts);
        let mut texts = Vec::from_iter(names.iter().map(texts));
        let row = |at| {
            Vec::from_iter(
                texts.iter_mut().map(|it| it.as_mut().map_or(vec![], |it| it(at).into())),
            )
        };
        let mut sample = Sample::of_table(names, (0..rows).map(row));
        // An output with types takes a struct whole, and any other takes a column for each field.
        if plan.options.later_keys.is_some() || plan.options.as_stored {
            sample.columns =
                self.written.schema().fields().iter().map(|it| it.name().clone()).collect();
        }
        Ok(sample)
    }

    /// Starts to read, and tells the plan which types are carried.
    pub fn cutter(self, plan: &mut Plan) -> Result<impl Cutter + use<>, ReadError> {
        for ((root, leaf), (_, role)) in self.leaves().zip(&mut plan.fields) {
            let has_no_text =
                leaf.field.data_type().is_primitive() || self.check_codec(*root).is_err();
            if has_no_text && matches!(role, Role::Other | Role::Remark) {
                *role = Role::Unread;
            }
        }
        let names = Vec::from_iter(self.columns.iter().map(|it| it.1.name.clone()));
        let find = |name: &str| position(&names, name).map(|at| &self.columns[at]);
        let in_slot = |slot: &Slot| find(slot.place.map_or(&slot.name, |at| &plan.columns[at]));
        let carried = Vec::from_iter(plan.carried.iter().map(in_slot));
        let read = places_to_read(plan).filter_map(|at| find(&plan.fields[at].0));
        let roots = Vec::from_iter(read.chain(carried.iter().flatten().copied()).map(|it| it.0));
        roots.iter().try_for_each(|&root| self.check_codec(root))?;
        let options = &plan.options;
        let is_stored =
            |slot| options.as_stored && !(options.kept..options.fields.len()).contains(&slot);
        let stored =
            |slot: usize| carried[slot].filter(|_| is_stored(slot)).map(|it| self.stored_type(it));
        plan.stored = (0..carried.len()).map(stored).collect();

        let size = |it: &ColumnChunkMetaData| {
            it.unencoded_byte_array_data_bytes().unwrap_or(0).max(it.uncompressed_size())
        };
        let bytes: f64 =
            roots.iter().flat_map(|&root| self.chunks(root)).map(|it| size(it) as f64).sum();
        let rows = self.metadata.metadata().file_metadata().num_rows().unsigned_abs();
        let row_bytes = ((bytes / rows.max(1) as f64) as usize).max(LEAST_ROW_BYTES);
        let reader = self.reader(&self.metadata, &roots, RECORD_LIMIT.div_ceil(row_bytes))?;
        let carried = carried.iter().map(|it| it.map(|it| it.1.name.clone())).collect();
        let (size, batch) =
            (self.file.metadata()?.len(), RecordBatch::new_empty(Schema::empty().into()));
        Ok(ParquetCutter { reader, carried, batch, row_bytes, size, rows, rows_read: 0 })
    }

    /// The error for a column that cannot be decoded, if there is one that may have been the puzzles.
    pub fn explain(&self, error: ReadError) -> ReadError {
        self.roots().find_map(|root| self.check_codec(root).err()).unwrap_or(error)
    }

    fn stored_type(&self, (root, column): &(usize, Column)) -> StoredType {
        let is_nullable = column.field.is_nullable() || column.name != *column.field.name();
        let field = (*column.field).clone().with_nullable(is_nullable);
        let (schema, decoded) =
            (self.written.schema().clone(), decoded(&column.field).data_type().clone());
        StoredType {
            field,
            schema,
            decoded,
            categories: self.categories(*root).unwrap_or_default(),
        }
    }

    /// The words in the first dictionary of a categorical column.
    fn categories(&self, root: usize) -> Option<Vec<String>> {
        let DataType::Dictionary(..) = self.written.schema().field(root).data_type() else {
            return None;
        };
        let batch = self.first_rows(&self.written, &[root], 1).ok()??;
        let words = batch.column(0).as_any_dictionary_opt()?.values();
        let short = words.as_string_opt::<i32>().into_iter().flatten();
        let long = words.as_string_opt::<i64>().into_iter().flatten();
        Some(short.chain(long).flatten().map(String::from).collect())
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        0..self.metadata.schema().fields().len()
    }

    fn leaves(&self) -> impl Iterator<Item = &(usize, Column)> {
        self.columns.iter().filter(|it| it.1.is_leaf())
    }

    fn chunks(&self, root: usize) -> impl Iterator<Item = &ColumnChunkMetaData> {
        let (schema, groups) =
            (self.metadata.parquet_schema(), self.metadata.metadata().row_groups());
        let leaves =
            (0..schema.num_columns()).filter(move |&it| schema.get_column_root_idx(it) == root);
        leaves.flat_map(|leaf| groups.iter().map(move |group| group.column(leaf)))
    }

    fn check_codec(&self, root: usize) -> Result<(), ReadError> {
        let is_rare = |codec| matches!(codec, Compression::BROTLI(_) | Compression::LZO);
        let cause = "Brotli and LZO are not read; write the Parquet file with zstd or snappy";
        let has_rare = self.chunks(root).any(|chunk| is_rare(chunk.compression()));
        if has_rare { Err(ReadError::unsupported(cause)) } else { Ok(()) }
    }

    fn first_rows(
        &self,
        of: &Metadata,
        roots: &[usize],
        rows: usize,
    ) -> Result<Option<RecordBatch>, ReadError> {
        let mut reader = self.reader(of, roots, rows)?;
        guard(|| reader.next().transpose())
    }

    fn reader(&self, of: &Metadata, roots: &[usize], rows: usize) -> Result<Reader, ReadError> {
        let mask = ProjectionMask::roots(of.parquet_schema(), roots.iter().copied());
        let builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(self.file.try_clone()?, of.clone());
        guard(|| builder.with_projection(mask).with_batch_size(rows).build())
    }
}
