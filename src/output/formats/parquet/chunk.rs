//! One column of one row group, encoded and compressed.

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::column::writer::{
    ColumnCloseResult, ColumnWriter, ColumnWriterImpl, get_column_writer,
};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use zstd::zstd_safe::{CParameter, ParamSwitch};

use crate::output::array::{Array, Typed};
use crate::output::compress::ZSTD_SETTINGS;

/// How many rows are handed to the `parquet` crate at once.
const BATCH_ROWS: usize = 1024;

/// Boards repeat only by chance. Without the search for repeats they take less room and less time.
const WITHOUT_REPEATS: [CParameter; 2] =
    [CParameter::TargetLength(1024), CParameter::LiteralCompressionMode(ParamSwitch::Enable)];

pub struct ColumnChunk {
    pub bytes: Bytes,
    pub summary: ColumnCloseResult,
}

impl ColumnChunk {
    /// The `properties` must ask for no compression.
    pub fn new(
        array: Array,
        categories: &[String],
        column: ColumnDescPtr,
        properties: WriterPropertiesPtr,
    ) -> Result<Self> {
        let (mut out, mut zstd) = (TrackedWrite::new(Vec::new()), zstd::bulk::Compressor::new(1)?);
        ZSTD_SETTINGS.into_iter().try_for_each(|setting| zstd.set_parameter(setting))?;
        if matches!(array.values, Typed::Boards(_)) {
            WITHOUT_REPEATS.into_iter().try_for_each(|setting| zstd.set_parameter(setting))?;
        }
        let mut pages = Compressing { pages: SerializedPageWriter::new(&mut out), zstd };
        let mut summary = if categories.is_empty() {
            let mut writer = get_column_writer(column, properties, Box::new(pages));
            encode(array, &mut writer)?;
            writer.close()?
        } else {
            super::categories::write(&array, categories, column, &mut pages)?
        };
        let codec = Compression::ZSTD(ZstdLevel::default());
        summary.metadata = summary.metadata.into_builder().set_compression(codec).build()?;
        Ok(Self { bytes: out.into_inner()?.into(), summary })
    }
}

/// The `parquet` crate takes a level of compression, but not the settings that suit boards.
struct Compressing<'a> {
    pages: SerializedPageWriter<'a, Vec<u8>>,
    zstd: zstd::bulk::Compressor<'static>,
}

impl PageWriter for Compressing<'_> {
    fn write_page(&mut self, plain: CompressedPage) -> Result<PageWriteSpec> {
        let mut page = plain.compressed_page().clone();
        let (Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) = &mut page else {
            unreachable!("the format's first version has no other pages");
        };
        *buf = self.zstd.compress(buf)?.into();
        self.pages.write_page(CompressedPage::new(page, plain.uncompressed_size()))
    }

    fn close(&mut self) -> Result<()> {
        self.pages.close()
    }
}

fn encode(Array { present, values }: Array, writer: &mut ColumnWriter<'_>) -> Result<()> {
    use ColumnWriter::*;
    match (values, writer) {
        (Typed::Integers(all), Int64ColumnWriter(to)) => put(to, &present, |at| all[at]),
        (Typed::Decimals(all), DoubleColumnWriter(to)) => put(to, &present, |at| all[at]),
        (Typed::Booleans(all), BoolColumnWriter(to)) => put(to, &present, |at| all[at]),
        (Typed::Boards(all), ByteArrayColumnWriter(to)) => {
            let mut text = all.into_flattened();
            text.iter_mut().for_each(|it| *it = if *it == 0 { b'.' } else { b'0' + *it });
            let text = Bytes::from(text);
            put(to, &present, |at| text.slice(81 * at..81 * (at + 1)).into())
        }
        (Typed::Bytes { offsets, bytes, .. }, ByteArrayColumnWriter(to)) => {
            let all = Bytes::from(bytes.into_vec());
            put(to, &present, |at| all.slice(offsets[at] as usize..offsets[at + 1] as usize).into())
        }
        _ => unreachable!("a column's type comes from its kind"),
    }
}

/// Gives `writer` the `value` of each row that has one.
fn put<T: DataType>(
    writer: &mut ColumnWriterImpl<'_, T>,
    present: &[bool],
    value: impl Fn(usize) -> T::T,
) -> Result<()> {
    for (number, batch) in present.chunks(BATCH_ROWS).enumerate() {
        let levels = Vec::from_iter(batch.iter().map(|&it| i16::from(it)));
        let rows = (number * BATCH_ROWS..).zip(batch).filter(|it| *it.1);
        writer.write_batch(&Vec::from_iter(rows.map(|it| value(it.0))), Some(&levels), None)?;
    }
    Ok(())
}
