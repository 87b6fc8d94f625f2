//! Rows of fields, with or without a header.

use memchr::memmem;

use super::{ByLine, puzzle_outside};
use crate::input::board::{Likeness, Written, boards_in, words};
use crate::input::plan::{Plan, Role};
use crate::input::record::{Draft, Field, Filer, Kept, Repr, Text};
use crate::input::text::{RawField, boundary, names::same_name, normalize, split};
use crate::input::{Flaw, InputFormat::Csv};

pub fn read(state: &mut ByLine, row: boundary::RawRow, line: u64, to: &mut Filer) {
    let plan = to.plan;
    let (delimiter, is_moved) = (plan.delimiter.unwrap_or(b','), !state.places.is_empty());
    let written = Vec::from_iter(split(row.content, delimiter));
    let moved = state.places.iter().map(|&at| written.get(at).copied().unwrap_or_default());
    let raw = Vec::from_iter(moved.chain(written.iter().skip(state.places.len()).copied()));
    let is_wide = raw.iter().skip(plan.fields.len()).any(|field| !field.bytes.is_empty());
    let is_short = plan.fields.iter().skip(raw.len()).any(|(name, _)| !name.is_empty());
    let fields = with_roles(&raw, is_wide || is_short, plan);
    let mut draft = Draft::read(line, &fields, plan);

    let names = || raw.iter().map(|field| normalize(field.bytes)).zip(&plan.fields);
    let is_header =
        || raw.len() == plan.fields.len() && names().all(|it| same_name(&it.0, &it.1.0));
    // A shift could put a solution, or a neighbour's digit, where the puzzle should be. And a comma
    // in a list of rules moves the rest of it out of its column.
    let has_rules = is_wide && draft.rules.first_stated().is_some();
    let is_fragile = draft.is_sound() && (has_rules || plan.field(Role::PuzzleCell).is_some());
    if is_comment(row.content, raw.len(), &draft, plan) {
        let Some(malformed) = puzzle_outside(row.content, line, plan) else { return };
        draft = malformed;
    } else if let Some(places) = order_under(row.content, plan) {
        return state.places = places;
    } else if !draft.is_sound() && (words::is_decoration(&normalize(row.content)) || is_header()) {
        return;
    } else if row.unclosed {
        draft.flaw = Some(Flaw::UnclosedQuote);
    } else if row.lines > 1 && has_swallowed(row.content, &draft, plan) {
        draft.flaw = Some(Flaw::Swallowed);
    } else if (is_wide || is_short) && (is_fragile || draft.puzzle.likeness == Likeness::Full) {
        draft.flaw = Some(Flaw::Fields { found: raw.len(), expected: plan.fields.len() });
    }
    let plain = to.file(draft, false);
    // The text is to stand under the first header.
    let text = is_moved.then(|| Vec::from_iter(raw.iter().map(|it| it.padded)).join(&delimiter));
    carry((text.as_deref().unwrap_or(row.whole), line), &raw, to);
    let is_padded = plan.options.keeps_bytes && raw.iter().any(|it| *it.untrimmed() != *it.bytes);
    if raw.len() == plan.fields.len() && !is_moved && !is_padded {
        state.stencils.learn((row.whole, line), plain, &fields, plan);
    }
}

/// In a row that is out of line with the header, any field may be any other.
fn with_roles<'a>(raw: &[RawField<'a>], is_misaligned: bool, plan: &'a Plan) -> Vec<Field<'a>> {
    let content = |at: usize| raw.get(at).copied().unwrap_or_default().content();
    let planned = (0..).zip(&plan.fields).map(|(at, it)| Field::new(&it.0, it.1, content(at)));
    let is_puzzle = |at: &usize| plan.fields.get(*at).is_some_and(|it| it.1 <= Role::Marks);
    let unplaced = (0..raw.len()).filter(|at| is_misaligned && !is_puzzle(at));
    planned.chain(unplaced.map(|at| Field::new("", Role::Unnamed, content(at)))).collect()
}

/// A row may start with `#`, as a name does, if it has a puzzle in its column or the header's
/// width.
fn is_comment(row: &[u8], width: usize, draft: &Draft, plan: &Plan) -> bool {
    let is_spaced = row.trim_ascii_start().starts_with(b"# ");
    let is_as_wide = width == plan.fields.len() && (draft.puzzle.cells > 0 || !is_spaced);
    let is_row = plan.field(Role::Puzzle) != Some(0) && (draft.is_sound() || is_as_wide);
    !is_row && words::is_comment(&normalize(row))
}

/// Whether a line within quotes would be a row with another puzzle, if the quotes were text.
fn has_swallowed(row: &[u8], draft: &Draft, plan: &Plan) -> bool {
    let Some(place) = plan.field(Role::Puzzle) else { return false };
    let fields = |line| Vec::from_iter(<[u8]>::split(line, |&byte| Some(byte) == plan.delimiter));
    let rows = boundary::lines(row).map(fields).filter(|it| it.len() >= plan.fields.len());
    let is_puzzle = |it: &Written| it.likeness == Likeness::Puzzle && it.content.is_ok();
    let boards = rows.flat_map(|fields| boards_in(fields[place], plan.spelling));
    boards.filter(is_puzzle).any(|it| it != draft.puzzle)
}

/// Whether some lines have a header under which the columns are not in these `places`.
pub fn reorders(text: &[u8], places: &[usize], plan: &Plan) -> bool {
    let order = |line| order_under(boundary::without_ending(line), plan);
    names_puzzle_column(text, plan)
        && boundary::lines(text).filter_map(order).any(|it| it != places)
}

fn names_puzzle_column(text: &[u8], plan: &Plan) -> bool {
    let column = plan.puzzle_columns().filter(|_| plan.format == Csv);
    let name = column.map_or("", |it| &plan.fields[it.start].0);
    let ends_word = |at: usize| !text.get(at + name.len()).is_some_and(u8::is_ascii_alphanumeric);
    name.contains(char::is_alphabetic) && memmem::find_iter(text, name).any(ends_word)
}

/// Where each column stands under a row that repeats the header. In the first order, it is empty.
fn order_under(row: &[u8], plan: &Plan) -> Option<Vec<usize>> {
    let delimiter = plan.delimiter.filter(|_| names_puzzle_column(row, plan))?;
    let names = Vec::from_iter(split(row, delimiter).map(|it| normalize(it.bytes)));
    let place = |(name, _): &(String, Role)| names.iter().position(|it| same_name(it, name));
    let places: Vec<_> = plan.fields.iter().map(place).collect::<Option<_>>()?;
    let is_order = names.len() == places.len() && (0..names.len()).all(|at| places.contains(&at));
    is_order.then(|| if places.is_sorted() { Vec::new() } else { places })
}

/// Gives the last record its text and its fields.
pub fn carry((text, line): Text, raw: &[RawField], to: &mut Filer) {
    to.carry((text, line), |slot| {
        let field = slot.place.and_then(|at| raw.get(at).copied()).unwrap_or_default();
        Kept::new(Repr::Text, if slot.keeps_bytes { field.untrimmed() } else { field.content() })
    });
    let filled = raw.iter().rposition(|it| !it.bytes.is_empty()).map_or(0, |at| at + 1);
    let late = (to.plan.own_columns + 1..=filled).filter(|_| to.plan.options.all_fields);
    to.records.late_columns.extend(late.map(|number| (line, number.to_string())));
}
