//! The columns that are passed on from a Parquet file, with their types.

use std::io;
use std::sync::Arc;

use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::ArrowSchemaConverter;
use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::basic::Compression;
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::TypePtr;

use crate::output::array::Array;
use crate::rows::{Chosen, Kind};
use crate::stored::StoredType;

/// The field that Arrow's metadata has for a column.
pub fn described(chosen: &Chosen, stored: Option<&StoredType>) -> Field {
    let own = match chosen.kind {
        Kind::Text | Kind::Board | Kind::Json => DataType::Utf8,
        Kind::Integer => DataType::Int64,
        Kind::Decimal => DataType::Float64,
        Kind::Boolean => DataType::Boolean,
    };
    stored.map_or_else(|| Field::new("", own, true), |it| it.field.clone()).with_name(&chosen.name)
}

/// The field that its arrays have.
fn schema(name: &str, stored: &StoredType) -> Schema {
    Schema::new([Arc::new(
        stored.field.clone().with_name(name).with_data_type(stored.decoded.clone()),
    )])
}

/// Other readers know a date only in Parquet's own type.
fn converter() -> ArrowSchemaConverter<'static> {
    ArrowSchemaConverter::new().with_coerce_types(true)
}

pub fn parquet_type(name: &str, stored: &StoredType) -> Result<TypePtr> {
    let converted = converter().convert(&schema(name, stored))?;
    Ok(converted.root_schema().get_fields()[0].clone())
}

/// A chunk for each of the column's leaves.
pub fn encode(array: &Array, name: &str, stored: &StoredType) -> Result<Vec<ArrowColumnChunk>> {
    let schema = Arc::new(schema(name, stored));
    let root = converter().convert(&schema)?.root_schema_ptr();
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(Default::default()))
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true);
    let file = SerializedFileWriter::new(io::sink(), root, properties.build().into())?;
    let writers =
        ArrowRowGroupWriterFactory::try_new(&file, schema.clone())?.create_column_writers(0)?;
    let leaves = compute_leaves(schema.field(0), &stored.decode(array.byte_rows())?)?;
    let mut chunks = Vec::new();
    for (mut writer, leaf) in writers.into_iter().zip(leaves) {
        writer.write(&leaf)?;
        chunks.push(writer.close()?);
    }
    Ok(chunks)
}
