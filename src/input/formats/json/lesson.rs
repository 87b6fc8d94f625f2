//! What the first values of an input's JSON show of its records.

use super::found::Found;
use super::keys::{Keys, Part};
use super::search::search_member;
use crate::input::boards::array;
use crate::input::error::PATIENCE;
use crate::input::fault::Flaw;
use crate::input::outline::{Layout, Outline};
use crate::input::text::json::{JsonValue, Member};
use crate::input::text::names::{Folded, numbers, same_name};
use crate::input::text::words::{is_cell, is_digits};
use crate::input::variants::{Dialect, Poll, Written};
use crate::input::{ReadError, ReadErrorKind, ReadOptions};

pub struct Lesson {
    pub keys: Keys,
    /// What the most telling record showed, and whether it was sound and had a solution.
    best: Option<(Result<Outline, ReadError>, (bool, bool))>,
    /// Whether later records could tell no more.
    pub is_settled: bool,
    /// Whether the record was all of its value, and so of its line in JSON Lines.
    pub is_alone: bool,
    has_cells: bool,
    /// Of the records that are no 9x9 puzzles.
    poll: Poll,
}

impl Lesson {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            keys: Keys::new(options),
            best: None,
            is_settled: false,
            is_alone: false,
            has_cells: false,
            poll: Poll::new(&options.variant),
        }
    }

    /// Starts the count of sizes again, as the same values are to be shown once more.
    pub fn recount(&mut self) {
        self.poll = Poll::new(&self.keys.options.variant);
    }

    pub fn has_record(&self) -> bool {
        self.best.is_some()
    }

    /// Learns from a value, which stands under `key` or else perhaps in a list.
    pub fn learn(&mut self, key: Option<JsonValue>, value: JsonValue, is_listed: bool) {
        let is_columns = |key: Option<JsonValue>| key.is_some_and(|it| it.content() == b"columns");
        let inner = || value.members().find(|it| is_columns(it.key)).map(|it| it.value);
        let columns = if is_columns(key) { Some(value) } else { inner() };
        let is_name = |name: JsonValue| name.is_scalar() && Found::sight(name).is_none();
        if let Some(names) = columns.filter(|it| it.is_array() && it.elements().all(is_name)) {
            self.keys.row_names = names.elements().map(|name| name.text().into()).collect();
        }
        let mut found = search_member(&self.keys, Member { key, value }, is_listed);
        if found.is_empty() {
            self.has_cells |= lists_cells(value);
            let is_board = !is_listed && key.is_none() && array::is_board(value);
            found.extend(is_board.then(|| Found::read(value)));
        }
        let grade = |it: &Found| (it.seen.board.is_ok(), it.account.has_telling_label());
        let is_alone = matches!(&found[..], [only] if only.whole().at == value.at);
        let with_puzzle = found.iter().filter(|found| found.puzzle.is_some());
        if !matches!(self.best, Some((_, (true, _)))) {
            for found in with_puzzle.clone().filter(|it| it.seen.board.is_err()).take(PATIENCE) {
                let Written { puzzle, solution, regions, .. } = found.written(&self.keys);
                self.poll.add(&[&puzzle, &solution, &regions]);
            }
            self.is_settled = self.poll.is_settled() && matches!(self.best, Some((Ok(_), _)));
        }
        let Some(found) = with_puzzle.rev().max_by_key(|it| grade(it)) else { return };
        let (is_sound, has_label) = grade(found);
        if self
            .best
            .as_ref()
            .is_some_and(|(outline, best)| outline.is_ok() && *best >= (is_sound, has_label))
        {
            return;
        }
        let parts: Vec<_> = self.keys.parts(found.record).collect();
        let is_full = found.seen.is_like_solution() && parts.iter().any(|it| is_stump(it.value));
        let is_doubtful = is_full || self.keys.options.solutions && may_lack_label(found, &parts);
        let is_row = found.record.is_array() && !found.is_bare() && parts[0].name.is_none();
        let mut columns: Vec<String> =
            parts.iter().flat_map(|it| it.name.as_deref()).map(Into::into).collect();
        if is_row && has_label {
            columns = numbers(parts.len());
        }
        let mut outline = self.outline(found, &parts, columns.clone());
        let read = 1 + usize::from(found.label.is_some());
        let has_columns = value.is_object() && value.members().count() > read
            || key.is_some_and(|it| is_digits(&it.text()));
        if let (Ok(outline), true) = (
            &mut outline,
            self.keys.options.all_fields && found.is_bare() && !is_alone && has_columns,
        ) {
            outline.warnings.push((
                1,
                "of JSON that is stored by column, only puzzles and solutions are read".into(),
            ));
        }
        let label = place(found.label, &parts).filter(|_| has_label).and_then(|at| columns.get(at));
        self.keys.label = label.cloned();
        if is_row {
            self.keys.row_names = columns;
        }
        // A key that was asked for may come with a later record.
        self.is_settled = is_sound && (has_label || !is_doubtful) && outline.is_ok();
        self.is_alone = is_alone;
        self.best = Some((outline, (is_sound, has_label)));
    }

    fn outline(
        &self,
        found: &Found,
        parts: &[Part],
        columns: Vec<String>,
    ) -> Result<Outline, ReadError> {
        let options = &self.keys.options;
        let mut wanted = options.fields.iter().chain(&options.solution_column);
        let is_there = |name: &&String| {
            columns.iter().any(|it| same_name(it, name)) || found.field(&self.keys, name).is_some()
        };
        let outer: Vec<_> = found.outer.into_iter().flat_map(|it| self.keys.parts(it)).collect();
        let outer_names = outer.iter().flat_map(|it| it.name.as_deref()).map(String::from);
        if let Some(name) = wanted.find(|name| !is_there(name)) {
            return Err(ReadError::no_column(
                name,
                &Vec::from_iter(columns.into_iter().chain(outer_names)),
            ));
        }
        let (parts, columns) = match options.all_fields && found.outer.is_some() {
            true => (&outer[..], outer_names.collect()),
            false => (parts, columns),
        };
        let range =
            |value| place(value, parts).filter(|&at| at < columns.len()).map(|at| at..at + 1);
        Ok(Outline {
            layout: if found.whole().is_object() { Layout::JsonList } else { Layout::None },
            has_solutions: found.account.label.is_some(),
            variety: found.written(&self.keys).places,
            has_marks: found.seen.board.is_ok_and(|puzzle| puzzle.is_marks()),
            expects_blanks: !found.is_named && found.seen.board.is_ok_and(|it| !it.is_full()),
            puzzle_columns: range(found.puzzle),
            solution_columns: range(found.label),
            columns,
            is_open: true,
            ..Outline::default()
        })
    }

    /// Ends the lesson, and settles which members are carried.
    pub fn conclude(&mut self) -> Result<Outline, ReadError> {
        let (outline, (is_classic, _)) = self.best.take().ok_or_else(|| self.nothing_found())?;
        let mut outline = outline?;
        if !is_classic {
            self.keys.dialect = Dialect::polled(&self.poll, &self.keys.options.variant);
        }
        outline.variety = self.keys.dialect.variety(outline.variety);
        self.keys.carried = self.keys.options.carried(&outline).map(str::to_owned).collect();
        Ok(outline)
    }

    fn nothing_found(&self) -> ReadError {
        let cause = match &self.keys.options.puzzle_column {
            _ if self.has_cells => format!("no puzzle found, but {}", Flaw::CellList),
            Some(key) => format!("no puzzle found under the key {key:?}"),
            None => "no puzzle found in the JSON; --puzzle-column names its key".to_owned(),
        };
        ReadError::new(ReadErrorKind::NoPuzzle, cause)
    }
}

fn place(value: Option<JsonValue>, parts: &[Part]) -> Option<usize> {
    parts.iter().position(|part| Some(part.value.at) == value.map(|value| value.at))
}

/// Whether a record has a part that could be its solution, empty or cut short.
fn may_lack_label(found: &Found, parts: &[Part]) -> bool {
    let after = place(found.puzzle, parts).map_or(parts.len(), |at| at + 1);
    let is_stump = |part: &Part| {
        is_stump(part.value)
            || found.record.is_array() && part.value.is_scalar() && is_digits(&part.value.text())
    };
    parts.iter().any(|part| part.role.is_solution()) || parts[after..].iter().any(is_stump)
}

/// Whether a value is what may be left of a board: nothing, zeros, or a few cells.
fn is_stump(value: JsonValue) -> bool {
    let is_short = value.bytes.len() < 81 && (value.is_string() || value.text().is_empty());
    let is_zeros = value.content().iter().all(|&byte| byte == b'0') && value.is_string();
    is_zeros || is_short && value.text().chars().all(is_cell)
}

/// Whether a value holds cells with their rows and columns.
fn lists_cells(value: JsonValue) -> bool {
    let has = |names: &[&str]| {
        let mut keys = value.members().filter_map(|member| member.key);
        keys.any(|key| names.contains(&Folded::new(key.bytes).as_str()))
    };
    let is_triple = |it: JsonValue| it.elements().map(|it| it.bytes.len()).eq([1, 1, 1]);
    has(&["x", "r", "row"]) && has(&["y", "c", "col", "column"])
        || value.elements().filter(|&it| is_triple(it)).count() >= 17
        || value.elements().any(lists_cells)
}
