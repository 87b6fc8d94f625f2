//! The smallest arrangement of a board with plain boxes.
//!
//! For each order of the columns, rows are added one at a time for as long as they are no larger
//! than the best so far. Above 6x6 there are too many orders, so only those count in which the
//! [colours](super::colours) of the lines rise. That nearly always leaves one, so keys do it at any size.

use std::array;
use std::cmp::Ordering;

use super::colours::{self, Colour};
use crate::bits::bits;
use crate::variant::board::Board;
use crate::variant::disguise::Disguise;

/// The search gives up after so many rows, which take about a tenth of a second.
const MOST_ROWS: u32 = 1 << 22;
/// The bits of a cell in a packed row.
const CELL_BITS: usize = 5;

/// The values of the form, and the number of moves that give it. `None` if it takes too long.
pub fn smallest(
    board: &Board,
    (height, width): (usize, usize),
    by_colours: bool,
) -> Option<(Vec<u8>, u64)> {
    let size = board.size();
    let can_transpose = height == width || height.min(width) == 1;
    let transposed = can_transpose.then(|| Disguise::transposition(size).of_board(board));
    let mut best = Best { rows: [u128::MAX; _], moves: 0, rows_left: MOST_ROWS };
    for values in [board].into_iter().chain(&transposed).map(Board::values) {
        let colours = by_colours.then(|| colours::of(values, height, width));
        let [of_rows, of_columns] = colours.unwrap_or_default();
        let rows = LineOrders::new(size, height, of_rows, |row, place| values[row * size + place]);
        let columns =
            LineOrders::new(size, width, of_columns, |line, place| values[place * size + line]);
        let (order, labels) = ([0; _], [[0; _]; _]);
        OrderSearch { values, size, rows, columns, order, labels, best: &mut best }
            .add_column(0, 0)?;
    }
    let unpack = |&row: &u128| (0..size).rev().map(move |it| (row >> (CELL_BITS * it)) as u8 % 32);
    Some((best.rows[..size].iter().flat_map(unpack).collect(), best.moves))
}

/// The rows or the columns, and the orders in which they may stand. A set has a bit for each.
struct LineOrders {
    all: u32,
    /// For each line, those of its band or its stack.
    chutes: [u32; 25],
    /// For each line, those that go before it wherever there is the choice.
    before: [u32; 25],
    /// Blank lines are tried in one order, which stands for so many.
    orders: u64,
}

impl LineOrders {
    fn new(
        size: usize,
        chute: usize,
        colours: [Colour; 25],
        value: impl Fn(usize, usize) -> u8,
    ) -> Self {
        let set = |has: &dyn Fn(usize) -> bool| (0..size).map(|it| u32::from(has(it)) << it).sum();
        let chutes: [u32; 25] = array::from_fn(|line| ((1 << chute) - 1) << (line / chute * chute));
        let blank: u32 = set(&|line| (0..size).all(|place| value(line, place) == 0));
        let blank_chutes: u32 = set(&|line| chutes[line] & !blank == 0);
        let mut side = Self { all: (1 << size) - 1, chutes, before: [0; _], orders: 1 };
        for line in 0..size {
            let up_to = |set: u32| if set >> line & 1 == 1 { set & ((2 << line) - 1) } else { 0 };
            let (twins, twin_chutes) = (up_to(blank & chutes[line]), up_to(blank_chutes));
            let lower: u32 = set(&|other| colours[other] < colours[line]);
            side.before[line] = (lower | twins | twin_chutes) & !(1 << line);
            let chute_orders = if line % chute == 0 { twin_chutes.count_ones() } else { 0 };
            let orders = twins.count_ones().max(1) * chute_orders.div_ceil(chute as u32).max(1);
            side.orders = side.orders.saturating_mul(orders.into());
        }
        side
    }

    /// The lines that may come next, once these are `taken` and `last` was the last of them.
    fn next(&self, taken: u32, last: usize) -> u32 {
        let rest_of_chute = if taken == 0 { 0 } else { self.chutes[last] & !taken };
        let open = if rest_of_chute == 0 { self.all & !taken } else { rest_of_chute };
        bits(open).map(|line| u32::from(self.before[line] & open == 0) << line).sum()
    }
}

struct Best {
    /// Packed so that they compare as their cells do. Those that are yet to be found are the
    /// largest.
    rows: [u128; 25],
    moves: u64,
    rows_left: u32,
}

struct OrderSearch<'a> {
    values: &'a [u8],
    size: usize,
    rows: LineOrders,
    columns: LineOrders,
    /// The columns so far.
    order: [usize; 25],
    /// Before each row, the label of each value, and in the last place the highest of them.
    labels: [[u8; 32]; 26],
    best: &'a mut Best,
}

impl OrderSearch<'_> {
    fn add_column(&mut self, place: usize, taken: u32) -> Option<()> {
        if place == self.size {
            return self.add_row(0, 0, 0);
        }
        for column in bits(self.columns.next(taken, self.order[place.saturating_sub(1)])) {
            self.order[place] = column;
            self.add_column(place + 1, taken | 1 << column)?;
        }
        Some(())
    }

    fn add_row(&mut self, place: usize, taken: u32, last: usize) -> Option<()> {
        if place == self.size {
            let orders = self.rows.orders.saturating_mul(self.columns.orders);
            self.best.moves = self.best.moves.saturating_add(orders);
        }
        for row in bits(self.rows.next(taken, last)) {
            let packed = self.pack(row, place);
            let Best { rows, moves, rows_left } = self.best;
            *rows_left = rows_left.checked_sub(1)?;
            match packed.cmp(&rows[place]) {
                Ordering::Greater => continue,
                Ordering::Equal => {}
                Ordering::Less => {
                    rows[place..self.size].fill(u128::MAX);
                    (rows[place], *moves) = (packed, 0);
                }
            }
            self.add_row(place + 1, taken | 1 << row, row)?;
        }
        Some(())
    }

    /// A row in the order of the columns, in which each new digit takes the next label.
    fn pack(&mut self, row: usize, place: usize) -> u128 {
        self.labels[place + 1] = self.labels[place];
        let (values, labels) = (&self.values[row * self.size..], &mut self.labels[place + 1]);
        let (mut packed, mut highest) = (0, labels[31]);
        for value in self.order[..self.size].iter().map(|&column| values[column]) {
            let label = &mut labels[usize::from(value % 32)];
            let is_new = u8::from((*label == 0) & (value != 0));
            highest += is_new;
            *label += is_new * highest;
            packed = packed << CELL_BITS | u128::from(*label);
        }
        labels[31] = highest;
        packed
    }
}
