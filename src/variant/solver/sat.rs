//! What the clauses need of a SAT solver, and BatSat as one.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use super::Halt;
use super::learning::Literal;

pub trait Sat {
    fn variable(&mut self) -> Literal;

    fn add(&mut self, clause: Vec<Literal>);

    /// Notes that the clauses make exactly one of these variables true.
    fn note_slot(&mut self, _options: Vec<Literal>) {}

    /// Whether the clauses have a solution in which the `assumed` literals are true. `None` if it
    /// is halted, or meets more dead ends than its `patience`, where it counts those.
    fn solve(&mut self, assumed: &[Literal], patience: u64) -> Option<bool>;

    /// In the solution that was just found.
    fn is_true(&self, literal: Literal) -> bool;
}

/// It fills the grids that a random search cannot, so a seed's puzzles depend on its solutions.
pub struct BatSat<'a>(Solver<Halt<'a>>);

impl<'a> BatSat<'a> {
    pub fn new(halt: Halt<'a>) -> Self {
        let options = SolverOpts { var_decay: 0.99, restart_first: 1000, ..SolverOpts::default() };
        Self(Solver::new(options, halt))
    }
}

impl Callbacks for Halt<'_> {
    fn stop(&self) -> bool {
        self.is_due()
    }
}

impl Sat for BatSat<'_> {
    fn variable(&mut self) -> Literal {
        Literal::of(self.0.new_var_default().idx() as usize)
    }

    fn add(&mut self, clause: Vec<Literal>) {
        self.0.add_clause_reuse(&mut clause.iter().map(converted).collect());
    }

    fn solve(&mut self, assumed: &[Literal], _: u64) -> Option<bool> {
        let answer = self.0.solve_limited(&Vec::from_iter(assumed.iter().map(converted)));
        (answer != lbool::UNDEF).then_some(answer == lbool::TRUE)
    }

    fn is_true(&self, literal: Literal) -> bool {
        self.0.value_lit(converted(&literal)) == lbool::TRUE
    }
}

fn converted(&literal: &Literal) -> Lit {
    let variable = literal.variable();
    Lit::new(Var::unsafe_from_idx(variable as u32), literal == Literal::of(variable))
}
