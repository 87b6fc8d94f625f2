//! Reading the text back out of a PDF.

use std::collections::HashMap;
use std::fs;
use std::io::Read;

use flate2::read::ZlibDecoder;
use memchr::memmem;

use crate::support::Sandbox;

/// A piece of text on a page.
pub struct Text {
    pub text: String,
    pub font: String,
    pub x: f32,
    pub y: f32,
}

/// As much of a PDF reader as these tests need.
pub struct Pdf(pub Vec<u8>);

impl Pdf {
    pub fn print(arguments: &str, input: &str, status: i32) -> Self {
        let sandbox = Sandbox::new().with("sans.ttf", dejavu::sans::bold());
        sandbox.pipe(&format!("print -o a.pdf {arguments}"), input).exits(status);
        Self(fs::read(sandbox.path("a.pdf")).unwrap())
    }

    pub fn count(&self, text: &str) -> usize {
        memmem::find_iter(&self.0, text).count()
    }

    /// Every stream, inflated if need be, with a character for each byte.
    pub fn streams(&self) -> impl Iterator<Item = String> {
        memmem::find_iter(&self.0, ">>\nstream\n").map(|start| {
            let rest = &self.0[start + 10..];
            let (raw, mut bytes) =
                (&rest[..memmem::find(rest, b"\nendstream").unwrap()], Vec::new());
            if ZlibDecoder::new(raw).read_to_end(&mut bytes).is_err() {
                bytes = raw.to_vec();
            }
            bytes.into_iter().map(char::from).collect()
        })
    }

    /// What each code means in each font, by the fonts' own tables.
    fn meanings(&self) -> HashMap<(String, u16), String> {
        let mut meanings = HashMap::new();
        for (font, table) in self.streams().filter(|it| it.contains("beginbfchar")).enumerate() {
            let pairs = table.split("beginbfchar").nth(1).unwrap().lines();
            for (code, text) in pairs.filter_map(|line| line.split_once("> <")) {
                let text = String::from_utf16(&codes(&format!("<{text}"))).unwrap();
                meanings.insert((format!("/F{font}"), codes(&format!("{code}>"))[0]), text);
            }
        }
        meanings
    }

    /// In points.
    pub fn smallest_text_and_line(&self) -> [f32; 2] {
        let pages = String::from_iter(self.streams().filter(|stream| stream.contains(" Tj\nET")));
        [" Tf", " w"].map(|operator| {
            let operands = pages.lines().filter_map(|line| line.strip_suffix(operator));
            operands
                .map(|it| it.rsplit(' ').next().unwrap().parse().unwrap())
                .fold(f32::MAX, f32::min)
        })
    }

    pub fn pages(&self) -> Vec<Vec<Text>> {
        let meanings = self.meanings();
        let text = |object: &str| {
            let lines: Vec<_> = object.lines().collect();
            let font = lines[0].split(' ').next().unwrap().to_owned();
            let mut place = lines[1].split(' ').map(|number| number.parse().unwrap());
            let codes = codes(lines[2].strip_suffix(" Tj").unwrap());
            let text = codes.iter().map(|&code| &*meanings[&(font.clone(), code)]).collect();
            Text { text, font, x: place.next().unwrap(), y: place.next().unwrap() }
        };
        let pages = self.streams().filter(|stream| stream.contains(" Tj\nET"));
        pages.map(|page| page.split("BT\n").skip(1).map(text).collect()).collect()
    }
}

/// The 16-bit codes in a PDF string, hexadecimal or literal.
fn codes(string: &str) -> Vec<u16> {
    let (mut rest, mut bytes) = (&string[1..string.len() - 1], Vec::new());
    while !rest.is_empty() {
        let (byte, length) = match rest.as_bytes() {
            _ if string.starts_with('<') => (u8::from_str_radix(&rest[..2], 16).unwrap(), 2),
            [b'\\', b'0'..=b'7', ..] => (u8::from_str_radix(&rest[1..4], 8).unwrap(), 4),
            [b'\\', letter, ..] => match b"btnvfr".iter().position(|it| it == letter) {
                Some(place) => (8 + place as u8, 2),
                None => (*letter, 2),
            },
            other => (other[0], 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.chunks(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]])).collect()
}

pub fn joined(texts: &[Text]) -> String {
    texts.iter().map(|it| &*it.text).collect()
}
