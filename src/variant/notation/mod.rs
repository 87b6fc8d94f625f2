//! The notations in which setters keep a whole puzzle, with its size and all its rules.
//!
//! Each is translated to a constraint string, so a puzzle is the same in whichever it came.

mod cages;
mod error;
mod find;
mod fpuzzles;
mod jsudoku;
mod lines;
mod link;
mod lz;

use std::str::FromStr;
use std::time::Duration;

use serde_json::Value;

pub use self::cages::{are_cage_objects, cages_in, spell_cage_objects};
pub use self::error::Unreadable;
pub use self::find::{is_notation, may_hold_notation, split_notations};
pub use self::fpuzzles::is_fpuzzles;
pub use self::lines::is_one_string;
use super::board::Board;
use super::error::{Defect, VariantError};
use super::puzzle::Variant;
use super::rule_names::RuleNames;
use super::rules::Rules;
use super::solver::VariantSolver;
use crate::named::named_enum;
use crate::solver::Status;

named_enum! {
    /// A way to write a whole puzzle.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[cfg_attr(feature = "ops", derive(serde::Serialize, serde::Deserialize))]
    pub enum Notation {
        Constraints = "constraint string",
        Link = "f-puzzles link",
        Json = "f-puzzles JSON",
        JSudoku = "JSudoku killer",
    }
}

/// A puzzle that was read from a [`Notation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Notated {
    pub notation: Notation,
    pub puzzle: Variant,
    /// The cells of the setter's solution with spaces between them, unchecked, or else nothing.
    pub solution: String,
    /// Its rules in prose, which may say more than its constraints do.
    ruleset: String,
}

impl Notation {
    /// Reads a text that is all in this notation.
    pub fn read(self, text: &str) -> Result<Notated, Defect> {
        match self {
            Self::Constraints => self.translated(&lines::without_comments(text)),
            Self::Link => fpuzzles::read(self, &link::unpack(text)?),
            Self::Json => fpuzzles::read(self, text),
            Self::JSudoku => self.translated(&jsudoku::translate(text)?),
        }
    }

    /// The puzzle of a text that has been translated to these `constraints`.
    fn translated(self, constraints: &str) -> Result<Notated, Defect> {
        let puzzle = Variant::from_constraints(constraints).map_err(|error| error.0)?;
        Ok(Notated { notation: self, puzzle, solution: String::new(), ruleset: String::new() })
    }
}

/// The size of the first puzzle in a notation that a text has, if it can be read.
pub fn size_of_notation(text: &str) -> Option<usize> {
    let &(notation, text) = split_notations(text).0.first()?;
    Some(notation.read(text).ok()?.puzzle.rules.size())
}

impl Notated {
    /// Its givens under no rules but those of their size.
    fn bare(&self) -> Result<Variant, Defect> {
        let givens = self.puzzle.givens.clone();
        Ok(Variant { rules: Rules::of_size(givens.size())?, givens })
    }

    /// The puzzle, with the further rules that stand `beside` it. What both say counts once.
    ///
    /// Prose cannot be read. If it does more than name the puzzle's rules, the puzzle is only taken
    /// if it proves unique without it, within the `timeout`.
    pub fn under(
        &self,
        beside: Variant,
        timeout: Option<Duration>,
    ) -> Result<Variant, VariantError> {
        let puzzle = if beside == self.bare()? {
            self.puzzle.clone()
        } else {
            let [own, known] = [&self.puzzle, &beside].map(Variant::to_constraint_string);
            let (own, known) = (own.unwrap_or_default(), known.unwrap_or_default());
            let known = foldhash::HashSet::from_iter(known.split('.'));
            let further = Vec::from_iter(own.split('.').filter(|item| !known.contains(item)));
            beside.with_constraints(&further.join("."))?
        };
        let (named, other_word) = RuleNames::read(&self.ruleset);
        if other_word.is_none() && named.first_outside(&puzzle.rules).is_none() {
            return Ok(puzzle);
        }
        let mut solver = VariantSolver::new();
        solver.timeout = timeout;
        match solver.solve(&puzzle).status() {
            Status::Unique => Ok(puzzle),
            Status::Undecided => Err(Defect::from(Unreadable::UndecidedProse).into()),
            _ => Err(Defect::from(Unreadable::Prose).into()),
        }
    }
}

/// Reads a constraint string, an f-puzzles link, its packed data or its JSON, a SudokuPad link that
/// holds such data, a JSudoku killer, or else a bare [`Board`] with the usual boxes. It fails
/// rather than leave out a rule.
///
/// ```
/// use ninefold::{Variant, VariantSolver};
///
/// let puzzle: Variant = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R3C1_2~R4C3_2~R4C4_1".parse()?;
/// assert_eq!(VariantSolver::new().solve(&puzzle).solution().unwrap().to_string(), "1234341221434321");
/// assert!(".Indexing~C~R1C1".parse::<Variant>().unwrap_err().to_string().contains("Indexing"));
/// # Ok::<(), ninefold::VariantError>(())
/// ```
impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        let (found, rest) = split_notations(text);
        match found[..] {
            [] => {
                let givens: Board = text.parse()?;
                let rules = Rules::new(givens.size())?;
                Self::new(givens, rules)
            }
            [(notation, text)] if rest.trim().is_empty() => {
                let read = notation.read(text)?;
                read.under(read.bare()?, None)
            }
            _ => Err(Defect::from(Unreadable::NotAlone).into()),
        }
    }
}

/// A cell as a constraint string names it. Rows and columns count from 1.
fn cell_name(row: usize, column: usize) -> String {
    let figure = |line: usize| char::from_digit(line as u32, 36).unwrap_or('?');
    format!("R{}C{}", figure(row), figure(column))
}

/// A JSON value as text, in which 9, 9.0 and "9" are alike.
fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        _ => value.to_string().trim_end_matches(".0").into(),
    }
}
