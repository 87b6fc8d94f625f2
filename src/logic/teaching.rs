//! Which finder serves each technique in a hint, and which of its instances is the simplest.

use super::patterns::{
    Scope, aligned, fish, grave, hidden_subset, kite, locked, naked_subset, single, skyscraper,
    unique_loop, w_wing, wing, xy_chain,
};
use super::{Deduction, Flow, Position, Reason, Technique, Techniques, Visit, forcing};
use crate::grid::Grid;

/// Those of `wanted` that the explanation of a unique `puzzle` does not use before it needs a
/// technique that is harder than them all.
pub fn unused_in_explanation(puzzle: &Grid, mut wanted: Techniques) -> Techniques {
    let Some(hardest) = wanted.iter().next_back() else { return wanted };
    let allowed = || Technique::ALL.iter().take_while(|&&technique| technique <= hardest);
    let mut position = Position::new(puzzle);
    while wanted != Techniques::EMPTY
        && !position.is_solved()
        && let Some(step) = allowed().find_map(|&technique| simplest(&position, technique))
    {
        wanted = wanted.without(step.technique);
        step.apply_to(&mut position);
    }
    wanted
}

pub(super) fn simplest(position: &Position, technique: Technique) -> Option<Deduction> {
    match technique {
        Technique::UniqueLoop => all(position, technique).into_iter().next(),
        _ => Deduction::first(|visit| find(position, technique, visit)),
    }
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
        Technique::UniqueLoop => unique_loop::find,
        Technique::BivalueUniversalGrave => grave::find,
        Technique::XyChain => xy_chain::find,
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
        Technique::NestedChain => return Flow::Continue(()),
        _ => return forcing::find(position, technique, visit),
    };
    finder(position, visit)
}
