//! The first pass of a `split` into exact counts.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::split::{Sizes, Split};
use crate::engine::Sudoku;
use crate::output::{counted, grouped};
use crate::pipeline::{Batch, Operation, Tools};
use crate::random::mix;
use crate::rows::Schema;

/// Collects the hash of each puzzle that passes the filters.
pub struct SplitPlanner<'a> {
    split: &'a Split,
    hashes: Mutex<Vec<u64>>,
}

impl<'a> SplitPlanner<'a> {
    /// That which `split` needs, if any.
    pub fn of(split: &'a Split) -> Option<Self> {
        matches!(split.sizes, Sizes::Counts(..)).then(|| Self { split, hashes: Mutex::default() })
    }

    /// Tells the split the part of each puzzle.
    pub fn settle(self) -> Result<(), String> {
        let Sizes::Counts(counts, parts) = &self.split.sizes else { return Ok(()) };
        let mut hashes = self.hashes.into_inner().unwrap_or_else(PoisonError::into_inner);
        let wanted = counts.iter().flatten().fold(0, |sum: u64, &it| sum.saturating_add(it));
        let mut left = hashes.len() as u64;
        let Some(rest) = left.checked_sub(wanted) else {
            let (wanted, found) = (grouped(wanted), counted(left, "puzzle"));
            return Err(format!("the counts add up to {wanted}, but the input has {found}"));
        };
        let mut rooms = Vec::from_iter(counts.iter().map(|it| it.unwrap_or(0)).chain([rest]));
        hashes.sort_unstable();
        // Equivalents go first, while every part has room, and single puzzles fill the gaps.
        let mut classes = Vec::from_iter(hashes.chunk_by(|a, b| a == b));
        classes.sort_by_key(|class| Reverse(class.len()));
        let mut assigned = HashMap::default();
        for class in classes {
            let size = class.len() as u64;
            let part = draw(&rooms, mix(class[0]) % left, size).ok_or(
                "the parts cannot have these counts, since all copies of a puzzle must go to one \
                 part; run dedupe first, or give shares",
            )?;
            (rooms[part], left) = (rooms[part] - size, left - size);
            assigned.extend((part < counts.len()).then_some((class[0], part)));
        }
        parts.get_or_init(|| assigned);
        Ok(())
    }
}

/// The part in which the free `place` lies, or the next one with room for so many puzzles.
fn draw(rooms: &[u64], mut place: u64, size: u64) -> Option<usize> {
    let first =
        rooms.iter().position(|&room| place.checked_sub(room).map(|it| place = it).is_none())?;
    (first..rooms.len()).chain(0..first).find(|&part| rooms[part] >= size)
}

impl Operation for SplitPlanner<'_> {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = ();

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) {
        let hashes = self.split.hashes(tools, batch);
        let chosen =
            batch.puzzles().filter(|record| batch.filters().iter().all(|it| it.passes(record)));
        let chosen = Vec::from_iter(chosen.map(|record| hashes[record.index]));
        self.hashes.lock().unwrap_or_else(PoisonError::into_inner).extend(chosen);
    }
}
