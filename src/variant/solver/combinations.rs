//! The sets of different digits that have each sum.

use std::array::from_fn;
use std::sync::OnceLock;

use crate::bits::bits;
use crate::variant::propagator::{LANES, StoredDigits};

/// Above this size there are too many to list.
const LARGEST: usize = 16;
const SUMS: usize = LARGEST * (LARGEST + 1) / 2 + 1;

/// Lists of sets, by their number of digits and their sum. Each is filled up to whole vectors with
/// empty sets.
pub struct Combinations(Vec<Vec<StoredDigits>>);

impl Combinations {
    pub fn of_size(size: usize) -> Option<&'static Self> {
        static TABLES: [OnceLock<Combinations>; LARGEST + 1] = [const { OnceLock::new() }; _];
        Some(TABLES.get(size)?.get_or_init(|| {
            let mut lists = vec![Vec::new(); (size + 1) * SUMS];
            for set in 0..1_u32 << size {
                let sum: usize = bits(set).map(|digit| digit + 1).sum();
                lists[set.count_ones() as usize * SUMS + sum].push(set as u16);
            }
            let filled =
                |sets: &[u16]| StoredDigits(from_fn(|at| sets.get(at).copied().unwrap_or(0)));
            Self(lists.iter().map(|list| list.chunks(LANES).map(filled).collect()).collect())
        }))
    }

    #[inline]
    pub fn get(&self, digits: usize, sum: i32) -> &[StoredDigits] {
        let sum = usize::try_from(sum).ok().filter(|&sum| sum < SUMS);
        sum.and_then(|sum| self.0.get(digits * SUMS + sum)).map_or(&[], Vec::as_slice)
    }
}
