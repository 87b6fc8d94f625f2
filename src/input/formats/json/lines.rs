//! JSON Lines.

use super::collection::{Context, Visit};
use super::record::JsonRecord;
use super::tree::{Holds, Node};
use crate::input::fault::Flaw;
use crate::input::formats::parallel::Mentions;
use crate::input::formats::sample::Sample;
use crate::input::formats::stencil::{Numbers, Stencils};
use crate::input::formats::text_line::puzzle_outside;
use crate::input::plan::{Plan, Role};
use crate::input::record::{Draft, Field, Form, Pending, Records, Sequence};
use crate::input::text::boundary;
use crate::input::text::json::{JsonError, JsonValue, Member, skip_filler};

/// Adds the records of some whole lines, from `line` on.
pub fn parse_lines(
    mut text: &[u8],
    mut line: u64,
    plan: &Plan,
    mentions: &Mentions,
    records: &mut Records,
) {
    let (mut stencils, mut sequence) = (Stencils::default(), Sequence::default());
    loop {
        if records.are_plain() {
            (text, line) = stencils.read(text, line, records);
        }
        let Some(whole) = boundary::lines(text).next() else { return };
        let content = boundary::without_ending(whole);
        let walked = walk(content, plan, &mut |record| {
            // A record that has the line to itself takes all of it as its text.
            let is_alone = record.is_whole && is_alone(&record, content);
            let mut read =
                record.read(line, if is_alone { whole } else { record.value.bytes }, plan);
            if is_alone && mentions.is_empty() {
                stencils.learn(whole, line, &read.draft, plan, Numbers::UnderKeys);
            }
            read.draft.rules.mentioned |= mentions.above(line);
            record.file(read, &mut sequence, plan, records);
        });
        let broken = match walked {
            Ok(0) => puzzle_outside(content, line, "a comment", plan),
            Ok(_) => None,
            Err(flaw) => Some(Draft::of_flaw(line, flaw, content)),
        };
        if let Some(draft) = broken {
            sequence.add(malformed(draft, whole, plan), plan, records);
        }
        sequence.flush(plan, records);
        (text, line) = (&text[whole.len()..], line + 1);
    }
}

fn is_alone(record: &JsonRecord, line: &[u8]) -> bool {
    skip_filler(line, 0) == Ok(record.value.at)
        && skip_filler(line, record.value.end()) == Ok(line.len())
}

/// The line stands where its puzzle would, so that a table of the records loses nothing.
fn malformed(draft: Draft, whole: &[u8], plan: &Plan) -> Pending {
    let mut record = Pending::new(draft, whole, plan);
    for (name, _) in plan.carried.iter().filter(|_| plan.options.typed) {
        match plan.role_of(name, &[]) {
            Role::Puzzle => record.carried.push_bytes(boundary::without_ending(whole)),
            _ => record.carried.push_typed("", Form::Null),
        }
    }
    record
}

pub fn sample_lines(text: &[u8], plan: &Plan) -> Sample {
    let mut sample = Sample::default();
    let mut lines = boundary::lines(text).map(boundary::without_ending);
    while let Some(line) = lines.next().filter(|_| !sample.is_full()) {
        walk(line, plan, &mut |it| it.add_to(&mut sample, is_alone(&it, line), plan)).ok();
    }
    sample
}

/// The one record in a JSON text that stands alone, with further `fields`.
pub fn read_alone(text: &[u8], line: u64, fields: &[Field], plan: &Plan) -> Draft {
    let mut drafts = Vec::new();
    let walked = walk(text, plan, &mut |record| {
        drafts.push(Draft::read(line, &[&record.fields(plan), fields].concat(), plan))
    });
    match (walked, drafts.pop()) {
        (Ok(_), Some(only)) if drafts.is_empty() => only,
        (Ok(_), last) => Draft::of_flaw(line, last.map_or(Flaw::Missing, |_| Flaw::Crowded), text),
        (Err(flaw), _) => Draft::of_flaw(line, flaw, text),
    }
}

/// Shows `visit` the records on a line, unless it is broken, and tells how many values it has.
fn walk(text: &[u8], plan: &Plan, visit: Visit) -> Result<usize, Flaw> {
    let invalid = |error| match error {
        JsonError::Unfinished => Flaw::Syntax("JSON", "the line ends within a value"),
        JsonError::TooDeep => Flaw::Syntax("JSON", "nested past the limit of 64 levels"),
        JsonError::Invalid(_, cause) => Flaw::Syntax("JSON", cause),
    };
    let (mut values, mut at) = (Vec::new(), 0);
    while let Some(start) = skip_filler(text, at).ok().filter(|&start| start < text.len()) {
        values.push(JsonValue::read(text, start, 0).map_err(invalid)?);
        at = values[values.len() - 1].end();
    }
    let context = Context::default();
    let scope = context.scope(plan).under("", true);
    let node = |value| scope.node("".into(), Member { key: None, value });
    let nodes = Vec::from_iter(values.into_iter().map(node));
    let is_stray =
        |it: &Node| nodes.len() > 1 || it.holds == Holds::Nothing && !it.value.is_string();
    if nodes.iter().any(|it| it.value.is_scalar() && is_stray(it)) {
        return Err(Flaw::Syntax("JSON", "text outside any object or array"));
    }
    nodes.iter().for_each(|node| context.visit(node, plan, visit));
    Ok(nodes.len())
}
