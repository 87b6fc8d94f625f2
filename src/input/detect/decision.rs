//! Looking at ever more of a text, until a plan explains it or it is clear that none will.

use super::document::Opening;
use super::preamble::Line;
use super::trial::Trial;
use super::{refusal, text};
use crate::input::bytes::{Contents, Edge};
use crate::input::error::{DOCUMENT_LIMIT, RECORD_LIMIT, ReadError, ReadErrorKind};
use crate::input::options::{InputFormat, ReadOptions};
use crate::input::plan::{Layout, Plan, Syntax};
use crate::input::text::boundary::count_lines;

/// How much of a file is looked at first.
const SAMPLED_BYTES: usize = 256 << 10;
/// So many small boards on a pipe are not the rows of a large one.
const MOST_ROWS: usize = 25;

/// `None` means that more text may yet show a puzzle.
type Decision = Option<Result<Trial, ReadError>>;

pub fn decide(
    contents: &mut Contents,
    base: &Plan,
    options: &ReadOptions,
) -> Result<Trial, ReadError> {
    let decide = |text: &[u8], edge| match edge {
        Edge::Pause if options.waits => None,
        Edge::Pause => try_text(text, edge, base).filter(|decision| match decision {
            Ok(trial) => is_clear_on_pipe(trial, options),
            Err(_) => refusal::of_binary(text, false).is_some(),
        }),
        _ => try_text(text, edge, base),
    };
    let decision = contents.look(SAMPLED_BYTES, DOCUMENT_LIMIT + RECORD_LIMIT, decide)?;
    decision.unwrap_or_else(|| Err(refusal::no_puzzle(contents.text(), base)))
}

fn try_text(text: &[u8], edge: Edge, base: &Plan) -> Decision {
    let whole = &text[..edge.whole_lines(text)];
    let opening = Opening::of(text, base.options.format);
    let trial = match &opening {
        Some(opening) => try_document(opening, text, edge, base)?,
        None => text::best(whole, edge, base),
    };
    // Some clauses for a SAT solver would pass for rows.
    let is_formula = Line::all(whole).take(100).any(|line| refusal::is_clause(&line.text()));
    if let Some(error) = refusal::of_binary(text, has_puzzles(&trial)) {
        return Some(Err(error));
    } else if is_formula || !has_puzzles(&trial) && refusal::is_cell_list(text) {
        return Some(Err(refusal::no_puzzle(text, base)));
    }
    // A header or a key may name the puzzles, though none of them is sound.
    let is_named = |trial: &Trial| match trial.plan.layout {
        Layout::Table(..) => edge == Edge::End || !trial.records.is_empty(),
        _ => {
            trial.plan.format() == InputFormat::Json
                && opening.as_ref().is_some_and(|it| it.is_sure)
        }
    };
    match trial {
        Ok(trial) if trial.score() == 0 && !is_named(&trial) => {}
        decided => return Some(decided),
    }
    (text.len() >= RECORD_LIMIT).then(|| match 2 * whole.len() < text.len() {
        true => Err(ReadError::too_long().at(count_lines(whole) + 1)),
        false => Err(refusal::no_puzzle(text, base)),
    })
}

/// What only may be JSON competes with the other formats of text.
fn try_document(opening: &Opening, text: &[u8], edge: Edge, base: &Plan) -> Decision {
    let as_text = || text::best(&text[..edge.whole_lines(text)], edge, base);
    let may_go_on = opening.syntax == Syntax::Json || text.len() < RECORD_LIMIT;
    match opening.best(text, edge, base).transpose() {
        Some(trial) if opening.is_sure || has_puzzles(&trial) => Some(trial),
        Some(Err(error)) if error.kind() == ReadErrorKind::Limit => Some(Err(error)),
        Some(trial) => Some(Trial::best([trial, as_text()].into_iter())),
        None if edge == Edge::More => (!may_go_on).then(|| Err(refusal::no_puzzle(text, base))),
        None => (!opening.is_sure).then(as_text),
    }
}

fn has_puzzles(trial: &Result<Trial, ReadError>) -> bool {
    trial.as_ref().is_ok_and(|it| !it.records.lines().is_empty())
}

/// Whether a pipe that has paused has shown enough. Its writer may be waiting for an answer.
fn is_clear_on_pipe(trial: &Trial, options: &ReadOptions) -> bool {
    let may_go_on = matches!(trial.plan.syntax, Syntax::Lines(_) | Syntax::Grids(_));
    let too_few = match trial.plan.size() {
        ..9 if may_go_on => MOST_ROWS,
        _ => usize::from(may_go_on && options.needs_whole_records()),
    };
    trial.records.lines().len() > too_few
}
