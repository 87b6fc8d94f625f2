//! The places of a table's puzzles and solutions, and of the columns that are read beside them.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use ninefold::internal::input::{InputFormat, Plan, Role};
use pyo3::prelude::*;

/// Whether a column of this name holds a puzzle's rules or its pencil marks.
#[pyfunction]
pub fn defines_puzzle(name: &str) -> bool {
    Role::of(name).is_of_rules() || name.eq_ignore_ascii_case(Role::Marks.name())
}

/// The columns of the puzzles, and those of the solutions. The first records may lack the latter.
pub fn board_places(plan: &Plan) -> [Range<usize>; 2] {
    let name = Role::Solution.name();
    let is_late = plan.has_solutions && !plan.fields.iter().any(|it| it.0.starts_with(name));
    let late = plan.columns.iter().position(|it| is_late && it == name).map(|at| at..at + 1);
    [plan.puzzle_columns(), plan.solution_columns().or(late)].map(Option::unwrap_or_default)
}

/// Whether a puzzle, a solution or a rule stands within a column, or is spread over several.
pub fn is_nested(plan: &Plan) -> bool {
    let columns = HashSet::from_iter(&plan.columns);
    let is_read = |role: Role| matches!(role, Role::Puzzle | Role::Solution) || role.is_of_rules();
    board_places(plan).iter().any(|it| it.len() > 1)
        || plan.fields.iter().any(|it| is_read(it.1) && !columns.contains(&it.0))
}

/// The places of the other columns that a job must read. In a flat Parquet file, those are all that
/// the command line reads. Any other input passes through `TextColumns`, which moves what the
/// remaining columns say into the puzzle's cell.
pub fn places_beside(plan: &Plan) -> Vec<usize> {
    let is_flat = plan.format == InputFormat::Parquet && !is_nested(plan);
    let roles = HashMap::from_iter(plan.fields.iter().map(|it| (&*it.0, it.1)));
    let outer = HashSet::from_iter(plan.fields.iter().flat_map(|it| Some(it.0.split_once('.')?.0)));
    let is_read = |name: &str| match roles.get(name) {
        Some(Role::Other | Role::Remark) => is_flat,
        Some(Role::Solution | Role::Marks) => true,
        Some(role) => role.is_of_rules(),
        None if outer.contains(name) => is_flat,
        None => defines_puzzle(name),
    };
    let boards = board_places(plan);
    let others = (0..plan.columns.len()).filter(|at| !boards.iter().any(|it| it.contains(at)));
    others.filter(|&at| is_read(&plan.columns[at])).collect()
}
