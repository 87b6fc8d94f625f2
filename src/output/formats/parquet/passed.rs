//! The columns that are passed on from a Parquet file, with their types.

use std::io;
use std::sync::Arc;

use arrow_schema::{Field, Schema};
use parquet::arrow::ArrowSchemaConverter;
use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::basic::Compression;
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use crate::output::array::Array;
use crate::stored::StoredType;

/// Other readers know a date only in Parquet's own type.
pub fn converter() -> ArrowSchemaConverter<'static> {
    ArrowSchemaConverter::new().with_coerce_types(true)
}

/// A chunk for each of the column's leaves.
pub fn encode(array: &Array, field: Field, stored: &StoredType) -> Result<Vec<ArrowColumnChunk>> {
    let schema = Arc::new(Schema::new([Arc::new(field)]));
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
