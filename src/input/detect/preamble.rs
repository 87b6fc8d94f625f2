//! The titles and comments before the first record of a text.

use foldhash::HashSet;

use crate::input::board::words::{self, is_comment, is_decoration, is_digits};
use crate::input::formats::{MOST_NUMBERED_TITLES, TextLine, puzzle_outside};
use crate::input::plan::{Named, Plan, RuleNames};
use crate::input::text::{boundary, likely_delimiter, names::stem, normalize, offset_in, split};
use crate::input::{board::Spelling, record::Draft};
use crate::variant::notation::is_notation;

/// A line, with its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub bytes: &'a [u8],
    /// Its offset and its number.
    pub start: (usize, u64),
}

impl<'a> Line<'a> {
    /// The lines of a text that are not empty.
    pub fn all(text: &'a [u8]) -> impl Iterator<Item = Self> {
        let line = move |(bytes, number)| Self { bytes, start: (offset_in(text, bytes), number) };
        boundary::lines(text).zip(1..).map(line).filter(|line| !line.text().is_empty())
    }

    pub fn text(self) -> String {
        normalize(self.bytes).trim().into()
    }

    pub fn content(self) -> &'a [u8] {
        boundary::without_ending(self.bytes)
    }

    pub fn is_comment(self) -> bool {
        is_comment(&self.text())
    }

    /// Where the next line starts.
    pub fn end(self) -> (usize, u64) {
        (self.start.0 + self.bytes.len(), self.start.1 + 1)
    }
}

pub struct Preamble<'a> {
    pub titles: Vec<Line<'a>>,
    pub first_record: Option<Line<'a>>,
    /// How many of the last titles have only numbers. With too many, they are the rows of a smaller
    /// grid.
    numbered: usize,
}

impl<'a> Preamble<'a> {
    pub fn of(text: &'a [u8], plan: &Plan) -> Self {
        let (mut titles, mut numbered) = (Vec::new(), 0);
        let mut lines = Line::all(text).filter(|it| !is_decoration(&it.text())).peekable();
        while let Some(text) = lines.peek().map(|it| it.text()).filter(|it| is_title(it, plan)) {
            let is_numbers = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
            numbered = if is_numbers && !is_comment(&text) { numbered + 1 } else { 0 };
            let Some(title) = lines.next_if(|_| numbered <= MOST_NUMBERED_TITLES) else { break };
            titles.push(title);
        }
        let mut first_record = lines.next();
        while let Some(row) = first_record
            && let Some(above) = titles.pop_if(|title| is_row_like(*title, row, plan.spelling))
        {
            first_record = Some(above);
        }
        Self { titles, first_record, numbered }
    }

    /// Tells `plan` what the titles before `first_line` say. `text` has them and the first records.
    pub fn explain(&self, first_line: u64, text: &[u8], plan: &mut Plan) {
        let titles = self.titles.iter().filter(|it| it.start.1 < first_line);
        plan.titles = titles.map(|it| (it.start.1, it.text())).collect();
        plan.titles.iter().for_each(|it| plan.mentioned |= RuleNames::among(&it.1));
        let numbers =
            || Line::all(text).filter(|it| is_number(&it.text()) && it.text() != "0").count();
        let mut plain = plan.titles.iter().filter(|it| !is_comment(&it.1));
        let count = plain.clone().find(|it| is_number(&it.1) && numbers() < 2);
        plan.count = count.and_then(|(line, number)| Some((*line, number.parse().ok()?)));
        let last = plain.next_back().filter(|&it| Some(it) != count && stem(&it.1) != it.1);
        plan.repeated_title =
            last.filter(|_| self.numbered <= MOST_NUMBERED_TITLES).map(|it| stem(&it.1));
    }
}

fn is_title(text: &str, plan: &Plan) -> bool {
    if is_comment(text) {
        return puzzle_outside(text.as_bytes(), 0, plan).is_none();
    }
    let has_cells = text.contains(|it: char| it.is_ascii_digit()) || text.matches('.').count() > 3;
    let is_prose = text.len() < 200 && !has_cells && plan.spelling.symbols.is_none();
    let is_board = || matches!(TextLine::read(Draft::default(), text, plan), TextLine::Board(_));
    is_prose && !is_notation(text) || is_number(text) || is_heading(text) || !is_board()
}

/// Whether a line could be the number of puzzles.
fn is_number(text: &str) -> bool {
    is_digits(text) && text.len() < 9 && (!text.starts_with('0') || text == "0")
}

/// Whether a line numbers columns, as pandas does, or has a name for each of many.
pub fn is_heading(text: &str) -> bool {
    let (all, count) = (words::of(text), words::of(text).count());
    let counts_from = |first: u32| all.clone().zip(first..).all(|(it, at)| it.parse() == Ok(at));
    let is_name = |it: &&str| {
        it.len() < 12 && it.contains(char::is_alphabetic) && it.ends_with(char::is_numeric)
    };
    let names = || HashSet::from_iter(all.clone().filter(is_name)).len();
    count > 1 && (counts_from(0) || counts_from(1)) || count >= 16 && 8 * names() >= 7 * count
}

/// Whether a title is rather a row that has lost its puzzle: as wide as `row`, and with a number
/// first or some cells in the place of that.
fn is_row_like(title: Line, row: Line, spelling: Spelling) -> bool {
    let delimiter = likely_delimiter(row.content()).unwrap_or(b' ');
    let fields = |line| Vec::from_iter(split(line, delimiter).map(|it| normalize(it.bytes)));
    let (own, model) = (fields(title.content()), fields(row.content()));
    let is_numbered = delimiter != b' ' && is_digits(&own[0]) && is_digits(&model[0]);
    // On a large board, letters are cells too.
    let is_name = |it: &str| it.chars().all(char::is_alphabetic) || Named::of(it) != Named::None;
    let are_cells =
        |it: &str| it.len() > 4 && spelling.is_run(it) && !is_name(it) || is_notation(it);
    let has_cells =
        own.iter().zip(&model).any(|it| it.1.len() >= spelling.cells() && are_cells(it.0));
    let is_as_wide = own.len() == model.len() && own.len() > 1;
    is_as_wide && (is_numbered || has_cells) && !is_heading(&title.text())
}
