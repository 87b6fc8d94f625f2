//! Trying JSON and XML on the start of a text.

use super::preamble::Line;
use super::trial::Trial;
use crate::input::bytes::Edge;
use crate::input::error::{RECORD_LIMIT, ReadError, ReadErrorKind};
use crate::input::formats::Passage;
use crate::input::formats::json::{JsonDocument, sample_lines};
use crate::input::formats::xml::OpenSudoku;
use crate::input::options::InputFormat;
use crate::input::plan::{Plan, RuleNames, Syntax};
use crate::input::text::json::{JsonValue, skip_filler};
use crate::input::text::unicode::normalize;

/// The start of a text that may be a document.
pub struct Opening<'a> {
    pub syntax: Syntax,
    /// Whether no other format starts so.
    pub is_sure: bool,
    /// Its first line that is no comment.
    first: Line<'a>,
}

impl<'a> Opening<'a> {
    pub fn of(text: &'a [u8], stated: Option<InputFormat>) -> Option<Self> {
        let first = Line::all(text).find(|line| !line.is_comment())?;
        let start = normalize(&text[first.start.0..text.len().min(first.start.0 + 200)]);
        let label = start.split_once(']').map(|it| it.0.trim_start_matches('['));
        let is_label =
            |it: &str| !it.is_empty() && !it.contains([',', '"', '\'', '[', '{', ' ', '\n']);
        let mut symbols = start.chars().filter(|symbol| !symbol.is_whitespace());
        let (syntax, is_sure) = match (stated, symbols.next()?, symbols.next()) {
            (Some(InputFormat::Json), ..) => (Syntax::Json, true),
            (Some(InputFormat::Xml), ..) => (Syntax::Xml, true),
            (Some(_), ..) => return None,
            (_, '<', Some('?' | '!' | 'a'..='z' | 'A'..='Z')) => (Syntax::Xml, true),
            (_, '{', Some('"' | '\'' | '}')) | (_, '[', Some('{' | ']')) => (Syntax::Json, true),
            (_, '[', Some('"')) => (Syntax::Json, start.split('"').nth(1)?.len() > 25),
            (_, '[', _) if label.is_some_and(is_label) => return None,
            (_, '{' | '[', _) => (Syntax::Json, false),
            _ => return None,
        };
        Some(Self { syntax, is_sure, first })
    }

    /// `None` means that `text` has no record.
    pub fn best(&self, text: &[u8], edge: Edge, base: &Plan) -> Result<Option<Trial>, ReadError> {
        let (whole, (start, line)) = (&text[..edge.whole_lines(text)], self.first.start);
        let is_line_cut = whole.len() <= start && edge == Edge::More && text.len() < RECORD_LIMIT;
        let syntax = match self.syntax {
            Syntax::Json if is_json_lines(whole, self.first) => Syntax::JsonLines,
            Syntax::Json if is_line_cut => return Ok(None),
            _ => self.syntax.clone(),
        };
        let passage = Passage { text: &text[start..], line, edge };
        let sample = |plan: &Plan| match plan.syntax {
            Syntax::JsonLines => Ok(sample_lines(&whole[start..], plan)),
            Syntax::Json => JsonDocument::sample(passage, plan),
            _ => OpenSudoku::sample(passage, plan),
        };
        let mentioned = RuleNames::among(&text[..start]);
        let base = Plan { syntax, start: (start, line), mentioned, ..base.clone() };
        let usual = sample(&base)?;
        if usual.rows.is_empty() && text.len() > 4 * RECORD_LIMIT {
            return Ok(None);
        }
        let trial = |plan: Plan| match plan.spelling == base.spelling {
            true => Trial::of_sample(&usual, plan),
            false => Trial::of_sample(&sample(&plan)?, plan),
        };
        match Trial::best_size(&base, trial) {
            Err(error) if usual.rows.is_empty() || error.kind() == ReadErrorKind::NoPuzzle => {
                Ok(None)
            }
            best => best.map(Some),
        }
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
