//! Finding the values in JSON text, in place and with their offsets.
//!
//! It forgives what Python and JavaScript print: comments, trailing commas, single quotes, `NaN`.

use std::borrow::Cow;

use memchr::{memchr2, memchr3, memmem};

use super::BYTE_ORDER_MARK;
use crate::input::DEPTH_LIMIT;

/// Why a value could not be passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonError {
    /// The text ends first.
    Unfinished,
    TooDeep,
    /// It is not JSON at this offset, for this cause.
    Invalid(usize, &'static str),
}

pub type Json<T> = Result<T, JsonError>;

/// A whole value, and its offset in the text being parsed.
#[derive(Clone, Copy)]
pub struct JsonValue<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

/// A member of an object with its key, or an element of an array.
pub type Member<'a> = (Option<JsonValue<'a>>, JsonValue<'a>);

/// A value, with its key or its place.
pub type Keyed<'a> = (Cow<'a, str>, JsonValue<'a>);

impl<'a> JsonValue<'a> {
    /// A text that is known to be one value.
    pub fn of(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// The value that starts at `at`, within `depth` others.
    pub fn read(text: &'a [u8], at: usize, depth: usize) -> Json<Self> {
        let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b",:[]{}\"'/#".contains(byte);
        let end = match text.get(at).ok_or(JsonError::Unfinished)? {
            b'"' | b'\'' => string_end(text, at)?,
            b'[' | b'{' => container_end(text, at, depth)?,
            b']' | b'}' | b':' => return Err(JsonError::Invalid(at, "a value is missing")),
            _ => at + 1 + text[at + 1..].iter().take_while(|byte| !ends_word(byte)).count(),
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
        let name = |key: Option<Self>| key.map(|it| quoted(it) + ":").unwrap_or_default();
        let member = |(key, value): Member<'a>| name(key) + &value.to_json();
        let is_strict = || serde_json::from_slice::<serde::de::IgnoredAny>(self.bytes).is_ok();
        let inside = || Vec::from_iter(self.members().map(member)).join(",");
        match self.bytes {
            _ if self.is_scalar() && is_strict() => String::from_utf8_lossy(self.bytes).into(),
            [b'"' | b'\'', ..] => quoted(self),
            [b'[', ..] => format!("[{}]", inside()),
            [b'{', ..] => format!("{{{}}}", inside()),
            b"True" | b"False" => self.text().to_lowercase(),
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
            Some((key.map(placed), placed(value)))
        })
    }

    /// The members with their keys, or the elements with their places from 0.
    pub fn named(self) -> Vec<Keyed<'a>> {
        let name = |key: Option<_>, at| key.map_or_else(|| format!("{at}").into(), Self::text);
        self.members().enumerate().map(|(at, (key, value))| (name(key, at), value)).collect()
    }

    pub fn elements(self) -> impl Iterator<Item = JsonValue<'a>> + Clone {
        self.members().map(|(_, value)| value)
    }
}

/// All the values in a text.
pub fn values(text: &[u8]) -> Json<Vec<JsonValue<'_>>> {
    let mut all: Vec<JsonValue> = Vec::new();
    let next = |all: &[JsonValue]| skip_filler(text, all.last().map_or(0, |it| it.end())).ok();
    while let Some(start) = next(&all).filter(|&start| start < text.len()) {
        all.push(JsonValue::read(text, start, 0)?);
    }
    Ok(all)
}

/// The offset after any white space, commas and comments. `Err` has that of an unfinished comment.
pub fn skip_filler(text: &[u8], mut at: usize) -> Result<usize, usize> {
    loop {
        at += match text.get(at..).unwrap_or_default() {
            [b' ' | b'\t'..=b'\r' | b',' | b';', ..] => 1,
            [b'/', b'/', ..] | [b'#' | b'`', ..] => memchr2(b'\n', b'\r', &text[at..]).ok_or(at)?,
            [b'/', b'*', rest @ ..] => memmem::find(rest, b"*/").ok_or(at)? + 4,
            rest @ [0xef, ..] if rest.starts_with(BYTE_ORDER_MARK) => BYTE_ORDER_MARK.len(),
            _ => return Ok(at),
        };
    }
}

fn string_end(text: &[u8], start: usize) -> Json<usize> {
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
pub fn member_start(text: &[u8], at: usize, has_key: bool) -> Json<(Option<JsonValue<'_>>, usize)> {
    let skip = |at| skip_filler(text, at).map_err(|_| JsonError::Unfinished);
    let at = skip(at)?;
    if !has_key {
        return Ok((None, at));
    } else if matches!(text.get(at), Some(b'[' | b'{')) {
        return Err(JsonError::Invalid(at, "a key is missing"));
    }
    let key = JsonValue::read(text, at, 0)?;
    let colon = skip(key.end())?;
    match text.get(colon).ok_or(JsonError::Unfinished)? {
        b':' => Ok((Some(key), skip(colon + 1)?)),
        _ => Err(JsonError::Invalid(at, "a key has no colon after it")),
    }
}

fn container_end(text: &[u8], start: usize, depth: usize) -> Json<usize> {
    if depth >= DEPTH_LIMIT {
        return Err(JsonError::TooDeep);
    }
    let (closer, mut at) = (closer(text[start]), start + 1);
    loop {
        at = skip_filler(text, at).map_err(|_| JsonError::Unfinished)?;
        let start = match *text.get(at).ok_or(JsonError::Unfinished)? {
            byte if byte == closer => return Ok(at + 1),
            b']' | b'}' => return Err(JsonError::Invalid(at, "the brackets do not match")),
            _ => member_start(text, at, closer == b'}')?.1,
        };
        at = JsonValue::read(text, start, depth + 1)?.end();
    }
}

pub fn closer(opener: u8) -> u8 {
    if opener == b'[' { b']' } else { b'}' }
}
