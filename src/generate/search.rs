//! Searching from a near miss, for puzzles that sampling seldom finds.
//!
//! A puzzle's *neighbours* have one group of its clues swapped for another, with any digits, and
//! still one solution. The search keeps taking the puzzle that is nearest to the constraints, and
//! looking at a sample of its neighbours. Rare puzzles cluster, so it finds them far sooner
//! than chance would.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use foldhash::HashSet;

use super::clues::IndexedClues;
use super::criteria::Criteria;
use super::fill::pick;
use super::removal::{ClueRemoval, ClueRemover};
use super::stream::Checkpoint;
use crate::grid::{CellSet, Grid};
use crate::logic::Rater;
use crate::random::Random;
use crate::solver::{Goal, Outcome, Status};

// What seeds give depends on all of these numbers.

/// The swaps that one look tries, of some thousands.
const SWAPS: usize = 1024;
/// The neighbours that one look keeps. More are needed to gain a clue, as most lose it again.
const MOST_NEIGHBOURS: usize = 16;
const MOST_NEIGHBOURS_WHEN_GROWING: usize = 48;
/// After so many looks, a puzzle is no more promising than one that is a unit further away.
const LOOKS_PER_UNIT: usize = 2;
/// The least distance of a puzzle with the wrong number of clues: more than any rating's.
const WRONG_COUNT: usize = 200;
/// A search that last came nearer at look `n` ends at look `GRACE + PATIENCE * n`. The longer it
/// took to get there, the more a fresh start would lose.
const GRACE: usize = 64;
const PATIENCE: usize = 4;
/// No search takes more looks and ratings than this, which bounds its time and its memory.
const MOST_EFFORT: usize = 1 << 14;

/// A puzzle that is yet to be looked around. The greatest is the most promising.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    /// Its distance from the constraints, plus a little for each look already taken.
    cost: Reverse<usize>,
    /// Among equals the newest goes first, so that the search travels.
    number: usize,
    puzzle: Grid,
}

pub struct NeighbourSearch<'a> {
    criteria: &'a Criteria,
    target: Option<usize>,
    random: Random,
    remover: &'a mut ClueRemover,
    rater: &'a mut Rater,
    queue: BinaryHeap<Queued>,
    seen: HashSet<Grid>,
    rated: usize,
    swaps: Vec<Grid>,
    outcomes: Vec<Outcome>,
}

impl<'a> NeighbourSearch<'a> {
    pub fn new(
        criteria: &'a Criteria,
        target: Option<usize>,
        random: Random,
        remover: &'a mut ClueRemover,
        rater: &'a mut Rater,
    ) -> Self {
        let (queue, seen, swaps, outcomes) = Default::default();
        Self { criteria, target, random, remover, rater, queue, seen, rated: 0, swaps, outcomes }
    }

    /// A puzzle that meets the criteria, unless the search stalls.
    pub fn run(mut self, miss: Grid, checkpoint: Checkpoint) -> ControlFlow<(), Option<Grid>> {
        let (mut nearest, mut looks, mut last_look) = (usize::MAX, 0, GRACE);
        let mut puzzles = vec![miss];
        while looks < last_look && looks + self.rated < MOST_EFFORT {
            for puzzle in puzzles {
                checkpoint()?;
                match self.follow(puzzle) {
                    Some(0) => return ControlFlow::Continue(Some(puzzle)),
                    Some(distance) if distance < nearest => {
                        (nearest, last_look) = (distance, GRACE + PATIENCE * looks);
                        // Ratings are too costly to spend on the siblings of a better puzzle.
                        if distance < WRONG_COUNT {
                            break;
                        }
                    }
                    _ => {}
                }
            }
            checkpoint()?;
            puzzles = self.look_around();
            looks += 1;
        }
        ControlFlow::Continue(None)
    }

    /// Queues a puzzle that is new, and returns its distance from the constraints.
    fn follow(&mut self, puzzle: Grid) -> Option<usize> {
        if !self.seen.insert(puzzle) {
            return None;
        }
        // Clues come first, since counting them is far cheaper than rating.
        let distance = match self.criteria.clue_distance(&puzzle) {
            0 if self.criteria.judges_logic() => {
                self.rated += 1;
                self.criteria.rate(self.rater, &puzzle).err().unwrap_or(0)
            }
            0 => 0,
            clues => WRONG_COUNT + clues,
        };
        let (cost, number) = (Reverse(LOOKS_PER_UNIT * distance), self.seen.len());
        self.queue.push(Queued { cost, number, puzzle });
        Some(distance)
    }

    /// Some neighbours of the most promising puzzle, with their spare clues removed.
    fn look_around(&mut self) -> Vec<Grid> {
        let Some(mut best) = self.queue.peek_mut() else { return Vec::new() };
        best.cost.0 += 1;
        let puzzle = best.puzzle;
        drop(best);

        let is_growing = puzzle.clue_count() < *self.criteria.clues.start();
        let most = if is_growing { MOST_NEIGHBOURS_WHEN_GROWING } else { MOST_NEIGHBOURS };
        self.draw_swaps(&puzzle, if is_growing { 2 } else { 1 });
        self.remover.solver.solve_batch(&self.swaps, Goal::Uniqueness, &mut self.outcomes);
        let is_new = |(swap, outcome): &(&Grid, &Outcome)| {
            outcome.status() == Status::Unique && !self.seen.contains(*swap)
        };
        let neighbours = self.swaps.iter().zip(&self.outcomes).filter(is_new).take(most);
        let start = |(swap, _)| {
            ClueRemoval::new(swap, &self.criteria.groups, self.target, &mut self.random)
        };
        let mut removals: Vec<_> = neighbours.map(start).collect();
        self.remover.finish(&mut removals, &self.criteria.groups);
        removals.iter().map(|removal| *removal.givens()).collect()
    }

    /// Each swap takes one group out, and puts so many in.
    fn draw_swaps(&mut self, puzzle: &Grid, additions: usize) {
        let clues = IndexedClues::of(puzzle);
        let is_given = |group: &CellSet| group.is_subset(clues.cells());
        let (given, mut blank): (Vec<_>, Vec<_>) =
            self.criteria.groups.all.iter().copied().partition(is_given);
        self.swaps.clear();
        for &removed in &given {
            let (mut rest, mut clues) = (*puzzle, clues.clone());
            for (cell, digit) in removed.iter().filter_map(|cell| Some((cell, puzzle.get(cell)?))) {
                rest.set(cell, None);
                clues.toggle(cell, digit);
            }
            blank.push(removed);
            for _ in 0..SWAPS / given.len() {
                let mut draw = || blank[self.random.below(blank.len())];
                let added = (0..additions).fold(CellSet::EMPTY, |cells, _| cells | draw());
                self.swaps.extend(filled(rest, &clues, added, &mut self.random));
            }
            blank.pop();
        }
        self.random.shuffle(&mut self.swaps);
    }
}

/// `puzzle` with a random candidate in each of `cells`, if each has one. They may clash.
fn filled(
    mut puzzle: Grid,
    clues: &IndexedClues,
    cells: CellSet,
    random: &mut Random,
) -> Option<Grid> {
    for cell in cells {
        let candidates = Some(clues.candidates(cell)).filter(|digits| !digits.is_empty())?;
        puzzle.set(cell, Some(pick(candidates, random)));
    }
    Some(puzzle)
}
