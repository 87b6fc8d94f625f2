//! Every type of constraint.
//!
//! To add one, give it a name in [`Type`] and a [`Definition`] here, and its drawing and words in
//! `print/appearance.rs`. Reading and writing it, solving, levels, disguises and keys all follow
//! from the definition. The parent module's tests check each type against its own `holds`.

use std::iter::zip;

use super::Constraint;
use super::arguments::Arguments::{self, *};
use super::part::{LineStep, Lowering, MachineState, sorted};
use crate::named::named_enum;
use crate::variant::house::Layer;
use crate::variant::rules::Rules;

named_enum! {
    /// The names are those of constraint strings.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Type {
        Given = "Given",
        Diagonal = "Diagonal",
        AllDifferent = "AllDifferent",
        Cage = "Cage",
        Sum = "Sum",
        Thermo = "Thermo",
        Arrow = "Arrow",
        PillArrow = "PillArrow",
        DoubleArrow = "DoubleArrow",
        WhiteDot = "WhiteDot",
        BlackDot = "BlackDot",
        X = "X",
        V = "V",
        GreaterThan = "GreaterThan",
        AntiConsecutive = "AntiConsecutive",
        StrictKropki = "StrictKropki",
        StrictXv = "StrictXV",
        Whisper = "Whisper",
        Renban = "Renban",
        Palindrome = "Palindrome",
        Between = "Between",
        Lockout = "Lockout",
        RegionSumLine = "RegionSumLine",
        Zipper = "Zipper",
        Modular = "Modular",
        Entropic = "Entropic",
        Quad = "Quad",
        Sandwich = "Sandwich",
        LittleKiller = "LittleKiller",
        XSum = "XSum",
        Skyscraper = "Skyscraper",
        SameValues = "SameValues",
        Pair = "Pair",
        PairX = "PairX",
    }
}

/// Up to this size, a machine may remember which digits it has seen. That only
/// makes it rule out more, and beyond it there would be too many states.
const MOST_REMEMBERED: i32 = 10;

pub(super) struct Definition {
    /// What a message calls one.
    pub noun: &'static str,
    pub arguments: Arguments,
    /// The rule as it is defined, for a full board. It shares nothing with `lower`, so that the
    /// solver can be checked against it.
    pub holds: fn(&FilledCells) -> bool,
    pub lower: fn(&mut Lowering),
    /// What its arguments must meet beyond their form, in words and as a test that takes the size.
    pub demand: (&'static str, fn(&Constraint, usize) -> bool),
    pub allows_relabelling: bool,
}

const PLAIN: Definition = Definition {
    noun: "",
    arguments: Cells,
    holds: |_| true,
    lower: |_| {},
    demand: ("", |_, _| true),
    allows_relabelling: false,
};

const WITH_ENDS: Definition =
    Definition { demand: ("at least two cells", |it, _| it.cells.len() >= 2), ..PLAIN };

impl Type {
    pub fn noun(self) -> &'static str {
        self.definition().noun
    }

    pub(super) fn definition(self) -> &'static Definition {
        match self {
            Self::Given => &Definition {
                noun: "choice of digits",
                arguments: Digits,
                holds: |it| it.constraint.numbers.contains(&it.digits[0]),
                lower: |to| to.digits(to.cells[0], |digit| to.constraint.numbers.contains(&digit)),
                ..PLAIN
            },
            Self::Diagonal => &Definition {
                noun: "diagonal",
                arguments: LongDiagonal,
                holds: |it| it.are_distinct(),
                lower: |to| drop(to.distinct()),
                allows_relabelling: true,
                ..PLAIN
            },
            Self::AllDifferent => &Definition {
                noun: "extra region",
                holds: |it| it.are_distinct(),
                lower: |to| drop(to.distinct()),
                allows_relabelling: true,
                ..PLAIN
            },
            Self::Cage => &Definition {
                noun: "cage",
                arguments: Number { default: Some(0) },
                holds: |it| it.are_distinct() && [0, total(&it.digits)].contains(&it.number()),
                lower: |to| {
                    to.distinct();
                    if to.number != 0 {
                        to.total();
                    }
                },
                ..PLAIN
            },
            Self::Sum => &Definition {
                noun: "sum",
                arguments: Weights,
                holds: |it| {
                    let terms = zip(&it.digits, &it.constraint.numbers[1..]);
                    terms.map(|(digit, weight)| digit * weight).sum::<i32>() == it.number()
                },
                lower: |to| {
                    let weights = to.constraint.numbers[1..].iter().copied();
                    to.sum(zip(to.cells.iter().copied(), weights), to.number);
                },
                // Its totals must fit 16 bits.
                demand: ("weights that add up to at most 4,000, without their signs", |it, _| {
                    it.numbers[1..].iter().map(|it| it.abs()).sum::<i32>() <= 4000
                }),
                ..PLAIN
            },
            Self::Thermo => &Definition {
                noun: "thermometer",
                holds: |it| it.digits.is_sorted_by(|a, b| a < b),
                lower: |to| to.steps(|a, b| a < b),
                ..PLAIN
            },
            Self::Arrow => &Definition {
                noun: "arrow",
                holds: |it| it.digits[0] == total(&it.digits[1..]),
                lower: |to| to.equal_sums(&to.cells[..1], &to.cells[1..]),
                ..WITH_ENDS
            },
            Self::PillArrow => &Definition {
                noun: "arrow",
                arguments: Pill,
                holds: |it| {
                    let (pill, shaft) = it.digits.split_at(it.number() as usize);
                    let spelt = pill.iter().fold(0, |number, digit| 10 * number + digit);
                    spelt == total(shaft) && pill[1..].iter().all(|&digit| digit <= 9)
                },
                lower: |to| {
                    let (pill, shaft) = to.cells.split_at(to.number as usize);
                    let figures = zip(pill.iter().rev().copied(), [1, 10, 100]);
                    to.sum(figures.chain(shaft.iter().map(|&cell| (cell, -1))), 0);
                    pill[1..].iter().for_each(|&cell| to.digits(cell, |digit| digit <= 9));
                },
                ..PLAIN
            },
            Self::DoubleArrow => &Definition {
                noun: "double arrow",
                holds: |it| total(&it.ends()) == total(it.interior()),
                lower: |to| {
                    let cells = to.ends_first();
                    to.equal_sums(&cells[..2], &cells[2..]);
                },
                ..WITH_ENDS
            },
            Self::WhiteDot => &Definition {
                noun: "white dot",
                arguments: Neighbours,
                holds: |it| it.high() - it.low() == 1,
                lower: |to| to.steps(|a, b| a.abs_diff(b) == 1),
                ..PLAIN
            },
            Self::BlackDot => &Definition {
                noun: "black dot",
                arguments: Neighbours,
                holds: |it| it.high() == 2 * it.low(),
                lower: |to| to.steps(|a, b| a == 2 * b || b == 2 * a),
                ..PLAIN
            },
            Self::X => &Definition {
                noun: "X",
                arguments: Neighbours,
                holds: |it| total(&it.digits) == 10,
                lower: |to| to.steps(|a, b| a + b == 10),
                ..PLAIN
            },
            Self::V => &Definition {
                noun: "V",
                arguments: Neighbours,
                holds: |it| total(&it.digits) == 5,
                lower: |to| to.steps(|a, b| a + b == 5),
                ..PLAIN
            },
            Self::GreaterThan => &Definition {
                noun: "greater-than sign",
                arguments: Neighbours,
                holds: |it| it.digits[0] > it.digits[1],
                lower: |to| to.steps(|a, b| a > b),
                ..PLAIN
            },
            Self::AntiConsecutive => &Definition {
                noun: "ban on consecutive digits",
                arguments: AllNeighbours { except: &[] },
                holds: |it| it.high() - it.low() != 1,
                lower: |to| to.steps(|a, b| a.abs_diff(b) != 1),
                ..PLAIN
            },
            Self::StrictKropki => &Definition {
                noun: "lack of a dot",
                arguments: AllNeighbours { except: &[Self::WhiteDot, Self::BlackDot] },
                holds: |it| ![it.low() + 1, 2 * it.low()].contains(&it.high()),
                lower: |to| {
                    to.steps(|a, b| a.abs_diff(b) != 1);
                    to.steps(|a, b| a != 2 * b && b != 2 * a);
                },
                ..PLAIN
            },
            Self::StrictXv => &Definition {
                noun: "lack of an X or a V",
                arguments: AllNeighbours { except: &[Self::X, Self::V] },
                holds: |it| ![5, 10].contains(&total(&it.digits)),
                lower: |to| to.steps(|a, b| a + b != 5 && a + b != 10),
                ..PLAIN
            },
            Self::Whisper => &Definition {
                noun: "whisper line",
                arguments: Number { default: Some(5) },
                holds: |it| it.digits.array_windows().all(|[a, b]| (a - b).abs() >= it.number()),
                lower: |to @ &mut Lowering { number, .. }| to.steps(|a, b| (a - b).abs() >= number),
                ..PLAIN
            },
            Self::Renban => &Definition {
                noun: "renban line",
                holds: |it| {
                    let mut run = sorted(&it.digits);
                    run.dedup();
                    it.are_distinct() && run.array_windows().all(|&[a, b]| b == a + 1)
                },
                lower: |to| match to.distinct() {
                    cells if cells.len() >= to.size() => {}
                    cells if (3..=5).contains(&cells.len()) => to.line(&cells, [0; 3], run),
                    cells => to.within(usize::MAX, |a, b| (a - b).abs() < cells.len() as i32),
                },
                ..PLAIN
            },
            Self::Palindrome => &Definition {
                noun: "palindrome",
                holds: |it| it.digits.iter().eq(it.digits.iter().rev()),
                lower: |to| to.pairs(mirrored(to.cells), |a, b| a == b),
                allows_relabelling: true,
                ..PLAIN
            },
            Self::Between => &Definition {
                noun: "between line",
                holds: |it| {
                    let [a, b] = it.ends();
                    it.interior().iter().all(|&digit| a.min(b) < digit && digit < a.max(b))
                },
                lower: |to| to.line(&to.ends_first(), [0; 3], between),
                ..WITH_ENDS
            },
            Self::Lockout => &Definition {
                noun: "lockout line",
                arguments: Number { default: None },
                holds: |it| {
                    let [a, b] = it.ends();
                    let is_outside = |&digit: &i32| digit < a.min(b) || digit > a.max(b);
                    (a - b).abs() >= it.number() && it.interior().iter().all(is_outside)
                },
                lower: |to| to.line(&to.ends_first(), [0, 0, to.number], lockout),
                ..WITH_ENDS
            },
            Self::RegionSumLine => &Definition {
                noun: "region sum line",
                holds: |it| {
                    let regions = it.constraint.cells.iter().map(|&cell| it.rules.region(cell));
                    let placed = Vec::from_iter(zip(regions, &it.digits));
                    let pieces = placed.chunk_by(|a, b| a.0 == b.0);
                    are_equal(pieces.map(|piece| piece.iter().map(|it| it.1).sum::<i32>()))
                },
                lower: |to| {
                    let rules = to.rules;
                    let pieces = to.cells.chunk_by(|&a, &b| rules.region(a) == rules.region(b));
                    all_equal_sums(to, &Vec::from_iter(pieces.map(<[_]>::to_vec)));
                },
                ..PLAIN
            },
            Self::Zipper => &Definition {
                noun: "zipper line",
                holds: |it| {
                    let (digits, last) = (&it.digits, it.digits.len() - 1);
                    let mirror = |at: usize| if 2 * at == last { 0 } else { digits[last - at] };
                    are_equal((0..=last).map(|at| digits[at] + mirror(at)))
                },
                lower: |to| {
                    let (cells, half) = (to.cells, to.cells.len() / 2);
                    let middle = (cells.len() % 2 == 1).then(|| vec![cells[half]]);
                    let pieces = mirrored(cells).map(Vec::from).chain(middle);
                    all_equal_sums(to, &Vec::from_iter(pieces));
                },
                ..PLAIN
            },
            Self::Modular => &Definition {
                noun: "modular line",
                arguments: Number { default: None },
                holds: |it| it.within(it.number() as usize, |a, b| (a - b) % it.number() != 0),
                lower: |to @ &mut Lowering { number, .. }| cycle(to, number, |it| it % number),
                demand: ("a modulus of at least 1", |it, _| it.number() >= 1),
                ..PLAIN
            },
            Self::Entropic => &Definition {
                noun: "entropic line",
                holds: |it| it.within(3, |a, b| (a + 2) / 3 != (b + 2) / 3),
                lower: |to| cycle(to, 3, |digit| (digit - 1) / 3),
                demand: ("a 9x9 board", |_, size| size == 9),
                ..PLAIN
            },
            Self::Quad => &Definition {
                noun: "quadruple",
                arguments: Block,
                holds: |it| {
                    let (wanted, count) = (&it.constraint.numbers, occurrences);
                    wanted.iter().all(|&digit| count(&it.digits, digit) >= count(wanted, digit))
                },
                lower: |to| {
                    let wanted =
                        to.constraint.numbers.iter().fold(0, |all, digit| all << 5 | digit);
                    to.line(to.cells, [wanted, 0, 0], quadruple);
                },
                demand: ("one to four digits", |it, _| (1..=4).contains(&it.numbers.len())),
                ..PLAIN
            },
            Self::Sandwich => &Definition {
                noun: "sandwich sum",
                arguments: WholeLine,
                holds: |it| {
                    let is_end = |&digit: &i32| digit == 1 || digit == it.rules.size() as i32;
                    it.digits.split(is_end).nth(1).map(total) == Some(it.number())
                },
                lower: |to| to.line(to.cells, [0b11, to.number, 0], sandwich),
                ..PLAIN
            },
            Self::LittleKiller => &Definition {
                noun: "little killer sum",
                arguments: AnyDiagonal,
                holds: |it| total(&it.digits) == it.number(),
                lower: |to| to.total(),
                ..PLAIN
            },
            Self::XSum => &Definition {
                noun: "X-sum",
                arguments: FromEdge,
                holds: |it| total(&it.digits[..it.digits[0] as usize]) == it.number(),
                lower: |to| to.line(to.cells, [to.number, 0, 0], x_sum),
                ..PLAIN
            },
            Self::Skyscraper => &Definition {
                noun: "skyscraper clue",
                arguments: FromEdge,
                holds: |it| {
                    let digits = &it.digits;
                    let is_seen = |&at: &usize| digits[..at].iter().all(|&it| it < digits[at]);
                    (0..digits.len()).filter(is_seen).count() as i32 == it.number()
                },
                lower: |to| to.line(to.cells, [to.number, 0, 0], skyscraper),
                ..PLAIN
            },
            Self::SameValues => &Definition {
                noun: "set of equal digits",
                arguments: Number { default: None },
                holds: |it| {
                    are_equal(it.digits.chunks(it.digits.len() / it.number() as usize).map(sorted))
                },
                lower: same_values,
                demand: ("a number of sets that divides its cells evenly", |it, _| {
                    it.number() >= 1 && it.cells.len().is_multiple_of(it.number() as usize)
                }),
                allows_relabelling: true,
            },
            Self::Pair => &Definition {
                noun: "line of pairs",
                arguments: Key,
                holds: |it| it.digits.array_windows().all(|&[a, b]| it.constraint.allows(a, b)),
                lower: |to @ &mut Lowering { constraint, .. }| {
                    to.steps(|a, b| constraint.allows(a, b));
                },
                ..PLAIN
            },
            Self::PairX => &Definition {
                noun: "group of pairs",
                arguments: Key,
                holds: |it| it.within(usize::MAX, |a, b| it.constraint.allows(a, b)),
                lower: |to @ &mut Lowering { constraint, .. }| {
                    to.within(usize::MAX, |a, b| constraint.allows(a, b));
                },
                demand: ("a key that is the same both ways", |it, size| {
                    let digits = || 1..=size as i32;
                    digits().all(|a| digits().all(|b| it.allows(a, b) == it.allows(b, a)))
                }),
                ..PLAIN
            },
        }
    }
}

impl Constraint {
    /// Whether its key lets `second` follow `first`.
    pub fn allows(&self, first: i32, second: i32) -> bool {
        self.numbers[first as usize - 1] >> (second - 1) & 1 == 1
    }
}

impl Rules {
    /// The box or the region of a cell, if the board has any.
    pub(crate) fn region(&self, cell: usize) -> Option<usize> {
        self.house(Layer::Boxes, cell).filter(|_| self.has_boxes() || self.has_regions())
    }
}

/// The digits that a full board has in the cells of a constraint.
pub(super) struct FilledCells<'a> {
    pub constraint: &'a Constraint,
    pub rules: &'a Rules,
    pub digits: Vec<i32>,
}

impl FilledCells<'_> {
    fn number(&self) -> i32 {
        self.constraint.number()
    }

    fn low(&self) -> i32 {
        self.digits[0].min(self.digits[1])
    }

    fn high(&self) -> i32 {
        self.digits[0].max(self.digits[1])
    }

    fn ends(&self) -> [i32; 2] {
        [self.digits[0], self.digits[self.digits.len() - 1]]
    }

    fn interior(&self) -> &[i32] {
        &self.digits[1..self.digits.len() - 1]
    }

    fn are_distinct(&self) -> bool {
        self.within(usize::MAX, |a, b| a != b)
    }

    /// Whether each two different cells that are fewer than so many steps apart pass a `test`.
    fn within(&self, steps: usize, test: impl Fn(i32, i32) -> bool) -> bool {
        let (cells, digits) = (&self.constraint.cells, &self.digits);
        let passes = |a: usize, b: usize| cells[a] == cells[b] || test(digits[a], digits[b]);
        (0..cells.len()).all(|b| (0..b).all(|a| b - a >= steps || passes(a, b)))
    }
}

fn total(digits: &[i32]) -> i32 {
    digits.iter().sum()
}

fn occurrences(digits: &[i32], digit: i32) -> usize {
    digits.iter().filter(|&&it| it == digit).count()
}

fn are_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|it| it == first))
}

/// The first cell with the last, the second with the one before that, and so on.
fn mirrored(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    zip(cells, cells.iter().rev()).take(cells.len() / 2).map(|(&one, &other)| [one, other])
}

/// Each piece is compared with every other, so that no piece is special.
fn all_equal_sums(to: &mut Lowering, pieces: &[Vec<usize>]) {
    for (at, piece) in pieces.iter().enumerate() {
        pieces[..at].iter().for_each(|earlier| to.equal_sums(earlier, piece));
    }
}

/// Any so many cells in a row are of different classes, so the classes repeat in a cycle.
fn cycle(to: &mut Lowering, classes: i32, class: impl Fn(i32) -> i32) {
    let (cells, period) = (to.cells, classes as usize);
    to.within(period, |a, b| class(a) != class(b));
    let is_full = |run: &&[usize]| sorted(run).is_sorted_by(|a, b| a < b);
    let repeats = cells.windows(period + 1).filter(is_full).map(|run| [run[0], run[period]]);
    to.pairs(repeats, |a, b| class(a) == class(b));
}

fn same_values(to: &mut Lowering) {
    let sets = to.cells.chunks(to.cells.len() / to.number as usize).map(sorted);
    for [one, other] in sorted(&Vec::from_iter(sets)).array_windows() {
        if let (&[one], &[other]) = (&one[..], &other[..]) {
            to.pairs([[one, other]].into_iter(), |a, b| a == b);
        } else {
            let both = [&one[..], other].concat();
            (1..=to.size() as i32).for_each(|digit| to.line(&both, [0, digit, 0], equally_often));
        }
    }
}

/// Both halves of the line have a digit equally often.
fn equally_often([surplus, digit, _]: MachineState, step: LineStep) -> Option<MachineState> {
    let sign = if 2 * step.at < step.length { 1 } else { -1 };
    Some([surplus + sign * i32::from(step.digit == digit), digit, 0])
}

/// The digits differ, and span no more than there are cells.
fn run([_, seen, _]: MachineState, step: LineStep) -> Option<MachineState> {
    let all = seen | 1 << step.digit;
    (all != seen && all >> all.trailing_zeros() >> step.length == 0).then_some([0, all, 0])
}

fn between(
    [_, low, high]: MachineState,
    LineStep { digit, at, .. }: LineStep,
) -> Option<MachineState> {
    match at {
        0 => Some([0, digit, digit]),
        1 => Some([0, low.min(digit), high.max(digit)]),
        _ => (low < digit && digit < high).then_some([0, low, high]),
    }
}

/// Until the second end, the last number is the least difference.
fn lockout(
    [_, low, last]: MachineState,
    LineStep { digit, at, .. }: LineStep,
) -> Option<MachineState> {
    match at {
        0 => Some([0, digit, last]),
        1 => ((low - digit).abs() >= last).then_some([0, low.min(digit), low.max(digit)]),
        _ => (digit < low || digit > last).then_some([0, low, last]),
    }
}

/// The digits that are still wanted take five bits each.
fn quadruple([wanted, ..]: MachineState, step: LineStep) -> Option<MachineState> {
    let found = (0..20).step_by(5).find(|shift| wanted >> shift & 31 == step.digit);
    Some([found.map_or(wanted, |shift| wanted & !(31 << shift)), 0, 0])
}

/// A bit for each of the two ends that is yet to come, and what the digits between them lack.
fn sandwich([ends, rest, seen]: MachineState, step: LineStep) -> Option<MachineState> {
    let end = i32::from(step.digit == 1) | i32::from(step.digit == step.size) << 1;
    match (ends, end) {
        (0 | 0b11, 0) => Some([ends, rest, 0]),
        (0b11, _) => Some([ends ^ end, rest, 0]),
        (_, 0) => Some([ends, rest - step.digit, with_new(seen, step)?]).filter(|it| it[1] >= 0),
        _ => (ends == end && rest == 0).then_some([0; 3]),
    }
}

/// What the total lacks, and how many cells are yet to be added.
fn x_sum([rest, cells, seen]: MachineState, step: LineStep) -> Option<MachineState> {
    match if step.at == 0 { step.digit } else { cells } {
        0 => Some([0; 3]),
        1 => with_new(seen, step).filter(|_| rest == step.digit).map(|_| [0; 3]),
        cells => Some([rest - step.digit, cells - 1, with_new(seen, step)?]).filter(|it| it[0] > 0),
    }
}

/// How many digits are yet to be seen, and the highest so far. That is at least the number of
/// cells.
fn skyscraper(
    [unseen, highest, _]: MachineState,
    LineStep { digit, at, .. }: LineStep,
) -> Option<MachineState> {
    let next = [unseen - i32::from(digit > highest), highest.max(digit), 0];
    (digit != highest && next[0] >= 0 && next[1] > at).then_some(next)
}

/// Adds a digit to those that were `seen` in a row or a column, where none can repeat.
fn with_new(seen: i32, step: LineStep) -> Option<i32> {
    let digit = i32::from(step.size <= MOST_REMEMBERED) << step.digit;
    (seen & digit == 0).then_some(seen | digit)
}
