//! Forcing chains as data: what follows from assuming a candidate true or false.

mod words;

use std::fmt;
use std::sync::Arc;

use super::{Candidate, Deduction, Explainable, Grounds, Position, Reason, Step, Technique, Words};
use crate::grid::{Cell, CellSet, Digit, House};

/// An inference from one candidate to another, in a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The premise.
    pub from: Candidate,
    /// The conclusion.
    pub to: Candidate,
    /// Whether the link makes `to` true, as `from` is false. A weak link makes `to` false.
    pub is_strong: bool,
}

impl Link {
    pub(super) fn strong(from: Candidate, to: Candidate) -> Self {
        Self { from, to, is_strong: true }
    }

    pub(super) fn weak(from: Candidate, to: Candidate) -> Self {
        Self { from, to, is_strong: false }
    }
}

/// One or more lines of reasoning, and how together they prove a deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    pub proof: ProofKind,
    pub branches: Vec<Branch>,
    /// The steps that some nodes of a nested chain follow by, each a chain itself.
    pub inner: Vec<Arc<Deduction>>,
    /// The number of claims as the scale counts them.
    pub size: u16,
    /// For a nested chain, how strong its inner ones may be, from 0.
    pub tier: u8,
}

impl Chain {
    /// Adds the cells and the houses that it and its inner chains count.
    fn add_premises(&self, grounds: &mut Grounds) {
        match self.proof {
            ProofKind::EachDigit(cell) => grounds.add_cells(cell.into()),
            ProofKind::EachPlace(house, digit) => grounds.add_places(house, digit),
            ProofKind::Cycle | ProofKind::Contradiction | ProofKind::EitherWay => {}
        }
        for node in self.branches.iter().flatten() {
            match (node.cause, node.on) {
                (NodeCause::Cell, true) => grounds.add_cells(node.candidate.cell.into()),
                (NodeCause::House(house), true) => grounds.add_places(house, node.candidate.digit),
                (NodeCause::House(house), false) => grounds.add_houses([house]),
                // A node does not say where its pattern lies.
                (NodeCause::Pattern(_), _) => grounds.add_cells(CellSet::ALL),
                (NodeCause::Assumption | NodeCause::Cell | NodeCause::Inner(_), _) => {}
            }
        }
        for step in &self.inner {
            if let Reason::Chain(inner) = &step.reason {
                inner.add_premises(grounds);
            }
        }
    }
}

impl Explainable for Chain {
    fn why(&self, _: &Step, words: Words) -> String {
        words.chain_in_brief(self)
    }

    fn proof(&self, _: &Step, words: Words) -> Vec<String> {
        words.chain_in_full(self, "")
    }

    fn grounds(&self, _: &Step, grounds: &mut Grounds) {
        self.add_premises(grounds);
        grounds.pattern = self.branches.iter().flatten().map(|node| node.candidate).collect();
        grounds.shaded = match self.proof {
            ProofKind::EachDigit(cell) => cell.into(),
            ProofKind::EachPlace(house, _) => house.cells(),
            ProofKind::Cycle | ProofKind::Contradiction | ProofKind::EitherWay => CellSet::EMPTY,
        };
    }

    /// A link from each parent to each node, once even if branches share it.
    fn links(&self, _: &Position) -> Vec<Link> {
        let mut links = Vec::new();
        for branch in &self.branches {
            for node in branch {
                for from in node.parents.iter().map(|&parent| branch[parent].candidate) {
                    let link = Link { from, to: node.candidate, is_strong: node.on };
                    if !links.contains(&link) {
                        links.push(link);
                    }
                }
            }
        }
        links
    }
}

/// The nodes that lead from an assumption, which is first, to a conclusion, which is last.
/// Each comes after its parents.
pub(crate) type Branch = Vec<ChainNode>;

/// How the branches of a [`Chain`] combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProofKind {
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
pub(crate) struct ChainNode {
    pub candidate: Candidate,
    pub on: bool,
    pub cause: NodeCause,
    /// The places in the branch of the nodes that this one follows from.
    pub parents: Vec<usize>,
}

impl fmt::Display for ChainNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Candidate { cell, digit } = self.candidate;
        write!(f, "{cell}{}{digit}", if self.on { '=' } else { '≠' })
    }
}

/// The rule by which a [`ChainNode`] follows from its parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeCause {
    Assumption,
    /// A cell holds one digit: on, as the last one left; or off, as another is on.
    Cell,
    /// A house holds a digit once: on, as the last place left; or off, as another is on.
    House(House),
    /// Off, by a pattern that appears once the parents are off.
    Pattern(Technique),
    /// Off, by the [inner chain](Chain::inner) at this place, which holds once the parents are off.
    Inner(usize),
}
