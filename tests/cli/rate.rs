//! `ninefold rate`

use ninefold::{Backend, Candidates, Grid};

use crate::support::{CONFLICT, MULTIPLE, PUZZLE, SOLUTION, Sandbox, disguises, ninefold};

/// Sudoku Explainer rates these 3.2/1.2/1.2 and 7.2/1.2/1.2.
const X_WING: &str =
    "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......";
const CHAIN: &str =
    ".235...8.........96...7......59.46..2..7.......8.5....45..3186.......13..1....2..";
/// "Easter Monster", by JPF of the Enjoy Sudoku forum.
const NESTED: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
/// "AI Escargot", by Arto Inkala, which Sudoku Explainer rates 10.5/1.2/1.2.
const LESSER: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

fn mixed() -> String {
    [PUZZLE, X_WING, MULTIPLE, CHAIN, &PUZZLE[1..], NESTED].join("\n")
}

#[test]
fn every_record_gets_a_row() {
    let run = ninefold("rate", mixed()).exits(1).says("80 cells, expected 81");
    assert!(run.stdout.starts_with("line,puzzle,status,rating,pearl,diamond,level,hardest,note\n"));
    assert_eq!(
        run.column("status"),
        ["unique", "unique", "multiple", "unique", "malformed", "unique"]
    );
    assert_eq!(run.column("rating"), ["1.2", "3.2", "", "7.2", "", ""]);
    assert_eq!(run.column("level"), ["easy", "hard", "", "extreme", "", "extreme"]);
    assert_eq!(
        run.column("hardest"),
        ["hidden-single", "x-wing", "", "forcing-chain", "", "nested-chain"]
    );
    assert_eq!(run.column("note")[5], "needs nested chains: 9.5 or more");
}

#[test]
fn needing_nested_chains_is_no_failure() {
    let run = ninefold("rate -f jsonl", NESTED).exits(0).says("1 in need of nested chains");
    let row: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(row["rating"].is_null() && row["hardest"] == "nested-chain");
}

#[test]
fn nested_chains_are_rated_on_request() {
    let input = mixed().replace(NESTED, LESSER);
    let [plain, nested] = ["rate", "rate --nested"].map(|it| ninefold(it, &*input).exits(1).rows());
    assert_eq!(plain[..5], nested[..5]);
    let row = ["rating", "pearl", "diamond", "hardest", "note"].map(|column| &nested[5][column]);
    assert_eq!(row, ["10.5", "1.2", "1.2", "nested-chain", ""]);
}

#[test]
fn a_range_of_nested_ratings_leaves_no_doubt() {
    for (filter, is_listed) in [
        ("--rating 9.5-10.0", false),
        ("--rating 10-11", true),
        ("--rating 11.0-", false),
        ("--nested --rating 10.5", true),
        ("--where rating>=11.5", false),
        ("--where rating<=11", true),
        ("--where rating=10.5", true),
        ("--where rating!=10.5", false),
        ("--where techniques=nested-chain", true),
    ] {
        let run = ninefold(&format!("rate -q -f line {filter}"), LESSER).exits(0);
        assert_eq!((!run.stdout.is_empty(), run.stderr.as_str()), (is_listed, ""), "{filter}");
    }
}

#[test]
fn nested_chains_finish_an_explanation() {
    let results = |options| ninefold(&format!("explain -f csv {options}"), LESSER).exits(0);
    assert_eq!(results("").column("result")[0], "stuck");
    let run = results("--nested");
    assert_eq!(run.column("result")[0], "solved");
    assert!(run.column("technique").contains(&"nested-chain".into()));
    for (language, words) in [("en", "The inner chain C1 ("), ("zh", "内层链 C1（")] {
        let run = ninefold(&format!("hint --nested --lang {language}"), NESTED).exits(0);
        assert!(run.stdout.contains(words), "{}", run.stdout);
    }
    let run = ninefold("hint --nested -f jsonl", ".".repeat(81)).exits(1);
    assert!(run.stdout.contains(r#""result":"stuck""#), "{}", run.stdout);
}

#[test]
fn trials_are_measured_and_filtered() {
    let run = ninefold("rate --columns trial_depth,backdoor", mixed()).exits(1);
    assert_eq!(run.column("trial_depth"), ["0", "1", "", "1", "", "2"]);
    assert_eq!(run.column("backdoor"), ["0", "1", "", "1", "", "3"]);
    assert!(!run.stderr.contains("extreme"), "it rated: {}", run.stderr);
    let run = ninefold("rate -f line --where trial_depth>=2", mixed()).exits(1);
    assert_eq!(run.stdout, format!("{NESTED}\n"));
    for backend in Backend::available() {
        let command = format!("rate --columns trial_depth,backdoor --backend {backend}");
        assert_eq!(ninefold(&command, NESTED).exits(0).stdout, "trial_depth,backdoor\n2,3\n");
    }
}

#[test]
fn a_range_lists_only_the_puzzles_within_it() {
    for (range, lines) in [
        ("3.2-7.2", &["2", "4"][..]),
        ("3.3-7.1", &[]),
        ("-3.2", &["1", "2"]),
        ("7.2", &["4"]),
        ("7-", &["4", "6"]),
        ("7-9.4", &["4"]),
    ] {
        let run = ninefold(&format!("rate --rating {range}"), mixed()).exits(1);
        assert_eq!(run.says("two solutions differ").column("line"), lines, "{range}");
    }
}

#[test]
fn a_bad_range_is_bad_usage() {
    ninefold("rate --rating 5-3", PUZZLE).exits(2).says("5.0 is above 3.0");
    ninefold("rate --rating 2.55-3", PUZZLE).exits(2).says("\"2.55\" is not a rating");
    ninefold("rate --rating -", PUZZLE).exits(2).says("expected a range");
}

#[test]
fn serate_format_has_a_line_a_record() {
    let run =
        ninefold("rate -f serate", [CHAIN, CONFLICT, &PUZZLE[1..], NESTED].join("\n")).exits(1);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!(lines[0], format!("{CHAIN} ED=7.2/1.2/1.2"));
    assert_eq!(lines[1..3], ["# two 1s in column 5 (r4c5, r6c5)", "# 80 cells, expected 81"]);
    assert!(lines[3].starts_with(&format!("{NESTED} ED=/")) && lines.len() == 4);
}

#[test]
fn a_pretty_board_comes_with_its_rating() {
    let run = ninefold("rate -f pretty", X_WING).exits(0);
    assert!(run.stdout.ends_with("# hard, rated 3.2 for x-wing\n"), "{}", run.stdout);
}

#[test]
fn techniques_are_counted() {
    let run = ninefold("rate --columns techniques", format!("..{}", &SOLUTION[2..])).exits(0);
    assert_eq!(run.column("techniques"), ["last-cell:2"]);
    let run = ninefold("rate --columns techniques", X_WING).exits(0);
    assert!(run.column("techniques")[0].split(';').any(|it| it.starts_with("x-wing:")));
}

#[test]
fn pearl_and_diamond_alone_are_those_of_the_whole_rating() {
    let input = include_str!("../library/rated.txt");
    let [whole, opening] =
        ["rate", "rate --columns pearl,diamond"].map(|it| ninefold(it, input).exits(0));
    for column in ["pearl", "diamond"] {
        assert_eq!(whole.column(column), opening.column(column));
    }
}

#[test]
fn pencil_marks_are_rated() {
    let marks = Candidates::from(&X_WING.parse::<Grid>().unwrap());
    let run = ninefold("rate -f serate", marks.to_string()).exits(0);
    assert_eq!(run.stdout, format!("{marks} ED=3.2/1.2/1.2\n"));
}

#[test]
fn the_summary_counts_levels_and_ratings() {
    let sandbox = Sandbox::new().with("in.txt", mixed());
    sandbox.run("rate in.txt --columns line --summary totals.json").exits(1);
    let totals = sandbox.json("totals.json");
    assert_eq!((&totals["rated"], &totals["levels"]["extreme"]), (&4.into(), &2.into()));
    assert_eq!(totals["ratings"], serde_json::json!({"1.2": 1, "3.2": 1, "7.2": 1}));
}

#[test]
fn threads_do_not_change_the_output() {
    let input = disguises(CHAIN, 300);
    let rate = |threads| {
        ninefold(&format!("rate -j {threads} --columns rating,techniques"), input.clone())
    };
    assert_eq!(rate(1).exits(0).stdout, rate(3).exits(0).stdout);
}

#[test]
fn a_filter_that_needs_no_nested_chains_searches_for_none() {
    for filter in ["--rating 9.5-", "--where rating>=9.5", "--where rating>9.4"] {
        assert_eq!(ninefold(&format!("rate {filter}"), NESTED).column("rating"), [""], "{filter}");
    }
    assert_eq!(ninefold("rate --where rating>9.5", LESSER).column("rating"), ["10.5"]);
}

#[test]
fn a_filter_of_written_ratings_fails_a_puzzle_that_it_cannot_place() {
    let sandbox = Sandbox::new().with("in.txt", [CHAIN, MULTIPLE, NESTED].join("\n"));
    sandbox.run("rate in.txt -o rated.csv").exits(1);
    for command in ["sample -n 9 --seed 1", "canon"] {
        let filter = |test| sandbox.run(&format!("{command} rated.csv -q --where {test}"));
        for test in ["rating>=7", "rating<=11"] {
            let run = filter(test).exits(1).says("rated.csv:4: it needs nested chains");
            assert_eq!(run.stderr.lines().count(), 1);
        }
        for test in ["rating<9.5", "rating>=7 --where rating!="] {
            assert_eq!(filter(test).exits(0).column("puzzle"), [CHAIN]);
        }
    }
}

#[test]
fn a_level_alone_is_that_of_the_whole_rating() {
    let input = [include_str!("../library/rated.txt"), NESTED].concat();
    let [whole, alone] = ["rate", "rate --columns level"].map(|it| ninefold(it, &*input).exits(0));
    assert_eq!(whole.column("level"), alone.column("level"));
    let hard = ninefold("rate -f line --where level=hard", &*input).exits(0).stdout;
    let expected = whole.rows().into_iter().filter(|row| row["level"] == "hard");
    let expected = Vec::from_iter(expected.map(|row| row["puzzle"].clone()));
    assert!(!expected.is_empty() && hard.lines().eq(expected));
}
