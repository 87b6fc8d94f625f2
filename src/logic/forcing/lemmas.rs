//! What inner chains remove from a position, in the form that an outer trace takes.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::family::Inner;
use super::flat::FlatSearch;
use super::graph::{Graph, Group};
use super::outline::{Argument, ChainOutline};
use super::support;
use super::trace::{InnerChain, Trace, Why};
use crate::logic::{Candidate, CandidateSet, Deduction};

/// A multiplier that mixes bits well.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A memo starts afresh once it holds this much.
const MOST_BYTES: usize = 4 << 20;

/// The inner chains of one position, best first, that remove anything which no better one does.
#[derive(Debug, Default)]
pub struct Lemmas {
    /// Each with its part of `victims` and of `counted`.
    chains: Vec<(InnerChain, [Range<usize>; 2])>,
    victims: Vec<Candidate>,
    /// The groups whose members a chain counts.
    counted: Vec<Group>,
}

impl Lemmas {
    /// Those among the `outlines` of the last search of `flat`. The other outlines go.
    pub fn of(flat: &mut FlatSearch, outlines: &mut Vec<ChainOutline>) -> Self {
        let (mut lemmas, mut gone) = (Self::default(), CandidateSet::EMPTY);
        outlines.retain(|outline| {
            let [victims, counted] = [lemmas.victims.len(), lemmas.counted.len()];
            outline.argument.each_victim(&flat.graph, |victim| {
                if !gone.contains(victim) {
                    gone.insert(victim);
                    lemmas.victims.push(victim);
                }
            });
            let is_of_use = lemmas.victims.len() > victims;
            if is_of_use {
                let fingerprint = fingerprint_and_count(flat, outline, &mut lemmas.counted);
                let parts = [victims..lemmas.victims.len(), counted..lemmas.counted.len()];
                lemmas
                    .chains
                    .push((InnerChain { size: outline.size, fingerprint, step: None }, parts));
            }
            is_of_use
        });
        lemmas
    }

    /// Gives each its step in full.
    pub fn explain(&mut self, steps: impl Iterator<Item = Deduction>) {
        for ((chain, _), step) in self.chains.iter_mut().zip(steps) {
            chain.step = Some(Arc::new(step));
        }
    }

    /// Turns their victims off in the `trace` whose position they are of.
    pub fn add_to(&self, trace: &mut Trace, graph: &Graph) {
        let known = trace.entries().len();
        for (chain, [victims, counted]) in &self.chains {
            let victims = self.victims[victims.clone()].iter().map(|&victim| graph.id(victim));
            trace.add_chain(graph, chain.clone(), &self.counted[counted.clone()], known, victims);
        }
    }

    fn bytes(&self) -> usize {
        size_of::<(MemoKey, Self)>()
            + size_of_val(&self.chains[..])
            + size_of_val(&self.victims[..])
            + size_of_val(&self.counted[..])
    }
}

/// Adds the groups whose members an outline counts, and returns its fingerprint.
fn fingerprint_and_count(
    flat: &mut FlatSearch,
    outline: &ChainOutline,
    counted: &mut Vec<Group>,
) -> u64 {
    let FlatSearch { graph, traces, spare, .. } = flat;
    let (argument, mut fingerprint) = (&outline.argument, 0_u64);
    let closing_links = argument.closing_links(graph);
    counted.extend(closing_links.into_iter().flatten().map(|(_, group)| group));
    if let Argument::Cases { group, .. } = *argument {
        counted.push(group);
    }
    for assumption in argument.assumptions(graph) {
        let trace = match outline.simple_rules() {
            Some(rules) => {
                spare.follow(graph, rules, assumption);
                &*spare
            }
            None => traces.get(assumption),
        };
        for end in argument.ends(trace) {
            support::walk(graph, trace, end, |entry| {
                let id = entry.claim.id();
                let claim = 2 * graph.candidate(id).index() + usize::from(entry.claim.is_on());
                fingerprint = (fingerprint.rotate_left(23) ^ claim as u64).wrapping_mul(MIXER);
                match entry.why {
                    Why::Last(group) => counted.push(group),
                    Why::Lemma(number) => counted.extend(trace.counted_by(trace.lemma(number))),
                    // The scale also reads a cycle backwards, and takes these links for strong.
                    Why::Rival(rival) if closing_links.is_some() => {
                        counted.push(graph.shared_group(rival, id));
                    }
                    Why::Rival(_) | Why::Assumed => {}
                }
            });
        }
    }
    fingerprint
}

/// The candidates of a position, and a family.
pub type MemoKey = (CandidateSet, Inner);

/// The lemmas of recent positions. Several assumptions often stall at the same one, and do so again
/// after a step.
#[derive(Debug, Default)]
pub struct Memo {
    known: HashMap<MemoKey, Lemmas>,
    bytes: usize,
}

impl Memo {
    pub fn get(&self, key: &MemoKey) -> Option<&Lemmas> {
        self.known.get(key)
    }

    pub fn keep(&mut self, key: MemoKey, lemmas: Lemmas) {
        if self.bytes > MOST_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        self.bytes += lemmas.bytes();
        self.known.insert(key, lemmas);
    }
}
