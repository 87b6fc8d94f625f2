//! What `score` takes for a model's answer, and for a file of predictions.

use serde_json::json;

use crate::support::*;

const FOUR: &str = "12.4...2.1..4..1";
const RUN: &str = "1234341221434321";
const ROWS: &str = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";

/// Each reply has `RUN` and `ROWS` in the places of the solution.
#[track_caller]
fn check(replies: &[&str], modes: &[&str], are_correct: bool) {
    let filled = |reply: &&str| reply.replace("RUN", RUN).replace("ROWS", ROWS);
    let line = |reply| format!("{}\n", json!({"puzzle": FOUR, "output": filled(reply)}));
    let input = String::from_iter(replies.iter().map(line));
    for mode in modes {
        let run = ninefold(&format!("score --prediction output --extract {mode}"), &*input);
        let rows = run.exits(0).rows();
        assert_eq!(rows.len(), replies.len());
        for (reply, row) in replies.iter().zip(rows) {
            assert_eq!(
                row["verdict"] == "correct",
                are_correct,
                "{mode}: {reply}: {}",
                row["note"]
            );
        }
    }
}

#[test]
fn a_solution_that_is_not_the_answer_earns_nothing() {
    let replies = [
        "<think>maybe <answer>RUN</answer> but wait, let me",
        "<think><reasoning>x</reasoning>RUN and so",
        "[{'content': '<answer>RUN</answer>', 'role': 'user'}, {'content': 'no', 'role': 'assistant'}]",
        "[{'role': 'assistant', 'content': 'no'}, {'role': 'user', 'content': '<answer>RUN</answer>'}]",
        "[{'role': 'user', 'content': '<answer>RUN</answer>'}, {'role': 'assistant', 'content': 'I",
        "So:\n```json\n{\"reasoning\": \"RUN\", \"answer\": null}\n```",
        "{\"reasoning\": \"RUN\"}",
        "[{\"type\": \"thinking\", \"thinking\": \"RUN\"}]",
        "ROWS\nNo:\n1 & 2 & 3 & 4 \\\\[2pt] 3 & 4 & 1 & 2 \\\\[2pt] 2 & 1 & 4 & 3 \\\\[2pt] 4 & 3 & 2 & 2",
        "ROWS\nFinal: 12343z1221434322",
        "ROWS\nAfter a check:\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 2",
        "ROWS\nAfter a check:\n3 4 1 2\n1 2 3 4\n2 1 4 3\n4 3 2 1",
        "ROWS\nHaving checked, my final answer:\n1 2 3 4\n3 4 1 2\n2 1 4 3",
        "[THINK]RUN[/THINK]I give up",
        "<|channel|>analysis<|message|>RUN<|end|><|channel|>final<|message|>I give up",
        "[[1, - 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]",
        "1/2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1",
        "<answer><!-- RUN --></answer>",
    ];
    check(&replies, &["only", "last", "tags"], false);
}

#[test]
fn a_plain_answer_counts_whatever_stands_around_it() {
    let tagged = [
        "<answer>RUN</answer>\nI put it in the <answer> tags as asked.",
        "<answer>RUN</answer>\nIt is within <answer></answer> tags.",
        "<think>so it is <answer>RUN</answer>",
        "<think><think>no</think><answer>RUN</answer> Done.",
        "[{'content': \"it's hard\", 'role': 'user'}, {'content': '<answer>RUN</answer>', 'role': 'assistant'}]",
    ];
    check(&tagged, &["only", "last", "tags"], true);
    let bare = [
        "I will skip the <think> part.\nROWS",
        "The answer is RUN...",
        "__RUN__",
        "{\"size\": 4, \"grid\": \"RUN\", \"confidence\": 0.95}",
        "ROWS\n```json\n{\"status\": \"done\"}\n```",
        "ROWS\nCheck the boxes:\n1. 1 2 3 4\n2. 3 4 1 2\n3. 2 1 4 3\n4. 4 3 2 1",
        "ROWS\nColumns:\n1. 1 3 2 4\n2. 2 4 1 3\n3. 3 1 4 2\n4. 4 2 3 1",
        "{\"role\": \"model\", \"parts\": [{\"text\": \"12\", \"thought\": true}, {\"text\": \"RUN\"}]}",
        "1234/3412/2143/4321",
        "\\begin{array}{|c|c|c|c|}1 & 2 & 3 & 4 \\\\ \\cline{1-4} 3 & 4 & 1 & 2 \\\\[2pt] 2 & 1 & 4 & 3 \\\\ 4 & 3 & 2 & 1\\end{array}",
        "```\nROWS\n```\n\n100%",
        "**4 x 4**\nROWS",
        "ROWS\nCheck:\nRow 1: 1 2 3 4\nRow 2: 3 4 1 2\nRow 3: 2 1 4 3\nand so on",
        "ROWS\nColumns:\n- 1, 3, 2, 4\n- 2, 4, 1, 3\n- 3, 1, 4, 2\n- 4, 2, 3, 1",
        "{\"solution\": \"RUN\", \"steps\": [{\"from\": \"r1c1\"}]}",
        "{\"grid\": \"RUN\", \"reasoning\": \"1234341221434322\"}",
        "So:\n```json\n{\"reasoning\": \"hard\", \"answer\": \"RUN\"}\n```\nDone.",
    ];
    check(&bare, &["only", "last"], true);
}

#[test]
fn a_file_of_predictions_has_one_for_each_row_in_any_form() {
    let (wrong, cells) = ("1234341221434322", |run: &str| run.replace("", ",")[1..32].to_owned());
    let names = |stem: &str| Vec::from_iter((0..16).map(|at| format!("{stem}{at}"))).join(",");
    let (right_cells, wrong_cells) = (cells(RUN), cells(wrong));
    let tokens = |run: &str| json!(Vec::from_iter(run.bytes().map(|it| it - b'0' + 1)));
    let files = [
        ("think.csv", format!("completion\n\"<think>\n{ROWS}\n</think>\nno\"\n\"{ROWS}\"\n")),
        ("labels.csv", format!("solution,prediction\n\"{ROWS}\",no\n\"{ROWS}\",{RUN}\n")),
        (
            "spread.csv",
            format!(
                "{},{}\n{right_cells},{wrong_cells}\n{right_cells},{right_cells}\n",
                names("s"),
                names("pred")
            ),
        ),
        ("pandas.csv", format!(",{}\n0,{wrong_cells}\n1,{right_cells}\n", names(""))),
        ("nan.csv", format!("{}nan\n{right_cells}\n", "nan,".repeat(15))),
        ("bare.csv", format!("<answer>{wrong}</answer>\n<answer>{RUN}</answer>\n")),
        ("trailing.txt", format!("no\n{RUN}\n\n")),
        ("unnamed.json", json!({"0": {"0": wrong, "1": RUN}}).to_string()),
        ("cr.txt", format!("no\r{RUN}\r")),
        ("open.grid", format!("{}\n\n{ROWS}\n", ROWS.replacen('1', "0", 1))),
        ("list.json", json!({"predictions": [wrong, RUN]}).to_string()),
        ("pandas.json", json!({"prediction": {"0": wrong, "1": RUN}}).to_string()),
        (
            "split.json",
            json!({"columns": ["id", "pred"], "data": [[1, wrong], [2, RUN]]}).to_string(),
        ),
        (
            "odd.jsonl",
            format!("{{\"pred\": \"\\ud800\"}}\n{{\"pred\": \"{RUN}\", \"loss\": NaN}}\n"),
        ),
        ("tokens.jsonl", format!("{}\n{}\n", tokens(wrong), tokens(RUN))),
    ];
    for (name, content) in files {
        let sandbox =
            Sandbox::new().with("in.txt", format!("{FOUR}\n{FOUR}\n")).with(name, content);
        let run =
            sandbox.run(&format!("score in.txt --subtract-one --predictions {name}")).exits(0);
        let are_correct = Vec::from_iter(run.column("verdict").iter().map(|it| it == "correct"));
        assert_eq!(are_correct, [false, true], "{name}");
    }
}

#[test]
fn a_lone_prediction_may_be_a_list_of_rows() {
    let rows =
        json!({"id": 0, "prediction": [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]});
    let sandbox = Sandbox::new().with("in.txt", FOUR).with("one.jsonl", rows.to_string());
    sandbox.run("score in.txt --predictions one.jsonl").exits(0).says("1 of 1");
}

#[test]
fn an_output_beside_another_answer_may_be_the_label() {
    let table = format!("input,output,model_answer\n{FOUR},{RUN},no\n");
    let sandbox = Sandbox::new().with("in.txt", FOUR).with("all.csv", table);
    sandbox.run("score in.txt --predictions all.csv").exits(2).says("--prediction");
}
