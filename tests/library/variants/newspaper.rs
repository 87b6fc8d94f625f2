//! Puzzles of other sizes and rules that look like published ones.

use std::collections::BTreeSet;

use ninefold::{Level, Rule, Rules, Variant, VariantGenerator};

use super::reference::Reference;

fn puzzles(generator: VariantGenerator, level: Level, count: usize) -> Vec<Variant> {
    let generator = generator.newspaper(level);
    let made =
        Vec::from_iter((0..1000).filter_map(|it| generator.attempt(it)).take(count).map(|it| it.0));
    assert_eq!(Vec::from_iter(made.iter().map(|it| it.level().unwrap())), vec![level; count]);
    made
}

#[test]
fn a_killer_has_no_givens_and_small_symmetric_cages() {
    let killers = |size| VariantGenerator::new(Rules::new(size).unwrap(), 1).killer(true);
    let mut lengths = [0; 10];
    for puzzle in puzzles(killers(9), Level::Medium, 5) {
        let cages = Reference::new((3, 3), puzzle.rules()).cages;
        let shapes = |place: fn(usize) -> usize| {
            BTreeSet::from_iter(
                cages.iter().map(|it| BTreeSet::from_iter(it.1.iter().map(|&cell| place(cell)))),
            )
        };
        assert_eq!(shapes(|cell| cell), shapes(|cell| 80 - cell));
        assert_eq!(
            (puzzle.givens().clue_count(), cages.iter().map(|it| it.1.len()).sum()),
            (0, 81)
        );
        cages.iter().for_each(|cage| lengths[cage.1.len()] += 1);
    }
    // Five published killers have about 114 cages of two cells, 39 of three and 10 of four.
    assert!(
        lengths[1] == 0 && (95..135).contains(&lengths[2]) && (25..55).contains(&lengths[3]),
        "{lengths:?}"
    );

    for puzzle in puzzles(killers(6), Level::Easy, 2) {
        assert_eq!(Reference::new((2, 3), puzzle.rules()).solutions(&[0; 36], 2).len(), 1);
    }
}

#[test]
fn clues_are_symmetric_and_as_many_as_in_published_puzzles() {
    let diagonal = Rules::new(9).unwrap().with(Rule::Diagonal).unwrap();
    for (rules, level, expected) in [
        (diagonal.clone(), Level::Easy, 22..=35),
        (diagonal, Level::Medium, 19..=26),
        (Rules::new(16).unwrap(), Level::Easy, 104..=124),
    ] {
        for puzzle in puzzles(VariantGenerator::new(rules, 1), level, 2) {
            let givens = Vec::from_iter(puzzle.givens().values().iter().map(|&value| value != 0));
            assert!(givens.iter().eq(givens.iter().rev()));
            assert!(expected.contains(&puzzle.givens().clue_count()), "{puzzle:?}");
        }
    }
}
