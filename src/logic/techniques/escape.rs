//! What unique loops and graves share: the ways out of a pattern that has two solutions.

use crate::grid::{Cell, Digit, House};
use crate::logic::{CandidateSet, Grounds, Position, Subset, Words, say};

/// How a position avoids a pattern that would give it two solutions. Some extra candidate,
/// outside the pattern, must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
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
    /// The number by which players know this type.
    pub fn number(self) -> u8 {
        match self {
            Self::OneCell(_) => 1,
            Self::OneDigit(_) => 2,
            Self::NakedSubset(_) | Self::HiddenSubset(_) => 3,
            Self::Locked { .. } => 4,
        }
    }

    /// The technique's `name` with that number.
    pub fn title(self, name: &str, words: Words) -> String {
        let number = self.number();
        say!(words, "{name}, type {number}", "{name} {number} 型")
    }

    /// The sentence that leads from the `extras` to the eliminations.
    pub fn text(self, extras: CandidateSet, words: Words) -> String {
        let sequel = match self {
            Self::OneCell(_) => String::new(),
            Self::OneDigit(digit) => say!(
                words,
                ", and no cell that sees each of them can be {digit}",
                "，同时看到这些格的格不能填 {digit}"
            ),
            Self::NakedSubset(subset) => {
                let [house, cells, digits] = words.subset(subset);
                say!(
                    words,
                    ", and with {cells} that cell uses up {digits} in {house}",
                    "，该格与 {cells} 一起占用了{house}的 {digits}"
                )
            }
            Self::HiddenSubset(subset) => {
                let [house, cells, digits] = words.subset(subset);
                say!(
                    words,
                    ", which in {house} leaves {digits} only the other of the two and {cells}",
                    "，{house}的 {digits} 只能填在两格中的另一格和 {cells}"
                )
            }
            Self::Locked { house, digit } => {
                let house = words.house(house);
                say!(
                    words,
                    ", and the other must be {digit}, which has no other place in {house}",
                    "，而{house}的 {digit} 只能填在这两格，另一格必是 {digit}"
                )
            }
        };
        let (cells, digits) = (words.or(extras.cells()), words.or(extras.digits()));
        say!(words, "So {cells} must be {digits}{sequel}.", "{cells} 必须填 {digits}{sequel}。")
    }

    /// Adds its house and its candidates to the grounds of the pattern.
    pub fn add_to(self, grounds: &mut Grounds, position: &Position) {
        let (house, cells, digits) = match self {
            Self::NakedSubset(it) | Self::HiddenSubset(it) => (it.house, it.cells, it.digits),
            Self::Locked { house, digit } => (house, house.cells(), digit.into()),
            Self::OneCell(_) | Self::OneDigit(_) => return,
        };
        grounds.add_subset(house, house.cells());
        grounds.pattern = grounds.pattern | position.select(cells, digits);
        grounds.shaded = house.cells();
    }
}
