//! Counting many solutions without meeting each.
//!
//! A solution is a [`Pattern`] for each digit, no two of which overlap. So a count lists each
//! digit's patterns, tries those of the shortest list, and strikes from the other lists what overlaps.
//! The last five lists are left to [`Tally`], which counts up to 128 solutions in one step.

mod pattern;
mod tally;

use std::sync::Arc;

use rayon::prelude::*;

use self::pattern::Pattern;
use self::tally::Tally;
use super::Backend;
use crate::grid::Grid;

/// A thread looks at about so many patterns in a round. That bounds the time and the memory of one.
const ROUND: usize = 200_000;

/// The patterns that are left to each digit that has none yet, the shortest list first.
type Lists = Vec<Vec<Pattern>>;

/// Lists, and a pattern of the first.
type Branch = (Arc<Lists>, Pattern);

/// The number of solutions, or some number above the `limit`. The givens have no conflict.
pub fn count(backend: Backend, givens: &Grid, limit: u64, is_stopped: &dyn Fn() -> bool) -> u64 {
    let mut lists = Lists::from_iter((1..=9).map(|digit| Pattern::all(givens, digit)));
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
        let results: Vec<_> =
            round.map_init(Tally::default, |tally, it| follow(it, tally, backend)).collect();
        for result in results {
            match result {
                Ok(solutions) => found = found.saturating_add(solutions),
                Err(lists) => open.extend(branches(lists)),
            }
        }
    }
    found
}

fn branches(lists: Lists) -> impl Iterator<Item = Branch> {
    let lists = Arc::new(lists);
    (0..lists[0].len()).map(move |at| (lists.clone(), lists[0][at]))
}

/// The number of solutions of a branch, or else the lists that it leaves.
fn follow((lists, chosen): Branch, tally: &mut Tally, backend: Backend) -> Result<u64, Lists> {
    let mut rest = Lists::from_iter(lists[1..].iter().map(|list| chosen.leaves_of(list)));
    rest.sort_by_key(Vec::len);
    tally.count(&rest, backend).ok_or(rest)
}
