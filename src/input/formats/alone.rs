//! Records that stand alone: a typed puzzle, or a row of the caller's own table. Each has the size
//! that its cells show, so that none can change how another is read.

use super::{Format, Passage, json};
use crate::grid::AnyPuzzle;
use crate::input::plan::{Plan, Role};
use crate::input::record::{Draft, Field, Filer, Kept, Records};
use crate::input::{Fault, ReadOptions, Result, board::exact_grid, bytes::Edge};
use crate::rows::Variety;

/// Reads records that stand alone.
pub struct Alone(Plan);

impl Alone {
    /// Of the `options`, only those on columns, solutions, sizes and rules count.
    pub fn new(options: &ReadOptions) -> Self {
        Self(Plan { is_size_open: true, ..Plan::new(options.clone()) })
    }

    /// Adds the record of these fields, whose names give them their roles. The first is the puzzle.
    pub fn push(&self, line: u64, fields: &[(&str, &[u8])], records: &mut Records) {
        push_alone(line, fields, &self.0, records);
    }

    /// What the options give every puzzle that classic ones do not have.
    pub fn stated_variety(&self) -> Variety {
        self.0.stated_variety()
    }
}

fn push_alone(line: u64, named: &[(&str, &[u8])], plan: &Plan, records: &mut Records) {
    let [(_, puzzle), others @ ..] = named else { return };
    let field = |&(name, text)| match plan.role_of(name, text) {
        Role::Puzzle => Field::new(name, Role::Remark, text),
        _ if name == "solution" => Field::new(name, Role::Solution, text),
        role => Field::new(name, role, text),
    };
    let mut fields = vec![Field::new("", Role::Puzzle, *puzzle)];
    fields.extend(others.iter().filter(|it| !it.1.is_empty()).map(field));
    if puzzle.trim_ascii_start().starts_with(b"{") && puzzle.contains(&b':') {
        json::read_alone(puzzle, line, &fields[1..], plan).file(plan, records);
    } else {
        Draft::file_fields(line, &fields, plan, records);
    }
}

/// A text that is one record, however mistyped.
pub struct Typed;

impl Format for Typed {
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize> {
        let Passage { text, line, edge: Edge::End } = passage else { return Ok(0) };
        push_alone(line, &[("", text)], to.plan, to.records);
        to.carry((text, line), |_| Kept::default());
        Ok(text.len())
    }
}

/// Reads one classic puzzle in any form: a line, nine rows, JSON or pencil marks.
pub fn parse_puzzle(text: &[u8]) -> Result<AnyPuzzle, Fault> {
    if let Some(grid) = exact_grid(text).filter(|it| (1..69).contains(&it.clue_count())) {
        return Ok(AnyPuzzle::Givens(grid));
    }
    let mut records = Records::default();
    Alone::new(&ReadOptions::default()).push(1, &[("puzzle", text)], &mut records);
    let puzzle = || records.puzzle(0).expect("the options refuse variants");
    records.malformed().first().map_or_else(|| Ok(puzzle()), |bad| Err(bad.fault))
}
