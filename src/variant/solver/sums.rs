//! The cages of a puzzle, and the sums that its houses imply.
//!
//! Some houses that share no cell are a *zone*, whose total is known. Less the cages within it,
//! that is the total of the cells that remain. A cage that lies across its edge may count with its
//! cells inside, or with its sum less its cells outside.

use super::position::SlotPosition;
use super::sum::Sum;
use super::tables::SlotTables;
use crate::variant::cages::{Cages, NO_SUM, triangle};

/// An implied sum of more cells seldom removes a candidate, unless its digits differ.
const MOST_IMPLIED: usize = 5;
const NO_CAGE: u16 = u16::MAX;

#[derive(Clone, Default)]
pub struct Sums {
    /// The cages come first. Sums whose places differ by 128 share a bit of `CellLinks::sums`.
    all: Vec<Sum>,
    /// Where the sums of each stage end, and the last stage that is in use.
    ends: Vec<usize>,
    stage: usize,
    cages: Cages,
    cage_of: Vec<u16>,
    /// For each cell, a bit for each of its houses.
    houses: Vec<u128>,
    /// The zone's houses, and how many of its cells each cage has.
    zone: u128,
    inside: Vec<u8>,
    uncaged: usize,
}

impl Sums {
    /// Starts on a puzzle with these cages. The implied sums are kept unless the tables are new.
    pub fn set_rules(&mut self, cages: &Cages, tables: &mut SlotTables, is_new: bool) {
        self.stage = 0;
        if self.cages != *cages || is_new && !cages.is_empty() {
            self.cages.copy(cages);
            self.all.clear();
            self.ends.clear();
            tables.links.iter_mut().for_each(|links| links.sums = 0);
            self.add_cages(cages, tables);
            self.end_stage(tables);
        }
    }

    /// Brings in the next kind of implied sums, if there is one. What was worked out for the last
    /// puzzle comes in the same steps, so that no result depends on it.
    pub fn imply_more(&mut self, tables: &mut SlotTables) -> bool {
        if self.cages.is_empty() || self.stage == 2 {
            return false;
        }
        self.stage += 1;
        if self.stage == self.ends.len() {
            self.add_zones(tables, self.stage == 1);
            self.end_stage(tables);
        }
        true
    }

    fn end_stage(&mut self, tables: &mut SlotTables) {
        for (at, sum) in self.all.iter().enumerate().skip(self.ends.last().copied().unwrap_or(0)) {
            for &cell in sum.cells() {
                tables.links[usize::from(cell)].sums |= 1 << (at % 128);
            }
        }
        self.ends.push(self.all.len());
    }

    pub fn all(&self) -> &[Sum] {
        &self.all[..self.ends.get(self.stage).copied().unwrap_or(0)]
    }

    pub fn cages(&self) -> &Cages {
        &self.cages
    }

    /// Narrows the next stale sum, or gives it if it cannot be made. `None` if there is none.
    #[inline]
    pub fn narrow_next(
        &self,
        tables: &SlotTables,
        position: &mut SlotPosition,
    ) -> Option<Result<(), &Sum>> {
        let all = self.all();
        let stale = position.stale_sums & !u128::MAX.unbounded_shl(all.len() as u32);
        let ahead = (stale != 0).then(|| stale.rotate_right(position.next_sum).trailing_zeros())?;
        let first = (position.next_sum + ahead) % 128;
        let mut sharing = all[first as usize..].iter().step_by(128);
        let broken = sharing.find(|sum| !sum.narrow(tables, &self.houses, position));
        position.stale_sums &= !(1 << first);
        position.next_sum = first + 1;
        Some(broken.map_or(Ok(()), Err))
    }

    fn add_cages(&mut self, cages: &Cages, tables: &SlotTables) {
        self.cage_of.clear();
        self.cage_of.resize(tables.area(), NO_CAGE);
        for cage in cages.iter() {
            let (mut cells, len) = ([0; _], cage.cells.len() as u8);
            cells[..cage.cells.len()].copy_from_slice(cage.cells);
            let number = if cage.sum == NO_SUM { NO_CAGE } else { self.all.len() as u16 };
            cage.cells.iter().for_each(|&cell| self.cage_of[usize::from(cell)] = number);
            let total = (cage.sum != NO_SUM).then_some(cage.sum as i32);
            self.all.push(Sum { cells, len, added: len, total, is_distinct: true });
        }
        self.inside.resize(self.all.len(), 0);
        self.houses.clear();
        self.houses.resize(tables.area(), 0);
        for house in 0..tables.houses() {
            for &cell in tables.cells_of(house) {
                self.houses[usize::from(cell)] |= 1 << house;
            }
        }
    }

    /// Each house `alone`, or else each run of rows, of columns and of boxes.
    fn add_zones(&mut self, tables: &SlotTables, alone: bool) {
        let size = tables.size;
        for first in 0..tables.houses() {
            (self.zone, self.uncaged) = (0, 0);
            self.inside.fill(0);
            let end =
                if first < 3 * size && !alone { (first / size + 1) * size } else { first + 1 };
            for house in first..end {
                self.zone |= 1 << house;
                for &cell in tables.cells_of(house) {
                    match self.inside.get_mut(usize::from(self.cage_of[usize::from(cell)])) {
                        Some(count) => *count += 1,
                        None => self.uncaged += 1,
                    }
                }
                if alone || house > first {
                    self.add_zone(tables, alone);
                }
            }
        }
    }

    fn add_zone(&mut self, tables: &SlotTables, is_one_house: bool) {
        let (mut within, mut fewest) = (self.uncaged, self.uncaged);
        for (cage, &inside) in self.all.iter().zip(&self.inside) {
            within += usize::from(if inside < cage.len { inside } else { 0 });
            fewest += usize::from(inside.min(cage.len - inside));
        }
        let is_useful = within <= MOST_IMPLIED || is_one_house && within < tables.size;
        if is_useful {
            self.imply(tables, |inside, len| inside == len);
        }
        if fewest <= MOST_IMPLIED && fewest < within {
            self.imply(tables, |inside, len| 2 * inside > len);
        }
    }

    /// Adds the zone's sum. `is_whole` says which cages count with their sums, given how many of
    /// their cells are inside, and how many they have.
    fn imply(&mut self, tables: &SlotTables, is_whole: fn(u8, u8) -> bool) {
        let is_inside = |cell: u16| self.houses[usize::from(cell)] & self.zone != 0;
        let mut total = (self.zone.count_ones() * triangle(tables.size)) as i32;
        let (mut added, mut taken) = (Sum::default(), Sum::default());
        for (cage, &inside) in self.all.iter().zip(&self.inside).filter(|it| *it.1 > 0) {
            let cells = cage.cells().iter().copied();
            if is_whole(inside, cage.len) {
                total -= cage.total.unwrap_or(0);
                taken.extend(cells.filter(|&cell| inside < cage.len && !is_inside(cell)));
            } else {
                added.extend(cells.filter(|&cell| is_inside(cell)));
            }
        }
        let cells = (0..tables.area() as u16).take_while(|_| self.uncaged > 0);
        added.extend(cells.filter(|&it| self.cage_of[usize::from(it)] == NO_CAGE && is_inside(it)));
        if added.len == 0 {
            (added, taken, total) = (taken, added, -total);
        }
        let mut sum = Sum { added: added.len, total: Some(total), ..added };
        sum.extend(taken.cells().iter().copied());
        let cells = sum.cells();
        let differ = |one: usize, other: usize| {
            self.houses[one] & self.houses[other] != 0
                || self.cage_of[one] == self.cage_of[other] && self.cage_of[one] != NO_CAGE
        };
        let is_new = |at: usize| cells[..at].iter().all(|&it| differ(it.into(), cells[at].into()));
        sum.is_distinct = taken.len == 0 && (0..cells.len()).all(is_new);
        let is_same =
            |it: &Sum| it.total == sum.total && it.added == sum.added && it.cells() == sum.cells();
        if (sum.len > 0 || total != 0) && !self.all.iter().any(is_same) {
            self.all.push(sum);
        }
    }
}
