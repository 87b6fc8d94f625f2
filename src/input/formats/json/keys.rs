//! Finding the records in JSON values of any shape.

use crate::grid::AnyPuzzle;
use crate::input::fault::Flaw;
use crate::input::formats::array;
use crate::input::formats::single::parse_bytes;
use crate::input::outline::Outline;
use crate::input::records::Form;
use crate::input::text::json::{JsonValue, Member, Snag, skip_filler};
use crate::input::text::names::{Role, is_tally, same_name};
use crate::input::{Fault, Options, ReadError, ReadErrorKind, Records, Solution};

/// Which members to read.
pub struct Keys {
    pub options: Options,
    /// The names of the members to carry.
    carried: Vec<String>,
}

/// The parts of one record.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    /// The value that holds the other parts, or is the puzzle itself.
    pub record: JsonValue<'a>,
    puzzle: Option<JsonValue<'a>>,
    solution: Option<JsonValue<'a>>,
}

impl<'a> Found<'a> {
    fn bare(puzzle: JsonValue<'a>) -> Self {
        Self { record: puzzle, puzzle: Some(puzzle), solution: None }
    }

    /// A value that stands among records, and is none.
    pub fn barren(record: JsonValue<'a>) -> Self {
        Self { record, puzzle: record.is_scalar().then_some(record), solution: None }
    }

    pub fn read(&self) -> Result<AnyPuzzle, Fault> {
        self.puzzle.map_or(Err(Fault(Flaw::Missing)), read_board)
    }
}

impl Keys {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), carried: Vec::new() }
    }

    /// Settles which members are carried.
    pub fn carry(&mut self, outline: &Outline) {
        self.carried = self.options.carried(outline).map(str::to_owned).collect();
    }

    /// Adds the records of one line of JSON Lines. `found` is scratch space.
    pub fn parse_line<'a>(
        &self,
        text: &'a [u8],
        line: u64,
        found: &mut Vec<Found<'a>>,
        records: &mut Records,
    ) {
        let result = self.search_line(text, found);
        for one in &*found {
            self.emit(one, line, records);
            // A record that has the line to itself takes all of it.
            if found.len() > 1 || result.is_err() {
                records.finish(one.record.bytes);
            }
        }
        if let Err(stop) = result {
            let cause = match stop {
                Snag::Unfinished => "the line ends within a value",
                Snag::TooDeep => "nested past the limit of 64 levels",
                Snag::Invalid(_, cause) => cause,
            };
            records.push_fault(line, Flaw::Json(cause), text);
        }
    }

    /// What a line shows of the records, if it holds any, and whether that comes from a sound one.
    pub fn probe_line(&self, text: &[u8]) -> Option<(Result<Outline, ReadError>, bool)> {
        let mut found = Vec::new();
        self.search_line(text, &mut found).ok()?;
        let sound = found.iter().find(|found| found.read().is_ok());
        let first = sound.or(found.iter().find(|found| found.puzzle.is_some()))?;
        Some((self.outline(first), sound.is_some()))
    }

    fn search_line<'a>(&self, text: &'a [u8], found: &mut Vec<Found<'a>>) -> Result<(), Snag> {
        found.clear();
        let mut at = 0;
        while let Some(start) = skip_filler(text, at).ok().filter(|&start| start < text.len()) {
            let (value, before) = (JsonValue::read(text, start, 0)?, found.len());
            if value.is_scalar() && !value.is_string() && !resembles(value) {
                return Err(Snag::Invalid(start, "text outside any object or array"));
            }
            self.search(value, found);
            if found.len() == before {
                found.push(Found::barren(value));
            }
            at = value.end();
        }
        Ok(())
    }

    /// Adds the records in `value`, in order.
    pub fn search<'a>(&self, value: JsonValue<'a>, found: &mut Vec<Found<'a>>) {
        if value.is_object() {
            self.search_object(value, found);
        } else if resembles(value) {
            found.push(Found::bare(value));
        } else if value.is_array() {
            self.search_list(value, found);
        }
    }

    fn search_list<'a>(&self, list: JsonValue<'a>, found: &mut Vec<Found<'a>>) {
        let start = found.len();
        let mut holds_records = false;
        let mut barren = Vec::new();
        for element in list.elements() {
            let before = found.len();
            self.search(element, found);
            match found.get(before) {
                Some(first) => holds_records |= first.record.at == element.at,
                None => barren.push(Found::barren(element)),
            }
        }
        // A row of a table has numbers or a solution beside its one puzzle.
        let has_number = barren.iter().any(|it| it.record.bytes[0].is_ascii_digit());
        if let Some(row) =
            as_one_record(list, &found[start..]).filter(|row| has_number || row.solution.is_some())
        {
            found.splice(start.., [row]);
        } else if holds_records && !barren.is_empty() {
            found.append(&mut barren);
            found[start..].sort_by_key(|found| found.record.at);
        }
    }

    fn search_object<'a>(&self, object: JsonValue<'a>, found: &mut Vec<Found<'a>>) {
        let (mut puzzle, mut solution) = (None, None);
        for member in object.members() {
            let (role, value) = (self.role(member), member.value);
            if role >= Role::MaybePuzzle && (value.is_scalar() || array::is_board(value)) {
                let rank = (resembles(value), role);
                puzzle = puzzle.filter(|&(best, _)| best >= rank).or(Some((rank, value)));
            } else if role.is_solution() && is_solution(role, value) {
                solution = solution.filter(|&(best, _)| best <= role).or(Some((role, value)));
            }
        }
        let solution = solution.map(|(_, value)| value);
        let record = |puzzle| Found { record: object, puzzle: Some(puzzle), solution };
        let named = match puzzle {
            Some(((true, _), value)) => return found.push(record(value)),
            Some(((false, Role::Puzzle), value)) => Some(value),
            _ => None,
        };
        let start = found.len();
        let takes_unnamed = named.is_none() && self.options.puzzle_column.is_none();
        for member in object.members().filter(|&member| self.role(member) >= Role::Unknown) {
            if takes_unnamed || !(member.value.is_scalar() || array::is_board(member.value)) {
                self.search(member.value, found);
            }
        }
        let is_member = |it: &Found| object.elements().any(|value| value.at == it.record.at);
        match as_one_record(object, &found[start..]) {
            Some(one) if is_member(&found[start]) => {
                found.splice(start.., [Found { solution: solution.or(one.solution), ..one }]);
            }
            _ if found.len() == start => found.extend(named.map(record)),
            _ => {}
        }
    }

    pub fn role(&self, member: Member) -> Role {
        let Some(key) = member.key.map(JsonValue::text) else { return Role::Unknown };
        let Options { puzzle_column, solution_column, .. } = &self.options;
        let is =
            |wanted: &Option<String>| wanted.as_ref().is_some_and(|name| same_name(name, &key));
        match Role::of(&key) {
            _ if is(puzzle_column) => Role::Puzzle,
            _ if is(solution_column) => Role::Solution,
            role if role > Role::Unknown && puzzle_column.is_some() => Role::Unknown,
            role if role.is_solution() && solution_column.is_some() => Role::Derived,
            role => role,
        }
    }

    pub fn emit(&self, found: &Found, line: u64, records: &mut Records) {
        let solution = found.solution.filter(|_| self.options.solutions);
        let solution = solution.map_or(Solution::Absent, |value| read_board(value).into());
        let text = found.puzzle.unwrap_or(found.record).text();
        records.push(line, found.read(), solution, text.as_bytes());
        for name in &self.carried {
            match member(found.record, name) {
                Some(value) if self.options.typed && !value.is_string() => {
                    records.push_typed_field(|text, _| {
                        let json = value.to_json();
                        text.push_str(if json == "null" { "" } else { &json });
                        if json == "null" { Form::Null } else { Form::Literal }
                    });
                }
                None if self.options.typed => records.push_typed_field(|_, _| Form::Null),
                value => records.push_field(&value.map(JsonValue::text).unwrap_or_default()),
            }
        }
    }

    pub fn outline(&self, first: &Found) -> Result<Outline, ReadError> {
        let keys = first.record.members().filter_map(|member| member.key);
        let columns: Vec<_> = keys.map(|key| key.text().into_owned()).collect();
        let mut wanted = self.options.fields.iter().chain(&self.options.solution_column);
        if let Some(name) = wanted.find(|name| member(first.record, name).is_none()) {
            return Err(ReadError::no_column(name, &columns));
        }
        let place = |value: Option<JsonValue>| {
            let mut members = first.record.members().filter(|member| member.key.is_some());
            members.position(|it| Some(it.value.at) == value.map(|it| it.at)).map(|at| at..at + 1)
        };
        Ok(Outline {
            has_solutions: first.solution.is_some(),
            has_marks: first.read().is_ok_and(|puzzle| puzzle.is_marks()),
            puzzle_columns: place(first.puzzle),
            solution_columns: place(first.solution),
            columns,
            is_open: true,
            ..Outline::default()
        })
    }

    /// The error for an input without a record.
    pub fn nothing_found(&self) -> ReadError {
        let cause = match &self.options.puzzle_column {
            Some(key) => format!("no puzzle found under the key {key:?}"),
            None => "no puzzle found in the JSON; --puzzle-column names its key".to_owned(),
        };
        ReadError::new(ReadErrorKind::NoPuzzle, cause)
    }
}

/// Whether `text` starts with a value that is whole, and has nothing after it.
pub fn is_whole_value(text: &[u8]) -> bool {
    let value = skip_filler(text, 0).ok().and_then(|at| JsonValue::read(text, at, 0).ok());
    value.is_some_and(|value| text[value.end()..].trim_ascii().is_empty())
}

fn member<'a>(object: JsonValue<'a>, name: &str) -> Option<JsonValue<'a>> {
    let find = |is_same: fn(&str, &str) -> bool| {
        object.members().find(|member| member.key.is_some_and(|key| is_same(&key.text(), name)))
    };
    find(str::eq).or_else(|| find(same_name)).map(|member| member.value)
}

/// Whether a value is a puzzle or a damaged one, judged without its key.
fn resembles(value: JsonValue) -> bool {
    if !value.is_scalar() {
        return array::is_board(value);
    }
    // A shorter string or number is too often an id or a date, unless a spreadsheet made it.
    let is_long = value.bytes.len() >= if value.is_string() { 18 } else { 41 };
    if !is_long && !value.bytes.contains(&b'+') {
        return false;
    }
    match read_board(value) {
        Err(Fault(Flaw::Spreadsheet)) => true,
        Err(Fault(Flaw::Text | Flaw::Missing)) => false,
        _ => is_long,
    }
}

fn read_board(value: JsonValue) -> Result<AnyPuzzle, Fault> {
    if value.is_scalar() { parse_bytes(value.text().as_bytes()) } else { array::read(value) }
}

fn is_solution(role: Role, value: JsonValue) -> bool {
    resembles(value) || role == Role::Solution && value.is_scalar() && !is_tally(&value.text())
}

/// The record that `holder` is, if all it holds is one puzzle, or a puzzle and its solution.
fn as_one_record<'a>(holder: JsonValue<'a>, inside: &[Found<'a>]) -> Option<Found<'a>> {
    let is_bare = |found: &Found| found.puzzle.is_some_and(|puzzle| puzzle.at == found.record.at);
    let completes = |full: &Found, open: &Found| match (full.read(), open.read()) {
        (Ok(full), Ok(open)) if full.is_full() && !open.is_full() => {
            let (full, open) = (full.givens(), open.givens());
            let kept = open.clues().filter(|&(cell, digit)| full.get(cell) == Some(digit));
            2 * kept.count() >= open.clue_count()
        }
        _ => false,
    };
    let (puzzle, solution) = match inside {
        _ if inside.len() > 2 || !inside.iter().all(is_bare) => return None,
        [only] => (only.puzzle, None),
        [first, second] if completes(second, first) => (first.puzzle, second.puzzle),
        [first, second] if completes(first, second) => (second.puzzle, first.puzzle),
        _ => return None,
    };
    Some(Found { record: holder, puzzle, solution })
}
