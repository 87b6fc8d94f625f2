//! The smallest string that a grid can be turned into.
//!
//! It is built a row at a time. All the arrangements that give the smallest rows so far are kept,
//! each is tried with the rows that may follow, and only the smallest survive. On a typical puzzle
//! few last beyond the first band.

use super::lines::{GridLines, ORDERS, Twins, sorted};
use super::prefix::{PackedRow, Prefix, Smallest};
use super::solved;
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
        let mut search = MinlexSearch::new(self);
        let first_row = if self.solves(&Grid::EMPTY) {
            solved::open(&search.lines, &mut search.prefixes)
        } else {
            search.open()
        };
        let mut canonical = Grid::EMPTY;
        for (index, values) in canonical.values_mut().chunks_exact_mut(9).enumerate() {
            spell(if index == 0 { first_row } else { search.add_row() }, values);
        }
        canonical
    }
}

fn spell(row: PackedRow, values: &mut [u8]) {
    for (place, value) in values.iter_mut().enumerate() {
        *value = (row >> (32 - 4 * place)) as u8 & 15;
    }
}

struct MinlexSearch {
    lines: GridLines,
    twins: Twins,
    /// Whether a line repeats a digit. Then only labelling it tells how good a row is.
    repeats: bool,
    /// Every arrangement that gives the smallest rows so far.
    prefixes: Vec<Prefix>,
    longer: Vec<Prefix>,
    /// The prefixes and lines that look best for the next row.
    moves: Vec<(usize, usize)>,
}

impl MinlexSearch {
    fn new(grid: &Grid) -> Self {
        let lines = GridLines::of(grid);
        Self {
            twins: lines.twins(),
            repeats: lines.repeat_a_digit(),
            lines,
            prefixes: Vec::with_capacity(10),
            longer: Vec::with_capacity(10),
            moves: Vec::with_capacity(32),
        }
    }

    /// Finds the first row and the order of the stacks: the fewer clues on the left, the better.
    fn open(&mut self) -> PackedRow {
        let shape = |[a, b, c]: [u8; 3]| u32::from_be_bytes([0, a, b, c]);
        let clues: [[u8; 3]; 18] = std::array::from_fn(|line| self.lines.clues_by_third(line));
        let shapes = clues.map(|clues| shape(sorted(clues)));
        let best = shapes.into_iter().fold(u32::MAX, u32::min);
        let hopeful = (0..18).fold(0, |lines, line| {
            lines | u32::from(self.repeats | (shapes[line] == best)) << line
        });
        for line in members(self.twins.first_of_each(hopeful)) {
            for order in ORDERS {
                if self.repeats || shape(order.map(|stack| clues[line][usize::from(stack)])) == best
                {
                    self.prefixes.push(Prefix::new(line, order));
                }
            }
        }
        self.add_row()
    }

    /// Finds the smallest next row, and keeps the arrangements that give it.
    fn add_row(&mut self) -> PackedRow {
        self.shortlist();
        let mut best = Smallest::new(&mut self.longer);
        for &(prefix, line) in &self.moves {
            let found = &mut |row, longer: &Prefix| best.offer(row, || *longer);
            self.prefixes[prefix].extend(line, &self.lines.0[line], found);
        }
        let row = best.row();
        std::mem::swap(&mut self.prefixes, &mut self.longer);
        row
    }

    fn shortlist(&mut self) {
        let mut best = Smallest::new(&mut self.moves);
        for (index, prefix) in self.prefixes.iter().enumerate() {
            for line in members(self.twins.first_of_each(prefix.open())) {
                let sketch = if self.repeats { 0 } else { prefix.sketch(&self.lines.0[line]) };
                best.offer(sketch, || (index, line));
            }
        }
    }
}

fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

#[cfg(test)]
mod tests {
    use crate::canon::samples;
    use crate::grid::{Grid, Transform};
    use crate::random::Random;

    /// The definition: every move, with the digits labelled in order of appearance.
    fn brute_force(grid: &Grid) -> Grid {
        let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let order = |code: usize| -> [usize; 9] {
            let [chutes, inner @ ..] = [1, 6, 36, 216].map(|unit| threes[code / unit % 6]);
            std::array::from_fn(|line| 3 * chutes[line / 3] + inner[line / 3][line % 3])
        };
        let orders: Vec<_> = (0..1296).map(order).collect();
        let mut best = [9; 81];
        for (down, across) in [(9, 1), (1, 9)] {
            for rows in &orders {
                for columns in &orders {
                    let value =
                        |at: usize| grid.values()[down * rows[at / 9] + across * columns[at % 9]];
                    keep_if_smaller(&mut best, value);
                }
            }
        }
        Grid::from_values(best).unwrap()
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
            let mut search = super::MinlexSearch::new(&grid);
            let mut values = [0; 81];
            super::spell(search.open(), &mut values[..9]);
            values[9..].chunks_mut(9).for_each(|row| super::spell(search.add_row(), row));
            assert_eq!(grid.canonical().values(), &values);
        }
    }
}
