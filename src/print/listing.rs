//! Writing out a constraint that cannot be drawn.

use super::pair_rule::{PairRule, Simple};
use crate::variant::{Constraint, Spot, Type};

/// Its cells in their order, with its numbers.
pub fn spelled_out(constraint: &Constraint, size: usize) -> String {
    let Constraint { kind, cells, numbers, .. } = constraint;
    let names = Vec::from_iter(cells.iter().map(|&cell| Spot::of(cell, size).to_string()));
    let sets = |length| Vec::from_iter(names.chunks(length).map(|set| set.join(" ")));
    let (all, number) = (names.join(" "), constraint.number());
    match kind {
        Type::Sum => {
            let term = |(name, &weight): (&String, &i32)| match (weight, weight.abs()) {
                (..0, 1) => format!("− {name} "),
                (..0, times) => format!("− {times}×{name} "),
                (_, 1) => format!("+ {name} "),
                (_, times) => format!("+ {times}×{name} "),
            };
            let terms = String::from_iter(names.iter().zip(&numbers[1..]).map(term));
            format!("{}= {number}", terms.trim_start_matches("+ "))
        }
        Type::SameValues => sets(cells.len() / number as usize).join(" = "),
        Type::GreaterThan => names.join(" > "),
        Type::PillArrow => {
            let (pill, shaft) = names.split_at(number as usize);
            format!("({}) {}", pill.join(" "), shaft.join(" "))
        }
        Type::Pair | Type::PairX => match PairRule::of(constraint) {
            PairRule::Is(Simple::Difference(by) | Simple::Ratio(by)) => format!("{all} ({by})"),
            _ => all,
        },
        Type::Whisper | Type::Lockout | Type::Modular => all,
        Type::Cage if number == 0 => all,
        _ if numbers.is_empty() => all,
        _ => format!("{all} ({})", Vec::from_iter(numbers.iter().map(i32::to_string)).join(" ")),
    }
}
