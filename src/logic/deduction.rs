//! What a technique finds, as data, and how it reports it.

use std::ops::ControlFlow;

use super::{Candidate, CandidateSet, Chain, Position, Technique};
use crate::grid::{Cell, CellSet, Digit, DigitSet, House, HouseKind};

/// Whether a finder is to go on. Finders pass a `Break` up with `?`.
pub(crate) type Flow = ControlFlow<()>;

/// Receives each deduction that a finder finds.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Deduction) -> Flow;

/// One instance of a technique in some position. Only chains own heap memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deduction {
    pub technique: Technique,
    pub reason: Reason,
    pub placement: Option<Candidate>,
    /// What goes, beyond what the placement itself rules out.
    pub eliminations: CandidateSet,
}

impl Deduction {
    #[inline]
    pub fn placing(technique: Technique, reason: Reason, placement: Candidate) -> Self {
        Self { technique, reason, placement: Some(placement), eliminations: CandidateSet::EMPTY }
    }

    #[inline]
    pub fn eliminating(technique: Technique, reason: Reason, eliminations: CandidateSet) -> Self {
        Self { technique, reason, placement: None, eliminations }
    }

    /// What follows from a [`Reason::Alternating`] chain whose ends are the same digit.
    pub fn alternating(position: &Position, technique: Technique, chain: &[Candidate]) -> Self {
        let (first, last) = (chain[0], chain[chain.len() - 1]);
        let eliminations =
            position.select(first.cell.peers() & last.cell.peers(), first.digit.into());
        Self::eliminating(technique, Reason::Alternating(chain.to_vec()), eliminations)
    }

    #[inline]
    pub fn apply_to(&self, position: &mut Position) {
        for digit in self.eliminations.digits() {
            position.eliminate_from(self.eliminations[digit], digit);
        }
        if let Some(placement) = self.placement {
            position.place(placement);
        }
    }

    /// Hands this to `visit`, unless it would change nothing.
    #[inline]
    pub fn report(self, visit: Visit) -> Flow {
        if self.placement.is_none() && self.eliminations.is_empty() {
            return Flow::Continue(());
        }
        visit(self)
    }

    /// The first deduction that `find` reports, which then searches no further.
    #[inline]
    pub fn first(find: impl FnOnce(Visit) -> Flow) -> Option<Self> {
        let mut first = None;
        let _ = find(&mut |deduction| {
            first = Some(deduction);
            Flow::Break(())
        });
        first
    }

    /// Every deduction that `find` reports.
    pub fn all(find: impl FnOnce(Visit) -> Flow) -> Vec<Self> {
        let mut all = Vec::new();
        let _ = find(&mut |deduction| {
            all.push(deduction);
            Flow::Continue(())
        });
        all
    }
}

/// Why a deduction holds: enough to value it, word it and draw it, given the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The cell is the only open one of the house.
    LastCell(House),
    /// The cell has one candidate.
    NakedSingle,
    /// The digit has one place in the house.
    HiddenSingle(House),
    /// Within `base`, `digit` lies wholly in `cover`. In the direct form that leaves it one
    /// place in another house of the kind of `base`.
    Locked { digit: Digit, base: House, cover: House },
    /// The cells can hold only the digits.
    NakedSubset(Subset),
    /// The digits can go only in the cells. In the direct form that leaves another digit one
    /// place in the house.
    HiddenSubset(Subset),
    /// `cells` are all the places of `digit` in some lines of the kind `base`, and they lie in
    /// as many crossing lines.
    Fish { digit: Digit, base: HouseKind, cells: CellSet },
    /// As a fish, but for `fins`, which are further places in those lines and share a box.
    FinnedFish { digit: Digit, base: HouseKind, cells: CellSet, fins: CellSet },
    /// In the box of `hinge`, `digit` lies wholly in its row and column. `near`, which is in one
    /// of those, and `far` are the digit's only places in a line.
    EmptyRectangle { digit: Digit, hinge: Cell, near: Cell, far: Cell },
    /// `digit` fills all of one side and none of the other. Two cells of the first may `clash`.
    Colouring { digit: Digit, sides: [CellSet; 2], clash: Option<[Cell; 2]> },
    /// Whatever `pivot` takes, it or one of `pincers` is `digit`.
    Wing { digit: Digit, pivot: Cell, pincers: [Cell; 2] },
    /// An even number of candidates. One of the first two is true, as is one of the next two,
    /// and so on; the second excludes the third, the fourth the fifth. So one end is true.
    Alternating(Vec<Candidate>),
    /// If `cells` held only the two `digits`, these could be swapped.
    UniqueLoop { cells: CellSet, digits: DigitSet, escape: Escape },
    /// `pivot` holds only `locked` and one more digit. In the row and the column of `opposite`,
    /// `locked` fits only in the rectangle of the two cells.
    HiddenRectangle { pivot: Cell, opposite: Cell, locked: Digit },
    /// `core` lies where a line meets a box, and `wings` are further cells of each. Together they
    /// have just enough candidates, if one that both wings have counts twice.
    SueDeCoq { core: CellSet, wings: [Subset; 2] },
    /// Two sets with one digit more than cells. Each digit of `restricted` fits in only one.
    AlmostLocked { sets: [Subset; 2], restricted: DigitSet },
    /// Without `extras`, each open cell would have two candidates and each digit two places.
    Grave { extras: CandidateSet, escape: Escape },
    /// Each way to fill `cells` that uses an eliminated candidate repeats a digit in a house,
    /// or leaves nothing for one of `witnesses`, which see them all.
    AlignedExclusion { cells: CellSet, witnesses: CellSet },
    /// What follows from one or more assumptions.
    Chain(Chain),
}

/// Some cells of a house, and the digits that belong to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subset {
    pub house: House,
    pub cells: CellSet,
    pub digits: DigitSet,
}

/// How a position avoids a pattern that would give it two solutions. Some extra candidate,
/// outside the pattern, must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    /// Type 1: only one cell has extras.
    OneCell(Cell),
    /// Type 2: all the extras are this digit.
    OneDigit(Digit),
    /// Type 3: the extras act as one more cell of this subset, whose `cells` leave them out.
    NakedSubset(Subset),
    /// Type 3: the two cells with extras act as one more cell of this subset, whose `cells`
    /// leave them out and whose `digits` include the loop's.
    HiddenSubset(Subset),
    /// Type 4: in `house`, `digit` can go only in the two cells with extras.
    Locked { house: House, digit: Digit },
}

impl Escape {
    /// The house in which the extras take effect, if they need one.
    pub fn house(self) -> Option<House> {
        match self {
            Self::NakedSubset(subset) | Self::HiddenSubset(subset) => Some(subset.house),
            Self::Locked { house, .. } => Some(house),
            Self::OneCell(_) | Self::OneDigit(_) => None,
        }
    }

    /// The number by which players know this type.
    pub fn number(self) -> u8 {
        match self {
            Self::OneCell(_) => 1,
            Self::OneDigit(_) => 2,
            Self::NakedSubset(_) | Self::HiddenSubset(_) => 3,
            Self::Locked { .. } => 4,
        }
    }
}
