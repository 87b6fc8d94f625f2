//! The rater against Sudoku Explainer's answers.

use ninefold::{
    Candidates, Cell, Difficulty, Digit, Grid, Level, Rater, Rating, Solver, Status, Technique,
};
use proptest::prelude::*;

use crate::allocation::allocations;
use crate::samples::{pencil_marks, shared_lines};

/// "Easter Monster", by JPF of the Enjoy Sudoku forum, which is rated above 11.
pub const NESTED: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

/// Each puzzle of rated.txt, and the rest of its line.
pub fn known() -> impl Iterator<Item = (Grid, &'static str)> {
    let lines = include_str!("rated.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (line[..81].parse().unwrap(), &line[82..]))
}

pub fn triplet(rating: &Rating) -> String {
    [rating.value(), rating.pearl(), rating.diamond()].map(|it| it.unwrap().to_string()).join("/")
}

#[test]
fn ratings_and_numbers_of_steps_are_those_of_sudoku_explainer() {
    let mut rater = Rater::new();
    for (puzzle, expected) in known() {
        let rating = rater.rate(&puzzle).unwrap();
        let singles = rating.count(Technique::LastCell) + rating.count(Technique::HiddenSingle);
        let steps = rating.techniques().map(|(_, count)| count).sum::<usize>() - singles;
        let found = format!("{} {} {steps}", triplet(&rating), rating.hardest().unwrap());
        assert_eq!(found, expected, "{puzzle}");
    }
}

#[test]
fn a_range_keeps_exactly_the_ratings_within_it() {
    let mut rater = Rater::new();
    for (puzzle, _) in known() {
        let rating = rater.rate(&puzzle).unwrap();
        let tenths = rating.value().unwrap().tenths();
        let [below, at, above] = [tenths - 1, tenths, tenths + 1].map(Difficulty::from_tenths);
        assert_eq!(rater.rate_within(&puzzle, at..=at), Ok(Some(rating)));
        assert_eq!(rater.rate_unique(&puzzle, Difficulty::MIN..=below), None);
        assert_eq!(rater.rate_unique(&puzzle, above..=Difficulty::MAX), None);
    }
}

#[test]
fn a_puzzle_that_needs_nested_chains_has_no_value() {
    let (puzzle, mut rater) = (NESTED.parse::<Grid>().unwrap(), Rater::new());
    let rating = rater.rate(&puzzle).unwrap();
    assert_eq!((rating.value(), rating.level()), (None, Level::Extreme));
    assert_eq!(rating.hardest(), Some(Technique::NestedChain));
    assert_eq!(rater.rate_unique(&puzzle, Level::Extreme.range()), Some(rating));
    assert_eq!(rater.rate_unique(&puzzle, Difficulty::MIN..=Difficulty::from_tenths(94)), None);
    assert!(!rating.is_within(&(Difficulty::from_tenths(120)..=Difficulty::MAX)));
}

#[test]
fn a_range_that_ends_among_nested_chains_searches_for_them() {
    // "AI Escargot", by Arto Inkala.
    let text = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let (puzzle, mut rater) = (text.parse::<Grid>().unwrap(), Rater::new());
    let [low, value, high] = [100, 105, 110].map(Difficulty::from_tenths);
    assert_eq!(rater.rate_within(&puzzle, low..=high).unwrap().unwrap().value(), Some(value));
    assert_eq!(rater.rate_unique(&puzzle, high..=Difficulty::MAX), None);
    assert_eq!(rater.rate_unique(&Grid::EMPTY, low..=high), None);
}

#[test]
fn full_and_nearly_full_grids_rate_lowest() {
    let mut grid = *Solver::new().solve(&NESTED.parse::<Grid>().unwrap()).solution().unwrap();
    let rating = Rater::new().rate(&grid).unwrap();
    assert_eq!((triplet(&rating).as_str(), rating.hardest()), ("0.0/0.0/0.0", None));
    grid.set(Cell::new(40).unwrap(), None);
    let rating = Rater::new().rate(&grid).unwrap();
    assert_eq!(triplet(&rating), "1.0/1.0/1.0");
    assert!(rating.techniques().eq([(Technique::LastCell, 1)]));
}

#[test]
fn pencil_marks_bind_the_rater() {
    let puzzle: Grid = NESTED.parse().unwrap();
    let solution = *Solver::new().solve(&puzzle).solution().unwrap();
    // Two marks a cell at most, of which the wrong one is a digit that a given rules out.
    let mut marks = Candidates::from(&solution);
    for cell in !puzzle.filled() {
        let seen = (cell.peers() & puzzle.filled()).first().unwrap();
        marks[cell] = marks[cell].with(puzzle.get(seen).unwrap());
    }
    assert_eq!(marks.givens(), puzzle);
    assert_eq!(triplet(&Rater::new().rate(&marks).unwrap()), "1.2/1.2/1.2");
}

#[test]
fn a_puzzle_without_one_solution_is_refused() {
    let twice: Grid = format!("{:.<81}", "11").parse().unwrap();
    for (grid, status) in [(Grid::EMPTY, Status::Multiple), (twice, Status::Conflict)] {
        assert_eq!(Rater::new().rate(&grid).unwrap_err().status, status);
    }
}

#[test]
fn random_pencil_marks_are_solved_to_the_end() {
    let mut rater = Rater::new();
    let mut rated = 0;
    for marks in pencil_marks(5, 300) {
        if let Ok(rating) = rater.rate(&marks) {
            let steps: usize = rating.techniques().map(|(_, count)| count).sum();
            assert!(
                rating.value().is_some() && steps + marks.givens().clue_count() >= 81,
                "{marks}"
            );
            rated += 1;
        }
    }
    assert!(rated > 30, "{rated}");
}

#[test]
fn a_warm_rater_allocates_nothing() {
    let (puzzles, mut rater): (Vec<_>, _) = (known().collect(), Rater::new());
    let mut rate_all = || puzzles.iter().filter(|(puzzle, _)| rater.rate(puzzle).is_ok()).count();
    rate_all();
    assert_eq!(allocations(rate_all), 0);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_broken_promise_of_uniqueness_still_ends(
        changes in prop::collection::vec((0..81_usize, 0..10_u8), 0..60),
    ) {
        let mut grid: Grid = NESTED.parse().unwrap();
        for (cell, value) in changes {
            grid.set(Cell::new(cell).unwrap(), Digit::new(value));
        }
        prop_assert!(Rater::new().rate_unique(&grid, Difficulty::MIN..=Difficulty::MAX).is_some());
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_published_rating_is_matched() {
    let (puzzles, values) =
        (shared_lines("bench/typical.txt"), shared_lines("rated/typical_ratings.txt"));
    let triplets = shared_lines("rated/typical_first1000_er_ep_ed.txt");
    assert_eq!((puzzles.len(), values.len(), triplets.len()), (21_375, 21_375, 1000));
    let mut rater = Rater::new();
    for (index, (line, value)) in puzzles.iter().zip(values).enumerate() {
        let rating = rater.rate(&line[..81].parse::<Grid>().unwrap()).unwrap();
        assert_eq!(rating.value(), value.parse().ok(), "{line}");
        if let Some(expected) = triplets.get(index) {
            assert_eq!(Some(triplet(&rating).as_str()), expected.split(' ').nth(1), "{line}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn puzzles_rated_above_11_need_nested_chains() {
    let lines = shared_lines("bench/hardest_11plus.txt");
    let mut rater = Rater::new();
    for line in lines.iter().step_by(1000) {
        let rating = rater.rate(&line[..81].parse::<Grid>().unwrap()).unwrap();
        assert_eq!(rating.hardest(), Some(Technique::NestedChain), "{line}");
    }
}
