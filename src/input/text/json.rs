//! Finding the values in JSON text, in place and with their offsets.
//!
//! It forgives what Python and JavaScript print: comments, trailing commas, single quotes, `NaN`.

use std::borrow::Cow;

use memchr::{memchr2, memchr3, memmem};

use crate::input::error::DEPTH_LIMIT;
use crate::input::text::unicode::{BYTE_ORDER_MARK, decode};

/// Why a value could not be passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snag {
    /// The text ends first.
    Unfinished,
    TooDeep,
    /// With the offset and the cause.
    Invalid(usize, &'static str),
}

/// A whole value, and its offset in the text being parsed.
#[derive(Clone, Copy)]
pub struct JsonValue<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

/// An element of an array, or a member of an object.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub key: Option<JsonValue<'a>>,
    pub value: JsonValue<'a>,
}

impl<'a> JsonValue<'a> {
    /// The value that starts at `at`, within `depth` others.
    pub fn read(text: &'a [u8], at: usize, depth: usize) -> Result<Self, Snag> {
        let end = match text.get(at).ok_or(Snag::Unfinished)? {
            b'"' | b'\'' => string_end(text, at)?,
            b'[' | b'{' => container_end(text, at, depth)?,
            b']' | b'}' | b':' => return Err(Snag::Invalid(at, "a value is missing")),
            _ => {
                let ends_word =
                    |byte: &u8| byte.is_ascii_whitespace() || b",:[]{}\"'/#".contains(byte);
                text[at + 1..]
                    .iter()
                    .position(ends_word)
                    .map_or(text.len(), |length| at + 1 + length)
            }
        };
        Ok(Self { bytes: &text[at..end], at })
    }

    pub fn end(self) -> usize {
        self.at + self.bytes.len()
    }

    pub fn is_array(self) -> bool {
        self.bytes[0] == b'['
    }

    pub fn is_object(self) -> bool {
        self.bytes[0] == b'{'
    }

    pub fn is_string(self) -> bool {
        matches!(self.bytes[0], b'"' | b'\'')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_array() && !self.is_object()
    }

    /// The value as it is written, without the quotes of a string.
    pub fn content(self) -> &'a [u8] {
        if self.is_string() { &self.bytes[1..self.bytes.len() - 1] } else { self.bytes }
    }

    /// A string's content, nothing for a null, and any other value as it is written.
    pub fn text(self) -> Cow<'a, str> {
        match self.bytes {
            b"null" | b"None" => "".into(),
            [b'"' | b'\'', inside @ .., _] if !inside.contains(&b'\\') => decode(inside),
            [b'"' | b'\'', inside @ .., _] => {
                serde_json::from_slice(self.bytes).map_or_else(|_| decode(inside), Cow::Owned)
            }
            bytes => decode(bytes),
        }
    }

    /// The value as strict JSON, on one line. What is not a number, such as `NaN`, is null.
    pub fn to_json(self) -> String {
        let quoted = |value: Self| serde_json::Value::from(value.text()).to_string();
        let member = |Member { key, value }| match self.is_object() {
            true => format!("{}:{}", key.map_or("\"\"".into(), quoted), value.to_json()),
            false => value.to_json(),
        };
        let inside = || self.members().map(member).collect::<Vec<_>>().join(",");
        match self.bytes {
            [b'"' | b'\'', ..] => quoted(self),
            [b'[', ..] => format!("[{}]", inside()),
            [b'{', ..] => format!("{{{}}}", inside()),
            b"true" | b"True" | b"false" | b"False" => self.text().to_lowercase(),
            word if serde_json::from_slice::<serde_json::Number>(word).is_ok() => {
                self.text().into()
            }
            _ => self.text().parse::<f64>().map_or(serde_json::Value::Null, Into::into).to_string(),
        }
    }

    /// The members of an array or an object.
    pub fn members(self) -> impl Iterator<Item = Member<'a>> + Clone {
        let inside = if self.is_scalar() { &[] } else { &self.bytes[..self.bytes.len() - 1] };
        let mut at = 1;
        let mut next = move || {
            // A colon with no key before it is passed over, so that it hides no member.
            at = skip_filler(inside, at).ok()?;
            while inside.get(at) == Some(&b':') {
                at = skip_filler(inside, at + 1).ok()?;
            }
            let value = JsonValue::read(inside, at, 0).ok()?;
            at = skip_filler(inside, value.end()).unwrap_or(inside.len());
            Some((JsonValue { at: self.at + value.at, ..value }, inside.get(at) == Some(&b':')))
        };
        std::iter::from_fn(move || match next()? {
            (key, true) => Some(Member { key: Some(key), value: next()?.0 }),
            (value, false) => Some(Member { key: None, value }),
        })
    }

    pub fn elements(self) -> impl Iterator<Item = JsonValue<'a>> + Clone {
        self.members().map(|member| member.value)
    }
}

/// The offset after any white space, commas and comments. `Err` has that of an unfinished comment.
pub fn skip_filler(text: &[u8], mut at: usize) -> Result<usize, usize> {
    loop {
        at += match text.get(at..).unwrap_or_default() {
            [b' ' | b'\t'..=b'\r' | b',', ..] => 1,
            rest @ ([b'/', b'/', ..] | [b'#' | b'`', ..]) => {
                memchr2(b'\n', b'\r', rest).ok_or(at)?
            }
            [b'/', b'*', rest @ ..] => memmem::find(rest, b"*/").ok_or(at)? + 4,
            rest @ [0xef, ..] if rest.starts_with(BYTE_ORDER_MARK) => BYTE_ORDER_MARK.len(),
            _ => return Ok(at),
        };
    }
}

fn string_end(text: &[u8], start: usize) -> Result<usize, Snag> {
    let mut at = start + 1;
    loop {
        let rest = text.get(at..).ok_or(Snag::Unfinished)?;
        at += memchr3(text[start], b'\\', b'\n', rest).ok_or(Snag::Unfinished)?;
        match text[at] {
            b'\\' => at += 2,
            b'\n' => return Err(Snag::Invalid(start, "a string is never closed")),
            _ => return Ok(at + 1),
        }
    }
}

fn container_end(text: &[u8], mut at: usize, depth: usize) -> Result<usize, Snag> {
    let mut closers = [0; DEPTH_LIMIT];
    let mut open = 0;
    loop {
        at = skip_filler(text, at).map_err(|_| Snag::Unfinished)?;
        match *text.get(at).ok_or(Snag::Unfinished)? {
            b'[' | b'{' if depth + open >= DEPTH_LIMIT => return Err(Snag::TooDeep),
            opener @ (b'[' | b'{') => {
                closers[open] = closer(opener);
                open += 1;
            }
            byte @ (b']' | b'}') if byte != closers[open - 1] => {
                return Err(Snag::Invalid(at, "the brackets do not match"));
            }
            b']' | b'}' if open == 1 => return Ok(at + 1),
            b']' | b'}' => open -= 1,
            b'"' | b'\'' => at = string_end(text, at)? - 1,
            _ => {}
        }
        at += 1;
    }
}

pub fn closer(opener: u8) -> u8 {
    if opener == b'[' { b']' } else { b'}' }
}
