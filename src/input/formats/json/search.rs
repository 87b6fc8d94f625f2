//! Finding the records in JSON values of any shape.
//!
//! An object whose key names a puzzle is one record. In any other object or array each part is a
//! column of what was found in it, and a column of solutions is paired with one of puzzles.

use super::found::Found;
use super::keys::{Keys, Part, is_message};
use super::pair::{Searched, labels, pair};
use crate::input::boards::sighting::Likeness;
use crate::input::fault::Flaw;
use crate::input::text::json::{JsonValue, Member};
use crate::input::text::names::Role;
use crate::input::text::words::is_digits;

/// The records in a member of a container that is not searched whole.
pub fn search_member<'v>(keys: &'v Keys, member: Member<'v>, is_listed: bool) -> Vec<Found<'v>> {
    let (value, options) = (member.value, &keys.options);
    let mut all = match (Found::keyed(member), keys.nested(value, &options.puzzle_column)) {
        (Some(found), _) => return vec![found],
        (None, Some(puzzle)) => {
            vec![Found { record: value, is_named: true, ..Found::read(puzzle) }]
        }
        (None, None) => search(keys, value, is_listed),
    };
    if let ([only], true) = (&mut all[..], value.is_object()) {
        only.outer = Some(value).filter(|_| only.record.at != value.at);
        if let Some(label) = keys.nested(value, &options.solution_column) {
            (only.label, only.account.label) = (Some(label), Some(Found::read(label).seen.board));
        }
    }
    all
}

/// The records in `value`, in order. `is_listed` says that it stands in a list.
fn search<'v>(keys: &'v Keys, value: JsonValue<'v>, is_listed: bool) -> Vec<Found<'v>> {
    let board = Found::sight(value);
    if board.is_some() || value.is_scalar() {
        return Vec::from_iter(board);
    }
    if value.is_object() && value.members().next().and_then(Found::keyed).is_some() {
        let found = |it: Member<'v>| {
            Found::keyed(it).unwrap_or_else(|| Found::read(it.key.unwrap_or(it.value)))
        };
        return value.members().map(found).collect();
    }
    let parts: Vec<_> = keys.parts(value).collect();
    let named = parts.iter().filter(|part| part.role >= Role::MaybePuzzle && part.is_field());
    let sighted = named.filter_map(|part| Some((part.role, Found::sight(part.value)?)));
    match sighted.rev().max_by_key(|(role, _)| *role) {
        Some((_, puzzle)) => vec![record(keys, value, puzzle, &parts)],
        None => gather(keys, value, parts, is_listed),
    }
}

/// The record that `holder` is, given its puzzle.
fn record<'v>(
    keys: &'v Keys,
    holder: JsonValue<'v>,
    puzzle: Found<'v>,
    parts: &[Part<'v>],
) -> Found<'v> {
    let own = puzzle.record.at;
    let mut found = Found { record: holder, is_named: true, ..puzzle };
    let others = || parts.iter().filter(|part| part.value.at != own);
    for role in [Role::Solution, Role::MaybeSolution] {
        for part in others().filter(|part| part.role == role) {
            labels(keys, part, true).iter().for_each(|label| found.add(part, label));
        }
    }
    if keys.label.is_some() {
        found.account.label.get_or_insert(Err(Flaw::Missing));
    }
    let is_chosen = keys.options.puzzle_column.is_some();
    let counts = |it: &&Found| !is_chosen || it.seen.likeness != Likeness::Puzzle;
    for part in others() {
        found.account.add_rule(part.rule(true));
        if part.role >= Role::Unknown && part.value.bytes.len() > 81 {
            search(keys, part.value, false)
                .iter()
                .filter(counts)
                .for_each(|it| found.add(part, it));
        }
    }
    found
}

/// The records in an object or an array, none of whose keys names a board.
fn gather<'v>(
    keys: &'v Keys,
    holder: JsonValue<'v>,
    parts: Vec<Part<'v>>,
    is_listed: bool,
) -> Vec<Found<'v>> {
    let spoilt = parts.iter().position(|part| part.role == Role::Puzzle && part.is_field());
    // pandas writes a list as an object with numbers for keys.
    let is_list = parts.iter().all(|part| part.name.as_deref().is_none_or(is_digits));
    let takes_fields = spoilt.is_none() && keys.options.puzzle_column.is_none();
    let find = |part: &Part<'v>| {
        let is_open = takes_fields || part.name.is_none() || !part.is_field();
        if is_open && part.role >= Role::Unknown {
            search(keys, part.value, is_list)
        } else {
            Vec::new()
        }
    };
    let mut columns: Vec<_> = parts.iter().map(find).collect();
    if let Some(spoilt) = spoilt.filter(|_| columns.iter().all(Vec::is_empty)) {
        return vec![record(keys, holder, Found::read(parts[spoilt].value), &parts)];
    }
    if !is_list && !columns.iter().flatten().all(Found::is_side_array) {
        columns.iter_mut().for_each(|column| column.retain(|found| !found.is_side_array()));
    }
    let rules = parts.iter().zip(&columns).filter_map(|(part, found)| part.rule(found.is_empty()));
    let rule = rules.max_by_key(|rule| rule.is_certain);
    let mut branches: Vec<_> =
        parts.into_iter().zip(columns).map(|(part, found)| Searched { part, found }).collect();
    let is_idle = |it: &&Searched| {
        it.found.is_empty() && !it.part.role.is_solution() && !is_message(it.part.value)
    };
    let idle: Vec<_> = branches.iter().filter(is_idle).map(|branch| branch.part.value).collect();
    pair(keys, holder, &mut branches, is_list);

    let is_own =
        |branch: &Searched| branch.found.iter().any(|it| it.record.at == branch.part.value.at);
    let holds_records = branches.iter().any(is_own);
    let mut all: Vec<_> = branches.into_iter().flat_map(|branch| branch.found).collect();
    all.iter_mut().for_each(|found| found.account.add_rule(rule));
    // A row has an id, a level or a solution beside its one puzzle.
    let is_remark = |value: &JsonValue| {
        let has_letter = value.bytes.iter().any(u8::is_ascii_alphabetic);
        value.bytes[0].is_ascii_digit() || has_letter && (is_listed || holder.is_object())
    };
    let is_row = |only: &Found| !is_list || only.label.is_some() || idle.iter().any(is_remark);
    match &mut all[..] {
        _ if !holds_records || is_message(holder) => {}
        [only] if only.is_bare() && is_row(only) => only.record = holder,
        // What stands among records, and is none, has lost its puzzle.
        _ if is_list => all.extend(idle.into_iter().map(Found::read)),
        _ => {}
    }
    all.sort_by_key(|found| found.record.at);
    all
}
