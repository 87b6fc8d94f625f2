//! The values that records carry beside their puzzles.

use std::borrow::Cow;

/// What kind of value a field is, in an input with types.
#[derive(Clone, Copy, Debug, Default)]
pub enum Repr {
    Null,
    #[default]
    Text,
    /// JSON other than a string.
    Literal,
    /// Bytes that are not UTF-8, for an output of the same kind.
    Bytes,
}

/// A value as its format gives it.
#[derive(Default)]
pub struct Kept<'a> {
    pub form: Repr,
    pub text: Cow<'a, [u8]>,
    /// As it is stored, where the output has the same types.
    pub stored: &'a [u8],
}

impl<'a> Kept<'a> {
    #[inline]
    pub fn new(form: Repr, text: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { form, text: text.into(), stored: &[] }
    }
}

/// A list of values, each with some text and some bytes, which lie end to end.
#[derive(Clone, Debug, Default)]
pub struct ValueList {
    text: String,
    bytes: Vec<u8>,
    ends: Vec<(Repr, usize, usize)>,
}

impl ValueList {
    /// Past the end, all are empty.
    #[inline]
    pub fn get(&self, index: usize) -> (Repr, &str, &[u8]) {
        let Some(&(form, text, bytes)) = self.ends.get(index) else { return Default::default() };
        let start = self.ends[..index].last().copied().unwrap_or_default();
        (form, &self.text[start.1..text], &self.bytes[start.2..bytes])
    }

    #[inline]
    pub fn push(&mut self, (form, text, bytes): (Repr, &str, &[u8])) {
        self.ends.push((form, 0, 0));
        self.extend_last(text, bytes);
    }

    #[inline]
    pub fn extend_last(&mut self, text: &str, bytes: &[u8]) {
        let Some(last) = self.ends.last_mut() else { return };
        self.text.push_str(text);
        if !bytes.is_empty() {
            self.bytes.extend_from_slice(bytes);
        }
        (last.1, last.2) = (self.text.len(), self.bytes.len());
    }

    /// Puts a text in the place of the value that is so many from the end.
    pub fn replace(&mut self, from_end: usize, text: &str) {
        let at = self.ends.len() - from_end;
        let (start, end) = (self.ends[..at].last().map_or(0, |it| it.1), self.ends[at].1);
        self.text.replace_range(start..end, text);
        self.ends[at..].iter_mut().for_each(|it| it.1 = it.1 - end + start + text.len());
    }

    pub fn truncate(&mut self, length: usize) {
        self.ends.truncate(length);
        let (_, text, bytes) = self.ends.last().copied().unwrap_or_default();
        self.text.truncate(text);
        self.bytes.truncate(bytes);
    }
}
