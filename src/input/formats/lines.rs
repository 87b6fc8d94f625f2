//! One puzzle a line, with any text around it.

use super::ByLine;
use super::text_line::{REACH, TextLine, add_fact, read_comment};
use crate::input::board::words::{is_comment, is_decoration};
use crate::input::plan::{Plan, Role, announces_solution};
use crate::input::record::{Draft, Field, Filer};
use crate::input::text::{RawField, boundary, boundary::RawRow, names::stem, normalize, offset_in};
use crate::input::{Flaw, text::split};

pub fn read(state: &mut ByLine, row: RawRow, line: u64, to: &mut Filer) {
    to.records.above.open.take_if(|last| line - last.line > REACH);
    let (text, plan) = (normalize(row.content), to.plan);
    let Some(mut draft) = record_on(row, line, &text, to) else { return };
    to.records.above.is_announced |= draft.puzzle.blanks < plan.size() && announces(&text);
    let is_lone_grid = draft.puzzle.blanks == 0 && draft.solutions.is_empty() && !plan.are_full;
    let has_pairs = plan.has_solutions && plan.delimiter.is_some() && !plan.solutions_follow;
    let lacks_puzzle = has_pairs || text.starts_with([',', ';']);
    draft.refuse_if(is_lone_grid && lacks_puzzle, Flaw::OnlySolution);
    let Some(draft) = to.join(draft, row.whole) else { return };
    let (plain, columns) = (to.file(draft, true), columns(row.content, plan));
    super::table::carry((row.whole, line), &columns, to);
    // Bars part rules too.
    let plain = plain.filter(|_| !plan.solutions_follow && !row.content.contains(&b'|'));
    let fields = Vec::from_iter(columns.iter().map(|it| Field::new("", Role::Unnamed, it.bytes)));
    state.stencils.learn((row.whole, line), plain, &fields, plan);
}

/// The board on a line, or the malformed record that it is. Other lines may add to the one above.
fn record_on(row: RawRow, line: u64, text: &str, to: &mut Filer) -> Option<Draft> {
    // The judges of programming contests close their input with `end`.
    let (plan, is_end) = (to.plan, text.trim().eq_ignore_ascii_case("end"));
    if is_end || is_decoration(text) && text.trim().len() != plan.spelling.cells() {
        return None;
    } else if is_comment(text) {
        announce(text, to);
        return read_comment(text, line, to);
    }
    match TextLine::read(Draft::blank(line, plan), text, plan) {
        TextLine::Board(draft) => Some(draft),
        _ if plan.repeated_title == Some(stem(text)) => None,
        TextLine::Fact(fact) => {
            to.records.above.is_announced = fact.1.is_empty() && announces(text);
            let is_taken = to.amend(row.whole, |last| add_fact(last, fact, plan));
            let mut alone = Draft::default();
            add_fact(&mut alone, fact, plan);
            let rule = alone.rules.first_stated().filter(|_| !is_taken && plan.heeds_rules())?;
            Some(Draft::of_flaw(line, Flaw::RuleApart(rule), row.content))
        }
        TextLine::Text(_) if announces(text) => {
            announce(text, to);
            None
        }
        TextLine::Text(draft) => Some(draft),
    }
}

/// A short title may say that a solution follows, or those of many puzzles, which go with none.
fn announce(text: &str, to: &mut Filer) {
    let (above, is_plural) =
        (&mut to.records.above, text.trim_end_matches(':').ends_with(['s', 'S']));
    above.is_announced = announces(text) && text.split_whitespace().count() < 4;
    above.open.take_if(|_| above.is_announced && is_plural);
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
        let bytes = line[offset_in(line, fields[plan.own_columns - 1].padded)..].trim_ascii();
        fields.splice(plan.own_columns - 1.., [RawField { bytes, quoted: false, padded: bytes }]);
    }
    fields
}

/// How many bytes of some whole lines come before a puzzle to which later lines may yet belong.
pub fn finished(text: &[u8], plan: &Plan) -> usize {
    let mut start = text.len();
    for _ in 0..=REACH {
        let above = boundary::without_ending(&text[..start]);
        start = boundary::last_line_start(above);
        let line = normalize(&above[start..]);
        let draft = Draft::read(0, &[Field::new("", Role::Puzzle, line.as_bytes())], plan);
        let may_follow = plan.solutions_follow && draft.puzzle.is_like_solution();
        let is_open = draft.is_sound() && draft.puzzle.blanks > 0 && !is_comment(&line);
        if is_open && !may_follow || start == 0 {
            return start;
        }
    }
    text.len()
}
