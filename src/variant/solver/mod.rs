//! The solver for every size and rule.
//!
//! 1. [`batch_singles`]: up to 16x16 and without cages or constraints, 32 puzzles have their
//!    singles filled at once, one in each lane of a vector. Jigsaws also lose the candidates that
//!    are locked out where a region meets a line.
//! 2. [`search`] takes the rest, and settles nearly all in microseconds. It keeps a set of bits for
//!    each cell and for each digit of each house, and guesses where dead ends have been commonest.
//!    Cages keep the combinations that fit. The [`sums`] that houses and runs of houses imply come
//!    in when cages alone are stuck.
//! 3. [`lane_search`] follows sixteen branches of one puzzle at once, one in each lane. It takes
//!    every puzzle with constraints, and a killer up to 16x16 after 64 dead ends.
//! 4. After 4,096 dead ends, the [`fallback`] turns the rules into [`clauses`] for the SAT solver
//!    in [`learning`]. Clauses are poor at sums, so with cages or constraints they only get a short
//!    turn now and then. The guesses and backtracks that are reported do not count that work.
//! 5. A killer that stalls also gets turns in which the search follows the [`odds`] of each
//!    candidate. They are estimated from all the sums and houses at once, and can prove that there
//!    is no solution.
//!
//! Each step comes after a number of dead ends, and never after some time, so the results are the
//! same on any machine. The lanes use the best instructions of the CPU, whatever `--backend` says.
//!
//! The generator fills its grids by a random search, so the puzzles of a seed depend on every guess
//! that such a search makes. Where it stalls on houses alone, it asks BatSat ([`sat`]) and not our
//! own SAT solver, because those puzzles also depend on the grid that BatSat finds.

mod batch_singles;
mod choice;
mod clauses;
mod combinations;
mod fallback;
mod lane_rules;
mod lane_search;
mod learning;
mod odds;
mod outcome;
mod position;
mod sat;
mod search;
mod sum;
mod sums;
mod tables;

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use self::batch_singles::{BatchSingles, LANES, SinglesResult};
use self::fallback::{SearchFallback, TurnResult};
pub use self::outcome::VariantOutcome;
pub use self::search::SearchEffort;
use self::search::{Event, Preference, SlotSearch};
use super::board::Board;
use super::puzzle::Variant;
use crate::clock::Instant;
use crate::random::Random;
use crate::solver::{Goal, Status};

/// After so many dead ends or solutions, the search looks whether it should stop.
const STRIDE: u64 = 256;

/// Solves [`Variant`]s, and counts and lists their solutions. That type has an example.
///
/// Keep one on each thread and use it for many puzzles, because it reuses its tables and its
/// memory.
#[derive(Clone, Default)]
pub struct VariantSolver {
    singles: BatchSingles,
    search: SlotSearch,
    /// The last solution found.
    last: Vec<u8>,
    pub(super) timeout: Option<Duration>,
    /// For tests: the dead ends after which the fallback gets a turn, in place of the usual
    /// numbers.
    fixed_patience: Option<u64>,
}

/// Says when to give up on one puzzle.
#[derive(Clone, Copy)]
pub struct Halt<'a> {
    deadline: Option<Instant>,
    is_stopped: &'a dyn Fn() -> bool,
}

impl Default for Halt<'_> {
    fn default() -> Self {
        Self::NEVER
    }
}

impl<'a> Halt<'a> {
    pub const NEVER: Self = Self { deadline: None, is_stopped: &|| false };

    /// After `timeout` from now, or once the run `is_stopped`.
    pub fn new(timeout: Option<Duration>, is_stopped: &'a dyn Fn() -> bool) -> Self {
        Self { deadline: timeout.and_then(|it| Instant::now().checked_add(it)), is_stopped }
    }

    pub fn is_due(self) -> bool {
        (self.is_stopped)() || self.deadline.is_some_and(|it| Instant::now() >= it)
    }
}

impl VariantSolver {
    /// A solver that takes as long as a puzzle needs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up on a puzzle after so long, as [`Status::Undecided`].
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Finds a solution, and looks for a second.
    pub fn solve(&mut self, puzzle: &Variant) -> VariantOutcome {
        self.solve_batch([puzzle]).swap_remove(0)
    }

    /// Solves many puzzles, which is several times faster if they share their size and rules.
    pub fn solve_batch<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Variant>,
    ) -> Vec<VariantOutcome> {
        let puzzles = Vec::from_iter(puzzles);
        let mut outcomes = Vec::new();
        self.solve_into(&puzzles, Goal::Uniqueness, &|| false, &mut outcomes);
        outcomes
    }

    /// The number of solutions, or `limit` if there are as many. `None` if time ran out.
    pub fn count(&mut self, puzzle: &Variant, limit: u64) -> Option<u64> {
        self.count_until(puzzle, limit, self.halt()).ok()
    }

    /// Shows `visit` each solution, until it breaks. It tells whether that was done in time.
    pub fn for_each_solution(
        &mut self,
        puzzle: &Variant,
        mut visit: impl FnMut(&Board) -> ControlFlow<()>,
    ) -> bool {
        self.list_until(puzzle, self.halt(), &mut visit)
    }

    fn halt(&self) -> Halt<'static> {
        Halt::new(self.timeout, &|| false)
    }
}

impl VariantSolver {
    /// Overwrites an outcome for each puzzle. Once the run `is_stopped`, they mean nothing.
    pub(crate) fn solve_into(
        &mut self,
        puzzles: &[&Variant],
        goal: Goal,
        is_stopped: &dyn Fn() -> bool,
        outcomes: &mut Vec<VariantOutcome>,
    ) {
        outcomes.resize(puzzles.len(), VariantOutcome::undecided());
        let mut outcomes = outcomes.iter_mut();
        for group in
            puzzles.chunk_by(|a, b| BatchSingles::can_share(a, b)).flat_map(|it| it.chunks(LANES))
        {
            let is_batch = BatchSingles::is_worthwhile(group);
            if is_batch {
                self.search.set_rules(&group[0].rules);
                self.singles.fill_singles(&self.search.tables, group);
            }
            for ((lane, &puzzle), outcome) in group.iter().enumerate().zip(&mut outcomes) {
                let Board { values, size, symbols } = &mut outcome.solution;
                (*size, *symbols) = (puzzle.givens.size, puzzle.givens.symbols);
                outcome.conflict = None;
                match is_batch.then(|| self.singles.unload(lane, values)) {
                    Some(SinglesResult::Solved) => {
                        let propagated = values.len() - puzzle.givens.clue_count();
                        outcome.effort = SearchEffort { propagated, ..SearchEffort::default() };
                        (outcome.status, outcome.ambiguous_cell) = (solved(goal), None);
                        continue;
                    }
                    Some(SinglesResult::Stuck) => self.search.start_from(puzzle, values),
                    Some(SinglesResult::Contradiction) | None => self.search.start(puzzle),
                }
                self.conclude(puzzle, goal, Halt::new(self.timeout, is_stopped), outcome);
            }
        }
    }

    /// Carries the search that has been started to its verdict.
    fn conclude(&mut self, puzzle: &Variant, goal: Goal, halt: Halt, outcome: &mut VariantOutcome) {
        let VariantOutcome { solution, ambiguous_cell, .. } = outcome;
        solution.values.clear();
        *ambiguous_cell = None;
        let is_decided = self.find(halt, &mut |values| {
            if solution.values.is_empty() {
                solution.values.extend(values);
                return goal == Goal::Uniqueness;
            }
            *ambiguous_cell = values.iter().zip(&solution.values).position(|(a, b)| a != b);
            false
        });
        outcome.effort = self.search.effort;
        outcome.conflict = outcome.solution.values.is_empty().then(|| puzzle.conflict()).flatten();
        outcome.status = match (outcome.solution.values.is_empty(), outcome.ambiguous_cell) {
            _ if !is_decided => Status::Undecided,
            (true, _) if outcome.conflict.is_some() => Status::Conflict,
            (true, _) => Status::Unsolvable,
            (false, Some(_)) => Status::Multiple,
            (false, None) => solved(goal),
        };
    }

    /// As [`VariantSolver::for_each_solution`].
    pub(crate) fn list_until(
        &mut self,
        puzzle: &Variant,
        halt: Halt,
        visit: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> bool {
        let mut board = puzzle.givens.clone();
        self.list(puzzle, halt, &mut |search| {
            board.values.iter_mut().zip(search.values()).for_each(|(cell, value)| *cell = value);
            visit(&board)
        })
    }

    /// As [`VariantSolver::count`]. The error is the count when it was halted.
    pub(crate) fn count_until(
        &mut self,
        puzzle: &Variant,
        limit: u64,
        halt: Halt,
    ) -> Result<u64, u64> {
        let relabelled = with_unused_digits(puzzle);
        let (puzzle, each) = relabelled.as_ref().map_or((puzzle, 1), |(it, ways)| (it, *ways));
        let mut count = 0_u64;
        let is_decided = self.list(puzzle, halt, &mut |_| {
            count = count.saturating_add(each).min(limit);
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if is_decided { Ok(count) } else { Err(count) }
    }

    /// Whether a solution has another value than `solution` in one of `cells`. `None` if it takes
    /// more dead ends than the `patience`, where there is one, or is halted.
    pub(super) fn can_differ(
        &mut self,
        puzzle: &Variant,
        (solution, cells): (&Board, &[usize]),
        patience: Option<u64>,
        halt: Halt,
    ) -> Option<bool> {
        for &cell in cells {
            self.search.start(puzzle);
            self.search.forbid(cell, solution.values[cell]);
            if self.first(patience, halt)?.is_some() {
                return Some(true);
            }
        }
        Some(false)
    }

    /// A random solution if there is one, or `None` as for [`VariantSolver::can_differ`].
    pub(crate) fn draw(
        &mut self,
        puzzle: &Variant,
        random: Random,
        patience: Option<u64>,
        halt: Halt,
    ) -> Option<Option<Vec<u8>>> {
        self.search.start(puzzle);
        self.search.preference = Preference::Random(random.into());
        let drawn = self.first(patience, halt);
        self.search.preference = Preference::Lowest;
        drawn
    }

    fn first(&mut self, patience: Option<u64>, halt: Halt) -> Option<Option<Vec<u8>>> {
        let mut first = None;
        let is_decided = match patience.map(|patience| self.search.advance(patience)) {
            Some(Event::Solution) => return Some(Some(self.search.values().collect())),
            Some(event) => event == Event::Exhausted,
            None => self.find(halt, &mut |values| first.replace(values.to_vec()).is_some()),
        };
        is_decided.then_some(first)
    }

    /// Shows `wants_more` the first solution and perhaps a second. It tells whether that was done
    /// before the halt.
    fn find(&mut self, halt: Halt, wants_more: &mut dyn FnMut(&[u8]) -> bool) -> bool {
        let Self { search, last, fixed_patience, .. } = self;
        let mut fallback = SearchFallback::new(halt, *fixed_patience);
        let mut turn = fallback.patience(search);
        last.clear();
        loop {
            match search.advance_or_switch(STRIDE.min(turn)) {
                Event::Solution if search.values().eq(last.iter().copied()) => continue,
                Event::Solution => {
                    last.clear();
                    last.extend(search.values());
                }
                Event::Exhausted => return true,
                Event::Paused if halt.is_due() => return false,
                Event::Paused if search.effort.dead_ends < turn => continue,
                Event::Paused => match fallback.take_turn(search, &[], last) {
                    TurnResult::Solution(values) => *last = values,
                    TurnResult::None => return true,
                    TurnResult::Stopped => {
                        turn = search.effort.dead_ends + fallback.patience(search);
                        continue;
                    }
                },
            }
            if !wants_more(last) {
                return true;
            }
        }
    }

    /// Shows `visit` each solution, and tells whether that was done before the halt. Where the
    /// search stalls, the fallback either refutes the current branch or leads it to a solution.
    fn list(
        &mut self,
        puzzle: &Variant,
        halt: Halt,
        visit: &mut dyn FnMut(&SlotSearch) -> ControlFlow<()>,
    ) -> bool {
        self.search.start(puzzle);
        let search = &mut self.search;
        let (mut fallback, mut fruitless, mut found) =
            (SearchFallback::new(halt, self.fixed_patience), 0, 0_u64);
        let mut patience = fallback.patience(search);
        let is_decided = loop {
            match search.advance_or_switch(STRIDE.min(patience.saturating_sub(fruitless))) {
                Event::Exhausted => break true,
                Event::Solution if visit(search).is_break() => break true,
                Event::Solution if found % STRIDE == STRIDE - 1 && halt.is_due() => break false,
                Event::Solution => (fruitless, found) = (0, found + 1),
                Event::Paused if halt.is_due() => break false,
                Event::Paused if fruitless < patience => fruitless += STRIDE,
                Event::Paused => match fallback.take_turn(search, &search.paused_at(), &[]) {
                    TurnResult::Solution(values) => {
                        (search.preference, fruitless) = (Preference::Following(values), 0);
                    }
                    TurnResult::None => search.abandon(),
                    TurnResult::Stopped => (fruitless, patience) = (0, fallback.patience(search)),
                },
            }
        };
        search.preference = Preference::Lowest;
        is_decided
    }
}

/// The status of a puzzle of which one solution was found.
fn solved(goal: Goal) -> Status {
    if goal == Goal::Uniqueness { Status::Unique } else { Status::Solved }
}

/// Without sums, the digits that no given has can be swapped. If some row lacks only those, this
/// is the puzzle with that row filled in one way, and the number of ways.
fn with_unused_digits(puzzle: &Variant) -> Option<(Variant, u64)> {
    let (values, size) = (puzzle.givens.values(), puzzle.rules.size());
    let unused: Vec<_> = (1..=size as u8).filter(|digit| !values.contains(digit)).collect();
    let blanks = |row: &[u8]| row.iter().filter(|&&value| value == 0).count();
    let is_worth_it = unused.len() > 1 && puzzle.rules.allow_relabelling();
    let row = values.chunks(size).position(|row| is_worth_it && blanks(row) == unused.len())?;
    let mut filled = puzzle.clone();
    let open = filled.givens.values[row * size..][..size].iter_mut().filter(|value| **value == 0);
    open.zip(&unused).for_each(|(value, &digit)| *value = digit);
    Some((filled, (1..=unused.len() as u64).fold(1, u64::saturating_mul)))
}

impl fmt::Debug for VariantSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VariantSolver").field("timeout", &self.timeout).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::{Rule, Rules, VariantGenerator};

    #[test]
    fn the_clauses_agree_with_the_search() {
        let mut search = VariantSolver::new();
        let mut impatient = VariantSolver { fixed_patience: Some(1), ..VariantSolver::new() };
        let (plain, mut taken_over) = (Rules::new(9).unwrap(), 0);
        let generators = [
            VariantGenerator::new(plain.clone(), 1).killer(true),
            VariantGenerator::new(plain.clone(), 2).jigsaw(true),
            VariantGenerator::new(plain.with(Rule::AntiKnight).unwrap(), 3),
        ];
        for (made, _) in generators.iter().flat_map(|it| (0..8).filter_map(|at| it.attempt(at))) {
            // As it is, without its first clue, and with that changed.
            let first = made.givens.values.iter().position(|&value| value != 0).unwrap_or(0);
            for value in [made.givens.values[first], 0, made.givens.values[first] % 9 + 1] {
                let mut puzzle = made.clone();
                puzzle.givens.values[first] = value;
                let (outcome, expected) = (impatient.solve(&puzzle), search.solve(&puzzle));
                assert_eq!(outcome.status(), expected.status());
                assert_eq!(outcome.solution().and_then(|it| puzzle.mistake(it)), None);
                assert_eq!(impatient.count(&puzzle, 30), search.count(&puzzle, 30));
                taken_over += usize::from(outcome.effort != expected.effort);
            }
        }
        assert!(taken_over > 20, "{taken_over}");
    }

    #[test]
    fn the_clauses_agree_with_the_lanes_on_every_kind_of_part() {
        let items = [
            ".~R1C1_2_4_6.~R6C6_1_3",
            ".AllDifferent~R1C1~R2C4~R3C5~R5C2~R6C6",
            ".Thermo~R1C2~R2C3~R3C4.Whisper~3~R4C1~R5C1~R6C2",
            ".Arrow~R2C2~R3C3~R4C4.Sum~21_=_2_1_1_1_-1_3~R1C6~R2C5~R3C4~R4C3~R5C2~R6C1",
            ".Sandwich~5~R3.Between~R6C3~R5C4~R4C5~R3C6.XSum~C5~9~",
            ".AntiConsecutive",
        ];
        let mut lanes = VariantSolver::new();
        let mut impatient = VariantSolver { fixed_patience: Some(1), ..VariantSolver::new() };
        let (mut taken_over, mut statuses) = (0, Vec::new());
        for chosen in 1..1_u32 << items.len() {
            let items = crate::bits::bits(chosen).map(|at| items[at]);
            let text = String::from_iter(items.chain([".Shape~6x6.~R1C3_1~R4C2_2~R5C6_5"]));
            let puzzle = Variant::from_constraints(&text).unwrap();
            let (outcome, expected) = (impatient.solve(&puzzle), lanes.solve(&puzzle));
            assert_eq!(outcome.status(), expected.status(), "{text}");
            assert_eq!(outcome.solution().and_then(|it| puzzle.mistake(it)), None);
            assert_eq!(impatient.count(&puzzle, 50), lanes.count(&puzzle, 50), "{text}");
            taken_over += usize::from(outcome.effort != expected.effort);
            statuses.push(outcome.status().has_solution());
        }
        assert!(taken_over > 5 && statuses.contains(&true) && statuses.contains(&false));
    }
}
