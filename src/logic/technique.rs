//! The techniques: their names and the order in which they are taught.

use std::fmt;
use std::str::FromStr;

use crate::named::named_enum;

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
        /// The only open cell of a house.
        LastCell = "last-cell" | "full-house" | "last-digit",
        /// A cell with one candidate.
        NakedSingle = "naked-single" | "sole-candidate",
        /// A digit with one place in a house.
        HiddenSingle = "hidden-single",
        /// Pointing that at once leaves a hidden single.
        DirectPointing = "direct-pointing",
        /// Claiming that at once leaves a hidden single.
        DirectClaiming = "direct-claiming",
        /// A digit's places in a box all lie in one line.
        Pointing = "pointing" | "pointing-pair" | "pointing-triple" | "locked-candidates-1",
        /// A digit's places in a line all lie in one box.
        Claiming = "claiming" | "box-line-reduction" | "locked-candidates-2",
        /// Two cells of a row or column with the same two candidates.
        NakedPair = "naked-pair",
        /// Two cells of a box with the same two candidates.
        BlockPair = "block-pair",
        /// A hidden pair that at once leaves a hidden single.
        DirectHiddenPair = "direct-hidden-pair",
        /// Two digits with the same two places in a house.
        HiddenPair = "hidden-pair",
        /// Three cells of a house with three candidates among them.
        NakedTriple = "naked-triple",
        /// A hidden triple that at once leaves a hidden single.
        DirectHiddenTriple = "direct-hidden-triple",
        /// Three digits with three places among them in a house.
        HiddenTriple = "hidden-triple",
        /// A digit's places in two lines lie in two crossing lines.
        XWing = "x-wing",
        /// Two parallel lines with two places each for a digit, of which one pair is aligned.
        Skyscraper = "skyscraper",
        /// A row and a column with two places each for a digit, which meet in a box.
        TwoStringKite = "two-string-kite" | "2-string-kite" | "kite",
        /// A digit's places in three lines lie in three crossing lines.
        Swordfish = "swordfish",
        /// A cell with candidates XY that sees one with XZ and one with YZ.
        XyWing = "xy-wing" | "y-wing",
        /// A cell with candidates XYZ that sees one with XZ and one with YZ.
        XyzWing = "xyz-wing",
        /// Two cells with the same two candidates, which cannot both take one of them.
        WWing = "w-wing",
        /// An X-Wing but for some places in one box, its fins. A sashimi also lacks a corner.
        FinnedXWing = "finned-x-wing" | "sashimi-x-wing",
        /// A digit's places in a box lie in one row and one column, and a line has two for it.
        EmptyRectangle = "empty-rectangle",
        /// Houses with two places for a digit join some cells into two sides, of which one is right.
        SimpleColouring = "simple-colouring" | "simple-coloring" | "simple-colors" | "colouring" | "coloring",
        /// A rectangle or longer loop in which two digits could be swapped.
        UniqueLoop = "unique-loop" | "unique-rectangle",
        /// A rectangle in which two digits could be swapped, found by the places of one of them.
        HiddenRectangle = "hidden-rectangle" | "hidden-unique-rectangle",
        /// Four cells of a house with four candidates among them.
        NakedQuad = "naked-quad" | "naked-quadruple",
        /// Four digits with four places among them in a house.
        HiddenQuad = "hidden-quad" | "hidden-quadruple",
        /// A digit's places in four lines lie in four crossing lines.
        Jellyfish = "jellyfish",
        /// A Swordfish but for some places in one box.
        FinnedSwordfish = "finned-swordfish" | "sashimi-swordfish",
        /// A Jellyfish but for some places in one box.
        FinnedJellyfish = "finned-jellyfish" | "sashimi-jellyfish",
        /// All but a few candidates form a position that would have no solution or two.
        BivalueUniversalGrave = "bivalue-universal-grave" | "bug" | "bug+1",
        /// A chain of cells with two candidates, one end of which must take a certain digit.
        XyChain = "xy-chain",
        /// Cells where a box meets a line, which share out their digits with other cells of each.
        SueDeCoq = "sue-de-coq",
        /// Two sets of cells with one candidate to spare each, and a digit that only one can hold.
        AlsXz = "als-xz",
        /// Two cells that cannot be filled in certain ways without emptying a third.
        AlignedPairExclusion = "aligned-pair-exclusion" | "ape",
        /// A closed chain on one digit.
        XCycle = "x-cycle",
        /// A closed chain of cells with two candidates.
        YCycle = "y-cycle",
        /// A chain on one digit that refutes its own assumption, such as a turbot fish.
        ForcingXChain = "forcing-x-chain" | "x-chain" | "turbot-fish",
        /// A closed chain with links through both cells and houses.
        MixedCycle = "mixed-cycle",
        /// A chain with links through both cells and houses that refutes its own assumption.
        ForcingChain = "forcing-chain",
        /// Three cells that cannot be filled in certain ways without emptying a fourth.
        AlignedTripleExclusion = "aligned-triple-exclusion",
        /// A place for a digit that leaves no way to place the rest of that digit.
        Nishio = "nishio",
        /// Every candidate of a cell leads to the same conclusion.
        CellForcingChain = "cell-forcing-chain",
        /// Every place of a digit in a house leads to the same conclusion.
        RegionForcingChain = "region-forcing-chain",
        /// Forcing chains whose links may rest on several earlier ones.
        DynamicChain = "dynamic-chain",
        /// Dynamic chains that also use pointing, claiming, pairs and X-Wings.
        DynamicChainPlus = "dynamic-chain-plus",
        /// Chains within chains. The hardest puzzles need them, and they are searched for only by a
        /// [`Rater`](super::Rater::nested) or a [`Game`](super::Game::nested) that is asked to.
        NestedChain = "nested-chain",
    }
}

impl Technique {
    /// Every technique, in teaching order.
    pub const ALL: &[Self] = &Self::VARIANTS;

    /// Whether the technique is sound only in a puzzle with exactly one solution.
    pub const fn assumes_uniqueness(self) -> bool {
        matches!(self, Self::UniqueLoop | Self::HiddenRectangle | Self::BivalueUniversalGrave)
    }

    /// Whether the rater knows the technique. The others occur only in hints.
    pub(crate) const fn is_on_the_scale(self) -> bool {
        !matches!(self, Self::Skyscraper | Self::TwoStringKite | Self::WWing | Self::XyChain)
            && !Techniques::LATER.contains(self)
    }
}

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
    /// Those that came after release 0.1, whose seeds must not feel them.
    pub(crate) const LATER: Self = Self::EMPTY
        .with(Technique::FinnedXWing)
        .with(Technique::EmptyRectangle)
        .with(Technique::SimpleColouring)
        .with(Technique::HiddenRectangle)
        .with(Technique::FinnedSwordfish)
        .with(Technique::FinnedJellyfish)
        .with(Technique::SueDeCoq)
        .with(Technique::AlsXz);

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
