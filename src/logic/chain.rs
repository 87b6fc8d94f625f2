//! Forcing chains as data: what follows from assuming a candidate true or false.

use super::{Candidate, Technique};
use crate::grid::{Cell, Digit, House};

/// One or more lines of reasoning, and how together they prove a deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    pub proof: Proof,
    pub branches: Vec<Branch>,
}

/// The nodes that lead from an assumption, which is first, to a conclusion, which is last.
/// Each comes after its parents.
pub(crate) type Branch = Vec<Node>;

/// How the branches of a [`Chain`] combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// One branch, which ends by repeating its assumption. Its nodes are on and off in turn, so
    /// either all hold or all fail, and whatever both cases exclude goes.
    Cycle,
    /// The assumption is wrong. Either one branch ends in its opposite, or two branches that
    /// start from it end in opposites.
    Contradiction,
    /// Two branches, from a candidate on and from the same one off, end alike.
    EitherWay,
    /// A branch from each candidate of the cell; all end alike.
    EachDigit(Cell),
    /// A branch from each place of the digit in the house; all end alike.
    EachPlace(House, Digit),
}

/// A claim that a candidate is true (on) or false (off).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub candidate: Candidate,
    pub on: bool,
    pub cause: Cause,
    /// The places in the branch of the nodes that this one follows from.
    pub parents: Vec<usize>,
}

/// The rule by which a [`Node`] follows from its parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Assumption,
    /// A cell holds one digit: on, as the last one left; or off, as another is on.
    Cell,
    /// A house holds a digit once: on, as the last place left; or off, as another is on.
    House(House),
    /// Off, by a pattern that appears once the parents are off.
    Pattern(Technique),
}
