//! `hint`

use super::play::{Play, PlayTotals, Player};
use super::step::{Reveal, StepRow, spell_out};
use crate::engine::Sudoku;
use crate::grid::Grid;
use crate::logic::{Diagram, Game, Step};
use crate::output::Heading;
use crate::pipeline::{Batch, Operation, Tools, Totals};
use crate::rows::Column::*;
use crate::rows::Schema;

/// A picture states its height first, so its boards are kept until the end.
pub const MOST_FIGURES: usize = 1000;

/// Finds the simplest next step of each puzzle. One without a unique solution fails, and so does a
/// player's mistake.
pub struct Hint {
    pub player: Player,
    pub reach: WhichSteps,
    pub reveal: Reveal,
    /// Collect the boards for a picture, under such headings.
    pub figures: Option<Heading>,
}

/// Which steps a hint has. Each gets a row.
#[derive(Clone, Copy)]
pub enum WhichSteps {
    Simplest,
    /// Those that the next digit needs.
    ToPlacement,
    /// Every instance of the allowed techniques.
    All,
}

#[derive(Default, serde::Deserialize, serde::Serialize)]
pub struct HintTotals {
    pub play: PlayTotals,
    /// Boards and their captions, up to one more than [`MOST_FIGURES`].
    #[serde(skip)]
    pub figures: Vec<(Diagram, String)>,
}

impl Totals for HintTotals {
    fn absorb(&mut self, later: Self) {
        self.play.absorb(later.play);
        self.figures.extend(later.figures);
        self.figures.truncate(MOST_FIGURES + 1);
    }
}

impl Operation for Hint {
    const SCHEMA: Schema = Schema {
        default: &[
            Line,
            Puzzle,
            Result,
            Technique,
            StepValue,
            Houses,
            Placements,
            Eliminations,
            Pattern,
            Blockers,
            Links,
            Text,
            Proof,
            Status,
            Mistakes,
            Note,
        ],
        extra: &[],
        board: Puzzle,
    };
    type Totals = HintTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> HintTotals {
        let (language, mut figures) = (self.player.language, Vec::new());
        let heading = self.figures.filter(|_| cfg!(feature = "io"));
        let play = self.player.each(tools, batch, |record, play, batch| {
            let stop = batch.stop();
            let steps = match self.reach {
                WhichSteps::Simplest => Vec::from_iter(play.game.hint_until(stop)),
                WhichSteps::ToPlacement => play.game.hints_to_placement_until(stop),
                WhichSteps::All => play.game.all_hints_until(stop),
            };
            if stop() {
                return Vec::new();
            }
            if steps.is_empty() {
                play.end();
            }
            if let Some(heading) = heading {
                let shown = self.show(play, &steps, heading.text(record.file, record.line));
                let room = (MOST_FIGURES + 1).saturating_sub(figures.len());
                figures.extend(shown.take(room).map(|figure| (record.place(), figure)));
            } else if cfg!(feature = "io") && batch.shows(Prose) {
                let text =
                    |(board, caption): (Diagram, _)| format!("{caption}\n{}", board.text(language));
                let parts: Vec<_> = self.show(play, &steps, String::new()).map(text).collect();
                batch.push(record, Prose.is(&parts.join("\n")));
            } else {
                let none = steps
                    .is_empty()
                    .then(|| StepRow::none(play.remarks(language).trim_end().into()));
                let rows =
                    steps.iter().map(|step| StepRow::new(step, self.reveal, language)).chain(none);
                rows.for_each(|step| batch.push(record, (step, &*play)));
            }
            steps
        });
        if let Some(heading) = heading {
            figures.extend(batch.records().malformed().iter().take(MOST_FIGURES + 1).map(|bad| {
                let caption = format!("{}# {}\n", heading.text(batch.file(), bad.line), bad.fault);
                (bad.place, (Game::new(&Grid::EMPTY).diagram(), caption))
            }));
            figures.sort_by_key(|&(place, _)| place);
        }
        HintTotals { play, figures: figures.into_iter().map(|(_, figure)| figure).collect() }
    }
}

impl Hint {
    /// A board and a caption for each step, or for the position alone. The first has the remarks.
    fn show(
        &self,
        play: &Play,
        steps: &[Step],
        heading: String,
    ) -> impl Iterator<Item = (Diagram, String)> {
        let language = self.player.language;
        let alone = steps.is_empty().then(|| (play.game.diagram(), String::new()));
        let figures = steps.iter().map(move |step| match self.reveal {
            Reveal::All => (step.diagram(), spell_out(step, language, 2)),
            part => {
                (play.game.diagram().shading(&part.houses(step)), part.text(step, language) + "\n")
            }
        });
        let mut preface = heading + &play.remarks(language);
        figures.chain(alone).map(move |(board, text)| (board, std::mem::take(&mut preface) + &text))
    }
}
