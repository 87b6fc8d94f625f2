//! A JSON document of any size. A value that is small enough is cut up whole, and a larger one is
//! entered, so that its members are read one by one.

use super::{container::Container, record::JsonRecord};
use crate::input::formats::{Parser, Passage};
use crate::input::record::Filer;
use crate::input::text::json::{Json, JsonError::*, JsonValue, Member, member_start, skip_filler};
use crate::input::{DEPTH_LIMIT, DOCUMENT_LIMIT, Edge, RECORD_LIMIT, ReadError, Result};

#[derive(Default)]
pub struct JsonDocument {
    /// At first the document itself, which is a list of values.
    inner: Container,
    outer: Vec<Container>,
}

impl Parser for JsonDocument {
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize> {
        let (Self { inner, outer }, text, plan) = (self, passage.text, to.plan);
        let (mut line_at, mut at, is_end) = (passage.lines(), 0, passage.edge == Edge::End);
        let invalid = |cause| ReadError::damaged(format!("invalid JSON: {cause}"));
        let (error, offset) = loop {
            let (filler, has_keys) = (skip_filler(text, at), inner.closer == b'}');
            at = filler.unwrap_or_else(|comment| if is_end { text.len() } else { comment });
            if let Some(around) = outer.pop_if(|_| text.get(at) == Some(&inner.closer)) {
                if let Some(flaw) = inner.leave(around) {
                    break (ReadError::damaged(flaw.to_string()), at);
                }
                at += 1;
                continue;
            }
            let next = match text.get(at) {
                _ if !to.wants_more() => return Ok(at),
                None if is_end && outer.is_empty() => return Ok(at),
                Some(b']' | b'}') => Err(Invalid(at, "the brackets do not match")),
                Some(_) if filler.is_ok() => next_member(passage, at, has_keys, outer.len()),
                _ => Err(Unfinished),
            };
            let opens = |(_, start)| matches!(text.get(start), Some(b'[' | b'{'));
            let is_container = || member_start(text, at, has_keys).is_ok_and(opens);
            let may_wait = || text.len() - at <= RECORD_LIMIT || is_container();
            let member = match next {
                Ok(member) => member,
                Err(Unfinished) if is_end => break (invalid("it is cut off"), text.len()),
                Err(Unfinished) if may_wait() => return Ok(at),
                Err(Unfinished) => break (ReadError::too_long(), at),
                Err(TooDeep) => break (ReadError::too_deep(), at),
                Err(Invalid(at, cause)) => break (invalid(cause), at),
            };
            let mut file = |it: JsonRecord| _ = it.file((it.value.bytes, line_at(it.value.at)), to);
            let taken = match member.1.bytes {
                [b'[' | b'{'] => inner.enter(member, text, plan).map(Some),
                _ => inner.take(member, plan, &mut file).map(|()| None),
            };
            match taken {
                Ok(entered) => outer.extend(entered.map(|it| std::mem::replace(inner, it))),
                Err(error) => break (error, member.1.at),
            }
            at = member.1.end();
        };
        Err(error.at(line_at(offset)))
    }

    fn is_skipping(&self) -> bool {
        self.inner.is_skipped || self.inner.is_mixed && self.inner.closer == b']'
    }
}

/// The member at `at`. Its value is only an opening bracket if it is to be entered.
fn next_member(passage: Passage, at: usize, has_key: bool, depth: usize) -> Json<Member> {
    let (text, (key, start)) = (passage.text, member_start(passage.text, at, has_key)?);
    let opener = JsonValue { bytes: text.get(start..=start).ok_or(Unfinished)?, at: start };
    let opens_object = |at| skip_filler(text, at + 1).is_ok_and(|it| text.get(it) == Some(&b'{'));
    let within = |limit: usize| &text[..text.len().min(start + limit)];
    let read = |limit| match JsonValue::read(within(limit), start, depth) {
        // The records of an outermost list need not wait for its end, as nothing stands around
        // them.
        _ if depth == 0 && opener.is_array() && opens_object(start) => None,
        Err(Unfinished) if text.len() - start >= limit && !opener.is_scalar() => None,
        read => Some(read),
    };
    // An object without a list of objects may have a list for each column, to be seen together.
    let lists = || memchr::memchr_iter(b'[', &within(RECORD_LIMIT)[start..]);
    let may_have_columns = || opener.is_object() && !lists().any(|at| opens_object(start + at));
    let may_go_on = opener.is_scalar() && !opener.is_string() && passage.edge != Edge::End;
    match read(RECORD_LIMIT).or_else(|| may_have_columns().then(|| read(DOCUMENT_LIMIT))?) {
        None if depth == DEPTH_LIMIT => Err(TooDeep),
        Some(Ok(word)) if may_go_on && word.end() == text.len() => Err(Unfinished),
        read => Ok((key, read.unwrap_or(Ok(opener))?)),
    }
}
