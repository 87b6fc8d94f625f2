//! Trying lines, a table and grids on the start of a text.

use super::{Line, Preamble, Trial, columns, header};
use crate::input::InputFormat::{self, Candidates, Csv, Grid};
use crate::input::board::{GridStyle, Spelling, count_cells, words};
use crate::input::formats::{Grids, Passage};
use crate::input::plan::{Layout, Plan};
use crate::input::text::{boundary, likely_delimiter, normalize};
use crate::input::{Edge, Result, SAMPLED_RECORDS};
use crate::variant::{SIZES, USUAL_SIZES};

/// How many lines after the titles are tried. If they show nothing, all that are at hand are.
const TRIED_LINES: usize = 3 * SAMPLED_RECORDS;

/// The best trial of lines, a table or grids on a `text` of whole lines.
pub fn best(text: &[u8], edge: Edge, base: &Plan) -> Result<Trial> {
    let trial = |plan: Plan, lines| Start::of(text, edge, lines, plan).best();
    // To a trial of 9x9, each line of a large board is a title, which takes long to read.
    let (start, stated) = (normalize(&text[..text.len().min(4096)]), &base.options.variant);
    let large = Spelling::size_suggested_by(&start).filter(|_| stated.stated_size().is_none());
    let large = large.filter(|&it| it > 9 && words::of(&start).all(|word| word.len() != 81));
    let spelling = large.map_or(base.spelling, |it| Spelling::new(it, stated.symbols));
    let usual = Trial::best_size(&Plan { spelling, ..base.clone() }, |it| trial(it, TRIED_LINES));
    let jigsaws = std::iter::once_with(|| jigsaws(text, edge, base).map(Ok));
    let best = Trial::best([usual].into_iter().chain(jigsaws.flatten()))?;
    let has_more = || boundary::lines(text).nth(TRIED_LINES).is_some();
    if best.score() == 0 && has_more() { trial(base.clone(), usize::MAX) } else { Ok(best) }
}

/// Grids of an unusual size, which only a map of regions makes puzzles.
fn jigsaws(text: &[u8], edge: Edge, base: &Plan) -> Option<Trial> {
    let (first, stated) = (Preamble::of(text, base).first_record?, &base.options.variant);
    let size = count_cells(&first.text(), Spelling::new(25, None));
    let is_unusual = SIZES.contains(&size) && !USUAL_SIZES.contains(&size);
    let size = stated.stated_size().or(is_unusual.then_some(size))?;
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

    fn best(&self) -> Result<Trial> {
        let (options, format) = (&self.plan.options, self.plan.options.format);
        let grids = [false, true].into_iter().map(|is_wrapped| Ok(self.grids(is_wrapped)));
        let is_asked = options.columns().next().is_some() || format == Some(Csv);
        let rows = match (format, header::with_header(self.text, &self.preamble, &self.plan)) {
            (Some(Grid | Candidates), _) => return Trial::best(grids),
            (Some(InputFormat::Line), _) if !is_asked => Ok(self.lines()),
            (_, Some(table)) => self.table(table),
            _ => self.without_header(is_asked),
        };
        let is_table = |it: &Trial| it.plan.format == Csv && it.rank().0 > 0;
        let competes = format.is_none() && !rows.as_ref().is_ok_and(is_table);
        if competes { Trial::best([rows].into_iter().chain(grids)) } else { rows }
    }

    fn table(&self, (mut plan, sample): header::TableStart) -> Result<Trial> {
        let has_header = matches!(sample.layout, Layout::Table(..));
        self.preamble.explain(plan.start.1 - u64::from(has_header), self.text, &mut plan);
        Trial::of_sample(&sample, Plan { format: Csv, ..plan })
    }

    /// A table gives a solution its place, so that it is checked however ruined. Bars part rules
    /// too.
    fn without_header(&self, is_asked: bool) -> Result<Trial> {
        let lines = self.lines();
        let Some(first) = self.preamble.first_record else { return Ok(lines) };
        let rest = &self.text[first.start.0..];
        let record = boundary::rows(rest, Some(b','), true).next().unwrap_or_default().content;
        let delimiter = lines.plan.delimiter.or_else(|| likely_delimiter(record));
        let is_plain = |it: &u8| is_asked || *it != b'|' && !rest.starts_with(b":");
        let delimiter = delimiter.filter(is_plain).or(is_asked.then_some(b' '));
        let Some(delimiter) = delimiter else { return Ok(lines) };
        let has_labels = |it: &Trial| it.plan.has_solutions && it.solutions().any(|it| it);
        match self.table(header::without_header(self.text, first, delimiter, &self.plan)) {
            table if is_asked => table,
            _ if lines.records.following_solutions > 0 && !lines.plan.has_solutions => Ok(lines),
            Ok(it) if has_labels(&it) && it.rank().0 >= lines.rank().0 => Ok(it),
            Ok(it) if it.rank().0 > 0 && it.rank() > lines.rank() => Ok(it),
            _ => Ok(lines),
        }
    }

    fn lines(&self) -> Trial {
        let start = self.preamble.first_record.map_or((self.text.len(), 1), |it| it.start);
        let mut plan = Plan { start, layout: Layout::Lines(None), ..self.plan.clone() };
        self.preamble.explain(start.1, self.text, &mut plan);
        let trial = Trial::of_text(self.text, plan);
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
        let (text, base) = (&self.text[..line.end().0], &trial.plan);
        let (mut plan, sample) = header::without_header(text, line, delimiter, base);
        columns::choose(&sample, &mut plan).ok().map(|()| Plan { start: base.start, ..plan })
    }

    fn grids(&self, is_wrapped: bool) -> Trial {
        let (text, mut plan) = (normalize(self.text), self.plan.clone());
        let mut style = GridStyle::of(text.split(['\n', '\r']), plan.spelling);
        style.has_marks |= plan.options.format == Some(Candidates);
        style.is_wrapped = is_wrapped;
        plan.format = if style.has_marks { Candidates } else { Grid };
        (plan.grids, plan.layout) = (Some(style), Layout::Grids);
        // A count would pass for the first of the wrapped cells.
        let numbers = self.preamble.titles.iter().filter(|it| words::is_digits(&it.text())).count();
        let first = self.preamble.first_record.filter(|_| is_wrapped && numbers == 1);
        plan.start = first.map_or(plan.start, |it| it.start);
        let passage = Passage::of(self.text, &plan, self.edge);
        let (grids, mut has_rows) = (Grids::new(&plan), plan.options.format.is_some());
        let mut trial = Trial::new(plan, |to| has_rows |= grids.sample(passage, to));
        // Rows of the right width are never regrouped, since one of them may lack a number.
        let is_row = |line: &&str| count_cells(line, self.plan.spelling) == self.plan.size();
        let are_rows = || 2 * text.lines().filter(is_row).count() > text.lines().count();
        let are_clean = trial.boards.iter().map(|it| it.repeats_in_lines()).max() == Some(0);
        if !has_rows || is_wrapped && (!are_clean || are_rows()) {
            return Trial::new(trial.plan, |_| {});
        }
        let Trial { records, plan, .. } = &mut trial;
        let lines = records.malformed().iter().map(|it| &it.line).chain(records.lines());
        self.preamble.explain(lines.min().copied().unwrap_or(1), self.text, plan);
        // The format meets those titles itself, and knows which puzzles they are about.
        plan.mentioned = self.plan.mentioned;
        trial
    }
}
