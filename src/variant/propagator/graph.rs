//! Every way to fill a line of cells, as the paths through a layered graph.

use std::cell::RefCell;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use foldhash::HashMap;

use super::boards::{LaneBoards, StoredDigits, empty_lanes, if_empty};
use super::sum::SHORT;
use crate::variant::constraint::{LineStep, Machine, MachineState, Type};

/// The cache starts again at this many, which take some tens of megabytes at most.
const MOST_CACHED: usize = 4096;

/// The digits that lead to a node of the next layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PathEdge {
    pub to: u32,
    pub digits: u32,
}

/// Node 0 is the end, and the last node is the start. Every node lies on a path between them.
pub struct PathGraph {
    /// The edges of each node, one node after the other, and where those of each node end.
    edges: Vec<PathEdge>,
    ends: Vec<u32>,
    /// The nodes before each cell.
    pub layers: Vec<Range<usize>>,
}

/// What sets a graph apart from others of its length and size.
#[derive(PartialEq, Eq, Hash)]
pub enum GraphKey {
    Machine(Type, MachineState),
    Sum([(i32, u8); SHORT], i32),
}

impl PathGraph {
    /// The graph of a machine on a line of this length.
    pub fn of(machine: Machine, length: usize, size: usize) -> Arc<Self> {
        let next = |state, at: usize, digit| {
            let step = LineStep { digit, at: at as i32, length: length as i32, size: size as i32 };
            (machine.next)(state, step).filter(|state| at + 1 < length || state[0] == 0)
        };
        let build = || Self::new(length, size, machine.start, next);
        Self::cached(GraphKey::Machine(machine.kind, machine.start), length, size, build)
    }

    /// Puzzles share most of their graphs, and one takes longer to build than a puzzle to solve.
    pub(super) fn cached(
        key: GraphKey,
        length: usize,
        size: usize,
        build: impl Fn() -> Self,
    ) -> Arc<Self> {
        type Cache = HashMap<(GraphKey, usize, usize), Arc<PathGraph>>;
        thread_local!(static CACHE: RefCell<Cache> = RefCell::default());
        CACHE.with_borrow_mut(|cache| {
            if cache.len() >= MOST_CACHED {
                cache.clear();
            }
            cache.entry((key, length, size)).or_insert_with(|| Arc::new(build())).clone()
        })
    }

    /// The paths on which `next`, given a state, a place and a digit, never gives `None`.
    pub fn new<S: Copy + Eq + Hash>(
        length: usize,
        size: usize,
        start: S,
        next: impl Fn(S, usize, i32) -> Option<S>,
    ) -> Self {
        // For each layer, state and digit, the number of the state that follows.
        let (mut moves, mut states) = (Vec::new(), vec![start]);
        for at in 0..length {
            let (mut numbers, before) = (HashMap::default(), std::mem::take(&mut states));
            let mut number = |state| {
                *numbers.entry(state).or_insert_with(|| {
                    states.push(state);
                    states.len() - 1
                })
            };
            let all = before.iter().flat_map(|&state| (1..=size as i32).map(move |it| (state, it)));
            moves.push(Vec::from_iter(all.map(|(state, it)| next(state, at, it).map(&mut number))));
        }
        // Backwards, states that lead nowhere go, and those that lead on alike become one node.
        let mut graph = Self { edges: Vec::new(), ends: vec![0], layers: Vec::new() };
        let mut nodes = vec![Some(0); states.len()];
        for moves in moves.iter().rev() {
            let (first, mut known) = (graph.ends.len(), HashMap::default());
            let node = |moves: &[Option<usize>]| {
                let edges = edges_to(moves.iter().map(|&state| nodes[state?]));
                let node = (!edges.is_empty()).then(|| known.entry(edges))?;
                Some(*node.or_insert_with_key(|edges| graph.add_node(edges)))
            };
            nodes = moves.chunks(size).map(node).collect();
            graph.layers.insert(0, first..graph.ends.len());
        }
        graph
    }

    fn add_node(&mut self, edges: &[PathEdge]) -> u32 {
        self.edges.extend(edges);
        self.ends.push(self.edges.len() as u32);
        self.ends.len() as u32 - 1
    }

    pub fn nodes(&self) -> usize {
        self.ends.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The edges that leave a node, which must not be the end.
    #[inline(always)]
    pub fn edges(&self, node: usize) -> &[PathEdge] {
        &self.edges[self.ends[node - 1] as usize..self.ends[node] as usize]
    }

    /// Keeps the digits that lie on a path whose digits are all still there.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, cells: &[u8], boards: &mut LaneBoards<S>) -> u32 {
        let (simd, none, start) = (boards.simd, boards.splat(0), self.nodes() - 1);
        if start == 0 {
            return u32::MAX;
        }
        // For each node, all ones unless a path leads on from it, and not zero if one leads to it.
        boards.scratch.resize(boards.scratch.len().max(self.nodes()), Default::default());
        let nodes = &mut boards.scratch[..self.nodes()];
        nodes[0] = Default::default();
        for (&cell, layer) in cells.iter().zip(&self.layers).rev() {
            let digits = boards.cells[usize::from(cell)].load(simd);
            for node in layer.clone() {
                let mut onward = none;
                for edge in self.edges(node) {
                    onward |= !nodes[edge.to as usize][0].load(simd) & edge.digits as u16;
                }
                nodes[node] =
                    [StoredDigits(if_empty(onward & digits).into()), StoredDigits::default()];
            }
        }
        nodes[start][1] = StoredDigits([1; _]);
        let mut fewest = !none;
        for (&cell, layer) in cells.iter().zip(&self.layers) {
            let (digits, mut kept) = (boards.cells[usize::from(cell)].load(simd), none);
            for node in layer.clone() {
                let usable = digits & !if_empty(nodes[node][1].load(simd));
                for edge in self.edges(node) {
                    let [is_dead_end, reached] = &mut nodes[edge.to as usize];
                    let taken = usable & edge.digits as u16;
                    *reached = StoredDigits((reached.load(simd) | taken).into());
                    kept |= taken & !is_dead_end.load(simd);
                }
            }
            (boards.cells[usize::from(cell)], fewest) =
                (StoredDigits(kept.into()), fewest.min(kept));
        }
        empty_lanes(fewest)
    }
}

/// The edges of a node, from where each digit leads.
fn edges_to(targets: impl Iterator<Item = Option<u32>>) -> Vec<PathEdge> {
    let mut edges = Vec::<PathEdge>::new();
    for (digit, to) in targets.enumerate().filter_map(|(digit, to)| Some((digit, to?))) {
        match edges.iter_mut().find(|edge| edge.to == to) {
            Some(edge) => edge.digits |= 1 << digit,
            None => edges.push(PathEdge { to, digits: 1 << digit }),
        }
    }
    edges
}
