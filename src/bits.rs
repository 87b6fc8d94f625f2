//! Sets of small numbers that fit a vector register.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub};

/// The numbers of the bits that are set.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

/// Some of the numbers below [`CAPACITY`](Self::CAPACITY).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Bits(pub [u64; 4]);

impl Bits {
    pub const CAPACITY: u16 = 256;
    pub const EMPTY: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// The set of `number` alone, or an empty one if that is too large.
    #[inline]
    pub fn of(number: u16) -> Self {
        static ALONE: [Bits; Bits::CAPACITY as usize + 1] = {
            let mut alone = [Bits::EMPTY; Bits::CAPACITY as usize + 1];
            let mut number = 0;
            while number < Bits::CAPACITY as usize {
                alone[number].0[number / 64] = 1 << (number % 64);
                number += 1;
            }
            alone
        };
        ALONE[usize::from(number.min(Self::CAPACITY))]
    }

    /// The numbers below `end`.
    #[inline]
    pub fn below(end: u16) -> Self {
        Self(
            [0, 64, 128, 192]
                .map(|first| !u64::MAX.unbounded_shl(end.saturating_sub(first).into())),
        )
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    pub fn contains(self, number: u16) -> bool {
        self.0.get(usize::from(number / 64)).is_some_and(|word| word >> (number % 64) & 1 != 0)
    }

    /// The members, rising.
    #[inline]
    pub fn iter(self) -> BitsIter {
        BitsIter(self)
    }

    /// The set without `number`, in which each larger member is one less.
    #[inline]
    pub fn closed_over(self, number: u16) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |next| next << 63);
        let (lowered, kept) =
            (array::from_fn(|it| self.0[it] >> 1 | carry(it)), Self::below(number));
        (self & kept) | (Self(lowered) - kept)
    }

    /// Makes `columns[a]` contain `b` just if `rows[b]` contains `a`.
    pub fn transpose(rows: &[Self], columns: &mut [Self; Self::CAPACITY as usize]) {
        columns.fill(Self::EMPTY);
        for (band, rows) in rows.chunks(64).enumerate() {
            let mut squares = [Self::EMPTY; 64];
            squares[..rows.len()].copy_from_slice(rows);
            // In the four squares of the band at once, the corners of ever smaller ones swap.
            for size in [32, 16, 8, 4, 2, 1] {
                let low = u64::MAX / ((1 << size) + 1);
                for square in squares.chunks_exact_mut(2 * size) {
                    let (upper, lower) = square.split_at_mut(size);
                    for (upper, lower) in upper.iter_mut().zip(lower) {
                        let swapped = upper.zip(*lower, |a, b| (a >> size ^ b) & low);
                        *upper = upper.zip(swapped, |a, b| a ^ b << size);
                        *lower = lower.zip(swapped, |a, b| a ^ b);
                    }
                }
            }
            for (place, column) in columns.iter_mut().enumerate() {
                column.0[band] = squares[place % 64].0[place / 64];
            }
        }
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([join(a, e), join(b, f), join(c, g), join(d, h)])
    }
}

pub struct BitsIter(Bits);

impl Iterator for BitsIter {
    type Item = u16;

    #[inline]
    fn next(&mut self) -> Option<u16> {
        let (first, word) = (0..).step_by(64).zip(&mut self.0.0).find(|(_, word)| **word != 0)?;
        let place = word.trailing_zeros() as u16;
        *word &= *word - 1;
        Some(first + place)
    }

    /// Unlike a `for` loop, this looks at each word once.
    #[inline(always)]
    fn fold<T, F: FnMut(T, u16) -> T>(self, mut result: T, mut add: F) -> T {
        for number in 0..4 {
            let mut word = self.0.0[usize::from(number)];
            while word != 0 {
                result = add(result, 64 * number + word.trailing_zeros() as u16);
                word &= word - 1;
            }
        }
        result
    }
}

impl FromIterator<u16> for Bits {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = u16>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::EMPTY, |set, number| set | Self::of(number))
    }
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Bits {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl BitAndAssign for Bits {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Bits {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(3),
            failure_persistence: None,
            ..ProptestConfig::with_cases(32)
        })]

        #[test]
        fn closing_a_gap_lowers_the_members_above_it(words: [u64; 4], gap in 0..256_u16) {
            let others = (0..256).filter(|&number| Bits(words).contains(number) && number != gap);
            let lowered = others.map(|number| number - u16::from(number > gap));
            prop_assert!(Bits(words).closed_over(gap).iter().eq(lowered));
        }

        #[test]
        fn transposing_swaps_rows_and_members(rows in prop::collection::vec(any::<[u64; 4]>(), 0..=256)) {
            let (rows, mut columns) = (Vec::from_iter(rows.into_iter().map(Bits)), [Bits::ALL; 256]);
            Bits::transpose(&rows, &mut columns);
            for (number, column) in (0..).zip(columns) {
                let holders = (0..).zip(&rows).filter(|(_, row)| row.contains(number));
                prop_assert_eq!(column, holders.map(|(place, _)| place).collect());
            }
        }
    }
}
