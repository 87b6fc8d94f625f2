//! Cells whose weighted digits make a total.
//!
//! A short sum is a [`PathGraph`] of all its ways. A long one compares its bounds with the total.

use std::array;
use std::sync::Arc;

use fearless_simd::prelude::*;

use super::CellRelation;
use super::boards::{LaneBoards, LaneDigits, StoredDigits, empty_lanes, if_empty};
use super::graph::{GraphKey, PathGraph};

/// The most cells of a short sum.
pub const SHORT: usize = 5;

/// The graph of a sum, if it is short.
pub fn graph(
    terms: &[(usize, i32)],
    total: i32,
    size: usize,
    differ: CellRelation,
) -> Option<Arc<PathGraph>> {
    let length = Some(terms.len()).filter(|&length| length <= SHORT)?;
    // For each cell, its weight and a bit for each later cell that it differs from.
    let shape: [(i32, u8); SHORT] = array::from_fn(|at| {
        let later =
            |cell| (at + 1..length).map(move |it| u8::from(differ(cell, terms[it].0)) << it);
        terms.get(at).map_or((0, 0), |&(cell, weight)| (weight, later(cell).sum()))
    });
    // With five cells there are few ways only if the order of their digits does not matter.
    let is_cage = (0..length).all(|at| shape[at] == (1, (1 << length) - (2 << at)));
    if length == SHORT && !(is_cage && size <= 9) {
        return None;
    }
    // What the total lacks, and the digits that each later cell cannot have.
    let next = |(rest, banned): (i32, [u16; SHORT]), at: usize, digit: i32| {
        let ((weight, differing), bit) = (shape[at], 1 << (digit - 1));
        let later = &shape[at + 1..];
        let most =
            |sign: i32| later.iter().map(move |it| (sign * it.0).max(sign * it.0 * size as i32));
        let rest = rest - weight * digit;
        let is_open =
            banned[at] & bit == 0 && (-most(-1).sum::<i32>()..=most(1).sum()).contains(&rest);
        let ban = |it: usize| {
            if it > at { banned[it] | (bit * u16::from(differing >> it & 1)) } else { 0 }
        };
        is_open.then(|| (rest, array::from_fn(ban)))
    };
    let build = || PathGraph::new(length, size, (total, [0; SHORT]), next);
    Some(PathGraph::cached(GraphKey::Sum(shape, total), length, size, build))
}

/// A long sum, with its digits counted from 0. One that is subtracted is counted from the highest
/// digit down, so that all weights are positive.
#[derive(Clone)]
pub struct BoundedSum {
    groups: Vec<TermGroup>,
    /// The total, and the total if each digit is counted from the other end.
    totals: Option<[u16; 2]>,
    size: u32,
}

/// A run of cells that have one weight and differ from each other.
#[derive(Clone, Copy)]
struct TermGroup {
    length: usize,
    weight: u16,
    is_subtracted: bool,
}

impl BoundedSum {
    /// It puts the `cells` in the order of the groups.
    pub fn new(
        terms: &[(usize, i32)],
        total: i32,
        size: usize,
        together: CellRelation,
        cells: &mut Vec<usize>,
    ) -> Self {
        let (mut rest, mut groups) = (terms.to_vec(), Vec::new());
        let fits =
            |a: (usize, i32), b: (usize, i32)| a.0 != b.0 && a.1 == b.1 && together(a.0, b.0);
        cells.clear();
        while let Some(group) = largest_group(&rest, fits) {
            let (length, weight) = (group.len(), group[0].1);
            let (weight, is_subtracted) = (weight.unsigned_abs() as u16, weight < 0);
            groups.push(TermGroup { length, weight, is_subtracted });
            cells.extend(group.iter().map(|term| term.0));
            for term in group {
                rest.iter().position(|&it| it == term).map(|at| rest.remove(at));
            }
        }
        let extremes = terms.iter().map(|term| [term.1, term.1 * size as i32]);
        let least: i32 = extremes.clone().map(|[a, b]| a.min(b)).sum();
        let most: i32 = extremes.map(|[a, b]| a.max(b)).sum();
        let totals = u16::try_from(total - least).ok().zip(u16::try_from(most - total).ok());
        Self { groups, totals: totals.map(Into::into), size: size as u32 }
    }

    /// How much its groups raise the least total above that of cells that could all be alike.
    pub fn strength(&self) -> usize {
        self.groups.iter().map(|it| it.length * (it.length - 1) * usize::from(it.weight)).sum()
    }

    /// The weight of each cell.
    pub fn weights(&self) -> impl Iterator<Item = u16> {
        self.groups.iter().flat_map(|group| std::iter::repeat_n(group.weight, group.length))
    }

    #[inline(always)]
    pub fn narrow<S: Simd>(&self, cells: &[u8], boards: &mut LaneBoards<S>) -> u32 {
        let Some([total, mirrored]) = self.totals else { return u32::MAX };
        self.cap(cells, total, false, boards) | self.cap(cells, mirrored, true, boards)
    }

    /// Removes the digits with which the cells would make more than the `total`.
    #[inline(always)]
    fn cap<S: Simd>(
        &self,
        cells: &[u8],
        total: u16,
        is_mirrored: bool,
        boards: &mut LaneBoards<S>,
    ) -> u32 {
        let (none, mut least, mut rest) = (boards.splat(0), boards.splat(0), cells);
        boards.scratch.resize(boards.scratch.len().max(self.groups.len()), Default::default());
        for (at, group) in self.groups.iter().enumerate() {
            // Each cell takes the first digit that is free, from its own lowest upwards.
            let (mut taken, mut sum) = (none, none);
            for &cell in rest.split_off(..group.length).unwrap_or_default() {
                let digits = self.mirror(boards.get(cell), group.is_subtracted != is_mirrored);
                let lowest = lowest((digits | (none - digits)) & !taken);
                (taken, sum) = (taken | lowest, sum + (lowest - 1).count_ones());
            }
            boards.scratch[at][0] = StoredDigits(taken.into());
            least = least.saturating_add(sum * group.weight);
        }
        let (slack, mut rest) = (boards.splat(total).saturating_sub(least), cells);
        let mut fewest = if_empty(least.saturating_sub(boards.splat(total)));
        let mut room = (1, power_of_two(slack, 1));
        for (at, group) in self.groups.iter().enumerate() {
            let taken = boards.scratch[at][0].load(boards.simd);
            if group.weight != room.0 {
                room = (group.weight, power_of_two(slack, group.weight));
            }
            // A cell that leaves its lowest digit frees at best the last of the run that this is
            // in.
            for &cell in rest.split_off(..group.length).unwrap_or_default() {
                let (own, is_mirrored) = (boards.get(cell), group.is_subtracted != is_mirrored);
                let above = (taken + lowest(self.mirror(own, is_mirrored))) & !taken;
                let kept = own & self.mirror(above * room.1 - 1, is_mirrored);
                boards.set(cell, kept);
                fewest = fewest.min(kept);
            }
        }
        empty_lanes(fewest)
    }

    #[inline(always)]
    fn mirror<S: Simd>(&self, digits: LaneDigits<S>, is_wanted: bool) -> LaneDigits<S> {
        if is_wanted { digits.reverse_bits() >> (16 - self.size) } else { digits }
    }
}

/// The largest of the groups that grow from the first few terms.
fn largest_group<T: Copy>(terms: &[T], fits: impl Fn(T, T) -> bool) -> Option<Vec<T>> {
    let grow = |&first: &T| {
        let mut group = vec![first];
        for &term in terms {
            if group.iter().all(|&member| fits(member, term)) {
                group.push(term);
            }
        }
        group
    };
    terms.iter().take(16).map(grow).max_by_key(Vec::len)
}

#[inline(always)]
fn lowest<S: Simd>(digits: LaneDigits<S>) -> LaneDigits<S> {
    digits & !(digits - 1)
}

/// Two to the power of `amount / unit`, or of 15 if that is less.
#[inline(always)]
fn power_of_two<S: Simd>(mut amount: LaneDigits<S>, unit: u16) -> LaneDigits<S> {
    let mut power = LaneDigits::splat(amount.simd, 1);
    for step in [8, 4, 2, 1] {
        let fits = amount.simd_ge(step * unit);
        amount = fits.select(amount - step * unit, amount);
        power = fits.select(power << u32::from(step), power);
    }
    power
}
