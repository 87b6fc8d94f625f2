//! What each part of a JSON value holds: nothing, a solution, one record, or many.

use std::borrow::Cow;

use crate::input::board::words::is_digits;
use crate::input::board::{Likeness, Spelling, Written, boards_in, boards_under_any_name};
use crate::input::plan::{Claim, Plan, Role};
use crate::input::text::json::{JsonValue, Member};
use crate::input::text::names::{last_key, same_name, stem};
use crate::variant::SIZES;

/// With more full grids than this beside one puzzle, a list is no row.
const MOST_SOLUTIONS: usize = 3;

/// A value, with its key or its place.
pub type Named<'a> = (Cow<'a, str>, JsonValue<'a>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Nothing,
    /// Only full grids, which may be the solutions of puzzles beside them.
    Solutions,
    Record,
    Records,
}

pub struct Node<'a> {
    pub name: Cow<'a, str>,
    pub value: JsonValue<'a>,
    /// Its key, if that is itself a puzzle.
    pub keyed_puzzle: Option<JsonValue<'a>>,
    pub holds: Holds,
    /// Whether it is one field: a scalar, or an array that is no more than a board.
    pub is_field: bool,
    pub is_list: bool,
    /// Empty, unless there may be several records among them.
    pub children: Vec<Node<'a>>,
}

/// What the values around a value say of it.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub plan: &'a Plan,
    /// The nearest key that is no number.
    pub key: &'a str,
    /// The names of the elements of a row, as pandas lists them under `columns`.
    pub row_names: &'a [String],
    /// That of the plan, unless an object has stated a size.
    pub spelling: Spelling,
    pub is_listed: bool,
}

impl<'s> Scope<'s> {
    pub fn under(self, key: &'s str, is_listed: bool) -> Self {
        Self { key, is_listed, ..self }
    }

    pub fn node<'a>(self, name: Cow<'a, str>, Member { key, value }: Member<'a>) -> Node<'a> {
        let is_named = !name.is_empty() && !is_digits(&name);
        let scope = Scope { key: if is_named { &name } else { self.key }, ..self };
        let keyed_puzzle =
            key.filter(|key| key.bytes.len() > 16 && self.likeness(*key) == Some(Likeness::Puzzle));
        let (claim, is_field) = (scope.claim(&name), self.is_field(value));
        let is_derived = claim == Claim::Derived && self.plan.options.puzzle_column.is_none();
        let (mut is_list, mut children) = (false, Vec::new());
        let holds = match keyed_puzzle {
            Some(_) => Holds::Record,
            None if is_field => scope.in_field(value, claim, is_named),
            None if is_derived && is_named => Holds::Nothing,
            None if scope.has_planned_puzzle(value) => Holds::Record,
            None => {
                children = scope.children(value);
                let is_numbered = children.iter().all(|it| is_digits(&it.name));
                is_list = is_numbered || children.iter().any(|it| it.keyed_puzzle.is_some());
                let holds = scope.in_container(&children, is_list, is_named && claim > Claim::None);
                // A model's reply may state the puzzle again.
                let is_reply = speaker(value) == Some(Speaker::Model);
                if is_reply { holds.min(Holds::Solutions) } else { holds }
            }
        };
        if matches!(holds, Holds::Nothing | Holds::Record) {
            children = Vec::new();
        }
        Node { name, value, keyed_puzzle, holds, is_field, is_list, children }
    }

    /// What a value claims to hold by its key, or by the user's word.
    pub fn claim(self, own_name: &str) -> Claim {
        let options = &self.plan.options;
        let is = |wanted: &String| same_name(last_key(wanted), self.key) || wanted == own_name;
        match Claim::of(self.key) {
            _ if options.puzzle_column.iter().any(is) => Claim::Puzzle,
            _ if options.solution_column.iter().any(is) => Claim::Solution,
            claim if claim > Claim::Derived && options.puzzle_column.is_some() => Claim::Derived,
            claim => claim,
        }
    }

    pub fn claim_of(self, node: &Node) -> Claim {
        Scope { key: &node.name, ..self }.claim(&node.name)
    }

    fn in_field(self, value: JsonValue, claim: Claim, is_named: bool) -> Holds {
        let is_sound =
            |it| boards_in(&value.unescaped(), it).iter().any(|it| it.digits().is_some());
        let has_rows = value.bytes.starts_with(b"[[");
        let others = Spelling::candidates(None, None).take(if has_rows { 5 } else { 0 });
        let mut sizes = [self.spelling].into_iter().chain(others);
        match self.likeness(value) {
            None if claim > Claim::None && sizes.any(is_sound) => Holds::Record,
            None | Some(Likeness::Regions) => Holds::Nothing,
            _ if claim == Claim::Derived => Holds::Nothing,
            _ if claim.is_solution() => Holds::Solutions,
            Some(Likeness::Puzzle) => Holds::Record,
            _ if is_named && claim > Claim::None => Holds::Record,
            _ => Holds::Solutions,
        }
    }

    /// That of the board in a field which is most like a puzzle.
    fn likeness(self, value: JsonValue) -> Option<Likeness> {
        let text = value.unescaped();
        let least =
            |spelling| boards_under_any_name(&text, spelling).iter().map(|it| it.likeness).min();
        let stated =
            || (self.spelling != self.plan.spelling).then(|| least(self.spelling)).flatten();
        // A run of digits may be an id, and a flat array may be any numbers.
        let is_other = |spelling| boards_in(&text, spelling).iter().any(Written::is_clean_puzzle);
        let has_dots = || text.contains(&b'.') && !text.contains(&b' ');
        let may_be_other = text.len() >= 16 && (text.starts_with(b"[[") || has_dots());
        let has_other = || may_be_other && Spelling::candidates(None, None).take(4).any(is_other);
        stated()
            .or_else(|| least(self.plan.spelling))
            .or_else(|| has_other().then_some(Likeness::Puzzle))
    }

    /// Whether a value is a scalar, or an array of which no element could be a board by itself.
    pub fn is_field(self, value: JsonValue) -> bool {
        let least = 3 * self.spelling.cells().max(self.plan.spelling.cells()) / 4;
        let is_part = |it| cells_in(it, 2).is_some_and(|cells| cells < least);
        value.is_scalar() || value.is_array() && value.elements().all(is_part)
    }

    /// Whether an object has a field where the plan, or the user, says that the puzzle is.
    fn has_planned_puzzle(self, value: JsonValue) -> bool {
        let planned = self.plan.field(Role::Puzzle).map(|at| &self.plan.fields[at].0);
        let chosen = self.plan.options.puzzle_column.as_ref().filter(|it| it.contains('.'));
        let path = planned.or(chosen).filter(|it| !it.split('.').any(is_digits));
        let path = path.filter(|_| value.is_object() && speaker(value).is_none());
        path.and_then(|it| at_path(&named(value), it)).is_some_and(|it| self.is_field(it))
    }

    fn children<'a>(self, value: JsonValue<'a>) -> Vec<Node<'a>> {
        let members = Vec::from_iter(self.members(value));
        let names = members.iter().find_map(|(name, it)| row_names(name, it.value));
        let stated = members.iter().find_map(|(name, it)| self.stated_spelling(name, it.value));
        let scope = Scope {
            row_names: names.as_deref().unwrap_or(self.row_names),
            spelling: stated.unwrap_or(self.spelling),
            is_listed: members.iter().all(|(name, _)| is_digits(name)),
            ..self
        };
        members.into_iter().map(|(name, member)| scope.node(name, member)).collect()
    }

    /// What a container of these `parts` holds. `claims_puzzles` is said of its own key.
    fn in_container(self, parts: &[Node], is_list: bool, claims_puzzles: bool) -> Holds {
        let count = |holds| parts.iter().filter(|it| it.holds == holds).count();
        let (claim, solutions) = (|it: &Node| self.claim_of(it), count(Holds::Solutions));
        let puzzles = || parts.iter().filter(|it| it.is_field && it.holds == Holds::Record);
        let named = puzzles().filter(|it| claim(it) > Claim::None).max_by_key(|it| claim(it));
        let alike = |best: &Node| puzzles().filter(|it| stem(&it.name) == stem(&best.name)).count();
        let is_number = |it: &Node| it.value.bytes[0].is_ascii_digit();
        let has_number = || parts.iter().any(|it| it.holds == Holds::Nothing && is_number(it));
        let has_more = || solutions > 0 || self.is_listed && parts.len() > 1 || has_number();
        let may_be_row = !claims_puzzles && solutions <= MOST_SOLUTIONS;
        let is_row = || may_be_row && puzzles().count() == 1 && has_more();
        let is_chat = || parts.iter().all(|it| speaker(it.value).is_some());
        let is_idle =
            |it: &Node| it.value.bytes == b"[]" || it.value.bytes.len() < 10 && is_number(it);
        let is_spoilt = |it: &Node| it.is_field && claim(it) == Claim::Puzzle && !is_idle(it);
        match (count(Holds::Records), count(Holds::Record), solutions) {
            _ if named.map(alike) == Some(1) => Holds::Record,
            (0, 1, _) if !is_list || is_row() || is_chat() => Holds::Record,
            (0, 0, _) if parts.iter().any(is_spoilt) => Holds::Record,
            (0, 0, 0) => Holds::Nothing,
            (0, 0, _) => Holds::Solutions,
            _ => Holds::Records,
        }
    }

    /// The parts of a container. Those of an array have the names of a row's, or numbers from 1.
    pub fn members<'a>(
        self,
        value: JsonValue<'a>,
    ) -> impl Iterator<Item = (Cow<'a, str>, Member<'a>)> {
        let (names, is_listed) = (self.row_names, value.is_array() && self.is_listed);
        let is_row = is_listed && value.elements().take(names.len() + 1).count() == names.len();
        let name = move |at: usize| if is_row { names[at].clone() } else { (at + 1).to_string() };
        let members = value.members().enumerate();
        members.map(move |(at, it)| (it.key.map_or_else(|| name(at).into(), JsonValue::text), it))
    }

    pub fn stated_spelling(self, name: &str, value: JsonValue) -> Option<Spelling> {
        let size =
            (value.bytes.len() < 10 && Role::of(name) == Role::Size).then(|| value.text())?;
        let size = size.split('x').next()?.trim().parse().ok().filter(|it| SIZES.contains(it))?;
        Some(Spelling::new(size, self.plan.options.variant.symbols))
    }
}

/// About how many cells a value could stand for, unless it has an object or is nested too deep.
fn cells_in(value: JsonValue, depth: usize) -> Option<usize> {
    match value.bytes {
        [b'{', ..] => None,
        [b'[', ..] => value.elements().map(|it| cells_in(it, depth.checked_sub(1)?)).sum(),
        number if !value.is_string() && number.contains(&b'.') && number.len() < 26 => Some(1),
        _ => Some(value.content().len().max(1)).map(|length| if length < 5 { 1 } else { length }),
    }
}

/// The names that a member lists for the elements of rows, if it does.
pub fn row_names(name: &str, value: JsonValue) -> Option<Vec<String>> {
    let is_name = |it: JsonValue| it.is_scalar() && it.bytes.len() < 64;
    (name == "columns" && value.is_array() && value.elements().all(is_name))
        .then(|| value.elements().map(|it| it.text().into()).collect())
}

#[derive(PartialEq)]
pub enum Speaker {
    Model,
    Other,
}

/// Who speaks, if a value is one message of a chat, or a part of one.
pub fn speaker(value: JsonValue) -> Option<Speaker> {
    let speaker = |Member { key, value }: Member| match (key?.content(), value.content()) {
        (b"role" | b"from", b"assistant" | b"gpt" | b"model") => Some(Speaker::Model),
        (b"role" | b"from", b"system" | b"developer" | b"user" | b"human" | b"tool")
        | (b"type", b"text") => Some(Speaker::Other),
        _ => None,
    };
    value.is_object().then(|| value.members().find_map(speaker))?
}

/// The parts of a container, with their keys or their places from 0.
pub fn named(value: JsonValue) -> Vec<Named> {
    let name =
        |key: Option<_>, at: usize| key.map_or_else(|| at.to_string().into(), JsonValue::text);
    value.members().enumerate().map(|(at, it)| (name(it.key, at), it.value)).collect()
}

/// What stands under a key, or at a path such as `doc.level` or `choices.0.text`.
pub fn at_path<'a>(members: &[Named<'a>], path: &str) -> Option<JsonValue<'a>> {
    let exact = |key: &str| members.iter().find(|it| it.0 == key);
    let step = |key| exact(key).or_else(|| members.iter().find(|it| same_name(&it.0, key)));
    let within = |(dot, _)| at_path(&named(step(&path[..dot])?.1), &path[dot + 1..]);
    step(path).map(|it| it.1).or_else(|| path.match_indices('.').find_map(within))
}
