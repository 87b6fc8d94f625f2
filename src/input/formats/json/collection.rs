//! Cutting a JSON value into its records, in whatever shape they are listed.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::record::{JsonRecord, flatten};
use super::tree::{Holds, Node, Scope, row_names, speaker};
use crate::input::board::is_mostly_cells;
use crate::input::plan::{Claim, Plan, Role, RuleNames};
use crate::input::record::Field;
use crate::input::text::json::JsonValue;
use crate::input::text::names::{last_key, same_name, stem};

pub type Visit<'v> = &'v mut dyn FnMut(JsonRecord);

/// What the objects around some records say of them all.
#[derive(Clone, Default)]
pub struct Context {
    pub fields: Vec<Field<'static>>,
    pub row_names: Vec<String>,
}

impl Context {
    /// Takes a member that holds no record, and keeps what may bear on those beside it.
    pub fn add(&mut self, name: &str, value: JsonValue, scope: Scope) {
        self.row_names =
            row_names(name, value).unwrap_or_else(|| std::mem::take(&mut self.row_names));
        let is_asked = |field: &Field| {
            scope
                .plan
                .options
                .fields
                .iter()
                .any(|it| same_name(it, &field.name) || same_name(it, last_key(&field.name)))
        };
        let mut fields = Vec::new();
        flatten(name.into(), value, scope, &mut fields);
        for field in fields {
            let role = Role::of(&field.name);
            let is_title = role == Role::Remark && !RuleNames::among(&field.text).is_empty();
            if (role.is_of_rules() || is_title || is_asked(&field)) && self.fields.len() < 100 {
                self.fields.push(Field::new(
                    field.name.into_owned(),
                    role,
                    field.text.into_owned(),
                ));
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

    pub fn scope<'a>(&'a self, plan: &'a Plan, key: &'a str, is_listed: bool) -> Scope<'a> {
        Scope { plan, key, row_names: &self.row_names, spelling: plan.spelling, is_listed }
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
        let parts = &node.children;
        let owners = column_owners(node, self.scope(plan, "", false));
        let mut context = self.clone();
        for (part, _) in parts.iter().zip(&owners).filter(|(part, owner)| {
            part.holds == Holds::Nothing && owner.is_none() && !node.is_list
        }) {
            context.add(&part.name, part.value, self.scope(plan, "", false));
        }
        // The rest of a column that has lost its name would pass for further puzzles.
        let mut names = HashSet::default();
        if let Some(again) =
            parts.iter().find(|it| !names.insert(&it.name) && it.holds == Holds::Solutions)
        {
            visit(JsonRecord::of_members(Vec::new(), again.value, self));
        }
        let mut beside = vec![Vec::new(); parts.len()];
        parts
            .iter()
            .zip(&owners)
            .for_each(|(part, owner)| owner.iter().for_each(|&at| beside[at].push(part)));
        // What stands among records, and is none, has lost its puzzle.
        let lists_records = node.is_list
            && parts.iter().any(|it| matches!(it.holds, Holds::Record | Holds::Solutions));
        let boards = parts.iter().filter(|it| it.is_field && it.holds == Holds::Record);
        let stems = HashSet::from_iter(boards.map(|it| stem(&it.name)));
        let is_ruined = |it: &Node| {
            it.is_field
                && !stems.is_empty()
                && (stems.contains(&stem(&it.name))
                    || it.value.is_string()
                        && is_mostly_cells(&it.value.text(), plan.spelling)
                        && it.value.bytes.len() > 22)
        };
        for (at, part) in parts.iter().enumerate().filter(|&(at, _)| owners[at].is_none()) {
            if !beside[at].is_empty() {
                context.within(&part.name).visit_columns(part, &beside[at], plan, visit);
            } else if part.holds != Holds::Nothing
                || is_ruined(part)
                || lists_records && speaker(part.value).is_none()
            {
                context.visit(part, plan, visit);
            }
        }
    }

    /// Shows `visit` a record for each row of a column of puzzles and of those `beside` it.
    fn visit_columns(&self, puzzles: &Node, beside: &[&Node], plan: &Plan, visit: Visit) {
        let scope = self.scope(plan, "", false);
        let cells =
            |column| HashMap::from_iter(scope.members(column).map(|(row, it)| (row, it.value)));
        let mut others = Vec::from_iter(beside.iter().map(|it| (&it.name, cells(it.value))));
        for row in &puzzles.children {
            let cells = others
                .iter_mut()
                .filter_map(|(name, cells)| Some((Cow::from(&***name), cells.remove(&row.name)?)));
            let members =
                [(Cow::from(&*puzzles.name), row.value)].into_iter().chain(cells).collect();
            visit(JsonRecord::of_members(members, row.value, self));
        }
        for (name, cells) in others {
            let mut unpaired = Vec::from_iter(cells.into_values());
            unpaired.sort_by_key(|value| value.at);
            unpaired.into_iter().for_each(|it| {
                visit(JsonRecord::of_members(vec![(Cow::from(&**name), it)], it, self))
            });
        }
    }
}

/// For each part of a node that is a column of a table, which part has that table's puzzles: the
/// last such before it, or else the first.
fn column_owners(node: &Node, scope: Scope) -> Vec<Option<usize>> {
    let (parts, claim) =
        (&node.children, |it: &Node| Scope { key: &it.name, ..scope }.claim(&it.name));
    let is_bare =
        |it: &Node| it.holds == Holds::Records && it.children.iter().all(|it| it.is_field);
    let is_named = parts.iter().any(|it| is_bare(it) && claim(it) == Claim::Puzzle);
    let has_puzzles =
        |&at: &usize| is_bare(&parts[at]) && (!is_named || claim(&parts[at]) == Claim::Puzzle);
    let columns = Vec::from_iter((0..parts.len()).filter(has_puzzles));
    let owner = |(at, part): (usize, &Node)| {
        let owner = *columns.get(columns.partition_point(|&it| it < at).saturating_sub(1))?;
        let puzzles = &parts[owner];
        let is_alike = !part.value.is_scalar() && part.value.is_array() == puzzles.value.is_array();
        let has_same_rows = || match part.value.is_array() {
            true => part.value.elements().count() == puzzles.children.len() && !lists_rules(part),
            false => scope
                .members(part.value)
                .map(|it| it.0)
                .eq(puzzles.children.iter().map(|it| it.name.clone())),
        };
        let is_solutions =
            claim(part).is_solution() && part.holds == Holds::Solutions && !part.is_field;
        let is_column = is_alike
            && (part.holds < Holds::Record || part.is_field || is_bare(part))
            && (is_solutions || has_same_rows());
        (is_column && columns.binary_search(&at).is_err() && (!node.is_list || columns.len() == 1))
            .then_some(owner)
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
