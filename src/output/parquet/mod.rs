//! Parquet files. Row groups are cut by their own count and size, so the file does not depend on
//! where pages ended.

mod infer;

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
use super::text::Printable;
use crate::rows::{Chosen, Column, Kind};
use crate::stored::{NestedEntry, StoredType};

/// A row group ends with this many rows, or bytes. It is what the encoder holds in memory.
const GROUP_ROWS: usize = 100_000;
const GROUP_BYTES: usize = 24 << 20;
/// A column whose distinct values outgrow this, as boards soon do, goes on without a dictionary.
const DICTIONARY_BYTES: usize = 32 << 10;
/// How many rows are handed to the `parquet` crate at once.
const BATCH_ROWS: usize = 1024;

/// Turns arrays into a Parquet file.
pub(super) struct Encoder {
    /// With the type of each that is carried as it was stored.
    columns: Vec<(Chosen, Option<StoredType>)>,
    /// It starts with the first row group, which shows the types of JSON's values.
    file: Option<SerializedFileWriter<Vec<u8>>>,
    /// The row group that is being filled.
    group: Vec<Array>,
}

impl Encoder {
    pub fn new(columns: &[Chosen], kept_types: &[Option<StoredType>]) -> io::Result<Self> {
        let stored = |it: &Chosen| match it.column {
            Column::Kept(place) => kept_types.get(place)?.clone(),
            _ => None,
        };
        let group = columns.iter().map(|it| Array::new(it.kind)).collect();
        let columns = columns.iter().map(|it| (it.clone(), stored(it))).collect();
        let encoder = Self { columns, file: None, group };
        encoder.start()?;
        Ok(encoder)
    }

    fn start(&self) -> io::Result<SerializedFileWriter<Vec<u8>>> {
        let field = |(Chosen { name, kind, .. }, stored): &(Chosen, Option<StoredType>)| {
            stored.as_ref().map_or_else(|| field(name, *kind), |stored| stored.column(name))
        };
        let group = |(_, stored): &(Chosen, Option<StoredType>)| stored.as_ref()?.group.clone();
        let groups =
            self.columns.chunk_by(|one, next| group(one).is_some() && group(one) == group(next));
        let fields = groups.map(|leaves| field(&leaves[0]).map(Arc::new)).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(1)?))
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        let file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?;
        match file.schema_descr().num_columns() == self.columns.len() {
            true => Ok(file),
            false => Err(io::Error::other("a part of a struct cannot be replaced")),
        }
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
        let Some(file) = &mut self.file else { return Ok(Vec::new()) };
        file.flush()?;
        Ok(std::mem::take(file.inner_mut()))
    }

    /// The last row group and the footer.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        if rows_in(&self.group) > 0 {
            self.write_group()?;
        }
        Ok(self.file.take().map_or_else(|| self.start(), Ok)?.into_inner()?)
    }

    fn write_group(&mut self) -> io::Result<()> {
        for ((it, _), array) in self.columns.iter_mut().zip(&self.group) {
            if self.file.is_none() && it.kind == Kind::Json && matches!(it.column, Column::Kept(_))
            {
                it.kind = infer::kind_of(array);
            }
        }
        let file = self.file.take().map_or_else(|| self.start(), Ok)?;
        let mut group = self.file.insert(file).next_row_group()?;
        for ((Chosen { name, kind, .. }, stored), array) in self.columns.iter().zip(&mut self.group)
        {
            let Some(mut writer) = group.next_column()? else { break };
            let is_inferred =
                *kind != Kind::Json && matches!(array.values, Typed::Bytes { is_json: true, .. });
            let typed =
                is_inferred.then(|| infer::convert(array, *kind)).transpose().map_err(|value| {
                    io::Error::other(format!(
                        "the column {name:?} holds {}, unlike its first rows; write JSON Lines",
                        Printable(value)
                    ))
                })?;
            let is_nested = stored.as_ref().is_some_and(|it| it.group.is_some());
            encode(typed.as_ref().unwrap_or(array), is_nested, writer.untyped())?;
            writer.close()?;
            array.clear();
        }
        Ok(group.close().map(drop)?)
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

fn encode(
    Array { present, values }: &Array,
    is_nested: bool,
    writer: &mut ColumnWriter<'_>,
) -> Result<()> {
    use ColumnWriter::*;
    let flat = || present.iter().enumerate().map(|(row, &is_present)| (is_present.into(), 0, row));
    let (offsets, bytes) = match (values, &mut *writer) {
        (Typed::Integers(all), Int64ColumnWriter(to)) => return put(to, flat(), |at| Ok(all[at])),
        (Typed::Decimals(all), DoubleColumnWriter(to)) => return put(to, flat(), |at| Ok(all[at])),
        (Typed::Booleans(all), BoolColumnWriter(to)) => return put(to, flat(), |at| Ok(all[at])),
        (Typed::Boards(all), ByteArrayColumnWriter(to)) => {
            let symbol = |&value: &u8| if value == 0 { b'.' } else { b'0' + value };
            let text: Bytes = all.as_flattened().iter().map(symbol).collect();
            return put(to, flat(), |at| Ok(text.slice(81 * at..81 * (at + 1)).into()));
        }
        (Typed::Bytes { offsets, bytes, .. }, _) => (offsets, bytes.as_bytes()),
        _ => unreachable!("a column's type comes from its kind"),
    };
    // Text, or a kept value as it was stored.
    let all = Bytes::copy_from_slice(bytes);
    let entries: &mut dyn Iterator<Item = _> = match is_nested {
        true => &mut NestedEntry::read_all(&all).map(|it| (it.definition, it.repetition, it.value)),
        false => &mut flat()
            .map(|(level, _, at)| (level, 0, &all[offsets[at] as usize..offsets[at + 1] as usize])),
    };
    let shared = |value| ByteArray::from(all.slice_ref(value));
    match writer {
        BoolColumnWriter(to) => put(to, entries, |it| Ok(it != [0])),
        Int32ColumnWriter(to) => put(to, entries, |it| sized(it).map(i32::from_ne_bytes)),
        Int64ColumnWriter(to) => put(to, entries, |it| sized(it).map(i64::from_ne_bytes)),
        Int96ColumnWriter(to) => put(to, entries, |it| sized(it).map(int96)),
        FloatColumnWriter(to) => put(to, entries, |it| sized(it).map(f32::from_ne_bytes)),
        DoubleColumnWriter(to) => put(to, entries, |it| sized(it).map(f64::from_ne_bytes)),
        ByteArrayColumnWriter(to) => put(to, entries, |it| Ok(shared(it))),
        FixedLenByteArrayColumnWriter(to) => put(to, entries, |it| Ok(shared(it).into())),
    }
}

/// Gives `writer` some entries: two levels each, and what makes its `value` if it has one.
fn put<T: DataType, V>(
    writer: &mut ColumnWriterImpl<'_, T>,
    entries: impl Iterator<Item = (i16, i16, V)>,
    value: impl Fn(V) -> Result<T::T>,
) -> Result<()> {
    let (mut entries, defined) = (entries.peekable(), writer.get_descriptor().max_def_level());
    while entries.peek().is_some() {
        let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
        // A batch must end where a row does.
        while let Some((definition, repetition, it)) =
            entries.next_if(|it| it.1 > 0 || definitions.len() < BATCH_ROWS)
        {
            definitions.push(definition);
            repetitions.push(repetition);
            values.extend((definition == defined).then(|| value(it)).transpose()?);
        }
        writer.write_batch(&values, Some(&definitions), Some(&repetitions))?;
    }
    Ok(())
}

fn sized<const N: usize>(bytes: &[u8]) -> Result<[u8; N]> {
    Ok(bytes.try_into().map_err(io::Error::other)?)
}

fn int96(bytes: [u8; 12]) -> Int96 {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect::<Vec<_>>().into()
}
