//! Steps and remarks in words. Each sentence stands in English and in Chinese, side by side.

/// Formats the sentence of the language in use.
macro_rules! say {
    ($words:expr, $english:literal, $chinese:literal $(,)?) => {
        match $words.0 {
            $crate::logic::Language::English => format!($english),
            $crate::logic::Language::Chinese => format!($chinese),
        }
    };
}

mod chains;
mod language;
mod one_digit;
mod patterns;
mod proof;
mod remarks;
mod sets;
mod titles;
mod uniqueness;

pub use language::{Language, ParseLanguageError};
pub(super) use remarks::Legend;
pub use remarks::Remark;

use std::fmt::Display;

use super::{Candidate, CandidateSet, Deduction, Position, Reason};
use crate::grid::{CellSet, DigitSet, House, HouseKind};

/// Makes sentences in one language.
#[derive(Clone, Copy)]
pub(super) struct Words(pub Language);

impl Words {
    pub fn step(self, position: &Position, deduction: &Deduction) -> String {
        let title = self.title(deduction);
        let why = self.why(position, deduction);
        let result = match deduction.placement {
            Some(Candidate { cell, digit }) => {
                say!(self, "So {cell} is {digit}.", "所以 {cell} 填 {digit}。")
            }
            None => self.removal(&deduction.eliminations),
        };
        say!(self, "{title}: {why} {result}", "{title}：{why}{result}")
    }

    pub fn nudge(self, deduction: &Deduction, houses: &[House]) -> String {
        let of_a_kind = |houses: &[House]| {
            self.houses(houses[0].kind(), houses.iter().map(|house| house.index_in_kind()))
        };
        let kinds: Vec<_> = houses.chunk_by(|a, b| a.kind() == b.kind()).map(of_a_kind).collect();
        let last = if kinds.len() < houses.len() { ", and " } else { " and " };
        let places = join(kinds, self.pick(", ", "，"), self.pick(last, "，"));
        let title = self.title(deduction);
        say!(self, "{title}: Look at {places}.", "{title}：请看{places}。")
    }

    fn why(self, position: &Position, deduction: &Deduction) -> String {
        let placement = deduction.placement;
        match deduction.reason {
            Reason::LastCell(house) => self.last_cell(house),
            Reason::NakedSingle => {
                placement.map(|only| self.naked_single(only)).unwrap_or_default()
            }
            Reason::HiddenSingle(house) => {
                placement.map(|only| self.hidden_single(position, house, only)).unwrap_or_default()
            }
            Reason::Locked { digit, base, cover } => {
                self.locked(position, digit, [base, cover], placement)
            }
            Reason::NakedSubset(subset) => self.naked_subset(subset),
            Reason::HiddenSubset(subset) => self.hidden_subset(subset, placement),
            Reason::Fish { digit, base, cells } => self.fish(digit, base, cells),
            Reason::FinnedFish { digit, base, cells, fins } => {
                self.finned_fish(digit, base, cells, fins)
            }
            Reason::EmptyRectangle { digit, hinge, near, far } => {
                self.empty_rectangle(position, digit, hinge, [near, far])
            }
            Reason::Colouring { digit, sides, clash } => self.colouring(digit, sides, clash),
            Reason::HiddenRectangle { pivot, opposite, locked } => {
                self.hidden_rectangle(position, [pivot, opposite], locked)
            }
            Reason::SueDeCoq { core, wings } => self.sue_de_coq(position, core, wings),
            Reason::AlmostLocked { sets, restricted } => {
                self.almost_locked(sets, restricted, deduction.eliminations.digits())
            }
            Reason::Wing { digit, pivot, pincers } => self.wing(position, digit, pivot, pincers),
            Reason::Alternating(ref chain) => {
                self.alternating(position, deduction.technique, chain)
            }
            Reason::UniqueLoop { cells, digits, escape } => {
                self.unique_loop(position, cells, digits, escape)
            }
            Reason::Grave { extras, escape } => self.grave(extras, escape),
            Reason::AlignedExclusion { cells, witnesses } => {
                self.aligned_exclusion(cells, witnesses)
            }
            Reason::Chain(ref chain) => self.forcing(chain),
        }
    }

    /// `Remove 1 and 2 from r1c1; 5 from r1c2 and r1c3.`
    fn removal(self, eliminations: &CandidateSet) -> String {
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
        let clauses = self.clauses(clauses);
        say!(self, "Remove {clauses}.", "所以{clauses}。")
    }

    fn pick(self, english: &'static str, chinese: &'static str) -> &'static str {
        match self.0 {
            Language::English => english,
            Language::Chinese => chinese,
        }
    }

    fn and(self, items: impl IntoIterator<Item: Display>) -> String {
        join(items, self.pick(", ", "、"), self.pick(" and ", " 和 "))
    }

    fn or(self, items: impl IntoIterator<Item: Display>) -> String {
        join(items, self.pick(", ", "、"), self.pick(" or ", " 或 "))
    }

    fn clauses(self, items: impl IntoIterator<Item: Display>) -> String {
        let semicolon = self.pick("; ", "；");
        join(items, semicolon, semicolon)
    }

    fn house(self, house: House) -> String {
        self.houses(house.kind(), [house.index_in_kind()])
    }

    /// `rows 2 and 5`, for the numbers 1 and 4.
    fn houses(self, kind: HouseKind, numbers: impl IntoIterator<Item = usize>) -> String {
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

fn join(items: impl IntoIterator<Item: Display>, between: &str, before_last: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{}{before_last}{last}", rest.join(between)),
        _ => items.concat(),
    }
}
