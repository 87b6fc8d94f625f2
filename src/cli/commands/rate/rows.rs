//! What `rate` writes for one record.

use std::fmt;

use crate::input::{Malformed, Records};
use crate::output::{Format, Value};
use crate::pipeline::{Batch, Row, note};
use crate::{Difficulty, Outcome, Rating};

use super::{Column, Rate};

const NESTED: &str = "needs nested chains: 9.5 or more";

pub fn write(
    records: &Records,
    index: usize,
    outcome: &Outcome,
    rating: Option<&Rating>,
    batch: &mut Batch<Rate>,
) {
    let puzzle = &records.puzzles()[index];
    let note = match rating.map(Rating::value) {
        Some(None) => Value::Name(NESTED),
        _ => note(outcome, puzzle),
    };
    if batch.format() == Format::Serate {
        let board = records.marks(index).map_or(Value::from(puzzle), Value::from);
        return match rating {
            Some(rating) => writeln!(batch.text(), "{board} ED={}", Triplet(rating)),
            None => writeln!(batch.text(), "# {note}"),
        };
    }
    let counts = rating.map(TechniqueCounts);
    batch.push(Row::new(index).status(outcome.status()).note(note), |column| match column {
        Column::Rating => decimal(rating.and_then(Rating::value)),
        Column::Pearl => decimal(rating.and_then(Rating::pearl)),
        Column::Diamond => decimal(rating.and_then(Rating::diamond)),
        Column::Level => rating.map(|it| Value::Name(it.level().name())).into(),
        Column::Hardest => rating.and_then(Rating::hardest).map(|it| Value::Name(it.name())).into(),
        Column::Techniques => counts.as_ref().map(|counts| Value::Display(counts)).into(),
        Column::Clues => puzzle.clue_count().into(),
        Column::Solution => outcome.solution().into(),
    });
    // Whoever types a puzzle at a terminal gets this format, and came for the rating.
    if batch.format() == Format::Pretty {
        match rating {
            Some(rating) => writeln!(batch.text(), "# {}", Caption(rating)),
            None => writeln!(batch.text(), "# {note}"),
        }
    }
}

pub fn write_malformed(bad: &Malformed, batch: &mut Batch<Rate>) {
    match batch.format() {
        Format::Serate => writeln!(batch.text(), "# {}", bad.fault),
        _ => batch.push_malformed(bad, |_| Value::Empty),
    }
}

pub fn decimal(value: Option<Difficulty>) -> Value<'static> {
    value.map(|value| Value::Decimal { units: value.tenths().into(), places: 1 }).into()
}

/// Displays as `7.2/1.5/1.5`, with nothing for a value that is not known.
struct Triplet<'a>(&'a Rating);

impl fmt::Display for Triplet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, pearl, diamond] =
            [self.0.value(), self.0.pearl(), self.0.diamond()].map(decimal);
        write!(f, "{value}/{pearl}/{diamond}")
    }
}

/// Displays as `extreme, rated 7.2 for forcing-chain`.
struct Caption<'a>(&'a Rating);

impl fmt::Display for Caption<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.0.level();
        match (self.0.value(), self.0.hardest()) {
            (Some(value), Some(hardest)) => write!(f, "{level}, rated {value} for {hardest}"),
            (Some(value), None) => write!(f, "{level}, rated {value}"),
            (None, _) => write!(f, "{level}, {NESTED}"),
        }
    }
}

/// Displays as `name:count;name:count`.
pub struct TechniqueCounts<'a>(pub &'a Rating);

impl fmt::Display for TechniqueCounts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.techniques().enumerate().try_for_each(|(place, (technique, count))| {
            write!(f, "{}{technique}:{count}", if place == 0 { "" } else { ";" })
        })
    }
}
