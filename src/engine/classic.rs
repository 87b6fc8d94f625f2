//! Classic 9x9 puzzles, on the lane kernel.

use std::borrow::Cow;

use super::{Halted, PerPuzzle, Stop, Sudoku, UniquePuzzles, Visitor};
use crate::audit::{Equivalence, Key, PredictionMistake};
use crate::canon::minlex::Minlex;
use crate::generate::Minimizer;
use crate::grid::{AnyPuzzle, Candidates, Cell, Digit, DigitSet, Grid, Puzzles, Transform};
use crate::input::{Fault, Records};
use crate::logic::Game;
use crate::random::Random;
use crate::rows::{Column, Row, Value};
use crate::solver::{Count, Goal, Outcome, Solver, count_until};
use crate::variant::{Halt, Variant};

/// Enough puzzles to fill the lanes, and few enough for a run to stop soon.
const AT_ONCE: usize = 1024;

/// Givens or pencil marks. Of pencil marks, the givens are the cells with one candidate.
#[derive(Clone)]
pub struct Classic {
    givens: Grid,
    marks: Option<Box<Candidates>>,
}

impl From<AnyPuzzle> for Classic {
    fn from(puzzle: AnyPuzzle) -> Self {
        Self { givens: puzzle.givens(), marks: puzzle.marks().copied().map(Box::new) }
    }
}

impl Classic {
    fn written(&self) -> AnyPuzzle {
        self.marks.as_deref().map_or(AnyPuzzle::Givens(self.givens), |&it| AnyPuzzle::Marks(it))
    }
}

/// The puzzles as the solver takes them, a group at a time, until the run is given up.
fn groups(all: &UniquePuzzles<Classic>) -> impl Iterator<Item = Vec<AnyPuzzle>> {
    let groups = all.puzzles.chunks(AT_ONCE).take_while(|_| !(all.stop)());
    groups.map(|group| group.iter().map(|it| it.0.written()).collect())
}

impl Row for Classic {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        match column {
            Column::Candidates => Some(self.marks.as_deref().into()),
            _ => Row::get(&self.givens, column),
        }
    }
}

impl Sudoku for Classic {
    type Board = Grid;
    type Outcome = Outcome;
    type Solver = Solver;
    type Mistake = PredictionMistake;

    const IS_CLASSIC: bool = true;

    fn givens(&self) -> &Grid {
        &self.givens
    }

    fn set(&mut self, cell: usize, value: u8) {
        let (cell, digit) = (Cell::from_index(cell), Digit::new(value));
        self.givens.set(cell, digit);
        self.marks.iter_mut().for_each(|it| it[cell] = digit.map_or(DigitSet::ALL, DigitSet::from));
    }

    fn allows(&self, cell: usize, value: u8) -> bool {
        let pair = self.marks.as_ref().zip(Digit::new(value));
        pair.is_none_or(|(marks, digit)| marks[Cell::from_index(cell)].contains(digit))
    }

    fn to_classic(&self) -> Option<AnyPuzzle> {
        Some(self.written())
    }

    fn to_variant(&self) -> Cow<'_, Variant> {
        Cow::Owned((&self.givens).into())
    }

    fn conflict(&self) -> Option<String> {
        self.givens.conflict().map(|conflict| conflict.to_string())
    }

    #[inline]
    fn mistake(&self, board: &Grid) -> Option<PredictionMistake> {
        match &self.marks {
            Some(marks) => PredictionMistake::find(&**marks, board),
            None => PredictionMistake::find(&self.givens, board),
        }
    }

    fn disguised(&self, solution: Option<&Grid>, random: &mut Random) -> (Self, Option<Grid>) {
        let transform = Transform::draw(random);
        (self.written().transformed(&transform).into(), solution.map(|it| transform.apply(it)))
    }

    fn canonical(&self, minlex: &mut Minlex) -> Option<(Self, u64)> {
        let form = minlex.of(&self.givens);
        Some((Self { givens: form.canonical, marks: None }, form.automorphisms()))
    }

    #[inline]
    fn key(&self, by: Equivalence, outcome: Option<&Outcome>) -> Option<Key> {
        Some(Key::new(&self.written(), by, outcome))
    }

    fn game(&self, outcome: &Outcome) -> Option<Game> {
        Some(Game::with_outcome(&self.written(), *outcome))
    }

    fn solve(
        solver: &mut Solver,
        puzzles: &[Self],
        goal: Goal,
        _: Stop,
        outcomes: &mut Vec<Outcome>,
    ) {
        solver.solve_batch(&Vec::from_iter(puzzles.iter().map(Self::written)), goal, outcomes);
    }

    fn count(&self, solver: &mut Solver, limit: u64, halt: Halt) -> Count {
        let count =
            count_until(solver, Puzzles::Mixed(&[self.written()]), limit, &|| halt.is_due())[0];
        Count { complete: count.complete && !halt.is_due(), ..count }
    }

    fn list(&self, solver: &mut Solver, halt: Halt, visit: Visitor<Grid>) -> Result<(), Halted> {
        let mut solutions = solver.solutions(&self.written());
        loop {
            match Vec::from_iter(solutions.by_ref().take(256)) {
                some if some.is_empty() || visit(&some).is_break() => return Ok(()),
                _ if halt.is_due() => return Err(Halted),
                _ => {}
            }
        }
    }

    fn any_solution(
        &self,
        solver: &mut Solver,
        _: &mut Random,
        _: Halt,
    ) -> Result<Option<Vec<u8>>, Halted> {
        Ok(solver.solve(&self.written()).solution().map(|grid| grid.values().to_vec()))
    }

    fn minimize(solver: &mut Solver, all: UniquePuzzles<Self>, seed: u64) -> PerPuzzle<Self> {
        let mut minimizer = Minimizer::new(seed).symmetry(all.symmetry).solver(solver.clone());
        let minimal = groups(&all).flat_map(|group| minimizer.minimize_any(&group));
        minimal.map(|it| it.map(Self::from).ok_or(Halted)).collect()
    }

    fn spare_clues(solver: &mut Solver, all: UniquePuzzles<Self>) -> PerPuzzle<Vec<usize>> {
        let spare = groups(&all).flat_map(|group| solver.spare_clues(&group, all.symmetry));
        spare.map(|cells| Ok(cells.into_iter().flatten().map(Cell::index).collect())).collect()
    }

    #[inline]
    fn stored(records: &Records, index: usize) -> Cow<'_, Self> {
        let marks = records.marks(index).copied().map(Box::new);
        Cow::Owned(Self { givens: records.puzzles()[index], marks })
    }

    #[inline(always)]
    fn stored_givens<'a>(records: &'a Records) -> impl Fn(usize) -> &'a Grid + Copy + use<'a> {
        let grids = records.puzzles();
        move |index| &grids[index]
    }

    #[inline]
    fn stored_label(records: &Records, index: usize) -> Option<Result<&Grid, Fault>> {
        Some(records.solution(index).as_ref()?.as_ref().map_err(|fault| *fault))
    }

    fn solve_stored(
        solver: &mut Solver,
        records: &Records,
        goal: Goal,
        _: Stop,
        outcomes: &mut Vec<Outcome>,
    ) {
        solver.solve_any(records.written(), goal, outcomes);
    }

    fn count_stored(
        solver: &mut Solver,
        records: &Records,
        limit: u64,
        stop: Stop,
    ) -> Option<Vec<Count>> {
        Some(count_until(solver, records.written(), limit, stop))
    }
}
