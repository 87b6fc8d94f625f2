//! The one table that the columns of all inputs make.

use std::sync::Arc;

use foldhash::HashMap;

use crate::input::{InputFormat, Plan, ReadError, Role};
use crate::rows::{Chosen, Column, Kind};
use crate::stored::StoredType;

/// The fields that were asked for by name, and then the union of the inputs' own columns.
#[derive(Clone, Default)]
pub struct JoinedTable {
    pub columns: Vec<Chosen>,
    /// The type of each that is carried as it is stored.
    pub types: Vec<Option<StoredType>>,
    /// How many were asked for by name.
    pub named: usize,
    /// The place of each column.
    places: HashMap<ColumnKey, usize>,
    /// Our columns of rules that some input needs, because none of its own says the same.
    needed: Vec<Column>,
    has_inputs: bool,
}

/// What makes columns of two inputs the same column.
#[derive(Clone, PartialEq, Eq, Hash)]
enum ColumnKey {
    Named(usize),
    /// The puzzle or the solution, in one column under any name.
    Board(Column),
    /// With the number of earlier columns of the same name.
    Own(String, usize),
}

/// A column of one input.
struct InputColumn {
    key: ColumnKey,
    chosen: Chosen,
    /// What its rows are asked for.
    source: Column,
}

impl JoinedTable {
    /// Adds the columns of an input.
    pub fn add(&mut self, plan: &Plan) -> Result<(), ReadError> {
        let (own, known) = (columns_of(plan), self.columns.len());
        let mut is_lacking = vec![true; known];
        for InputColumn { key, chosen, source } in own {
            let mut stored = match source {
                Column::Kept(at) => plan.stored.get(at).cloned().flatten(),
                _ => None,
            };
            let place = *self.places.entry(key).or_insert(self.columns.len());
            if place >= known {
                stored.iter_mut().filter(|_| self.has_inputs).for_each(StoredType::allow_nulls);
                self.columns.push(Chosen { column: Column::Kept(place), ..chosen });
                self.types.push(stored);
                continue;
            }
            let Some(joined) = StoredType::joined(self.types[place].as_ref(), stored.as_ref())
            else {
                return Err(ReadError::column(format!(
                    "the column {:?} has another type than in the first input; \
                     run the command on each input by itself",
                    chosen.name
                )));
            };
            (self.types[place], is_lacking[place]) = (joined, false);
            if chosen.kind == Kind::Json {
                self.columns[place].kind = Kind::Json;
            }
        }
        let lacking = self.types.iter_mut().zip(is_lacking).filter(|it| it.1);
        lacking.flat_map(|it| it.0).for_each(StoredType::allow_nulls);
        (self.named, self.has_inputs) = (plan.options.fields.len(), true);
        self.needed.extend(plan.variety.columns().filter(|&it| !says(plan, it)));
        Ok(())
    }

    /// What the rows of an input are asked for in each column, unless that is the column itself.
    /// The error is the name of a column that the table lacks.
    pub fn sources(&self, plan: &Plan) -> Result<Arc<[Column]>, String> {
        let mut sources = vec![Column::Nothing; self.columns.len()];
        for InputColumn { key, chosen, source } in columns_of(plan) {
            sources[*self.places.get(&key).ok_or(chosen.name)?] = source;
        }
        let is_same = sources.iter().zip(&self.columns).all(|(source, it)| *source == it.column);
        Ok(if is_same { Arc::default() } else { sources.into() })
    }

    /// The inputs' own columns, with those that their puzzles cannot be read back without.
    pub fn own(&self) -> Vec<Chosen> {
        let mut own = self.columns[self.named..].to_vec();
        for column in Column::OF_RULES.into_iter().filter(|it| self.needed.contains(it)) {
            match own.iter().position(|it| it.name.eq_ignore_ascii_case(column.name())) {
                Some(at) => own[at] = Chosen { replaces: Some(own[at].column), ..column.into() },
                None => own.push(column.into()),
            }
        }
        own
    }
}

/// Whether a column of the input says all that ours would.
fn says(plan: &Plan, column: Column) -> bool {
    let stated = &plan.options.variant;
    let is_stated = match column {
        Column::Rules => !stated.rules.rules.is_empty(),
        Column::Regions => stated.regions.is_some(),
        Column::Box => stated.boxes.is_some(),
        Column::Symbols => stated.symbols.is_some(),
        _ => false,
    };
    let role = Role::of(column.name());
    !is_stated && plan.fields.iter().any(|(name, own)| *own == role && plan.columns.contains(name))
}

fn columns_of(plan: &Plan) -> Vec<InputColumn> {
    let options = &plan.options;
    let own = |key, name: &str, source| InputColumn {
        key,
        chosen: Chosen { name: name.into(), ..Column::Kept(0).into() },
        source,
    };
    let named = options.fields.iter().enumerate();
    let mut all =
        Vec::from_iter(named.map(|(at, name)| own(ColumnKey::Named(at), name, Column::Kept(at))));
    if !options.all_fields {
        return all;
    }
    let boards =
        [(Column::Puzzle, plan.puzzle_columns()), (Column::Solution, plan.solution_columns())];
    let is_typed = match plan.format {
        InputFormat::Json | InputFormat::JsonLines | InputFormat::Npy => true,
        format => format == InputFormat::Parquet && !options.as_stored,
    };
    // A board that has no column, and is within none, gets one.
    let has_own_columns = plan.columns.len() > plan.partitions.len();
    let is_nested = |role| {
        has_own_columns && plan.fields.iter().any(|(name, it)| *it == role && !name.is_empty())
    };
    let lacks = |at: usize, role| boards[at].1.is_none() && !is_nested(role);
    let board = |board: Column, source| {
        let mut column = own(ColumnKey::Board(board), board.name(), source);
        column.chosen.holds = Some(board);
        column
    };
    all.extend(lacks(0, Role::Puzzle).then(|| board(Column::Puzzle, Column::Spelling)));
    let mut counts = HashMap::default();
    for (at, name) in plan.columns.iter().enumerate() {
        let source = Column::Kept(options.fields.len() + at);
        let earlier = *counts.entry(name).and_modify(|count| *count += 1).or_insert(0);
        let mut column = own(ColumnKey::Own(name.clone(), earlier), name, source);
        if let Some((held, Some(places))) =
            boards.iter().find(|it| it.1.as_ref().is_some_and(|it| it.contains(&at)))
        {
            column.chosen.holds = Some(*held);
            if places.len() == 1 {
                // A file without a header has only numbers for names.
                let is_numbered = *name == (at + 1).to_string();
                column = board(*held, source);
                column.chosen.name = if is_numbered { held.name() } else { name }.into();
            }
        }
        let is_held = |it: &Column| plan.fields.contains(&(name.clone(), Role::of(it.name())));
        column.chosen.holds = column.chosen.holds.or(Column::OF_SHAPES.into_iter().find(is_held));
        column.chosen.kind = if is_typed { Kind::Json } else { Kind::Text };
        all.push(column);
    }
    // In a table, solutions without a role are among the other columns.
    let is_unplaced = has_own_columns && plan.format != InputFormat::Line && !plan.solutions_follow;
    let is_among_others = is_unplaced && plan.field(Role::Solution).is_none();
    let has_apart = plan.has_solutions && lacks(1, Role::Solution) && !is_among_others;
    all.extend(has_apart.then(|| board(Column::Solution, Column::Label)));
    all
}
