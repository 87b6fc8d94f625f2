//! The deductions of the levels medium and hard. They return `None` as those of [`Notes`] do.

use super::notes::Notes;
use crate::bits::bits;
use crate::logic::Level;

/// A sum that houses imply is of use once it is down to so many open cells.
const MOST_OPEN_CELLS: usize = 4;
/// The most lines of a fish.
const LARGEST_FISH: u32 = 4;

impl Notes<'_> {
    /// Applies each deduction of the `level` once.
    pub fn apply_patterns(&mut self, level: Level) -> Option<()> {
        let (layout, is_hard) = (self.layout, level == Level::Hard);
        for group in &layout.groups {
            if group.cells.len() == layout.size {
                self.search_house(&group.cells, is_hard)?;
            } else if let Some(sum) = &group.sum {
                bits(self.keep_to(sum)?).try_for_each(|it| self.lock(&group.cells, it, is_hard))?;
            }
        }
        for propagator in layout.propagators.iter().filter(|it| it.cells.len() <= layout.size) {
            let cells = Vec::from_iter(propagator.cells.iter().map(|&cell| usize::from(cell)));
            bits(self.required_by(propagator)).try_for_each(|it| self.lock(&cells, it, is_hard))?;
        }
        for (_, sum) in layout.sums.iter().filter(|it| it.0 == level) {
            let open = sum.cells().filter(|&cell| !self.candidates[cell].is_power_of_two());
            if open.count() <= MOST_OPEN_CELLS {
                self.keep_to(sum)?;
            }
        }
        if is_hard {
            for frame in &layout.frames {
                self.place_singles_in(frame)?;
                self.search_house(frame, is_hard)?;
            }
            for [inner, outer] in &layout.leftovers {
                self.match_digits(inner, outer)?;
                self.match_digits(outer, inner)?;
            }
            (0..layout.size).try_for_each(|digit| self.search_fish(digit))?;
        }
        (!self.halt.is_due()).then_some(())
    }

    /// Locked candidates, and naked and hidden pairs or triples.
    fn search_house(&mut self, cells: &[usize], is_hard: bool) -> Option<()> {
        let most = if is_hard { 3 } else { 2 };
        (0..cells.len()).try_for_each(|digit| self.lock(cells, digit, is_hard))?;
        let digits = Vec::from_iter(cells.iter().map(|&cell| self.candidates[cell]));
        let places = Vec::from_iter((0..cells.len()).map(|digit| self.places(cells, digit)));
        for (&cell, kept) in cells.iter().zip(without_subsets(&digits, most)) {
            self.keep(cell, kept)?;
        }
        let kept = without_subsets(&places, most).into_iter().enumerate();
        kept.into_iter().try_for_each(|(digit, places)| self.confine(cells, digit, places))
    }

    fn search_fish(&mut self, digit: usize) -> Option<()> {
        let size = self.layout.size;
        for lines in self.layout.groups[..2 * size].chunks(size) {
            let places = Vec::from_iter(lines.iter().map(|line| self.places(&line.cells, digit)));
            for (line, kept) in lines.iter().zip(without_subsets(&places, LARGEST_FISH)) {
                self.confine(&line.cells, digit, kept)?;
            }
        }
        Some(())
    }

    /// One of these `cells` has the digit, so it leaves the rest of any group that has all its
    /// places. At the hard level, it leaves any cell that differs from them all.
    fn lock(&mut self, cells: &[usize], digit: usize, is_hard: bool) -> Option<()> {
        let layout = self.layout;
        let places = Vec::from_iter(bits(self.places(cells, digit)).map(|place| cells[place]));
        if let [only] = places[..] {
            return self.keep(only, 1 << digit);
        }
        for group in &layout.groups_of[*places.first()?] {
            let has_all = places.iter().all(|&place| layout.groups_of[place].contains(group));
            for &cell in &layout.groups[*group].cells {
                let is_other = self.candidates[cell] >> digit & 1 == 1 && !places.contains(&cell);
                let differs = || is_hard && places.iter().all(|&place| layout.differ(cell, place));
                if is_other && (has_all || differs()) {
                    self.keep(cell, !(1 << digit))?;
                }
            }
        }
        Some(())
    }

    /// `cells` have the digits that `others` have.
    fn match_digits(&mut self, cells: &[usize], others: &[usize]) -> Option<()> {
        let theirs = Vec::from_iter(others.iter().map(|&other| self.candidates[other]));
        let possible = theirs.iter().fold(0, |all, candidates| all | candidates);
        cells.iter().try_for_each(|&cell| self.keep(cell, possible))?;
        let mut placed = theirs.into_iter().filter(|it| it.is_power_of_two());
        placed.try_for_each(|digit| self.lock(cells, digit.ilog2() as usize, true))
    }

    /// A bit for each of the `cells` that may have the digit.
    fn places(&self, cells: &[usize], digit: usize) -> u32 {
        cells.iter().rev().fold(0, |all, &cell| all << 1 | self.candidates[cell] >> digit & 1)
    }

    /// Leaves a digit only these `places` among the `cells`.
    fn confine(&mut self, cells: &[usize], digit: usize, places: u32) -> Option<()> {
        let lost = self.places(cells, digit) & !places;
        bits(lost).try_for_each(|place| self.keep(cells[place], !(1 << digit)))
    }
}

/// Each of the `sets` takes one of its members, and no two the same. Where up to `most` of them
/// have only as many members together, the others lose those. That is a naked subset, a hidden one
/// or a fish, by what the sets stand for.
fn without_subsets(sets: &[u32], most: u32) -> Vec<u32> {
    let mut kept = sets.to_vec();
    // The sets that are chosen, all their members, and the first set that may join them.
    let mut choices = vec![(0_u32, 0_u32, 0)];
    while let Some((chosen, members, first)) = choices.pop() {
        for at in (first..sets.len()).filter(|&at| sets[at].count_ones() > 1) {
            let (chosen, members) = (chosen | 1 << at, members | sets[at]);
            if members.count_ones() <= chosen.count_ones() {
                let others = kept.iter_mut().enumerate().filter(|it| chosen >> it.0 & 1 == 0);
                others.for_each(|(_, set)| *set &= !members);
            } else if members.count_ones() <= most {
                choices.push((chosen, members, at + 1));
            }
        }
    }
    kept
}
