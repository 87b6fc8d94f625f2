//! Trying JSON and XML on the start of a text.

use super::{Line, Trial};
use crate::input::error::{RECORD_LIMIT, ReadError, ReadErrorKind};
use crate::input::formats::json::{JsonDocument, sample_lines};
use crate::input::formats::{OpenSudoku, Passage};
use crate::input::plan::{Plan, RuleNames, Syntax};
use crate::input::text::json::{JsonValue, skip_filler};
use crate::input::{InputFormat, bytes::Edge, text::normalize};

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
        let label = start.split_once(']').unwrap_or_default().0.trim_start_matches('[');
        let is_label = !label.is_empty() && !label.contains([',', '"', '\'', '[', '{', ' ', '\n']);
        let mut symbols = start.chars().filter(|symbol| !symbol.is_whitespace());
        let (syntax, is_sure) = match (stated, symbols.next()?, symbols.next()) {
            (Some(InputFormat::Json), ..) => (Syntax::Json, true),
            (Some(InputFormat::Xml), ..) => (Syntax::Xml, true),
            (Some(_), ..) => return None,
            (_, '<', Some('?' | '!' | 'a'..='z' | 'A'..='Z')) => (Syntax::Xml, true),
            (_, '{', Some('"' | '\'' | '}')) | (_, '[', Some('{' | ']')) => (Syntax::Json, true),
            (_, '[', Some('"')) => (Syntax::Json, start.split('"').nth(1)?.len() > 25),
            (_, '[', _) if is_label => return None,
            (_, '{' | '[', _) => (Syntax::Json, false),
            _ => return None,
        };
        Some(Self { syntax, is_sure, first })
    }

    /// `None` means that `text` has no record.
    pub fn best(&self, text: &[u8], edge: Edge, base: &Plan) -> Result<Option<Trial>, ReadError> {
        let (whole, (start, line)) = (edge.whole_lines(text), self.first.start);
        let is_line_cut = whole.len() <= start && edge == Edge::More && text.len() < RECORD_LIMIT;
        let syntax = match self.syntax {
            Syntax::Json if is_json_lines(whole, self.first) => Syntax::JsonLines,
            Syntax::Json if is_line_cut => return Ok(None),
            _ => self.syntax.clone(),
        };
        let passage = Passage { text: &text[start..], line, edge };
        let sample = |plan: &Plan| match plan.syntax {
            Syntax::JsonLines => sample_lines(&whole[start..], plan).finish(Ok(())),
            Syntax::Json => JsonDocument::sample(passage, plan),
            _ => OpenSudoku::sample(passage, plan),
        };
        let mentioned = RuleNames::among(&text[..start]);
        let base = Plan { syntax, start: (start, line), mentioned, ..base.clone() };
        let usual = sample(&base)?;
        if usual.rows.is_empty() && text.len() > 4 * RECORD_LIMIT {
            return Ok(None);
        }
        let trial = |plan: Plan| {
            let own = (plan.spelling != base.spelling).then(|| sample(&plan)).transpose()?;
            Trial::of_sample(own.as_ref().unwrap_or(&usual), plan)
        };
        let is_none =
            |error: &ReadError| usual.rows.is_empty() || error.kind() == ReadErrorKind::NoPuzzle;
        Trial::best_size(&base, trial)
            .map(Some)
            .or_else(|it| if is_none(&it) { Ok(None) } else { Err(it) })
    }
}

/// Whether most of the first lines are whole values. The first may be cut off, or broken in two.
fn is_json_lines(text: &[u8], first: Line) -> bool {
    let opener = |line: Line| line.text().bytes().next().filter(|_| !line.bytes.starts_with(b" "));
    let end = |line: &[u8]| {
        skip_filler(line, JsonValue::read(line, skip_filler(line, 0).ok()?, 0).ok()?.end()).ok()
    };
    let is_whole =
        |line: &Line| line.bytes.len() < RECORD_LIMIT && end(line.bytes) == Some(line.bytes.len());
    let lines = Line::all(&text[..text.len().min(2 * RECORD_LIMIT)]).filter(|it| !it.is_comment());
    let lines = Vec::from_iter(lines.take(6));
    let is_record =
        |it: &&Line| is_whole(it) && opener(**it) == opener(first) && !it.text().ends_with(',');
    let is_open = first.text().ends_with(['[', '{']) || first.text().starts_with("[[");
    let has_records =
        lines.len() > 1 && 2 * lines.iter().filter(is_record).count() + 1 >= lines.len();
    lines.first().is_some_and(is_whole) || !is_open && has_records
}
