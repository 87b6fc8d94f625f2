//! Parquet, out and in again. The tests against pyarrow are in tests/parquet.

use crate::support::{PUZZLE, Sandbox};

fn solved() -> Sandbox {
    let text = format!("id,puzzle\n007,{PUZZLE}\nb,{}\n\"c,d\",{PUZZLE}\n", &PUZZLE[1..]);
    let sandbox = Sandbox::new().with("in.csv", text);
    sandbox.run("solve in.csv --keep id -o out.parquet").exits(1);
    sandbox
}

#[test]
fn what_is_written_reads_back() {
    let sandbox = solved();
    let run = sandbox.run("solve out.parquet --keep id,line").exits(1);
    assert_eq!(run.column("line"), ["1", "2", "3"]);
    assert_eq!(run.column("input_line"), ["2", "3", "4"]);
    assert_eq!(run.column("id"), ["007", "b", "c,d"]);
    assert_eq!(run.column("solution"), [crate::support::SOLUTION, "", crate::support::SOLUTION]);
    run.says("out.parquet:2: the puzzle is missing");
}

#[test]
fn types_survive_another_file_and_a_pipe() {
    let sandbox = solved();
    sandbox.run("count out.parquet --keep clues --columns puzzle,complete -o 2.parquet").exits(1);
    let file = std::fs::read(sandbox.path("2.parquet")).unwrap();
    let run = sandbox.pipe("solve --keep clues,complete --columns line -f jsonl", file).exits(1);
    let clues = PUZZLE.bytes().filter(|cell| matches!(cell, b'1'..=b'9')).count();
    let rows: Vec<_> = run.stdout.lines().collect();
    assert_eq!(rows[0], format!(r#"{{"line":1,"clues":{clues},"complete":true}}"#));
    assert_eq!(rows[1], r#"{"line":2,"clues":null,"complete":null}"#);
}

#[test]
fn pencil_marks_read_back() {
    let marks = "123456789".repeat(80) + "12.......";
    let sandbox = Sandbox::new().with("in.txt", &marks);
    sandbox.run("solve in.txt -o out.parquet").exits(0);
    assert_eq!(sandbox.run("solve out.parquet").exits(0).column("candidates"), [marks]);
}

#[test]
fn a_file_that_is_cut_off_is_an_error() {
    let sandbox = solved();
    let file = std::fs::read(sandbox.path("out.parquet")).unwrap();
    sandbox.pipe("solve", &file[..file.len() - 9]).exits(2).says("damaged or cut off");
}

#[test]
fn a_stated_encoding_is_only_for_text() {
    let run = solved().run("solve out.parquet --keep id --encoding utf-16").exits(1);
    assert_eq!(run.column("id"), ["007", "b", "c,d"]);
}
