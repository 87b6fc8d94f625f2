//! What the columns of an output must have room for.
//!
//! The first records of each input show most of it. A later record that needs more ends the run
//! with [`Late`], and the caller may start again after a survey of every record.

use foldhash::HashSet;

use crate::input::{Plan, ReadError, Records};
use crate::rows::{Extras, Variety};

/// Which of the [`Extras`] the outputs would lose, if only later records had them.
#[derive(Clone, Copy, Default)]
pub struct Watched {
    pub solutions: bool,
    /// Pencil marks, and the columns that state rules.
    pub rules: bool,
    /// Boards that are not 81 digits.
    pub sizes: bool,
    /// Box shapes and symbols, where rules need no column.
    pub spellings: bool,
}

/// A record has what the output has no column for.
#[derive(Debug, thiserror::Error)]
#[error("{place} has {what}, which the first records lack")]
pub struct Late {
    pub place: String,
    pub what: String,
}

impl Extras {
    pub fn of(plan: &Plan) -> Self {
        Self {
            has_solutions: plan.has_solutions,
            has_candidates: plan.has_marks,
            variety: plan.variety,
        }
    }

    /// What any of these records has.
    pub fn among(records: &Records) -> Self {
        let puzzles = 0..if records.are_only_givens() { 0 } else { records.lines().len() };
        let all = puzzles.map(|at| Self::of_record(records, at)).reduce(Self::or);
        all.unwrap_or(Self {
            has_solutions: records.has_solutions(),
            variety: Variety::of_classic(!records.puzzles().is_empty()),
            ..Self::default()
        })
    }

    fn of_record(records: &Records, at: usize) -> Self {
        let variant = records.variant(at);
        Self {
            has_solutions: records.solution(at).is_some()
                || variant.is_some_and(|it| it.solution.is_some()),
            has_candidates: records.marks(at).is_some(),
            variety: variant.map_or(Variety::of_classic(true), |it| Variety::of(&it.puzzle)),
        }
    }

    /// What `other` adds to these, if that is `watched`.
    fn lack(self, other: Self, watched: Watched) -> Option<String> {
        let (own, all) = (self.variety, self.variety.or(other.variety));
        let is_watched =
            |column| watched.rules || watched.spellings && Variety::is_of_spelling(column);
        match all.columns().find(|&it| is_watched(it) && !own.needs(it)) {
            Some(column) => Some(format!("a value for the column {:?}", column.name())),
            _ if watched.sizes && all.has_other_boards() && !own.has_other_boards() => {
                Some("another size".into())
            }
            _ if watched.rules && other.has_candidates && !self.has_candidates => {
                Some("pencil marks".into())
            }
            _ if watched.solutions && other.has_solutions && !self.has_solutions => {
                Some("a solution".into())
            }
            _ => None,
        }
    }

    /// Refuses records of the input with this `name` that have more than these.
    pub fn check(self, records: &Records, watched: Watched, name: &str) -> Result<(), Late> {
        let late = |(line, what)| Err(Late { place: format!("{name}:{line}"), what });
        if let Some((line, column)) = records.late_columns.first() {
            return late((*line, format!("the column {column:?}")));
        }
        if self.lack(Self::among(records), watched).is_none() {
            return Ok(());
        }
        let lack = |(at, &line): (usize, &u64)| {
            Some((line, self.lack(Self::of_record(records, at), watched)?))
        };
        records.lines().iter().enumerate().find_map(lack).map_or(Ok(()), late)
    }
}

/// What all the records of an input have, and the columns that its first ones lack. An error is
/// left for the run to meet. It ends early unless it `goes_on`.
#[cfg(feature = "io")]
pub fn survey(
    mut input: crate::input::Chunker,
    goes_on: &dyn Fn(&Plan) -> bool,
) -> (Extras, Vec<String>) {
    let (mut extras, mut columns, mut known) =
        (Extras::of(input.plan()), Vec::new(), HashSet::default());
    let mut records = Records::default();
    let mut next = |records: &mut Records| -> Result<bool, ReadError> {
        let Some(chunk) = input.next_chunk(1 << 18)? else { return Ok(false) };
        chunk.parse(records)?;
        Ok(goes_on(input.plan()))
    };
    while let Ok(true) = next(&mut records) {
        extras = extras.or(Extras::among(&records));
        let names = records.late_columns.iter().map(|(_, name)| name);
        columns.extend(names.filter(|name| known.insert(String::clone(name))).cloned());
    }
    (extras, columns)
}
