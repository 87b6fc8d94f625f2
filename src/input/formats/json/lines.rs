//! JSON Lines.

use super::collection::{Context, OnRecord};
use super::record::JsonRecord;
use super::tree::{Holds, JsonNode};
use crate::input::formats::{ByLine, puzzle_outside};
use crate::input::plan::{Plan, Role};
use crate::input::record::{Draft, Field, Filer, Kept, Repr};
use crate::input::text::json::{JsonError, skip_filler, values};
use crate::input::{Flaw, text::boundary::RawRow};

pub fn read_line(state: &mut ByLine, row: RawRow, line: u64, to: &mut Filer) {
    let (plan, RawRow { whole, content, .. }) = (to.plan, row);
    let walked = walk(content, plan, &mut |mut record| {
        // A record that has the line to itself takes all of it as its text.
        let ends = [0, record.value.end()].map(|at| skip_filler(content, at));
        record.has_line = record.is_whole && ends == [Ok(record.value.at), Ok(content.len())];
        let text = if record.has_line { whole } else { record.value.bytes };
        let Some((plain, mut fields)) = record.file((text, line), to) else { return };
        // Other numbers in an array might be a board, and those of a late key anything.
        fields.retain(|it| it.role <= Role::Solution || !it.text.starts_with(b"["));
        fields.retain(|it| plan.places.contains_key(&*it.name));
        state.stencils.learn((whole, line), record.has_line.then_some(plain), &fields, plan);
    });
    to.records.above.open = None;
    let broken = match walked {
        Ok(0) => puzzle_outside(content, line, plan),
        _ => walked.err().map(|flaw| Draft::of_flaw(line, flaw, content)),
    };
    let Some(draft) = broken else { return };
    to.file(draft, false);
    // The line stands where its puzzle would, so that a table of the records loses nothing.
    to.carry((whole, line), |slot| match plan.role_of(&slot.name, &[]) {
        _ if !plan.options.typed => Kept::default(),
        Role::Puzzle => Kept::new(Repr::Text, content),
        _ => Kept::new(Repr::Null, &[]),
    });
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
fn walk(text: &[u8], plan: &Plan, visit: OnRecord) -> Result<usize, Flaw> {
    let invalid = |error| match error {
        JsonError::Unfinished => Flaw::Syntax("JSON", "the line ends within a value"),
        JsonError::TooDeep => Flaw::Syntax("JSON", "nested past the limit of 64 levels"),
        JsonError::Invalid(_, cause) => Flaw::Syntax("JSON", cause),
    };
    let (context, values) = (Context::default(), values(text).map_err(invalid)?);
    let node = |&value: &_| context.scope("", true, plan).node("".into(), (None, value));
    let mut nodes = Vec::from_iter(values.iter().map(node));
    for JsonNode { value, holds, children, .. } in &mut nodes {
        let is_stray = values.len() > 1 || *holds == Holds::Nothing && !value.is_string();
        // Where the first lines were rows, so is any that is as wide.
        let may_be_row = plan.places.contains_key("1") && children.iter().all(|it| it.is_field);
        if value.is_scalar() && is_stray {
            return Err(Flaw::Syntax("JSON", "text outside any object or array"));
        } else if may_be_row && children.len() == plan.own_columns {
            *holds = Holds::Record;
        }
    }
    nodes.iter().for_each(|node| context.visit(node, plan, visit));
    Ok(nodes.len())
}
