//! Which columns of a file are read, and how their values become records.

use std::cmp::Reverse;

use parquet::schema::types::SchemaDescriptor;

use super::file::ParquetFile;
use super::meaning::Meaning;
use super::slice::Slice;
use crate::grid::{AnyPuzzle, Grid};
use crate::input::boards::account::Account;
use crate::input::boards::rules::Rule;
use crate::input::boards::sighting::{Likeness, MaybeBoard, SHORTEST_BOARD, Sighting};
use crate::input::boards::spread::from_cells;
use crate::input::boards::word::exact_grid;
use crate::input::carried::Form;
use crate::input::fault::Flaw;
use crate::input::formats::table::{ChosenColumns, GridColumn, account_for_row};
use crate::input::outline::Outline;
use crate::input::records::RecordShape;
use crate::input::text::fields::RawField;
use crate::input::text::names::{Role, same_name};
use crate::input::variants::{Dialect, Poll};
use crate::input::{ReadError, ReadErrorKind, ReadOptions, Records, Solution};
use crate::stored::StoredType;

/// How many rows are looked at to tell which columns hold boards.
const SAMPLED_ROWS: usize = 100;
/// A value that is longer is not taken for a board.
const LONGEST_SAMPLE: usize = 8192;

/// Columns are numbered by their place in `leaves`.
pub struct ColumnPlan {
    /// The file's own numbers for the columns to decode.
    pub leaves: Vec<usize>,
    puzzle: GridColumn,
    solution: Option<GridColumn>,
    fields: Vec<(usize, Carry)>,
    /// The columns that are read only to account for them, and their names.
    others: Vec<(usize, String)>,
    dialect: Dialect,
    shape: RecordShape,
}

/// How a field is passed on.
#[derive(Clone, Copy)]
enum Carry {
    /// As text for a command to read, such as a prediction.
    ToRead,
    /// As text for the output, which knows nulls and numbers from words.
    ToShow,
    AsStored,
    /// The same for a part of a list or a struct.
    Nested,
}

impl ColumnPlan {
    /// Chooses columns as for any table.
    pub fn choose(file: &ParquetFile, options: &ReadOptions) -> Result<(Self, Outline), ReadError> {
        let names = names(file.schema());
        refuse_groups(file.schema(), &names, options)?;
        let sample = sample(file, options)?;
        let row: Vec<_> = sample.iter().map(|text| RawField::bare(text.as_bytes())).collect();
        let columns = ChosenColumns::choose(&names, &row, options).or_else(|error| {
            // A column that cannot be decoded may have been the one.
            let mut leaves = (0..names.len()).filter(|_| file.groups() > 0);
            leaves.try_for_each(|leaf| file.decoder(0, leaf).map(drop)).and(Err(error))
        })?;

        let mut leaves = Vec::new();
        let puzzle = add(&mut leaves, columns.puzzle);
        let solution =
            columns.solution.filter(|_| options.solutions).map(|it| add(&mut leaves, it));
        let (mut fields, mut outline) = (Vec::new(), columns.outline(&names));
        for (place, &leaf) in columns.fields.iter().enumerate() {
            let column = file.schema().column(leaf);
            let is_asked = place < options.fields.len();
            let is_nested = column.max_rep_level() > 0 || column.path().parts().len() > 1;
            let carry = match column.max_rep_level() > 0 {
                _ if is_asked && place >= options.kept => Carry::ToRead,
                _ if !is_asked && options.as_stored && is_nested => Carry::Nested,
                true if is_asked && !options.typed => {
                    return Err(nested(&names[leaf], "holds lists, which cannot be kept"));
                }
                false if options.as_stored && Meaning::of(&column) != Meaning::Text => {
                    Carry::AsStored
                }
                _ => Carry::ToShow,
            };
            let group =
                matches!(carry, Carry::Nested).then(|| file.schema().get_column_root_ptr(leaf));
            let is_stored = matches!(carry, Carry::AsStored | Carry::Nested);
            outline.stored.push(is_stored.then_some(StoredType { leaf: column, group }));
            fields.push((leaves.len(), carry));
            leaves.push(leaf);
        }
        let roots = (0..names.len()).map(|leaf| file.schema().get_column_root(leaf).name());
        outline.paths = names.iter().zip(roots).map(|(name, root)| name != root).collect();
        let seeks_label = options.solutions && columns.solution.is_none();
        let mut others = Vec::new();
        for other in &columns.others {
            let (leaf, name) = (other.index, &names[other.index]);
            let is_text = Meaning::of(&file.schema().column(leaf)).is_bytes();
            let is_blank = sample.get(leaf).is_some_and(String::is_empty) && is_text;
            let may_be_label = seeks_label && (is_blank || Role::of(name).is_solution());
            if (other.is_suspect || may_be_label)
                && (0..file.groups()).all(|it| file.can_decode(it, leaf))
            {
                others.push((leaves.len(), name.clone()));
                leaves.push(leaf);
            }
        }
        let shape = RecordShape::new(&outline, options);
        Ok((
            Self { leaves, puzzle, solution, fields, others, dialect: columns.dialect, shape },
            outline,
        ))
    }

    /// Overwrites `records` with the `count` rows of `slices`, which are numbered from `first`.
    pub fn fill(&self, slices: &[Slice], first: u64, count: usize, records: &mut Records) {
        records.start(self.shape);
        let start = self.puzzle.fields().start;
        let is_bare = self.solution.is_none() && self.others.is_empty() && self.fields.is_empty();
        let is_bare = is_bare
            && !self.dialect.is_foreign()
            && self.puzzle == GridColumn::One(start)
            && slices[start].meaning().is_bytes();
        for (row, line) in (0..count).zip(first..) {
            let plain = is_bare.then(|| exact_grid(slices[start].value(row)?)).flatten();
            if let Some(grid) = plain.filter(|grid| Likeness::of(grid) == Likeness::Puzzle) {
                records.push(line, Ok(AnyPuzzle::Givens(grid)), Solution::Absent, &[]);
                continue;
            }
            let account = self.account_for(slices, row);
            let text = slices[start].value(row).filter(|_| slices[start].meaning().is_bytes());
            account.file(line, text.unwrap_or_default(), records);
            for &(column, carry) in &self.fields {
                push_field(&slices[column], row, carry, records);
            }
        }
    }

    #[inline]
    fn account_for(&self, slices: &[Slice], row: usize) -> Account {
        let add_board = |account: &mut Account, (column, name): &(usize, String), text: &str| {
            if text.len() >= SHORTEST_BOARD {
                account.add_named(name, Sighting::new(slices[*column].board(row), text.as_bytes()));
            }
        };
        let mut account = Account::new(Err(Flaw::Missing));
        if !self.dialect.is_foreign() {
            account.puzzle = board(self.puzzle, slices, row);
            account.label = self.solution.map(|column| board(column, slices, row));
        }
        if self.shape.variety.is_classic() {
            for other in &self.others {
                let text = slices[other.0].text(row);
                account.add_rule(Rule::under(&other.1, text.as_bytes()));
                add_board(&mut account, other, &text);
            }
            if !account.names_a_rule() {
                return account;
            }
        }
        let text = |column: usize| slices[column].text(row);
        let boards = [Some(self.puzzle), self.solution]
            .map(|it| it.map(|it| text(it.fields().start)).unwrap_or_default().into());
        let named = self.others.iter().map(|(column, name)| (&name[..], text(*column).into()));
        account_for_row(&self.dialect, account, boards, named, |account, place| {
            add_board(account, &self.others[place], &text(self.others[place].0));
        })
    }
}

/// Adds the leaves of `column`, and gives its place among them.
fn add(leaves: &mut Vec<usize>, column: GridColumn) -> GridColumn {
    let place = leaves.len();
    leaves.extend(column.fields());
    column.at(place)
}

fn board(column: GridColumn, slices: &[Slice], row: usize) -> MaybeBoard {
    let cells = match column {
        GridColumn::One(place) => return slices[place].board(row),
        GridColumn::Spread(first) => &slices[first..first + 81],
    };
    Grid::from_values(std::array::from_fn(|cell| cells[cell].cell(row).unwrap_or(u8::MAX)))
        .or_else(|_| from_cells(cells.iter().map(|slice| slice.text(row))))
        .map(AnyPuzzle::Givens)
}

fn push_field(slice: &Slice, row: usize, carry: Carry, records: &mut Records) {
    match (carry, slice.value(row)) {
        (Carry::ToRead, _) => records.push_field(&slice.text(row)),
        (Carry::Nested, _) => records.carried.push_typed(|_, bytes| {
            let start = bytes.len();
            slice.entries(row).for_each(|entry| entry.write(bytes));
            Form::Stored(start..bytes.len())
        }),
        (_, None) => records.carried.push_typed(|text, _| {
            if slice.show_list(row, text) { Form::Literal } else { Form::Null }
        }),
        (Carry::ToShow, Some(value)) => records.carried.push_typed(|text, _| {
            if slice.meaning().show(value, text) { Form::Literal } else { Form::Text }
        }),
        (Carry::AsStored, Some(value)) => records.carried.push_typed(|_, bytes| {
            bytes.extend_from_slice(value);
            Form::Stored(bytes.len() - value.len()..bytes.len())
        }),
    }
}

/// A field of a struct is named by its path, as in `meta.source`. A list has its own name.
fn names(schema: &SchemaDescriptor) -> Vec<String> {
    let name = |parts: &[String], is_list: bool| {
        let is_wrapper = |part: &&String| {
            is_list && matches!(part.as_str(), "list" | "element" | "item" | "array" | "bag")
        };
        let inner = parts.iter().skip(1).filter(|part| !is_wrapper(part));
        parts.iter().take(1).chain(inner).cloned().collect::<Vec<_>>().join(".")
    };
    schema.columns().iter().map(|it| name(it.path().parts(), it.max_rep_level() > 0)).collect()
}

/// Refuses a struct or a map that is asked for as a whole.
fn refuse_groups(
    schema: &SchemaDescriptor,
    names: &[String],
    options: &ReadOptions,
) -> Result<(), ReadError> {
    for wanted in options.columns().filter(|it| !names.iter().any(|name| same_name(name, it))) {
        let is_part = |leaf: &usize| same_name(schema.get_column_root(*leaf).name(), wanted);
        let parts: Vec<_> = (0..names.len()).filter(is_part).map(|leaf| &names[leaf]).collect();
        if !parts.is_empty() {
            return Err(nested(wanted, &format!("is nested; name its parts: {parts:?}")));
        }
    }
    Ok(())
}

fn nested(name: &str, cause: &str) -> ReadError {
    ReadError::new(ReadErrorKind::Column, format!("the column {name:?} {cause}"))
}

/// Of the first rows, the earliest with the most boards, as text. It is empty if there is no row.
fn sample(file: &ParquetFile, options: &ReadOptions) -> Result<Vec<String>, ReadError> {
    let mut rows: Vec<(usize, Vec<String>)> = Vec::new();
    for group in 0..file.groups() {
        let (first, count) = (rows.len(), file.rows_in(group).min(SAMPLED_ROWS - rows.len()));
        rows.resize(first + count, Default::default());
        for leaf in (0..file.schema().num_columns()).filter(|_| count > 0) {
            if !file.can_decode(group, leaf) {
                rows[first..].iter_mut().for_each(|(_, texts)| texts.push(String::new()));
                continue;
            }
            let slice = file.decoder(group, leaf)?.read(count)?;
            for (row, (boards, texts)) in rows[first..].iter_mut().enumerate() {
                let text = Some(slice.text(row)).filter(|text| text.len() <= LONGEST_SAMPLE);
                // One 9x9 board outweighs any number of other sizes.
                let is_other = |text: &str| Poll::new(&options.variant).add(&[text]).is_some();
                *boards += match text.as_deref().map(|text| (slice.board(row).is_ok(), text)) {
                    Some((true, _)) => file.schema().num_columns(),
                    Some((false, text)) => usize::from(text.len() >= 16 && is_other(text)),
                    None => 0,
                };
                texts.push(text.unwrap_or_else(|| "long text".to_owned()));
            }
        }
    }
    Ok(rows.into_iter().min_by_key(|(boards, _)| Reverse(*boards)).unwrap_or_default().1)
}
