//! Trial depth and backdoors, against their definitions and against published depths.

use ninefold::internal::Random;
use ninefold::{Candidates, Cell, Digit, DigitSet, Grid, House, Rater, Solver, Status, Transform};

use crate::rating::{NESTED, known};
use crate::samples::{any_digit, pencil_marks, shared_lines};

/// The marks after naked and hidden singles, unless those meet a contradiction.
fn singles(mut marks: Candidates) -> Option<Candidates> {
    loop {
        let before = marks;
        for cell in Cell::all() {
            if let Some(digit) = marks[cell].single() {
                cell.peers().iter().for_each(|peer| marks[peer] -= digit.into());
            }
        }
        for house in House::all() {
            for digit in Digit::all() {
                let mut places = house.cells().iter().filter(|&cell| marks[cell].contains(digit));
                if let (cell, None) = (places.next()?, places.next()) {
                    marks[cell] = digit.into();
                }
            }
        }
        if marks == before {
            return Cell::all().all(|cell| !marks[cell].is_empty()).then_some(marks);
        }
    }
}

fn with(mut marks: Candidates, cell: Cell, digit: Digit) -> Candidates {
    marks[cell] = digit.into();
    marks
}

fn is_solved(marks: &Candidates) -> bool {
    Cell::all().all(|cell| marks[cell].len() == 1)
}

fn trials(marks: Candidates, depth: u8) -> Option<Candidates> {
    let mut marks = singles(marks)?;
    loop {
        let before = marks;
        for (cell, digit) in
            Cell::all().flat_map(|cell| before[cell].iter().map(move |it| (cell, it)))
        {
            let is_open = depth > 0 && marks[cell].len() > 1 && marks[cell].contains(digit);
            if is_open && trials(with(marks, cell, digit), depth - 1).is_none() {
                marks[cell] -= digit.into();
                marks = singles(marks)?;
            }
        }
        if marks == before {
            return Some(marks);
        }
    }
}

/// Whether so many true digits, in cells from `first` on, let singles finish.
fn has_backdoor(marks: Candidates, solution: &Grid, size: u8, first: usize) -> bool {
    let marks = singles(marks).unwrap();
    let mut open =
        solution.clues().skip(first).filter(|&(cell, _)| size > 0 && marks[cell].len() > 1);
    is_solved(&marks)
        || open.any(|(cell, digit)| {
            has_backdoor(with(marks, cell, digit), solution, size - 1, cell.index() + 1)
        })
}

/// The puzzle with some wrong marks taken away.
fn eased(puzzle: &Grid, solution: &Grid, random: &mut Random) -> Candidates {
    let mut marks = Candidates::from(puzzle);
    for _ in 0..random.below(200) {
        let (cell, digit) = (Cell::new(random.below(81)).unwrap(), any_digit(random));
        marks[cell] -= DigitSet::from(digit).without(solution.get(cell).unwrap());
    }
    marks
}

#[test]
fn both_measures_agree_with_their_definitions() {
    let (mut solver, mut rater) = (Solver::new(), Rater::new());
    let monster: Grid = NESTED.parse().unwrap();
    let solution = *solver.solve(&monster).solution().unwrap();
    let eased = (0..8).map(|seed| eased(&monster, &solution, &mut Random::new(7, seed)));
    let rated = known().map(|(puzzle, _)| Candidates::from(&puzzle));
    let (mut depths, mut backdoors) = ([0; 4], [0; 4]);
    for marks in rated.chain(eased).chain(pencil_marks(11, 100)).chain([(&monster).into()]) {
        let outcome = solver.solve(&marks);
        if outcome.status() != Status::Unique {
            assert_eq!(rater.trial_depth(&marks).unwrap_err().status, outcome.status());
            assert_eq!(rater.backdoor(&marks).unwrap_err().status, outcome.status());
            continue;
        }
        let depth = (0..).find(|&depth| is_solved(&trials(marks, depth).unwrap())).unwrap();
        let size =
            (0..).find(|&size| has_backdoor(marks, outcome.solution().unwrap(), size, 0)).unwrap();
        assert_eq!(
            (rater.trial_depth(&marks), rater.backdoor(&marks)),
            (Ok(depth), Ok(size)),
            "{marks}"
        );
        depths[usize::from(depth)] += 1;
        backdoors[usize::from(size)] += 1;
    }
    assert!(!depths[..3].contains(&0) && !backdoors.contains(&0), "{depths:?}, {backdoors:?}");
}

#[test]
fn more_candidates_than_lanes_are_tried_in_turns() {
    // Marks join a solution for as long as it stays the only one.
    let (mut solver, mut rater) = (Solver::new(), Rater::new());
    let solution = *solver.solve(&known().next().unwrap().0).solution().unwrap();
    let (mut marks, random) = (Candidates::from(&solution), &mut Random::new(2, 0));
    let count = |marks: &Candidates| {
        Cell::all().map(|it| marks[it].len()).filter(|&it| it > 1).sum::<usize>()
    };
    while count(&singles(marks).unwrap()) <= 256 {
        let (mut wider, cell) = (marks, Cell::new(random.below(81)).unwrap());
        wider[cell] |= any_digit(random).into();
        if solver.solve(&wider).status() == Status::Unique {
            marks = wider;
        }
    }
    let depth = (0..).find(|&depth| is_solved(&trials(marks, depth).unwrap())).unwrap();
    assert_eq!(rater.trial_depth(&marks), Ok(depth), "{marks}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_published_depth_is_matched_in_disguise() {
    let (lines, mut rater) = (shared_lines("rated/trial_depth.txt"), Rater::new());
    assert_eq!(lines.len(), 342);
    for (index, line) in (0..).zip(&lines) {
        let puzzle = Transform::random(4, index).apply(&line[..81].parse().unwrap());
        assert_eq!(rater.trial_depth(&puzzle), Ok(line[82..].parse().unwrap()), "{line}");
    }
}
