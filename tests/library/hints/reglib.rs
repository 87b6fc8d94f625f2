//! HoDoKu's regression library: positions with a step that must be among those found.

use std::collections::BTreeSet;

use ninefold::{Candidate, Game, Grid, Step, Technique, Techniques};

use super::candidate;
use crate::samples::shared_lines;

/// Each code, our names for it, and how many cases it has.
const CODES: [(&str, &str, usize); 42] = [
    ("0000", "last-cell", 37),
    ("0002", "hidden-single", 36),
    ("0003", "naked-single", 35),
    ("0100", "pointing", 36),
    ("0101", "claiming", 36),
    ("0200", "naked-pair,block-pair", 27),
    ("0201", "naked-triple", 27),
    ("0202", "naked-quad", 11),
    ("0210", "hidden-pair", 27),
    ("0211", "hidden-triple", 27),
    ("0212", "hidden-quad", 17),
    ("0300", "x-wing", 11),
    ("0301", "swordfish", 11),
    ("0302", "jellyfish", 12),
    ("0310", "finned-x-wing", 10),
    ("0311", "finned-swordfish", 11),
    ("03111", "finned-swordfish", 3),
    ("0312", "finned-jellyfish", 10),
    ("03121", "finned-jellyfish", 4),
    ("0320", "sashimi-x-wing", 9),
    ("0321", "sashimi-swordfish", 9),
    ("03211", "sashimi-swordfish", 8),
    ("0322", "sashimi-jellyfish", 7),
    ("03221", "sashimi-jellyfish", 2),
    ("0400", "skyscraper", 10),
    ("0401", "two-string-kite", 12),
    ("0402", "empty-rectangle", 11),
    ("0402-1", "empty-rectangle", 7),
    ("0500", "simple-colouring", 7),
    ("0501", "simple-colouring", 3),
    ("0606-1", "hidden-rectangle", 12),
    ("0606-2", "hidden-rectangle", 10),
    ("0606-x", "hidden-rectangle", 1),
    ("0610", "bivalue-universal-grave", 12),
    ("0610-x", "bivalue-universal-grave", 3),
    ("0702", "xy-chain", 23),
    ("0800", "xy-wing", 9),
    ("0801", "xyz-wing", 16),
    ("0803", "w-wing", 14),
    ("0901-1", "als-xz", 8),
    ("0901-2", "als-xz", 9),
    ("1101", "sue-de-coq", 30),
];

type Set = BTreeSet<Candidate>;

/// `436 257` is 4 in r3c6 and 2 in r5c7.
fn candidates(list: &str) -> Set {
    let figures =
        list.split_whitespace().map(|item| item.bytes().map(|byte| byte - b'0').collect());
    figures.map(|it: Vec<u8>| candidate(it[1].into(), it[2].into(), it[0])).collect()
}

fn holds(line: &str, allowed: Techniques) -> bool {
    let fields: Vec<_> = line.split(':').chain([""]).collect();
    let grid: Grid = fields[3].replace('+', "").parse().unwrap();
    let mut marks = Game::new(&grid).candidates();
    for Candidate { cell, digit } in candidates(fields[4]) {
        marks[cell] = marks[cell].without(digit);
    }
    let game = Game::new(&grid).allowing(allowed).noted(&marks);
    assert_eq!(game.mistakes(), [], "{line}");
    let steps = game.all_hints();
    let (eliminations, placements) = (candidates(fields[5]), candidates(fields[6]));
    if fields[1].ends_with("-x") {
        steps.is_empty()
    } else if allowed == Technique::XyChain.into() {
        eliminations.is_subset(&steps.iter().flat_map(|step| step.eliminations()).collect())
    } else if fields[1].starts_with("03") && fields[1].len() == 5 {
        // A Siamese fish is two finned ones.
        let both = |a: &Step, b: &Step| a.eliminations().chain(b.eliminations()).collect::<Set>();
        steps.iter().any(|a| steps.iter().any(|b| both(a, b) == eliminations))
    } else {
        steps.iter().any(|step| {
            step.eliminations().collect::<Set>() == eliminations
                && step.placements().collect::<Set>() == placements
        })
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_expected_step_is_among_the_instances() {
    let library = shared_lines("techniques/reglib-1.3.txt");
    let mut failures = Vec::new();
    for (code, names, count) in CODES {
        let prefix = format!(":{code}:");
        let cases: Vec<_> = library.iter().filter(|line| line.starts_with(&prefix)).collect();
        assert_eq!(cases.len(), count, "{code}");
        failures.extend(cases.into_iter().filter(|line| !holds(line, names.parse().unwrap())));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
