//! One puzzle a line, with any text around it.

use super::by_line::{ByLine, Row};
use super::text_line::{REACH, TextLine, add_comment, add_fact, puzzle_outside};
use crate::input::board::words::{is_comment, is_decoration};
use crate::input::fault::Flaw;
use crate::input::plan::{Plan, Role, announces_solution};
use crate::input::record::{Draft, Field, Records};
use crate::input::text::{RawField, boundary, names::stem, normalize, offset_in, split};

pub fn read(state: &mut ByLine, row: Row, plan: &Plan, records: &mut Records) {
    records.open.take_if(|last| row.line - last.line > REACH);
    let text = normalize(row.content);
    let Some(mut draft) = record_on(state, row, &text, plan, records) else { return };
    let is_announced = std::mem::take(&mut state.is_announced);
    let is_announced = is_announced || draft.puzzle.blanks < plan.size() && announces(&text);
    let is_lone_grid = draft.puzzle.blanks == 0 && !draft.has_solution() && !plan.are_full;
    let has_pairs = plan.has_solutions && plan.delimiter.is_some() && !plan.solutions_follow;
    draft
        .refuse_if(is_lone_grid && (has_pairs || text.starts_with([',', ';'])), Flaw::OnlySolution);
    draft.rules.mentioned |= state.mentioned;
    let Some(draft) = draft.join(row.whole, is_announced, plan, records) else { return };
    let (plain, fields) = (records.push_open(draft, plan), columns(row.content, plan));
    super::table::carry((row.whole, row.line), &fields, plan, records);
    // Bars part rules too.
    if !plan.solutions_follow && !row.content.contains(&b'|') {
        let fields =
            Vec::from_iter(fields.iter().map(|it| Field::new("", Role::Unnamed, it.bytes)));
        state.stencils.learn((row.whole, row.line), plain, &fields, plan);
    }
}

/// The board on a line, or the malformed record that it is. Other lines may add to the one above.
fn record_on(
    state: &mut ByLine,
    row: Row,
    text: &str,
    plan: &Plan,
    to: &mut Records,
) -> Option<Draft> {
    // The judges of programming contests close their input with `end`.
    let is_end = text.trim().eq_ignore_ascii_case("end");
    if is_end || is_decoration(text) && text.trim().len() != plan.spelling.cells() {
        return None;
    } else if is_comment(text) {
        add_comment(text, plan, to);
        return puzzle_outside(text.as_bytes(), row.line, plan);
    }
    match TextLine::read(Draft::blank(row.line, plan), text, plan) {
        TextLine::Board(draft) => Some(draft),
        _ if plan.repeated_title == Some(stem(text)) => None,
        TextLine::Fact(fact) => {
            state.is_announced = fact.1.is_empty() && announces(text);
            let is_taken = to.amend(row.whole, plan, &|last| add_fact(last, fact, plan));
            let mut alone = Draft::default();
            add_fact(&mut alone, fact, plan);
            let rule = alone.rules.first_stated().filter(|_| !is_taken && plan.heeds_rules())?;
            Some(Draft::of_flaw(row.line, Flaw::RuleApart(rule), row.content))
        }
        TextLine::Text(_) if announces(text) => {
            state.is_announced = text.split_whitespace().count() < 4;
            None
        }
        TextLine::Text(draft) => Some(draft),
    }
}

fn announces(text: &str) -> bool {
    text.contains(char::is_lowercase) && announces_solution(text) || text.contains("SOL")
}

/// The fields of a line, if any are carried.
fn columns<'a>(line: &'a [u8], plan: &Plan) -> Vec<RawField<'a>> {
    let delimiter = plan.delimiter.filter(|_| !plan.carried.is_empty());
    let mut fields = Vec::from_iter(delimiter.into_iter().flat_map(|it| split(line, it)));
    // Words that are only parted by spaces are free text, which the last column takes whole.
    if delimiter == Some(b' ') && (1..fields.len()).contains(&plan.own_columns) {
        let rest = &line[offset_in(line, fields[plan.own_columns - 1].padded)..];
        fields.splice(plan.own_columns - 1.., [RawField::bare(rest.trim_ascii())]);
    }
    fields
}

/// How many bytes of some whole lines come before a puzzle to which later lines may yet belong.
pub fn finished(text: &[u8], plan: &Plan) -> usize {
    let mut start = text.len();
    for _ in 0..=REACH {
        let above = boundary::without_ending(&text[..start]);
        start = boundary::line_start(above, above.len());
        let line = normalize(&above[start..]);
        let is_open = match TextLine::read(Draft::blank(0, plan), &line, plan) {
            TextLine::Board(draft) if draft.is_sound() && !is_comment(&line) => {
                draft.puzzle.blanks > 0
                    && !(plan.solutions_follow && draft.puzzle.is_like_solution())
            }
            _ => false,
        };
        if is_open || start == 0 {
            return start;
        }
    }
    text.len()
}
