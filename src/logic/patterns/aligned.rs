//! Aligned exclusion: list the ways to fill two or three cells, strike those that repeat a digit
//! in a house or leave nothing for a witness, a cell that sees them all, and remove the
//! candidates that no remaining way uses.

use super::geometry::house_of;
use crate::grid::{Cell, CellSet, DigitSet, HouseKind};
use crate::logic::{Candidate, Deduction, Position, Reason, Search, Technique, Visit};

pub fn pairs(position: &Position, visit: Visit) -> Search {
    each_pair(position, position.cells_with::<2>(), |cells, witnesses| {
        let mut used = [DigitSet::EMPTY; 2];
        for digit in position.candidates(cells[0]) {
            let chosen = [Candidate::new(cells[0], digit)];
            let last = completions(position, chosen, cells[1], witnesses);
            if !last.is_empty() {
                used = [used[0].with(digit), used[1] | last];
            }
        }
        report(position, Technique::AlignedPairExclusion, cells, used, witnesses, visit)
    })
}

/// The third cell is one that could itself be a witness, and sees one of the other two.
pub fn triples(position: &Position, visit: Visit) -> Search {
    let small = position.cells_with::<2>() | position.cells_with::<3>();
    each_pair(position, small, |[first, second], witnesses| {
        let mut thirds = (small & seeing_two(witnesses)).without(first).without(second);
        for cell in [first, second] {
            for kind in [HouseKind::Box, HouseKind::Row, HouseKind::Column] {
                let house = house_of(cell, kind).cells();
                for third in thirds & house {
                    triple(position, [first, second, third], witnesses & third.peers(), visit)?;
                }
                thirds -= house;
            }
        }
        Search::Continue(())
    })
}

fn triple(position: &Position, cells: [Cell; 3], witnesses: CellSet, visit: Visit) -> Search {
    let mut used = [DigitSet::EMPTY; 3];
    for a in position.candidates(cells[0]) {
        let first = Candidate::new(cells[0], a);
        for b in position.candidates(cells[1]) - ruled_out(first, cells[1]) {
            let last =
                completions(position, [first, Candidate::new(cells[1], b)], cells[2], witnesses);
            if !last.is_empty() {
                used = [used[0].with(a), used[1].with(b), used[2] | last];
            }
        }
    }
    report(position, Technique::AlignedTripleExclusion, cells, used, witnesses, visit)
}

/// Each two open cells that both see two or more of `possible` witnesses, with those.
fn each_pair(
    position: &Position,
    possible: CellSet,
    mut found: impl FnMut([Cell; 2], CellSet) -> Search,
) -> Search {
    let mut earlier = CellSet::EMPTY;
    for second in position.open() {
        let seen = possible & second.peers();
        for first in earlier & seeing_two(seen) {
            found([first, second], seen & first.peers())?;
        }
        earlier = earlier.with(second);
    }
    Search::Continue(())
}

/// The cells that see at least two of `cells`.
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for peers in cells.iter().map(Cell::peers) {
        twice |= once & peers;
        once |= peers;
    }
    twice
}

/// What `cell` may take alongside `chosen`.
#[inline]
fn completions<const N: usize>(
    position: &Position,
    chosen: [Candidate; N],
    cell: Cell,
    witnesses: CellSet,
) -> DigitSet {
    let taken: DigitSet = chosen.iter().map(|choice| choice.digit).collect();
    let mut free = position.candidates(cell);
    for choice in chosen {
        free -= ruled_out(choice, cell);
    }
    for left in witnesses.iter().map(|witness| position.candidates(witness) - taken) {
        if left.is_empty() {
            return DigitSet::EMPTY;
        } else if left.single().is_some() {
            free -= left;
        }
    }
    free
}

#[inline]
fn ruled_out(choice: Candidate, cell: Cell) -> DigitSet {
    if choice.cell.peers().contains(cell) { choice.digit.into() } else { DigitSet::EMPTY }
}

#[inline]
fn report<const N: usize>(
    position: &Position,
    technique: Technique,
    cells: [Cell; N],
    used: [DigitSet; N],
    witnesses: CellSet,
    visit: Visit,
) -> Search {
    if cells.map(|cell| position.candidates(cell)) == used {
        return Search::Continue(());
    }
    let unused = cells.into_iter().zip(used).flat_map(|(cell, used)| {
        (position.candidates(cell) - used).iter().map(move |digit| Candidate { cell, digit })
    });
    let reason = Reason::AlignedExclusion { cells: cells.into_iter().collect(), witnesses };
    visit(Deduction::eliminating(technique, reason, unused.collect()))
}
