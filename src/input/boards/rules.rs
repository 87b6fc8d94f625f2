//! Noticing rules other than the classic ones, so that no variant is silently solved without them.

use crate::input::text::names::Folded;
use crate::variant::{self, Rules};

pub const REGIONS: &str = "jigsaw regions";
const CAGES: &str = "killer cages";
/// Words in a list of rules that name none.
#[rustfmt::skip]
pub const PLAIN_WORDS: &[&str] = &[
    "standard", "normal", "regular", "default", "basic", "vanilla", "none", "true", "rows",
    "columns", "boxes", "sudoku", "rules", "apply", "jigsaw", "irregular", "killer",
];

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
            "disjoint" | "disjointgroups" => "disjoint",
            "jigsaw" | "irregular" | "regions" | "regionmap" => REGIONS,
            "killer" | "cages" | "killercage" | "killercages" => CAGES,
            "littlekiller" => "little killer",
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

    /// Whether `rules` take care of it.
    pub fn is_among(self, rules: &Rules) -> bool {
        match self.name {
            REGIONS => rules.has_regions(),
            CAGES => rules.has_cages(),
            name => name.parse().is_ok_and(|rule| rules.has(rule)),
        }
    }

    /// Regions and cages, as far as a list of rules names them.
    pub fn shapes_in(list: &str) -> impl Iterator<Item = Self> {
        let words = list.split(|symbol: char| !symbol.is_alphabetic());
        let named = words.filter_map(|word| Self::named(&Folded::new(word.as_bytes())));
        named
            .filter(|it| [REGIONS, CAGES].contains(&it.name))
            .map(|it| Self { is_certain: true, ..it })
    }

    /// The rule that a title, a comment or the words beside a puzzle name.
    pub fn in_text(text: &[u8]) -> Option<Self> {
        // Every name has a letter past `f`, and most of what stands beside puzzles has none.
        if text.iter().fold(0, |highest, byte| highest.max(byte | b' ')) <= b'f' {
            return None;
        }
        let marked = memchr::memchr2(b'|', b'=', text).and_then(|_| str::from_utf8(text).ok());
        marked.and_then(Self::of_fields).or_else(|| Self::in_words(text))
    }

    /// The first rule of a line that has them in fields.
    fn of_fields(text: &str) -> Option<Self> {
        let tag =
            andoku_rules(text).and_then(|list| list.split(';').next()).filter(|it| !it.is_empty());
        let name = tag.map(|tag| tag.parse().map_or("percent", variant::Rule::name));
        Some(Self { name: name.or(cages_in(text).map(|_| CAGES))?, is_certain: true })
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
            "rules" if is_unknown_word(value) && Self::in_words(value).is_none() => {
                Some(Self { name: "unknown", is_certain: true })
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

/// The rules of a line like Andoku's `givens|regions|X`, which may be none, or a list of ours.
pub fn andoku_rules(text: &str) -> Option<&str> {
    let mut fields = text.trim_end().split('|').skip(1);
    let (regions, tag) = (fields.next()?, fields.next()?);
    let is_ours = || tag.split(';').all(|name| name.parse::<variant::Rule>().is_ok());
    match tag {
        "X" => Some("diagonal"),
        "H" => Some("windoku"),
        "C" => Some("disjoint"),
        "P" => Some("percent"),
        _ if !regions.is_empty() && regions.len() < 16 => None,
        _ => (tag.is_empty() && !regions.is_empty() || is_ours()).then_some(tag),
    }
}

/// The field of a line that is cages as we write them.
pub fn cages_in(text: &str) -> Option<&str> {
    let starts_with_cage = |field: &&str| {
        let cage = field.split_once("=r").filter(|(_, cells)| cells.contains(['+', ';']));
        cage.is_some_and(|(sum, _)| sum.parse::<u16>().is_ok())
    };
    text.contains('=').then(|| text.split(['|', ',', '\t', ' ', '"']).find(starts_with_cage))?
}

/// Whether a list of rules has a word that is not for the classic ones.
fn is_unknown_word(value: &[u8]) -> bool {
    let is_plain = |word: &[u8]| {
        !is_set(word) || PLAIN_WORDS.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()))
    };
    value.iter().all(|byte| byte.is_ascii_alphabetic() || b"-_;".contains(byte))
        && !value.split(|&byte| byte == b';').all(is_plain)
}

/// Whether a value under the name of a rule says more than that there is none.
pub fn is_set(value: &[u8]) -> bool {
    const UNSET: [&str; 11] =
        ["", "0", "false", "no", "none", "null", "nan", "na", "classic", "standard", "boxes"];
    !UNSET.contains(&Folded::new(value).as_str())
}

/// Whether a column or a key of this name holds regions, whatever they look like.
pub fn names_regions(name: &str) -> bool {
    matches!(Folded::new(name.as_bytes()).as_str(), "regions" | "regionmap")
}

/// Whether `text` repeats its symbols as a map of regions does.
#[inline]
pub fn has_patches(text: &[u8]) -> bool {
    text.len() >= 81 && text.iter().zip(&text[1..]).filter(|(a, b)| a == b).count() >= 24
}

/// Whether these are 81 symbols in nine patches, unlike the digits of any solution.
#[inline]
pub fn is_region_map(symbols: &[u8]) -> bool {
    let count = |symbol| symbols.iter().filter(|&other| other == symbol).count();
    symbols.len() == 81
        && has_patches(symbols)
        && symbols.iter().all(|symbol| (6..=12).contains(&count(symbol)))
}

/// Whether a map of regions shows only the usual boxes.
pub fn are_boxes(symbols: &[u8]) -> bool {
    let corner = |cell: usize| cell / 27 * 27 + cell % 9 / 3 * 3;
    symbols.len() == 81 && (0..81).all(|cell| symbols[cell] == symbols[corner(cell)])
}
