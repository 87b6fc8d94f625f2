//! `ninefold dedupe`

use std::fs;

use ninefold::{Candidates, Grid, Transform};
use serde_json::json;

use crate::support::*;

/// [`PUZZLE`] with one more clue: another puzzle with the same solution.
fn easier() -> String {
    format!("{}{}", &SOLUTION[..1], &PUZZLE[1..])
}

#[test]
fn each_equivalence_drops_more_than_the_one_before() {
    let input =
        [PUZZLE, PUZZLE, disguises(PUZZLE, 1).trim(), disguises(&easier(), 1).trim()].join("\n");
    let kept = |by: &str| ninefold(&format!("dedupe {by}"), &*input).exits(0).column("line");
    assert_eq!(kept("--by exact"), ["1", "3", "4"]);
    assert_eq!(kept("--by symmetry"), ["1", "4"]);
    assert_eq!(kept(""), ["1", "4"]);
    assert_eq!(kept("--by solution"), ["1"]);
}

#[test]
fn without_a_unique_solution_the_puzzle_itself_is_compared() {
    let input = [SOLUTION, MULTIPLE, UNSOLVABLE, CONFLICT].map(|it| disguises(it, 2)).concat();
    assert_eq!(
        ninefold("dedupe --by solution", input).exits(0).column("line"),
        ["1", "3", "5", "7"]
    );
}

#[test]
fn against_drops_what_other_files_hold() {
    let sandbox = Sandbox::new()
        .with("a.txt", disguises(PUZZLE, 2))
        .with("b.txt", format!("{CONFLICT}\n{}\n", &PUZZLE[1..]))
        .with("in.txt", [PUZZLE, MULTIPLE, CONFLICT, MULTIPLE, PUZZLE].join("\n"));
    let run = sandbox.run("dedupe in.txt --against a.txt --against b.txt --summary totals.json");
    let run = run.exits(1).says("b.txt:2: 80 cells").says("but not with 1 malformed");
    assert_eq!(run.stdout, format!("line,puzzle\n2,{MULTIPLE}\n"));
    let totals = sandbox.json("totals.json");
    let counts = ["puzzles", "kept", "duplicates", "leaked", "against_malformed"];
    assert_eq!(json!(counts.map(|name| &totals[name])), json!([5, 1, 1, 3, 1]));
}

#[test]
fn a_named_column_applies_to_the_files_that_have_it() {
    let sandbox = Sandbox::new()
        .with("a.csv", format!("puzzle,start\n{MULTIPLE},{PUZZLE}\n"))
        .with("b.txt", CONFLICT)
        .with("in.csv", format!("start\n{PUZZLE}\n{MULTIPLE}\n{CONFLICT}\n"));
    let run = sandbox.run("dedupe in.csv --puzzle-column start --against a.csv --against b.txt");
    assert_eq!(run.exits(0).column("puzzle"), [MULTIPLE]);
}

#[test]
fn the_file_to_compare_with_must_exist_and_is_never_overwritten() {
    let sandbox = Sandbox::new().with("train.txt", PUZZLE).with("test.txt", MULTIPLE);
    sandbox.run("dedupe test.txt --against trian.txt -o out.csv").exits(2).says("trian.txt");
    sandbox.run("dedupe test.txt --against train.txt -o train.txt").exits(2).says("both");
    assert_eq!(sandbox.read("train.txt"), PUZZLE);
    assert_eq!(sandbox.files(), ["test.txt", "train.txt"]);
}

#[test]
fn solutions_and_kept_columns_survive() {
    let input = format!(
        "id,quizzes,solutions\na,{PUZZLE},{SOLUTION}\nb,{PUZZLE},{SOLUTION}\nc,12,\nd,{MULTIPLE},12\n"
    );
    let run = ninefold("dedupe --keep id", input).exits(1).says(":5: solution left out");
    let rows = format!("2,{PUZZLE},{SOLUTION},a\n4,,,c\n5,{MULTIPLE},,d\n");
    assert_eq!(run.stdout, format!("line,puzzle,solution,id\n{rows}"));
}

#[test]
fn pencil_marks_are_compared_mark_by_mark() {
    let plain = Candidates::from(&PUZZLE.parse::<Grid>().unwrap());
    let [one, other] = ["1.3456789", "12.456789"]
        .map(|cell| plain.to_string().replacen("123456789", cell, 1).parse().unwrap());
    let disguised = Transform::random(1, 1).apply_to_candidates(&one);
    let input = [one, other, disguised, plain].map(|marks| format!("{marks}\n")).concat();
    let sandbox = Sandbox::new().with("marks.txt", input).with("givens.txt", PUZZLE);
    let kept = |options: &str| sandbox.run(&format!("dedupe marks.txt {options}")).column("line");
    assert_eq!(kept(""), ["1", "2", "4"]);
    assert_eq!(kept("--by exact"), ["1", "2", "3", "4"]);
    assert_eq!(kept("--against givens.txt"), ["1", "2"]);
}

#[test]
fn the_first_copy_is_kept_on_any_number_of_threads() {
    // Each run of 400 disguises is of a puzzle with one more clue than the last.
    let blanks = PUZZLE.match_indices('.').take(30);
    let puzzles = blanks.map(|(at, _)| format!("{}{}", &SOLUTION[..at], &PUZZLE[at..]));
    let sandbox =
        Sandbox::new().with("in.txt", puzzles.map(|it| disguises(&it, 400)).collect::<String>());
    let firsts: Vec<_> = (0..30).map(|run| (400 * run + 1).to_string()).collect();
    for threads in [1, 2, 7] {
        assert_eq!(sandbox.run(&format!("dedupe in.txt -j {threads}")).column("line"), firsts);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn exactly_the_17_clue_puzzles_are_left_of_eleven_copies() {
    let file = shared("bench/17_clue.txt");
    let text = fs::read_to_string(&file).unwrap();
    let puzzles: Vec<Grid> = text.lines().filter_map(|line| line.parse().ok()).collect();
    assert_eq!(puzzles.len(), 49_158);

    // Each puzzle is followed by disguises of ten that are not later than it.
    let mut mixed = String::new();
    for index in 0..puzzles.len() + 900 {
        mixed.extend(puzzles.get(index).map(|puzzle| format!("{puzzle}\n")));
        for copy in 0..10 {
            let earlier = index.checked_sub(100 * copy).and_then(|index| puzzles.get(index));
            let transform = Transform::random(copy as u64, index as u64);
            mixed.extend(earlier.map(|puzzle| format!("{}\n", transform.apply(puzzle))));
        }
    }
    let expected: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    assert!(ninefold(&format!("dedupe {file} -f line"), "").exits(0).stdout == expected);
    assert!(ninefold("dedupe -f line", mixed).exits(0).says("491,580").stdout == expected);
}
