//! Dividing a run of rows into grids, by the gaps between them.

use super::{CellRun, row::is_heading};

/// How strongly each kind of line parts the rows around it.
pub const RULE: u8 = 1;
pub const EMPTY_LINE: u8 = 4;
pub const COMMENT: u8 = 16;

#[derive(Clone)]
pub struct GridRow {
    pub cells: CellRun,
    /// Its first and last line, which differ only where cells are wrapped.
    pub lines: [u64; 2],
    /// The strength of the gap before it.
    pub gap: u8,
}

/// The rows of each grid, and those that are too many or too few for one. What it leaves out is
/// headings, and rows of separators between grids.
pub fn divide(rows: &[GridRow], size: usize) -> Vec<&[GridRow]> {
    let is_heading = matches!(rows, [lone] if is_heading(&lone.cells, size));
    if is_heading || rows.len() < size && rows.iter().all(has_no_cells) {
        return Vec::new();
    }
    let widest = rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
    let parts = Vec::from_iter(rows.chunk_by(|_, next| next.gap < widest.max(1)));
    let longest = parts.iter().map(|part| part.len()).max().unwrap_or(1);
    // Gaps between short parts are those between bands or rows, not between grids.
    let has_bands = |grid: &[GridRow]| grid.len() == size && widest_gap(grid) == Some(widest);
    let is_banded = 2 * longest <= size || rows.chunks(size).all(has_bands);
    let bands = size / longest;
    let are_bands = bands > 1 && parts.len() > bands && parts.len() % bands == 0;
    let pieces = if rows.len() == size && widest < COMMENT {
        return vec![rows];
    } else if parts.len() > 1 && !is_banded {
        parts
    } else if let Some(grids) = only_arrangement(rows, size) {
        return grids;
    } else if are_bands && parts.iter().all(|part| part.len() > 1) {
        let (lengths, mut rest) =
            (parts.chunks(bands).map(|it| it.iter().map(|it| it.len()).sum()), rows);
        lengths.filter_map(|length: usize| rest.split_off(..length)).collect()
    } else if has_spacer_rows(rows, size) {
        rows.split(has_no_cells).collect()
    } else if rows.len() == size {
        parts
    } else {
        return vec![rows];
    };
    pieces.into_iter().flat_map(|piece| divide(piece, size)).collect()
}

fn has_no_cells(row: &GridRow) -> bool {
    row.cells.has_no_cells()
}

/// Whether the first grid seems to end at a row of separators, as grids do in a spreadsheet.
fn has_spacer_rows(rows: &[GridRow], size: usize) -> bool {
    2 * rows.len() > 3 * size && rows[size - 1..=size].iter().any(has_no_cells)
}

/// The grids, if there is just one way to lay them out: after some spacers, one every so many rows.
fn only_arrangement(rows: &[GridRow], size: usize) -> Option<Vec<&[GridRow]>> {
    let used = rows.iter().rposition(|row| !has_no_cells(row)).map_or(0, |last| last + 1);
    let is_spacer = |row: &GridRow| has_no_cells(row) || is_heading(&row.cells, size);
    let arrange = |(lead, step): (usize, usize)| {
        let count = used.saturating_sub(lead).div_ceil(step).max(1);
        let end = Some(lead + (count - 1) * step + size).filter(|&end| end >= used)?;
        let blocks = rows.get(lead..end)?.chunks(step);
        let is_dense = count == 1 || !has_spacer_rows(rows, size);
        let fits =
            |it: &[GridRow]| widest_gap(&it[..size]).is_some() && it[size..].iter().all(is_spacer);
        let fits = rows[..lead].iter().all(is_spacer) && blocks.clone().all(fits);
        let is_possible = if step == size { is_dense } else { count > 1 };
        (fits && is_possible).then(|| blocks.map(|block| &block[..size]).collect())
    };
    let layouts = (0..4).flat_map(|lead| (size..size + 3).map(move |step| (lead, step)));
    let mut fitting = layouts.filter_map(arrange);
    fitting.next().filter(|_| fitting.next().is_none())
}

/// The widest gap within a grid, if the gaps between its rows are alike, and between its bands too.
fn widest_gap(grid: &[GridRow]) -> Option<u8> {
    let least = grid[1].gap;
    let Some(band) = (1..grid.len()).find(|&at| grid[at].gap != least) else { return Some(least) };
    let is_even =
        |at: usize| grid[at].gap == if at.is_multiple_of(band) { grid[band].gap } else { least };
    let is_even =
        grid.len().is_multiple_of(band) && least < grid[band].gap && (1..grid.len()).all(is_even);
    is_even.then_some(grid[band].gap)
}
