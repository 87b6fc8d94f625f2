use super::Wording;
use crate::print::appearance::Appearance;
use crate::print::pair_rule::{PairRule, Simple};
use crate::print::topic::{PairScope, Topic};
use crate::variant::Rule;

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
            let (name, sentence) = Appearance::of(kind).english;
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
