//! OpenSudoku XML: a record for each `<game data="...">`.

use memchr::memmem;
use quick_xml::parser::{ElementParser, Parser};
use quick_xml::{escape::unescape, events::BytesStart};

use super::sample::{NamedSample, Sample};
use super::{Format, Passage};
use crate::input::board::boards_under_any_name;
use crate::input::bytes::Edge;
use crate::input::error::{DEPTH_LIMIT, ReadError};
use crate::input::fault::Flaw;
use crate::input::plan::{Layout, Plan, RuleNames};
use crate::input::record::{Draft, Field, Form, Kept, Records};
use crate::input::text::{names::same_name, offset_in};

#[derive(Default)]
pub struct OpenSudoku {
    /// The names of the elements that are open.
    open: Vec<String>,
    /// The attributes of the last folder, and how many folders there were.
    folder: Vec<Field<'static>>,
    folders: usize,
    /// The rules that the names of the collection and of its folders have mentioned so far.
    mentioned: RuleNames,
}

type Attributes = Result<Vec<Field<'static>>, Flaw>;

impl OpenSudoku {
    pub fn sample(passage: Passage, plan: &Plan) -> Result<Sample, ReadError> {
        let (mut sample, mut layout) = (NamedSample::default(), None);
        // A text in another encoding has become UTF-8, whatever it declares.
        let declared = memmem::find(passage.text, b"?>").filter(|_| plan.encoding != "UTF-8");
        let walked = Self::default().walk(passage, plan, |xml, piece, game, _| {
            let Some(Ok(fields)) = game else { return };
            let head = &passage.text[..offset_in(passage.text, piece)];
            let head = head.get(declared.map_or(0, |at| at + 2)..).unwrap_or(head).trim_ascii();
            let tail = || xml.open.iter().rev().map(|name| format!("</{name}>\n")).collect();
            let own = layout.get_or_insert_with(|| Layout::Xml([head, b"\n"].concat(), tail()));
            let own = if xml.folders > 1 { Layout::None } else { own.clone() };
            sample.push(&fields, fields.iter().map(|it| it.name.to_string()).collect(), own);
        });
        let is_page = passage.edge == Edge::End && memmem::find(passage.text, b"<game").is_none();
        sample.finish(if is_page { Ok(0) } else { walked })
    }

    /// Shows `visit` each piece of markup or of text, with its attributes if it opens a game and
    /// with its line. It tells how many bytes they take.
    fn walk(
        &mut self,
        passage: Passage,
        plan: &Plan,
        mut visit: impl FnMut(&Self, &[u8], Option<Attributes>, u64),
    ) -> Result<usize, ReadError> {
        let (Passage { text, edge, .. }, mut line_at, mut at) = (passage, passage.lines(), 0);
        let invalid = |cause| ReadError::damaged(format!("invalid XML: {cause}"));
        while let Some(piece) = first_piece(&text[at..], edge) {
            let line = line_at(at + piece.len() - piece.trim_ascii_start().len());
            let tag =
                piece.strip_prefix(b"<").filter(|it| !b"!?".contains(&it[0])).unwrap_or_default();
            let tag = String::from_utf8_lossy(tag);
            let name = tag.split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default();
            let is = |kind| name.rsplit(':').next().is_some_and(|it| it.eq_ignore_ascii_case(kind));
            if tag.contains('<') {
                return Err(invalid("a tag is not closed").at(line));
            } else if is("folder") {
                self.folder = attributes(&tag, name, "folder_", plan).unwrap_or_default();
                self.folders += 1;
            }
            let with_folder = |own: Vec<_>| [own, self.folder.clone()].concat();
            let game = is("game").then(|| attributes(&tag, name, "", plan).map(with_folder));
            self.mentioned |= RuleNames::among(if game.is_none() { piece } else { &[] });
            visit(self, piece, game, line);
            match name {
                "" if tag.starts_with('/') => drop(self.open.pop()),
                _ if name.is_empty() || tag.ends_with("/>") => {}
                _ if self.open.len() == DEPTH_LIMIT => return Err(ReadError::too_deep().at(line)),
                _ => self.open.push(name.into()),
            }
            at += piece.len();
        }
        let is_cut = edge == Edge::End && (at < text.len() || !self.open.is_empty());
        if is_cut { Err(invalid("it is cut off").at(line_at(at))) } else { Ok(at) }
    }
}

impl Format for OpenSudoku {
    fn parse(
        &mut self,
        passage: Passage,
        plan: &Plan,
        to: &mut Records,
    ) -> Result<usize, ReadError> {
        self.walk(passage, plan, |xml, piece, game, line| {
            let outside =
                || has_board(piece, plan).then_some(Flaw::Outside("what is no <game> element"));
            let Some(game) = game.or_else(|| outside().map(Err)) else { return };
            let mut draft = match &game {
                Ok(fields) => Draft::read(line, fields, plan),
                Err(flaw) => Draft::of_flaw(line, *flaw, piece),
            };
            draft.rules.mentioned |= xml.mentioned;
            draft.file(plan, to);
            let fields = game.unwrap_or_default();
            to.carry((piece, line), plan, |_, slot| {
                let exact = fields.iter().find(|it| it.name == slot.name);
                let field =
                    exact.or_else(|| fields.iter().find(|it| same_name(&it.name, &slot.name)));
                Kept::new(Form::Text, field.map_or(&[][..], |it| &it.text))
            });
            let is_late = |it: &&Field| {
                plan.options.all_fields && !plan.column_places.contains_key(&*it.name)
            };
            to.late_columns
                .extend(fields.iter().filter(is_late).map(|it| (line, it.name.to_string())));
            if !plan.carried.is_empty() && str::from_utf8(piece).is_err() {
                to.fail(ReadError::not_utf8().at(line));
            } else if xml.folders > 1 {
                to.refuse_copy(line, plan);
            }
        })
    }
}

fn has_board(piece: &[u8], plan: &Plan) -> bool {
    let mut parts = piece.split(|byte| b"\"'<>".contains(byte)).map(<[u8]>::trim_ascii);
    let is_long_tag = !piece.starts_with(b"<!") && piece.len() > plan.spelling.cells();
    let is_game = is_long_tag && memmem::find(piece, b"data=").is_some();
    is_game || parts.any(|part| !boards_under_any_name(part, plan.spelling).is_empty())
}

/// Those of the `tag` that starts with this `name`, with a `prefix` before their own names.
fn attributes(tag: &str, name: &str, prefix: &str, plan: &Plan) -> Attributes {
    let element = BytesStart::from_content(tag.trim_end_matches(['/', '>']), name.len());
    let (mut all, mut fields) = (element.attributes(), Vec::new());
    for attribute in all.with_checks(false) {
        let broken = Flaw::Syntax("XML", "an attribute is not written as name=\"value\"");
        let attribute = attribute.or(Err(broken))?;
        let value = unescape(&attribute.value).unwrap_or(attribute.value.clone());
        let text = exported(&value).unwrap_or_else(|| value.into_owned()).into_bytes();
        let name = format!("{prefix}{}", attribute.key.0);
        fields.push(Field::new(name.clone(), plan.role_of(&name, &text), text));
    }
    Ok(fields)
}

/// The givens in the app's own export: a line with the version, and then for each cell its value,
/// its notes and whether the player may edit it.
fn exported(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version:")?.trim().split_once(char::is_whitespace)?;
    let fields = Vec::from_iter(cells.trim().trim_end_matches('|').split('|'));
    let width = [3, 4].into_iter().find(|width| 81 * width == fields.len())?;
    let givens = fields.chunks(width).map(|cell| match (cell[width - 1], cell[0].len()) {
        ("0", 1) => cell[0],
        ("1", _) => "0",
        _ => "!",
    });
    Some(givens.collect())
}

/// The tag, comment or text with which `text` starts, if it is all there.
fn first_piece(text: &[u8], edge: Edge) -> Option<&[u8]> {
    let brackets = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    let stop = || memchr::memchr2(b'<', b'\n', text).map(|at| at + usize::from(text[at] == b'\n'));
    let end = match brackets.iter().find(|(open, _)| text.starts_with(open.as_bytes())) {
        Some((_, close)) => memmem::find(text, close.as_bytes())? + close.len(),
        None if *text.first()? == b'<' => ElementParser::default().feed(text)? + 1,
        None => stop().or((edge == Edge::End).then_some(text.len()))?,
    };
    Some(&text[..end])
}
