//! What follows from cells that must add up.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::combinations::Combinations;
use super::position::{SETTLED, SlotPosition};
use super::tables::SlotTables;
use crate::bits::bits;
use crate::variant::propagator::{LaneDigits, if_empty, single};

/// Cells whose digits add up to `total`, after those of the last few are negated.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub cells: [u16; 25],
    pub len: u8,
    /// How many cells, from the first, count as they are.
    pub added: u8,
    /// A cage may have none.
    pub total: Option<i32>,
    /// Whether no digit can repeat, and none is negated.
    pub is_distinct: bool,
}

/// The open cells of a sum, and their candidates.
struct OpenCells {
    cells: [u16; 32],
    options: [u32; 32],
    len: usize,
    /// What they must add up to.
    rest: i32,
}

impl Sum {
    pub fn cells(&self) -> &[u16] {
        &self.cells[..self.len.into()]
    }

    pub fn extend(&mut self, cells: impl Iterator<Item = u16>) {
        for cell in cells {
            self.cells[usize::from(self.len)] = cell;
            self.len += 1;
        }
    }

    /// Removes the candidates that cannot make the total, and tells whether any can. `houses` has a
    /// bit for each house of each cell.
    pub fn narrow(
        &self,
        tables: &SlotTables,
        houses: &[u128],
        position: &mut SlotPosition,
    ) -> bool {
        let size = tables.size;
        let mut open =
            OpenCells { cells: [0; _], options: [0; _], len: 0, rest: self.total.unwrap_or(0) };
        let (mut placed, mut repeated, mut added) = (0, 0, 0);
        for (at, &cell) in self.cells().iter().enumerate() {
            let (options, is_added) = (position.options(cell.into()), at < self.added.into());
            let digit = if options >= SETTLED { options & !SETTLED } else { 0 };
            let value = (u32::BITS - digit.leading_zeros()) as i32;
            open.rest -= if is_added { value } else { -value };
            (repeated, placed) = (repeated | placed & digit, placed | digit);
            (open.cells[open.len % 32], open.options[open.len % 32]) = (cell, options);
            open.len += usize::from(digit == 0);
            added += usize::from(is_added & (digit == 0));
        }
        if self.is_distinct && repeated != 0 {
            return false;
        }
        if open.len == 0 {
            return open.rest == 0 || self.total.is_none();
        }
        let mut required = 0;
        match Combinations::of_size(size).filter(|_| self.is_distinct) {
            _ if self.total.is_none() => open.options.iter_mut().for_each(|it| *it &= !placed),
            Some(table) => {
                required =
                    dispatch!(Level::new(), simd => open.keep_combinations(simd, table, placed));
            }
            None => {
                let taken = if self.is_distinct { placed } else { 0 };
                open.options[..open.len].iter_mut().for_each(|options| *options &= !taken);
                open.mirror(added, size);
                open.keep_within_bounds();
                open.mirror(added, size);
            }
        }
        if open.options[..open.len].contains(&0) {
            return false;
        }
        for (&cell, &allowed) in open.cells.iter().zip(&open.options[..open.len]) {
            position.restrict(tables, cell.into(), allowed);
        }
        for digit in bits(required) {
            open.claim(digit, tables, houses, position);
        }
        true
    }
}

impl OpenCells {
    /// Keeps the candidates of the sets that can be assigned to the cells. It returns the digits
    /// that all of those have. Each set has a lane.
    #[inline(always)]
    fn keep_combinations<S: Simd>(&mut self, simd: S, table: &Combinations, placed: u32) -> u32 {
        let (options, none) = (&mut self.options[..self.len], LaneDigits::splat(simd, 0));
        let available = (options.iter().fold(0, |all, options| all | options) & !placed) as u16;
        let (mut kept, mut missing) = ([0; 16], none);
        for sets in table.get(self.len, self.rest) {
            let sets = sets.load(simd);
            let ([mut once, mut twice, mut singles], mut faults) = ([none; 3], sets & !available);
            for &options in &*options {
                let own = sets & options as u16;
                faults |= if_empty(own) | singles & single(own);
                (twice, once, singles) = (twice | once & own, once | own, singles | single(own));
            }
            missing |= !sets & if_empty(faults);
            for (kept, &options) in kept.iter_mut().zip(&*options) {
                let own = sets & if_empty(faults) & options as u16;
                let (hidden, free) = (own & !twice, single(own) | own & !singles);
                *kept |= union(hidden | free & if_empty(hidden));
            }
        }
        options.iter_mut().zip(kept).for_each(|(options, kept)| *options = kept.into());
        (available & !union(missing)).into()
    }

    /// Turns each digit from `first` on into the size plus one less it, so that it can be added.
    fn mirror(&mut self, first: usize, size: usize) {
        for options in &mut self.options[first..self.len] {
            *options = options.reverse_bits() >> (32 - size);
            self.rest += size as i32 + 1;
        }
    }

    fn keep_within_bounds(&mut self) {
        let lowest = |set: u32| set.trailing_zeros() as i32 + 1;
        let highest = |set: u32| (u32::BITS - set.leading_zeros()) as i32;
        match &mut self.options[..self.len] {
            [one, other] => {
                let shift = u32::try_from(65 - self.rest).unwrap_or(u32::MAX);
                let partners = |set: u32| u64::from(set).reverse_bits().unbounded_shr(shift) as u32;
                (*one, *other) = (*one & partners(*other), *other & partners(*one));
            }
            all => {
                let slack = self.rest - all.iter().map(|&set| lowest(set)).sum::<i32>();
                let excess = all.iter().map(|&set| highest(set)).sum::<i32>() - self.rest;
                let up_to = |value: i32| (1 << value.clamp(0, 30)) - 1;
                for set in all {
                    *set &= up_to(lowest(*set) + slack) & !up_to(highest(*set) - excess - 1);
                }
            }
        }
    }

    /// Removes a digit that the cells must have from the rest of each house that has all its
    /// places.
    fn claim(
        &self,
        digit: usize,
        tables: &SlotTables,
        houses: &[u128],
        position: &mut SlotPosition,
    ) {
        let (cells, mut shared) = (&self.cells[..self.len], u128::MAX >> (128 - tables.houses()));
        let mut places = 0;
        for (&cell, options) in cells.iter().zip(&self.options) {
            let has_digit = options & 1 << digit != 0;
            shared &= select_unpredictable(has_digit, houses[usize::from(cell)], u128::MAX);
            places += u32::from(has_digit);
        }
        while shared != 0 {
            let house = tables.house(shared.trailing_zeros() as usize);
            shared &= shared - 1;
            let in_house = position.options(house + digit) & !SETTLED;
            for place in bits(if in_house.count_ones() > places { in_house } else { 0 }) {
                let cell = tables.members[house + place];
                if !cells.contains(&cell) {
                    position.remove(tables, cell.into(), digit);
                }
            }
        }
    }
}

#[inline(always)]
fn union<S: Simd>(sets: LaneDigits<S>) -> u16 {
    sets.to_array().into_iter().fold(0, |all, set| all | set)
}
