//! The keys that state rules, and what each is in a constraint string.

use std::iter::{successors, zip};

use foldhash::{HashMap, HashSet};

use self::Form::*;
use super::entry::{Cell, Entry};
use super::{Items, Puzzle, Result, dots, plain};

/// What stands under a key. A string is the start of the items that it makes.
#[derive(Clone, Copy)]
pub enum Form {
    /// `true`.
    Flag(&'static str),
    /// Entries with `lines`, each of which is an item.
    Lines(&'static str),
    /// The same, with a test that each digit and the next must pass.
    Steps(&'static str, fn(usize, usize) -> bool),
    /// The same for every two digits of a line.
    Group(&'static str, fn(usize, usize) -> bool),
    /// Entries with these fields.
    Each(&'static [&'static str], fn(Entry, &mut Items) -> Result),
    /// The same for clues, of which a string can have only one in each place.
    Clues(&'static [&'static str], fn(Entry) -> Result<Option<Clue>>),
    /// Entries with a `cell`, and whether that is greater than its neighbours or else less.
    Extreme { is_greater: bool },
}

const WITH_CELLS: &[&str] = &["cells", "value"];
const OUTSIDE: &[&str] = &["cell", "value"];

pub const RULES: [(&str, Form); 34] = [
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
    ("slowthermometer", Steps("slow%20thermometer", |a, b| a <= b)),
    ("nabner", Group("nabner", |a, b| a.abs_diff(b) >= 2)),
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
    ("quadruple", Clues(&["cells", "values"], quadruple)),
    ("littlekillersum", Clues(&["cell", "cells", "direction", "value"], little_killer)),
    ("sandwichsum", Clues(OUTSIDE, sandwich)),
    ("xsum", Clues(OUTSIDE, |it| from_edge(it, "XSum"))),
    ("skyscraper", Clues(OUTSIDE, |it| from_edge(it, "Skyscraper"))),
];

pub struct Clue {
    place: String,
    item: String,
}

pub fn translate(puzzle: &Puzzle, to: &mut Items) -> Result {
    for (key, form) in RULES {
        let entries = |fields| {
            let all = puzzle.entries(key)?;
            all.iter().try_for_each(|entry| entry.has_only(fields)).map(|()| all)
        };
        let mut add_lines =
            |head: &str| entries(&["lines"])?.into_iter().try_for_each(|it| lines(it, head, to));
        match form {
            Flag(item) if puzzle.flag(key)? => to.add(item, []),
            Flag(_) => {}
            Lines(head) => add_lines(head)?,
            Steps(name, allows) => add_lines(&dots::pairs("Pair", name, puzzle.size, allows))?,
            Group(name, allows) => add_lines(&dots::pairs("PairX", name, puzzle.size, allows))?,
            Each(fields, add) => entries(fields)?.into_iter().try_for_each(|it| add(it, to))?,
            Clues(fields, read) => clues(&entries(fields)?, read, to)?,
            Extreme { is_greater } => extremes(&entries(&["cell"])?, is_greater, to)?,
        }
    }
    Ok(())
}

fn lines(entry: Entry, head: &str, to: &mut Items) -> Result {
    entry.lines().map(|lines| lines.into_iter().for_each(|line| to.add(head, line)))
}

fn whisper(entry: Entry, to: &mut Items) -> Result {
    let least = entry.value()?.unwrap_or(entry.size.div_ceil(2));
    lines(entry, &format!("Whisper~{least}"), to)
}

fn lockout(entry: Entry, to: &mut Items) -> Result {
    match entry.size {
        9 => lines(entry, "Lockout~4", to),
        _ => Err(entry.fault("no stated difference, and a usual one only on a 9x9 board")),
    }
}

/// Each line starts in the bulb, and adds up to it by itself.
fn arrow(entry: Entry, to: &mut Items) -> Result {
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

fn cage(entry: Entry, to: &mut Items) -> Result {
    to.add(&format!("Cage~{}", entry.value()?.unwrap_or(0)), entry.cells("cells")?);
    Ok(())
}

fn extra_region(entry: Entry, to: &mut Items) -> Result {
    entry.cells("cells").map(|cells| to.add("AllDifferent", cells))
}

fn clone(entry: Entry, to: &mut Items) -> Result {
    let (cells, clones) = (entry.cells("cells")?, entry.cells("cloneCells")?);
    if cells.len() != clones.len() {
        return Err(entry.fault("a clone with more or fewer cells than its original"));
    }
    zip(cells, clones).filter(|(a, b)| a != b).for_each(|(a, b)| to.add("SameValues~2", [a, b]));
    Ok(())
}

fn every_other(entry: Entry, first: usize, to: &mut Items) -> Result {
    entry.cell().map(|cell| to.allow(cell, (first..=entry.size).step_by(2)))
}

/// Two neighbours with the same mark are not compared.
fn extremes(entries: &[Entry], is_greater: bool, to: &mut Items) -> Result {
    let marked: HashSet<_> = entries.iter().map(|it| it.cell()).collect::<Result<_>>()?;
    for entry in entries {
        let cell = entry.cell()?;
        for other in cell.neighbours(entry.size).filter(|other| !marked.contains(other)) {
            to.add("GreaterThan", if is_greater { [cell, other] } else { [other, cell] });
        }
    }
    Ok(())
}

/// In a string, a second clue would replace the first. Here both bind.
fn clues(entries: &[Entry], read: fn(Entry) -> Result<Option<Clue>>, to: &mut Items) -> Result {
    let mut items = HashMap::default();
    for &entry in entries {
        let Some(Clue { place, item }) = read(entry)? else { continue };
        to.add(&item, []);
        if items.insert(place, item.clone()).is_some_and(|earlier| earlier != item) {
            return Err(entry.fault("two different clues for the same cells"));
        }
    }
    Ok(())
}

fn quadruple(entry: Entry) -> Result<Option<Clue>> {
    let (mut cells, digits) = (entry.cells("cells")?, entry.numbers("values")?);
    cells.sort_unstable();
    let block = |first: Cell| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|by| first.step(by, entry.size));
    let is_block = |first: &&Cell| cells.iter().copied().map(Some).eq(block(**first));
    let first = cells.first().filter(is_block).ok_or(entry.fault("cells that are no 2x2 block"))?;
    let listed = String::from_iter(digits.iter().map(|digit| format!("~{digit}")));
    let clue = Clue { place: first.to_string(), item: format!("Quad~{first}{listed}") };
    Ok((!digits.is_empty()).then_some(clue))
}

fn little_killer(entry: Entry) -> Result<Option<Clue>> {
    let Some(total) = entry.value()? else { return Ok(None) };
    let by @ (down, across) = match plain(entry.get("direction")).as_str() {
        "UL" => (-1, -1),
        "UR" => (-1, 1),
        "DL" => (1, -1),
        "DR" => (1, 1),
        other => return Err(entry.unknown(other)),
    };
    let next = |cell: &Cell| cell.step(by, entry.size);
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
    Ok(Some(Clue { place: format!("{kind}~{start}"), item: format!("{kind}~{total}~{start}") }))
}

fn sandwich(entry: Entry) -> Result<Option<Clue>> {
    let (line, _) = line_of(entry)?;
    Ok(entry.value()?.map(|total| Clue { item: format!("Sandwich~{total}~{line}"), place: line }))
}

fn from_edge(entry: Entry, kind: &str) -> Result<Option<Clue>> {
    let (line, is_near) = line_of(entry)?;
    let place = format!("{line}{}", if is_near { "" } else { "~" });
    Ok(entry.value()?.map(|clue| Clue { item: format!("{kind}~{place}~{clue}"), place }))
}

/// The row or the column of a clue, and whether it stands at the left or at the top.
fn line_of(entry: Entry) -> Result<(String, bool)> {
    let (Cell { row, column }, lines) = (entry.outer_cell()?, 1..=entry.size);
    match (lines.contains(&row), lines.contains(&column)) {
        (true, _) => Ok((format!("R{row}"), column == 0)),
        (_, true) => Ok((format!("C{column}"), row == 0)),
        _ => Err(entry.fault("a clue in a corner")),
    }
}
