//! Why the steps that assume a single solution hold.

use super::Words;
use crate::grid::{Cell, CellSet, Digit, DigitSet};
use crate::logic::patterns::geometry::rectangle;
use crate::logic::{CandidateSet, Escape, Position};

impl Words {
    pub(super) fn unique_loop(
        self,
        position: &Position,
        cells: CellSet,
        digits: DigitSet,
        escape: Escape,
    ) -> String {
        let way_out = self.escape(position.select(cells, !digits), escape);
        let (cells, digits) = (self.and(cells), self.and(digits));
        say!(
            self,
            "If {cells} held only {digits}, swapping those would give a second solution. {way_out}",
            "若 {cells} 只填 {digits}，两数互换就会得到第二个解。{way_out}",
        )
    }

    pub(super) fn hidden_rectangle(
        self,
        position: &Position,
        [pivot, opposite]: [Cell; 2],
        locked: Digit,
    ) -> String {
        let digits = position.candidates(pivot);
        let (other, digits) = (self.or(digits.without(locked)), self.and(digits));
        let [row, column, _] = opposite.houses().map(|house| self.house(house));
        let cells = self.and(rectangle(pivot, opposite));
        say!(
            self,
            "{pivot} holds only {digits}, and in {row} and {column}, {locked} fits only in the \
             rectangle of {cells}. With {other} in {opposite}, all four would hold {digits}, and \
             swapping those would give a second solution.",
            "{pivot} 只有候选数 {digits}，{row}和{column}的 {locked} 只能填在矩形 {cells} 中。\
             若 {opposite} 填 {other}，四格就只有 {digits}，两数互换会得到第二个解。",
        )
    }

    pub(super) fn grave(self, extras: CandidateSet, escape: Escape) -> String {
        let (way_out, extras) = (self.escape(extras, escape), self.and(extras.iter()));
        say!(
            self,
            "Without {extras}, every empty cell would have two candidates and every digit two \
             places in each house, which never gives a single solution. {way_out}",
            "若去掉 {extras}，每个空格都只有两个候选数，每个数字在各行、列、宫都只有两个位置，\
             这样的盘面不可能有唯一解。{way_out}",
        )
    }

    fn escape(self, extras: CandidateSet, escape: Escape) -> String {
        let (cells, digits) = (self.or(extras.cells()), self.or(extras.digits()));
        let sequel = self.sequel(escape);
        say!(self, "So {cells} must be {digits}{sequel}.", "{cells} 必须填 {digits}{sequel}。",)
    }

    /// The clause that leads from the extras to the eliminations.
    fn sequel(self, escape: Escape) -> String {
        match escape {
            Escape::OneCell(_) => String::new(),
            Escape::OneDigit(digit) => say!(
                self,
                ", and no cell that sees each of them can be {digit}",
                "，同时看到这些格的格不能填 {digit}",
            ),
            Escape::NakedSubset(subset) => {
                let house = self.house(subset.house);
                let (cells, digits) = (self.and(subset.cells), self.and(subset.digits));
                say!(
                    self,
                    ", and with {cells} that cell uses up {digits} in {house}",
                    "，该格与 {cells} 一起占用了{house}的 {digits}",
                )
            }
            Escape::HiddenSubset(subset) => {
                let house = self.house(subset.house);
                let (cells, digits) = (self.and(subset.cells), self.and(subset.digits));
                say!(
                    self,
                    ", which in {house} leaves {digits} only the other of the two and {cells}",
                    "，{house}的 {digits} 只能填在两格中的另一格和 {cells}",
                )
            }
            Escape::Locked { house, digit } => {
                let house = self.house(house);
                say!(
                    self,
                    ", and the other must be {digit}, which has no other place in {house}",
                    "，而{house}的 {digit} 只能填在这两格，另一格必是 {digit}",
                )
            }
        }
    }
}
