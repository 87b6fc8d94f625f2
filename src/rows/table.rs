//! The input's own table, with columns of ours.

use super::column::{Column, Kind, Schema};
use super::selection::{Chosen, ColumnError, find};

/// `table` with the columns named in `added`. Each takes the place of what it stands for there.
pub fn with_added(
    mut table: Vec<Chosen>,
    added: &[String],
    schema: &Schema,
    has_candidates: bool,
) -> Result<Vec<Chosen>, ColumnError> {
    let offered: Vec<Chosen> = schema.offered().into_iter().map(Chosen::from).collect();
    for name in added {
        let mut ours =
            find(&offered, name).ok_or_else(|| ColumnError::unknown(name, &offered))?.clone();
        let has_sources = table.iter().any(|it| it.holds == Some(ours.column));
        if ours.column == Column::Puzzle && !has_sources {
            let cause =
                "the puzzle is nested in another column, so --add cannot replace it; use --keep";
            return Err(ColumnError(cause.into()));
        }
        let is_replaced = |it: &Chosen| match has_sources {
            true => it.holds == Some(ours.column),
            false => it.name.eq_ignore_ascii_case(&ours.name),
        };
        let places: Vec<_> = (0..table.len()).filter(|&at| is_replaced(&table[at])).collect();
        let Some(&first) = places.first() else {
            table.push(ours);
            continue;
        };
        if let [only] = places[..] {
            let Chosen { name, is_path, column, .. } = table[only].clone();
            ours = Chosen { name, is_path, ..ours };
            if has_sources {
                // What could not be read stays, so the column holds any text.
                (ours.kind, ours.replaces) = (Kind::Text, Some(column));
            }
        }
        if ours.column == Column::Puzzle && has_candidates {
            (ours.column, ours.kind) = (Column::Candidates, Kind::Text);
        }
        table.splice(first..first + places.len(), [ours]);
    }
    Ok(table)
}
