//! Cutting a JSON value into its records, in whatever shape they are listed.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::record::{JsonRecord, flatten};
use super::tree::{Holds, Node, Scope, row_names, speaker};
use crate::input::board::is_mostly_cells;
use crate::input::plan::{Claim, Plan, Role, RuleNames};
use crate::input::record::Field;
use crate::input::text::json::JsonValue;
use crate::input::text::names::{is_named, stem};

pub type Visit<'v> = &'v mut dyn FnMut(JsonRecord);

/// What the objects around some records say of them all.
#[derive(Clone, Default)]
pub struct Context {
    pub fields: Vec<Field<'static>>,
    pub row_names: Vec<String>,
}

impl Context {
    /// Takes a member that holds no record, and keeps what may bear on those beside it.
    pub fn add(&mut self, node: &Node, plan: &Plan) {
        if let Some(names) = row_names(&node.name, node.value) {
            self.row_names = names;
        }
        let mut fields = Vec::new();
        flatten(node.name.clone(), node.value, self.scope(plan), &mut fields);
        for Field { name, text, .. } in fields {
            let role = Role::of(&name);
            let is_title = role == Role::Remark && !RuleNames::among(&text).is_empty();
            let is_asked = plan.options.fields.iter().any(|wanted| is_named(&name, wanted));
            if (role.is_of_rules() || is_title || is_asked) && self.fields.len() < 100 {
                self.fields.push(Field::new(name.into_owned(), role, text.into_owned()));
            }
        }
    }

    /// The same within a member whose key may name a rule, as `killer` does.
    pub fn within(&self, key: &str) -> Cow<'_, Self> {
        let mut inner = Cow::Borrowed(self);
        if !RuleNames::among(key.as_bytes()).is_empty() {
            inner.to_mut().fields.push(Field::new("title", Role::Remark, key.as_bytes().to_vec()));
        }
        inner
    }

    pub fn scope<'a>(&'a self, plan: &'a Plan) -> Scope<'a> {
        let (row_names, spelling) = (&self.row_names, plan.spelling);
        Scope { plan, key: "", row_names, spelling, is_listed: false }
    }

    /// Shows `visit` the records of a node, which is one itself unless it has them among its parts.
    pub fn visit(&self, node: &Node, plan: &Plan, visit: Visit) {
        let solutions = || node.children.iter().filter(|it| it.holds == Holds::Solutions);
        let has_many = node.is_list && !solutions().all(|it| speaker(it.value).is_some())
            || solutions().any(|it| it.is_list);
        match node.holds {
            Holds::Records => self.within(&node.name).visit_parts(node, plan, visit),
            Holds::Solutions if has_many => self.visit_parts(node, plan, visit),
            _ => visit(JsonRecord::of(node, self, plan)),
        }
    }

    fn visit_parts(&self, node: &Node, plan: &Plan, visit: Visit) {
        let (parts, owners) = (&node.children, column_owners(node, self.scope(plan)));
        let (mut context, mut beside) = (self.clone(), vec![Vec::new(); parts.len()]);
        for (part, owner) in parts.iter().zip(&owners) {
            match owner {
                Some(at) => beside[*at].push(part),
                None if part.holds == Holds::Nothing && !node.is_list => context.add(part, plan),
                None => {}
            }
        }
        // The rest of a column that has lost its name would pass for further puzzles.
        let mut names = HashSet::default();
        let again = parts.iter().find(|it| !names.insert(&it.name) && it.holds == Holds::Solutions);
        again.inspect(|it| visit(JsonRecord::of_members(Vec::new(), it.value, self)));
        // What stands among records, and is none, has lost its puzzle.
        let is_record = |it: &Node| matches!(it.holds, Holds::Record | Holds::Solutions);
        let lists_records = node.is_list && parts.iter().any(is_record);
        let boards = parts.iter().filter(|it| it.is_field && it.holds == Holds::Record);
        let stems = HashSet::from_iter(boards.map(|it| stem(&it.name)));
        let is_cells = |it: JsonValue| {
            it.is_string() && it.bytes.len() > 22 && is_mostly_cells(&it.text(), plan.spelling)
        };
        let is_alike = |it: &Node| stems.contains(&stem(&it.name)) || is_cells(it.value);
        for (at, part) in parts.iter().enumerate().filter(|&(at, _)| owners[at].is_none()) {
            let is_ruined = || part.is_field && !stems.is_empty() && is_alike(part);
            let is_listed = || lists_records && speaker(part.value).is_none();
            if !beside[at].is_empty() {
                context.within(&part.name).visit_columns(part, &beside[at], plan, visit);
            } else if part.holds != Holds::Nothing || is_ruined() || is_listed() {
                context.visit(part, plan, visit);
            }
        }
    }

    /// Shows `visit` a record for each row of a column of puzzles and of those `beside` it.
    fn visit_columns(&self, puzzles: &Node, beside: &[&Node], plan: &Plan, visit: Visit) {
        let scope = self.scope(plan);
        let cells = |column| HashMap::from_iter(scope.members(column).map(|it| (it.0, it.1.value)));
        let mut others = Vec::from_iter(beside.iter().map(|it| (&*it.name, cells(it.value))));
        for row in &puzzles.children {
            let mut members = vec![(Cow::from(&*puzzles.name), row.value)];
            for (name, cells) in &mut others {
                members.extend(cells.remove(&row.name).map(|cell| (Cow::from(*name), cell)));
            }
            visit(JsonRecord::of_members(members, row.value, self));
        }
        for (name, cells) in others {
            let mut unpaired = Vec::from_iter(cells.into_values());
            unpaired.sort_by_key(|value| value.at);
            for value in unpaired {
                visit(JsonRecord::of_members(vec![(name.into(), value)], value, self));
            }
        }
    }
}

/// For each part of a node that is a column of a table, which part has that table's puzzles: the
/// last such before it, or else the first.
fn column_owners(node: &Node, scope: Scope) -> Vec<Option<usize>> {
    let (parts, claim) = (&node.children, |it: &Node| scope.claim_of(it));
    let is_bare =
        |it: &Node| it.holds == Holds::Records && it.children.iter().all(|it| it.is_field);
    let is_named = parts.iter().any(|it| is_bare(it) && claim(it) == Claim::Puzzle);
    let has_puzzles = |it: &Node| is_bare(it) && (!is_named || claim(it) == Claim::Puzzle);
    let columns = Vec::from_iter((0..parts.len()).filter(|&at| has_puzzles(&parts[at])));
    let owner = |(at, part): (usize, &Node)| {
        let owner = *columns.get(columns.partition_point(|&it| it < at).saturating_sub(1))?;
        let (rows, value) = (parts[owner].children.iter(), part.value);
        let has_same_rows = || match value.is_array() {
            true => value.elements().count() == rows.len() && !lists_rules(part),
            false => scope.members(value).map(|it| it.0).eq(rows.map(|it| it.name.clone())),
        };
        let is_solutions = claim(part).is_solution() && part.holds == Holds::Solutions;
        let is_alike = !value.is_scalar() && value.is_array() == parts[owner].value.is_array();
        let is_flat = part.holds < Holds::Record || part.is_field || is_bare(part);
        let is_free = columns.binary_search(&at).is_err() && (!node.is_list || columns.len() == 1);
        let is_column = is_alike && is_flat && (is_solutions && !part.is_field || has_same_rows());
        (is_column && is_free).then_some(owner)
    };
    parts.iter().enumerate().map(owner).collect()
}

/// Whether a list of rules is for all the puzzles, since it names each once, rather than a column.
fn lists_rules(part: &Node) -> bool {
    let items = || part.value.elements().map(|it| it.content());
    let is_new = |(at, item): (usize, &[u8])| {
        !RuleNames::among(item).is_empty() && items().take(at).all(|it| it != item)
    };
    Role::of(&part.name) == Role::Rules && items().enumerate().all(is_new)
}
