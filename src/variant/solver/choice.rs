//! Where the lanes guess: in the slot that has the most blame for each of its options.
//!
//! A slot's *blame* grows with every dead end that it is part of. As in the
//! [tables](super::tables), a slot is a cell, or a digit of a house.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::lane_rules::LaneRules;
use super::search::Preference;
use crate::variant::propagator::{LANES, LaneBoards, LaneDigits};

/// The blame for one dead end, and what a propagator starts with for each weight of a cell.
const UNIT: u32 = 60;
const FIRST_BLAME: u32 = 8 * UNIT;
/// At this blame, that of all slots is halved.
const MOST_BLAME: u32 = 10_000 * UNIT;
/// What a slot scores for each of its blame, by the number of its options less one.
const SHARES: [u8; 16] = [0, 60, 40, 30, 24, 20, 17, 15, 13, 12, 11, 10, 9, 9, 8, 7];
const NO_SLOT: u16 = u16::MAX;

#[derive(Clone, Default)]
pub struct SlotRanking {
    blame: Vec<u32>,
    /// The slots with their blame on a scale to 1023, the highest first.
    ranking: Vec<(u16, u16)>,
    /// How many choices were made, and at how many the slots are ranked again.
    made: u64,
    next_ranking: u64,
    chosen: [u16; LANES],
}

impl SlotRanking {
    pub fn start(&mut self, rules: &LaneRules) {
        self.blame.clear();
        self.blame.resize(rules.digits.len() + rules.houses.len(), UNIT);
        for propagator in &rules.propagators {
            let share = FIRST_BLAME / propagator.cells.len() as u32;
            for (&cell, weight) in propagator.cells.iter().zip(propagator.weights()) {
                self.blame[usize::from(cell)] += share * u32::from(weight);
            }
        }
        self.ranking.clear();
        self.ranking.extend((0..self.blame.len() as u16).map(|slot| (0, slot)));
        (self.made, self.next_ranking) = (0, 0);
    }

    #[inline]
    pub fn blame(&mut self, slot: usize) {
        self.blame[slot] += UNIT;
    }

    #[inline]
    pub fn blame_cells(&mut self, cells: &[u8], dead_ends: u32) {
        let share = UNIT * dead_ends / cells.len() as u32;
        cells.iter().for_each(|&cell| self.blame[usize::from(cell)] += share);
    }

    fn rank(&mut self) {
        let most = self.blame.iter().copied().max().unwrap_or(0);
        let scale = (1022 << 32) / u64::from(most);
        for (score, slot) in &mut self.ranking {
            *score = 1 + ((u64::from(self.blame[usize::from(*slot)]) * scale) >> 32) as u16;
        }
        self.ranking.sort_by_key(|it| Reverse(it.0));
        if most > MOST_BLAME {
            self.blame.iter_mut().for_each(|blame| *blame = blame.div_ceil(2));
        }
        self.next_ranking = self.made + (self.made / 4).clamp(8, 256);
    }

    /// Chooses a slot for each of these `lanes`, unless it is solved.
    #[inline(always)]
    pub fn choose<S: Simd>(&mut self, rules: &LaneRules, boards: &LaneBoards<S>, lanes: u32) {
        if self.made == self.next_ranking {
            self.rank();
        }
        self.made += 1;
        let (none, shares) =
            (boards.splat(0), u8x32::from_slice(boards.simd, [SHARES; 2].as_flattened()));
        let (mut best, mut chosen) = (none, boards.splat(NO_SLOT));
        for &(blame, slot) in &self.ranking {
            if best.simd_lt(blame * u16::from(SHARES[1])).to_bitmask() as u32 & lanes == 0 {
                break;
            }
            let options = match rules.house_and_digit(slot.into()) {
                None => boards.get(slot as u8).count_ones(),
                Some((cells, digit)) => {
                    let mut count = none;
                    for &cell in cells {
                        count += (boards.get(cell) >> digit as u32) & 1;
                    }
                    count
                }
            };
            let others: u8x32<S> = options.saturating_sub(boards.splat(1)).bitcast();
            let share: LaneDigits<S> = shares.swizzle_dyn_within_blocks(others).bitcast();
            let score = share * blame;
            chosen = score.simd_gt(best).select(boards.splat(slot), chosen);
            best = best.max(score);
        }
        self.chosen = chosen.into();
    }

    /// The cell and the digit to try in a lane whose cells have these `digits`.
    pub fn candidate(
        &self,
        lane: usize,
        rules: &LaneRules,
        digits: impl Fn(usize) -> u16,
        preference: &mut Preference,
    ) -> Option<(usize, usize)> {
        let slot = usize::from(Some(self.chosen[lane]).filter(|&slot| slot != NO_SLOT)?);
        let house = rules.house_and_digit(slot);
        let option =
            |at: usize| house.map_or((slot, at), |(cells, digit)| (cells[at].into(), digit));
        let mut options =
            (0..rules.size).map(option).filter(|&(cell, digit)| digits(cell) >> digit & 1 == 1);
        let preferred = match preference {
            Preference::Lowest | Preference::Likeliest(_) => None,
            Preference::Random(random) => {
                options.clone().nth(random.below(options.clone().count()))
            }
            Preference::Following(values) => {
                options.clone().find(|it| usize::from(values[it.0]) == it.1 + 1)
            }
        };
        preferred.or_else(|| options.next())
    }
}

impl LaneRules {
    /// The cells of a slot's house and its digit, unless the slot is a cell.
    #[inline(always)]
    fn house_and_digit(&self, slot: usize) -> Option<(&[u8], usize)> {
        let place = slot.checked_sub(self.digits.len())?;
        let digit = place % self.size;
        Some((&self.houses[place - digit..][..self.size], digit))
    }
}
