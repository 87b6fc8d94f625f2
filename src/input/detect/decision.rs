//! Looking at ever more of a text, until a plan explains it or it is clear that none will.

use super::{Line, Trial, document, refusal, text};
use crate::input::plan::{Layout, Plan};
use crate::input::{DOCUMENT_LIMIT, RECORD_LIMIT, ReadError, ReadErrorKind, Result};
use crate::input::{Edge, bytes::Contents, text::boundary::count_lines};
use crate::variant::notation::is_one_string;

/// How much of a file is looked at first.
const SAMPLED_BYTES: usize = 256 << 10;
/// So many small boards on a pipe are not the rows of a large one.
const MOST_ROWS: usize = 25;

/// Decides as early as it can, since a pipe that pauses may be waiting for an answer. `needs_more`
/// says that the answer to a record depends on the lines below it.
pub fn decide(contents: &mut Contents, base: &Plan, needs_more: bool) -> Result<Trial> {
    let alone = |layout| Plan { layout, is_size_open: true, ..base.clone() };
    if base.is_size_open {
        return Ok(Trial::of_text(contents.peek(RECORD_LIMIT)?, alone(Layout::Lines(None))));
    }
    let decide = |text: &[u8], edge| {
        if base.options.format.is_none() && is_one_string(text, edge == Edge::End) {
            return (edge == Edge::End).then(|| Ok(Trial::of_text(text, alone(Layout::None))));
        }
        let too_few = |plan: &Plan| match plan.size() {
            ..9 if plan.is_loose_text() => MOST_ROWS,
            _ => usize::from(plan.is_loose_text() && needs_more),
        };
        let decision =
            (edge != Edge::Pause || !base.options.waits).then(|| try_text(text, edge, base))??;
        let is_clear = decision.as_ref().is_ok_and(|it| it.boards.len() > too_few(&it.plan));
        let is_binary = || decision.is_err() && refusal::of_binary(text, false).is_some();
        (edge != Edge::Pause || is_clear || is_binary()).then_some(decision)
    };
    let decision = contents.look(SAMPLED_BYTES, DOCUMENT_LIMIT + RECORD_LIMIT, decide)?;
    decision.unwrap_or_else(|| Err(refusal::no_puzzle(contents.text(), base)))
}

/// The best trial of any format, or `None` if more text may yet show a puzzle.
fn try_text(text: &[u8], edge: Edge, base: &Plan) -> Option<Result<Trial>> {
    let (whole, opening) = (edge.whole_lines(text), document::opening(text, edge, base));
    let (as_text, none) =
        (|| text::best(whole, edge, base), || Err(refusal::no_puzzle(text, base)));
    let (is_sure, is_long) = (opening.as_ref().is_some_and(|it| it.1), text.len() >= RECORD_LIMIT);
    let has_puzzles = |trial: &Result<Trial>| trial.as_ref().is_ok_and(|it| !it.boards.is_empty());
    // What only may be JSON competes with the other formats of text.
    let trial = match opening.map(|(it, _)| (document::best(text, edge, &it), it.is_json())) {
        None => as_text(),
        Some((Some(trial), _)) if is_sure || has_puzzles(&trial) => trial,
        Some((Some(Err(error)), _)) if error.kind() == ReadErrorKind::Limit => Err(error),
        Some((Some(trial), _)) => Trial::best([trial, as_text()]),
        Some((None, is_json)) if !is_json && edge == Edge::More && is_long => none(),
        Some((None, _)) => (!is_sure && edge != Edge::More).then(as_text)?,
    };
    // Some clauses for a SAT solver would pass for rows.
    let is_formula = Line::all(whole).take(100).any(|line| refusal::is_clause(&line.text()));
    // A header or a key may name the puzzles, though none of them is sound.
    let is_named = |trial: &Trial| match trial.plan.layout {
        Layout::Table(..) => edge == Edge::End || !trial.records.is_empty(),
        _ => trial.plan.is_json() && is_sure,
    };
    let too_long = || ReadError::too_long().at(count_lines(whole) + 1);
    match refusal::of_binary(text, has_puzzles(&trial)) {
        Some(error) => Some(Err(error)),
        _ if is_formula || !has_puzzles(&trial) && refusal::is_cell_list(text) => Some(none()),
        _ if trial.as_ref().map_or(true, |it| it.score() > 0 || is_named(it)) => Some(trial),
        _ if is_long && 2 * whole.len() < text.len() => Some(Err(too_long())),
        _ => is_long.then(none),
    }
}
