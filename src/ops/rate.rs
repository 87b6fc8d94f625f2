//! `rate`, and the columns of a rating in any operation.

use std::fmt;
use std::ops::RangeInclusive;

use super::solved::Solved;
use crate::logic::{Difficulty, Rating};
use crate::pipeline::{Batch, Counts, Names, Operation, RecordRef, Tools, totals};
use crate::rows::Column::{self, Caption, Diamond, Hardest, Level, Note, Pearl, Techniques};
use crate::rows::{Filter, Row, Schema, Value};
use crate::solver::{Goal, Status};
use crate::trial::{self, Lanes};

const NESTED: &str = "needs nested chains: 9.5 or more";

/// The columns that need a puzzle rated to its end.
pub(super) const WHOLE: [Column; 4] = [Column::Rating, Level, Hardest, Techniques];
/// Those that need it rated up to its first placement.
pub(super) const OPENING: [Column; 2] = [Pearl, Diamond];

/// Rates each puzzle. One without a unique solution fails.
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
        /// The puzzles of each rating, with `None` for those that stop at nested chains.
        pub tenths: Counts<Option<u8>>,
        pub hardest: Names,
    }
}

impl Operation for Rate {
    const SCHEMA: Schema = {
        use Column::*;
        Schema {
            default: &[Line, Puzzle, Status, Rating, Pearl, Diamond, Level, Hardest, Note],
            extra: &[Techniques, TrialDepth, Backdoor, Clues, Solution],
            board: Puzzle,
        }
    };
    type Totals = RatingTotals;

    fn run(&self, tools: &mut Tools, batch: &mut Batch) -> Self::Totals {
        let needs_opening = OPENING.iter().any(|&column| batch.shows(column));
        let needs_whole = WHOLE.iter().chain(&[Note]).any(|&column| batch.shows(column))
            || self.range.is_some()
            || self.wants_totals
            || batch.observations().is_some();
        if self.range.is_some() {
            batch.omit_malformed();
        }
        batch.solve(tools, Goal::Uniqueness);
        tools
            .rater
            .set_nested(self.nested || batch.filters().iter().any(Filter::needs_nested_chains));
        let range = self.range.clone().unwrap_or(Difficulty::MIN..=Difficulty::MAX);
        let (mut totals, mut lanes) = (RatingTotals::default(), Lanes::new(tools.solver.backend()));
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            let rating = if solved.status() != Status::Unique {
                solved.reject(record, batch);
                None
            } else if needs_whole {
                let rating =
                    tools.rater.rate_until(&record.puzzle(), range.clone(), &batch.stop_signal());
                rating.inspect(|rating| {
                    *totals.tenths.entry(rating.value().map(Difficulty::tenths)).or_default() += 1;
                    if let Some(hardest) = rating.hardest() {
                        *totals.hardest.entry(hardest.name().into()).or_default() += 1;
                    }
                    if let Some(seen) = batch.observations() {
                        *seen.ratings.entry(rating.value()).or_default() += 1;
                    }
                })
            } else {
                let stop = &|| batch.is_stopped();
                needs_opening.then(|| tools.rater.rate_opening(&record.puzzle(), stop))
            };
            if rating.is_none() && self.range.is_some() {
                return;
            }
            let trials = trials(record, solved, &mut lanes, batch);
            // What was cut short says nothing of the puzzle.
            if !batch.is_stopped() {
                let words = rating.as_ref().map(InWords);
                let caption = words.as_ref().map_or(solved.note(), |words| Value::Display(words));
                batch.push(
                    record,
                    (rating.as_ref().map(Rated), trials, solved, Caption.is(caption)),
                );
            }
        });
        totals
    }
}

/// The columns that need no rating but trials, as far as they are shown.
fn trials(record: RecordRef, solved: Solved, lanes: &mut Lanes, batch: &Batch) -> impl Row + use<> {
    let solution = solved.1.solution().filter(|_| solved.status() == Status::Unique);
    let mut field = |column: Column, measure: trial::Measure| {
        let size = solution.filter(|_| batch.shows(column)).and_then(|solution| {
            let marks = record.puzzle().marks().copied().unwrap_or(record.givens.into());
            measure(lanes, marks, solution, &|| batch.is_stopped())
        });
        column.is(size.map(u64::from))
    };
    (field(Column::TrialDepth, trial::depth), field(Column::Backdoor, trial::backdoor))
}

/// The columns of a rating.
pub(super) struct Rated<'a>(pub &'a Rating);

impl Row for Rated<'_> {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        let rating = self.0;
        Some(match column {
            Column::Rating => rating.value().into(),
            Pearl => rating.pearl().into(),
            Diamond => rating.diamond().into(),
            Level => Value::Name(rating.level().name()),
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
impl fmt::Display for Rated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.techniques().enumerate().try_for_each(|(place, (technique, count))| {
            write!(f, "{}{technique}:{count}", if place == 0 { "" } else { ";" })
        })
    }
}
