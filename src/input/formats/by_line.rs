//! The formats whose records start with a line, so that runs of them can be parsed in parallel.

use super::stencil::Stencils;
use super::{Format, Passage, json, lines, table};
use crate::input::ReadError;
use crate::input::bytes::Edge;
use crate::input::plan::{Plan, RuleNames, Syntax};
use crate::input::record::Records;
use crate::input::text::boundary::{self, Span};

/// A tiny bad line costs far more memory than text, so a chunk holds only so many.
const MOST_LINES: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct ByLine {
    /// The rules that comments have mentioned so far.
    pub(super) mentioned: RuleNames,
    /// Whether a title or a key has said that the next board is a solution.
    pub(super) is_announced: bool,
    /// Where each column stands, under a later header in another order. Otherwise it is empty.
    pub(super) places: Vec<usize>,
    pub(super) stencils: Stencils,
}

/// One line, or as many as its quoted fields take.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Its text with and without the line ending.
    pub whole: &'a [u8],
    pub content: &'a [u8],
    pub line: u64,
    pub span: Span,
}

impl ByLine {
    /// Adds the records of some whole rows, from `line` on.
    pub fn parse_whole(&mut self, mut text: &[u8], mut line: u64, plan: &Plan, to: &mut Records) {
        while let Some(span) = boundary::record(text, quoting(plan), true).filter(|it| it.next > 0)
        {
            let row = Row { whole: &text[..span.next], content: &text[..span.end], line, span };
            self.mentioned |= mentioned_in_comments(row.content);
            match plan.syntax {
                Syntax::Table => table::read(self, row, plan, to),
                Syntax::JsonLines => json::read_line(self, row, plan, to),
                _ => lines::read(self, row, plan, to),
            }
            (text, line) = self.stencils.read(&text[span.next..], line + span.lines, plan, to);
        }
    }
}

impl Format for ByLine {
    fn parse(
        &mut self,
        passage: Passage,
        plan: &Plan,
        to: &mut Records,
    ) -> Result<usize, ReadError> {
        let Passage { text, line, edge } = passage;
        let whole = boundary::whole_records(text, quoting(plan), edge == Edge::End);
        let bytes = whole.map_or(0, |it| it.0);
        self.parse_whole(&text[..bytes], line, plan, to);
        Ok(bytes)
    }

    fn split_off(&mut self, passage: Passage, plan: &Plan) -> Option<(usize, u64, Self)> {
        let (text, is_end) = (passage.text, passage.edge == Edge::End);
        let (whole, census) = boundary::whole_records(text, quoting(plan), is_end)?;
        if census.lines > MOST_LINES as u64 {
            let text = &text[..boundary::lines(text).take(MOST_LINES).map(<[u8]>::len).sum()];
            return self.split_off(Passage { text, edge: Edge::More, ..passage }, plan);
        }
        let may_go_on = plan.syntax == Syntax::Lines && !is_end;
        let bytes = if may_go_on { lines::finished(&text[..whole], plan) } else { whole };
        // What changes how later rows are read must be met in order.
        let mut mentioned = self.mentioned;
        let words = if census.has_letter { &text[..bytes] } else { &[] };
        mentioned |= mentioned_in_comments(words);
        if bytes == 0 || mentioned != self.mentioned || table::reorders(words, &self.places, plan) {
            return None;
        }
        let parser = self.clone();
        self.is_announced = false;
        Some((bytes, census.lines - boundary::count_lines(&text[bytes..whole]), parser))
    }
}

/// The delimiter after which a quote may hide line endings.
fn quoting(plan: &Plan) -> Option<u8> {
    plan.delimiter.filter(|_| plan.syntax == Syntax::Table)
}

fn mentioned_in_comments(text: &[u8]) -> RuleNames {
    let mut names = RuleNames::default();
    for at in memchr::memchr3_iter(b'#', b'%', b'/', text) {
        if text[..at].iter().rfind(|it| !b" \t".contains(it)).is_none_or(|it| b"\n\r".contains(it))
        {
            names |= RuleNames::among(boundary::lines(&text[at..]).next().unwrap_or_default());
        }
    }
    names
}
