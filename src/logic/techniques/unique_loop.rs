//! Unique rectangles and loops.
//!
//! Take open cells that all allow the digits A and B, such that every house has none of them or
//! two, coloured so that the two always differ. If a solution filled them with A and B alone,
//! swapping the two would give another. So one of them takes some other, extra candidate.
//!
//! Every cell must still allow both digits. That keeps the swap within a puzzle's pencil marks.

use super::escape::Escape;
use super::geometry::{common_peers, houses_meeting, shared_houses};
use super::naked_subset;
use crate::grid::{Cell, CellSet, DigitSet, House, HouseKind};
use crate::logic::{
    CandidateSet, Explainable, Flow, Grounds, Position, Query, Step, Subset, Words, say,
};

/// Reports the shortest loops first, and those of one length by type.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let mut found = Vec::new();
    each(position, &mut |it, eliminations| {
        found.push((it, eliminations));
        Flow::Continue(())
    })?;
    found.sort_by_key(|(it, _)| (it.cells.len(), it.escape.number()));
    found.into_iter().try_for_each(|(it, eliminations)| query.eliminate(it, eliminations))
}

/// Receives a loop and its eliminations, of which there may be none.
type OnLoop<'a> = &'a mut dyn FnMut(UniqueLoop, CandidateSet) -> Flow;

/// Meets the loops in the order of their first cell with two candidates, and allocates nothing.
pub fn each(position: &Position, visit: OnLoop) -> Flow {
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
    fn grow(&self, partial: Partial, visit: OnLoop) -> Flow {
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
    fn escapes(&self, cells: CellSet, visit: OnLoop) -> Flow {
        let Self { position, digits, .. } = *self;
        let mut found = |escape, victims| visit(UniqueLoop { cells, digits, escape }, victims);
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

/// If `cells` held only the two `digits`, these could be swapped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UniqueLoop {
    pub cells: CellSet,
    digits: DigitSet,
    pub escape: Escape,
}

impl Explainable for UniqueLoop {
    fn title(&self, name: &'static str, words: Words) -> String {
        let rectangle = words.pick("Unique rectangle", "唯一矩形");
        self.escape.title(if self.cells.len() == 4 { rectangle } else { name }, words)
    }

    fn why(&self, step: &Step, words: Words) -> String {
        let way_out = self.escape.text(step.position.select(self.cells, !self.digits), words);
        let (cells, digits) = (words.and(self.cells), words.and(self.digits));
        say!(
            words,
            "If {cells} held only {digits}, swapping those would give a second solution. {way_out}",
            "若 {cells} 只填 {digits}，两数互换就会得到第二个解。{way_out}"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        grounds.add_cells(self.cells);
        grounds.add_houses(houses_meeting(HouseKind::Box, self.cells));
        grounds.pattern = step.position.select(self.cells, self.digits);
        self.escape.add_to(grounds, &step.position);
    }
}
