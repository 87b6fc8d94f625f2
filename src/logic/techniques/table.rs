//! What the two lists in `mod.rs` turn into.

use super::{FACTS, SearchArea, Technique};
use crate::logic::{Deduction, Difficulty, Flow, OnDeduction, Position, Query, Words};

/// A technique's row, less its names.
pub struct Facts {
    pub value: BaseValue,
    pub titles: (&'static str, &'static str),
    pub finder: fn(&Position, &mut Query) -> Flow,
}

/// The least that a step is worth, in tenths.
pub enum BaseValue {
    /// The scale has the technique, and so the rater uses it.
    Rated(u8),
    /// The technique occurs only in hints. The value is that of the chain which the rater would
    /// see in its place.
    Unrated(u8),
}

macro_rules! techniques {
    ($(
        $(#[$doc:meta])* $Variant:ident = $($name:literal)|+:
            $value:expr, $english:literal, $chinese:literal, $finder:path;
    )+) => {
        named_enum! {
            /// A way to make progress without guessing. Techniques compare in teaching order,
            /// simplest first; later releases may add to it anywhere.
            ///
            /// ```
            /// use ninefold::Technique;
            ///
            /// let technique: Technique = "x-wing".parse()?;
            /// assert!(Technique::NakedPair < technique);
            /// assert_eq!(technique.to_string(), "x-wing");
            /// # Ok::<(), ninefold::ParseTechniqueError>(())
            /// ```
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[non_exhaustive]
            pub enum Technique {
                $($(#[$doc])* $Variant = $($name)|+,)+
            }
        }

        static FACTS: [Facts; Technique::ALL.len()] =
            [$(Facts { value: $value, titles: ($english, $chinese), finder: $finder }),+];
    };
}

/// Reasons are held in an enum rather than a box, so that the rater need not allocate.
macro_rules! reasons {
    ($($module:ident::$Type:ident,)+) => {
        /// Why a deduction holds: enough to value it, word it and draw it, given the position.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) enum Reason {
            $($Type($module::$Type),)+
        }

        impl Reason {
            pub fn explain(&self) -> &dyn Explainable {
                match self {
                    $(Self::$Type(reason) => reason,)+
                }
            }
        }

        $(impl From<$module::$Type> for Reason {
            #[inline]
            fn from(reason: $module::$Type) -> Self {
                Self::$Type(reason)
            }
        })+
    };
}

pub(super) use {reasons, techniques};

impl Technique {
    /// Whether the rater knows the technique. The others occur only in hints.
    pub(crate) const fn is_on_the_scale(self) -> bool {
        matches!(FACTS[self as usize].value, BaseValue::Rated(_))
    }

    /// The least that a step of it is worth.
    #[inline]
    pub(crate) const fn base_value(self) -> Difficulty {
        let (BaseValue::Rated(tenths) | BaseValue::Unrated(tenths)) = FACTS[self as usize].value;
        Difficulty::from_tenths(tenths)
    }

    pub(crate) fn title(self, words: Words) -> &'static str {
        let (english, chinese) = FACTS[self as usize].titles;
        words.pick(english, chinese)
    }

    /// Reports its instances, simplest first. Those outside `area` may be left out.
    #[inline]
    pub(crate) fn find(self, position: &Position, area: SearchArea, visit: OnDeduction) -> Flow {
        (FACTS[self as usize].finder)(position, &mut Query { technique: self, area, visit })
    }

    /// Its simplest instance.
    #[inline]
    pub(crate) fn first(self, position: &Position, area: SearchArea) -> Option<Deduction> {
        Deduction::first(|visit| self.find(position, area, visit))
    }

    /// Every instance, simplest first.
    pub(crate) fn instances(self, position: &Position) -> Vec<Deduction> {
        Deduction::all(|visit| self.find(position, SearchArea::EVERYTHING, visit))
    }
}
