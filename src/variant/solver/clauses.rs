//! A position as clauses, for a solver that learns from its dead ends.

use std::collections::BTreeMap;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::position::SETTLED;
use super::search::Search;
use crate::bits::bits;
use crate::variant::cages::{Cage, NO_SUM};

struct Stopper<'a>(&'a dyn Fn() -> bool);

impl Callbacks for Stopper<'_> {
    fn stop(&self) -> bool {
        self.0()
    }
}

/// What the clauses say.
pub enum Answer {
    Solution(Vec<u8>),
    None,
    Stopped,
}

pub struct Clauses<'a> {
    solver: Solver<Stopper<'a>>,
    /// For each cell, its candidates as values, each with the literal that says that it is placed.
    candidates: Vec<Vec<(u8, Lit)>>,
}

impl<'a> Clauses<'a> {
    /// The clauses for all that a paused search has yet to do.
    pub fn new(search: &Search, is_stopped: &'a dyn Fn() -> bool) -> Self {
        let (network, slots) = (&search.network, search.remainder());
        // A long memory and rare restarts suit proofs that there is no second solution.
        let options = SolverOpts { var_decay: 0.99, restart_first: 1000, ..SolverOpts::default() };
        let mut solver = Solver::new(options, Stopper(is_stopped));
        let mut fresh = |digit: usize| (digit as u8 + 1, Lit::new(solver.new_var_default(), true));
        let cells = slots[..network.area()].iter();
        let candidates = cells.map(|it| bits(it & !SETTLED).map(&mut fresh).collect()).collect();
        let mut clauses = Self { solver, candidates };
        for (slot, &options) in slots.iter().enumerate() {
            if slot < network.area() || options < SETTLED {
                let candidates = bits(options & !SETTLED).map(|it| network.candidate(slot, it));
                let literal = |(cell, digit)| clauses.literal(cell, digit as u8 + 1);
                let options: Vec<_> = candidates.filter_map(literal).collect();
                clauses.add(options.clone());
                clauses.at_most_one(&options);
            }
        }
        for (cell, rivals) in (0..).zip(&network.rivals) {
            rivals.iter().filter(|&&it| it > cell).for_each(|&it| clauses.differ(&[cell, it]));
        }
        for cage in search.sums.cages().iter() {
            clauses.differ(cage.cells);
            if cage.sum != NO_SUM {
                clauses.add_up(cage);
            }
        }
        clauses
    }

    /// Looks for a solution among the options of these `cells`, if any are given.
    pub fn solve(&mut self, cells: &[u32]) -> Answer {
        let gone = self.candidates.iter().zip(cells).flat_map(|(candidates, options)| {
            candidates.iter().filter(move |it| options & 1 << (it.0 - 1) == 0).map(|it| !it.1)
        });
        let answer = self.solver.solve_limited(&Vec::from_iter(gone));
        if answer != lbool::TRUE {
            return if answer == lbool::FALSE { Answer::None } else { Answer::Stopped };
        }
        let holds = |it: &&(u8, Lit)| self.solver.value_lit(it.1) == lbool::TRUE;
        let value = |cell: &Vec<(u8, Lit)>| cell.iter().find(holds).map_or(0, |it| it.0);
        Answer::Solution(self.candidates.iter().map(value).collect())
    }

    /// Rules out one solution.
    pub fn exclude(&mut self, values: &[u8]) {
        let literals = values.iter().enumerate().map(|(cell, &it)| Some(!self.literal(cell, it)?));
        if let Some(clause) = literals.collect() {
            self.add(clause);
        }
    }

    fn literal(&self, cell: usize, value: u8) -> Option<Lit> {
        self.candidates[cell].iter().find(|it| it.0 == value).map(|it| it.1)
    }

    fn add(&mut self, mut clause: Vec<Lit>) {
        self.solver.add_clause_reuse(&mut clause);
    }

    fn at_most_one(&mut self, literals: &[Lit]) {
        for (at, &later) in literals.iter().enumerate() {
            literals[..at].iter().for_each(|&earlier| self.add(vec![!earlier, !later]));
        }
    }

    fn differ(&mut self, cells: &[u16]) {
        for value in 1..=25 {
            let places = cells.iter().filter_map(|&cell| self.literal(cell.into(), value));
            self.at_most_one(&Vec::from_iter(places));
        }
    }

    /// A literal for each total that the first cells can have, and none for a wrong one of all.
    fn add_up(&mut self, cage: Cage) {
        let start = Lit::new(self.solver.new_var_default(), true);
        self.add(vec![start]);
        let mut totals = BTreeMap::from([(0, start)]);
        for (left, &cell) in (0..cage.cells.len() as u32).rev().zip(cage.cells) {
            let (mut next, reach) = (BTreeMap::new(), left * self.candidates.len().isqrt() as u32);
            for (total, so_far) in totals {
                for (value, placed) in self.candidates[usize::from(cell)].clone() {
                    let total = total + u32::from(value);
                    let after = (total + left..=total + reach).contains(&cage.sum).then(|| {
                        let fresh = || Lit::new(self.solver.new_var_default(), true);
                        *next.entry(total).or_insert_with(fresh)
                    });
                    self.add([!so_far, !placed].into_iter().chain(after).collect());
                }
            }
            totals = next;
        }
    }
}
