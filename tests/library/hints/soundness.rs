//! No step removes a true digit or places a false one.

use ninefold::internal::Random;
use ninefold::{Candidates, Game, Grid, Solver, Status, Step, Technique, Techniques};
use rayon::prelude::*;

use super::{random_puzzle, solution};
use crate::samples::{any_digit, pencil_marks, shared_lines, shuffled_cells};

/// Every technique but the forcing chains, whose instances run into the hundreds.
fn patterns() -> Techniques {
    Techniques::ALL.iter().filter(|&technique| technique <= Technique::AlsXz).collect()
}

pub fn check(step: &Step, solution: &Grid) {
    assert!(step.placements().chain(step.eliminations()).next().is_some(), "{step:?}");
    assert!(step.placements().all(|it| solution.get(it.cell) == Some(it.digit)), "{step:?}");
    assert!(step.eliminations().all(|it| solution.get(it.cell) != Some(it.digit)), "{step:?}");
}

/// Plays to the end, checking each step. Where singles run out it also checks every instance of
/// `listed`. Returns the techniques met.
fn play(mut game: Game, solution: &Grid, listed: Techniques) -> Vec<Technique> {
    let mut met = Vec::new();
    while let Some(hint) = game.hint() {
        let is_single = hint.technique() <= Technique::HiddenSingle;
        let others = if is_single { Vec::new() } else { game.clone().allowing(listed).all_hints() };
        for step in others.iter().chain([&hint]) {
            check(step, solution);
            met.push(step.technique());
        }
        game.advance();
    }
    assert_eq!(game.is_solved(), game.grid() == solution);
    met
}

#[test]
fn every_pattern_is_sound_on_random_puzzles() {
    let plays = (0..300)
        .map(random_puzzle)
        .flat_map(|puzzle| play(Game::new(&puzzle), &solution(&puzzle), patterns()));
    let met: Techniques = plays.collect();
    assert_eq!(patterns().iter().find(|&technique| !met.contains(technique)), None);
}

/// Uniqueness steps go wrong here if they forget that the marks, too, are part of the puzzle.
#[test]
fn steps_are_sound_where_only_pencil_marks_make_the_solution_unique() {
    let mut solver = Solver::new();
    let mut met = Vec::new();
    for seed in 0..100 {
        let mut random = Random::new(seed, 1);
        let puzzle = random_puzzle(seed);
        let answer = solution(&puzzle);
        let mut fewer = puzzle;
        puzzle.clues().take(2).for_each(|(cell, _)| fewer.set(cell, None));
        let mut marks = Game::new(&fewer).candidates();
        while solver.solve(&marks).status() == Status::Multiple {
            let cell = shuffled_cells(&mut random)[0];
            let digit = any_digit(&mut random);
            if answer.get(cell) != Some(digit) {
                marks[cell] = marks[cell].without(digit);
            }
        }
        met.extend(play(Game::from_candidates(&marks).allowing(patterns()), &answer, patterns()));
    }
    assert!(met.contains(&Technique::UniqueLoop));
}

#[test]
fn with_several_solutions_every_step_holds_in_all_of_them() {
    let mut solver = Solver::new();
    for seed in 0..30 {
        let mut puzzle = random_puzzle(seed);
        puzzle.set(puzzle.filled().first().unwrap(), None);
        let mut game = Game::new(&puzzle).allowing(patterns());
        assert_eq!(game.status(), Status::Multiple);
        let steps = game.explain();
        assert!(!game.is_solved());
        assert!(steps.iter().all(|step| !step.technique().assumes_uniqueness()));
        let left = game.candidates();
        for (cell, digit) in (!puzzle.filled())
            .iter()
            .flat_map(|cell| (!left[cell]).iter().map(move |digit| (cell, digit)))
        {
            let mut forced = Candidates::from(&puzzle);
            forced[cell] = digit.into();
            assert!(!solver.solve(&forced).status().has_solution(), "{puzzle}: {cell}={digit}");
        }
    }
}

#[test]
fn arbitrary_pencil_marks_get_sound_steps_or_none() {
    for marks in pencil_marks(5, 200) {
        let mut game = Game::from_candidates(&marks).allowing(patterns());
        match Solver::new().solve(&marks).solution() {
            Some(answer) => game.explain().iter().for_each(|step| check(step, answer)),
            None => assert_eq!(game.hint(), None),
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn typical_puzzles_are_explained_soundly_to_the_end() {
    let lines = shared_lines("bench/typical.txt");
    let puzzles: Vec<Grid> = lines.iter().map(|line| line[..81].parse().unwrap()).collect();
    assert_eq!(puzzles.len(), 21_375);
    puzzles.par_iter().step_by(5).for_each(|puzzle| {
        let (mut game, answer) = (Game::new(puzzle), solution(puzzle));
        while let Some(step) = game.advance() {
            check(&step, &answer);
        }
        assert!(game.is_solved(), "{puzzle}");
    });
}
