//! Which literals are true, in which order they became so, and why.

use std::ops::Not;

/// A variable, or its opposite.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(u32);

impl Literal {
    pub fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    /// Its place in a table of all literals.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The clause that forced a literal.
#[derive(Clone, Copy, Default)]
pub enum Antecedent {
    /// It is a guess, or needs none.
    #[default]
    None,
    /// The other literal of a clause of two.
    Pair(Literal),
    Clause(u32),
}

#[derive(Clone, Copy, Default)]
pub struct Assignment {
    pub reason: Antecedent,
    /// The number of guesses so far.
    pub level: u32,
    /// Its place among the true literals.
    pub place: u32,
}

#[derive(Default)]
pub struct Trail {
    /// The true ones.
    pub literals: Vec<Literal>,
    /// How many of those have been propagated through the clauses of two, and through the others.
    pub propagated: [usize; 2],
    guesses: Vec<usize>,
    /// For each variable, whether it is true and whether its opposite is.
    truth: Vec<[bool; 2]>,
    assignments: Vec<Assignment>,
}

impl Trail {
    pub fn add_variable(&mut self) -> Literal {
        self.truth.push([false; 2]);
        self.assignments.push(Assignment::default());
        Literal::of(self.assignments.len() - 1)
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.truth.as_flattened()[literal.index()]
    }

    #[inline(always)]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    /// For each variable, whether it has no value yet.
    pub fn open_variables(&self) -> impl Iterator<Item = bool> {
        self.truth.iter().map(|&[is_true, is_false]| !(is_true | is_false))
    }

    /// How a literal that is true or false became so.
    pub fn assignment(&self, literal: Literal) -> &Assignment {
        &self.assignments[literal.variable()]
    }

    pub fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Antecedent) {
        let (level, place) = (self.level(), self.literals.len() as u32);
        self.truth.as_flattened_mut()[literal.index()] = true;
        self.assignments[literal.variable()] = Assignment { reason, level, place };
        self.literals.push(literal);
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.assign(literal, Antecedent::None);
    }

    /// Keeps the first so many guesses, and what follows from them.
    pub fn return_to(&mut self, level: u32) {
        let Some(&kept) = self.guesses.get(level as usize) else { return };
        self.literals.drain(kept..).for_each(|it| self.truth[it.variable()] = [false; 2]);
        self.guesses.truncate(level as usize);
        self.propagated = [kept; 2];
    }
}
