//! A JSON document of any size. A value that is small enough is cut up whole, and a larger one is
//! entered, so that its members are read one by one.

use super::container::Container;
use super::record::JsonRecord;
use crate::input::bytes::Edge;
use crate::input::error::{DEPTH_LIMIT, DOCUMENT_LIMIT, RECORD_LIMIT, ReadError};
use crate::input::formats::sample::Sample;
use crate::input::formats::serial::{Parsed, Passage, SerialFormat};
use crate::input::plan::Plan;
use crate::input::record::{Records, Sequence};
use crate::input::text::json::{JsonError, JsonValue, Member, member_start, skip_filler};

pub struct JsonDocument {
    /// Starts with the document itself, which is a list of values.
    entered: Vec<Container>,
    sequence: Sequence,
}

/// Takes a record with its line, and tells whether it wants more.
type Visit<'v> = &'v mut dyn FnMut(JsonRecord, u64) -> bool;

impl JsonDocument {
    pub fn new() -> Self {
        Self { entered: vec![Container::of_document()], sequence: Sequence::default() }
    }

    /// The first records. An error after them is left for the run to meet.
    pub fn sample(passage: Passage, plan: &Plan) -> Result<Sample, ReadError> {
        let mut sample = Sample::default();
        let walked = walk(&mut Self::new().entered, passage, plan, &mut |record, _| {
            record.add_to(&mut sample, false, plan);
            !sample.is_full()
        });
        if sample.rows.is_empty() { walked.map(|_| sample) } else { Ok(sample) }
    }
}

impl SerialFormat for JsonDocument {
    const LIMIT: usize = DOCUMENT_LIMIT + RECORD_LIMIT;

    fn parse(&mut self, passage: Passage, plan: &Plan, records: &mut Records) -> Parsed {
        let walked = walk(&mut self.entered, passage, plan, &mut |record, line| {
            let read = record.read(line, record.value.bytes, plan);
            record.file(read, &mut self.sequence, plan, records);
            true
        });
        if passage.edge == Edge::End || walked.is_err() {
            self.sequence.flush(plan, records);
        }
        walked
    }

    fn is_skipping(&self) -> bool {
        self.entered.last().is_some_and(Container::is_passed_over)
    }
}

fn walk(entered: &mut Vec<Container>, passage: Passage, plan: &Plan, visit: Visit) -> Parsed {
    let (text, is_end) = (passage.text, passage.edge == Edge::End);
    let (mut lines, mut at, mut wants_more) = (passage.lines(), 0, true);
    let invalid = |cause| ReadError::damaged(format!("invalid JSON: {cause}"));
    while wants_more {
        let (depth, filler) = (entered.len() - 1, skip_filler(text, at));
        let has_keys = entered[depth].closer == b'}';
        at = filler.unwrap_or_else(|comment| if is_end { text.len() } else { comment });
        let next = match text.get(at) {
            None if is_end && depth == 0 => break,
            Some(&byte) if depth > 0 && byte == entered[depth].closer => {
                let has_records = entered.pop().is_some_and(|it| it.has_records);
                entered[depth - 1].has_records |= has_records;
                at += 1;
                continue;
            }
            Some(b']' | b'}') => Err(JsonError::Invalid(at, "the brackets do not match")),
            Some(_) if filler.is_ok() => next_member(passage, at, has_keys, depth),
            _ => Err(JsonError::Unfinished),
        };
        let opens = |(_, start)| matches!(text.get(start), Some(b'[' | b'{'));
        let is_long = text.len() - at > RECORD_LIMIT;
        let is_endless = || is_long && !member_start(text, at, has_keys).is_ok_and(opens);
        let (error, offset) = match next {
            Err(JsonError::Unfinished) if is_end => (invalid("it is cut off"), text.len()),
            Err(JsonError::Unfinished) if is_endless() => (ReadError::too_long(), at),
            Err(JsonError::Unfinished) => break,
            Err(JsonError::TooDeep) => (ReadError::too_deep(), at),
            Err(JsonError::Invalid(at, cause)) => (invalid(cause), at),
            Ok(member) => {
                let inner = &mut entered[depth];
                let taken = match member.value.bytes {
                    [b'[' | b'{'] => inner.enter(member, text, plan).map(|it| entered.push(it)),
                    _ => inner.take(member, plan, &mut |record| {
                        let line = lines.line_at(record.value.at);
                        wants_more &= visit(record, line);
                    }),
                };
                at = member.value.end();
                let Err(error) = taken else { continue };
                (error, member.value.at)
            }
        };
        return Err(error.at(lines.line_at(offset)));
    }
    Ok(at)
}

/// The member at `at`. Its value is only an opening bracket if it is to be entered.
fn next_member(
    passage: Passage,
    at: usize,
    has_key: bool,
    depth: usize,
) -> Result<Member, JsonError> {
    let text = passage.text;
    let (key, start) = member_start(text, at, has_key)?;
    let first = text.get(start..=start).ok_or(JsonError::Unfinished)?;
    let opener = JsonValue { bytes: first, at: start };
    let opens_object = |at| skip_filler(text, at + 1).is_ok_and(|it| text.get(it) == Some(&b'{'));
    // The records of an outermost list need not wait for its end, as nothing stands around them.
    if depth == 0 && opener.is_array() && opens_object(start) {
        return Ok(Member { key, value: opener });
    }
    let within = |limit: usize| &text[..text.len().min(start + limit)];
    let read = |limit| match JsonValue::read(within(limit), start, depth) {
        Err(JsonError::Unfinished) if text.len() - start >= limit && !opener.is_scalar() => None,
        read => Some(read),
    };
    // An object without a list of objects may have a list for each column, to be seen together.
    let lists = || memchr::memchr_iter(b'[', &within(RECORD_LIMIT)[start..]);
    let may_have_columns = || opener.is_object() && !lists().any(|at| opens_object(start + at));
    let is_word = |it: JsonValue| it.is_scalar() && !it.is_string() && passage.edge != Edge::End;
    match read(RECORD_LIMIT).or_else(|| may_have_columns().then(|| read(DOCUMENT_LIMIT))?) {
        None if depth == DEPTH_LIMIT => Err(JsonError::TooDeep),
        None => Ok(Member { key, value: opener }),
        Some(Ok(value)) if is_word(value) && value.end() == text.len() => {
            Err(JsonError::Unfinished)
        }
        Some(read) => read.map(|value| Member { key, value }),
    }
}
