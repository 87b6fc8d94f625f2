//! Compressing an output, as its name asks.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

/// An encoder's bytes can depend on how its input was cut, so it is always cut at this size.
const BLOCK: usize = 128 << 10;

/// A file, and the compression on the way to it.
pub(super) enum Compressor {
    Plain(File),
    Gzip(Box<Blocks<GzEncoder<File>>>),
    Zstd(Box<Blocks<zstd::Encoder<'static, File>>>),
}

impl Compressor {
    /// Compresses if `name` ends in `.gz` or `.zst`.
    pub(super) fn new(file: File, name: &Path) -> io::Result<Self> {
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        // Low levels: on digits the higher ones are several times slower, for a few percent.
        Ok(match extension.to_str() {
            Some("gz") => {
                Self::Gzip(Blocks::new(GzEncoder::new(file, flate2::Compression::new(2))))
            }
            Some("zst") => {
                let mut encoder = zstd::Encoder::new(file, 1)?;
                encoder.include_checksum(true)?;
                Self::Zstd(Blocks::new(encoder))
            }
            _ => Self::Plain(file),
        })
    }

    pub(super) fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Plain(file) => file.write_all(bytes),
            Self::Gzip(blocks) => blocks.write_all(bytes),
            Self::Zstd(blocks) => blocks.write_all(bytes),
        }
    }

    pub(super) fn finish(self) -> io::Result<File> {
        match self {
            Self::Plain(file) => Ok(file),
            Self::Gzip(blocks) => blocks.finish()?.finish(),
            Self::Zstd(blocks) => blocks.finish()?.finish(),
        }
    }
}

/// Hands bytes on in whole blocks.
pub(super) struct Blocks<W> {
    encoder: W,
    pending: Vec<u8>,
}

impl<W: Write> Blocks<W> {
    fn new(encoder: W) -> Box<Self> {
        Box::new(Self { encoder, pending: Vec::with_capacity(BLOCK) })
    }

    fn write_all(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some((head, rest)) = bytes.split_at_checked(BLOCK - self.pending.len()) {
            self.pending.extend_from_slice(head);
            self.encoder.write_all(&self.pending)?;
            self.pending.clear();
            bytes = rest;
        }
        self.pending.extend_from_slice(bytes);
        Ok(())
    }

    fn finish(mut self) -> io::Result<W> {
        self.encoder.write_all(&self.pending)?;
        Ok(self.encoder)
    }
}
