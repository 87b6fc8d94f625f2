//! Trying lines, a table and grids on the start of a text.

use std::cmp::Reverse;

use super::columns;
use super::header::Table;
use super::preamble::{Line, Preamble};
use super::trial::Trial;
use crate::input::board::words::{is_digits, words};
use crate::input::board::{GridStyle, Spelling, count_cells};
use crate::input::bytes::Edge;
use crate::input::error::{ReadError, SAMPLED_RECORDS};
use crate::input::formats::grids::Grids;
use crate::input::formats::{Passage, parse_lines};
use crate::input::options::InputFormat;
use crate::input::plan::{Layout, Plan, Syntax};
use crate::input::text::boundary;
use crate::input::text::fields::likely_delimiter;
use crate::input::text::unicode::normalize;
use crate::variant::SIZES;

/// How many lines after the titles are tried. If they show nothing, all that are at hand are.
const TRIED_LINES: usize = 3 * SAMPLED_RECORDS;

/// `text` is whole lines.
pub fn best(text: &[u8], edge: Edge, base: &Plan) -> Result<Trial, ReadError> {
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
    if stated.stated_size().is_some() || !SIZES.contains(&size) || Spelling::is_usual_size(size) {
        return None;
    }
    let plan = Plan { spelling: Spelling::new(size, stated.symbols), ..base.clone() };
    let trial = Start::of(text, edge, TRIED_LINES, plan).grids(false);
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

    fn best(&self) -> Result<Trial, ReadError> {
        let options = &self.plan.options;
        let grids = || [false, true].into_iter().map(|is_wrapped| Ok(self.grids(is_wrapped)));
        let is_asked =
            options.columns().next().is_some() || options.format == Some(InputFormat::Csv);
        let header = Table::with_header(self.text, &self.preamble, options);
        let rows = match (options.format, header) {
            (Some(InputFormat::Grid | InputFormat::Candidates), _) => return Trial::best(grids()),
            (Some(InputFormat::Line), _) if !is_asked => return Ok(self.lines()),
            (_, Some(table)) => self.table(table),
            _ => self.without_header(is_asked),
        };
        let is_table =
            |it: &Trial| matches!(it.plan.syntax, Syntax::Table(_)) && it.open_boards() > 0;
        match options.format.is_some() || rows.as_ref().is_ok_and(is_table) {
            true => rows,
            false => Trial::best([rows].into_iter().chain(grids())),
        }
    }

    fn table(&self, Table { delimiter, start, sample }: Table) -> Result<Trial, ReadError> {
        let first_line = start.1 - u64::from(sample.has_names);
        Trial::of_sample(&sample, self.plan_from(start, first_line, Syntax::Table(delimiter)))
    }

    /// A table gives a solution its place, so that it is checked however ruined. Bars part rules too.
    fn without_header(&self, is_asked: bool) -> Result<Trial, ReadError> {
        let lines = self.lines();
        let Some(first) = self.preamble.first_record else { return Ok(lines) };
        let rest = &self.text[first.start.0..];
        let record = boundary::record(rest, Some(b','), true).map_or(rest, |it| &rest[..it.end]);
        let delimiter = lines.plan.delimiter().or_else(|| likely_delimiter(record));
        let is_plain = |it: &u8| is_asked || *it != b'|' && !rest.starts_with(b":");
        let Some(delimiter) = delimiter.filter(is_plain).or(is_asked.then_some(b' ')) else {
            return Ok(lines);
        };
        let rank = |it: &Trial| (it.open_boards(), Reverse(it.records.malformed().len()));
        let is_better = |table: &Trial| match table.has_solution_column() {
            true => table.open_boards() >= lines.open_boards(),
            false => table.open_boards() > 0 && rank(table) > rank(&lines),
        };
        let table = self.table(Table::without_header(self.text, first, delimiter));
        if is_asked || table.as_ref().is_ok_and(is_better) { table } else { Ok(lines) }
    }

    fn lines(&self) -> Trial {
        let start = self.preamble.first_record.map_or((self.text.len(), 1), |it| it.start);
        let mut plan = self.plan_from(start, start.1, Syntax::Lines(None));
        plan.layout = Layout::Lines(None);
        let text = &self.text[start.0..];
        let trial = Trial::new(plan, |plan, records| parse_lines(text, plan, records));
        Trial { plan: self.with_columns(&trial).unwrap_or(trial.plan), ..trial }
    }

    /// The fields beside the first puzzle are columns, if that is one word.
    fn with_columns(&self, trial: &Trial) -> Option<Plan> {
        let open = trial.boards().zip(trial.records.lines()).find(|it| !it.0.is_full());
        let line = open.and_then(|(_, &line)| Line::all(self.text).find(|it| it.start.1 == line));
        let line = line.or(self.preamble.first_record)?;
        let text = line.text();
        let word = words(&text).find(|it| it.len() == self.plan.spelling.cells())?;
        let (before, after) = text.split_once(word)?;
        let (before, after) = (before.trim_end_matches('"'), after.trim_start_matches('"'));
        let mut neighbours = after.bytes().take(1).chain(before.bytes().last());
        let delimiter = neighbours.find(|byte| b",;\t|: ".contains(byte))?;
        let table = Table::without_header(&self.text[..line.end().0], line, delimiter);
        let mut plan = Plan { syntax: Syntax::Lines(Some(delimiter)), ..trial.plan.clone() };
        columns::choose(&table.sample, &mut plan).ok().map(|()| plan)
    }

    fn grids(&self, is_wrapped: bool) -> Trial {
        let (text, mut plan) = (normalize(self.text), self.plan.clone());
        let mut style = GridStyle::of(text.split(['\n', '\r']), plan.spelling);
        style.has_marks |= plan.options.format == Some(InputFormat::Candidates);
        style.is_wrapped = is_wrapped;
        (plan.syntax, plan.layout) = (Syntax::Grids(style.clone()), Layout::Grids);
        // A count would pass for the first of the wrapped cells.
        if is_wrapped && self.preamble.titles.iter().filter(|it| is_digits(&it.text())).count() == 1
        {
            plan.start = self.preamble.first_record.map_or(plan.start, |it| it.start);
        }
        let (grids, mut has_rows) = (Grids::new(&style, &plan), false);
        let mut trial = Trial::new(plan, |plan, records| {
            let (text, line) = (&self.text[plan.start.0..], plan.start.1);
            has_rows = grids.parse_sample(Passage { text, line, edge: self.edge }, plan, records);
        });
        // Rows of the right width are never dealt out anew, since one of them may lack a number.
        let is_row = |line: &&str| count_cells(line, self.plan.spelling) == self.plan.size();
        let are_rows = || 2 * text.lines().filter(is_row).count() > text.lines().count();
        let are_clean = trial.boards().map(|it| it.repeats_in_lines()).max() == Some(0);
        if !has_rows && self.plan.options.format.is_none()
            || is_wrapped && (!are_clean || are_rows())
        {
            trial.records.reset(0);
        }
        let first_line = trial.records.first_line().unwrap_or(1);
        self.preamble.explain(first_line, self.text, &mut trial.plan);
        trial
    }

    /// The plan for records from `start` on, under the titles before `first_line`.
    fn plan_from(&self, start: (usize, u64), first_line: u64, syntax: Syntax) -> Plan {
        let blank = words(&normalize(&self.text[start.0..]))
            .find(|it| it.len() == 81)
            .and_then(|it| it.bytes().find(|it| b"._-*xX".contains(it)));
        let mentioned = self.preamble.mentioned(first_line);
        let mut plan =
            Plan { syntax, start, mentioned, blank: blank.unwrap_or(b'.'), ..self.plan.clone() };
        self.preamble.explain(first_line, self.text, &mut plan);
        plan
    }
}
