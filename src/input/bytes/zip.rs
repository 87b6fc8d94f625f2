//! The one file of a zip archive. It is read front to back, so that the archive may be a pipe.

use std::io::{self, BufRead, BufReader, Read, Take};

use flate2::{Crc, Decompress, FlushDecompress, Status};

use super::Input;
use crate::input::{ReadError, ReadErrorKind};

const ENTRY: [u8; 4] = *b"PK\x03\x04";
const DESCRIPTOR: [u8; 4] = *b"PK\x07\x08";
const END_OF_DIRECTORY: [u8; 4] = *b"PK\x05\x06";

pub struct OnlyFile {
    input: Take<BufReader<Input>>,
    /// `None` once the file has been read to its end.
    entry: Option<Entry>,
}

struct Entry {
    name: String,
    /// `None` if the file is stored as it is.
    inflater: Option<Decompress>,
    /// `None` if it follows the data.
    expected_crc: Option<u32>,
    crc: Crc,
}

impl OnlyFile {
    pub fn open(input: BufReader<Input>) -> io::Result<Self> {
        let mut zip = Self { input: input.take(u64::MAX), entry: None };
        zip.entry = Some(zip.next_file()?.ok_or_else(|| unsupported("the zip archive is empty"))?);
        Ok(zip)
    }

    /// Moves to the next entry that is neither a folder nor a desktop's litter.
    fn next_file(&mut self) -> io::Result<Option<Entry>> {
        while self.array()? == ENTRY {
            let mut entry = self.header()?;
            let name = entry.name.as_str();
            if ["[Content_Types].xml", "mimetype", "_rels/", "xl/", "docProps/"]
                .iter()
                .any(|part| name.starts_with(part))
            {
                return Err(unsupported("this is a workbook or document; save it as CSV"));
            }
            if !(name.ends_with('/')
                || name.starts_with("__MACOSX/")
                || name.ends_with(".DS_Store"))
            {
                return Ok(Some(entry));
            }
            let mut skipped = 0;
            while let read @ 1.. = entry.read(&mut self.input, &mut [0; 4096])? {
                skipped += read;
                if skipped > 1 << 20 {
                    return Err(io::Error::other(format!("{:?} is too large to skip", entry.name)));
                }
            }
            self.check(&entry)?;
        }
        Ok(None)
    }

    fn header(&mut self) -> io::Result<Entry> {
        let header: [u8; 26] = self.array()?;
        let number = |at: usize, bytes| little_endian(&header[at..at + bytes]);
        let (flags, method) = (number(2, 2), number(4, 2));
        let (encrypted, has_descriptor) = (flags & 1 != 0, flags & 8 != 0);
        let name = String::from_utf8_lossy(&self.bytes(number(22, 2))?).into_owned();
        let extra = self.bytes(number(24, 2))?;
        let size = Some(number(14, 4)).filter(|&size| size < u32::MAX.into());
        let size = size.or_else(|| zip64_size(&extra)).unwrap_or(0);
        let inflater = match method {
            _ if encrypted => return Err(unsupported("the zip archive is encrypted; unpack it")),
            0 if size > 0 || !has_descriptor || name.ends_with('/') => None,
            8 => Some(Decompress::new(false)),
            _ => return Err(unsupported("the zip archive uses a rare method; unpack it")),
        };
        self.input.set_limit(if inflater.is_some() { u64::MAX } else { size });
        let expected_crc = (!has_descriptor).then_some(number(10, 4) as u32);
        Ok(Entry { name, inflater, expected_crc, crc: Crc::new() })
    }

    /// Checks an entry that has been read to its end.
    fn check(&mut self, entry: &Entry) -> io::Result<()> {
        self.input.set_limit(u64::MAX);
        let expected = entry.expected_crc.map_or_else(|| self.descriptor(), Ok)?;
        if expected == entry.crc.sum() { Ok(()) } else { Err(io::Error::other("wrong checksum")) }
    }

    /// Reads an optional signature, the checksum, and two sizes of 4 or 8 bytes.
    fn descriptor(&mut self) -> io::Result<u32> {
        let first = self.array()?;
        let crc = if first == DESCRIPTOR { self.array()? } else { first };
        let sizes: [u8; 8] = self.array()?;
        let more = self.input.fill_buf()?.first() != Some(&b'P');
        // A second size of zero is the top half of a long first size, unless the entry is empty.
        if more || (sizes[4..] == [0; 4] && crc != [0; 4]) {
            self.array::<8>()?;
        }
        Ok(u32::from_le_bytes(crc))
    }

    fn finish(&mut self, entry: &Entry) -> io::Result<()> {
        self.check(entry)?;
        if let Some(other) = self.next_file()? {
            let (first, second) = (&entry.name, &other.name);
            return Err(unsupported(format!(
                "the zip archive holds several files ({first:?}, {second:?}); unpack it"
            )));
        }
        let mut directory = Vec::new();
        self.input.by_ref().take(1 << 20).read_to_end(&mut directory)?;
        match memchr::memmem::find(&directory, &END_OF_DIRECTORY) {
            Some(at) if at + 22 <= directory.len() => Ok(()),
            _ => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes).map(|()| bytes)
    }

    fn bytes(&mut self, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; count as usize];
        self.input.read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Read for OnlyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(entry) = self.entry.as_mut().filter(|_| !buffer.is_empty()) else { return Ok(0) };
        let read = entry.read(&mut self.input, buffer)?;
        if let Some(entry) = self.entry.take_if(|_| read == 0) {
            self.finish(&entry)?;
        }
        Ok(read)
    }
}

impl Entry {
    fn read(&mut self, input: &mut Take<impl BufRead>, buffer: &mut [u8]) -> io::Result<usize> {
        let read = match &mut self.inflater {
            Some(inflater) => inflate(inflater, input, buffer)?,
            None => match input.read(buffer)? {
                0 if input.limit() > 0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                read => read,
            },
        };
        self.crc.update(&buffer[..read]);
        Ok(read)
    }
}

/// Takes no byte past the end of the compressed data, whose size may be unknown.
fn inflate(state: &mut Decompress, input: &mut impl BufRead, out: &mut [u8]) -> io::Result<usize> {
    loop {
        let (taken, given) = (state.total_in(), state.total_out());
        let status = state.decompress(input.fill_buf()?, out, FlushDecompress::None)?;
        let (taken, given) = (state.total_in() - taken, state.total_out() - given);
        input.consume(taken as usize);
        if given > 0 || status == Status::StreamEnd {
            return Ok(given as usize);
        }
        if taken == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
}

/// The size in the extra field with tag 1.
fn zip64_size(mut extra: &[u8]) -> Option<u64> {
    loop {
        let (head, rest) = extra.split_at_checked(4)?;
        let (body, rest) = rest.split_at_checked(little_endian(&head[2..]) as usize)?;
        if little_endian(&head[..2]) == 1 {
            return body.get(..8).map(little_endian);
        }
        extra = rest;
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn unsupported(cause: impl Into<String>) -> io::Error {
    io::Error::other(ReadError::new(ReadErrorKind::Unsupported, cause))
}
