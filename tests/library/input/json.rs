//! JSON and JSON Lines.

use ninefold::internal::input::{ReadOptions, Source};
use serde_json::{Value, json};

use super::support::*;

fn numbers(cells: &str) -> Value {
    cells.chars().map(|cell| cell.to_digit(10).unwrap_or(0)).collect()
}

fn by_row(puzzle: &str, row: impl Fn(&str) -> Value) -> Value {
    grouped(puzzle, 9, " ").split(' ').map(row).collect()
}

pub const BOARDS: [fn(&str) -> Value; 6] = [
    |puzzle| json!(puzzle),
    numbers,
    |puzzle| by_row(puzzle, numbers),
    |puzzle| by_row(puzzle, |row| json!(row)),
    |puzzle| by_row(puzzle, |row| row.chars().map(String::from).collect()),
    |puzzle| by_row(puzzle, |row| row.chars().map(|cell| json!(cell.to_digit(10))).collect()),
];

#[test]
fn every_board_is_found_in_every_wrapper() {
    for board in BOARDS {
        let (a, b) = (board(A), board(B));
        for (value, expected) in [
            (json!(a), &[A][..]),
            (json!([a, b]), &[A, B]),
            (json!({ "easy": a, "hard": b }), &[A, B]),
            (json!({ "tags": ["x"], "puzzles": [a, b], "solutions": [board(A_SOLVED)] }), &[A, B]),
            (
                json!({ "sudoku": "v1", "levels": [{ "list": [{ "grid": a }] }, { "list": [b] }] }),
                &[A, B],
            ),
            (json!({ "1": { "puzzle": 1, "cells": a }, "2": { "puzzle": { "x": b } } }), &[A, B]),
            (json!([[0, a], [1, b]]), &[A, B]),
        ] {
            assert_eq!(records(format!("{value}")), expected, "{value}");
            assert_eq!(records(format!("{value:#}")), expected, "{value:#}");
        }
    }
}

#[test]
fn solutions_are_told_from_puzzles() {
    let shapes: [fn(Value, Value) -> Value; 4] = [
        |puzzle, solution| json!({ "Answer": solution, "id": 3, "question": puzzle }),
        |puzzle, solution| json!({ "value": puzzle, "solution": solution }),
        |puzzle, solution| json!({ "a": solution, "b": puzzle }),
        |puzzle, solution| json!([puzzle, solution]),
    ];
    for (board, shape) in BOARDS.iter().flat_map(|board| shapes.map(|shape| (board, shape))) {
        let (a, b) = (shape(board(A), board(A_SOLVED)), shape(board(B), board(B_SOLVED)));
        for text in [format!("{a}\n\n{b}\n"), format!("[\n{a},\n{b}]")] {
            let reading = read(&text);
            assert_eq!(reading.records, [A, B], "{text}");
            assert_eq!(reading.solutions, [A_SOLVED, B_SOLVED], "{text}");
            assert!(reading.has_solutions && reading.lines[1] == 3, "{text}");
        }
    }
}

#[test]
fn what_python_and_javascript_print_is_forgiven() {
    let text = format!(
        "// mine\n[ /* first */\n{{puzzle: '{A}', rating: NaN,}},\n\
         {{'puzzle': \"{B}\"}}, # last\n]\n"
    );
    assert_eq!(records(text), [A, B]);
    assert_eq!(
        records(format!("[{}]", rows(&zeros(A), |row| format!("[{}]", grouped(row, 1, " "))))),
        [A]
    );
    assert_eq!(records(json!({ "puzzle": rows(A, str::to_owned) }).to_string()), [A]);
}

#[test]
fn a_bad_record_spoils_no_neighbour() {
    let mut holed = by_row(A, numbers);
    holed[0][1] = Value::Null;
    let mut ragged = by_row(A, numbers);
    let moved = ragged[1].as_array_mut().unwrap().pop().unwrap();
    ragged[2].as_array_mut().unwrap().insert(0, moved);
    for (bad, cause) in [
        (json!({ "puzzle": &A[1..] }), "80 cells, expected 81"),
        (json!({ "puzzle": null, "solution": A_SOLVED }), "the puzzle is missing"),
        (json!({ "solution": A_SOLVED }), "the puzzle is missing"),
        (json!({ "puzzle": "oops", "other": A_SOLVED }), "text, expected 81 cells"),
        (json!({ "puzzle": holed }), "r1c2 is empty, though other blanks are written out"),
        (json!({ "puzzle": ragged }), "row 2 has 8 cells, expected 9"),
        (json!({ "puzzle": numbers(&A[1..]) }), "80 cells, expected 81"),
        (
            json!({ "puzzle": vec![[1, 0, 0, 4]; 4] }),
            "a 4x4 puzzle, where only classic 9x9 ones are taken; solve, count and rate take it",
        ),
    ] {
        let (good, fault) = (json!({ "puzzle": B }), format!("! {cause}"));
        let list = json!([bad, good, bad, good]);
        for text in
            [format!("{bad}\n{good}\n{bad}\n{good}"), format!("{list}"), format!("{list:#}")]
        {
            assert_eq!(records(&text), [&fault, B, &fault, B], "{text}");
        }
    }
}

#[test]
fn a_broken_line_spoils_no_neighbour() {
    let good = json!({ "puzzle": A }).to_string();
    let fault = "! invalid JSON: the line ends within a value";
    assert_eq!(records([&good[..40], &good, &good[..40], &good].join("\n")), [fault, A, fault, A]);
}

#[test]
fn a_broken_document_is_an_error() {
    assert_eq!(
        error(format!("[\n{{\"puzzle\": \"{A}\"}},\n{{\"puz")),
        ":3: invalid JSON: it is cut off"
    );
    assert_eq!(error(format!("[\n\"{A}\"\n}}")), ":3: invalid JSON: the brackets do not match");
    for text in [
        "[]",
        "{\"name\": \"Ada\"}",
        "{\n\"a\": [1, 2]\n}",
        &json!({ "solution": A_SOLVED }).to_string(),
    ] {
        assert!(error(text).starts_with(": no puzzle "), "{text}");
    }
}

#[test]
fn keys_can_be_named_and_carried() {
    let record = json!({ "puzzle": A, "Next": B, "name": "é\n\"", "tags": [1, 2], "n": null });
    let fields = ["name", "tags", "n"].map(String::from).to_vec();
    let options =
        ReadOptions { puzzle_column: Some("next".into()), fields, ..ReadOptions::default() };
    for text in [format!("{record}"), format!("[\n{record}]")] {
        let reading = read_with(text, &options);
        assert_eq!(reading.records, [B]);
        assert_eq!(reading.fields, [["é\n\"", "[1,2]", ""]]);
    }
}

#[test]
fn candidates_are_preferred_to_the_puzzle() {
    let record = json!({ "puzzle": A, "candidates": marks() });
    assert_eq!(records(format!("{record}")), [marks()]);
    assert_eq!(records(format!("{record:#}")), [marks()]);
}

#[test]
fn a_document_may_be_larger_than_a_record() {
    let list = vec![A; 15_000];
    let value = json!({ "puzzles": list, "solutions": vec![A_SOLVED; 15_000], "z": { "grid": B } });
    for text in [format!("{value}"), format!("{value:#}")] {
        let reading = read_source(Source::from_bytes(text), &ReadOptions::default(), 1 << 16);
        assert_eq!(reading.error, None);
        assert!(reading.records == [&list[..], &[B]].concat());
    }
}

#[test]
fn the_records_before_a_syntax_error_are_kept() {
    let json = format!("[\n{},\n{}\n}}", json!({ "puzzle": A }), json!({ "puzzle": B }));
    let xml = format!("<opensudoku><game data='{A}'/><game data='{B}'/><ga");
    for reading in [json, xml].map(read) {
        assert!(reading.error.is_some());
        assert_eq!(reading.records, [A, B]);
    }
}
