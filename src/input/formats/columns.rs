//! Choosing a table's puzzle and solution columns, by their names and by its first sound row.

use std::cmp::Reverse;

use super::table::GridColumn;
use crate::grid::AnyPuzzle;
use crate::input::fault::Flaw;
use crate::input::outline::Outline;
use crate::input::text::fields::RawField;
use crate::input::text::names::{Role, is_tally, position, stem};
use crate::input::text::words::lone_cell;
use crate::input::{Fault, Options, ReadError, ReadErrorKind};

pub struct ChosenColumns {
    pub puzzle: GridColumn,
    pub solution: Option<GridColumn>,
    pub fields: Vec<usize>,
    pub has_marks: bool,
    /// Whether another column has as good a claim to be the puzzle.
    pub has_rival: bool,
}

/// A column that might hold grids.
struct Claimant {
    column: GridColumn,
    role: Role,
    content: Result<AnyPuzzle, Fault>,
    is_tally: bool,
}

impl ChosenColumns {
    /// `row` is empty if the table has none.
    pub fn choose(
        names: &[String],
        row: &[RawField],
        options: &Options,
    ) -> Result<Self, ReadError> {
        let find =
            |name: &String| position(names, name).ok_or_else(|| ReadError::no_column(name, names));
        let mut fields = options.fields.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let named = |name: &Option<String>| {
            name.as_ref()
                .map(|name| find(name).map(|index| column_at(index, names, row)))
                .transpose()
        };
        let (puzzle, solution) = (named(&options.puzzle_column)?, named(&options.solution_column)?);
        let mut choices = choices(names, row);
        choices.retain(|choice| ![puzzle, solution].contains(&Some(choice.column)));
        // A column carried by its name is taken for nothing else on its content alone.
        let is_carried =
            |it: &Claimant| matches!(it.column, GridColumn::One(at) if fields.contains(&at));
        choices.sort_by_key(|choice| (Reverse(choice.claim_to_puzzle()), is_carried(choice)));

        let claims: Vec<_> = choices.iter().map_while(Claimant::claim_to_puzzle).collect();
        let has_rival = puzzle.is_none() && matches!(claims[..], [a, b, ..] if a == b && a.1);
        let puzzle = match puzzle {
            Some(column) => column,
            None if claims.is_empty() => return Err(no_puzzle_column(names, &choices)),
            None => choices.remove(0).column,
        };
        let solutions = choices
            .iter()
            .filter(|it| it.is_solution() && (it.role.is_solution() || !is_carried(it)));
        let solution = solution.or(solutions.min_by_key(|it| it.role).map(|it| it.column));
        let has_marks = match puzzle {
            GridColumn::One(index) if row.is_empty() => Role::of(&names[index]) == Role::Marks,
            _ => puzzle.read(row).is_ok_and(|puzzle| puzzle.is_marks()),
        };
        fields.extend((0..names.len()).filter(|_| options.all_fields));
        fields.extend(options.optional().filter_map(|name| position(names, name)));
        Ok(Self { puzzle, solution, fields, has_marks, has_rival })
    }

    /// The outline of a table whose columns have these names, if any.
    pub fn outline(&self, names: &[String]) -> Outline {
        let fields = |column: GridColumn| (!names.is_empty()).then(|| column.fields());
        Outline {
            has_solutions: self.solution.is_some(),
            has_marks: self.has_marks,
            columns: names.to_vec(),
            puzzle_columns: fields(self.puzzle),
            solution_columns: self.solution.and_then(fields),
            ..Outline::default()
        }
    }
}

impl Claimant {
    /// In order of weight: a fitting name, a grid with blanks, any grid, and the name again.
    fn claim_to_puzzle(&self) -> Option<(bool, bool, bool, Role)> {
        let is_named = match (self.role, &self.content) {
            (Role::Puzzle, content) => !self.is_tally && *content != Err(Fault(Flaw::Text)),
            (Role::Marks, Ok(content)) => content.is_marks(),
            (Role::Marks, Err(fault)) => fault.0 == Flaw::Missing,
            _ => false,
        };
        let is_open = self.content.is_ok_and(|grid| !grid.is_full());
        let is_possible = is_named
            || self.content.is_ok()
            || self.role == Role::Puzzle
            || matches!(self.column, GridColumn::Spread(_));
        (self.role >= Role::Unknown && is_possible).then_some((
            is_named,
            is_open,
            self.content.is_ok(),
            self.role,
        ))
    }

    fn is_solution(&self) -> bool {
        match self.role {
            Role::Solution => !self.is_tally,
            Role::MaybeSolution => self.content.is_ok(),
            Role::Unknown | Role::MaybePuzzle => self.content.is_ok_and(|grid| grid.is_full()),
            _ => false,
        }
    }
}

fn choices(names: &[String], row: &[RawField]) -> Vec<Claimant> {
    let spreads = spreads(names, row);
    let is_spread = |index: &usize| {
        spreads[..spreads.partition_point(|first| first <= index)]
            .last()
            .is_some_and(|first| *index < first + 81)
    };
    let singles = (0..names.len()).filter(|index| !is_spread(index)).map(|index| {
        let is_tally = row.get(index).is_some_and(|field| is_tally(&field.text()));
        (GridColumn::One(index), Role::of(&names[index]), is_tally)
    });
    let spread =
        |&first: &usize| (GridColumn::Spread(first), Role::of(&stem(&names[first])), false);
    let choice = |(column, role, is_tally): (GridColumn, _, _)| Claimant {
        column,
        role,
        content: column.read(row),
        is_tally,
    };
    singles.chain(spreads.iter().map(spread)).map(choice).collect()
}

/// Where runs of 81 columns start: by names that differ only in number, or else by their digits.
fn spreads(names: &[String], row: &[RawField]) -> Vec<usize> {
    let stems = names.iter().map(|name| Some(stem(name)).filter(|stem| stem != name));
    let by_name = runs(&stems.collect::<Vec<_>>());
    if !by_name.is_empty() {
        return by_name;
    }
    let is_cell = |(name, field): (&String, &RawField)| {
        let name = name.to_lowercase();
        let is_index =
            ["", "id", "index", "line"].contains(&name.as_str()) || name.starts_with("unnamed");
        (!is_index && (field.bytes.is_empty() || lone_cell(&field.text()).is_some())).then_some(())
    };
    runs(&names.iter().zip(row).map(is_cell).collect::<Vec<_>>())
}

/// The start of every 81 within runs of one kind that are 81 or 162 long.
fn runs<T: PartialEq>(kinds: &[Option<T>]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut at = 0;
    for run in kinds.chunk_by(|a, b| a == b) {
        if run[0].is_some() && matches!(run.len(), 81 | 162) {
            starts.extend((at..at + run.len()).step_by(81));
        }
        at += run.len();
    }
    starts
}

/// The column that the user means by naming the one at `index`: it alone, or the 81 from it on.
fn column_at(index: usize, names: &[String], row: &[RawField]) -> GridColumn {
    let is_cell =
        row.get(index).is_some_and(|it| it.bytes.is_empty() || lone_cell(&it.text()).is_some());
    if is_cell && index + 81 <= names.len() {
        GridColumn::Spread(index)
    } else {
        GridColumn::One(index)
    }
}

fn no_puzzle_column(names: &[String], choices: &[Claimant]) -> ReadError {
    let other = choices
        .iter()
        .find(|it| it.role < Role::Unknown && (it.content.is_ok() || it.role == Role::Solution));
    let cause = match other.map(|choice| choice.column) {
        Some(GridColumn::One(index) | GridColumn::Spread(index)) => {
            format!(
                "no puzzle column; --puzzle-column {:?} reads that column as puzzles",
                names[index]
            )
        }
        None if names.len() > 81 => {
            "cannot tell which 81 columns are the puzzle; --puzzle-column names the first"
                .to_owned()
        }
        None => format!("no column of {names:?} holds a puzzle; --puzzle-column names it"),
    };
    ReadError::new(ReadErrorKind::Column, cause)
}
