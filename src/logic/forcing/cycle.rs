//! Cycles: a chain from a candidate on back to itself. It runs either way round, so all its
//! claims hold or all fail, and a candidate that sees a digit both on and off in it goes.

use std::iter::successors;

use super::graph::{Claim, Graph, Id, LinkKinds};
use super::outline::Argument;
use super::shortlist::Shortlist;
use super::sweep::{Sources, Sweep};
use super::trace::{Trace, TraceRules};
use crate::grid::{CellSet, Digit};
use crate::logic::{Candidate, CandidateSet, Position, Technique};

pub fn technique(links: LinkKinds) -> Technique {
    match links {
        LinkKinds::X => Technique::XCycle,
        LinkKinds::Y => Technique::YCycle,
        LinkKinds::Both => Technique::MixedCycle,
    }
}

/// Adds the candidates worth tracing to `starts`, once the sweep has followed as many links as
/// a cycle may have.
///
/// A victim sees some `u` that is on in the cycle and some `v` that is off. Those two imply each
/// other, and each start lies on the way from the one to the other and back.
pub fn find_starts(
    position: &Position,
    graph: &Graph,
    links: LinkKinds,
    sweep: &Sweep,
    starts: &mut Vec<Id>,
) {
    let mut of_digit = [Sources::default(); 9];
    for (v, _) in sweep.reached() {
        of_digit[graph.candidate(v).digit.index()] |= sweep.source(v);
    }
    for (v, to_v) in sweep.reached() {
        let Candidate { cell, digit } = graph.candidate(v);
        let in_sight = position.places(digit) & cell.peers();
        for u in sweep.members(to_v.off & of_digit[digit.index()]) {
            let leads_back = || graph.partners(u, links).any(|it| sweep.may_include(to_v.on, it));
            if u != v && !(in_sight & graph.candidate(u).cell.peers()).is_empty() && leads_back() {
                let between = sweep.reached().filter(|&(id, to_id)| {
                    sweep.includes(to_id.on, u) && sweep.may_include(to_v.off, id)
                });
                starts.extend(between.map(|(id, _)| id));
            }
        }
    }
}

/// Shortlists the cycles that leave `start` along its breadth-first tree and return by two links.
pub fn find(
    position: &Position,
    graph: &Graph,
    links: LinkKinds,
    start: Id,
    trace: &mut Trace,
    shortlist: &mut Shortlist,
) {
    let technique = technique(links);
    let max_depth = shortlist.max_cycle_size(technique, links, start).saturating_sub(1);
    if max_depth < 3 {
        return;
    }
    trace.follow(graph, TraceRules { max_depth, ..TraceRules::fixed(links) }, Claim::on(start));
    for closing in graph.partners(start, links) {
        for &last in graph.rivals(closing, links).iter().filter(|&&last| last != start) {
            let Some(end) = trace.get(Claim::on(last)) else { continue };
            let line = successors(Some(end), |&entry| trace.parents(graph, entry).next());
            let line = line.map(|entry| entry.claim);
            if line.clone().any(|claim| claim == Claim::off(closing)) {
                continue;
            }
            let victims = victims(position, graph, line.chain([Claim::off(closing)]));
            if !victims.is_empty() {
                // A search outward would meet them by their last on, and then in its rivals' order.
                let turn =
                    graph.rivals(last, links).iter().take_while(|&&id| id != closing).count();
                let order = [trace.rank(end.claim).unwrap_or(0), turn as u16];
                let cycle = Argument::Cycle { links, start, last, closing, order, victims };
                shortlist.consider(technique, end.depth + 1, cycle);
            }
        }
    }
}

fn victims(position: &Position, graph: &Graph, cycle: impl Iterator<Item = Claim>) -> CandidateSet {
    let mut outside = CellSet::ALL;
    let mut seen = [CandidateSet::EMPTY; 2];
    for claim in cycle {
        let candidate = graph.candidate(claim.id());
        outside = outside.without(candidate.cell);
        seen[usize::from(claim.is_on())][candidate.digit] |= candidate.cell.peers();
    }
    let [mut victims, by_on] = seen;
    for digit in Digit::all() {
        victims[digit] &= by_on[digit] & outside & position.places(digit);
    }
    victims
}
