//! Trying lines, a table and grids on the start of a text.

use std::cmp::Reverse;

use super::trial::{Trial, Tried};
use super::{Line, Preamble, columns, header::Table};
use crate::input::board::{GridStyle, Spelling, count_cells, words};
use crate::input::formats::{ByLine, Grids, Passage};
use crate::input::plan::{Layout, Plan, Syntax};
use crate::input::text::{boundary, likely_delimiter, normalize};
use crate::input::{InputFormat, bytes::Edge, error::SAMPLED_RECORDS};
use crate::variant::{SIZES, USUAL_SIZES};

/// How many lines after the titles are tried. If they show nothing, all that are at hand are.
const TRIED_LINES: usize = 3 * SAMPLED_RECORDS;

/// `text` is whole lines.
pub fn best(text: &[u8], edge: Edge, base: &Plan) -> Tried {
    let trial = |plan: Plan, lines| Start::of(text, edge, lines, plan).best();
    let usual = Trial::best_size(base, |plan| trial(plan, TRIED_LINES));
    let best = Trial::best([usual].into_iter().chain(jigsaws(text, edge, base).map(Ok)))?;
    let has_more = || boundary::lines(text).nth(TRIED_LINES).is_some();
    if best.score() == 0 && has_more() { trial(base.clone(), usize::MAX) } else { Ok(best) }
}

/// Grids of an unusual size, which only a map of regions makes puzzles.
fn jigsaws(text: &[u8], edge: Edge, base: &Plan) -> Option<Trial> {
    let (first, stated) = (Preamble::of(text, base).first_record?, &base.options.variant);
    let size = count_cells(&first.text(), Spelling::new(25, None));
    let is_unusual =
        stated.stated_size().is_none() && SIZES.contains(&size) && !USUAL_SIZES.contains(&size);
    let spelling = is_unusual.then(|| Spelling::new(size, stated.symbols))?;
    let trial = Start::of(text, edge, TRIED_LINES, Plan { spelling, ..base.clone() }).grids(false);
    trial.records.variant(0)?.puzzle.rules().has_regions().then_some(trial)
}

/// The start of a text, in one spelling.
struct Start<'a> {
    text: &'a [u8],
    edge: Edge,
    preamble: Preamble<'a>,
    plan: Plan,
}

impl<'a> Start<'a> {
    fn of(text: &'a [u8], edge: Edge, lines: usize, plan: Plan) -> Self {
        let preamble = Preamble::of(text, &plan);
        let start = preamble.first_record.map_or(text.len(), |it| it.start.0);
        let length: usize = boundary::lines(&text[start..]).take(lines).map(<[u8]>::len).sum();
        let edge = if start + length < text.len() { Edge::More } else { edge };
        Self { text: &text[..start + length], edge, preamble, plan }
    }

    fn best(&self) -> Tried {
        let (options, format) = (&self.plan.options, self.plan.options.format);
        let grids = [false, true].into_iter().map(|is_wrapped| Ok(self.grids(is_wrapped)));
        let is_asked = options.columns().next().is_some() || format == Some(InputFormat::Csv);
        let rows = match (format, Table::with_header(self.text, &self.preamble, options)) {
            (Some(InputFormat::Grid | InputFormat::Candidates), _) => return Trial::best(grids),
            (Some(InputFormat::Line), _) if !is_asked => Ok(self.lines()),
            (_, Some(table)) => self.table(table),
            _ => self.without_header(is_asked),
        };
        let is_table =
            rows.as_ref().is_ok_and(|it| it.plan.syntax == Syntax::Table && it.open_boards() > 0);
        if format.is_some() || is_table {
            rows
        } else {
            Trial::best([rows].into_iter().chain(grids))
        }
    }

    fn table(&self, Table { delimiter, start, sample }: Table) -> Tried {
        let mut plan =
            Plan { syntax: Syntax::Table, delimiter: Some(delimiter), start, ..self.plan.clone() };
        self.preamble.explain(start.1 - u64::from(!sample.is_numbered), self.text, &mut plan);
        Trial::of_sample(&sample, plan)
    }

    /// A table gives a solution its place, so that it is checked however ruined. Bars part rules too.
    fn without_header(&self, is_asked: bool) -> Tried {
        let lines = self.lines();
        let Some(first) = self.preamble.first_record else { return Ok(lines) };
        let rest = &self.text[first.start.0..];
        let record = boundary::record(rest, Some(b','), true).map_or(rest, |it| &rest[..it.end]);
        let delimiter = lines.plan.delimiter.or_else(|| likely_delimiter(record));
        let is_plain = delimiter.is_some_and(|it| it != b'|' && !rest.starts_with(b":"));
        let table =
            || self.table(Table::without_header(self.text, first, delimiter.unwrap_or(b' ')));
        let rank = |it: &Trial| (it.open_boards(), Reverse(it.records.malformed().len()));
        let is_better =
            |table: &Trial| match table.plan.has_solutions && table.solutions().any(|it| it) {
                true => table.open_boards() >= lines.open_boards(),
                false => table.open_boards() > 0 && rank(table) > rank(&lines),
            };
        let table = (is_asked || is_plain).then(table);
        table.filter(|it| is_asked || it.as_ref().is_ok_and(is_better)).unwrap_or(Ok(lines))
    }

    fn lines(&self) -> Trial {
        let start = self.preamble.first_record.map_or((self.text.len(), 1), |it| it.start);
        let mut plan = Plan { start, layout: Layout::Lines(None), ..self.plan.clone() };
        self.preamble.explain(start.1, self.text, &mut plan);
        let text = &self.text[start.0..];
        let trial =
            Trial::new(plan, |plan, to| ByLine::default().parse_whole(text, start.1, plan, to));
        Trial { plan: self.with_columns(&trial).unwrap_or(trial.plan), ..trial }
    }

    /// The fields beside the first puzzle are columns, if that is one word.
    fn with_columns(&self, trial: &Trial) -> Option<Plan> {
        let open = trial.boards.iter().zip(trial.records.lines()).find(|it| !it.0.is_full());
        let line = open.and_then(|(_, &line)| Line::all(self.text).find(|it| it.start.1 == line));
        let (line, cells) = (line.or(self.preamble.first_record)?, self.plan.spelling.cells());
        let text = line.text().replace('"', "");
        let (before, after) = text.split_once(words::of(&text).find(|it| it.len() == cells)?)?;
        let mut neighbours = after.bytes().take(1).chain(before.bytes().last());
        let delimiter = neighbours.find(|byte| b",;\t|: ".contains(byte))?;
        let table = Table::without_header(&self.text[..line.end().0], line, delimiter);
        let mut plan = Plan { delimiter: Some(delimiter), ..trial.plan.clone() };
        columns::choose(&table.sample, &mut plan).ok().map(|()| plan)
    }

    fn grids(&self, is_wrapped: bool) -> Trial {
        let (text, mut plan, format) =
            (normalize(self.text), self.plan.clone(), self.plan.options.format);
        let mut style = GridStyle::of(text.split(['\n', '\r']), plan.spelling);
        style.has_marks |= format == Some(InputFormat::Candidates);
        style.is_wrapped = is_wrapped;
        (plan.syntax, plan.layout) = (Syntax::Grids(style.clone()), Layout::Grids);
        // A count would pass for the first of the wrapped cells.
        let numbers = self.preamble.titles.iter().filter(|it| words::is_digits(&it.text())).count();
        let first = self.preamble.first_record.filter(|_| is_wrapped && numbers == 1);
        plan.start = first.map_or(plan.start, |it| it.start);
        let passage =
            Passage { text: &self.text[plan.start.0..], line: plan.start.1, edge: self.edge };
        let mut has_rows = false;
        let mut trial = Trial::new(plan, |plan, to| {
            has_rows = Grids::new(&style, plan).sample(passage, plan, to)
        });
        // Rows of the right width are never dealt out anew, since one of them may lack a number.
        let is_row = |line: &&str| count_cells(line, self.plan.spelling) == self.plan.size();
        let are_rows = || 2 * text.lines().filter(is_row).count() > text.lines().count();
        let are_clean = trial.boards.iter().map(|it| it.repeats_in_lines()).max() == Some(0);
        if !has_rows && format.is_none() || is_wrapped && (!are_clean || are_rows()) {
            return Trial::new(trial.plan, |_, _| {});
        }
        let lines =
            trial.records.lines().iter().chain(trial.records.malformed().iter().map(|it| &it.line));
        self.preamble.explain(lines.min().copied().unwrap_or(1), self.text, &mut trial.plan);
        // The format meets those titles itself, and knows which puzzles they are about.
        trial.plan.mentioned = self.plan.mentioned;
        trial
    }
}
