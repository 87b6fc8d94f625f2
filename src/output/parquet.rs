//! Parquet files.
//!
//! Workers write rows in a simple binary form: for each field a length, then that many bytes. The
//! [`Encoder`] takes them in order and cuts row groups by their own count and size, so the file
//! does not depend on where chunks ended.

use std::io;
use std::mem;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::compress::Stream;
use super::plain::{self, ROOM};
use super::{Buffer, Kind, Value};
use crate::stored::StoredType;

/// A row group ends with this many rows, or bytes. It is what the encoder holds in memory.
const GROUP_ROWS: usize = 100_000;
const GROUP_BYTES: usize = 24 << 20;
/// A column whose distinct values outgrow this, as boards soon do, goes on without a dictionary.
const DICTIONARY_BYTES: usize = 32 << 10;
/// How many rows are handed to the `parquet` crate at once.
const BATCH_ROWS: usize = 1024;
/// The length that stands for a null.
const NULL: u32 = u32::MAX;

/// Writes one field of a row, for the [`Encoder`] to read.
pub(super) fn write_field(out: &mut Buffer, kind: Kind, value: Value<'_>) {
    let mut put = |bytes: &[u8]| {
        out.push(&(bytes.len() as u32).to_ne_bytes());
        out.push(bytes);
    };
    match (kind, value) {
        (_, Value::Empty) => out.push(&NULL.to_ne_bytes()),
        (_, Value::Stored(bytes)) => put(bytes),
        (Kind::Integer, Value::Integer(number)) => put(&number.to_ne_bytes()),
        (Kind::Boolean, Value::Boolean(truth)) => put(&[truth.into()]),
        (Kind::Decimal, Value::Decimal { units, places }) => {
            put(&(units as f64 / 10_u64.pow(places.into()) as f64).to_ne_bytes());
        }
        (_, Value::Text(text) | Value::Name(text) | Value::Literal(text)) => put(text.as_bytes()),
        _ => {
            let mut room = [0; ROOM];
            match plain::write(value, &mut room) {
                Some(len) => put(&room[..len]),
                None => put(value.to_string().as_bytes()),
            }
        }
    }
}

/// Turns rows into a Parquet file.
pub(super) struct Encoder {
    file: SerializedFileWriter<Vec<u8>>,
    columns: Vec<Pending>,
    rows: usize,
    bytes: usize,
}

/// One column of the row group that is being filled.
#[derive(Default)]
struct Pending {
    /// The length of each row's value, or `NULL`.
    lengths: Vec<u32>,
    values: Vec<u8>,
}

impl Encoder {
    /// Each column has a name, and the type that it had in the input or else its kind.
    pub fn new<'a>(
        columns: impl Iterator<Item = (&'a str, Kind, Option<&'a StoredType>)>,
    ) -> io::Result<Self> {
        let fields = columns.map(|(name, kind, stored)| {
            stored.map_or_else(|| column(name, kind), |stored| stored.column(name)).map(Arc::new)
        });
        let fields = fields.collect::<Result<Vec<_>>>()?;
        let columns = fields.iter().map(|_| Pending::default()).collect();
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(1)?))
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        let file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?;
        Ok(Self { file, columns, rows: 0, bytes: 0 })
    }

    /// Takes whole rows, and writes to `out` the row groups that they complete.
    pub fn write(&mut self, mut rows: &[u8], out: &mut Stream) -> io::Result<()> {
        while !rows.is_empty() {
            let before = rows.len();
            for column in &mut self.columns {
                rows = column.take(rows).ok_or_else(|| io::Error::other("a row is cut short"))?;
            }
            self.rows += 1;
            self.bytes += before - rows.len();
            if self.rows == GROUP_ROWS || self.bytes >= GROUP_BYTES {
                self.write_group(out)?;
            }
        }
        Ok(())
    }

    /// Writes the last row group and the footer.
    pub fn finish(mut self, mut out: Stream) -> io::Result<Stream> {
        if self.rows > 0 {
            self.write_group(&mut out)?;
        }
        out.write_all(&self.file.into_inner()?)?;
        Ok(out)
    }

    fn write_group(&mut self, out: &mut Stream) -> io::Result<()> {
        let mut group = self.file.next_row_group()?;
        for column in &mut self.columns {
            let Some(mut writer) = group.next_column()? else { break };
            column.encode(writer.untyped())?;
            writer.close()?;
        }
        group.close()?;
        (self.rows, self.bytes) = (0, 0);
        self.file.flush()?;
        out.write_all(self.file.inner())?;
        self.file.inner_mut().clear();
        Ok(())
    }
}

fn column(name: &str, kind: Kind) -> Result<Type> {
    let (physical, logical) = match kind {
        Kind::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Kind::Integer => (Physical::INT64, None),
        Kind::Decimal => (Physical::DOUBLE, None),
        Kind::Boolean => (Physical::BOOLEAN, None),
    };
    let column = Type::primitive_type_builder(name, physical);
    column.with_repetition(Repetition::OPTIONAL).with_logical_type(logical).build()
}

impl Pending {
    /// Takes the first field of `rows`, and returns the rest.
    fn take<'a>(&mut self, rows: &'a [u8]) -> Option<&'a [u8]> {
        let (length, rest) = rows.split_first_chunk()?;
        let length = u32::from_ne_bytes(*length);
        self.lengths.push(length);
        let (value, rest) =
            rest.split_at_checked(if length == NULL { 0 } else { length as usize })?;
        self.values.extend_from_slice(value);
        Some(rest)
    }

    /// Gives all rows to `writer`, and forgets them.
    fn encode(&mut self, writer: &mut ColumnWriter<'_>) -> Result<()> {
        let values = Bytes::from(mem::take(&mut self.values));
        let shared = |value: &[u8]| ByteArray::from(values.slice_ref(value));
        let rows = (&self.lengths[..], &values[..]);
        match writer {
            ColumnWriter::BoolColumnWriter(to) => encode(to, rows, |it| Ok(it != [0])),
            ColumnWriter::Int32ColumnWriter(to) => encode(to, rows, number(i32::from_ne_bytes)),
            ColumnWriter::Int64ColumnWriter(to) => encode(to, rows, number(i64::from_ne_bytes)),
            ColumnWriter::Int96ColumnWriter(to) => encode(to, rows, number(int96)),
            ColumnWriter::FloatColumnWriter(to) => encode(to, rows, number(f32::from_ne_bytes)),
            ColumnWriter::DoubleColumnWriter(to) => encode(to, rows, number(f64::from_ne_bytes)),
            ColumnWriter::ByteArrayColumnWriter(to) => encode(to, rows, |it| Ok(shared(it))),
            ColumnWriter::FixedLenByteArrayColumnWriter(to) => {
                encode(to, rows, |it| Ok(shared(it).into()))
            }
        }?;
        // The memory comes back unless a statistic still points into it.
        self.values = values.try_into_mut().map(Vec::from).unwrap_or_default();
        self.values.clear();
        self.lengths.clear();
        Ok(())
    }
}

fn encode<T: DataType>(
    writer: &mut ColumnWriterImpl<'_, T>,
    (lengths, mut bytes): (&[u32], &[u8]),
    convert: impl Fn(&[u8]) -> Result<T::T>,
) -> Result<()> {
    let (mut values, mut levels) = (Vec::new(), Vec::new());
    for batch in lengths.chunks(BATCH_ROWS) {
        levels.extend(batch.iter().map(|&length| i16::from(length != NULL)));
        for &length in batch.iter().filter(|&&length| length != NULL) {
            let (value, rest) = bytes.split_at(length as usize);
            values.push(convert(value)?);
            bytes = rest;
        }
        writer.write_batch(&values, Some(&levels), None)?;
        values.clear();
        levels.clear();
    }
    Ok(())
}

fn number<const N: usize, T>(convert: impl Fn([u8; N]) -> T) -> impl Fn(&[u8]) -> Result<T> {
    move |bytes| Ok(convert(bytes.try_into().map_err(io::Error::other)?))
}

fn int96(bytes: [u8; 12]) -> Int96 {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect::<Vec<_>>().into()
}
