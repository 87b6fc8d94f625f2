//! The fields and the text that records carry, end to end.

use std::ops::Range;

use crate::rows::Value;

/// Which kind of [`Value`] a field is, in an input with types.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "parquet"), expect(dead_code))]
pub(super) enum Form {
    Null,
    Text,
    Literal,
    Stored(Range<usize>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Carried {
    fields: String,
    field_ends: Vec<usize>,
    /// Stops at the last field that is not plain text.
    forms: Vec<Form>,
    stored: Vec<u8>,
    text: Vec<u8>,
    text_ends: Vec<usize>,
}

impl Carried {
    pub fn field(&self, index: usize) -> &str {
        &self.fields[part(&self.field_ends, index)]
    }

    pub fn kept(&self, index: usize) -> Value<'_> {
        match self.forms.get(index) {
            None | Some(Form::Text) => Value::Text(self.field(index)),
            Some(Form::Literal) => Value::Json(self.field(index)),
            Some(Form::Stored(range)) => Value::Stored(&self.stored[range.clone()]),
            Some(Form::Null) => Value::Empty,
        }
    }

    pub fn text(&self, record: usize) -> &[u8] {
        if self.text_ends.is_empty() { &[] } else { &self.text[part(&self.text_ends, record)] }
    }

    pub fn clear(&mut self) {
        self.fields.clear();
        self.field_ends.clear();
        self.forms.clear();
        self.stored.clear();
        self.text.clear();
        self.text_ends.clear();
    }

    pub fn push_field(&mut self, text: &str) {
        self.fields.push_str(text);
        self.field_ends.push(self.fields.len());
    }

    /// The same for an input with types. `write` appends to the text or to the stored bytes.
    pub fn push_typed(&mut self, write: impl FnOnce(&mut String, &mut Vec<u8>) -> Form) {
        self.forms.resize(self.field_ends.len(), Form::Text);
        self.forms.push(write(&mut self.fields, &mut self.stored));
        self.field_ends.push(self.fields.len());
    }

    /// Adds empty fields until there are so many.
    pub fn pad_fields(&mut self, count: usize) {
        self.field_ends.resize(count, self.fields.len());
    }

    /// Adds the text of the last of so many records, unless it has one.
    pub fn push_text(&mut self, records: usize, text: &[u8]) {
        if self.text_ends.len() < records {
            self.text.extend_from_slice(text);
            self.text_ends.resize(records, self.text.len());
        }
    }

    /// Adds the text of a record for each line.
    pub fn push_lines(&mut self, text: &[u8]) {
        let start = self.text.len();
        self.text_ends.extend(memchr::memchr_iter(b'\n', text).map(|at| start + at + 1));
        self.text.extend_from_slice(text);
    }
}

/// The part at `index`, of parts that lie end to end.
fn part(ends: &[usize], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]
}
