//! Compression and checksums for the streams of a PDF.

use std::io::Read;

use flate2::{Compression, Crc, read::ZlibEncoder};

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut deflated = Vec::new();
    let mut encoder = ZlibEncoder::new(bytes, Compression::default());
    encoder.read_to_end(&mut deflated).expect("memory can be read and written");
    deflated
}

pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
