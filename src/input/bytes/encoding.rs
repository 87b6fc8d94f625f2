//! Text in other encodings, turned into UTF-8 as it is read.

use std::str::FromStr;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::readers::Input;

/// A character encoding, parsed from any label that browsers know, such as `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let examples = "utf-16le, windows-1251, shift_jis or gbk";
        known.map(Self).ok_or(format!("unknown encoding; expected a label such as {examples}"))
    }
}

impl Encoding {
    /// That of a text which starts with these bytes: by its byte-order mark, or as it is `stated`,
    /// or else UTF-8.
    pub(super) fn of(start: &[u8], stated: Option<Self>) -> Self {
        let marked = encoding_rs::Encoding::for_bom(start).map(|(encoding, _)| Self(encoding));
        let is_text = !start.starts_with(b"PAR1\x15") && !start.starts_with(b"\x93NUMP");
        marked.or(stated.filter(|_| is_text)).unwrap_or(Self(UTF_8))
    }

    pub(super) fn is_utf8(self) -> bool {
        self.0 == UTF_8
    }

    pub(super) fn decode(self, input: Input) -> Input {
        Box::new(DecodeReaderBytesBuilder::new().encoding(Some(self.0)).build(input))
    }

    /// Its standard name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}
