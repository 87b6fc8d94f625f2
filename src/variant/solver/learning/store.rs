//! The clauses, and what they force.

use std::mem::take;
use std::ops::Range;
use std::slice;

use super::trail::{Antecedent, Literal, Trail};

/// A clause of three literals or more. It is watched by its first two.
#[derive(Clone)]
struct Clause {
    span: Range<u32>,
    /// If it was learnt, the last dead end that it was part of.
    last_used: Option<u64>,
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// One of its literals. While that is true, the clause needs no visit.
    blocker: Literal,
}

#[derive(Default)]
pub struct ClauseStore {
    /// For each literal, those that it forces by a clause of two.
    implied: Vec<Vec<Literal>>,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watcher>>,
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
}

impl Clause {
    fn range(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }
}

impl ClauseStore {
    pub fn add_variable(&mut self) {
        self.implied.extend([Vec::new(), Vec::new()]);
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Adds a clause of two literals or more, and returns it as a reason for the first.
    pub fn add(&mut self, literals: &[Literal], last_used: Option<u64>) -> Antecedent {
        let (first, second) = (literals[0], literals[1]);
        if literals.len() == 2 {
            self.implied[(!first).index()].push(second);
            self.implied[(!second).index()].push(first);
            return Antecedent::Pair(second);
        }
        let (clause, start) = (self.clauses.len() as u32, self.literals.len() as u32);
        self.literals.extend(literals);
        self.clauses.push(Clause { span: start..self.literals.len() as u32, last_used });
        self.watches[first.index()].push(Watcher { clause, blocker: second });
        self.watches[second.index()].push(Watcher { clause, blocker: first });
        Antecedent::Clause(clause)
    }

    /// The false literals that a reason rests on.
    pub fn premises<'a>(&'a self, reason: &'a Antecedent) -> Option<&'a [Literal]> {
        match reason {
            Antecedent::None => None,
            Antecedent::Pair(other) => Some(slice::from_ref(other)),
            &Antecedent::Clause(at) => Some(&self.literals[self.clauses[at as usize].range()][1..]),
        }
    }

    pub fn mark_used(&mut self, clause: u32, dead_end: u64) {
        let last_used = &mut self.clauses[clause as usize].last_used;
        *last_used = last_used.and(Some(dead_end));
    }

    /// Assigns all that the clauses force. The error is a clause whose literals are all false.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Vec<Literal>> {
        loop {
            while let Some(&literal) = trail.literals.get(trail.propagated[0]) {
                trail.propagated[0] += 1;
                for &forced in &self.implied[literal.index()] {
                    if trail.is_false(forced) {
                        return Err(vec![forced, !literal]);
                    } else if !trail.is_true(forced) {
                        trail.assign(forced, Antecedent::Pair(!literal));
                    }
                }
            }
            let Some(&literal) = trail.literals.get(trail.propagated[1]) else { return Ok(()) };
            trail.propagated[1] += 1;
            self.visit_watches(!literal, trail)?;
        }
    }

    /// Gives each clause that a literal watches another watch, now that this one is `lost`.
    fn visit_watches(&mut self, lost: Literal, trail: &mut Trail) -> Result<(), Vec<Literal>> {
        let (mut watches, mut result) = (take(&mut self.watches[lost.index()]), Ok(()));
        let mut at = 0;
        while let Some(watch) = watches.get_mut(at) {
            at += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            let clause = &mut self.literals[self.clauses[watch.clause as usize].range()];
            let other = if clause[0] == lost { clause[1] } else { clause[0] };
            watch.blocker = other;
            if trail.is_true(other) {
                continue;
            }
            (clause[0], clause[1]) = (other, lost);
            match clause[2..].iter().position(|&it| !trail.is_false(it)).map(|it| it + 2) {
                Some(spare) if trail.is_true(clause[spare]) => watch.blocker = clause[spare],
                Some(spare) => {
                    clause.swap(1, spare);
                    at -= 1;
                    self.watches[clause[1].index()].push(watches.swap_remove(at));
                }
                None if trail.is_false(other) => {
                    result = Err(clause.to_vec());
                    break;
                }
                None => trail.assign(other, Antecedent::Clause(watch.clause)),
            }
        }
        self.watches[lost.index()] = watches;
        result
    }

    /// Drops the longer and less used half of the learnt clauses, and all that the `trail` settles.
    /// The trail must have no guess, and be propagated.
    pub fn forget(&mut self, trail: &Trail, dead_ends: u64) {
        let (clauses, literals) = (take(&mut self.clauses), take(&mut self.literals));
        let cost = |clause: &Clause| {
            Some(clause.span.len() as u64 * (dead_ends - clause.last_used? + 1000))
        };
        let mut costs = Vec::from_iter(clauses.iter().filter_map(cost));
        costs.sort_unstable();
        let median = costs.get(costs.len() / 2).copied();
        self.watches.iter_mut().for_each(Vec::clear);
        for clause in clauses.iter().filter(|it| cost(it) <= median) {
            let literals = literals[clause.range()].iter().copied();
            let open = Vec::from_iter(literals.filter(|&it| !trail.is_false(it)));
            if !open.iter().any(|&it| trail.is_true(it)) {
                self.add(&open, clause.last_used);
            }
        }
        for implied in &mut self.implied {
            implied.retain(|&it| !trail.is_true(it));
            implied.sort_unstable();
            implied.dedup();
        }
    }
}
