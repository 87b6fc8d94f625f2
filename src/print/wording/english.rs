use super::Wording;
use crate::print::pair_rule::{PairRule, Simple};
use crate::print::topic::{PairScope, Topic};
use crate::variant::{Rule, Type};

pub const WORDING: Wording = Wording {
    title: "Sudoku",
    puzzles: "Puzzles",
    answers: "Answers",
    rules: "Rules",
    puzzle: "Puzzle",
    answer: "Answer",
    colon: ":",
    numbered: "Puzzle {}",
    counted: ["{} puzzle", "{} puzzles"],
    levels: ["Easy", "Medium", "Hard", "Expert", "Extreme"],
    numbered_level: "Level {}",
    variant: "variant",
    undrawn: " Not drawn: {}.",
    rule,
};

fn rule(topic: &Topic) -> (&'static str, String) {
    let houses = |size, houses| format!("Put 1 to {size} once each in every {houses}.");
    let (name, sentence) = match *topic {
        Topic::Boxes(size) => return ("sudoku", houses(size, "row, column and box")),
        Topic::Latin(size) => return ("Latin square", houses(size, "row and column")),
        Topic::Regions(size) => return ("jigsaw", houses(size, "row, column and outlined region")),
        Topic::Symbols(ref all) => {
            return ("digits", format!("From 1 up, they are written {all}."));
        }
        Topic::Of(kind, number) => {
            let (name, sentence) = constraint(kind);
            return (name, sentence.replace("{}", &number.to_string()));
        }
        Topic::Pairs(scope, ref relation, ref label) => return pairs(scope, relation, label),
        Topic::Named(Rule::Diagonal) => ("diagonal", "No digit repeats on a long diagonal."),
        Topic::Named(Rule::Windoku) => ("windoku", "No digit repeats in a grey window."),
        Topic::Named(Rule::Disjoint) => {
            ("disjoint", "Cells at the same place in their boxes differ.")
        }
        Topic::Named(Rule::AntiKnight) => ("anti-knight", "Cells a knight's move apart differ."),
        Topic::Named(Rule::AntiKing) => ("anti-king", "Cells that touch at a corner differ."),
        Topic::Even => ("even-odd", "A grey square holds an even digit."),
        Topic::Odd => ("even-odd", "A grey circle holds an odd digit."),
        Topic::GreyCells => ("extra region", "No digit repeats among the grey cells."),
        Topic::Group => ("extra region", "No digit repeats in a dashed cage or a listed group."),
        Topic::Difference => {
            ("kropki", "A number in a white dot is the difference of its two digits.")
        }
        Topic::Ratio => ("kropki", "A number in a black dot is the ratio of its two digits."),
        Topic::Total => ("sum", "A boxed number between two digits is their sum."),
        Topic::Equation => ("sum", "In an equation, each cell stands for its digit."),
        Topic::SameSets => ("clone", "Sets joined by = hold the same digits, in any order."),
        Topic::CellNames => ("cells", "r2c3 is in row 2 and column 3."),
    };
    (name, sentence.into())
}

#[rustfmt::skip]
fn constraint(kind: Type) -> (&'static str, &'static str) {
    match kind {
        Type::Given => ("pencil mark", "A cell with small digits in its middle holds one of them."),
        Type::Diagonal => ("diagonal", "No digit repeats on the marked diagonal."),
        Type::AllDifferent => ("extra region", "No digit repeats in a grey area."),
        Type::Cage => ("killer", "The digits in a dashed cage differ, and add up to its number if it has one."),
        Type::Sum => ("sum", "The digits in a solid cage add up to its number, and may repeat."),
        Type::Thermo => ("thermo", "Digits rise along a thermometer, starting at its bulb."),
        Type::Arrow => ("arrow", "The digits along an arrow add up to the one in the circle at its start."),
        Type::PillArrow => ("arrow", "The digits along an arrow add up to the number in the pill at its start, read rightwards or down."),
        Type::DoubleArrow => ("double arrow", "The digits between the two circles add up to the sum of those in them."),
        Type::WhiteDot => ("kropki", "A plain white dot joins digits that differ by 1."),
        Type::BlackDot => ("kropki", "A plain black dot joins a digit and its double."),
        Type::X => ("XV", "An X joins digits that add up to 10."),
        Type::V => ("XV", "A V joins digits that add up to 5."),
        Type::GreaterThan => ("greater-than", "A sign between two digits points to the smaller."),
        Type::AntiConsecutive => ("non-consecutive", "Cells that share a side never differ by 1."),
        Type::StrictKropki => ("kropki", "Neighbours without a plain dot never differ by 1, and neither is double the other."),
        Type::StrictXv => ("XV", "Neighbours without an X or a V add up to neither 5 nor 10."),
        Type::Whisper => ("whisper", "Each digit on this line differs from the next by at least {}."),
        Type::Renban => ("renban", "This line holds consecutive digits, each once, in any order."),
        Type::Palindrome => ("palindrome", "This line reads the same from both ends."),
        Type::Between => ("between", "The digits on this line lie strictly between those in the circles at its ends."),
        Type::Lockout => ("lockout", "The diamonds at the ends of this line differ by at least {}. Each other digit on it is above both or below both."),
        Type::RegionSumLine => ("region sum", "Thick borders cut this line into pieces with equal sums."),
        Type::Zipper => ("zipper", "Digits equally far from the middle of this line have the same sum. A middle cell holds that sum."),
        Type::Modular => ("modular", "Digits fewer than {} steps apart on this line have different remainders when divided by {}."),
        Type::Entropic => ("entropic", "Digits one or two steps apart on this line are from different groups: 1-3, 4-6 and 7-9."),
        Type::Quad => ("quadruple", "The digits in a circle on a corner all appear in the four cells around it."),
        Type::Sandwich => ("sandwich", "A plain number outside is the sum of the digits between 1 and {} in its row or column."),
        Type::LittleKiller => ("little killer", "A number with an arrow is the sum of the diagonal that it points along. Digits may repeat."),
        Type::XSum => ("X-sum", "A circled number outside is the sum of the first X digits from that side, where X is the first of them."),
        Type::Skyscraper => ("skyscraper", "A boxed number outside counts the digits, from that side, that exceed all before them."),
        Type::SameValues => ("clone", "Cells with the same small letter hold the same digit."),
        Type::Pair | Type::PairX => ("pairs", "Only some digits may stand together on this line."),
    }
}

fn pairs(scope: PairScope, relation: &PairRule, label: &str) -> (&'static str, String) {
    let name = match (scope, relation) {
        (PairScope::StepsFromBulb, PairRule::IsNot(Simple::Falling)) => "slow thermo",
        (PairScope::WholeLine, PairRule::Is(Simple::DifferenceFrom(2))) => "nabner",
        (PairScope::Undotted, _) => "kropki",
        _ => "pairs",
    };
    let subject = match scope {
        PairScope::Steps => "Successive digits on this line",
        PairScope::StepsFromBulb => "From the bulb at its start, successive digits on this line",
        PairScope::WholeLine => "Any two digits on this line",
        PairScope::Undotted => "Neighbours without a dot",
    };
    let predicate = match relation {
        PairRule::Is(simple) => format!("must {}", verb(*simple)),
        PairRule::IsNot(simple) => format!("must not {}", verb(*simple)),
        PairRule::Listed(list) => format!("must be a digit and one listed after it ({list})"),
    };
    let label = if label.is_empty() { String::new() } else { format!("“{label}”. ") };
    (name, format!("{label}{subject} {predicate}."))
}

fn verb(relation: Simple) -> String {
    match relation {
        Simple::Equal => "be equal".into(),
        Simple::Rising => "rise".into(),
        Simple::Falling => "fall".into(),
        Simple::SameParity => "have an even sum".into(),
        Simple::Difference(by) => format!("differ by {by}"),
        Simple::Ratio(by) => format!("be in the ratio 1 to {by}"),
        Simple::Total(total) => format!("add up to {total}"),
        Simple::DifferenceFrom(least) => format!("differ by {least} or more"),
        Simple::TotalFrom(least) => format!("add up to {least} or more"),
    }
}
