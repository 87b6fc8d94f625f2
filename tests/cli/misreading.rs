//! Files in which a puzzle, a solution, a rule or a label is easy to pass over.

use serde_json::json;

use crate::support::*;

const OTHER: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const OTHER_SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SMALL: &str = ".2......16.3...45......6.35.....6...";

/// A valid grid that solves neither puzzle.
fn wrong() -> String {
    SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2")
}

fn cells(text: &str) -> String {
    Vec::from_iter(text.replace('.', "0").chars().map(String::from)).join(",")
}

/// Asserts that `validate` fails on an input, and says this.
fn fails(input: impl ToString, cause: &str) {
    let output = Sandbox::new().with("in", input.to_string()).command("validate in").output();
    let (output, input) = (output.unwrap(), input.to_string());
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains(cause), "{input:.400}\n{said}");
}

#[test]
fn a_solution_never_stands_in_for_a_puzzle_that_cannot_be_read() {
    for blank in ["#", " "] {
        let row = format!("{},{SOLUTION}\n", PUZZLE.replace('.', blank));
        fails(format!("board,full\n{row}"), "cannot be read");
        fails(row, "cannot be read");
    }
    let rows = format!("| 0 {PUZZLE} | {SOLUTION} |\n| 1 | {OTHER} | {OTHER_SOLUTION} |\n");
    fails(format!("| id | puzzle | solution |\n|---|---|---|\n{rows}"), "in:3");

    let names = ["p", "s"].map(|stem| Vec::from_iter((0..81).map(|at| format!("{stem}{at}"))));
    let header = names.concat().join(",");
    let table = |solution: &str| format!("{header}\n{}\n", cells(&[PUZZLE, solution].concat()));
    fails(table(SOLUTION).replace("p39,p40", "p39p40"), "80 columns");
    fails(table(&wrong()).replace("s40", "s4O"), "wrong");
}

#[test]
fn a_list_of_another_size_is_not_dropped() {
    for small in [SMALL.to_owned(), SMALL.replace('.', "0")] {
        fails(json!({"nine": [PUZZLE, OTHER], "six": [small, small]}), "to mix sizes");
    }
}

#[test]
fn a_lost_newline_after_a_rule_is_seen() {
    fails(format!("{PUZZLE}||anti-king{OTHER}||anti-king\n"), "in:1");
    fails("....13........2.||diagonal........1.3..4..||diagonal\n", "in:1");
    let rest = "|1122114233423344||7=r1c1+r1c2+r1c3;5=r1c4+r2c4\n";
    fails(format!("....3......;....{rest}....3...........{rest}"), "in:1: ");
}

#[test]
fn givens_and_candidates_both_bind() {
    let open = "123456789".repeat(81);
    let run = ninefold("solve", format!("puzzle,candidates\n{PUZZLE},{open}\n")).exits(0);
    assert_eq!(run.column("solution"), [SOLUTION]);
    let marks = ninefold::Candidates::from(&OTHER.parse::<ninefold::Grid>().unwrap());
    fails(format!("puzzle,candidates\n{PUZZLE},{marks}\n"), "second puzzle");
    fails(json!({"puzzle": PUZZLE, "candidates": vec![[1, 2]; 81]}), "candidates");
    fails(format!("puzzle,candidates\n{SMALL},{}\n", "123456".repeat(36)), "candidates");
}

#[test]
fn a_wrong_or_ruined_solution_is_no_further_puzzle() {
    let (holed, wrong) = (format!("0{}", &SOLUTION[1..]), wrong());
    fails(
        format!("Puzzle: {PUZZLE}\nSolution: {holed}\nPuzzle: {OTHER}\nSolution: {wrong}\n"),
        "blank",
    );
    fails(format!("{PUZZLE}\n{holed}\n{OTHER}\n{wrong}\n"), "blank");
    fails(format!("{PUZZLE}\n{OTHER}\n# Solutions\n{wrong}\n{wrong}\n"), "without its puzzle");
    let puzzles = [PUZZLE, OTHER].map(|puzzle| json!({"puzzle": puzzle}));
    fails(json!({"puzzles": puzzles, "solutions": [wrong, wrong]}), "without its puzzle");
    for ruin in ["ERROR", &SOLUTION[..8]] {
        fails(
            format!("{PUZZLE},{SOLUTION}\n").repeat(120) + &format!("{PUZZLE},{ruin}\n"),
            "in:121",
        );
    }
    fails(format!("{{\"x\":[{}],\"y\":[{}]}}\n", cells(PUZZLE), cells(&wrong[1..])), "80 cells");
}

#[test]
fn keys_and_lines_that_label_puzzles_become_columns() {
    let lists = json!({"easy": [{"puzzle": PUZZLE}], "hard": [{"puzzle": OTHER}]});
    let records = json!({"easy": {"puzzle": PUZZLE}, "hard": {"puzzle": OTHER}});
    let rows =
        |puzzle: &str| String::from_iter((0..9).map(|it| format!("{}\n", &puzzle[9 * it..][..9])));
    let cases = [
        (lists.to_string(), "collection.key"),
        (records.to_string(), "collection.key"),
        (format!("{PUZZLE}\nLevel: easy\n{OTHER}\nLevel: hard\n"), "Level"),
        (format!("Level: easy\n{}\nLevel: hard\n{}", rows(PUZZLE), rows(OTHER)), "Level"),
    ];
    for (input, column) in cases {
        let run = ninefold("solve --add status", input).exits(0);
        assert_eq!(run.column(column), ["easy", "hard"]);
        assert_eq!(run.column("puzzle"), [PUZZLE, OTHER]);
    }
}

#[test]
fn stated_rules_sizes_and_counts_are_heeded() {
    let rows = String::from_iter((0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])));
    fails(format!("# Rules: anti-knight\n{rows}"), "knight's move");
    fails(
        format!("puzzle,meta\n{PUZZLE},\"{{\"\"rules\"\":\"\"anti-knight\"\"}}\"\n"),
        "knight's move",
    );
    fails(json!({"puzzle": PUZZLE, "skyscrapers": [3, 2, 1]}), "skyscrapers");
    fails(json!({"puzzle": PUZZLE, "anti_queen": true}), "rule");
    fails(format!("puzzle,size\n{PUZZLE},16\n"), "expected 256");
    fails(
        json!({"count": 5, "puzzles": [PUZZLE, OTHER]}),
        "the count says 5 puzzles, but there are 2",
    );
    let many = vec![json!({"puzzle": PUZZLE}); 12_000];
    fails(json!({"count": 12_001, "puzzles": many}), "but there are 12000");
    fails(format!("0,4,6,0,0,0\n{}\n", cells(SMALL)), "in:1");
    ninefold("validate", json!({"count": 2, "puzzles": [PUZZLE, OTHER]}).to_string()).exits(0);
}

#[test]
fn true_candidates_read_back_at_any_size() {
    let table = ninefold("count --columns puzzle,true_candidates", SMALL).exits(0).stdout;
    assert_eq!(ninefold("solve", table).exits(0).column("puzzle"), [SMALL]);
}

#[cfg(feature = "parquet")]
#[test]
fn two_parquet_columns_of_one_name_are_not_taken_for_each_other() {
    let sandbox = Sandbox::new().with("in.csv", format!("puzzle,x,x\n{PUZZLE},1,2\n"));
    sandbox.run("validate in.csv --good twins.parquet").exits(0);
    sandbox.run("solve twins.parquet").exits(0);
    sandbox.run("solve twins.parquet --add status").exits(2).says("two columns are named \"x\"");
}

#[test]
fn a_long_number_above_a_grid_is_its_title() {
    let rows = String::from_iter((0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])));
    let text = String::from_iter([9_999, 10_000, 123_456].map(|it| format!("{it}\n{rows}\n")));
    assert_eq!(ninefold("solve", text).column("puzzle"), [PUZZLE; 3]);
}

#[test]
fn a_wrong_input_format_is_named() {
    let table = format!("id,puzzle,solution\n1,{PUZZLE},{SOLUTION}\n");
    for format in ["json", "jsonl", "xml", "npy"] {
        let run = ninefold(&format!("solve --input-format {format}"), table.clone());
        assert_eq!(run.exits(2).says("leave out --input-format").stdout, "");
    }
    ninefold("solve --input-format jsonl", table).says("<stdin>:1: this is not JSON");
    // A string on each line is JSON Lines, and a title does not hide the records below it.
    ninefold("solve --input-format jsonl", format!("\"{PUZZLE}\"\n\"{OTHER}\"\n")).exits(0);
    let titled = format!("Two words\n{}\n", json!({"puzzle": PUZZLE}));
    assert!(ninefold("solve --input-format json", titled).exits(1).stdout.contains(SOLUTION));
}

#[test]
fn a_line_of_an_unusual_size_is_told_the_options_that_read_it() {
    let line = format!("1234567{}\n", ".".repeat(42));
    ninefold("solve", line.clone()).exits(2).says("give --size 7 and a map with --regions");
    let map = String::from_iter(('1'..='7').flat_map(|region| [region; 7]));
    let run = ninefold(&format!("solve --size 7 --regions {map}"), line);
    assert!(run.stdout.contains("multiple"), "{}", run.stderr);
}

#[test]
fn a_binary_file_has_no_encoding_of_text() {
    let sandbox = Sandbox::new().with("in", format!("{PUZZLE}\n"));
    sandbox.run("solve in -o in.npy").exits(0);
    assert!(sandbox.run("inspect in.npy").stdout.contains("binary"));
    sandbox.run("solve in.npy --encoding utf-16le").exits(0);
    sandbox.run("solve in.npy --input-format csv").exits(2).says("a NumPy file; leave out");
}
