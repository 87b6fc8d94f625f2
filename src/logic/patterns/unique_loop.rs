//! Unique rectangles and loops.
//!
//! Take open cells that all allow the digits A and B, such that every house has none of them or
//! two, coloured so that the two always differ. If a solution filled them with A and B alone,
//! swapping the two would give another. So one of them takes some other, extra candidate.
//!
//! Every cell must still allow both digits. That keeps the swap within a puzzle's pencil marks.

use super::geometry::{common_peers, shared_houses};
use super::naked_subset;
use crate::grid::{Cell, CellSet, DigitSet, House};
use crate::logic::{
    CandidateSet, Deduction, Escape, Flow, Position, Reason, Subset, Technique, Visit,
};

/// Reports loops by their first cell with two candidates, not by size or type.
pub fn find(position: &Position, visit: Visit) -> Flow {
    let bivalue = position.cells_with::<2>();
    let mut earlier = CellSet::EMPTY;
    for start in bivalue {
        let digits = position.candidates(start);
        let pool = digits.iter().fold(!earlier, |pool, digit| pool & position.places(digit));
        let finder = Finder { position, digits, pool, bivalue };
        finder.grow(Partial::default().with(start, 0), visit)?;
        earlier = earlier.with(start);
    }
    Flow::Continue(())
}

/// Part of a loop: its cells, and for each colour a bit for each house that holds it.
#[derive(Clone, Copy, Default)]
struct Partial {
    cells: CellSet,
    houses: [u32; 2],
}

impl Partial {
    fn with(mut self, cell: Cell, colour: usize) -> Self {
        self.cells = self.cells.with(cell);
        self.houses[colour] |= house_bits(cell);
        self
    }

    /// A house with one cell of the loop, and the colour that it lacks.
    fn gap(self) -> Option<(House, usize)> {
        let index = (self.houses[0] ^ self.houses[1]).checked_ilog2()?;
        Some((House::from_index(index as usize), (self.houses[0] >> index & 1) as usize))
    }
}

fn house_bits(cell: Cell) -> u32 {
    cell.houses().iter().fold(0, |bits, house| bits | 1 << house.index())
}

/// The search for the loops on two digits among the cells of `pool`.
struct Finder<'a> {
    position: &'a Position,
    digits: DigitSet,
    pool: CellSet,
    bivalue: CellSet,
}

impl Finder<'_> {
    /// Always filling one particular gap meets each loop exactly once.
    fn grow(&self, partial: Partial, visit: Visit) -> Flow {
        let Some((house, colour)) = partial.gap() else {
            return self.escapes(partial.cells, visit);
        };
        for cell in (self.pool & house.cells()) - partial.cells {
            let carriers = partial.cells.with(cell) - self.bivalue;
            if partial.houses[colour] & house_bits(cell) == 0
                && (carriers.len() <= 2 || self.extras(carriers).single().is_some())
            {
                self.grow(partial.with(cell, colour), visit)?;
            }
        }
        Flow::Continue(())
    }

    fn extras(&self, carriers: CellSet) -> DigitSet {
        self.position.digits_in(carriers) - self.digits
    }

    /// Reports what follows from the extras of a whole loop, by type.
    fn escapes(&self, cells: CellSet, visit: Visit) -> Flow {
        let Self { position, digits, .. } = *self;
        let mut found = |escape, eliminations| {
            let reason = Reason::UniqueLoop { cells, digits, escape };
            Deduction::eliminating(Technique::UniqueLoop, reason, eliminations).report(visit)
        };
        let carriers = cells - self.bivalue;
        if let Some(cell) = carriers.single() {
            return found(Escape::OneCell(cell), position.select(carriers, digits));
        }
        let extras = self.extras(carriers);
        match extras.single() {
            Some(digit) => {
                found(Escape::OneDigit(digit), position.select(common_peers(carriers), extras))?;
            }
            None => self.subsets(carriers, &mut found)?,
        }
        for digit in digits {
            let locks = |&house: &House| position.places_in(house, digit) == carriers;
            if let Some(house) = shared_houses(carriers).find(locks) {
                let eliminations = position.select(carriers, digits.without(digit));
                found(Escape::Locked { house, digit }, eliminations)?;
            }
        }
        Flow::Continue(())
    }

    /// Type 3. As on the rating scale, a subset is no smaller than the set of extras, and is
    /// sought only while it is the smaller part of its house.
    fn subsets(
        &self,
        carriers: CellSet,
        found: &mut impl FnMut(Escape, CandidateSet) -> Flow,
    ) -> Flow {
        let (position, extras) = (self.position, self.extras(carriers));
        let shared =
            carriers.iter().fold(extras, |shared, cell| shared & position.candidates(cell));
        for size in extras.len()..=4 {
            for house in shared_houses(carriers) {
                let open = (position.open() & house.cells()).len();
                if 2 * size <= open {
                    naked_subset::around(position, house, carriers, extras, shared, size, found)?;
                }
                if 2 * size < open {
                    self.hidden_subsets(house, carriers, size, found)?;
                }
            }
        }
        Flow::Continue(())
    }

    /// The carriers cannot both take loop digits, so for those they count as one place.
    fn hidden_subsets(
        &self,
        house: House,
        carriers: CellSet,
        size: usize,
        found: &mut impl FnMut(Escape, CandidateSet) -> Flow,
    ) -> Flow {
        let position = self.position;
        let spare = position.digits_in(house.cells()) - position.digits_in(carriers);
        for more in subsets_of(spare).filter(|more| more.len() + 2 == size) {
            let digits = self.digits | more;
            let cells = position.select(house.cells() - carriers, digits).cells();
            if cells.len() + 1 == size {
                let subset = Subset { house, cells, digits };
                found(Escape::HiddenSubset(subset), position.select(cells, !digits))?;
            }
        }
        Flow::Continue(())
    }
}

/// Every subset of `set`, in rising order of bits.
fn subsets_of(set: DigitSet) -> impl Iterator<Item = DigitSet> {
    std::iter::successors(Some(DigitSet::EMPTY), move |&last| {
        (last != set).then(|| DigitSet::from_bits(last.bits().wrapping_sub(set.bits())) & set)
    })
}
