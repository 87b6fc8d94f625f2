//! The files of a zip archive.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::stream::{Counted, Input};
use crate::input::{ReadError, ReadErrorKind};

/// How the names start by which workbooks and documents, which are zip archives too, are known.
const DOCUMENT_PARTS: [&str; 5] = ["[Content_Types].xml", "mimetype", "_rels/", "xl/", "docProps/"];

/// The content of the only file in `archive`. `taken` counts its bytes as they are stored.
pub fn only_file(archive: File, taken: Arc<AtomicU64>) -> io::Result<Input> {
    let several = |names| format!("the zip archive holds several files {names}; unpack it");
    let mut directory = ZipArchive::new(BufReader::new(&archive)).map_err(to_io)?;
    // The directory that was found is then another archive's, within this one or after it.
    if directory.offset() > 0 {
        return Err(io::Error::other("it is cut off, or joined to another"));
    }
    match &files(&directory)?[..] {
        [] => Err(unsupported("the zip archive is empty")),
        [(_, first), (_, second), ..] => {
            Err(unsupported(several(format!("({first:?}, {second:?})"))))
        }
        _ if directory.has_duplicate_names() => Err(unsupported(several("of one name".into()))),
        [(index, _)] => open(&mut directory, *index, archive.try_clone()?, taken),
    }
}

/// The index and name of each entry that is neither a folder nor a desktop's litter.
fn files(directory: &ZipArchive<impl Read + Seek>) -> io::Result<Vec<(usize, String)>> {
    let names = directory.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
    let mut files: Vec<_> = names.enumerate().collect();
    if files.iter().any(|(_, name)| DOCUMENT_PARTS.iter().any(|part| name.starts_with(part))) {
        return Err(unsupported("this is a workbook or document; save it as CSV"));
    }
    files.retain(|(_, name)| {
        !(name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store"))
    });
    Ok(files)
}

/// The crate's own readers borrow the directory, and so could not be handed on.
fn open(
    directory: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    mut archive: File,
    taken: Arc<AtomicU64>,
) -> io::Result<Input> {
    let entry = directory.by_index_raw(index).map_err(to_io)?;
    archive.seek(SeekFrom::Start(entry.data_start().ok_or(io::ErrorKind::InvalidData)?))?;
    let data = Counted { input: archive.take(entry.compressed_size()), taken, size: None };
    let data = BufReader::with_capacity(64 << 10, data);
    let content: Input = match entry.compression() {
        _ if entry.encrypted() => {
            return Err(unsupported("the zip archive is encrypted; unpack it"));
        }
        CompressionMethod::STORE => Box::new(data),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(data)),
        CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::with_buffer(data)),
        _ => return Err(unsupported("the zip archive uses a rare method; unpack it")),
    };
    Ok(Box::new(Checked { content: CrcReader::new(content), checksum: entry.crc32() }))
}

struct Checked {
    content: CrcReader<Input>,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.content.read(buffer)?;
        if read == 0 && !buffer.is_empty() && self.content.crc().sum() != self.checksum {
            return Err(io::Error::other("wrong checksum"));
        }
        Ok(read)
    }
}

fn to_io(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => error,
        // Only the crate's words tell that the directory, which ends an archive, is missing.
        ZipError::InvalidArchive(cause)
            if cause == "Could not find EOCD" || cause.starts_with("Unexpected end") =>
        {
            io::ErrorKind::UnexpectedEof.into()
        }
        _ => error.into(),
    }
}

fn unsupported(cause: impl Into<String>) -> io::Error {
    io::Error::other(ReadError::new(ReadErrorKind::Unsupported, cause))
}
