//! Traces an outline again, to give its chain with every node and link.

use super::graph::{Claim, Graph, Group};
use super::outline::{Argument, ChainOutline};
use super::trace::{Rules, Trace, TraceEntry, Why};
use crate::logic::{Branch, Cause, Chain, Node, Proof};

pub fn proof(graph: &Graph, argument: &Argument) -> Proof {
    match *argument {
        Argument::Cycle { .. } => Proof::Cycle,
        Argument::Reversal { .. } | Argument::Contradiction { .. } => Proof::Contradiction,
        Argument::EitherWay { .. } => Proof::EitherWay,
        Argument::Cases { group, .. } => {
            let member = graph.candidate(graph.members(group)[0]);
            let each_place = |house| Proof::EachPlace(house, member.digit);
            group.house().map_or(Proof::EachDigit(member.cell), each_place)
        }
    }
}

/// `rules` are those under which the outline was found.
pub fn chain(graph: &Graph, rules: Rules, outline: &ChainOutline, trace: &mut Trace) -> Chain {
    let argument = &outline.argument;
    let mut from_to = |rules, assumption, target| {
        trace.follow(graph, rules, assumption);
        branch(graph, trace, trace.get(target).expect("the search has traced this before"))
    };
    let branches = match *argument {
        Argument::Cycle { links, start, last, closing, .. } => {
            let mut branch = from_to(Rules::fixed(links), Claim::on(start), Claim::on(last));
            append(graph, &mut branch, Claim::off(closing), graph.shared_group(last, closing));
            let is_pair =
                |&&group: &&Group| graph.members(group) == [start.min(closing), start.max(closing)];
            if let Some(&pair) = graph.forcing_groups(closing, links).iter().find(is_pair) {
                append(graph, &mut branch, Claim::on(start), pair);
            }
            vec![branch]
        }
        Argument::Reversal { links, assumption } => {
            vec![from_to(Rules::fixed(links), assumption, !assumption)]
        }
        Argument::EitherWay { start, target } => {
            [Claim::on(start), Claim::off(start)].map(|case| from_to(rules, case, target)).into()
        }
        Argument::Cases { group, target } => {
            graph.members(group).iter().map(|&id| from_to(rules, Claim::on(id), target)).collect()
        }
        Argument::Contradiction { assumption } => {
            trace.follow(graph, rules, assumption);
            let ends = trace.clash().into_iter().flatten();
            ends.filter(|end| end.claim != assumption)
                .map(|end| branch(graph, trace, end))
                .collect()
        }
    };
    Chain { proof: proof(graph, argument), branches, size: outline.size }
}

fn branch(graph: &Graph, trace: &Trace, end: TraceEntry) -> Branch {
    let entries = trace.support(graph, end);
    let place = |parent: TraceEntry| entries.iter().position(|entry| entry.claim == parent.claim);
    let node = |&entry: &TraceEntry| {
        let id = entry.claim.id();
        let cause = match entry.why {
            Why::Assumed => Cause::Assumption,
            Why::Rival(rival) => cause(graph.shared_group(rival, id)),
            Why::Last(group) => cause(group),
            Why::Pattern(pattern) => Cause::Pattern(trace.pattern_technique(pattern)),
        };
        let parents = trace.parents(graph, entry).filter_map(place).collect();
        Node { candidate: graph.candidate(id), on: entry.claim.is_on(), cause, parents }
    };
    entries.iter().map(node).collect()
}

/// Adds a claim that follows from the last one, within `group`.
fn append(graph: &Graph, branch: &mut Branch, claim: Claim, group: Group) {
    let (candidate, parents) = (graph.candidate(claim.id()), vec![branch.len() - 1]);
    branch.push(Node { candidate, on: claim.is_on(), cause: cause(group), parents });
}

fn cause(group: Group) -> Cause {
    group.house().map_or(Cause::Cell, Cause::House)
}
