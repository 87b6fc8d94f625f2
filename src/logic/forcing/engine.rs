//! Runs the searches of a family of chains, in memory that is kept from one to the next.

use super::graph::{Claim, Graph, Id, Links};
use super::outline::{Argument, ChainOutline};
use super::shortlist::Shortlist;
use super::sweep::{Sources, Sweep};
use super::trace::{Rules, Trace};
use super::{cases, contradiction, cycle, explain, simple};
use crate::logic::{
    Chain, Deduction, Difficulty, Flow, Position, Reason, Technique, Techniques, Visit,
};

/// Chains that compete for one step, which the lowest value wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainFamily {
    /// Cycles, and forcing chains of a single line.
    Simple,
    Nishio,
    /// Cell and region forcing chains.
    Multiple,
    Dynamic,
    DynamicPlus,
}

impl ChainFamily {
    fn of(technique: Technique) -> Option<Self> {
        use Technique::*;
        match technique {
            XCycle | YCycle | ForcingXChain | MixedCycle | ForcingChain => Some(Self::Simple),
            Nishio => Some(Self::Nishio),
            CellForcingChain | RegionForcingChain => Some(Self::Multiple),
            DynamicChain => Some(Self::Dynamic),
            DynamicChainPlus => Some(Self::DynamicPlus),
            _ => None,
        }
    }

    fn rules(self, position: &Position) -> Rules<'_> {
        match self {
            Self::Simple | Self::Multiple => Rules::fixed(Links::Both),
            Self::Nishio => Rules::dynamic(Links::X),
            Self::Dynamic => Rules::dynamic(Links::Both),
            Self::DynamicPlus => Rules { patterns: Some(position), ..Rules::dynamic(Links::Both) },
        }
    }
}

/// Reports the chains of `technique`, shortest first, and only the shortest for a conclusion.
pub fn find(position: &Position, technique: Technique, visit: Visit) -> Flow {
    let Some(family) = ChainFamily::of(technique) else { return Flow::Continue(()) };
    let (mut engine, rules) = (Engine::default(), family.rules(position));
    // Most callers stop at the first, and the search for that alone prunes well.
    let first = engine.search(position, family, Shortlist::of_one(technique.into())).best;
    let Some(first) = first else { return Flow::Continue(()) };
    visit(engine.explained(rules, &first))?;
    let each = engine.search(position, family, Shortlist::of_each(technique.into())).into_each();
    let mut others = each.iter().filter(|&outline| *outline != first);
    others.try_for_each(|outline| visit(engine.explained(rules, outline)))
}

#[derive(Debug, Default)]
pub struct Engine {
    /// The position that `graph` stands for.
    loaded: Option<Position>,
    graph: Box<Graph>,
    sweep: Sweep,
    cycle_starts: Vec<Id>,
    /// By candidate, what follows from its being on.
    traces: Vec<Trace>,
    spare: Trace,
}

impl Engine {
    /// The effect and the value of the family's best chain, whose branches are left empty.
    pub fn shortest(
        &mut self,
        position: &Position,
        family: ChainFamily,
    ) -> Option<(Deduction, Difficulty)> {
        let outline = self.search(position, family, Shortlist::of_one(Techniques::ALL)).best?;
        Some((self.deduction(&outline), outline.value()))
    }

    fn explained(&mut self, rules: Rules, outline: &ChainOutline) -> Deduction {
        let chain = explain::chain(&self.graph, rules, outline, &mut self.spare);
        Deduction { reason: Reason::Chain(chain), ..self.deduction(outline) }
    }

    fn deduction(&self, outline: &ChainOutline) -> Deduction {
        let proof = explain::proof(&self.graph, &outline.argument);
        let reason = Reason::Chain(Chain { proof, branches: Vec::new(), size: outline.size });
        let (placement, eliminations) = outline.argument.effect(&self.graph);
        Deduction { technique: outline.technique, reason, placement, eliminations }
    }

    fn search(
        &mut self,
        position: &Position,
        family: ChainFamily,
        mut list: Shortlist,
    ) -> Shortlist {
        if self.loaded.as_ref() != Some(position) {
            self.graph.load(position);
            self.loaded = Some(*position);
        }
        let rules = family.rules(position);
        match family {
            ChainFamily::Simple => {
                for links in [Links::X, Links::Y, Links::Both] {
                    self.simple(position, links, &mut list);
                }
            }
            ChainFamily::Nishio => self.nishio(rules, &mut list),
            ChainFamily::Multiple => self.multiple(rules, &mut list),
            ChainFamily::Dynamic => self.dynamic(Technique::DynamicChain, rules, &mut list),
            ChainFamily::DynamicPlus => self.dynamic(Technique::DynamicChainPlus, rules, &mut list),
        }
        list
    }

    fn simple(&mut self, position: &Position, links: Links, list: &mut Shortlist) {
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
                simple::offer(graph, links, sweep, length + 2, list);
                length += 2;
            }
            cycle::find_starts(position, graph, links, sweep, cycle_starts);
        }
        cycle_starts.sort_unstable();
        cycle_starts.dedup();
        if list.admits(cycle::technique(links), 4) {
            for &start in cycle_starts.iter() {
                cycle::offer(position, graph, links, start, spare, list);
            }
        }
    }

    fn nishio(&mut self, rules: Rules, list: &mut Shortlist) {
        for assumption in self.graph.ids().flat_map(|id| [Claim::on(id), Claim::off(id)]) {
            self.spare.follow(&self.graph, rules, assumption);
            contradiction::offer(&self.graph, Technique::Nishio, &self.spare, list);
        }
    }

    fn multiple(&mut self, rules: Rules, list: &mut Shortlist) {
        self.follow_each(rules);
        // The scale passes over a region whose first cell has only two candidates.
        for group in cases::groups(&self.graph, 3) {
            let technique = match group.house() {
                None => Technique::CellForcingChain,
                Some(_) => Technique::RegionForcingChain,
            };
            cases::offer(&self.graph, technique, group, &self.traces, list);
        }
    }

    fn dynamic(&mut self, technique: Technique, rules: Rules, list: &mut Shortlist) {
        self.follow_each(rules);
        let Self { graph, traces, spare: off, .. } = self;
        for (id, on) in graph.ids().zip(traces.iter()) {
            off.follow(graph, rules, Claim::off(id));
            contradiction::offer(graph, technique, on, list);
            contradiction::offer(graph, technique, off, list);
            // With two candidates, this is the same as taking each digit of the cell.
            if graph.cell_size(id) > 2 {
                let either_way = |target| Argument::EitherWay { start: id, target };
                cases::offer_common(graph, technique, [on, off].into_iter(), either_way, list);
            }
        }
        for group in cases::groups(graph, 2) {
            cases::offer(graph, technique, group, traces, list);
        }
    }

    fn follow_each(&mut self, rules: Rules) {
        if self.traces.len() < self.graph.len() {
            self.traces.resize_with(self.graph.len(), Trace::default);
        }
        for (id, trace) in self.graph.ids().zip(&mut self.traces) {
            trace.follow(&self.graph, rules, Claim::on(id));
        }
    }
}
