//! Handing records back as they stood: `--good`, `--bad`, `--add`, `sample` and `split`.

use std::collections::{BTreeMap, BTreeSet};

use ninefold::Grid;
use serde_json::{Value, json};

use crate::support::*;

const MINIMAL: &str = include_str!("../../datasets/minimal.txt");

fn distinct(count: usize) -> impl Iterator<Item = &'static str> {
    MINIMAL.lines().filter(|line| !line.starts_with('#')).map(|line| &line[..81]).take(count)
}

/// Each of 200 puzzles in 25 disguises, far apart.
fn collection() -> Sandbox {
    let disguised: Vec<_> = distinct(200).map(|puzzle| disguises(puzzle, 25)).collect();
    let rows = (0..5000).map(|id| {
        let puzzle = disguised[id % 200].lines().nth(id / 200).unwrap();
        format!("{id},{},{puzzle}\n", ["easy", "easy", "easy", "hard"][id % 4])
    });
    Sandbox::new().with("in.csv", format!("id,level,puzzle\n{}", rows.collect::<String>()))
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn good_and_bad_are_the_bytes_of_the_input() {
    let zeros = PUZZLE.replace('.', "0");
    let rows = |grid: &str| {
        Vec::from_iter((0..9).map(|row| format!("{}\n", &grid[9 * row..][..9]))).concat()
    };
    let cases = [
        (
            "csv",
            "\u{feff}name;\"quizzes\"\r\n",
            format!("=1+1; {zeros}\r\n"),
            format!("\"a;\nb\";{MULTIPLE}\r\n"),
            "x;123\r\n".into(),
        ),
        (
            "txt",
            "",
            format!("{zeros} 1.2\n"),
            format!("{CONFLICT}\n"),
            format!("{}\n", &PUZZLE[1..]),
        ),
        (
            "jsonl",
            "",
            format!("{{\"puzzle\": \"{zeros}\", \"n\": 1.50}}\n"),
            format!("{{\"x\":[1], \"puzzle\":\"{MULTIPLE}\"}}\n"),
            "{\"puzzle\": 3\n".into(),
        ),
    ];
    for (extension, header, good, bad, malformed) in cases {
        let input = header.to_owned() + &format!("{good}{bad}{good}{malformed}").repeat(500);
        let folder = Sandbox::new().with(&format!("in.{extension}"), input);
        folder
            .run(&format!(
                "validate in.{extension} --good good.{extension} --bad bad.{extension} -j3"
            ))
            .exits(1);
        assert_eq!(
            folder.read(&format!("good.{extension}")),
            header.to_owned() + &good.repeat(1000)
        );
        assert_eq!(
            folder.read(&format!("bad.{extension}")),
            header.to_owned() + &(bad + &malformed).repeat(500)
        );
    }
    let titled = |grid| format!("Grid 01\n{}", rows(grid));
    let folder = Sandbox::new().with("in.sdk", [PUZZLE, MULTIPLE, PUZZLE].map(titled).concat());
    folder.run("validate in.sdk --good good.sdk").exits(1);
    assert_eq!(folder.read("good.sdk"), [PUZZLE, PUZZLE].map(titled).join("\n"));

    let game = |puzzle| format!("<game note='a &amp; b' data=\"{puzzle}\" />\n");
    let xml = format!("<opensudoku>{}{}</opensudoku>", game(MULTIPLE), game(PUZZLE));
    let folder = folder.with("in.xml", xml);
    folder.run("validate in.xml --good good.xml").exits(1);
    assert!(
        folder
            .read("good.xml")
            .ends_with(&format!("<opensudoku>\n{}</opensudoku>\n", game(PUZZLE)))
    );
}

#[test]
fn a_folder_is_copied_under_one_header() {
    let folder = Sandbox::new();
    std::fs::create_dir(folder.path("raw")).unwrap();
    let [first, second] = [0, 1].map(|at| distinct(2).nth(at).unwrap());
    let folder = folder
        .with("raw/1.csv", format!("id,puzzle\n1,{PUZZLE}\npuzzle,id\n{first},\"2,5\""))
        .with("raw/2.csv", format!("id,puzzle\n3,{PUZZLE}\n-4,{second}"));
    folder.run("validate raw/ --duplicates --good clean.csv --bad rejected.csv").exits(1);
    let clean = format!("id,puzzle\n1,{PUZZLE}\n\"2,5\",{first}\n-4,{second}\n");
    assert_eq!(folder.read("clean.csv"), clean);
    assert_eq!(folder.read("rejected.csv"), format!("id,puzzle\n3,{PUZZLE}\n"));

    let folder = folder.with("raw/3.csv", format!("id;puzzle\n=5;{SOLUTION}\n"));
    folder.run("validate raw/ --duplicates --good clean.csv").exits(1);
    assert_eq!(folder.read("clean.csv"), format!("{clean}=5,{SOLUTION}\n"));
    let folder = folder.with("raw/4.csv", format!("puzzle,level\n{PUZZLE},easy\n"));
    folder.run("validate raw/ --good clean.csv").exits(0);
    let all = folder.read("clean.csv");
    assert!(all.starts_with(&format!("id,puzzle,level\n1,{PUZZLE},\n")), "{all}");
    assert!(all.ends_with(&format!("\n,{PUZZLE},easy\n")), "{all}");
}

#[test]
fn another_format_has_the_same_values() {
    let record = json!({"id": 7, "puzzle": PUZZLE, "tags": ["a", {"b": null}], "text": "=x"});
    let later = json!({"id": 2.5, "puzzle": PUZZLE, "tags": [], "text": null, "more": true});
    let folder = Sandbox::new().with("in.json", format!("[\n{record:#},\n{later:#}]"));
    folder.run("validate in.json --good out.jsonl").exits(0);
    assert_eq!(objects(&folder.read("out.jsonl")), [record.clone(), later.clone()]);
    folder.run("validate in.json --good out.json").exits(0);
    assert_eq!(folder.json("out.json"), json!([record, later]));
    folder.run("validate in.json --good out.csv").exits(0);
    assert!(folder.read("out.csv").contains("\"[\"\"a\"\",{\"\"b\"\":null}]\",'=x,\n"));
    assert!(folder.read("out.csv").ends_with(",true\n"));

    let folder = Sandbox::new().with("in.txt", format!("{PUZZLE}\n{}\n", &PUZZLE[1..]));
    folder.run("validate in.txt --bad bad.csv").exits(1);
    assert_eq!(folder.read("bad.csv"), format!("puzzle\n{}\n", &PUZZLE[1..]));
}

#[test]
fn added_columns_follow_the_table_or_replace_their_like() {
    let zeros = PUZZLE.replace('.', "0");
    let table = format!("id,quizzes,status,solutions\n=1,{zeros},old,\n007,12345,old,x\n");
    let run = ninefold("solve --add clues,status,solution", table.clone()).exits(1);
    let expected = format!(
        "id,quizzes,input_status,solutions,clues,status\n=1,{zeros},old,{SOLUTION},34,unique\n007,12345,old,x,,malformed\n"
    );
    assert_eq!(run.stdout, expected);
    ninefold("solve --add cluse", table.clone()).exits(2).says("choose from");
    ninefold("solve --add clues -f line", table).exits(2).says("has no columns");

    let pairs = format!("{zeros},{SOLUTION}\n");
    let run = ninefold("shuffle --copies 3 --seed 1 --add puzzle --blank 0", pairs).exits(0);
    assert_eq!(run.rows().len(), 3);
    for row in run.rows() {
        let [puzzle, solution] = ["puzzle", "solution"].map(|it| row[it].parse::<Grid>().unwrap());
        assert!(solution.solves(&puzzle) && row["puzzle"] != zeros && row["puzzle"].contains('0'));
    }
    assert_eq!(
        ninefold("solve --add status", zeros.clone()).stdout,
        format!("puzzle,status\n{zeros},unique\n")
    );
    let wide = format!("id,puzzle\n1,{PUZZLE}\n2,{PUZZLE},more\n");
    ninefold("solve --add status", wide.clone()).exits(2).says(":3 has the column \"3\"");
    assert_eq!(
        Sandbox::new().with("in", wide).run("solve in --add status").column("3"),
        ["", "more"]
    );
}

#[test]
fn json_keeps_its_nesting_and_is_named_by_paths() {
    let record =
        |level| json!({"id": 1, "doc": {"puzzle": PUZZLE, "level": level}, "resps": [[SOLUTION]]});
    let input = format!("{}\n{}\n", record("easy"), record("hard"));
    let run = ninefold(
        "score --prediction resps.0.0 --add verdict --where doc.level=hard -f jsonl",
        input.clone(),
    );
    let mut expected = record("hard");
    expected["verdict"] = "correct".into();
    assert_eq!(objects(&run.stdout), [expected]);
    ninefold("shuffle --add puzzle", input.clone()).exits(2).says("nested");
    ninefold("solve --keep doc.size", input).exits(2).says("no column");

    let pair =
        json!({"old": {"grid": MULTIPLE}, "new": {"grid": PUZZLE}, "key": {"grid": UNSOLVABLE}});
    let run =
        ninefold("validate --puzzle-column new.grid --solution-column key.grid", pair.to_string());
    assert_eq!(
        (run.column("puzzle"), run.column("problems")),
        (vec![PUZZLE.into()], vec!["wrong-solution".into()])
    );
}

#[test]
fn the_parts_of_a_split_are_the_input_and_share_no_disguise() {
    let folder = collection();
    folder.run("split in.csv --into train=0.8,test=0.2 --seed 1 -o data/{}.csv -j1").exits(0);
    let parts = ["train", "test"].map(|name| folder.read(&format!("data/{name}.csv")));
    let id = |row: &str| row.split(',').next().unwrap().parse::<usize>().unwrap();
    let mut rows: Vec<_> = parts.iter().flat_map(|part| part.lines().skip(1)).collect();
    rows.sort_by_key(|row| id(row));
    assert_eq!(rows, folder.read("in.csv").lines().skip(1).collect::<Vec<_>>());
    let [train, test] = parts
        .each_ref()
        .map(|part| BTreeSet::from_iter(part.lines().skip(1).map(|row| id(row) % 200)));
    assert!(train.is_disjoint(&test) && (25..55).contains(&test.len()), "{}", test.len());
    // A seed's split is promised.
    assert_eq!(Vec::from_iter(test)[..6], [4, 9, 22, 48, 52, 57]);

    folder.run("split in.csv --into train=80,test=20 --seed 1 -o {}.csv -j4").exits(0);
    assert_eq!(folder.read("test.csv"), parts[1]);
    folder.run("split in.csv --into train=0.8,test=0.2 --seed 2 -o {}.csv").exits(0);
    assert_ne!(folder.read("test.csv"), parts[1]);
    folder.run("split in.csv --into a=0.5,b=0.4 -o {}.csv").exits(2).says("add up");
    folder.run("split in.csv --into a=0.5,b=0.5 -o out.csv").exits(2).says("needs {}");
    folder.run("split in.csv --into in=0.5,b=0.5 -o {}.csv").exits(2).says("both an input and");
}

#[test]
fn a_sample_is_some_records_in_order() {
    let folder = collection();
    let (input, run) =
        (folder.read("in.csv"), folder.run("sample in.csv -n 900 --seed 1 -j1").exits(0));
    let mut rows = input.lines();
    assert!(run.stdout.lines().all(|kept| rows.any(|row| row == kept)));
    // Each fifth of the input has 180, give or take four standard deviations.
    let mut fifths = [0; 5];
    run.column("id").iter().for_each(|id| fifths[id.parse::<usize>().unwrap() / 1000] += 1);
    assert!(fifths.iter().sum::<u32>() == 900 && fifths.iter().all(|it| (135..225).contains(it)));
    assert_eq!(folder.run("sample in.csv -n 900 --seed 1 -j4").stdout, run.stdout);
    assert_eq!(folder.run("sample in.csv -n 9000").stdout, input);
    let as_json = folder.run("sample in.csv -n 900 --seed 1 -f jsonl").stdout;
    assert!(objects(&as_json).iter().map(|it| it["id"].as_str().unwrap()).eq(run.column("id")));

    let mut levels = BTreeMap::new();
    let run = folder
        .run("sample in.csv -n 300 --stratify level --where id<1000")
        .says("too few for 1 value");
    run.column("level").into_iter().for_each(|level| *levels.entry(level).or_insert(0) += 1);
    assert_eq!(levels, [("easy".into(), 300), ("hard".into(), 250)].into());
}

#[test]
fn the_shards_are_the_rows_of_the_whole_run() {
    let folder = collection().with("more.csv", format!("id,level,puzzle\n1,,12\n2,,{PUZZLE}\n"));
    for command in ["solve --keep level", "shuffle --seed 3 --add puzzle"] {
        let run = |option: &str| folder.run(&format!("{command} more.csv in.csv {option}")).stdout;
        let whole = run("");
        for index in 0..3 {
            let shard = run(&format!("--shard {index}/3"));
            assert!(
                shard.lines().skip(1).eq(whole.lines().skip(1 + index).step_by(3)),
                "{command}"
            );
        }
    }
    for command in ["dedupe", "validate --duplicates", "sample -n 1 --seed 1", "shuffle"] {
        folder.run(&format!("{command} in.csv --shard 0/2")).exits(2).says("--shard");
    }
    folder.run("solve in.csv --shard 2/2").exits(2).says("from 0");
}

#[test]
fn json_by_rows_or_by_columns_keeps_its_labels() {
    let wrong = SOLUTION.replacen('7', "8", 1);
    let rows = json!([[0, PUZZLE, SOLUTION], [1, PUZZLE, wrong], [2, PUZZLE, SOLUTION]]);
    let split = json!({"columns": ["id", "puzzle", "solution"], "index": [0, 1, 2], "data": rows});
    let folder = Sandbox::new().with("in.json", split.to_string());
    folder.run("validate in.json --bad bad.json").exits(1).says("3 puzzles");
    assert_eq!(folder.json("bad.json"), json!([{"id": 1, "puzzle": PUZZLE, "solution": wrong}]));

    let column = |first: &str, second: &str| json!({"0": first, "1": second});
    let columns = json!({"id": column("a", "b"), "puzzle": column(PUZZLE, PUZZLE), "solution": column(SOLUTION, &wrong)});
    let folder = folder.with("in.json", columns.to_string());
    folder.run("validate in.json --bad bad.json").exits(1);
    assert_eq!(folder.json("bad.json"), json!([{"id": "b", "puzzle": PUZZLE, "solution": wrong}]));
}

#[test]
fn uneven_json_lines_lose_nothing() {
    let (first, second) =
        (json!({"puzzle": PUZZLE, "n": 1}), json!({"puzzle": PUZZLE, "late": "x"}));
    let input = format!("{first}\n{second}\n{{broken\n");
    let rows = objects(&ninefold("solve --add status -f jsonl", input.clone()).stdout);
    assert_eq!(rows[1]["late"], "x");
    assert_eq!(
        rows[2],
        json!({"puzzle": "{broken", "n": null, "late": null, "status": "malformed"})
    );
    assert_eq!(ninefold("solve --where late=x", input).column("line"), ["2"]);
}

#[test]
fn what_stands_around_json_records_becomes_their_columns() {
    let puzzles = json!([{"puzzle": PUZZLE}, {"puzzle": MULTIPLE}]);
    let whole =
        json!({"author": "Ada", "ids": [7, 8], "tags": ["a", "b", "c"], "puzzles": puzzles});
    let folder = Sandbox::new().with("in.json", whole.to_string());
    let row = |puzzle, id| {
        json!({
            "puzzle": puzzle,
            "collection.author": "Ada",
            "collection.ids": id,
            "collection.tags": ["a", "b", "c"],
        })
    };
    folder.run("validate in.json --good good.json --bad bad.json").exits(1);
    assert_eq!(folder.json("good.json"), json!([row(PUZZLE, 7)]));
    assert_eq!(folder.json("bad.json"), json!([row(MULTIPLE, 8)]));

    let long = json!({"log": "a ".repeat(10_000), "puzzles": puzzles});
    folder
        .with("in.json", long.to_string())
        .run("solve in.json --add status")
        .exits(2)
        .says("--keep");
}

#[test]
fn json_values_keep_their_bytes() {
    let members = format!(r#""puzzle":"{PUZZLE}","a":1e400,"b":"\ud83d","c":["\u00e9",1.50]"#);
    let output = ninefold("solve --add status -f jsonl", format!("{{{members}}}\n")).stdout;
    assert_eq!(output, format!("{{{members},\"status\":\"unique\"}}\n"));
}

#[test]
fn the_folders_of_opensudoku_are_kept_or_the_copy_fails() {
    let games = |count| format!("<game data=\"{}\"/>\n", PUZZLE.replace('.', "0")).repeat(count);
    let file = |first| {
        let folders = [("Easy", first), ("Hard", 1)];
        let folders =
            folders.map(|it| format!("<folder name=\"{}\">\n{}</folder>\n", it.0, games(it.1)));
        format!("<opensudoku>\n{}</opensudoku>\n", folders.concat())
    };
    let folder = Sandbox::new().with("few.xml", file(2)).with("many.xml", file(150));
    folder.run("validate few.xml --good good.xml").exits(0);
    let names = folder.run("solve good.xml --keep folder_name").column("folder_name");
    assert_eq!(names, ["Easy", "Easy", "Hard"]);
    folder.run("validate many.xml --good late.xml").exits(2).says("write CSV");
    folder.run("validate many.xml --good late.csv").exits(0);
    assert_eq!(folder.read("late.csv").matches("Hard").count(), 1);
}
