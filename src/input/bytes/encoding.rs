//! Text in other encodings, turned into UTF-8 as it is read.

use std::str::FromStr;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder as Decoder;

use super::readers::Stream;
use crate::input::formats::binary_format_of;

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

/// The text of an `input` that starts with these bytes, and the name of its encoding: by its
/// byte-order mark, or as it is `stated`, or else UTF-8.
pub fn decode(input: Stream, start: &[u8], stated: Option<Encoding>) -> (Stream, &'static str) {
    let marked = encoding_rs::Encoding::for_bom(start).map(|(encoding, _)| encoding);
    let is_text = binary_format_of(start).is_none();
    match marked.or(stated.filter(|_| is_text).map(|it| it.0)).filter(|&it| it != UTF_8) {
        Some(other) => (Box::new(Decoder::new().encoding(Some(other)).build(input)), other.name()),
        None => (input, UTF_8.name()),
    }
}
