//! How far a player has got: their digits and their notes, from options or from a record.

use crate::engine::Sudoku;
use crate::grid::{AnyPuzzle, Candidates, ParseGridError};
use crate::input::{Fault, parse_puzzle};
use crate::logic::Game;
use crate::pipeline::{Batch, RecordRef};

#[derive(Clone, Copy, Default)]
pub struct PlayerMarks {
    /// Their digits, or digits and pencil marks in one.
    pub played: Option<AnyPuzzle>,
    pub notes: Option<Candidates>,
}

/// The optional fields of a record.
pub const PLAYER_COLUMNS: [&str; 2] = ["played", "notes"];

impl PlayerMarks {
    /// This, with what the record's own columns say in its place.
    pub(super) fn of<P: Sudoku>(
        mut self,
        record: RecordRef<P>,
        batch: &mut Batch<P>,
    ) -> Result<Self, String> {
        let [played, notes] = record.optional_fields();
        if let Some(text) = played {
            self.played =
                Some(parse_played(text.as_bytes()).map_err(|fault| format!("played: {fault}"))?);
        }
        match notes.map(|text| (text, parse_notes(text.as_bytes()))) {
            Some((_, Ok(notes))) => self.notes = Some(notes),
            // Many tables keep comments in a column of that name.
            Some((text, Err(_)))
                if text.chars().filter(|it| it.is_alphabetic()).count() * 10 > text.len() =>
            {
                batch.warn(record, "notes: words, not pencil marks, so they are ignored");
            }
            Some((_, Err(error))) => return Err(format!("notes: {error}")),
            None => {}
        }
        Ok(self)
    }

    pub(super) fn enter(&self, game: Game) -> Game {
        let game = match &self.played {
            None => game,
            Some(AnyPuzzle::Givens(digits)) => game.played(digits),
            Some(AnyPuzzle::Marks(marks)) => game.marked(marks),
        };
        self.notes.iter().fold(game, Game::noted)
    }
}

/// Reads a position in any form. Marks as sparse as a player's would not be detected as such.
pub fn parse_played(text: &[u8]) -> Result<AnyPuzzle, Fault> {
    String::from_utf8_lossy(text)
        .parse()
        .map(AnyPuzzle::Marks)
        .or_else(|_: ParseGridError| parse_puzzle(text))
}

/// Reads pencil marks in any form. The error is that of the plainest, 729 characters.
pub fn parse_notes(text: &[u8]) -> Result<Candidates, ParseGridError> {
    String::from_utf8_lossy(text).parse().or_else(|error| match parse_puzzle(text) {
        Ok(AnyPuzzle::Marks(marks)) => Ok(marks),
        Ok(AnyPuzzle::Givens(_)) => Err(ParseGridError::Length { found: 81, expected: 729 }),
        Err(_) => Err(error),
    })
}
