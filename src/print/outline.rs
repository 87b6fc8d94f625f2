//! The outline of a cage. Places are in cells, across and then down.

use super::marks::CageOutline;
use crate::point::Point;

/// The steps to the four sides of a cell, clockwise from the top.
const SIDES: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
/// From the middle of one dash to that of the next.
const PERIOD: f32 = 1.0 / 6.0;

impl CageOutline {
    /// Its straight pieces, on a board of this size.
    pub fn pieces(&self, size: usize) -> Vec<[Point; 2]> {
        let sides = self.cells.iter().flat_map(|&cell| (0..4).map(move |side| (cell, side)));
        let edges = sides.filter_map(|(cell, side)| self.edge(size, cell, side));
        if self.is_dashed { edges.flat_map(dashes).collect() } else { edges.collect() }
    }

    /// The piece along one side of a cell, if the cage ends there.
    fn edge(&self, size: usize, cell: usize, side: usize) -> Option<[Point; 2]> {
        let has = |(across, down): (isize, isize)| {
            let moved = |line: usize, step| line.checked_add_signed(step).filter(|&it| it < size);
            let place = moved(cell / size, down).zip(moved(cell % size, across));
            place.is_some_and(|(row, column)| self.cells.contains(&(row * size + column)))
        };
        let out = SIDES[side];
        // Each end stops short at a corner of the cage, and runs on at a bend inwards.
        let end = |along: (isize, isize)| {
            let far = match (has(along), has((along.0 + out.0, along.1 + out.1))) {
                (false, _) => 0.5 - self.inset,
                (true, bends) => 0.5 + self.inset * f32::from(bends),
            };
            let place = |line: usize, out: isize, along: isize| {
                line as f32 + 0.5 + out as f32 * (0.5 - self.inset) + along as f32 * far
            };
            Point { x: place(cell % size, out.0, along.0), y: place(cell / size, out.1, along.1) }
        };
        (!has(out)).then(|| [SIDES[(side + 3) % 4], SIDES[(side + 1) % 4]].map(end))
    }
}

/// A line in dashes, with half a dash at each end so that corners are inked.
fn dashes([from, to]: [Point; 2]) -> impl Iterator<Item = [Point; 2]> {
    let count = (from.distance(to) / PERIOD).round().max(1.0);
    (0..=count as usize).map(move |dash| {
        [-0.2, 0.2].map(|half| from.between(to, ((dash as f32 + half) / count).clamp(0.0, 1.0)))
    })
}
