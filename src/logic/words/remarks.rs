//! What there is to say of a game besides its steps.

use super::Words;
use crate::grid::{Cell, Conflict};
use crate::logic::{Candidate, Game, Language, PlayerMistake, Techniques};
use crate::solver::Status;

/// Something to tell a player that is not a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// Two givens clash.
    Conflict(Conflict),
    /// The puzzle has no solution.
    Unsolvable,
    /// The puzzle has several solutions, two of which differ in this cell.
    Multiple(Option<Cell>),
    /// The player has gone wrong.
    Mistake(PlayerMistake),
    /// Every cell is filled.
    Solved,
    /// The chosen techniques find nothing, with so many cells empty.
    OutOfTechniques(usize),
    /// No technique at all finds anything, with so many cells empty.
    Stuck(usize),
}

impl Remark {
    /// What is wrong with the puzzle or with the player's work.
    pub fn faults(game: &Game) -> Vec<Self> {
        let verdict = match game.status() {
            Status::Multiple => Some(Self::Multiple(game.outcome.ambiguous_cell())),
            status if status.has_solution() || !game.mistakes().is_empty() => None,
            _ => Some(game.puzzle.givens().conflict().map_or(Self::Unsolvable, Self::Conflict)),
        };
        verdict.into_iter().chain(game.mistakes().iter().copied().map(Self::Mistake)).collect()
    }

    /// Why a game without a hint has none, unless its faults say so.
    pub fn ending(game: &Game) -> Option<Self> {
        game.is_sound().then(|| match 81 - game.grid().clue_count() {
            0 => Self::Solved,
            empty if game.allowed == Techniques::ALL => Self::Stuck(empty),
            empty => Self::OutOfTechniques(empty),
        })
    }

    /// The remark as a sentence.
    pub fn text(self, language: Language) -> String {
        let words = Words(language);
        match self {
            Self::Conflict(Conflict { digit, house, cells: [a, b] }) => {
                let house = words.house(house);
                say!(
                    words,
                    "The puzzle has no solution: two {digit}s in {house} ({a}, {b}).",
                    "此题无解：{house}有两个 {digit}（{a}、{b}）。",
                )
            }
            Self::Unsolvable => say!(words, "The puzzle has no solution.", "此题无解。"),
            Self::Multiple(cell) => {
                let place =
                    cell.map(|cell| say!(words, ", which differ at {cell}", "，在 {cell} 处不同"));
                let place = place.unwrap_or_default();
                say!(
                    words,
                    "The puzzle is not unique: it has multiple solutions{place}.",
                    "此题的解不唯一：有多个解{place}。",
                )
            }
            Self::Mistake(mistake) => mistake.text(language),
            Self::Solved => say!(words, "The puzzle is solved.", "此题已解出。"),
            Self::OutOfTechniques(empty) => say!(
                words,
                "Stuck: the allowed techniques find no further step (empty cells: {empty}).",
                "无法继续：所选技巧找不到下一步（还有 {empty} 个空格）。",
            ),
            Self::Stuck(empty) => say!(
                words,
                "Stuck: no technique up to dynamic forcing chains finds a further step (empty \
                 cells: {empty}).",
                "无法继续：动态强制链及更简单的技巧都找不到下一步（还有 {empty} 个空格）。",
            ),
        }
    }
}

impl PlayerMistake {
    /// A sentence that says where the mistake is.
    pub fn text(self, language: Language) -> String {
        let Candidate { cell, digit } = self.candidate();
        match self {
            Self::WrongDigit(_) => say!(
                Words(language),
                "Mistake: the {digit} in {cell} is wrong.",
                "错误：{cell} 不应填 {digit}。",
            ),
            Self::StruckOut(_) => say!(
                Words(language),
                "Mistake: {digit} was wrongly struck out of {cell}.",
                "错误：{cell} 的候选数 {digit} 不应删去。",
            ),
        }
    }
}
