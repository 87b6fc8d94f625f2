//! The rules that follow a puzzle on its line: Andoku's `givens|regions|X`, and our own
//! `givens|regions|rules|cages|box|symbols|constraints`.

use super::own_rules::OwnRules;
use crate::input::board::{is_region_map, words};
use crate::input::plan::{Role, RuleNames};
use crate::rows::Column;

const MOST_PARTS: usize = Column::ON_A_LINE.len();

/// Takes the suffix off a normalized line, if it has one, and adds it to `rules`.
pub fn take_suffix<'a>(text: &'a str, rules: &mut OwnRules) -> &'a str {
    let Some((puzzle, parts)) = split(text) else { return text };
    for (role, part) in Column::ON_A_LINE.into_iter().map(|it| Role::of(it.name())).zip(parts) {
        let andoku = match part.as_bytes() {
            b"H" | b"h" => "windoku",
            b"C" | b"c" => "disjoint",
            b"P" | b"p" => "percent",
            _ => part,
        };
        rules.add(role, "", if role == Role::Rules { andoku } else { part });
    }
    puzzle
}

fn split(text: &str) -> Option<(&str, Vec<&str>)> {
    let mut bars = text.match_indices('|').map(|(at, _)| at).take(2);
    let end = bars.find(|&at| text[..at].rsplit('|').next().is_some_and(|it| it.len() >= 12))?;
    let (puzzle, suffix) = (&text[..end], text[end + 1..].split(" #").next()?);
    let parts = Vec::from_iter(suffix.split('|').take(MOST_PARTS + 1).map(str::trim));
    let cells = words::of(puzzle).map(str::len).max()?.max(words::of(puzzle).count());
    let (map, rest) = (parts[0].as_bytes(), &parts[1..]);
    let has_patches = !map.contains(&b'.') && is_region_map(map, (cells + cells / 8).isqrt());
    // Regions need not be connected, so what follows a map may be all that shows it to be one.
    let is_letter = |tag: &str| tag.len() < 2 && !tag.contains(char::is_numeric);
    let has_tag = rest.first().is_some_and(|it| is_letter(it) || !RuleNames::among(it).is_empty());
    let is_tagged = has_tag && map.len() == cells && map.windows(2).any(|it| it[0] == it[1]);
    // The regions may be the rows or the columns.
    let joints = |step| map.iter().zip(map.iter().skip(step)).filter(|(a, b)| a == b).count();
    let has_stripes = [1, cells.isqrt()].map(joints).contains(&(cells - cells.isqrt()));
    let is_striped = has_stripes && map.len() == cells && map.first() != map.last();
    let is_map = 3 * map.len() >= cells && map.len() > 5 && has_patches || is_tagged || is_striped;
    let is_suffix = is_map || map.is_empty() && rest.iter().any(|part| !part.is_empty());
    let is_line = parts.len() <= MOST_PARTS && cells >= 12 && !text.trim().contains('\n');
    (is_suffix && is_line).then_some((puzzle, parts))
}
