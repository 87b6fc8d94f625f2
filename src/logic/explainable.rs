//! What the reason of a step must be able to tell: its words, and its place on the board.

use super::techniques::conjugate;
use super::techniques::geometry::{house_of, shared_houses};
use super::{Candidate, CandidateSet, Link, MarkKind, Position, Step, Words};
use crate::grid::{Cell, CellSet, Digit, House, HouseKind};

/// The reason of a [`Step`], as it is shown to a player.
pub(crate) trait Explainable {
    /// The step's title, given the `name` of its technique.
    fn title(&self, name: &'static str, _: Words) -> String {
        name.to_owned()
    }

    /// Why the step holds. Its title goes before this, and its result after.
    fn why(&self, step: &Step, words: Words) -> String;

    /// Fills in what the step rests on. It must add at least one house.
    fn grounds(&self, step: &Step, grounds: &mut Grounds);

    /// The arrows of its diagram, in order.
    fn links(&self, _: &Position) -> Vec<Link> {
        Vec::new()
    }

    /// The argument line by line, if `why` only sums it up.
    fn proof(&self, _: &Step, _: Words) -> Vec<String> {
        Vec::new()
    }
}

/// What a step rests on: where a player must look, and which earlier steps it needs.
#[derive(Default)]
pub(crate) struct Grounds {
    /// By house, whether the argument uses it.
    houses: [bool; 27],
    /// The candidates that could spoil the argument if they came back.
    pub premises: CandidateSet,
    /// The candidates that the argument is about.
    pub pattern: CandidateSet,
    /// The cells that a diagram shades.
    pub shaded: CellSet,
    /// Cells that have a role of their own in the argument, and so a colour of their own.
    pub apart: Option<(MarkKind, CellSet)>,
}

impl Grounds {
    pub fn houses(&self) -> Vec<House> {
        House::all().filter(|house| self.houses[house.index()]).collect()
    }

    pub fn add_houses(&mut self, houses: impl IntoIterator<Item = House>) {
        houses.into_iter().for_each(|house| self.houses[house.index()] = true);
    }

    /// The argument counts the places of `digit` in `house`.
    pub fn add_places(&mut self, house: House, digit: Digit) {
        self.premises[digit] |= house.cells();
        self.add_houses([house]);
    }

    /// The argument counts the candidates of `cells`.
    pub fn add_cells(&mut self, cells: CellSet) {
        Digit::all().for_each(|digit| self.premises[digit] |= cells);
    }

    /// The same for cells of `house`.
    pub fn add_subset(&mut self, house: House, cells: CellSet) {
        self.add_cells(cells);
        self.add_houses([house]);
    }

    /// The argument needs the two cells to be the only places of `digit` in a house.
    pub fn add_pair(&mut self, position: &Position, digit: Digit, pair: [Cell; 2]) {
        if let Some(house) = conjugate::house(position, digit, pair) {
            self.add_places(house, digit);
        }
    }

    /// The argument needs only that the two cells see each other.
    pub fn add_peers(&mut self, pair: [Cell; 2]) {
        self.add_houses(shared_houses(CellSet::from_iter(pair)).next());
    }

    /// The `placement` of a direct form is a hidden single in a house of this kind.
    pub fn add_hidden_single(&mut self, placement: Option<Candidate>, kind: HouseKind) {
        if let Some(Candidate { cell, digit }) = placement {
            self.add_places(house_of(cell, kind), digit);
        }
    }
}
