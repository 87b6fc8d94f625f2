//! For finders that meet the same conclusion in many guises.

use foldhash::HashSet;

use crate::logic::{Deduction, Flow, Visit};

/// Reports the deduction of least size for each set of eliminations, smallest first.
pub fn report(mut found: Vec<(usize, Deduction)>, visit: Visit) -> Flow {
    found.sort_by_key(|&(size, _)| size);
    let mut seen = HashSet::default();
    found.retain(|(_, deduction)| seen.insert(deduction.eliminations));
    found.into_iter().try_for_each(|(_, deduction)| deduction.report(visit))
}
