//! Where an assumption ends up under forcing chains, without the order or the reasons.
//!
//! What it turns off in the end does not depend on the order, so plain sets can forecast the trace
//! of a nested chain. It also stays off while the puzzle goes on, so each position starts from the
//! sets of the last.

use super::graph::{Claim, Graph, Group, GroupTallies, Id, LinkKinds};
use crate::bits::Bits;
use crate::logic::{Candidate, Position};
use crate::solver::{Backend, with_isa};

/// The chains that may be used under an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Simple chains, and the patterns.
    Simple,
    /// Cell and region forcing chains too.
    Multiple,
}

#[derive(Debug, Default)]
pub struct ChainForecast {
    position: Option<Position>,
    /// Those of `position`, by number.
    candidates: Vec<Candidate>,
    sets: Sets,
    /// By claim and strength.
    known: Vec<[Known; 2]>,
    search: VictimSearch,
}

/// What an assumption turns off.
#[derive(Clone, Copy, Debug, Default)]
struct Known {
    victims: Bits,
    /// Whether there are no others.
    is_whole: bool,
}

/// The lists of a graph as sets.
#[derive(Debug, Default)]
struct Sets {
    /// By candidate.
    rivals: Vec<Bits>,
    /// By group.
    members: Vec<Bits>,
}

impl ChainForecast {
    /// Whether the last position that it was given leads to this one.
    pub fn leads_to(&self, position: &Position) -> bool {
        self.position.is_some_and(|last| position.follows_from(&last))
    }

    /// Moves on to `position`, of which `graph` is the graph. Returns whether it has few enough
    /// candidates for a forecast.
    pub fn load(&mut self, position: &Position, graph: &Graph) -> bool {
        if graph.len() > Bits::CAPACITY.into() {
            return false;
        }
        if self.leads_to(position) {
            for (id, gone) in self.candidates.iter().enumerate().rev() {
                if !position.candidates(gone.cell).contains(gone.digit) {
                    forget(&mut self.known, id as Id);
                }
            }
        } else {
            self.known.clear();
            self.known.resize(2 * graph.len(), Default::default());
        }
        self.position = Some(*position);
        self.candidates.clear();
        self.candidates.extend(graph.ids().map(|id| graph.candidate(id)));
        let Sets { rivals, members } = &mut self.sets;
        let set = |ids: &[Id]| ids.iter().copied().collect::<Bits>();
        rivals.clear();
        rivals.extend(graph.ids().map(|id| set(graph.rivals(id, LinkKinds::Both))));
        members.clear();
        members.extend(Group::all().map(|group| set(graph.members(group))));
        true
    }

    /// What is off under `assumption`: every candidate, if it ends in a contradiction.
    pub fn victims(&mut self, graph: &Graph, strength: Strength, assumption: Claim) -> Bits {
        // One of a pair is off just if the other is on.
        let partner = graph.partners(assumption.id(), LinkKinds::Both).next();
        let assumption = partner.filter(|_| !assumption.is_on()).map_or(assumption, Claim::on);
        let known = &mut self.known[assumption.index()];
        if !known[strength as usize].is_whole {
            let id = assumption.id();
            let own =
                if assumption.is_on() { self.sets.rivals[usize::from(id)] } else { Bits::of(id) };
            let off = known[..=strength as usize].iter().fold(own, |off, it| off | it.victims);
            let left = with_isa!(Backend::best(), |_simd| self
                .search
                .exhaust(graph, &self.sets, strength, off));
            let victims = Bits::below(graph.ids().end) - left.unwrap_or_default();
            known[strength as usize] = Known { victims, is_whole: true };
        }
        known[strength as usize].victims
    }
}

/// Takes a candidate out of the numbering. Where it was not off already, more may now follow.
fn forget(known: &mut Vec<[Known; 2]>, id: Id) {
    known.drain(Claim::on(id).index()..=Claim::off(id).index());
    for known in known.as_flattened_mut() {
        known.is_whole &= known.victims.contains(id);
        known.victims = known.victims.closed_over(id);
    }
}

/// A graph less some candidates.
struct Remaining {
    left: Bits,
    tallies: GroupTallies,
}

impl Remaining {
    /// Turns candidates `off`, and then the rivals of each single. It fails if a group runs out.
    #[inline(always)]
    fn narrow(&mut self, graph: &Graph, sets: &Sets, mut off: Bits) -> Option<()> {
        while !(off & self.left).is_empty() {
            let (going, mut has_run_out) = (std::mem::take(&mut off) & self.left, false);
            self.left = self.left - going;
            going.iter().for_each(|id| {
                for group in graph.groups(id) {
                    let tally = &mut self.tallies[group.index()];
                    *tally = tally.without(id);
                    has_run_out |= tally.len() == 0;
                    if tally.len() == 1 {
                        off |= sets.rivals[usize::from(tally.sum())];
                    }
                }
            });
            if has_run_out {
                return None;
            }
        }
        Some(())
    }
}

/// The search for what chains turn off. All of it is inlined, to be compiled for each back end.
#[derive(Debug, Default)]
struct VictimSearch {
    /// By candidate, what is off if it is on. Chains run both ways, so these also turn it off.
    if_on: Vec<Bits>,
    /// By candidate, what is off if it is off.
    if_off: Vec<Bits>,
    strong: Vec<[Id; 2]>,
    weak: Vec<[Id; 2]>,
}

impl VictimSearch {
    /// What is left once `off` and all that follows are, unless that is a contradiction.
    #[inline(always)]
    fn exhaust(
        &mut self,
        graph: &Graph,
        sets: &Sets,
        strength: Strength,
        mut off: Bits,
    ) -> Option<Bits> {
        let mut state = Remaining { left: Bits::below(graph.ids().end), tallies: *graph.tallies() };
        self.if_on.clone_from(&sets.rivals);
        self.if_off.clear();
        self.if_off.resize(graph.len(), Bits::EMPTY);
        while !off.is_empty() {
            state.narrow(graph, sets, off)?;
            off = self.victims(sets, strength, &state);
        }
        Some(state.left)
    }

    /// Some candidates that turn off a whole group, if there are any.
    #[inline(always)]
    fn victims(&mut self, sets: &Sets, strength: Strength, state: &Remaining) -> Bits {
        let size = |group: Group| state.tallies[group.index()].len();
        let common = |if_on: &[Bits], group: Group| {
            let members = sets.members[group.index()] & state.left;
            members.iter().fold(state.left, |common, id| common & if_on[usize::from(id)])
        };
        let mut groups = [Group::default(); Group::COUNT];
        let linked = self.link(sets, state, select(&mut groups, |group| size(group) == 2));
        loop {
            let (victims, has_grown) = self.advance(state.left);
            if !victims.is_empty() {
                return victims;
            }
            if !has_grown {
                break;
            }
        }
        let (if_on, sizes) = match strength {
            // Of the patterns, only a lock of three is no simple chain.
            Strength::Simple => (&sets.rivals, 3..=3),
            Strength::Multiple => {
                for id in (state.left - linked).iter() {
                    let rivals = sets.rivals[usize::from(id)] & linked;
                    let own = &mut self.if_on[usize::from(id)];
                    *own = rivals.iter().fold(*own, |all, it| all | self.if_off[usize::from(it)]);
                }
                (&self.if_on, 3..=9)
            }
        };
        let groups = select(&mut groups, |group| sizes.contains(&size(group)));
        groups.iter().fold(Bits::EMPTY, |victims, &group| victims | common(if_on, group))
    }

    /// Lists the links among the members of `pairs`, and returns those members.
    #[inline(always)]
    fn link(&mut self, sets: &Sets, state: &Remaining, pairs: &[Group]) -> Bits {
        let mut linked = Bits::EMPTY;
        self.strong.clear();
        for group in pairs {
            let pair = sets.members[group.index()] & state.left;
            let sum = state.tallies[group.index()].sum();
            self.strong.extend(pair.iter().next().map(|first| [first, sum - first]));
            linked |= pair;
        }
        self.weak.clear();
        linked.iter().for_each(|id| {
            let rivals = sets.rivals[usize::from(id)] & (linked - Bits::below(id));
            rivals.iter().for_each(|rival| self.weak.push([id, rival]));
        });
        linked
    }

    /// Follows each strong link and then each weak one, unless some of `left` are seen to turn
    /// off both ends of a strong link. It returns those, and whether anything was new.
    #[inline(always)]
    fn advance(&mut self, left: Bits) -> (Bits, bool) {
        let (if_on, if_off) = (&mut self.if_on[..], &mut self.if_off[..]);
        let (mut victims, mut new) = (Bits::EMPTY, Bits::EMPTY);
        for [a, b] in self.strong.iter().map(|link| link.map(usize::from)) {
            victims |= if_on[a] & if_on[b];
            new |= (if_on[b] - if_off[a]) | (if_on[a] - if_off[b]);
            if_off[a] |= if_on[b];
            if_off[b] |= if_on[a];
        }
        let has_grown = !(new & left).is_empty();
        if has_grown {
            for [a, b] in self.weak.iter().map(|link| link.map(usize::from)) {
                if_on[a] |= if_off[b];
                if_on[b] |= if_off[a];
            }
        }
        (victims & left, has_grown)
    }
}

/// The groups that pass `test`, listed without a branch.
#[inline(always)]
fn select(list: &mut [Group; Group::COUNT], test: impl Fn(Group) -> bool) -> &[Group] {
    let mut len = 0;
    for group in Group::all() {
        list[len] = group;
        len += usize::from(test(group));
    }
    &list[..len]
}
