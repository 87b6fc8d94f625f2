//! What many lines together show of a text that has no 9x9 grids and no puzzle on a line.

use super::row::{GridRow, numbers};
use crate::input::fault::Flaw;
use crate::input::text::words::{is_cell, words};

/// The sides of the other Sudokus whose grids are recognised.
const OTHER_SIDES: [usize; 4] = [4, 6, 16, 25];
/// No proper puzzle has fewer clues.
const FEWEST_CLUES: usize = 17;

/// How many lines had each shape.
#[derive(Default)]
pub struct Shapes {
    lines: usize,
    other_rows: [usize; OTHER_SIDES.len()],
    /// A row, a column and a digit.
    triples: usize,
    clauses: usize,
    /// How many numbers each of the last lines has, as far back as they have nothing else.
    widths: Vec<usize>,
}

impl Shapes {
    pub fn add(&mut self, text: &str) {
        self.lines += 1;
        self.triples += usize::from(is_triple(text));
        self.clauses +=
            if text.starts_with("p cnf ") { FEWEST_CLUES } else { is_clause(text).into() };
        self.add_row(text);
        let has_empty_cells = || GridRow::read(text, false).is_some_and(|row| row.width >= 9);
        match numbers(text).map(|numbers| numbers.len()) {
            Some(..9) if has_empty_cells() => self.widths.push(9),
            // A lone number above wider lines is their count.
            Some(width @ 2..) if self.widths == [1] => self.widths = vec![width],
            Some(width @ ..=72) => self.widths.push(width),
            _ => self.widths.clear(),
        }
        self.widths.truncate(244);
    }

    /// Takes a line that may be a rule, or a row of blanks.
    pub fn add_blank(&mut self, text: &str) {
        if self.other_rows.iter().any(|&rows| rows > 0) || self.lines == 0 && text.contains(' ') {
            self.add_row(text);
        }
    }

    fn add_row(&mut self, text: &str) {
        if let Some(index) = OTHER_SIDES.iter().position(|&side| is_row_of(side, text)) {
            self.other_rows[index] += 1;
        }
    }

    /// Whether the last line is the first of some lines of numbers.
    pub fn starts_numbers(&self) -> bool {
        self.widths.len() == 1
    }

    /// What the text is instead of 9x9 puzzles, given how many lines could be rows of nine.
    pub fn refusal(&self, rows: usize) -> Option<Flaw> {
        let mut sides = OTHER_SIDES.into_iter().zip(self.other_rows);
        if self.clauses >= FEWEST_CLUES.min(self.lines.div_ceil(2).max(4)) {
            Some(Flaw::Clauses)
        } else if self.triples >= FEWEST_CLUES.max(self.lines.saturating_sub(4)) {
            Some(Flaw::CellList)
        } else {
            // Some lines of a wrapped 9x9 puzzle fit a smaller one, but not all.
            let as_wide = |side| self.widths.iter().filter(|&&width| width == side).count();
            let is_wrapped = |side, count| self.is_wrapped() && as_wide(side) > count;
            let side = sides.find(|&(side, count)| {
                rows < 9 && count >= side.max(rows) && !is_wrapped(side, count)
            });
            side.map(|(side, _)| Flaw::OtherSize(side))
        }
    }

    /// Whether the last lines are the numbers of a few whole puzzles, and not nine to a line.
    pub fn is_wrapped(&self) -> bool {
        matches!(self.wrapped_numbers(), 81 | 162 | 243)
    }

    /// Whether more lines could make them one puzzle.
    pub fn may_be_wrapped(&self) -> bool {
        (1..81).contains(&self.wrapped_numbers())
    }

    fn wrapped_numbers(&self) -> usize {
        let nines = self.widths.iter().filter(|&&width| width == 9).count();
        if 2 * nines <= self.widths.len() { self.widths.iter().sum() } else { 0 }
    }
}

fn is_triple(text: &str) -> bool {
    let digits: Vec<_> = text.matches(|symbol: char| symbol.is_ascii_digit()).take(4).collect();
    let is_bare =
        !text.contains(|it: char| it.is_alphabetic() && !"rcRC".contains(it) || it == '.');
    is_bare && matches!(digits[..], [_, _, digit] if digit != "0")
}

/// Whether a line is a clause for a SAT solver, such as `-111 -121 0`.
fn is_clause(text: &str) -> bool {
    let literals: Option<Vec<i32>> = words(text).map(|word| word.parse().ok()).collect();
    literals.is_some_and(|literals| match &literals[..] {
        [others @ .., 0] => !others.contains(&0) && others.iter().any(|&literal| literal < -1),
        _ => false,
    }) && text.trim_end().ends_with(" 0")
}

fn is_row_of(side: usize, text: &str) -> bool {
    let is_symbol = |symbol: char| match symbol.to_digit(10) {
        Some(digit) => digit as usize <= side,
        None => is_cell(symbol) || side > 9 && symbol.is_ascii_uppercase(),
    };
    let is_spaced = words(text).all(|word| word.len() <= 2) && words(text).count() > 3;
    let width = if is_spaced { words(text).count() } else { words(text).map(str::len).sum() };
    width == side && words(text).all(|word| word.chars().all(is_symbol))
}
