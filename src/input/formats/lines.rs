//! One puzzle a line, with any text around it.

use super::fast::Shortcut;
use super::parallel::Mentions;
use super::stencil::{Numbers, Stencils};
use super::text_line::{TextLine, add_comment, add_fact, puzzle_outside};
use crate::input::board::Written;
use crate::input::board::words::{is_comment, is_decoration};
use crate::input::fault::Flaw;
use crate::input::plan::{Plan, announces_solution};
use crate::input::record::{Carried, Draft, Pending, Records, Sequence};
use crate::input::text::boundary;
use crate::input::text::fields::{RawField, split};
use crate::input::text::names::stem;
use crate::input::text::unicode::normalize;

/// How many lines below a puzzle may still belong to it.
const REACH: u64 = 32;

/// Adds the records of some whole lines from `line` on, but for those before `first_new_line`.
pub fn parse(
    mut text: &[u8],
    [mut line, first_new_line]: [u64; 2],
    plan: &Plan,
    mentions: &Mentions,
    records: &mut Records,
) {
    let is_plain = plan.is_plain() && mentions.is_empty() && !plan.solutions_follow;
    let shortcut = Shortcut::of_lines(plan).filter(|_| is_plain);
    let (mut sequence, mut stencils) = (Sequence::default(), Stencils::default());
    sequence.first_new_line = first_new_line;
    while let Some(whole) = boundary::lines(text).next() {
        if sequence.last_line().is_some_and(|last| line - last > REACH) {
            sequence.flush(plan, records);
        }
        if let Some(mut record) = read(whole, line, plan, &mut sequence, records) {
            if is_plain && line >= first_new_line && records.are_plain() {
                // The last of a run of plain records is read again, since its solution may follow.
                let before = (text.len(), line);
                if let Some(shortcut) = shortcut {
                    (text, line) = shortcut.parse(text, line, plan, records);
                }
                if before == (text.len(), line) {
                    (text, line) = stencils.read_all_but_last(text, line, records);
                }
                if before != (text.len(), line) {
                    continue;
                }
                stencils.learn(whole, line, &record.draft, plan, Numbers::InTitles);
            }
            record.draft.rules.mentioned |= mentions.above(line);
            carry(boundary::without_ending(whole), plan, &mut record.carried);
            sequence.start(record, plan, records);
        }
        (text, line) = (&text[whole.len()..], line + 1);
    }
    sequence.flush(plan, records);
}

/// The record that starts on a line, unless that is none, or a part of the one above.
fn read(
    whole: &[u8],
    line: u64,
    plan: &Plan,
    sequence: &mut Sequence,
    records: &mut Records,
) -> Option<Pending> {
    let text = normalize(boundary::without_ending(whole));
    // The judges of programming contests close their input with `end`.
    if is_decoration(&text) && text.trim().len() != plan.spelling.cells()
        || text.trim().eq_ignore_ascii_case("end")
    {
        return None;
    }
    let announces =
        || text.contains(char::is_lowercase) && announces_solution(&text) || text.contains("SOL");
    let is_title = || plan.repeated_title.as_ref().is_some_and(|title| *title == stem(&text));
    let mut draft = match (!is_comment(&text)).then(|| TextLine::read(&text, line, plan)) {
        None => {
            sequence.last().into_iter().for_each(|last| add_comment(&mut last.draft, &text, plan));
            puzzle_outside(text.as_bytes(), line, "a comment", plan)?
        }
        Some(TextLine::Board(draft)) => draft,
        Some(_) if is_title() => return None,
        Some(TextLine::Fact(key, value)) => {
            sequence.is_announced = value.is_empty() && announces();
            if let Some(last) = sequence.last() {
                add_fact(&mut last.draft, (key, value), plan);
                last.text.extend(whole.iter().filter(|_| plan.options.text));
                return None;
            }
            let mut alone = Draft::of_flaw(line, Flaw::Missing, whole);
            add_fact(&mut alone, (key, value), plan);
            let rule =
                alone.rules.first_stated().filter(|_| !plan.options.variant.rules.has_classic)?;
            Draft::of_flaw(line, Flaw::RuleApart(rule), whole)
        }
        Some(TextLine::Text(_)) if announces() => {
            sequence.is_announced = text.split_whitespace().count() < 4;
            return None;
        }
        Some(TextLine::Text(draft)) => draft,
    };
    sequence.is_announced |= draft.puzzle.blanks < plan.size() && announces();
    let is_lone_grid = draft.puzzle.blanks == 0 && !draft.has_solution();
    let has_lost_puzzle = text.starts_with([',', ';'])
        || plan.has_solutions && plan.delimiter().is_some() && !plan.solutions_follow;
    draft.refuse_if_sound(
        (is_lone_grid && has_lost_puzzle && !plan.are_full).then_some(Flaw::OnlySolution),
    );
    sequence.join(Pending::new(draft, whole, plan), plan, records)
}

fn carry(line: &[u8], plan: &Plan, carried: &mut Carried) {
    let Some(delimiter) = plan.delimiter().filter(|_| !plan.carried.is_empty()) else { return };
    let mut fields = Vec::from_iter(split(line, delimiter));
    // Words that are only parted by spaces are free text, which the last column takes whole.
    let rest = line.splitn(plan.own_columns(), |&it| it == b' ').last().unwrap_or_default();
    if delimiter == b' ' && fields.len() > plan.own_columns() && !line.starts_with(b" ") {
        fields.splice(plan.own_columns() - 1.., [RawField::bare(rest.trim_ascii())]);
    }
    super::table::carry(&fields, plan, carried);
}

/// Where the last puzzle of some whole lines starts, if later lines may yet belong to it.
pub fn unfinished_puzzle(text: &[u8], plan: &Plan) -> Option<usize> {
    let may_follow =
        |board: &Written| board.is_like_solution() && (plan.solutions_follow || board.blanks == 0);
    let mut end = text.len();
    for _ in 0..=REACH {
        let line = boundary::without_ending(Some(&text[..end]).filter(|it| !it.is_empty())?);
        end = memchr::memrchr2(b'\n', b'\r', line).map_or(0, |at| at + 1);
        let line = normalize(&line[end..]);
        if let (false, TextLine::Board(Draft { puzzle, .. })) =
            (is_comment(&line), TextLine::read(&line, 0, plan))
            && puzzle.content.is_ok()
            && puzzle.blanks > 0
            && !may_follow(&puzzle)
        {
            return Some(end);
        }
    }
    None
}
