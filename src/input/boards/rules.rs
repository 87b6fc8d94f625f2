//! Noticing rules other than the classic ones, so that no variant is silently solved without them.

use crate::input::text::names::Folded;

pub const REGIONS: &str = "jigsaw regions";
const CAGES: &str = "killer cages";

#[derive(Clone, Copy)]
pub struct Rule {
    pub name: &'static str,
    /// Whether it surely binds the puzzle. A mere word may be a symmetry, a level or a remark.
    pub is_certain: bool,
}

impl Rule {
    fn named(name: &Folded) -> Option<Self> {
        let name = match name.as_str() {
            "diagonal" | "diagonals" | "xsudoku" | "sudokux" => "diagonal",
            "windoku" | "hyper" | "hypersudoku" => "windoku",
            "disjoint" | "disjointgroups" => "disjoint groups",
            "jigsaw" | "irregular" | "regions" | "regionmap" => REGIONS,
            "killer" | "cages" | "killercage" | "killercages" | "littlekiller" => CAGES,
            "antiknight" => "anti-knight",
            "antiking" => "anti-king",
            "nonconsecutive" => "non-consecutive",
            "thermo" | "thermos" | "thermometer" | "thermometers" => "thermo",
            "arrow" | "arrows" => "arrow",
            "kropki" => "kropki",
            "sandwich" | "sandwichsum" => "sandwich",
            "renban" => "renban",
            "whisper" | "whispers" => "whispers",
            "palindrome" | "palindromes" => "palindrome",
            "evenodd" | "oddeven" => "odd and even",
            "greaterthan" | "inequalities" => "inequalities",
            "extraregion" | "extraregions" => "extra regions",
            _ => return None,
        };
        Some(Self { name, is_certain: false })
    }

    /// The rule that a title, a comment or the words beside a puzzle name.
    pub fn in_text(text: &[u8]) -> Option<Self> {
        // Every name has a letter past `f`, and most of what stands beside puzzles has none.
        if text.iter().fold(0, |highest, byte| highest.max(byte | b' ')) <= b'f' {
            return None;
        }
        Self::of_andoku(text).or_else(|| Self::in_words(text))
    }

    /// Andoku writes `givens|regions|X`.
    fn of_andoku(text: &[u8]) -> Option<Self> {
        let name = match text.trim_ascii_end().splitn(3, |&byte| byte == b'|').nth(2)? {
            b"X" => "diagonal",
            b"H" => "windoku",
            b"C" => "disjoint groups",
            b"P" => "percent",
            _ => return None,
        };
        Some(Self { name, is_certain: true })
    }

    fn in_words(text: &[u8]) -> Option<Self> {
        let words = text.split(|byte| !byte.is_ascii_alphanumeric());
        let (mut before, mut rule) = (&[][..], None);
        for word in words.filter(|word| (1..24).contains(&word.len())) {
            let folded = Folded::new(word);
            // A symmetry may be diagonal, and a subset disjoint.
            if ["symm", "subset"].iter().any(|it| folded.as_str().starts_with(it)) {
                return None;
            }
            let pair = || Self::named(&Folded::new(before.iter().chain(word)));
            rule = rule.or_else(pair).or_else(|| Self::named(&folded));
            before = word;
        }
        rule
    }

    /// Whether a column or a key of this name may state a rule.
    pub fn may_be_under(name: &str) -> bool {
        Self::under(name, b"windoku").is_some()
    }

    /// The rule that a column or a key of this name states with this value.
    pub fn under(name: &str, value: &[u8]) -> Option<Self> {
        let name = Folded::new(name.as_bytes());
        match name.as_str() {
            "rules" | "variant" if value.eq_ignore_ascii_case(b"x") => {
                Self::under("rules", b"diagonal")
            }
            "rule" | "rules" | "variant" | "variants" | "constraints" => {
                Some(Self { is_certain: value.len() < 64, ..Self::in_words(value)? })
            }
            "type" | "kind" | "mode" | "tags" | "category" => Self::in_words(value),
            "struckout" | "deletedcandidates" | "removedcandidates" | "eliminatedcandidates" => {
                is_set(value).then_some(Self { name: "struck-out candidates", is_certain: false })
            }
            other => {
                let rule = Self::named(&name)?;
                let symbols: Vec<_> =
                    value.iter().copied().filter(u8::is_ascii_alphanumeric).collect();
                let is_certain = matches!(other, "regions" | "cages") && symbols.len() >= 9;
                (is_set(value) && !are_boxes(&symbols)).then_some(Self { is_certain, ..rule })
            }
        }
    }

    pub fn warning(self) -> String {
        format!("another rule ({}) is named here, but is not applied", self.name)
    }
}

fn is_set(value: &[u8]) -> bool {
    !matches!(Folded::new(value).as_str(), "" | "0" | "false" | "no" | "none" | "null" | "nan")
}

/// Whether these are 81 symbols in nine patches, unlike the digits of any solution.
#[inline]
pub fn is_region_map(symbols: &[u8]) -> bool {
    let count = |symbol| symbols.iter().filter(|&other| other == symbol).count();
    let alike = || symbols.iter().zip(&symbols[1..]).fold(0, |sum, (a, b)| sum + u8::from(a == b));
    symbols.len() == 81
        && alike() >= 24
        && symbols.iter().all(|symbol| (6..=12).contains(&count(symbol)))
}

/// Whether a map of regions shows only the usual boxes.
pub fn are_boxes(symbols: &[u8]) -> bool {
    let corner = |cell: usize| cell / 27 * 27 + cell % 9 / 3 * 3;
    symbols.len() == 81 && (0..81).all(|cell| symbols[cell] == symbols[corner(cell)])
}
