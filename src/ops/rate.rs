//! `rate`, and the columns of a rating in any operation.

use std::fmt;
use std::ops::RangeInclusive;

use super::solved::{Solved, TIMED_OUT};
use crate::engine::{Answer, Digits, Halted, Sudoku};
use crate::grid::AnyPuzzle;
use crate::logic::{self, Difficulty, Rating};
use crate::pipeline::{Batch, Counts, Names, Observations, Operation, RecordRef, Tools, totals};
use crate::rows::Column::{
    self, Backdoor, Caption, Diamond, Hardest, Level, Note, Pearl, Techniques, TrialDepth,
};
use crate::rows::{Filter, Row, Schema, Value};
use crate::solver::{Goal, Status};
use crate::trial::{self, Lanes};

const NESTED: &str = "needs nested chains: 9.5 or more";

/// The columns that need a puzzle rated to its end.
pub(super) const WHOLE: [Column; 4] = [Column::Rating, Level, Hardest, Techniques];
/// Those for which it is not enough to know the level.
const BEYOND_LEVEL: [Column; 4] = [Column::Rating, Hardest, Techniques, Caption];
/// Those that need it rated up to its first placement.
pub(super) const OPENING: [Column; 2] = [Pearl, Diamond];
/// Those that only classic puzzles have.
const CLASSIC: [Column; 7] =
    [Column::Rating, Hardest, Techniques, Pearl, Diamond, TrialDepth, Backdoor];

/// Rates each puzzle. One without a unique solution fails. One that is not classic has only a
/// level, and fails if that is not what is wanted.
#[derive(Default)]
pub struct Rate {
    /// Give rows only to the puzzles whose rating lies within this.
    pub range: Option<RangeInclusive<Difficulty>>,
    /// Go on into nested chains.
    pub nested: bool,
    /// Rate for the totals, even if no column needs it.
    pub wants_totals: bool,
}

totals! {
    /// Of the listed puzzles.
    pub struct RatingTotals {
        pub levels: [u64; logic::Level::ALL.len()],
        /// The puzzles of each rating, with `None` for those that stop at nested chains.
        pub tenths: Counts<Option<u8>>,
        pub hardest: Names,
    }
}

impl RatingTotals {
    /// Counts a rating, also for the report if there is one.
    fn add(&mut self, rating: &Rating, report: Option<&mut Observations>) {
        self.levels[rating.level() as usize] += 1;
        *self.tenths.entry(rating.value().map(Difficulty::tenths)).or_default() += 1;
        if let Some(hardest) = rating.hardest() {
            *self.hardest.entry(hardest.name().into()).or_default() += 1;
        }
        if let Some(seen) = report {
            *seen.ratings.entry(rating.value()).or_default() += 1;
        }
    }
}

impl Operation for Rate {
    const SCHEMA: Schema = {
        use Column::*;
        Schema {
            default: &[Line, Puzzle, Status, Rating, Pearl, Diamond, Level, Hardest, Note],
            extra: &[Techniques, TrialDepth, Backdoor, Clues, Solution, AllRules],
            board: Puzzle,
        }
    };
    type Totals = RatingTotals;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Self::Totals {
        let needs_opening = batch.shows_any(&OPENING);
        // A level alone needs only a bound. Boards without columns have it in their summary.
        let needs_level = batch.shows(Level) || !batch.has_columns();
        let needs_whole = batch.shows_any(&BEYOND_LEVEL)
            || batch.shows(Note) && batch.has_columns()
            || needs_level && needs_opening
            || self.range.is_some()
            || self.wants_totals
            || batch.observations().is_some();
        if self.range.is_some() {
            batch.omit_malformed();
        }
        batch.solve(tools, Goal::Uniqueness);
        let is_nested = self.nested || batch.filters().iter().any(Filter::needs_nested_chains);
        tools.rater.set_nested(is_nested);
        let range = self.range.clone().unwrap_or(Difficulty::MIN..=Difficulty::MAX);
        let (mut totals, mut lanes) =
            (RatingTotals::default(), Lanes::new(batch.pipeline().backend));
        batch.each(|record, batch| {
            let (solved, classic) =
                (Solved::of(record, &tools.outcomes), record.puzzle().to_classic());
            let mut level = None;
            let rating = match &classic {
                _ if solved.status() != Status::Unique => {
                    solved.reject(record, batch);
                    None
                }
                None if needs_whole || needs_level || batch.shows_any(&CLASSIC) => {
                    return self.find_level(record, tools, batch, &mut totals);
                }
                None => None,
                Some(puzzle) if needs_whole => {
                    let rating = tools.rater.rate_until(puzzle, range.clone(), batch.stop());
                    rating.inspect(|rating| totals.add(rating, batch.observations()))
                }
                Some(puzzle) => {
                    level = needs_level.then(|| tools.rater.level(puzzle, logic::Level::Extreme));
                    level.inspect(|&level| totals.levels[level as usize] += 1);
                    needs_opening.then(|| tools.rater.rate_opening(puzzle, batch.stop()))
                }
            };
            if rating.is_none() && self.range.is_some() {
                return;
            }
            let trials = trials(classic, solved.1, &mut lanes, batch);
            // What was cut short says nothing of the puzzle.
            if !batch.is_stopped() {
                let words = rating.as_ref().map(InWords);
                let caption = words.as_ref().map_or(solved.note(), |words| Value::Display(words));
                let rated = (rating.as_ref().map(RatingRow), Level.is(level), trials);
                batch.push(record, (rated, solved, Caption.is(caption)));
            }
        });
        totals
    }
}

impl Rate {
    /// Gives the row of a unique puzzle that is not classic.
    fn find_level<P: Sudoku>(
        &self,
        record: RecordRef<P>,
        tools: &mut Tools<P>,
        batch: &mut Batch<P>,
        totals: &mut RatingTotals,
    ) {
        let needs_rating = self.range.is_some()
            || batch.filters().iter().any(|filter| CLASSIC.contains(&filter.column))
            || !batch.shows(Level) && batch.shows_any(&CLASSIC);
        let (puzzle, halt) = (record.puzzle(), batch.halt());
        let level = match needs_rating {
            true => {
                Err(format!("a {} puzzle has a level, but no rating", puzzle.to_variant().rules()))
            }
            false => puzzle.level(&mut tools.rater, halt).map_err(|Halted| TIMED_OUT.into()),
        };
        let solved = Solved::of(record, &tools.outcomes);
        match level {
            Ok(level) => {
                totals.levels[level as usize] += 1;
                batch.push(record, (Level.is(level), Caption.is(level), solved));
            }
            Err(cause) => {
                batch.fail(record, &cause);
                self.range.is_none().then(|| batch.push(record, (Note.is(&cause), solved)));
            }
        }
    }
}

/// The columns that need no rating but trials, as far as they are shown.
fn trials<P: Sudoku>(
    puzzle: Option<AnyPuzzle>,
    outcome: &P::Outcome,
    lanes: &mut Lanes,
    batch: &Batch<P>,
) -> impl Row + use<P> {
    let mut field = |column: Column, measure: trial::Measure| {
        let size = puzzle.filter(|_| batch.shows(column)).and_then(|puzzle| {
            let marks = puzzle.marks().copied().unwrap_or((&puzzle.givens()).into());
            let solution = outcome.unique_solution()?.to_board().to_grid()?;
            measure(lanes, marks, &solution, batch.stop())
        });
        column.is(size.map(u64::from))
    };
    (field(TrialDepth, trial::depth), field(Backdoor, trial::backdoor))
}

/// The columns of a rating.
pub(super) struct RatingRow<'a>(pub &'a Rating);

impl Row for RatingRow<'_> {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let rating = self.0;
        Some(match column {
            Column::Rating => rating.value().into(),
            Pearl => rating.pearl().into(),
            Diamond => rating.diamond().into(),
            Level => rating.level().into(),
            Hardest => rating.hardest().map(|it| Value::Name(it.name())).into(),
            Techniques => Value::Display(self),
            Note if rating.value().is_none() => Value::Name(NESTED),
            _ => return None,
        })
    }
}

/// Displays as `extreme, rated 7.2 for forcing-chain`.
struct InWords<'a>(&'a Rating);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.0.level();
        match (self.0.value(), self.0.hardest()) {
            (Some(value), Some(hardest)) => write!(f, "{level}, rated {value} for {hardest}"),
            (Some(value), None) => write!(f, "{level}, rated {value}"),
            (None, _) => write!(f, "{level}, {NESTED}"),
        }
    }
}

/// Displays as the `techniques` column: `name:count;name:count`.
impl fmt::Display for RatingRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.techniques().enumerate().try_for_each(|(place, (technique, count))| {
            write!(f, "{}{technique}:{count}", if place == 0 { "" } else { ";" })
        })
    }
}
