//! Finding lines that a solution obeys, and that are easy to follow on the page.

use std::ops::RangeInclusive;

use super::marking::Marking;
use crate::random::Random;
use crate::variant::constraint::{Constraint, Type};

/// The steps across and down to the cells that share a side, and to those that share a corner.
const STRAIGHT: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const SLANTED: [(isize, isize); 4] = [(1, -1), (1, 1), (-1, 1), (-1, -1)];
const SHORTEST: usize = 3;

/// What a kind of line asks of its digits.
pub struct LineRule {
    kind: Type,
    numbers: Vec<i32>,
    lengths: RangeInclusive<usize>,
    /// Whether some digits can start such a line, given how many are to follow and the size.
    can_start: fn(&[i32], i32, i32) -> bool,
}

impl LineRule {
    pub fn of(marking: Marking, size: usize) -> Option<Self> {
        let new = |kind, lengths, can_start| Self { kind, numbers: Vec::new(), lengths, can_start };
        let up_to = |longest: usize| longest.clamp(SHORTEST, 8);
        Some(match marking {
            Marking::Thermo => new(Type::Thermo, up_to(size / 2)..=up_to(size * 3 / 4), is_rising),
            Marking::Arrow => new(Type::Arrow, SHORTEST..=up_to(2 + size / 4), adds_up),
            Marking::Renban => {
                new(Type::Renban, SHORTEST..=up_to(size.isqrt() + 2).min(size - 1), is_run)
            }
            Marking::Whisper => Self {
                numbers: vec![size.div_ceil(2) as i32],
                ..new(Type::Whisper, up_to(size / 2)..=up_to(size - 2), is_far_apart)
            },
            Marking::Kropki | Marking::Xv | Marking::EvenOdd | Marking::Sandwich => return None,
        })
    }
}

fn is_rising(digits: &[i32], _: i32, _: i32) -> bool {
    digits.is_sorted_by(|a, b| a < b)
}

fn adds_up(digits: &[i32], more: i32, _: i32) -> bool {
    let rest = digits[0] - digits[1..].iter().sum::<i32>();
    if more == 0 { rest == 0 } else { rest >= more }
}

fn is_run(digits: &[i32], more: i32, _: i32) -> bool {
    let set = digits.iter().fold(0_u32, |set, digit| set | 1 << digit);
    let span = set.ilog2() - set.trailing_zeros() + 1;
    set.count_ones() as usize == digits.len() && span as i32 <= digits.len() as i32 + more
}

fn is_far_apart(digits: &[i32], _: i32, size: i32) -> bool {
    digits.array_windows().all(|[a, b]| 2 * (a - b).abs() >= size)
}

/// Lines that share no cell and never cross.
pub struct Lines<'a> {
    solution: &'a [u8],
    size: usize,
    pub drawn: Vec<Constraint>,
}

impl<'a> Lines<'a> {
    pub fn new(solution: &'a [u8]) -> Self {
        Self { solution, size: solution.len().isqrt(), drawn: Vec::new() }
    }

    pub fn covers(&self, cell: usize) -> bool {
        self.drawn.iter().any(|line| line.cells.contains(&cell))
    }

    /// Whether a line goes straight from one of two cells to the other.
    pub fn joins(&self, pair: [usize; 2]) -> bool {
        self.drawn.iter().any(|line| has_step(&line.cells, pair))
    }

    /// Draws one more if there is room, and returns how many cells it has.
    pub fn add(&mut self, kind: &LineRule, random: &mut Random) -> Option<usize> {
        let (shortest, longest) = kind.lengths.clone().into_inner();
        let wanted = shortest + random.below(longest + 1 - shortest);
        let mut starts =
            Vec::from_iter((0..self.solution.len()).filter(|&cell| !self.covers(cell)));
        random.shuffle(&mut starts);
        let cells = (SHORTEST..=wanted).rev().find_map(|length| {
            starts.iter().find_map(|&start| self.complete(vec![start], kind, length, random))
        })?;
        let length = cells.len();
        self.drawn.push(Constraint::new(kind.kind, cells, kind.numbers.clone()));
        Some(length)
    }

    /// A line of this length that starts with these `cells`. Straight steps are tried first.
    fn complete(
        &self,
        cells: Vec<usize>,
        kind: &LineRule,
        length: usize,
        random: &mut Random,
    ) -> Option<Vec<usize>> {
        let digits = Vec::from_iter(cells.iter().map(|&cell| i32::from(self.solution[cell])));
        if !(kind.can_start)(&digits, (length - cells.len()) as i32, self.size as i32) {
            return None;
        } else if cells.len() == length {
            return Some(cells);
        }
        let mut steps = [STRAIGHT, SLANTED];
        steps.iter_mut().for_each(|steps| random.shuffle(steps));
        steps.as_flattened().iter().find_map(|&step| {
            let next = self.next_cell(&cells, step, length)?;
            self.complete([&cells[..], &[next]].concat(), kind, length, random)
        })
    }

    /// Where a step leads, unless it makes a sharp turn, a crossing or too many slants.
    fn next_cell(
        &self,
        cells: &[usize],
        (across, down): (isize, isize),
        length: usize,
    ) -> Option<usize> {
        let (size, last) = (self.size, *cells.last()?);
        let moved = |line: usize, step| line.checked_add_signed(step).filter(|&it| it < size);
        let (row, column) = (moved(last / size, down)?, moved(last % size, across)?);
        let next = row * size + column;
        let is_slanted = |&[a, b]: &[usize; 2]| a / size != b / size && a % size != b % size;
        let is_sharp = cells.len() > 1 && {
            let before = cells[cells.len() - 2];
            (before / size).abs_diff(row) + (before % size).abs_diff(column) < 2
        };
        let crossed = [last / size * size + column, row * size + last % size];
        let is_bad_slant = is_slanted(&[last, next])
            && (2 * cells.array_windows().filter(|step| is_slanted(step)).count() + 2 > length
                || self.joins(crossed)
                || has_step(cells, crossed));
        (!is_sharp && !is_bad_slant && !cells.contains(&next) && !self.covers(next)).then_some(next)
    }
}

fn has_step(cells: &[usize], [one, other]: [usize; 2]) -> bool {
    cells.array_windows().any(|&step| step == [one, other] || step == [other, one])
}
