//! The fields of one record in JSON.

use std::borrow::Cow;

use super::collection::Context;
use super::tree::{Named, Node, Scope, Speaker, at_path, speaker};
use crate::input::error::{RECORD_LIMIT, ReadError};
use crate::input::formats::sample::Sample;
use crate::input::plan::{Claim, Layout, Plan, Role};
use crate::input::record::{Carried, Draft, Field, Form, Pending, Records, Sequence};
use crate::input::text::json::JsonValue;
use crate::input::text::names::{last_key, same_name};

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
        let members = match node.keyed_puzzle {
            Some(key) => vec![("".into(), key), ("value".into(), node.value)],
            None if node.is_field => vec![("".into(), node.value)],
            None => context
                .scope(plan, "", true)
                .members(node.value)
                .map(|(name, it)| (name, it.value))
                .collect(),
        };
        let speaker = speaker(node.value);
        Self {
            is_bare: node.keyed_puzzle.is_none() && node.is_field || speaker.is_some(),
            is_announced: speaker == Some(Speaker::Model)
                || node.is_field && Claim::of(&node.name).is_solution(),
            is_whole: node.keyed_puzzle.is_none() && context.fields.is_empty(),
            ..Self::of_members(members, node.keyed_puzzle.unwrap_or(node.value), context)
        }
    }

    pub fn of_members(members: Vec<Named<'a>>, value: JsonValue<'a>, context: &'a Context) -> Self {
        Self { members, value, context, is_bare: false, is_announced: false, is_whole: false }
    }

    pub fn fields(&self, plan: &Plan) -> Vec<Field<'_>> {
        let (mut fields, scope) = (Vec::new(), self.context.scope(plan, "", false));
        let stated =
            self.members.iter().find_map(|(name, value)| scope.stated_spelling(name, *value));
        let scope = Scope { spelling: stated.unwrap_or(scope.spelling), ..scope };
        self.members
            .iter()
            .for_each(|(name, value)| flatten(Cow::from(&**name), *value, scope, &mut fields));
        let shared = self.context.fields.iter().map(|it| Field::new(&*it.name, it.role, &*it.text));
        // Its own size comes last, and so counts.
        fields.splice(0..0, shared);
        fields
    }

    /// Adds it to a sample, whose records can be copied as they are if all have this `layout`.
    pub fn add_to(&self, sample: &mut Sample, layout: Layout, plan: &Plan) {
        if !sample.is_full() {
            let layout = if self.is_whole { layout } else { Layout::None };
            sample.layout =
                if sample.rows.is_empty() { layout } else { sample.layout.joined(&layout) };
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

    pub fn file(
        &self,
        record: Pending,
        sequence: &mut Sequence,
        plan: &Plan,
        records: &mut Records,
    ) {
        if !self.is_bare {
            sequence.flush(plan, records);
        }
        sequence.is_announced = self.is_announced;
        sequence.add(record, plan, records);
        if !self.is_bare {
            sequence.flush(plan, records);
        }
    }

    fn carry(&self, fields: &[Field], plan: &Plan, carried: &mut Carried) {
        let mut columns = vec![None; plan.columns.len()];
        for (name, value) in self.members.iter().filter(|it| !it.0.is_empty()) {
            match (plan.column_places.get(&**name), &plan.options.later_keys) {
                (Some(&at), _) if columns[at].is_none() => columns[at] = Some(*value),
                _ if !plan.options.all_fields => {}
                (_, Some(added)) if added.iter().any(|it| same_name(it, name)) => {}
                (_, Some(_)) => {
                    carried.new_keys +=
                        &format!(",{}:{}", serde_json::Value::from(&**name), value.to_json())
                }
                (_, None) => carried.late.push(name.to_string()),
            }
        }
        let all = plan.options.fields.len()
            ..plan.options.fields.len() + if plan.options.all_fields { columns.len() } else { 0 };
        for (slot, (name, place)) in plan.carried.iter().enumerate() {
            let is_asked = !all.contains(&slot);
            let is_named =
                |it: &&Field| same_name(&it.name, name) || same_name(last_key(&it.name), name);
            let shared = is_asked.then(|| fields.iter().find(is_named)).flatten();
            match place
                .and_then(|at| columns[at])
                .or_else(|| is_asked.then(|| at_path(&self.members, name))?)
            {
                Some(value) if !plan.options.typed || value.is_string() => {
                    carried.push_bytes(&value.unescaped())
                }
                Some(value) if str::from_utf8(value.bytes).is_err() => {
                    carried.push_bytes(value.bytes)
                }
                None if shared.is_some() => carried.push_bytes(shared.map_or(&[], |it| &it.text)),
                None if !is_asked && plan.options.later_keys.is_some() => {
                    carried.push_typed("", Form::Literal)
                }
                value => match value.map(JsonValue::to_json).filter(|json| json != "null") {
                    Some(json) => carried.push_typed(&json, Form::Literal),
                    None => carried
                        .push_typed("", if plan.options.typed { Form::Null } else { Form::Text }),
                },
            }
        }
    }
}

/// Adds a field for each scalar, board or rule within `value`, named by its path.
pub fn flatten<'a>(
    path: Cow<'a, str>,
    value: JsonValue<'a>,
    scope: Scope,
    fields: &mut Vec<Field<'a>>,
) {
    let is_rule = |role: Role| {
        role.is_of_rules() && (value.is_array() || !matches!(role, Role::Rules | Role::Kind))
    };
    if value.is_scalar() || scope.is_field(value) || is_rule(Role::of(&path)) {
        let has_comments = value.is_array() && memchr::memchr2(b'#', b'/', value.bytes).is_some();
        let text =
            if has_comments { value.to_json().into_bytes().into() } else { value.unescaped() };
        let role = if path.is_empty() { Role::Puzzle } else { scope.plan.role_of(&path, &text) };
        return fields.push(Field::new(path, role, text));
    }
    let outer = &path[path.ceil_char_boundary(path.len().saturating_sub(LONGEST_PATH))..];
    for (at, member) in value.members().enumerate() {
        let key = member.key.map_or_else(|| at.to_string().into(), JsonValue::text);
        flatten(format!("{outer}.{key}").into(), member.value, scope, fields);
    }
}
