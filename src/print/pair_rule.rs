//! Recognising what a table of allowed pairs means.

use crate::variant::Constraint;

/// What one digit has to do with the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PairRule {
    Is(Simple),
    IsNot(Simple),
    /// Each digit with those that may follow it, such as `1: 2 4; 2: 1`.
    Listed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simple {
    Equal,
    Rising,
    Falling,
    SameParity,
    Difference(i32),
    Ratio(i32),
    Total(i32),
    DifferenceFrom(i32),
    TotalFrom(i32),
}

impl Simple {
    fn all(size: i32) -> impl Iterator<Item = Self> {
        let numbered =
            [Self::Difference, Self::Ratio, Self::Total, Self::DifferenceFrom, Self::TotalFrom];
        let numbered = numbered.into_iter().flat_map(move |with| (1..2 * size).map(with));
        [Self::Equal, Self::Rising, Self::Falling, Self::SameParity].into_iter().chain(numbered)
    }

    fn holds(self, a: i32, b: i32) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Rising => a < b,
            Self::Falling => a > b,
            Self::SameParity => (a + b) % 2 == 0,
            Self::Difference(by) => (a - b).abs() == by,
            Self::Ratio(by) => a == by * b || b == by * a,
            Self::Total(total) => a + b == total,
            Self::DifferenceFrom(least) => (a - b).abs() >= least,
            Self::TotalFrom(least) => a + b >= least,
        }
    }
}

impl PairRule {
    pub fn of(table: &Constraint) -> Self {
        let is = |simple: Simple, truth| {
            pairs(table).all(|(a, b)| table.allows(a, b) == (simple.holds(a, b) == truth))
        };
        let known = |truth| Simple::all(table.numbers.len() as i32).find(|&it| is(it, truth));
        let known = known(true).map(Self::Is).or_else(|| known(false).map(Self::IsNot));
        known.unwrap_or_else(|| Self::Listed(listed(table)))
    }
}

/// Whether it matters which of two digits comes first.
pub fn is_directed(table: &Constraint) -> bool {
    pairs(table).any(|(a, b)| table.allows(a, b) != table.allows(b, a))
}

fn pairs(table: &Constraint) -> impl Iterator<Item = (i32, i32)> {
    let size = table.numbers.len() as i32;
    (1..=size).flat_map(move |a| (1..=size).map(move |b| (a, b)))
}

fn listed(table: &Constraint) -> String {
    let allowed = Vec::from_iter(pairs(table).filter(|&(a, b)| table.allows(a, b)));
    let row = |row: &[(i32, i32)]| {
        format!("{}:{}", row[0].0, String::from_iter(row.iter().map(|it| format!(" {}", it.1))))
    };
    Vec::from_iter(allowed.chunk_by(|a, b| a.0 == b.0).map(row)).join("; ")
}
