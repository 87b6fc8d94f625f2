//! The fields of one record in JSON.

use std::borrow::Cow;

use super::collection::Context;
use super::tree::{Node, Speaker, at_path, is_field, speaker};
use crate::input::error::{RECORD_LIMIT, ReadError};
use crate::input::formats::sample::NamedSample;
use crate::input::plan::{Claim, Layout, Plan, Role, RuleNames};
use crate::input::record::{Draft, Field, Form, Kept, Plain, Records};
use crate::input::text::json::{JsonValue, Named};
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
        let members = match node.keyed_puzzle {
            Some(key) => vec![("".into(), key), ("value".into(), node.value)],
            None if node.is_field => vec![("".into(), node.value)],
            None => {
                context.scope("", true, plan).members(node.value).map(|it| (it.0, it.1.1)).collect()
            }
        };
        let (speaker, is_keyed) = (speaker(node.value), node.keyed_puzzle.is_some());
        let is_solution = node.is_field && Claim::of(&node.name).is_solution();
        Self {
            is_bare: !is_keyed && node.is_field || speaker.is_some(),
            is_announced: is_solution || speaker == Some(Speaker::Model),
            is_whole: !is_keyed && context.fields.is_empty() && context.members.is_empty(),
            ..Self::of_members(members, node.keyed_puzzle.unwrap_or(node.value), context)
        }
    }

    pub fn of_members(members: Vec<Named<'a>>, value: JsonValue<'a>, context: &'a Context) -> Self {
        Self { members, value, context, is_bare: false, is_announced: false, is_whole: false }
    }

    /// Its own size comes after that of its context, and so counts.
    pub fn fields(&self, plan: &Plan) -> Vec<Field<'_>> {
        let shared = self.context.fields.iter().map(|it| Field::new(&*it.name, it.role, &*it.text));
        let mut fields = Vec::from_iter(shared);
        self.members.iter().for_each(|it| flatten(Cow::from(&*it.0), it.1, plan, &mut fields));
        fields
    }

    /// Its own members, and those of the objects around it.
    fn columns(&self) -> impl Iterator<Item = (&str, JsonValue<'_>)> {
        let shared =
            self.context.members.iter().map(|it| (&*it.0, JsonValue { bytes: &it.1, at: 0 }));
        self.members.iter().map(|it| (&*it.0, it.1)).filter(|it| !it.0.is_empty()).chain(shared)
    }

    /// Adds it to a sample, and tells whether that wants more. It may have a line to itself.
    pub fn add_to(&self, sample: &mut NamedSample, has_line: bool, plan: &Plan) -> bool {
        let layout = match self.is_whole {
            true if has_line => Layout::JsonLines,
            true if self.value.is_object() => Layout::JsonList,
            _ => Layout::None,
        };
        sample.push(&self.fields(plan), self.columns().map(|it| it.0.into()).collect(), layout)
    }

    /// Adds it with these `fields`, and with the `text` that a copy of it is to have.
    pub fn file(
        &self,
        (text, line): (&[u8], u64),
        (fields, mentioned): (&[Field], RuleNames),
        plan: &Plan,
        records: &mut Records,
    ) -> Option<Plain> {
        let mut draft = Draft::read(line, fields, plan);
        draft.rules.mentioned |= mentioned;
        records.open.take_if(|_| !self.is_bare);
        let draft = draft.join(text, self.is_announced, plan, records)?;
        let plain = records.push_open(draft, plan);
        records.open.take_if(|_| !self.is_bare);
        self.carry((text, line), fields, plan, records);
        if self.value.bytes.len() > RECORD_LIMIT {
            records.fail(ReadError::too_long().at(line));
        } else if plan.options.all_fields && self.context.is_too_large() {
            let cause = "what stands around the puzzles is too much to repeat in every row";
            records.fail(ReadError::limit(format!("{cause}; choose columns with --keep")).at(line));
        } else if !self.is_whole {
            records.refuse_copy(line, plan);
        }
        plain
    }

    fn carry(
        &self,
        (text, line): (&[u8], u64),
        fields: &[Field],
        plan: &Plan,
        records: &mut Records,
    ) {
        let (options, mut later) = (&plan.options, String::new());
        let mut columns = vec![None; if plan.carried.is_empty() { 0 } else { plan.columns.len() }];
        for (name, value) in self.columns().take_while(|_| !plan.carried.is_empty()) {
            match (plan.column_places.get(name), &options.later_keys) {
                (Some(&at), _) if columns[at].is_none() => columns[at] = Some(value),
                _ if !options.all_fields => {}
                (_, Some(added)) if added.iter().any(|it| same_name(it, name)) => {}
                (_, Some(_)) => {
                    later += &format!(",{}:{}", serde_json::json!(name), value.to_json())
                }
                (_, None) => records.late_columns.push((line, name.into())),
            }
        }
        records.carry((text, line), plan, |_, slot| {
            let own = slot.is_asked.then(|| at_path(&self.members, &slot.name)).flatten();
            let stays_json = options.later_keys.is_some() && !slot.is_asked;
            let searched = if slot.is_asked && own.is_none() { fields } else { &[] };
            let nested = searched.iter().rfind(|it| is_named(&it.name, &slot.name));
            match (own.or(slot.place.and_then(|at| columns[at])), nested) {
                (Some(value), _) if stays_json && value.bytes.contains(&b'\\') => kept(value, true),
                (Some(value), _) => kept(value, options.typed && !value.is_string()),
                (_, Some(field)) => Kept::new(Form::Text, &*field.text),
                // In JSON, a key that the record lacks stays out.
                _ if stays_json => Kept::new(Form::Literal, &[]),
                _ => Kept::new(if options.typed { Form::Null } else { Form::Text }, &[]),
            }
        });
        records.push_later_keys(&later);
    }
}

fn kept(value: JsonValue, as_json: bool) -> Kept {
    match (as_json && str::from_utf8(value.bytes).is_ok()).then(|| value.to_json()) {
        None => Kept::new(Form::Text, value.unescaped()),
        Some(json) if json == "null" => Kept::new(Form::Null, &[]),
        Some(json) => Kept::new(Form::Literal, json.into_bytes()),
    }
}

/// Adds a field for each scalar, board or rule within `value`, named by its path.
pub fn flatten<'a>(path: Cow<'a, str>, value: JsonValue<'a>, plan: &Plan, to: &mut Vec<Field<'a>>) {
    let is_list = |role| !matches!(role, Role::Rules | Role::Kind) || value.is_array();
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
