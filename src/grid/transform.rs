//! The changes to a puzzle that leave its logic as it was.

use std::array;

use super::{Candidates, Cell, Digit, Grid};
use crate::random::Random;

/// A disguise: a move of the grid and a relabelling of the digits.
///
/// A move reorders the bands, the stacks, the rows of each band and the columns of each stack,
/// and may swap rows with columns. There are 3,359,232 moves and 362,880 relabellings. Each takes
/// houses to houses, so a puzzle and its solution, transformed alike, still belong together.
///
/// ```
/// use ninefold::{Grid, Solver, Transform};
///
/// let puzzle: Grid =
///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.".parse()?;
/// let outcome = Solver::new().solve(&puzzle);
///
/// let transform = Transform::random(42, 0);
/// let copy = transform.apply(&puzzle);
/// assert!(transform.apply(outcome.solution().unwrap()).solves(&copy));
/// assert_eq!(transform.inverse().apply(&copy), puzzle);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Whether rows and columns are swapped, which comes before the reordering.
    transposed: bool,
    /// The row that each row is taken from.
    rows: [u8; 9],
    /// The column that each column is taken from.
    columns: [u8; 9],
    /// What each digit becomes, by index.
    labels: [u8; 9],
}

const IN_ORDER: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self =
        Self { transposed: false, rows: IN_ORDER, columns: IN_ORDER, labels: IN_ORDER };

    /// Transform number `index` of the endless random series that `seed` stands for.
    ///
    /// The series is the same on every CPU and in every release.
    pub fn random(seed: u64, index: u64) -> Self {
        Self::draw(&mut Random::new(seed, index))
    }

    /// The next transform of a stream, which is cheaper than starting a stream for each.
    #[doc(hidden)]
    pub fn draw(random: &mut Random) -> Self {
        let transposed = random.below(2) == 1;
        let (rows, columns) = (draw_lines(9, 3, random), draw_lines(9, 3, random));
        let mut labels = IN_ORDER;
        random.shuffle(&mut labels);
        Self { transposed, rows, columns, labels }
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let (rows, columns) = (invert(self.rows), invert(self.columns));
        let (rows, columns) = if self.transposed { (columns, rows) } else { (rows, columns) };
        Self { transposed: self.transposed, rows, columns, labels: invert(self.labels) }
    }

    /// The transformed grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut values = [0; 10];
        values[1..].copy_from_slice(&self.labels.map(|label| label + 1));
        let mut moved = Grid::EMPTY;
        for (row, line) in moved.values_mut().chunks_exact_mut(9).enumerate() {
            for (column, value) in line.iter_mut().enumerate() {
                *value = values[usize::from(grid.values()[self.source(row, column).index()])];
            }
        }
        moved
    }

    /// The transformed pencil marks.
    pub fn apply_to_candidates(&self, marks: &Candidates) -> Candidates {
        let relabel = |digit: Digit| Digit::from_index(self.labels[digit.index()].into());
        let mut moved = Candidates::ALL;
        for cell in Cell::all() {
            let source = self.source(cell.row(), cell.column());
            moved[cell] = marks[source].iter().map(relabel).collect();
        }
        moved
    }

    /// The cell whose content ends up in this row and column.
    #[inline]
    fn source(&self, row: usize, column: usize) -> Cell {
        let (row, column) = (usize::from(self.rows[row]), usize::from(self.columns[column]));
        Cell::from_index(if self.transposed { 9 * column + row } else { 9 * row + column })
    }
}

/// The numbers from 0 up.
pub(crate) fn in_order<const N: usize>() -> [u8; N] {
    array::from_fn(|place| place as u8)
}

/// An order of `size` lines that keeps each `chute` of so many together.
#[inline(always)]
pub(crate) fn draw_lines<const N: usize>(
    size: usize,
    chute: usize,
    random: &mut Random,
) -> [u8; N] {
    let (mut lines, mut chutes) = (in_order(), in_order::<N>());
    random.shuffle(&mut chutes[..size / chute]);
    for (lines, number) in lines[..size].chunks_mut(chute).zip(chutes) {
        lines.iter_mut().zip(number * chute as u8..).for_each(|(place, line)| *place = line);
        random.shuffle(lines);
    }
    lines
}

fn invert(permutation: [u8; 9]) -> [u8; 9] {
    let mut inverse = [0; 9];
    for (place, item) in (0..).zip(permutation) {
        inverse[usize::from(item)] = place;
    }
    inverse
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grid::{CellSet, House};

    const PUZZLE: &str =
        ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";

    fn series() -> impl Iterator<Item = Transform> {
        (0..200).map(|index| Transform::random(1, index))
    }

    #[test]
    fn houses_stay_houses() {
        let houses: HashSet<CellSet> = House::all().map(House::cells).collect();
        for transform in series() {
            let source = |cell: Cell| transform.source(cell.row(), cell.column());
            let moved = houses.iter().map(|house| house.iter().map(source).collect());
            assert_eq!(moved.collect::<HashSet<CellSet>>(), houses);
        }
    }

    #[test]
    fn the_inverse_undoes() {
        let puzzle: Grid = PUZZLE.parse().unwrap();
        assert_eq!(Transform::IDENTITY.apply(&puzzle), puzzle);
        for transform in series() {
            assert_ne!(transform.apply(&puzzle), puzzle);
            assert_eq!(transform.inverse().apply(&transform.apply(&puzzle)), puzzle);
        }
    }

    #[test]
    fn pencil_marks_move_like_digits() {
        let puzzle: Grid = PUZZLE.parse().unwrap();
        for transform in series() {
            let moved = transform.apply_to_candidates(&Candidates::from(&puzzle));
            assert_eq!(moved, Candidates::from(&transform.apply(&puzzle)));
        }
    }

    #[test]
    fn every_order_of_lines_is_drawn() {
        let mut random = Random::new(2, 0);
        let orders: HashSet<_> = (0..20_000).map(|_| draw_lines::<9>(9, 3, &mut random)).collect();
        assert_eq!(orders.len(), 1296);
    }
}
