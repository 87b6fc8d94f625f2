//! Running over a part of the records.

use std::str::FromStr;

/// The records that a run takes, by their numbers from 0 in all its inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Portion {
    pub shard: Shard,
    /// How many an earlier run has dealt with, in all shards.
    pub done: u64,
}

/// Every `count`th record from the one numbered `index` on. It parses from `3/16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    pub(super) count: u64,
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
            .ok_or("expected I/N, with I from 0 to N-1")?;
        Ok(Self { index: index.into(), count: count.into() })
    }
}

impl Portion {
    pub(super) fn has(self, number: u64) -> bool {
        number >= self.done && number % self.shard.count == self.shard.index
    }

    /// The first that it has from `number` on.
    pub(super) fn first_from(self, number: u64) -> u64 {
        let Shard { index, count } = self.shard;
        number.max(self.done).saturating_sub(index).next_multiple_of(count) + index
    }
}
