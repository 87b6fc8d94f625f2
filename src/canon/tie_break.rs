//! Choosing one move for pencil marks, even where their colours leave a choice.
//!
//! Of the lines that look alike, each in turn is singled out and the colours are refined again,
//! until they decide the move. The smallest outcome wins. Graphs are labelled canonically in the
//! same way, under the name individualisation and refinement.

use std::array;
use std::collections::HashSet;

use super::colours::{Colours, MarkPlaces};
use crate::grid::{Candidates, Cell, CellSet, DigitSet, House};

/// The places of the nine digits, sorted, which stands in for relabelling them.
type Places = [CellSet; 9];

pub(super) struct TieBreak {
    marks: Vec<MarkPlaces>,
    lines: [[DigitSet; 9]; 18],
}

/// The colours after some turns at singling out lines.
#[derive(Clone, Copy)]
struct Refinement {
    colours: Colours,
    turns: u64,
}

/// Where singling out ends. Two ways that end in the same leaf mirror each other.
#[derive(PartialEq, Eq, Hash)]
struct Leaf {
    places: Places,
    colours: [(u8, u32); 18],
}

impl TieBreak {
    pub(super) fn new(candidates: &Candidates) -> Self {
        let marks_in = |cell: Cell| {
            candidates[cell].iter().map(move |digit| MarkPlaces::new(cell.index(), digit.get()))
        };
        let line = |line| array::from_fn(|place| candidates[House::from_index(line).cell(place)]);
        Self { marks: Cell::all().flat_map(marks_in).collect(), lines: array::from_fn(line) }
    }

    pub(super) fn smallest(&self) -> Places {
        let mut colours = Colours::of(&self.marks);
        colours.settle(&self.marks);
        self.smallest_under(Refinement { colours, turns: 0 })
    }

    fn smallest_under(&self, node: Refinement) -> Places {
        if let Some(leaf) = self.leaf(node) {
            return leaf.places;
        }
        let mut seen = HashSet::new();
        let different = self.children(node).filter(|&child| seen.insert(self.first_leaf(child)));
        different.map(|child| self.smallest_under(child)).fold([CellSet::ALL; 9], Places::min)
    }

    fn first_leaf(&self, node: Refinement) -> Option<Leaf> {
        self.leaf(node).or_else(|| self.first_leaf(self.children(node).next()?))
    }

    fn leaf(&self, Refinement { colours, .. }: Refinement) -> Option<Leaf> {
        let layout = colours.layout(|a, b| self.twins(a, b))?;
        let mut places = [CellSet::EMPTY; 9];
        for &mark in &self.marks {
            places[mark.digit().index()] |= Cell::from_index(layout.cell(mark).into()).into();
        }
        places.sort_unstable();
        Some(Leaf { places, colours: layout.arrange(&colours) })
    }

    /// A node for each line of one tie. Twins are singled out together.
    fn children(&self, node: Refinement) -> impl Iterator<Item = Refinement> {
        let tie = self.fullest_tie(&node.colours);
        let twins_of = move |line| (0..18).filter(move |&other| self.twins(line, other));
        let tied = (0..18).filter(move |&line| Some(node.colours.line(line)) == tie);
        tied.filter(move |&line| twins_of(line).next() == Some(line)).map(move |line| {
            let mut child = Refinement { turns: node.turns + 1, ..node };
            twins_of(line).for_each(|twin| child.colours.single_out(twin, child.turns));
            child.colours.settle(&self.marks);
            child
        })
    }

    /// A colour that different lines share. Those with most marks tell most about the rest.
    fn fullest_tie(&self, colours: &Colours) -> Option<u32> {
        let pairs = (0..18).flat_map(|a| (0..a).map(move |b| (a, b)));
        let ties = pairs.filter(|&(a, b)| colours.line(a) == colours.line(b) && !self.twins(a, b));
        ties.map(|(line, _)| colours.line(line)).max_by_key(|colour| colour.rotate_right(8))
    }

    /// Whether two lines are equal and of one chute, so that swapping them changes nothing.
    fn twins(&self, a: usize, b: usize) -> bool {
        a / 3 == b / 3 && self.lines[a] == self.lines[b]
    }
}
