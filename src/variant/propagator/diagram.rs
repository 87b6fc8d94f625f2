//! Every way to fill a line of cells, as the paths through a layered graph.

use std::hash::Hash;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use foldhash::HashMap;

use super::{Options, is_single};
use crate::variant::constraint::{Machine, State, Step, Type};

/// The cache starts again at this many, which take some tens of megabytes at most.
const MOST_CACHED: usize = 1024;

/// The digits that lead to a node of the next layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    pub to: u32,
    pub digits: u32,
}

/// Node 0 is the end, and the last node is the start. Every node lies on a path between them.
pub struct Diagram {
    /// The edges of each node, one node after the other, and where those of each node end.
    edges: Vec<Edge>,
    ends: Vec<u32>,
    /// The nodes before each cell.
    pub layers: Vec<Range<usize>>,
}

/// Memory that one narrowing leaves to the next.
#[derive(Clone, Default)]
pub struct Scratch {
    /// For each node that was reached, the digits that every path to it has, and a bit to say so.
    marks: Vec<u32>,
    /// The nodes that were reached, layer by layer, and where those of each layer start.
    reached: Vec<u32>,
    starts: Vec<usize>,
}

const REACHED: u32 = 1 << 31;

impl Diagram {
    /// That of a machine for so many cells. Puzzles share most of theirs.
    pub fn of(machine: Machine, length: usize, size: usize) -> Arc<Self> {
        type Cache = HashMap<(Type, State, usize, usize), Arc<Diagram>>;
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.len() >= MOST_CACHED {
            cache.clear();
        }
        let next = |state, at: usize, digit| {
            let step = Step { digit, at: at as i32, length: length as i32, size: size as i32 };
            (machine.next)(state, step).filter(|state| at + 1 < length || state[0] == 0)
        };
        let build = || Arc::new(Self::new(length, size, machine.start, next));
        cache.entry((machine.kind, machine.start, length, size)).or_insert_with(build).clone()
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
        let mut diagram = Self { edges: Vec::new(), ends: vec![0], layers: Vec::new() };
        let mut nodes = vec![Some(0); states.len()];
        for moves in moves.iter().rev() {
            let (first, mut known) = (diagram.ends.len(), HashMap::default());
            let node = |moves: &[Option<usize>]| {
                let edges = edges_to(moves.iter().map(|&state| nodes[state?]));
                let node = (!edges.is_empty()).then(|| known.entry(edges))?;
                Some(*node.or_insert_with_key(|edges| diagram.add_node(edges)))
            };
            nodes = moves.chunks(size).map(node).collect();
            diagram.layers.insert(0, first..diagram.ends.len());
        }
        diagram
    }

    fn add_node(&mut self, edges: &[Edge]) -> u32 {
        self.edges.extend(edges);
        self.ends.push(self.edges.len() as u32);
        self.ends.len() as u32 - 1
    }

    pub fn nodes(&self) -> usize {
        self.ends.len()
    }

    /// Those of any node but the end.
    #[inline(always)]
    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.ends[node - 1] as usize..self.ends[node] as usize]
    }

    /// Keeps the digits that lie on a path whose digits are all still there.
    #[inline(always)]
    pub fn narrow(
        &self,
        cells: &[usize],
        options: &mut impl Options,
        scratch: &mut Scratch,
    ) -> Option<()> {
        let Scratch { marks, reached, starts } = scratch;
        marks.clear();
        marks.resize(self.nodes(), 0);
        reached.resize(reached.len().max(self.nodes() + 1), 0);
        starts.clear();
        reached[0] = self.layers[0].clone().next()? as u32;
        let mut layer = 0..1;
        for &cell in cells {
            let (digits, mut end) = (u32::from(options.get(cell)), layer.end);
            starts.push(layer.start);
            for at in layer.clone() {
                for edge in self.edges(reached[at] as usize) {
                    let is_new = (edge.digits & digits != 0) & (marks[edge.to as usize] == 0);
                    marks[edge.to as usize] |= u32::from(is_new);
                    reached[end] = edge.to;
                    end += usize::from(is_new);
                }
            }
            layer = layer.end..end;
        }
        marks[0] = (!layer.is_empty()).then_some(REACHED)?;
        let (mut end, mut placed) = (layer.start, 0);
        for (&cell, &start) in cells.iter().zip(&*starts).rev() {
            let (digits, mut kept) = (u32::from(options.get(cell)), 0);
            for &node in &reached[start..end] {
                let (mut common, mut own) = (u32::MAX, 0);
                for edge in self.edges(node as usize) {
                    let after = marks[edge.to as usize];
                    let usable = if after >= REACHED { edge.digits & digits } else { 0 };
                    let forced = if is_single(usable as u16) { usable } else { 0 };
                    common &= if usable != 0 { after | forced } else { u32::MAX };
                    own |= usable;
                }
                (marks[node as usize], kept) = (if own != 0 { common } else { 0 }, kept | own);
            }
            options.keep(cell, kept as u16)?;
            (end, placed) = (start, placed | if is_single(kept as u16) { kept } else { 0 });
        }
        options.claim(cells, (marks[reached[0] as usize] & !placed) as u16)
    }
}

/// The edges of a node, from where each digit leads.
fn edges_to(targets: impl Iterator<Item = Option<u32>>) -> Vec<Edge> {
    let mut edges = Vec::<Edge>::new();
    for (digit, to) in targets.enumerate().filter_map(|(digit, to)| Some((digit, to?))) {
        match edges.iter_mut().find(|edge| edge.to == to) {
            Some(edge) => edge.digits |= 1 << digit,
            None => edges.push(Edge { to, digits: 1 << digit }),
        }
    }
    edges
}
