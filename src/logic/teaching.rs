//! Which finder serves each technique in a hint, and which of its instances is the simplest.

use super::forcing::{Nest, Stop};
use super::patterns::{
    Scope, aligned, almost_locked, colouring, empty_rectangle, finned_fish, fish, grave,
    hidden_rectangle, hidden_subset, kite, locked, naked_subset, single, skyscraper, sue_de_coq,
    unique_loop, w_wing, wing, xy_chain,
};
use super::{Deduction, Flow, Position, Reason, Technique, Techniques, Visit, forcing};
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
pub(super) struct Teacher<'a> {
    allowed: Techniques,
    /// Present if nested chains follow the allowed techniques.
    nest: Option<Box<Nest>>,
    stop: Stop<'a>,
}

impl<'a> Teacher<'a> {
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
        let steps: Vec<_> = self.allowed.iter().flat_map(|it| all(position, it)).collect();
        if steps.is_empty() { Deduction::all(|visit| self.nested(position, visit)) } else { steps }
    }

    fn nested(&mut self, position: &Position, visit: Visit) -> Flow {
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
    allowed.iter().find_map(|technique| match technique {
        Technique::UniqueLoop => all(position, technique).into_iter().next(),
        _ => Deduction::first(|visit| find(position, technique, visit)),
    })
}

/// Every instance of `technique`, simplest first.
pub(super) fn all(position: &Position, technique: Technique) -> Vec<Deduction> {
    let mut all = Deduction::all(|visit| find(position, technique, visit));
    // The other finders report in a good order already.
    all.sort_by_key(|deduction| match deduction.reason {
        Reason::UniqueLoop { cells, escape, .. } => Some((cells.len(), escape.number())),
        _ => None,
    });
    all
}

fn find(position: &Position, technique: Technique, visit: Visit) -> Flow {
    let finder = match technique {
        Technique::LastCell => single::last_cells,
        Technique::NakedSingle => single::naked,
        Technique::HiddenSingle => single::hidden,
        Technique::DirectPointing => locked::direct_pointing,
        Technique::DirectClaiming => locked::direct_claiming,
        Technique::Pointing => locked::pointing,
        Technique::Claiming => locked::claiming,
        Technique::Skyscraper => skyscraper::find,
        Technique::TwoStringKite => kite::find,
        Technique::XyWing => wing::xy,
        Technique::XyzWing => wing::xyz,
        Technique::WWing => w_wing::find,
        Technique::EmptyRectangle => empty_rectangle::find,
        Technique::SimpleColouring => colouring::find,
        Technique::UniqueLoop => unique_loop::find,
        Technique::HiddenRectangle => hidden_rectangle::find,
        Technique::BivalueUniversalGrave => grave::find,
        Technique::XyChain => xy_chain::find,
        Technique::SueDeCoq => sue_de_coq::find,
        Technique::AlsXz => almost_locked::find,
        Technique::AlignedPairExclusion => aligned::pairs,
        Technique::AlignedTripleExclusion => aligned::triples,
        Technique::NakedPair
        | Technique::BlockPair
        | Technique::NakedTriple
        | Technique::NakedQuad => {
            return naked_subset::find(position, technique, Scope::EVERYTHING, visit);
        }
        Technique::DirectHiddenPair
        | Technique::DirectHiddenTriple
        | Technique::HiddenPair
        | Technique::HiddenTriple
        | Technique::HiddenQuad => {
            return hidden_subset::find(position, technique, Scope::EVERYTHING, visit);
        }
        Technique::XWing | Technique::Swordfish | Technique::Jellyfish => {
            return fish::find(position, technique, Scope::EVERYTHING, visit);
        }
        Technique::FinnedXWing | Technique::FinnedSwordfish | Technique::FinnedJellyfish => {
            return finned_fish::find(position, technique, visit);
        }
        Technique::NestedChain => return Flow::Continue(()),
        _ => return forcing::find(position, technique, visit),
    };
    finder(position, visit)
}
