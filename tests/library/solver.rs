//! Every back end against the plain reference.

use ninefold::internal::Random;
use ninefold::{
    Backend, Candidates, Cell, Digit, Goal, Grid, Outcome, Puzzle, Solver, Status, Transform,
};

use crate::{reference, samples};

pub fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(|backend| Solver::with_backend(backend).unwrap())
}

fn solve<P: Puzzle>(solver: &mut Solver, puzzles: &[P], goal: Goal) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    solver.solve_batch(puzzles, goal, &mut outcomes);
    outcomes
}

fn fits(solution: &Grid, marks: &Candidates) -> bool {
    solution.clue_count() == 81
        && !reference::has_conflict(solution)
        && solution.clues().all(|(cell, digit)| marks[cell].contains(digit))
}

fn expected_status(marks: &Candidates) -> Status {
    if reference::has_conflict(&marks.givens()) {
        return Status::Conflict;
    }
    [Status::Unsolvable, Status::Unique, Status::Multiple][reference::solutions(marks, 2).len()]
}

fn check_against_reference<P: Puzzle>(puzzles: &[P], marks: &[Candidates], kinds: &[Status]) {
    let expected: Vec<_> = marks.iter().map(expected_status).collect();
    for kind in kinds {
        assert!(expected.iter().filter(|&status| status == kind).count() >= 10, "few {kind}");
    }
    for mut solver in solvers() {
        let backend = solver.backend();
        let proofs = solve(&mut solver, puzzles, Goal::Uniqueness);
        let firsts = solve(&mut solver, puzzles, Goal::FirstSolution);
        for (index, marks) in marks.iter().enumerate() {
            let (proof, first, status) = (proofs[index], firsts[index], expected[index]);
            assert_eq!(proof.status(), status, "{backend}: {marks}");
            assert_eq!(first.status(), if status.has_solution() { Status::Solved } else { status });
            assert_eq!(first.solution(), proof.solution());
            assert!(proof.solution().is_none_or(|solution| fits(solution, marks)), "{marks}");
            assert_eq!(proof.ambiguous_cell().is_some(), status == Status::Multiple);
        }
    }
}

#[test]
fn grids_agree_with_the_reference() {
    let grids = samples::grids(1, 600);
    let marks: Vec<_> = grids.iter().map(Candidates::from).collect();
    let kinds = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Conflict];
    check_against_reference(&grids, &marks, &kinds);
}

#[test]
fn pencil_marks_agree_with_the_reference() {
    let marks = samples::pencil_marks(2, 400);
    check_against_reference(
        &marks,
        &marks,
        &[Status::Unique, Status::Multiple, Status::Unsolvable],
    );
}

#[test]
fn an_outcome_depends_on_neither_the_batch_nor_the_back_end() {
    let grids = samples::grids(3, 130);
    let mut portable = Solver::with_backend(Backend::Portable).unwrap();
    let alone: Vec<_> = grids.iter().map(|grid| portable.solve(grid)).collect();
    for mut solver in solvers() {
        // Reused, so that each batch overwrites the outcomes of other puzzles.
        let mut outcomes = Vec::new();
        for (start, size) in
            [0, 1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 100].into_iter().enumerate()
        {
            solver.solve_batch(&grids[start..start + size], Goal::Uniqueness, &mut outcomes);
            assert_eq!(outcomes, alone[start..start + size], "{} in {size}s", solver.backend());
        }
    }
}

/// Among copies of itself a puzzle has a lane to itself. Alone or among a few it is lent to others.
#[track_caller]
fn check_that_help_changes_nothing(grids: &[Grid]) {
    for goal in [Goal::Uniqueness, Goal::FirstSolution] {
        let unaided = |&grid| solve(&mut Solver::new(), &[grid; 70], goal)[0];
        let unaided: Vec<_> = grids.iter().map(unaided).collect();
        for mut solver in solvers() {
            for size in [1, 3, 6] {
                let helped = grids.chunks(size).flat_map(|few| solve(&mut solver, few, goal));
                assert!(helped.eq(unaided.iter().copied()), "{} in {size}s", solver.backend());
            }
        }
    }
}

#[test]
fn idle_lanes_help_a_hard_puzzle_to_the_same_outcome() {
    let lines = include_str!("../../datasets/hardest.txt").lines();
    let hardest = lines.filter_map(|line| line.get(..81)?.parse::<Grid>().ok()).take(6);
    let variations = hardest.flat_map(|grid| {
        let (mut open, mut wrong) = (grid, grid);
        open.set(grid.filled().first().unwrap(), None);
        let solution = *Solver::new().solve(&grid).solution().unwrap();
        let blank = Cell::all().find(|&cell| grid.get(cell).is_none()).unwrap();
        let others = Candidates::from(&grid)[blank].without(solution.get(blank).unwrap());
        let fits = |&digit: &Digit| {
            wrong.set(blank, Some(digit));
            wrong.conflict().is_none()
        };
        others.iter().find(fits).unwrap();
        [grid, open, wrong]
    });
    check_that_help_changes_nothing(&variations.collect::<Vec<_>>());
}

#[test]
fn the_ambiguous_cell_can_hold_another_digit() {
    let grids = samples::grids(4, 60);
    let outcomes = solve(&mut Solver::new(), &grids, Goal::Uniqueness);
    let mut checked = 0;
    for (grid, outcome) in grids.iter().zip(outcomes) {
        let Some(cell) = outcome.ambiguous_cell() else { continue };
        let mut marks = Candidates::from(grid);
        marks[cell] = marks[cell].without(outcome.solution().unwrap().get(cell).unwrap());
        assert_eq!(reference::solutions(&marks, 1).len(), 1, "{grid} at {cell}");
        checked += 1;
    }
    assert!(checked >= 10);
}

#[test]
fn every_pair_of_equal_givens_in_a_house_is_a_conflict() {
    let pairs =
        Cell::all().flat_map(|a| a.peers().iter().filter(move |&b| a < b).map(move |b| [a, b]));
    let grids: Vec<_> = pairs
        .zip(Digit::all().cycle())
        .map(|(cells, digit)| {
            let mut grid = Grid::EMPTY;
            cells.into_iter().for_each(|cell| grid.set(cell, Some(digit)));
            grid
        })
        .collect();
    for mut solver in solvers() {
        let outcomes = solve(&mut solver, &grids, Goal::Uniqueness);
        assert!(outcomes.iter().all(|outcome| outcome.status() == Status::Conflict));
    }
}

#[test]
fn statistics_describe_the_search() {
    let full = "761934825354628197928157634219546378483279516576381942195762483832495761647813259";
    let statistics = |blanks: &[usize]| {
        let mut grid: Grid = full.parse().unwrap();
        blanks.iter().for_each(|&index| grid.set(Cell::new(index).unwrap(), None));
        let outcome = Solver::new().solve(&grid);
        (outcome.propagated(), outcome.guesses(), outcome.depth(), outcome.backtracks())
    };
    assert_eq!(statistics(&[]), (0, 0, 0, 0));
    assert_eq!(statistics(&[0, 1, 2, 3, 4, 5, 6, 7, 8]), (9, 0, 0, 0));
    // The first cell is forced. The others are a rectangle that can be filled in two ways.
    assert_eq!(statistics(&[0, 67, 71, 76, 80]), (1, 1, 1, 0));
}

#[test]
fn sparse_grids_do_not_thrash() {
    let grids: Vec<_> = (0..20_000).map(|index| Random::new(5, index).sparse_grid()).collect();
    for (grid, outcome) in grids.iter().zip(solve(&mut Solver::new(), &grids, Goal::Uniqueness)) {
        assert!(outcome.guesses() < 3000, "{grid} took {} guesses", outcome.guesses());
        assert!(outcome.solution().is_none_or(|solution| solution.solves(grid)));
    }
}

/// Four of the worst of ten million random sparse grids. Their statuses are tdoku's.
#[test]
fn a_thrashing_search_is_rescued_alike_on_every_back_end() {
    let grids: [Grid; 4] = [
        "..6.....41......8..87.1.....984.......4.........36..........9....5...6......48..2",
        "......2..6..5...........7..7....2.......7....46.........2..7.....56....9.7...8..1",
        "...6.7..42.......5.5.8.......8.7.2....65..9...............28.5......3..7.....5...",
        "...27.4...............4.2...9.5....3.7....1...1......62.....9....4..6............",
    ]
    .map(|text| text.parse().unwrap());
    let first = solve(&mut Solver::new(), &grids, Goal::Uniqueness);
    assert_eq!(first.iter().map(Outcome::status).collect::<Vec<_>>(), [Status::Unsolvable; 4]);
    assert!(first.iter().all(|outcome| (512..1500).contains(&outcome.backtracks())), "{first:?}");
    check_that_help_changes_nothing(&grids);
}

#[test]
#[ignore = "needs ../shared/data"]
fn sparse_traps_get_their_verdicts_without_thrashing() {
    let lines = samples::shared_lines("counts/sparse_traps.txt");
    let grids: Vec<Grid> = lines.iter().map(|line| line[..81].parse().unwrap()).collect();
    let portable =
        solve(&mut Solver::with_backend(Backend::Portable).unwrap(), &grids, Goal::Uniqueness);
    assert_eq!(portable.len(), 386);
    for (line, outcome) in lines.iter().zip(&portable) {
        assert_eq!(outcome.status().name(), &line[82..], "{line}");
        assert!(outcome.guesses() < 3000, "{line} took {} guesses", outcome.guesses());
    }
    for mut solver in solvers() {
        assert_eq!(solve(&mut solver, &grids, Goal::Uniqueness), portable);
    }
    // A search that is merely lucky with these would thrash on their disguises.
    for index in 0..50 {
        let disguise = Transform::random(1, index);
        let disguised: Vec<_> = grids.iter().map(|grid| disguise.apply(grid)).collect();
        let outcomes = solve(&mut Solver::new(), &disguised, Goal::Uniqueness);
        for ((grid, outcome), original) in disguised.iter().zip(outcomes).zip(&portable) {
            assert_eq!(outcome.status(), original.status(), "{grid}");
            assert!(outcome.guesses() < 3000, "{grid} took {} guesses", outcome.guesses());
        }
    }
}
