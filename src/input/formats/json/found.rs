//! A record that was found in JSON.

use super::keys::{Keys, Part};
use crate::input::Records;
use crate::input::boards::account::Account;
use crate::input::boards::array;
use crate::input::boards::sighting::{Likeness, Sighting};
use crate::input::carried::Form;
use crate::input::fault::Flaw;
use crate::input::formats::single::account_for;
use crate::input::text::json::{JsonValue, Member};
use crate::input::text::names::{Role, same_name};
use crate::input::variants::Written;

#[derive(Clone)]
pub struct Found<'a> {
    /// The value that holds the other parts, or is the puzzle itself.
    pub record: JsonValue<'a>,
    /// The object around that, if it holds no other record.
    pub outer: Option<JsonValue<'a>>,
    pub puzzle: Option<JsonValue<'a>>,
    pub label: Option<JsonValue<'a>>,
    /// The puzzle or, in a record without one, the solution.
    pub seen: Sighting,
    pub account: Account,
    /// Whether a key says that it is a puzzle.
    pub is_named: bool,
}

impl<'a> Found<'a> {
    /// Any value, as a board.
    pub fn read(value: JsonValue<'a>) -> Self {
        let is_board = value.is_scalar() || array::is_board(value) || array::is_stump(value);
        let mut account = match is_board {
            true if matches!(value.bytes, b"nan" | b"NaN") => Account::new(Err(Flaw::Missing)),
            true if value.is_scalar() => account_for(value.text().as_bytes()),
            true => Account::new(array::read(value)),
            false => Account::new(Err(Flaw::Missing)),
        };
        let seen = Sighting::new(account.puzzle, value.content());
        account.puzzle = seen.as_puzzle();
        Self {
            record: value,
            outer: None,
            puzzle: is_board.then_some(value),
            label: None,
            seen,
            account,
            is_named: false,
        }
    }

    /// The same, if it is a board or a damaged one whatever its key.
    pub fn sight(value: JsonValue<'a>) -> Option<Self> {
        // A shorter string or number is too often an id or a date, unless a spreadsheet made it.
        let is_long = value.bytes.len() >= if value.is_string() { 18 } else { 41 };
        let may_be_board = if value.is_scalar() {
            is_long || value.bytes.contains(&b'+')
        } else {
            array::is_board(value)
        };
        let found = may_be_board.then(|| Self::read(value))?;
        let resembles = match found.seen.board {
            Err(Flaw::Text | Flaw::Missing) => false,
            Err(flaw) if value.is_array() => array::is_damaged_board(value, flaw),
            board => is_long || board == Err(Flaw::Spreadsheet),
        };
        resembles.then_some(found)
    }

    /// The record of a member whose key is the puzzle. A board under it is the solution.
    pub fn keyed(Member { key, value }: Member<'a>) -> Option<Self> {
        let mut found = Self::sight(key.filter(|key| key.bytes.len() > 81)?)?;
        if let Some(label) = Self::sight(value) {
            (found.label, found.account.label) = (Some(value), Some(label.seen.board));
        }
        Some(found)
    }

    /// Whether it is only a board, with nothing around it.
    pub fn is_bare(&self) -> bool {
        self.puzzle.is_some_and(|puzzle| puzzle.at == self.record.at)
    }

    /// The same board as a solution that has no puzzle.
    pub fn orphaned(self, record: JsonValue<'a>) -> Self {
        let account = Account::new(Err(Flaw::Missing));
        Self { record, puzzle: None, label: self.puzzle, account, ..self }
    }

    pub fn is_orphan(&self) -> bool {
        self.puzzle.is_none() && self.label.is_some()
    }

    /// Whether it is an array without a name that marks or counts something.
    pub fn is_side_array(&self) -> bool {
        let Some(array) = self.puzzle.filter(|it| it.is_array() && !self.is_named) else {
            return false;
        };
        let is_flat = array.elements().all(JsonValue::is_scalar);
        self.seen.is_mask() || is_flat && matches!(self.seen.board, Err(Flaw::OtherSize(_)))
    }

    /// Whether a damaged board has no blank, so that it was a solution.
    pub fn is_stump_of_label(&self) -> bool {
        self.record.content().iter().all(|byte| matches!(byte, b'1'..=b'9'))
    }

    /// Accounts for another board of the same record, which stands under `part`.
    pub fn add(&mut self, part: &Part, other: &Self) {
        let had_label = self.account.label.is_some();
        match &part.name {
            _ if part.role.is_solution() && self.label.is_none() => {
                self.account.label = Some(other.seen.board);
                self.label = other.label.or(other.puzzle);
            }
            _ if part.is_asked && other.seen.likeness != Likeness::Regions => {}
            Some(name) => self.account.add_named(name, other.seen),
            None if !had_label && other.seen.likeness == Likeness::Scrap => {
                self.account.label = Some(other.seen.board);
            }
            None => {
                self.account.add(other.seen);
                self.account.excuse_spares();
            }
        }
        if !had_label && self.account.label.is_some() {
            self.label = other.label.or(other.puzzle);
        }
    }

    /// All that belongs to the record.
    pub fn whole(&self) -> JsonValue<'a> {
        self.outer.unwrap_or(self.record)
    }

    /// What a column's name stands for.
    pub fn field(&self, keys: &Keys, name: &str) -> Option<JsonValue<'a>> {
        keys.at(self.record, name).or_else(|| keys.at(self.outer?, name))
    }

    /// The parts of the record that a variant is read from.
    pub fn written<'k>(&self, keys: &'k Keys) -> Written<'k>
    where
        'a: 'k,
    {
        let text = |value: Option<JsonValue<'a>>| value.map(JsonValue::text).unwrap_or_default();
        let mut written =
            Written { puzzle: text(self.puzzle), solution: text(self.label), ..Written::default() };
        let is_read = |at| {
            [self.puzzle, self.label, Some(self.record)].iter().flatten().any(|it| it.at == at)
        };
        let holders =
            [Some(self.record).filter(|_| !self.is_bare()), self.outer].into_iter().flatten();
        for part in holders.flat_map(|it| keys.parts(it)).filter(|it| !is_read(it.value.at)) {
            let is_spoken_for = part.is_asked || part.role == Role::Derived;
            let boards = written.others.len();
            written.add(part.name.unwrap_or_default(), part.value.text());
            written.others.truncate(if is_spoken_for { boards } else { usize::MAX });
        }
        written
    }

    /// Adds the record with its fields. Its text is the caller's to give.
    pub fn file(mut self, keys: &Keys, line: u64, records: &mut Records) {
        if keys.dialect.is_foreign()
            || self.account.names_a_rule()
            || !records.shape.variety.is_classic()
        {
            keys.dialect.apply(&self.written(keys), &mut self.account);
        }
        let (named, whole) = (keys.options.fields.len(), self.whole());
        for (place, name) in keys.carried.iter().enumerate() {
            let value = if keys.options.all_fields && place >= named {
                keys.at(whole, name)
            } else {
                self.field(keys, name)
            };
            if !keys.options.typed || value.is_some_and(JsonValue::is_string) {
                records.push_field(&value.map(JsonValue::text).unwrap_or_default());
                continue;
            }
            let json = value.map(JsonValue::to_json).filter(|json| json != "null");
            records.carried.push_typed(|text, _| {
                text.extend(json.as_deref());
                if json.is_some() { Form::Literal } else { Form::Null }
            });
        }
        if keys.options.all_fields && whole.is_object() {
            carry_later_keys(whole, keys, line, records);
        }
        self.account.file(line, self.puzzle.unwrap_or(self.record).content(), records);
    }
}

/// Keeps or reports the members of the next record that are in no column.
fn carry_later_keys(record: JsonValue, keys: &Keys, line: u64, records: &mut Records) {
    let columns = keys.carried.iter().skip(keys.options.fields.len());
    let known = columns.chain(keys.options.later_keys.iter().flatten());
    let mut json = String::new();
    for (key, value) in record.members().filter_map(|it| Some((it.key?.text(), it.value))) {
        match keys.options.later_keys {
            _ if known.clone().any(|name| same_name(name, &key)) => {}
            Some(_) => json += &format!(",{}:{}", serde_json::Value::from(key), value.to_json()),
            None => records
                .warn(line, format!("the first record has no key {key:?}, so it is in no column")),
        }
    }
    if !json.is_empty() {
        records.carried.later_keys.push((records.len(), json));
    }
}
