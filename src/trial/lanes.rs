//! Singles in 256 trials at once. A candidate is a vector, with a bit for each trial.

use crate::bits::Bits;
use crate::solver::{Backend, with_isa};

/// The number of trials in flight.
pub const LANES: u16 = Bits::CAPACITY;

/// One candidate in every trial.
#[derive(Clone, Copy, Debug)]
pub struct CandidateLanes {
    /// The trials that have not removed it.
    pub left: Bits,
    pub placed: Bits,
}

/// Trials on some numbered candidates.
#[derive(Debug)]
pub struct Lanes {
    backend: Backend,
    /// By their size, the groups of which exactly one member is true, end to end. So the loop over
    /// a group has a length that the branch predictor knows.
    groups: [Vec<u16>; 10],
    pub candidates: Vec<CandidateLanes>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self::new(Backend::best())
    }
}

impl Lanes {
    pub fn new(backend: Backend) -> Self {
        Self { backend, groups: Default::default(), candidates: Vec::new() }
    }

    /// Takes the groups, each as its size and that many members in a padded array.
    #[inline]
    pub fn load<'a>(&mut self, groups: impl Iterator<Item = (usize, &'a [u16; 9])>) {
        self.groups.iter_mut().for_each(Vec::clear);
        for (size, members) in groups {
            // To copy all nine and cut back takes no branch.
            let groups = &mut self.groups[size];
            groups.extend_from_slice(members);
            groups.truncate(groups.len() - 9 + size);
        }
    }

    /// Starts every trial afresh, on `count` candidates.
    pub fn start(&mut self, count: usize) {
        self.candidates.clear();
        self.candidates.resize(count, CandidateLanes { left: Bits::ALL, placed: Bits::EMPTY });
    }

    /// Plays the singles to their end, and returns the trials that meet a contradiction.
    pub fn finish(&mut self) -> Bits {
        let mut failed = Bits::EMPTY;
        while self.sweep(&mut failed) {}
        failed
    }

    /// Narrows each group once, and adds the trials that meet a contradiction to those that have
    /// `failed`. Returns whether any other has changed.
    pub fn sweep(&mut self, failed: &mut Bits) -> bool {
        let (groups, candidates) = (&self.groups, &mut self.candidates[..]);
        with_isa!(self.backend, |_simd| {
            let mut changes = LaneChanges { failed: *failed, changed: Bits::EMPTY };
            changes.narrow_each::<2>(groups, candidates);
            changes.narrow_each::<3>(groups, candidates);
            changes.narrow_each::<4>(groups, candidates);
            for (size, groups) in groups.iter().enumerate().skip(5) {
                for group in groups.chunks_exact(size) {
                    changes.narrow(group, candidates);
                }
            }
            *failed = changes.failed;
            !(changes.changed - changes.failed).is_empty()
        })
    }
}

struct LaneChanges {
    failed: Bits,
    changed: Bits,
}

impl LaneChanges {
    #[inline(always)]
    fn narrow_each<const SIZE: usize>(
        &mut self,
        groups: &[Vec<u16>],
        candidates: &mut [CandidateLanes],
    ) {
        for group in groups[SIZE].as_chunks::<SIZE>().0 {
            self.narrow(group, candidates);
        }
    }

    /// Places the last candidate of a group, and removes the others where one is placed.
    #[inline(always)]
    fn narrow(&mut self, group: &[u16], candidates: &mut [CandidateLanes]) {
        let [mut any_left, mut two_left, mut any_placed] = [Bits::EMPTY; 3];
        for &number in group {
            let CandidateLanes { left, placed } = candidates[usize::from(number)];
            two_left |= any_left & left;
            any_left |= left;
            self.failed |= any_placed & placed;
            any_placed |= placed;
        }
        self.failed |= !any_left;
        // A group changes if it has a single to place, or has one placed beside other candidates.
        self.changed |= (two_left & any_placed) | !(two_left | any_placed);
        for &number in group {
            let candidate = &mut candidates[usize::from(number)];
            let CandidateLanes { left, placed } = *candidate;
            candidate.left = left - (any_placed - placed);
            candidate.placed = placed | (left - two_left);
        }
    }
}
