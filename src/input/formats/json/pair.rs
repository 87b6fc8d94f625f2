//! Pairing the solutions in an object or an array with its puzzles.

use std::mem;

use super::found::Found;
use super::keys::{Keys, Part, is_message};
use crate::input::boards::array;
use crate::input::boards::sighting::{Likeness, SHORTEST_BOARD};
use crate::input::text::json::JsonValue;
use crate::input::text::names::{Role, is_tally};

/// With more full grids than this beside one puzzle, a list is no row.
const MOST_LABELS: usize = 3;

/// A part, and the column of what was found in it.
pub struct Searched<'v> {
    pub part: Part<'v>,
    pub found: Vec<Found<'v>>,
}

/// What stands under the name of a solution. For `one_puzzle`, that is one at most.
pub fn labels<'v>(keys: &Keys, part: &Part<'v>, one_puzzle: bool) -> Vec<Found<'v>> {
    let value = part.value;
    if value.is_scalar() || array::is_board(value) || array::is_stump(value) {
        let is_count = value.is_scalar() && is_tally(&value.text());
        let is_sure = keys.is_label(part) || part.role == Role::Solution && !is_count;
        let label = if is_sure { Some(Found::read(value)) } else { Found::sight(value) };
        return Vec::from_iter(label);
    }
    let mut column: Vec<_> = value.elements().map(Found::read).collect();
    if one_puzzle {
        column.sort_by_key(|label| label.seen.likeness != Likeness::Full);
        column.truncate(1);
    }
    let is_label = |it: &Found| {
        let is_damaged = it.seen.has_cells() && it.seen.length >= SHORTEST_BOARD;
        it.seen.is_like_solution() || part.role == Role::Solution && is_damaged
    };
    if column.iter().any(is_label) { column } else { Vec::new() }
}

/// Moves each column of solutions to the column of puzzles before it, or else to the first.
/// A named solution that has no puzzle stays, as an orphan.
pub fn pair<'v>(keys: &Keys, holder: JsonValue<'v>, branches: &mut [Searched<'v>], is_list: bool) {
    let all = || branches.iter().flat_map(|branch| &branch.found);
    let best = all().map(|found| found.seen.likeness).min();
    let (owners, mut others): (Vec<_>, Vec<_>) =
        (0..branches.len()).partition(|&at| has_puzzles(&branches[at].found, best, is_list));
    let unnamed = others.iter().filter(|&&at| !branches[at].found.is_empty()).count();
    let is_one_table = owners.len() == 1 && (!is_list || unnamed <= MOST_LABELS);
    others.sort_by_key(|&at| branches[at].part.role);
    for at in others {
        let owner = owners.get(owners.partition_point(|&owner| owner < at).saturating_sub(1));
        let mut puzzles = owner.map_or(Vec::new(), |&owner| mem::take(&mut branches[owner].found));
        let Searched { part, found } = &mut branches[at];
        if part.role.is_solution() {
            let mut column = labels(keys, part, puzzles.len() == 1).into_iter();
            puzzles.iter_mut().zip(column.by_ref()).for_each(|(it, label)| it.add(part, &label));
            for label in column.filter(|label| label.seen.has_cells()) {
                let record = if label.record.at == part.value.at { holder } else { label.record };
                found.push(label.orphaned(record));
            }
        } else if found.len() == puzzles.len() && (is_one_table || answers(part, found, &puzzles)) {
            puzzles.iter_mut().zip(found.drain(..)).for_each(|(it, other)| it.add(part, &other));
        }
        if let Some(&owner) = owner {
            branches[owner].found = puzzles;
        }
    }
}

/// Whether a column is of puzzles, where the one that is most like a puzzle is `best`.
fn has_puzzles(column: &[Found], best: Option<Likeness>, is_list: bool) -> bool {
    let is_label = |found: &Found| match (found.seen.likeness, found.seen.board) {
        _ if found.is_orphan() => !is_list,
        (likeness, _) if !found.is_bare() || Some(likeness) == best => false,
        (Likeness::Scrap, Err(_)) => is_list && found.is_stump_of_label(),
        (likeness, _) => likeness != Likeness::Puzzle,
    };
    let is_spoilt = |found: &Found| found.seen.likeness == Likeness::Scrap;
    let is_labels =
        column.iter().any(is_label) && column.iter().all(|it| is_label(it) || is_spoilt(it));
    !column.is_empty() && !is_labels
}

/// Whether a part is the answer to the one puzzle before it, among others.
fn answers(part: &Part, found: &[Found], puzzles: &[Found]) -> bool {
    let ([label], [puzzle]) = (found, puzzles) else { return false };
    let boards = label.seen.board.ok().zip(puzzle.seen.board.ok());
    let solves = boards.is_some_and(|(label, puzzle)| label.givens().solves(&puzzle.givens()));
    puzzle.label.is_none() && (solves || is_message(part.value))
}
