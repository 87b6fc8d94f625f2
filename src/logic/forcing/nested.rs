//! Nested chains: dynamic chains in which, once the patterns stall, other chains may remove
//! candidates.

use super::chain_forecast::Strength;
use super::dynamic::{DynamicSearch, Forecast, Stop};
use super::explain;
use super::family::{ChainFamily, Inner, Tier};
use super::flat::FlatSearch;
use super::graph::{Claim, Graph};
use super::lemmas::{Lemmas, Memo};
use super::outline::ChainOutline;
use super::shortlist::Shortlist;
use super::trace::Trace;
use crate::logic::rating::{nested_value, tier_bonus};
use crate::logic::{Deduction, Difficulty, Flow, OnDeduction, Position, Technique, Techniques};

/// The searches at one depth of nesting, and those within them.
#[derive(Debug, Default)]
pub struct NestedSearch {
    pub flat: FlatSearch,
    memo: Memo,
    inner: Option<Box<NestedSearch>>,
}

impl NestedSearch {
    /// The effect and the value of the best chain in the lowest tier that has one, among the tiers
    /// that start at `ceiling` or below. Any chain of that tier will do that is worth no more than
    /// `enough`.
    pub fn shortest(
        &mut self,
        position: &Position,
        enough: Difficulty,
        ceiling: Difficulty,
        stop: Stop,
    ) -> Option<(Deduction, Difficulty)> {
        let (tier, best) = self.best(position, enough, ceiling, stop)?;
        Some((explain::in_brief(&self.flat.graph, &best, tier), nested_value(tier, best.size)))
    }

    /// Reports the chains of the lowest tier that has any, shortest first, and only the shortest
    /// for a conclusion.
    pub fn find(&mut self, position: &Position, stop: Stop, visit: OnDeduction) -> Flow {
        let Some((tier, first)) = self.best(position, Difficulty::MIN, Difficulty::MAX, stop)
        else {
            return Flow::Continue(());
        };
        let family = Inner::Nested(tier);
        let mut report = |nest: &mut Self, outline: &ChainOutline| {
            let step = nest.explained(position, family, outline, stop);
            if stop() { Flow::Break(()) } else { visit(step) }
        };
        report(self, &first)?;
        let each = self.each(position, family, stop);
        each.iter().filter(|&outline| *outline != first).try_for_each(|it| report(self, it))
    }

    /// The position must have one solution, or the tiers would not end.
    fn best(
        &mut self,
        position: &Position,
        enough: Difficulty,
        ceiling: Difficulty,
        stop: Stop,
    ) -> Option<(Tier, ChainOutline)> {
        self.flat.load(position);
        // No chain places a single, so with one there may be nothing to find.
        if self.flat.graph.tallies().iter().any(|tally| tally.len() == 1) {
            return None;
        }
        let is_open = |&tier: &Tier| nested_value(tier, 0) <= ceiling && !stop();
        let best = (0..=Tier::MAX).take_while(is_open).find_map(|tier| {
            let enough = Difficulty::from_tenths(enough.tenths().saturating_sub(tier_bonus(tier)));
            Some((tier, self.search(position, tier, Shortlist::content_with(enough), stop).best?))
        });
        best.filter(|_| !stop())
    }

    fn search(
        &mut self,
        position: &Position,
        tier: Tier,
        mut list: Shortlist,
        stop: Stop,
    ) -> Shortlist {
        self.flat.load(position);
        let FlatSearch { graph, chains, traces, .. } = &mut self.flat;
        let inner = self.inner.get_or_insert_default();
        let mut tracer = Tracer { graph, position, tier, inner, explains: false, stop };
        let follow = &mut |trace: &mut Trace, claim| tracer.follow(trace, claim);
        let has_forecast = tier <= 1 && chains.load(position, graph);
        let strength = if tier == 0 { Strength::Simple } else { Strength::Multiple };
        let forecast: Forecast = &mut |claim| chains.victims(graph, strength, claim);
        let (technique, forecast) = (Technique::NestedChain, has_forecast.then_some(forecast));
        DynamicSearch { graph, technique, forecast, follow, stop }.run(traces, &mut list);
        list
    }

    /// The best chain of `family` for each conclusion, best first.
    pub(super) fn each(
        &mut self,
        position: &Position,
        family: Inner,
        stop: Stop,
    ) -> Vec<ChainOutline> {
        let list = Shortlist::of_each(Techniques::ALL);
        let list = match family {
            Inner::Flat(family) => self.flat.search(position, family, list),
            Inner::Nested(tier) => self.search(position, tier, list, stop),
        };
        list.into_each()
    }

    /// The step of an outline from the last search, in full.
    pub(super) fn explained(
        &mut self,
        position: &Position,
        family: Inner,
        outline: &ChainOutline,
        stop: Stop,
    ) -> Deduction {
        match family {
            Inner::Flat(family) => self.flat.explained(family.rules(position), outline),
            Inner::Nested(tier) => {
                let (graph, inner) = (&*self.flat.graph, self.inner.get_or_insert_default());
                let mut tracer = Tracer { graph, position, tier, inner, explains: true, stop };
                explain::in_full(graph, outline, tier, |trace, claim| tracer.follow(trace, claim))
            }
        }
    }
}

/// Follows assumptions in one position, with the inner chains of one tier.
pub(super) struct Tracer<'a> {
    pub graph: &'a Graph,
    pub position: &'a Position,
    pub tier: Tier,
    pub inner: &'a mut NestedSearch,
    /// Whether to keep each inner chain whole.
    pub explains: bool,
    pub stop: Stop<'a>,
}

impl Tracer<'_> {
    pub fn follow(&mut self, trace: &mut Trace, assumption: Claim) {
        let rules = ChainFamily::DynamicPlus.rules(self.position);
        trace.follow_with(self.graph, rules, assumption, &mut |trace, now| self.nest(trace, now));
    }

    /// Adds all the eliminations of the first family of inner chains that has any.
    fn nest(&mut self, trace: &mut Trace, now: &Position) {
        let Self { graph, explains, stop, .. } = *self;
        let (mut now, known) = (*now, trace.entries().len());
        for on in trace.entries().iter().filter(|entry| entry.claim.is_on()) {
            now.place(graph.candidate(on.claim.id()));
        }
        for family in Inner::of(self.tier) {
            if trace.entries().len() > known || stop() {
                return;
            }
            let key = (now.all_candidates(), family);
            if let Some(lemmas) = self.inner.memo.get(&key).filter(|_| !explains) {
                lemmas.add_to(trace, graph);
                continue;
            }
            let mut outlines = self.inner.each(&now, family, stop);
            let mut lemmas = Lemmas::of(&mut self.inner.flat, &mut outlines);
            if explains {
                lemmas.explain(
                    outlines.iter().map(|it| self.inner.explained(&now, family, it, stop)),
                );
            }
            lemmas.add_to(trace, graph);
            if !explains && !stop() {
                self.inner.memo.keep(key, lemmas);
            }
        }
    }
}
