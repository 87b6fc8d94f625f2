//! A JSON document of any size. Values that fit the record limit are searched whole, and larger
//! ones are entered.

use super::visitor::Visitor;
use crate::input::error::{DEPTH_LIMIT, PATIENCE, RECORD_LIMIT};
use crate::input::formats::serial::{LineCounter, SerialFormat, without_split_ending};
use crate::input::outline::Outline;
use crate::input::records::RecordShape;
use crate::input::text::json::{JsonValue, Member, Snag, skip_filler};
use crate::input::text::names::Role;
use crate::input::{ReadError, ReadErrorKind, ReadOptions, Records};

pub struct JsonDocument {
    visitor: Visitor,
}

/// The next thing in the text, and the offset after it.
enum Advance<'a> {
    Leave(usize),
    /// A member whose value is just its opening bracket.
    Enter(Member<'a>),
    Visit(Member<'a>),
}

impl JsonDocument {
    pub fn new(options: &ReadOptions) -> Self {
        Self { visitor: Visitor::new(options) }
    }

    /// `is_all` says that no more text can be shown, because of the record limit.
    fn step<'a>(
        &self,
        text: &'a [u8],
        at: usize,
        at_end: bool,
        is_all: bool,
    ) -> Result<Advance<'a>, Snag> {
        let inner = self.visitor.inner().closer;
        if self.visitor.depth() > 0 && inner == text[at] {
            return Ok(Advance::Leave(at + 1));
        }
        let skip = |at| skip_filler(text, at).map_err(|_| Snag::Unfinished);
        let (mut key, mut at) = (None, at);
        if inner == b'}' {
            let name = JsonValue::read(text, at, self.visitor.depth())?;
            at = skip(name.end())?;
            if *text.get(at).ok_or(Snag::Unfinished)? != b':' {
                return Err(Snag::Invalid(name.at, "a key has no colon after it"));
            }
            (key, at) = (Some(name), skip(at + 1)?);
        }
        let opener = JsonValue { bytes: text.get(at..=at).ok_or(Snag::Unfinished)?, at };
        // A list of objects is entered at once, so that its records need not wait for its end.
        let lists_objects = opener.is_array() && starts_record(text, skip(at + 1)?)?;
        let value = if lists_objects {
            Err(Snag::Unfinished)
        } else {
            JsonValue::read(text, at, self.visitor.depth())
        };
        match value {
            Ok(value) if value.is_scalar() && value.end() == text.len() && !at_end => {
                Err(Snag::Unfinished)
            }
            Ok(value) => Ok(Advance::Visit(Member { key, value })),
            Err(Snag::Unfinished) if lists_objects || is_all && !opener.is_scalar() => {
                if self.visitor.depth() == DEPTH_LIMIT {
                    Err(Snag::TooDeep)
                } else {
                    Ok(Advance::Enter(Member { key, value: opener }))
                }
            }
            Err(stop) => Err(stop),
        }
    }

    fn walk(
        &mut self,
        text: &[u8],
        line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError> {
        let is_full = text.len() >= RECORD_LIMIT;
        let text = without_split_ending(text, at_end);
        let mut lines = LineCounter::new(text, line);
        let invalid =
            |cause| ReadError::new(ReadErrorKind::Damaged, format!("invalid JSON: {cause}"));
        let mut at = 0;
        loop {
            at = skip_filler(text, at)
                .unwrap_or_else(|comment| if at_end { text.len() } else { comment });
            let in_comment = skip_filler(text, at).is_err();
            let step = match text.get(at) {
                None if at_end && self.visitor.depth() == 0 => break,
                Some(_) if !in_comment => self.step(text, at, at_end, is_full && at == 0),
                _ => Err(Snag::Unfinished),
            };
            match step {
                Ok(Advance::Leave(end)) => {
                    self.visitor.leave(lines.line_at(at), records);
                    at = end;
                }
                Ok(Advance::Enter(opener)) => {
                    self.visitor.enter(opener);
                    at = opener.value.end();
                }
                Ok(Advance::Visit(member)) => {
                    if self.visitor.outline.is_none() && self.visitor.role(member) >= Role::Unknown
                    {
                        let can_wait = !(at_end || is_full && at == 0);
                        if self.study(text, member, at_end).is_err() && can_wait {
                            return Ok(at);
                        }
                        self.conclude(records)?;
                    }
                    self.visitor.visit(member, &mut lines, records);
                    at = member.value.end();
                }
                Err(Snag::Unfinished) if !at_end => return Ok(at),
                Err(Snag::Unfinished) => {
                    return Err(invalid("it is cut off").at(lines.line_at(text.len())));
                }
                Err(Snag::TooDeep) => return Err(ReadError::too_deep().at(lines.line_at(at))),
                Err(Snag::Invalid(at, cause)) => return Err(invalid(cause).at(lines.line_at(at))),
            }
        }
        match self.visitor.outline {
            Some(_) => Ok(text.len()),
            None => self.visitor.lesson.conclude().map(|_| text.len()),
        }
    }

    /// Ends the lesson, if there has been a record.
    fn conclude(&mut self, records: &mut Records) -> Result<(), ReadError> {
        let Visitor { lesson, outline, .. } = &mut self.visitor;
        if lesson.has_record() {
            let outline = outline.insert(lesson.conclude()?);
            records.shape = RecordShape::new(outline, &lesson.keys.options);
        }
        Ok(())
    }

    /// Learns from the members of `text` from `first` on, until they have shown what the records
    /// are like. It fails if that needs more text.
    fn study(&mut self, text: &[u8], first: Member, at_end: bool) -> Result<(), Snag> {
        let (mut member, is_listed) = (first, self.visitor.inner().closer == b']');
        self.visitor.lesson.recount();
        for _ in 0..PATIENCE {
            self.visitor.lesson.learn(member.key, member.value, is_listed);
            if self.visitor.lesson.is_settled || !self.visitor.lesson.has_record() {
                break;
            }
            let next = skip_filler(text, member.value.end()).ok().filter(|&at| at < text.len());
            match next.map_or(Err(Snag::Unfinished), |at| self.step(text, at, at_end, false)) {
                Ok(Advance::Visit(next)) if self.visitor.role(next) >= Role::Unknown => {
                    member = next
                }
                Err(Snag::Unfinished) => return Err(Snag::Unfinished),
                _ => break,
            }
        }
        Ok(())
    }
}

/// Whether an object starts at `at`, other than a message: a chat is searched whole.
fn starts_record(text: &[u8], at: usize) -> Result<bool, Snag> {
    if text.get(at) != Some(&b'{') {
        return Ok(false);
    }
    let key =
        skip_filler(text, at + 1).ok().and_then(|at| text.get(at..)).ok_or(Snag::Unfinished)?;
    let speakers = [b"\"role\"", b"\"from\""];
    match speakers.into_iter().find(|it| it.starts_with(key) || key.starts_with(*it)) {
        Some(speaker) if key.len() < speaker.len() => Err(Snag::Unfinished),
        speaker => Ok(speaker.is_none()),
    }
}

impl SerialFormat for JsonDocument {
    fn parse(
        &mut self,
        text: &[u8],
        line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError> {
        self.walk(text, line, at_end, records).inspect_err(|_| self.visitor.apart.release(records))
    }

    fn outline(&self) -> Outline {
        let outline = self.visitor.outline.clone().unwrap_or_default();
        Outline {
            has_solutions: outline.has_solutions || self.visitor.apart.has_solutions,
            ..outline
        }
    }

    fn is_skipping(&self) -> bool {
        self.visitor.inner().role < Role::Unknown || self.visitor.apart.is_waiting()
    }
}
