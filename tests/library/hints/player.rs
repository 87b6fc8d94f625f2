//! Hints from a player's position, right or wrong.

use ninefold::{Candidates, Game, Grid, HouseKind, PlayerMistake, Solver, Status, Technique};

use super::{candidate, easy, solution};

/// The easy puzzle, less just enough clues to have several solutions.
fn ambiguous() -> Grid {
    let mut puzzle = easy();
    let cells = puzzle.filled();
    for cell in cells {
        puzzle.set(cell, None);
        if Solver::new().solve(&puzzle).status() == Status::Multiple {
            break;
        }
    }
    puzzle
}

fn only(row: usize, column: usize, digit: u8) -> Grid {
    let (mut grid, entry) = (Grid::EMPTY, candidate(row, column, digit));
    grid.set(entry.cell, Some(entry.digit));
    grid
}

fn struck(game: &Game, row: usize, column: usize, digit: u8) -> Candidates {
    let (mut marks, gone) = (game.candidates(), candidate(row, column, digit));
    marks[gone.cell] = marks[gone.cell].without(gone.digit);
    marks
}

#[test]
fn a_hint_goes_on_from_the_digits_played() {
    let mut game = Game::new(&easy());
    game.advance();
    game.advance();
    assert_eq!(Game::new(&easy()).played(game.grid()).hint(), game.hint());
    assert_eq!(Game::new(&easy()).played(&only(1, 1, 7)).grid().clue_count(), 35);
    assert!(Game::new(&easy()).played(&solution(&easy())).is_solved());
}

#[test]
fn a_wrong_digit_is_named_and_gets_no_step() {
    // One that breaks no rule yet, one that repeats a given, and one over a given.
    for (row, column, digit) in [(1, 1, 4), (1, 1, 6), (1, 2, 8)] {
        let game = Game::new(&easy()).played(&only(row, column, digit));
        assert_eq!(game.mistakes(), [PlayerMistake::WrongDigit(candidate(row, column, digit))]);
        assert_eq!(game.hint(), None);
    }
}

#[test]
fn a_struck_out_answer_is_named_with_or_without_the_puzzle() {
    let marks = struck(&Game::new(&easy()), 1, 1, 7);
    let expected = [PlayerMistake::StruckOut(candidate(1, 1, 7))];
    assert_eq!(Game::new(&easy()).marked(&marks).mistakes(), expected);
    assert_eq!(Game::from_candidates(&marks).mistakes(), expected);
}

#[test]
fn a_wrong_digit_among_pencil_marks_is_named() {
    let marks = Game::new(&easy()).played(&only(1, 1, 4)).candidates();
    assert_eq!(
        Game::from_candidates(&marks).mistakes(),
        [PlayerMistake::WrongDigit(candidate(1, 1, 4))]
    );
}

#[test]
fn the_players_eliminations_count() {
    let start = Game::new(&easy());
    let game = start.clone().marked(&struck(&start, 1, 1, 4));
    assert_eq!(game.candidates(), struck(&start, 1, 1, 4));
    assert_eq!(game.mistakes(), []);
}

#[test]
fn a_lone_mark_that_peers_still_have_is_a_naked_single() {
    let start = Game::new(&easy());
    let hint = Game::from_candidates(&start.candidates()).hint().unwrap();
    assert_eq!(hint.technique(), Technique::NakedSingle);
    assert!(hint.placements().eq(start.hint().unwrap().placements()));
    assert_eq!(Game::from_candidates(&Candidates::from(&easy())).grid(), &easy());
}

#[test]
fn with_several_solutions_only_a_digit_that_fits_none_is_wrong() {
    let puzzle = ambiguous();
    let start = Game::new(&puzzle);
    let mut verdicts = Vec::new();
    for cell in !puzzle.filled() {
        for digit in start.candidates()[cell] {
            let mut played = puzzle;
            played.set(cell, Some(digit));
            let fits = Solver::new().solve(&played).status().has_solution();
            assert_eq!(start.clone().played(&played).mistakes().is_empty(), fits);
            verdicts.push(fits);
        }
    }
    assert!(verdicts.iter().filter(|&&fits| fits).count() > 81 - puzzle.clue_count());
}

#[test]
fn a_puzzle_without_a_solution_gets_no_step() {
    for (digit, status) in [(4, Status::Unsolvable), (6, Status::Conflict)] {
        let game = Game::new(Game::new(&easy()).played(&only(1, 1, digit)).grid());
        assert_eq!((game.status(), game.hint(), game.is_solved()), (status, None, false));
    }
}

#[test]
fn digits_from_two_different_solutions_are_a_mistake() {
    let puzzle = ambiguous();
    let outcome = Solver::new().solve(&puzzle);
    let (first, cell) = (outcome.solution().unwrap(), outcome.ambiguous_cell().unwrap());
    let mut others = Candidates::from(&puzzle);
    others[cell] -= first.get(cell).unwrap().into();
    let second = *Solver::new().solve(&others).solution().unwrap();
    assert!(Game::new(&puzzle).played(&second).is_solved());
    assert_ne!(Game::new(&puzzle).played(first).played(&second).mistakes(), []);
}

/// Notes in r1c1, whose digit is 7, and none elsewhere.
fn corner_notes(notes: &str) -> Candidates {
    format!("{notes:.<729}").parse().unwrap()
}

#[test]
fn a_cell_without_notes_is_no_mistake() {
    let (start, notes) = (Game::new(&easy()), corner_notes("...4..7.."));
    for game in [start.clone().noted(&notes), start.marked(&notes)] {
        assert_eq!((game.mistakes(), game.grid()), (&[][..], &easy()));
    }
}

#[test]
fn one_note_is_not_a_digit() {
    let game = Game::new(&easy()).noted(&corner_notes("...4....."));
    assert_eq!(game.mistakes(), [PlayerMistake::StruckOut(candidate(1, 1, 7))]);
    let game = Game::new(&easy()).noted(&Candidates::from(&solution(&easy())));
    assert_eq!((game.is_solved(), game.grid()), (false, &easy()));
}

#[test]
fn the_notes_that_a_wrong_digit_has_erased_are_not_named() {
    let game = Game::new(&easy()).played(&only(1, 1, 4));
    let notes = game.candidates();
    assert_eq!(game.noted(&notes).mistakes(), [PlayerMistake::WrongDigit(candidate(1, 1, 4))]);
}

#[test]
fn the_blockers_of_a_hidden_single_see_the_other_cells() {
    for step in Game::new(&easy()).allowing(Technique::HiddenSingle.into()).all_hints() {
        let (single, house) = (step.placements().next().unwrap(), step.houses()[0]);
        assert!(step.blockers().all(|it| easy().get(it.cell) == Some(single.digit)));
        for cell in (house.cells() - easy().filled()).without(single.cell) {
            assert!(step.blockers().any(|it| it.cell.peers().contains(cell)), "{step:?}");
        }
        let value = if house.kind() == HouseKind::Box { "1.2" } else { "1.5" };
        assert_eq!(step.value().unwrap().to_string(), value);
    }
}
