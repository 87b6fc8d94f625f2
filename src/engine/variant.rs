//! Puzzles of other sizes and rules, on the solver whose rules are data.

use std::borrow::Cow;
use std::slice;

use super::{Answer, Halted, PerPuzzle, Stop, Sudoku, UniquePuzzles, Visitor};
use crate::audit::{Equivalence, Key};
use crate::canon::minlex::Minlex;
use crate::grid::AnyPuzzle;
use crate::input::{Fault, Records};
use crate::random::Random;
use crate::solver::{Count, Goal};
use crate::variant::{
    Board, Disguise, Halt, Variant, VariantDigger, VariantOutcome, VariantSolver,
};

impl Sudoku for Variant {
    type Board = Board;
    type Outcome = VariantOutcome;
    type Solver = VariantSolver;
    type Mistake = String;

    const IS_CLASSIC: bool = false;

    fn givens(&self) -> &Board {
        self.givens()
    }

    fn set(&mut self, cell: usize, value: u8) {
        self.set(cell, value);
    }

    fn to_classic(&self) -> Option<AnyPuzzle> {
        self.to_classic().map(AnyPuzzle::Givens)
    }

    fn to_variant(&self) -> Cow<'_, Self> {
        Cow::Borrowed(self)
    }

    fn conflict(&self) -> Option<String> {
        self.conflict()
    }

    fn mistake(&self, board: &Board) -> Option<String> {
        self.mistake(board)
    }

    fn disguised(&self, solution: Option<&Board>, random: &mut Random) -> (Self, Option<Board>) {
        let disguise = Disguise::draw(self.rules(), random);
        (disguise.of_puzzle(self), solution.map(|it| disguise.of_board(it)))
    }

    fn canonical(&self, _: &mut Minlex) -> Option<(Self, u64)> {
        self.canonical_with_count()
    }

    fn key(&self, by: Equivalence, outcome: Option<&VariantOutcome>) -> Option<Key> {
        let solution =
            outcome.and_then(Answer::unique_solution).filter(|_| by == Equivalence::Solution);
        // A classic puzzle is the same in any symbols.
        if let Some(givens) = self.to_classic() {
            return Some(Key::of(&givens, by, solution.and_then(Board::to_grid).as_ref()));
        }
        Some(Key::Variant(match solution {
            Some(solution) => self.key_of_solution(solution)?,
            None if by == Equivalence::Exact => self.key(),
            None => self.key_of_disguises()?,
        }))
    }

    fn solve(
        solver: &mut VariantSolver,
        puzzles: &[Self],
        goal: Goal,
        stop: Stop,
        outcomes: &mut Vec<VariantOutcome>,
    ) {
        solver.solve_into(&Vec::from_iter(puzzles), goal, stop, outcomes);
    }

    fn count(&self, solver: &mut VariantSolver, limit: u64, halt: Halt) -> Count {
        let found = solver.count_until(self, limit.saturating_add(1), halt);
        let complete = found.is_ok_and(|it| it <= limit && it < u64::MAX);
        Count { solutions: found.unwrap_or_else(|it| it).min(limit), complete }
    }

    fn list(
        &self,
        solver: &mut VariantSolver,
        halt: Halt,
        visit: Visitor<Board>,
    ) -> Result<(), Halted> {
        let is_in_time = solver.list_until(self, halt, &mut |it| visit(slice::from_ref(it)));
        is_in_time.then_some(()).ok_or(Halted)
    }

    fn any_solution(
        &self,
        solver: &mut VariantSolver,
        random: &mut Random,
        halt: Halt,
    ) -> Result<Option<Vec<u8>>, Halted> {
        solver.draw(self, Random::new(random.below_large(u64::MAX), 0), None, halt).ok_or(Halted)
    }

    fn minimize(
        solver: &mut VariantSolver,
        all: UniquePuzzles<Self>,
        seed: u64,
    ) -> PerPuzzle<Self> {
        let minimal = |(puzzle, solution): &(Self, &Board)| {
            let mut digger = VariantDigger::new(solver, solution, all.symmetry, all.stop);
            digger.dig(puzzle.clone(), 0, &mut Random::new(seed, 0)).ok_or(Halted)
        };
        all.puzzles.iter().map(minimal).collect()
    }

    fn spare_clues(solver: &mut VariantSolver, all: UniquePuzzles<Self>) -> PerPuzzle<Vec<usize>> {
        let spare = |(puzzle, solution): &(Self, &Board)| {
            VariantDigger::new(solver, solution, all.symmetry, all.stop)
                .spare(puzzle.clone())
                .ok_or(Halted)
        };
        all.puzzles.iter().map(spare).collect()
    }

    fn stored(records: &Records, index: usize) -> Cow<'_, Self> {
        Cow::Borrowed(&records.variants[index].1.puzzle)
    }

    fn stored_givens<'a>(records: &'a Records) -> impl Fn(usize) -> &'a Board + Copy + use<'a> {
        move |index| records.variants[index].1.puzzle.givens()
    }

    fn stored_label(records: &Records, index: usize) -> Option<Result<&Board, Fault>> {
        Some(records.variants[index].1.solution.as_ref()?.as_ref().map_err(|fault| *fault))
    }

    fn solve_stored(
        solver: &mut VariantSolver,
        records: &Records,
        goal: Goal,
        stop: Stop,
        outcomes: &mut Vec<VariantOutcome>,
    ) {
        let puzzles = Vec::from_iter(records.variants.iter().map(|it| &it.1.puzzle));
        solver.solve_into(&puzzles, goal, stop, outcomes);
    }
}
