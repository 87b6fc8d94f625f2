//! Puzzles that bring their own rules, wherever they stand and in every command.

use serde_json::{Value, json};

use crate::support::*;

/// It settles the rectangle that [`MULTIPLE`] leaves open.
const THERMO: &str = ".Thermo~R9C5~R8C5";
/// A 4x4 puzzle without givens, and its solution.
const SMALL: &str =
    ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.Arrow~R2C2~R3C2~R2C1";
const SMALL_SOLUTION: &str = "1234341221434321";
/// The same from f-puzzles.
const SMALL_LINK: &str = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSTiBdZQiu86285qms9uy6kAFwAsYGALYB7ITB6D8oADYQAdjDD48IAEoBGAMIaQqTVoBMe9doDMJg4hBcKIOYuXwC6xFuv63Fz0ctvdttwAhhgYIgDu0iAAxjAyMk6qaoa+3A5KKuopxvpmvvopAZRExUA";

/// The givens of a 9x9 puzzle as a constraint string.
fn givens(puzzle: &str) -> String {
    let given = puzzle.chars().enumerate().filter(|it| it.1 != '.');
    let items = given.map(|(cell, digit)| format!("~R{}C{}_{digit}", cell / 9 + 1, cell % 9 + 1));
    format!(".{}", String::from_iter(items))
}

fn string() -> String {
    format!("{THERMO}{}", givens(MULTIPLE))
}

/// The same as the JSON of f-puzzles.
fn fpuzzles() -> Value {
    let cell = |it: &u8| match it {
        b'.' => json!({}),
        _ => json!({ "value": it - b'0', "given": true }),
    };
    let grid = Vec::from_iter(
        MULTIPLE.as_bytes().chunks(9).map(|row| Vec::from_iter(row.iter().map(cell))),
    );
    json!({ "size": 9, "grid": grid, "thermometer": [{ "lines": [["R9C5", "R8C5"]] }] })
}

#[track_caller]
fn solutions(input: &str) -> Vec<String> {
    let run = ninefold("solve --columns status,solution", input).exits(0);
    assert!(run.column("status").iter().all(|it| it == "unique"), "{input}");
    run.column("solution")
}

#[test]
fn a_notation_is_read_wherever_a_puzzle_may_stand() {
    let (string, object) = (string(), fpuzzles());
    for input in [
        format!("{string}\n{SMALL_LINK}\n"),
        format!("Weekly\n1. {}\n2. {SMALL_LINK} # easy\n", givens(PUZZLE)),
        format!("{PUZZLE}\n{SMALL}\n"),
        format!("name,url,answer\nA,{string},{SOLUTION}\nB,{SMALL_LINK},{SMALL_SOLUTION}\n"),
        format!("a\t{string}\nb\t{SMALL}\n"),
        format!("puzzle,constraints,rules\n{MULTIPLE},{THERMO},thermo\n{SMALL},,arrows\n"),
        format!("{MULTIPLE}\nconstraints: {THERMO}\n{SMALL}\n"),
        format!("{object}\n{}\n", json!({ "puzzle": SMALL })),
        json!({ "puzzles": [{ "puzzle": object }, { "puzzle": SMALL_LINK }] }).to_string(),
        json!([string, SMALL]).to_string(),
    ] {
        assert_eq!(solutions(&input), [SOLUTION, SMALL_SOLUTION], "{input}");
        ninefold("validate", input).exits(0);
    }
    for typed in [&string, &object.to_string()] {
        assert_eq!(Sandbox::new().run(&format!("solve {typed}")).column("solution"), [SOLUTION]);
    }
    assert_eq!(solutions(&format!("{object:#}")), [SOLUTION]);
    assert_eq!(
        solutions(&json!({ "constraints": THERMO, "puzzles": [MULTIPLE] }).to_string()),
        [SOLUTION]
    );
}

#[test]
fn lines_are_one_string_unless_they_are_puzzles() {
    let itemized = SMALL.replace('.', "\n.");
    let wrapped = Vec::from_iter(SMALL.as_bytes().chunks(24)).join(&b'\n');
    for input in [
        format!("# By Ada\r\n{}", itemized.replace('\n', "\r\n")),
        String::from_utf8(wrapped).unwrap(),
        SMALL.replace(".Thermo~R4", "\n.Thermo~R4"),
    ] {
        assert_eq!(solutions(&input), [SMALL_SOLUTION], "{input}");
    }
    ninefold("solve", format!("{itemized}\n.Indexing~C~R1C1\n")).exits(1).says("Indexing");
    let statuses = |input: String| ninefold("solve", input).column("status");
    assert_eq!(
        statuses(format!("{}\n{}\n", givens(MULTIPLE), givens(PUZZLE))),
        ["multiple", "unique"]
    );
    assert_eq!(statuses(format!("{SMALL}\n{THERMO}.AntiKing\n")), ["unique", "multiple"]);
}

#[test]
fn no_verdict_rests_on_a_part_of_the_rules() {
    let string = string();
    for (input, cause) in [
        (format!("{PUZZLE} {THERMO}\n"), "a second puzzle"),
        (format!("{PUZZLE}\n{THERMO}\n"), "a second puzzle"),
        (format!("puzzle,iss\n{PUZZLE},{THERMO}\n"), "\"iss\" holds a second puzzle"),
        (format!("puzzle,constraints,rules\n{MULTIPLE},{THERMO},arrow\n"), "(arrow)"),
        (format!("puzzle,rules\n{MULTIPLE},thermo\n"), "under `constraints`"),
        (format!("puzzle,constraints\n{MULTIPLE},.Shape~6x6\n"), "Shape"),
        (
            format!("# Thermo and sandwich\n{}.Thermo~R8C9~R8C1\n", givens(&MULTIPLE[..60])),
            "sandwich",
        ),
        (format!(".antiknight {string}\n"), "antiknight"),
    ] {
        let run = ninefold("solve", &*input).exits(1).says(cause);
        assert_eq!(run.column("status"), ["malformed"], "{input}");
    }
    let short = "https://sudokupad.app/abc";
    let run = ninefold("solve", format!("name,url\nA,{short}\nB,{SMALL_LINK}\n")).says("short id");
    assert_eq!(run.column("status"), ["malformed", "unique"]);
    assert_eq!(solutions(&format!("puzzle,source\n{PUZZLE},{short}\n")), [SOLUTION]);
    assert_eq!(ninefold("solve --rules classic", string).column("status"), ["multiple"]);
}

#[test]
fn a_classic_puzzle_is_classic_in_any_notation() {
    for command in ["rate", "hint", "solve"] {
        let [plain, notated] = [PUZZLE.into(), givens(PUZZLE)].map(|it| ninefold(command, it));
        assert_eq!(notated.exits(0).stdout, plain.stdout);
    }
    for command in ["hint", "explain"] {
        ninefold(command, string()).exits(1).says("a 9x9 thermometer puzzle");
    }
}

#[test]
fn the_solution_of_fpuzzles_is_the_records() {
    let with = |solution: &str| {
        let mut puzzle = fpuzzles();
        puzzle["solution"] = solution.bytes().map(|it| it - b'0').collect();
        ninefold("validate", puzzle.to_string())
    };
    with(SOLUTION).exits(0).says("solutions checked: 1");
    with(&"0".repeat(81)).exits(0);
    let other = SOLUTION.replace("95761647813259", "15769647893251");
    with(&other).exits(1).says("the thermometer at r9c5");
}

#[test]
fn every_command_applies_the_constraints() {
    let (string, wrong) = (string(), SOLUTION.replace("95761647813259", "15769647893251"));
    let folder = Sandbox::new().with("in", format!("{string}\n{SMALL_LINK}\n"));
    let column = |command: &str, name| folder.run(command).exits(0).column(name);
    assert_eq!(column("count in", "solutions"), ["1", "1"]);
    assert_eq!(column("enumerate in", "solution"), [SOLUTION, SMALL_SOLUTION]);
    assert_eq!(column("rate in", "level")[0], "easy");
    folder.run("solve in --resume -o out.csv").exits(0);
    assert_eq!(folder.read("out.csv"), folder.run("solve in").stdout);
    assert_eq!(solutions(&folder.run("minimize in").stdout), [SOLUTION, SMALL_SOLUTION]);
    assert_eq!(solutions(&folder.run("solve in -f iss").stdout), [SOLUTION, SMALL_SOLUTION]);
    let shards = ["0/2", "1/2"].map(|it| column(&format!("solve in --shard {it}"), "solution"));
    assert_eq!(shards.concat(), [SOLUTION, SMALL_SOLUTION]);
    let repaired = ninefold("repair -f iss", ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4").stdout;
    assert!(repaired.contains("Thermo") && solutions(&repaired)[0].starts_with("1234"));
    let scored = ninefold(
        "score --prediction prediction",
        format!("puzzle,prediction\n{string},{SOLUTION}\n{string},{wrong}\n"),
    );
    assert_eq!(scored.column("verdict")[0], "correct");
    assert_ne!(scored.column("verdict")[1], "correct");
}

#[test]
fn a_puzzle_is_a_duplicate_in_any_notation_and_disguise() {
    let disguised = ninefold("shuffle --seed 3 -f iss", SMALL).exits(0).stdout;
    let other = SMALL.replace(".Arrow~R2C2~R3C2~R2C1", ".~R2C1_3~R3C1_2");
    let folder = Sandbox::new().with("in", format!("{SMALL}\n{SMALL_LINK}\n{disguised}{other}\n"));
    assert_eq!(folder.run("dedupe in").exits(0).column("line"), ["1", "4"]);
    folder.run("validate in --duplicates").exits(1).says("2 with problems");
    folder.run("validate in --duplicates --good kept.txt").exits(1);
    assert_eq!(folder.read("kept.txt"), format!("{SMALL}\n{other}\n"));
    folder.run("split in --into a=50,b=50 --seed 1 -o {}.txt").exits(0);
    assert!(["a.txt", "b.txt"].iter().any(|it| folder.read(it).matches("Arrow").count() == 2));
    let folder = folder.with("train", SMALL_LINK);
    assert_eq!(folder.run("dedupe in --against train").column("line"), ["4"]);
    let forms = folder.run("canon in").exits(0).column("canonical");
    assert!(forms[0] == forms[1] && forms[0] == forms[2] && forms[0] != forms[3]);
    assert_eq!(solutions(&forms[0]).len(), 1);
}

#[test]
fn a_table_of_notations_keeps_its_rules_when_columns_are_added() {
    let killer = format!("{SMALL}.Cage~3~R1C1~R1C2.DisjointSets");
    let folder = Sandbox::new().with("in.csv", format!("puzzle,rules\n{killer},\n"));
    let form = |name| folder.run(&format!("canon {name}")).exits(0).column("canonical");
    for command in ["shuffle --seed 1 --add puzzle", "minimize --add puzzle", "solve --add status"]
    {
        folder.run(&format!("{command} in.csv -o out.csv")).exits(0);
        assert_eq!(form("out.csv"), form("in.csv"), "{command}");
    }
}

#[test]
fn inspect_shows_the_notation_and_the_constraints() {
    let plan: Value =
        serde_json::from_str(&ninefold("inspect -f json", fpuzzles().to_string()).stdout).unwrap();
    assert_eq!(
        json!([plan["notation"], plan["first_constraints"]]),
        json!(["f-puzzles JSON", THERMO])
    );
}

type Row = std::collections::BTreeMap<String, String>;

/// Each row of a table in ../shared/data/constraints, with what a command says of it.
fn answered(command: &str, name: &str) -> Vec<(Row, Row)> {
    let path = shared(&format!("constraints/{name}"));
    let mut table = csv::ReaderBuilder::new().delimiter(b'\t').from_path(&path).unwrap();
    let rows = Vec::from_iter(table.deserialize().map(Result::<Row, _>::unwrap));
    let answers = ninefold(&format!("{command} {path}"), "").rows();
    assert!(!rows.is_empty() && rows.len() == answers.len());
    rows.into_iter().zip(answers).collect()
}

/// A conflict is one way to have no solution.
fn check_verdicts(name: &str) {
    for (row, answer) in answered("solve", name) {
        let status = answer["status"].replace("conflict", "unsolvable");
        assert_eq!(status, row["status"], "{}: {}", row["id"], answer["note"]);
        assert!(status != "unique" || answer["solution"] == row["solution"], "{}", row["id"]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_strings_get_their_verdicts() {
    check_verdicts("published.tsv");
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_links_get_their_verdicts() {
    check_verdicts("fpuzzles.tsv");
}

#[test]
#[ignore = "needs ../shared/data"]
fn random_puzzles_get_their_verdicts_and_counts() {
    check_verdicts("random.tsv");
    for (row, answer) in answered("count --limit 0", "random.tsv") {
        assert_eq!(answer["solutions"], row["solutions"], "{}", row["id"]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_puzzles_with_other_rules_are_refused_by_name() {
    for (row, answer) in answered("solve", "refused.tsv") {
        let is_named = answer["status"] == "malformed" && answer["note"].contains(&row["why"]);
        assert!(is_named, "{}: {}", row["id"], answer["note"]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_files_of_setters_are_read_as_they_are() {
    let solve = |name: &str| ninefold(&format!("solve {}", shared(name)), "");
    let links = answered("solve", "fpuzzles.tsv");
    for id in ["f026", "f189", "f282"] {
        let (row, _) = links.iter().find(|it| it.0["id"] == id).unwrap();
        assert_eq!(
            solve(&format!("constraints/{id}.json")).column("solution"),
            [&*row["solution"]]
        );
    }
    for (name, count, part) in [
        ("iss_string.txt", 1, "constraints"),
        ("fpuzzles_link.txt", 1, "constraints"),
        ("fpuzzles_decoded.json", 1, "constraints"),
        ("killer_colon_string.txt", 2, "cages"),
        ("killer_cage_objects.json", 1, "cages"),
    ] {
        let run = solve(&format!("cases/{name}")).exits(0);
        assert_eq!(run.column("status"), vec!["unique"; count], "{name}");
        assert!(run.column(part).iter().all(|it| !it.is_empty()), "{name}");
    }
    solve("cases/variant_thermo.json").exits(1).says("thermo");
}
