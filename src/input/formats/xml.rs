//! OpenSudoku XML: a record for each `<game data="...">`.

use std::ops::Range;

use memchr::memmem;
use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;
use quick_xml::events::attributes::Attribute;
use quick_xml::parser::{ElementParser, Parser};

use super::serial::{LineCounter, SerialFormat, without_split_ending};
use super::single::{account_for, read_board};
use crate::input::boards::rules::Rule;
use crate::input::boards::scan::aside;
use crate::input::boards::sighting::{Sighting, could_hold_board};
use crate::input::error::DEPTH_LIMIT;
use crate::input::outline::{Layout, Outline};
use crate::input::records::RecordShape;
use crate::input::text::names::{Role, position, same_name};
use crate::input::text::unicode::decode;
use crate::input::text::words::is_cell;
use crate::input::{ReadError, ReadErrorKind, ReadOptions, Records};

pub struct OpenSudoku {
    options: ReadOptions,
    depth: usize,
    outline: Option<Outline>,
}

impl OpenSudoku {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, depth: 0, outline: None }
    }

    fn open(&mut self, tag: &[u8], line: u64, records: &mut Records) -> Result<(), ReadError> {
        let inside = decode(&tag[1..tag.len() - 1]);
        self.depth += usize::from(!inside.ends_with('/'));
        if self.depth > DEPTH_LIMIT {
            return Err(ReadError::too_deep().at(line));
        }
        let inside = inside.trim_end_matches('/');
        let name = inside.split(char::is_whitespace).next().unwrap_or_default();
        let element = BytesStart::from_content(inside, name.len());
        let is_game = element.local_name().as_ref().eq_ignore_ascii_case("game");
        if is_game {
            self.add(&element, line, records)?;
            records.finish(tag);
        } else {
            pass(tag, line, records);
        }
        Ok(())
    }

    fn add(&mut self, tag: &BytesStart, line: u64, records: &mut Records) -> Result<(), ReadError> {
        let attribute = |it: Attribute| {
            (it.key.0.to_owned(), unescape(&it.value).map_or(it.value.to_string(), Into::into))
        };
        let (names, values): (Vec<String>, Vec<String>) =
            tag.html_attributes().with_checks(false).map_while(Result::ok).map(attribute).unzip();
        let value = |name: &str| position(&names, name).map_or("", |index| &values[index]);
        let options = &self.options;
        let puzzle = options.puzzle_column.as_deref().unwrap_or("data");
        let solution = options.solution_column.as_deref().unwrap_or("solution");
        if self.outline.is_none() {
            if let Some(name) = options.columns().find(|name| position(&names, name).is_none()) {
                return Err(ReadError::no_column(name, &names));
            }
            let place = |name| position(&names, name).map(|at| at..at + 1);
            let outline = Outline {
                has_solutions: !value(solution).is_empty(),
                puzzle_columns: place(puzzle),
                solution_columns: place(solution),
                columns: names.clone(),
                layout: Layout::Xml,
                ..Outline::default()
            };
            records.shape = RecordShape::new(self.outline.insert(outline), options);
        }
        let data = exported(value(puzzle)).unwrap_or_else(|| value(puzzle).to_owned());
        let mut account = account_for(data.as_bytes());
        account.label = position(&names, solution).map(|at| read_board(values[at].as_bytes()));
        for (name, value) in names.iter().zip(values.iter().map(String::as_bytes)) {
            account.add_rule(Rule::under(name, value));
            let is_known = [puzzle, solution]
                .into_iter()
                .chain(options.columns())
                .any(|it| same_name(it, name));
            if could_hold_board(value) && !is_known && Role::of(name) != Role::Derived {
                account.add_named(name, Sighting::new(read_board(value), value));
            }
        }
        account.file(line, data.as_bytes(), records);
        let carried = self.outline.iter().flat_map(|outline| options.carried(outline));
        carried.for_each(|name| records.push_field(value(name)));
        Ok(())
    }
}

impl SerialFormat for OpenSudoku {
    fn parse(
        &mut self,
        text: &[u8],
        line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError> {
        let text = without_split_ending(text, at_end);
        let mut lines = LineCounter::new(text, line);
        let cut_off = || ReadError::new(ReadErrorKind::Damaged, "invalid XML: it is cut off");
        let mut at = 0;
        while let Some(start) = memchr::memchr(b'<', &text[at..]).map(|offset| at + offset) {
            pass_text(text, at..start, &mut lines, records);
            let Some(markup) = markup(&text[start..]) else {
                return if at_end { Err(cut_off().at(lines.line_at(start))) } else { Ok(start) };
            };
            match markup {
                [_, b'!' | b'?', ..] => pass(markup, lines.line_at(start), records),
                [_, b'/', ..] => self.depth = self.depth.saturating_sub(1),
                _ => self.open(markup, lines.line_at(start), records)?,
            }
            at = start + markup.len();
        }
        // A run of cells may go on in the next text.
        let cells = text[at..].iter().rev().take_while(|&&byte| !at_end && is_cell(byte.into()));
        let end = text.len() - cells.count();
        pass_text(text, at..end, &mut lines, records);
        if at_end && self.outline.is_none() {
            let cause = "no puzzle found: the XML has no <game data=\"...\"> element";
            return Err(ReadError::new(ReadErrorKind::NoPuzzle, cause));
        }
        if at_end && self.depth > 0 {
            return Err(cut_off().at(lines.line_at(text.len())));
        }
        Ok(end)
    }

    fn outline(&self) -> Outline {
        self.outline.clone().unwrap_or_default()
    }
}

/// Passes markup that is no game.
fn pass(markup: &[u8], line: u64, records: &mut Records) {
    if let Some(cause) = could_hold_board(markup).then(|| aside(&decode(markup))).flatten() {
        records.warn(line, cause);
    }
}

/// Passes the text between tags, a run of cells at a time.
fn pass_text(text: &[u8], range: Range<usize>, lines: &mut LineCounter, records: &mut Records) {
    let mut at = range.start;
    for run in text[range].split(|&byte| !is_cell(byte.into())) {
        if run.len() == 81 {
            pass(run, lines.line_at(at), records);
        }
        at += run.len() + 1;
    }
}

/// The givens in the app's own export: a line with the version, and then for each cell its value,
/// its notes and whether the player may edit it.
fn exported(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version:")?.trim().split_once(char::is_whitespace)?;
    let fields: Vec<_> = cells.trim().trim_end_matches('|').split('|').collect();
    let width = [3, 4].into_iter().find(|width| 81 * width == fields.len())?;
    Some(
        fields
            .chunks(width)
            .map(|cell| if cell[width - 1] == "0" { cell[0] } else { "." })
            .collect(),
    )
}

/// The tag, comment or other markup with which `text` starts, if it is all there. It is found in
/// bytes, since a name or a comment may be in a legacy encoding.
fn markup(text: &[u8]) -> Option<&[u8]> {
    let brackets = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    let end = match brackets.iter().find(|(open, _)| text.starts_with(open.as_bytes())) {
        Some((_, close)) => memmem::find(text, close.as_bytes())? + close.len(),
        None => ElementParser::default().feed(text)? + 1,
    };
    Some(&text[..end])
}
