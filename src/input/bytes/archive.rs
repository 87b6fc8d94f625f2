//! Compressed input: gzip, zstd and zip.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use flate2::bufread::MultiGzDecoder;

use super::stream::{Input, spool};
use super::zip::only_file;
use crate::input::error::{ReadError, ReadErrorKind};

/// Past this many bytes, an archive may expand to at most `RATIO_LIMIT` times its size. Real
/// collections expand less than tenfold.
const FREE_BYTES: u64 = 1 << 30;
const RATIO_LIMIT: u64 = 1000;

#[derive(Clone, Copy)]
pub enum Archive {
    Gzip,
    Zstd,
    Zip,
}

impl Archive {
    /// The kind of archive that starts with these bytes.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // The second is a skippable frame, with which pzstd starts.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => None,
        }
    }

    /// Decompresses `input`, which may be all of a `file`. `taken` counts the bytes read.
    pub fn open(
        self,
        input: Input,
        file: Option<File>,
        taken: Arc<AtomicU64>,
    ) -> io::Result<Input> {
        let input = BufReader::with_capacity(64 << 10, input);
        let decoder: Input = match self {
            Self::Gzip => Box::new(MultiGzDecoder::new(input)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(input)?),
            Self::Zip => {
                let file = file.map_or_else(|| spool(input, "zip"), Ok)?;
                // The reading starts over, in the file.
                taken.store(0, Ordering::Relaxed);
                only_file(file, taken.clone()).map_err(|error| self.explain(error))?
            }
        };
        Ok(self.guard(decoder, taken))
    }

    /// Limits how far `decoder` may expand, and words its errors.
    pub fn guard(self, decoder: Input, taken: Arc<AtomicU64>) -> Input {
        Box::new(Guarded { archive: self, decoder, taken, given: 0 })
    }

    /// Puts a decoder's error in a user's words.
    fn explain(self, error: io::Error) -> io::Error {
        let is_ours = error.get_ref().is_some_and(|inner| inner.is::<ReadError>());
        if is_ours || error.raw_os_error().is_some() {
            return error;
        }
        let name = match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Zip => "zip",
        };
        let cause = match error.kind() {
            io::ErrorKind::UnexpectedEof => format!("the {name} archive is cut off"),
            _ => format!("the {name} archive cannot be unpacked: {error}"),
        };
        io::Error::other(ReadError::new(ReadErrorKind::Damaged, cause))
    }
}

struct Guarded {
    archive: Archive,
    decoder: Input,
    taken: Arc<AtomicU64>,
    given: u64,
}

impl Read for Guarded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given > FREE_BYTES && self.given / RATIO_LIMIT > self.taken.load(Ordering::Relaxed)
        {
            let cause = format!(
                "the archive expands past the limit of {RATIO_LIMIT} times its size; \
                 if it is meant to, unpack it into a pipe"
            );
            return Err(io::Error::other(ReadError::limit(cause)));
        }
        let read = self.decoder.read(buffer).map_err(|error| self.archive.explain(error))?;
        self.given += read as u64;
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expansion_is_limited_only_when_both_large_and_steep() {
        let reads = |taken: u64, given| {
            let (decoder, taken) = (Box::new(io::repeat(b'1')), Arc::new(taken.into()));
            let result = Guarded { archive: Archive::Zstd, decoder, taken, given }.read(&mut [0]);
            result.map_err(|error| ReadError::from(error).kind())
        };
        assert_eq!(reads(100, FREE_BYTES), Ok(1));
        assert_eq!(reads(FREE_BYTES / 100, 2 * FREE_BYTES), Ok(1));
        assert_eq!(reads(FREE_BYTES / 1000, 2 * FREE_BYTES), Err(ReadErrorKind::Limit));
    }
}
