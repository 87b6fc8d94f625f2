//! The fields and the text that records carry, end to end.

use std::ops::Range;

use super::text::boundary;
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
    ranges: Vec<Range<usize>>,
    /// Stops at the last field that is not plain text.
    forms: Vec<Form>,
    stored: Vec<u8>,
    text: Vec<u8>,
    text_ends: Vec<usize>,
    /// The records with members that the first lacks, and those as JSON.
    pub later_keys: Vec<(usize, String)>,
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
            Some(Form::Stored(range)) => Value::Stored(&self.stored[range.clone()]),
            Some(Form::Null) => Value::Empty,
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
        self.text.clear();
        self.text_ends.clear();
    }

    pub fn push_field(&mut self, text: &str) {
        self.ranges.push(self.fields.len()..self.fields.len() + text.len());
        self.fields.push_str(text);
    }

    /// Adds the `wanted` fields of whole lines that have no quotes. It returns the first line,
    /// from 0, with more than `width` fields.
    pub fn push_table(
        &mut self,
        text: &str,
        delimiter: u8,
        wanted: &[usize],
        width: usize,
    ) -> Option<u64> {
        let (offset, bytes) = (self.fields.len(), text.as_bytes());
        self.fields.push_str(text);
        let (mut row, mut start, mut line, mut wide) = (Vec::new(), 0, 0, None);
        boundary::each_of(
            [delimiter, b'\n'],
            bytes,
            #[inline(always)]
            |stop| {
                let mut end = stop;
                while start < end && matches!(bytes[end - 1], b' ' | b'\r') {
                    end -= 1;
                }
                start += bytes[start..end].iter().take_while(|&&byte| byte == b' ').count();
                if row.len() >= width && start < end {
                    wide.get_or_insert(line);
                }
                row.push(offset + start..offset + end);
                start = stop + 1;
                if bytes[stop] == b'\n' {
                    self.ranges
                        .extend(wanted.iter().map(|&at| row.get(at).cloned().unwrap_or_default()));
                    row.clear();
                    line += 1;
                }
            },
        );
        wide
    }

    /// The same for an input with types. `write` appends to the text or to the stored bytes.
    pub fn push_typed(&mut self, write: impl FnOnce(&mut String, &mut Vec<u8>) -> Form) {
        let start = self.fields.len();
        self.forms.resize(self.ranges.len(), Form::Text);
        self.forms.push(write(&mut self.fields, &mut self.stored));
        self.ranges.push(start..self.fields.len());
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

    /// Adds all that a record of `other` carries, as the one at `place`.
    pub fn push_from(&mut self, place: usize, other: &Self, record: usize, fields: usize) {
        for index in record * fields..(record + 1) * fields {
            self.push_typed(|text, bytes| {
                text.push_str(other.field(index));
                match other.forms.get(index).cloned().unwrap_or(Form::Text) {
                    Form::Stored(range) => {
                        bytes.extend(&other.stored[range.clone()]);
                        Form::Stored(bytes.len() - range.len()..bytes.len())
                    }
                    form => form,
                }
            });
        }
        self.push_text(place + 1, other.text(record));
        self.later_keys.extend(other.later_keys(record).map(|json| (place, json.to_owned())));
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
