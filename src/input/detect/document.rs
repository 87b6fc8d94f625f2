//! Trying JSON and XML on the start of a text.

use super::preamble::Line;
use super::trial::Trial;
use crate::input::board::words::is_digits;
use crate::input::bytes::Edge;
use crate::input::error::{RECORD_LIMIT, ReadError, ReadErrorKind};
use crate::input::formats::json::{JsonDocument, sample_lines};
use crate::input::formats::xml::OpenSudoku;
use crate::input::options::InputFormat;
use crate::input::plan::{Plan, RuleNames, Syntax};
use crate::input::text::json::{JsonValue, skip_filler};

/// The format of a document that may start so, and whether no other text starts so.
pub fn format_of(first: &str) -> Option<(InputFormat, bool)> {
    let mut symbols = first.chars().filter(|symbol| !symbol.is_whitespace());
    match (symbols.next()?, symbols.next()) {
        ('<', Some('?' | '!' | 'a'..='z' | 'A'..='Z')) => Some((InputFormat::Xml, true)),
        ('{', Some('"' | '\'' | '}')) | ('[', Some('{' | ']')) => Some((InputFormat::Json, true)),
        ('[', Some('"')) => Some((InputFormat::Json, first.split('"').nth(1)?.len() > 25)),
        ('[', _)
            if first.split_once("] ").is_some_and(|it| is_digits(it.0.trim_start_matches('['))) =>
        {
            None
        }
        ('{' | '[', _) => Some((InputFormat::Json, false)),
        _ => None,
    }
}

/// `whole` is the whole lines of `text`, and `first` the first of them that is no comment.
pub fn best(
    text: &[u8],
    whole: &[u8],
    edge: Edge,
    first: Line,
    base: &Plan,
) -> Result<Option<Trial>, ReadError> {
    let syntax = match base.syntax {
        Syntax::Json if is_json_lines(whole, first) => Syntax::JsonLines,
        Syntax::Json
            if whole.len() <= first.start.0 && edge == Edge::More && text.len() < RECORD_LIMIT =>
        {
            return Ok(None);
        }
        ref syntax => syntax.clone(),
    };
    let sample = |plan: &Plan| match plan.syntax {
        Syntax::JsonLines => Ok(sample_lines(&whole[first.start.0..], plan)),
        Syntax::Json => JsonDocument::sample(&text[first.start.0..], edge, plan),
        _ => OpenSudoku::sample(&text[first.start.0..], edge, plan),
    };
    let mentioned = RuleNames::among(&text[..first.start.0]);
    let base = Plan { syntax, start: first.start, mentioned, ..base.clone() };
    let usual = sample(&base).map_err(|error| error.after(first.start.1 - 1))?;
    if usual.rows.is_empty() && text.len() > 4 * RECORD_LIMIT {
        return Ok(None);
    }
    let trial = |plan: Plan| match plan.spelling == base.spelling {
        true => Trial::of_sample(&usual, plan),
        false => Trial::of_sample(&sample(&plan)?, plan),
    };
    match Trial::best_size(&base, trial) {
        Err(error) if usual.rows.is_empty() || error.kind() == ReadErrorKind::NoPuzzle => Ok(None),
        best => best.map(Some),
    }
}

/// Whether most of the first lines are whole values. The first may be cut off, or broken in two.
fn is_json_lines(text: &[u8], first: Line) -> bool {
    let opener = |line: Line| line.text().bytes().next().filter(|_| !line.bytes.starts_with(b" "));
    let is_whole = |line: &Line| {
        let value =
            skip_filler(line.bytes, 0).ok().and_then(|at| JsonValue::read(line.bytes, at, 0).ok());
        let ends = |value: JsonValue| skip_filler(line.bytes, value.end()) == Ok(line.bytes.len());
        line.bytes.len() < RECORD_LIMIT && value.is_some_and(ends)
    };
    let lines = Vec::from_iter(
        Line::all(&text[..text.len().min(2 * RECORD_LIMIT)]).filter(|it| !it.is_comment()).take(6),
    );
    let is_record =
        |it: &&Line| is_whole(it) && opener(**it) == opener(first) && !it.text().ends_with(',');
    let is_open = first.text().ends_with(['[', '{']) || first.text().starts_with("[[");
    lines.first().is_some_and(is_whole)
        || !is_open
            && lines.len() > 1
            && 2 * lines.iter().filter(is_record).count() >= lines.len() - 1
}
