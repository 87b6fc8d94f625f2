use ninefold::{Board, Rules, Symmetry, Variant, VariantGenerator, VariantSolver};

use super::reference::{KINDS, Reference, generator};

fn is_connected(cells: &[usize], size: usize) -> bool {
    let touch =
        |a: usize, b: usize| (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1;
    let mut reached = vec![cells[0]];
    while let Some(&next) =
        cells.iter().find(|it| !reached.contains(it) && reached.iter().any(|&r| touch(r, **it)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn puzzles_of_every_kind_are_unique_and_their_shapes_connected() {
    for kind in KINDS {
        // The reference is slow without many clues.
        let size = kind.0.0 * kind.0.1;
        let clues = size
            * size
            * if size > 12 {
                6
            } else if size > 6 {
                4
            } else {
                0
            }
            / 10;
        let generator =
            if clues > 0 { generator(kind, 2).clues(clues..=clues) } else { generator(kind, 2) };
        let (puzzle, solution) = (0..).find_map(|attempt| generator.attempt(attempt)).unwrap();
        let reference = Reference::new(kind.0, puzzle.rules());
        assert_eq!(
            reference.solutions(puzzle.givens().values(), 2),
            [solution.values()],
            "{kind:?}"
        );

        let map = puzzle.rules().regions().unwrap_or_default().into_bytes();
        let caged: usize = reference.cages.iter().map(|(_, cells)| cells.len()).sum();
        let has = |shape| size * size * usize::from(kind.2.contains(shape));
        assert_eq!((map.len(), caged), (has("jigsaw"), has("killer")));
        let region = |symbol: &u8| Vec::from_iter((0..map.len()).filter(|&it| map[it] == *symbol));
        let mut shapes = map.iter().map(region).chain(reference.cages.into_iter().map(|it| it.1));
        assert!(shapes.all(|cells| is_connected(&cells, size)), "{puzzle:?}");
    }
}

#[test]
fn clues_can_be_minimal_and_symmetric() {
    let generator = VariantGenerator::new(Rules::new(6).unwrap(), 3)
        .minimal(true)
        .symmetry(Symmetry::Rotate180);
    for (puzzle, _) in (0..20).filter_map(|attempt| generator.attempt(attempt)) {
        let values = puzzle.givens().values();
        for cell in (0..36).filter(|&cell| values[cell] != 0) {
            assert_ne!(values[35 - cell], 0);
            let mut fewer = values.to_vec();
            (fewer[cell], fewer[35 - cell]) = (0, 0);
            let fewer = Variant::new(Board::from_values(fewer).unwrap(), puzzle.rules().clone());
            assert_eq!(VariantSolver::new().count(&fewer.unwrap(), 2), Some(2));
        }
    }
}
