//! The fields of one record in JSON.

use std::borrow::Cow;

use serde_json::json;

use super::collection::Context;
use super::tree::{JsonNode, Speaker, at_path, is_field, speaker};
use crate::input::plan::{Layout, Named, Plan, Role};
use crate::input::record::{Draft, Field, Filer, Kept, Plain, Repr, Text};
use crate::input::text::json::{JsonValue, Keyed};
use crate::input::text::names::{is_named, same_name};
use crate::input::{Flaw, RECORD_LIMIT, ReadError};

/// A path keeps only so many bytes of the keys around its last.
const LONGEST_PATH: usize = 200;

pub struct JsonRecord<'a> {
    members: Vec<Keyed<'a>>,
    /// The whole record or, if that is spread over several columns, its puzzle.
    pub value: JsonValue<'a>,
    context: &'a Context,
    /// Whether it is only a board or a message, so that its solution may be the next.
    is_bare: bool,
    is_announced: bool,
    /// Whether `value` is all that there is to it.
    pub is_whole: bool,
    /// Whether `value` has a line to itself.
    pub has_line: bool,
    flaw: Option<Flaw>,
}

impl<'a> JsonRecord<'a> {
    pub fn of(node: &JsonNode<'a>, context: &'a Context, plan: &Plan) -> Self {
        let parts = context.scope("", true, plan).members(node.value);
        let members = match node.keyed_puzzle {
            Some(key) => vec![("".into(), key), ("value".into(), node.value)],
            None if node.is_field => vec![("".into(), node.value)],
            None => parts.map(|(name, (_, value))| (name, value)).collect(),
        };
        let (speaker, is_keyed) = (speaker(node.value), node.keyed_puzzle.is_some());
        let is_solution = node.is_field && Named::of(&node.name).is_solution();
        Self {
            is_bare: !is_keyed && node.is_field || speaker.is_some(),
            is_announced: is_solution || speaker == Some(Speaker::Model),
            is_whole: !is_keyed && context.fields.is_empty() && context.members.is_empty(),
            ..Self::of_members(members, node.keyed_puzzle.unwrap_or(node.value), context)
        }
    }

    pub fn of_members(members: Vec<Keyed<'a>>, value: JsonValue<'a>, context: &'a Context) -> Self {
        let (is_bare, is_announced, is_whole, has_line, flaw) = Default::default();
        Self { members, value, context, is_bare, is_announced, is_whole, has_line, flaw }
    }

    /// A malformed record.
    pub fn of_flaw(flaw: Flaw, value: JsonValue<'a>, context: &'a Context) -> Self {
        Self { flaw: Some(flaw), ..Self::of_members(Vec::new(), value, context) }
    }

    /// The fields of its context, and then its own, so that its own size overrides a shared one.
    pub fn fields(&self, plan: &Plan) -> Vec<Field<'_>> {
        let shared = self.context.fields.iter().map(|it| Field::new(&*it.name, it.role, &*it.text));
        let mut fields = Vec::from_iter(shared);
        self.members.iter().for_each(|it| flatten(Cow::from(&*it.0), it.1, plan, &mut fields));
        fields
    }

    /// Its own members, and those of the objects around it.
    fn columns(&self) -> impl Iterator<Item = (&str, JsonValue<'_>)> {
        let shared = self.context.members.iter().map(|it| (&*it.0, JsonValue::of(&it.1)));
        self.members.iter().map(|it| (&*it.0, it.1)).filter(|it| !it.0.is_empty()).chain(shared)
    }

    /// Adds it, with the text that a copy of it is to have. If it is plain, it returns its fields.
    pub fn file(&self, (text, line): Text, to: &mut Filer) -> Option<(Plain, Vec<Field<'_>>)> {
        let (plan, fields) = (to.wants_more().then_some(to.plan)?, self.fields(to.plan));
        if let Some(sample) = &mut to.sample {
            let layout = match self.is_whole && self.value.is_object() {
                _ if self.has_line => Layout::JsonLines,
                true => Layout::JsonList,
                false => Layout::None,
            };
            let columns = self.columns().map(|it| it.0.into()).collect();
            let owned = |it: &Field| Field::new(it.name.to_string(), it.role, it.text.to_vec());
            sample.push((fields.iter().map(owned).collect(), columns, layout));
            return None;
        }
        to.records.above.open.take_if(|_| !self.is_bare);
        to.records.above.is_announced = self.is_announced;
        let draft = Draft::read(line, &fields, plan);
        let draft = to.join(Draft { flaw: self.flaw.or(draft.flaw), ..draft }, text)?;
        let plain = to.file(draft, self.is_bare);
        self.carry((text, line), &fields, to);
        if self.value.bytes.len() > RECORD_LIMIT {
            to.fail(ReadError::too_long(), line);
        } else if plan.options.all_fields && self.context.is_too_large() {
            let cause = "what stands around the puzzles is too much to repeat in every row";
            to.fail(ReadError::limit(format!("{cause}; choose columns with --keep")), line);
        } else if !self.is_whole {
            to.refuse_copy(line);
        }
        plain.zip(Some(fields))
    }

    fn carry(&self, (text, line): Text, fields: &[Field], to: &mut Filer) {
        let (Plan { options, column_places, carried, .. }, mut later) = (to.plan, String::new());
        let mut columns = vec![None; if carried.is_empty() { 0 } else { to.plan.columns.len() }];
        for (name, value) in self.columns().take_while(|_| !carried.is_empty()) {
            match (column_places.get(name), &options.later_keys) {
                (Some(&at), _) if columns[at].is_none() => columns[at] = Some(value),
                _ if !options.all_fields => {}
                (_, Some(added)) if added.iter().any(|it| same_name(it, name)) => {}
                (_, Some(_)) => later += &format!(",{}:{}", json!(name), value.to_json()),
                (_, None) => to.records.late_columns.push((line, name.into())),
            }
        }
        to.carry((text, line), |slot| {
            let own = slot.is_asked.then(|| at_path(&self.members, &slot.name)).flatten();
            let stays_json = options.later_keys.is_some() && !slot.is_asked;
            let searched = if slot.is_asked && own.is_none() { fields } else { &[] };
            let nested = searched.iter().rfind(|it| is_named(&it.name, &slot.name));
            match (own.or(slot.place.and_then(|at| columns[at])), nested) {
                (Some(value), _) if stays_json && value.bytes.contains(&b'\\') => kept(value, true),
                (Some(value), _) => kept(value, options.typed && !value.is_string()),
                (_, Some(field)) => Kept::new(Repr::Text, &*field.text),
                // In JSON, a key that the record lacks stays out.
                _ if stays_json => Kept::new(Repr::Literal, &[]),
                _ => Kept::new(if options.typed { Repr::Null } else { Repr::Text }, &[]),
            }
        });
        to.records.texts.extend_last(&later, &[]);
    }
}

fn kept(value: JsonValue, as_json: bool) -> Kept {
    match (as_json && str::from_utf8(value.bytes).is_ok()).then(|| value.to_json()) {
        None => Kept::new(Repr::Text, value.unescaped()),
        Some(json) if json == "null" => Kept::new(Repr::Null, &[]),
        Some(json) => Kept::new(Repr::Literal, json.into_bytes()),
    }
}

/// Adds a field for each scalar, board or rule within `value`, named by its path.
pub fn flatten<'a>(path: Cow<'a, str>, value: JsonValue<'a>, plan: &Plan, to: &mut Vec<Field<'a>>) {
    let is_list = |role: Role| !role.lists_rules() && role != Role::Kind || value.is_array();
    if is_field(value, plan) || Role::of(&path).is_of_rules() && is_list(Role::of(&path)) {
        let has_comments = value.is_array() && memchr::memchr2(b'#', b'/', value.bytes).is_some();
        let text =
            if has_comments { value.to_json().into_bytes().into() } else { value.unescaped() };
        let role = if path.is_empty() { Role::Puzzle } else { plan.role_of(&path, &text) };
        return to.push(Field::new(path, role, text));
    }
    let outer = &path[path.ceil_char_boundary(path.len().saturating_sub(LONGEST_PATH))..];
    for (key, part) in value.named() {
        flatten(format!("{outer}.{key}").into(), part, plan, to);
    }
}
