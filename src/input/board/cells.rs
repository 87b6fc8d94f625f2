//! Cells as they were written, before it is known whether they make a board.

use super::spelling::{EMPTY, NULL, Spelling};
use crate::input::fault::Flaw;
use crate::variant::{Board, Cells, NUMBER, Spot, Symbols, Word};

/// The code of a cell that is more than one ASCII character, and nothing that is known.
const FOREIGN: u8 = b'~';

#[derive(Clone, Debug, Default)]
pub struct CellRun {
    /// A byte for each cell: its character, [`NUMBER`] more than its value, or a code for a blank.
    pub codes: Vec<u8>,
    /// The first thing that is no cell, and its place.
    pub stray: Option<(usize, Word)>,
    pub strays: usize,
}

impl CellRun {
    pub fn of_characters(word: &str, spelling: Spelling) -> Self {
        let mut run = Self::default();
        run.push_characters(word, spelling);
        run
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn text(&self) -> String {
        let cells =
            Cells(self.codes.iter().map(|&it| if it <= EMPTY { b'.' } else { it }).collect());
        if self.codes.iter().any(|&it| it >= NUMBER) {
            cells.to_words()
        } else {
            String::from_utf8_lossy(&cells.0).into()
        }
    }

    /// Adds a word as one cell.
    pub fn push_cell(&mut self, word: &str, spelling: Spelling) {
        match spelling.lone_cell(word) {
            Some(code) => self.codes.push(code),
            None => self.push_stray(word),
        }
    }

    /// Adds a cell for each character of a word.
    pub fn push_characters(&mut self, word: &str, spelling: Spelling) {
        if spelling.is_run(word) {
            return self.codes.extend(word.as_bytes());
        }
        word.matches(|_| true).for_each(|symbol| self.push_cell(symbol, spelling));
    }

    pub fn push_stray(&mut self, word: &str) {
        self.stray.get_or_insert((self.codes.len(), Word::new(word)));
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
        let is_blank =
            |code: &&u8| matches!(**code, EMPTY | NULL | b'*'..=b'0' | b'?' | b'_' | b'x' | b'X');
        self.codes.iter().filter(is_blank).count()
    }

    pub fn to_board(&self, spelling: Spelling) -> Result<Board, Flaw> {
        let (size, codes) = (spelling.size, &self.codes);
        if codes.len() != spelling.cells() {
            return Err(Flaw::length(codes.len(), spelling.cells()));
        }
        if let Some((cell, found)) = self.stray {
            return Err(Flaw::Stray { found, spot: Spot::of(cell, size) });
        }
        // These are blanks only where nothing else is. Beside others, they stand for a lost digit.
        let doubtful = [EMPTY, b'?', NULL].into_iter().find_map(|code| memchr::memchr(code, codes));
        if let Some(cell) = doubtful.filter(|&at| {
            codes.iter().any(|&it| spelling.is_blank(it) || it == NULL && codes[at] != NULL)
        }) {
            let spot = Spot::of(cell, size);
            let is_question = codes[cell] == b'?';
            return Err(if is_question {
                Flaw::Stray { found: Word::new("?"), spot }
            } else {
                Flaw::EmptyCell(spot)
            });
        }
        let dotted = || codes.iter().map(|&it| if it <= EMPTY { b'.' } else { it }).collect();
        let cells = Cells(if doubtful.is_some() { dotted() } else { codes.into() });
        let shown = match spelling.are_symbols_stated || size <= 9 {
            true => None,
            false => Symbols::of(&cells.0, size)?.filter(|_| !cells.is_blank()),
        };
        let board =
            Board::read(&cells, size, Some(shown.or(spelling.symbols).unwrap_or_default()))?;
        let is_pattern = board.clue_count() == 0 && codes.iter().any(|it| *it != codes[0]);
        if is_pattern { Err(Flaw::Pattern) } else { Ok(board) }
    }
}

/// Whether these count up from 0, 1 or A, as the labels of rows and columns do.
pub fn counts_up(codes: impl Iterator<Item = u8> + Clone) -> bool {
    let value =
        |code: u8| char::from(code).to_digit(36).or(code.checked_sub(NUMBER).map(u32::from));
    [0, 1, 10]
        .into_iter()
        .any(|first| codes.clone().zip(first..).all(|(it, at)| value(it) == Some(at)))
}
