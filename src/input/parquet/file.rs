//! All calls into the `parquet` crate's reader, which turn its failures into ours.

use std::cell::Cell;
use std::fs::File;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor};

use super::slice::{Levels, Slice, Values};
use crate::input::{ReadError, ReadErrorKind};

pub struct ParquetFile {
    file: Arc<File>,
    size: u64,
    metadata: ParquetMetaData,
}

impl ParquetFile {
    pub fn open(file: File) -> Result<Self, ReadError> {
        let metadata = guard(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
        let mut counts = metadata.row_groups().iter().map(|group| u64::try_from(group.num_rows()));
        let sum = counts.try_fold(0_u64, |sum, rows| sum.checked_add(rows.ok()?));
        if sum.is_none() || sum != metadata.file_metadata().num_rows().try_into().ok() {
            return Err(damaged("its counts of rows disagree"));
        }
        Ok(Self { size: file.metadata()?.len(), file: Arc::new(file), metadata })
    }

    pub fn schema(&self) -> &SchemaDescriptor {
        self.metadata.file_metadata().schema_descr()
    }

    pub fn rows(&self) -> u64 {
        self.metadata.file_metadata().num_rows() as u64
    }

    pub fn groups(&self) -> usize {
        self.metadata.num_row_groups()
    }

    pub fn rows_in(&self, group: usize) -> usize {
        self.metadata.row_group(group).num_rows() as usize
    }

    /// About the size of these columns of a row group, once decoded.
    pub fn bytes_in(&self, group: usize, leaves: &[usize]) -> u64 {
        let chunks = leaves.iter().map(|&leaf| self.metadata.row_group(group).column(leaf));
        let sizes = chunks.map(|chunk| {
            chunk.unencoded_byte_array_data_bytes().unwrap_or(0).max(chunk.uncompressed_size())
        });
        sizes.fold(0, |sum: u64, size| sum.saturating_add(size.unsigned_abs()))
    }

    pub fn can_decode(&self, group: usize, leaf: usize) -> bool {
        let compression = self.metadata.row_group(group).column(leaf).compression();
        !matches!(compression, Compression::BROTLI(_) | Compression::LZO)
    }

    /// A decoder at the start of one column of a row group.
    pub fn decoder(&self, group: usize, leaf: usize) -> Result<Decoder, ReadError> {
        let (chunk, (start, length)) = guard(|| {
            let chunk = self.metadata.row_group(group).column(leaf);
            Ok((chunk, chunk.byte_range()))
        })?;
        let column = chunk.column_descr_ptr();
        if !self.can_decode(group, leaf) {
            let cause = "Brotli and LZO are not read; write the Parquet file with zstd or snappy";
            return Err(ReadError::new(ReadErrorKind::Unsupported, cause));
        }
        if start.saturating_add(length) > self.size {
            return Err(damaged(format_args!("column {} lies past its end", column.path())));
        }
        let file = Arc::clone(&self.file);
        let pages = guard(|| SerializedPageReader::new(file, chunk, self.rows_in(group), None))?;
        let reader = Box::new(get_column_reader(Arc::clone(&column), Box::new(pages)));
        Ok(Decoder { column, reader })
    }
}

/// A place in one column of a row group.
pub struct Decoder {
    column: ColumnDescPtr,
    reader: Box<ColumnReader>,
}

impl Decoder {
    /// Decodes exactly so many rows.
    pub fn read(&mut self, rows: usize) -> Result<Slice, ReadError> {
        let mut levels = Levels::default();
        let (found, values) = guard(|| match &mut *self.reader {
            ColumnReader::BoolColumnReader(reader) => read(reader, rows, &mut levels),
            ColumnReader::Int32ColumnReader(reader) => read(reader, rows, &mut levels),
            ColumnReader::Int64ColumnReader(reader) => read(reader, rows, &mut levels),
            ColumnReader::Int96ColumnReader(reader) => read(reader, rows, &mut levels),
            ColumnReader::FloatColumnReader(reader) => read(reader, rows, &mut levels),
            ColumnReader::DoubleColumnReader(reader) => read(reader, rows, &mut levels),
            ColumnReader::ByteArrayColumnReader(reader) => read(reader, rows, &mut levels),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => read(reader, rows, &mut levels),
        })?;
        Slice::new(&self.column, rows, levels, values).filter(|_| found == rows).ok_or_else(|| {
            damaged(format_args!("column {} does not have the rows it should", self.column.path()))
        })
    }
}

fn read<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    rows: usize,
    Levels { definitions, repetitions }: &mut Levels,
) -> Result<(usize, Box<dyn Values>), ParquetError> {
    let mut values = Vec::with_capacity(rows);
    let (found, ..) =
        reader.read_records(rows, Some(definitions), Some(repetitions), &mut values)?;
    Ok((found, Box::new(values)))
}

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread is about to become a [`ReadError`], and so need not be shown.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}

/// Runs `decode`. The crate meets some kinds of damage with a panic instead of an error.
fn guard<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, ReadError> {
    IS_DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    result.map_err(|_| damaged("its data is inconsistent"))?.map_err(|error| match error {
        ParquetError::NYI(cause) => {
            ReadError::new(ReadErrorKind::Unsupported, format!("unsupported Parquet: {cause}"))
        }
        ParquetError::General(cause) | ParquetError::EOF(cause) => damaged(cause),
        ParquetError::External(cause) => damaged(cause),
        other => damaged(other),
    })
}

fn damaged(cause: impl std::fmt::Display) -> ReadError {
    let cause = format!("the Parquet file is damaged or cut off: {cause}");
    ReadError::new(ReadErrorKind::Damaged, cause)
}
