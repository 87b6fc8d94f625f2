//! The "plus" of dynamic chains: pointing, claiming, pairs and X-Wings that appear once the
//! assumption has turned some candidates off.

use super::graph::Graph;
use super::trace::Trace;
use crate::grid::{CellSet, HouseKind};
use crate::logic::patterns::geometry::{crossing, house_of};
use crate::logic::patterns::{fish, hidden_subset, locked, naked_subset};
use crate::logic::{CandidateSet, Position, Reason, Search, Visit};

type Finder = fn(&Position, Visit) -> Search;

const FAMILIES: [&[Finder]; 4] = [
    &[locked::pointing, locked::claiming],
    &[hidden_subset::pairs],
    &[naked_subset::block_pairs, naked_subset::line_pairs],
    &[fish::x_wings],
];

/// Adds to `trace` all the eliminations of the first family that has any.
pub fn extend(trace: &mut Trace, graph: &Graph, start: &Position) {
    let mut now = *start;
    for claim in trace.entries().iter().map(|entry| entry.claim).filter(|claim| !claim.is_on()) {
        now.eliminate(graph.candidate(claim.id()));
    }
    let ids = |set: CandidateSet| set.iter().map(|candidate| graph.id(candidate));
    let known = trace.entries().len();
    for family in FAMILIES {
        for find in family {
            let _ = find(&now, &mut |step| {
                let premises = premises(start, &step.reason);
                trace.add_pattern(step.technique, ids(premises), ids(step.eliminations));
                Search::Continue(())
            });
        }
        if trace.entries().len() > known {
            return;
        }
    }
}

/// The candidates of `start` that would spoil the pattern; none, if it is not to be used.
fn premises(start: &Position, pattern: &Reason) -> CandidateSet {
    match *pattern {
        Reason::Locked { digit, base, cover } => {
            start.select(base.cells() - cover.cells(), digit.into())
        }
        // Among four open cells, the other two are a naked pair, which counts instead.
        Reason::HiddenSubset(pair) if (start.open() & pair.house.cells()).len() > 4 => {
            start.select(pair.house.cells() - pair.cells, pair.digits)
        }
        Reason::NakedSubset(pair) => start.select(pair.cells, !pair.digits),
        Reason::Fish { digit, base, cells } => {
            start.select(lines(cells, base) - lines(cells, crossing(base)), digit.into())
        }
        _ => CandidateSet::EMPTY,
    }
}

/// The lines of one kind through `cells`.
fn lines(cells: CellSet, kind: HouseKind) -> CellSet {
    cells.iter().fold(CellSet::EMPTY, |lines, cell| lines | house_of(cell, kind).cells())
}
