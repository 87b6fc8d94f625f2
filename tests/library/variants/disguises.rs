//! Disguises and canonical forms, against trying every move.

use std::collections::{BTreeSet, HashSet};

use ninefold::internal::Random;
use ninefold::{Board, Rules, Status, Variant, VariantSolver};

use super::reference::{KINDS, Kind, Reference, generator};

/// Every move of a board with plain boxes, as the cell that each cell is taken from.
fn moves((height, width): (usize, usize)) -> Vec<Vec<usize>> {
    let size = height * width;
    let cells = |source: &dyn Fn(usize, usize) -> (usize, usize)| {
        let sources = (0..size * size).map(|cell| source(cell / size, cell % size));
        Vec::from_iter(sources.map(|(row, column)| row * size + column))
    };
    // Swapping the first two lines and the first two chutes, and shifting each along.
    let orders = |chute: usize| -> [Box<dyn Fn(usize) -> usize>; 4] {
        [
            Box::new(move |line| if line < 2 && chute > 1 { 1 - line } else { line }),
            Box::new(move |line| if line < chute { (line + 1) % chute } else { line }),
            Box::new(move |line| {
                if line < 2 * chute && chute < size { (line + chute) % (2 * chute) } else { line }
            }),
            Box::new(move |line| (line + chute) % size),
        ]
    };
    let mut steps =
        Vec::from_iter(orders(height).map(|it| cells(&|row, column| (it(row), column))));
    steps.extend(orders(width).map(|it| cells(&|row, column| (row, it(column)))));
    steps.extend((height == width || height == 1).then(|| cells(&|row, column| (column, row))));
    let mut all = vec![cells(&|row, column| (row, column))];
    let (mut seen, mut next) = (HashSet::<Vec<usize>>::from_iter(all.clone()), 0);
    while let Some(known) = all.get(next).cloned() {
        let further = steps.iter().map(|step| Vec::from_iter(step.iter().map(|&cell| known[cell])));
        all.extend(further.filter(|it| seen.insert(it.clone())));
        next += 1;
    }
    all
}

fn relabelled(values: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut met = vec![0];
    let label = |value| {
        met.extend(Some(value).filter(|it| !met.contains(it)));
        met.iter().position(|&it| it == value).unwrap() as u8
    };
    values.map(label).collect()
}

fn plain((height, width): (usize, usize), values: &[u8]) -> Variant {
    Variant::new(Board::from_values(values).unwrap(), Rules::boxed(height, width).unwrap()).unwrap()
}

fn thinned(board: &Board, percent: usize, random: &mut Random) -> Vec<u8> {
    board.values().iter().map(|&it| it * u8::from(random.below(100) < percent)).collect()
}

fn full(kind: Kind, seed: u64) -> Variant {
    let generator = generator(kind, seed).clues((kind.0.0 * kind.0.1).pow(2)..=usize::MAX);
    (0..).find_map(|attempt| generator.attempt(attempt)).unwrap().0
}

#[test]
fn small_forms_are_the_smallest_of_all_moves() {
    let mut random = Random::new(1, 0);
    for (shape, count) in [((2, 2), 128), ((2, 3), 3456), ((3, 2), 3456), ((1, 4), 1152)] {
        let (moves, size) = (moves(shape), shape.0 * shape.1);
        assert_eq!(moves.len(), count);
        for (seed, percent) in (0..).zip([0, 3, 6, 10, 20, 30, 40, 50, 70, 95, 100, 100]) {
            let mut values = thinned(full((shape, &[], ""), seed).givens(), percent, &mut random);
            // Givens that conflict have a form too.
            for _ in 0..seed % 3 {
                values[random.below(size * size)] = random.below(size) as u8;
            }
            let smallest =
                moves.iter().map(|it| relabelled(it.iter().map(|&cell| values[cell]))).min();
            let form = plain(shape, &values).canonical().unwrap();
            assert_eq!(form.givens().values(), smallest.unwrap(), "{shape:?} {values:?}");
        }
    }
}

#[test]
fn the_4x4_grids_make_2_classes_and_the_minimal_puzzles_36() {
    let grids = Reference::new((2, 2), &Rules::new(4).unwrap()).solutions(&[0; 16], 1000);
    let form =
        |values: &Vec<u8>| plain((2, 2), values).canonical().unwrap().givens().values().to_vec();
    let classes = BTreeSet::from_iter(grids.iter().map(form));
    assert_eq!((grids.len(), classes.len()), (288, 2));
    let mut minimal = BTreeSet::new();
    for grid in &classes {
        let differences =
            |other: &Vec<u8>| (0..16).map(|it| u32::from(grid[it] != other[it]) << it).sum();
        let others: Vec<u32> = grids.iter().map(differences).filter(|&cells| cells != 0).collect();
        let is_unique =
            Vec::from_iter((0..1 << 16).map(|clues| others.iter().all(|it| it & clues != 0)));
        for clues in (0..1 << 16).filter(|&clues| is_unique[clues]) {
            if (0..16).all(|cell| clues >> cell & 1 == 0 || !is_unique[clues ^ 1 << cell]) {
                minimal
                    .insert(form(&(0..16).map(|it| grid[it] * (clues >> it & 1) as u8).collect()));
            }
        }
    }
    assert_eq!(minimal.len(), 36);
}

#[test]
fn every_move_of_a_4x4_board_is_drawn_and_no_other() {
    // No relabelling of this is also a move, so each of the 128 times 24 disguises differs.
    let values = [1, 2, 3, 0, 0, 4, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];
    let puzzle = plain((2, 2), &values);
    let drawn = HashSet::<Variant>::from_iter((0..50_000).map(|index| puzzle.disguised(1, index)));
    let moved = moves((2, 2)).into_iter().map(|it| relabelled(it.iter().map(|&cell| values[cell])));
    let patterns = drawn.iter().map(|it| relabelled(it.givens().values().iter().copied()));
    assert_eq!((drawn.len(), BTreeSet::from_iter(patterns)), (128 * 24, moved.collect()));
}

#[test]
fn disguises_of_every_kind_keep_the_rules_and_share_a_form() {
    let (mut random, mut solver) = (Random::new(2, 0), VariantSolver::new());
    for kind in KINDS {
        let (solved, mut forms) = (full(kind, 3), HashSet::new());
        for index in 0..8 {
            let copy = solved.disguised(4, index);
            assert!(
                !Reference::new(kind.0, copy.rules()).has_conflict(copy.givens().values()),
                "{copy:?}"
            );
        }
        assert_eq!(solver.solve(&solved.canonical().unwrap()).status(), Status::Unique);
        for percent in [0, 2, 10, 30, 60, 98, 100] {
            let givens =
                Board::from_values(thinned(solved.givens(), percent, &mut random)).unwrap();
            let puzzle = Variant::new(givens, solved.rules().clone()).unwrap();
            let form = puzzle.canonical().unwrap_or_else(|| panic!("{puzzle:?}"));
            assert_eq!(form.canonical().as_ref(), Some(&form));
            assert_eq!(form.givens().clue_count(), puzzle.givens().clue_count());
            assert!(
                (0..4).all(|it| puzzle.disguised(5, it).canonical().as_ref() == Some(&form)),
                "{puzzle:?}"
            );
            forms.insert(form);
        }
        assert!(forms.len() >= 4, "{kind:?}");
    }
}

#[test]
fn further_rules_leave_eight_moves_and_sums_no_relabelling() {
    let count = |rules: Rules| {
        let puzzle = Variant::new("12.3...4........".parse().unwrap(), rules).unwrap();
        HashSet::<Variant>::from_iter((0..3000).map(|index| puzzle.disguised(1, index))).len()
    };
    let rules = || Rules::new(4).unwrap();
    assert_eq!(count(rules().with(ninefold::Rule::Diagonal).unwrap()), 8 * 24);
    assert_eq!(count(rules().with_cages("0=r1c1+r2c1").unwrap()), 8 * 24);
    assert_eq!(count(rules().with_cages("4=r1c1+r2c1").unwrap()), 8);
}

#[test]
fn a_large_board_with_some_symmetry_has_a_form() {
    // Half a turn, with each digit swapped for its opposite, leaves this as it is.
    let mut values = thinned(full(((4, 4), &[], ""), 1).givens(), 40, &mut Random::new(3, 0));
    (0..128).for_each(|cell| values[255 - cell] = (17 - values[cell]) % 17);
    let puzzle = plain((4, 4), &values);
    assert!(puzzle.canonical().is_some());
    assert!((0..8).all(|index| puzzle.disguised(1, index).canonical() == puzzle.canonical()));
}
