//! All the rules of one puzzle, as a sweep of the lanes applies them.

use std::iter::zip;

use fearless_simd::prelude::*;

use super::choice::SlotRanking;
use super::sums::Sums;
use super::tables::SlotTables;
use crate::bits::{Bits, bits};
use crate::variant::constraint::RulePart;
use crate::variant::propagator::{CellRelation, DigitCounts, LaneBoards, Propagator};

#[derive(Clone, Default)]
pub struct LaneRules {
    pub size: usize,
    /// For each cell, the digits that it may ever have.
    pub digits: Vec<u16>,
    /// The cells of each house, one house after the other.
    pub houses: Vec<u8>,
    /// The cheapest come first.
    pub propagators: Vec<Propagator>,
}

impl LaneRules {
    pub fn new(tables: &SlotTables, sums: &Sums, constraints: &[RulePart]) -> Self {
        let (size, area) = (tables.size, tables.area());
        let mut houses = Vec::from_iter(tables.members[area..].iter().map(|&cell| cell as u8));
        let of_cages = parts_of(tables, sums);
        let parts = || constraints.iter().chain(&of_cages);
        let (mut digits, mut peers) = (vec![u16::MAX; area], vec![Bits::EMPTY; area]);
        let mut add_peers =
            |cells: Bits| cells.iter().for_each(|it| peers[usize::from(it)] |= cells);
        houses
            .chunks(size)
            .for_each(|house| add_peers(house.iter().map(|&it| it.into()).collect()));
        for part in parts() {
            match part {
                RulePart::Digits(cell, allowed) => digits[*cell] &= allowed,
                RulePart::Distinct(cells) => add_peers(cells.iter().map(|&it| it as u16).collect()),
                _ => {}
            }
        }
        let differ = |one: usize, other: usize| peers[one].contains(other as u16);
        let mut propagators = Vec::new();
        for part in parts().chain(&grand_total(constraints, area)) {
            match part {
                RulePart::Distinct(cells) if cells.len() == size => {
                    houses.extend(cells.iter().map(|&it| it as u8))
                }
                RulePart::Distinct(cells) if tables.has_house_with(cells) => {}
                _ => propagators.extend(strongest(part, tables, &differ)),
            }
        }
        propagators.sort_by_key(Propagator::cost);
        Self { size, digits, houses, propagators }
    }

    /// Applies each rule once, and returns those of the `alive` lanes that do not fail.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        boards: &mut LaneBoards<S>,
        mut alive: u32,
        choice: &mut SlotRanking,
    ) -> u32 {
        for propagator in &self.propagators {
            let failed = propagator.narrow(boards) & alive;
            if failed != 0 {
                alive ^= failed;
                choice.blame_cells(&propagator.cells, failed.count_ones());
            }
        }
        for (first_slot, cells) in
            (self.digits.len()..).step_by(self.size).zip(self.houses.chunks(self.size))
        {
            let house = DigitCounts::of(cells, boards);
            let failed = house.narrow(cells, boards) & alive;
            alive ^= failed;
            for lane in bits(failed) {
                // A digit has no place or two, or else a cell has no digit.
                let digit = (!house.once | house.repeated)[lane].trailing_zeros() as usize;
                let is_empty = |&cell: &usize| boards.cells[cell].0[lane] == 0;
                let cell = || cells.iter().map(|&cell| cell.into()).find(is_empty);
                let slot = (digit < self.size).then_some(first_slot + digit).or_else(cell);
                slot.inspect(|&slot| choice.blame(slot));
            }
        }
        alive
    }
}

/// The propagator of a part. For a long sum, there are several ways to group the cells.
fn strongest(part: &RulePart, tables: &SlotTables, differ: CellRelation) -> Option<Propagator> {
    let any = Propagator::new(part, tables.size, differ, differ)?;
    let by_house = (0..3).filter(|_| any.strength().is_some()).filter_map(|layer| {
        let house = |cell: usize| tables.links[cell].places()[layer].house;
        Propagator::new(part, tables.size, differ, &|one, other| house(one) == house(other))
    });
    let best = by_house.max_by_key(Propagator::strength);
    best.filter(|best| best.strength() >= any.strength()).or(Some(any))
}

/// The moves, the cages and the sums that these imply.
fn parts_of(tables: &SlotTables, sums: &Sums) -> Vec<RulePart> {
    let mut parts = Vec::new();
    for (cell, move_peers) in tables.move_peers.iter().enumerate() {
        let later = move_peers.iter().map(|&peer| usize::from(peer)).filter(|&peer| peer > cell);
        parts.extend(later.map(|peer| RulePart::Distinct(vec![cell, peer])));
    }
    parts.extend(sums.cages().iter().map(|cage| RulePart::Distinct(cage.indices())));
    for sum in sums.all().iter().filter(|sum| sum.len > 0) {
        let weights = (0..).map(|at| if at < sum.added { 1 } else { -1 });
        let terms = zip(sum.cells().iter().map(|&cell| cell.into()), weights).collect();
        parts.extend(sum.total.map(|total| RulePart::Sum(terms, total)));
    }
    parts
}

/// All the plain sums added up. Together they may hold more high or low digits than the houses can.
fn grand_total(parts: &[RulePart], area: usize) -> Option<RulePart> {
    let (mut all, mut totals) = (Vec::new(), Vec::new());
    for part in parts {
        if let RulePart::Sum(terms, total) = part
            && terms.iter().all(|term| term.1 == 1)
        {
            all.extend(terms);
            totals.push(*total);
        }
    }
    (totals.len() > 1 && all.len() <= 2 * area).then(|| RulePart::Sum(all, totals.iter().sum()))
}
