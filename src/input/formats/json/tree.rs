//! What each part of a JSON value holds: nothing, a solution, one record, or many.

use std::borrow::Cow;

use self::Holds::*;
use crate::input::board::words::is_digits;
use crate::input::board::{Likeness, Spelling, Written, boards_in, boards_under_any_name};
use crate::input::plan::{Named, Plan, Role};
use crate::input::text::json::{JsonValue, Keyed, Member};
use crate::input::text::names::{last_key, same_name, stem};
use crate::variant::notation::is_fpuzzles;

/// With more full grids than this beside one puzzle, a list is no row.
const MOST_SOLUTIONS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Nothing,
    /// Only full grids, which may be the solutions of puzzles beside them.
    Solutions,
    Record,
    Records,
}

pub struct JsonNode<'a> {
    pub name: Cow<'a, str>,
    pub value: JsonValue<'a>,
    /// Its key, if that is itself a puzzle.
    pub keyed_puzzle: Option<JsonValue<'a>>,
    pub holds: Holds,
    /// Whether it is one field: a scalar, or an array that is no more than a board.
    pub is_field: bool,
    pub is_list: bool,
    pub children: Vec<JsonNode<'a>>,
}

/// What the values around a value say of it.
#[derive(Clone, Copy)]
pub struct JsonScope<'a> {
    pub plan: &'a Plan,
    /// The nearest key that is no number.
    pub key: &'a str,
    /// The names of the elements of a row, as pandas lists them under `columns`.
    pub row_names: &'a [String],
    pub is_listed: bool,
}

impl JsonScope<'_> {
    pub fn node<'a>(self, name: Cow<'a, str>, (key, value): Member<'a>) -> JsonNode<'a> {
        let (plan, is_named) = (self.plan, !name.is_empty() && !is_digits(&name));
        let scope = JsonScope { key: if is_named { &name } else { self.key }, ..self };
        let keyed_puzzle = key.filter(|&key| likeness(key, plan) == Some(Likeness::Puzzle));
        let (claim, is_field) = (scope.claim(&name), is_field(value, plan));
        let is_reply = value.is_object() && plan.options.reply.as_deref() == Some(&name);
        let is_derived = claim == Named::Derived && plan.options.puzzle_column.is_none();
        let (mut is_list, mut children) = (false, Vec::new());
        let holds = match keyed_puzzle {
            Some(_) => Record,
            None if claim == Named::None && Role::of(scope.key) == Role::Constraints => Nothing,
            None if is_field => in_field(value, claim, is_named, plan),
            None if is_named && is_derived || is_reply => Nothing,
            None if has_planned_puzzle(value, plan) => Record,
            None => {
                children = scope.children(value);
                let is_numbered = children.iter().all(|it| is_digits(&it.name));
                is_list = is_numbered || children.iter().any(|it| it.keyed_puzzle.is_some());
                let holds = scope.in_container(&children, is_list, is_named && claim > Named::None);
                // A model's reply may state the puzzle again.
                if speaker(value) == Some(Speaker::Model) { holds.min(Solutions) } else { holds }
            }
        };
        children.retain(|_| matches!(holds, Solutions | Records));
        JsonNode { name, value, keyed_puzzle, holds, is_field, is_list, children }
    }

    /// What a value claims to hold by its key, or by the user's word.
    pub fn claim(self, own_name: &str) -> Named {
        let options = &self.plan.options;
        let is = |wanted: &String| same_name(last_key(wanted), self.key) || wanted == own_name;
        match Named::of(self.key) {
            _ if options.puzzle_column.iter().any(is) => Named::Puzzle,
            _ if options.solution_column.iter().any(is) => Named::Solution,
            claim if claim > Named::Derived && options.puzzle_column.is_some() => Named::Derived,
            claim => claim,
        }
    }

    /// What a part claims by its own name alone.
    pub fn claim_of(self, node: &JsonNode) -> Named {
        JsonScope { key: &node.name, ..self }.claim(&node.name)
    }

    fn children<'a>(self, value: JsonValue<'a>) -> Vec<JsonNode<'a>> {
        let members = Vec::from_iter(self.members(value));
        let names = members.iter().find_map(|(name, it)| row_names(name, it.1));
        let is_listed = members.iter().all(|(name, _)| is_digits(name));
        let scope =
            JsonScope { row_names: names.as_deref().unwrap_or(self.row_names), is_listed, ..self };
        members.into_iter().map(|(name, member)| scope.node(name, member)).collect()
    }

    /// What a container of these `parts` holds. `claims_puzzles` is said of its own key.
    fn in_container(self, parts: &[JsonNode], is_list: bool, claims_puzzles: bool) -> Holds {
        let count = |holds| parts.iter().filter(|it| it.holds == holds).count();
        let (claim, solutions) = (|it: &JsonNode| self.claim_of(it), count(Solutions));
        let puzzles = || parts.iter().filter(|it| it.is_field && it.holds == Record);
        let named = puzzles().filter(|it| claim(it) > Named::None).max_by_key(|it| claim(it));
        let alike = |name: &str| puzzles().filter(|it| stem(&it.name) == stem(name)).count();
        let is_number = |it: &JsonNode| it.holds == Nothing && it.value.bytes[0].is_ascii_digit();
        let has_more =
            solutions > 0 || self.is_listed && parts.len() > 1 || parts.iter().any(is_number);
        let has_one = puzzles().count() == 1 && solutions <= MOST_SOLUTIONS;
        let may_be_row = has_one && has_more && !claims_puzzles;
        let is_chat = || parts.iter().all(|it| speaker(it.value).is_some());
        let is_idle =
            |it: &JsonNode| it.value.bytes == b"[]" || it.value.bytes.len() < 10 && is_number(it);
        let is_spoilt = |it: &JsonNode| it.is_field && claim(it) == Named::Puzzle && !is_idle(it);
        match (count(Records), count(Record), solutions) {
            _ if named.map(|it| alike(&it.name)) == Some(1) => Record,
            (0, 1, _) if !is_list || may_be_row || is_chat() => Record,
            (0, 0, _) if parts.iter().any(is_spoilt) => Record,
            (0, 0, 0) => Nothing,
            (0, 0, _) => Solutions,
            _ => Records,
        }
    }

    /// The parts of a container. Those of an array have the names of a row's, or numbers from 1.
    pub fn members(self, value: JsonValue) -> impl Iterator<Item = (Cow<str>, Member)> {
        let (names, is_listed) = (self.row_names, value.is_array() && self.is_listed);
        let is_row = is_listed && value.elements().take(names.len() + 1).count() == names.len();
        let name = move |at: usize| if is_row { names[at].clone() } else { (at + 1).to_string() };
        let members = value.members().enumerate();
        members.map(move |(at, it)| (it.0.map_or_else(|| name(at).into(), JsonValue::text), it))
    }
}

fn in_field(value: JsonValue, claim: Named, is_named: bool, plan: &Plan) -> Holds {
    let has_rows = claim > Named::None && value.bytes.starts_with(b"[[");
    let is_sound = |it: Written| it.digits().is_some();
    let has_own = || boards_in(&value.unescaped(), plan.spelling).into_iter().any(is_sound);
    match likeness(value, plan) {
        None if claim > Named::None && has_own() => Record,
        None if has_rows && at_any_size(value.bytes).any(is_sound) => Record,
        None | Some(Likeness::Regions) => Nothing,
        _ if claim == Named::Derived => Nothing,
        _ if claim.is_solution() => Solutions,
        Some(Likeness::Puzzle) => Record,
        _ if is_named && claim > Named::None => Record,
        _ => Solutions,
    }
}

/// What the board in a field looks like. Of several, it is the one most like a puzzle.
fn likeness(value: JsonValue, plan: &Plan) -> Option<Likeness> {
    let text = Some(value.unescaped()).filter(|text| text.len() >= 12)?;
    let own = boards_under_any_name(&text, plan.spelling).iter().map(|it| it.likeness).min();
    // A run of digits may be an id, and a flat array may be any numbers.
    let is_run = (text.contains(&b'.') || text.len() > 32) && !text.contains(&b' ');
    let may_be_other = text.starts_with(b"[[") || is_run && text[0] != b'[';
    let has_other = || may_be_other && at_any_size(&text).any(|it| it.is_clean_puzzle());
    own.or_else(|| has_other().then_some(Likeness::Puzzle))
}

fn at_any_size(text: &[u8]) -> impl Iterator<Item = Written> {
    let spellings = Spelling::candidates(None, None).filter(|it| it.symbols.is_none());
    spellings.filter(|it| it.cells() <= text.len()).flat_map(|it| boards_in(text, it))
}

/// Whether a value is a scalar, an array of which no element could be a board by itself, or the
/// JSON of f-puzzles.
pub fn is_field(value: JsonValue, plan: &Plan) -> bool {
    let are =
        |fits: &dyn Fn(usize) -> bool| value.elements().all(|it| cells_in(it, 2).is_some_and(fits));
    // The rows of a large board are as long as a small one.
    let side = || value.elements().take(26).count();
    let boards = || value.elements().filter(|it| likeness(*it, plan).is_some()).count();
    let is_square = || side() < 26 && are(&|cells| cells == side());
    let least = 3 * plan.spelling.cells() / 4;
    let is_board = || (are(&|cells| cells < least) || is_square()) && 2 * boards() < side().max(1);
    value.is_scalar() || value.is_array() && is_board() || is_fpuzzles(value.bytes)
}

/// About how many cells a value could stand for, unless it has an object or is nested too deep.
fn cells_in(value: JsonValue, depth: usize) -> Option<usize> {
    match value.bytes {
        [b'{', ..] => None,
        [b'[', ..] => value.elements().map(|it| cells_in(it, depth.checked_sub(1)?)).sum(),
        number if !value.is_string() && number.contains(&b'.') && number.len() < 26 => Some(1),
        _ => Some(value.content().len()).map(|length| if length < 5 { 1 } else { length }),
    }
}

/// Whether an object has a field where the plan, or the user, says that the puzzle is.
fn has_planned_puzzle(value: JsonValue, plan: &Plan) -> bool {
    let planned = plan.field(Role::Puzzle).map(|at| &plan.fields[at].0);
    let chosen = plan.options.puzzle_column.as_ref().filter(|it| it.contains('.'));
    let path = planned.or(chosen).filter(|it| !it.split('.').any(is_digits));
    let path = path.filter(|_| value.is_object() && speaker(value).is_none());
    path.and_then(|it| at_path(&value.named(), it)).is_some_and(|it| is_field(it, plan))
}

/// What stands under a key, or at a path such as `doc.level` or `choices.0.text`.
pub fn at_path<'a>(members: &[Keyed<'a>], path: &str) -> Option<JsonValue<'a>> {
    let exact = |key: &str| members.iter().find(|it| it.0 == key);
    let step = |key| exact(key).or_else(|| members.iter().find(|it| same_name(&it.0, key)));
    let within = |(dot, _)| at_path(&step(&path[..dot])?.1.named(), &path[dot + 1..]);
    step(path).map(|it| it.1).or_else(|| path.match_indices('.').find_map(within))
}

/// The names that a member lists for the elements of rows, if it does.
pub fn row_names(name: &str, value: JsonValue) -> Option<Vec<String>> {
    let as_name = |it: JsonValue| (it.is_scalar() && it.bytes.len() < 64).then(|| it.text().into());
    (name == "columns" && value.is_array()).then(|| value.elements().map(as_name).collect())?
}

#[derive(PartialEq)]
pub enum Speaker {
    Model,
    Other,
}

/// Who speaks, if a value is one message of a chat, or a part of one.
pub fn speaker(value: JsonValue) -> Option<Speaker> {
    let speaker = |(key, value): Member| match (key?.content(), value.content()) {
        (b"role" | b"from", b"assistant" | b"gpt" | b"model") => Some(Speaker::Model),
        (b"role" | b"from", b"system" | b"developer" | b"user" | b"human" | b"tool")
        | (b"type", b"text") => Some(Speaker::Other),
        _ => None,
    };
    value.is_object().then(|| value.members().find_map(speaker))?
}
