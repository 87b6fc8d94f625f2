//! `ninefold score`

use serde_json::json;

use crate::support::*;

/// [`SOLUTION`] with other text in place of one cell.
fn with(at: usize, text: &str) -> String {
    format!("{}{text}{}", &SOLUTION[..at], &SOLUTION[at + 1..])
}

/// One prediction of each kind. [`PUZZLE`] has 47 blanks.
fn predictions() -> String {
    let outputs =
        [SOLUTION.into(), with(0, "6"), with(1, "7"), with(0, "."), with(0, ""), "".into()];
    let rows = outputs.iter().zip([10, 10, 9, 9, 9, 9]);
    let rows: String = rows.map(|(output, level)| format!("{output},{level},{PUZZLE}\n")).collect();
    format!("output,level,puzzle\n{rows}")
}

#[test]
fn each_kind_of_mistake_is_named() {
    let run = ninefold("score --prediction output", predictions()).exits(0);
    let expected = "\
line,verdict,blanks,blanks_right,note
2,correct,47,47,
3,wrong,47,46,\"two 6s in row 1 (r1c1, r1c2)\"
4,wrong,47,47,the given 6 at r1c2 was changed
5,wrong,47,46,r1c1 is blank
6,malformed,47,0,\"prediction: 80 cells, expected 81\"
";
    assert!(run.stdout.starts_with(expected), "{}", run.stdout);
    assert_eq!(run.column("verdict")[5], "malformed");
    run.says(":6: prediction: 80 cells")
        .says("exact accuracy 16.67%")
        .says("blank accuracy 65.96%");
}

#[test]
fn the_totals_break_down_by_group() {
    let sandbox = Sandbox::new().with("in.csv", predictions());
    let run = sandbox
        .run("score in.csv --prediction output --group-by level --keep level --summary t.json");
    let totals = sandbox.json("t.json");
    let groups = &totals["groups"];
    for (of, puzzles, correct, right) in [
        (&totals, 6.0, 1.0, 186.0),
        (&groups["10"], 2.0, 1.0, 93.0),
        (&groups["9"], 4.0, 0.0, 93.0),
    ] {
        let is = |name: &str, value: f64| (of[name].as_f64().unwrap() - value).abs() < 1e-12;
        assert!(is("puzzles", puzzles) && is("exact_accuracy", correct / puzzles), "{of}");
        assert!(is("blank_accuracy", right / (47.0 * puzzles)), "{of}");
    }
    assert_eq!(totals["verdicts"], json!({"correct": 1, "wrong": 3, "malformed": 2}));
    assert!(run.stderr.find("\n  9 ").unwrap() < run.stderr.find("\n  10 ").unwrap());
}

#[test]
fn any_valid_completion_is_correct_whatever_the_label() {
    let open: Vec<_> = MULTIPLE.match_indices('.').map(|(at, _)| at).collect();
    let mut other = SOLUTION.as_bytes().to_vec();
    other.swap(open[0], open[1]);
    other.swap(open[2], open[3]);
    let other = String::from_utf8(other).unwrap();
    let rows = [
        (SOLUTION, &*other),
        (&other, SOLUTION),
        (SOLUTION, &with(open[0], ".")),
        (&other, &with(open[0], ".")),
    ];
    let rows = rows.map(|(label, output)| format!("{MULTIPLE},{label},{output}\n")).concat();
    let run = ninefold("score --prediction output", format!("puzzle,solution,output\n{rows}"));
    assert_eq!(run.column("verdict"), ["correct", "correct", "wrong", "wrong"]);
    assert_eq!(run.column("blanks_right"), ["4", "4", "3", "0"]);
}

#[test]
fn a_wrong_label_is_not_believed() {
    let label = with(0, "6");
    let rows =
        [&*label, &with(0, "5")].map(|output| format!("{PUZZLE},{label},{output}\n")).concat();
    let run = ninefold("score --prediction output", format!("puzzle,solution,output\n{rows}"));
    assert_eq!(run.column("verdict"), ["wrong"; 2]);
    assert_eq!(run.column("blanks_right"), ["46"; 2]);
}

#[test]
fn only_a_malformed_puzzle_fails() {
    let good = format!("puzzle,output\n{PUZZLE},{SOLUTION}\n{UNSOLVABLE},{SOLUTION}\n");
    let run = ninefold("score --prediction output", &*good).exits(0);
    assert_eq!(
        run.column("note"),
        ["", "the given 1 at r1c1 was changed; the puzzle has no solution"]
    );
    let run = ninefold("score --prediction output", format!("{good}123,{SOLUTION}\n")).exits(1);
    assert_eq!(run.says("1 of 3 puzzles").column("verdict"), ["correct", "wrong", "malformed"]);
}

#[test]
fn an_empty_collection_has_no_accuracy() {
    let sandbox = Sandbox::new().with("in.csv", "puzzle,output\n");
    sandbox.run("score in.csv --prediction output --summary t.json").exits(0);
    assert_eq!(sandbox.json("t.json").get("exact_accuracy"), Some(&json!(null)));
}

#[test]
fn a_missing_column_is_bad_usage() {
    ninefold("score --prediction answer", predictions()).exits(2).says("answer");
    ninefold("score --prediction output --group-by kind", predictions()).exits(2).says("kind");
    ninefold("score", predictions()).exits(2).says("--prediction");
}

#[test]
fn a_prediction_is_exactly_one_grid() {
    let listed = SOLUTION.chars().map(String::from).collect::<Vec<_>>().join(", ");
    let outputs = [
        String::new(),
        format!("{PUZZLE} {SOLUTION}"),
        format!("{SOLUTION} or {}", with(0, "6")),
        format!("{SOLUTION} that is {SOLUTION}"),
        format!("[{listed}]"),
    ];
    let rows: String = outputs.iter().map(|output| format!("{PUZZLE},\"{output}\"\n")).collect();
    let run = ninefold("score --prediction output", format!("puzzle,output\n{rows}")).exits(0);
    let two = "prediction: two grids, expected one";
    assert_eq!(run.column("note"), ["prediction: empty, expected 81 cells", "", two, "", ""]);
    assert_eq!(run.column("verdict")[2..], ["malformed", "correct", "correct"]);
}

fn verdicts(replies: &[String], option: &str) -> Vec<String> {
    let line = |reply| format!("{}\n", serde_json::json!({"puzzle": PUZZLE, "output": reply}));
    let input: String = replies.iter().map(line).collect();
    ninefold(&format!("score --prediction output {option}"), input).column("verdict")
}

/// The nine rows of `grid`, each in a `dress` that has `{}` for its cells and `#` for its number.
fn dressed(grid: &str, between: &str, dress: &str) -> String {
    let row = |at: usize| {
        let cells = Vec::from_iter(grid[9 * at..][..9].chars().map(String::from)).join(between);
        dress.replace('#', &(at + 1).to_string()).replace("{}", &cells)
    };
    (0..9).map(row).collect()
}

#[test]
fn the_one_full_grid_in_a_reply_is_its_answer() {
    let replies = [
        format!("The answer is {SOLUTION}."),
        format!("**{SOLUTION}**<|im_end|>"),
        format!(
            "Puzzle: {PUZZLE}\nSo \\boxed{{{SOLUTION}}}, that is\n{}",
            dressed(SOLUTION, "", "{}\n")
        ),
        format!("{}\n{}", dressed(PUZZLE, " ", "{}\n"), dressed(SOLUTION, " ", "{}\n")),
        format!("In 3 steps: <answer>{}</answer> 1-9 are there.", dressed(SOLUTION, ", ", "{}\n")),
        dressed(SOLUTION, " ", "**Row #:** {}.\n"),
        dressed(SOLUTION, " ", "Row #: {}; "),
        dressed(SOLUTION, " ", "#. {}\n"),
        format!("<table>{}</table>", dressed(SOLUTION, "</td><td>", "<tr><td>{}</td></tr>")),
        format!(
            "| |1|2|3|4|5|6|7|8|9|\n|-|-|\n{}",
            dressed(SOLUTION, "** | **", "| R# | **{}** |\n")
        ),
        format!(
            "\\begin{{array}}{{|c|c|}}\\hline {}\\end{{array}}",
            dressed(SOLUTION, " & ", "{} \\\\ \\hline ")
        ),
    ];
    assert_eq!(verdicts(&replies, ""), vec!["correct"; replies.len()]);
}

#[test]
fn of_two_full_grids_the_last_counts_only_when_asked_for() {
    let wrong = SOLUTION.replacen('7', "8", 1);
    let replies = [
        format!("{}Wait.\n{}", dressed(&wrong, " ", "{}\n"), dressed(SOLUTION, " ", "{}\n")),
        format!("<answer>{wrong}</answer> no, <ANSWER>{SOLUTION}</ANSWER>, not {wrong}"),
        format!("Perhaps {SOLUTION}, or <answer>{wrong}"),
        dressed(SOLUTION, " ", "{}\n")[18..].to_owned(),
    ];
    assert_eq!(verdicts(&replies, ""), ["malformed"; 4]);
    assert_eq!(verdicts(&replies, "--extract last"), ["correct", "correct", "wrong", "malformed"]);
    ninefold("score --prediction output", format!("puzzle,output\n{PUZZLE},no\n1,no\n"))
        .says("could not be read: 1\n");
}

#[test]
fn only_the_last_answer_tag_counts_with_tags() {
    let replies = [
        format!("<think>{}</think><answer>{SOLUTION}</answer>", with(0, "8")),
        format!("{SOLUTION} <answer>I give up</answer>"),
        format!("{SOLUTION} <answer></answer>"),
        format!("<think>{SOLUTION}</think> I give up"),
        dressed(SOLUTION, " -", "-{}\n"),
        SOLUTION.to_owned(),
    ];
    for (option, bare) in
        [("", "correct"), ("--extract last", "correct"), ("--extract tags", "malformed")]
    {
        assert_eq!(
            verdicts(&replies, option),
            [&["correct"][..], &["malformed"; 4], &[bare]].concat()
        );
    }
}

#[test]
fn a_test_of_the_puzzle_chooses_what_is_scored_and_one_of_the_grade_hides_rows() {
    let score =
        |test| ninefold(&format!("score --prediction output --where {test}"), predictions());
    assert_eq!(score("level>9").says("50.00%: 1 of 2").says("read: 0").column("line"), ["2", "3"]);
    assert_eq!(score("verdict=correct").says("1 of 6").column("line"), ["2"]);
    assert!(score("clues=17").says("0 of 0").column("line").is_empty());
    score("input_clues=17").exits(2).says("clues");
}

#[test]
fn our_own_columns_stand_in_for_those_that_the_input_lacks() {
    let table = format!("puzzle,output\n{PUZZLE},{SOLUTION}\n{MULTIPLE},no\n");
    let sandbox = Sandbox::new().with("in.csv", table);
    for (column, group) in [("level", "easy"), ("clues", "34"), ("verdict", "correct")] {
        sandbox
            .run(&format!("score in.csv --prediction output --group-by {column} --summary t.json"));
        let groups = &sandbox.json("t.json")["groups"];
        assert_eq!(
            (groups.as_object().unwrap().len(), &groups[group]["blanks_right"]),
            (2, &json!(47))
        );
    }
    sandbox.run("score in.csv --prediction output --where level=easy").says("100.00%: 1 of 1");
    sandbox.run("score in.csv --prediction output --where level=eazy").exits(2).says("never");
}

#[test]
fn a_percentage_is_rounded_but_never_up_to_100() {
    for (right, percent) in [(1199, "99.92%"), (29_999, "99.99%")] {
        let rows = format!("{PUZZLE},{SOLUTION}\n").repeat(right);
        let table = format!("puzzle,output\n{rows}{PUZZLE},\n");
        ninefold("score --prediction output --where verdict=wrong", table)
            .says(&format!("exact accuracy {percent}"));
    }
}

#[test]
fn predictions_may_have_a_file_of_their_own() {
    let chat =
        json!([{"role": "user", "content": SOLUTION}, {"role": "assistant", "content": "?"}]);
    let sandbox = Sandbox::new()
        .with("in.txt", format!("{PUZZLE}\n").repeat(3))
        .with("a.txt", format!("no idea\n{SOLUTION}\n{}\n", with(0, "6")))
        .with("a.csv", format!("id,guess\n1,\n2,{SOLUTION}\n3,{}\n", with(0, "6")))
        .with("a.jsonl", format!("{chat}\n\"{SOLUTION}\"\n\"{}\"\n", with(0, "6")))
        .with("labels.csv", format!("guess,solution\n{}", format!("no,{SOLUTION}\n").repeat(3)))
        .with("short.txt", SOLUTION);
    for file in ["a.txt", "a.csv", "a.jsonl"] {
        let run = sandbox.run(&format!("score in.txt --predictions {file}")).exits(0);
        assert_eq!(run.column("verdict"), ["malformed", "correct", "wrong"], "{file}");
    }
    for file in ["b.npy", "b.npz", "b.parquet", "b.grid", "b.json", "b.tsv.gz"] {
        sandbox.run(&format!("solve in.txt -o {file}")).exits(0);
        sandbox.run(&format!("score in.txt --predictions {file}")).exits(0).says("3 of 3");
    }
    sandbox.run("score in.txt --predictions labels.csv").exits(2).says("--prediction");
    sandbox.run("score in.txt --predictions labels.csv --prediction guess").says("0 of 3");
    sandbox
        .run("score in.txt --predictions short.txt -o out.csv")
        .exits(2)
        .says("3 puzzles, but 1 prediction");
    assert!(!sandbox.path("out.csv").exists());
}

#[test]
fn one_input_may_mix_sizes() {
    let small = "12.4...2.1..4..1,|1|2|3|4|<br>|3|4|1|2|<br>|2|1|4|3|<br>|4|3|2|1|";
    let table = format!("puzzle,output\n{PUZZLE},{SOLUTION}\n{small}\n");
    let run = ninefold("score --prediction output --columns verdict,prediction", table).exits(0);
    assert_eq!(run.says("2 of 2").column("prediction"), [SOLUTION, "1234341221434321"]);
}

#[test]
fn no_key_within_a_reply_changes_the_puzzle() {
    let replies = [
        json!({"puzzle": SOLUTION, "answer": SOLUTION}),
        json!({"answer": SOLUTION, "rules": "diagonal", "size": 4}),
    ];
    let input = replies.map(|it| format!("{}\n", json!({"prompt": PUZZLE, "out": it}))).concat();
    assert_eq!(
        ninefold("score --prediction out", input).exits(0).column("blanks_right"),
        ["47"; 2]
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn replies_in_every_common_style_are_read() {
    let score = |option| {
        let file = shared("cases/model_replies.jsonl");
        ninefold(&format!("score {file} --prediction output --keep style {option}"), "")
    };
    assert_eq!(score("--extract last").column("verdict"), ["correct"; 27]);
    assert_eq!(score("--where verdict!=correct").column("style"), ["self_correct"]);
}
