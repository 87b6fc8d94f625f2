//! A set of puzzles that sees through disguises.

use rayon::prelude::*;

use super::{Equivalence, Key, KeyMap};
use crate::solver::{Goal, Puzzle, Solver};

/// The puzzles met so far, for finding duplicates and leaks.
///
/// Puzzles are numbered from 0 in the order of insertion, duplicates included. Answers are exact:
/// the set keeps each puzzle whole, in about 70 bytes. Both operations take a batch, and share it
/// among rayon's threads.
///
/// ```
/// use ninefold::{Equivalence, Grid, PuzzleSet, Transform};
///
/// let puzzle: Grid =
///     ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.".parse()?;
/// let disguised = Transform::random(1, 0).apply(&puzzle);
///
/// let mut train = PuzzleSet::new(Equivalence::Symmetry);
/// assert_eq!(train.insert_batch(&[Grid::EMPTY, puzzle, puzzle]), [None, None, Some(1)]);
/// assert_eq!(train.len(), 2);
/// assert_eq!(train.find_batch(&[disguised]), [Some(1)]);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PuzzleSet {
    equivalence: Equivalence,
    firsts: KeyMap<usize>,
    inserted: usize,
}

/// The puzzles that one thread takes at a time.
const PUZZLES_PER_TASK: usize = 1 << 10;
/// The puzzles whose keys exist at once.
const KEYS_AT_ONCE: usize = 1 << 17;

impl PuzzleSet {
    /// An empty set, in which puzzles are the same if `equivalence` says so.
    pub fn new(equivalence: Equivalence) -> Self {
        Self { equivalence, ..Self::default() }
    }

    /// The number of different puzzles.
    pub fn len(&self) -> usize {
        self.firsts.len()
    }

    /// Whether no puzzle was inserted.
    pub fn is_empty(&self) -> bool {
        self.firsts.is_empty()
    }

    /// Inserts the puzzles in order. For each it gives the number of the first that is the same,
    /// or `None` if there was none before it.
    pub fn insert_batch<P: Puzzle>(&mut self, puzzles: &[P]) -> Vec<Option<usize>> {
        let mut earlier = Vec::with_capacity(puzzles.len());
        for stride in puzzles.chunks(KEYS_AT_ONCE) {
            for keys in self.keys(stride).collect::<Vec<_>>() {
                let number = |index| self.inserted + index;
                earlier.extend(self.firsts.merge_all(&keys, number, |first, _| first));
                self.inserted += keys.len();
            }
        }
        earlier
    }

    /// For each puzzle, the number of the first in the set that is the same.
    pub fn find_batch<P: Puzzle>(&self, puzzles: &[P]) -> Vec<Option<usize>> {
        self.keys(puzzles).flat_map_iter(|keys| self.firsts.get_all(&keys)).collect()
    }

    fn keys<P: Puzzle>(&self, puzzles: &[P]) -> impl IndexedParallelIterator<Item = Vec<Key>> {
        let by = self.equivalence;
        puzzles.par_chunks(PUZZLES_PER_TASK).map(move |share| {
            let mut outcomes = Vec::new();
            if by == Equivalence::Solution {
                Solver::new().solve_batch(share, Goal::Uniqueness, &mut outcomes);
            }
            (0..share.len()).map(|at| Key::new(&share[at], by, outcomes.get(at))).collect()
        })
    }
}
