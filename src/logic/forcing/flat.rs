//! Runs the searches of a family of chains that do not nest, in memory that is kept from one to the
//! next.

use super::chain_forecast::{ChainForecast, Strength};
use super::dynamic::{DynamicSearch, Forecast, NEVER, Traces, find_contradiction};
use super::family::ChainFamily;
use super::graph::{Claim, Graph, Group, Id, LinkKinds};
use super::outline::{Argument, ChainOutline};
use super::shortlist::Shortlist;
use super::singles::SinglesForecast;
use super::sweep::{Sources, Sweep};
use super::trace::{Trace, TraceRules};
use super::{cases, cycle, explain, simple};
use crate::bits::Bits;
use crate::logic::{Deduction, Difficulty, Flow, Position, Query, Technique};

/// Reports the chains of one technique, shortest first, and only the shortest for a conclusion.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let (technique, visit) = (query.technique, &mut query.visit);
    let Some(family) = ChainFamily::of(technique) else { return Flow::Continue(()) };
    let (mut flat, rules) = (FlatSearch::default(), family.rules(position));
    // Most callers stop at the first, and the search for that alone prunes well.
    let first = flat.search(position, family, Shortlist::of_one(technique.into())).best;
    let Some(first) = first else { return Flow::Continue(()) };
    visit(flat.explained(rules, &first))?;
    let each = flat.search(position, family, Shortlist::of_each(technique.into())).into_each();
    let mut others = each.iter().filter(|&outline| *outline != first);
    others.try_for_each(|outline| visit(flat.explained(rules, outline)))
}

#[derive(Debug, Default)]
pub struct FlatSearch {
    /// The position that `graph` stands for.
    loaded: Option<Position>,
    pub(super) graph: Box<Graph>,
    sweep: Sweep,
    cycle_starts: Vec<Id>,
    /// By candidate, what it turns off. It is empty if the graph is too large for one sweep.
    victims: Vec<Sources>,
    singles: SinglesForecast,
    pub(super) chains: ChainForecast,
    pub(super) traces: Traces,
    pub(super) spare: Trace,
}

impl FlatSearch {
    /// The effect and the value of the family's best chain, whose branches are left empty. Any
    /// dynamic chain will do that is worth no more than `enough`.
    pub fn shortest(
        &mut self,
        position: &Position,
        family: ChainFamily,
        enough: Difficulty,
    ) -> Option<(Deduction, Difficulty)> {
        let outline = self.search(position, family, Shortlist::content_with(enough)).best?;
        Some((explain::in_brief(&self.graph, &outline, 0), outline.value()))
    }

    pub(super) fn explained(&self, rules: TraceRules, outline: &ChainOutline) -> Deduction {
        explain::in_full(&self.graph, outline, 0, |trace, assumption| {
            trace.follow(&self.graph, outline.simple_rules().unwrap_or(rules), assumption);
        })
    }

    pub(super) fn load(&mut self, position: &Position) {
        if self.loaded.as_ref() != Some(position) {
            self.graph.load(position);
            self.loaded = Some(*position);
        }
    }

    pub(super) fn search(
        &mut self,
        position: &Position,
        family: ChainFamily,
        mut list: Shortlist,
    ) -> Shortlist {
        self.load(position);
        let rules = family.rules(position);
        match family {
            ChainFamily::Simple => {
                for links in [LinkKinds::X, LinkKinds::Y, LinkKinds::Both] {
                    self.simple(position, links, &mut list);
                }
            }
            ChainFamily::Nishio => self.nishio(rules, &mut list),
            ChainFamily::Multiple => self.multiple(rules, &mut list),
            ChainFamily::Dynamic => self.dynamic(rules, &mut list),
            ChainFamily::DynamicPlus => self.dynamic_plus(position, rules, &mut list),
        }
        list
    }

    fn simple(&mut self, position: &Position, links: LinkKinds, list: &mut Shortlist) {
        let Self { graph, sweep, cycle_starts, spare, .. } = self;
        let is_open = |list: &Shortlist, size| {
            list.admits(cycle::technique(links), size)
                || simple::technique(links).is_some_and(|chain| list.admits(chain, size + 2))
        };
        if !is_open(list, 2) {
            return;
        }
        cycle_starts.clear();
        for first in graph.ids().step_by(Sources::CAPACITY.into()) {
            sweep.start(graph, links, first..graph.ids().end.min(first + Sources::CAPACITY));
            let mut length = 2;
            while is_open(list, length) && sweep.advance() {
                simple::find(graph, links, sweep, length + 2, list);
                length += 2;
            }
            cycle::find_starts(position, graph, links, sweep, cycle_starts);
        }
        cycle_starts.sort_unstable();
        cycle_starts.dedup();
        if list.admits(cycle::technique(links), 4) {
            for &start in cycle_starts.iter() {
                cycle::find(position, graph, links, start, spare, list);
            }
        }
    }

    fn nishio(&mut self, rules: TraceRules, list: &mut Shortlist) {
        for assumption in self.graph.ids().flat_map(|id| [Claim::on(id), Claim::off(id)]) {
            self.spare.follow(&self.graph, rules, assumption);
            find_contradiction(&self.graph, Technique::Nishio, &self.spare, list);
        }
    }

    fn multiple(&mut self, rules: TraceRules, list: &mut Shortlist) {
        let Self { graph, sweep, victims, traces, .. } = self;
        traces.clear(graph);
        victims.clear();
        if graph.len() <= Sources::CAPACITY.into() {
            sweep.start(graph, LinkKinds::Both, graph.ids());
            while sweep.advance() {}
            victims.extend(graph.ids().map(|id| sweep.victims(graph, id)));
        }
        let is_promising = |&group: &Group| {
            let of_each =
                graph.members(group).iter().filter_map(|&id| victims.get(usize::from(id)));
            !of_each.fold(Sources::ALL, |common, &victims| common & victims).is_empty()
        };
        // The scale passes over a region whose first cell has only two candidates.
        for group in cases::groups(graph, 3).filter(is_promising) {
            let technique = match group.house() {
                None => Technique::CellForcingChain,
                Some(_) => Technique::RegionForcingChain,
            };
            let cases = graph.members(group).iter().map(|&id| Claim::on(id));
            for case in cases.clone() {
                traces.make(case, |trace, case| trace.follow(graph, rules, case));
            }
            let (branches, argument) =
                (cases.map(|case| traces.get(case)), |target| Argument::Cases { group, target });
            cases::find_common(graph, technique, branches, argument, list);
        }
    }

    fn dynamic(&mut self, rules: TraceRules, list: &mut Shortlist) {
        let Self { graph, singles, traces, .. } = self;
        let fits = graph.len() <= Bits::CAPACITY.into();
        if fits {
            singles.load(graph);
        }
        let forecast: Forecast = &mut |claim| singles.victims(claim);
        let follow = &mut |trace: &mut Trace, claim| trace.follow(graph, rules, claim);
        let (technique, forecast) = (Technique::DynamicChain, fits.then_some(forecast));
        DynamicSearch { graph, technique, forecast, follow, stop: NEVER }.run(traces, list);
    }

    fn dynamic_plus(&mut self, position: &Position, rules: TraceRules, list: &mut Shortlist) {
        let Self { graph, chains, traces, .. } = self;
        // This forecast is worth its cost only among nested chains, which need it anyway.
        let has_forecast = chains.leads_to(position) && chains.load(position, graph);
        let forecast: Forecast = &mut |claim| chains.victims(graph, Strength::Simple, claim);
        let follow = &mut |trace: &mut Trace, claim| trace.follow(graph, rules, claim);
        let (technique, forecast) = (Technique::DynamicChainPlus, has_forecast.then_some(forecast));
        DynamicSearch { graph, technique, forecast, follow, stop: NEVER }.run(traces, list);
    }
}
