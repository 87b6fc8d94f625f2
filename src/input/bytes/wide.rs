//! UTF-16 and UTF-32, transcoded to UTF-8 as they are read.

use std::io::{self, Cursor, Read};

use super::Input;

#[derive(Clone, Copy)]
pub struct Wide {
    unit_bytes: usize,
    big_endian: bool,
}

impl Wide {
    /// The encoding of a text that starts with these bytes: with a byte-order mark, or Latin-1.
    pub fn of(start: &[u8]) -> Option<Self> {
        let (unit_bytes, big_endian) = match start {
            [0xff, 0xfe, 0, 0, ..] => (4, false),
            [0, 0, 0xfe, 0xff, ..] => (4, true),
            [0xff, 0xfe, ..] | [b'\t'..=0xff, 0, b'\t'..=0xff, 0, ..] => (2, false),
            [0xfe, 0xff, ..] | [0, b'\t'..=0xff, 0, b'\t'..=0xff, ..] => (2, true),
            _ => return None,
        };
        Some(Self { unit_bytes, big_endian })
    }

    pub fn open(self, input: Input) -> Input {
        Box::new(Transcoder { wide: self, input, raw: Vec::new(), text: Cursor::default() })
    }

    fn unit(self, bytes: &[u8]) -> u32 {
        let append = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        if self.big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    }

    /// The text of the whole characters in `raw`, and their length there.
    fn decode(self, raw: &[u8]) -> (String, usize) {
        let mut units = raw.chunks_exact(self.unit_bytes).map(|bytes| self.unit(bytes));
        if matches!(units.clone().next_back(), Some(0xd800..0xdc00)) {
            units.next_back();
        }
        let used = units.len() * self.unit_bytes;
        let or_replacement = |symbol: Option<char>| symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
        let text = if self.unit_bytes == 2 {
            let symbols = char::decode_utf16(units.map(|unit| unit as u16));
            symbols.map(Result::ok).map(or_replacement).collect()
        } else {
            units.map(char::from_u32).map(or_replacement).collect()
        };
        (text, used)
    }
}

struct Transcoder {
    wide: Wide,
    input: Input,
    raw: Vec<u8>,
    text: Cursor<String>,
}

impl Read for Transcoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.position() == self.text.get_ref().len() as u64 {
            let mut block = [0; 32 << 10];
            let read = self.input.read(&mut block)?;
            self.raw.extend_from_slice(&block[..read]);
            let (text, used) = match read {
                0 if self.raw.is_empty() => return Ok(0),
                0 => (char::REPLACEMENT_CHARACTER.into(), self.raw.len()),
                _ => self.wide.decode(&self.raw),
            };
            self.raw.drain(..used);
            self.text = Cursor::new(text);
        }
        self.text.read(buffer)
    }
}
