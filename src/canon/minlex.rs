//! The smallest string that a grid can be turned into.
//!
//! It is built a row at a time. All the arrangements that give the smallest rows so far are kept,
//! each is tried with the rows that may follow, and only the smallest survive. On a typical puzzle
//! few last beyond the first band.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lines::{GridLines, ORDERS, Twins, vector};
use super::prefix::{PackedRow, Prefix, Smallest, SortedColumns};
use super::solved;
use crate::bits::bits;
use crate::grid::Grid;

impl Grid {
    /// The smallest grid, in reading order and with a blank before 1, that any
    /// [`Transform`](crate::Transform) makes of this one.
    ///
    /// Two grids are disguises of each other exactly if their canonical forms are equal. Every
    /// grid has one, even if it breaks the rules or has many solutions.
    ///
    /// ```
    /// use ninefold::{Grid, Transform};
    ///
    /// let puzzle: Grid =
    ///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.".parse()?;
    /// let disguised = Transform::random(7, 0).apply(&puzzle);
    /// assert_eq!(disguised.canonical(), puzzle.canonical());
    /// assert!(puzzle.canonical() <= disguised);
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Grid {
        Minlex::default().of(self).canonical
    }
}

/// What the search finds.
pub struct CanonicalForm {
    pub canonical: Grid,
    /// The number of moves that give it.
    pub moves: u64,
}

impl CanonicalForm {
    /// The number of disguises that leave the grid as it is. Two that lead to its canonical form
    /// differ by one of them, and the digits that it lacks may be relabelled in any way.
    pub fn automorphisms(&self) -> u64 {
        let lacking = 9 - self.canonical.values().iter().fold(0, |most, &it| it.max(most));
        self.moves * (1..=u64::from(lacking)).product::<u64>()
    }
}

/// The search's memory, which is worth keeping from grid to grid.
#[derive(Default)]
pub struct Minlex {
    /// Every arrangement that gives the smallest rows so far.
    prefixes: Vec<Prefix>,
    longer: Vec<Prefix>,
    /// Each prefix and line that may give the next row.
    sketches: Vec<(u32, u32, SortedColumns)>,
    rivals: Vec<Prefix>,
}

/// The grid that is searched.
struct SearchedGrid<S> {
    simd: S,
    lines: GridLines,
    twins: Twins,
    /// Whether a line repeats a digit. Then only labelling it tells how good a row is.
    repeats: bool,
}

impl Minlex {
    pub fn of(&mut self, grid: &Grid) -> CanonicalForm {
        let is_solved = grid.clue_count() == 81 && grid.solves(&Grid::EMPTY);
        self.search(grid, is_solved)
    }

    fn search(&mut self, grid: &Grid, is_solved: bool) -> CanonicalForm {
        dispatch!(Level::new(), simd => {
            let lines = GridLines::of(simd, grid);
            let grid = SearchedGrid { simd, twins: lines.twins(simd), repeats: lines.repeat_a_digit(simd), lines };
            let mut canonical = Grid::EMPTY;
            let rows = canonical.values_mut().as_chunks_mut().0;
            if is_solved {
                solved::open(&grid.lines, &mut self.prefixes);
                rows[0] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
            } else {
                self.open(&grid);
            }
            for row in &mut rows[usize::from(is_solved)..] {
                *row = self.add_row(&grid).spelled();
            }
            CanonicalForm { canonical, moves: self.prefixes.len() as u64 * grid.twins.orders() }
        })
    }

    /// Chooses the first row and the order of the stacks: the fewer clues on the left, the better.
    #[inline(always)]
    fn open<S: Simd>(&mut self, grid: &SearchedGrid<S>) {
        let clues =
            [grid.lines.clues_by_third(grid.simd, 0), grid.lines.clues_by_third(grid.simd, 1)];
        let mut shapes =
            [vector(grid.simd, [0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 64, 64, 64, 64, 64, 64]); 2];
        for (shape, [a, b, c]) in shapes.iter_mut().zip(clues) {
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            *shape |= low << 4 | (a + b + c - low - high) << 2 | high;
        }
        let best = shapes[0].min(shapes[1]).reduce_min();
        let hopeful =
            shapes[0].simd_eq(best).to_bitmask() | shapes[1].simd_eq(best).to_bitmask() << 9;
        let hopeful = if grid.repeats { (1 << 18) - 1 } else { hopeful as u32 };
        self.prefixes.clear();
        for line in bits(grid.twins.first_of_each(hopeful)) {
            let [a, b, c] = [0, 1, 2].map(|third| clues[line / 9 % 2][third][line % 9]);
            // `before` has a bit for each of the `ORDERS` in which `first` comes before `second`.
            let breaking = |before: u32, first: u8, second: u8| {
                (before * u32::from(first > second)) | ((before ^ 63) * u32::from(first < second))
            };
            let unfit =
                breaking(0b01_0011, a, b) | breaking(0b00_0111, a, c) | breaking(0b00_1101, b, c);
            for order in bits(if grid.repeats { 63 } else { unfit ^ 63 }) {
                self.prefixes.push(Prefix::new(line, ORDERS[order]));
            }
        }
    }

    /// Finds the smallest next row, and keeps the arrangements that give it.
    #[inline(always)]
    fn add_row<S: Simd>(&mut self, grid: &SearchedGrid<S>) -> PackedRow {
        let SearchedGrid { simd, lines: GridLines(lines), twins, repeats } = grid;
        let mut least = PackedRow::LAST;
        self.sketches.clear();
        for (index, prefix) in (0..).zip(&self.prefixes) {
            for line in bits(twins.first_of_each(prefix.open())) {
                let sketch = prefix.sketch(*simd, &lines[line]);
                least = least.min(sketch.row());
                self.sketches.push((index, line as u32, sketch));
            }
        }
        let mut best = Smallest::below(PackedRow::LAST, &mut self.longer);
        for some in self.sketches.chunks(32) {
            let is_hopeful = |(at, &(.., sketch)): (usize, &(_, _, SortedColumns))| {
                u32::from(repeats | (sketch.row() == least)) << at
            };
            for at in bits(some.iter().enumerate().map(is_hopeful).sum()) {
                let (index, line, mut sketch) = some[at];
                let mut prefix = self.prefixes[index as usize].with_line(line as usize);
                let line = &lines[line as usize];
                loop {
                    let (longer, row) =
                        prefix.labelled(*simd, (line, sketch), *repeats, &mut self.rivals);
                    best.consider(row, || longer);
                    let Some(rival) = self.rivals.pop() else { break };
                    (prefix, sketch) = (rival, rival.sketch(*simd, line));
                }
            }
        }
        let row = best.key;
        std::mem::swap(&mut self.prefixes, &mut self.longer);
        row
    }
}

#[cfg(test)]
mod tests {
    use super::Minlex;
    use crate::canon::samples;
    use crate::grid::{Grid, Transform};
    use crate::random::Random;

    /// Shows `visit` the cell that each cell is taken from, in every move.
    fn each_move(mut visit: impl FnMut(&dyn Fn(usize) -> usize)) {
        let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let order = |code: usize| -> [usize; 9] {
            let [chutes, inner @ ..] = [1, 6, 36, 216].map(|unit| threes[code / unit % 6]);
            std::array::from_fn(|line| 3 * chutes[line / 3] + inner[line / 3][line % 3])
        };
        let orders: Vec<_> = (0..1296).map(order).collect();
        for (down, across) in [(9, 1), (1, 9)] {
            for rows in &orders {
                for columns in &orders {
                    visit(&|at| down * rows[at / 9] + across * columns[at % 9]);
                }
            }
        }
    }

    /// The definition: every move, with the digits labelled in order of appearance.
    fn brute_force(grid: &Grid) -> Grid {
        let mut best = [9; 81];
        each_move(|source| keep_if_smaller(&mut best, |at| grid.values()[source(at)]));
        Grid::from_values(best).unwrap()
    }

    /// The definition: every move that a relabelling undoes, once for each that does.
    fn automorphisms_by_brute_force(grid: &Grid) -> u64 {
        let mut count = 0;
        each_move(|source| {
            let (mut new, mut old) = ([None; 10], [None; 10]);
            (new[0], old[0]) = (Some(0), Some(0));
            let is_kept = (0..81).all(|at| {
                let (from, to) = (grid.values()[source(at)], grid.values()[at]);
                *new[usize::from(from)].get_or_insert(to) == to
                    && *old[usize::from(to)].get_or_insert(from) == from
            });
            if is_kept {
                count += (1..=new.iter().filter(|it| it.is_none()).count() as u64).product::<u64>();
            }
        });
        count
    }

    /// The clues of `grid` on whole orbits of `transform`, which then leaves them as they are.
    fn symmetric(grid: &Grid, transform: &Transform) -> Grid {
        let mut result = Grid::EMPTY;
        for (cell, digit) in grid.clues() {
            let mut clue = Grid::EMPTY;
            clue.set(cell, Some(digit));
            let (mut more, mut image) = (result, clue);
            let fits = loop {
                let (cell, digit) = image.clues().next().unwrap();
                if more.get(cell).is_some() {
                    break image == clue && more != result;
                }
                more.set(cell, Some(digit));
                image = transform.apply(&image);
            };
            result = if fits { more } else { result };
        }
        result
    }

    #[test]
    fn automorphisms_are_those_that_brute_force_finds() {
        let mut random = Random::new(6, 0);
        let mut seeded = std::iter::repeat_with(|| {
            let grid = samples::thinned(&samples::solved(&mut random), 40, &mut random);
            symmetric(&grid, &Transform::draw(&mut random))
        });
        let seeded: Vec<_> = seeded.by_ref().filter(|it| it.clue_count() > 11).take(10).collect();
        let telling = samples::patterns().skip(4).chain(samples::random_grids(4));
        for (place, grid) in seeded.into_iter().chain(telling).enumerate() {
            let count = Minlex::default().of(&grid).automorphisms();
            assert_eq!(count, automorphisms_by_brute_force(&grid), "{grid}");
            assert!(count > 1 || place >= 10, "{grid}");
        }
        assert_eq!(Minlex::default().of(&Grid::EMPTY).automorphisms(), 3_359_232 * 362_880);
    }

    fn keep_if_smaller(best: &mut [u8; 81], value: impl Fn(usize) -> u8) {
        let (mut labels, mut given, mut smaller) = ([0; 10], 0, false);
        let mut at = 0;
        while at < 81 {
            let value = usize::from(value(at));
            if value != 0 && labels[value] == 0 {
                given += 1;
                labels[value] = given;
            }
            if !smaller && labels[value] > best[at] {
                return;
            }
            smaller |= labels[value] < best[at];
            best[at] = labels[value];
            at += 1;
        }
    }

    #[test]
    fn it_is_the_smallest_of_all_disguises() {
        for grid in samples::random_grids(24) {
            assert_eq!(grid.canonical(), brute_force(&grid), "{grid}");
        }
    }

    #[test]
    fn no_disguise_changes_it_or_is_smaller() {
        let mut random = Random::new(1, 0);
        for grid in samples::grids(3_000) {
            let (canonical, disguise) =
                (grid.canonical(), Transform::draw(&mut random).apply(&grid));
            assert_eq!(disguise.canonical(), canonical, "{grid}");
            assert_eq!(canonical.canonical(), canonical, "{grid}");
            assert!(canonical <= disguise, "{grid}");
        }
    }

    #[test]
    fn the_short_cut_for_solved_grids_agrees_with_the_search() {
        let mut random = Random::new(2, 0);
        let solved = std::iter::repeat_with(|| samples::solved(&mut random)).take(100);
        for grid in solved.chain(samples::patterns().filter(|grid| grid.solves(&Grid::EMPTY))) {
            let [short, long] = [true, false].map(|it| Minlex::default().search(&grid, it));
            assert_eq!((short.canonical, short.moves), (long.canonical, long.moves));
        }
    }
}
