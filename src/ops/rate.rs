//! `rate`, and the columns of a rating in any operation.

use std::fmt;
use std::ops::RangeInclusive;

use super::solved::Solved;
use crate::logic::{Difficulty, Rater, Rating};
use crate::pipeline::{Batch, Counts, Names, Operation, RecordRef, Tools, totals};
use crate::rows::Column::{self, Caption, Diamond, Hardest, Level, Note, Pearl, Techniques};
use crate::rows::{Row, Schema, Value};
use crate::solver::{Goal, Status};

const NESTED: &str = "needs nested chains: 9.5 or more";
const LEAST_NESTED: Difficulty = Difficulty::from_tenths(95);

/// The columns that need a puzzle rated to its end.
pub(super) const WHOLE: [Column; 4] = [Column::Rating, Level, Hardest, Techniques];
/// Those that need it rated up to its first placement.
pub(super) const OPENING: [Column; 2] = [Pearl, Diamond];

/// Rates each puzzle. One without a unique solution fails.
#[derive(Default)]
pub struct Rate {
    /// Give rows only to the puzzles whose rating lies within this.
    pub range: Option<RangeInclusive<Difficulty>>,
    /// Rate for the totals, even if no column needs it.
    pub wants_totals: bool,
}

totals! {
    /// Of the listed puzzles.
    pub struct RatingTotals {
        /// The puzzles of each rating, with `None` for those that need nested chains.
        pub tenths: Counts<Option<u8>>,
        pub hardest: Names,
    }
}

impl Operation for Rate {
    const SCHEMA: Schema = {
        use Column::*;
        Schema {
            default: &[Line, Puzzle, Status, Rating, Pearl, Diamond, Level, Hardest, Note],
            extra: &[Techniques, Clues, Solution],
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
        let mut totals = RatingTotals::default();
        batch.each(|record, batch| {
            let solved = Solved::of(record, &tools.outcomes);
            let rating = if solved.status() != Status::Unique {
                solved.reject(record, batch);
                None
            } else if needs_whole {
                self.rate_within(record, &mut tools.rater, batch).inspect(|rating| {
                    *totals.tenths.entry(rating.value().map(Difficulty::tenths)).or_default() += 1;
                    if let Some(hardest) = rating.hardest() {
                        *totals.hardest.entry(hardest.name().into()).or_default() += 1;
                    }
                    if let Some(seen) = batch.observations() {
                        *seen.ratings.entry(rating.value()).or_default() += 1;
                    }
                })
            } else {
                needs_opening.then(|| tools.rater.rate_opening(&record.puzzle()))
            };
            if rating.is_some() || self.range.is_none() {
                let words = rating.as_ref().map(InWords);
                let caption = words.as_ref().map_or(solved.note(), |words| Value::Display(words));
                batch.push(record, (rating.as_ref().map(Rated), solved, Caption.is(caption)));
            }
        });
        totals
    }
}

impl Rate {
    /// The rating of a unique puzzle, unless it lies outside the range.
    fn rate_within(
        &self,
        record: RecordRef,
        rater: &mut Rater,
        batch: &mut Batch,
    ) -> Option<Rating> {
        let range = self.range.clone().unwrap_or(Difficulty::MIN..=Difficulty::MAX);
        let (&low, &high) = (range.start(), range.end());
        let ceiling = if high < LEAST_NESTED { high } else { Difficulty::MAX };
        let rating = rater.rate_solved(&record.puzzle(), Difficulty::MIN..=ceiling)?;
        let is_listed = rating.is_within(&range);
        if rating.value().is_none() && (low > LEAST_NESTED || !is_listed) {
            let fate = if is_listed { "listed" } else { "left out" };
            batch.warn(record, format_args!("{fate}, though its rating is not known; it {NESTED}"));
        }
        is_listed.then_some(rating)
    }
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
