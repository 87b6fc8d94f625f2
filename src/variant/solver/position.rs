//! The options that are left, and the singles that follow from them.
//!
//! Nothing is ever scanned. Removing a candidate clears a bit in each of its slots, and a slot that
//! is down to one option joins a queue. So a naked and a hidden single are the same thing, and the
//! work is that of the candidates removed, whatever the size.

use super::tables::SlotTables;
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
pub struct SlotPosition {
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

impl Default for SlotPosition {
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

impl SlotPosition {
    /// Sets up the givens, and tells whether they differ where they must. `open` gets the others.
    pub fn load(&mut self, tables: &SlotTables, givens: &[u8], open: &mut Vec<u16>) -> bool {
        let (size, area) = (tables.size, tables.area());
        // The digits of each house. Its first slot is at least four from that of the next.
        let (mut used, mut repeated, mut blanks) = ([0; ROOM / 4], 0, 0);
        let used_at = |house: u32| house as usize % ROOM / 4;
        open.resize(area, 0);
        for (cell, (links, &given)) in tables.links.iter().zip(givens).enumerate() {
            let digit = 1 << given >> 1;
            links.each_place(|place| {
                repeated |= used[used_at(place.house)] & digit;
                used[used_at(place.house)] |= digit;
            });
            (self.slots[cell % ROOM], open[blanks]) = (SETTLED | digit, cell as u16);
            blanks += usize::from(given == 0);
        }
        open.truncate(blanks);
        let seen_from = |move_peers: &Vec<u16>| {
            move_peers.iter().fold(0, |seen, &peer| seen | 1 << givens[usize::from(peer)] >> 1)
        };
        for (move_peers, given) in tables.move_peers.iter().zip(givens) {
            repeated |= seen_from(move_peers) & 1 << given >> 1;
        }

        (self.queued, self.stale_sums, self.next_sum) = (0, u128::MAX, 0);
        self.slots[area..tables.slots()].fill(0);
        for cell in open.iter().map(|&cell| usize::from(cell)) {
            let (links, mut taken) =
                (&tables.links[cell], tables.move_peers.get(cell).map_or(0, seen_from));
            links.each_place(|place| taken |= used[used_at(place.house)]);
            self.set(cell, ((1 << size) - 1) & !taken);
            for digit in bits(self.options(cell)) {
                links.each_place(|place| {
                    self.slots[(place.house as usize + digit) % ROOM] |= place.bit
                });
            }
        }
        for house in (area..tables.slots()).step_by(size) {
            for (digit, slot) in (house..house + size).enumerate() {
                let settled = SETTLED * (used[used_at(house as u32)] >> digit & 1);
                self.set(slot, self.options(slot) | settled);
            }
        }
        repeated == 0
    }

    pub fn slots(&self, tables: &SlotTables) -> &[u32] {
        &self.slots[..tables.slots()]
    }

    pub fn cells(&self, tables: &SlotTables) -> &[u32] {
        &self.slots[..tables.area()]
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
    pub fn remove(&mut self, tables: &SlotTables, cell: usize, digit: usize) {
        let links = &tables.links[cell];
        self.stale_sums |= links.sums;
        self.strike(cell, 1 << digit);
        links.each_place(|place| self.strike(place.house as usize + digit, place.bit));
    }

    /// Leaves an open cell only the `allowed` candidates.
    #[inline]
    pub fn restrict(&mut self, tables: &SlotTables, cell: usize, allowed: u32) {
        bits(self.options(cell) & !allowed).for_each(|digit| self.remove(tables, cell, digit));
    }

    /// Fills an open cell with one of its candidates.
    #[inline(always)]
    pub fn place(&mut self, tables: &SlotTables, cell: usize, digit: usize) {
        let (links, others) = (&tables.links[cell], self.options(cell) & !(1 << digit));
        self.slots[cell % ROOM] = SETTLED | 1 << digit;
        self.stale_sums |= links.sums;
        links.each_place(|place| {
            self.slots[(place.house as usize + digit) % ROOM] ^= SETTLED | place.bit
        });
        for other in bits(others) {
            links.each_place(|place| self.strike(place.house as usize + other, place.bit));
        }
        for place in links.places() {
            let house = place.house as usize;
            for at in bits(self.options(house + digit) & !SETTLED) {
                self.remove(tables, tables.members[house + at].into(), digit);
            }
        }
        for &peer in tables.move_peers.get(cell).into_iter().flatten() {
            if self.options(peer.into()) & 1 << digit != 0 {
                self.remove(tables, peer.into(), digit);
            }
        }
    }

    /// Places singles until there are none, or gives a slot that has run out of options.
    pub fn place_singles(&mut self, tables: &SlotTables) -> Result<(), usize> {
        while self.queued > 0 {
            self.queued -= 1;
            let slot = usize::from(self.queue[self.queued % (2 * ROOM)]);
            match self.options(slot) {
                0 => return Err(slot),
                SETTLED.. => {}
                single => {
                    let (cell, digit) = tables.candidate(slot, single.trailing_zeros() as usize);
                    self.place(tables, cell, digit);
                }
            }
        }
        Ok(())
    }
}
