//! A JSON document of any size. A value that is small enough is cut up whole, and a larger one is
//! entered, so that its members are read one by one.

use super::collection::Context;
use super::record::JsonRecord;
use super::tree::{Holds, speaker};
use crate::input::bytes::Edge;
use crate::input::error::{DEPTH_LIMIT, DOCUMENT_LIMIT, RECORD_LIMIT, ReadError, SAMPLED_RECORDS};
use crate::input::formats::sample::Sample;
use crate::input::formats::serial::{LineCounter, SerialFormat};
use crate::input::plan::{Claim, Layout, Plan};
use crate::input::record::{OwnRules, Records, Sequence};
use crate::input::text::json::{JsonError, JsonValue, Member, closer, member_start, skip_filler};
use crate::input::text::unicode::normalize;

pub struct JsonDocument {
    /// Starts with the document itself, which is a list of values.
    entered: Vec<Container>,
    sequence: Sequence,
}

struct Container {
    closer: u8,
    /// The nearest key that is no number.
    key: String,
    context: Context,
    /// Whether its members are records, so that one which is none has lost its puzzle.
    lists_records: bool,
    /// Whether records have been given from within it.
    has_records: bool,
    /// Whether nothing in it is a puzzle, as in a list of solutions.
    is_skipped: bool,
}

impl JsonDocument {
    pub fn new() -> Self {
        let (key, context) = Default::default();
        let whole = Container {
            closer: 0,
            key,
            context,
            lists_records: true,
            has_records: false,
            is_skipped: false,
        };
        Self { entered: vec![whole], sequence: Sequence::default() }
    }

    /// The first records. An error after them is left for the run to meet.
    pub fn sample(text: &[u8], edge: Edge, plan: &Plan) -> Result<Sample, ReadError> {
        let mut sample = Sample::default();
        let walked = walk(&mut Self::new().entered, text, 1, edge, plan, &mut |record, _| {
            record.add_to(
                &mut sample,
                if record.value.is_object() { Layout::JsonList } else { Layout::None },
                plan,
            );
            !sample.is_full()
        });
        if sample.rows.is_empty() { walked.map(|_| sample) } else { Ok(sample) }
    }
}

impl SerialFormat for JsonDocument {
    const LIMIT: usize = DOCUMENT_LIMIT + RECORD_LIMIT;

    fn parse(
        &mut self,
        text: &[u8],
        line: u64,
        edge: Edge,
        plan: &Plan,
        records: &mut Records,
    ) -> Result<usize, ReadError> {
        let walked = walk(&mut self.entered, text, line, edge, plan, &mut |record, line| {
            record.file(
                record.read(line, record.value.bytes, plan),
                &mut self.sequence,
                plan,
                records,
            );
            true
        });
        if edge == Edge::End || walked.is_err() {
            self.sequence.flush(plan, records);
        }
        walked
    }

    fn is_skipping(&self) -> bool {
        self.entered
            .last()
            .is_some_and(|inner| !inner.lists_records && inner.closer == b']' || inner.is_skipped)
    }
}

/// Shows `visit` each record with its line while that wants more, and tells how many bytes they take.
fn walk(
    entered: &mut Vec<Container>,
    text: &[u8],
    line: u64,
    edge: Edge,
    plan: &Plan,
    visit: &mut dyn FnMut(JsonRecord, u64) -> bool,
) -> Result<usize, ReadError> {
    let (mut lines, mut at, mut wants_more) = (LineCounter::new(text, line), 0, true);
    let invalid = |cause| ReadError::damaged(format!("invalid JSON: {cause}"));
    while wants_more {
        let depth = entered.len() - 1;
        let filler = skip_filler(text, at);
        at = filler.unwrap_or_else(|comment| if edge == Edge::End { text.len() } else { comment });
        let next = match text.get(at) {
            None if edge == Edge::End && depth == 0 => break,
            Some(&byte) if depth > 0 && byte == entered[depth].closer => {
                let has_records = entered.pop().is_some_and(|it| it.has_records);
                entered[depth - 1].has_records |= has_records;
                at += 1;
                continue;
            }
            Some(b']' | b'}') => Err(JsonError::Invalid(at, "the brackets do not match")),
            Some(_) if filler.is_ok() => {
                next_member(text, at, edge, entered[depth].closer == b'}', depth)
            }
            _ => Err(JsonError::Unfinished),
        };
        let member = match next {
            Ok(member) => member,
            Err(JsonError::Unfinished) if edge == Edge::End => {
                return Err(invalid("it is cut off").at(lines.line_at(text.len())));
            }
            Err(JsonError::Unfinished)
                if text.len() - at > RECORD_LIMIT
                    && !is_container(text, at, entered[depth].closer) =>
            {
                return Err(ReadError::too_long().at(lines.line_at(at)));
            }
            Err(JsonError::Unfinished) => break,
            Err(JsonError::TooDeep) => return Err(ReadError::too_deep().at(lines.line_at(at))),
            Err(JsonError::Invalid(at, cause)) => return Err(invalid(cause).at(lines.line_at(at))),
        };
        let inner = &mut entered[depth];
        let taken = match member.value.bytes {
            [b'[' | b'{'] => inner.enter(member, text, depth, plan).map(|it| entered.push(it)),
            _ => inner.take(member, depth, plan, &mut |record| {
                let line = lines.line_at(record.value.at);
                wants_more &= visit(record, line);
            }),
        };
        taken.map_err(|error| error.at(lines.line_at(member.value.at)))?;
        at = member.value.end();
    }
    Ok(at)
}

fn is_container(text: &[u8], at: usize, closer: u8) -> bool {
    member_start(text, at, closer == b'}')
        .is_ok_and(|(_, start)| matches!(text.get(start), Some(b'[' | b'{')))
}

/// The member at `at`. Its value is only an opening bracket if it is to be entered.
fn next_member(
    text: &[u8],
    at: usize,
    edge: Edge,
    has_key: bool,
    depth: usize,
) -> Result<Member<'_>, JsonError> {
    let (key, start) = member_start(text, at, has_key)?;
    let opener =
        JsonValue { bytes: text.get(start..=start).ok_or(JsonError::Unfinished)?, at: start };
    let within = |limit: usize| &text[..text.len().min(start + limit)];
    let opens_object =
        |at: usize| skip_filler(text, at + 1).is_ok_and(|next| text.get(next) == Some(&b'{'));
    // The records of an outermost list need not wait for its end, as nothing stands around them.
    if depth == 0 && opener.is_array() && opens_object(start) {
        return Ok(Member { key, value: opener });
    }
    let is_too_long = |read: &Result<_, _>, limit| {
        matches!(read, Err(JsonError::Unfinished))
            && text.len() - start >= limit
            && !opener.is_scalar()
    };
    let (mut read, mut limit) = (JsonValue::read(within(RECORD_LIMIT), start, depth), RECORD_LIMIT);
    // An object without a list of objects may have a list for each column, which must be seen together.
    if is_too_long(&read, limit)
        && opener.is_object()
        && !memchr::memchr_iter(b'[', &within(limit)[start..]).any(|at| opens_object(start + at))
    {
        (read, limit) = (JsonValue::read(within(DOCUMENT_LIMIT), start, depth), DOCUMENT_LIMIT);
    }
    match read {
        _ if is_too_long(&read, limit) && depth == DEPTH_LIMIT => Err(JsonError::TooDeep),
        _ if is_too_long(&read, limit) => Ok(Member { key, value: opener }),
        Ok(word)
            if word.is_scalar()
                && !word.is_string()
                && word.end() == text.len()
                && edge != Edge::End =>
        {
            Err(JsonError::Unfinished)
        }
        read => read.map(|value| Member { key, value }),
    }
}

impl Container {
    /// The container within it that this opens.
    fn enter(
        &self,
        opener: Member,
        text: &[u8],
        depth: usize,
        plan: &Plan,
    ) -> Result<Self, ReadError> {
        let own = opener.key.map(JsonValue::text).filter(|key| key.contains(char::is_alphabetic));
        let (key, is_object) = (own.as_deref().unwrap_or(&self.key), opener.value.is_object());
        let scope = self.context.scope(plan, key, true);
        let mut at = opener.value.end();
        let members = std::iter::from_fn(|| {
            let (key, start) = member_start(text, at, is_object).ok()?;
            let value =
                JsonValue::read(&text[..text.len().min(start + RECORD_LIMIT)], start, 0).ok()?;
            at = value.end();
            Some(scope.node("".into(), Member { key, value }))
                .filter(|_| key.is_none_or(|it| !it.text().contains(char::is_alphabetic)))
        });
        let first = Vec::from_iter(members.take(if depth == 0 && !is_object {
            0
        } else {
            SAMPLED_RECORDS
        }));
        let has_only_boards = first.iter().all(|it| it.holds < Holds::Record);
        let is_skipped = self.is_skipped
            || scope.claim("") < Claim::None && has_only_boards && !first.is_empty();
        let is_column = own.is_some()
            && self.closer == b'}'
            && !first.is_empty()
            && first.iter().all(|it| it.is_field)
            && has_only_boards;
        let has_solutions = first.iter().any(|it| it.holds == Holds::Solutions)
            && scope.claim("") != Claim::Derived;
        if is_column
            && (has_solutions && plan.options.solutions
                || plan.options.all_fields
                || plan.role_of(key, &[]).is_of_rules())
            && (is_skipped || self.has_records)
        {
            let cause = format!(
                "the list {key:?} stands apart from the puzzles, past the limit of 64 MiB within which lists are paired; write JSON Lines"
            );
            return Err(ReadError::limit(cause));
        }
        let lists_records = depth == 0 && !is_object
            || first.iter().any(|it| matches!(it.holds, Holds::Record | Holds::Solutions));
        let is_skipped =
            is_skipped || is_column && self.has_records && scope.claim("") <= Claim::None;
        let (closer, context) =
            (closer(opener.value.bytes[0]), self.context.within(key).into_owned());
        Ok(Self { closer, key: key.into(), context, lists_records, has_records: false, is_skipped })
    }

    /// Shows `visit` the records of a whole member.
    fn take(
        &mut self,
        member: Member,
        depth: usize,
        plan: &Plan,
        visit: &mut dyn FnMut(JsonRecord),
    ) -> Result<(), ReadError> {
        if self.is_skipped {
            return Ok(());
        }
        let name = member.key.map(JsonValue::text).unwrap_or_default();
        let is_listed = !name.contains(char::is_alphabetic);
        let node = self.context.scope(plan, &self.key, is_listed && depth > 0).node(name, member);
        let is_apart =
            !is_listed && self.has_records && node.holds == Holds::Solutions && !node.is_field;
        if is_apart && plan.options.solutions {
            return Err(ReadError::limit(format!(
                "{:?} follows its puzzles too late to be paired with them; write JSON Lines",
                node.name
            )));
        }
        match node.holds {
            _ if is_apart => {}
            Holds::Nothing if !is_listed => {
                return self.add_to_context(&node.name, node.value, plan);
            }
            Holds::Nothing if !self.lists_records || speaker(node.value).is_some() => {}
            holds => {
                self.context.visit(&node, plan, visit);
                (self.has_records, self.lists_records) =
                    (true, holds != Holds::Records && is_listed);
            }
        }
        Ok(())
    }

    fn add_to_context(
        &mut self,
        name: &str,
        value: JsonValue,
        plan: &Plan,
    ) -> Result<(), ReadError> {
        let (known, mut rules) = (self.context.fields.len(), OwnRules::default());
        self.context.add(name, value, Context::default().scope(plan, "", false));
        self.context.fields[known..]
            .iter()
            .for_each(|it| rules.add(it.role, &it.name, &normalize(&it.text)));
        match rules
            .first_stated()
            .filter(|_| self.has_records && !plan.options.variant.rules.has_classic)
        {
            Some(rule) => Err(ReadError::limit(format!(
                "{name:?} states a rule ({rule}) after more puzzles than can wait for it; move it before them"
            ))),
            None => Ok(()),
        }
    }
}
