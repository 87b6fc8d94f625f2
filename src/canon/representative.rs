//! One disguise of a puzzle, the same for all its disguises, and cheaper than the smallest.
//!
//! A representative is the puzzle itself, moved and relabelled, so equal representatives prove
//! that two puzzles are equivalent. The hashes in [`Colours`] only choose the move.

use std::array;

use super::colours::{Colours, MarkPlaces, Move};
use super::tie_break::TieBreak;
use crate::grid::{Candidates, Cell, Digit, Grid};

/// The representative of a grid.
pub(crate) fn of_grid(grid: &Grid) -> Grid {
    // Whether colours suffice is itself an invariant, so all disguises take the same way.
    by_colours(grid).unwrap_or_else(|| grid.canonical())
}

fn by_colours(grid: &Grid) -> Option<Grid> {
    let mut marks = [MarkPlaces::default(); 128];
    let mut count = 0;
    for (cell, &value) in grid.values().iter().enumerate() {
        marks[count & 127] = MarkPlaces::new(cell, value);
        count += usize::from(value != 0);
    }
    // Every line of a solved grid looks like every other.
    if count == 81 {
        return None;
    }
    let marks = &marks[..count];
    let mut colours = Colours::of(marks);
    // The first layout nearly always succeeds.
    for _ in 0..3 {
        if let Some(layout) = colours.layout(|line, _| colours.line(line) == 0) {
            return Some(lay_out(marks, &layout));
        }
        colours.refine(marks);
    }
    None
}

/// Moves the clues, and labels the digits in order of appearance.
fn lay_out(marks: &[MarkPlaces], layout: &Move) -> Grid {
    let mut first = [u8::MAX; 16];
    for &mark in marks {
        let first = &mut first[mark.digit().index() & 15];
        *first = layout.cell(mark).min(*first);
    }
    let mut labels = [1; 16];
    for &other in &first[..9] {
        labels = array::from_fn(|digit| labels[digit] + u8::from(other < first[digit]));
    }
    let mut grid = Grid::EMPTY;
    for &mark in marks {
        grid.values_mut()[usize::from(layout.cell(mark))] = labels[mark.digit().index() & 15];
    }
    grid
}

/// The representative of pencil marks.
pub(crate) fn of_candidates(candidates: &Candidates) -> Candidates {
    let places = TieBreak::new(candidates).smallest();
    let mut moved = Candidates::ALL;
    for cell in Cell::all() {
        moved[cell] = Digit::all().filter(|digit| places[digit.index()].contains(cell)).collect();
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canon::samples;
    use crate::grid::{DigitSet, Transform};
    use crate::random::Random;

    #[test]
    fn a_representative_is_a_disguise_that_all_disguises_share() {
        let mut random = Random::new(3, 0);
        for grid in samples::grids(3_000) {
            let representative = of_grid(&grid);
            assert_eq!(representative.canonical(), grid.canonical(), "{grid}");
            assert_eq!(
                of_grid(&Transform::draw(&mut random).apply(&grid)),
                representative,
                "{grid}"
            );
        }
    }

    #[test]
    fn colours_suffice_for_puzzles() {
        let mut random = Random::new(4, 0);
        for clues in 20..60 {
            let puzzle = samples::thinned(&samples::solved(&mut random), clues, &mut random);
            assert!(by_colours(&puzzle).is_some(), "{puzzle}");
        }
    }

    /// Marks that stand for a grid in three ways, so that its canonical form can judge them.
    const SPELLINGS: [fn(Option<Digit>) -> DigitSet; 3] = [
        |digit| digit.map_or(DigitSet::ALL, DigitSet::from),
        |digit| digit.map_or(DigitSet::EMPTY, DigitSet::from),
        |digit| !digit.map_or(DigitSet::EMPTY, DigitSet::from),
    ];

    #[test]
    fn pencil_marks_have_one_representative_too() {
        let mut random = Random::new(5, 0);
        for (grid, spell) in samples::grids(200).zip(SPELLINGS.iter().cycle()) {
            let mut marks = Candidates::ALL;
            Cell::all().for_each(|cell| marks[cell] = spell(grid.get(cell)));
            let representative = of_candidates(&marks);
            let disguise = Transform::draw(&mut random).apply_to_candidates(&marks);
            assert_eq!(of_candidates(&disguise), representative, "{grid}");

            let mut read_back = Grid::EMPTY;
            for cell in Cell::all() {
                read_back.set(cell, Digit::all().find(|&d| spell(Some(d)) == representative[cell]));
            }
            assert_eq!(read_back.canonical(), grid.canonical());
        }
    }
}
