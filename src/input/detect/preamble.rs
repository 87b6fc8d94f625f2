//! The titles and comments before the first record of a text.

use foldhash::HashSet;

use crate::input::board::Spelling;
use crate::input::board::words::{is_comment, is_decoration, is_digits, words};
use crate::input::formats::text_line::{MOST_NUMBERED_TITLES, TextLine, puzzle_outside};
use crate::input::plan::{Claim, Plan, RuleNames};
use crate::input::text::boundary;
use crate::input::text::fields::{likely_delimiter, split};
use crate::input::text::names::stem;
use crate::input::text::unicode::normalize;

/// A line, with its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub bytes: &'a [u8],
    /// Its offset and its number.
    pub start: (usize, u64),
}

impl<'a> Line<'a> {
    /// Those of a text that are not empty.
    pub fn all(text: &'a [u8]) -> impl Iterator<Item = Self> {
        let offset = |bytes: &[u8]| bytes.as_ptr().addr() - text.as_ptr().addr();
        let lines = boundary::lines(text)
            .zip(1..)
            .map(move |(bytes, line)| Self { bytes, start: (offset(bytes), line) });
        lines.filter(|line| !line.text().is_empty())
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
    /// Whether that is only one line of numbers too many.
    ends_in_numbers: bool,
}

impl<'a> Preamble<'a> {
    pub fn of(text: &'a [u8], plan: &Plan) -> Self {
        let (mut titles, mut first_record, mut ends_in_numbers) = (Vec::new(), None, false);
        for line in Line::all(text).filter(|it| !is_decoration(&it.text())) {
            let is_numbers = |it: &Line| {
                !it.is_comment()
                    && !it.text().contains(char::is_alphabetic)
                    && it.text().contains(char::is_numeric)
            };
            let numbered = titles.iter().rev().take_while(|it| is_numbers(it)).count();
            let is_title = is_title(&line.text(), plan);
            ends_in_numbers = is_title && numbered == MOST_NUMBERED_TITLES && is_numbers(&line);
            if !is_title || ends_in_numbers {
                first_record = Some(line);
                break;
            }
            titles.push(line);
        }
        while let Some(row) = titles
            .pop_if(|title| first_record.is_some_and(|it| is_row_like(*title, it, plan.spelling)))
        {
            first_record = Some(row);
        }
        Self { titles, first_record, ends_in_numbers }
    }

    /// Tells `plan` what the titles before the line of its first record say. `text` has the next.
    pub fn explain(&self, first_line: u64, text: &[u8], plan: &mut Plan) {
        let titles = || self.titles.iter().filter(|it| it.start.1 < first_line);
        plan.titles = titles().map(|it| (it.start.1, it.text())).collect();
        let are_many =
            || Line::all(text).filter(|it| is_number(&it.text()) && it.text() != "0").count() > 1;
        let mut plain = plan.titles.iter().filter(|it| !is_comment(&it.1));
        let count = plain.clone().find(|it| is_number(&it.1) && !are_many());
        plan.count = count.and_then(|(line, number)| Some((*line, number.parse().ok()?)));
        let is_numbered =
            |title: &&String| stem(title) != **title && (!is_number(title) || plan.count.is_none());
        let last = plain.next_back().map(|it| &it.1).filter(is_numbered).map(|it| stem(it));
        // The rows of a smaller grid are alike but for their numbers, too.
        plan.repeated_title = last.filter(|_| !self.ends_in_numbers);
    }

    /// The rules that the titles before this line mention.
    pub fn mentioned(&self, line: u64) -> RuleNames {
        let titles = self.titles.iter().filter(|it| it.start.1 < line);
        titles.fold(RuleNames::default(), |all, it| all | RuleNames::among(it.bytes))
    }
}

fn is_title(text: &str, plan: &Plan) -> bool {
    if is_comment(text) {
        return puzzle_outside(text.as_bytes(), 0, "", plan).is_none();
    }
    let is_prose = text.len() < 200
        && !text.contains(|it: char| it.is_ascii_digit())
        && text.matches('.').count() < 4;
    is_prose && plan.spelling.symbols.is_none()
        || is_number(text)
        || is_heading(text)
        || !matches!(TextLine::read(text, 0, plan), TextLine::Board(_))
}

/// Whether a line could be the number of puzzles.
fn is_number(text: &str) -> bool {
    is_digits(text) && text.len() < 9 && (!text.starts_with('0') || text == "0")
}

/// Whether a line numbers columns, as pandas does, or has a name for each of many.
pub fn is_heading(text: &str) -> bool {
    let count = words(text).count();
    let counts_from =
        |first| words(text).zip(first..).all(|(word, at)| word.parse::<u32>() == Ok(at));
    let is_name = |word: &&str| {
        word.len() < 12 && word.contains(char::is_alphabetic) && word.ends_with(char::is_numeric)
    };
    let names = || HashSet::from_iter(words(text).filter(is_name)).len();
    count > 1 && (counts_from(0) || counts_from(1)) || count >= 16 && 8 * names() >= 7 * count
}

/// Whether a title is rather a row that has lost its puzzle: as wide as `row`, and with a number
/// first or some cells in the place of that.
fn is_row_like(title: Line, row: Line, spelling: Spelling) -> bool {
    let delimiter = likely_delimiter(row.content()).unwrap_or(b' ');
    let [own, model] = [title, row]
        .map(|it| Vec::from_iter(split(it.content(), delimiter).map(|it| normalize(it.bytes))));
    let is_numbered = delimiter != b' ' && is_digits(&own[0]) && is_digits(&model[0]);
    // On a large board, letters are cells too.
    let is_name = |it: &str| it.chars().all(char::is_alphabetic) || Claim::of(it) != Claim::None;
    let has_cells = own.iter().zip(&model).any(|(own, model)| {
        model.len() >= spelling.cells() && own.len() > 4 && spelling.is_run(own) && !is_name(own)
    });
    own.len() == model.len()
        && own.len() > 1
        && (is_numbered || has_cells)
        && !is_heading(&title.text())
}
