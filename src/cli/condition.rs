//! The tests of `--where`.

use std::cmp::Ordering;
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};

use crate::ops::validate::Problem;
use crate::rows::{Column, Filter, Kind, Schema, Wanted};
use crate::variant::{Board, Rule};
use crate::{Correctness, Grid, Level, Status, Technique};

/// A test as it was typed, of a column that is yet to be found.
#[derive(Clone)]
pub struct Condition {
    pub name: String,
    wanted: Wanted,
}

impl FromStr for Condition {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        const EXPECTED: &str = "expected a test such as status=unique or 'clues<=24'";
        let is_sign = |symbol| matches!(symbol, '=' | '!' | '<' | '>');
        let (name, rest) = text.split_at(text.find(is_sign).context(EXPECTED)?);
        let (sign, operand) = rest.split_at(rest.find(|it| !is_sign(it)).unwrap_or(rest.len()));
        ensure!(!name.trim().is_empty(), EXPECTED);
        let words = || operand.split(',').map(|word| word.trim().to_owned()).collect();
        let number = |is_right| {
            let bound = operand.trim().parse().ok().filter(|it: &f64| !it.is_nan());
            bound
                .map(|it| Wanted::Number(is_right, it))
                .context(format!("expected a number after {sign}"))
        };
        let wanted = match sign {
            "=" | "==" => Wanted::OneOf(words()),
            "!=" => Wanted::NoneOf(words()),
            "<" => number(Ordering::is_lt)?,
            "<=" => number(Ordering::is_le)?,
            ">" => number(Ordering::is_gt)?,
            ">=" => number(Ordering::is_ge)?,
            _ => bail!("expected one of =, !=, <, <=, > and >= after the column"),
        };
        Ok(Self { name: name.trim().to_owned(), wanted })
    }
}

impl Condition {
    pub fn resolve(&self, schema: &Schema, fields: &mut Vec<String>) -> anyhow::Result<Filter> {
        let (column, mut wanted) = (find_column(&self.name, schema, fields), self.wanted.clone());
        match &mut wanted {
            _ if matches!(column, Column::Kept(_)) => {}
            Wanted::Number(..) => ensure!(
                matches!(column.kind(), Kind::Integer | Kind::Decimal),
                "--where: {} is not a number, so it can be tested only with = and !=",
                column.name()
            ),
            Wanted::OneOf(words) | Wanted::NoneOf(words) => {
                for word in words.iter_mut().filter(|word| !word.is_empty()) {
                    let name = column.name();
                    *word = as_written(column, word).map_err(|cause| {
                        let own = format!("write input_{} for a column of the input", self.name);
                        anyhow!("--where: {name} is never {word:?}: {cause}; {own}")
                    })?;
                }
            }
        }
        Ok(Filter::new(column, &self.name, wanted))
    }
}

/// The command's column of this name, or else the input's, which joins `fields`.
pub fn find_column(name: &str, schema: &Schema, fields: &mut Vec<String>) -> Column {
    let own =
        |name: &str| schema.available().into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
    own(name).unwrap_or_else(|| {
        let unprefixed = name.strip_prefix("input_").filter(|it| own(it).is_some());
        fields.push(unprefixed.unwrap_or(name).to_owned());
        Column::Kept(fields.len() - 1)
    })
}

/// `word` as `column` would have it. A mistyped value is an error, since it would select no rows.
fn as_written(column: Column, word: &str) -> anyhow::Result<String> {
    let among = |names: &[&str]| {
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(word));
        name.map(ToString::to_string).with_context(|| format!("choose from {}", names.join(", ")))
    };
    match (column, column.kind()) {
        (Column::Status, _) => among(&Status::VARIANTS.map(Status::name)),
        (Column::Level, _) => among(&Level::VARIANTS.map(Level::name)),
        (Column::Verdict, _) => among(&Correctness::VARIANTS.map(Correctness::name)),
        (Column::Problems, _) => among(&Problem::ALL.map(Problem::name)),
        (Column::Hardest | Column::Technique | Column::Techniques, _) => {
            Ok(word.parse::<Technique>()?.to_string())
        }
        (_, Kind::Boolean) => among(&["true", "false"]),
        (_, Kind::Board) => match word.parse::<Board>() {
            Ok(board) if board.size() != 9 => Ok(board.to_string()),
            _ => Ok(word.parse::<Grid>()?.to_string()),
        },
        (Column::Rules, _) => Ok(word.parse::<Rule>()?.to_string()),
        (_, Kind::Integer | Kind::Decimal) => {
            word.parse::<f64>().map(|_| word.to_owned()).ok().context("it is always a number")
        }
        (_, Kind::Text | Kind::Json) => Ok(word.to_owned()),
    }
}
