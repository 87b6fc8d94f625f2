//! What `hint` and `explain` have in common: a game for each record, and their totals.

use super::progress::PlayerMarks;
use super::solved::Solved;
use super::step;
use crate::engine::{Stop, Sudoku};
use crate::logic::{Candidate, Game, Language, PlayerMistake, Remark, Step, Techniques};
use crate::pipeline::{Batch, Names, RecordRef, Tools, totals};
use crate::rows::{Column, Row, Value};
use crate::solver::{Goal, Status};

/// Where a player stands, and what they can be told.
#[derive(Clone, Copy)]
pub struct Player {
    /// That of each record which has none of its own.
    pub progress: PlayerMarks,
    pub techniques: Techniques,
    /// Go on into nested chains.
    pub nested: bool,
    pub language: Language,
}

totals! {
    /// The totals of `hint` and `explain`.
    pub struct PlayTotals {
        /// How many records have each result.
        pub results: Names,
        /// How many steps have each technique.
        pub techniques: Names,
    }
}

impl Player {
    /// Has `visit` play each puzzle's game, in order, and return the steps that it gives.
    pub(super) fn each<'a, P: Sudoku>(
        &self,
        tools: &mut Tools<P>,
        batch: &mut Batch<'a, P>,
        mut visit: impl FnMut(RecordRef<'a, P>, &mut Play, &mut Batch<'a, P>) -> Vec<Step>,
    ) -> PlayTotals {
        let mut totals = PlayTotals::default();
        if let malformed @ 1.. = batch.records().malformed().len() {
            totals.results.insert(Status::Malformed.name().into(), malformed as u64);
        }
        if !P::IS_CLASSIC {
            // Readers refuse such puzzles first, by the name of their rules.
            batch
                .puzzles()
                .for_each(|record| batch.fail(record, "only classic puzzles have hints"));
            return totals;
        }
        batch.solve(tools, Goal::Uniqueness);
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            let Some(game) = record.puzzle().game(solved.1) else { return };
            let game = game.allowing(self.techniques);
            let mut play = match self.progress.of(record, batch) {
                Ok(progress) => {
                    let game = if self.nested { game.nested() } else { game };
                    Play::new(progress.enter(game), solved.note())
                }
                Err(cause) => Play::unreadable(game, cause),
            };
            play.note.as_ref().inspect(|note| batch.fail(record, note));
            for step in visit(record, &mut play, batch) {
                *totals.techniques.entry(step.technique().name().into()).or_default() += 1;
            }
            *totals.results.entry(play.result.into()).or_default() += 1;
        });
        totals
    }
}

fn cause(mistake: &PlayerMistake) -> String {
    let Candidate { cell, digit } = mistake.candidate();
    match mistake {
        PlayerMistake::WrongDigit(_) => format!("wrong {digit} at {cell}"),
        _ => format!("{digit} wrongly struck out at {cell}"),
    }
}

/// One record's game, and what there is to say of it.
pub(super) struct Play {
    pub game: Game,
    result: &'static str,
    /// What is wrong with the puzzle or the player's work; after [`Play::end`], also why no step
    /// follows.
    remarks: Vec<Remark>,
    /// Why the record fails, if it does.
    note: Option<String>,
    mistakes: String,
}

impl Play {
    fn new(game: Game, note: Value) -> Self {
        let remarks = Remark::faults(&game);
        let note = (!remarks.is_empty()).then(|| match game.mistakes() {
            [] => note.to_string(),
            mistakes => mistakes.iter().map(cause).collect::<Vec<_>>().join("; "),
        });
        Self { mistakes: step::mistakes(game.mistakes()), game, result: "step", remarks, note }
    }

    /// A game without steps, since the player's part of the record cannot be read.
    fn unreadable(game: Game, cause: String) -> Self {
        let (game, result) = (game.allowing(Techniques::EMPTY), Status::Malformed.name());
        Self { game, result, remarks: Vec::new(), note: Some(cause), mistakes: step::mistakes(&[]) }
    }

    fn is_unreadable(&self) -> bool {
        self.result == Status::Malformed.name()
    }

    /// The remarks, a line each.
    pub fn remarks(&self, language: Language) -> String {
        if let Some(cause) = self.note.as_ref().filter(|_| self.is_unreadable()) {
            return format!("{cause}\n");
        }
        self.remarks.iter().map(|remark| remark.text(language) + "\n").collect()
    }

    /// Plays the game to its end, unless the run is given up meanwhile.
    pub fn explain(&mut self, stop: Stop) -> Option<Vec<Step>> {
        let steps = self.game.explain_until(stop);
        self.end();
        (!stop()).then_some(steps)
    }

    /// Notes that the game has no further step.
    pub fn end(&mut self) {
        self.remarks.extend(Remark::ending(&self.game));
        self.result = match &self.game {
            _ if self.is_unreadable() => self.result,
            game if !game.mistakes().is_empty() => "mistake",
            game if !game.status().has_solution() => Status::Unsolvable.name(),
            game if game.is_solved() => "solved",
            _ => "stuck",
        };
    }
}

impl Row for Play {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        Some(match column {
            Column::Result => Value::Name(self.result),
            Column::Status => self.game.status().into(),
            Column::Mistakes => Value::Json(&self.mistakes),
            Column::Note => self.note.as_ref().into(),
            Column::Solved => self.game.is_solved().into(),
            Column::Grid => self.game.grid().into(),
            _ => return None,
        })
    }
}
