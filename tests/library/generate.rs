//! The generator and the minimizer: their constraints, their promises and what seeds give.

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use ninefold::internal::Random;
use ninefold::{
    Backend, Candidates, Cell, CellSet, Constraints, Difficulty, Digit, Game, Generated, Generator,
    Grid, Level, Minimizer, Rater, Solver, Symmetry, Technique,
};

use crate::{reference, samples};

/// Far longer than any of these takes. It only turns a hang into a failure.
const LONG: Duration = Duration::from_secs(300);

fn generate(constraints: &Constraints, seed: u64, count: usize) -> Vec<Generated> {
    let found = Generator::new(constraints, seed).unwrap().generate(count, LONG);
    assert_eq!(found.len(), count, "{constraints:?}");
    for Generated { puzzle, solution, .. } in &found {
        assert_eq!(Solver::new().solve(puzzle).status().name(), "unique", "{puzzle}");
        assert!(solution.solves(puzzle), "{puzzle}");
    }
    assert_eq!(found.iter().map(|it| it.solution).collect::<HashSet<_>>().len(), count);
    found
}

fn puzzles(constraints: &Constraints, count: usize) -> Vec<Grid> {
    generate(constraints, 1, count).iter().map(|found| found.puzzle).collect()
}

fn tenths(low: u8, high: u8) -> RangeInclusive<Difficulty> {
    Difficulty::from_tenths(low)..=Difficulty::from_tenths(high)
}

fn are_minimal(puzzles: &[Grid], symmetry: Symmetry) -> bool {
    Solver::new().spare_clues(puzzles, symmetry).iter().all(Option::is_none)
}

/// The documented method, with no shortcut and the reference solver.
fn plain_attempt(seed: u64, attempt: u64, symmetry: Symmetry) -> Grid {
    fn fill(grid: &mut Grid, index: usize, random: &mut Random) -> bool {
        let Some(cell) = Cell::new(index) else { return true };
        let fits = |&digit: &Digit| cell.peers().iter().all(|peer| grid.get(peer) != Some(digit));
        let mut digits: Vec<_> = Digit::all().filter(fits).collect();
        while !digits.is_empty() {
            grid.set(cell, Some(digits.remove(random.below(digits.len()))));
            if fill(grid, index + 1, random) {
                return true;
            }
        }
        grid.set(cell, None);
        false
    }
    let (mut puzzle, mut random) = (Grid::EMPTY, Random::new(seed, attempt));
    assert!(fill(&mut puzzle, 0, &mut random));
    let mut groups: Vec<CellSet> = symmetry.groups().collect();
    random.shuffle(&mut groups);
    for group in groups.into_iter().rev() {
        let mut fewer = puzzle;
        group.iter().for_each(|cell| fewer.set(cell, None));
        if reference::solutions(&(&fewer).into(), 2).len() == 1 {
            puzzle = fewer;
        }
    }
    puzzle
}

#[test]
fn attempts_are_those_of_the_plain_method() {
    for &symmetry in Symmetry::ALL {
        for found in generate(&Constraints::new().symmetry(symmetry), 7, 2) {
            assert_eq!(found.puzzle, plain_attempt(7, found.attempt, symmetry), "{symmetry}");
        }
    }
}

#[test]
fn puzzles_are_symmetric_and_minimal() {
    for &symmetry in Symmetry::ALL {
        let puzzles = puzzles(&Constraints::new().symmetry(symmetry).minimal(true), 200);
        assert!(puzzles.iter().all(|puzzle| symmetry.holds_for(puzzle.filled())));
        assert!(are_minimal(&puzzles, symmetry), "{symmetry}");
    }
}

#[test]
fn a_range_of_clues_is_covered_evenly() {
    for &symmetry in Symmetry::ALL {
        let puzzles = puzzles(&Constraints::new().symmetry(symmetry).clues(40..=45), 600);
        assert!(puzzles.iter().all(|puzzle| symmetry.holds_for(puzzle.filled())));
        let possible = (40..=45).filter(|count| symmetry != Symmetry::Rotate90 || count % 4 < 2);
        let with = |count| puzzles.iter().filter(|puzzle| puzzle.clue_count() == count).count();
        let counts: Vec<_> = possible.map(with).collect();
        assert_eq!(counts.iter().sum::<usize>(), 600, "{symmetry}");
        assert!(counts.iter().all(|count| count * counts.len() > 400), "{symmetry}: {counts:?}");
    }
}

#[test]
fn rare_numbers_of_clues_are_found() {
    for (count, symmetry) in [(20, Symmetry::None), (29, Symmetry::None), (22, Symmetry::Diagonal)]
    {
        let constraints = Constraints::new().clues(count..=count).symmetry(symmetry).minimal(true);
        let puzzles = puzzles(&constraints, 3);
        assert!(puzzles.iter().all(|puzzle| puzzle.clue_count() == count));
        assert!(puzzles.iter().all(|puzzle| symmetry.holds_for(puzzle.filled())));
        assert!(are_minimal(&puzzles, symmetry));
    }
}

#[test]
fn the_rater_confirms_levels_ratings_and_techniques() {
    let mut rater = Rater::new();
    let mut ratings = |constraints: Constraints, count| -> Vec<_> {
        puzzles(&constraints, count).iter().map(|puzzle| rater.rate(puzzle).unwrap()).collect()
    };
    for level in Level::ALL {
        assert!(ratings(Constraints::new().level(level), 20).iter().all(|it| it.level() == level));
    }
    for range in [tenths(12, 12), tenths(42, 44), tenths(89, 255)] {
        let ratings = ratings(Constraints::new().rating(range.clone()), 2);
        assert!(ratings.iter().all(|rating| rating.is_within(&range)));
    }
    let required = Constraints::new().requires(Technique::XWing).requires(Technique::Pointing);
    for rating in ratings(required.level(Level::Hard).clues(26..=30), 3) {
        assert!(rating.count(Technique::XWing) > 0 && rating.count(Technique::Pointing) > 0);
        assert_eq!(rating.level(), Level::Hard);
    }
}

#[test]
fn rating_the_puzzles_does_not_change_them() {
    for level in [Level::Medium, Level::Extreme] {
        let generator = Generator::new(&Constraints::new().level(level), 3).unwrap();
        let (plain, mut rated) =
            (generator.attempts(450..520), generator.rated(true).attempts(450..520));
        for found in &mut rated {
            assert_eq!(found.rating.take(), Rater::new().rate(&found.puzzle).ok());
        }
        assert_eq!(plain, rated);
        assert_eq!(plain.last().map(|found| found.attempt >= 511), Some(true));
    }
}

#[test]
fn threads_back_ends_and_ranges_make_no_difference() {
    let generator = Generator::new(&Constraints::new().clues(21..=21), 5).unwrap();
    let whole = generator.attempts(0..1100);
    assert!(whole.iter().any(|found| found.attempt % 512 == 511), "no search succeeded");
    for threads in [1, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| generator.attempts(0..1100)), whole);
    }
    let parts = [0..1, 1..1, 1..511, 511..512, 512..1030, 1030..1100];
    assert_eq!(parts.map(|part| generator.attempts(part)).concat(), whole);
    assert_eq!(generator.generate(2, LONG), whole[..2]);
    let portable = generator.clone().solver(Solver::with_backend(Backend::Portable).unwrap());
    assert_eq!(portable.attempts(400..600), generator.attempts(400..600));
}

#[test]
fn the_last_attempts_can_be_made() {
    let generator = Generator::new(&Constraints::new(), u64::MAX).unwrap();
    assert_eq!(generator.attempts(u64::MAX - 3..u64::MAX).len(), 3);
}

#[test]
fn a_hopeless_search_keeps_reporting_and_can_be_stopped() {
    let generator = Generator::new(&Constraints::new().clues(40..=40).minimal(true), 1).unwrap();
    assert_eq!(generator.generate(1, Duration::from_millis(50)), []);
    let mut calls = 0;
    generator.stream(511..512, |progress| {
        calls += 1;
        assert_eq!((progress.puzzles.len(), progress.next_attempt), (0, 511));
        ControlFlow::Break(())
    });
    assert_eq!(calls, 1);
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn impossible_requests_are_refused_with_the_reason() {
    let new = Constraints::new;
    for (constraints, reason) in [
        (new().clues(0..=16), "the fewest is 17"),
        (new().clues(35..=30), "35 is above 30"),
        (new().clues(30..=82), "cannot have 82"),
        (new().clues(41..=50).minimal(true), "more than 40"),
        (new().clues(30..=31).symmetry(Symmetry::Rotate90), "multiple of 4"),
        (new().rating(tenths(50, 40)), "5.0 is above 4.0"),
        (new().rating(tenths(21, 22)), "no step is worth from 2.1 to 2.2"),
        (new().rating(tenths(110, 255)), "no rating above 10.7"),
        (new().rating(tenths(10, 10)), "54 clues"),
        (new().rating(tenths(0, 5)).clues(60..=70), "81 clues"),
        (new().rating(tenths(50, 60)).level(Level::Easy), "no value in common"),
        (new().level(Level::Hard).clues(78..=81), "never rates above 1.0"),
        (new().level(Level::Medium).requires(Technique::Swordfish), "3.8 or more"),
        (new().level(Level::Hard).requires(Technique::XyChain), "4.5 or more"),
        (new().requires(Technique::NestedChain).rating(tenths(95, 100)), "has no rating"),
    ] {
        let error = Generator::new(&constraints, 0).unwrap_err().to_string();
        assert!(error.contains(reason), "{constraints:?}: {error}");
    }
}

#[test]
fn techniques_that_the_scale_lacks_are_required_of_the_explanation() {
    use Technique::*;
    for technique in [Skyscraper, TwoStringKite, WWing, XyChain] {
        for puzzle in puzzles(&Constraints::new().requires(technique).requires(Pointing), 3) {
            let steps = Game::new(&puzzle).explain();
            let first = steps.iter().map(|step| step.technique()).find(|&used| used >= technique);
            assert_eq!(first, Some(technique), "{puzzle}");
            assert!(Rater::new().rate(&puzzle).unwrap().count(Pointing) > 0, "{puzzle}");
        }
    }
}

/// Dynamic chains reach these values without nesting, though rarely.
#[test]
fn ratings_among_those_of_nested_chains_are_not_refused() {
    for range in [tenths(95, 100), tenths(100, 255)] {
        assert!(Generator::new(&Constraints::new().rating(range), 0).is_ok());
    }
    let puzzle: Grid =
        "1...4.8....7..6....6.3..7..8..1..2....5....7.........9.9.5.....6...1..4..3..2.1.."
            .parse()
            .unwrap();
    assert!(Rater::new().rate(&puzzle).unwrap().is_within(&tenths(96, 96)));
}

#[test]
fn requests_at_the_edge_of_the_possible_are_met() {
    assert_eq!(puzzles(&Constraints::new().clues(81..=81), 2)[1].clue_count(), 81);
    let trivial = puzzles(&Constraints::new().clues(70..=81).rating(tenths(10, 10)), 5);
    assert!(trivial.iter().all(|it| Rater::new().rate(it).unwrap().is_within(&tenths(10, 10))));
}

#[test]
fn minimizing_keeps_the_solution_and_leaves_no_spare_clue() {
    let grids = samples::grids(1, 700);
    let results = Minimizer::new(1).minimize(&grids);
    let mut solver = Solver::new();
    for (grid, result) in grids.iter().zip(&results) {
        let before = solver.solve(grid);
        assert_eq!(result.is_some(), before.status().name() == "unique", "{grid}");
        let Some(minimal) = result else { continue };
        assert!(minimal.clues().all(|(cell, digit)| grid.get(cell) == Some(digit)));
        assert_eq!(solver.solve(minimal).status(), before.status());
    }
    let minimal: Vec<_> = results.iter().flatten().copied().collect();
    assert!(minimal.len() > 20 && are_minimal(&minimal, Symmetry::None));
    assert_eq!(Minimizer::new(1).minimize(&grids[600..]), results[600..]);
    assert_ne!(Minimizer::new(2).minimize(&grids), results);
}

#[test]
fn minimizing_honours_pencil_marks() {
    let boards = samples::pencil_marks(1, 300);
    let minimal: Vec<Candidates> =
        Minimizer::new(1).minimize_candidates(&boards).into_iter().flatten().collect();
    let mut solver = Solver::new();
    assert!(minimal.len() > 10);
    assert!(minimal.iter().all(|marks| solver.solve(marks).status().name() == "unique"));
    assert!(solver.spare_clues(&minimal, Symmetry::None).iter().all(Option::is_none));
}

#[test]
fn the_chosen_techniques_finish_the_puzzle_and_show_the_required_one() {
    for (list, required) in
        [("classic", "x-wing"), ("classic", "xy-chain"), ("all", "finned-x-wing")]
    {
        let (allowed, required) = (list.parse().unwrap(), required.parse().unwrap());
        for puzzle in puzzles(&Constraints::new().techniques(allowed).requires(required), 3) {
            let mut game = Game::new(&puzzle).allowing(allowed);
            assert!(game.explain().iter().any(|step| step.technique() == required), "{puzzle}");
            assert!(game.is_solved(), "{puzzle}");
        }
    }
    let classic = "classic".parse().unwrap();
    for puzzle in puzzles(&Constraints::new().level(Level::Hard).techniques(classic), 20) {
        let mut game = Game::new(&puzzle).allowing(classic);
        game.explain();
        assert!(game.is_solved(), "{puzzle}");
    }
}

#[test]
fn a_harder_newspaper_puzzle_has_fewer_clues() {
    let mut fewest_so_far = 82;
    for level in Level::ALL {
        let made = puzzles(&Constraints::newspaper(level), 3);
        for puzzle in &made {
            assert!(
                puzzle.clue_count() < fewest_so_far
                    && Symmetry::Rotate180.holds_for(puzzle.filled())
            );
            assert_eq!(Rater::new().rate(puzzle).unwrap().level(), level);
        }
        fewest_so_far = made.iter().map(Grid::clue_count).min().unwrap();
    }
}
