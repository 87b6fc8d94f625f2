//! Why fish, empty rectangles and colourings hold: the patterns of a single digit.

use super::Words;
use crate::grid::{Cell, CellSet, Digit, House, HouseKind};
use crate::logic::Position;
use crate::logic::patterns::geometry::{crossing, houses_meeting};

impl Words {
    pub(super) fn fish(self, digit: Digit, base: HouseKind, cells: CellSet) -> String {
        let ([bases, covers], cells) = (self.lines(base, cells), self.and(cells));
        say!(
            self,
            "In {bases}, {digit} fits only in {cells}. These lie in {covers}, which can therefore \
             have no other {digit}.",
            "在{bases}中，{digit} 只能填在 {cells}。这些格都在{covers}，那里的其他格不能填 {digit}。",
        )
    }

    pub(super) fn finned_fish(
        self,
        digit: Digit,
        base: HouseKind,
        cells: CellSet,
        fins: CellSet,
    ) -> String {
        let ([bases, covers], fins) = (self.lines(base, cells), self.or(fins));
        say!(
            self,
            "In {bases}, {digit} fits only in {covers}, or in the fin at {fins}. Either way, no \
             other cell of {covers} that sees the whole fin can be {digit}.",
            "在{bases}中，{digit} 只能填在{covers}，或填在鱼鳍 {fins}。无论哪种情况，\
             {covers}中能看到整个鱼鳍的其他格都不能填 {digit}。",
        )
    }

    /// The lines of the kind `base` that hold `cells`, and the crossing ones.
    fn lines(self, base: HouseKind, cells: CellSet) -> [String; 2] {
        [base, crossing(base)]
            .map(|kind| self.houses(kind, houses_meeting(kind, cells).map(House::index_in_kind)))
    }

    pub(super) fn empty_rectangle(
        self,
        position: &Position,
        digit: Digit,
        hinge: Cell,
        [near, far]: [Cell; 2],
    ) -> String {
        let [row, column, block] = hinge.houses().map(|house| self.house(house));
        let is_in_row = near.row() == hinge.row();
        let (left, pair) =
            (if is_in_row { &column } else { &row }, self.pair(position, digit, [near, far]));
        say!(
            self,
            "In {block}, {digit} fits only in {row} and {column}. It also goes in {pair}. Either \
             {far} is {digit}, or {near} is and {block} has its {digit} in {left}.",
            "{block}的 {digit} 只能填在{row}或{column}，而 {digit} 必在{pair}。要么 {far} 是 \
             {digit}，要么 {near} 是 {digit}，使{block}的 {digit} 落在{left}。",
        )
    }

    pub(super) fn colouring(
        self,
        digit: Digit,
        sides: [CellSet; 2],
        clash: Option<[Cell; 2]>,
    ) -> String {
        let [first, second] = sides.map(|side| self.and(side));
        let sequel = match clash {
            Some([a, b]) => say!(
                self,
                "The first is impossible, as {a} sees {b}.",
                "{a} 和 {b} 不能同时是 {digit}，前一组不成立。",
            ),
            None => say!(
                self,
                "No cell that sees both sides can be {digit}.",
                "同时看到两组的格不能填 {digit}。",
            ),
        };
        say!(
            self,
            "Following the houses with two places for {digit}, it goes either in {first}, or in \
             {second}. {sequel}",
            "沿 {digit} 的强链染色：{digit} 要么填在 {first}，要么填在 {second}。{sequel}",
        )
    }
}
