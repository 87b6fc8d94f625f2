//! What the keys of an input's JSON stand for.

use std::borrow::Cow;

use crate::input::ReadOptions;
use crate::input::boards::array;
use crate::input::boards::rules::Rule;
use crate::input::text::json::{JsonValue, Member};
use crate::input::text::names::{Role, same_name};
use crate::input::variants::Dialect;

pub struct Keys {
    pub options: ReadOptions,
    /// The names of the members to carry.
    pub carried: Vec<String>,
    /// The key under which the first records have their solutions.
    pub label: Option<String>,
    /// The names of the elements of rows, as pandas lists them under `columns`, or their numbers.
    pub row_names: Vec<String>,
    pub dialect: Dialect,
}

/// A member of an object, or an element of an array.
pub struct Part<'a> {
    pub name: Option<Cow<'a, str>>,
    pub role: Role,
    /// Whether it is carried by name.
    pub is_asked: bool,
    pub value: JsonValue<'a>,
}

impl Keys {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            options: options.clone(),
            carried: Vec::new(),
            label: None,
            row_names: Vec::new(),
            dialect: Dialect::classic(&options.variant),
        }
    }

    pub fn parts<'a>(&'a self, holder: JsonValue<'a>) -> impl Iterator<Item = Part<'a>> {
        self.named(holder).map(|(name, value)| self.part(name, value))
    }

    fn named<'a, 'v: 'a>(
        &'a self,
        holder: JsonValue<'v>,
    ) -> impl Iterator<Item = (Option<Cow<'a, str>>, JsonValue<'v>)> {
        let is_row = holder.is_array()
            && holder.elements().take(self.row_names.len() + 1).count() == self.row_names.len()
            && holder.elements().any(is_field);
        let mut names = self.row_names.iter().filter(move |_| is_row);
        holder.members().map(move |Member { key, value }| {
            (key.map(JsonValue::text).or_else(|| names.next().map(Cow::from)), value)
        })
    }

    pub fn part<'a>(&self, name: Option<Cow<'a, str>>, value: JsonValue<'a>) -> Part<'a> {
        let Some(key) = name.as_deref() else {
            return Part { name, role: Role::Unknown, is_asked: false, value };
        };
        let ReadOptions { puzzle_column, solution_column, fields, .. } = &self.options;
        let is = |wanted: &Option<String>| wanted.as_ref().is_some_and(|name| same_name(name, key));
        let role = match Role::of(key) {
            _ if is(puzzle_column) => Role::Puzzle,
            _ if is(solution_column) || is(&self.label) => Role::Solution,
            _ if matches!(key, "columns" | "index") && !self.row_names.is_empty() => Role::Derived,
            role if role > Role::Unknown && puzzle_column.is_some() => Role::Unknown,
            role if role.is_solution() && solution_column.is_some() => Role::Derived,
            role => role,
        };
        let is_asked = fields.iter().any(|field| same_name(field, key));
        Part { name, role, is_asked, value }
    }

    /// Whether anything under `part` is a solution, even a number.
    pub fn is_label(&self, part: &Part) -> bool {
        let names = self.label.iter().chain(&self.options.solution_column);
        part.name.as_ref().is_some_and(|key| names.into_iter().any(|name| same_name(name, key)))
    }

    /// What stands under a key, or at a path such as `doc.level` or `choices.0.text`.
    pub fn at<'v>(&self, holder: JsonValue<'v>, path: &str) -> Option<JsonValue<'v>> {
        let step = |key: &str| {
            self.member(holder, key)
                .or_else(|| holder.elements().nth(key.parse().ok()?).filter(|_| holder.is_array()))
        };
        let within = |(dot, _)| self.at(step(&path[..dot])?, &path[dot + 1..]);
        step(path).or_else(|| path.match_indices('.').find_map(within))
    }

    /// The board at the path that `column` is, if it is one.
    pub fn nested<'v>(
        &self,
        holder: JsonValue<'v>,
        column: &Option<String>,
    ) -> Option<JsonValue<'v>> {
        let path = column
            .as_ref()
            .filter(|path| path.contains('.') && self.member(holder, path).is_none())?;
        self.at(holder, path)
    }

    fn member<'v>(&self, record: JsonValue<'v>, wanted: &str) -> Option<JsonValue<'v>> {
        let find = |is_same: fn(&str, &str) -> bool| {
            self.named(record).find(|(name, _)| name.as_ref().is_some_and(|it| is_same(it, wanted)))
        };
        find(str::eq).or_else(|| find(same_name)).map(|(_, value)| value)
    }
}

impl Part<'_> {
    /// Whether it could be one board, rather than holding other things.
    pub fn is_field(&self) -> bool {
        is_field(self.value)
    }

    /// The rule that it states. One within it counts too, unless that belongs to a puzzle there.
    pub fn rule(&self, has_no_puzzle: bool) -> Option<Rule> {
        rule(self.name.as_deref()?, self.value, has_no_puzzle)
    }
}

fn is_field(value: JsonValue) -> bool {
    value.is_scalar() || array::is_board(value)
}

fn rule(name: &str, value: JsonValue, looks_within: bool) -> Option<Rule> {
    let within = |member: Member| rule(&member.key?.text(), member.value, true);
    match value.is_object() {
        true if Rule::under(name, b"true").is_none() => {
            let rule = value.members().filter(|_| looks_within).find_map(within)?;
            Some(Rule { is_certain: false, ..rule })
        }
        _ => Rule::under(name, value.content()),
    }
}

/// Whether a value is one message of a chat, or a part of one.
pub fn is_message(value: JsonValue) -> bool {
    let speaks =
        |Member { key, value }: Member| match (key.map(JsonValue::content), value.content()) {
            (Some(b"role" | b"from"), b"system" | b"developer" | b"user" | b"human") => true,
            (Some(b"role" | b"from"), b"assistant" | b"gpt" | b"model" | b"tool") => true,
            (key, text) => key == Some(b"type") && text == b"text",
        };
    value.is_object() && value.members().any(speaks)
}
