//! An array or an object that is too large to be read whole.

use super::collection::{Context, Visit};
use super::tree::{Holds, Node, speaker};
use crate::input::error::{RECORD_LIMIT, ReadError, SAMPLED_RECORDS};
use crate::input::plan::{Claim, Plan};
use crate::input::record::OwnRules;
use crate::input::text::json::{JsonValue, Member, closer, member_start};
use crate::input::text::unicode::normalize;

#[derive(Default)]
pub struct Container {
    /// The document itself has none.
    pub closer: u8,
    /// The nearest key that is no number.
    key: String,
    context: Context,
    /// Whether its members are records, so that one which is none has lost its puzzle.
    lists_records: bool,
    /// Whether records have been given from within it.
    pub has_records: bool,
    /// Whether nothing in it is a puzzle, as in a list of solutions.
    is_skipped: bool,
}

impl Container {
    pub fn of_document() -> Self {
        Self { lists_records: true, ..Self::default() }
    }

    /// Whether it may go on for any length without a record.
    pub fn is_passed_over(&self) -> bool {
        self.is_skipped || !self.lists_records && self.closer == b']'
    }

    /// The container within it that this opens. Its first members show what it holds.
    pub fn enter(&self, opener: Member, text: &[u8], plan: &Plan) -> Result<Self, ReadError> {
        let is_name = |key: &JsonValue| key.text().contains(char::is_alphabetic);
        let own = opener.key.filter(is_name).map(JsonValue::text);
        let (key, is_object) = (own.as_deref().unwrap_or(&self.key), opener.value.is_object());
        let (scope, mut at) = (self.context.scope(plan).under(key, true), opener.value.end());
        let is_outermost_list = self.closer == 0 && !is_object;
        let members = std::iter::from_fn(|| {
            let (key, start) = member_start(text, at, is_object).ok()?;
            let within = &text[..text.len().min(start + RECORD_LIMIT)];
            let value = JsonValue::read(within, start, 0).ok()?;
            at = value.end();
            key.filter(is_name).is_none().then(|| scope.node("".into(), Member { key, value }))
        });
        let first =
            Vec::from_iter(members.take(if is_outermost_list { 0 } else { SAMPLED_RECORDS }));
        let (has, claim) = (|holds| first.iter().any(|it| it.holds == holds), scope.claim(""));
        let has_no_records = !first.is_empty() && !has(Holds::Record) && !has(Holds::Records);
        let is_skipped = self.is_skipped || claim < Claim::None && has_no_records;
        let is_flat = has_no_records && first.iter().all(|it| it.is_field);
        let is_column = own.is_some() && self.closer == b'}' && is_flat;
        let is_checked = has(Holds::Solutions) && claim != Claim::Derived && plan.options.solutions;
        let is_needed =
            is_checked || plan.options.all_fields || plan.role_of(key, &[]).is_of_rules();
        if is_column && is_needed && (is_skipped || self.has_records) {
            return Err(apart(key));
        }
        Ok(Self {
            closer: closer(opener.value.bytes[0]),
            key: key.into(),
            context: self.context.within(key).into_owned(),
            lists_records: is_outermost_list || has(Holds::Record) || has(Holds::Solutions),
            has_records: false,
            is_skipped: is_skipped || is_column && self.has_records && claim <= Claim::None,
        })
    }

    /// Shows `visit` the records of a whole member.
    pub fn take(&mut self, member: Member, plan: &Plan, visit: Visit) -> Result<(), ReadError> {
        if self.is_skipped {
            return Ok(());
        }
        let name = member.key.map(JsonValue::text).unwrap_or_default();
        let is_listed = !name.contains(char::is_alphabetic);
        let scope = self.context.scope(plan).under(&self.key, is_listed && self.closer != 0);
        let node = scope.node(name, member);
        let is_apart = !is_listed && self.has_records && !node.is_field;
        match node.holds {
            Holds::Solutions if is_apart && plan.options.solutions => {
                return Err(apart(&node.name));
            }
            Holds::Solutions if is_apart => {}
            Holds::Nothing if !is_listed => return self.add_to_context(&node, plan),
            Holds::Nothing if !self.lists_records || speaker(node.value).is_some() => {}
            holds => {
                self.context.visit(&node, plan, visit);
                self.has_records = true;
                self.lists_records = holds != Holds::Records && is_listed;
            }
        }
        Ok(())
    }

    fn add_to_context(&mut self, node: &Node, plan: &Plan) -> Result<(), ReadError> {
        let (known, mut rules) = (self.context.fields.len(), OwnRules::default());
        self.context.add(node, plan);
        for field in &self.context.fields[known..] {
            rules.add(field.role, &field.name, &normalize(&field.text));
        }
        let is_late = self.has_records && !plan.options.variant.rules.has_classic;
        let Some(rule) = rules.first_stated().filter(|_| is_late) else { return Ok(()) };
        let cause =
            format!("{:?} states a rule ({rule}) after more puzzles than can wait", node.name);
        Err(ReadError::limit(cause + "; move it before them"))
    }
}

fn apart(key: &str) -> ReadError {
    let cause = format!("the list {key:?} stands too far from the puzzles to be paired with them");
    ReadError::limit(cause + "; write JSON Lines")
}
