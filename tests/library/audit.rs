//! Sets of puzzles, spare clues and scores, against plain references.

use std::collections::HashMap;

use ninefold::{
    Candidates, Cell, CellSet, Digit, Equivalence, Grid, PuzzleSet, Score, Solver, Status,
    Symmetry, Transform,
};

const SOLUTION: &str =
    "761934825354628197928157634219546378483279516576381942195762483832495761647813259";

fn without(grid: &Grid, cells: CellSet) -> Grid {
    let mut rest = *grid;
    cells.iter().for_each(|cell| rest.set(cell, None));
    rest
}

/// The puzzles on the way from a solved grid to a minimal one, one solve at a time.
fn descent(seed: u64, symmetry: Symmetry) -> Vec<Grid> {
    let mut solver = Solver::new();
    let mut puzzles = vec![Transform::random(seed, 0).apply(&SOLUTION.parse().unwrap())];
    let groups: Vec<_> = symmetry.groups().collect();
    for step in 0..groups.len() {
        // 13 shares no factor with any number of groups.
        let fewer = without(puzzles.last().unwrap(), groups[13 * step % groups.len()]);
        puzzles.extend(Some(fewer).filter(|it| solver.solve(it).status() == Status::Unique));
    }
    puzzles
}

#[test]
fn spare_clues_are_those_found_one_by_one() {
    let mut solver = Solver::new();
    for (seed, &symmetry) in (0..).zip(Symmetry::ALL) {
        let puzzles = descent(seed, symmetry);
        let first_spare = |puzzle: &Grid| {
            let groups = symmetry.groups().filter(|group| group.is_subset(puzzle.filled()));
            groups
                .into_iter()
                .find(|&it| solver.solve(&without(puzzle, it)).status() == Status::Unique)
        };
        let expected: Vec<_> = puzzles.iter().map(first_spare).collect();
        assert_eq!(expected.iter().position(Option::is_none), Some(puzzles.len() - 1));

        let marks: Vec<_> = puzzles.iter().map(Candidates::from).collect();
        assert_eq!(solver.spare_clues(&marks, symmetry), expected);
        // So many that each takes several rounds.
        assert_eq!(solver.spare_clues(&puzzles.repeat(20), symmetry), expected.repeat(20));
    }
    assert_eq!(solver.spare_clues(&[Grid::EMPTY], Symmetry::None), [None]);
}

#[test]
fn a_set_agrees_with_a_map_of_canonical_forms() {
    let originals = [descent(1, Symmetry::None), descent(2, Symmetry::Rotate90)].concat();
    let disguise = |index: usize| {
        Transform::random(3, index as u64 % 5).apply(&originals[index * index % originals.len()])
    };
    let puzzles: Vec<Grid> = (0..2500).map(disguise).collect();
    for equivalence in [Equivalence::Exact, Equivalence::Symmetry, Equivalence::Solution] {
        let form = |puzzle: &Grid| match equivalence {
            Equivalence::Exact => *puzzle,
            Equivalence::Symmetry => puzzle.canonical(),
            // All were cut from disguises of one grid.
            _ => Grid::EMPTY,
        };
        let mut map = HashMap::new();
        let first = |(index, puzzle)| Some(*map.entry(form(puzzle)).or_insert(index));
        let firsts: Vec<_> = puzzles.iter().enumerate().map(first).collect();
        let earlier =
            firsts.iter().enumerate().map(|(index, first)| first.filter(|&it| it < index));

        let mut set = PuzzleSet::new(equivalence);
        assert_eq!(set.find_batch(&puzzles[..1]), [None]);
        let found = [set.insert_batch(&puzzles[..7]), set.insert_batch(&puzzles[7..])].concat();
        assert_eq!(found, earlier.collect::<Vec<_>>());
        assert_eq!(set.find_batch(&puzzles), firsts);
        assert_eq!(set.len(), map.len());
    }
}

#[test]
fn a_prediction_must_keep_to_the_pencil_marks() {
    let (solution, corner) = (SOLUTION.parse().unwrap(), Cell::at(0, 0).unwrap());
    let mut marks = Candidates::ALL;
    assert!(Score::new(&marks, &solution, None).is_correct());
    marks[corner] = marks[corner].without(Digit::new(7).unwrap());
    let score = Score::new(&marks, &solution, None);
    assert_eq!(score.mistake().unwrap().to_string(), "7 is not a candidate of r1c1");
    assert_eq!((score.blanks_right(), score.blanks()), (0, 81));
}
