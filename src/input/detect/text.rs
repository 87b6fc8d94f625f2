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
use crate::input::formats::parse_lines;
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
    let first = Preamble::of(text, base).first_record.map(Line::text).unwrap_or_default();
    let trial = |plan: Plan, lines| Start::of(text, edge, lines, plan).best();
    let usual = || Trial::best_size(base, |plan| trial(plan, TRIED_LINES));
    // Only a map of regions makes a grid of another size.
    let width = count_cells(&first, Spelling::new(25, None));
    let is_free = base.options.variant.stated_size().is_none()
        && SIZES.contains(&width)
        && !Spelling::is_usual_size(width);
    let other = || {
        Start::of(
            text,
            edge,
            TRIED_LINES,
            Plan { spelling: Spelling::new(width, base.options.variant.symbols), ..base.clone() },
        )
        .grids(false)
    };
    let has_regions =
        |it: &Trial| it.records.variant(0).is_some_and(|it| it.puzzle.rules().has_regions());
    match Trial::best([usual()].into_iter().chain(is_free.then(other).filter(has_regions).map(Ok)))?
    {
        best if best.score() == 0 && boundary::lines(text).nth(TRIED_LINES).is_some() => {
            trial(base.clone(), usize::MAX)
        }
        best => Ok(best),
    }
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
        let end =
            start + boundary::lines(&text[start..]).take(lines).map(<[u8]>::len).sum::<usize>();
        Self {
            text: &text[..end],
            edge: if end < text.len() { Edge::More } else { edge },
            preamble,
            plan,
        }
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
        Trial::of_sample(
            &sample,
            self.plan_from(start, start.1 - u64::from(sample.has_names), Syntax::Table(delimiter)),
        )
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
        match self.table(Table::without_header(self.text, first, delimiter)) {
            table if is_asked => table,
            Ok(table)
                if table.has_solution_column() && table.open_boards() >= lines.open_boards() =>
            {
                Ok(table)
            }
            Ok(table) if table.open_boards() > 0 && rank(&table) > rank(&lines) => Ok(table),
            _ => Ok(lines),
        }
    }

    /// The line of the first sound puzzle with blanks, or else of any record.
    fn model(&self, trial: &Trial) -> Option<Line<'a>> {
        let open = trial.boards().zip(trial.records.lines()).find(|it| !it.0.is_full());
        let sound = open.and_then(|(_, &line)| Line::all(self.text).find(|it| it.start.1 == line));
        sound.or(self.preamble.first_record)
    }

    fn lines(&self) -> Trial {
        let start = self.preamble.first_record.map_or((self.text.len(), 1), |it| it.start);
        let plan = Plan {
            layout: Layout::Lines(None),
            ..self.plan_from(start, start.1, Syntax::Lines(None))
        };
        let mut trial =
            Trial::new(plan, |plan, records| parse_lines(&self.text[start.0..], plan, records));
        // The fields beside a puzzle that is one word are columns.
        let Some(line) = self.model(&trial) else { return trial };
        let text = line.text();
        let word = words(&text).find(|it| it.len() == self.plan.spelling.cells());
        let Some((before, after)) = word.and_then(|word| text.split_once(word)) else {
            return trial;
        };
        let neighbours = after
            .trim_start_matches('"')
            .bytes()
            .take(1)
            .chain(before.trim_end_matches('"').bytes().rev().take(1));
        if let Some(delimiter) = { neighbours }.find(|byte| b",;\t|: ".contains(byte)) {
            let Table { mut sample, .. } =
                Table::without_header(&self.text[..line.end().0], line, delimiter);
            let mut plan = Plan { syntax: Syntax::Lines(Some(delimiter)), ..trial.plan.clone() };
            sample.has_names = false;
            if columns::choose(&sample, &mut plan).is_ok() {
                trial.plan = plan;
            }
        }
        trial
    }

    fn grids(&self, is_wrapped: bool) -> Trial {
        let text = normalize(self.text);
        let mut style = GridStyle::of(text.split(['\n', '\r']), self.plan.spelling);
        style.has_marks |= self.plan.options.format == Some(InputFormat::Candidates);
        style.is_wrapped = is_wrapped;
        let mut plan = Plan {
            syntax: Syntax::Grids(style.clone()),
            layout: Layout::Grids,
            ..self.plan.clone()
        };
        // A count would pass for the first of the wrapped cells.
        let numbers =
            Vec::from_iter(self.preamble.titles.iter().filter(|it| is_digits(&it.text())));
        let count = numbers.first().filter(|_| is_wrapped && numbers.len() == 1);
        plan.start = count.and(self.preamble.first_record).map_or(plan.start, |it| it.start);
        let mut trial = Trial::new(plan, |plan, records| {
            if !Grids::new(&style, plan).parse_sample(
                &self.text[plan.start.0..],
                self.edge,
                plan,
                records,
            ) && plan.options.format.is_none()
            {
                records.reset(0);
            }
        });
        // Rows of the right width are never dealt out anew, since one of them may lack a number.
        let rows = || {
            text.lines()
                .filter(|it| count_cells(it, self.plan.spelling) == self.plan.size())
                .count()
        };
        if is_wrapped
            && (trial.boards().map(|it| it.repeats_in_lines()).max() != Some(0)
                || 2 * rows() > text.lines().count())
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
