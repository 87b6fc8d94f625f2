//! Sets of digits and of cells, a bit for each member.

use std::{fmt, ops};

use super::{Cell, Digit};

/// The members of a [`DigitSet`] or a [`CellSet`], in rising order.
#[derive(Clone, Debug)]
pub struct Members<Set>(Set);

macro_rules! operator {
    ($Set:ident, $Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl ops::$Op for $Set {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl ops::$Assign for $Set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = ops::$Op::$op(*self, other);
            }
        }
    };
}

macro_rules! bit_set {
    ($(#[$doc:meta])* $Set:ident($Bits:ty) of $size:literal $Member:ident) => {
        $(#[$doc])*
        ///
        /// `&`, `|`, `^`, `-` and `!` are the set operations.
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $Set($Bits);

        impl $Set {
            /// The set with no member.
            pub const EMPTY: Self = Self(0);
            /// The set with every member.
            pub const ALL: Self = Self((1 << $size) - 1);

            /// The set whose members' indices are the bits set. Higher bits are ignored.
            #[inline]
            pub const fn from_bits(bits: $Bits) -> Self {
                Self(bits & Self::ALL.0)
            }

            /// A bit at each member's index.
            #[inline]
            pub const fn bits(self) -> $Bits {
                self.0
            }

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there is no member.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether `member` is in the set.
            #[inline]
            pub const fn contains(self, member: $Member) -> bool {
                self.0 >> member.index() & 1 != 0
            }

            /// Whether every member is also in `other`.
            #[inline]
            pub const fn is_subset(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }

            /// This set and `member`.
            #[inline]
            #[must_use]
            pub const fn with(self, member: $Member) -> Self {
                Self(self.0 | 1 << member.index())
            }

            /// This set less `member`.
            #[inline]
            #[must_use]
            pub const fn without(self, member: $Member) -> Self {
                Self(self.0 & !(1 << member.index()))
            }

            /// The lowest member.
            #[inline]
            pub const fn first(self) -> Option<$Member> {
                match self.0 {
                    0 => None,
                    bits => Some($Member::from_index(bits.trailing_zeros() as usize)),
                }
            }

            /// The only member, if there is exactly one.
            #[inline]
            pub const fn single(self) -> Option<$Member> {
                if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
            }

            /// The members, in rising order.
            #[inline]
            pub const fn iter(self) -> Members<Self> {
                Members(self)
            }
        }

        operator!($Set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        operator!($Set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        operator!($Set, BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
        operator!($Set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl ops::Not for $Set {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self::ALL - self
            }
        }

        impl From<$Member> for $Set {
            #[inline]
            fn from(member: $Member) -> Self {
                Self::EMPTY.with(member)
            }
        }

        impl FromIterator<$Member> for $Set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $Member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        impl IntoIterator for $Set {
            type Item = $Member;
            type IntoIter = Members<Self>;

            #[inline]
            fn into_iter(self) -> Members<Self> {
                self.iter()
            }
        }

        impl Iterator for Members<$Set> {
            type Item = $Member;

            #[inline]
            fn next(&mut self) -> Option<$Member> {
                let first = self.0.first()?;
                self.0.0 &= self.0.0 - 1;
                Some(first)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl ExactSizeIterator for Members<$Set> {}

        impl fmt::Debug for $Set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(*self).finish()
            }
        }
    };
}

bit_set! {
    /// A set of digits, such as a cell's candidates.
    DigitSet(u16) of 9 Digit
}

bit_set! {
    /// A set of cells: a bitboard.
    CellSet(u128) of 81 Cell
}
