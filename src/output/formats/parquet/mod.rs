//! Parquet files. Row groups are cut by their own count and size, so the file does not depend on
//! where pages ended.

mod categories;
mod chunk;
mod infer;
mod passed;

use std::io::{self, Write};
use std::mem;

use arrow_schema::extension::Json;
use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::add_encoded_arrow_schema_to_metadata;
use parquet::arrow::arrow_writer::ArrowColumnChunk;
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::ColumnDescPtr;

use self::chunk::ColumnChunk;
use crate::background::Background;
use crate::output::file::Encoder;
use crate::output::{Array, Page, Typed};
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
pub(super) struct ParquetEncoder {
    columns: Vec<ParquetColumn>,
    /// It starts with the first row group, which shows the types of JSON's values.
    file: Option<SerializedFileWriter<Vec<u8>>>,
    /// The row group that is being filled.
    group: Vec<Array>,
    encoding: Background<Vec<Encoded>>,
}

/// One column of a row group.
enum Encoded {
    Own(Box<ColumnChunk>),
    Passed(Vec<ArrowColumnChunk>),
}

#[derive(Clone)]
struct ParquetColumn {
    chosen: Chosen,
    /// Its type, if it is carried as it was stored.
    stored: Option<StoredType>,
}

impl ParquetEncoder {
    pub fn new(chosen: &[Chosen], kept_types: &[Option<StoredType>]) -> io::Result<Self> {
        let stored = |it: &Chosen| match it.column {
            Column::Kept(place) => kept_types.get(place)?.clone(),
            _ => None,
        };
        let group = chosen.iter().map(|it| Array::new(it.kind)).collect();
        let columns =
            chosen.iter().map(|it| ParquetColumn { chosen: it.clone(), stored: stored(it) });
        let encoding = Background::new(MOST_GROUPS_AT_ONCE);
        let file = Self { columns: columns.collect(), file: None, group, encoding };
        // A type that Parquet cannot have is refused before any work.
        file.start()?;
        Ok(file)
    }

    fn start(&self) -> io::Result<SerializedFileWriter<Vec<u8>>> {
        let fields = Vec::from_iter(self.columns.iter().map(ParquetColumn::encoded_field));
        let schema = passed::converter().schema_root("schema").convert(&Schema::new(fields))?;
        let mut properties = WriterProperties::builder()
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        if let Some(stored) = self.columns.iter().find_map(|it| it.stored.as_ref()) {
            let fields = self.columns.iter().map(ParquetColumn::field);
            // What pandas notes of its columns holds only while they are all there.
            let has = |name: &String| self.columns.iter().any(|it| it.chosen.name == *name);
            let is_whole = stored.schema.fields().iter().all(|field| has(field.name()));
            let notes =
                if is_whole { stored.schema.metadata().clone() } else { Default::default() };
            let described = Schema::new_with_metadata(Vec::from_iter(fields), notes);
            add_encoded_arrow_schema_to_metadata(&described, &mut properties);
        }
        Ok(SerializedFileWriter::new(Vec::new(), schema.root_schema_ptr(), properties.into())?)
    }

    /// Starts to encode the row group that has been filled.
    fn write_group(&mut self) -> io::Result<()> {
        for (ParquetColumn { chosen: it, .. }, array) in self.columns.iter_mut().zip(&self.group) {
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
        let job = move || {
            let parts = columns.into_iter().zip(arrays).zip(leaves);
            parts
                .map(|((it, array), (_, leaf))| it.encode(array, leaf, properties.clone()))
                .collect()
        };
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

impl Encoder for ParquetEncoder {
    fn write(&mut self, Page { arrays, .. }: &Page, out: &mut dyn Write) -> io::Result<()> {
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
        let Some(file) = &mut self.file else { return Ok(()) };
        file.flush()?;
        out.write_all(&mem::take(file.inner_mut()))
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Write) -> io::Result<()> {
        if rows_in(&self.group) > 0 {
            self.write_group()?;
        }
        while let Some(chunks) = self.encoding.next()? {
            self.append(chunks)?;
        }
        out.write_all(&self.file.take().map_or_else(|| self.start(), Ok)?.into_inner()?)
    }
}

impl ParquetColumn {
    /// How Arrow's metadata describes it.
    fn field(&self) -> Field {
        let own = match self.chosen.kind {
            Kind::Text | Kind::Board | Kind::Json => DataType::Utf8,
            Kind::Integer => DataType::Int64,
            Kind::Decimal => DataType::Float64,
            Kind::Boolean => DataType::Boolean,
        };
        let stored = self.stored.as_ref().map(|it| it.field.clone());
        stored.unwrap_or(Field::new("", own, true)).with_name(&self.chosen.name)
    }

    /// The same with the type that its values are encoded as.
    fn encoded_field(&self) -> Field {
        match &self.stored {
            Some(stored) => self.field().with_data_type(stored.decoded.clone()),
            None if self.chosen.kind == Kind::Json => {
                self.field().with_extension_type(Json::default())
            }
            None => self.field(),
        }
    }

    fn encode(
        self,
        array: Array,
        leaf: ColumnDescPtr,
        properties: WriterPropertiesPtr,
    ) -> io::Result<Encoded> {
        if let Some(stored) = self.stored.as_ref().filter(|it| !it.is_text()) {
            return Ok(Encoded::Passed(passed::encode(&array, self.encoded_field(), stored)?));
        }
        let categories = self.stored.map(|it| it.categories).unwrap_or_default();
        let chunk =
            ColumnChunk::new(with_kind(array, &self.chosen)?, &categories, leaf, properties);
        Ok(Encoded::Own(chunk?.into()))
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
            "the column {name:?} holds {value}, unlike its first rows, and a column of Parquet \
             has only one type; write JSON Lines (.jsonl)"
        ))
    })
}

fn rows_in(arrays: &[Array]) -> usize {
    arrays.first().map_or(0, |array| array.present.len())
}
