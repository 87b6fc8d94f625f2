//! What we write, we read back as the same puzzles, and a user's data survives on the way.

use ninefold::internal::Random;
use serde_json::json;

use crate::support::*;

/// What makes a puzzle, in a spelling that does not depend on the file.
const IDENTITY: &str =
    "solve --columns puzzle,candidates,rules,regions,cages,constraints,box,symbols,status";

const KINDS: [&str; 12] = [
    "",
    "--rules diagonal",
    "--killer",
    "--jigsaw",
    "--size 4",
    "--box 3x2",
    "--size 6 --symbols 0-5",
    "--size 6 --killer --symbols A-F",
    "--size 5 --jigsaw",
    "--symbols 0-8",
    "--size 10 --clues 70-",
    "--size 12 --symbols numbers --clues 100-",
];

/// Each needs the column `constraints`, and most need another beside it.
const WITH_CONSTRAINTS: [&str; 5] = [
    ".Thermo~R1C1~R1C2.AntiKing.Cage~7~R5C5~R5C6.~R9C9_1~R8C8_2_4",
    ".Shape~6x6.Cage~3~R1C1~R1C2.Cage~4~R1C2~R2C2.Pair~-gDA~_50%25+~R3C1~R4C1.Diagonal~1",
    ".Shape~4x4.NoBoxes.Jigsaw~0001021122132333.XSum~R2~~10",
    ".Shape~5x5.Sum~-1_=_1_-1~R1C1~R1C2.StrictXV",
    ".Shape~10x10.NoBoxes.Quad~R9C9~10~1.~RaCa_10",
];

/// Two puzzles of each kind as JSON Lines that state all about them, then one with each of those
/// constraints, and then pencil marks.
fn records_of_each_kind() -> Vec<String> {
    let made = |kind| {
        let columns =
            if str::is_empty(kind) { "puzzle" } else { "puzzle,rules,regions,cages,box,symbols" };
        ninefold(&format!("generate -n 2 --seed 1 -f jsonl --columns {columns} {kind}"), "")
            .exits(0)
            .stdout
    };
    let cell = |given| {
        "123456789".chars().map(move |it| if [it, '.'].contains(&given) { it } else { '.' })
    };
    let marks = String::from_iter(PUZZLE.chars().flat_map(cell)).replacen('4', ".", 1);
    let typed = WITH_CONSTRAINTS.into_iter().chain([&*marks]);
    let typed = typed.map(|puzzle| format!("{}\n", json!({ "puzzle": puzzle })));
    KINDS.into_iter().map(made).chain(typed).collect()
}

#[test]
fn every_format_gives_back_every_kind_of_puzzle_or_refuses_it() {
    let kinds = records_of_each_kind();
    let mut random = Random::new(21, 0);
    let mixes =
        Vec::from_iter((0..8).map(|_| [0; 3].map(|_| &*kinds[random.below(kinds.len())]).concat()));
    let mut formats = vec!["csv", "tsv", "jsonl", "json", "line", "grid", "pretty", "npy", "xml"];
    formats.extend(cfg!(feature = "parquet").then_some("parquet"));
    for input in kinds.iter().chain(&mixes) {
        let folder = Sandbox::new().with("in", input);
        let expected = folder.run(&format!("{IDENTITY} in")).exits(0).stdout;
        for format in &formats {
            let written = folder.run(&format!("sample in -n 99 --seed 1 -f {format} -o out"));
            if ["npy", "xml"].contains(format) && *input != kinds[0] {
                written.exits(2).says("hold");
                continue;
            }
            written.exits(0);
            let read = folder.run(&format!("{IDENTITY} out"));
            assert_eq!(read.stdout, expected, "{format}: {input}");
        }
    }
}

#[test]
fn constraint_strings_give_back_every_kind_of_puzzle() {
    let folder = Sandbox::new().with("in", records_of_each_kind().concat());
    folder.run("sample in -n 99 --seed 1 -o out.iss").exits(0);
    // A string has no symbols of its own, and has constraints in the place of pencil marks.
    let facts =
        |name| folder.run(&format!("count {name} --limit 9 --columns clues,solutions")).stdout;
    assert_eq!(facts("out.iss"), facts("in"));
    assert_eq!(folder.run("sample out.iss -n 99 --seed 1 -f iss").stdout, folder.read("out.iss"));
    ninefold("sample -n 1 -f iss", ".".repeat(625)).exits(2).says("up to 16x16");
}

#[test]
fn rules_from_an_option_are_written_down() {
    let folder = Sandbox::new();
    let made = folder.run("generate -n 2 --seed 1 --rules diagonal --columns puzzle").stdout;
    let folder = folder.with("in.csv", made);
    for name in ["out.csv", "out.txt", "out.jsonl"] {
        folder.run(&format!("validate in.csv --rules diagonal --good {name}")).exits(0);
        folder.run(&format!("validate {name}")).exits(0).says("2 unique");
    }
}

#[test]
fn what_only_a_late_record_has_gets_a_column() {
    let early =
        |record: fn(&str) -> String| disguises(PUZZLE, 300).lines().map(record).collect::<String>();
    let (lines, objects) =
        (early(|it| format!("{it}\n")), early(|it| format!("{}\n", json!({ "puzzle": it }))));
    for (input, command, wanted) in [
        (format!("{lines}{PUZZLE},{SOLUTION}\n"), "dedupe --by exact", SOLUTION),
        (format!("{lines}{MULTIPLE}||diagonal\n"), "dedupe --by exact", "diagonal"),
        (
            format!("{objects}{}\n", json!({ "puzzle": PUZZLE, "by": "Ada" })),
            "solve --add status",
            "Ada",
        ),
    ] {
        let folder = Sandbox::new().with("in", &input);
        folder.run(&format!("{command} in -o out.csv")).exits(0);
        assert!(
            folder.read("out.csv").ends_with(&format!(",{wanted}\n"))
                || folder.read("out.csv").contains(",Ada,")
        );
        assert_eq!(folder.run(&format!("{command} in")).exits(0).stdout, folder.read("out.csv"));
        folder.pipe(command, input).exits(2).says("<stdin>:301 has").says("with -o");
    }
}

#[test]
fn a_table_of_text_keeps_its_bytes() {
    let table = |ends: [&str; 2]| {
        [
            format!("puzzle,a,b,c{}\n{PUZZLE},- x, y ,", ends[0]).as_bytes(),
            b"\x90\x94",
            ends[1].as_bytes(),
            b"\n",
        ]
        .concat()
    };
    let folder = Sandbox::new().with("in.csv", table(["", ""]));
    folder.run("solve in.csv --add clues -o out.csv").exits(0);
    assert_eq!(std::fs::read(folder.path("out.csv")).unwrap(), table([",clues", ",34"]));
    folder.run("solve in.csv --add clues -o out.jsonl").exits(2).says("--encoding");
}

#[test]
fn a_damaged_solution_stays_as_it_stood() {
    let folder = Sandbox::new()
        .with("in.txt", format!("{PUZZLE}\n{SOLUTION}\n{PUZZLE}\n{}\n", &SOLUTION[1..]));
    folder.run("validate in.txt --bad bad.csv").exits(1);
    assert!(folder.read("bad.csv").ends_with(&format!(",{}\n", &SOLUTION[1..])));
}

#[test]
fn a_copy_of_an_opensudoku_file_keeps_the_details_of_its_collection() {
    let head = "<?xml version=\"1.0\"?>\n<opensudoku version=\"2\">\n<author>Ada</author>\n<folder name=\"Easy\">\n";
    let file = format!("{head}<game data=\"{PUZZLE}\"/>\n</folder>\n</opensudoku>\n");
    let folder = Sandbox::new().with("in.opensudoku", &file);
    folder.run("validate in.opensudoku --good out.xml").exits(0);
    assert_eq!(folder.read("out.xml"), file);
}

#[test]
fn inspect_shows_the_plan() {
    let table = format!("Weekly\nid;quiz;answer\n7;{PUZZLE};{SOLUTION}\n");
    let plan: serde_json::Value =
        serde_json::from_str(&ninefold("inspect -f json", table.clone()).exits(0).stdout).unwrap();
    let facts = ["format", "size", "delimiter", "puzzle_column", "solution_column", "first_puzzle"];
    assert_eq!(
        json!(facts.map(|key| &plan[key])),
        json!(["csv", 9, ";", "quiz", "answer", PUZZLE])
    );
    assert!(ninefold("inspect", table).stdout.contains("line 1: Weekly"));
}
