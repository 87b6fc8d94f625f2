//! Compressing an output, as its name asks. The bytes do not depend on the number of threads.

use std::io::{self, Write};
use std::mem;
use std::path::Path;

use zstd::zstd_safe::CParameter;

use super::disk::Disk;
use super::gzip::Gzip;

/// An encoder's bytes can depend on how its input was cut, so it is always cut at this size.
const BLOCK: usize = 1 << 20;

/// Each holds a few blocks, so this bounds the memory.
pub(super) const MOST_THREADS: usize = 32;

/// Digits repeat only by chance, so a small hash table compresses as well, and faster.
pub(super) const ZSTD_SETTINGS: [CParameter; 2] =
    [CParameter::CompressionLevel(1), CParameter::HashLog(12)];

/// A file, and the compression on the way to it.
pub(super) enum Compressor {
    Plain(Disk),
    /// With the block that is being filled.
    Encoded(Box<Codec>, Vec<u8>),
}

pub(super) enum Codec {
    Gzip(Gzip),
    Zstd { encoder: zstd::Encoder<'static, Disk>, has_threads: bool },
}

impl Compressor {
    /// Compresses if `name` ends in `.gz` or `.zst`.
    pub(super) fn new(file: Disk, name: &Path) -> io::Result<Self> {
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        let encoder = match extension.to_str() {
            Some("gz") => Codec::Gzip(Gzip::new(file)?),
            Some("zst") => {
                let mut encoder = zstd::Encoder::new(file, 1)?;
                let own = [CParameter::ChecksumFlag(true), CParameter::JobSize(BLOCK as u32)];
                ZSTD_SETTINGS
                    .into_iter()
                    .chain(own)
                    .try_for_each(|it| encoder.set_parameter(it))?;
                Codec::Zstd { encoder, has_threads: false }
            }
            _ => return Ok(Self::Plain(file)),
        };
        Ok(Self::Encoded(encoder.into(), Vec::new()))
    }

    pub(super) fn write_all(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let (encoder, block) = match self {
            Self::Plain(file) => return file.write_all(bytes),
            Self::Encoded(encoder, block) => (encoder, block),
        };
        while let Some(head) = bytes.split_off(..BLOCK - block.len()) {
            block.extend_from_slice(head);
            encoder.take(block)?;
        }
        block.extend_from_slice(bytes);
        Ok(())
    }

    pub(super) fn finish(self) -> io::Result<Disk> {
        let (mut encoder, mut block) = match self {
            Self::Plain(file) => return Ok(file),
            Self::Encoded(encoder, block) => (encoder, block),
        };
        encoder.take(&mut block)?;
        match *encoder {
            Codec::Gzip(gzip) => gzip.finish(),
            Codec::Zstd { encoder, .. } => encoder.finish(),
        }
    }
}

impl Codec {
    fn take(&mut self, block: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Gzip(gzip) => gzip.write_block(mem::replace(block, Vec::with_capacity(BLOCK))),
            Self::Zstd { encoder, has_threads } => {
                // Outputs are opened before the run's threads are counted.
                if !mem::replace(has_threads, true) {
                    encoder.multithread(rayon::current_num_threads().min(MOST_THREADS) as u32)?;
                }
                encoder.write_all(block).map(|()| block.clear())
            }
        }
    }
}
