//! The options that are left, and the singles that follow from them.
//!
//! Nothing is ever scanned. Removing a candidate clears a bit in each of its slots, and a slot that
//! is down to one option joins a queue. So a naked and a hidden single are the same thing, and the
//! work is that of the candidates removed, whatever the size.

use super::network::Network;
use crate::bits::bits;

/// Marks a slot that is settled. It is two bits, so that such a slot never looks like a single.
pub const SETTLED: u32 = 3 << 30;

#[inline(always)]
pub fn is_single_or_empty(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// Room for the slots of any puzzle. An index that is reduced to it needs no other check.
const ROOM: usize = 4096;

#[derive(Clone)]
pub struct Position {
    /// The options of each slot. A settled cell keeps its digit.
    slots: Box<[u32; ROOM]>,
    /// Slots with one option or none. Each comes twice at most.
    queue: Box<[u16; 2 * ROOM]>,
    queued: usize,
    /// The sums whose cells have changed.
    pub stale_sums: u128,
    /// Which of those bits has its turn next.
    pub next_sum: u32,
}

impl Default for Position {
    fn default() -> Self {
        Self {
            slots: Box::new([0; _]),
            queue: Box::new([0; _]),
            queued: 0,
            stale_sums: 0,
            next_sum: 0,
        }
    }
}

impl Position {
    /// Sets up the givens, and tells whether they differ where they must. `open` gets the others.
    pub fn load(&mut self, network: &Network, givens: &[u8], open: &mut Vec<u16>) -> bool {
        let (size, area) = (network.size, network.area());
        // The digits of each house. Its first slot is at least four from that of the next.
        let (mut used, mut repeated, mut blanks) = ([0; ROOM / 4], 0, 0);
        let used_at = |house: u32| house as usize % ROOM / 4;
        open.resize(area, 0);
        for (cell, (links, &given)) in network.links.iter().zip(givens).enumerate() {
            let digit = 1 << given >> 1;
            links.each_seat(|seat| {
                repeated |= used[used_at(seat.house)] & digit;
                used[used_at(seat.house)] |= digit;
            });
            (self.slots[cell % ROOM], open[blanks]) = (SETTLED | digit, cell as u16);
            blanks += usize::from(given == 0);
        }
        open.truncate(blanks);
        let seen_from = |rivals: &Vec<u16>| {
            rivals.iter().fold(0, |seen, &rival| seen | 1 << givens[usize::from(rival)] >> 1)
        };
        for (rivals, given) in network.rivals.iter().zip(givens) {
            repeated |= seen_from(rivals) & 1 << given >> 1;
        }

        (self.queued, self.stale_sums, self.next_sum) = (0, u128::MAX, 0);
        self.slots[area..network.slots()].fill(0);
        for cell in open.iter().map(|&cell| usize::from(cell)) {
            let (links, mut taken) =
                (&network.links[cell], network.rivals.get(cell).map_or(0, seen_from));
            links.each_seat(|seat| taken |= used[used_at(seat.house)]);
            self.set(cell, ((1 << size) - 1) & !taken);
            for digit in bits(self.options(cell)) {
                links
                    .each_seat(|seat| self.slots[(seat.house as usize + digit) % ROOM] |= seat.bit);
            }
        }
        for house in (area..network.slots()).step_by(size) {
            for (digit, slot) in (house..house + size).enumerate() {
                let settled = SETTLED * (used[used_at(house as u32)] >> digit & 1);
                self.set(slot, self.options(slot) | settled);
            }
        }
        repeated == 0
    }

    pub fn slots(&self, network: &Network) -> &[u32] {
        &self.slots[..network.slots()]
    }

    pub fn cells(&self, network: &Network) -> &[u32] {
        &self.slots[..network.area()]
    }

    /// Goes back to slots from which nothing followed.
    pub fn restore(&mut self, slots: &[u32]) {
        self.slots[..slots.len()].copy_from_slice(slots);
        (self.queued, self.stale_sums) = (0, 0);
    }

    #[inline(always)]
    pub fn options(&self, slot: usize) -> u32 {
        self.slots[slot % ROOM]
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, options: u32) {
        self.slots[slot % ROOM] = options;
        self.queue[self.queued % (2 * ROOM)] = slot as u16;
        self.queued += usize::from(is_single_or_empty(options));
    }

    #[inline(always)]
    fn strike(&mut self, slot: usize, bit: u32) {
        self.set(slot, self.options(slot) & !bit);
    }

    /// Removes a candidate that is there.
    #[inline(always)]
    pub fn remove(&mut self, network: &Network, cell: usize, digit: usize) {
        let links = &network.links[cell];
        self.stale_sums |= links.sums;
        self.strike(cell, 1 << digit);
        links.each_seat(|seat| self.strike(seat.house as usize + digit, seat.bit));
    }

    /// Leaves an open cell only the `allowed` candidates.
    #[inline]
    pub fn restrict(&mut self, network: &Network, cell: usize, allowed: u32) {
        bits(self.options(cell) & !allowed).for_each(|digit| self.remove(network, cell, digit));
    }

    /// Fills an open cell with one of its candidates.
    #[inline(always)]
    pub fn place(&mut self, network: &Network, cell: usize, digit: usize) {
        let (links, others) = (&network.links[cell], self.options(cell) & !(1 << digit));
        self.slots[cell % ROOM] = SETTLED | 1 << digit;
        self.stale_sums |= links.sums;
        links.each_seat(|seat| {
            self.slots[(seat.house as usize + digit) % ROOM] ^= SETTLED | seat.bit
        });
        for other in bits(others) {
            links.each_seat(|seat| self.strike(seat.house as usize + other, seat.bit));
        }
        for seat in links.seats() {
            let house = seat.house as usize;
            for place in bits(self.options(house + digit) & !SETTLED) {
                self.remove(network, network.members[house + place].into(), digit);
            }
        }
        for &rival in network.rivals.get(cell).into_iter().flatten() {
            if self.options(rival.into()) & 1 << digit != 0 {
                self.remove(network, rival.into(), digit);
            }
        }
    }

    /// Places singles until there are none, or gives a slot that has run out of options.
    pub fn place_singles(&mut self, network: &Network) -> Result<(), usize> {
        while self.queued > 0 {
            self.queued -= 1;
            let slot = usize::from(self.queue[self.queued % (2 * ROOM)]);
            match self.options(slot) {
                0 => return Err(slot),
                SETTLED.. => {}
                single => {
                    let (cell, digit) = network.candidate(slot, single.trailing_zeros() as usize);
                    self.place(network, cell, digit);
                }
            }
        }
        Ok(())
    }
}
