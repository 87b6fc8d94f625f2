//! Cycles: a chain from a candidate on back to itself. It runs either way round, so all its
//! claims hold or all fail, and a candidate that sees a digit both on and off in it goes.

use super::graph::{Claim, Graph, Id, Links};
use super::shortlist::{Argument, Shortlist};
use super::sweep::Sweep;
use super::trace::{Rules, Trace};
use crate::grid::{CellSet, Digit};
use crate::logic::{CandidateSet, Position, Technique};

pub fn technique(links: Links) -> Technique {
    match links {
        Links::X => Technique::XCycle,
        Links::Y => Technique::YCycle,
        Links::Both => Technique::MixedCycle,
    }
}

/// The candidates worth tracing. A victim, if assumed on, would set its cycle going both ways
/// round, so within as many links as the cycle has it turns each member both on and off.
pub fn starts(sweep: &Sweep) -> impl Iterator<Item = Id> {
    sweep.reached().filter(|(_, reach)| !(reach.on & reach.off).is_empty()).map(|(id, _)| id)
}

/// Offers the cycles that leave `start` along its breadth-first tree and return by two links.
pub fn offer(
    position: &Position,
    graph: &Graph,
    links: Links,
    start: Id,
    trace: &mut Trace,
    shortlist: &mut Shortlist,
) {
    let technique = technique(links);
    let max_depth = shortlist.max_size(technique).saturating_sub(1);
    trace.follow(graph, Rules { max_depth, ..Rules::fixed(links) }, Claim::on(start));
    for &claim in trace.claims()[1..].iter().filter(|claim| claim.is_on()) {
        let (last, size) = (claim.id(), trace.depth(claim) + 1);
        for &closing in graph.rivals(last, links) {
            if graph.partners(start, links).any(|partner| partner == closing)
                && line(graph, trace, claim).all(|earlier| earlier != Claim::off(closing))
            {
                let claims = line(graph, trace, claim).chain([Claim::off(closing)]);
                let victims = victims(position, graph, claims);
                if !victims.is_empty() {
                    let cycle = Argument::Cycle { links, start, last, closing, victims };
                    shortlist.offer(technique, size, cycle);
                }
            }
        }
    }
}

/// The claims from `end` back to the assumption.
fn line(graph: &Graph, trace: &Trace, end: Claim) -> impl Iterator<Item = Claim> {
    std::iter::successors(Some(end), |&claim| {
        let mut only = None;
        trace.each_parent(graph, claim, |parent| only = Some(parent));
        only
    })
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
