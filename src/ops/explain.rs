//! `explain`

use super::play::{Play, PlayTotals, Player};
use super::step::{self, Reveal, StepRow, spell_out};
use crate::engine::Sudoku;
use crate::logic::Step;
use crate::output::json_object;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Column::*;
use crate::rows::{Schema, Value};

/// Solves each puzzle step by step, as a person would. Records fail as in `hint`.
pub struct Explain {
    pub player: Player,
    /// In prose, show the marked board with every step.
    pub boards: bool,
}

impl Operation for Explain {
    const SCHEMA: Schema = Schema {
        default: &[Line, Puzzle, Solved, Result, Status, Mistakes, Note, Grid, Text, Steps],
        extra: &[],
        board: Puzzle,
    };
    type Totals = PlayTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> PlayTotals {
        let language = self.player.language;
        self.player.each(tools, batch, |record, play, batch| {
            let Some(steps) = play.explain(batch.stop()) else { return Vec::new() };
            if cfg!(feature = "io") && batch.shows(Prose) {
                batch.push(record, Prose.is(&self.prose(play, &steps)));
                return steps;
            }
            let object =
                |step| json_object(&StepRow::new(step, Reveal::All, language), &step::COLUMNS);
            let list = step::list(steps.iter().filter(|_| batch.shows(Steps)).map(object));
            let remarks = play.remarks(language);
            batch.push(record, (Steps.is(Value::Json(&list)), Text.is(remarks.trim_end()), &*play));
            steps
        })
    }
}

impl Explain {
    fn prose(&self, play: &Play, steps: &[Step]) -> String {
        let (language, mut text) = (self.player.language, String::new());
        for (number, step) in (1..).zip(steps) {
            text += &format!("{number:>3}. {}", spell_out(step, language, 7));
            if self.boards {
                text += &format!("\n{}\n", step.diagram().text(language));
            }
        }
        text + &play.remarks(language) + "\n" + &play.game.diagram().text(language)
    }
}
