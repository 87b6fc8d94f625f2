//! Conjugate pairs: the only two places of a digit in a house, one of which it must take.

use super::geometry::{houses, shared_houses};
use crate::grid::{Cell, CellSet, Digit, House, HouseKind};
use crate::logic::Position;

/// The pairs of `digit` in the houses of `kinds`, each in reading order.
pub fn pairs(
    position: &Position,
    digit: Digit,
    kinds: &[HouseKind],
) -> impl Iterator<Item = [Cell; 2]> + Clone {
    houses(kinds).filter_map(move |house| {
        let places = position.places_in(house, digit);
        let first = places.first()?;
        Some([first, places.without(first).single()?])
    })
}

/// The house in which `digit` has only these two places; a line rather than a box.
pub fn house(position: &Position, digit: Digit, pair: [Cell; 2]) -> Option<House> {
    let cells = CellSet::from_iter(pair);
    shared_houses(cells).filter(|&house| position.places_in(house, digit) == cells).last()
}

/// A pair, forwards and backwards.
pub fn both_ways([a, b]: [Cell; 2]) -> [[Cell; 2]; 2] {
    [[a, b], [b, a]]
}
