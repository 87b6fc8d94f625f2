//! Choosing a table's puzzle and solution columns, by their names and by its most telling row.

use std::cmp::Reverse;

use super::column::GridColumn;
use crate::input::boards::rules::{Rule, names_regions};
use crate::input::boards::sighting::{Likeness, MaybeBoard, SHORTEST_BOARD, Sighting};
use crate::input::fault::Flaw;
use crate::input::outline::Outline;
use crate::input::text::fields::RawField;
use crate::input::text::names::{Role, is_tally, position, stem};
use crate::input::text::words::lone_cell;
use crate::input::variants::{Dialect, Poll, Written, likeness};
use crate::input::{ReadError, ReadErrorKind, ReadOptions};
use crate::rows::Variety;

pub struct ChosenColumns {
    pub puzzle: GridColumn,
    pub solution: Option<GridColumn>,
    /// The columns to carry.
    pub fields: Vec<usize>,
    pub others: Vec<OtherColumn>,
    pub has_marks: bool,
    pub dialect: Dialect,
    /// What the rows may have that classic puzzles do not.
    pub variety: Variety,
}

/// A column that nobody asked for, and that may yet hold a board or a rule.
#[derive(Clone, Copy)]
pub struct OtherColumn {
    pub index: usize,
    /// Whether its name or its content says that it does.
    pub is_suspect: bool,
}

/// A column that might hold grids.
struct Claimant {
    column: GridColumn,
    role: Role,
    content: MaybeBoard,
    /// Whether that is a board of any size.
    is_board: bool,
    likeness: Likeness,
    is_tally: bool,
    is_damaged: bool,
}

impl ChosenColumns {
    /// `row` is empty if the table has none.
    pub fn choose(
        names: &[String],
        row: &[RawField],
        options: &ReadOptions,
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
        let dialect = dialect_of(row, options);
        let mut choices = choices(names, row, &dialect);
        choices.retain(|choice| ![puzzle, solution].contains(&Some(choice.column)));
        // A column carried by its name is taken for nothing else on its content alone.
        let is_carried =
            |it: &Claimant| matches!(it.column, GridColumn::One(at) if fields.contains(&at));
        choices.sort_by_key(|choice| (Reverse(choice.claim_to_puzzle()), is_carried(choice)));

        let is_chosen = puzzle.is_some();
        let has_claim = choices.first().and_then(Claimant::claim_to_puzzle).is_some();
        let puzzle = match puzzle {
            Some(column) => column,
            None if !has_claim => return Err(no_puzzle_column(names, &choices)),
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
        let other = |it: &Claimant| {
            let GridColumn::One(index) = it.column else { return None };
            let is_rival = it.likeness == Likeness::Puzzle && it.is_board;
            let is_rule = it.likeness == Likeness::Regions || Rule::may_be_under(&names[index]);
            let is_label = it.likeness == Likeness::Full;
            let is_known = it.role == Role::Derived
                || is_carried(it)
                || is_chosen && is_rival
                || is_label && options.solution_column.is_some();
            let is_other = Some(it.column) != solution && (is_rule || !is_known);
            is_other.then_some(OtherColumn {
                index,
                is_suspect: is_rule || is_rival || is_label && options.solutions,
            })
        };
        let others: Vec<_> = choices.iter().filter_map(other).collect();
        let text = |index: usize| row.get(index).copied().unwrap_or_default().text();
        let mut written = Written { puzzle: text(puzzle.fields().start), ..Written::default() };
        for OtherColumn { index, .. } in &others {
            written.add(names[*index].as_str().into(), text(*index));
        }
        let variety = dialect.variety(written.places);
        fields.extend((0..names.len()).filter(|_| options.all_fields));
        fields.extend(options.optional().filter_map(|name| position(names, name)));
        Ok(Self { puzzle, solution, fields, others, has_marks, dialect, variety })
    }

    /// The same columns, once each has moved to its place in `places`, unless that parts a board.
    pub fn moved(&self, places: &[usize]) -> Option<Self> {
        let moved = |column: GridColumn| {
            let new = column.at(places[column.fields().start]);
            column
                .fields()
                .map(|old| places.get(old).copied())
                .eq(new.fields().map(Some))
                .then_some(new)
        };
        let other = |it: &OtherColumn| OtherColumn { index: places[it.index], ..*it };
        Some(Self {
            puzzle: moved(self.puzzle)?,
            solution: match self.solution {
                Some(column) => Some(moved(column)?),
                None => None,
            },
            fields: self.fields.iter().map(|&index| places[index]).collect(),
            others: self.others.iter().map(other).collect(),
            has_marks: self.has_marks,
            dialect: self.dialect.clone(),
            variety: self.variety,
        })
    }

    /// The outline of a table whose columns have these names, if any.
    pub fn outline(&self, names: &[String]) -> Outline {
        let fields = |column: GridColumn| (!names.is_empty()).then(|| column.fields());
        Outline {
            has_solutions: self.solution.is_some(),
            has_marks: self.has_marks,
            variety: self.variety,
            columns: names.to_vec(),
            puzzle_columns: fields(self.puzzle),
            solution_columns: self.solution.and_then(fields),
            ..Outline::default()
        }
    }
}

impl Claimant {
    /// In order of weight: a fitting name, a grid like a puzzle, and the name again.
    fn claim_to_puzzle(&self) -> Option<(bool, Option<Reverse<Likeness>>, Role)> {
        let is_named = match (self.role, &self.content) {
            (Role::Puzzle, content) => {
                !self.is_tally && (self.is_board || *content != Err(Flaw::Text))
            }
            (Role::Marks, Ok(content)) => content.is_marks(),
            (Role::Marks, Err(flaw)) => *flaw == Flaw::Missing,
            _ => false,
        };
        let likeness = self.is_board.then_some(Reverse(self.likeness));
        let is_possible = is_named
            || self.is_board
            || self.role == Role::Puzzle
            || matches!(self.column, GridColumn::Spread(_));
        (self.role >= Role::Unknown && is_possible).then_some((is_named, likeness, self.role))
    }

    fn is_solution(&self) -> bool {
        match self.role {
            Role::Solution => !self.is_tally,
            Role::MaybeSolution => self.is_board || self.is_damaged,
            Role::Unknown | Role::MaybePuzzle => {
                matches!(self.likeness, Likeness::Full | Likeness::NearlyFull)
            }
            _ => false,
        }
    }
}

/// A row with a 9x9 board makes that the size of the table.
fn dialect_of(row: &[RawField], options: &ReadOptions) -> Dialect {
    let (texts, mut poll) =
        (Vec::from_iter(row.iter().map(|it| it.text())), Poll::new(&options.variant));
    if row.len() < 81 && (0..row.len()).all(|at| GridColumn::One(at).read(row).is_err()) {
        poll.add(&Vec::from_iter(texts.iter().map(|it| &it[..])));
    }
    Dialect::polled(&poll, &options.variant)
}

fn choices(names: &[String], row: &[RawField], dialect: &Dialect) -> Vec<Claimant> {
    let spreads = spreads(names, row);
    let is_spread = |index: &usize| {
        spreads[..spreads.partition_point(|first| first <= index)]
            .last()
            .is_some_and(|first| *index < first + 81)
    };
    let singles = (0..names.len()).filter(|index| !is_spread(index)).map(GridColumn::One);
    let claimant = |column: GridColumn| {
        let (first, content) = (column.fields().start, column.read(row));
        let field = row.get(first).copied().unwrap_or_default();
        let (role, is_tally) = match column {
            GridColumn::One(_) => (Role::of(&names[first]), is_tally(&field.text())),
            GridColumn::Spread(_) => (Role::of(&stem(&names[first])), false),
        };
        let other = dialect
            .is_foreign()
            .then(|| likeness(&field.text(), dialect.size, &dialect.stated))
            .flatten();
        let is_board = content.is_ok() || other.is_some();
        let named = (is_board && names_regions(&names[first])).then_some(Likeness::Regions);
        let likeness =
            named.or(other).unwrap_or_else(|| Sighting::new(content, field.bytes).likeness);
        let is_damaged = field.bytes.len() >= SHORTEST_BOARD && content != Err(Flaw::Text);
        Claimant { column, role, content, is_board, likeness, is_tally, is_damaged }
    };
    singles.chain(spreads.iter().copied().map(GridColumn::Spread)).map(claimant).collect()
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
        .find(|it| it.role < Role::Unknown && (it.is_board || it.role == Role::Solution));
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
