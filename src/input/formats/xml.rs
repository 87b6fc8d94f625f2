//! OpenSudoku XML: a record for each `<game data="...">`.

use std::borrow::Cow;

use memchr::memmem;
use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;
use quick_xml::parser::{ElementParser, Parser};

use super::sample::Sample;
use super::serial::{Parsed, Passage, SerialFormat};
use crate::input::board::boards_under_any_name;
use crate::input::bytes::Edge;
use crate::input::error::{DEPTH_LIMIT, ReadError};
use crate::input::fault::Flaw;
use crate::input::plan::{Layout, Plan, RuleNames};
use crate::input::record::{Draft, Field, Records};
use crate::input::text::names::same_name;

#[derive(Default)]
pub struct OpenSudoku {
    depth: usize,
    /// The rules that the names of the collection and of its folders have mentioned so far.
    mentioned: RuleNames,
}

impl OpenSudoku {
    pub fn sample(passage: Passage, plan: &Plan) -> Result<Sample, ReadError> {
        let mut sample = Sample::default();
        let (mut head, mut closers) = (Vec::new(), Vec::new());
        let walked = Self::default().walk(passage, |_, markup, _| {
            if let Some(Ok(fields)) = (!sample.is_full()).then(|| game(markup, plan)).flatten() {
                sample.push_named(&fields, fields.iter().map(|it| &*it.name));
            } else if sample.rows.is_empty() {
                head.extend(markup);
                match markup {
                    [b'<', b'/', ..] => drop(closers.pop()),
                    [b'<', b'!' | b'?', ..] | [.., b'/', b'>'] => {}
                    [b'<', tag @ .., _] => closers.push(format!(
                        "</{}>\n",
                        String::from_utf8_lossy(tag).split_whitespace().next().unwrap_or_default()
                    )),
                    _ => {}
                }
            }
        });
        // A text in another encoding has become UTF-8.
        let is_decoded = plan.encoding != "UTF-8";
        let start = memmem::find(&head, b"?>").filter(|_| is_decoded).map_or(0, |at| at + 2);
        sample.layout = Layout::Xml(
            [head[start..].trim_ascii(), b"\n"].concat(),
            closers.into_iter().rev().collect(),
        );
        let is_page = passage.edge == Edge::End && memmem::find(passage.text, b"<game").is_none();
        if sample.rows.is_empty() && !is_page { walked.map(|_| sample) } else { Ok(sample) }
    }

    /// Shows `visit` each piece of markup or of text with its line, and tells how many bytes they take.
    fn walk(
        &mut self,
        passage: Passage,
        mut visit: impl FnMut(&mut RuleNames, &[u8], u64),
    ) -> Parsed {
        let (Passage { text, edge, .. }, mut lines, mut at) = (passage, passage.lines(), 0);
        let invalid = |cause| ReadError::damaged(format!("invalid XML: {cause}"));
        while let Some(piece) = first_piece(&text[at..], edge) {
            let line = lines.line_at(at + piece.len() - piece.trim_ascii_start().len());
            match piece {
                [b'<', b'!' | b'?', ..] => {}
                [b'<', inside @ ..] if inside.contains(&b'<') => {
                    return Err(invalid("a tag is not closed").at(line));
                }
                [b'<', b'/', ..] => self.depth = self.depth.saturating_sub(1),
                [b'<', ..] => self.depth += usize::from(!piece.ends_with(b"/>")),
                _ => {}
            }
            if self.depth > DEPTH_LIMIT {
                return Err(ReadError::too_deep().at(line));
            }
            visit(&mut self.mentioned, piece, line);
            at += piece.len();
        }
        if edge == Edge::End && (at < text.len() || self.depth > 0) {
            return Err(invalid("it is cut off").at(lines.line_at(at)));
        }
        Ok(at)
    }
}

impl SerialFormat for OpenSudoku {
    fn parse(&mut self, passage: Passage, plan: &Plan, records: &mut Records) -> Parsed {
        self.walk(passage, |mentioned, piece, line| {
            let (mut draft, fields) = match game(piece, plan) {
                Some(Ok(fields)) => (Draft::read(line, &fields, plan), fields),
                Some(Err(flaw)) => (Draft::of_flaw(line, flaw, piece), Vec::new()),
                None if has_board(piece, plan) => (
                    Draft::of_flaw(line, Flaw::Outside("what is no <game> element"), piece),
                    Vec::new(),
                ),
                None => return *mentioned |= RuleNames::among(piece),
            };
            draft.rules.mentioned |= *mentioned;
            draft.file(plan, records);
            for (name, _) in &plan.carried {
                let field = fields
                    .iter()
                    .find(|it| it.name == *name)
                    .or_else(|| fields.iter().find(|it| same_name(&it.name, name)));
                records.carried.push_field(
                    &field.map(|it| String::from_utf8_lossy(&it.text)).unwrap_or_default(),
                );
            }
            if !plan.carried.is_empty() && str::from_utf8(piece).is_err() {
                records.carried.fail(ReadError::not_utf8());
            }
            let late = fields.iter().filter(|it| {
                plan.options.all_fields && !plan.column_places.contains_key(&*it.name)
            });
            records.carried.late.extend(late.map(|it| it.name.to_string()));
            records.finish(piece);
        })
    }
}

fn has_board(piece: &[u8], plan: &Plan) -> bool {
    let mut parts = piece.split(|byte| b"\"'<>".contains(byte)).map(<[u8]>::trim_ascii);
    let is_game = memmem::find(piece, b"data=").is_some()
        && !piece.starts_with(b"<!")
        && piece.len() > plan.spelling.cells();
    is_game || parts.any(|part| !boards_under_any_name(part, plan.spelling).is_empty())
}

/// The attributes of a piece of markup, if it opens a game.
fn game(piece: &[u8], plan: &Plan) -> Option<Result<Vec<Field<'static>>, Flaw>> {
    let inside = String::from_utf8_lossy(piece.strip_prefix(b"<")?.strip_suffix(b">")?);
    let inside = inside.trim_end_matches('/');
    let name = inside.split(char::is_whitespace).next().unwrap_or_default();
    let element = BytesStart::from_content(inside, name.len());
    element.local_name().as_ref().eq_ignore_ascii_case("game").then_some(())?;
    let mut attributes = element.attributes();
    let fields = attributes.with_checks(false).map(|attribute| {
        let attribute = attribute
            .map_err(|_| Flaw::Syntax("XML", "an attribute is not written as name=\"value\""))?;
        let value = unescape(&attribute.value).unwrap_or(Cow::from(&*attribute.value));
        let text = exported(&value).unwrap_or_else(|| value.into_owned()).into_bytes();
        Ok(Field::new(attribute.key.0.to_owned(), plan.role_of(attribute.key.0, &text), text))
    });
    Some(fields.collect())
}

/// The givens in the app's own export: a line with the version, and then for each cell its value,
/// its notes and whether the player may edit it.
fn exported(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version:")?.trim().split_once(char::is_whitespace)?;
    let fields: Vec<_> = cells.trim().trim_end_matches('|').split('|').collect();
    let width = [3, 4].into_iter().find(|width| 81 * width == fields.len())?;
    let given = |cell: &[&str]| match (cell[width - 1], cell[0].len()) {
        ("0", 1) => cell[0].to_owned(),
        ("1", _) => "0".into(),
        _ => "!".into(),
    };
    Some(fields.chunks(width).map(given).collect())
}

/// The tag, comment or text with which `text` starts, if it is all there.
fn first_piece(text: &[u8], edge: Edge) -> Option<&[u8]> {
    let brackets = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    let end = match brackets.iter().find(|(open, _)| text.starts_with(open.as_bytes())) {
        Some((_, close)) => memmem::find(text, close.as_bytes())? + close.len(),
        None if *text.first()? == b'<' => ElementParser::default().feed(text)? + 1,
        None => memchr::memchr2(b'<', b'\n', text)
            .map(|at| at + usize::from(text[at] == b'\n'))
            .or((edge == Edge::End).then_some(text.len()))?,
    };
    Some(&text[..end])
}
