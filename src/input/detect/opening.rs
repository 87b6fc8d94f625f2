//! Sorting the first lines into titles, rows of grids, and records.

use super::head::HeadLine;
use super::sample::BestRecord;
use super::sizes::OtherSizes;
use crate::input::boards::account::Account;
use crate::input::boards::row::GridRow;
use crate::input::boards::scan::{aside, scan};
use crate::input::boards::shapes::Shapes;
use crate::input::error::PATIENCE;
use crate::input::fault::Flaw;
use crate::input::formats::grid::GridStyle;
use crate::input::formats::single::read_board;
use crate::input::text::fields::{likely_delimiter, split};
use crate::input::text::names::announces_solution;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration, lone_cell, words};
use crate::input::variants::Dialect;
use crate::input::{InputFormat, ReadError, ReadErrorKind, ReadOptions};

/// More lines of text than this before the first puzzle earn a warning.
const USUAL_TITLES: usize = 8;

#[derive(Default)]
pub struct Opening {
    format: Option<InputFormat>,
    wants_label: bool,
    /// The last titles and comments before the first record, and whether each is a comment.
    pub preamble: Vec<(HeadLine, bool)>,
    title_count: usize,
    /// The delimiter of the last title, which may be a header.
    pub delimiter: Option<u8>,
    /// The line that announces the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
    /// Where the first record starts, sound or not.
    pub start: Option<(usize, u64)>,
    sound: Option<BestRecord>,
    /// Whether each solution has a line of its own, under its puzzle.
    has_keyed_pairs: bool,
    /// The first full grid with other text beside it: perhaps a solution that lost its puzzle.
    full: Option<HeadLine>,
    damaged: Option<HeadLine>,
    /// How many lines since the start were neither sound nor rows.
    passed: usize,
    pub style: GridStyle,
    shapes: Shapes,
    pub sizes: OtherSizes,
    /// Where the last lines of numbers start.
    numbers_start: (usize, u64),
}

impl Opening {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            format: options.format,
            wants_label: options.solutions,
            sizes: OtherSizes::new(&options.variant),
            ..Self::default()
        }
    }

    /// Whether there have only been comments and empty lines.
    pub fn is_at_top(&self) -> bool {
        self.title_count == 0
            && self.start.is_none()
            && self.count.is_none()
            && self.style.rows == 0
    }

    pub fn titles(&self) -> impl DoubleEndedIterator<Item = &HeadLine> {
        self.preamble.iter().filter(|(_, is_comment)| !is_comment).map(|(line, _)| line)
    }

    /// The record to learn the layout from.
    pub fn sample(&self) -> Option<&HeadLine> {
        let classic = self.sound.as_ref().map(|best| &best.line).or(self.full.as_ref());
        classic.or(self.sizes.sample()).or(self.damaged.as_ref())
    }

    /// How the records are written. One 9x9 puzzle among the first makes that the size of all.
    pub fn dialect(&self, options: &ReadOptions) -> Dialect {
        match self.has_record() {
            true => Dialect::classic(&options.variant),
            false => Dialect::polled(&self.sizes.poll, &options.variant),
        }
    }

    /// The size of the input's grids, if it is of grids and they are not 9x9.
    pub fn other_grids(&self) -> Option<usize> {
        let may_be = matches!(self.format, None | Some(InputFormat::Grid));
        let is_open =
            may_be && !self.has_record() && !self.is_wrapped() && self.shapes.refusal(9).is_none();
        self.sizes.grids(self.style.rows).filter(|_| is_open)
    }

    pub fn add(&mut self, line: HeadLine) {
        let text = &normalize(&line.bytes).into_owned();
        if is_comment(text) {
            return self.add_title(line, true);
        }
        if is_decoration(text) {
            self.sizes.add_decoration(text);
            return self.shapes.add_blank(text);
        }
        let account = scan(text);
        let flaw = account.as_ref().and_then(|account| account.puzzle.err());
        let is_marks_row = GridRow::read(text, true).is_some_and(|row| row.is_sound());
        let account = account.filter(|_| flaw.is_none()).or_else(|| self.in_a_field(&line));
        let Some(account) = account.filter(|_| !is_marks_row) else {
            return self.add_other(line, text, flaw);
        };
        self.add_record(&line);
        let is_full = account.puzzle.is_ok_and(|puzzle| puzzle.is_full());
        let has_header =
            self.titles().last().is_some_and(|it| announces_solution(&normalize(&it.bytes)));
        let is_answer = account.label.is_none() && announces_solution(text);
        match &mut self.sound {
            Some(best) if best.is_keyed && best.seen == 1 && is_answer => {
                self.has_keyed_pairs = true;
            }
            Some(best) => best.compare(BestRecord::new(line, text, &account, has_header)),
            None if is_full && text.trim_end().len() > 81 && self.passed <= 3 => {
                self.full.get_or_insert(line);
            }
            None => self.sound = Some(BestRecord::new(line, text, &account, has_header)),
        }
    }

    fn add_other(&mut self, line: HeadLine, text: &str, fault: Option<Flaw>) {
        let rows = self.style.rows;
        let is_other_size = !self.has_record() && self.sizes.add(&line, text, self.delimiter);
        if !matches!(fault, Some(Flaw::Spreadsheet | Flaw::OtherSize(_))) {
            self.style.learn(text);
            self.shapes.add(text);
            if self.shapes.starts_numbers() {
                self.numbers_start = line.start;
            }
        }
        if let Some(count) =
            announced_count(text).filter(|_| self.count.is_none() && self.start.is_none())
        {
            self.count = Some((line.start.1, count));
        } else if self.style.rows > rows
            && GridRow::read(text, false).is_some_and(|row| row.stray.is_none())
        {
            self.start.get_or_insert(line.start);
        } else if is_other_size || fault.is_some() && !is_wide_header(text) {
            self.add_record(&line);
            self.damaged.get_or_insert(line);
        } else {
            self.add_title(line, false);
        }
    }

    /// A puzzle that only the table's quotes set apart from its neighbours.
    fn in_a_field(&self, line: &HeadLine) -> Option<Account> {
        let delimiter = line
            .bytes
            .contains(&b'"')
            .then(|| self.delimiter.or(likely_delimiter(&line.bytes)))??;
        split(&line.bytes, delimiter)
            .find_map(|field| read_board(field.text().as_bytes()).ok())
            .map(|puzzle| Account::new(Ok(puzzle)))
    }

    fn add_record(&mut self, line: &HeadLine) {
        self.start.get_or_insert(line.start);
        self.passed += 1;
    }

    fn add_title(&mut self, line: HeadLine, is_comment: bool) {
        if self.start.is_some() {
            self.passed += usize::from(!is_comment && self.style.rows == 0);
            return;
        }
        if !is_comment {
            self.title_count += 1;
            self.delimiter = likely_delimiter(&line.bytes).filter(|&delimiter| delimiter != b':');
        }
        if self.preamble.len() == 2 * PATIENCE {
            self.preamble.drain(PATIENCE / 2..PATIENCE);
        }
        self.preamble.push((line, is_comment));
    }

    pub fn is_decided(&self) -> bool {
        if let Some(is_settled) = self
            .sizes
            .is_settled(self.style.rows)
            .filter(|_| !self.has_record() && !self.is_wrapped())
        {
            return is_settled && !self.shapes.may_be_wrapped() || self.passed > PATIENCE;
        }
        if let Some(InputFormat::Grid | InputFormat::Candidates) = self.format {
            return self.style.rows >= 9;
        }
        let has_grid = self.style.rows >= 9 && !self.shapes.may_be_wrapped() || self.is_wrapped();
        let has_clauses = self.shapes.refusal(0) == Some(Flaw::Clauses);
        self.passed > PATIENCE
            || match &self.sound {
                Some(best) => self.has_keyed_pairs || !best.is_in_doubt(self.wants_label),
                None => has_clauses || self.format.is_none() && has_grid && self.full.is_none(),
            }
    }

    pub fn has_record(&self) -> bool {
        self.sound.is_some() || self.full.is_some()
    }

    /// Whether the input is of numbers, wrapped at another width than nine.
    pub fn is_wrapped(&self) -> bool {
        let is_other = !self.sizes.has_odd_numbers && self.sizes.grids(self.style.rows).is_some();
        !self.has_record()
            && self.shapes.is_wrapped()
            && self.shapes.refusal(0).is_none()
            && !is_other
    }

    /// The format and where it starts, if the input is of grids.
    pub fn grid_format(&self) -> Option<(InputFormat, (usize, u64))> {
        let detected =
            if self.style.has_marks() { InputFormat::Candidates } else { InputFormat::Grid };
        let has_rows = self.style.rows >= self.passed.clamp(2, 9)
            && !self.has_record()
            && self.sizes.sample().is_none();
        let format = match self.format {
            Some(InputFormat::Grid) => detected,
            Some(InputFormat::Candidates) => InputFormat::Candidates,
            None if has_rows || self.is_wrapped() || self.has_keyed_pairs => detected,
            _ => return None,
        };
        Some((format, if self.is_wrapped() { self.numbers_start } else { (0, 1) }))
    }

    /// Refuses a text that is known to be something else.
    pub fn refuse(&self) -> Result<(), ReadError> {
        let is_forced = matches!(self.format, Some(InputFormat::Grid | InputFormat::Candidates));
        match self.shapes.refusal(self.style.rows).filter(|_| !self.has_record() && !is_forced) {
            None | Some(Flaw::OtherSize(_)) => Ok(()),
            Some(flaw) => {
                Err(ReadError::new(ReadErrorKind::NoPuzzle, format!("no puzzle found, but {flaw}")))
            }
        }
    }

    /// What to warn of in the text before the records, which start on `line`, after any `header`.
    pub fn warnings(&self, line: u64, header: bool) -> Vec<(u64, String)> {
        let skipped =
            self.title_count - self.titles().filter(|title| title.start.1 >= line).count();
        let cause = format!("skipped {skipped} lines of text before the first puzzle");
        let above = self
            .preamble
            .iter()
            .filter(|(it, _)| it.start.1 < line && Some(it.next.1) != header.then_some(line));
        let asides = above.filter_map(|(it, _)| Some((it.start.1, aside(&normalize(&it.bytes))?)));
        asides.chain((skipped > USUAL_TITLES).then_some((line, cause))).collect()
    }
}

fn announced_count(text: &str) -> Option<u64> {
    let number = text.trim().trim_end_matches([',', ';']);
    let is_plain = number.len() < 10 && number.starts_with(|first| matches!(first, '1'..='9'));
    number.parse().ok().filter(|_| is_plain)
}

/// Whether a line names 81 columns or more, as `0,1,...,80` does.
pub fn is_wide_header(text: &str) -> bool {
    let names = words(text).filter(|word| lone_cell(word).is_none()).count();
    words(text).count() >= 81 && 4 * names > 3 * words(text).count()
}
