//! An array or an object that is too large to be read whole.

use super::collection::{Context, Visit};
use super::tree::{Holds, speaker};
use crate::input::error::{RECORD_LIMIT, ReadError, SAMPLED_RECORDS};
use crate::input::plan::{Claim, Plan};
use crate::input::record::Draft;
use crate::input::text::json::{JsonValue, Member, closer, member_start};

#[derive(Default)]
pub struct Container {
    /// The document itself has none.
    pub closer: u8,
    /// The nearest key that is no number.
    key: String,
    context: Context,
    /// Whether its members are something else than records, so that none has lost its puzzle.
    is_mixed: bool,
    /// Whether records have been given from within it.
    pub has_records: bool,
    /// Whether nothing in it is a puzzle, as in a list of solutions.
    is_skipped: bool,
}

impl Container {
    /// Whether it may go on for any length without a record.
    pub fn is_passed_over(&self) -> bool {
        self.is_skipped || self.is_mixed && self.closer == b']'
    }

    /// The container within it that this opens. Its first members show what it holds.
    pub fn enter(
        &self,
        (own, opener): Member,
        text: &[u8],
        plan: &Plan,
    ) -> Result<Self, ReadError> {
        let is_name = |key: &JsonValue| key.text().contains(char::is_alphabetic);
        let key = own.filter(is_name).map_or(self.key.clone(), |it| it.text().into());
        let (scope, mut at) = (self.context.scope(&key, true, plan), opener.end());
        let is_outermost_list = self.closer == 0 && opener.is_array();
        let members = std::iter::from_fn(|| {
            let (key, start) = member_start(text, at, opener.is_object()).ok()?;
            let value =
                JsonValue::read(&text[..text.len().min(start + RECORD_LIMIT)], start, 0).ok()?;
            at = value.end();
            key.filter(is_name).is_none().then(|| scope.node("".into(), (key, value)).holds)
        });
        let first =
            Vec::from_iter(members.take(if is_outermost_list { 0 } else { SAMPLED_RECORDS }));
        let (most, claim) = (first.iter().copied().max(), scope.claim(""));
        let is_column =
            most.is_some_and(|it| it < Holds::Record) && self.closer == b'}' && key != self.key;
        let has_labels = most == Some(Holds::Solutions);
        let is_skipped = is_column
            && (claim < Claim::None || claim == Claim::None && self.has_records && has_labels);
        let is_checked = has_labels && claim != Claim::Derived && plan.options.solutions;
        let is_needed = plan.options.all_fields || plan.role_of(&key, &[]).is_of_rules();
        if is_column && (is_skipped || !has_labels) && (is_checked || is_needed) {
            return Err(apart(&key));
        }
        let has_listed = first.iter().any(|it| matches!(it, Holds::Record | Holds::Solutions));
        let (closer, context) = (closer(opener.bytes[0]), self.context.within(&key));
        let (is_mixed, is_skipped) =
            (!is_outermost_list && !has_listed, is_skipped || self.is_skipped);
        Ok(Self { closer, key, context, is_mixed, has_records: false, is_skipped })
    }

    /// Shows `visit` the records of a whole member.
    pub fn take(&mut self, member: Member, plan: &Plan, visit: Visit) -> Result<(), ReadError> {
        let name = member.0.map(JsonValue::text).unwrap_or_default();
        let is_listed = !name.contains(char::is_alphabetic);
        let scope = self.context.scope(&self.key, is_listed && self.closer != 0, plan);
        let Some(node) = (!self.is_skipped).then(|| scope.node(name, member)) else {
            return Ok(());
        };
        let (is_late, options) = (!is_listed && self.has_records, &plan.options);
        match node.holds {
            Holds::Solutions if is_late && !node.is_field => {
                return if options.solutions { Err(apart(&node.name)) } else { Ok(()) };
            }
            Holds::Nothing if !is_listed => {
                let known = self.context.fields.len();
                self.context.add(&node, &self.key, plan);
                let rules = Draft::read(0, &self.context.fields[known..], plan).rules;
                let has_rule = plan.heeds_rules() && rules.first_stated().is_some();
                if is_late && (has_rule || options.all_fields || options.is_copied) {
                    let cause =
                        format!("{:?} stands after more puzzles than can wait for it", node.name);
                    return Err(ReadError::limit(cause + "; move it before them"));
                }
            }
            Holds::Nothing if self.is_mixed || speaker(node.value).is_some() => {}
            holds => {
                self.context.visit(&node, plan, visit);
                (self.has_records, self.is_mixed) = (true, holds == Holds::Records || !is_listed);
            }
        }
        Ok(())
    }
}

fn apart(key: &str) -> ReadError {
    let cause = format!("the list {key:?} stands too far from the puzzles to be paired with them");
    ReadError::limit(cause + "; write JSON Lines")
}
