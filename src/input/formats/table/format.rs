//! A table whose columns are known.

use memchr::{memmem, memrchr2};

use super::choose::{ChosenColumns, OtherColumn};
use super::column::GridColumn;
use super::variant::account_for_row;
use crate::input::Records;
use crate::input::boards::account::Account;
use crate::input::boards::rules::Rule;
use crate::input::boards::scan::aside;
use crate::input::boards::sighting::{LONGEST_HASH, Sighting, could_hold_board};
use crate::input::fault::Flaw;
use crate::input::formats::fast::Shortcut;
use crate::input::formats::single::read_board;
use crate::input::text::boundary::{self, Span};
use crate::input::text::fields::{RawField, split};
use crate::input::text::names::same_name;
use crate::input::text::unicode::normalize;
use crate::input::text::words::{is_comment, is_decoration};

pub struct TableFormat {
    pub delimiter: u8,
    /// The header, or numbers if there is none.
    pub names: Vec<String>,
    pub columns: ChosenColumns,
    pub blank: Option<u8>,
    /// Where each column of the first header stands, under a later one in another order.
    pub places: Vec<usize>,
}

impl TableFormat {
    pub fn shortcut(&self, wants_label: bool) -> Option<Shortcut> {
        let ChosenColumns { puzzle, solution, others, has_marks, .. } = &self.columns;
        let &GridColumn::One(index) = puzzle else { return None };
        let has_label = *solution == Some(GridColumn::One(index + 1));
        let is_settled = solution.is_some() || !wants_label;
        let is_plain = !has_marks
            && !self.columns.dialect.is_foreign()
            && self.places.is_empty()
            && self.delimiter != b' ';
        let is_label_elsewhere = wants_label && solution.is_some() && !has_label;
        if !is_plain || is_label_elsewhere || others.iter().any(|other| other.is_suspect) {
            return None;
        }
        Some(Shortcut {
            delimiter: self.delimiter,
            blank: self.blank.unwrap_or(b'.'),
            fields_before: index,
            bytes_before: if is_settled { usize::MAX } else { LONGEST_HASH },
            allows_full: self.names.len() == 1,
            has_label,
            wants_label,
            bytes_after: usize::MAX,
            named_after: is_settled.then(|| self.names.len() - 1 - index),
            has_tags: false,
        })
    }

    /// Adds a row's record, if it is one. `fields` is scratch space.
    pub fn parse<'a>(
        &self,
        row: &'a [u8],
        span: Span,
        line: u64,
        fields: &mut Vec<RawField<'a>>,
        records: &mut Records,
    ) {
        fields.clear();
        fields.extend(split(row, self.delimiter));
        let mut account = self.account_for(fields);
        if self.is_comment(row, fields, &account) {
            return aside(&normalize(row)).into_iter().for_each(|cause| records.warn(line, cause));
        }
        account.puzzle = match account.puzzle {
            _ if span.unclosed => Err(Flaw::UnclosedQuote),
            Err(_) if self.is_filler(row, fields) => return,
            _ if span.lines > 1 && self.has_swallowed(row, &account) => Err(Flaw::Swallowed),
            puzzle => self.misalignment(fields, &account).map_or(puzzle, Err),
        };
        let text = match self.columns.puzzle {
            GridColumn::One(index) => fields.get(index).map_or(row, |field| field.bytes),
            GridColumn::Spread(_) => row,
        };
        account.file(line, text, records);
        for &index in &self.columns.fields {
            records.push_field(&fields.get(index).copied().unwrap_or_default().text());
        }
        if fields.iter().skip(self.names.len()).any(|it| !it.bytes.is_empty()) {
            records.warn_of_width(line);
        }
        if records.shape.has_text && !self.places.is_empty() {
            // The text is to stand under the first header.
            let moved = self.places.iter().map(|&at| fields.get(at).copied().unwrap_or_default());
            let all =
                moved.chain(fields.iter().skip(self.names.len()).copied()).map(RawField::written);
            records.finish(&all.collect::<Vec<_>>().join(&self.delimiter));
        }
    }

    fn account_for(&self, fields: &[RawField]) -> Account {
        let ChosenColumns { puzzle, solution, others, dialect, variety, .. } = &self.columns;
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        let add_board = |account: &mut Account, other: &OtherColumn| {
            let (bytes, name) = (field(other.index).bytes, &self.names[other.index]);
            if could_hold_board(bytes) || other.is_suspect && bytes.len() == 81 {
                account.add_named(name, Sighting::new(read_board(bytes), bytes));
            }
        };
        let mut account = Account::new(Err(Flaw::Missing));
        if !dialect.is_foreign() {
            account = puzzle.account_for(fields);
            account.label = solution.map(|it| it.read(fields)).or(account.label);
        }
        if variety.is_classic() {
            for other in others {
                if other.is_suspect {
                    account
                        .add_rule(Rule::under(&self.names[other.index], field(other.index).bytes));
                }
                add_board(&mut account, other);
            }
            if !account.names_a_rule() {
                return account;
            }
        }
        let text = |it: &Option<GridColumn>| {
            it.map(|it| field(it.fields().start).text()).unwrap_or_default()
        };
        let named = others.iter().map(|it| (&self.names[it.index][..], field(it.index).text()));
        let boards = [text(&Some(*puzzle)), text(solution)];
        account_for_row(dialect, account, boards, named, |it, place| add_board(it, &others[place]))
    }

    /// A row may start with `#`, as a name does, if it has a puzzle in its column or the header's
    /// width.
    fn is_comment(&self, row: &[u8], fields: &[RawField], account: &Account) -> bool {
        let is_row = || {
            let is_spaced = row.trim_ascii_start().starts_with(b"# ");
            let has_board = !matches!(account.puzzle, Err(Flaw::Text | Flaw::Missing));
            let is_as_wide = fields.len() == self.names.len();
            self.columns.puzzle != GridColumn::One(0)
                && (account.puzzle.is_ok() || is_as_wide && (has_board || !is_spaced))
        };
        row.first().is_some_and(|first| !first.is_ascii_alphanumeric() && !b".\"".contains(first))
            && is_comment(&normalize(row))
            && !is_row()
    }

    /// Whether a row is empty, or the header again, as where files were joined.
    fn is_filler(&self, row: &[u8], fields: &[RawField]) -> bool {
        let repeats = |(field, name): (&RawField, &String)| same_name(&field.text(), name);
        is_decoration(&normalize(row))
            || (fields.len() == self.names.len() && fields.iter().zip(&self.names).all(repeats))
    }

    /// Whether a line within quotes would be a row with another puzzle, if the quotes were text.
    fn has_swallowed(&self, row: &[u8], account: &Account) -> bool {
        boundary::lines(row).any(|line| {
            let fields = line.split(|&byte| byte == self.delimiter).map(RawField::bare);
            let fields: Vec<_> = fields.collect();
            let puzzle = self.columns.puzzle.read(&fields);
            let is_other = puzzle != account.puzzle && puzzle.is_ok_and(|it| !it.is_full());
            let is_variant =
                || self.account_for(&fields).variant.is_some_and(|it| Some(it) != account.variant);
            fields.len() >= self.names.len()
                && (is_other || account.variant.is_some() && is_variant())
        })
    }

    /// A field too many or too few shifts the others. That could put a solution, or a neighbour's
    /// digit, where the puzzle should be. Or the fields too many are those of another row.
    fn misalignment(&self, fields: &[RawField], account: &Account) -> Option<Flaw> {
        let (found, expected) = (fields.len(), self.names.len());
        let fewest = self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        let is_wide = fields.iter().skip(expected).any(|field| !field.bytes.is_empty());
        let boards = || fields.iter().filter(|field| could_hold_board(field.bytes)).count();
        let is_spread = matches!(self.columns.puzzle, GridColumn::Spread(_));
        let is_doubtful = account.puzzle.is_ok_and(|puzzle| is_spread || puzzle.is_full());
        // A comma in a list of rules moves the rest of it out of its column.
        if (is_wide || found < fewest) && is_doubtful || is_wide && account.variant.is_some() {
            return Some(Flaw::Fields { found, expected });
        }
        let explained = 1 + usize::from(account.solution().is_some());
        (is_wide && boards() > explained).then_some(Flaw::Crowded)
    }

    /// The first record of `text` that is the header in another order: where it starts, its span,
    /// and the table that it begins.
    pub fn next_table(&self, text: &[u8]) -> Option<(usize, Span, Self)> {
        let name = self.names[self.columns.puzzle.fields().start].as_bytes();
        name.iter().find(|byte| byte.is_ascii_alphabetic())?;
        let ends_word =
            |&at: &usize| !text.get(at + name.len()).is_some_and(u8::is_ascii_alphanumeric);
        let (mut tried, mut record) = (0, 0);
        memmem::find_iter(text, name).filter(ends_word).find_map(|at| {
            let start =
                memrchr2(b'\n', b'\r', text.get(tried..at)?).map_or(tried, |it| tried + it + 1);
            let span = boundary::record(&text[start..], None, true)?;
            tried = start + span.next;
            let table = self.reordered(&text[start..][..span.end])?;
            while record < start {
                record += boundary::record(&text[record..], Some(self.delimiter), true)?.next;
            }
            (record == start).then_some((start, span, table))
        })
    }

    fn reordered(&self, header: &[u8]) -> Option<Self> {
        let old = |field: RawField| self.names.iter().position(|it| same_name(it, &field.text()));
        let order: Vec<_> = split(header, self.delimiter).map(old).collect::<Option<_>>()?;
        let new = |index| order.iter().position(|&old| old == index);
        let places: Vec<_> = (0..self.names.len()).map(new).collect::<Option<_>>()?;
        let names = order.iter().map(|&index| self.names[index].clone()).collect();
        let columns = self.columns.moved(&places).filter(|_| !order.is_sorted())?;
        let from_first = (0..places.len()).map(|at| places[*self.places.get(at).unwrap_or(&at)]);
        Some(Self { names, columns, places: from_first.collect(), ..*self })
    }
}
