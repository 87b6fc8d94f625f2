//! The rules, as a person sees them.

use super::implied;
use super::sum::Sum;
use crate::logic::Level;
use crate::variant::cages::NO_SUM;
use crate::variant::house::Layer;
use crate::variant::rules::Rules;

/// Cells whose digits differ: a house, a cage, or two cells that are a move apart.
pub struct Group {
    pub cells: Vec<usize>,
    /// That of a cage.
    pub sum: Option<Sum>,
}

#[derive(Default)]
pub struct Layout {
    pub size: usize,
    /// The rows and the columns come first.
    pub groups: Vec<Group>,
    /// For each cell, the places of its groups among those.
    pub groups_of: Vec<Vec<usize>>,
    /// The houses that windows imply, which no rule states.
    pub frames: Vec<Vec<usize>>,
    /// Two sets of cells that have the same digits.
    pub leftovers: Vec<[Vec<usize>; 2]>,
    /// What houses and cages imply, with the level that knows it.
    pub sums: Vec<(Level, Sum)>,
}

impl Layout {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let mut layout = Self { size, groups_of: vec![Vec::new(); size * size], ..Self::default() };
        for layer in rules.layers() {
            let mut houses = vec![Vec::with_capacity(size); layer.houses(size)];
            for cell in 0..size * size {
                rules.house(layer, cell).inspect(|&house| houses[house].push(cell));
            }
            match layer {
                Layer::Frames => layout.frames = houses,
                _ => houses.into_iter().for_each(|cells| layout.add(cells, None)),
            }
        }
        let houses = layout.groups.len();
        rules.pairs().for_each(|(_, pair)| layout.add(pair.into(), None));
        for cage in rules.cages.iter() {
            let cells = Vec::from_iter(cage.cells.iter().map(|&cell| usize::from(cell)));
            let total = (cage.sum != NO_SUM).then_some(cage.sum as i32);
            let sum = Sum { added: cells.clone(), taken: Vec::new(), total, is_distinct: true };
            layout.add(cells, Some(sum));
        }
        if rules.has_regions() {
            layout.leftovers = implied::leftovers(&layout);
        }
        if rules.has_cages() {
            layout.sums = implied::sums(&layout, houses);
        }
        layout
    }

    fn add(&mut self, cells: Vec<usize>, sum: Option<Sum>) {
        cells.iter().for_each(|&cell| self.groups_of[cell].push(self.groups.len()));
        self.groups.push(Group { cells, sum });
    }

    /// Whether two cells cannot have the same digit.
    pub fn differ(&self, one: usize, other: usize) -> bool {
        self.groups_of[one].iter().any(|group| self.groups_of[other].contains(group))
    }
}
