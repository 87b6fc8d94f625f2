//! The parts of a record that make a variant, as text.

use std::borrow::Cow;

use super::options::RuleList;
use crate::input::boards::rules::{PLAIN_WORDS, is_set, names_regions};
use crate::input::text::names::Folded;
use crate::rows::Variety;
use crate::variant::{Cells, VariantError, side_of};

/// A part that the record lacks is empty.
#[derive(Default)]
pub struct Written<'a> {
    pub puzzle: Cow<'a, str>,
    pub solution: Cow<'a, str>,
    pub rules: Cow<'a, str>,
    pub regions: Cow<'a, str>,
    pub cages: Cow<'a, str>,
    /// Other texts that are long enough for a board, each with its name if it has one.
    pub others: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// Whether its rules are sentences, which cannot be applied.
    pub has_prose: bool,
    /// Which of the parts it has a place for, even an empty one.
    pub places: Variety,
}

impl<'a> Written<'a> {
    /// Takes a further column, key or word, and tells whether it is one of the rules' parts.
    pub fn add(&mut self, name: Cow<'a, str>, text: Cow<'a, str>) -> bool {
        let Self { puzzle, rules, regions, cages, places, .. } = self;
        let cells = |text: &str| Cells::of(text, |_| true).len();
        let is_listed = || parse_rules(&text).is_ok_and(|list| !list.rules.is_empty());
        let (part, place) = match Folded::new(name.as_bytes()).as_str() {
            "rules"
                if !text.replace("; ", ";").contains(' ') && text.contains(char::is_alphabetic)
                    || parse_rules(&text).is_ok() =>
            {
                (rules, &mut places.rules)
            }
            "rules" if text.contains(char::is_alphabetic) => {
                (places.rules, self.has_prose) = (true, true);
                return false;
            }
            "rule" | "variant" | "variants" | "constraints" if is_listed() => {
                (rules, &mut places.rules)
            }
            _ if names_regions(&name) && !is_flag(&text) => (regions, &mut places.regions),
            "cages" if text.contains('=') || !is_set(text.as_bytes()) => (cages, &mut places.cages),
            _ if text.len() < 16 => return false,
            _ if regions.is_empty() && is_region_map(&text) && cells(&text) == cells(puzzle) => {
                (regions, &mut places.regions)
            }
            _ => {
                self.others.push((name, text));
                return false;
            }
        };
        *place = true;
        let is_taken = part.is_empty();
        if is_taken && is_set(text.as_bytes()) {
            *part = text;
        }
        is_taken
    }
}

/// Whether a value only says that there are such things, or how many.
fn is_flag(text: &str) -> bool {
    is_set(text.as_bytes()) && text.len() < 5
}

/// The rules that a record lists.
pub fn parse_rules(text: &str) -> Result<RuleList, VariantError> {
    RuleList::read(text, PLAIN_WORDS)
}

/// Whether a text is patches of about equal size, unlike the digits of any board.
pub fn is_region_map(text: &str) -> bool {
    let Cells(map) = Cells::of(text, |_| true);
    let Some(size) = side_of(map.len()) else { return false };
    let mut counts = [0; 256];
    map.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    let is_joined = |pair: [u8; 2]| pair[0] == pair[1] && pair[0] != b'0';
    let joints =
        |step: usize| map.iter().zip(&map[step..]).filter(|(a, b)| is_joined([**a, **b])).count();
    let is_patch = |&symbol: &u8| size.abs_diff(counts[usize::from(symbol)]) <= size / 3;
    map.iter().all(|it| it.is_ascii_alphanumeric() || !it.is_ascii())
        && map.iter().all(is_patch)
        && 2 * (joints(1) + joints(size)) >= map.len()
        // The numbers of the cells' rows, or of their columns, are stripes.
        && joints(1).min(joints(size)) > 0
}
