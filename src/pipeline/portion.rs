//! Running over a part of the records.

use std::str::FromStr;

use crate::input::Records;

/// The records that a run takes, by their numbers from 0 in all its inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Portion {
    pub shard: Shard,
    /// How many an earlier run has processed, in all shards.
    pub done: u64,
}

/// Every `count`th record from the one numbered `index` on. It parses from `3/16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse::<u32>().ok().zip(count.parse::<u32>().ok()));
        let (index, count) = numbers
            .filter(|(index, count)| index < count)
            .ok_or("expected I/N, as in 0/4 for the first of four shards; I is from 0 to N-1")?;
        Ok(Self { index: index.into(), count: count.into() })
    }
}

impl Portion {
    /// Leaves in `records` those of this portion, once `number` has given the first of so many its
    /// number. It returns those that are done and, for them and for those that are left, the number
    /// of the first and the step to the next.
    pub(super) fn select(
        self,
        records: &mut Records,
        number: impl FnOnce(u64) -> u64,
    ) -> (Records, [Option<(u64, u64)>; 2]) {
        if self == Self::default() {
            return Default::default();
        }
        let (first, Shard { index, count }) = (number(records.len() as u64), self.shard);
        let is_done = |place: usize| first + (place as u64) < self.done;
        let done = records.filtered(is_done);
        if !done.is_empty() || count > 1 {
            *records = records
                .filtered(|place| !is_done(place) && (first + place as u64) % count == index);
        }
        let first_left = first.max(self.done).saturating_sub(index).next_multiple_of(count) + index;
        (done, [Some((first, 1)), Some((first_left, count))])
    }
}
