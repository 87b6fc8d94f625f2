//! What `hint` and `explain` have in common: a game for each record, and their totals.

use super::progress::PlayerMarks;
use super::solved::Solved;
use super::step;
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
    pub(super) fn each<'a>(
        &self,
        tools: &mut Tools,
        batch: &mut Batch<'a>,
        mut visit: impl FnMut(RecordRef<'a>, &mut Play, &mut Batch<'a>) -> Vec<Step>,
    ) -> PlayTotals {
        let mut totals = PlayTotals::default();
        if let malformed @ 1.. = batch.records().malformed().len() {
            totals.results.insert(Status::Malformed.name().into(), malformed as u64);
        }
        batch.solve(tools, Goal::Uniqueness);
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            let game = Game::with_outcome(&record.puzzle(), *solved.1).allowing(self.techniques);
            let mut play = match self.progress.of(record, batch) {
                Ok(progress) if self.nested => Play::new(progress.enter(game.nested()), solved),
                Ok(progress) => Play::new(progress.enter(game), solved),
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
    fn new(game: Game, solved: Solved) -> Self {
        let remarks = Remark::faults(&game);
        let note = (!remarks.is_empty()).then(|| match game.mistakes() {
            [] => solved.note().to_string(),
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
    pub fn explain(&mut self, batch: &Batch) -> Option<Vec<Step>> {
        let steps = self.game.explain_until(&|| batch.is_stopped());
        self.end();
        (!batch.is_stopped()).then_some(steps)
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
