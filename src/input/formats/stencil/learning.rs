//! Taking a plain record apart into what stays the same and what may differ.

use std::ops::Range;

use super::Stencil;
use super::parts::{CellMap, FreeText, Varying};
use crate::grid::Grid;
use crate::input::InputFormat::{Csv, JsonLines, Line};
use crate::input::plan::{Plan, Role, Slot};
use crate::input::record::{Field, Plain, Text};
use crate::input::text::{boundary::count_lines, range_in};

/// A longer number might be a damaged board.
const LONGEST_NUMBER: usize = 17;

/// A part of a model, with its place in it.
type Placed = (Range<usize>, Varying);

pub fn stencil((text, line): Text, plain: Plain, fields: &[Field], plan: &Plan) -> Option<Stencil> {
    let text = Some(text).filter(|it| it.ends_with(b"\n") && !it.contains(&0))?;
    let place = |field: &Field| range_in(text, &field.text);
    let within = |role| fields.iter().find(|it| it.role == role).and_then(place);
    let (range, cells) = find(text, within(Role::Puzzle), &plain.puzzle)?;
    let mut parts = vec![(range, Varying::Puzzle(cells))];
    if let Some(solution) = &plain.solution {
        let (range, cells) = find(text, within(Role::Solution), solution)?;
        parts.push((range, Varying::Solution(CellMap { is_full: true, ..cells })));
    }
    let boards = Vec::from_iter(parts.iter().map(|it| it.0.clone()));
    for (range, role) in fields.iter().filter_map(|it| Some((place(it)?, it.role))) {
        let has_board = boards.iter().any(|it| it.start < range.end && range.start < it.end);
        match role {
            // Under any name, other cells might not count as a board.
            Role::Other | Role::Remark if has_board => return None,
            _ if has_board || role <= Role::Symbols => {}
            _ => parts.extend(parts_of_field(text, range, role, plan)),
        }
    }
    if plan.format == Line && fields.is_empty() && boards[0].len() == 81 {
        parts.extend(parts_beside(text, &boards, plan));
    }
    parts.sort_by_key(|it| it.0.start);

    let part_of = |field| parts.iter().position(|it| Some(&it.0) == place(field).as_ref());
    let slot = |slot: &Slot| match slot.constant {
        None => part_of(fields.get(slot.place.filter(|_| plan.delimiter.is_some())?)?),
        Some(_) => Some(0),
    };
    let has_late_fields = plan.options.all_fields && fields.len() > plan.own_columns;
    let slots = Option::from_iter(plan.carried.iter().map(slot)).filter(|_| !has_late_fields)?;
    let (mut done, mut steps) = (0, Vec::new());
    for (range, part) in parts {
        steps.push((text.get(done..range.start)?.into(), part));
        done = range.end;
    }
    let (has_solution, end) = (plain.solution.is_some(), text[done..].into());
    let (lines, lines_before) = (count_lines(text), plain.line - line);
    Some(Stencil { parts: steps, end, has_solution, slots, lines, lines_before })
}

/// A field may be other words if it is plain where it ends. Otherwise only its numbers may differ.
fn parts_of_field(text: &[u8], range: Range<usize>, role: Role, plan: &Plan) -> Vec<Placed> {
    let (is_quoted, next) = (text[..range.start].ends_with(b"\""), text.get(range.end));
    let is_json = plan.format == JsonLines;
    let stop = match plan.delimiter {
        _ if is_json => is_quoted.then_some(b'\\'),
        _ if is_quoted && plan.format == Csv => Some(b'"'),
        delimiter => delimiter.filter(|&it| it != b' ' && next != Some(&b' ')),
    };
    if let Some(stop) = stop {
        return vec![words(range, (stop, 0), role, plan)];
    }
    let runs = text[range].chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let numbers = runs.filter(|run| run[0].is_ascii_digit() && run.len() <= LONGEST_NUMBER);
    let most = |run: &[u8]| if is_json { LONGEST_NUMBER } else { run.len() };
    numbers.filter_map(|run| Some((range_in(text, run)?, Varying::Number(most(run))))).collect()
}

/// The text before and after the boards of a line, where a separator sets it off.
fn parts_beside(text: &[u8], boards: &[Range<usize>], plan: &Plan) -> Vec<Placed> {
    let start = boards.iter().map(|it| it.start).min().unwrap_or(0);
    let end = boards.iter().map(|it| it.end).max().unwrap_or(0);
    let is_separator = |byte: &&u8| b" \t,;".contains(byte);
    let before = text[..start.saturating_sub(1)].trim_ascii_end().len();
    let skips = |stop| memchr::memchr_iter(stop, &text[..before]).count();
    let stop = text[before..start].first().filter(is_separator).filter(|_| before > 0);
    let first = stop.map(|&stop| words(0..before, (stop, skips(stop)), Role::Unnamed, plan));
    let after = text[end..].split_first().filter(|it| is_separator(&it.0));
    let after = after.and_then(|it| range_in(text, it.1.trim_ascii())).filter(|it| !it.is_empty());
    first.into_iter().chain(after.map(|it| words(it, (b'\n', 0), Role::Unnamed, plan))).collect()
}

fn words(range: Range<usize>, (stop, skips): (u8, usize), role: Role, plan: &Plan) -> Placed {
    let (is_first, is_short) = (range.start == 0, role == Role::Unnamed && plan.options.solutions);
    (range, Varying::Text(FreeText { stop, skips, role, is_first, is_short }))
}

/// Where the cells of `grid` are and how they are written, if they are there just once.
fn find(text: &[u8], within: Option<Range<usize>>, grid: &Grid) -> Option<(Range<usize>, CellMap)> {
    b".0_-*xX".iter().find_map(|&blank| {
        let is_cell = |&at: &usize| text[at] == blank || text[at].is_ascii_digit();
        let places = Vec::from_iter(within.clone().unwrap_or(0..text.len()).filter(is_cell));
        let symbols = Vec::from_iter(places.iter().map(|&at| text[at]));
        let wanted = grid.to_ascii(blank);
        let mut matches = symbols.windows(81).zip(places.windows(81)).filter(|it| *it.0 == wanted);
        let (_, places) = matches.next().filter(|_| matches.next().is_none())?;
        let range = places[0]..places[80] + 1;
        let places = Box::new(std::array::from_fn(|cell| places[cell] - range.start));
        let mut model: Box<[u8]> = text[range.clone()].into();
        places.iter().for_each(|&at| model[at] = 0);
        Some((range, CellMap { model, places, blank, is_full: grid.clue_count() == 81 }))
    })
}
