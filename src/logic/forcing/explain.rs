//! Traces an outline again, to give its chain with every node and link.

use std::sync::Arc;

use super::graph::{Claim, Graph, Group};
use super::outline::{Argument, ChainOutline};
use super::support;
use super::trace::{LemmaSource, Trace, TraceEntry, Why};
use crate::logic::{Branch, Chain, ChainNode, Deduction, NodeCause, ProofKind, Reason};

/// The step of an outline, with a chain whose branches are left empty.
pub fn in_brief(graph: &Graph, outline: &ChainOutline, tier: u8) -> Deduction {
    step(graph, outline, bare_chain(graph, outline, tier))
}

/// `follow` traces an assumption as the search did.
pub fn in_full(
    graph: &Graph,
    outline: &ChainOutline,
    tier: u8,
    mut follow: impl FnMut(&mut Trace, Claim),
) -> Deduction {
    let (argument, mut trace) = (&outline.argument, Trace::default());
    let mut chain = bare_chain(graph, outline, tier);
    for assumption in argument.assumptions(graph) {
        follow(&mut trace, assumption);
        // If the assumption itself is contradicted, one branch shows it all.
        let is_shown =
            |end: &TraceEntry| chain.proof != ProofKind::Contradiction || end.claim != assumption;
        for end in argument.ends(&trace).filter(is_shown) {
            let mut branch = branch(graph, &trace, end, &mut chain.inner);
            for (claim, group) in argument.closing_links(graph).into_iter().flatten() {
                branch.push(node(graph, claim, cause(group), vec![branch.len() - 1]));
            }
            chain.branches.push(branch);
        }
    }
    step(graph, outline, chain)
}

fn step(graph: &Graph, outline: &ChainOutline, chain: Chain) -> Deduction {
    let (placement, eliminations) = outline.argument.effect(graph);
    Deduction {
        technique: outline.technique,
        reason: Reason::Chain(chain),
        placement,
        eliminations,
    }
}

fn bare_chain(graph: &Graph, outline: &ChainOutline, tier: u8) -> Chain {
    let proof = match outline.argument {
        Argument::Cycle { .. } => ProofKind::Cycle,
        Argument::Reversal { .. } | Argument::Contradiction { .. } => ProofKind::Contradiction,
        Argument::EitherWay { .. } => ProofKind::EitherWay,
        Argument::Cases { group, .. } => {
            let member = graph.candidate(graph.members(group)[0]);
            let each_place = |house| ProofKind::EachPlace(house, member.digit);
            group.house().map_or(ProofKind::EachDigit(member.cell), each_place)
        }
    };
    Chain { proof, branches: Vec::new(), inner: Vec::new(), size: outline.size, tier }
}

/// The inner chains that it uses join `inner`.
fn branch(
    graph: &Graph,
    trace: &Trace,
    end: TraceEntry,
    inner: &mut Vec<Arc<Deduction>>,
) -> Branch {
    let entries = support::in_order(graph, trace, end);
    let place = |parent: TraceEntry| entries.iter().position(|entry| entry.claim == parent.claim);
    let explained = |&entry: &TraceEntry| {
        let cause = match entry.why {
            Why::Assumed => NodeCause::Assumption,
            Why::Rival(rival) => cause(graph.shared_group(rival, entry.claim.id())),
            Why::Last(group) => cause(group),
            Why::Lemma(number) => match &trace.lemma(number).source {
                &LemmaSource::Pattern(technique) => NodeCause::Pattern(technique),
                LemmaSource::Chain(chain) => {
                    let step = chain.step.as_ref().expect("`follow` keeps the inner chains whole");
                    NodeCause::Inner(inner.iter().position(|known| known == step).unwrap_or_else(
                        || {
                            inner.push(Arc::clone(step));
                            inner.len() - 1
                        },
                    ))
                }
            },
        };
        node(graph, entry.claim, cause, trace.parents(graph, entry).filter_map(place).collect())
    };
    entries.iter().map(explained).collect()
}

fn node(graph: &Graph, claim: Claim, cause: NodeCause, parents: Vec<usize>) -> ChainNode {
    ChainNode { candidate: graph.candidate(claim.id()), on: claim.is_on(), cause, parents }
}

fn cause(group: Group) -> NodeCause {
    group.house().map_or(NodeCause::Cell, NodeCause::House)
}
