//! OpenSudoku XML: a record for each `<game data="...">`.

use memchr::memmem;
use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;
use quick_xml::parser::{ElementParser, Parser};

use super::single::parse_bytes;
use super::{Document, LineCounter, Schema, without_split_ending};
use crate::input::error::DEPTH_LIMIT;
use crate::input::text::names::position;
use crate::input::text::unicode::decode;
use crate::input::{Options, ReadError, ReadErrorKind, Records, Solution};

pub struct OpenSudoku {
    options: Options,
    depth: usize,
    schema: Option<Schema>,
}

impl OpenSudoku {
    pub fn new(options: Options) -> Self {
        Self { options, depth: 0, schema: None }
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
        if is_game { self.add(&element, line, records) } else { Ok(()) }
    }

    fn add(
        &mut self,
        game: &BytesStart,
        line: u64,
        records: &mut Records,
    ) -> Result<(), ReadError> {
        let attributes = game
            .html_attributes()
            .with_checks(false)
            .map_while(Result::ok)
            .map(|it| {
                let value = unescape(&it.value).map_or(it.value.to_string(), Into::into);
                (it.key.0.to_owned(), value)
            })
            .collect::<Vec<_>>();
        let (names, values): (Vec<String>, Vec<String>) = attributes.into_iter().unzip();
        let value = |name: &str| position(&names, name).map_or("", |index| &values[index]);
        let Options { puzzle_column, solution_column, solutions, fields, .. } = &self.options;
        if self.schema.is_none() {
            let mut wanted = self.options.columns();
            if let Some(name) = wanted.find(|name| position(&names, name).is_none()) {
                return Err(ReadError::no_column(name, &names));
            }
        }
        let data = value(puzzle_column.as_deref().unwrap_or("data")).as_bytes();
        let solution = value(solution_column.as_deref().unwrap_or("solution")).as_bytes();
        let has_solutions = !solution.is_empty();
        let solution = if *solutions { parse_bytes(solution).into() } else { Solution::Absent };
        records.push(line, parse_bytes(data), solution, data);
        fields.iter().for_each(|name| records.push_field(value(name)));
        self.schema.get_or_insert(Schema { has_solutions, has_marks: false, columns: names });
        Ok(())
    }
}

impl Document for OpenSudoku {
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
            let Some(markup) = markup(&text[start..]) else {
                return if at_end { Err(cut_off().at(lines.line_at(start))) } else { Ok(start) };
            };
            match markup {
                [_, b'!' | b'?', ..] => {}
                [_, b'/', ..] => self.depth = self.depth.saturating_sub(1),
                _ => self.open(markup, lines.line_at(start), records)?,
            }
            at = start + markup.len();
        }
        if at_end && self.schema.is_none() {
            let cause = "no puzzle found: the XML has no <game data=\"...\"> element";
            return Err(ReadError::new(ReadErrorKind::NoPuzzle, cause));
        }
        if at_end && self.depth > 0 {
            return Err(cut_off().at(lines.line_at(text.len())));
        }
        Ok(text.len())
    }

    fn schema(&self) -> Schema {
        self.schema.clone().unwrap_or_default()
    }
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
