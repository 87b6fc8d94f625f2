//! A plain backtracking solver that shares nothing with the real one.

use ninefold::{Candidates, Cell, Grid};

/// Up to `limit` solutions of a puzzle.
pub fn solutions(marks: &Candidates, limit: usize) -> Vec<Grid> {
    let mut allowed = [[false; 10]; 81];
    for cell in Cell::all() {
        for digit in marks[cell] {
            allowed[cell.index()][usize::from(digit.get())] = true;
        }
    }
    let unused = [[false; 10]; 9];
    let mut search = Search {
        allowed,
        rows: unused,
        columns: unused,
        boxes: unused,
        values: [0; 81],
        found: Vec::new(),
    };
    search.run(limit);
    search.found
}

/// Whether two equal givens share a row, a column or a box.
pub fn has_conflict(givens: &Grid) -> bool {
    let values = givens.values();
    let related = |a: usize, b: usize| a / 9 == b / 9 || a % 9 == b % 9 || box_of(a) == box_of(b);
    (0..81).any(|a| values[a] != 0 && (0..a).any(|b| values[a] == values[b] && related(a, b)))
}

fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

struct Search {
    allowed: [[bool; 10]; 81],
    rows: [[bool; 10]; 9],
    columns: [[bool; 10]; 9],
    boxes: [[bool; 10]; 9],
    values: [u8; 81],
    found: Vec<Grid>,
}

impl Search {
    fn run(&mut self, limit: usize) {
        let mut best = None;
        for cell in (0..81).filter(|&cell| self.values[cell] == 0) {
            let ways = (1..=9).filter(|&digit| self.fits(cell, digit)).count();
            if best.is_none_or(|(fewest, _)| ways < fewest) {
                best = Some((ways, cell));
            }
            if ways <= 1 {
                break;
            }
        }
        let Some((_, cell)) = best else {
            self.found.push(Grid::from_values(self.values).unwrap());
            return;
        };
        for digit in 1..=9 {
            if self.found.len() < limit && self.fits(cell, digit) {
                self.mark(cell, digit, true);
                self.run(limit);
                self.mark(cell, digit, false);
            }
        }
    }

    fn fits(&self, cell: usize, digit: usize) -> bool {
        self.allowed[cell][digit]
            && !self.rows[cell / 9][digit]
            && !self.columns[cell % 9][digit]
            && !self.boxes[box_of(cell)][digit]
    }

    fn mark(&mut self, cell: usize, digit: usize, used: bool) {
        self.values[cell] = if used { digit as u8 } else { 0 };
        self.rows[cell / 9][digit] = used;
        self.columns[cell % 9][digit] = used;
        self.boxes[box_of(cell)][digit] = used;
    }
}
