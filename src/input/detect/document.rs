//! Trying JSON and XML on the start of a text.

use super::{Line, Trial, refusal::wrong_format};
use crate::input::InputFormat::{self, Json, JsonLines};
use crate::input::formats::{Passage, Sample};
use crate::input::plan::{Plan, RuleNames};
use crate::input::text::{json::values, normalize};
use crate::input::{Edge, RECORD_LIMIT, ReadErrorKind, Result};

/// The plan for a text that may be a document, and whether no other format starts so.
pub fn opening(text: &[u8], edge: Edge, base: &Plan) -> Option<(Plan, bool)> {
    let first = Line::all(text).find(|line| !line.is_comment())?;
    let start = normalize(&text[first.start.0..text.len().min(first.start.0 + 200)]);
    let (format, is_sure) = match base.options.format {
        Some(JsonLines) => (Json, true),
        Some(stated) => stated.is_document().then_some((stated, true))?,
        None => InputFormat::of_document(&start)?,
    };
    let has_lines = format == Json && is_json_lines(edge.whole_lines(text), first);
    let format = if has_lines { JsonLines } else { format };
    let mentioned = RuleNames::among(&text[..first.start.0]);
    Some((Plan { format, start: first.start, mentioned, ..base.clone() }, is_sure))
}

/// The best trial of a document, or `None` if `text` has no record yet.
pub fn best(text: &[u8], edge: Edge, base: &Plan) -> Option<Result<Trial>> {
    // Each word of a table would pass for a record. But a string on each line is JSON Lines.
    let lines = || Line::all(edge.whole_lines(&text[base.start.0..]));
    let has_words = || lines().take(1).any(|it| values(it.bytes).is_ok_and(|all| all.len() > 1));
    if base.is_json() && has_words() && !lines().any(|it| it.text().starts_with(['{', '['])) {
        return Some(Err(wrong_format("not JSON, as no line starts with { or [").at(base.start.1)));
    }
    // Until its first line has ended, a document may yet be JSON Lines.
    let has_line = edge.whole_lines(text).len() > base.start.0 || text.len() >= RECORD_LIMIT;
    let is_ready = has_line || edge != Edge::More || !base.is_json();
    let sample = |plan: &Plan| Sample::of_document(Passage::of(text, plan, edge), plan);
    let usual = match is_ready.then(|| sample(base))? {
        Ok(usual) if usual.rows.is_empty() && text.len() > 4 * RECORD_LIMIT => return None,
        Ok(usual) => usual,
        Err(error) => return Some(Err(error)),
    };
    let trial = |plan: Plan| {
        let own = (plan.spelling != base.spelling).then(|| sample(&plan)).transpose()?;
        Trial::of_sample(own.as_ref().unwrap_or(&usual), plan)
    };
    match Trial::best_size(base, trial) {
        Err(error) if usual.rows.is_empty() || error.kind() == ReadErrorKind::NoPuzzle => None,
        best => Some(best),
    }
}

/// Whether most of the first lines are whole values. The first may be cut off, or broken in two.
fn is_json_lines(text: &[u8], first: Line) -> bool {
    let opener = |line: Line| line.text().bytes().next().filter(|_| !line.bytes.starts_with(b" "));
    let is_one = |line: &Line| values(line.bytes).is_ok_and(|all| all.len() == 1);
    let is_whole = |line: &Line| line.bytes.len() < RECORD_LIMIT && is_one(line);
    let lines = Line::all(&text[..text.len().min(2 * RECORD_LIMIT)]).filter(|it| !it.is_comment());
    let lines = Vec::from_iter(lines.take(6));
    let is_record =
        |it: &&Line| is_whole(it) && opener(**it) == opener(first) && !it.text().ends_with(',');
    let is_open = first.text().ends_with(['[', '{']) || first.text().starts_with("[[");
    let has_records = 2 * lines.iter().filter(is_record).count() + 1 >= lines.len().max(2);
    lines.first().is_some_and(is_whole) || !is_open && has_records
}
