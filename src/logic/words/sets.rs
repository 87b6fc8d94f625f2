//! Why Sue de Coq and almost locked sets hold.

use super::Words;
use crate::grid::{CellSet, DigitSet};
use crate::logic::{Position, Subset};

impl Words {
    pub(super) fn sue_de_coq(
        self,
        position: &Position,
        core: CellSet,
        wings: [Subset; 2],
    ) -> String {
        let digits = position.digits_in(core);
        let [in_line, in_box] = wings.map(|wing| self.holding(wing));
        let [for_line, for_box] = [0, 1].map(|wing| {
            let used = self.and(wings[wing].digits | (digits - wings[1 - wing].digits));
            let house = self.house(wings[wing].house);
            say!(self, "{used} in {house}", "{house}的 {used}")
        });
        let (core, digits) = (self.and(core), self.and(digits));
        say!(
            self,
            "{core} can hold only {digits}; {in_line}; {in_box}. That leaves no digit to spare, so \
             these cells use up {for_line}, and {for_box}.",
            "{core} 只能填 {digits}；{in_line}；{in_box}。数字恰好填满这些格，占用了{for_line}，以及{for_box}。",
        )
    }

    pub(super) fn almost_locked(
        self,
        sets: [Subset; 2],
        restricted: DigitSet,
        removed: DigitSet,
    ) -> String {
        let [first, second] = sets.map(|set| self.holding(set));
        let (x, z, any) = (self.and(restricted), self.and(removed), self.or(removed));
        let sequel = match restricted.len() {
            1 => say!(
                self,
                "They cannot both have {x}, so one has {z}. No cell that sees every {any} of both \
                 sets can take that digit.",
                "两组不能都填 {x}，必有一组填 {z}，看到两组中该数全部位置的格不能填它。",
            ),
            _ => say!(
                self,
                "They cannot both have either of {x}, so each has one of those and all its other \
                 digits.",
                "{x} 都只能填在其中一组，两组必各占一个，并用尽各自的其余数字。",
            ),
        };
        say!(
            self,
            "Two sets have one digit to spare each: {first}; {second}. {sequel}",
            "两组格各多一个候选数：{first}；{second}。{sequel}",
        )
    }

    fn holding(self, subset: Subset) -> String {
        let (cells, digits) = (self.and(subset.cells), self.and(subset.digits));
        let house = self.house(subset.house);
        say!(
            self,
            "in {house}, {cells} can hold only {digits}",
            "{house}的 {cells} 只能填 {digits}"
        )
    }
}
