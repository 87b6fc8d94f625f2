//! What stands on a board beside its digits. Places are in cells, across and then down.
//!
//! A mark is refused if it could be misread among those that are already there.

use super::canvas::Ink;
use super::line_style::LineStyle;
use super::topic::Statement;
use crate::point::Point;

#[derive(Default)]
pub struct Marks {
    pub size: usize,
    pub shaded: Vec<usize>,
    /// The cells of each long diagonal.
    pub diagonals: Vec<Vec<usize>>,
    pub lines: Vec<LineMark>,
    pub cages: Vec<CageOutline>,
    pub badges: Vec<Badge>,
    /// All the rules in words, unless there are only rows, columns and boxes.
    pub statements: Vec<Statement>,
}

pub struct LineMark {
    /// At least two, each of which touches the next.
    pub cells: Vec<usize>,
    pub pattern: LineStyle,
    pub ends: [End; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Plain,
    Bulb,
    Circle,
    /// A circle that the line points at.
    Target,
    Diamond,
    Head,
    /// With its first and its last cell.
    Pill([usize; 2]),
}

pub struct CageOutline {
    pub cells: Vec<usize>,
    /// How far within its cells the outline runs.
    pub inset: f32,
    pub is_dashed: bool,
}

/// A small shape or some text.
pub struct Badge {
    pub at: Point,
    pub shape: BadgeKind,
    /// It may have several lines.
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum BadgeKind {
    Even,
    Odd,
    /// Text within a cell.
    Note,
    /// The same, placed by its top left corner.
    Sum,
    Bare,
    Dot(Ink),
    Ring,
    Square,
    /// Each points to a place.
    Chevron(Point),
    Pointer(Point),
}

/// The insets of a cage, and of one that overlaps it.
const INSETS: [f32; 2] = [0.11, 0.2];
/// The least distance between two badges.
const CLEARANCE: f32 = 0.3;

impl Marks {
    pub fn none(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn centre(&self, cell: usize) -> Point {
        Point { x: (cell % self.size) as f32 + 0.5, y: (cell / self.size) as f32 + 0.5 }
    }

    pub fn are_neighbours(&self, one: usize, other: usize) -> bool {
        self.centre(one).distance(self.centre(other)) == 1.0
    }

    /// Whether two cells share a side or a corner.
    pub fn touch(&self, one: usize, other: usize) -> bool {
        one != other && self.centre(one).distance(self.centre(other)) < 2.0
    }

    /// Whether the cells are all different, and in one piece.
    pub fn is_area(&self, cells: &[usize]) -> bool {
        let (mut reached, mut next) = (Vec::from_iter(cells.first().copied()), 0);
        while let Some(&from) = reached.get(next) {
            for &cell in cells {
                if self.are_neighbours(from, cell) && !reached.contains(&cell) {
                    reached.push(cell);
                }
            }
            next += 1;
        }
        reached.len() == cells.len()
    }

    /// Shades an area, unless it would run together with another.
    pub fn add_shade(&mut self, cells: &[usize]) -> bool {
        let meets =
            |&it: &usize| cells.iter().any(|&own| own == it || self.are_neighbours(own, it));
        let is_clear = self.is_area(cells) && !self.shaded.iter().any(meets);
        self.shaded.extend(cells.iter().filter(|_| is_clear));
        is_clear
    }

    /// Puts a badge at the first of some `places` that is free.
    pub fn add_badge(
        &mut self,
        places: impl IntoIterator<Item = (Point, BadgeKind)>,
        text: &str,
    ) -> bool {
        let is_free = |at: Point| self.badges.iter().all(|it| it.at.distance(at) >= CLEARANCE);
        let place = places.into_iter().find(|place| is_free(place.0));
        self.badges.extend(place.map(|(at, shape)| Badge { at, shape, text: text.into() }));
        place.is_some()
    }

    /// Puts a badge on the side that two cells share.
    pub fn add_between(&mut self, cells: &[usize], shape: BadgeKind, text: &str) -> bool {
        let &[one, other] = cells else { return false };
        let (from, to) = (self.centre(one), self.centre(other));
        let beside = |far: f32| from.toward(to, 0.5, far);
        self.are_neighbours(one, other)
            && self.add_badge([0.0, 0.32].map(|it| (beside(it), shape)), text)
    }

    /// Outlines an area. Its `sum` goes in the first of the `sum_cells` whose corner is free.
    pub fn add_cage(
        &mut self,
        cells: &[usize],
        is_dashed: bool,
        sum: &str,
        sum_cells: &[usize],
    ) -> bool {
        let overlaps = |cage: &CageOutline| cage.cells.iter().any(|cell| cells.contains(cell));
        let is_free = |&inset: &f32| !self.cages.iter().any(|it| it.inset == inset && overlaps(it));
        let Some(inset) = INSETS.into_iter().find(is_free).filter(|_| self.is_area(cells)) else {
            return false;
        };
        let corner =
            |&cell: &usize| (self.centre(cell).moved(inset - 0.52, inset - 0.52), BadgeKind::Sum);
        let has_sum =
            sum.is_empty() || self.add_badge(Vec::from_iter(sum_cells.iter().map(corner)), sum);
        self.cages.extend(has_sum.then(|| CageOutline { cells: cells.to_vec(), inset, is_dashed }));
        has_sum
    }

    /// Adds the `pieces` of one line. If its rule binds only each cell to the next, it `can_merge`
    /// with others that look the same.
    pub fn add_line(&mut self, pieces: Vec<LineMark>, can_merge: bool) -> bool {
        let is_clear = |line: &LineMark| {
            let clashes = |other: &LineMark| match line.looks_like(other) {
                true => !can_merge && Self::is_tangled(line, other),
                false => !line.pattern.can_run_along(other.pattern) && line.runs_along(other),
            };
            line.cells.len() >= 2
                && line.steps().all(|[one, next]| self.touch(one, next))
                && !self.lines.iter().any(clashes)
        };
        let are_clear = pieces.iter().all(is_clear);
        self.lines.extend(pieces.into_iter().filter(|_| are_clear));
        are_clear
    }

    /// Whether two lines meet in a cell in which it is unclear how each goes on.
    fn is_tangled(one: &LineMark, other: &LineMark) -> bool {
        let is_straight = |line: &LineMark, at: usize| {
            let around = line.cells.get(at.wrapping_sub(1)).zip(line.cells.get(at + 1));
            around.is_some_and(|(before, after)| before + after == 2 * line.cells[at])
        };
        let is_clear = |at: usize, other_at: usize| {
            // Arrows may fork from one circle, or join towards one head.
            let (own, others) = (one.cells.split_at(at), other.cells.split_at(other_at));
            let is_fork = one.ends[1] == End::Head && (own.0 == others.0 || own.1 == others.1);
            let is_crossing = is_straight(one, at) && is_straight(other, other_at);
            let is_marked = one.is_marked(at) || other.is_marked(other_at);
            is_fork
                || (is_marked || is_crossing)
                    && (one.ends[1] == End::Head || !one.runs_along(other))
        };
        one.cells.iter().enumerate().any(|(at, cell)| {
            other.cells.iter().position(|it| it == cell).is_some_and(|it| !is_clear(at, it))
        })
    }
}

impl LineMark {
    fn steps(&self) -> impl Iterator<Item = [usize; 2]> {
        self.cells.array_windows().copied()
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.pattern == other.pattern && self.ends[1] == other.ends[1]
    }

    fn runs_along(&self, other: &Self) -> bool {
        self.steps().any(|[a, b]| other.steps().any(|step| step == [a, b] || step == [b, a]))
    }

    /// Whether it ends in a shape at this place among its cells.
    fn is_marked(&self, at: usize) -> bool {
        at == 0 && self.ends[0] != End::Plain
            || at + 1 == self.cells.len() && self.ends[1] != End::Plain
    }
}
