//! Choosing rows, and spelling them.

use crate::support::*;

fn mixed() -> Sandbox {
    let rows = [
        format!("9007199254740993,forum,7,{PUZZLE}"),
        format!("9007199254740992,book,7.0,{MULTIPLE}"),
        format!("3,forum,,{UNSOLVABLE}"),
        "4,web,12,123".to_owned(),
    ];
    Sandbox::new().with("in.csv", format!("id,source,clues,puzzle\n{}\n", rows.join("\n")))
}

#[test]
fn where_tests_columns_of_the_command_and_of_the_input() {
    for (tests, lines) in [
        ("status=unique", "2"),
        ("status=multiple,Unsolvable", "3 4"),
        ("status!=unique", "3 4 5"),
        ("clues<=34", "2 4"),
        ("clues>34", "3"),
        ("source!=forum", "3 5"),
        ("source=forum --where clues<20", "4"),
        ("input_clues=7", "2 3"),
        ("input_clues=", "4"),
        ("input_clues>=7.5", "5"),
        ("id=9007199254740993", "2"),
        (&format!("puzzle={}", PUZZLE.replace('.', "0")), "2"),
    ] {
        // The status is that of all the records, shown or not.
        let run = mixed().run(&format!("solve in.csv --columns line --where {tests}")).exits(1);
        assert_eq!(run.column("line").join(" "), lines, "{tests}");
    }
}

#[test]
fn where_finds_an_item_of_a_list_and_works_in_any_format() {
    let input = format!("{MULTIPLE}\n{PUZZLE}\n{MULTIPLE}\n");
    let run = ninefold("validate --duplicates --where problems=duplicate", input.clone());
    assert_eq!(run.column("problems"), ["multiple;duplicate"]);
    let run = ninefold("rate -f line --where rating<2 --where level=easy", input);
    assert_eq!(run.stdout, format!("{PUZZLE}\n"));
}

#[test]
fn a_test_that_cannot_be_meant_is_refused_before_any_work() {
    for (test, message) in [
        ("status", "expected a test such as"),
        ("clues=<3", "expected one of"),
        ("clues<few", "expected a number after <"),
        ("clues=few", "it is always a number"),
        ("status<3", "only with = and !="),
        ("status=uniqe", "choose from unique"),
        ("sorce=web", "\"source\""),
        ("sorce=web", "guesses"),
    ] {
        let folder = mixed();
        folder.run(&format!("solve in.csv -o out.csv --where {test}")).exits(2).says(message);
        assert_eq!(folder.files(), ["in.csv"]);
    }
}

#[test]
fn blanks_are_spelled_as_asked_and_read_back() {
    for format in ["csv", "tsv", "jsonl", "json", "line", "grid", "pretty"] {
        for blank in ["0", "_", "."] {
            let run = ninefold(&format!("dedupe -f {format} --blank {blank}"), PUZZLE).exits(0);
            assert_eq!(run.stdout.matches(blank).count(), PUZZLE.matches('.').count(), "{format}");
            assert_eq!(ninefold("solve", run.stdout).column("puzzle"), [PUZZLE]);
        }
    }
}

#[test]
fn json_is_one_array_of_the_objects_of_json_lines() {
    for count in [1, 3000] {
        let input = disguises(PUZZLE, count);
        let lines = ninefold("solve -f jsonl", input.clone()).stdout;
        let objects: Vec<serde_json::Value> =
            lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let array = ninefold("solve -f json", input).stdout;
        assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&array).unwrap(), objects);
    }
    assert_eq!(ninefold("validate -f json", PUZZLE).stdout, "[\n]\n");
}

#[test]
fn tsv_has_the_fields_of_csv() {
    let table = format!("name,puzzle\n\"a,\tb\",{CONFLICT}\n=1,{PUZZLE}\n");
    let folder = Sandbox::new().with("in.csv", table);
    folder.run("solve in.csv --keep name -o out.tsv").exits(1);
    let tabs = folder.read("out.tsv");
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(tabs.as_bytes());
    let rows: Vec<std::collections::BTreeMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows, folder.run("solve in.csv --keep name").rows());
}

#[test]
fn a_puzzle_beyond_the_scale_is_above_any_rating() {
    let nested =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    let input = format!("{PUZZLE}\n{nested}\n{MULTIPLE}\n");
    assert_eq!(ninefold("rate --where rating>=7", input.clone()).column("line"), ["2"]);
    assert_eq!(ninefold("rate --where rating<7", input).column("line"), ["1"]);
}
