//! Records that stand alone: a typed puzzle, or a row of the caller's own table. Each has the size
//! that its cells show, so that none can change how another is read.

use super::{Parser, Passage, json};
use crate::grid::AnyPuzzle;
use crate::input::plan::{Plan, Role};
use crate::input::record::{Draft, Field, Filer, Kept, Records};
use crate::input::{Edge, Fault, ReadOptions, Result, board::exact_grid};

impl Plan {
    /// The plan for records that stand alone. It heeds only the options on columns, solutions,
    /// sizes and rules.
    pub fn alone(options: &ReadOptions) -> Self {
        Self { is_size_open: true, ..Self::new(options.clone()) }
    }

    /// Adds the record of these fields, whose names give them their roles. The first is the puzzle.
    pub fn push_alone(&self, line: u64, named: &[(&str, &[u8])], records: &mut Records) {
        let [(_, puzzle), others @ ..] = named else { return };
        let field = |&(name, text)| match self.role_of(name, text) {
            Role::Puzzle => Field::new(name, Role::Remark, text),
            _ if name == "solution" => Field::new(name, Role::Solution, text),
            role => Field::new(name, role, text),
        };
        let mut fields = vec![Field::new("", Role::Puzzle, *puzzle)];
        fields.extend(others.iter().filter(|it| !it.1.is_empty()).map(field));
        if puzzle.trim_ascii_start().starts_with(b"{") && puzzle.contains(&b':') {
            json::read_alone(puzzle, line, &fields[1..], self).file(self, records);
        } else {
            Draft::file_fields(line, &fields, self, records);
        }
    }
}

/// A text that is one record, however mistyped.
pub struct OneRecord;

impl Parser for OneRecord {
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize> {
        let Passage { text, line, edge: Edge::End } = passage else { return Ok(0) };
        to.plan.push_alone(line, &[("", text)], to.records);
        to.carry((text, line), |_| Kept::default());
        Ok(text.len())
    }
}

/// Reads one classic puzzle in any form: a line, nine rows, JSON or pencil marks.
#[inline]
pub fn parse_puzzle(text: &[u8]) -> Result<AnyPuzzle, Fault> {
    if let Some(grid) = exact_grid(text).filter(|it| (1..69).contains(&it.clue_count())) {
        return Ok(AnyPuzzle::Givens(grid));
    }
    let mut records = Records::default();
    Plan::alone(&ReadOptions::default()).push_alone(1, &[("puzzle", text)], &mut records);
    let puzzle = || records.puzzle(0).expect("the options refuse variants");
    records.malformed().first().map_or_else(|| Ok(puzzle()), |bad| Err(bad.fault))
}
