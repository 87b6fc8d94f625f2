//! What follows from cells that must add up.

use super::combinations::Combinations;
use super::network::Network;
use super::position::{Position, SETTLED, is_single_or_empty};
use crate::bits::bits;

/// Cells whose digits add up to `total`, after those of the last few are negated.
#[derive(Clone, Copy)]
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
struct Open {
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

    /// Removes the candidates that cannot make the total, and tells whether any can. `houses` has a
    /// bit for each house of each cell.
    pub fn narrow(&self, network: &Network, houses: &[u128], position: &mut Position) -> bool {
        let size = network.size;
        let mut open =
            Open { cells: [0; _], options: [0; _], len: 0, rest: self.total.unwrap_or(0) };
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
            Some(table) => required = open.keep_combinations(table, placed),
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
            position.restrict(network, cell.into(), allowed);
        }
        bits(required).for_each(|digit| open.claim(digit, network, houses, position));
        true
    }
}

impl Open {
    /// Keeps the candidates of the sets that can be dealt to the cells. It returns the digits that
    /// all of those have.
    fn keep_combinations(&mut self, table: &Combinations, placed: u32) -> u32 {
        let options = &mut self.options[..self.len];
        let available = options.iter().fold(0, |all, options| all | options) & !placed;
        let (mut kept, mut required) = ([0; 16], available);
        for set in table.get(self.len, self.rest).iter().map(|&set| u32::from(set)) {
            if set & !available != 0 {
                continue;
            }
            let (mut once, mut twice, mut singles, mut is_stuck) = (0, 0, 0, false);
            for own in options.iter().map(|options| options & set) {
                let single = if is_single_or_empty(own) { own } else { 0 };
                is_stuck |= (own == 0) | (singles & single != 0);
                (twice, once, singles) = (twice | once & own, once | own, singles | single);
            }
            if is_stuck {
                continue;
            }
            required &= set;
            for (kept, own) in kept.iter_mut().zip(options.iter().map(|options| options & set)) {
                let free = if is_single_or_empty(own) { own } else { own & !singles };
                *kept |= if own & !twice != 0 { own & !twice } else { free };
            }
        }
        options.iter_mut().zip(kept).for_each(|(options, kept)| *options = kept);
        required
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

    /// Removes a digit that the cells must have from the rest of each house that has all its places.
    fn claim(&self, digit: usize, network: &Network, houses: &[u128], position: &mut Position) {
        let (cells, mut shared) = (&self.cells[..self.len], u128::MAX >> (128 - network.houses()));
        for (&cell, options) in cells.iter().zip(self.options) {
            shared &= if options & 1 << digit != 0 { houses[usize::from(cell)] } else { u128::MAX };
        }
        while shared != 0 {
            let house = network.house(shared.trailing_zeros() as usize);
            shared &= shared - 1;
            for place in bits(position.options(house + digit) & !SETTLED) {
                let cell = network.members[house + place];
                if !cells.contains(&cell) {
                    position.remove(network, cell.into(), digit);
                }
            }
        }
    }
}
