//! Rows of fields, with or without a header.

use memchr::{memmem, memrchr2};

use super::fast::Shortcut;
use super::parallel::Mentions;
use super::stencil::{Numbers, Stencils};
use super::text_line::puzzle_outside;
use crate::input::board::words::{is_comment, is_decoration};
use crate::input::board::{Likeness, boards_in};
use crate::input::fault::Flaw;
use crate::input::plan::{Plan, Role};
use crate::input::record::{Carried, Draft, Field, Records};
use crate::input::text::boundary::{self, Span};
use crate::input::text::fields::{RawField, split};
use crate::input::text::names::same_name;
use crate::input::text::unicode::normalize;

#[derive(Clone)]
pub struct Table {
    pub delimiter: u8,
    /// Where each column stands, under a later header in another order. Otherwise it is empty.
    pub places: Vec<usize>,
}

impl Table {
    /// Adds the records of `text`, which is whole rows from `line` on.
    pub fn parse(
        &self,
        mut text: &[u8],
        mut line: u64,
        plan: &Plan,
        mentions: &Mentions,
        records: &mut Records,
    ) {
        let is_plain = plan.is_plain() && mentions.is_empty() && self.places.is_empty();
        let shortcut = Shortcut::of_table(plan).filter(|_| is_plain);
        let has_rules = plan.fields.iter().any(|(_, role)| role.is_of_rules());
        let (mut stencils, numbers) =
            (Stencils::default(), if has_rules { Numbers::None } else { Numbers::InFields });
        loop {
            if records.are_plain() {
                if let Some(shortcut) = shortcut {
                    (text, line) = shortcut.parse(text, line, plan, records);
                }
                (text, line) = stencils.read(text, line, records);
            }
            let Some(span) =
                boundary::record(text, Some(self.delimiter), true).filter(|_| !text.is_empty())
            else {
                return;
            };
            let (row, whole) = (&text[..span.end], &text[..span.next]);
            let fields = self.fields(row);
            if let Some(mut draft) = self.read(row, &fields, span, line, plan) {
                if is_plain {
                    stencils.learn(whole, line, &draft, plan, numbers);
                }
                draft.rules.mentioned |= mentions.above(line);
                draft.file(plan, records);
                carry(&fields, plan, &mut records.carried);
                // The text is to stand under the first header.
                let moved =
                    || Vec::from_iter(fields.iter().map(|it| it.written())).join(&self.delimiter);
                if self.places.is_empty() {
                    records.finish(whole)
                } else {
                    records.finish(&moved())
                }
            }
            (text, line) = (&text[span.next..], line + span.lines);
        }
    }

    /// In the order of the first header.
    fn fields<'a>(&self, row: &'a [u8]) -> Vec<RawField<'a>> {
        let fields = Vec::from_iter(split(row, self.delimiter));
        let moved = self.places.iter().map(|&at| fields.get(at).copied().unwrap_or_default());
        if self.places.is_empty() {
            fields
        } else {
            moved.chain(fields.iter().skip(self.places.len()).copied()).collect()
        }
    }

    /// `None` if the row is no record.
    fn read(
        &self,
        row: &[u8],
        fields: &[RawField],
        span: Span,
        line: u64,
        plan: &Plan,
    ) -> Option<Draft> {
        let (found, expected) = (fields.len(), plan.fields.len());
        let fewest =
            plan.fields.iter().rposition(|(name, _)| !name.is_empty()).map_or(0, |at| at + 1);
        let is_wide = fields.iter().skip(expected).any(|field| !field.bytes.is_empty());
        let is_misaligned = is_wide || found < fewest;
        let mut draft = Draft::read(line, &with_roles(fields, is_misaligned, plan), plan);
        if self.is_comment(row, found, &draft, plan) {
            return puzzle_outside(row, line, "a comment", plan);
        }
        let repeats = |(field, (name, _)): (&RawField, &(String, Role))| {
            same_name(&normalize(field.bytes), name)
        };
        let is_header = || found == expected && fields.iter().zip(&plan.fields).all(repeats);
        if draft.puzzle.content.is_err() && (is_decoration(&normalize(row)) || is_header()) {
            return None;
        }
        // A shift could put a solution, or a neighbour's digit, where the puzzle should be. And a
        // comma in a list of rules moves the rest of it out of its column.
        let is_spread = plan.field(Role::PuzzleCell).is_some();
        let is_doubtful = is_spread || is_wide && draft.rules.first_stated().is_some();
        if is_misaligned && draft.puzzle.likeness == Likeness::Full {
            draft.refuse(Flaw::Fields { found, expected });
        } else if span.unclosed {
            draft.refuse(Flaw::UnclosedQuote);
        } else if span.lines > 1 && self.has_swallowed(row, &draft, plan) {
            draft.refuse(Flaw::Swallowed);
        }
        draft.refuse_if_sound(
            (is_misaligned && is_doubtful).then_some(Flaw::Fields { found, expected }),
        );
        Some(draft)
    }

    /// A row may start with `#`, as a name does, if it has a puzzle in its column or the header's
    /// width.
    fn is_comment(&self, row: &[u8], width: usize, draft: &Draft, plan: &Plan) -> bool {
        let is_row = || {
            let is_spaced = row.trim_ascii_start().starts_with(b"# ");
            let is_as_wide = width == plan.fields.len() && (draft.puzzle.cells > 0 || !is_spaced);
            plan.field(Role::Puzzle) != Some(0) && (draft.puzzle.content.is_ok() || is_as_wide)
        };
        !row.first().is_some_and(u8::is_ascii_alphanumeric)
            && is_comment(&normalize(row))
            && !is_row()
    }

    /// Whether a line within quotes would be a row with another puzzle, if the quotes were text.
    fn has_swallowed(&self, row: &[u8], draft: &Draft, plan: &Plan) -> bool {
        let Some(place) = plan.field(Role::Puzzle) else { return false };
        boundary::lines(row).any(|line| {
            let fields = Vec::from_iter(line.split(|&byte| byte == self.delimiter));
            let boards = fields
                .get(place)
                .filter(|_| fields.len() >= plan.fields.len())
                .map(|it| boards_in(it, plan.spelling));
            boards.iter().flatten().any(|it| {
                it.likeness == Likeness::Puzzle && it.content.is_ok() && *it != draft.puzzle
            })
        })
    }

    /// The first record of `text` that is the header in another order: where it starts, its span,
    /// and the table that it begins.
    pub fn next_table(&self, text: &[u8], plan: &Plan) -> Option<(usize, Span, Self)> {
        let name = plan.fields[plan.puzzle_columns()?.start].0.as_bytes();
        name.iter().find(|byte| byte.is_ascii_alphabetic())?;
        let ends_word =
            |&at: &usize| !text.get(at + name.len()).is_some_and(u8::is_ascii_alphanumeric);
        let (mut tried, mut record) = (0, 0);
        memmem::find_iter(text, name).filter(ends_word).find_map(|at| {
            let start =
                memrchr2(b'\n', b'\r', text.get(tried..at)?).map_or(tried, |it| tried + it + 1);
            let span = boundary::record(&text[start..], None, true)?;
            tried = start + span.next;
            let table = self.reordered(&text[start..][..span.end], plan)?;
            while record < start {
                record += boundary::record(&text[record..], Some(self.delimiter), true)?.next;
            }
            (record == start).then_some((start, span, table))
        })
    }

    fn reordered(&self, header: &[u8], plan: &Plan) -> Option<Self> {
        let names = Vec::from_iter(split(header, self.delimiter).map(|it| normalize(it.bytes)));
        let place = |(name, _): &(String, Role)| names.iter().position(|it| same_name(it, name));
        let mut places: Vec<_> = plan.fields.iter().map(place).collect::<Option<_>>()?;
        let is_order =
            names.len() == places.len() && (0..places.len()).all(|at| places.contains(&at));
        if places.is_sorted() {
            places.clear();
        }
        (is_order && places != self.places).then_some(Self { places, ..*self })
    }
}

/// In a row that is out of line with the header, any field may be any other.
fn with_roles<'a>(fields: &[RawField<'a>], is_misaligned: bool, plan: &'a Plan) -> Vec<Field<'a>> {
    let mut all = Vec::with_capacity(plan.fields.len());
    for (at, (name, role)) in plan.fields.iter().enumerate().filter(|(_, it)| it.1 != Role::Unread)
    {
        all.push(Field::new(name, *role, fields.get(at).copied().unwrap_or_default().content()));
    }
    let is_read_as_puzzle = |at: usize| {
        plan.fields
            .get(at)
            .is_some_and(|it| matches!(it.1, Role::Puzzle | Role::PuzzleCell | Role::Marks))
    };
    let unplaced = (0..fields.len()).filter(|&at| is_misaligned && !is_read_as_puzzle(at));
    all.extend(unplaced.map(|at| Field::new("", Role::Unnamed, fields[at].content())));
    all
}

/// Gives a record its fields.
pub fn carry(fields: &[RawField], plan: &Plan, carried: &mut Carried) {
    for (slot, (_, place)) in plan.carried.iter().enumerate() {
        let field = place.and_then(|at| fields.get(at).copied()).unwrap_or_default();
        match slot < plan.options.trimmed_fields() {
            true => carried.push_bytes(&field.content()),
            false => carried.push_raw(&field.untrimmed()),
        }
    }
    let filled =
        fields.iter().rposition(|it| !it.bytes.is_empty()).filter(|_| plan.options.all_fields);
    carried
        .late
        .extend((plan.own_columns()..filled.map_or(0, |at| at + 1)).map(|at| (at + 1).to_string()));
}
