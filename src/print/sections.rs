//! The order of the sections of a book.

use std::collections::BTreeMap;

use super::Card;
use super::entry::BookEntry;

/// What publishers call their levels, easiest first.
#[rustfmt::skip]
const USUAL_NAMES: [&str; 24] = [
    "beginner", "novice", "very easy", "simple", "gentle", "easy", "mild", "moderate", "normal",
    "medium", "intermediate", "tricky", "challenging", "hard", "difficult", "tough", "very hard",
    "expert", "master", "fiendish", "diabolical", "evil", "extreme", "insane",
];

/// Sorts by size and kind, with classic puzzles first, and then from the easiest level up.
pub fn sort(entries: &mut [BookEntry]) {
    let ranks = ranks(entries);
    entries.sort_by_cached_key(|entry| {
        (entry.kind.clone().map(|kind| (entry.card.size(), kind)), ranks.get(&entry.level).copied())
    });
}

/// The place of each level. Numbers and the usual names have their own order. Where there are other
/// names, what counts is how hard their puzzles are on average.
fn ranks(entries: &[BookEntry]) -> BTreeMap<String, usize> {
    let mut levels = BTreeMap::<_, Vec<_>>::new();
    entries.iter().for_each(|entry| levels.entry(&entry.level).or_default().push(entry.card));
    let names = Vec::from_iter(levels.values().map(|cards| {
        cards[0].own_level.as_deref().unwrap_or(cards[0].level().name()).to_lowercase()
    }));
    let by = |value: fn(&str) -> Option<f64>| {
        names.iter().map(|it| value(it)).collect::<Option<Vec<_>>>()
    };
    let usual = |name: &str| {
        let name = name.replace(['-', '_'], " ");
        USUAL_NAMES.iter().position(|&it| it == name).map(|place| place as f64)
    };
    let values = by(|name| name.parse().ok()).or_else(|| by(usual)).unwrap_or_else(|| {
        let total = |cards: &[&Card]| cards.iter().map(|it| it.level() as usize).sum::<usize>();
        levels.values().map(|cards| total(cards) as f64 / cards.len() as f64).collect()
    });
    let mut order = Vec::from_iter(values.into_iter().zip(levels.into_keys()));
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    order.into_iter().map(|it| it.1.clone()).zip(0..).collect()
}
