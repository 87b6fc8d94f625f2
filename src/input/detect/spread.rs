//! Finding the boards that have a field for each cell.

use std::ops::Range;

use crate::input::{board::Spelling, text::names::stem};

/// The places of each column, of fields with these `names` and `texts`. A board may have a field for
/// each cell: under names that differ only in their numbers, or in a run of fields that hold single
/// cells, or from one that is `chosen` on.
pub fn columns(
    names: &[String],
    texts: &[Vec<&[u8]>],
    chosen: &[usize],
    spelling: Spelling,
) -> Vec<Range<usize>> {
    let (cells, count) = (spelling.cells(), names.len());
    let is_cell =
        |text: &&&[u8]| str::from_utf8(text).is_ok_and(|it| spelling.lone_cell(it).is_some());
    let holds_cells = |at: usize| {
        8 * texts[at].iter().filter(is_cell).count() > 7 * texts[at].len().saturating_sub(1)
    };
    let is_index =
        |name: &str| ["", "id", "index", "line"].contains(&name) || name.starts_with("unnamed");
    let by_name = |at: usize| Some(stem(&names[at])).filter(|it| *it != names[at]);
    let by_content =
        |at: usize| (!is_index(&names[at].to_lowercase()) && holds_cells(at)).then(String::new);
    let mut starts = starts_of_runs(count, cells, by_name);
    if starts.is_empty() {
        starts = starts_of_runs(count, cells, by_content);
    }
    for &at in chosen.iter().filter(|&&at| at + cells <= count && holds_cells(at)) {
        starts.retain(|start| start.abs_diff(at) >= cells);
        starts.push(at);
    }
    let column = |at: usize| at..at + if starts.contains(&at) { cells } else { 1 };
    let all = std::iter::successors(Some(column(0)), |last| Some(column(last.end)));
    all.take_while(|it| it.end <= count).collect()
}

/// Where boards start, in the runs of fields of one `kind` that are as long as one board or two.
fn starts_of_runs(
    count: usize,
    cells: usize,
    kind: impl Fn(usize) -> Option<String>,
) -> Vec<usize> {
    let kinds = Vec::from_iter((0..count).filter(|_| count >= cells).map(|at| (at, kind(at))));
    let runs = kinds.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1.is_some());
    let boards = runs.filter(|run| [cells, 2 * cells].contains(&run.len()));
    boards.flat_map(|run| run.iter().step_by(cells).map(|it| it.0)).collect()
}
