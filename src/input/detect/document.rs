//! Trying JSON and XML on the start of a text.

use super::{Line, Trial};
use crate::input::InputFormat::{Json, JsonLines, Xml};
use crate::input::formats::{Passage, Sample};
use crate::input::plan::{Plan, RuleNames};
use crate::input::text::{json::values, normalize};
use crate::input::{Edge, RECORD_LIMIT, ReadErrorKind, Result};

/// The plan for a text that may be a document, and whether no other format starts so.
pub fn opening(text: &[u8], edge: Edge, base: &Plan) -> Option<(Plan, bool)> {
    let first = Line::all(text).find(|line| !line.is_comment())?;
    let start = normalize(&text[first.start.0..text.len().min(first.start.0 + 200)]);
    let label = start.split_once(']').unwrap_or_default().0.trim_start_matches('[');
    let is_label = !label.is_empty() && !label.contains([',', '"', '\'', '[', '{', ' ', '\n']);
    let mut symbols = start.chars().filter(|symbol| !symbol.is_whitespace());
    let (format, is_sure) = match (base.options.format, symbols.next()?, symbols.next()) {
        (Some(Json | JsonLines), ..) => (Json, true),
        (Some(Xml), ..) => (Xml, true),
        (Some(_), ..) => return None,
        (_, '<', Some('?' | '!' | 'a'..='z' | 'A'..='Z')) => (Xml, true),
        (_, '{', Some('"' | '\'' | '}')) | (_, '[', Some('{' | ']')) => (Json, true),
        (_, '[', Some('"')) => (Json, start.split('"').nth(1)?.len() > 25),
        (_, '[', _) if is_label => return None,
        (_, '{' | '[', _) => (Json, false),
        _ => return None,
    };
    let has_lines = format == Json && is_json_lines(edge.whole_lines(text), first);
    let format = if has_lines { JsonLines } else { format };
    let mentioned = RuleNames::among(&text[..first.start.0]);
    Some((Plan { format, start: first.start, mentioned, ..base.clone() }, is_sure))
}

/// `None` means that `text` has no record yet.
pub fn best(text: &[u8], edge: Edge, base: &Plan) -> Option<Result<Trial>> {
    // Until its first line has ended, a document may yet be JSON Lines.
    let has_line = edge.whole_lines(text).len() > base.start.0 || text.len() >= RECORD_LIMIT;
    let is_ready = has_line || edge != Edge::More || base.format == Xml;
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
