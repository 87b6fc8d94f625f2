//! Sue de Coq: two or three cells where a line meets a box, the core, have at least two candidates
//! to spare. A wing of other cells in the line and one in the box take different ones of those,
//! and leave none spare. So each digit is used, in the line or the box or both.

use super::geometry::{houses, houses_meeting, subsets};
use super::smallest;
use crate::grid::{CellSet, DigitSet, House, HouseKind};
use crate::logic::{Deduction, Flow, Position, Reason, Subset, Technique, Visit};

pub fn find(position: &Position, visit: Visit) -> Flow {
    let mut found = Vec::new();
    for line in houses(&[HouseKind::Row, HouseKind::Column]) {
        for block in houses_meeting(HouseKind::Box, line.cells()) {
            for cells in subsets(line.cells() & block.cells() & position.open()) {
                let core = Core { position, cells, digits: position.digits_in(cells) };
                if cells.len() < 2 || core.digits.len() < cells.len() + 2 {
                    continue;
                }
                let in_box: Vec<_> = core.wings(block).collect();
                for in_line in core.wings(line) {
                    found.extend(in_box.iter().filter_map(|&other| core.join([in_line, other])));
                }
            }
        }
    }
    smallest::report(found, visit)
}

struct Core<'a> {
    position: &'a Position,
    cells: CellSet,
    digits: DigitSet,
}

impl Core<'_> {
    /// The sets of other cells of `house` that must take some digit of the core.
    fn wings(&self, house: House) -> impl Iterator<Item = Subset> {
        subsets((house.cells() & self.position.open()) - self.cells)
            .map(move |cells| Subset { house, cells, digits: self.position.digits_in(cells) })
            .filter(|&wing| wing.cells.len() > (wing.digits - self.digits).len())
    }

    /// What follows from these wings, and from how many cells, if they leave no digit spare.
    fn join(&self, wings @ [a, b]: [Subset; 2]) -> Option<(usize, Deduction)> {
        let size = self.cells.len() + a.cells.len() + b.cells.len();
        let digits = (self.digits | a.digits).len() + (b.digits - self.digits).len();
        if size != digits
            || !(a.digits & b.digits & self.digits).is_empty()
            || !(a.cells & b.cells).is_empty()
        {
            return None;
        }
        let victims = |wing: Subset, other: Subset| {
            let rest = wing.house.cells() - self.cells - wing.cells;
            self.position.select(rest, wing.digits | (self.digits - other.digits))
        };
        let reason = Reason::SueDeCoq { core: self.cells, wings };
        Some((
            size,
            Deduction::eliminating(Technique::SueDeCoq, reason, victims(a, b) | victims(b, a)),
        ))
    }
}
