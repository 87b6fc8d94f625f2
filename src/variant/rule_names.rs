//! The words that name rules in a title, a list or prose, so that no stated rule is overlooked.

use std::ops::BitOrAssign;

use super::constraint::Type::{self, *};
use super::error::Word;
use super::rule::Rule;
use super::rules::Rules;

pub const REGIONS: &str = "jigsaw regions";
pub const CAGES: &str = "killer cages";

/// Each rule, its spellings without signs and spaces, and the constraints that can state it. A
/// plural `s` may follow any spelling.
#[rustfmt::skip]
const NAMES: [(&str, &[&str], &[Type]); 32] = [
    ("diagonal", &["diagonal", "xsudoku", "sudokux"], &[Diagonal]),
    ("disjoint", &["disjoint", "disjointgroup", "disjointset"], &[AllDifferent]),
    ("windoku", &["windoku", "hyper", "hypersudoku"], &[AllDifferent]),
    ("anti-knight", &["antiknight"], &[]),
    ("anti-king", &["antiking"], &[]),
    (REGIONS, &["jigsaw", "irregular", "squiggly", "nonomino"], &[AllDifferent]),
    (CAGES, &["killer", "cage", "killercage"], &[Cage]),
    ("one diagonal", &["antidiagonal", "maindiagonal"], &[Diagonal]),
    ("knight", &["knight", "knightsmove", "knightmove"], &[]),
    ("king's move", &["kingsmove", "kingmove"], &[]),
    ("little killer", &["littlekiller", "littlekillersum"], &[LittleKiller]),
    ("consecutive digits", &["consecutive"], &[WhiteDot, AntiConsecutive]),
    ("no consecutive digits", &["nonconsecutive", "anticonsecutive"],
        &[AntiConsecutive, StrictKropki, Pair]),
    ("thermo", &["thermo", "thermometer"], &[Thermo]),
    ("slow thermo", &["slowthermo", "slowthermometer"], &[Pair]),
    ("arrow", &["arrow", "doublearrow", "pillarrow"], &[Arrow, DoubleArrow, PillArrow]),
    ("kropki", &["kropki", "whitedot", "blackdot"], &[WhiteDot, BlackDot, StrictKropki]),
    ("xv", &["xv"], &[X, V, StrictXv]),
    ("sandwich", &["sandwich", "sandwichsum"], &[Sandwich]),
    ("renban", &["renban"], &[Renban]),
    ("nabner", &["nabner"], &[PairX]),
    ("whispers", &["whisper", "germanwhisper"], &[Whisper]),
    ("palindrome", &["palindrome"], &[Palindrome]),
    ("odd and even", &["evenodd", "oddeven"], &[Given]),
    ("inequalities", &["greaterthan", "inequality", "inequalitie"], &[GreaterThan]),
    ("extra regions", &["extraregion", "extrahouse", "percent", "asterisk", "girandola", "centerdot", "argyle"],
        &[AllDifferent]),
    ("between lines", &["betweenline", "lockout"], &[Between, Lockout]),
    ("lines with sums", &["regionsumline", "regionsum", "zipper", "zipperline"],
        &[RegionSumLine, Zipper]),
    ("entropic lines", &["entropic", "entropicline", "modularline"], &[Entropic, Modular]),
    ("x-sums", &["xsum"], &[XSum]),
    ("drawings or other rules", &["visualelement", "antiqueen", "toroidal"], &[]),
    ("struck-out", &["struckout", "deletedcandidate", "removedcandidate", "eliminatedcandidate"],
        &[]),
];

/// Words that may stand among the names of rules, and add nothing to them.
#[rustfmt::skip]
const FILLER_WORDS: &[&str] = &[
    "standard", "normal", "regular", "default", "basic", "vanilla", "classic", "usual", "plain",
    "none", "null", "nan", "na", "true", "row", "column", "box", "boxe", "sudoku", "puzzle", "rule",
    "apply", "and", "variant", "constraint", "is", "has", "use", "line", "dot", "cell", "clue",
    "easy", "medium", "hard", "expert", "extreme",
];

/// A set of rules, by their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "ops", derive(serde::Serialize, serde::Deserialize))]
pub struct RuleNames(u32);

impl RuleNames {
    /// The rules that a text names, and its first word that is neither such a name nor filler.
    pub fn read(text: &str) -> (Self, Option<Word>) {
        let (mut names, mut other, mut words) = (Self::default(), None, words(text).peekable());
        while let Some(word) = words.next() {
            let pair = words.peek().and_then(|next| Self::spelled(word, next));
            words.next_if(|_| pair.is_some());
            match pair.or_else(|| Self::spelled(word, "")) {
                Some(name) => names |= name,
                None => other = other.or_else(|| (!is_filler(word)).then_some(word)),
            }
        }
        // A symmetry may be diagonal, and a subset disjoint: those are the first two names.
        if names.0 & 0b11 != 0 && (text.contains("ymm") || text.contains("ubset")) {
            names.0 &= !0b11;
        }
        (names, other.map(Word::new))
    }

    /// The rules that any text mentions.
    pub fn among(text: impl AsRef<[u8]>) -> Self {
        // Every name has a letter past `f`, and most of what stands beside puzzles has none. A
        // large board has such letters, but no words.
        let text = text.as_ref();
        let highest = text.iter().fold(0, |highest, byte| highest.max(byte | b' '));
        let is_cell = |it: &u8| it.is_ascii_digit() | (*it == b'.') | (b'A'..=b'P').contains(it);
        let is_board = || text.len() >= 100 && text.iter().fold(true, |all, it| all & is_cell(it));
        let may_have_name = highest > b'f' && !is_board();
        if may_have_name { Self::read(&String::from_utf8_lossy(text)).0 } else { Self(0) }
    }

    pub fn of(name: &str) -> Self {
        NAMES.iter().position(|it| it.0 == name).map_or(Self::default(), |at| Self(1 << at))
    }

    fn spelled(first: &str, second: &str) -> Option<Self> {
        let (mut word, mut length) = ([0; 32], 0);
        let letters = first.bytes().chain(second.bytes()).filter(u8::is_ascii);
        for (place, letter) in word.iter_mut().zip(letters) {
            (*place, length) = (letter.to_ascii_lowercase(), length + 1);
        }
        let word = str::from_utf8(&word[..length]).ok()?;
        let word = first.contains(char::is_alphabetic).then_some(word)?;
        let singular = word.strip_suffix('s').unwrap_or(word);
        NAMES.iter().position(|it| it.1.contains(&singular)).map(|at| Self(1 << at))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        let names = NAMES.iter().zip(0..32 - self.0.leading_zeros());
        names.filter(move |(_, at)| self.0 >> at & 1 != 0).map(|(it, _)| it.0)
    }

    /// The first of these names that `rules` do not state.
    pub fn first_outside(self, rules: &Rules) -> Option<&'static str> {
        let has =
            |types: &[Type]| rules.each_constraint().iter().any(|it| types.contains(&it.kind));
        self.iter().find(|&name| match name {
            _ if NAMES.iter().any(|it| it.0 == name && has(it.2)) => false,
            REGIONS => !rules.has_regions(),
            CAGES => !rules.has_cages(),
            "knight" => !rules.has(Rule::AntiKnight),
            "king's move" => !rules.has(Rule::AntiKing),
            "one diagonal" => !rules.has(Rule::Diagonal),
            name => !name.parse().is_ok_and(|rule| rules.has(rule)),
        })
    }
}

impl BitOrAssign for RuleNames {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The words of a text, or of a name such as `antiKnight`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|symbol: char| !symbol.is_alphanumeric());
    let is_joined = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    words.flat_map(move |word| word.as_bytes().chunk_by(is_joined).flat_map(str::from_utf8))
}

fn is_filler(word: &str) -> bool {
    let is_size = word.bytes().all(|it| it.is_ascii_digit() || it == b'x') && word != "x";
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let is =
        |filler: &&str| filler.eq_ignore_ascii_case(word) || filler.eq_ignore_ascii_case(singular);
    is_size || FILLER_WORDS.iter().any(is)
}
