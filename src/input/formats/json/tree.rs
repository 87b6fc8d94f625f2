//! What each part of a JSON value holds: nothing, a solution, one record, or many.

use std::borrow::Cow;

use crate::input::board::words::is_digits;
use crate::input::board::{Likeness, Spelling, boards_in, boards_under_any_name};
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

impl Scope<'_> {
    pub fn node<'a>(self, name: Cow<'a, str>, Member { key, value }: Member<'a>) -> Node<'a> {
        let is_named = !name.is_empty() && !is_digits(&name);
        let scope = Scope { key: if is_named { &name } else { self.key }, ..self };
        let keyed_puzzle =
            key.filter(|key| key.bytes.len() > 16 && self.likeness(*key) == Some(Likeness::Puzzle));
        let (claim, is_field) = (scope.claim(&name), self.is_field(value));
        let (holds, is_list, mut children) = match keyed_puzzle {
            Some(_) => (Holds::Record, false, Vec::new()),
            None if is_field => (scope.in_field(value, claim, is_named), false, Vec::new()),
            None if claim == Claim::Derived
                && is_named
                && self.plan.options.puzzle_column.is_none() =>
            {
                (Holds::Nothing, false, Vec::new())
            }
            None => scope.in_container(value, is_named && claim > Claim::None),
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

    fn in_field(self, value: JsonValue, claim: Claim, is_named: bool) -> Holds {
        let is_sound =
            |it| boards_in(&value.unescaped(), it).iter().any(|it| it.digits().is_some());
        let others = Spelling::candidates(None, None).take(if value.bytes.starts_with(b"[[") {
            5
        } else {
            0
        });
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
        let is_other = |spelling| {
            boards_in(&text, spelling).iter().any(|it| {
                it.likeness == Likeness::Puzzle
                    && it.cells - it.blanks >= 4
                    && it.digits().is_some_and(|it| it.repeats_in_lines() == 0)
            })
        };
        let may_be_other = text.len() >= 16
            && (text.starts_with(b"[[") || text.contains(&b'.') && !text.contains(&b' '));
        let other = || {
            (may_be_other && Spelling::candidates(None, None).take(4).any(is_other))
                .then_some(Likeness::Puzzle)
        };
        stated().or_else(|| least(self.plan.spelling)).or_else(other)
    }

    /// Whether a value is a scalar, or an array of which no element could be a board by itself.
    pub fn is_field(self, value: JsonValue) -> bool {
        let least = 3 * self.spelling.cells().max(self.plan.spelling.cells()) / 4;
        value.is_scalar()
            || value.is_array()
                && value.elements().all(|it| cells_in(it, 2).is_some_and(|cells| cells < least))
    }

    /// What it holds, whether it is a list, and its parts. `claims_puzzles` is said of its own key.
    fn in_container<'a>(
        mut self,
        value: JsonValue<'a>,
        claims_puzzles: bool,
    ) -> (Holds, bool, Vec<Node<'a>>) {
        let members = Vec::from_iter(self.members(value));
        let planned = self.plan.field(Role::Puzzle).map(|at| &self.plan.fields[at].0);
        let path =
            planned.or(self.plan.options.puzzle_column.as_ref().filter(|it| it.contains('.')));
        let path =
            path.filter(|it| value.is_object() && speaker(value).is_none() && !is_digits(it));
        let named = Vec::from_iter(members.iter().map(|(name, it)| (Cow::from(&**name), it.value)));
        let is_listed = |path: &&String| path.split('.').any(is_digits);
        if path
            .filter(|it| !is_listed(it))
            .and_then(|it| at_path(&named, it))
            .is_some_and(|it| self.is_field(it))
        {
            return (Holds::Record, false, Vec::new());
        }
        drop(named);
        let names = members.iter().find_map(|(name, it)| row_names(name, it.value));
        let mut scope = Scope { row_names: names.as_deref().unwrap_or(self.row_names), ..self };
        self.spelling = members
            .iter()
            .find_map(|(name, it)| self.stated_spelling(name, it.value))
            .unwrap_or(self.spelling);
        (scope.spelling, scope.is_listed) =
            (self.spelling, members.iter().all(|(name, _)| is_digits(name)));
        let children =
            Vec::from_iter(members.into_iter().map(|(name, member)| scope.node(name, member)));
        let is_list = scope.is_listed || children.iter().any(|it| it.keyed_puzzle.is_some());

        let count = |holds| children.iter().filter(|it| it.holds == holds).count();
        let claim = |node: &Node| Scope { key: &node.name, ..self }.claim(&node.name);
        let puzzles = || children.iter().filter(|it| it.is_field && it.holds == Holds::Record);
        let named = puzzles().filter(|it| claim(it) > Claim::None).max_by_key(|it| claim(it));
        let is_record = named.is_some_and(|best| {
            puzzles().filter(|it| stem(&it.name) == stem(&best.name)).count() == 1
        });
        let has_number = || {
            children
                .iter()
                .any(|it| it.holds == Holds::Nothing && it.value.bytes[0].is_ascii_digit())
        };
        let has_remark = || self.is_listed && children.len() > 1 || has_number();
        let is_row = || {
            puzzles().count() == 1
                && !claims_puzzles
                && count(Holds::Solutions) <= MOST_SOLUTIONS
                && (count(Holds::Solutions) > 0 || has_remark())
        };
        let is_spoilt = |it: &Node| {
            it.is_field
                && claim(it) == Claim::Puzzle
                && it.value.bytes != b"[]"
                && !(it.value.bytes.len() < 10 && it.value.bytes[0].is_ascii_digit())
        };
        let holds = match (count(Holds::Records), count(Holds::Record), count(Holds::Solutions)) {
            _ if is_record => Holds::Record,
            (0, 1, _)
                if !is_list
                    || is_row()
                    || children.iter().all(|it| speaker(it.value).is_some()) =>
            {
                Holds::Record
            }
            (0, 0, _) if children.iter().any(is_spoilt) => Holds::Record,
            (0, 0, 0) => Holds::Nothing,
            (0, 0, _) => Holds::Solutions,
            _ => Holds::Records,
        };
        // A model's reply may state the puzzle again.
        (
            if speaker(value) == Some(Speaker::Model) {
                holds.min(Holds::Solutions)
            } else {
                holds
            },
            is_list,
            children,
        )
    }

    /// The parts of a container. Those of an array have the names of a row's, or numbers from 1.
    pub fn members<'a>(
        self,
        value: JsonValue<'a>,
    ) -> impl Iterator<Item = (Cow<'a, str>, Member<'a>)> {
        let is_row = value.is_array()
            && self.is_listed
            && value.elements().take(self.row_names.len() + 1).count() == self.row_names.len();
        let name =
            move |at: usize| if is_row { self.row_names[at].clone() } else { (at + 1).to_string() };
        value
            .members()
            .enumerate()
            .map(move |(at, it)| (it.key.map_or_else(|| name(at).into(), JsonValue::text), it))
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

/// What stands under a key, or at a path such as `doc.level` or `choices.0.text`.
pub fn at_path<'a>(members: &[Named<'a>], path: &str) -> Option<JsonValue<'a>> {
    let step = |key: &str| {
        members
            .iter()
            .find(|it| it.0 == key)
            .or_else(|| members.iter().find(|it| same_name(&it.0, key)))
            .map(|it| it.1)
    };
    let within = |(dot, _)| {
        let named = step(&path[..dot])?.members().enumerate().map(|(at, it)| {
            (it.key.map_or_else(|| at.to_string().into(), JsonValue::text), it.value)
        });
        at_path(&Vec::from_iter(named), &path[dot + 1..])
    };
    step(path).or_else(|| path.match_indices('.').find_map(within))
}
