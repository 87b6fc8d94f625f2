//! JSON Lines.

use super::collection::{Context, Visit};
use super::record::JsonRecord;
use super::tree::{Holds, Node};
use crate::input::fault::Flaw;
use crate::input::formats::by_line::{ByLine, Row};
use crate::input::formats::{puzzle_outside, sample::NamedSample};
use crate::input::plan::{Claim, Plan, Role};
use crate::input::record::{Draft, Field, Form, Kept, Records};
use crate::input::text::boundary;
use crate::input::text::json::{JsonError, JsonValue, skip_filler};

pub fn read_line(state: &mut ByLine, row: Row, plan: &Plan, records: &mut Records) {
    let Row { whole, content, line, .. } = row;
    let walked = walk(content, plan, &mut |record| {
        // A record that has the line to itself takes all of it as its text.
        let (mut fields, is_alone) = (record.fields(plan), is_alone(&record, content));
        let text = if is_alone { whole } else { record.value.bytes };
        let plain = record.file((text, line), (&fields, state.mentioned), plan, records);
        // Other numbers in an array might be a board, and those of a late key a solution.
        let is_late =
            |it: &Field| !plan.places.contains_key(&*it.name) && Claim::of(&it.name) != Claim::None;
        fields.retain(|it| it.role <= Role::Solution || !it.text.starts_with(b"[") && !is_late(it));
        state.stencils.learn((whole, line), plain.filter(|_| is_alone), &fields, plan);
    });
    records.open = None;
    let broken = match walked {
        Ok(0) => puzzle_outside(content, line, plan),
        _ => walked.err().map(|flaw| Draft::of_flaw(line, flaw, content)),
    };
    let Some(draft) = broken else { return };
    draft.file(plan, records);
    // The line stands where its puzzle would, so that a table of the records loses nothing.
    records.carry((whole, line), plan, |_, slot| match plan.role_of(&slot.name, &[]) {
        _ if !plan.options.typed => Kept::default(),
        Role::Puzzle => Kept::new(Form::Text, content),
        _ => Kept::new(Form::Null, &[]),
    });
}

fn is_alone(record: &JsonRecord, line: &[u8]) -> bool {
    let ends = [0, record.value.end()].map(|at| skip_filler(line, at));
    record.is_whole && ends == [Ok(record.value.at), Ok(line.len())]
}

pub fn sample_lines(text: &[u8], plan: &Plan) -> NamedSample {
    let (mut sample, mut wants_more) = (NamedSample::default(), true);
    let mut lines = boundary::lines(text).map(boundary::without_ending);
    while wants_more && let Some(line) = lines.next() {
        walk(line, plan, &mut |it| wants_more = it.add_to(&mut sample, is_alone(&it, line), plan))
            .ok();
    }
    sample
}

/// The one record in a JSON text that stands alone, with further `fields`.
pub fn read_alone(text: &[u8], line: u64, fields: &[Field], plan: &Plan) -> Draft {
    let mut drafts = Vec::new();
    let read = |it: JsonRecord| Draft::read(line, &[&it.fields(plan), fields].concat(), plan);
    match (walk(text, plan, &mut |record| drafts.push(read(record))), drafts.pop()) {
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
    let (context, mut nodes, mut at) = (Context::default(), Vec::new(), 0);
    while let Some(start) = skip_filler(text, at).ok().filter(|&start| start < text.len()) {
        let value = JsonValue::read(text, start, 0).map_err(invalid)?;
        let node = context.scope("", true, plan).node("".into(), (None, value));
        // Where the first lines were rows, so is any that is as wide.
        let is_row = value.is_array()
            && plan.places.contains_key("1")
            && value.elements().count() == plan.own_columns;
        nodes.push(if is_row { Node { holds: Holds::Record, ..node } } else { node });
        at = value.end();
    }
    let is_stray =
        |it: &Node| nodes.len() > 1 || it.holds == Holds::Nothing && !it.value.is_string();
    if nodes.iter().any(|it| it.value.is_scalar() && is_stray(it)) {
        return Err(Flaw::Syntax("JSON", "text outside any object or array"));
    }
    nodes.iter().for_each(|node| context.visit(node, plan, visit));
    Ok(nodes.len())
}
