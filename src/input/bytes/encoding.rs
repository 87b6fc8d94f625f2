//! Text in other encodings, turned into UTF-8 as it is read.

use std::io::{self, BufReader, Read};
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::stream::Input;

/// A character encoding, parsed from any label that browsers know, such as `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            "unknown encoding; expected a label such as utf-16le, windows-1251, shift_jis or gbk"
                .to_owned()
        })
    }
}

/// What a text needs to become UTF-8.
pub enum Transcoding {
    Standard(&'static encoding_rs::Encoding),
    /// With its byte order. Browsers, and so `encoding_rs`, lack it.
    Utf32(fn([u8; 4]) -> u32),
}

impl Transcoding {
    /// For a text that starts with these bytes. A byte-order mark overrules what is `stated`.
    pub fn of(start: &[u8], stated: Option<Encoding>) -> Option<Self> {
        let marked = encoding_rs::Encoding::for_bom(start).map(|(encoding, _)| encoding);
        Some(match (start, marked, stated) {
            ([0xff, 0xfe, 0, 0, ..], ..) => Self::Utf32(u32::from_le_bytes),
            ([0, 0, 0xfe, 0xff, ..], ..) => Self::Utf32(u32::from_be_bytes),
            (_, Some(encoding), _) if encoding == UTF_8 => return None,
            // Parquet and NumPy's arrays are no text.
            _ if start.starts_with(b"PAR1\x15") || start.starts_with(b"\x93NUMP") => return None,
            (_, Some(encoding), _) | (_, _, Some(Encoding(encoding))) => Self::Standard(encoding),
            ([b'\t'..=0xff, 0, b'\t'..=0xff, 0, ..], ..) => Self::Standard(UTF_16LE),
            ([0, b'\t'..=0xff, 0, b'\t'..=0xff, ..], ..) => Self::Standard(UTF_16BE),
            _ => return None,
        })
    }

    pub fn open(self, input: Input) -> Input {
        let decoder: Input = match self {
            Self::Standard(encoding) => {
                Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input))
            }
            Self::Utf32(order) => Box::new(Utf32 { input, order }),
        };
        Box::new(BufReader::new(decoder))
    }
}

struct Utf32 {
    input: Input,
    order: fn([u8; 4]) -> u32,
}

impl Read for Utf32 {
    /// `buffer` must have room for a character. None grows in UTF-8, so all that is taken fits.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut units = Vec::new();
        self.input.by_ref().take(buffer.len() as u64 / 4 * 4).read_to_end(&mut units)?;
        let decode = |unit: &[u8]| char::from_u32((self.order)(unit.try_into().ok()?));
        let symbols = units.chunks(4).map(|unit| decode(unit).unwrap_or('\u{fffd}'));
        symbols.collect::<String>().as_bytes().read(buffer)
    }
}
