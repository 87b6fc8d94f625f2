//! The few kinds of parts that every constraint lowers to.
//!
//! A set of digits has the bit `1 << (digit - 1)` for each.

use std::array;

use super::{Constraint, LARGEST_SIZE, Type};
use crate::bits::bits;
use crate::random::mix;
use crate::variant::rules::Rules;

/// Each is in a normal form, so two that say the same of the same cells have one fingerprint.
#[derive(Clone)]
pub enum RulePart {
    /// A cell has one of these digits.
    Digits(usize, u16),
    /// Cells, in reading order, whose digits differ.
    Distinct(Vec<usize>),
    /// Two cells, in reading order, and the pairs of digits that they may have.
    Pair([usize; 2], PairTable),
    /// Cells in reading order with their weights, and their total. The first weight is positive.
    Sum(Vec<(usize, i32)>, i32),
    /// Cells whose digits a machine accepts, one after the other.
    Line(Vec<usize>, Machine),
}

/// For each digit of one cell, from 0, the digits that another may have with it.
#[derive(Clone, Copy)]
pub struct PairTable(pub [u16; LARGEST_SIZE]);

impl PairTable {
    pub fn new(size: usize, allows: impl Fn(i32, i32) -> bool) -> Self {
        let row = |one: usize| digits_that(size, |other| allows(one as i32 + 1, other));
        Self(array::from_fn(|one| if one < size { row(one) } else { 0 }))
    }

    /// The same from the side of the other cell.
    pub fn transposed(&self) -> Self {
        let mut rows = [0; _];
        for (one, &others) in self.0.iter().enumerate() {
            bits(others.into()).for_each(|other| rows[other] |= 1 << one);
        }
        Self(rows)
    }
}

fn digits_that(size: usize, is_wanted: impl Fn(i32) -> bool) -> u16 {
    (0..size).map(|digit| u16::from(is_wanted(digit as i32 + 1)) << digit).sum()
}

/// What a machine remembers. The first number is what remains to be done, and must end as 0.
pub type MachineState = [i32; 3];

/// One digit of a line.
#[derive(Clone, Copy)]
pub struct LineStep {
    pub digit: i32,
    /// Its place on the line, from 0.
    pub at: i32,
    pub length: i32,
    /// The size of the board.
    pub size: i32,
}

/// A finite automaton. Each type has one function at most, so the type stands for it.
#[derive(Clone, Copy)]
pub struct Machine {
    pub kind: Type,
    pub start: MachineState,
    pub next: fn(MachineState, LineStep) -> Option<MachineState>,
}

impl RulePart {
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Digits(cell, _) => vec![*cell],
            Self::Distinct(cells) | Self::Line(cells, _) => cells.clone(),
            Self::Pair(cells, _) => cells.to_vec(),
            Self::Sum(terms, _) => terms.iter().map(|term| term.0).collect(),
        }
    }

    /// A hash that is the same on every machine.
    pub(super) fn fingerprint(&self) -> u128 {
        let (tag, numbers) = match self {
            Self::Digits(_, digits) => (0, vec![i32::from(*digits)]),
            Self::Distinct(_) => (1, Vec::new()),
            Self::Pair(_, table) => (2, table.0.map(i32::from).to_vec()),
            Self::Sum(terms, total) => (3, terms.iter().map(|it| it.1).chain([*total]).collect()),
            Self::Line(_, machine) => {
                let name = machine.kind.name().bytes().map(i32::from);
                (4, name.chain(machine.start).collect())
            }
        };
        let cells = self.cells().into_iter().map(|cell| cell as u64 | 1 << 32);
        let words = cells.chain(numbers.into_iter().map(|it| it.cast_unsigned().into()));
        let [low, high] = words.fold([tag, !tag], |halves, word| halves.map(|it| mix(it ^ word)));
        u128::from(high) << 64 | u128::from(low)
    }
}

/// Collects the parts of one constraint.
pub struct Lowering<'a> {
    pub constraint: &'a Constraint,
    pub rules: &'a Rules,
    /// The cells and the number of the constraint.
    pub cells: &'a [usize],
    pub number: i32,
    pub parts: &'a mut Vec<RulePart>,
}

impl Lowering<'_> {
    pub fn size(&self) -> usize {
        self.rules.size()
    }

    pub fn digits(&mut self, cell: usize, allows: impl Fn(i32) -> bool) {
        let digits = digits_that(self.size(), allows);
        if digits.count_ones() < self.size() as u32 {
            self.parts.push(RulePart::Digits(cell, digits));
        }
    }

    /// The cells of the constraint differ. It returns them, each once.
    pub fn distinct(&mut self) -> Vec<usize> {
        let mut cells = sorted(self.cells);
        cells.dedup();
        self.parts.push(RulePart::Distinct(cells.clone()));
        cells
    }

    /// Binds each two cells that follow each other.
    pub fn steps(&mut self, allows: impl Fn(i32, i32) -> bool) {
        let cells = self.cells;
        self.pairs(cells.array_windows().copied(), allows);
    }

    /// Binds each two different cells that are fewer than so many steps apart.
    pub fn within(&mut self, steps: usize, allows: impl Fn(i32, i32) -> bool) {
        let cells = self.cells;
        let later = |at: usize| cells[at..].iter().take(steps).map(move |&it| [cells[at], it]);
        self.pairs((0..cells.len()).flat_map(later).filter(|[one, other]| one != other), allows);
    }

    pub fn pairs(
        &mut self,
        pairs: impl Iterator<Item = [usize; 2]>,
        allows: impl Fn(i32, i32) -> bool,
    ) {
        let forward = PairTable::new(self.size(), &allows);
        let backward = forward.transposed();
        for [one, other] in pairs {
            match one.cmp(&other) {
                std::cmp::Ordering::Less => self.parts.push(RulePart::Pair([one, other], forward)),
                std::cmp::Ordering::Equal => self.digits(one, |digit| allows(digit, digit)),
                std::cmp::Ordering::Greater => {
                    self.parts.push(RulePart::Pair([other, one], backward))
                }
            }
        }
    }

    /// The cells of the constraint add up to its number.
    pub fn total(&mut self) {
        self.sum(self.cells.iter().map(|&cell| (cell, 1)), self.number);
    }

    pub fn equal_sums(&mut self, some: &[usize], others: &[usize]) {
        let (some, others) = (some.iter().map(|&it| (it, 1)), others.iter().map(|&it| (it, -1)));
        self.sum(some.chain(others), 0);
    }

    pub fn sum(&mut self, terms: impl Iterator<Item = (usize, i32)>, total: i32) {
        let terms = sorted(&Vec::from_iter(terms));
        let merge = |same: &[(usize, i32)]| (same[0].0, same.iter().map(|term| term.1).sum());
        let merged = terms.chunk_by(|a, b| a.0 == b.0).map(merge);
        let terms: Vec<(usize, i32)> = merged.filter(|term| term.1 != 0).collect();
        match terms[..] {
            [] => self.digits(self.cells[0], |_| total == 0),
            [(cell, weight)] => self.digits(cell, |digit| weight * digit == total),
            [(one, x), (other, y)] => {
                self.pairs([[one, other]].into_iter(), |a, b| x * a + y * b == total);
            }
            [(_, first), ..] => {
                let terms = terms.iter().map(|&(cell, weight)| (cell, weight * first.signum()));
                self.parts.push(RulePart::Sum(terms.collect(), total * first.signum()));
            }
        }
    }

    pub fn line(
        &mut self,
        cells: &[usize],
        start: MachineState,
        next: fn(MachineState, LineStep) -> Option<MachineState>,
    ) {
        let machine = Machine { kind: self.constraint.kind, start, next };
        self.parts.push(RulePart::Line(cells.to_vec(), machine));
    }

    /// The two ends of the constraint, and then the cells between them.
    pub fn ends_first(&self) -> Vec<usize> {
        let [first, between @ .., last] = self.cells else { return self.cells.to_vec() };
        [sorted(&[*first, *last]), sorted(between)].concat()
    }
}

pub fn sorted<T: Ord + Clone>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort_unstable();
    items
}
