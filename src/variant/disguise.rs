//! The changes to a puzzle of any size and rule that leave its logic as it was.

use super::board::Board;
use super::puzzle::Variant;
use super::rules::Rules;
use crate::grid::{draw_lines, in_order};
use crate::random::Random;

/// A move of the grid and a relabelling of the digits.
#[derive(Clone, Copy)]
pub struct Disguise {
    /// Whether rows and columns are swapped, which comes before the reordering.
    is_transposed: bool,
    /// The row that each row is taken from, and then the same for the columns.
    lines: [[u8; 25]; 2],
    /// What each value becomes.
    labels: [u8; 26],
}

impl Disguise {
    /// The rotations and reflections that keep the shape of the boxes, where that matters, and
    /// leave the two or three digits of an arrow's total in reading order.
    pub fn turns(rules: &Rules) -> impl Iterator<Item = Self> {
        let ((height, width), size) = (rules.box_shape(), rules.size());
        let is_free = height == width || !rules.has_boxes() || !rules.needs_box_shape();
        let turns = (0..if is_free { 8 } else { 4 }).map(move |number| Self::turn(size, number));
        turns.filter(move |turn| {
            let targets = rules.has_constraints().then(|| turn.targets(size));
            targets.is_none_or(|targets| rules.constraints.iter().all(|it| it.can_move(&targets)))
        })
    }

    /// The reflection that swaps rows and columns.
    pub fn transposition(size: usize) -> Self {
        Self::turn(size, 4)
    }

    /// The three bits of `number` reverse the rows, reverse the columns and transpose.
    fn turn(size: usize, number: u8) -> Self {
        let mut lines = [in_order(); 2];
        (0..2).filter(|side| number >> side & 1 == 1).for_each(|it| lines[it][..size].reverse());
        Self { is_transposed: number >= 4, lines, labels: in_order() }
    }

    /// A random disguise among those that these rules allow.
    pub fn draw(rules: &Rules, random: &mut Random) -> Self {
        let ((height, width), size) = (rules.box_shape(), rules.size());
        let turns = Vec::from_iter(Self::turns(rules));
        let mut disguise = turns[random.below(turns.len())];
        if rules.are_plain() {
            disguise.lines = [height, width].map(|chute| draw_lines(size, chute, random));
        }
        if rules.allow_relabelling() {
            random.shuffle(&mut disguise.labels[1..=size]);
        }
        disguise
    }

    /// The disguised board.
    pub fn of_board(&self, board: &Board) -> Board {
        let mut values = self.moved(&board.values, board.size());
        values.iter_mut().for_each(|value| *value = self.labels[usize::from(*value)]);
        Board { values, ..*board }
    }

    /// The disguised puzzle, with its regions, cages and constraints in reading order.
    pub fn of_puzzle(&self, Variant { givens, rules }: &Variant) -> Variant {
        let (size, mut moved) = (rules.size(), rules.without_shapes());
        if rules.has_regions() {
            moved.regions = self.moved(&rules.regions, size);
            number_in_order(&mut moved.regions, 0);
        }
        if rules.has_cages() {
            moved.cages = rules.cages.moved(&self.moved(&Vec::from_iter(0..size * size), size));
        }
        if rules.has_constraints() {
            let targets = self.targets(size);
            moved.constraints = rules.constraints.iter().map(|it| it.moved(&targets)).collect();
            moved.constraints.sort_unstable();
        }
        Variant { givens: self.of_board(givens), rules: moved }
    }

    /// Where each cell goes.
    fn targets(&self, size: usize) -> Vec<usize> {
        let mut targets = vec![0; size * size];
        let sources = self.moved(&Vec::from_iter(0..size * size), size);
        sources.into_iter().enumerate().for_each(|(target, source)| targets[source] = target);
        targets
    }

    fn moved<T: Copy>(&self, cells: &[T], size: usize) -> Vec<T> {
        let (down, across) = if self.is_transposed { (1, size) } else { (size, 1) };
        let ([rows, columns], mut moved) = (&self.lines, Vec::with_capacity(cells.len()));
        for &row in &rows[..size] {
            let cell = |&column: &u8| cells[usize::from(row) * down + usize::from(column) * across];
            moved.extend(columns[..size].iter().map(cell));
        }
        moved
    }
}

/// Renames the values from `first` up, so that they appear in rising order.
pub fn number_in_order(values: &mut [u8], first: u8) {
    let (mut names, mut unused) = ([None; 26], first..);
    for value in values.iter_mut().filter(|value| **value >= first) {
        let name = &mut names[usize::from(*value)];
        *name = name.or_else(|| unused.next());
        *value = name.unwrap_or(first);
    }
}

impl Variant {
    /// Disguise number `index` of the endless random series that `seed` stands for. It is the same
    /// on every CPU and in every release. [`Variant::canonical`] says what a disguise is.
    #[must_use]
    pub fn disguised(&self, seed: u64, index: u64) -> Self {
        Disguise::draw(&self.rules, &mut Random::new(seed, index)).of_puzzle(self)
    }
}
