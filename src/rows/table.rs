//! The input's own table, with columns of ours.

use super::column::{Column, Kind, Schema};
use super::selection::{Chosen, ColumnError, find};

/// `table` with the columns named in `added`. A puzzle, its shapes or a solution take
/// the place of what they were read from.
pub fn with_added(
    mut table: Vec<Chosen>,
    added: &[String],
    schema: &Schema,
    has_candidates: bool,
) -> Result<Vec<Chosen>, ColumnError> {
    let available: Vec<Chosen> = schema.available().into_iter().map(Chosen::from).collect();
    for name in added {
        let mut ours =
            find(&available, name).ok_or_else(|| ColumnError::unknown(name, &available))?.clone();
        let has_sources = table.iter().any(|it| it.holds == Some(ours.column));
        if ours.column == Column::Puzzle && !has_sources {
            let cause =
                "the puzzle is nested in another column, so --add cannot replace it; use --keep";
            return Err(ColumnError(cause.into()));
        }
        // The user's column of that name stays, unless it is what ours was read from.
        let is_same = |it: &Chosen| it.holds == Some(ours.column) || it.column == ours.column;
        let places = Vec::from_iter((0..table.len()).filter(|&at| is_same(&table[at])));
        let mut free = ours.name.clone();
        while find(&table, &free).is_some() {
            free.insert_str(0, "input_");
        }
        let is_in_the_way =
            |it: &&mut Chosen| it.name.eq_ignore_ascii_case(&ours.name) && !is_same(it);
        if let Some(theirs) = table.iter_mut().find(is_in_the_way).filter(|_| places.len() != 1) {
            theirs.name = free;
        }
        let Some(&first) = places.first() else {
            table.push(ours);
            continue;
        };
        if let [only] = places[..] {
            let Chosen { name, column, .. } = table[only].clone();
            ours = Chosen { name, ..ours };
            if has_sources {
                // What could not be read stays, so the column holds any text.
                (ours.kind, ours.replaces) = (Kind::Text, Some(column));
            }
        }
        if ours.column == Column::Puzzle && has_candidates {
            (ours.column, ours.kind) = (Column::Candidates, Kind::Text);
        }
        places[1..].iter().rev().for_each(|&at| drop(table.remove(at)));
        table[first] = ours;
    }
    Ok(table)
}
