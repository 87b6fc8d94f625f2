//! Dividing a run of rows into grids, by the gaps between them.

use super::row::Row;

/// How strongly each kind of line parts the rows around it.
pub const RULE: u8 = 1;
pub const EMPTY_LINE: u8 = 4;
pub const COMMENT: u8 = 16;

pub struct PlacedRow {
    pub row: Row,
    /// The first and the last, which differ only where cells are wrapped.
    pub lines: [u64; 2],
    /// The strength of the gap before it.
    pub gap: u8,
}

/// Shows `take` the rows of each grid, and those that are too many or too few for one. What it
/// leaves out is headings, and rows of separators between grids.
pub fn divide(rows: &[PlacedRow], size: usize, take: &mut impl FnMut(&[PlacedRow], bool)) {
    if rows.len() < size && rows.iter().all(|it| it.row.is_hollow())
        || matches!(rows, [lone] if lone.row.is_heading(size))
    {
        return;
    }
    let widest = rows[1..].iter().map(|placed| placed.gap).max().unwrap_or(0);
    let parts: Vec<_> = rows.chunk_by(|_, next| next.gap < widest.max(1)).collect();
    // Gaps between short parts are those between bands or rows, not between grids.
    let is_banded_grid = |grid: &[PlacedRow]| {
        grid.len() == size && is_evenly_spaced(grid) && grid[1..].iter().any(|it| it.gap == widest)
    };
    let is_banded =
        parts.iter().all(|part| 2 * part.len() <= size) || rows.chunks(size).all(is_banded_grid);
    let bands = size / parts.iter().map(|part| part.len()).max().unwrap_or(1);
    if rows.len() == size && widest < COMMENT {
        take(rows, true);
    } else if parts.len() > 1 && !is_banded {
        parts.into_iter().for_each(|part| divide(part, size, take));
    } else if let Some(arrangement) = Arrangement::of(rows, size) {
        arrangement.grids(rows).for_each(|grid| take(grid, true));
    } else if bands > 1
        && parts.len() > bands
        && parts.len() % bands == 0
        && parts.iter().all(|part| part.len() > 1)
    {
        let mut rest = rows;
        for bands in parts.chunks(bands) {
            let grid;
            (grid, rest) = rest.split_at(bands.iter().map(|band| band.len()).sum());
            divide(grid, size, take);
        }
    } else if has_hollow_spacers(rows, size) {
        rows.split(|placed| placed.row.is_hollow()).for_each(|piece| divide(piece, size, take));
    } else {
        take(rows, false);
    }
}

/// Whether the first grid seems to end at a row of separators, as grids do in a spreadsheet.
fn has_hollow_spacers(rows: &[PlacedRow], size: usize) -> bool {
    2 * rows.len() > 3 * size && (rows[size - 1].row.is_hollow() || rows[size].row.is_hollow())
}

/// A way to lay grids out in a run of rows: after `lead` spacers, one every `step` rows.
#[derive(Clone, Copy)]
struct Arrangement {
    size: usize,
    lead: usize,
    step: usize,
    grids: usize,
}

impl Arrangement {
    /// The only arrangement that fits `rows`, if there is just one.
    fn of(rows: &[PlacedRow], size: usize) -> Option<Self> {
        let used = rows.iter().rposition(|it| !it.row.is_hollow()).map_or(0, |last| last + 1);
        let new = |lead, step| Self {
            size,
            lead,
            step,
            grids: used.saturating_sub(lead).div_ceil(step).max(1),
        };
        let all = (0..4).flat_map(|lead| (size..size + 3).map(move |step| new(lead, step)));
        let mut fitting = all.filter(|it| (used..=rows.len()).contains(&it.end()) && it.fits(rows));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    fn end(self) -> usize {
        self.lead + (self.grids - 1) * self.step + self.size
    }

    fn fits(self, rows: &[PlacedRow]) -> bool {
        let is_spacer = |at: usize| at < self.lead || (at - self.lead) % self.step >= self.size;
        let could_be_spacer = |row: &Row| row.is_hollow() || row.is_heading(self.size);
        let is_step_possible = match self.grids {
            1 => self.step == self.size,
            _ => self.step > self.size || !has_hollow_spacers(rows, self.size),
        };
        is_step_possible
            && (0..self.end()).all(|at| !is_spacer(at) || could_be_spacer(&rows[at].row))
            && self.grids(rows).all(is_evenly_spaced)
    }

    fn grids(self, rows: &[PlacedRow]) -> impl Iterator<Item = &[PlacedRow]> {
        rows[self.lead..self.end()].chunks(self.step).map(move |grid| &grid[..self.size])
    }
}

/// Whether the gaps between rows are all alike, and those between bands too.
fn is_evenly_spaced(grid: &[PlacedRow]) -> bool {
    let between_rows = grid[1].gap;
    let Some(band) = (1..grid.len()).find(|&at| grid[at].gap != between_rows) else { return true };
    let expected = |at: usize| if at.is_multiple_of(band) { grid[band].gap } else { between_rows };
    grid.len().is_multiple_of(band)
        && between_rows < grid[band].gap
        && (1..grid.len()).all(|at| grid[at].gap == expected(at))
}
