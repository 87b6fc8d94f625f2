//! `ninefold solve`: verdicts, columns, messages and totals.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use ninefold::{Backend, Grid};
use serde_json::json;

use crate::support::*;

const HEADER: &str = "line,puzzle,solution,status,clues,propagated,guesses,depth,note\n";

fn one_of_each() -> String {
    [PUZZLE, MULTIPLE, UNSOLVABLE, CONFLICT, &PUZZLE[1..], PUZZLE].join("\n")
}

#[test]
fn a_typed_puzzle_gets_the_default_row() {
    let run = ninefold(&format!("solve {}", PUZZLE.replace('.', "0")), "").exits(0);
    assert_eq!(run.stdout, format!("{HEADER}1,{PUZZLE},{SOLUTION},unique,34,47,0,0,\n"));
}

#[test]
fn a_few_typed_digits_are_a_short_puzzle_and_not_a_missing_file() {
    ninefold("solve 123", "").exits(1).says("<argument>:1: 3 cells, expected 81");
    ninefold("solve 123.txt", "").exits(2).says("123.txt");
}

#[test]
fn a_typed_puzzle_may_start_with_a_dash() {
    let run = ninefold(&format!("solve {} -f line", PUZZLE.replace('.', "-")), "").exits(0);
    assert_eq!(run.stdout, format!("{SOLUTION}\n"));
}

#[test]
fn nine_rows_of_numbers_come_back_as_nine_rows() {
    let rows = |cells: &str| -> String {
        let numbers: Vec<_> = cells.replace('.', "0").chars().map(String::from).collect();
        numbers.chunks(9).map(|row| row.join(" ") + "\n").collect()
    };
    for input in [rows(PUZZLE), rows(PUZZLE).replace('\n', " ")] {
        assert_eq!(ninefold("solve -f grid", input).exits(0).stdout, rows(SOLUTION));
    }
}

#[test]
fn a_bad_record_gets_a_row_and_a_message_and_spares_its_neighbours() {
    let run = Sandbox::new().with("in.txt", one_of_each()).run("solve in.txt").exits(1);
    let statuses = ["unique", "multiple", "unsolvable", "conflict", "malformed", "unique"];
    assert_eq!(run.column("status"), statuses);
    assert_eq!(run.column("line"), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(run.column("solution")[2..], ["", "", "", SOLUTION]);
    let causes = ["no solution", "two 1s in column 5 (r4c5, r6c5)", "80 cells, expected 81", ""];
    assert_eq!(run.column("note")[2..], causes);
    let messages: Vec<_> = run.stderr.lines().skip(1).take(3).collect();
    assert_eq!(messages, [3, 4, 5].map(|line| format!("in.txt:{line}: {}", causes[line - 3])));
}

#[test]
fn several_solutions_warn_and_do_not_fail() {
    let run = ninefold("solve", MULTIPLE).exits(0).says("<stdin>:1: two solutions differ at");
    let solution: Grid = run.column("solution")[0].parse().unwrap();
    assert!(solution.solves(&MULTIPLE.parse().unwrap()));
}

#[test]
fn first_stops_at_one_solution() {
    let run = ninefold("solve --first -q", [PUZZLE, MULTIPLE].join("\n")).exits(0);
    assert_eq!(run.column("status"), ["solved", "solved"]);
    assert_eq!(run.stderr, "");
}

#[test]
fn twenty_messages_are_shown_and_the_rest_counted() {
    let input = format!("{PUZZLE}\n{}\n{CONFLICT}\n", &PUZZLE[1..]).repeat(1000);
    let run = ninefold("solve -q -j 3", input).exits(1);
    let lines: Vec<_> = run.stderr.lines().collect();
    let places: Vec<_> = lines[..20].iter().map(|line| line.split(':').nth(1).unwrap()).collect();
    let expected: Vec<_> = (1..=30).filter(|line| line % 3 != 1).map(|n| n.to_string()).collect();
    assert_eq!(places, expected);
    assert_eq!(lines[20..], ["... and 1,980 more"]);
}

#[test]
fn the_summary_has_the_totals() {
    let sandbox = Sandbox::new();
    let run = sandbox.pipe("solve -j 3 --backend portable --summary s.json", one_of_each());
    run.says("6 puzzles in ")
        .says("(3 threads, portable)")
        .says("2 unique, 1 multiple, 1 unsolvable, 1 conflict, 1 malformed")
        .says("33.3% solved without a guess");
    let mut summary = sandbox.json("s.json");
    let mut take = |name| summary.as_object_mut().unwrap().remove(name).unwrap().as_f64().unwrap();
    assert!((take("seconds") * take("puzzles_per_second") - 6.0).abs() < 1e-6);
    let status = json!({
        "unique": 2, "multiple": 1, "solved": 0, "unsolvable": 1, "conflict": 1, "malformed": 1
    });
    let expected = json!({
        "puzzles": 6, "status": status, "threads": 3, "backend": "portable", "solved_without_guess": 2
    });
    assert_eq!(summary, expected);
}

#[test]
fn the_summary_can_follow_the_rows_on_standard_output() {
    let sandbox = Sandbox::new();
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let mut command = sandbox.command(&format!("solve {PUZZLE} -q -f line --summary -"));
    assert!(command.stdout(log).status().unwrap().success());
    assert!(sandbox.read("log").starts_with(&format!("{SOLUTION}\n{{\n  \"puzzles\": 1,")));
}

#[test]
fn a_flood_of_tiny_bad_lines_keeps_every_line_number() {
    let input = disguises(PUZZLE, 3000) + &"1\n".repeat(150_000) + PUZZLE;
    let run = Sandbox::new().with("in.txt", input).run("solve in.txt -j 1 --columns line").exits(1);
    assert!(run.stdout.lines().skip(1).map(|line| line.parse::<u32>().unwrap()).eq(1..=153_001));
}

#[test]
fn inputs_follow_one_another_and_each_counts_its_own_lines() {
    let sandbox = Sandbox::new().with("a.txt", disguises(PUZZLE, 2)).with("b,c.txt", PUZZLE);
    let run = sandbox.pipe(&format!("solve a.txt - b,c.txt {PUZZLE} --columns file,line"), PUZZLE);
    let rows = "a.txt,1\na.txt,2\n<stdin>,1\n\"b,c.txt\",1\n<argument>,1\n";
    assert_eq!(run.exits(0).stdout, format!("file,line\n{rows}"));
}

#[test]
fn a_bare_header_is_an_empty_collection() {
    assert_eq!(ninefold("solve", "puzzle,solution\n").exits(0).stdout, HEADER);
    assert_eq!(ninefold("solve", "").exits(2).stdout, "");
}

#[test]
fn extra_columns_can_be_chosen() {
    let run = ninefold("solve --columns backtracks,micros", PUZZLE).exits(0);
    assert_eq!(run.column("backtracks"), ["0"]);
    assert!(run.column("micros")[0].parse::<f64>().unwrap() > 0.0);
}

#[test]
fn a_row_is_written_before_the_next_puzzle_arrives() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve -q -f line");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    // Through a channel, so that a missing answer fails the test instead of hanging it.
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
    for _ in 0..3 {
        writeln!(stdin, "{PUZZLE}").unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), SOLUTION);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_back_end_nor_mapping() {
    let sparse = ".".repeat(30) + &PUZZLE[30..];
    let input = [disguises(PUZZLE, 1500), disguises(&sparse, 300), one_of_each()].concat() + "\n";
    let sandbox = Sandbox::new().with("in.txt", input.repeat(2));
    let expected = sandbox.run("solve in.txt -j 1").exits(1).stdout;
    assert_eq!(expected.lines().count(), 1 + 2 * 1806);
    let backends = Backend::available().map(|backend| format!("--backend {backend}"));
    for options in backends.chain(["-j 2", "-j 7", "--no-mmap"].map(String::from)) {
        assert!(sandbox.run(&format!("solve in.txt {options}")).stdout == expected, "{options}");
    }
    assert!(sandbox.pipe("solve", input.repeat(2)).stdout == expected, "piped");
}

#[test]
fn bad_usage_names_what_there_is() {
    let refused = |options: &str| ninefold(&format!("solve {options}"), PUZZLE).exits(2);
    refused("--columns line,answer")
        .says("no column \"answer\"; choose from line, puzzle, solution");
    refused("--columns line,line").says("\"line\" is named twice");
    refused("--columns line -f grid").says("the format grid has no columns");
    refused("--columns line -o out.npy").says("the format npy has no columns");
    refused("-f svg")
        .says("csv, tsv, jsonl, json, parquet, npy, npz, xml, line, grid, pretty, iss, golf");
    refused("-o out.xlsx").says("cannot write .xlsx files");
    refused("--threads 0").says("--threads");
    refused("--backend mmx").says("portable");
    refused("- -").says("standard input can be read only once");
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    refused(&format!("--backend {foreign}")).says("this CPU cannot run");
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_public_collections_solve() {
    let collections = [
        ("17_clue.txt", 49_158, "unique"),
        ("top1465.txt", 1465, "unique"),
        ("hardest_11plus.txt", 48_766, "unique"),
        ("hardest_1106.txt", 375, "unique"),
        ("typical.txt", 21_375, "unique"),
        ("kaggle_1m_first20k.csv", 20_000, "unique"),
        ("serg_benchmark.txt", 10_000, "multiple"),
    ];
    for (name, puzzles, status) in collections {
        let file = shared(&format!("bench/{name}"));
        let rows =
            ninefold(&format!("solve {file} --columns puzzle,solution,status"), "").exits(0).rows();
        assert_eq!(rows.len(), puzzles, "{name}");
        for row in rows {
            let [puzzle, solution] =
                ["puzzle", "solution"].map(|it| row[it].parse::<Grid>().unwrap());
            assert!(row["status"] == status && solution.solves(&puzzle), "{name}: {puzzle}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn golf_gives_the_published_digest() {
    use md5::{Digest, Md5};
    let file = shared("formats/codegolf_17_clue.txt");
    let digest = Md5::digest(ninefold(&format!("solve -f golf {file}"), "").exits(0).stdout);
    assert_eq!(digest[..], 0x41704fd7d8fd0723a45ffbb2dbbfa488_u128.to_be_bytes());
}

#[test]
fn an_encoding_can_be_stated() {
    let table = [b"name,puzzle\n\xc8\xe2\xe0\xed,", PUZZLE.as_bytes()].concat();
    let run = ninefold("solve --encoding windows-1251 --keep name -f csv", table).exits(0);
    assert_eq!(run.column("name"), ["Иван"]);
    ninefold("solve --encoding klingon", PUZZLE).exits(2).says("unknown encoding; expected");
}
