//! A position as clauses, for a solver that learns from its dead ends.

use super::fallback::TurnResult;
use super::learning::Literal;
use super::position::SETTLED;
use super::sat::Sat;
use super::search::SlotSearch;
use crate::bits::bits;
use crate::variant::cages::NO_SUM;
use crate::variant::constraint::{PairTable, RulePart};
use crate::variant::propagator::PathGraph;

/// A sum has a variable for each total that its first cells can have. So its weights times its
/// cells may come to this at most.
const LARGEST_SUM: usize = 20_000;

pub struct Clauses<'a> {
    solver: Box<dyn Sat + 'a>,
    /// For each cell, its candidates as values, each with the literal that says that it is placed.
    candidates: Vec<Vec<(u8, Literal)>>,
}

impl<'a> Clauses<'a> {
    pub fn can_hold(parts: &[RulePart]) -> bool {
        parts.iter().all(|part| {
            let RulePart::Sum(terms, _) = part else { return true };
            terms.iter().map(|it| terms.len() * it.1.unsigned_abs() as usize).sum::<usize>()
                <= LARGEST_SUM
        })
    }

    /// The clauses for all that a paused search has yet to do.
    pub fn new(search: &SlotSearch, mut solver: Box<dyn Sat + 'a>) -> Self {
        let (tables, slots) = (&search.tables, search.remainder());
        let mut fresh = |digit: usize| (digit as u8 + 1, solver.variable());
        let cells = slots[..tables.area()].iter();
        let candidates = cells.map(|it| bits(it & !SETTLED).map(&mut fresh).collect()).collect();
        let mut clauses = Self { solver, candidates };
        for (slot, &options) in slots.iter().enumerate() {
            if slot < tables.area() || options < SETTLED {
                let candidates = bits(options & !SETTLED).map(|it| tables.candidate(slot, it));
                let literal = |(cell, digit)| clauses.literal(cell, digit as u8 + 1);
                let options: Vec<_> = candidates.filter_map(literal).collect();
                clauses.solver.add(options.clone());
                clauses.at_most_one(&options);
                clauses.solver.note_slot(options);
            }
        }
        for (cell, move_peers) in (0..).zip(&tables.move_peers) {
            for &peer in move_peers.iter().filter(|&&it| it > cell) {
                clauses.differ(&[cell.into(), peer.into()]);
            }
        }
        for cage in search.sums.cages().iter() {
            let cells = cage.indices();
            clauses.differ(&cells);
            if cage.sum != NO_SUM {
                clauses.add_up(&Vec::from_iter(cells.iter().map(|&it| (it, 1))), cage.sum as i32);
            }
        }
        for part in &search.lanes.parts {
            match part {
                &RulePart::Digits(cell, digits) => {
                    clauses.solver.add(clauses.literals(cell, digits.into()).collect())
                }
                RulePart::Distinct(cells) => clauses.differ(cells),
                &RulePart::Pair([one, other], table) => {
                    clauses.pair(one, other, &table);
                    clauses.pair(other, one, &table.transposed());
                }
                RulePart::Sum(terms, total) => clauses.add_up(terms, *total),
                RulePart::Line(cells, machine) => {
                    clauses.follow(cells, &PathGraph::of(*machine, cells.len(), tables.size));
                }
            }
        }
        clauses
    }

    /// Looks for a solution among the options of these `cells`, if any are given. It may stop after
    /// as many dead ends as its `patience`.
    pub fn solve(&mut self, cells: &[u32], patience: u64) -> TurnResult {
        let gone = self.candidates.iter().zip(cells).flat_map(|(candidates, options)| {
            candidates.iter().filter(move |it| options & 1 << (it.0 - 1) == 0).map(|it| !it.1)
        });
        match self.solver.solve(&Vec::from_iter(gone), patience) {
            None => return TurnResult::Stopped,
            Some(false) => return TurnResult::None,
            Some(true) => {}
        }
        let holds = |it: &&(u8, Literal)| self.solver.is_true(it.1);
        let value = |cell: &Vec<(u8, Literal)>| cell.iter().find(holds).map_or(0, |it| it.0);
        TurnResult::Solution(self.candidates.iter().map(value).collect())
    }

    /// Rules out one solution, unless there are no `values`.
    pub fn exclude(&mut self, values: &[u8]) {
        let literals = values.iter().enumerate().map(|(cell, &it)| Some(!self.literal(cell, it)?));
        if let Some(clause) = literals.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) {
            self.solver.add(clause);
        }
    }

    fn literal(&self, cell: usize, value: u8) -> Option<Literal> {
        self.candidates[cell].iter().find(|it| it.0 == value).map(|it| it.1)
    }

    fn at_most_one(&mut self, literals: &[Literal]) {
        for (at, &later) in literals.iter().enumerate() {
            literals[..at].iter().for_each(|&earlier| self.solver.add(vec![!earlier, !later]));
        }
    }

    fn differ(&mut self, cells: &[usize]) {
        for value in 1..=25 {
            let places = cells.iter().filter_map(|&cell| self.literal(cell, value));
            self.at_most_one(&Vec::from_iter(places));
        }
    }

    /// The literals of some `digits` of a cell.
    fn literals(&self, cell: usize, digits: u32) -> impl Iterator<Item = Literal> {
        self.candidates[cell].iter().filter(move |it| digits >> (it.0 - 1) & 1 == 1).map(|it| it.1)
    }

    /// Each digit of `one` needs one of its partners in `other`.
    fn pair(&mut self, one: usize, other: usize, table: &PairTable) {
        for (value, placed) in self.candidates[one].clone() {
            let partners = self.literals(other, table.0[usize::from(value) - 1].into());
            self.solver.add(partners.chain([!placed]).collect());
        }
    }

    fn add_up(&mut self, terms: &[(usize, i32)], total: i32) {
        let next = |rest: i32, at: usize, digit: i32| {
            let rest = rest - terms[at].1 * digit;
            let is_there = self.literal(terms[at].0, digit as u8).is_some();
            (is_there && (rest == 0 || at + 1 < terms.len())).then_some(rest)
        };
        let graph = PathGraph::new(terms.len(), self.candidates.len().isqrt(), total, next);
        self.follow(&Vec::from_iter(terms.iter().map(|term| term.0)), &graph);
    }

    /// A literal for each node, which holds if the path of the cells' digits goes through it.
    fn follow(&mut self, cells: &[usize], graph: &PathGraph) {
        let nodes = Vec::from_iter((0..graph.nodes()).map(|_| self.solver.variable()));
        self.solver.add(graph.layers[0].clone().map(|start| nodes[start]).collect());
        for (&cell, layer) in cells.iter().zip(&graph.layers) {
            for node in layer.clone() {
                let edges = graph.edges(node);
                for (value, placed) in self.candidates[cell].clone() {
                    let edge = edges.iter().find(|edge| edge.digits >> (value - 1) & 1 == 1);
                    let next = edge.map(|edge| nodes[edge.to as usize]);
                    self.solver.add([!nodes[node], !placed].into_iter().chain(next).collect());
                }
                let onward = edges.iter().map(|edge| nodes[edge.to as usize]);
                self.solver.add(onward.chain([!nodes[node]]).collect());
            }
        }
    }
}
