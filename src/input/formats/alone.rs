//! Records that stand alone: a typed puzzle, or a row of the caller's own table. Each has the size
//! that its cells show, so that none can change how another is read.

use super::json;
use crate::grid::AnyPuzzle;
use crate::input::board::Spelling;
use crate::input::fault::Fault;
use crate::input::options::ReadOptions;
use crate::input::plan::{Plan, Role, Syntax};
use crate::input::record::{Draft, Entry, Field, Records};
use crate::rows::Variety;

/// Reads records that stand alone.
pub struct Alone(pub(in crate::input) Plan);

impl Alone {
    /// Of the `options`, only those on solutions, sizes and rules count.
    pub fn new(options: &ReadOptions) -> Self {
        let (size, symbols) = (options.variant.stated_size(), options.variant.symbols);
        let mut plan =
            Plan::new(Syntax::Lines(None), Spelling::new(size.unwrap_or(9), symbols), options);
        plan.is_size_open = true;
        Self(plan)
    }

    /// Adds a record with this puzzle and solution, and with these rules, regions and cages. A part
    /// that it lacks is empty.
    #[inline]
    pub fn push(
        &self,
        line: u64,
        [puzzle, solution]: [&[u8]; 2],
        rules: [&[u8]; 3],
        records: &mut Records,
    ) {
        let [rules, regions, cages] = rules;
        let field = |(role, text): (Role, _)| Field::new(role.name(), role, text);
        let fields = [Role::Puzzle, Role::Solution, Role::Rules, Role::Regions, Role::Cages];
        let texts = [puzzle, solution, rules, regions, cages];
        let fields: [_; 5] = std::array::from_fn(|at| field((fields[at], texts[at])));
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
    Alone::new(&ReadOptions::default()).push(1, [text, &[]], [&[]; 3], &mut records);
    match records.entries().next() {
        Some(Entry::Malformed(bad)) => Err(bad.fault),
        _ => Ok(records.puzzle(0)),
    }
}
