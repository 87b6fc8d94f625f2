//! The fields of one record in JSON.

use std::borrow::Cow;

use super::collection::Context;
use super::tree::{Named, Node, Scope, Speaker, at_path, named, speaker};
use crate::input::error::{RECORD_LIMIT, ReadError};
use crate::input::formats::sample::Sample;
use crate::input::plan::{Claim, Layout, Plan, Role};
use crate::input::record::{Carried, Draft, Field, Form, Pending, Records, Sequence};
use crate::input::text::json::JsonValue;
use crate::input::text::names::{is_named, same_name};

/// A path keeps only so many bytes of the keys around its last.
const LONGEST_PATH: usize = 200;

pub struct JsonRecord<'a> {
    members: Vec<Named<'a>>,
    /// All of it or, if that is spread over several columns, its puzzle.
    pub value: JsonValue<'a>,
    context: &'a Context,
    /// Whether it is only a board or a message, so that its solution may be the next.
    is_bare: bool,
    is_announced: bool,
    /// Whether `value` is all that there is to it.
    pub is_whole: bool,
}

impl<'a> JsonRecord<'a> {
    pub fn of(node: &Node<'a>, context: &'a Context, plan: &Plan) -> Self {
        let scope = context.scope(plan).under("", true);
        let members = match node.keyed_puzzle {
            Some(key) => vec![("".into(), key), ("value".into(), node.value)],
            None if node.is_field => vec![("".into(), node.value)],
            None => scope.members(node.value).map(|(name, it)| (name, it.value)).collect(),
        };
        let is_solution = node.is_field && Claim::of(&node.name).is_solution();
        let speaker = speaker(node.value);
        Self {
            is_bare: node.keyed_puzzle.is_none() && node.is_field || speaker.is_some(),
            is_announced: is_solution || speaker == Some(Speaker::Model),
            is_whole: node.keyed_puzzle.is_none() && context.fields.is_empty(),
            ..Self::of_members(members, node.keyed_puzzle.unwrap_or(node.value), context)
        }
    }

    pub fn of_members(members: Vec<Named<'a>>, value: JsonValue<'a>, context: &'a Context) -> Self {
        Self { members, value, context, is_bare: false, is_announced: false, is_whole: false }
    }

    pub fn fields(&self, plan: &Plan) -> Vec<Field<'_>> {
        // Its own size comes after that of its context, and so counts.
        let shared = self.context.fields.iter().map(|it| Field::new(&*it.name, it.role, &*it.text));
        let (mut fields, mut scope) = (Vec::from_iter(shared), self.context.scope(plan));
        let stated = self.members.iter().find_map(|(name, it)| scope.stated_spelling(name, *it));
        scope.spelling = stated.unwrap_or(scope.spelling);
        for (name, value) in &self.members {
            flatten(Cow::from(&**name), *value, scope, &mut fields);
        }
        fields
    }

    /// Adds it to a sample. It may have a line to itself.
    pub fn add_to(&self, sample: &mut Sample, has_line: bool, plan: &Plan) {
        let own = match self.is_whole {
            true if has_line => Layout::JsonLines,
            true if self.value.is_object() => Layout::JsonList,
            _ => Layout::None,
        };
        if !sample.is_full() {
            sample.layout = if sample.rows.is_empty() { own } else { sample.layout.joined(&own) };
            sample.push_named(&self.fields(plan), self.members.iter().map(|it| &*it.0));
        }
    }

    /// `text` is what a copy of it is to have.
    pub fn read(&self, line: u64, text: &[u8], plan: &Plan) -> Pending {
        let fields = self.fields(plan);
        let mut record = Pending::new(Draft::read(line, &fields, plan), text, plan);
        if self.value.bytes.len() > RECORD_LIMIT {
            record.carried.fail(ReadError::too_long());
        }
        if !plan.carried.is_empty() {
            self.carry(&fields, plan, &mut record.carried);
        }
        record
    }

    pub fn file(&self, read: Pending, sequence: &mut Sequence, plan: &Plan, records: &mut Records) {
        if !self.is_bare {
            sequence.flush(plan, records);
        }
        sequence.is_announced = self.is_announced;
        sequence.add(read, plan, records);
        if !self.is_bare {
            sequence.flush(plan, records);
        }
    }

    fn carry(&self, fields: &[Field], plan: &Plan, carried: &mut Carried) {
        let (options, mut columns) = (&plan.options, vec![None; plan.columns.len()]);
        for (name, value) in self.members.iter().filter(|it| !it.0.is_empty()) {
            let member = || format!(",{}:{}", serde_json::Value::from(&**name), value.to_json());
            match (plan.column_places.get(&**name), &options.later_keys) {
                (Some(&at), _) if columns[at].is_none() => columns[at] = Some(*value),
                _ if !options.all_fields => {}
                (_, Some(added)) if added.iter().any(|it| same_name(it, name)) => {}
                (_, Some(_)) => carried.new_keys += &member(),
                (_, None) => carried.late.push(name.to_string()),
            }
        }
        let own = options.fields.len()..options.fields.len() + columns.len();
        for (slot, (name, place)) in plan.carried.iter().enumerate() {
            let is_asked = !options.all_fields || !own.contains(&slot);
            let nested = || is_asked.then(|| at_path(&self.members, name)).flatten();
            let shared = || fields.iter().find(|it| is_named(&it.name, name));
            match place.and_then(|at| columns[at]).or_else(nested) {
                Some(value) => carry_value(value, options.typed, carried),
                None if is_asked => match shared() {
                    Some(field) => carried.push_bytes(&field.text),
                    None => {
                        carried.push_typed("", if options.typed { Form::Null } else { Form::Text })
                    }
                },
                // In JSON, a key that the record lacks stays out.
                None if options.later_keys.is_some() => carried.push_typed("", Form::Literal),
                None => carried.push_typed("", Form::Null),
            }
        }
    }
}

fn carry_value(value: JsonValue, is_typed: bool, carried: &mut Carried) {
    if !is_typed || value.is_string() || str::from_utf8(value.bytes).is_err() {
        return carried.push_bytes(&value.unescaped());
    }
    match value.to_json().as_str() {
        "null" => carried.push_typed("", Form::Null),
        json => carried.push_typed(json, Form::Literal),
    }
}

/// Adds a field for each scalar, board or rule within `value`, named by its path.
pub fn flatten<'a>(
    path: Cow<'a, str>,
    value: JsonValue<'a>,
    scope: Scope,
    to: &mut Vec<Field<'a>>,
) {
    let is_rule = || match Role::of(&path) {
        Role::Rules | Role::Kind => value.is_array(),
        role => role.is_of_rules(),
    };
    if scope.is_field(value) || is_rule() {
        let has_comments = value.is_array() && memchr::memchr2(b'#', b'/', value.bytes).is_some();
        let text =
            if has_comments { value.to_json().into_bytes().into() } else { value.unescaped() };
        let role = if path.is_empty() { Role::Puzzle } else { scope.plan.role_of(&path, &text) };
        return to.push(Field::new(path, role, text));
    }
    let outer = &path[path.ceil_char_boundary(path.len().saturating_sub(LONGEST_PATH))..];
    for (key, part) in named(value) {
        flatten(format!("{outer}.{key}").into(), part, scope, to);
    }
}
