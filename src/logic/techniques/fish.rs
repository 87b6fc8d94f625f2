//! Basic fish: if a digit's places in N lines lie in N crossing lines, the first lines use up
//! the digit in the second.

use super::choose;
use super::geometry::{cells_of_houses_meeting, crossing, houses_meeting, lines, places_by_line};
use crate::grid::{CellSet, Digit, House, HouseKind};
use crate::logic::{
    CandidateSet, Explainable, Flow, Grounds, MarkKind, Position, Query, Step, Technique, Words,
    say,
};

/// Finds X-Wings, Swordfish or Jellyfish.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let size = match query.technique {
        Technique::XWing => 2,
        Technique::Swordfish => 3,
        _ => 4,
    };
    for base in [HouseKind::Column, HouseKind::Row] {
        for digit in query.area.digits() {
            let places = position.places(digit);
            let by_line = places_by_line(places, base);
            if !query.area.wants(&by_line, 2 * size) {
                continue;
            }
            choose::tight(&by_line, size, |bases, covers| {
                let cells = places & lines(base, bases);
                let others = (places & lines(crossing(base), covers)) - cells;
                let fish = Fish { digit, base, cells, fins: CellSet::EMPTY };
                query.eliminate(fish, CandidateSet::of(digit, others))
            })?;
        }
    }
    Flow::Continue(())
}

/// `cells` are the places of `digit` in some lines of the kind `base`, and they lie in as many
/// crossing lines. A finned fish has further places in those lines, its `fins`, which share a box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fish {
    pub digit: Digit,
    pub base: HouseKind,
    pub cells: CellSet,
    pub fins: CellSet,
}

impl Explainable for Fish {
    fn why(&self, _: &Step, words: Words) -> String {
        let Self { digit, base, cells, fins } = *self;
        let [bases, covers] = [base, crossing(base)]
            .map(|kind| words.houses(kind, houses_meeting(kind, cells).map(House::index_in_kind)));
        if fins.is_empty() {
            let cells = words.and(cells);
            return say!(
                words,
                "In {bases}, {digit} fits only in {cells}. These lie in {covers}, which can therefore \
                 have no other {digit}.",
                "在{bases}中，{digit} 只能填在 {cells}。这些格都在{covers}，那里的其他格不能填 {digit}。"
            );
        }
        let fins = words.or(fins);
        say!(
            words,
            "In {bases}, {digit} fits only in {covers}, or in the fin at {fins}. Either way, no \
             other cell of {covers} that sees the whole fin can be {digit}.",
            "在{bases}中，{digit} 只能填在{covers}，或填在鱼鳍 {fins}。无论哪种情况，\
             {covers}中能看到整个鱼鳍的其他格都不能填 {digit}。"
        )
    }

    fn grounds(&self, _: &Step, grounds: &mut Grounds) {
        let Self { digit, base, cells, fins } = *self;
        houses_meeting(base, cells).for_each(|line| grounds.add_places(line, digit));
        grounds.add_houses(houses_meeting(crossing(base), cells));
        grounds.pattern[digit] = cells | fins;
        grounds.shaded = cells_of_houses_meeting(base, cells);
        grounds.apart = Some((MarkKind::FIN, fins));
    }
}
