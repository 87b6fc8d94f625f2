//! Cells as they were written, before it is known whether they make a board.

use super::Spelling;
use crate::grid::DigitSet;
use crate::input::Flaw;
use crate::variant::{Board, Cells, NUMBER, Spot, Symbols, Word};

/// The code of a field with nothing in it.
pub const EMPTY: u8 = b' ';
/// The code of a blank that is a word, such as `null` or `-1`.
pub const NULL: u8 = 0;
/// The code of a cell that is more than one ASCII character, and nothing that is known.
const FOREIGN: u8 = b'~';

#[derive(Clone, Debug, Default)]
pub struct CellRun {
    /// A byte for each cell: its character, [`NUMBER`] more than its value, or a code for a blank.
    pub codes: Vec<u8>,
    /// The first thing that is no cell, and its place.
    pub stray: Option<(usize, Word)>,
    pub strays: usize,
    /// The candidates of each cell, in a grid of pencil marks.
    pub marks: Vec<DigitSet>,
}

impl CellRun {
    pub fn of_characters(word: &str, spelling: Spelling) -> Self {
        let mut run = Self::default();
        run.push_word(word, false, spelling);
        run
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn is_row(&self, size: usize) -> bool {
        self.len() == size && self.strays == 0
    }

    /// Whether it was written as separators only.
    pub fn has_no_cells(&self) -> bool {
        self.codes.iter().all(|&code| code == EMPTY)
    }

    /// The cells, with a dot for each blank that has no character.
    fn dotted(&self) -> Cells<'static> {
        Cells(self.codes.iter().map(|&it| if it <= EMPTY { b'.' } else { it }).collect())
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.dotted().0.into()).unwrap_or_else(|_| self.dotted().to_words())
    }

    /// Adds a word as one cell, or else a cell for each of its characters.
    pub fn push_word(&mut self, word: &str, is_one: bool, spelling: Spelling) {
        match is_one.then(|| spelling.lone_cell(word)) {
            Some(Some(code)) => self.codes.push(code),
            Some(None) => self.push_stray(word),
            None if spelling.is_run(word) => self.codes.extend(word.as_bytes()),
            None => word.matches(|_| true).for_each(|it| self.push_word(it, true, spelling)),
        }
    }

    pub fn push_stray(&mut self, word: &str) {
        self.stray.get_or_insert_with(|| (self.codes.len(), Word::new(word)));
        self.strays += 1;
        self.codes.push(if let [byte @ b'!'..=b'~'] = *word.as_bytes() { byte } else { FOREIGN });
    }

    /// How many cells are neither blanks nor digits of this size.
    pub fn misfits(&self, spelling: Spelling) -> usize {
        let is_beyond = |code: &&u8| match **code {
            b'0'..=b'9' => usize::from(**code - b'0') > spelling.size,
            code => usize::from(code.saturating_sub(NUMBER)) > spelling.size,
        };
        self.strays + self.codes.iter().filter(is_beyond).count()
    }

    /// How many cells look like blanks.
    pub fn blanks(&self) -> usize {
        let is_blank = |it: &&u8| matches!(it, b'*'..=b'0') || b" \0?_xX".contains(it);
        self.codes.iter().filter(is_blank).count()
    }

    pub fn to_board(&self, spelling: Spelling) -> Result<Board, Flaw> {
        let (size, codes) = (spelling.size, &self.codes);
        let spot = |cell| Spot::of(cell, size);
        // These are blanks only where nothing else is. Beside others, they stand for a lost digit.
        let doubtful = [EMPTY, b'?', NULL].into_iter().find_map(|code| memchr::memchr(code, codes));
        let is_other = |it, at: usize| spelling.is_blank(it) || it == NULL && codes[at] != NULL;
        match (self.stray, doubtful.filter(|&at| codes.iter().any(|&code| is_other(code, at)))) {
            _ if codes.len() != size * size => Err(Flaw::Length(codes.len(), size * size)),
            (Some((cell, found)), _) => Err(Flaw::Stray { found, spot: spot(cell) }),
            (_, Some(cell)) if codes[cell] != b'?' => Err(Flaw::EmptyCell(spot(cell))),
            (_, Some(cell)) => Err(Flaw::Stray { found: Word::new("?"), spot: spot(cell) }),
            _ => Ok(()),
        }?;
        let (cells, is_known) = (self.dotted(), spelling.are_symbols_stated || size <= 9);
        let shown = if is_known || cells.is_blank() { None } else { Symbols::of(&cells.0, size)? };
        let symbols = shown.or(spelling.symbols).unwrap_or_default();
        let board = Board::read(&cells, size, Some(symbols))?;
        let is_pattern = board.clue_count() == 0 && codes.iter().any(|it| *it != codes[0]);
        if is_pattern { Err(Flaw::Pattern) } else { Ok(board) }
    }
}

/// Whether these count up from 0, 1 or A, as the labels of rows and columns do.
pub fn counts_up(codes: impl Iterator<Item = u8> + Clone) -> bool {
    let value = |it: u8| char::from(it).to_digit(36).or(it.checked_sub(NUMBER).map(u32::from));
    let counts_from = |first| codes.clone().zip(first..).all(|(it, at)| value(it) == Some(at));
    [0, 1, 10].into_iter().any(counts_from)
}
