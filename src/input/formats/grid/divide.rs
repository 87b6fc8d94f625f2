//! Dividing a run of rows into grids, by the gaps between them.

use crate::input::boards::row::{GridRow, WIDEST};

/// How strongly each kind of line parts the rows around it.
pub const RULE: u8 = 1;
pub const EMPTY_LINE: u8 = 4;
pub const COMMENT: u8 = 16;

/// A row and where it stands.
pub struct Placed {
    pub row: GridRow,
    pub line: u64,
    /// The strength of the gap before it.
    pub gap: u8,
    /// The text of that gap and its own, if they are kept.
    pub text: [Vec<u8>; 2],
}

impl Placed {
    /// Whether it might stand between grids rather than in one.
    fn could_be_spacer(&self) -> bool {
        let Self { row, .. } = self;
        row.is_hollow()
            || row.is_heading()
            || row.stray.is_some()
            || !(9..=WIDEST).contains(&row.width)
    }
}

/// What some rows turn out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Division {
    Grid,
    /// Too many or too few for a grid.
    Broken,
    /// Titles, or whatever else stands between grids.
    Spacers,
}

/// Shows `take` all the rows, part by part.
pub fn divide(rows: &[Placed], take: &mut impl FnMut(&[Placed], Division)) {
    if rows.len() < 9 && rows.iter().all(|placed| placed.row.is_hollow())
        || matches!(rows, [lone] if !lone.row.is_sound() || lone.row.is_heading())
    {
        return take(rows, Division::Spacers);
    }
    let widest = rows[1..].iter().map(|placed| placed.gap).max().unwrap_or(0);
    let parts: Vec<_> = rows.chunk_by(|_, next| next.gap < widest.max(1)).collect();
    // Gaps between short parts are those between bands or rows, not between grids.
    let is_banded = parts.iter().all(|part| part.len() <= 4) || are_banded_grids(rows, widest);
    if rows.len() == 9 && widest < COMMENT {
        take(rows, Division::Grid);
    } else if parts.len() > 1 && !is_banded {
        parts.into_iter().for_each(|part| divide(part, take));
    } else if let Some(arrangement) = Arrangement::of(rows) {
        take(&rows[..arrangement.lead], Division::Spacers);
        for part in rows[arrangement.lead..arrangement.end()].chunks(arrangement.step) {
            take(&part[..9], Division::Grid);
            take(&part[9..], Division::Spacers);
        }
    } else if parts.len() > 3 && parts.len() % 3 == 0 && parts.iter().all(|part| part.len() > 1) {
        let mut rest = rows;
        for bands in parts.chunks(3) {
            let grid;
            (grid, rest) = rest.split_at(bands.iter().map(|band| band.len()).sum());
            divide(grid, take);
        }
    } else if has_hollow_spacers(rows) {
        let pieces = rows.split(|placed| placed.row.is_hollow());
        pieces.for_each(|piece| divide(piece, take));
    } else {
        take(rows, Division::Broken);
    }
}

/// Whether `rows` are whole grids with this `gap` between their bands, whatever is between grids.
fn are_banded_grids(rows: &[Placed], gap: u8) -> bool {
    rows.chunks(9).all(|grid| grid.len() == 9 && grid[3].gap == gap && is_evenly_spaced(grid))
}

/// Whether the first grid seems to end at a row of separators, as grids do in a spreadsheet.
fn has_hollow_spacers(rows: &[Placed]) -> bool {
    rows.len() > 13 && (rows[8].row.is_hollow() || rows[9].row.is_hollow())
}

/// A way to lay grids out in a run of rows: after `lead` spacers, one every `step` rows.
#[derive(Clone, Copy)]
struct Arrangement {
    lead: usize,
    step: usize,
    grids: usize,
}

impl Arrangement {
    /// The only arrangement that fits `rows`, if there is just one.
    fn of(rows: &[Placed]) -> Option<Self> {
        let used = rows.iter().rposition(|it| !it.row.is_hollow()).map_or(0, |last| last + 1);
        let new = |lead, step| Self {
            lead,
            step,
            grids: used.saturating_sub(lead).div_ceil(step).max(1),
        };
        let all = (0..4).flat_map(|lead| (9..12).map(move |step| new(lead, step)));
        let mut fitting = all.filter(|it| (used..=rows.len()).contains(&it.end()) && it.fits(rows));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    fn end(self) -> usize {
        self.lead + (self.grids - 1) * self.step + 9
    }

    fn fits(self, rows: &[Placed]) -> bool {
        let is_spacer = |at: usize| at < self.lead || (at - self.lead) % self.step >= 9;
        let is_step_possible = match self.grids {
            1 => self.step == 9,
            _ => self.step > 9 || !has_hollow_spacers(rows),
        };
        is_step_possible
            && (0..self.end()).all(|at| !is_spacer(at) || rows[at].could_be_spacer())
            && self.grids(rows).all(is_evenly_spaced)
    }

    fn grids(self, rows: &[Placed]) -> impl Iterator<Item = &[Placed]> {
        rows[self.lead..self.end()].chunks(self.step).map(|grid| &grid[..9])
    }
}

/// Whether the gaps between rows are all alike, and those between bands too.
fn is_evenly_spaced(grid: &[Placed]) -> bool {
    let (rows, bands) = (grid[1].gap, grid[3].gap);
    rows <= bands && (1..9).all(|at| grid[at].gap == if at % 3 == 0 { bands } else { rows })
}
