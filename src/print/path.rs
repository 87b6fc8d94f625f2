//! Outlines, made of straight and curved segments.

use crate::point::Point;

#[derive(Clone, Copy)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points, and the end.
    Curve([Point; 3]),
    Close,
}

#[derive(Default)]
pub struct Path(pub Vec<Segment>);

/// How far the control points of a quarter circle lie from its ends, in radii.
const QUARTER_CIRCLE: f32 = 0.5523;

impl Path {
    pub fn through(points: impl IntoIterator<Item = Point>) -> Self {
        let segment =
            |(at, point)| if at == 0 { Segment::Move(point) } else { Segment::Line(point) };
        Self(points.into_iter().enumerate().map(segment).collect())
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::through(corners);
        path.0.push(Segment::Close);
        path
    }

    pub fn rectangle(centre: Point, width: f32, height: f32) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::polygon(corners.map(|(x, y)| centre.moved(x * width, y * height)))
    }

    pub fn circle(centre: Point, radius: f32) -> Self {
        Self::around(centre, centre, radius)
    }

    /// The points at this distance from a level or upright line, which runs right or down.
    pub fn around(from: Point, to: Point, radius: f32) -> Self {
        let quarters = [(from, -1.0, 0.0), (to, 0.0, -1.0), (to, 1.0, 0.0), (from, 0.0, 1.0)];
        let mut segments = vec![Segment::Move(from.moved(-radius, 0.0))];
        for ((column, x, y), row) in quarters.into_iter().zip([from, from, to, to]) {
            let centre = Point { x: column.x, y: row.y };
            let at = |out: f32, on: f32| {
                centre.moved(radius * (out * x - on * y), radius * (out * y + on * x))
            };
            let curve = [at(1.0, QUARTER_CIRCLE), at(QUARTER_CIRCLE, 1.0), at(0.0, 1.0)];
            segments.extend([Segment::Line(at(1.0, 0.0)), Segment::Curve(curve)]);
        }
        segments.push(Segment::Close);
        Self(segments)
    }

    /// The two barbs of an arrow that comes `from` a point.
    pub fn arrowhead(from: Point, tip: Point, length: f32) -> Self {
        let barb = |aside: f32| tip.toward(from, length, aside * length);
        Self::through([barb(0.75), tip, barb(-0.75)])
    }
}

impl FromIterator<Self> for Path {
    fn from_iter<I: IntoIterator<Item = Self>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}
