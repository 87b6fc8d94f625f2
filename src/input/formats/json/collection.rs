//! Cutting a JSON value into its records, in whatever shape they are listed.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashSet;
use indexmap::IndexMap;
use serde_json::json;

use super::record::{JsonRecord, flatten};
use super::tree::{Holds::*, JsonNode, JsonScope, row_names, speaker};
use crate::input::plan::{Named, Plan, Role, RuleNames};
use crate::input::text::{json::JsonValue, names::stem};
use crate::input::{Flaw, board::is_mostly_cells, record::Field};

/// The most members around some records that are kept.
const MOST_SHARED: usize = 100;

pub type OnRecord<'v> = &'v mut dyn FnMut(JsonRecord);

/// What the objects around some records say of them all.
#[derive(Clone, Default)]
pub struct Context {
    /// Their fields that bear on the rules.
    pub fields: Vec<Field<'static>>,
    /// All their members, which are columns of each record.
    pub members: Vec<(String, Arc<[u8]>)>,
    /// How many of the members are keys that label a record, such as its level.
    labels: usize,
    pub row_names: Vec<String>,
}

impl Context {
    /// Takes a member that holds no record, in the object with this `key`.
    pub fn add(&mut self, node: &JsonNode, key: &str, plan: &Plan) {
        if let Some(names) = row_names(&node.name, node.value) {
            return self.row_names = names;
        }
        // pandas describes its columns, and numbers its rows.
        let counts_up = || node.value.elements().zip(0..).all(|it| it.0.text().parse() == Ok(it.1));
        let is_idle = node.name == "index" && node.value.is_array() && counts_up();
        if node.name != "schema" && !is_idle && self.members.len() <= MOST_SHARED {
            let owner = if key.contains(char::is_alphabetic) { key } else { "collection" };
            self.members.push((format!("{owner}.{}", node.name), node.value.bytes.into()));
        }
        let mut fields = Vec::new();
        flatten(node.name.clone(), node.value, plan, &mut fields);
        for Field { name, text, .. } in fields {
            self.add_field(&name, Role::of(&name), &text);
        }
    }

    fn add_field(&mut self, name: &str, role: Role, text: &[u8]) {
        let is_title = role == Role::Remark && !RuleNames::among(text).is_empty();
        if (role.is_of_rules() || is_title) && self.fields.len() < MOST_SHARED {
            self.fields.push(Field::new(name.to_owned(), role, text.to_vec()));
        }
    }

    /// The context within a member. Its key may name a rule, as `killer` does, or be a label.
    pub fn within(&self, key: &str, is_label: bool) -> Self {
        let mut inner = self.clone();
        inner.add_field("title", Role::Remark, key.as_bytes());
        let name = format!("collection.{}key", "inner_".repeat(inner.labels));
        inner.members.extend(is_label.then(|| (name, json!(key).to_string().as_bytes().into())));
        Self { labels: inner.labels + usize::from(is_label), ..inner }
    }

    /// What is wrong with a list of so many puzzles under this key, if a `count` stands beside it.
    pub fn miscount(&self, key: &str, length: usize) -> Option<Flaw> {
        let count = self.members.iter().rfind(|it| it.0.ends_with(".count"))?;
        let count = JsonValue::of(&count.1).text().parse().ok()?;
        let is_wrong = Named::of(key) == Named::Puzzle && count != length as u64;
        is_wrong.then_some(Flaw::Count(count, length as u64))
    }

    /// Whether its members are too many or too long to stand in every record.
    pub fn is_too_large(&self) -> bool {
        self.members.len() > MOST_SHARED || self.members.iter().any(|it| it.1.len() > 16 << 10)
    }

    pub fn scope<'a>(&'a self, key: &'a str, is_listed: bool, plan: &'a Plan) -> JsonScope<'a> {
        JsonScope { plan, key, row_names: &self.row_names, is_listed }
    }

    /// Shows `visit` the records of a node, which is one itself unless it has them among its parts.
    pub fn visit(&self, node: &JsonNode, plan: &Plan, visit: OnRecord) {
        let solutions = || node.children.iter().filter(|it| it.holds == Solutions);
        let is_chat = solutions().all(|it| speaker(it.value).is_some());
        let has_many = node.is_list && !is_chat || solutions().any(|it| it.is_list);
        match node.holds {
            Records => self.within(&node.name, false).visit_parts(node, plan, visit),
            Solutions if has_many => self.clone().visit_parts(node, plan, visit),
            _ => visit(JsonRecord::of(node, self, plan)),
        }
    }

    fn visit_parts(mut self, node: &JsonNode, plan: &Plan, visit: OnRecord) {
        let (parts, owners) = (&node.children, column_owners(node, self.scope("", false, plan)));
        let boards = parts.iter().filter(|it| it.is_field && it.holds == Record);
        let stems = HashSet::from_iter(boards.map(|it| stem(&it.name)));
        // What stands among records, and is none, has lost its puzzle.
        let is_record = |it: &JsonNode| matches!(it.holds, Record | Solutions);
        let lists_records = node.is_list && parts.iter().any(is_record);
        let is_cells = |it: JsonValue| it.is_string() && is_mostly_cells(&it.text(), plan.spelling);
        let is_ruined = |it: &JsonNode| it.value.bytes.len() > 22 && is_cells(it.value);
        let (mut own, mut beside) = (Vec::new(), vec![Vec::new(); parts.len()]);
        for (at, part) in parts.iter().enumerate() {
            let is_alike = || stems.contains(&stem(&part.name)) || is_ruined(part);
            let is_listed = || lists_records && speaker(part.value).is_none();
            let is_lost = || part.is_field && !stems.is_empty() && is_alike() || is_listed();
            match owners[at] {
                Some(owner) => beside[owner].push(part),
                None if part.holds != Nothing || is_lost() => own.push(at),
                None if !node.is_list => self.add(part, &node.name, plan),
                None => {}
            }
        }
        // Solutions that go with no puzzle would pass for further puzzles. So would the rest of a
        // column that has lost its name.
        let mut names = HashSet::default();
        for (part, owner) in parts.iter().zip(&owners) {
            let is_loose = part.is_list && owner.is_none() && own.len() > 1;
            let is_apart = is_loose && Named::of(&part.name).is_solution();
            let flaw = match (part.holds, names.insert(&part.name) && !is_apart) {
                (Solutions, false) => Some(Flaw::OnlySolution),
                _ => self.miscount(&part.name, part.children.len()).filter(|_| part.is_list),
            };
            flaw.inspect(|&flaw| visit(JsonRecord::of_flaw(flaw, part.value, &self)));
        }
        // A list around the records that has an element for each is one of their columns.
        let shared = self.members.clone();
        let lists =
            shared.iter().enumerate().filter(|it| lists_records && it.1.1.starts_with(b"["));
        let elements = |list| Vec::from_iter(JsonValue::of(list).elements().take(parts.len() + 1));
        let mut lists = Vec::from_iter(lists.map(|(place, it)| (place, elements(&it.1))));
        lists.retain(|it| it.1.len() == parts.len().max(2));
        let has_labels = own.len() > 1 && node.value.is_object();
        for at in own {
            lists.iter().for_each(|it| self.members[it.0].1 = it.1[at].bytes.into());
            match (&parts[at], &beside[at][..]) {
                (part, []) => self.visit_one_of(part, has_labels, plan, visit),
                (part, rest) => self.within(&part.name, false).visit_table(part, rest, plan, visit),
            }
        }
    }

    /// Visits a part whose key may be a label, such as its level or its id.
    pub fn visit_one_of(&self, node: &JsonNode, has_labels: bool, plan: &Plan, visit: OnRecord) {
        let is_label = has_labels && !node.is_field && node.keyed_puzzle.is_none();
        let labelled = is_label.then(|| self.within(&node.name, true));
        labelled.as_ref().unwrap_or(self).visit(node, plan, visit);
    }

    /// Shows `visit` a record for each row of a column of puzzles and of those `beside` it.
    fn visit_table(&self, puzzles: &JsonNode, beside: &[&JsonNode], plan: &Plan, visit: OnRecord) {
        let mut records: IndexMap<_, Vec<_>> = IndexMap::new();
        for column in [&puzzles].into_iter().chain(beside) {
            for (row, (_, cell)) in self.scope("", false, plan).members(column.value) {
                records.entry(row).or_default().push((Cow::from(&*column.name), cell));
            }
        }
        for members in records.into_values() {
            visit(JsonRecord::of_members(members.clone(), members[0].1, self));
        }
    }
}

/// For each part of a node that is a column of a table, which part has that table's puzzles: the
/// last such before it, or else the first.
fn column_owners(node: &JsonNode, scope: JsonScope) -> Vec<Option<usize>> {
    let (parts, claim) = (&node.children, |it: &JsonNode| scope.claim_of(it));
    let is_bare = |it: &JsonNode| it.holds == Records && it.children.iter().all(|it| it.is_field);
    let is_named = parts.iter().any(|it| is_bare(it) && claim(it) == Named::Puzzle);
    let has_puzzles = |it: &JsonNode| is_bare(it) && (!is_named || claim(it) == Named::Puzzle);
    let columns = Vec::from_iter((0..parts.len()).filter(|&at| has_puzzles(&parts[at])));
    let owner = |(at, part): (usize, &JsonNode)| {
        let owner = *columns.get(columns.partition_point(|&it| it < at).saturating_sub(1))?;
        let (rows, value) = (parts[owner].children.iter().map(|it| &*it.name), part.value);
        let has_same_rows = || scope.members(value).map(|it| it.0).eq(rows) && !lists_rules(part);
        let is_solutions = claim(part).is_solution() && part.holds == Solutions;
        let is_alike = value.bytes[0] == parts[owner].value.bytes[0];
        let is_flat = part.holds < Record || part.is_field || is_bare(part);
        let is_free = columns.binary_search(&at).is_err() && (!node.is_list || columns.len() == 1);
        let is_column = is_alike && is_flat && (is_solutions && !part.is_field || has_same_rows());
        (is_column && is_free).then_some(owner)
    };
    parts.iter().enumerate().map(owner).collect()
}

/// Whether a list of rules is for all the puzzles, since it names each once, rather than a column.
fn lists_rules(part: &JsonNode) -> bool {
    let mut known = HashSet::default();
    let is_new = |item| !RuleNames::among(item).is_empty() && known.insert(item);
    let is_list = part.value.is_array() && Role::of(&part.name).lists_rules();
    is_list && part.value.elements().map(JsonValue::content).all(is_new)
}
