//! The rules as tables for the solver.
//!
//! A puzzle is a set of *slots*, each of which must take exactly one of its options. A cell's
//! options are digits. Each house has a slot for each digit, whose options are its cells. The
//! slots are numbered: first the cells, then the houses' in the order of their digits.

use crate::variant::house::Layer;
use crate::variant::rules::Rules;

/// A cell's place in a house.
#[derive(Clone, Copy, Default)]
pub struct HousePlace {
    /// The house's first slot.
    pub house: u32,
    /// The cell's bit among the options of its slots.
    pub bit: u32,
}

/// All that a cell is part of.
#[derive(Clone, Copy, Default)]
pub struct CellLinks {
    places: [HousePlace; Layer::MOST],
    count: u8,
    /// The sums to look at again when it changes: see `Sums`.
    pub sums: u128,
}

impl CellLinks {
    #[inline(always)]
    pub fn places(&self) -> &[HousePlace] {
        &self.places[..self.count.into()]
    }

    /// Visits the places, without a loop for the three that every cell has.
    #[inline(always)]
    pub fn each_place(&self, mut visit: impl FnMut(HousePlace)) {
        let [row, column, region, ref others @ ..] = self.places;
        visit(row);
        visit(column);
        visit(region);
        others.iter().take(usize::from(self.count) - 3).for_each(|&place| visit(place));
    }
}

#[derive(Clone, Default)]
pub struct SlotTables {
    pub size: usize,
    houses: usize,
    /// For each cell.
    pub links: Vec<CellLinks>,
    /// For each slot of a house, the cell whose place there is the slot's digit.
    pub members: Vec<u16>,
    /// For each slot of a house, its digit from 0.
    pub digits: Vec<u8>,
    /// For each cell, those a knight's or a king's move away that must differ. Empty if no cell has
    /// any.
    pub move_peers: Vec<Vec<u16>>,
    /// What the tables were made from.
    fixed_part: (u8, u8, u8),
    regions: Vec<u8>,
}

impl SlotTables {
    /// Makes the tables those of `rules`, and tells whether that changed them.
    pub fn set_rules(&mut self, rules: &Rules) -> bool {
        if self.fixed_part != rules.fixed_part() {
            self.build(rules);
        } else if self.regions != rules.regions {
            self.add_layer(rules, Layer::Boxes, self.house(2 * self.size), |_| 2);
        } else {
            return false;
        }
        self.fixed_part = rules.fixed_part();
        self.regions.clone_from(&rules.regions);
        true
    }

    fn build(&mut self, rules: &Rules) {
        let (size, area) = (rules.size(), rules.size().pow(2));
        self.size = size;
        self.links.clear();
        self.links.resize(area, CellLinks::default());
        self.digits.clear();
        self.digits.resize(area, 0);
        for layer in rules.layers() {
            let first = self.digits.len();
            self.digits.extend((0..size as u8).cycle().take(size * layer.houses(size)));
            self.members.resize(self.digits.len(), 0);
            self.add_layer(rules, layer, first, |links| {
                links.count += 1;
                usize::from(links.count) - 1
            });
        }
        self.houses = self.slots() / size - size;
        self.move_peers.clear();
        for (_, [one, other]) in rules.pairs() {
            self.move_peers.resize(area, Vec::new());
            self.move_peers[one].push(other as u16);
            self.move_peers[other].push(one as u16);
        }
    }

    /// Enters the cells in the houses of a layer whose slots start at `first`. `which` says which
    /// of a cell's places to fill.
    fn add_layer(
        &mut self,
        rules: &Rules,
        layer: Layer,
        first: usize,
        which: fn(&mut CellLinks) -> usize,
    ) {
        let mut taken = [0; 25];
        for (cell, links) in self.links.iter_mut().enumerate() {
            let Some(number) = rules.house(layer, cell) else { continue };
            let (house, at) = (first + number * self.size, taken[number]);
            links.places[which(links)] = HousePlace { house: house as u32, bit: 1 << at };
            self.members[house + at] = cell as u16;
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
            |cell: usize, house| self.links[cell].places().iter().any(|it| it.house == house);
        let places = self.links[cells[0]].places();
        places.iter().any(|place| cells.iter().all(|&it| is_in(it, place.house)))
    }

    /// The cell and the digit that an option of a slot stands for.
    #[inline(always)]
    pub fn candidate(&self, slot: usize, option: usize) -> (usize, usize) {
        let digit = usize::from(self.digits[slot]);
        let in_house = (self.members[slot - digit + option].into(), digit);
        std::hint::select_unpredictable(slot < self.area(), (slot, option), in_house)
    }
}
