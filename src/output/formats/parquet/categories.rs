//! A categorical column. Readers take the order of its categories from its dictionary page, which
//! the `parquet` crate would fill only with the words in use, in the order of their first use.

use foldhash::HashMap;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescPtr;

use crate::output::array::Array;

pub fn write(
    array: &Array,
    categories: &[String],
    column: ColumnDescPtr,
    pages: &mut dyn PageWriter,
) -> Result<ColumnCloseResult> {
    let (mut numbers, mut dictionary) = (HashMap::default(), Vec::new());
    let mut number_of = |word| {
        let next = numbers.len() as u32;
        *numbers.entry(word).or_insert_with(|| {
            dictionary.extend([&(<[u8]>::len(word) as u32).to_le_bytes(), word].concat());
            next
        })
    };
    categories.iter().for_each(|word| _ = number_of(word.as_bytes()));
    let words = Vec::from_iter(array.byte_rows().flatten().map(number_of));
    let mut data = Vec::new();
    if column.max_def_level() > 0 {
        let levels = runs(&array.present, |is_present| [is_present.into()]);
        data.extend([&(levels.len() as u32).to_le_bytes(), &levels[..]].concat());
    }
    data.push(u32::BITS as u8);
    data.extend(runs(&words, u32::to_le_bytes));

    let rows = array.present.len();
    let mut write =
        |page: Page| pages.write_page(CompressedPage::new(page.clone(), page.buffer().len()));
    let first = write(Page::DictionaryPage {
        buf: dictionary.into(),
        num_values: numbers.len() as u32,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    })?;
    let second = write(Page::DataPage {
        buf: data.into(),
        num_values: rows as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    })?;
    let metadata = ColumnChunkMetaData::builder(column)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(rows as i64)
        .set_dictionary_page_offset(Some(first.offset as i64))
        .set_data_page_offset(second.offset as i64)
        .set_total_compressed_size((first.compressed_size + second.compressed_size) as i64)
        .set_total_uncompressed_size((first.uncompressed_size + second.uncompressed_size) as i64)
        .build()?;
    let (bytes_written, rows_written) = (first.bytes_written + second.bytes_written, rows as u64);
    Ok(ColumnCloseResult {
        bytes_written,
        rows_written,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    })
}

/// Parquet's run-length encoding. Runs this short have their length in one byte.
fn runs<T: Copy + PartialEq, const N: usize>(
    values: &[T],
    bytes: impl Fn(T) -> [u8; N],
) -> Vec<u8> {
    let runs = values.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(63));
    runs.flat_map(|run| [2 * run.len() as u8].into_iter().chain(bytes(run[0]))).collect()
}
