//! Sue de Coq: two or three cells where a line meets a box, the core, have at least two candidates
//! to spare. A wing of other cells in the line and one in the box take different ones of those,
//! and leave none spare. So each digit is used, in the line or the box or both.

use super::geometry::{houses, houses_meeting, subsets};
use crate::grid::{CellSet, DigitSet, House, HouseKind};
use crate::logic::{
    CandidateSet, Explainable, Flow, Grounds, Position, Query, Reason, Step, Subset, Words, say,
};

pub fn find(position: &Position, query: &mut Query) -> Flow {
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
    query.eliminate_by_smallest(found)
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
    fn join(&self, wings @ [a, b]: [Subset; 2]) -> Option<(usize, Reason, CandidateSet)> {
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
        Some((size, SueDeCoq { core: self.cells, wings }.into(), victims(a, b) | victims(b, a)))
    }
}

/// `core` lies where a line meets a box, and `wings` are further cells of each. Together they have
/// just enough candidates, if one that both wings have counts twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SueDeCoq {
    core: CellSet,
    wings: [Subset; 2],
}

impl Explainable for SueDeCoq {
    fn why(&self, step: &Step, words: Words) -> String {
        let (digits, [a, b]) = (step.position.digits_in(self.core), self.wings);
        let [in_line, in_box] = self.wings.map(|wing| words.holding(wing));
        let [for_line, for_box] = [(a, b), (b, a)].map(|(wing, other)| {
            let used = words.and(wing.digits | (digits - other.digits));
            let house = words.house(wing.house);
            say!(words, "{used} in {house}", "{house}的 {used}")
        });
        let (core, digits) = (words.and(self.core), words.and(digits));
        say!(
            words,
            "{core} can hold only {digits}; {in_line}; {in_box}. That leaves no digit to spare, so \
             these cells use up {for_line}, and {for_box}.",
            "{core} 只能填 {digits}；{in_line}；{in_box}。数字恰好填满这些格，占用了{for_line}，以及{for_box}。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Self { core, wings: [a, b] } = *self;
        grounds.add_subset(a.house, a.cells | core);
        grounds.add_subset(b.house, b.cells);
        grounds.pattern = step.position.select(core | a.cells | b.cells, DigitSet::ALL);
        grounds.shaded = a.house.cells() | b.house.cells();
    }
}
