//! Counting many solutions without meeting each.
//!
//! A solution is a [`DigitPattern`] for each digit, no two of which overlap. So a count lists each
//! digit's patterns, tries those of the shortest list, and strikes from the other lists what
//! overlaps. The last five lists are left to [`ListCounter`], which counts up to 128 solutions in
//! one step.

mod counter;
mod pattern;

use std::sync::Arc;

use rayon::prelude::*;

use self::counter::ListCounter;
use self::pattern::DigitPattern;
use super::Backend;
use crate::grid::Grid;

/// A thread looks at about so many patterns in a round. That bounds the time and the memory of one.
const ROUND: usize = 200_000;

/// The patterns that are left to each digit that has none yet, the shortest list first.
type Lists = Vec<Vec<DigitPattern>>;

/// Lists, and a pattern of the first.
type PatternBranch = (Arc<Lists>, DigitPattern);

/// The number of solutions, or some number above the `limit`. The givens have no conflict.
pub fn count(backend: Backend, givens: &Grid, limit: u64, is_stopped: &dyn Fn() -> bool) -> u64 {
    let mut lists = Lists::from_iter((1..=9).map(|digit| DigitPattern::all(givens, digit)));
    lists.sort_by_key(Vec::len);
    // The cells that eight digits leave always suit the ninth.
    lists.pop();
    let (mut open, mut found) = (Vec::from_iter(branches(lists)), 0_u64);
    while !open.is_empty() && found <= limit && !is_stopped() {
        let mut work = 0;
        let last_left = open.iter().rposition(|(lists, _)| {
            work += lists.iter().map(Vec::len).sum::<usize>();
            work > ROUND * rayon::current_num_threads()
        });
        let round = open.par_drain(last_left.unwrap_or(0)..);
        let results: Vec<_> = round
            .map_init(ListCounter::default, |counter, it| follow(it, counter, backend))
            .collect();
        for result in results {
            match result {
                Ok(solutions) => found = found.saturating_add(solutions),
                Err(lists) => open.extend(branches(lists)),
            }
        }
    }
    found
}

fn branches(lists: Lists) -> impl Iterator<Item = PatternBranch> {
    let lists = Arc::new(lists);
    (0..lists[0].len()).map(move |at| (lists.clone(), lists[0][at]))
}

/// The number of solutions of a branch, or else the lists that it leaves.
fn follow(
    (lists, chosen): PatternBranch,
    counter: &mut ListCounter,
    backend: Backend,
) -> Result<u64, Lists> {
    let mut rest = Lists::from_iter(lists[1..].iter().map(|list| chosen.disjoint_among(list)));
    rest.sort_by_key(Vec::len);
    counter.count(&rest, backend).ok_or(rest)
}
