//! Whole games as an app plays them: it keeps the digits and the notes, and asks afresh each time.

use std::collections::BTreeSet;
use std::time::Duration;

use ninefold::{
    Candidate, Candidates, Cell, CellSet, Constraints, DigitSet, Game, Generated, Generator, Grid,
    Level, Step, Technique,
};

use super::soundness::check;
use super::wording::check_proof;

fn games(count: usize) -> impl Iterator<Item = Generated> {
    Level::ALL.into_iter().flat_map(move |level| {
        Generator::new(&Constraints::new().level(level), 16).unwrap().generate(count, Duration::MAX)
    })
}

struct App {
    puzzle: Grid,
    played: Grid,
    notes: Candidates,
}

impl App {
    /// The player has every candidate noted in the cells of `noted`, and none elsewhere.
    fn new(puzzle: Grid, noted: CellSet) -> Self {
        let mut notes = Game::new(&puzzle).candidates();
        (!noted | puzzle.filled()).iter().for_each(|cell| notes[cell] = DigitSet::EMPTY);
        Self { puzzle, played: puzzle, notes }
    }

    fn game(&self) -> Game {
        Game::new(&self.puzzle).played(&self.played).noted(&self.notes)
    }

    fn follow(&mut self, step: &Step) {
        step.eliminations().for_each(|it| self.notes[it.cell] -= it.digit.into());
        for Candidate { cell, digit } in step.placements() {
            self.played.set(cell, Some(digit));
            self.notes[cell] = DigitSet::EMPTY;
            cell.peers().iter().for_each(|peer| self.notes[peer] -= digit.into());
        }
    }

    fn play(mut self, solution: &Grid, mut ask: impl FnMut(&Game) -> Vec<Step>) {
        while self.played != *solution {
            let (game, before) = (self.game(), (self.played, self.notes));
            assert!(game.mistakes().is_empty() && !game.is_solved(), "{}", self.puzzle);
            for step in ask(&game) {
                check(&step, solution);
                assert!(!step.houses().is_empty(), "{step:?}");
                self.follow(&step);
            }
            assert!((self.played, self.notes) != before, "no progress in {}", self.puzzle);
        }
        assert!(self.game().is_solved());
    }
}

#[test]
fn single_hints_finish_a_game_with_full_notes() {
    for Generated { puzzle, solution, .. } in games(4) {
        App::new(puzzle, CellSet::ALL).play(&solution, |game| Vec::from_iter(game.hint()));
    }
}

#[test]
fn hints_to_a_placement_finish_a_game_with_any_notes() {
    let some = Cell::all().step_by(4).collect();
    for Generated { puzzle, solution, .. } in games(4) {
        for noted in [CellSet::ALL, some, CellSet::EMPTY] {
            App::new(puzzle, noted).play(&solution, Game::hints_to_placement);
        }
    }
}

/// Each step is found again, or has its proof checked, on a board with only the steps before it.
#[test]
fn the_steps_to_a_placement_stand_without_those_left_out() {
    let (mut given, mut taken) = (0, 0);
    for Generated { puzzle, solution, .. } in games(12) {
        App::new(puzzle, CellSet::EMPTY).play(&solution, |game| {
            let (steps, mut ahead) = (game.hints_to_placement(), game.clone());
            let mut board = App::new(*game.grid(), CellSet::ALL);
            for step in &steps {
                if step.technique() < Technique::CellForcingChain {
                    let again = board.game().allowing(step.technique().into()).all_hints();
                    let changes = |it: &Step| it.placements().chain(it.eliminations());
                    let found: BTreeSet<_> = again.iter().flat_map(changes).collect();
                    assert!(changes(step).all(|it| found.contains(&it)), "{step:?}");
                } else {
                    check_proof(step, &board.game().candidates());
                }
                board.follow(step);
            }
            given += steps.len() - 1;
            while ahead.advance().unwrap().placements().next().is_none() {
                taken += 1;
            }
            assert_eq!(board.played, *ahead.grid());
            steps
        });
    }
    assert!(given > 0 && 3 * given < 2 * taken, "{given} of {taken} eliminations were kept");
}
