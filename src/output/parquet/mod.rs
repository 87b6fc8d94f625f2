//! Parquet files. Row groups are cut by their own count and size, so the file does not depend on
//! where pages ended.

mod categories;
mod chunk;
mod infer;
mod passed;

use std::sync::Arc;
use std::{io, mem};

use arrow_schema::Schema;
use parquet::arrow::add_encoded_arrow_schema_to_metadata;
use parquet::arrow::arrow_writer::ArrowColumnChunk;
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use self::chunk::Chunk;
use super::array::{Array, Typed};
use crate::background::Background;
use crate::printable::Printable;
use crate::rows::{Chosen, Column, Kind};
use crate::stored::StoredType;

/// A row group ends with this many rows, or bytes. The encoder holds a few in memory.
const GROUP_ROWS: usize = 100_000;
const GROUP_BYTES: usize = 12 << 20;
const MOST_GROUPS_AT_ONCE: usize = 16;
/// A column whose distinct values outgrow this, as boards soon do, goes on without a dictionary.
const DICTIONARY_BYTES: usize = 32 << 10;

/// Turns arrays into a Parquet file.
pub(super) struct Encoder {
    /// With the type of each that is carried as it was stored.
    columns: Vec<(Chosen, Option<StoredType>)>,
    /// It starts with the first row group, which shows the types of JSON's values.
    file: Option<SerializedFileWriter<Vec<u8>>>,
    /// The row group that is being filled.
    group: Vec<Array>,
    encoding: Background<Vec<Encoded>>,
}

/// One column of a row group.
enum Encoded {
    Own(Box<Chunk>),
    Passed(Vec<ArrowColumnChunk>),
}

impl Encoder {
    pub fn new(columns: &[Chosen], kept_types: &[Option<StoredType>]) -> io::Result<Self> {
        let stored = |it: &Chosen| match it.column {
            Column::Kept(place) => kept_types.get(place)?.clone(),
            _ => None,
        };
        let group = columns.iter().map(|it| Array::new(it.kind)).collect();
        let columns = columns.iter().map(|it| (it.clone(), stored(it))).collect();
        let encoder =
            Self { columns, file: None, group, encoding: Background::new(MOST_GROUPS_AT_ONCE) };
        encoder.start()?;
        Ok(encoder)
    }

    fn start(&self) -> io::Result<SerializedFileWriter<Vec<u8>>> {
        let field =
            |(Chosen { name, kind, .. }, stored): &(Chosen, Option<StoredType>)| match stored {
                Some(stored) => passed::parquet_type(name, stored),
                None => field(name, *kind).map(Arc::new),
            };
        let fields = self.columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let mut properties = WriterProperties::builder()
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        if let Some(stored) = self.columns.iter().find_map(|it| it.1.as_ref()) {
            let fields =
                self.columns.iter().map(|(it, stored)| passed::described(it, stored.as_ref()));
            // What pandas notes of its columns holds only while they are all there.
            let has = |name: &String| self.columns.iter().any(|it| it.0.name == *name);
            let is_whole = stored.schema.fields().iter().all(|field| has(field.name()));
            let notes =
                if is_whole { stored.schema.metadata().clone() } else { Default::default() };
            let described = Schema::new_with_metadata(Vec::from_iter(fields), notes);
            add_encoded_arrow_schema_to_metadata(&described, &mut properties);
        }
        Ok(SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?)
    }

    /// Takes some rows, and returns the bytes of the row groups that are done.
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
        Ok(mem::take(file.inner_mut()))
    }

    /// The last row groups and the footer.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        if rows_in(&self.group) > 0 {
            self.write_group()?;
        }
        while let Some(chunks) = self.encoding.next()? {
            self.append(chunks)?;
        }
        Ok(self.file.take().map_or_else(|| self.start(), Ok)?.into_inner()?)
    }

    /// Starts to encode the row group that has been filled.
    fn write_group(&mut self) -> io::Result<()> {
        for ((it, _), array) in self.columns.iter_mut().zip(&self.group) {
            if self.file.is_none() && it.kind == Kind::Json && matches!(it.column, Column::Kept(_))
            {
                it.kind = infer::kind_of(array);
            }
        }
        let file = self.file.take().map_or_else(|| self.start(), Ok)?;
        let (schema, properties) = (file.schema_descr(), file.properties().clone());
        let mut leaves = Vec::from_iter(
            (0..schema.num_columns()).map(|at| (schema.get_column_root_idx(at), schema.column(at))),
        );
        leaves.dedup_by_key(|(root, _)| *root);
        self.file = Some(file);

        let next = self.group.iter().map(Array::empty_like).collect();
        let (arrays, columns) = (mem::replace(&mut self.group, next), self.columns.clone());
        let encode = move |((array, (chosen, stored)), (_, leaf)): (
            (_, (Chosen, Option<StoredType>)),
            _,
        )| {
            if let Some(stored) = stored.as_ref().filter(|it| !it.is_text()) {
                return Ok(Encoded::Passed(passed::encode(&array, &chosen.name, stored)?));
            }
            let categories = stored.map(|it| it.categories).unwrap_or_default();
            let chunk =
                Chunk::new(with_kind(array, &chosen)?, &categories, leaf, properties.clone())?;
            Ok(Encoded::Own(chunk.into()))
        };
        let job = || arrays.into_iter().zip(columns).zip(leaves).map(encode).collect();
        self.encoding.start(job)?.map_or(Ok(()), |chunks| self.append(chunks))
    }

    fn append(&mut self, chunks: Vec<Encoded>) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let mut group = file.next_row_group()?;
        for chunk in chunks {
            match chunk {
                Encoded::Own(it) => group.append_column(&it.bytes, it.summary)?,
                Encoded::Passed(all) => {
                    all.into_iter().try_for_each(|it| it.append_to_row_group(&mut group))?
                }
            }
        }
        Ok(group.close().map(drop)?)
    }
}

/// Gives JSON's values the kind that the first row group showed.
fn with_kind(array: Array, Chosen { name, kind, .. }: &Chosen) -> io::Result<Array> {
    if *kind == Kind::Json || !matches!(array.values, Typed::Bytes { is_json: true, .. }) {
        return Ok(array);
    }
    infer::convert(&array, *kind).map_err(|value| {
        let value = Printable(value);
        io::Error::other(format!(
            "the column {name:?} holds {value}, unlike its first rows; write JSON Lines"
        ))
    })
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
