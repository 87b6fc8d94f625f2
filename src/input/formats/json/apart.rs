//! A column of puzzles and a column of solutions, in a document too large to search whole.

use std::mem;

use crate::input::Records;
use crate::input::boards::account::Account;
use crate::input::boards::sighting::MaybeBoard;
use crate::input::fault::Flaw;

/// The most puzzles that wait for their solutions, or solutions for their puzzles.
const MOST_WAITING: usize = 1 << 18;

#[derive(Default)]
pub struct Apart {
    /// How many containers are entered within the object that has the columns.
    pub depth: usize,
    /// With their lines, and their text if it is needed.
    puzzles: Vec<(u64, MaybeBoard, Box<[u8]>)>,
    labels: Vec<MaybeBoard>,
    is_overfull: bool,
    pub has_solutions: bool,
}

impl Apart {
    pub fn is_waiting(&self) -> bool {
        !self.puzzles.is_empty() || !self.labels.is_empty()
    }

    /// Takes a puzzle, which goes out at once unless it `waits`.
    pub fn add(
        &mut self,
        line: u64,
        puzzle: MaybeBoard,
        text: &[u8],
        waits: bool,
        records: &mut Records,
    ) {
        let text = if records.shape.has_text || puzzle.is_err() { text } else { &[] };
        self.puzzles.push((line, puzzle, text.into()));
        self.is_overfull |= self.puzzles.len() > MOST_WAITING;
        if self.is_overfull || !waits {
            self.release(records);
        }
    }

    pub fn add_label(&mut self, label: MaybeBoard) {
        self.has_solutions |= label.is_ok();
        if self.labels.len() <= MOST_WAITING {
            self.labels.push(label);
        }
    }

    /// Adds the puzzles that wait, with their solutions as far as there are any.
    pub fn release(&mut self, records: &mut Records) {
        let paired = if self.is_overfull { 0 } else { self.labels.len().min(self.puzzles.len()) };
        let mut labels = self.labels.drain(..paired);
        for (line, puzzle, text) in self.puzzles.drain(..) {
            let mut account = Account::new(puzzle);
            account.label = labels.next();
            account.file(line, &text, records);
            records.finish(&text);
        }
    }

    /// The same at the end of the object, which is on `line`.
    pub fn finish(&mut self, line: u64, records: &mut Records) {
        self.release(records);
        if mem::take(&mut self.labels).iter().any(Result::is_ok) {
            Account::new(Err(Flaw::Unpaired)).file(line, &[], records);
            records.finish(&[]);
        }
        self.is_overfull = false;
    }
}
