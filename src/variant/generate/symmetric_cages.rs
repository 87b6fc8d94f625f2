//! Cages that look the same after a half turn, and are mostly as small as published ones.

use super::shapes::cages_of;
use crate::random::Random;
use crate::variant::cages::Cages;
use crate::variant::spot::neighbours;

/// Of a hundred cages, how many are meant to have two, three, four and five cells. Cells that are
/// left over then make some longer.
const LENGTHS: [(usize, usize); 4] = [(2, 75), (3, 15), (4, 7), (5, 3)];
const LONGEST: usize = 6;

/// They cover a solution, and no digit repeats in one.
#[derive(Clone)]
pub struct SymmetricCages<'a> {
    solution: &'a [u8],
    /// Whether very low and very high sums are preferred, which have few ways to be made.
    is_easy: bool,
    /// Each is in reading order.
    cages: Vec<Vec<usize>>,
}

impl<'a> SymmetricCages<'a> {
    pub fn new(solution: &'a [u8], is_easy: bool, random: &mut Random) -> Self {
        let mut cages = Self { solution, is_easy, cages: Vec::new() };
        cages.cover(Vec::from_iter(0..solution.len()), random);
        cages
    }

    pub fn to_cages(&self) -> Cages {
        cages_of(self.cages.clone(), self.solution)
    }

    /// The cells that are cages by themselves, and so givens by another name.
    pub fn lone_cells(&self) -> impl Iterator<Item = usize> {
        self.cages.iter().filter(|cage| cage.len() == 1).map(|cage| cage[0])
    }

    /// How many more cells would have to be in cages of two, for half of all to be.
    pub fn missing_pairs(&self) -> usize {
        let paired = 2 * self.cages.iter().filter(|cage| cage.len() == 2).count();
        (self.solution.len() / 2).saturating_sub(paired)
    }

    /// Draws the cages at and beside a cell anew. Returns the cells of those that have changed.
    pub fn redraw_around(&mut self, cell: usize, random: &mut Random) -> Vec<usize> {
        let (before, near) =
            (self.cages.clone(), Vec::from_iter(self.neighbours(cell).chain([cell])));
        let free = self.remove(&near);
        self.cover(free, random);
        self.cages.iter().filter(|cage| !before.contains(cage)).flatten().copied().collect()
    }

    fn cover(&mut self, mut free: Vec<usize>, random: &mut Random) {
        random.shuffle(&mut free);
        // The middle cell must start its cage. After it, those that could be left over come first.
        while let Some(&start) = free.iter().min_by_key(|&&cell| {
            let free_neighbours = self.neighbours(cell).filter(|it| free.contains(it)).count();
            (self.image(&[cell]) != [cell], free_neighbours)
        }) {
            let (mut cage, length) = (vec![start], draw_length(random));
            while cage.len() < length {
                let around = cage.iter().flat_map(|&cell| self.neighbours(cell));
                let around = around.filter(|it| free.contains(it));
                let mut larger =
                    Vec::from_iter(around.filter_map(|cell| self.extended(&cage, cell)));
                random.shuffle(&mut larger);
                let best =
                    larger.into_iter().max_by_key(|it| self.is_easy.then(|| self.extremity(it)));
                let Some(best) = best else { break };
                cage = best;
            }
            let image = self.image(&cage);
            free.retain(|cell| !cage.contains(cell) && !image.contains(cell));
            if let Some(joined) = self.joined_to_neighbour(start).filter(|_| cage.len() == 1) {
                self.remove(&joined);
                cage = joined;
            }
            self.insert(cage);
        }
    }

    /// How far the sums of a cage and of its image are from the average.
    fn extremity(&self, cage: &[usize]) -> usize {
        let twice_average = cage.len() * (self.solution.len().isqrt() + 1);
        let distance = |cells: &[usize]| {
            let sum: usize = cells.iter().map(|&it| usize::from(self.solution[it])).sum();
            (2 * sum).abs_diff(twice_average).pow(2)
        };
        distance(cage) + distance(&self.image(cage))
    }

    /// The smallest cage that a cell makes with one beside it.
    fn joined_to_neighbour(&self, cell: usize) -> Option<Vec<usize>> {
        let beside =
            self.cages.iter().filter(|cage| self.neighbours(cell).any(|it| cage.contains(&it)));
        beside.filter_map(|cage| self.extended(cage, cell)).min_by_key(Vec::len)
    }

    /// A cage with one more cell, or with two if it is its own image, unless it cannot have them.
    fn extended(&self, cage: &[usize], cell: usize) -> Option<Vec<usize>> {
        let is_central = self.image(cage) == cage;
        let mut larger = [cage, &[cell]].concat();
        larger.extend(self.image(&[cell]).into_iter().filter(|_| is_central));
        larger.sort_unstable();
        let image = self.image(&larger);
        let are_distinct = |cells: &[usize]| {
            cells.iter().fold(0_u32, |set, &it| set | 1 << self.solution[it]).count_ones() as usize
                == cells.len()
        };
        let is_apart = is_central || !image.iter().any(|it| larger.contains(it));
        (larger.len() <= LONGEST && is_apart && are_distinct(&larger) && are_distinct(&image))
            .then_some(larger)
    }

    fn insert(&mut self, cage: Vec<usize>) {
        self.cages.extend(Some(self.image(&cage)).filter(|image| *image != cage));
        self.cages.push(cage);
    }

    /// Takes away the cages of some cells and their images, and returns all their cells.
    fn remove(&mut self, cells: &[usize]) -> Vec<usize> {
        let both = [cells, &self.image(cells)].concat();
        let removed = self.cages.extract_if(.., |cage| cage.iter().any(|it| both.contains(it)));
        removed.flatten().collect()
    }

    fn image(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().rev().map(|cell| self.solution.len() - 1 - cell).collect()
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        neighbours(self.solution.len().isqrt(), cell)
    }
}

fn draw_length(random: &mut Random) -> usize {
    let mut lengths =
        LENGTHS.into_iter().flat_map(|(length, count)| std::iter::repeat_n(length, count));
    lengths.nth(random.below(100)).unwrap_or(2)
}
