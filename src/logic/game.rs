//! A puzzle as a player has it, and the steps that lead on from there.

use super::forcing::{NEVER, Stop};
use super::mistake::{self, PlayerMistake};
use super::step_finder::StepFinder;
use super::{Candidate, CandidateSet, Deduction, Position, Step, Techniques};
use crate::grid::{Candidates, Cell, CellSet, DigitSet, Grid};
use crate::solver::{Outcome, Puzzle, Solver, Status};

/// A puzzle in play: it checks a player's work, offers hints and explains the way to the end.
///
/// It never guesses. A puzzle with several solutions gets no step that assumes uniqueness, and
/// one with none, or with a mistake in it, gets no step at all.
///
/// ```
/// use ninefold::{Game, Language, Technique, Techniques};
///
/// let puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
/// let mut game = Game::new(&puzzle.parse()?).allowing(Techniques::CLASSIC);
///
/// let hint = game.hint().unwrap();
/// assert_eq!(hint.technique(), Technique::NakedSingle);
/// println!("{}", hint.text(Language::English));
///
/// let steps = game.explain();
/// assert!(game.is_solved());
/// assert_eq!(steps.len(), 47);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) puzzle: Candidates,
    pub(super) givens: CellSet,
    pub(super) outcome: Outcome,
    pub(super) position: Position,
    pub(super) allowed: Techniques,
    is_nested: bool,
    mistakes: Vec<PlayerMistake>,
}

impl Game {
    /// The start of a game of `puzzle`, with every technique allowed short of
    /// [nested chains](Game::nested).
    pub fn new(puzzle: &Grid) -> Self {
        Self::with_outcome(puzzle, Solver::new().solve(puzzle))
    }

    /// A game from pencil marks alone.
    ///
    /// A cell with one mark counts as filled, unless a peer still has that mark too: then it is
    /// a naked single yet to be played. If the marks allow no solution, [`Game::mistakes`] names
    /// the cells to blame whenever the other cells leave no doubt.
    pub fn from_candidates(marks: &Candidates) -> Self {
        Self::with_outcome(marks, Solver::new().solve(marks))
    }

    /// The game with only these techniques allowed.
    #[must_use]
    pub fn allowing(self, allowed: Techniques) -> Self {
        Self { allowed, ..self }
    }

    /// The game that goes on into nested chains where the allowed techniques run out, and so
    /// finishes any puzzle with one solution. Such a step can take seconds to find.
    #[must_use]
    pub fn nested(self) -> Self {
        Self { is_nested: true, ..self }
    }

    /// The game with a player's digits entered. They need not repeat the givens.
    #[must_use]
    pub fn played(self, digits: &Grid) -> Self {
        self.entered(digits, &digits.into())
    }

    /// The game with a player's digits and pencil marks in one, read as by
    /// [`Game::from_candidates`], except that a cell without a mark may hold anything. One mark can
    /// pass for a digit here, so prefer [`Game::played`] and [`Game::noted`].
    #[must_use]
    pub fn marked(self, marks: &Candidates) -> Self {
        self.entered(&filled(marks), &with_blanks_open(marks))
    }

    /// The game with the notes that a player keeps beside the digits. A cell without notes may
    /// hold anything, one with a single note is not filled, and notes under a digit do not count.
    ///
    /// ```
    /// use ninefold::Game;
    ///
    /// let puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
    /// let notes = format!("{:.<729}", "......7..").parse()?;
    /// let game = Game::new(&puzzle.parse()?).noted(&notes);
    /// assert!(game.mistakes().is_empty());
    /// assert_eq!(game.hint().unwrap().placements().next().unwrap().to_string(), "r1c1=7");
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    #[must_use]
    pub fn noted(mut self, notes: &Candidates) -> Self {
        let notes = with_blanks_open(notes);
        let mut judged = notes;
        for cell in !self.position.open() {
            judged[cell] = DigitSet::ALL;
        }
        // To name the notes that a wrong digit has taken with it would give their cells away.
        for mistake in &self.mistakes {
            if let PlayerMistake::WrongDigit(Candidate { cell, digit }) = *mistake {
                cell.peers().iter().for_each(|peer| judged[peer] |= digit.into());
            }
        }
        self.judge(&judged, CellSet::EMPTY);
        self.position.restrict(&notes);
        self
    }

    fn entered(mut self, digits: &Grid, marks: &Candidates) -> Self {
        self.judge(marks, CellSet::ALL);
        for (cell, digit) in digits.clues() {
            if self.position.grid().get(cell) != Some(digit) {
                self.position.place(Candidate { cell, digit });
            }
        }
        self.position.restrict(marks);
        self
    }

    /// Notes the mistakes in `marks`, where one mark stands for a digit in the cells of `entries`.
    fn judge(&mut self, marks: &Candidates, entries: CellSet) {
        // Of several solutions, earlier entries may have ruled some out.
        let base = if self.is_sound() { self.candidates() } else { self.puzzle };
        for mistake in mistake::against(&base, &Solver::new().solve(&base), marks, entries) {
            if !self.mistakes.contains(&mistake) {
                self.mistakes.push(mistake);
            }
        }
    }

    /// How many solutions the puzzle itself has, whatever has been played.
    pub fn status(&self) -> Status {
        self.outcome.status()
    }

    /// What the player has got wrong.
    pub fn mistakes(&self) -> &[PlayerMistake] {
        &self.mistakes
    }

    /// The digits so far.
    pub fn grid(&self) -> &Grid {
        self.position.grid()
    }

    /// The candidates so far, in which a filled cell has its digit alone.
    pub fn candidates(&self) -> Candidates {
        self.position.marks()
    }

    /// Whether every cell is filled, and rightly.
    pub fn is_solved(&self) -> bool {
        self.position.is_solved() && self.is_sound()
    }

    /// The simplest step, if an allowed technique has one.
    pub fn hint(&self) -> Option<Step> {
        self.hint_until(NEVER)
    }

    /// The steps that the next digit needs, and last the one that places it; none, if the allowed
    /// techniques place no digit. They serve a player who keeps no notes.
    pub fn hints_to_placement(&self) -> Vec<Step> {
        self.hints_to_placement_until(NEVER)
    }

    /// Every instance of the allowed techniques, simplest first. Of each kind of chain, only the
    /// shortest for each elimination is listed, and nested chains only if there is nothing else.
    pub fn all_hints(&self) -> Vec<Step> {
        self.all_hints_until(NEVER)
    }

    /// Takes the simplest step, and returns it.
    pub fn advance(&mut self) -> Option<Step> {
        self.advance_with(&mut self.finder(NEVER))
    }

    /// Takes the simplest step until the puzzle is solved or the allowed techniques run out;
    /// [`Game::is_solved`] then tells which.
    pub fn explain(&mut self) -> Vec<Step> {
        self.explain_until(NEVER)
    }
}

/// The same steps, but the search gives up once `stop` says so.
impl Game {
    pub(crate) fn hint_until(&self, stop: Stop) -> Option<Step> {
        self.finder(stop).next_step(&self.position).map(|deduction| self.step(deduction))
    }

    pub(crate) fn hints_to_placement_until(&self, stop: Stop) -> Vec<Step> {
        let (mut ahead, mut taken, mut finder) = (self.clone(), Vec::new(), self.finder(stop));
        while ahead.grid() == self.grid() {
            let Some(step) = ahead.advance_with(&mut finder) else { return Vec::new() };
            taken.push(step);
        }
        let (mut needed, mut premises) = (Vec::new(), CandidateSet::EMPTY);
        for step in taken.into_iter().rev() {
            if step.deduction.placement.is_some() || step.deduction.eliminations.meets(&premises) {
                premises = premises | step.grounds().premises;
                needed.push(step.deduction);
            }
        }
        // Each is shown on the board that the player has after only those before it.
        let mut replay = self.clone();
        needed.into_iter().rev().map(|deduction| replay.take(deduction)).collect()
    }

    pub(crate) fn all_hints_until(&self, stop: Stop) -> Vec<Step> {
        let found = self.finder(stop).all_steps(&self.position);
        found.into_iter().map(|deduction| self.step(deduction)).collect()
    }

    pub(crate) fn explain_until(&mut self, stop: Stop) -> Vec<Step> {
        let mut finder = self.finder(stop);
        std::iter::from_fn(|| self.advance_with(&mut finder)).collect()
    }
}

impl Game {
    /// Whether the position still holds a solution.
    pub(super) fn is_sound(&self) -> bool {
        self.status().has_solution() && self.mistakes.is_empty()
    }

    fn finder<'a>(&self, stop: Stop<'a>) -> StepFinder<'a> {
        let goes_on = self.is_sound() && !self.position.is_solved();
        let is_unique = self.status() == Status::Unique;
        let allowed = if goes_on { self.allowed } else { Techniques::EMPTY };
        let usable = allowed.iter().filter(|it| is_unique || !it.assumes_uniqueness()).collect();
        // With several solutions, no depth of nesting is sure to find a step.
        StepFinder::new(usable, goes_on && is_unique && self.is_nested, stop)
    }

    fn advance_with(&mut self, finder: &mut StepFinder) -> Option<Step> {
        finder.next_step(&self.position).map(|deduction| self.take(deduction))
    }

    fn take(&mut self, deduction: Deduction) -> Step {
        let step = self.step(deduction);
        step.deduction.apply_to(&mut self.position);
        step
    }

    fn step(&self, deduction: Deduction) -> Step {
        Step { deduction, position: self.position, givens: self.givens }
    }

    /// The game of a puzzle in any form, for callers that have solved it already.
    pub(crate) fn with_outcome(puzzle: &impl Puzzle, outcome: Outcome) -> Self {
        let marks = puzzle.as_marks();
        let givens = marks.map_or_else(|| puzzle.to_givens(), filled);
        let mut game = Self {
            puzzle: puzzle.candidates(),
            givens: givens.filled(),
            outcome,
            position: Position::new(&givens),
            allowed: Techniques::ALL,
            is_nested: false,
            mistakes: Vec::new(),
        };
        if let Some(marks) = marks {
            game.position.bind(marks);
            if !outcome.status().has_solution() {
                game.mistakes = mistake::among(marks, &givens);
            }
        }
        game
    }
}

/// The marks with all nine in each cell that has none.
fn with_blanks_open(marks: &Candidates) -> Candidates {
    let mut open = *marks;
    for cell in Cell::all().filter(|&cell| marks[cell].is_empty()) {
        open[cell] = DigitSet::ALL;
    }
    open
}

/// The cells that pencil marks show as filled.
fn filled(marks: &Candidates) -> Grid {
    let singles = marks.givens();
    let peers = |cell: Cell| cell.peers().iter().map(|peer| marks[peer]);
    // Nine marks next to a digit show that nobody has been striking marks out after a placement.
    if singles.clues().any(|(cell, _)| peers(cell).any(|digits| digits.len() == 9)) {
        return singles;
    }
    let mut filled = singles;
    for (cell, digit) in singles.clues() {
        if peers(cell).any(|digits| digits.len() > 1 && digits.contains(digit)) {
            filled.set(cell, None);
        }
    }
    filled
}
