//! OpenSudoku XML: a record for each `<game data="...">`.

use memchr::memmem;
use quick_xml::parser::{ElementParser, Parser as _};
use quick_xml::{escape::unescape, events::BytesStart};

use super::{Parser, Passage};
use crate::input::plan::{Layout, Plan};
use crate::input::record::{Draft, Field, Filer, Kept, Repr, Text};
use crate::input::{DEPTH_LIMIT, Edge, Flaw, ReadError, Result, board::boards_under_any_name};

#[derive(Default)]
pub struct OpenSudoku {
    /// The names of the elements that are open.
    open: Vec<String>,
    /// The attributes of the last folder, and how many folders there were.
    folder: Vec<Field<'static>>,
    folders: usize,
}

impl Parser for OpenSudoku {
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize> {
        let (Passage { text, edge, .. }, mut line_at, mut at) = (passage, passage.lines(), 0);
        let invalid = |cause| ReadError::damaged(format!("invalid XML: {cause}"));
        while let Some(piece) = first_piece(&text[at..], edge).filter(|_| to.wants_more()) {
            let line = line_at(at + piece.len() - piece.trim_ascii_start().len());
            let tag = piece.strip_prefix(b"<").filter(|it| !b"!?".contains(&it[0]));
            let tag = String::from_utf8_lossy(tag.unwrap_or_default());
            let name = tag.split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default();
            let is = |kind| name.rsplit(':').next().is_some_and(|it| it.eq_ignore_ascii_case(kind));
            if tag.contains('<') {
                return Err(invalid("a tag is not closed").at(line));
            } else if is("game") {
                self.add_game(attributes(&tag, name, "", to.plan), &text[..at], (piece, line), to);
            } else if has_board(piece, to.plan) {
                let flaw = Flaw::Outside("something other than a <game> element");
                self.add_game(Err(flaw), &[], (piece, line), to);
            } else {
                to.mention(piece);
            }
            if is("folder") {
                self.folder = attributes(&tag, name, "folder_", to.plan).unwrap_or_default();
                self.folders += 1;
            }
            match name {
                "" if tag.starts_with('/') => drop(self.open.pop()),
                _ if name.is_empty() || tag.ends_with("/>") => {}
                _ if self.open.len() == DEPTH_LIMIT => return Err(ReadError::too_deep().at(line)),
                _ => self.open.push(name.into()),
            }
            at += piece.len();
        }
        // A web page need not close its elements.
        let is_page = to.sample.is_some() && memmem::find(text, b"<game").is_none();
        let is_cut = edge == Edge::End && (at < text.len() || !self.open.is_empty()) && !is_page;
        if is_cut { Err(invalid("it is cut off").at(line_at(at))) } else { Ok(at) }
    }
}

type Attributes = Result<Vec<Field<'static>>, Flaw>;

impl OpenSudoku {
    /// Adds a game with its `own` attributes. `head` is the text before it.
    fn add_game(&self, own: Attributes, head: &[u8], (piece, line): Text, to: &mut Filer) {
        let fields = [own.clone().unwrap_or_default(), self.folder.clone()].concat();
        let (plan, names) = (to.plan, fields.iter().map(|it| it.name.to_string()));
        if let Some(sample) = &mut to.sample {
            let layout = if self.folders > 1 { Layout::None } else { self.layout(head, plan) };
            return sample.extend(own.is_ok().then(|| (fields.clone(), names.collect(), layout)));
        }
        let broken = |flaw| Draft::of_flaw(line, flaw, piece);
        to.file(own.map_or_else(broken, |_| Draft::read(line, &fields, plan)), false);
        to.carry((piece, line), |slot| {
            let name = slot.place.map_or(&slot.name, |at| &plan.columns[at]);
            let field = fields.iter().find(|it| it.name == *name);
            field.map(|it| Kept::new(Repr::Text, &*it.text)).unwrap_or_default()
        });
        let late =
            names.filter(|it| plan.options.all_fields && !plan.column_places.contains_key(it));
        to.records.late_columns.extend(late.map(|name| (line, name)));
        if !plan.carried.is_empty() && str::from_utf8(piece).is_err() {
            to.fail(ReadError::not_utf8(), line);
        } else if self.folders > 1 {
            to.refuse_copy(line);
        }
    }

    fn layout(&self, head: &[u8], plan: &Plan) -> Layout {
        // A text in another encoding has become UTF-8, whatever it declares.
        let declared = memmem::find(head, b"?>").filter(|_| plan.encoding != "UTF-8");
        let head = [head[declared.map_or(0, |at| at + 2)..].trim_ascii(), b"\n"].concat();
        Layout::Xml(head, self.open.iter().rev().map(|name| format!("</{name}>\n")).collect())
    }
}

fn has_board(piece: &[u8], plan: &Plan) -> bool {
    let mut parts = piece.split(|byte| b"\"'<>".contains(byte)).map(<[u8]>::trim_ascii);
    let is_long_tag = !piece.starts_with(b"<!") && piece.len() > plan.spelling.cells();
    let is_game = is_long_tag && memmem::find(piece, b"data=").is_some();
    is_game || parts.any(|part| !boards_under_any_name(part, plan.spelling).is_empty())
}

/// The attributes of a `tag` that starts with this `name`, with a `prefix` before their names.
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
