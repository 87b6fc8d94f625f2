//! Parquet files. Row groups are cut by their own count and size, so the file does not depend on
//! where pages ended.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::array::{Array, Typed};
use crate::rows::{Chosen, Column, Kind};
use crate::stored::StoredType;

/// A row group ends with this many rows, or bytes. It is what the encoder holds in memory.
const GROUP_ROWS: usize = 100_000;
const GROUP_BYTES: usize = 24 << 20;
/// A column whose distinct values outgrow this, as boards soon do, goes on without a dictionary.
const DICTIONARY_BYTES: usize = 32 << 10;
/// How many rows are handed to the `parquet` crate at once.
const BATCH_ROWS: usize = 1024;

/// Turns arrays into a Parquet file.
pub(super) struct Encoder {
    file: SerializedFileWriter<Vec<u8>>,
    /// The row group that is being filled.
    group: Vec<Array>,
}

impl Encoder {
    /// A kept column is text, unless `kept_types` has its type.
    pub fn new(columns: &[Chosen], kept_types: &[Option<StoredType>]) -> io::Result<Self> {
        let field = |Chosen { column, name, kind }: &Chosen| {
            match column {
                &Column::Kept(place) => {
                    kept_types[place].as_ref().map(|stored| stored.column(name))
                }
                _ => None,
            }
            .unwrap_or_else(|| field(name, *kind))
        };
        let fields = columns.iter().map(|it| field(it).map(Arc::new)).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(1)?))
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        let file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?;
        Ok(Self { file, group: columns.iter().map(|it| Array::new(it.kind)).collect() })
    }

    /// Takes some rows, and returns the bytes of the row groups that they complete.
    pub fn write(&mut self, arrays: &[Array]) -> io::Result<Vec<u8>> {
        let size = |arrays: &[Array], rows| -> usize {
            arrays.iter().map(|it| it.size_of_first(rows)).sum()
        };
        let (mut start, rows) = (0, rows_in(arrays));
        while start < rows {
            let held = rows_in(&self.group);
            let limit = size(arrays, start) + GROUP_BYTES - size(&self.group, held);
            let is_full =
                |&end: &usize| held + end - start == GROUP_ROWS || size(arrays, end) >= limit;
            let full_at = (start + 1..=rows).find(is_full);
            let end = full_at.unwrap_or(rows);
            self.group.iter_mut().zip(arrays).for_each(|(all, more)| all.extend(more, start..end));
            if full_at.is_some() {
                self.write_group()?;
            }
            start = end;
        }
        self.file.flush()?;
        Ok(std::mem::take(self.file.inner_mut()))
    }

    /// The last row group and the footer.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        if rows_in(&self.group) > 0 {
            self.write_group()?;
        }
        Ok(self.file.into_inner()?)
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for array in &mut self.group {
            let Some(mut writer) = group.next_column()? else { break };
            encode(array, writer.untyped())?;
            writer.close()?;
            array.clear();
        }
        group.close().map(drop)
    }
}

fn rows_in(arrays: &[Array]) -> usize {
    arrays.first().map_or(0, |array| array.present.len())
}

fn field(name: &str, kind: Kind) -> Result<Type> {
    let (physical, logical) = match kind {
        Kind::Text | Kind::Board => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Kind::Json => (Physical::BYTE_ARRAY, Some(LogicalType::Json)),
        Kind::Integer => (Physical::INT64, None),
        Kind::Decimal => (Physical::DOUBLE, None),
        Kind::Boolean => (Physical::BOOLEAN, None),
    };
    let column = Type::primitive_type_builder(name, physical);
    column.with_repetition(Repetition::OPTIONAL).with_logical_type(logical).build()
}

fn encode(Array { present, values }: &Array, writer: &mut ColumnWriter<'_>) -> Result<()> {
    use ColumnWriter::*;
    let (offsets, bytes) = match (values, &mut *writer) {
        (Typed::Integers(all), Int64ColumnWriter(to)) => {
            return put(to, present, |at| Ok(all[at]));
        }
        (Typed::Decimals(all), DoubleColumnWriter(to)) => {
            return put(to, present, |at| Ok(all[at]));
        }
        (Typed::Booleans(all), BoolColumnWriter(to)) => return put(to, present, |at| Ok(all[at])),
        (Typed::Boards(all), ByteArrayColumnWriter(to)) => {
            let symbol = |&value: &u8| if value == 0 { b'.' } else { b'0' + value };
            let text: Bytes = all.as_flattened().iter().map(symbol).collect();
            return put(to, present, |at| Ok(text.slice(81 * at..81 * (at + 1)).into()));
        }
        (Typed::Bytes { offsets, bytes, .. }, _) => (offsets, bytes.as_bytes()),
        _ => unreachable!("a column's type comes from its kind"),
    };
    // Text, or a kept value as it was stored.
    let all = Bytes::copy_from_slice(bytes);
    let range = |at: usize| offsets[at] as usize..offsets[at + 1] as usize;
    let (stored, shared) = (|at| &bytes[range(at)], |at| ByteArray::from(all.slice(range(at))));
    match writer {
        BoolColumnWriter(to) => put(to, present, |at| Ok(stored(at) != [0])),
        Int32ColumnWriter(to) => put(to, present, |at| sized(stored(at)).map(i32::from_ne_bytes)),
        Int64ColumnWriter(to) => put(to, present, |at| sized(stored(at)).map(i64::from_ne_bytes)),
        Int96ColumnWriter(to) => put(to, present, |at| sized(stored(at)).map(int96)),
        FloatColumnWriter(to) => put(to, present, |at| sized(stored(at)).map(f32::from_ne_bytes)),
        DoubleColumnWriter(to) => put(to, present, |at| sized(stored(at)).map(f64::from_ne_bytes)),
        ByteArrayColumnWriter(to) => put(to, present, |at| Ok(shared(at))),
        FixedLenByteArrayColumnWriter(to) => put(to, present, |at| Ok(shared(at).into())),
    }
}

/// Gives `writer` the `value` of each row that has one.
fn put<T: DataType>(
    writer: &mut ColumnWriterImpl<'_, T>,
    present: &[bool],
    value: impl Fn(usize) -> Result<T::T>,
) -> Result<()> {
    for (first, batch) in (0..).step_by(BATCH_ROWS).zip(present.chunks(BATCH_ROWS)) {
        let levels: Vec<i16> = batch.iter().map(|&is_present| is_present.into()).collect();
        let rows = (first..first + batch.len()).filter(|&row| present[row]);
        writer.write_batch(&rows.map(&value).collect::<Result<Vec<_>>>()?, Some(&levels), None)?;
    }
    Ok(())
}

fn sized<const N: usize>(bytes: &[u8]) -> Result<[u8; N]> {
    Ok(bytes.try_into().map_err(io::Error::other)?)
}

fn int96(bytes: [u8; 12]) -> Int96 {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect::<Vec<_>>().into()
}
