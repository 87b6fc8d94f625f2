//! The sets of different digits that have each sum.

use std::sync::OnceLock;

use crate::bits::bits;

/// Above this size there are too many to list.
const LARGEST: usize = 16;
const SUMS: usize = LARGEST * (LARGEST + 1) / 2 + 1;

/// Lists of sets, by their number of digits and their sum.
pub struct Combinations(Vec<Vec<u16>>);

impl Combinations {
    pub fn of_size(size: usize) -> Option<&'static Self> {
        static TABLES: [OnceLock<Combinations>; LARGEST + 1] = [const { OnceLock::new() }; _];
        Some(TABLES.get(size)?.get_or_init(|| {
            let mut lists = vec![Vec::new(); (size + 1) * SUMS];
            for set in 0..1_u32 << size {
                let sum: usize = bits(set).map(|digit| digit + 1).sum();
                lists[set.count_ones() as usize * SUMS + sum].push(set as u16);
            }
            Self(lists)
        }))
    }

    #[inline]
    pub fn get(&self, digits: usize, sum: i32) -> &[u16] {
        let sum = usize::try_from(sum).ok().filter(|&sum| sum < SUMS);
        sum.and_then(|sum| self.0.get(digits * SUMS + sum)).map_or(&[], Vec::as_slice)
    }
}
