//! Bivalue universal graves.
//!
//! If every open cell had two candidates, and every digit two places or none in every house,
//! then the candidates that one solution leaves over would be a second solution. So when a few
//! extra candidates are all that stand in the way, one of them is true.

use super::escape::Escape;
use super::geometry::{common_peers, houses_meeting, shared_houses};
use super::naked_subset;
use crate::grid::{CellSet, Digit, DigitSet, House, HouseKind};
use crate::logic::{CandidateSet, Explainable, Flow, Grounds, Position, Query, Step, Words, say};

/// Reports type 1, 2, 4 and 3, in that order.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    let Some(extras) = extras(position) else { return Flow::Continue(()) };
    let mut found = |escape, victims| query.eliminate(Grave { extras, escape }, victims);
    let (carriers, digits) = (extras.cells(), extras.digits());
    if let Some(cell) = carriers.single() {
        return found(Escape::OneCell(cell), position.select(carriers, !digits));
    }
    if let Some(digit) = digits.single() {
        found(Escape::OneDigit(digit), position.select(common_peers(carriers), digits))?;
    }
    if let Some((house, digit)) = lock(position, carriers, digits) {
        let others = position.select(carriers, DigitSet::ALL.without(digit)).iter();
        let eliminations = others.filter(|&candidate| !extras.contains(candidate)).collect();
        found(Escape::Locked { house, digit }, eliminations)?;
    }
    for house in shared_houses(carriers) {
        for size in 2..=6 {
            naked_subset::around(
                position,
                house,
                carriers,
                digits,
                DigitSet::EMPTY,
                size,
                &mut found,
            )?;
        }
    }
    Flow::Continue(())
}

/// The candidates without which the position is a grave, if there are such.
fn extras(position: &Position) -> Option<CandidateSet> {
    let crowded = position.open() - position.cells_with::<2>();
    // Every type needs its extras in one house, or of one digit.
    let have = |digit| crowded.is_subset(position.places(digit));
    if shared_houses(crowded).next().is_none() && !Digit::all().any(have) {
        return None;
    }
    let mut extras = CandidateSet::EMPTY;
    for (digit, places) in unpaired(position) {
        match places & crowded {
            CellSet::EMPTY => return None,
            suspects if suspects.single().is_some() => extras[digit] |= suspects,
            // Another house may tell which of several it is.
            _ => {}
        }
    }
    let mut grave = *position;
    extras.iter().for_each(|extra| grave.eliminate(extra));
    let is_grave = grave.cells_with::<2>() == grave.open() && unpaired(&grave).next().is_none();
    (is_grave && !extras.is_empty()).then_some(extras)
}

/// A digit's places in a house, wherever they are neither two nor none.
fn unpaired(position: &Position) -> impl Iterator<Item = (Digit, CellSet)> {
    Digit::all()
        .flat_map(move |digit| {
            House::all().map(move |house| (digit, position.places_in(house, digit)))
        })
        .filter(|(_, places)| !matches!(places.len(), 0 | 2))
}

/// The digit that one of exactly two carriers must take, being its two places in their house.
fn lock(position: &Position, carriers: CellSet, extras: DigitSet) -> Option<(House, Digit)> {
    let house = shared_houses(carriers).next().filter(|_| carriers.len() == 2)?;
    let shared = carriers.iter().fold(!extras, |shared, cell| shared & position.candidates(cell));
    Some((house, shared.single()?))
}

/// Without `extras`, each open cell would have two candidates and each digit two places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grave {
    extras: CandidateSet,
    pub escape: Escape,
}

impl Explainable for Grave {
    fn title(&self, name: &'static str, words: Words) -> String {
        self.escape.title(name, words)
    }

    fn why(&self, _: &Step, words: Words) -> String {
        let (way_out, extras) =
            (self.escape.text(self.extras, words), words.and(self.extras.iter()));
        say!(
            words,
            "Without {extras}, every empty cell would have two candidates and every digit two \
             places in each house, which never gives a single solution. {way_out}",
            "若去掉 {extras}，每个空格都只有两个候选数，每个数字在各行、列、宫都只有两个位置，\
             这样的盘面不可能有唯一解。{way_out}"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        grounds.add_cells(CellSet::ALL);
        grounds.add_houses(houses_meeting(HouseKind::Box, self.extras.cells()));
        grounds.pattern = self.extras;
        self.escape.add_to(grounds, &step.position);
    }
}
