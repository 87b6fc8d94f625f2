//! A JSON document of any size. A value that is small enough is cut up whole, and a larger one is
//! entered, so that its members are read one by one.

use super::container::Container;
use super::record::JsonRecord;
use crate::input::bytes::Edge;
use crate::input::error::{DEPTH_LIMIT, DOCUMENT_LIMIT, RECORD_LIMIT, ReadError};
use crate::input::formats::{Format, Passage, Sample, sample::NamedSample};
use crate::input::plan::{Plan, RuleNames};
use crate::input::record::Records;
use crate::input::text::json::{Json, JsonError, JsonValue, Member, member_start, skip_filler};

/// The containers that are entered. The first is the document itself, which is a list of values.
pub struct JsonDocument(Vec<Container>);

/// Takes a record with its line, and tells whether it wants more.
type Visit<'v> = &'v mut dyn FnMut(JsonRecord, u64) -> bool;

impl JsonDocument {
    pub fn new() -> Self {
        Self(vec![Container::default()])
    }

    pub fn sample(passage: Passage, plan: &Plan) -> Result<Sample, ReadError> {
        let mut sample = NamedSample::default();
        let walked =
            Self::new().walk(passage, plan, &mut |it, _| it.add_to(&mut sample, false, plan));
        sample.finish(walked)
    }

    fn walk(&mut self, passage: Passage, plan: &Plan, visit: Visit) -> Result<usize, ReadError> {
        let (Self(entered), text, is_end) = (self, passage.text, passage.edge == Edge::End);
        let (mut line_at, mut at, mut wants_more) = (passage.lines(), 0, true);
        let invalid = |cause| ReadError::damaged(format!("invalid JSON: {cause}"));
        while wants_more {
            let (depth, filler) = (entered.len() - 1, skip_filler(text, at));
            let has_keys = entered[depth].closer == b'}';
            at = filler.unwrap_or_else(|comment| if is_end { text.len() } else { comment });
            let next = match text.get(at) {
                None if is_end && depth == 0 => break,
                Some(&byte) if depth > 0 && byte == entered[depth].closer => {
                    entered[depth - 1].has_records |= entered.remove(depth).has_records;
                    at += 1;
                    continue;
                }
                Some(b']' | b'}') => Err(JsonError::Invalid(at, "the brackets do not match")),
                Some(_) if filler.is_ok() => next_member(passage, at, has_keys, depth),
                _ => Err(JsonError::Unfinished),
            };
            let opens = |(_, start)| matches!(text.get(start), Some(b'[' | b'{'));
            let is_endless = || {
                text.len() - at > RECORD_LIMIT && !member_start(text, at, has_keys).is_ok_and(opens)
            };
            let member = match next {
                Ok(member) => member,
                Err(JsonError::Unfinished) if is_end => {
                    Err(invalid("it is cut off").at(line_at(text.len())))?
                }
                Err(JsonError::Unfinished) if is_endless() => {
                    Err(ReadError::too_long().at(line_at(at)))?
                }
                Err(JsonError::Unfinished) => break,
                Err(JsonError::TooDeep) => Err(ReadError::too_deep().at(line_at(at)))?,
                Err(JsonError::Invalid(at, cause)) => Err(invalid(cause).at(line_at(at)))?,
            };
            let mut show = |record: JsonRecord| {
                let line = line_at(record.value.at);
                wants_more &= visit(record, line);
            };
            let taken = match member.1.bytes {
                [b'[' | b'{'] => {
                    entered[depth].enter(member, text, plan).map(|it| entered.push(it))
                }
                _ => entered[depth].take(member, plan, &mut show),
            };
            taken.map_err(|error| error.at(line_at(member.1.at)))?;
            at = member.1.end();
        }
        Ok(at)
    }
}

impl Format for JsonDocument {
    fn parse(
        &mut self,
        passage: Passage,
        plan: &Plan,
        to: &mut Records,
    ) -> Result<usize, ReadError> {
        self.walk(passage, plan, &mut |it, line| {
            it.file((it.value.bytes, line), (&it.fields(plan), RuleNames::default()), plan, to);
            true
        })
    }

    fn is_skipping(&self) -> bool {
        self.0.last().is_some_and(Container::is_passed_over)
    }
}

/// The member at `at`. Its value is only an opening bracket if it is to be entered.
fn next_member(passage: Passage, at: usize, has_key: bool, depth: usize) -> Json<Member> {
    let (text, (key, start)) = (passage.text, member_start(passage.text, at, has_key)?);
    let opener =
        JsonValue { bytes: text.get(start..=start).ok_or(JsonError::Unfinished)?, at: start };
    let opens_object = |at| skip_filler(text, at + 1).is_ok_and(|it| text.get(it) == Some(&b'{'));
    let within = |limit: usize| &text[..text.len().min(start + limit)];
    let read = |limit| match JsonValue::read(within(limit), start, depth) {
        // The records of an outermost list need not wait for its end, as nothing stands around them.
        _ if depth == 0 && opener.is_array() && opens_object(start) => None,
        Err(JsonError::Unfinished) if text.len() - start >= limit && !opener.is_scalar() => None,
        read => Some(read),
    };
    // An object without a list of objects may have a list for each column, to be seen together.
    let lists = || memchr::memchr_iter(b'[', &within(RECORD_LIMIT)[start..]);
    let may_have_columns = || opener.is_object() && !lists().any(|at| opens_object(start + at));
    let may_go_on = opener.is_scalar() && !opener.is_string() && passage.edge != Edge::End;
    match read(RECORD_LIMIT).or_else(|| may_have_columns().then(|| read(DOCUMENT_LIMIT))?) {
        None if depth == DEPTH_LIMIT => Err(JsonError::TooDeep),
        Some(Ok(word)) if may_go_on && word.end() == text.len() => Err(JsonError::Unfinished),
        read => Ok((key, read.unwrap_or(Ok(opener))?)),
    }
}
