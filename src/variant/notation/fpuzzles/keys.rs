//! The keys that state rules, and what each is in a constraint string.

use std::iter::{successors, zip};

use foldhash::HashSet;

use self::KeyForm::*;
use super::entry::{GridPlace, KeyEntry};
use super::{Items, JsonPuzzle, Result, dots, plain};

/// What stands under a key. A string is the start of the items that it makes.
#[derive(Clone, Copy)]
pub enum KeyForm {
    /// `true`.
    Flag(&'static str),
    /// Entries with `lines`, each of which is an item.
    Lines(&'static str),
    /// Entries with these fields.
    Each(&'static [&'static str], fn(KeyEntry, &mut Items) -> Result),
    /// Entries with a `cell`, and whether that is greater than its neighbours or else less.
    Extreme { is_greater: bool },
}

const WITH_CELLS: &[&str] = &["cells", "value"];
const OUTSIDE: &[&str] = &["cell", "value"];

pub const RULES: [(&str, KeyForm); 34] = [
    ("diagonal+", Flag("Diagonal~1")),
    ("diagonal-", Flag("Diagonal~-1")),
    ("antiknight", Flag("AntiKnight")),
    ("antiking", Flag("AntiKing")),
    ("disjointgroups", Flag("DisjointSets")),
    ("thermometer", Lines("Thermo")),
    ("doublearrow", Lines("DoubleArrow")),
    ("renban", Lines("Renban")),
    ("palindrome", Lines("Palindrome")),
    ("betweenline", Lines("Between")),
    ("regionsumline", Lines("RegionSumLine")),
    ("zipperline", Lines("Zipper")),
    ("modularline", Lines("Modular~3")),
    ("entropicline", Lines("Entropic")),
    ("slowthermometer", Each(&["lines"], slow_thermometer)),
    ("nabner", Each(&["lines"], nabner)),
    ("whispers", Each(&["lines", "value"], whisper)),
    ("lockout", Each(&["lines"], lockout)),
    ("arrow", Each(&["lines", "cells"], arrow)),
    ("killercage", Each(WITH_CELLS, cage)),
    ("extraregion", Each(&["cells"], extra_region)),
    ("clone", Each(&["cells", "cloneCells"], clone)),
    ("odd", Each(&["cell"], |it, to| every_other(it, 1, to))),
    ("even", Each(&["cell"], |it, to| every_other(it, 2, to))),
    ("difference", Each(WITH_CELLS, dots::difference)),
    ("ratio", Each(WITH_CELLS, dots::ratio)),
    ("xv", Each(WITH_CELLS, dots::xv)),
    ("maximum", Extreme { is_greater: true }),
    ("minimum", Extreme { is_greater: false }),
    ("quadruple", Each(&["cells", "values"], quadruple)),
    ("littlekillersum", Each(&["cell", "cells", "direction", "value"], little_killer)),
    ("sandwichsum", Each(OUTSIDE, sandwich)),
    ("xsum", Each(OUTSIDE, |it, to| from_edge(it, "XSum", to))),
    ("skyscraper", Each(OUTSIDE, |it, to| from_edge(it, "Skyscraper", to))),
];

pub fn translate(puzzle: &JsonPuzzle, to: &mut Items) -> Result {
    for (key, form) in RULES {
        let entries = |fields| {
            let all = puzzle.entries(key)?;
            all.iter().try_for_each(|entry| entry.has_only(fields)).map(|()| all)
        };
        match form {
            Flag(item) if puzzle.flag(key)? => to.add(item, []),
            Flag(_) => {}
            Lines(head) => {
                entries(&["lines"])?.into_iter().try_for_each(|it| lines(it, head, to))?
            }
            Each(fields, add) => entries(fields)?.into_iter().try_for_each(|it| add(it, to))?,
            Extreme { is_greater } => extremes(&entries(&["cell"])?, is_greater, to)?,
        }
    }
    Ok(())
}

fn lines(entry: KeyEntry, head: &str, to: &mut Items) -> Result {
    entry.lines().map(|lines| lines.into_iter().for_each(|line| to.add(head, line)))
}

fn slow_thermometer(entry: KeyEntry, to: &mut Items) -> Result {
    lines(entry, &dots::pairs("Pair", "slow%20thermometer", entry.size, |a, b| a <= b), to)
}

fn nabner(entry: KeyEntry, to: &mut Items) -> Result {
    lines(entry, &dots::pairs("PairX", "nabner", entry.size, |a, b| a.abs_diff(b) >= 2), to)
}

fn whisper(entry: KeyEntry, to: &mut Items) -> Result {
    let least = entry.value()?.unwrap_or(entry.size.div_ceil(2));
    lines(entry, &format!("Whisper~{least}"), to)
}

fn lockout(entry: KeyEntry, to: &mut Items) -> Result {
    match entry.size {
        9 => lines(entry, "Lockout~4", to),
        _ => Err(entry.fault("lines whose least difference is known only on a 9x9 board")),
    }
}

/// Each line starts in the bulb, and adds up to it by itself.
fn arrow(entry: KeyEntry, to: &mut Items) -> Result {
    let bulb = entry.cells("cells")?;
    let head = match bulb.len() {
        1 => "Arrow".into(),
        cells @ (2 | 3) => format!("PillArrow~{cells}"),
        _ => return Err(entry.fault("a bulb that is not one to three cells")),
    };
    for line in entry.lines()?.iter().filter(|line| line.len() > 1) {
        to.add(&head, bulb.iter().chain(&line[1..]).copied());
    }
    Ok(())
}

fn cage(entry: KeyEntry, to: &mut Items) -> Result {
    to.add(&format!("Cage~{}", entry.value()?.unwrap_or(0)), entry.cells("cells")?);
    Ok(())
}

fn extra_region(entry: KeyEntry, to: &mut Items) -> Result {
    entry.cells("cells").map(|cells| to.add("AllDifferent", cells))
}

fn clone(entry: KeyEntry, to: &mut Items) -> Result {
    let (cells, clones) = (entry.cells("cells")?, entry.cells("cloneCells")?);
    if cells.len() != clones.len() {
        return Err(entry.fault("a clone with more or fewer cells than its original"));
    }
    zip(cells, clones).filter(|(a, b)| a != b).for_each(|(a, b)| to.add("SameValues~2", [a, b]));
    Ok(())
}

fn every_other(entry: KeyEntry, first: usize, to: &mut Items) -> Result {
    entry.cell().map(|cell| to.allow(cell, (first..=entry.size).step_by(2)))
}

/// Two neighbours with the same mark are not compared.
fn extremes(entries: &[KeyEntry], is_greater: bool, to: &mut Items) -> Result {
    let marked: HashSet<_> = entries.iter().map(|it| it.cell()).collect::<Result<_>>()?;
    for entry in entries {
        let cell = entry.cell()?;
        for other in cell.neighbours(entry.size).filter(|other| !marked.contains(other)) {
            to.add("GreaterThan", if is_greater { [cell, other] } else { [other, cell] });
        }
    }
    Ok(())
}

fn quadruple(entry: KeyEntry, to: &mut Items) -> Result {
    let (mut cells, digits) = (entry.cells("cells")?, entry.numbers("values")?);
    cells.sort_unstable();
    let block =
        |first: GridPlace| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|by| first.step(by, entry.size));
    let is_block = |first: &&GridPlace| cells.iter().copied().map(Some).eq(block(**first));
    let first =
        cells.first().filter(is_block).ok_or(entry.fault("cells that do not form a 2x2 block"))?;
    let listed = String::from_iter(digits.iter().map(|digit| format!("~{digit}")));
    match digits[..] {
        [] => Ok(()),
        _ => to.add_clue(entry, format!("Quad~{first}"), format!("Quad~{first}{listed}")),
    }
}

fn little_killer(entry: KeyEntry, to: &mut Items) -> Result {
    let Some(total) = entry.value()? else { return Ok(()) };
    let by @ (down, across) = match plain(entry.get("direction")).as_str() {
        "UL" => (-1, -1),
        "UR" => (-1, 1),
        "DL" => (1, -1),
        "DR" => (1, 1),
        other => return Err(entry.unknown(other)),
    };
    let next = |cell: &GridPlace| cell.step(by, entry.size);
    let mut cells = Vec::from_iter(successors(next(&entry.outer_cell()?), next));
    cells.sort_unstable();
    let (kind, start) = match cells[..] {
        [] => return Err(entry.fault("a clue that points away from the grid")),
        [corner] => ("Sum", corner),
        // A string names the end from which its diagonals run clockwise.
        [top, ..] if down == across && top.column == 1 || down != across && top.row == 1 => {
            ("LittleKiller", top)
        }
        [.., bottom] => ("LittleKiller", bottom),
    };
    to.add_clue(entry, format!("{kind}~{start}"), format!("{kind}~{total}~{start}"))
}

fn sandwich(entry: KeyEntry, to: &mut Items) -> Result {
    let (line, _) = line_of(entry)?;
    let Some(total) = entry.value()? else { return Ok(()) };
    to.add_clue(entry, format!("Sandwich~{line}"), format!("Sandwich~{total}~{line}"))
}

fn from_edge(entry: KeyEntry, kind: &str, to: &mut Items) -> Result {
    let (line, is_near) = line_of(entry)?;
    let Some(clue) = entry.value()? else { return Ok(()) };
    let place = format!("{kind}~{line}{}", if is_near { "" } else { "~" });
    to.add_clue(entry, place.clone(), format!("{place}~{clue}"))
}

/// The row or the column of a clue, and whether it stands at the left or at the top.
fn line_of(entry: KeyEntry) -> Result<(String, bool)> {
    let (GridPlace { row, column }, lines) = (entry.outer_cell()?, 1..=entry.size);
    match (lines.contains(&row), lines.contains(&column)) {
        (true, _) => Ok((format!("R{row}"), column == 0)),
        (_, true) => Ok((format!("C{column}"), row == 0)),
        _ => Err(entry.fault("a clue in a corner")),
    }
}
