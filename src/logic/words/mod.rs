//! The phrases that steps and remarks share. Each stands in English and in Chinese, side by side.

/// Formats the sentence of the language in use.
macro_rules! say {
    ($words:expr, $english:literal, $chinese:literal $(,)?) => {
        match $words.0 {
            $crate::logic::Language::English => format!($english),
            $crate::logic::Language::Chinese => format!($chinese),
        }
    };
}

pub(super) use say;

mod language;
mod remarks;

use std::fmt::Display;

pub use language::{Language, ParseLanguageError};
pub use remarks::Remark;

use super::techniques::conjugate;
use super::techniques::geometry::house_of;
use super::{Candidate, CandidateSet, Position, Subset};
use crate::grid::{Cell, CellSet, Digit, DigitSet, House, HouseKind};

/// Makes sentences in one language.
#[derive(Clone, Copy)]
pub(crate) struct Words(pub Language);

impl Words {
    /// `rows 2 and 5, and box 1`, for houses that are in order.
    pub fn places(self, houses: &[House]) -> String {
        let of_a_kind = |houses: &[House]| {
            self.houses(houses[0].kind(), houses.iter().map(|house| house.index_in_kind()))
        };
        let kinds: Vec<_> = houses.chunk_by(|a, b| a.kind() == b.kind()).map(of_a_kind).collect();
        let last = if kinds.len() < houses.len() { ", and " } else { " and " };
        join(kinds, self.pick(", ", "，"), self.pick(last, "，"))
    }

    /// `r1c2 or r1c7 (row 1)`, for the only two places of a digit in a house.
    pub fn pair(self, position: &Position, digit: Digit, [a, b]: [Cell; 2]) -> String {
        let house = conjugate::house(position, digit, [a, b]);
        let house = house.map(|house| self.house(house)).unwrap_or_default();
        say!(self, "{a} or {b} ({house})", "{house}的 {a} 或 {b}")
    }

    /// The house, the cells and the digits.
    pub fn subset(self, subset: Subset) -> [String; 3] {
        [self.house(subset.house), self.and(subset.cells), self.and(subset.digits)]
    }

    /// `in row 1, r1c1 and r1c2 can hold only 3, 4 and 5`
    pub fn holding(self, subset: Subset) -> String {
        let [house, cells, digits] = self.subset(subset);
        say!(
            self,
            "in {house}, {cells} can hold only {digits}",
            "{house}的 {cells} 只能填 {digits}"
        )
    }

    /// The clause that a direct form adds, whose `placement` is in a house of this kind.
    pub fn leaving(self, placement: Option<Candidate>, kind: HouseKind) -> String {
        let Some(Candidate { cell, digit }) = placement else { return String::new() };
        let house = self.house(house_of(cell, kind));
        say!(
            self,
            ", which leaves {digit} one place in {house}",
            "，{house}的 {digit} 只剩一个位置"
        )
    }

    /// `Remove 1 and 2 from r1c1; 5 from r1c2 and r1c3.`
    pub fn removal(self, eliminations: &CandidateSet) -> String {
        let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
        for digit in eliminations.digits() {
            match groups.iter_mut().find(|(_, cells)| *cells == eliminations[digit]) {
                Some((digits, _)) => *digits |= digit.into(),
                None => groups.push((digit.into(), eliminations[digit])),
            }
        }
        let clauses = groups.into_iter().map(|(digits, cells)| {
            let (digits, cells) = (self.and(digits), self.and(cells));
            say!(self, "{digits} from {cells}", "从 {cells} 删去 {digits}")
        });
        let semicolon = self.pick("; ", "；");
        let clauses = join(clauses, semicolon, semicolon);
        say!(self, "Remove {clauses}.", "所以{clauses}。")
    }

    pub fn pick(self, english: &'static str, chinese: &'static str) -> &'static str {
        match self.0 {
            Language::English => english,
            Language::Chinese => chinese,
        }
    }

    pub fn and(self, items: impl IntoIterator<Item: Display>) -> String {
        join(items, self.pick(", ", "、"), self.pick(" and ", " 和 "))
    }

    pub fn or(self, items: impl IntoIterator<Item: Display>) -> String {
        join(items, self.pick(", ", "、"), self.pick(" or ", " 或 "))
    }

    pub fn house(self, house: House) -> String {
        self.houses(house.kind(), [house.index_in_kind()])
    }

    /// `rows 2 and 5`, for the numbers 1 and 4.
    pub fn houses(self, kind: HouseKind, numbers: impl IntoIterator<Item = usize>) -> String {
        let numbers: Vec<_> = numbers.into_iter().map(|number| number + 1).collect();
        let noun = match (kind, numbers.len()) {
            (HouseKind::Row, 1) => self.pick("row", "行"),
            (HouseKind::Row, _) => self.pick("rows", "行"),
            (HouseKind::Column, 1) => self.pick("column", "列"),
            (HouseKind::Column, _) => self.pick("columns", "列"),
            (HouseKind::Box, 1) => self.pick("box", "宫"),
            (HouseKind::Box, _) => self.pick("boxes", "宫"),
        };
        let numbers = self.and(numbers);
        say!(self, "{noun} {numbers}", "第 {numbers} {noun}")
    }
}

pub(super) fn join(
    items: impl IntoIterator<Item: Display>,
    between: &str,
    before_last: &str,
) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{}{before_last}{last}", rest.join(between)),
        _ => items.concat(),
    }
}
