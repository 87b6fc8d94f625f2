//! The few vector operations in which instruction sets differ.
//!
//! Everything in the kernel is `#[inline(always)]`: a function is compiled for a back end's
//! instructions only by being inlined into [`Simd::vectorize`].

use fearless_simd::prelude::*;

/// One 16-bit value for each puzzle in flight. Most often it is a set of digits, a bit for each.
pub type Vector<S> = <S as Simd>::u16s;

/// One truth value for each puzzle in flight.
pub type Mask<S> = <S as Simd>::mask16s;

/// An instruction set. Holding a value proves that the CPU has it.
///
/// The default methods define the operations. A back end overrides one only to be faster, or
/// because its vectors span several 128-bit blocks.
pub trait Isa: Simd {
    /// The number of puzzles in flight.
    const LANES: usize = Vector::<Self>::LEN;

    /// Whether to compile the folded layout, which needs a fast shuffle and no wider vectors than
    /// its few boards can use.
    const FOLDS: bool = false;

    /// `value` in every lane.
    #[inline(always)]
    fn all(self, value: u16) -> Vector<Self> {
        Vector::<Self>::splat(self, value)
    }

    /// `value` where `mask` holds, and zero elsewhere.
    #[inline(always)]
    fn only(self, mask: Mask<Self>, value: Vector<Self>) -> Vector<Self> {
        mask.select(value, self.all(0))
    }

    /// `value` where `set` has a digit, and zero elsewhere.
    #[inline(always)]
    fn if_any(self, set: Vector<Self>, value: Vector<Self>) -> Vector<Self> {
        set.simd_eq(0).select(self.all(0), value)
    }

    /// The digits that are in any of the three sets.
    #[inline(always)]
    fn union(self, [a, b, c]: [Vector<Self>; 3]) -> Vector<Self> {
        a | b | c
    }

    /// The digits that are in at least two of the three sets.
    #[inline(always)]
    fn twice(self, [a, b, c]: [Vector<Self>; 3]) -> Vector<Self> {
        (a & b) | ((a | b) & c)
    }

    /// Zero unless `set` has more than `N` digits.
    #[inline(always)]
    fn beyond<const N: u16>(self, mut set: Vector<Self>) -> Vector<Self> {
        for _ in 0..N {
            set &= set - 1;
        }
        set
    }

    /// `value` where `set` has more than `N` digits, and zero elsewhere.
    #[inline(always)]
    fn if_more<const N: u16>(self, set: Vector<Self>, value: Vector<Self>) -> Vector<Self> {
        self.if_any(self.beyond::<N>(set), value)
    }

    /// `value` where `set` has exactly two digits, and zero elsewhere.
    #[inline(always)]
    fn if_pair(self, set: Vector<Self>, value: Vector<Self>) -> Vector<Self> {
        self.if_any(self.single(set & (set - 1)), value)
    }

    /// `set` if it has just one digit, and zero otherwise.
    #[inline(always)]
    fn single(self, set: Vector<Self>) -> Vector<Self> {
        // With lowest bit b this is 2b - set, and a second bit makes the set at least 3b.
        (set ^ (set - 1)).saturating_sub(set - 1)
    }

    /// `part` of `set` if it has a digit, and otherwise all of `set`. `others` are the digits that
    /// `part` leaves out.
    #[inline(always)]
    fn part_or_whole(
        self,
        part: Vector<Self>,
        set: Vector<Self>,
        others: Vector<Self>,
    ) -> Vector<Self> {
        set & !self.if_any(part, others)
    }

    /// How many of the two digits of `pair` are in `set`. An empty `pair` gives any answer.
    #[inline(always)]
    fn count_of_pair(self, pair: Vector<Self>, set: Vector<Self>) -> Vector<Self> {
        let shared = pair & set;
        shared.min(1) + self.only(shared.simd_eq(pair), self.all(1))
    }

    /// Within each 128-bit block, the low halves of `a` and `b` interleaved, then the high halves.
    #[inline(always)]
    fn zip_blocks(self, a: Vector<Self>, b: Vector<Self>) -> (Vector<Self>, Vector<Self>) {
        a.interleave(b)
    }
}

impl Isa for fearless_simd::Fallback {}

#[cfg(target_arch = "aarch64")]
impl Isa for fearless_simd::Neon {
    const FOLDS: bool = true;
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Isa for fearless_simd::WasmSimd128 {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, Sse2, Sse4_2, kernel};

    use super::{Isa, Vector};

    /// Applies one intrinsic to vectors. The token makes that safe.
    macro_rules! intrinsic {
        ($token:ident: $Token:ident, $intrinsic:expr, $($argument:ident),+) => {{
            kernel!(
                #[inline(always)]
                fn apply(token: $Token, $($argument: Vector<$Token>),+) -> Vector<$Token> {
                    $intrinsic($($argument.into()),+).simd_into(token)
                }
            );
            apply($token, $($argument),+)
        }};
    }

    impl Isa for Sse2 {}

    impl Isa for Sse4_2 {
        #[inline(always)]
        fn if_any(self, set: Vector<Self>, value: Vector<Self>) -> Vector<Self> {
            intrinsic!(self: Sse4_2, _mm_sign_epi16, value, set)
        }
    }

    impl Isa for Avx2 {
        const FOLDS: bool = true;

        #[inline(always)]
        fn if_any(self, set: Vector<Self>, value: Vector<Self>) -> Vector<Self> {
            intrinsic!(self: Avx2, _mm256_sign_epi16, value, set)
        }

        #[inline(always)]
        fn zip_blocks(self, a: Vector<Self>, b: Vector<Self>) -> (Vector<Self>, Vector<Self>) {
            let low = intrinsic!(self: Avx2, _mm256_unpacklo_epi16, a, b);
            (low, intrinsic!(self: Avx2, _mm256_unpackhi_epi16, a, b))
        }
    }

    impl Isa for Avx512 {
        /// Left to itself, the compiler makes a tree of these into a chain.
        #[inline(always)]
        fn union(self, [a, b, c]: [Vector<Self>; 3]) -> Vector<Self> {
            const ANY: i32 = 0b1111_1110;
            intrinsic!(self: Avx512, _mm512_ternarylogic_epi32::<ANY>, a, b, c)
        }

        #[inline(always)]
        fn twice(self, [a, b, c]: [Vector<Self>; 3]) -> Vector<Self> {
            const MAJORITY: i32 = 0b1110_1000;
            intrinsic!(self: Avx512, _mm512_ternarylogic_epi32::<MAJORITY>, a, b, c)
        }

        #[inline(always)]
        fn beyond<const N: u16>(self, set: Vector<Self>) -> Vector<Self> {
            set.count_ones().saturating_sub(N)
        }

        #[inline(always)]
        fn if_more<const N: u16>(self, set: Vector<Self>, value: Vector<Self>) -> Vector<Self> {
            self.only(set.count_ones().simd_gt(N), value)
        }

        #[inline(always)]
        fn if_pair(self, set: Vector<Self>, value: Vector<Self>) -> Vector<Self> {
            self.only(set.count_ones().simd_eq(2), value)
        }

        #[inline(always)]
        fn part_or_whole(
            self,
            part: Vector<Self>,
            set: Vector<Self>,
            _: Vector<Self>,
        ) -> Vector<Self> {
            part.simd_eq(0).select(set, part)
        }

        #[inline(always)]
        fn count_of_pair(self, pair: Vector<Self>, set: Vector<Self>) -> Vector<Self> {
            (pair & set).count_ones()
        }

        #[inline(always)]
        fn zip_blocks(self, a: Vector<Self>, b: Vector<Self>) -> (Vector<Self>, Vector<Self>) {
            let low = intrinsic!(self: Avx512, _mm512_unpacklo_epi16, a, b);
            (low, intrinsic!(self: Avx512, _mm512_unpackhi_epi16, a, b))
        }
    }
}
