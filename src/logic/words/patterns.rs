//! Why singles, locked candidates, subsets and wings hold.

use super::Words;
use crate::grid::{Cell, CellSet, Digit, House};
use crate::logic::blockers::Blockers;
use crate::logic::patterns::geometry::house_of;
use crate::logic::{Candidate, Position, Subset};

impl Words {
    pub(super) fn last_cell(self, house: House) -> String {
        let house = self.house(house);
        say!(self, "Only one cell of {house} is still empty.", "{house}只剩一个空格。")
    }

    pub(super) fn naked_single(self, Candidate { cell, digit }: Candidate) -> String {
        say!(
            self,
            "Every digit but {digit} is ruled out of {cell}.",
            "{cell} 只剩下候选数 {digit}。",
        )
    }

    pub(super) fn hidden_single(
        self,
        position: &Position,
        house: House,
        single: Candidate,
    ) -> String {
        let Blockers { holders, struck, .. } = Blockers::of(position, house, single);
        let (house, digit) = (self.house(house), single.digit);
        let mut text = say!(
            self,
            "In {house}, {digit} has only one place left.",
            "{house}的 {digit} 只剩一个位置可填。",
        );
        if !struck.is_empty() {
            let cells = self.and(struck);
            text += &say!(
                self,
                " It has been removed from {cells}.",
                "{cells} 的候选数 {digit} 已删去。"
            );
        }
        let cells = self.and(holders);
        text + &match holders.len() {
            0 => String::new(),
            1 => say!(
                self,
                " The {digit} in {cells} rules out the other cells.",
                "其余空格被 {cells} 的 {digit} 排除。"
            ),
            _ => say!(
                self,
                " The {digit}s in {cells} rule out the other cells.",
                "其余空格被 {cells} 的 {digit} 排除。"
            ),
        }
    }

    pub(super) fn locked(
        self,
        position: &Position,
        digit: Digit,
        [base, cover]: [House; 2],
        placement: Option<Candidate>,
    ) -> String {
        let cells = self.or(position.places_in(base, digit));
        let result =
            placement.map(|single| self.leaving(house_of(single.cell, base.kind()), digit));
        let (base, cover, result) =
            (self.house(base), self.house(cover), result.unwrap_or_default());
        say!(
            self,
            "In {base}, {digit} must go in {cells}, and so nowhere else in {cover}{result}.",
            "{base}的 {digit} 只能填在 {cells}，{cover}的其他格不能填 {digit}{result}。",
        )
    }

    pub(super) fn naked_subset(self, subset: Subset) -> String {
        let house = self.house(subset.house);
        let (cells, digits) = (self.and(subset.cells), self.and(subset.digits));
        say!(
            self,
            "{cells} can hold only {digits}, so no other cell of {house} can have those digits.",
            "{cells} 只能填 {digits}，{house}的其他格不能填这些数字。",
        )
    }

    pub(super) fn hidden_subset(self, subset: Subset, placement: Option<Candidate>) -> String {
        let house = self.house(subset.house);
        let (cells, digits) = (self.and(subset.cells), self.and(subset.digits));
        let result = placement.map(|single| self.leaving(subset.house, single.digit));
        let result = result.unwrap_or_default();
        say!(
            self,
            "In {house}, {digits} fit only in {cells}, so those cells can hold nothing else{result}.",
            "在{house}中，{digits} 只能填在 {cells}，这些格不能填其他数字{result}。",
        )
    }

    /// The clause that a direct form adds.
    fn leaving(self, house: House, digit: Digit) -> String {
        let house = self.house(house);
        say!(
            self,
            ", which leaves {digit} one place in {house}",
            "，{house}的 {digit} 只剩一个位置",
        )
    }

    pub(super) fn wing(
        self,
        position: &Position,
        digit: Digit,
        pivot: Cell,
        mut pincers: [Cell; 2],
    ) -> String {
        pincers.sort_by_key(|&cell| position.candidates(cell).without(digit));
        let [x, y] = pincers.map(|cell| self.or(position.candidates(cell).without(digit)));
        let (choices, [first, second]) = (self.or(position.candidates(pivot)), pincers);
        let holders = self.or(position.places(digit) & CellSet::from_iter(pincers).with(pivot));
        say!(
            self,
            "{pivot} is {choices}; {x} there forces {first}={digit}, and {y} forces \
             {second}={digit}. So {holders} is {digit}, and no cell that sees each of them can be.",
            "{pivot} 是 {choices}：若填 {x}，则 {first} 是 {digit}；若填 {y}，则 {second} 是 \
             {digit}。{holders} 必有一格是 {digit}，同时看到它们的格不能填 {digit}。",
        )
    }
}
