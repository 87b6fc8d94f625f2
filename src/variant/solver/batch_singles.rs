//! Filling in the singles of many puzzles at once, one in each lane of a vector.
//!
//! That finishes most puzzles, and the search takes the others from there. A lane goes through the
//! same states whatever the others hold, so no result depends on the batch.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use super::tables::SlotTables;
use crate::bits::bits;
use crate::variant::puzzle::Variant;

pub const LANES: usize = 32;
/// Fewer puzzles are done sooner one by one.
const FEWEST: usize = 4;

/// How far singles took a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SinglesResult {
    Solved,
    Stuck,
    Contradiction,
}

#[derive(Clone, Default)]
pub struct BatchSingles {
    /// For each cell, its candidates in each puzzle.
    cells: Vec<[u16; LANES]>,
    /// The same for its region, where the puzzles have regions.
    regions: Vec<[u16; LANES]>,
    /// For each region, the cells that it has in any puzzle.
    spans: [Vec<u16>; 16],
    is_broken: [u16; LANES],
}

impl BatchSingles {
    /// Whether two puzzles can share the vectors: their digits fit, and singles are worth a try.
    pub fn can_share(one: &Variant, other: &Variant) -> bool {
        let kind = |it: &Variant| (it.rules.fixed_part(), it.rules.has_regions());
        let has_only_houses = |it: &Variant| !it.rules.has_cages() && !it.rules.has_constraints();
        kind(one) == kind(other)
            && one.rules.size() <= 16
            && has_only_houses(one)
            && has_only_houses(other)
    }

    /// Whether a group is worth the vectors. Jigsaws always take them, because they find more there
    /// than the search does, and no result may depend on the size of the group.
    pub fn is_worthwhile(group: &[&Variant]) -> bool {
        Self::can_share(group[0], group[0])
            && (group.len() >= FEWEST || group[0].rules.has_regions())
    }

    /// Fills in the singles of up to [`LANES`] puzzles. The tables are those of any of them.
    pub fn fill_singles(&mut self, tables: &SlotTables, puzzles: &[&Variant]) {
        self.load(tables, puzzles);
        dispatch!(Level::new(), simd => self.sweep(simd, tables));
    }

    /// Writes what a puzzle has come to, with 0 in the cells that are still open.
    pub fn unload(&self, lane: usize, values: &mut Vec<u8>) -> SinglesResult {
        values.clear();
        values.extend(self.cells.iter().map(|cell| cell[lane % LANES] as u8));
        match self.is_broken[lane] {
            0 if values.contains(&0) => SinglesResult::Stuck,
            0 => SinglesResult::Solved,
            _ => SinglesResult::Contradiction,
        }
    }

    fn load(&mut self, tables: &SlotTables, puzzles: &[&Variant]) {
        let all = u16::MAX >> (16 - tables.size);
        let digits_of = |value| if value == 0 { all } else { (1_u32 << (value - 1)) as u16 };
        let options: [u16; 32] = std::array::from_fn(digits_of);
        self.cells.clear();
        self.cells.resize(tables.area(), [0; LANES]);
        self.regions.clear();
        self.regions.resize(puzzles[0].rules.regions.len(), [0; LANES]);
        let mut seen = [0; 256];
        for (lane, puzzle) in (0..LANES).zip(puzzles) {
            for (cell, value) in self.cells.iter_mut().zip(puzzle.givens.values()) {
                cell[lane] = options[usize::from(value % 32)];
            }
            for ((cell, seen), &region) in
                self.regions.iter_mut().zip(&mut seen).zip(&puzzle.rules.regions)
            {
                (cell[lane], *seen) = (region.into(), *seen | 1 << region);
            }
        }
        self.spans.iter_mut().for_each(Vec::clear);
        for (cell, &seen) in (0..).zip(&seen[..self.regions.len()]) {
            bits(seen).for_each(|region| self.spans[region].push(cell));
        }
    }

    /// Sweeps the houses until nothing changes, and leaves each cell's value in its place.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, tables: &SlotTables) {
        let (size, none) = (tables.size, u16x32::splat(simd, 0));
        let mut pass = SinglesPass { simd, cells: &mut self.cells, changed: none, broken: none };
        loop {
            for house in 0..tables.houses() {
                let is_region = |&number: &usize| number < size && !self.regions.is_empty();
                match house.checked_sub(2 * size).filter(is_region) {
                    None => pass.house(
                        tables.cells_of(house),
                        #[inline(always)]
                        |_| !none,
                    ),
                    Some(region) => pass.house(
                        &self.spans[region],
                        #[inline(always)]
                        |cell| {
                            let regions = u16x32::simd_from(simd, self.regions[cell]);
                            regions.simd_eq(region as u16).select(!none, none)
                        },
                    ),
                }
            }
            for (cell, move_peers) in tables.move_peers.iter().enumerate() {
                let digit = single(pass.get(cell));
                for &peer in move_peers {
                    pass.keep(peer.into(), !digit);
                }
            }
            if !self.regions.is_empty() && pass.changed.simd_eq(0).all_true() {
                for region in 0..size as u16 {
                    pass.crossings(size, &self.regions, region);
                }
            }
            if std::mem::replace(&mut pass.changed, none).simd_eq(0).all_true() {
                break;
            }
        }
        for cell in 0..tables.area() {
            let (options, mut value) = (pass.get(cell), none);
            pass.broken |= options.simd_eq(0).select(!none, none);
            for digit in 0..size as u16 {
                value = options.simd_eq(1 << digit).select(none + (digit + 1), value);
            }
            pass.cells[cell] = value.into();
        }
        self.is_broken = pass.broken.into();
    }
}

struct SinglesPass<'a, S: Simd> {
    simd: S,
    cells: &'a mut [[u16; LANES]],
    changed: u16x32<S>,
    /// Not zero for a puzzle that has a digit twice in a house.
    broken: u16x32<S>,
}

impl<S: Simd> SinglesPass<'_, S> {
    #[inline(always)]
    fn get(&self, cell: usize) -> u16x32<S> {
        u16x32::simd_from(self.simd, self.cells[cell])
    }

    #[inline(always)]
    fn keep(&mut self, cell: usize, allowed: u16x32<S>) {
        let options = self.get(cell);
        self.changed |= options & !allowed;
        self.cells[cell] = (options & allowed).into();
    }

    /// Removes the digits that a region and a line must have where they cross from the rest of
    /// both.
    #[inline(always)]
    fn crossings(&mut self, size: usize, regions: &[[u16; LANES]], region: u16) {
        let (simd, none) = (self.simd, u16x32::splat(self.simd, 0));
        for [across, along] in [[size, 1], [1, size]] {
            let (mut inside, mut outside) = ([none; 16], [none; 16]);
            let [mut once, mut twice, mut claimed] = [none; 3];
            for line in 0..size {
                for cell in (line * across..).step_by(along).take(size) {
                    let is_member = u16x32::simd_from(simd, regions[cell]).simd_eq(region);
                    inside[line] |= is_member.select(self.get(cell), none);
                    outside[line] |= is_member.select(none, self.get(cell));
                }
                (twice, once) = (twice | once & inside[line], once | inside[line]);
                claimed |= !outside[line];
            }
            for line in 0..size {
                let (within, beyond) = (!claimed | !outside[line], !inside[line] | twice);
                for cell in (line * across..).step_by(along).take(size) {
                    let is_member = u16x32::simd_from(simd, regions[cell]).simd_eq(region);
                    self.keep(cell, is_member.select(within, beyond));
                }
            }
        }
    }

    /// Finds the singles of a house. `is_member` is all ones in the lanes where it has a cell.
    #[inline(always)]
    fn house(&mut self, cells: &[u16], is_member: impl Fn(usize) -> u16x32<S>) {
        let [mut placed, mut once, mut twice] = [u16x32::splat(self.simd, 0); 3];
        for &cell in cells {
            let options = self.get(cell.into()) & is_member(cell.into());
            self.broken |= placed & single(options);
            (placed, twice, once) =
                (placed | single(options), twice | once & options, once | options);
        }
        for &cell in cells {
            let options = self.get(cell.into());
            let free = options & !placed | single(options);
            let hidden = free & !twice;
            let allowed = hidden.simd_eq(0).select(free, hidden);
            self.keep(cell.into(), allowed | !is_member(cell.into()));
        }
    }
}

/// `set` if it has just one digit, and zero otherwise.
#[inline(always)]
fn single<S: Simd>(set: u16x32<S>) -> u16x32<S> {
    (set ^ (set - 1)).saturating_sub(set - 1)
}
