//! The files of a zip archive.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use deflate64::Deflate64Decoder;
use flate2::{CrcReader, bufread::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive, result::ZipError};

use super::archive::guard;
use super::readers::{Stream, Taken, buffered, counted, from_fn};
use crate::input::ReadError;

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

/// The content of the only file in `archive`.
pub fn only_file(archive: File, taken: Taken) -> io::Result<Stream> {
    let mend = "give its path on the command line, or unpack it";
    match &Zipped::all(&archive)?[..] {
        [] => refuse("is empty"),
        [only] => only.open(archive, taken),
        [a, b, ..] => refuse(&format!("holds several files ({:?}, {:?}); {mend}", a.name, b.name)),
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

    /// Each entry that is neither a folder nor a file that macOS has added.
    fn all(archive: &File) -> io::Result<Vec<Self>> {
        let mut directory = ZipArchive::new(BufReader::new(archive)).map_err(to_io)?;
        // The directory that was found is then another archive's, within this one or after it.
        if directory.offset() > 0 {
            return Err(io::Error::other("it is cut off, or joined to another"));
        } else if directory.has_duplicate_names() {
            return refuse("holds several files of one name; unpack it");
        }
        let mut files = Vec::new();
        for index in 0..directory.len() {
            let entry = directory.by_index_raw(index).map_err(to_io)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            let is_litter = name.starts_with("__MACOSX/") || name.ends_with(".DS_Store");
            if DOCUMENT_PARTS.iter().any(|part| name.starts_with(part)) {
                Err(ReadError::unsupported("this is a workbook or document; save it as CSV"))?;
            } else if entry.encrypted() {
                return refuse("is encrypted; unpack it");
            } else if !is_litter && !name.ends_with('/') {
                let start = entry.data_start().ok_or(io::ErrorKind::InvalidData)?;
                let (size, method) = (entry.compressed_size(), entry.compression());
                files.push(Self { name, start, size, method, checksum: entry.crc32() });
            }
        }
        Ok(files)
    }

    pub(super) fn open(&self, mut archive: File, taken: Taken) -> io::Result<Stream> {
        archive.seek(SeekFrom::Start(self.start))?;
        let data = buffered(counted(archive.take(self.size), taken.clone()));
        let content: Stream = match self.method {
            CompressionMethod::STORE => Box::new(data),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(data)),
            CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::with_buffer(data)),
            _ => return refuse("is compressed in a way that is not supported; unpack it"),
        };
        let (mut content, checksum) = (CrcReader::new(content), self.checksum);
        let checked = from_fn(move |buffer| match content.read(buffer)? {
            0 if content.crc().sum() != checksum => Err(io::Error::other("wrong checksum")),
            read => Ok(read),
        });
        Ok(guard("zip", checked, taken))
    }
}

fn to_io(error: ZipError) -> io::Error {
    // Only the crate's words tell that the directory, which ends an archive, is missing.
    let is_cut = |it: &str| it == "Could not find EOCD" || it.starts_with("Unexpected end");
    match error {
        ZipError::Io(error) => error,
        ZipError::InvalidArchive(cause) if is_cut(&cause) => io::ErrorKind::UnexpectedEof.into(),
        _ => error.into(),
    }
}

fn refuse<T>(cause: &str) -> io::Result<T> {
    Err(ReadError::unsupported(format!("the zip archive {cause}")).into())
}
