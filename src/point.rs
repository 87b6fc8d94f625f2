/// A place on a page or in a picture, from the top left corner.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn moved(self, right: f32, down: f32) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }

    pub fn distance(self, other: Self) -> f32 {
        ((other.x - self.x).powi(2) + (other.y - self.y).powi(2)).sqrt()
    }

    /// The point `ahead` of this one on the way to `goal`, and `aside` to the left of the way.
    pub fn toward(self, goal: Self, ahead: f32, aside: f32) -> Self {
        let distance = self.distance(goal).max(f32::EPSILON);
        let (x, y) = ((goal.x - self.x) / distance, (goal.y - self.y) / distance);
        self.moved(x * ahead + y * aside, y * ahead - x * aside)
    }

    /// The point at this `share` of the way to another.
    #[cfg(feature = "print")]
    pub fn between(self, other: Self, share: f32) -> Self {
        self.moved(share * (other.x - self.x), share * (other.y - self.y))
    }
}
