//! The formats whose records start with a line, so that runs of them can be parsed in parallel.

use super::{Parser, Passage, json, lines, stencil::Stencils, table};
use crate::input::InputFormat::{Csv, JsonLines, Line};
use crate::input::plan::{Plan, RuleNames};
use crate::input::{Edge, Result, record::Filer, text::boundary};

/// A tiny bad line costs far more memory than text, so a chunk holds only so many.
const MOST_LINES: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct ByLine {
    /// Where each column stands, under a later header in another order. Otherwise it is empty.
    pub(super) places: Vec<usize>,
    pub(super) stencils: Stencils,
}

impl Parser for ByLine {
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize> {
        let Passage { text: mut rest, mut line, edge } = passage;
        while let Some(row) = boundary::rows(rest, quoting(to.plan), edge == Edge::End).next() {
            comments(row.content).for_each(|comment| to.mention(comment));
            match to.plan.format {
                _ if !to.wants_more() => break,
                Csv => table::read(self, row, line, to),
                JsonLines => json::read_line(self, row, line, to),
                _ => lines::read(self, row, line, to),
            }
            (rest, line) = self.stencils.read((&rest[row.whole.len()..], line + row.lines), to);
        }
        Ok(passage.text.len() - rest.len())
    }

    fn split_off(&self, passage: Passage, to: &Filer) -> Option<(usize, u64, Box<dyn Parser>)> {
        let (text, is_end, plan) = (passage.text, passage.edge == Edge::End, to.plan);
        let (whole, scan) = boundary::whole_records(text, quoting(plan), is_end)?;
        if scan.lines > MOST_LINES as u64 {
            let text = &text[..boundary::lines(text).take(MOST_LINES).map(<[u8]>::len).sum()];
            return self.split_off(Passage { text, edge: Edge::More, ..passage }, to);
        }
        let may_go_on = plan.format == Line && !is_end;
        let bytes = if may_go_on { lines::finished(&text[..whole], plan) } else { whole };
        // What changes how later rows are read must be met in order.
        let words = if scan.has_letter { &text[..bytes] } else { &[] };
        let is_known = |it| to.records.above.mentioned.contains(RuleNames::among(it));
        let is_plain = comments(words).all(is_known) && !table::reorders(words, &self.places, plan);
        let lines = scan.lines - boundary::count_lines(&text[bytes..whole]);
        (bytes > 0 && is_plain).then(|| (bytes, lines, Box::new(self.clone()) as _))
    }
}

/// The delimiter after which a quote may hide line endings.
fn quoting(plan: &Plan) -> Option<u8> {
    plan.delimiter.filter(|_| plan.format == Csv)
}

/// The lines that start as comments do.
fn comments(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let before = |at: usize| text[..at].iter().rfind(|it| !b" \t".contains(it));
    let marks = memchr::memchr3_iter(b'#', b'%', b'/', text);
    let starts = marks.filter(move |&at| before(at).is_none_or(|it| b"\n\r".contains(it)));
    starts.filter_map(|at| boundary::lines(&text[at..]).next())
}
