//! The JSON of f-puzzles, translated to a constraint string.

mod dots;
mod drawings;
mod entry;
mod grid;
mod keys;

use foldhash::HashMap;
use memchr::memmem;
use serde_json::{Map, Value};

use self::entry::{GridPlace, KeyEntry};
use super::{Notated, Notation, Unreadable, plain};
use crate::variant::constraint::LARGEST_SIZE;
use crate::variant::error::{Defect, Word};

type Result<T = (), E = Unreadable> = std::result::Result<T, E>;

/// A larger value is a collection, and is not parsed to see whether it is a puzzle.
const LARGEST_TEXT: usize = 1 << 20;

/// The keys that are neither [`keys::RULES`] nor drawings.
#[rustfmt::skip]
const OTHER_KEYS: [&str; 11] = [
    "size", "grid", "negative", "nonconsecutive", "ruleset", "solution",
    "title", "author", "disabledlogic", "truecandidatesoptions", "highlightConflicts",
];

/// Whether a text is one JSON object whose `grid` is rows of objects.
pub fn is_fpuzzles(text: &[u8]) -> bool {
    let has_rows = |at: usize| {
        let marks = text[at..].iter().filter(|byte| !byte.is_ascii_whitespace());
        marks.take(10).eq(b"\"grid\":[[{")
    };
    let is_likely = || memmem::find_iter(text, "\"grid\"").any(has_rows);
    let is_own =
        || serde_json::from_slice(text).is_ok_and(|it: Value| it["grid"][0][0].is_object());
    text.starts_with(b"{") && text.len() <= LARGEST_TEXT && is_likely() && is_own()
}

pub(super) fn read(notation: Notation, json: &str) -> Result<Notated, Defect> {
    let members: Map<String, Value> = serde_json::from_str(json).or(Err(Unreadable::NoGrid))?;
    let is_known = |key: &str| {
        let is_rule = keys::RULES.iter().any(|rule| rule.0 == key);
        is_rule || OTHER_KEYS.contains(&key) || drawings::KEYS.contains(&key)
    };
    if let Some((key, _)) = members.iter().find(|(key, value)| !is_known(key) && is_set(value)) {
        return Err(Unreadable::UnknownKey(Word::new(key)).into());
    }
    let size = members.get("grid").and_then(Value::as_array).map_or(0, Vec::len);
    let is_stated_size =
        members.get("size").filter(|it| is_set(it)).is_none_or(|it| plain(it) == size.to_string());
    if !is_stated_size || !(4..=LARGEST_SIZE).contains(&size) {
        return Err(Unreadable::NoGrid.into());
    }

    let (puzzle, mut items) = (JsonPuzzle { members, size }, Items::default());
    items.add(&format!("Shape~{size}x{size}"), []);
    keys::translate(&puzzle, &mut items)?;
    dots::translate_lacking(&puzzle, &mut items)?;
    drawings::check(&puzzle)?;
    grid::translate(&puzzle, &mut items)?;
    let (solution, ruleset) = (puzzle.solution(), plain(puzzle.get("ruleset")));
    Ok(Notated { solution, ruleset, ..notation.translated(&items.text)? })
}

struct JsonPuzzle {
    members: Map<String, Value>,
    size: usize,
}

impl JsonPuzzle {
    fn get(&self, key: &str) -> &Value {
        self.members.get(key).unwrap_or(&Value::Null)
    }

    /// The objects that are listed under a key.
    fn entries(&self, key: &'static str) -> Result<Vec<KeyEntry<'_>>> {
        let misshapen = Unreadable::Entry { key, fault: "something other than a list of objects" };
        let entry = |value| KeyEntry::new(key, value, self.size).ok_or(misshapen);
        match self.get(key) {
            Value::Array(values) => values.iter().map(entry).collect(),
            value if is_set(value) => Err(misshapen),
            _ => Ok(Vec::new()),
        }
    }

    fn flag(&self, key: &'static str) -> Result<bool> {
        match self.get(key) {
            Value::Bool(true) => Ok(true),
            value if is_set(value) => {
                Err(Unreadable::Entry { key, fault: "a value that is neither true nor false" })
            }
            _ => Ok(false),
        }
    }

    fn solution(&self) -> String {
        let solution = self.get("solution");
        let text = match solution.as_array() {
            Some(cells) => Vec::from_iter(cells.iter().map(plain)).join(" "),
            None => plain(solution),
        };
        // An unsolved puzzle is exported with a solution of blanks.
        let has_digits = text.contains(|it: char| it.is_alphanumeric() && it != '0');
        if has_digits { text } else { String::new() }
    }
}

/// A constraint string in the making.
#[derive(Default)]
struct Items {
    text: String,
    /// The clue in each place that has one.
    clues: HashMap<String, String>,
}

impl Items {
    /// `head` is a type, with any arguments that stand before the cells.
    fn add(&mut self, head: &str, cells: impl IntoIterator<Item = GridPlace>) {
        self.text.extend([".", head]);
        self.text.extend(cells.into_iter().map(|cell| format!("~{cell}")));
    }

    /// Adds an `item` of which a string can have only one in each `place`. There a second would
    /// replace the first, whereas in f-puzzles both bind.
    fn add_clue(&mut self, entry: KeyEntry, place: String, item: String) -> Result {
        self.add(&item, []);
        match self.clues.insert(place, item.clone()) {
            Some(other) if other != item => {
                Err(entry.fault("two different clues for the same cells"))
            }
            _ => Ok(()),
        }
    }

    /// Limits a cell to some digits.
    fn allow(&mut self, cell: GridPlace, digits: impl IntoIterator<Item = usize>) {
        let digits = String::from_iter(digits.into_iter().map(|digit| format!("_{digit}")));
        self.add(&format!("~{cell}{digits}"), []);
    }
}

/// Whether a value says more than that there is nothing.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(all) => !all.is_empty(),
        Value::String(text) => !text.trim().is_empty(),
        _ => true,
    }
}
