//! A puzzle part of the way through.

use super::{Candidate, CandidateSet};
use crate::grid::{Candidates, Cell, CellSet, Digit, DigitSet, Grid, House};

/// The digits placed so far, and the candidates of the open cells both by cell and by digit.
///
/// A filled cell has no candidates, and no candidate sees a placed copy of its digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    by_digit: CandidateSet,
    open: CellSet,
    by_cell: [DigitSet; 81],
    grid: Grid,
    /// Whether the puzzle itself has pencil marks, which no solution may leave.
    is_bound: bool,
}

impl Position {
    /// The position in which the blanks of `grid` may take whatever no peer holds.
    pub fn new(grid: &Grid) -> Self {
        let mut open = CellSet::ALL;
        let mut seen = CandidateSet::EMPTY;
        let mut taken = [DigitSet::EMPTY; 27];
        for (cell, digit) in grid.clues() {
            open = open.without(cell);
            seen[digit] |= cell.peers();
            for house in cell.houses() {
                taken[house.index()] |= digit.into();
            }
        }
        let mut by_digit = CandidateSet::EMPTY;
        for digit in Digit::all() {
            by_digit[digit] = open - seen[digit];
        }
        let mut by_cell = [DigitSet::EMPTY; 81];
        for cell in open {
            let [row, column, block] = cell.houses().map(|house| taken[house.index()]);
            by_cell[cell.index()] = !(row | column | block);
        }
        Self { by_digit, open, by_cell, grid: *grid, is_bound: false }
    }

    /// The position in which each cell with a single mark is filled, and the others keep the
    /// marks that no filled peer rules out.
    pub fn from_marks(marks: &Candidates) -> Self {
        let mut position = Self::new(&marks.givens());
        position.bind(marks);
        position
    }

    /// Removes every candidate that the puzzle's own `marks` lack.
    pub fn bind(&mut self, marks: &Candidates) {
        self.is_bound = true;
        self.restrict(marks);
    }

    /// Removes every candidate that `marks` lacks.
    pub fn restrict(&mut self, marks: &Candidates) {
        for cell in self.open {
            for digit in self.candidates(cell) - marks[cell] {
                self.eliminate(Candidate { cell, digit });
            }
        }
    }

    /// The digits placed so far.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The candidates, in which a filled cell has its digit alone.
    pub fn marks(&self) -> Candidates {
        let mut marks = Candidates::from(self.grid());
        for cell in self.open() {
            marks[cell] = self.candidates(cell);
        }
        marks
    }

    /// The cells not yet filled.
    #[inline]
    pub fn open(&self) -> CellSet {
        self.open
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// Whether placements and eliminations lead from `earlier` to this.
    pub fn follows_from(&self, earlier: &Self) -> bool {
        Cell::all().all(|cell| earlier.options(cell) | self.options(cell) == earlier.options(cell))
            && self.open | earlier.open == earlier.open
    }

    /// The digit of `cell`, or else its candidates.
    fn options(&self, cell: Cell) -> DigitSet {
        self.grid.get(cell).map_or(self.candidates(cell), DigitSet::from)
    }

    /// Whether every candidate is left that the digits allow.
    pub fn is_bare(&self) -> bool {
        self.by_cell == Self::new(&self.grid).by_cell
    }

    /// The open cells in which the puzzle and the digits so far are known to allow `digit`, even
    /// if it has been reasoned away since.
    pub fn lawful_places(&self, digit: Digit) -> CellSet {
        if self.is_bound {
            return self.places(digit);
        }
        self.holders(digit).iter().fold(self.open, |places, holder| places - holder.peers())
    }

    /// The cells that are filled with `digit`.
    pub fn holders(&self, digit: Digit) -> CellSet {
        (!self.open).iter().filter(|&cell| self.grid.get(cell) == Some(digit)).collect()
    }

    /// What `cell` may take; nothing, if it is filled.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.by_cell[cell.index()]
    }

    /// Those of every cell.
    pub fn all_candidates(&self) -> CandidateSet {
        self.by_digit
    }

    /// What any of `cells` may take.
    #[inline]
    pub fn digits_in(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.candidates(cell))
    }

    /// The open cells that may take `digit`.
    #[inline]
    pub fn places(&self, digit: Digit) -> CellSet {
        self.by_digit[digit]
    }

    /// The open cells of `house` that may take `digit`.
    #[inline]
    pub fn places_in(&self, house: House, digit: Digit) -> CellSet {
        self.places(digit) & house.cells()
    }

    /// The candidates for any of `digits` in any of `cells`.
    #[inline]
    pub fn select(&self, cells: CellSet, digits: DigitSet) -> CandidateSet {
        let mut selected = CandidateSet::EMPTY;
        for digit in digits {
            selected[digit] = self.places(digit) & cells;
        }
        selected
    }

    /// The cells that have exactly `COUNT` candidates, from 1 to 9.
    #[inline]
    pub fn cells_with<const COUNT: usize>(&self) -> CellSet {
        // A counter for every cell at once: `at_least[n]` has met more than n candidates.
        let mut at_least = [CellSet::EMPTY; COUNT];
        let mut too_many = CellSet::EMPTY;
        for places in Digit::all().map(|digit| self.places(digit)) {
            too_many |= at_least[COUNT - 1] & places;
            for n in (1..COUNT).rev() {
                at_least[n] |= at_least[n - 1] & places;
            }
            at_least[0] |= places;
        }
        at_least[COUNT - 1] - too_many
    }

    /// Fills a cell, and removes the digit from its peers.
    #[inline]
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for other in std::mem::take(&mut self.by_cell[cell.index()]) {
            self.by_digit[other] -= cell.into();
        }
        self.eliminate_from(cell.peers(), digit);
        self.open -= cell.into();
        self.grid.set(cell, Some(digit));
    }

    #[inline]
    pub fn eliminate(&mut self, Candidate { cell, digit }: Candidate) {
        self.by_cell[cell.index()] -= digit.into();
        self.by_digit[digit] -= cell.into();
    }

    #[inline]
    pub fn eliminate_from(&mut self, cells: CellSet, digit: Digit) {
        for cell in self.places(digit) & cells {
            self.by_cell[cell.index()] -= digit.into();
        }
        self.by_digit[digit] -= cells;
    }
}
