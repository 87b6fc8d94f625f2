//! Cells whose weighted digits make a total.
//!
//! While many are open, their bounds are compared with the total. The last three are tried in full.

use std::ops::Range;

use super::{Demand, Options, Propagator, is_single};
use crate::bits::bits;

/// Later cells than these count as if they could repeat any digit.
const MOST_COMPARED: usize = u32::BITS as usize;

#[derive(Clone)]
pub struct WeightedSum {
    total: i32,
    /// Runs of cells that have one weight and that differ from each other.
    groups: Vec<(Range<usize>, i32)>,
    /// For each cell, its weight and a bit for each cell that it differs from.
    terms: Vec<(i32, u32)>,
}

/// A cell that has no digit yet.
#[derive(Clone, Copy, Default)]
struct Open {
    place: usize,
    digits: u16,
}

impl WeightedSum {
    /// Terms share a group if they are `together`, which only those that `differ` may be.
    pub fn propagator(
        terms: &[(usize, i32)],
        total: i32,
        differ: impl Fn(usize, usize) -> bool,
        together: impl Fn(usize, usize) -> bool,
    ) -> Propagator {
        let (mut rest, mut ordered, mut groups) = (terms.to_vec(), Vec::new(), Vec::new());
        let fits = |a: (usize, i32), b: (usize, i32)| a.1 == b.1 && together(a.0, b.0);
        while !rest.is_empty() {
            // The largest of the groups that grow from the first few cells.
            let grow = |&first: &(usize, i32)| {
                rest.iter().fold(vec![first], |mut group, &term| {
                    let is_new = term != first && group.iter().all(|&it| fits(it, term));
                    group.extend(is_new.then_some(term));
                    group
                })
            };
            let group = rest.iter().take(16).map(grow).max_by_key(Vec::len).unwrap_or_default();
            groups.push((ordered.len()..ordered.len() + group.len(), group[0].1));
            rest.retain(|term| !group.contains(term));
            ordered.extend(group);
        }
        let cells = Vec::from_iter(ordered.iter().map(|term| term.0));
        let compared = if cells.len() <= MOST_COMPARED { &cells[..] } else { &[] };
        let rivals =
            |cell| compared.iter().rev().fold(0, |all, &it| all << 1 | u32::from(differ(cell, it)));
        let terms = ordered.iter().map(|&(cell, weight)| (weight, rivals(cell))).collect();
        Propagator { cells, rule: Demand::Sum(Self { total, groups, terms }) }
    }

    #[inline(always)]
    pub fn narrow(&self, cells: &[usize], options: &mut impl Options) -> Option<()> {
        // How far the total lies above the least that the cells can make, and below the most.
        let (mut slack, mut excess, mut open) = (self.total, -self.total, 0);
        for (range, weight) in &self.groups {
            let bounds = Bounds::of(&cells[range.clone()], options)?;
            let (least, most) = (weight * bounds.least, weight * bounds.most);
            (slack, excess) = (slack - least.min(most), excess + least.max(most));
            open += bounds.open;
        }
        if slack < 0 || excess < 0 {
            return None;
        } else if open <= 3 {
            return if open == 0 { Some(()) } else { self.try_all(cells, options) };
        }
        for (range, weight) in &self.groups {
            let (up, down) = match *weight {
                1 => (slack, excess),
                -1 => (excess, slack),
                2.. => (slack / weight, excess / weight),
                _ => (excess / -weight, slack / -weight),
            };
            if up.min(down) < 15 {
                let cells = &cells[range.clone()];
                Bounds::of(cells, options)?.keep_within(cells, up, down, options)?;
            }
        }
        Some(())
    }

    /// Keeps the digits of every way to fill the three open cells or fewer.
    #[inline(always)]
    fn try_all(&self, cells: &[usize], options: &mut impl Options) -> Option<()> {
        let (mut open, mut count, mut rest) = ([Open::default(); 4], 0, self.total);
        for (place, (&cell, term)) in cells.iter().zip(&self.terms).enumerate() {
            let digits = options.get(cell);
            open[count % 4] = Open { place, digits };
            count += usize::from(!is_single(digits));
            rest -= if is_single(digits) { term.0 * value(digits) } else { 0 };
        }
        // A cell that is lacking stands as a 1 of no weight. The last is worked out from the others.
        let term = |back: usize| match count.checked_sub(back) {
            Some(at) => (open[at % 4], self.terms[open[at % 4].place]),
            None => (Open { place: 0, digits: 1 }, (0, 0)),
        };
        let [(a, (x, of_a)), (b, (y, of_b)), (c, (z, _))] = [term(3), term(2), term(1)];
        let mask = |rivals: u32, other: Open| {
            if rivals.wrapping_shr(other.place as u32) & 1 == 1 { !0 } else { 0 }
        };
        let (ab, ac, bc) = (mask(of_a, b), mask(of_a, c), mask(of_b, c));
        let (mut kept, mut required) = ([0; 3], u16::MAX);
        for first in bits(a.digits.into()).map(|digit| 1 << digit) {
            for second in bits((b.digits & !(first & ab)).into()).map(|digit| 1 << digit) {
                let left = rest - x * value(first) - y * value(second);
                let digit = if z.abs() == 1 {
                    left * z
                } else if left % z == 0 {
                    left / z
                } else {
                    0
                };
                let third = 1_u16.unbounded_shl((digit - 1) as u32)
                    & c.digits
                    & !(first & ac | second & bc);
                let found = if third != 0 { !0 } else { 0 };
                kept = [kept[0] | first & found, kept[1] | second & found, kept[2] | third];
                required &= !found
                    | third
                    | if y != 0 { second } else { 0 }
                    | if x != 0 { first } else { 0 };
            }
        }
        let places = [a, b, c].map(|it| cells[it.place]);
        for at in 3 - count..3 {
            options.keep(places[at], kept[at])?;
        }
        options.claim(&places[3 - count..], required)
    }
}

/// The lowest and the highest digits that cells can have if they differ, and their totals.
struct Bounds {
    lowest: u32,
    highest: u32,
    least: i32,
    most: i32,
    open: usize,
}

impl Bounds {
    #[inline(always)]
    fn of(cells: &[usize], options: &impl Options) -> Option<Self> {
        let mut bounds = Self { lowest: 0, highest: 0, least: 0, most: 0, open: 0 };
        for digits in cells.iter().map(|&cell| u32::from(options.get(cell))) {
            // Each cell takes the first digit that is free, from its own extreme inwards.
            let low = ((digits | digits.wrapping_neg()) & !bounds.lowest).trailing_zeros();
            let high = ((u32::MAX >> digits.leading_zeros()) & !bounds.highest).checked_ilog2()?;
            (bounds.lowest, bounds.highest) =
                (bounds.lowest | 1 << low, bounds.highest | 1 << high);
            (bounds.least, bounds.most) =
                (bounds.least + low as i32 + 1, bounds.most + high as i32 + 1);
            bounds.open += usize::from(digits & (digits - 1) != 0);
        }
        Some(bounds)
    }

    /// Their total may rise by `up` from the least, and fall by `down` from the most. A cell that
    /// leaves its extreme frees no better digit than the end of the run that this is in.
    #[inline(always)]
    fn keep_within(
        &self,
        cells: &[usize],
        up: i32,
        down: i32,
        options: &mut impl Options,
    ) -> Option<()> {
        for &cell in cells {
            let digits = u32::from(options.get(cell));
            let above = (self.lowest + (digits & digits.wrapping_neg())) & !self.lowest;
            let gaps = !self.highest & u32::MAX >> digits.leading_zeros();
            let floor = (u32::BITS - gaps.leading_zeros()).saturating_sub(down as u32);
            let allowed = ((u64::from(above) << up.min(16)) - 1) & u64::MAX << floor;
            options.keep(cell, allowed as u16)?;
        }
        Some(())
    }
}

#[inline(always)]
fn value(digit: u16) -> i32 {
    digit.trailing_zeros() as i32 + 1
}
