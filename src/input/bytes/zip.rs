//! The files of a zip archive.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::stream::{Counted, Input};
use crate::input::error::{ReadError, ReadErrorKind};

/// How the names start by which workbooks and documents, which are zip archives too, are known.
const DOCUMENT_PARTS: [&str; 5] = ["[Content_Types].xml", "mimetype", "_rels/", "xl/", "docProps/"];

/// A file in an archive. The crate's own readers borrow the directory, and could not be handed on.
#[derive(Clone)]
pub struct Zipped {
    pub(in crate::input) name: String,
    /// Its place in the archive, and its size there.
    start: u64,
    pub(super) size: u64,
    method: CompressionMethod,
    checksum: u32,
}

/// The content of the only file in `archive`. `taken` counts its bytes as they are stored.
pub fn only_file(archive: File, taken: Arc<AtomicU64>) -> io::Result<Input> {
    match &Zipped::all(&archive)?[..] {
        [] => Err(unsupported("the zip archive is empty")),
        [only] => only.open(archive, taken),
        [first, second, ..] => Err(unsupported(format!(
            "the zip archive holds several files ({:?}, {:?}); give its name to the command line, or unpack it",
            first.name, second.name
        ))),
    }
}

impl Zipped {
    /// The files of the archive at `path`, or none if it is not one that can be read.
    pub(in crate::input) fn all_at(path: &Path) -> Vec<Self> {
        let read = || {
            let (mut archive, mut magic) = (File::open(path)?, [0; 2]);
            archive.read_exact(&mut magic)?;
            if &magic == b"PK" { Self::all(&archive) } else { Ok(Vec::new()) }
        };
        path.is_file().then(read).and_then(Result::ok).unwrap_or_default()
    }

    /// Whether these are the arrays of a `.npz` file, which are the columns of one input.
    pub(in crate::input) fn are_arrays(files: &[Self]) -> bool {
        !files.is_empty() && files.iter().all(|file| file.name.ends_with(".npy"))
    }

    /// Each entry that is neither a folder nor a desktop's litter.
    fn all(archive: &File) -> io::Result<Vec<Self>> {
        let mut directory = ZipArchive::new(BufReader::new(archive)).map_err(to_io)?;
        // The directory that was found is then another archive's, within this one or after it.
        if directory.offset() > 0 {
            return Err(io::Error::other("it is cut off, or joined to another"));
        }
        if directory.has_duplicate_names() {
            return Err(unsupported("the zip archive holds several files of one name; unpack it"));
        }
        let mut files = Vec::new();
        for index in 0..directory.len() {
            let entry = directory.by_index_raw(index).map_err(to_io)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if DOCUMENT_PARTS.iter().any(|part| name.starts_with(part)) {
                return Err(unsupported("this is a workbook or document; save it as CSV"));
            }
            if entry.encrypted() {
                return Err(unsupported("the zip archive is encrypted; unpack it"));
            }
            if !(name.ends_with('/')
                || name.starts_with("__MACOSX/")
                || name.ends_with(".DS_Store"))
            {
                let start = entry.data_start().ok_or(io::ErrorKind::InvalidData)?;
                let (size, method, checksum) =
                    (entry.compressed_size(), entry.compression(), entry.crc32());
                files.push(Self { name, start, size, method, checksum });
            }
        }
        Ok(files)
    }

    pub(super) fn open(&self, mut archive: File, taken: Arc<AtomicU64>) -> io::Result<Input> {
        archive.seek(SeekFrom::Start(self.start))?;
        let data = Counted { input: archive.take(self.size), taken };
        let data = BufReader::with_capacity(64 << 10, data);
        let content: Input = match self.method {
            CompressionMethod::STORE => Box::new(data),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(data)),
            CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::with_buffer(data)),
            _ => return Err(unsupported("the zip archive uses a rare method; unpack it")),
        };
        Ok(Box::new(Checked { content: CrcReader::new(content), checksum: self.checksum }))
    }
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
