//! Finding where a player's digits and pencil marks part from the solution.

use super::Candidate;
use crate::grid::{Candidates, Cell, CellSet, DigitSet, FEWEST_CLUES, Grid};
use crate::solver::{Outcome, Solver, Status};

/// Something that a player has entered or erased, which leaves the puzzle without a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayerMistake {
    /// The cell holds this digit, which does not belong there.
    WrongDigit(Candidate),
    /// The cell's pencil marks lack this digit, which belongs there.
    StruckOut(Candidate),
}

impl PlayerMistake {
    /// The cell, and the digit wrongly entered or struck out.
    pub fn candidate(self) -> Candidate {
        match self {
            Self::WrongDigit(candidate) | Self::StruckOut(candidate) => candidate,
        }
    }

    /// The mistake in giving `cell` these marks, if `solution` is the one to reach. In the cells of
    /// `entries`, one mark stands for a digit.
    fn in_cell(cell: Cell, marks: DigitSet, entries: CellSet, solution: &Grid) -> Option<Self> {
        let right = solution.get(cell).filter(|&digit| !marks.contains(digit))?;
        Some(match marks.single().filter(|_| entries.contains(cell)) {
            Some(digit) => Self::WrongDigit(Candidate { cell, digit }),
            None => Self::StruckOut(Candidate { cell, digit: right }),
        })
    }
}

/// The mistakes in `marks`, as work on a known puzzle.
///
/// Of several solutions the player may head for any, so a cell is wrong only if it fits none
/// together with the good cells before it.
pub(super) fn against(
    puzzle: &Candidates,
    outcome: &Outcome,
    marks: &Candidates,
    entries: CellSet,
) -> Vec<PlayerMistake> {
    let Some(mut solution) = outcome.solution().copied() else { return Vec::new() };
    let mut accepted = *puzzle;
    let mut mistakes = Vec::new();
    for cell in Cell::all() {
        let before = accepted[cell];
        accepted[cell] &= marks[cell];
        let Some(mistake) = PlayerMistake::in_cell(cell, marks[cell], entries, &solution) else {
            continue;
        };
        if outcome.status() == Status::Multiple
            && let Some(other) = Solver::new().solve(&accepted).solution()
        {
            solution = *other;
        } else {
            accepted[cell] = before;
            mistakes.push(mistake);
        }
    }
    mistakes
}

/// The mistakes in unsolvable `marks` whose puzzle is not known, as far as they are beyond doubt.
pub(super) fn among(marks: &Candidates, digits: &Grid) -> Vec<PlayerMistake> {
    // With fewer digits these are nobody's game, and each try below could be a long search.
    if digits.clue_count() < FEWEST_CLUES {
        return Vec::new();
    }
    let mut solver = Solver::new();
    let outcome = solver.solve(digits);
    if outcome.status() == Status::Unique {
        return against(&Candidates::ALL, &outcome, marks, CellSet::ALL);
    }
    let mut suspects =
        Cell::all().filter(|&cell| marks[cell] != DigitSet::ALL).filter_map(|cell| {
            let outcome = solver.solve(&without_entry(marks, digits, cell));
            Some((
                outcome.status(),
                PlayerMistake::in_cell(cell, marks[cell], CellSet::ALL, outcome.solution()?)?,
            ))
        });
    match (suspects.next(), suspects.next()) {
        (Some((Status::Unique, culprit)), None) => vec![culprit],
        _ => Vec::new(),
    }
}

/// The marks as they would be had the player never touched `cell`, nor struck its digit from
/// its peers.
fn without_entry(marks: &Candidates, digits: &Grid, cell: Cell) -> Candidates {
    let mut undone = *marks;
    undone[cell] = DigitSet::ALL;
    if let Some(digit) = digits.get(cell) {
        for peer in cell.peers() - digits.filled() {
            undone[peer] |= digit.into();
        }
    }
    undone
}
