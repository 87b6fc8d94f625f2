//! Locked candidates: where a box meets a line, a digit that one of them confines to the
//! overlap leaves the rest of the other. From the box it is pointing; from the line, claiming.

use super::geometry::{house_of, houses};
use crate::grid::{Cell, Digit, DigitSet, House, HouseKind};
use crate::logic::{
    Candidate, CandidateSet, Explainable, Flow, Grounds, Position, Query, Step, Technique, Words,
    say,
};

/// Finds pointing or claiming, or the direct form of either.
pub fn find(position: &Position, query: &mut Query) -> Flow {
    use Technique::*;
    let is_from_box = matches!(query.technique, Pointing | DirectPointing);
    let is_direct = matches!(query.technique, DirectPointing | DirectClaiming);
    let conclude = if is_direct { Lock::place } else { Lock::eliminate };
    let found = |lock| conclude(lock, position, query);
    if is_from_box {
        each_lock::<true>(position, found)
    } else {
        each_lock::<false>(position, found)
    }
}

/// `digit` has several places in `base`, all in `cover`, where it has others too. In the direct
/// form that leaves it one place in another house of the kind of `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    pub digit: Digit,
    pub base: House,
    pub cover: House,
}

fn each_lock<const FROM_BOX: bool>(
    position: &Position,
    mut found: impl FnMut(Lock) -> Flow,
) -> Flow {
    for (kind, along, across) in [(HouseKind::Column, 9, 1), (HouseKind::Row, 1, 9)] {
        let cell = |line: usize, place: usize| Cell::from_index(line * across + place * along);
        let locked =
            locked_digits::<FROM_BOX>(|line, place| position.candidates(cell(line, place)));
        if locked == [[DigitSet::EMPTY; 3]; 9] {
            continue;
        }
        for (base, third) in (0..27).map(|overlap| (overlap / 3, overlap % 3)) {
            let (line, third) = match (FROM_BOX, kind) {
                (false, _) => (base, third),
                (true, HouseKind::Row) => (base / 3 * 3 + third, base % 3),
                (true, _) => (base % 3 * 3 + third, base / 3),
            };
            for digit in locked[line][third] {
                let block = house_of(cell(line, 3 * third), HouseKind::Box);
                let line = House::of(kind, line);
                let (base, cover) = if FROM_BOX { (block, line) } else { (line, block) };
                if position.places_in(base, digit).single().is_none() {
                    found(Lock { digit, base, cover })?;
                }
            }
        }
    }
    Flow::Continue(())
}

/// For each third of nine parallel lines, the digits that are nowhere else in its box but are
/// elsewhere in its line, or the reverse.
#[inline]
fn locked_digits<const FROM_BOX: bool>(
    candidates: impl Fn(usize, usize) -> DigitSet,
) -> [[DigitSet; 3]; 9] {
    let mut thirds = [[DigitSet::EMPTY; 3]; 9];
    for (line, thirds) in thirds.iter_mut().enumerate() {
        for place in 0..9 {
            thirds[place / 3] |= candidates(line, place);
        }
    }
    let mut locked = thirds;
    for band in [0, 3, 6] {
        for line in 0..3 {
            for third in 0..3 {
                let at =
                    |down: usize, on: usize| thirds[band + (line + down) % 3][(third + on) % 3];
                let (in_line, in_box) = (at(0, 1) | at(0, 2), at(1, 0) | at(2, 0));
                locked[band + line][third] &=
                    if FROM_BOX { in_line - in_box } else { in_box - in_line };
            }
        }
    }
    locked
}

impl Lock {
    fn eliminate(self, position: &Position, query: &mut Query) -> Flow {
        let cells = position.places_in(self.cover, self.digit) - self.base.cells();
        query.eliminate(self, CandidateSet::of(self.digit, cells))
    }

    /// Reports the hidden singles that the lock leaves in the other houses along `cover`.
    fn place(self, position: &Position, query: &mut Query) -> Flow {
        for house in houses(&[self.base.kind()]).filter(|&house| house != self.base) {
            let places = position.places_in(house, self.digit);
            if !(places & self.cover.cells()).is_empty()
                && let Some(cell) = (places - self.cover.cells()).single()
            {
                query.place(self, Candidate::new(cell, self.digit))?;
            }
        }
        Flow::Continue(())
    }
}

impl Explainable for Lock {
    fn why(&self, step: &Step, words: Words) -> String {
        let Self { digit, base, cover } = *self;
        let cells = words.or(step.position.places_in(base, digit));
        let result = words.leaving(step.deduction.placement, base.kind());
        let (base, cover) = (words.house(base), words.house(cover));
        say!(
            words,
            "In {base}, {digit} must go in {cells}, and so nowhere else in {cover}{result}.",
            "{base}的 {digit} 只能填在 {cells}，{cover}的其他格不能填 {digit}{result}。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        let Self { digit, base, cover } = *self;
        grounds.add_places(base, digit);
        grounds.add_houses([cover]);
        grounds.add_hidden_single(step.deduction.placement, base.kind());
        grounds.pattern[digit] = step.position.places_in(base, digit);
        grounds.shaded = base.cells() | cover.cells();
    }
}
