//! Which finder serves each technique in a hint, and which of its instances is the simplest.

use super::patterns::{
    aligned, fish, grave, hidden_subset, kite, locked, naked_subset, single, skyscraper,
    unique_loop, w_wing, wing, xy_chain,
};
use super::{Deduction, Position, Reason, Search, Technique, Visit, forcing};

pub(super) fn simplest(position: &Position, technique: Technique) -> Option<Deduction> {
    match technique {
        Technique::UniqueLoop => all(position, technique).into_iter().next(),
        _ => Deduction::first(|visit| find(position, technique, visit)),
    }
}

/// Every instance of `technique`, simplest first.
pub(super) fn all(position: &Position, technique: Technique) -> Vec<Deduction> {
    let mut all = Vec::new();
    // Three aligned cells are met once for each way to order them.
    for deduction in Deduction::all(|visit| find(position, technique, visit)) {
        if !all.contains(&deduction) {
            all.push(deduction);
        }
    }
    // The other finders report in a good order already.
    all.sort_by_key(|deduction| match deduction.reason {
        Reason::UniqueLoop { cells, escape, .. } => Some((cells.len(), escape.number())),
        _ => None,
    });
    all
}

fn find(position: &Position, technique: Technique, visit: Visit) -> Search {
    let finder = match technique {
        Technique::LastCell => single::last_cells,
        Technique::NakedSingle => single::naked,
        Technique::HiddenSingle => single::hidden,
        Technique::DirectPointing => locked::direct_pointing,
        Technique::DirectClaiming => locked::direct_claiming,
        Technique::Pointing => locked::pointing,
        Technique::Claiming => locked::claiming,
        Technique::NakedPair => naked_subset::line_pairs,
        Technique::BlockPair => naked_subset::block_pairs,
        Technique::NakedTriple => naked_subset::triples,
        Technique::NakedQuad => naked_subset::quads,
        Technique::DirectHiddenPair => hidden_subset::direct_pairs,
        Technique::DirectHiddenTriple => hidden_subset::direct_triples,
        Technique::HiddenPair => hidden_subset::pairs,
        Technique::HiddenTriple => hidden_subset::triples,
        Technique::HiddenQuad => hidden_subset::quads,
        Technique::XWing => fish::x_wings,
        Technique::Swordfish => fish::swordfish,
        Technique::Jellyfish => fish::jellyfish,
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
        Technique::NestedChain => return Search::Continue(()),
        _ => return forcing::find(position, technique, visit),
    };
    finder(position, visit)
}
