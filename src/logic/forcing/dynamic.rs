//! The search for dynamic chains of any strength: those that end in a contradiction, and those
//! whose cases end alike.
//!
//! Few assumptions prove anything, and a trace is costly. So where there is a forecast, an
//! assumption is traced only if the forecast shows that it might prove something.

use super::graph::{Claim, Graph, LinkKinds};
use super::outline::Argument;
use super::shortlist::Shortlist;
use super::trace::Trace;
use super::{cases, support};
use crate::bits::Bits;
use crate::logic::Technique;

/// Tells whether the caller has given up. What a search returns after that is to be dropped.
pub type Stop<'a> = &'a dyn Fn() -> bool;

pub const NEVER: Stop = &|| false;

/// Gives at least the candidates that the trace of an assumption would turn off, and all of them
/// if it could end in a contradiction.
pub type Forecast<'a> = &'a mut dyn FnMut(Claim) -> Bits;

/// By claim, what follows from it.
#[derive(Debug, Default)]
pub struct Traces {
    traces: Vec<Trace>,
    is_current: Vec<bool>,
    /// For a trace that ends in a contradiction, a better forecast.
    victims: Vec<Option<Bits>>,
}

impl Traces {
    /// Forgets them all, and makes room for those of `graph`.
    pub fn clear(&mut self, graph: &Graph) {
        let claims = 2 * graph.len();
        self.traces.resize_with(self.traces.len().max(claims), Trace::default);
        self.is_current.clear();
        self.is_current.resize(claims, false);
        self.victims.clear();
        self.victims.resize(claims, None);
    }

    /// Has `follow` trace `assumption`, unless that is done.
    #[inline]
    pub fn make(&mut self, assumption: Claim, follow: impl FnOnce(&mut Trace, Claim)) {
        if !std::mem::replace(&mut self.is_current[assumption.index()], true) {
            follow(&mut self.traces[assumption.index()], assumption);
        }
    }

    /// One that has been made.
    #[inline]
    pub fn get(&self, assumption: Claim) -> &Trace {
        &self.traces[assumption.index()]
    }
}

pub struct DynamicSearch<'a, 'f> {
    pub graph: &'a Graph,
    pub technique: Technique,
    pub forecast: Option<Forecast<'f>>,
    pub follow: &'a mut dyn FnMut(&mut Trace, Claim),
    pub stop: Stop<'a>,
}

impl DynamicSearch<'_, '_> {
    pub fn run(&mut self, traces: &mut Traces, list: &mut Shortlist) {
        let Self { graph, stop, .. } = *self;
        let goes_on = |list: &Shortlist| !list.is_content() && !stop();
        traces.clear(graph);
        for assumption in graph.ids().flat_map(|id| [Claim::on(id), Claim::off(id)]) {
            if goes_on(list) {
                self.refute(assumption, traces, list);
            }
        }
        for group in cases::groups(graph, 2) {
            if goes_on(list) {
                let cases = graph.members(group).iter().map(|&id| Claim::on(id));
                self.compare(cases, |target| Argument::Cases { group, target }, traces, list);
            }
        }
        // With two candidates, either way is the same as taking each digit of the cell.
        for start in graph.ids().filter(|&id| graph.cell_size(id) > 2) {
            if goes_on(list) {
                let cases = [Claim::on(start), Claim::off(start)].into_iter();
                self.compare(cases, |target| Argument::EitherWay { start, target }, traces, list);
            }
        }
    }

    fn refute(&mut self, assumption: Claim, traces: &mut Traces, list: &mut Shortlist) {
        let Self { graph, technique, .. } = *self;
        let everything = Bits::below(graph.ids().end);
        if self.forecast.as_mut().is_some_and(|forecast| forecast(assumption) != everything) {
            return;
        }
        traces.make(assumption, &mut self.follow);
        let trace = traces.get(assumption);
        find_contradiction(graph, technique, trace, list);
        if self.forecast.is_some() {
            // A trace may end before what it has turned on turns anything off. So one rival stands
            // for it, which the other cases then turn off too.
            let victim = |claim: Claim| match claim.is_on() {
                true => graph.rivals(claim.id(), LinkKinds::Both).first().copied(),
                false => Some(claim.id()),
            };
            let victims = trace.entries().iter().filter_map(|entry| victim(entry.claim)).collect();
            traces.victims[assumption.index()] = Some(victims);
        }
    }

    fn compare(
        &mut self,
        cases: impl Iterator<Item = Claim> + Clone,
        argument: impl Fn(Claim) -> Argument,
        traces: &mut Traces,
        list: &mut Shortlist,
    ) {
        if let Some(forecast) = &mut self.forecast {
            let victims =
                |case: Claim| traces.victims[case.index()].unwrap_or_else(|| forecast(case));
            if cases.clone().map(victims).fold(Bits::ALL, |common, it| common & it).is_empty() {
                return;
            }
        }
        cases.clone().for_each(|case| traces.make(case, &mut self.follow));
        let branches = cases.map(|case| traces.get(case));
        cases::find_common(self.graph, self.technique, branches, argument, list);
    }
}

/// Shortlists the chain of a trace that ends in a contradiction. On one digit, that is Nishio.
pub fn find_contradiction(
    graph: &Graph,
    technique: Technique,
    trace: &Trace,
    list: &mut Shortlist,
) {
    if let Some([early, late]) = trace.clash()
        && list.admits(technique, early.depth + late.depth)
    {
        let size = support::size(graph, [(trace, early), (trace, late)]);
        let assumption = trace.entries()[0].claim;
        list.consider(technique, size, Argument::Contradiction { assumption });
    }
}
