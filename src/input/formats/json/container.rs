//! An array or an object that is too large to be read whole.

use super::collection::{Context, OnRecord};
use super::tree::{Holds::*, speaker};
use crate::input::plan::{Named, Plan};
use crate::input::text::json::{JsonValue, Member, closer, member_start};
use crate::input::{Flaw, RECORD_LIMIT, ReadError, Result, SAMPLED_RECORDS, record::Draft};

const AS_LINES: &str = "write JSON Lines, with a whole record on each line";

#[derive(Default)]
pub struct Container {
    /// Its closing bracket, or 0 for the document itself.
    pub closer: u8,
    /// The nearest key that is no number.
    key: String,
    context: Context,
    /// Whether its members are something else than records, so that none has lost its puzzle.
    pub is_mixed: bool,
    /// Whether records have been given from within it.
    has_records: bool,
    /// Whether nothing in it is a puzzle, as in a list of solutions.
    pub is_skipped: bool,
    /// How many members it has had.
    length: usize,
}

impl Container {
    /// The container within it that this opens. Its first members show what it holds.
    pub fn enter(&self, (own, opener): Member, text: &[u8], plan: &Plan) -> Result<Self> {
        let is_name = |key: &JsonValue| key.text().contains(char::is_alphabetic);
        let key = own.filter(is_name).map_or(self.key.clone(), |it| it.text().into());
        let (scope, mut at) = (self.context.scope(&key, true, plan), opener.end());
        let is_outermost_list = self.closer == 0 && opener.is_array();
        let text = &text[..text.len().min(at + RECORD_LIMIT)];
        let members = std::iter::from_fn(|| {
            let (key, start) = member_start(text, at, opener.is_object()).ok()?;
            let value = JsonValue::read(text, start, 0).ok()?;
            at = value.end();
            key.filter(is_name).is_none().then(|| scope.node("".into(), (key, value)).holds)
        });
        let first = Vec::from_iter(members.take(SAMPLED_RECORDS));
        let (most, claim) = (first.iter().copied().max(), scope.claim(""));
        let is_named = self.closer == b'}' && key != self.key;
        let has_labels = is_named && most == Some(Solutions);
        // Full grids after the puzzles are their solutions, unless their key names puzzles.
        let is_apart = claim < Named::None || claim == Named::None && self.has_records;
        let is_skipped = self.is_skipped || has_labels && is_apart;
        let is_checked = is_skipped && claim != Named::Derived && plan.options.solutions;
        let is_column = is_skipped || is_named && most == Some(Nothing);
        let is_needed = plan.options.all_fields || plan.role_of(&key, &[]).is_of_rules();
        if is_checked || is_column && is_needed {
            return Err(apart(&key, AS_LINES));
        }
        let has_listed = first.iter().any(|it| matches!(it, Record | Solutions));
        let context = self.context.within(&key, is_named && claim == Named::None);
        let closer = closer(opener.bytes[0]);
        let is_mixed = !is_outermost_list && !has_listed;
        Ok(Self { closer, key, context, is_mixed, has_records: false, is_skipped, length: 0 })
    }

    /// Ends it within the container `around` it, and tells what is wrong with it.
    pub fn leave(&mut self, around: Self) -> Option<Flaw> {
        let left = std::mem::replace(self, around);
        self.has_records |= left.has_records;
        left.context.miscount(&left.key, left.length).filter(|_| left.has_records)
    }

    /// Shows `visit` the records of a whole member.
    pub fn take(&mut self, member: Member, plan: &Plan, visit: OnRecord) -> Result<()> {
        let name = member.0.map(JsonValue::text).unwrap_or_default();
        let is_listed = !name.contains(char::is_alphabetic);
        let scope = self.context.scope(&self.key, is_listed && self.closer != 0, plan);
        let node = scope.node(name, member);
        self.length += 1;
        let (is_late, options) = (!is_listed && self.has_records, &plan.options);
        let is_apart = is_late && !node.is_field;
        match node.holds {
            _ if self.is_skipped => {}
            Solutions if is_apart && options.solutions => Err(apart(&node.name, AS_LINES))?,
            Solutions if is_apart => {}
            Nothing if !is_listed => {
                let known = self.context.fields.len();
                self.context.add(&node, &self.key, plan);
                let rules = Draft::read(0, &self.context.fields[known..], plan).rules;
                let has_rule = plan.heeds_rules() && rules.first_stated().is_some();
                if is_late && (has_rule || options.all_fields || options.is_copied) {
                    return Err(apart(&node.name, "move it before them"));
                }
            }
            Nothing if self.is_mixed || speaker(node.value).is_some() => {}
            holds => {
                let has_labels = self.closer == b'}' && Named::of(&node.name) == Named::None;
                self.context.visit_one_of(&node, has_labels, plan, visit);
                (self.has_records, self.is_mixed) = (true, holds == Records || !is_listed);
            }
        }
        Ok(())
    }
}

fn apart(key: &str, mend: &str) -> ReadError {
    ReadError::limit(format!("{key:?} is too far from the puzzles to go with them; {mend}"))
}
