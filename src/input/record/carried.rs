//! The fields and the text that records carry, end to end.

use std::ops::Range;

use crate::input::error::ReadError;
use crate::input::text::boundary;
use crate::rows::Value;

/// Which kind of [`Value`] a field is, in an input with types.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Null,
    Text,
    Literal,
    /// Bytes that are not UTF-8, for an output of the same kind.
    Bytes,
}

#[derive(Clone, Debug, Default)]
pub struct Carried {
    fields: String,
    ranges: Vec<Range<usize>>,
    /// Stops at the last field that is not plain text.
    forms: Vec<Form>,
    stored: Vec<u8>,
    /// Stops at the last field that is kept as it is stored.
    stored_ends: Vec<usize>,
    text: Vec<u8>,
    text_ends: Vec<usize>,
    /// The records with members that the first lacks, and those as JSON.
    later_keys: Vec<(usize, String)>,
    /// Those of the record that is being added.
    pub new_keys: String,
    /// Why a field could not be carried.
    pub error: Option<ReadError>,
    /// The names of the fields that no column holds.
    pub late: Vec<String>,
}

impl Carried {
    #[inline]
    pub fn field(&self, index: usize) -> &str {
        &self.fields[self.ranges[index].clone()]
    }

    #[inline]
    pub fn kept(&self, index: usize) -> Value<'_> {
        match self.forms.get(index) {
            None | Some(Form::Text) => Value::Text(self.field(index)),
            Some(Form::Literal) => Value::Json(self.field(index)),
            Some(Form::Bytes) => Value::Stored(self.stored(index)),
            Some(Form::Null) => Value::Empty,
        }
    }

    pub fn stored(&self, index: usize) -> &[u8] {
        if index < self.stored_ends.len() {
            &self.stored[part(&self.stored_ends, index)]
        } else {
            &[]
        }
    }

    pub fn text(&self, record: usize) -> &[u8] {
        if self.text_ends.is_empty() { &[] } else { &self.text[part(&self.text_ends, record)] }
    }

    pub fn clear(&mut self) {
        self.fields.clear();
        self.ranges.clear();
        self.later_keys.clear();
        self.forms.clear();
        self.stored.clear();
        self.stored_ends.clear();
        self.text.clear();
        self.text_ends.clear();
    }

    pub fn push_field(&mut self, text: &str) {
        self.ranges.push(self.fields.len()..self.fields.len() + text.len());
        self.fields.push_str(text);
    }

    /// Adds a field that must now become text.
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        let text = str::from_utf8(bytes).inspect_err(|_| self.fail(ReadError::not_utf8()));
        self.push_field(text.unwrap_or_default());
    }

    pub fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    /// Adds the `wanted` fields of whole lines that have no quotes. It adds none and
    /// fails if a line has more than `width`. So many of the first are `trimmed`.
    pub fn push_table(
        &mut self,
        text: &str,
        delimiter: u8,
        wanted: &[(String, Option<usize>)],
        width: usize,
        trimmed: usize,
    ) -> bool {
        let (offset, bytes) = (self.fields.len(), text.as_bytes());
        self.fields.push_str(text);
        let (mut row, mut start, mut fits, known) = (Vec::new(), 0, true, self.ranges.len());
        boundary::each_of(
            [delimiter, b'\n'],
            bytes,
            #[inline(always)]
            |stop| {
                let end = stop - usize::from(stop > start && bytes[stop - 1] == b'\r');
                fits &= row.len() < width;
                row.push(offset + start..offset + end);
                start = stop + 1;
                if bytes[stop] == b'\n' {
                    for (slot, (_, place)) in wanted.iter().enumerate() {
                        let mut range: Range<usize> =
                            place.and_then(|at| row.get(at).cloned()).unwrap_or_default();
                        let is_space = |at: usize| slot < trimmed && bytes[at - offset] == b' ';
                        while !range.is_empty() && is_space(range.start) {
                            range.start += 1;
                        }
                        while !range.is_empty() && is_space(range.end - 1) {
                            range.end -= 1;
                        }
                        self.ranges.push(range);
                    }
                    row.clear();
                }
            },
        );
        self.ranges.truncate(if fits { usize::MAX } else { known });
        fits
    }

    /// Adds a field of an input with types.
    pub fn push_typed(&mut self, text: &str, form: Form) {
        self.forms.resize(self.ranges.len(), Form::Text);
        self.forms.push(form);
        self.push_field(text);
    }

    /// Gives the next field these bytes too.
    pub fn store(&mut self, bytes: &[u8]) {
        self.stored_ends.resize(self.ranges.len(), self.stored.len());
        self.stored.extend(bytes);
        self.stored_ends.push(self.stored.len());
    }

    /// Adds a field whose bytes need not become text.
    pub fn push_raw(&mut self, bytes: &[u8]) {
        let text = str::from_utf8(bytes).inspect_err(|_| self.store(bytes));
        self.push_typed(
            text.unwrap_or_default(),
            if text.is_ok() { Form::Text } else { Form::Bytes },
        );
    }

    /// Adds empty fields until there are so many.
    pub fn pad_fields(&mut self, count: usize) {
        self.ranges.resize(count, 0..0);
    }

    /// Adds the text of the last of so many records, unless it has one.
    pub fn push_text(&mut self, records: usize, text: &[u8]) {
        if self.text_ends.len() < records {
            self.text.extend_from_slice(text);
            self.text_ends.resize(records, self.text.len());
        }
    }

    /// Keeps only the text of so many records.
    pub fn truncate_text(&mut self, records: usize) {
        self.text_ends.truncate(records);
        self.text.truncate(self.text_ends.last().map_or(0, |end| *end));
    }

    /// Adds all that a record of `other` carries, as the one at `place`.
    pub fn push_from(&mut self, place: usize, other: &Self, record: usize, fields: usize) {
        self.push_fields(other, record * fields..(record + 1) * fields);
        self.push_text(place + 1, other.text(record));
        self.later_keys.extend(other.later_keys(record).map(|json| (place, json.to_owned())));
    }

    /// Adds the fields of the one record in `other`, as the one at `place`.
    pub fn append(&mut self, place: usize, other: &mut Self) {
        self.push_fields(other, 0..other.ranges.len());
        other.error.take().inspect(|error| self.fail(error.clone()));
        self.late.append(&mut other.late);
        if !other.new_keys.is_empty() {
            self.later_keys.push((place, std::mem::take(&mut other.new_keys)));
        }
    }

    fn push_fields(&mut self, other: &Self, fields: Range<usize>) {
        for index in fields {
            self.store(other.stored(index));
            self.push_typed(
                other.field(index),
                other.forms.get(index).copied().unwrap_or(Form::Text),
            );
        }
    }

    pub fn later_keys(&self, record: usize) -> Option<&str> {
        let at = self.later_keys.binary_search_by_key(&record, |(place, _)| *place).ok()?;
        Some(&self.later_keys[at].1)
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
