//! Making records of the members of a JSON document, as they come.

use super::apart::Apart;
use super::found::Found;
use super::keys::is_message;
use super::lesson::Lesson;
use super::pair::labels;
use super::search::search_member;
use crate::input::fault::Flaw;
use crate::input::formats::serial::LineCounter;
use crate::input::outline::Outline;
use crate::input::text::json::{JsonValue, Member, closer};
use crate::input::text::names::Role;
use crate::input::text::words::is_digits;
use crate::input::{ReadOptions, Records};

/// How many elements that are no records are remembered, in case records follow.
const MOST_BARREN: usize = 10_000;

pub struct Visitor {
    pub lesson: Lesson,
    /// What the lesson showed, once it is over.
    pub outline: Option<Outline>,
    pub apart: Apart,
    /// Starts with the document itself, which is a list of values.
    entered: Vec<Container>,
}

pub struct Container {
    pub closer: u8,
    /// That of its key, or of the key around it if that is one such as `solutions`.
    pub role: Role,
    holds_records: bool,
    /// The lines and texts of the elements that came before the first record, and were none.
    barren: Vec<(u64, Vec<u8>)>,
}

impl Container {
    fn new(closer: u8, role: Role) -> Self {
        Self { closer, role, holds_records: false, barren: Vec::new() }
    }
}

impl Visitor {
    pub fn new(options: &ReadOptions) -> Self {
        let (lesson, entered) = (Lesson::new(options), vec![Container::new(0, Role::Unknown)]);
        Self { lesson, outline: None, apart: Apart::default(), entered }
    }

    pub fn depth(&self) -> usize {
        self.entered.len() - 1
    }

    pub fn inner(&self) -> &Container {
        &self.entered[self.depth()]
    }

    pub fn role(&self, Member { key, value }: Member) -> Role {
        match self.inner().role {
            role if role < Role::Unknown => role,
            _ => self.lesson.keys.part(key.map(JsonValue::text), value).role,
        }
    }

    /// Goes into a member of which only the opening bracket is known.
    pub fn enter(&mut self, opener: Member) {
        self.entered.push(Container::new(closer(opener.value.bytes[0]), self.role(opener)));
    }

    pub fn leave(&mut self, line: u64, records: &mut Records) {
        if self.depth() <= self.apart.depth {
            self.apart.finish(line, records);
        }
        self.entered.pop();
    }

    pub fn visit(&mut self, member: Member, lines: &mut LineCounter, records: &mut Records) {
        let (role, Member { key, value }) = (self.role(member), member);
        let is_listed = key.is_none_or(|key| is_digits(&key.text()));
        let has_columns = self.note_columns(is_listed || self.inner().role != Role::Unknown);
        let (depth, keys) = (self.depth(), &self.lesson.keys);
        let (list, part) = (&mut self.entered[depth], keys.part(key.map(JsonValue::text), value));
        if role.is_solution() && has_columns {
            let column = if list.role == role {
                vec![Found::read(value)]
            } else {
                labels(keys, &part, false)
            };
            column.iter().for_each(|label| self.apart.add_label(label.seen.board));
        }
        if role < Role::Unknown {
            return;
        }
        let mut found = search_member(keys, member, depth > 0 && is_listed);
        if let Some(rule) = part.rule(found.is_empty()) {
            records.warn(lines.line_at(value.at), rule.warning());
        }
        found.retain(|_| self.outline.is_some());
        match found.first() {
            Some(first) if first.record.at == value.at => list.holds_records = is_listed,
            Some(_) => list.barren.clear(),
            None if !is_listed || is_message(value) || depth == 0 && value.is_scalar() => {}
            None if list.holds_records
                || depth == 0 && self.outline.is_some() && value.is_array() =>
            {
                found.push(Found::read(value));
            }
            None if list.barren.len() < MOST_BARREN => {
                let text = if keys.options.text { value.bytes } else { &[] };
                list.barren.push((lines.line_at(value.at), text.to_vec()));
            }
            None => {}
        }
        let waits = |found: &Found| has_columns && found.is_bare() && found.label.is_none();
        if list.holds_records {
            let waits = found.first().is_some_and(waits);
            for (line, text) in list.barren.drain(..) {
                self.apart.add(line, Err(Flaw::Missing), &text, waits, records);
            }
        }
        for found in found {
            let (line, text) = (lines.line_at(found.record.at), found.whole().bytes);
            if waits(&found) {
                self.apart.add(line, found.account.puzzle, text, true, records);
            } else {
                self.apart.release(records);
                found.file(keys, line, records);
                records.finish(text);
            }
        }
    }

    /// Whether a member is part of an object that may have a column of solutions to be read. That
    /// object is the one around the inner container, if that `is_column` itself.
    fn note_columns(&mut self, is_column: bool) -> bool {
        let depth = self.depth().saturating_sub(is_column.into());
        let has_columns = self.lesson.keys.options.solutions && self.entered[depth].closer == b'}';
        if has_columns && !self.apart.is_waiting() {
            self.apart.depth = depth;
        }
        has_columns
    }
}
