//! Finned fish, sashimi included: a fish but for some places in one box, its fins. Either a fin
//! is the digit or the fish holds, so the digit goes from the fish's victims that see every fin.

use super::fish::Fish;
use super::geometry::{common_peers, crossing, houses_meeting, lines, places_by_line};
use crate::bits::bits;
use crate::grid::{CellSet, Digit, HouseKind};
use crate::logic::{CandidateSet, Flow, Position, Query, Technique};

/// Finds finned X-Wings, Swordfish or Jellyfish.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let size = match query.technique {
        Technique::FinnedXWing => 2,
        Technique::FinnedSwordfish => 3,
        _ => 4,
    };
    let mut found = Vec::new();
    for digit in Digit::all() {
        let places = position.places(digit);
        for base in [HouseKind::Row, HouseKind::Column] {
            for (bases, covers) in frames(places, base, size) {
                let (cells, fins) = (places & bases & covers, (places & bases) - covers);
                let victims = (places & covers & common_peers(fins)) - bases;
                if !victims.is_empty() && houses_meeting(base, cells).count() == size as usize {
                    let fish = Fish { digit, base, cells, fins };
                    found.push((fins.len(), fish.into(), CandidateSet::of(digit, victims)));
                }
            }
        }
    }
    query.eliminate_by_smallest(found)
}

/// The cells of `size` lines, and of as many crossing lines that hold all their places but for
/// some in one box.
fn frames(places: CellSet, base: HouseKind, size: u32) -> impl Iterator<Item = (CellSet, CellSet)> {
    let by_line = places_by_line(places, base);
    let open =
        (0..9).fold(0, |open, line| open | u16::from(by_line[line].count_ones() > 1) << line);
    choices(open, size).flat_map(move |bases| {
        let crossed = bits(bases.into()).fold(0, |crossed, line| crossed | by_line[line]);
        // Fins share their box with a victim, so they lie in one or two more crossing lines.
        let is_finned = (size + 1..=size + 2).contains(&crossed.count_ones());
        let has_fins_in_one_box = move |&covers: &u16| {
            let extra = crossed & !covers;
            let finned = bits(bases.into()).filter(|&line| by_line[line] & extra != 0);
            are_neighbours(extra) && are_neighbours(finned.fold(0, |set, line| set | 1 << line))
        };
        choices(if is_finned { crossed } else { 0 }, size)
            .filter(has_fins_in_one_box)
            .map(move |covers| (lines(base, bases), lines(crossing(base), covers)))
    })
}

/// Whether these parallel lines run through the same boxes.
fn are_neighbours(lines: u16) -> bool {
    lines & !0o007 == 0 || lines & !0o070 == 0 || lines & !0o700 == 0
}

/// Every way to keep `size` bits of `set`.
fn choices(set: u16, size: u32) -> impl Iterator<Item = u16> {
    let first = Some(set).filter(|set| set.count_ones() >= size);
    std::iter::successors(first, move |subset| Some(subset.checked_sub(1)? & set))
        .filter(move |subset| subset.count_ones() == size)
}
