//! Generated constraints, checked by reading their strings.

use std::collections::BTreeSet;

use ninefold::{Level, Marking, Rule, Rules, Symmetry, Variant, VariantGenerator, VariantSolver};

const ALL: [(Marking, &[&str]); 8] = [
    (Marking::Thermo, &["Thermo"]),
    (Marking::Arrow, &["Arrow"]),
    (Marking::Whisper, &["Whisper"]),
    (Marking::Renban, &["Renban"]),
    (Marking::Kropki, &["WhiteDot", "BlackDot"]),
    (Marking::Xv, &["X", "V"]),
    (Marking::EvenOdd, &[""]),
    (Marking::Sandwich, &["Sandwich"]),
];

fn generator(size: usize, markings: &[(Marking, &[&str])]) -> VariantGenerator {
    let plain = VariantGenerator::new(Rules::new(size).unwrap(), 1);
    markings.iter().fold(plain, |generator, it| generator.with(it.0))
}

fn first(generator: &VariantGenerator) -> Variant {
    let (puzzle, solution) = (0..1000).find_map(|attempt| generator.attempt(attempt)).unwrap();
    assert_eq!(puzzle.mistake(&solution), None);
    puzzle
}

/// The type of each constraint, with the rows and columns of the cells that it lists.
fn constraints(puzzle: &Variant) -> Vec<(String, Vec<[i32; 2]>)> {
    let cell = |word: &str| match word.as_bytes() {
        &[b'R', row, b'C', column, ..] => {
            Some([row, column].map(|it| char::from(it).to_digit(17).unwrap() as i32 - 1))
        }
        _ => None,
    };
    let read = |item: &str| {
        (item.split('~').next().unwrap().into(), item.split('~').filter_map(cell).collect())
    };
    puzzle.rules().constraints().unwrap().split('.').skip(1).map(read).collect()
}

/// How many solutions, up to two, it has without the constraints that `goes` picks by their place.
fn solutions_without(puzzle: &Variant, goes: impl Fn(usize) -> bool) -> u64 {
    let (whole, own) =
        (puzzle.to_constraint_string().unwrap(), puzzle.rules().constraints().unwrap());
    let kept = own.split('.').skip(1).enumerate().filter(|it| !goes(it.0));
    let text = whole.replace(&own, &String::from_iter(kept.map(|it| format!(".{}", it.1))));
    let size = puzzle.rules().size();
    let empty = Variant::new(".".repeat(size * size).parse().unwrap(), Rules::new(size).unwrap());
    VariantSolver::new().count(&empty.unwrap().with_constraints(&text).unwrap(), 2).unwrap()
}

fn check(puzzle: &Variant, markings: &[(Marking, &[&str])]) {
    let (all, size) = (constraints(puzzle), puzzle.rules().size() as i32);
    let context = puzzle.to_constraint_string().unwrap();
    assert_eq!([false, true].map(|goes| solutions_without(puzzle, |_| goes)), [1, 2], "{context}");
    let is_of = |names: &[&str], kind: &str| names.contains(&kind);
    assert!(markings.iter().all(|it| all.iter().any(|(kind, _)| is_of(it.1, kind))), "{context}");
    let (mut covered, mut midpoints) = (BTreeSet::new(), BTreeSet::new());
    for (kind, cells) in &all {
        assert!(markings.iter().any(|it| is_of(it.1, kind)), "{context}");
        let is_open = |&[row, column]: &[i32; 2]| {
            puzzle.givens().values()[(row * size + column) as usize] == 0
        };
        assert!(kind == "Sandwich" || cells.iter().any(is_open), "{context}");
        let is_line = ALL[..4].iter().any(|it| is_of(it.1, kind));
        assert!(
            !is_line || cells.len() >= 3 && cells.iter().all(|it| covered.insert(*it)),
            "{context}"
        );
        // Two steps that cross, or a dot on a step, would share their middle.
        for [a, b] in cells.array_windows() {
            assert!((a[0] - b[0]).abs().max((a[1] - b[1]).abs()) == 1, "{context}");
            assert!(midpoints.insert([a[0] + b[0], a[1] + b[1]]), "{context}");
        }
    }
}

#[test]
fn each_kind_is_drawn_clearly_and_leaves_few_givens() {
    for markings in ALL.chunks(1).chain([&ALL[..2], &ALL]) {
        for size in [4, 6, 9] {
            let puzzle = first(&generator(size, markings));
            check(&puzzle, markings);
            assert!(4 * puzzle.givens().clue_count() <= size * size, "{puzzle:?}");
        }
    }
    check(&first(&generator(12, &ALL[..6])), &ALL[..6]);
    check(&first(&generator(16, &ALL[4..6]).level(Level::Easy)), &ALL[4..6]);
    assert_eq!(generator(25, &ALL[..1]).attempt(0), None);
}

#[test]
fn the_other_options_apply() {
    let (markings, plain) = (&ALL[..2], generator(9, &ALL[..2]));
    let diagonal = Rules::new(6).unwrap().with(Rule::Diagonal).unwrap();
    let diagonal = VariantGenerator::new(diagonal, 1).with(Marking::Arrow).with(Marking::Thermo);
    for generator in [diagonal, generator(6, markings).jigsaw(true), plain.clone().killer(true)] {
        check(&first(&generator), markings);
    }
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let puzzle = first(&plain.clone().level(level));
        check(&puzzle, markings);
        assert_eq!(puzzle.level(), Ok(level));
    }
    let puzzle = first(&plain.clues(24..=24).symmetry(Symmetry::Rotate180));
    check(&puzzle, markings);
    let givens = Vec::from_iter(puzzle.givens().values().iter().map(|&value| value != 0));
    assert!(puzzle.givens().clue_count() == 24 && givens.iter().eq(givens.iter().rev()));
}

#[test]
fn a_minimal_puzzle_needs_every_constraint() {
    let puzzle = first(&generator(6, &ALL[3..6]).minimal(true));
    check(&puzzle, &ALL[3..6]);
    for place in 0..constraints(&puzzle).len() {
        assert_eq!(solutions_without(&puzzle, |it| it == place), 2);
    }
}
