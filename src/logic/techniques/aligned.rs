//! Aligned exclusion: list the ways to fill two or three cells, strike those that repeat a digit
//! in a house or leave nothing for a witness, a cell that sees them all, and remove the
//! candidates that no remaining way uses.

use super::geometry::{around, houses_meeting};
use crate::grid::{Cell, CellSet, DigitSet, HouseKind};
use crate::logic::{Candidate, Explainable, Flow, Grounds, Position, Query, Step, Words, say};

pub fn pairs(position: &Position, query: &mut Query) -> Flow {
    each_pair(position, position.cells_with::<2>(), |cells, witnesses| {
        let ways =
            PairFillings::to_fill(position, cells).sparing(position, witnesses, DigitSet::EMPTY);
        report(position, cells, ways.digits(), witnesses, query)
    })
}

/// The third cell is one that could itself be a witness, and sees one of the other two.
pub fn triples(position: &Position, query: &mut Query) -> Flow {
    let small = position.cells_with::<2>() | position.cells_with::<3>();
    each_pair(position, small, |[first, second], witnesses| {
        let mut thirds = (small & seeing_two(witnesses)).without(first).without(second);
        for (cell, other) in [(first, second), (second, first)] {
            // Such a triple has been met before, with `cell` as its third.
            if small.contains(cell) {
                let linked = if cell.peers().contains(other) { CellSet::ALL } else { cell.peers() };
                thirds -= linked & before(cell);
            }
        }
        let ways = PairFillings::to_fill(position, [first, second]);
        let mut thirds = around(first, thirds).chain(around(second, thirds - first.peers()));
        thirds.try_for_each(|third| {
            triple(position, [first, second, third], ways, witnesses & third.peers(), query)
        })
    })
}

/// `ways` are those to fill the first two of `cells`.
#[inline]
fn triple(
    position: &Position,
    cells: [Cell; 3],
    ways: PairFillings,
    witnesses: CellSet,
    query: &mut Query,
) -> Flow {
    let [first, second, third] = cells;
    let seen = |cell| DigitSet::from_bits(0o777 * u16::from(third.peers().contains(cell)));
    let (mut used, mut used_by_third) = (0, DigitSet::EMPTY);
    for digit in position.candidates(third).iter().map(DigitSet::from) {
        let apart = PairFillings::each_with_each(!(digit & seen(first)), !(digit & seen(second)));
        let left = PairFillings(ways.0 & apart.0).sparing(position, witnesses, digit);
        used |= left.0;
        used_by_third |= if left.0 == 0 { DigitSet::EMPTY } else { digit };
    }
    let [by_first, by_second] = PairFillings(used).digits();
    let used = [by_first, by_second, used_by_third];
    report(position, cells, used, witnesses, query)
}

/// Each two open cells that both see two or more of `possible` witnesses, with those.
fn each_pair(
    position: &Position,
    possible: CellSet,
    mut found: impl FnMut([Cell; 2], CellSet) -> Flow,
) -> Flow {
    for second in position.open() {
        let seen = possible & second.peers();
        for first in position.open() & before(second) & seeing_two(seen) {
            found([first, second], seen & first.peers())?;
        }
    }
    Flow::Continue(())
}

#[inline]
fn before(cell: Cell) -> CellSet {
    CellSet::from_bits(CellSet::from(cell).bits() - 1)
}

/// The cells that see at least two of `cells`.
#[inline]
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for peers in cells.iter().map(Cell::peers) {
        twice |= once & peers;
        once |= peers;
    }
    twice
}

/// Reports the candidates of `cells` that are not `used`, if any.
#[inline]
fn report<const N: usize>(
    position: &Position,
    cells: [Cell; N],
    used: [DigitSet; N],
    witnesses: CellSet,
    query: &mut Query,
) -> Flow {
    if (0..N).all(|place| position.candidates(cells[place]) == used[place]) {
        return Flow::Continue(());
    }
    let unused = cells.into_iter().zip(used).flat_map(|(cell, used)| {
        (position.candidates(cell) - used).iter().map(move |digit| Candidate { cell, digit })
    });
    let reason = AlignedExclusion { cells: cells.into_iter().collect(), witnesses };
    query.eliminate(reason, unused.collect())
}

/// Ways to fill two cells, as a table of bits: a row of nine for each digit of the first.
#[derive(Clone, Copy)]
struct PairFillings(u128);

/// By set of digits, the first bit of each one's row.
static ROWS: [u128; 512] = {
    let mut rows = [0; 512];
    let mut set = 1;
    while set < 512 {
        rows[set] = rows[set / 2] << 9 | (set as u128 & 1);
        set += 1;
    }
    rows
};

/// By set of digits, the ways that use them all up.
static EXHAUSTING: [u128; 512] = {
    let mut ways = [0; 512];
    let mut way = 0;
    while way < 81 {
        let (a, b) = (1 << (way / 9), 1 << (way % 9));
        ways[0] |= 1 << way;
        ways[a] |= 1 << way;
        ways[b] |= 1 << way;
        ways[a | b] |= 1 << way;
        way += 1;
    }
    ways
};

impl PairFillings {
    const SAME_DIGIT: u128 = 0x1_0040_1004_0100_4010_0401;

    #[inline]
    fn each_with_each(first: DigitSet, second: DigitSet) -> Self {
        Self(ROWS[usize::from(first.bits()) % 512] * u128::from(second.bits()))
    }

    #[inline]
    fn to_fill(position: &Position, [first, second]: [Cell; 2]) -> Self {
        let all = Self::each_with_each(position.candidates(first), position.candidates(second));
        Self(all.0 & !if first.peers().contains(second) { Self::SAME_DIGIT } else { 0 })
    }

    /// Those that leave each of `witnesses` a digit other than `taken`.
    #[inline]
    fn sparing(self, position: &Position, witnesses: CellSet, taken: DigitSet) -> Self {
        let left = witnesses.iter().map(|witness| (position.candidates(witness) - taken).bits());
        Self(left.fold(self.0, |ways, left| ways & !EXHAUSTING[usize::from(left) % 512]))
    }

    /// The digits that each of the two cells takes in some way.
    #[inline]
    fn digits(self) -> [DigitSet; 2] {
        let (mut first, mut second) = (0, 0);
        for digit in 0..9 {
            let row = (self.0 >> (9 * digit)) as u16 & 0o777;
            first |= u16::from(row != 0) << digit;
            second |= row;
        }
        [DigitSet::from_bits(first), DigitSet::from_bits(second)]
    }
}

/// Each way to fill `cells` that uses an eliminated candidate repeats a digit in a house, or leaves
/// nothing for one of `witnesses`, which see them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlignedExclusion {
    cells: CellSet,
    witnesses: CellSet,
}

impl Explainable for AlignedExclusion {
    fn why(&self, _: &Step, words: Words) -> String {
        let (cells, witnesses) = (words.and(self.cells), words.or(self.witnesses));
        say!(
            words,
            "Try every way to fill {cells}. With some candidates, each way repeats a digit in a \
             house or leaves nothing for {witnesses}.",
            "列举 {cells} 的所有填法。某些候选数的每种填法都会使数字重复，或使 {witnesses} 无数可填。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Self { cells, witnesses } = *self;
        grounds.add_cells(cells | witnesses);
        grounds.add_houses(houses_meeting(HouseKind::Box, cells));
        grounds.pattern = step.position.select(cells | witnesses, DigitSet::ALL);
        grounds.shaded = cells;
    }

    fn proof(&self, step @ Step { position, .. }: &Step, words: Words) -> Vec<String> {
        let refutation = |filling: Vec<Candidate>| {
            let used: DigitSet = filling.iter().map(|candidate| candidate.digit).collect();
            let filling = words.and(filling);
            match self.witnesses.iter().find(|&cell| position.candidates(cell).is_subset(used)) {
                Some(cell) => say!(
                    words,
                    "{filling} leave nothing for {cell}",
                    "{filling} 使 {cell} 无数可填"
                ),
                None => say!(words, "{filling} repeat a digit in a house", "{filling} 使数字重复"),
            }
        };
        step.eliminations()
            .flat_map(|it| fillings(position, it, self.cells))
            .map(refutation)
            .collect()
    }
}

/// Every way to give each of `cells` a candidate, with `fixed` among them and first.
fn fillings(position: &Position, fixed: Candidate, cells: CellSet) -> Vec<Vec<Candidate>> {
    cells.without(fixed.cell).iter().fold(vec![vec![fixed]], |fillings, cell| {
        let extend = |filling: Vec<_>| {
            let digits = position.candidates(cell).iter();
            digits.map(move |digit| [&filling[..], &[Candidate { cell, digit }]].concat())
        };
        fillings.into_iter().flat_map(extend).collect()
    })
}
