//! The marks between neighbours, and what their lack means.

use foldhash::HashSet;

use super::entry::{GridPlace, KeyEntry};
use super::{Items, JsonPuzzle, Result, Unreadable, is_set, plain};
use crate::variant::constraint::pair_key;
use crate::variant::error::Word;

/// What a white dot and a black dot mean, unless they have a value.
const USUAL_DIFFERENCE: usize = 1;
const USUAL_RATIO: usize = 2;

/// The start of an item of this `kind`, whose pairs of digits must pass a test.
pub fn pairs(kind: &str, name: &str, size: usize, allows: impl Fn(usize, usize) -> bool) -> String {
    format!("{kind}~{}~_{name}", pair_key(size, allows))
}

pub fn difference(entry: KeyEntry, to: &mut Items) -> Result {
    let head = match entry.value()?.unwrap_or(USUAL_DIFFERENCE) {
        USUAL_DIFFERENCE => "WhiteDot".into(),
        by => pairs("Pair", &format!("difference%20{by}"), entry.size, |a, b| a.abs_diff(b) == by),
    };
    edge(entry).map(|cells| to.add(&head, cells))
}

pub fn ratio(entry: KeyEntry, to: &mut Items) -> Result {
    let head = match entry.value()?.unwrap_or(USUAL_RATIO) {
        USUAL_RATIO => "BlackDot".into(),
        by => pairs("Pair", &format!("ratio%20{by}"), entry.size, |a, b| has_ratio(a, b, by)),
    };
    edge(entry).map(|cells| to.add(&head, cells))
}

pub fn xv(entry: KeyEntry, to: &mut Items) -> Result {
    match plain(entry.get("value")).to_uppercase().as_str() {
        "" => Ok(()),
        letter @ ("X" | "V") => edge(entry).map(|cells| to.add(letter, cells)),
        other => Err(entry.unknown(other)),
    }
}

/// Adds what `nonconsecutive` and `negative` say of the neighbours without a mark.
pub fn translate_lacking(puzzle: &JsonPuzzle, to: &mut Items) -> Result {
    let (negative, mut bans_ratios) = (puzzle.get("negative"), false);
    let names = negative.as_array().map_or(std::slice::from_ref(negative), Vec::as_slice);
    for name in names.iter().filter(|name| is_set(name)).map(plain) {
        match name.as_str() {
            "xv" => to.add("StrictXV", []),
            "ratio" => bans_ratios = true,
            _ => return Err(Unreadable::Unknown { key: "negative", found: Word::new(&name) }),
        }
    }
    let bans_consecutive = puzzle.flag("nonconsecutive")?;
    let (differences, ratios) = (puzzle.entries("difference")?, puzzle.entries("ratio")?);
    let values = |dots: &[KeyEntry], usual| -> Result<HashSet<_>> {
        dots.iter().map(|dot| Ok(dot.value()?.unwrap_or(usual))).collect()
    };
    // The ban covers each ratio that one of the puzzle's dots has.
    let mut banned = values(&ratios, USUAL_RATIO)?;
    banned.extend(ratios.is_empty().then_some(USUAL_RATIO));
    let are_usual = banned.iter().all(|&it| it == USUAL_RATIO)
        && values(&differences, USUAL_DIFFERENCE)?.iter().all(|&it| it == USUAL_DIFFERENCE);
    let dotted: HashSet<_> =
        differences.into_iter().chain(ratios).map(edge).collect::<Result<_>>()?;

    let size = puzzle.size;
    let mut add_undotted = |head: String| {
        let edges =
            GridPlace::all(size).flat_map(|cell| cell.neighbours(size).map(move |it| [cell, it]));
        let undotted = edges.filter(|edge| edge[0] < edge[1] && !dotted.contains(edge));
        undotted.for_each(|edge| to.add(&head, edge));
    };
    if bans_consecutive && bans_ratios && are_usual {
        to.add("StrictKropki", []);
    } else if bans_consecutive && !bans_ratios && dotted.is_empty() {
        to.add("AntiConsecutive", []);
    } else {
        if bans_consecutive {
            add_undotted(pairs("Pair", "not%20consecutive", size, |a, b| a.abs_diff(b) != 1));
        }
        if bans_ratios {
            let lacks = |a, b| !banned.iter().any(|&ratio| has_ratio(a, b, ratio));
            add_undotted(pairs("Pair", "no%20ratio", size, lacks));
        }
    }
    Ok(())
}

/// The two cells of a mark, in reading order.
fn edge(entry: KeyEntry) -> Result<[GridPlace; 2]> {
    match entry.cells("cells")?[..] {
        [a, b] if a.neighbours(entry.size).any(|it| it == b) => Ok([a.min(b), a.max(b)]),
        _ => Err(entry.fault("a mark that is not between two neighbours")),
    }
}

fn has_ratio(a: usize, b: usize, ratio: usize) -> bool {
    a.min(b).checked_mul(ratio) == Some(a.max(b))
}
