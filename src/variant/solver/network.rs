//! The rules as tables for the solver.
//!
//! A puzzle is a set of *slots*, each of which must take exactly one of its options. A cell's
//! options are digits. Each house has a slot for each digit, whose options are its cells. The
//! slots are numbered: first the cells, then the houses' in the order of their digits.

use crate::variant::house::Layer;
use crate::variant::rules::Rules;

/// A cell's place in a house.
#[derive(Clone, Copy, Default)]
pub struct Seat {
    /// The house's first slot.
    pub house: u32,
    /// The cell's bit among the options of its slots.
    pub bit: u32,
}

/// All that a cell is part of.
#[derive(Clone, Copy, Default)]
pub struct Links {
    seats: [Seat; Layer::MOST],
    count: u8,
    /// The sums to look at again when it changes: see `Sums`.
    pub sums: u128,
}

impl Links {
    #[inline(always)]
    pub fn seats(&self) -> &[Seat] {
        &self.seats[..self.count.into()]
    }

    /// Visits the seats, without a loop for the three that every cell has.
    #[inline(always)]
    pub fn each_seat(&self, mut visit: impl FnMut(Seat)) {
        let [row, column, region, ref others @ ..] = self.seats;
        visit(row);
        visit(column);
        visit(region);
        others.iter().take(usize::from(self.count) - 3).for_each(|&seat| visit(seat));
    }
}

#[derive(Clone, Default)]
pub struct Network {
    pub size: usize,
    houses: usize,
    /// For each cell.
    pub links: Vec<Links>,
    /// For each slot of a house, the cell whose place there is the slot's digit.
    pub members: Vec<u16>,
    /// For each slot of a house, its digit from 0.
    pub digits: Vec<u8>,
    /// For each cell, those that must differ without sharing a house. Empty if no cell has any.
    pub rivals: Vec<Vec<u16>>,
    /// What the tables were made from.
    frame: (u8, u8, u8),
    regions: Vec<u8>,
}

impl Network {
    /// Makes the tables those of `rules`, and tells whether that changed them.
    pub fn adopt(&mut self, rules: &Rules) -> bool {
        if self.frame != rules.frame() {
            self.build(rules);
        } else if self.regions != rules.regions {
            self.seat(rules, Layer::Boxes, self.house(2 * self.size), |_| 2);
        } else {
            return false;
        }
        self.frame = rules.frame();
        self.regions.clone_from(&rules.regions);
        true
    }

    fn build(&mut self, rules: &Rules) {
        let (size, area) = (rules.size(), rules.size().pow(2));
        self.size = size;
        self.links.clear();
        self.links.resize(area, Links::default());
        self.digits.clear();
        self.digits.resize(area, 0);
        for layer in rules.layers() {
            let first = self.digits.len();
            self.digits.extend((0..size as u8).cycle().take(size * layer.houses(size)));
            self.members.resize(self.digits.len(), 0);
            self.seat(rules, layer, first, |links| {
                links.count += 1;
                usize::from(links.count) - 1
            });
        }
        self.houses = self.slots() / size - size;
        self.rivals.clear();
        for (_, [one, other]) in rules.pairs() {
            self.rivals.resize(area, Vec::new());
            self.rivals[one].push(other as u16);
            self.rivals[other].push(one as u16);
        }
    }

    /// Seats the cells in a layer whose slots start at `first`. `which` is the seat to fill.
    fn seat(&mut self, rules: &Rules, layer: Layer, first: usize, which: fn(&mut Links) -> usize) {
        let mut taken = [0; 25];
        for (cell, links) in self.links.iter_mut().enumerate() {
            let Some(number) = rules.house(layer, cell) else { continue };
            let (house, place) = (first + number * self.size, taken[number]);
            links.seats[which(links)] = Seat { house: house as u32, bit: 1 << place };
            self.members[house + place] = cell as u16;
            taken[number] += 1;
        }
    }

    pub fn area(&self) -> usize {
        self.links.len()
    }

    pub fn slots(&self) -> usize {
        self.digits.len()
    }

    pub fn houses(&self) -> usize {
        self.houses
    }

    /// The first slot of the house with this number.
    pub fn house(&self, number: usize) -> usize {
        self.area() + number * self.size
    }

    pub fn cells_of(&self, number: usize) -> &[u16] {
        &self.members[self.house(number)..][..self.size]
    }

    /// Whether one house has all these cells.
    pub fn has_house_with(&self, cells: &[usize]) -> bool {
        let is_in =
            |cell: usize, house| self.links[cell].seats().iter().any(|it| it.house == house);
        let seats = self.links[cells[0]].seats();
        seats.iter().any(|seat| cells.iter().all(|&it| is_in(it, seat.house)))
    }

    /// The cell and the digit that an option of a slot stands for.
    #[inline(always)]
    pub fn candidate(&self, slot: usize, option: usize) -> (usize, usize) {
        let digit = usize::from(self.digits[slot]);
        let in_house = (self.members[slot - digit + option].into(), digit);
        std::hint::select_unpredictable(slot < self.area(), (slot, option), in_house)
    }
}
