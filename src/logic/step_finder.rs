//! The steps of hints and explanations: always one of the first technique that has any.

use super::forcing::{NestedSearch, Stop};
use super::techniques::SearchArea;
use super::{Deduction, Flow, OnDeduction, Position, Technique, Techniques};
use crate::grid::Grid;

/// The steps that `explain` takes on a unique `puzzle` with these techniques: the technique of
/// each, and whether it solves the puzzle.
pub fn explanation(puzzle: &Grid, allowed: Techniques) -> impl Iterator<Item = (Technique, bool)> {
    let mut position = Position::new(puzzle);
    std::iter::from_fn(move || {
        let step = next_step(&position, allowed)?;
        step.apply_to(&mut position);
        Some((step.technique, position.is_solved()))
    })
}

/// Finds the steps of one game.
pub(super) struct StepFinder<'a> {
    allowed: Techniques,
    /// Present if nested chains follow the allowed techniques.
    nest: Option<Box<NestedSearch>>,
    stop: Stop<'a>,
}

impl<'a> StepFinder<'a> {
    pub fn new(allowed: Techniques, is_nested: bool, stop: Stop<'a>) -> Self {
        Self { allowed, nest: is_nested.then(Box::default), stop }
    }

    pub fn next_step(&mut self, position: &Position) -> Option<Deduction> {
        if (self.stop)() {
            return None;
        }
        let step = next_step(position, self.allowed);
        step.or_else(|| Deduction::first(|visit| self.nested(position, visit)))
    }

    pub fn all_steps(&mut self, position: &Position) -> Vec<Deduction> {
        let steps: Vec<_> = self.allowed.iter().flat_map(|it| it.instances(position)).collect();
        if steps.is_empty() { Deduction::all(|visit| self.nested(position, visit)) } else { steps }
    }

    fn nested(&mut self, position: &Position, visit: OnDeduction) -> Flow {
        match &mut self.nest {
            Some(nest) if !position.is_solved() => nest.find(position, self.stop, visit),
            _ => Flow::Continue(()),
        }
    }
}

/// The simplest instance of the first of the `allowed` techniques that has one.
fn next_step(position: &Position, allowed: Techniques) -> Option<Deduction> {
    if position.is_solved() {
        return None;
    }
    allowed.iter().find_map(|technique| technique.first(position, SearchArea::EVERYTHING))
}
