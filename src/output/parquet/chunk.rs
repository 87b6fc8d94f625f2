//! One column of one row group, encoded and compressed.

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::column::writer::{
    ColumnCloseResult, ColumnWriter, ColumnWriterImpl, get_column_writer,
};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use crate::output::array::{Array, Typed};
use crate::output::compress::ZSTD_SETTINGS;
use crate::stored::NestedEntry;

/// How many rows are handed to the `parquet` crate at once.
const BATCH_ROWS: usize = 1024;

pub struct Chunk {
    pub bytes: Bytes,
    pub summary: ColumnCloseResult,
}

impl Chunk {
    /// The `properties` must ask for no compression.
    pub fn new(
        array: Array,
        is_nested: bool,
        column: ColumnDescPtr,
        properties: WriterPropertiesPtr,
    ) -> Result<Self> {
        let (mut out, mut zstd) = (TrackedWrite::new(Vec::new()), zstd::bulk::Compressor::new(1)?);
        ZSTD_SETTINGS.into_iter().try_for_each(|setting| zstd.set_parameter(setting))?;
        let pages = Compressing { pages: SerializedPageWriter::new(&mut out), zstd };
        let mut writer = get_column_writer(column, properties, Box::new(pages));
        encode(array, is_nested, &mut writer)?;
        let mut summary = writer.close()?;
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

fn encode(
    Array { present, values }: Array,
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
            let mut text = all.into_flattened();
            text.iter_mut().for_each(|it| *it = if *it == 0 { b'.' } else { b'0' + *it });
            let text = Bytes::from(text);
            return put(to, flat(), |at| Ok(text.slice(81 * at..81 * (at + 1)).into()));
        }
        (Typed::Bytes { offsets, bytes, .. }, _) => (offsets, bytes),
        _ => unreachable!("a column's type comes from its kind"),
    };
    // Text, or a kept value as it was stored.
    let all = Bytes::from(bytes.into_vec());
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
    Ok(bytes.try_into().map_err(std::io::Error::other)?)
}

fn int96(bytes: [u8; 12]) -> Int96 {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect::<Vec<_>>().into()
}
