//! Unpacking what lz-string's `compressToBase64` packs: a variant of LZW over UTF-16.

use std::ops::Range;

use super::Unreadable;

/// The most characters of the unpacked text. Each phrase adds one, so that bounds the memory too.
const LIMIT: usize = 1 << 20;

/// The codes before those of phrases: a new character of 8 bits, one of 16, and the end.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;

pub fn unpack(base64: impl Iterator<Item = u8>) -> Result<String, Unreadable> {
    let sextets = base64.map_while(sextet);
    let mut bits = sextets.flat_map(|six| (0..6).rev().map(move |at| usize::from(six >> at & 1)));
    let mut number = |width: u32| {
        (0..width).try_fold(0, |all, at| Some(all | bits.next()? << at)).ok_or(Unreadable::Damaged)
    };
    // A phrase is a part of the text so far.
    let (mut text, mut phrases) = (Vec::<u16>::new(), vec![0..0; END + 1]);
    let mut last: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        match number(phrases.len().ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW | WIDE) => {
                text.push(number(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            code if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            // The phrase that this very code defines.
            code => {
                let last = last.clone().filter(|_| code == phrases.len());
                text.extend_from_within(last.ok_or(Unreadable::Damaged)?);
                text.push(text[start]);
            }
        }
        if text.len() > LIMIT {
            return Err(Unreadable::TooLarge);
        }
        phrases.extend(last.replace(start..text.len()).map(|last| last.start..start + 1));
    }
}

/// The alphabet for URIs differs only in its last character.
fn sextet(symbol: u8) -> Option<u8> {
    match symbol {
        b'A'..=b'Z' => Some(symbol - b'A'),
        b'a'..=b'z' => Some(symbol - b'a' + 26),
        b'0'..=b'9' => Some(symbol - b'0' + 52),
        b'+' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}
