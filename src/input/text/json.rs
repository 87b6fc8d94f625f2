//! Finding the values in JSON text, in place and with their offsets.
//!
//! It forgives what Python and JavaScript print: comments, trailing commas, single quotes, `NaN`.

use std::borrow::Cow;

use memchr::{memchr2, memchr3, memmem};

use crate::input::error::DEPTH_LIMIT;
use crate::input::text::unicode::BYTE_ORDER_MARK;

/// Why a value could not be passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonError {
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
    pub fn read(text: &'a [u8], at: usize, depth: usize) -> Result<Self, JsonError> {
        let end = match text.get(at).ok_or(JsonError::Unfinished)? {
            b'"' | b'\'' => string_end(text, at)?,
            b'[' | b'{' => container_end(text, at, depth)?,
            b']' | b'}' | b':' => return Err(JsonError::Invalid(at, "a value is missing")),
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
    pub fn unescaped(self) -> Cow<'a, [u8]> {
        match self.bytes {
            b"null" | b"None" => Cow::default(),
            [b'"' | b'\'', inside @ .., _] if inside.contains(&b'\\') => {
                let strict = serde_json::from_slice::<String>(self.bytes);
                let loose = |_| String::from_utf8_lossy(inside).replace("\\n", "\n");
                strict.unwrap_or_else(loose).into_bytes().into()
            }
            _ => self.content().into(),
        }
    }

    pub fn text(self) -> Cow<'a, str> {
        match self.unescaped() {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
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
        let mut at = if self.is_scalar() { self.bytes.len() } else { 1 };
        std::iter::from_fn(move || {
            let (key, start) = member_start(self.bytes, at, self.is_object()).ok()?;
            let value = Self::read(self.bytes, start, 0).ok()?;
            at = value.end();
            let placed = |it: Self| Self { at: self.at + it.at, ..it };
            Some(Member { key: key.map(placed), value: placed(value) })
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
            [b' ' | b'\t'..=b'\r' | b',' | b';', ..] => 1,
            rest @ ([b'/', b'/', ..] | [b'#' | b'`', ..]) => {
                memchr2(b'\n', b'\r', rest).ok_or(at)?
            }
            [b'/', b'*', rest @ ..] => memmem::find(rest, b"*/").ok_or(at)? + 4,
            rest @ [0xef, ..] if rest.starts_with(BYTE_ORDER_MARK) => BYTE_ORDER_MARK.len(),
            _ => return Ok(at),
        };
    }
}

fn string_end(text: &[u8], start: usize) -> Result<usize, JsonError> {
    let mut at = start + 1;
    loop {
        let rest = text.get(at..).ok_or(JsonError::Unfinished)?;
        at += memchr3(text[start], b'\\', b'\n', rest).ok_or(JsonError::Unfinished)?;
        match text[at] {
            b'\\' => at += 2,
            b'\n' => return Err(JsonError::Invalid(start, "a string is never closed")),
            _ => return Ok(at + 1),
        }
    }
}

/// The key of the member that follows `at`, if it is to have one, and the offset of its value.
pub fn member_start(
    text: &[u8],
    at: usize,
    has_key: bool,
) -> Result<(Option<JsonValue<'_>>, usize), JsonError> {
    let skip = |at| skip_filler(text, at).map_err(|_| JsonError::Unfinished);
    let at = skip(at)?;
    if !has_key {
        return Ok((None, at));
    }
    if matches!(text.get(at), Some(b'[' | b'{')) {
        return Err(JsonError::Invalid(at, "a key is missing"));
    }
    let key = JsonValue::read(text, at, 0)?;
    let colon = skip(key.end())?;
    match text.get(colon).ok_or(JsonError::Unfinished)? {
        b':' => Ok((Some(key), skip(colon + 1)?)),
        _ => Err(JsonError::Invalid(at, "a key has no colon after it")),
    }
}

fn container_end(text: &[u8], start: usize, depth: usize) -> Result<usize, JsonError> {
    if depth >= DEPTH_LIMIT {
        return Err(JsonError::TooDeep);
    }
    let (closer, mut at) = (closer(text[start]), start + 1);
    loop {
        at = skip_filler(text, at).map_err(|_| JsonError::Unfinished)?;
        match *text.get(at).ok_or(JsonError::Unfinished)? {
            byte if byte == closer => return Ok(at + 1),
            b']' | b'}' => return Err(JsonError::Invalid(at, "the brackets do not match")),
            _ => {
                at = JsonValue::read(text, member_start(text, at, closer == b'}')?.1, depth + 1)?
                    .end()
            }
        }
    }
}

pub fn closer(opener: u8) -> u8 {
    if opener == b'[' { b']' } else { b'}' }
}
