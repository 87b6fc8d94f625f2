//! Finding the boards that have a field for each cell.

use std::ops::Range;

use crate::input::text::names::{folded, stem};
use crate::input::{ReadError, Result, board::Spelling, formats::Sample};

/// The places of each column. A board may have a field for each cell: under names that differ only
/// in their numbers, or in a run of fields that hold single cells, or from one that is `chosen` on.
pub fn columns(sample: &Sample, chosen: &[usize], spelling: Spelling) -> Result<Vec<Range<usize>>> {
    let (names, cells, count) = (&sample.names, spelling.cells(), sample.names.len());
    let mut others = vec![0; count];
    for (at, text) in sample.rows.iter().flatten() {
        others[*at] += usize::from(spelling.lone_cell(&String::from_utf8_lossy(text)).is_none());
    }
    let holds_cells = |at: usize| 8 * others[at] < sample.rows.len() + 7;
    let is_index =
        |name: &str| ["", "id", "index", "line"].contains(&name) || name.starts_with("unnamed");
    let by_name = |at: usize| Some(stem(&names[at])).filter(|it| *it != names[at]);
    let by_content = |at| (holds_cells(at) && !is_index(&folded(&names[at]))).then(String::new);
    let mut starts = starts_of_runs((0..count).map(by_name).collect(), cells);
    let is_free = |at: usize| starts.iter().all(|&start| !(start..start + cells).contains(&at));
    let unnamed = Vec::from_iter((0..count).map(|at| by_content(at).filter(|_| is_free(at))));
    starts.extend(starts_of_runs(unnamed.clone(), cells));
    let mut runs = unnamed.chunk_by(|a, b| a == b).filter(|run| run[0].is_some()).map(<[_]>::len);
    let is_near = |length: &usize| (1..spelling.size / 2).contains(&length.abs_diff(cells));
    if let Some(length) = runs.find(is_near).filter(|_| !starts.is_empty() && chosen.is_empty()) {
        let found = format!("a board has {cells} cells, but {length} columns hold one each");
        return Err(ReadError::column(found + "; mend the header, or use --puzzle-column"));
    }
    for &at in chosen.iter().filter(|&&at| at + cells <= count && holds_cells(at)) {
        starts.retain(|start| start.abs_diff(at) >= cells);
        starts.push(at);
    }
    let column = |at: usize| at..at + if starts.contains(&at) { cells } else { 1 };
    let all = std::iter::successors(Some(column(0)), |last| Some(column(last.end)));
    Ok(all.take_while(|it| it.end <= count).collect())
}

/// Where boards start, in the runs of fields of one kind that are as long as one board or two.
fn starts_of_runs(kinds: Vec<Option<String>>, cells: usize) -> Vec<usize> {
    let places = Vec::from_iter(0..kinds.len());
    let runs = places.chunk_by(|&a, &b| kinds[a].is_some() && kinds[a] == kinds[b]);
    let boards = runs.filter(|run| [cells, 2 * cells].contains(&run.len()));
    boards.flat_map(|run| run.iter().copied().step_by(cells)).collect()
}
