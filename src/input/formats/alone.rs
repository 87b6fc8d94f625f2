//! Records that stand alone: a typed puzzle, or a row of the caller's own table. Each has the size
//! that its cells show, so that none can change how another is read.

use super::json;
use crate::grid::AnyPuzzle;
use crate::input::board::Spelling;
use crate::input::fault::Fault;
use crate::input::options::ReadOptions;
use crate::input::plan::{Plan, Role, RuleNames, Syntax};
use crate::input::record::{Draft, Entry, Field, Records};
use crate::rows::Variety;

/// Reads records that stand alone.
pub struct Alone(pub(in crate::input) Plan);

impl Alone {
    /// Of the `options`, only those on columns, solutions, sizes and rules count.
    pub fn new(options: &ReadOptions) -> Self {
        let (size, symbols) = (options.variant.stated_size(), options.variant.symbols);
        let mut plan =
            Plan::new(Syntax::Lines(None), Spelling::new(size.unwrap_or(9), symbols), options);
        plan.is_size_open = true;
        Self(plan)
    }

    /// Adds a record with these named fields. The first is its puzzle, and each other has the role
    /// that its name gives it.
    #[inline]
    pub fn push(&self, line: u64, fields: &[(&str, &[u8])], records: &mut Records) {
        let [(name, puzzle), others @ ..] = fields else { return };
        let role = |name, text| match self.0.role_of(name, text) {
            Role::Puzzle => Role::Other,
            // The same, but quicker.
            Role::Remark if RuleNames::among(text).is_empty() => Role::Other,
            role => role,
        };
        let mut fields = vec![Field::new(*name, Role::Puzzle, *puzzle)];
        let others = others.iter().filter(|it| !it.1.is_empty());
        fields.extend(others.map(|&(name, text)| match name {
            "solution" => Field::new(name, Role::Solution, text),
            _ => Field::new(name, role(name, text), text),
        }));
        match puzzle.trim_ascii_start().starts_with(b"{") && puzzle.contains(&b':') {
            true => json::read_alone(puzzle, line, &fields[1..], &self.0).file(&self.0, records),
            false => Draft::file_fields(line, &fields, &self.0, records),
        }
    }

    /// What the options give every puzzle that classic ones do not have.
    pub fn stated_variety(&self) -> Variety {
        self.0.stated_variety()
    }
}

/// Reads one classic puzzle in any form: a line, nine rows, JSON or pencil marks.
pub fn parse_puzzle(text: &[u8]) -> Result<AnyPuzzle, Fault> {
    if let Some(grid) =
        crate::input::board::exact_grid(text).filter(|it| (1..69).contains(&it.clue_count()))
    {
        return Ok(AnyPuzzle::Givens(grid));
    }
    let mut records = Records::default();
    Alone::new(&ReadOptions::default()).push(1, &[("puzzle", text)], &mut records);
    match records.entries().next() {
        Some(Entry::Malformed(bad)) => Err(bad.fault),
        _ => Ok(records.puzzle(0)),
    }
}
