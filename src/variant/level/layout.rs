//! The rules in the form that the deductions use: groups of cells, sums and propagators.

use super::implied;
use super::sum::ExactSum;
use crate::logic::Level;
use crate::variant::cages::NO_SUM;
use crate::variant::constraint::RulePart;
use crate::variant::house::Layer;
use crate::variant::propagator::Propagator;
use crate::variant::rules::Rules;

/// Cells whose digits differ: a house, a cage, or two cells that are a move apart.
pub struct DistinctGroup {
    pub cells: Vec<usize>,
    /// Only a cage has one.
    pub sum: Option<ExactSum>,
}

#[derive(Default)]
pub struct LevelLayout {
    pub size: usize,
    /// The rows and the columns come first.
    pub groups: Vec<DistinctGroup>,
    /// For each cell, the places of its groups among those.
    pub groups_of: Vec<Vec<usize>>,
    /// The houses that windows imply, which no rule states.
    pub frames: Vec<Vec<usize>>,
    /// Two sets of cells that have the same digits.
    pub leftovers: Vec<[Vec<usize>; 2]>,
    /// What houses and cages imply, with the level that knows it.
    pub sums: Vec<(Level, ExactSum)>,
    /// What the constraints leave to single cells, and all else that they say.
    pub digits: Vec<(usize, u16)>,
    pub propagators: Vec<Propagator>,
    /// For each cell, the places of its propagators.
    pub propagators_of: Vec<Vec<usize>>,
}

impl LevelLayout {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size();
        let mut layout = Self { size, groups_of: vec![Vec::new(); size * size], ..Self::default() };
        for layer in rules.layers() {
            let houses = rules.houses(layer);
            match layer {
                Layer::Frames => layout.frames = houses,
                _ => houses.into_iter().for_each(|cells| layout.add(cells, None)),
            }
        }
        let houses = layout.groups.len();
        rules.pairs().for_each(|(_, pair)| layout.add(pair.into(), None));
        for cage in rules.cages.iter() {
            let cells = cage.indices();
            let total = (cage.sum != NO_SUM).then_some(cage.sum as i32);
            let sum =
                ExactSum { added: cells.clone(), taken: Vec::new(), total, is_distinct: true };
            layout.add(cells, Some(sum));
        }
        layout.add_constraints(rules);
        if rules.has_regions() {
            layout.leftovers = implied::leftovers(&layout);
        }
        if rules.has_cages() {
            layout.sums = implied::sums(&layout, houses);
        }
        layout
    }

    fn add_constraints(&mut self, rules: &Rules) {
        let mut parts = Vec::new();
        rules.lower(&mut parts);
        for part in &parts {
            if let RulePart::Distinct(cells) = part {
                self.add(cells.clone(), None);
            }
        }
        for part in &parts {
            match *part {
                RulePart::Distinct(_) => {}
                RulePart::Digits(cell, digits) => self.digits.push((cell, digits)),
                _ => self.propagators.extend(self.propagators_for(part, rules)),
            }
        }
        self.propagators_of = vec![Vec::new(); self.groups_of.len()];
        for (at, propagator) in self.propagators.iter().enumerate() {
            for &cell in &propagator.cells {
                self.propagators_of[usize::from(cell)].push(at);
            }
        }
    }

    /// A long sum groups the cells that differ, and a level must not depend on their order. So if
    /// all differ they are one group, and otherwise rows, columns and boxes each get a propagator.
    fn propagators_for(&self, part: &RulePart, rules: &Rules) -> Vec<Propagator> {
        let differ = |one, other| self.differ(one, other);
        let (whole, cells) = (Propagator::new(part, self.size, &differ, &differ), part.cells());
        let all_differ = || cells.iter().all(|&one| cells.iter().all(|&other| differ(one, other)));
        if whole.as_ref().and_then(Propagator::strength).is_none() || all_differ() {
            return Vec::from_iter(whole);
        }
        let by_layer = |layer| {
            let together = |one, other| rules.house(layer, one) == rules.house(layer, other);
            Propagator::new(part, self.size, &differ, &together)
        };
        [Layer::Rows, Layer::Columns, Layer::Boxes].into_iter().filter_map(by_layer).collect()
    }

    fn add(&mut self, cells: Vec<usize>, sum: Option<ExactSum>) {
        cells.iter().for_each(|&cell| self.groups_of[cell].push(self.groups.len()));
        self.groups.push(DistinctGroup { cells, sum });
    }

    /// Whether two cells cannot have the same digit.
    pub fn differ(&self, one: usize, other: usize) -> bool {
        self.groups_of[one].iter().any(|group| self.groups_of[other].contains(group))
    }
}
