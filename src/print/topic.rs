//! The rules that a page can state, each in one sentence.

use super::appearance::{Appearance, MarkShape};
use super::line_style::LineStyle;
use super::pair_rule::PairRule;
use crate::variant::{Constraint, Rule, Type};

/// They are stated in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// Each with the size of the board.
    Boxes(usize),
    Latin(usize),
    Regions(usize),
    /// What the digits are written as, in their order.
    Symbols(String),
    Named(Rule),
    /// With the number that its sentence has, or 0.
    Of(Type, i32),
    Even,
    Odd,
    /// The only extra region, which may be in pieces.
    GreyCells,
    /// An extra region that cannot be grey.
    Group,
    /// Two neighbours, with a number between them.
    Difference,
    Ratio,
    Total,
    /// A sum that is written out.
    Equation,
    /// Sets of several cells with the same digits.
    SameSets,
    /// With the setter's own label.
    Pairs(PairScope, PairRule, String),
    /// How the cells of what is not drawn are named.
    CellNames,
}

/// Which pairs of cells a table binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PairScope {
    Steps,
    StepsFromBulb,
    WholeLine,
    Undotted,
}

impl Topic {
    /// Whether a mark on the board shows that the rule applies.
    fn has_marks(&self) -> bool {
        match *self {
            Self::Named(Rule::Disjoint | Rule::AntiKnight | Rule::AntiKing) => false,
            Self::Of(kind, _) => Appearance::of(kind).shape != MarkShape::Nothing,
            Self::Pairs(..) | Self::CellNames => false,
            _ => true,
        }
    }

    /// Whether its name says what kind of puzzle this is.
    pub fn is_of_kind(&self) -> bool {
        !matches!(self, Self::Boxes(_) | Self::Symbols(_) | Self::CellNames)
    }
}

/// One rule of one puzzle.
#[derive(Clone)]
pub struct Statement {
    pub topic: Topic,
    /// That of its lines, if it has any.
    pub pattern: Option<LineStyle>,
    /// The cells of each instance that could not be drawn clearly.
    pub undrawn: Vec<String>,
    /// The instance that makes the best example.
    pub instance: Option<Constraint>,
}

impl Statement {
    pub fn new(topic: Topic) -> Self {
        Self { topic, pattern: None, undrawn: Vec::new(), instance: None }
    }

    /// The pattern that its words start with. Thermometers and arrows are known by their shapes.
    pub fn sample(&self) -> Option<LineStyle> {
        self.pattern.filter(|it| !matches!(it, LineStyle::Broad | LineStyle::Fine))
    }

    /// Whether a solver who knows the usual marks could tell all of it from the board.
    pub fn is_evident(&self) -> bool {
        self.topic.has_marks() && self.sample().is_none() && self.undrawn.is_empty()
    }
}
