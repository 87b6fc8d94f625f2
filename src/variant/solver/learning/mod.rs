//! A SAT solver that learns a clause from each dead end, made for the clauses of a Sudoku.
//!
//! It differs from a general one in two ways. It guesses only by placing a candidate, and prefers
//! one whose slots have few options left. And it trades the many candidates that a placement
//! removed for that placement, which makes its clauses a third as long.

mod analysis;
mod store;
mod trail;

use self::analysis::Analysis;
use self::store::ClauseStore;
pub use self::trail::Literal;
use self::trail::{Antecedent, Trail};
use super::Halt;
use super::sat::Sat;

/// How much more a dead end counts than the one before it.
const GROWTH: f32 = 1.01;
/// A guess is one of the candidates with this share of the highest activity.
const NEAR_THE_TOP: f32 = 0.7;
/// What a slot adds to the worth of guessing one of its options, by the number that are open.
const WORTH: [f32; 5] = [0.0, 0.0, 1.0, 0.3, 0.1];

/// A variable that is in no slot must be free to be false wherever no clause forces it.
#[derive(Default)]
pub struct LearningSolver<'a> {
    halt: Halt<'a>,
    trail: Trail,
    store: ClauseStore,
    analysis: Analysis,
    is_refuted: bool,
    /// The options of each slot, and the slots of each variable up to the last that has one.
    slots: Vec<Vec<Literal>>,
    slots_of: Vec<Vec<usize>>,
    /// For each of those variables, the dead ends that it was part of. Recent ones count more.
    activity: Vec<f32>,
    increment: f32,
    dead_ends: u64,
    next_restart: u64,
}

impl Sat for LearningSolver<'_> {
    fn variable(&mut self) -> Literal {
        self.store.add_variable();
        self.analysis.add_variable();
        self.trail.add_variable()
    }

    fn add(&mut self, mut open: Vec<Literal>) {
        self.trail.return_to(0);
        open.retain(|&it| !self.trail.is_false(it));
        open.sort_unstable();
        open.dedup();
        let is_always_true = open.windows(2).any(|pair| pair[0] == !pair[1]);
        match open[..] {
            _ if is_always_true || open.iter().any(|&it| self.trail.is_true(it)) => {}
            [] => self.is_refuted = true,
            [only] => self.trail.assign(only, Antecedent::None),
            _ => _ = self.store.add(&open, None),
        }
    }

    fn note_slot(&mut self, options: Vec<Literal>) {
        for option in &options {
            self.slots_of.resize(self.slots_of.len().max(option.variable() + 1), Vec::new());
            self.slots_of[option.variable()].push(self.slots.len());
        }
        self.activity.resize(self.slots_of.len(), 1.0);
        self.slots.push(options);
    }

    fn solve(&mut self, assumed: &[Literal], patience: u64) -> Option<bool> {
        let last = self.dead_ends.saturating_add(patience);
        self.trail.return_to(0);
        while !self.is_refuted {
            if let Err(broken) = self.store.propagate(&mut self.trail) {
                self.learn(&broken);
                if !self.is_refuted && (self.dead_ends >= last || self.halt.is_due()) {
                    return None;
                }
            } else if self.dead_ends >= self.next_restart && self.trail.level() > 0 {
                self.trail.return_to(0);
            } else if self.dead_ends >= self.next_restart {
                self.store.forget(&self.trail, self.dead_ends);
                self.next_restart = self.dead_ends + 1000 + 20 * self.dead_ends.isqrt();
            } else {
                let unmet = assumed.iter().copied().find(|&it| !self.trail.is_true(it));
                match unmet.or_else(|| self.choose()) {
                    Some(literal) if self.trail.is_false(literal) => break,
                    Some(literal) => self.trail.guess(literal),
                    None => return Some(true),
                }
            }
        }
        Some(false)
    }

    fn is_true(&self, literal: Literal) -> bool {
        self.trail.is_true(literal)
    }
}

impl<'a> LearningSolver<'a> {
    pub fn new(halt: Halt<'a>) -> Self {
        Self { halt, ..Self::default() }
    }

    /// Learns why the literals of a `broken` clause cannot all be false, and takes back the guesses
    /// that the learned clause rules out.
    fn learn(&mut self, broken: &[Literal]) {
        if self.trail.level() == 0 {
            self.is_refuted = true;
            return;
        }
        self.dead_ends += 1;
        self.increment = self.increment.max(1.0) * GROWTH;
        let learned = self.analysis.run(broken, &self.trail, &self.store, |literal| {
            if let Some(activity) = self.activity.get_mut(literal.variable()) {
                *activity += self.increment;
            }
        });
        self.trail
            .return_to(learned.clause.get(1).map_or(0, |&it| self.trail.assignment(it).level));
        learned.used.iter().for_each(|&clause| self.store.mark_used(clause, self.dead_ends));
        let reason = match learned.clause[..] {
            [_] => Antecedent::None,
            _ => self.store.add(&learned.clause, Some(self.dead_ends)),
        };
        self.trail.assign(learned.clause[0], reason);
        if self.increment > 1e20 {
            self.activity.iter_mut().for_each(|it| *it = (*it / self.increment).max(1e-20));
            self.increment = 1.0;
        }
    }

    /// An open candidate that is active and has few alternatives, unless all slots are filled.
    fn choose(&self) -> Option<Literal> {
        // Positive floats compare as their bits do, which the compiler can vectorise.
        let activities = || {
            let open = self.activity.iter().zip(self.trail.open_variables());
            open.map(|(activity, is_open)| activity.to_bits() * u32::from(is_open))
        };
        let top = f32::from_bits(activities().max().filter(|&top| top > 0)?);
        let least = (top * NEAR_THE_TOP).to_bits();
        let worth = |&slot: &usize| {
            let open = self.slots[slot].iter().filter(|&&it| !self.trail.is_false(it)).count();
            WORTH[open.min(WORTH.len() - 1)]
        };
        let score = |&variable: &usize| {
            let worth = self.slots_of[variable].iter().map(worth).sum::<f32>();
            (self.activity[variable] * (worth + 0.2)).to_bits()
        };
        let near = activities().enumerate().filter(|it| it.1 >= least).map(|it| it.0);
        near.take(64).max_by_key(score).map(Literal::of)
    }
}
