//! Compressed input: gzip, zstd and zip.

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::Ordering;

use flate2::bufread::MultiGzDecoder;

use super::readers::{Stream, Taken, buffered, from_fn, spool};
use super::zip::only_file;
use crate::input::{ReadError, Result};

/// Past this many bytes, an archive may expand to at most `RATIO_LIMIT` times its size. Real
/// collections expand less than tenfold.
const FREE_BYTES: u64 = 1 << 30;
const RATIO_LIMIT: u64 = 1000;

/// How an input is packed, by the name that messages give it.
type Packing = &'static str;

/// The kind of archive that starts with these bytes.
pub fn kind_of(start: &[u8]) -> Option<Packing> {
    match start {
        [0x1f, 0x8b, ..] => Some("gzip"),
        // The second is a skippable frame, with which pzstd starts.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some("zstd"),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some("zip"),
        _ => None,
    }
}

/// Decompresses `input`, which may be all of a `file`.
pub fn open(kind: Packing, input: Stream, file: Option<File>, taken: Taken) -> io::Result<Stream> {
    let decoder: Stream = match kind {
        "gzip" => Box::new(MultiGzDecoder::new(buffered(input))),
        "zstd" => Box::new(zstd::Decoder::with_buffer(buffered(input))?),
        _ => {
            let file = file.map_or_else(|| spool(input, kind), Ok)?;
            // The reading starts over, in the file.
            taken.store(0, Ordering::Relaxed);
            return only_file(file, taken).map_err(|error| explain(kind, error));
        }
    };
    Ok(guard(kind, decoder, taken))
}

/// Limits how far `decoder` may expand, and words its errors.
pub fn guard(kind: Packing, mut decoder: Stream, taken: Taken) -> Stream {
    let mut given = 0;
    from_fn(move |buffer| {
        check_expansion(taken.load(Ordering::Relaxed), given)?;
        let read = decoder.read(buffer).map_err(|error| explain(kind, error))?;
        given += read as u64;
        Ok(read)
    })
}

fn check_expansion(taken: u64, given: u64) -> Result<()> {
    if given > FREE_BYTES && given / RATIO_LIMIT > taken {
        let cause = format!("the archive expands past the limit of {RATIO_LIMIT} times its size");
        return Err(ReadError::limit(cause + "; if it is meant to, unpack it into a pipe"));
    }
    Ok(())
}

/// Puts a decoder's error in a user's words.
fn explain(kind: &str, error: io::Error) -> io::Error {
    let is_ours = error.get_ref().is_some_and(|inner| inner.is::<ReadError>());
    let cause = match error.kind() {
        _ if is_ours || error.raw_os_error().is_some() => return error,
        io::ErrorKind::Interrupted => return error,
        io::ErrorKind::UnexpectedEof => format!("the {kind} archive is cut off"),
        _ => format!("the {kind} archive cannot be unpacked: {error}"),
    };
    ReadError::damaged(cause).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expansion_is_limited_only_when_both_large_and_steep() {
        assert!(check_expansion(100, FREE_BYTES).is_ok());
        assert!(check_expansion(FREE_BYTES / 100, 2 * FREE_BYTES).is_ok());
        assert!(check_expansion(FREE_BYTES / 1000, 2 * FREE_BYTES).is_err());
    }
}
