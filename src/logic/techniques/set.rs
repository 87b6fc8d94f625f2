//! Sets of techniques, and the parsing of their names.

use std::fmt;
use std::str::FromStr;

use super::Technique;

/// A name that is not a technique's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no technique is named {name:?}; the names are {}", Technique::names())]
pub struct ParseTechniqueError {
    name: String,
}

impl FromStr for Technique {
    type Err = ParseTechniqueError;

    fn from_str(name: &str) -> Result<Self, ParseTechniqueError> {
        Self::named(&hyphenated(name)).ok_or_else(|| ParseTechniqueError { name: name.to_owned() })
    }
}

/// `Locked Candidates` as `locked-candidates`.
fn hyphenated(name: &str) -> String {
    name.trim().replace([' ', '_'], "-").to_ascii_lowercase()
}

/// A set of techniques. It parses from names with commas between, among which `all`,
/// `classic`, `singles` and `locked-candidates` stand for several.
///
/// ```
/// use ninefold::{Technique, Techniques};
///
/// let allowed: Techniques = "classic,pointing".parse()?;
/// assert_eq!(allowed, Techniques::CLASSIC.with(Technique::Pointing));
/// # Ok::<(), ninefold::ParseTechniqueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Techniques(u64);

impl Techniques {
    /// No technique.
    pub const EMPTY: Self = Self(0);
    /// Every technique.
    pub const ALL: Self = Self((1 << Technique::ALL.len()) - 1);
    /// Naked and hidden singles, naked and block pairs, X-Wing and XY-Chain.
    pub const CLASSIC: Self = Self::EMPTY
        .with(Technique::NakedSingle)
        .with(Technique::HiddenSingle)
        .with(Technique::NakedPair)
        .with(Technique::BlockPair)
        .with(Technique::XWing)
        .with(Technique::XyChain);

    /// A last cell, a naked single and a hidden single.
    pub(crate) const SINGLES: Self = Self::EMPTY
        .with(Technique::LastCell)
        .with(Technique::NakedSingle)
        .with(Technique::HiddenSingle);

    /// This set and `technique`.
    #[must_use]
    pub const fn with(self, technique: Technique) -> Self {
        Self(self.0 | 1 << technique as u32)
    }

    /// This set less `technique`.
    #[must_use]
    pub const fn without(self, technique: Technique) -> Self {
        Self(self.0 & !(1 << technique as u32))
    }

    /// Whether `technique` is in the set.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    /// The members, in teaching order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Technique> + Clone {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }
}

impl From<Technique> for Techniques {
    fn from(technique: Technique) -> Self {
        Self::EMPTY.with(technique)
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl FromStr for Techniques {
    type Err = ParseTechniqueError;

    fn from_str(list: &str) -> Result<Self, ParseTechniqueError> {
        list.split(',').try_fold(Self::EMPTY, |set, name| {
            let named = match hyphenated(name).as_str() {
                "all" => Self::ALL,
                "classic" => Self::CLASSIC,
                "singles" => Self::SINGLES,
                "locked-candidates" => Self::from(Technique::Pointing).with(Technique::Claiming),
                _ => name.trim().parse::<Technique>()?.into(),
            };
            Ok(Self(set.0 | named.0))
        })
    }
}

impl fmt::Display for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Technique::name).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
