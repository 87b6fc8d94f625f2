//! Links, the JSON of f-puzzles, JSudoku killers and cages as objects, each against the constraint
//! string that says the same.

use std::collections::HashMap;

use ninefold::internal::Random;
use ninefold::{Rules, Variant, VariantSolver};
use serde_json::{Value, json};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// What lz-string's `compressToBase64` makes of a text.
fn pack(text: &str) -> String {
    let (units, mut bits) = (Vec::from_iter(text.encode_utf16()), Vec::new());
    let mut write = |value: usize, width: u32| bits.extend((0..width).map(|at| value >> at & 1));
    // A phrase is known by the code of all but its last character, and that character.
    let (mut codes, mut last, mut at) = (HashMap::new(), None, 0);
    let width = |codes: &HashMap<_, _>| (codes.len() + 3).ilog2() + 1;
    while let Some(&first) = units.get(at) {
        let (width, is_new) = (width(&codes), !codes.contains_key(&(0, first)));
        for start in is_new.then_some(0).into_iter().chain(last) {
            codes.insert((start, first), codes.len() + 3);
        }
        let mut code = codes[&(0, first)];
        at += 1;
        if is_new {
            write((first > 255).into(), width);
            write(first.into(), if first > 255 { 16 } else { 8 });
        } else {
            while let Some(&longer) = units.get(at).and_then(|&unit| codes.get(&(code, unit))) {
                (code, at) = (longer, at + 1);
            }
            write(code, width);
        }
        last = Some(code);
    }
    write(2, width(&codes));
    let sextet = |six: &[usize]| (0..6).fold(0, |all, at| 2 * all + six.get(at).unwrap_or(&0));
    bits.chunks(6).map(|six| char::from(BASE64[sextet(six)])).collect()
}

/// An empty board of f-puzzles, with further `members`.
fn board(size: usize, mut members: Value) -> Value {
    members["size"] = size.into();
    members["grid"] = json!(vec![vec![json!({}); size]; size]);
    members
}

fn link(puzzle: &Value) -> String {
    format!("https://www.f-puzzles.com/?load={}", pack(&puzzle.to_string()))
}

#[track_caller]
fn read(text: &str) -> Variant {
    text.parse().unwrap()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = text.parse::<Variant>().expect_err(cause).to_string();
    assert!(error.contains(cause), "{cause:?} is not in: {error}");
}

/// The members of a 9x9 puzzle, and the same as a string.
fn equivalents() -> Vec<(Value, &'static str)> {
    let line = json!([{ "lines": [["R1C1", "R1C2", "R2C3"]] }]);
    let clue = |cell, value| json!({ "cell": cell, "value": value });
    let killer = |cell, to| json!([{ "cell": cell, "direction": to, "value": "9" }]);
    let edge = |value| json!([{ "cells": ["R2C1", "R1C1"], "value": value }]);
    vec![
        (json!({ "diagonal+": true, "antiking": false }), ".Diagonal~1"),
        (json!({ "diagonal-": true, "antiknight": true }), ".Diagonal~-1.AntiKnight"),
        (json!({ "disjointgroups": true, "antiking": true }), ".DisjointSets.AntiKing"),
        (json!({ "nonconsecutive": true, "negative": ["xv"] }), ".AntiConsecutive.StrictXV"),
        (json!({ "nonconsecutive": true, "negative": ["ratio"] }), ".StrictKropki"),
        (json!({ "thermometer": line }), ".Thermo~R1C1~R1C2~R2C3"),
        (json!({ "doublearrow": line }), ".DoubleArrow~R1C1~R1C2~R2C3"),
        (json!({ "renban": line }), ".Renban~R1C1~R1C2~R2C3"),
        (json!({ "palindrome": line }), ".Palindrome~R1C1~R1C2~R2C3"),
        (json!({ "betweenline": line }), ".Between~R1C1~R1C2~R2C3"),
        (json!({ "lockout": line }), ".Lockout~4~R1C1~R1C2~R2C3"),
        (json!({ "regionsumline": line }), ".RegionSumLine~R1C1~R1C2~R2C3"),
        (json!({ "zipperline": line }), ".Zipper~R1C1~R1C2~R2C3"),
        (json!({ "modularline": line }), ".Modular~3~R1C1~R1C2~R2C3"),
        (json!({ "entropicline": line }), ".Entropic~R1C1~R1C2~R2C3"),
        (json!({ "whispers": line }), ".Whisper~5~R1C1~R1C2~R2C3"),
        (
            json!({ "whispers": [{ "lines": [["R1C1", "R1C2"]], "value": "4" }] }),
            ".Whisper~4~R1C1~R1C2",
        ),
        (json!({ "killercage": edge("9"), "extraregion": [] }), ".Cage~9~R2C1~R1C1"),
        (json!({ "killercage": edge("") }), ".Cage~0~R2C1~R1C1"),
        (json!({ "extraregion": edge("") }), ".AllDifferent~R2C1~R1C1"),
        (
            json!({ "difference": edge(""), "ratio": edge("2") }),
            ".WhiteDot~R1C1~R2C1.BlackDot~R1C1~R2C1",
        ),
        (json!({ "xv": edge("v") }), ".V~R1C1~R2C1"),
        (
            json!({ "odd": [{ "cell": "R1C1" }], "even": [{ "cell": "R9C9" }] }),
            ".~R1C1_1_3_5_7_9~R9C9_2_4_6_8",
        ),
        (
            json!({ "arrow": [{ "cells": ["R1C1"], "lines": [["R1C1", "R1C2"], ["R1C1", "R2C1", "R3C1"]] }] }),
            ".Arrow~R1C1~R1C2.Arrow~R1C1~R2C1~R3C1",
        ),
        (
            json!({ "arrow": [{ "cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R1C3", "R1C4"]] }] }),
            ".PillArrow~2~R1C1~R1C2~R1C3~R1C4",
        ),
        (
            json!({ "maximum": [{ "cell": "R1C1" }, { "cell": "R1C2" }], "minimum": [{ "cell": "R9C9" }] }),
            ".GreaterThan~R1C1~R2C1.GreaterThan~R1C2~R1C3~R2C2.GreaterThan~R8C9~R9C8~R9C9",
        ),
        (
            json!({ "clone": [{ "cells": ["R1C1", "R1C2"], "cloneCells": ["R5C5", "R5C6"] }] }),
            ".SameValues~2~R1C1~R5C5.SameValues~2~R1C2~R5C6",
        ),
        (
            json!({ "quadruple": [{ "cells": ["R3C3", "R2C2", "R2C3", "R3C2"], "values": [7, 1] }] }),
            ".Quad~R2C2~1~7",
        ),
        (
            json!({ "sandwichsum": [clue("R0C3", "0"), clue("R4C10", "5"), clue("R5C0", "")] }),
            ".Sandwich~0~C3.Sandwich~5~R4",
        ),
        (json!({ "xsum": [clue("R3C0", "6"), clue("R3C10", "9")] }), ".XSum~R3~6~9"),
        (json!({ "skyscraper": [clue("R10C2", "4")] }), ".Skyscraper~C2~~4"),
        (json!({ "littlekillersum": killer("R6C0", "DR") }), ".LittleKiller~9~R7C1"),
        (json!({ "littlekillersum": killer("R0C6", "DR") }), ".LittleKiller~9~R3C9"),
        (json!({ "littlekillersum": killer("R4C0", "UR") }), ".LittleKiller~9~R1C3"),
        (json!({ "littlekillersum": killer("R6C10", "DL") }), ".LittleKiller~9~R9C7"),
        (json!({ "littlekillersum": killer("R10C2", "UL") }), ".Sum~9~R9C1"),
        (
            json!({ "renban": line, "line": [{ "lines": line[0]["lines"], "isNewConstraint": true }] }),
            ".Renban~R1C1~R1C2~R2C3",
        ),
        (
            json!({ "title": "Größe ◯", "ruleset": "Normal sudoku rules apply. Renban.", "renban": line }),
            ".Renban~R1C1~R1C2~R2C3",
        ),
    ]
}

#[test]
fn each_key_says_what_its_string_does() {
    for (members, string) in equivalents() {
        let puzzle = board(9, members);
        assert_eq!(read(&puzzle.to_string()), read(string), "{string}");
        assert_eq!(read(&link(&puzzle)), read(string), "{string}");
    }
    let whisper = json!({ "whispers": [{ "lines": [["R10C16", "R9C16"]] }] });
    assert_eq!(read(&link(&board(16, whisper))), read(".Shape~16x16.Whisper~8~RaCg~R9Cg"));
}

/// These keys have no type of their own, so every 4x4 grid is tested against their definitions.
#[test]
fn tables_of_pairs_allow_what_their_keys_do() {
    let solutions = |members| {
        let mut all = Vec::new();
        VariantSolver::new().for_each_solution(&read(&link(&board(4, members))), |it| {
            all.push(it.values().to_vec());
            std::ops::ControlFlow::Continue(())
        });
        all.sort();
        all
    };
    let grids = solutions(json!({}));
    let check = |members: Value, obeys: &dyn Fn(&[u8]) -> bool| {
        let expected = Vec::from_iter(grids.iter().filter(|it| obeys(it)).cloned());
        assert!(!expected.is_empty() && expected.len() < grids.len(), "{members}");
        assert_eq!(solutions(members), expected);
    };
    let line = json!([{ "lines": [["R1C2", "R2C3", "R3C2"]] }]);
    check(json!({ "slowthermometer": line }), &|it| it[1] <= it[6] && it[6] <= it[9]);
    check(json!({ "nabner": [{ "lines": [["R1C2", "R2C3"]] }] }), &|it| it[1].abs_diff(it[6]) >= 2);
    let dot = |value| json!([{ "cells": ["R1C1", "R1C2"], "value": value }]);
    check(json!({ "difference": dot("2") }), &|it| it[0].abs_diff(it[1]) == 2);
    check(json!({ "ratio": dot("3") }), &|it| it[0] * it[1] == 3);

    // Every edge of one grid that has a relation gets a dot, and no other edge may have it.
    let edges = (0..16).flat_map(|a| [(a, a + 1), (a, a + 4)]);
    let edges = Vec::from_iter(edges.filter(|&(a, b)| b < 16 && (b - a == 4 || b % 4 > 0)));
    let name = |cell| format!("R{}C{}", cell / 4 + 1, cell % 4 + 1);
    let check_all_marked = |key: &str, value, mut members: Value, relates: fn(u8, u8) -> bool| {
        let marked =
            |grid: &[u8]| Vec::from_iter(edges.iter().filter(|it| relates(grid[it.0], grid[it.1])));
        let dot = |&&(a, b): &&_| json!({ "cells": [name(a), name(b)], "value": value });
        members[key] = marked(&grids[0]).iter().map(dot).collect();
        check(members, &|it| marked(it) == marked(&grids[0]));
    };
    check_all_marked("difference", "", json!({ "nonconsecutive": true }), |a, b| {
        a.abs_diff(b) == 1
    });
    check_all_marked("ratio", "", json!({ "negative": ["ratio"] }), |a, b| {
        a == 2 * b || b == 2 * a
    });
    check_all_marked("ratio", "4", json!({ "negative": ["ratio"] }), |a, b| a * b == 4);
}

#[test]
fn the_grid_has_givens_candidates_and_regions() {
    let mut puzzle = board(4, json!({}));
    puzzle["grid"][0][0] = json!({ "value": 3, "given": true, "region": 0, "c": "#A8A8A8" });
    puzzle["grid"][0][1] = json!({ "value": 2, "centerPencilMarks": [1, 2] });
    puzzle["grid"][3][3] = json!({ "givenPencilMarks": [4, 1] });
    assert_eq!(read(&link(&puzzle)), read(".Shape~4x4.~R1C1_3~R4C4_1_4"));
    puzzle["grid"][0][2]["region"] = 0.into();
    assert_refused(&link(&puzzle), "a region with more or fewer cells");
    puzzle["grid"][1][1]["region"] = 1.into();
    let string = ".Shape~4x4.NoBoxes.Jigsaw~0001011122332233.~R1C1_3~R4C4_1_4";
    assert_eq!(read(&link(&puzzle)), read(string));
}

#[test]
fn what_cannot_be_applied_is_refused_by_name() {
    let line = json!([{ "lines": [["R1C1", "R1C2"]] }]);
    let tagged = json!([{ "lines": [["R1C1", "R2C1"]], "fromConstraint": "Renban" }]);
    let sums = json!([{ "cell": "R0C1", "value": "2" }, { "cell": "R7C1", "value": "3" }]);
    for (members, cause) in [
        (json!({ "rowindexer": [{ "cells": ["R1C1"] }] }), "\"rowindexer\" states a rule that"),
        (json!({ "renban": line, "line": line }), "key \"line\" belongs to no rule"),
        (json!({ "renban": line, "line": tagged }), "key \"line\" belongs to no rule"),
        (json!({ "text": [{ "cells": ["R0C1"], "value": "7" }] }), "key \"text\""),
        (json!({ "killercage": [{ "cells": ["R1C1"], "value": "<5" }] }), "\"<5\""),
        (json!({ "killercage": [{ "cells": ["R1C1"], "unique": false }] }), "\"unique\""),
        (json!({ "thermometer": [{ "lines": [["R1C1", "R1C7"]] }] }), "not on the board"),
        (json!({ "ratio": [{ "cells": ["R1C1", "R2C2"] }] }), "not between two neighbours"),
        (json!({ "negative": ["foglight"] }), "\"foglight\""),
        (json!({ "sandwichsum": sums }), "two different clues"),
        (json!({ "lockout": line }), "only on a 9x9 board"),
        (json!({ "ruleset": "Digits in the corners are prime." }), "the ruleset is prose"),
        (json!({ "ruleset": "Anti-knight" }), "the ruleset is prose"),
    ] {
        assert_refused(&link(&board(6, members)), cause);
    }
}

#[test]
fn prose_does_no_harm_to_a_puzzle_that_is_unique_without_it() {
    let mut puzzle = board(4, json!({ "ruleset": "Fill every row with the digits 1 to 4." }));
    for (cell, digit) in (0..).zip([1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3]) {
        puzzle["grid"][cell / 4][cell % 4] = json!({ "value": digit, "given": true });
    }
    assert_eq!(read(&link(&puzzle)).givens().to_string(), "123434122143....");
}

#[test]
fn a_link_is_read_in_each_of_its_forms() {
    let puzzle = board(9, json!({ "thermometer": [{ "lines": [["R1C1", "R1C2"]] }] }));
    let data = pack(&puzzle.to_string());
    let escaped = data.replace('+', "%2B").replace('/', "%2F");
    assert_ne!(data, escaped);
    for text in [
        format!("{data}=="),
        format!("f-puzzles.com/?load={escaped}%3D"),
        format!("https://f-puzzles.com/?load={}", pack(&format!("{puzzle:#}"))),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{escaped}"),
    ] {
        assert_eq!(read(&text), read(".Thermo~R1C1~R1C2"), "{text}");
    }
    assert_refused(&format!("https://sudokupad.app/scl{data}"), "scl data");
    assert_refused(&format!("https://sudokupad.app/ctc{data}"), "ctc data");
    assert_refused("https://sudokupad.app/8h4m2kq1", "short id");
    assert_refused("https://www.f-puzzles.com/?id=y4kq7b2c", "short id");
    assert_refused(&data[..data.len() - 5], "cut off");
    assert_refused(&format!("{data} {data}"), "other text");
}

#[test]
fn unpacking_has_a_limit() {
    let titled = |length| link(&board(4, json!({ "title": "a".repeat(length) })));
    assert_eq!(read(&titled((1 << 20) - 200)).rules().size(), 4);
    assert_refused(&titled(1 << 20), "limit of 1,048,576");
}

const JSUDOKU: &str = "2x2:d:k:768:768:0:0:1793:0:0:0:1793:0:0:0:0:0:0:1026:";

#[test]
fn a_jsudoku_killer_has_a_number_for_each_cell() {
    let cages = ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~7~R2C1~R3C1.Cage~4~R4C4";
    assert_eq!(read(&JSUDOKU.replace(":d:", "::")), read(cages));
    assert_eq!(read(JSUDOKU), read(&format!("{cages}.Diagonal~1.Diagonal~-1")));
    assert_refused(&format!("{JSUDOKU}5:"), "a number and a colon for each cell");
    assert_refused(&JSUDOKU.replace(":d:", ":w:"), "3x3:d:k:");
    assert_refused(&JSUDOKU.replacen("768", "1024", 1), "cage 0 two sums");
}

#[test]
fn cages_may_be_objects() {
    let caged = |text: &str| Rules::new(4).unwrap().with_cages(text).map_err(|it| it.to_string());
    for cells in [
        "[[0,2],[0,3]]",
        "[[1,3],[1.0,4.0]]",
        "[(0, 2), (0, 3)]",
        r#"["R1C3","r1c4"]"#,
        r#"[{"row":0,"col":2},{"row":0,"col":3}]"#,
    ] {
        let objects = format!(r#"[{{"id":1,"sum":5,"cells":{cells}}}]"#);
        assert_eq!(caged(&objects), caged("5=r1c3+r1c4"), "{cells}");
    }
    assert_eq!(caged(r#"[{"total":5,"cells":[0,4]}]"#), caged("5=r1c1+r2c1"));
    assert_eq!(caged(r#"[{"cells":[12,16]}]"#), caged("0=r3c4+r4c4"));
    for (objects, cause) in [
        (r#"[{"sum":5,"cells":[[1,2],[1,3]]}]"#, "from 0 or from 1"),
        (r#"[{"sum":5,"cells":[[0,3],[0,4]]}]"#, "off the board"),
        (r#"[{"sum":6,"op":"*","cells":[0,1]}]"#, "cage 1 is not written like"),
    ] {
        assert!(caged(objects).unwrap_err().contains(cause), "{objects}");
    }
}

/// What can still be read is written as a string that gives the same puzzle again.
#[test]
fn no_damage_to_a_notation_causes_a_panic() {
    const SCRAPS: [&str; 16] = [
        "0",
        "1",
        "9",
        "17",
        "-1",
        "4294967296",
        "18446744073709551615",
        "~",
        ".",
        "_",
        ":",
        "é",
        "null",
        "R0C0",
        "[]",
        "%",
    ];
    let mut random = Random::new(23, 0);
    let mut damage = |text: &str| {
        let start = text.floor_char_boundary(random.below(text.len()));
        let end = text.floor_char_boundary(start + random.below(3));
        [&text[..start], SCRAPS[random.below(SCRAPS.len())], &text[end..]].concat()
    };
    let mut sound = 0;
    for (members, string) in equivalents() {
        let (rules, puzzle) = (members.to_string(), board(9, members));
        let grid = format!("{{\"grid\":{},", puzzle["grid"]);
        for _ in 0..60 {
            let json = grid.clone() + &damage(&rules[1..]);
            let packed = format!("?load={}", pack(&json));
            for text in [damage(&packed), packed, json, damage(string), damage(JSUDOKU)] {
                let Ok(puzzle) = text.parse::<Variant>() else { continue };
                let written = puzzle.to_constraint_string().unwrap();
                assert_eq!(read(&written), puzzle, "{text}");
                sound += 1;
            }
            drop(Rules::new(4).unwrap().with_cages(&damage(r#"[{"sum":5,"cells":[[0,2],3]}]"#)));
        }
    }
    assert!(sound > 100, "only {sound} could be read");
}
