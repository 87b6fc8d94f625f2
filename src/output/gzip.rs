//! One gzip stream, whose blocks are compressed in parallel.
//!
//! It could be a stream a block, but some readers stop after the first without a word.

use std::io::{self, Write};

use flate2::Crc;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use super::compress::MOST_THREADS;
use super::disk::Disk;
use crate::background::Background;

/// Deflate, with no name, time or system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];
/// A last block that holds nothing.
const END: [u8; 2] = [3, 0];
/// So much of a block is compressed in both ways, to choose between them.
const SAMPLE_BYTES: usize = 16 << 10;

pub(super) struct Gzip {
    out: Disk,
    blocks: Background<(Vec<u8>, Crc)>,
    crc: Crc,
}

impl Gzip {
    pub fn new(mut out: Disk) -> io::Result<Self> {
        out.write_all(&HEADER)?;
        Ok(Self { out, blocks: Background::new(MOST_THREADS), crc: Crc::new() })
    }

    pub fn write_block(&mut self, block: Vec<u8>) -> io::Result<()> {
        let done = self.blocks.start(move || compress(&block))?;
        done.map_or(Ok(()), |done| self.append(done))
    }

    pub fn finish(mut self) -> io::Result<Disk> {
        while let Some(done) = self.blocks.next()? {
            self.append(done)?;
        }
        let (sum, size) = (self.crc.sum().to_le_bytes(), self.crc.amount().to_le_bytes());
        self.out.write_all(&[&END[..], &sum, &size].concat())?;
        Ok(self.out)
    }

    fn append(&mut self, (bytes, crc): (Vec<u8>, Crc)) -> io::Result<()> {
        self.crc.combine(&crc);
        self.out.write_all(&bytes)
    }
}

/// Digits repeat only by chance. Where a block is mostly digits, the search for repeats takes
/// half the time and saves a few percent, so it is left out.
fn compress(block: &[u8]) -> io::Result<(Vec<u8>, Crc)> {
    let size =
        |strategy| deflate(&block[..block.len().min(SAMPLE_BYTES)], strategy).map(|it| it.len());
    let is_digits = 100 * size(Strategy::HuffmanOnly)? <= 106 * size(Strategy::Default)?;
    let mut crc = Crc::new();
    crc.update(block);
    Ok((deflate(block, if is_digits { Strategy::HuffmanOnly } else { Strategy::Default })?, crc))
}

/// Ends on a whole byte, so that the next block can follow.
fn deflate(bytes: &[u8], strategy: Strategy) -> io::Result<Vec<u8>> {
    let config = DeflateConfig {
        level: 2,
        window_bits: -15,
        mem_level: 9,
        strategy,
        ..DeflateConfig::default()
    };
    let mut encoder = Deflate::new_with_config(config);
    let mut out = vec![0; zlib_rs::compress_bound(bytes.len()) + 64];
    let status = encoder.compress(bytes, &mut out, DeflateFlush::SyncFlush);
    status.map_err(|error| io::Error::other(error.as_str()))?;
    out.truncate(encoder.total_out() as usize);
    out.shrink_to_fit();
    Ok(out)
}
