//! `hint` and `explain`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use ninefold::{Cell, Digit, Game, Grid};
use serde_json::{Value, json};

use crate::support::{
    CONFLICT, MULTIPLE, PUZZLE, Run, SOLUTION, Sandbox, UNSOLVABLE, disguises, ninefold,
};

/// Singles are exhausted, and an X-Wing on 9 is the simplest step.
const X_WING: &str =
    "8.4521.735.23.78.43.784.52.45821.73..73.85142.21734.85746153298235..84..1894.235.";

fn objects(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn field(run: &Run, name: &str) -> Value {
    objects(run).iter().map(|object| object[name].clone()).collect()
}

#[test]
fn a_hint_is_a_sentence_and_a_marked_board() {
    let run = ninefold(&format!("hint {X_WING}"), "").exits(0);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(lines[0].starts_with("X-Wing: In columns 6 and 9, 9 fits only in r3c6,"));
    assert!(lines[0].ends_with("Remove 9 from r3c2."));
    assert_eq!(lines[6], "r3 |  3  16-9  7  |  8   4  [69] |  5   2  [169] |");
    let run = ninefold(&format!("hint {X_WING} --lang zh"), "").exits(0);
    assert!(run.stdout.contains("所以从 r3c2 删去 9。"));
}

#[test]
fn a_hint_in_json_names_its_cells() {
    let run = ninefold("hint -f jsonl --techniques classic", format!("\n{X_WING}\n")).exits(0);
    let [hint] = &objects(&run)[..] else { panic!("{run:?}") };
    assert_eq!((&hint["line"], &hint["technique"]), (&json!(2), &json!("x-wing")));
    assert_eq!(hint["placements"], json!([]));
    assert_eq!(hint["eliminations"], json!([{"cell": "r3c2", "digit": 9}]));
    let corners = ["r3c6", "r3c9", "r4c6", "r4c9"].map(|cell| json!({"cell": cell, "digit": 9}));
    assert_eq!(hint["pattern"], json!(corners));
}

#[test]
fn all_lists_each_instance() {
    let run = ninefold("hint --all --techniques naked-single -f jsonl", PUZZLE).exits(0);
    let puzzle: Grid = PUZZLE.parse().unwrap();
    let sees_eight = |cell: &Cell| {
        let seen = cell.peers().iter().filter_map(|peer| puzzle.get(peer));
        seen.collect::<ninefold::DigitSet>().len() == 8
    };
    assert_eq!(objects(&run).len(), (!puzzle.filled()).iter().filter(sees_eight).count());
}

#[test]
fn several_hints_make_one_svg_document() {
    let sandbox = Sandbox::new().with("two.txt", format!("{PUZZLE}\n{X_WING}\n"));
    sandbox.run("hint two.txt -o hints.svg").exits(0);
    let svg = sandbox.read("hints.svg");
    assert_eq!((svg.matches("<svg").count(), svg.matches("# line").count()), (1, 2));
    sandbox.pipe("hint -o many.svg", disguises(PUZZLE, 1001)).exits(2).says("at most 1000 boards");
    assert_eq!(sandbox.files(), ["hints.svg", "two.txt"]);
}

#[test]
fn a_wrong_digit_fails_and_is_located() {
    let played = PUZZLE.replacen('.', "4", 1);
    let run = ninefold(&format!("hint {PUZZLE} --played {played}"), "").exits(1);
    assert!(run.says("wrong 4 at r1c1").stdout.starts_with("Mistake: the 4 in r1c1 is wrong.\n"));
}

#[test]
fn a_struck_out_answer_fails_and_is_located() {
    let mut marks = Game::new(&PUZZLE.parse().unwrap()).candidates();
    marks[Cell::at(0, 0).unwrap()] -= Digit::new(7).unwrap().into();
    let sandbox = Sandbox::new().with("marks.txt", format!("{marks}\n"));
    for arguments in ["marks.txt", &format!("{PUZZLE} --played marks.txt")] {
        let run = sandbox.run(&format!("hint -f jsonl {arguments}")).exits(1);
        let expected = json!([[{"kind": "struck-out", "cell": "r1c1", "digit": 7}]]);
        assert_eq!(field(&run, "mistakes"), expected);
    }
}

#[test]
fn every_record_gets_its_verdict() {
    let input = [PUZZLE, MULTIPLE, UNSOLVABLE, CONFLICT, &PUZZLE[1..], SOLUTION].join("\n");
    for (command, first) in [("hint", "step"), ("explain", "solved")] {
        let run = ninefold(&format!("{command} -f jsonl"), &*input).exits(1);
        let statuses = ["unique", "multiple", "unsolvable", "conflict", "malformed", "unique"];
        assert_eq!(field(&run, "status"), json!(statuses));
        let results = [first, "stuck", "unsolvable", "unsolvable", "malformed", "solved"];
        assert_eq!(field(&run, "result"), json!(results));
        let text = ninefold(command, &*input).exits(1).stdout;
        assert_eq!(text.matches("# line ").count(), 6);
        assert!(text.contains("not unique") && text.contains("two 1s in column 5"), "{text}");
    }
}

#[test]
fn running_out_of_techniques_is_said_and_is_no_failure() {
    for command in ["hint", "explain"] {
        let run = ninefold(&format!("{command} {X_WING} --techniques naked-single"), "").exits(0);
        assert!(run.stdout.starts_with("Stuck: the allowed techniques find no further step"));
    }
}

#[test]
fn the_placements_of_an_explanation_make_the_solution() {
    let run = ninefold("explain -f jsonl", PUZZLE).exits(0);
    let explanation = &objects(&run)[0];
    let mut grid = PUZZLE.as_bytes().to_vec();
    for step in explanation["steps"].as_array().unwrap() {
        let placement = &step["placements"][0];
        let cell = Cell::all().find(|cell| placement["cell"] == cell.to_string()).unwrap();
        grid[cell.index()] = b'0' + placement["digit"].as_u64().unwrap() as u8;
    }
    assert_eq!((&grid[..], &explanation["solved"]), (SOLUTION.as_bytes(), &json!(true)));
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let input = disguises(X_WING, 300);
    let explain = |threads| ninefold(&format!("explain -j {threads}"), &*input).exits(0).stdout;
    assert!(explain(1) == explain(4));
}

#[test]
fn bad_options_name_their_cause() {
    let hint = |options| ninefold(&format!("hint {PUZZLE} {options}"), "").exits(2);
    hint("--techniques x-wng").says("no technique is named \"x-wng\"");
    hint("--lang fr").says("the languages are en and zh");
    hint("--played nowhere.txt").says("neither a grid nor a readable file");
    hint(&format!("--played {}", &PUZZLE[1..])).says("80 cells, expected 81");
}

#[test]
fn an_option_that_could_do_nothing_is_refused() {
    ninefold("explain --boards -f jsonl", PUZZLE).exits(2).says("--boards needs -f text");
    ninefold("hint --techniques classic,nested-chain", PUZZLE)
        .exits(2)
        .says("cannot be chosen by name");
}

#[test]
fn what_is_not_one_position_is_named_as_such() {
    let sandbox = Sandbox::new().with("many.txt", format!("{PUZZLE}\n").repeat(1000));
    sandbox.run(&format!("hint {PUZZLE} --played many.txt")).exits(2).says("too long");
    sandbox.run(&format!("hint {PUZZLE} --played -")).exits(2).says("standard input is for");
}

#[test]
fn an_empty_value_is_null_as_in_the_tables() {
    let input = format!("{PUZZLE}\n{}\n", &PUZZLE[1..]);
    let notes = json!([null, "80 cells, expected 81"]);
    assert_eq!(field(&ninefold("hint -f jsonl", &*input), "note"), notes);
    let run = ninefold("explain -f jsonl", input);
    assert_eq!(field(&run, "note"), notes);
    assert_eq!(field(&run, "grid"), json!([SOLUTION, null]));
}

#[test]
fn each_stage_reveals_more() {
    let hint = |part| {
        let run = ninefold(&format!("hint {X_WING} --reveal {part} -f jsonl"), "").exits(0);
        let text = ninefold(&format!("hint {X_WING} --reveal {part}"), "").exits(0).stdout;
        assert_eq!(text.contains("r3c2") || text.contains("-9"), part == "all");
        objects(&run).remove(0)
    };
    let [technique, place, all] = ["technique", "place", "all"].map(hint);
    assert_eq!((&technique["text"], &technique["houses"]), (&json!("X-Wing"), &json!([])));
    assert_eq!(place["houses"], json!(["row 3", "row 4", "column 6", "column 9"]));
    assert_eq!((&place["eliminations"], &place["pattern"]), (&json!([]), &json!([])));
    assert_eq!((&all["value"], &all["puzzle"]), (&json!(3.2), &json!(X_WING)));
}

#[test]
fn one_process_carries_a_game_to_its_end_a_line_at_a_time() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("hint --to-placement -f jsonl -q");
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut requests = server.stdin.take().unwrap();
    let answers = BufReader::new(server.stdout.take().unwrap()).lines();
    let mut answers = answers.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut played: Grid = X_WING.parse().unwrap();
    // The first line lacks the key, as a new game's may.
    writeln!(requests, "{}", json!({"puzzle": X_WING})).unwrap();
    while played.clue_count() < 81 {
        let is_last = |it: &Value| it["result"] != "step" || it["placements"] != json!([]);
        let placement = &answers.find(is_last).unwrap()["placements"][0];
        let cell = Cell::all().find(|cell| placement["cell"] == cell.to_string()).unwrap();
        assert_eq!(played.get(cell), None);
        played.set(cell, Digit::new(placement["digit"].as_u64().unwrap() as u8));
        writeln!(requests, "{}", json!({"puzzle": X_WING, "played": played.to_string()})).unwrap();
    }
    assert_eq!(answers.next().unwrap()["result"], "solved");
    drop(requests);
    assert!(server.wait().unwrap().success());
}

#[test]
fn each_record_has_its_own_player() {
    let (wrong, short) = (PUZZLE.replacen('.', "4", 1), &PUZZLE[1..]);
    let [seven, four] = ["......7", "...4"].map(|notes| format!("{notes:.<729}"));
    let players = [
        (&*seven, ""),
        (&four, ""),
        ("", &wrong),
        ("", SOLUTION),
        ("", short),
        ("123", ""),
        ("nice one", ""),
    ];
    let rows = players.map(|(notes, played)| format!("{notes},{played},{PUZZLE}\n")).concat();
    let run = ninefold("hint -f jsonl", format!("Notes,Played,puzzle\n{rows}")).exits(1);
    let results = ["step", "mistake", "mistake", "solved", "malformed", "malformed", "step"];
    assert_eq!(field(&run, "result"), json!(results));
    assert_eq!(field(&run, "placements")[0], json!([{"cell": "r1c1", "digit": 7}]));
    run.says(":6: played: 80 cells").says(":7: notes: 3 ").says(":8: notes: words");
    let run = ninefold(&format!("hint {PUZZLE} --notes {four}"), "").exits(1);
    assert_eq!(run.stdout.matches("Mistake").count(), 1);
    ninefold(&format!("hint {PUZZLE} --notes {:.<729}", ""), "").exits(0);
}

#[test]
fn an_explanation_in_csv_has_a_row_for_each_step() {
    let run = ninefold("explain -f csv", format!("{X_WING}\n{SOLUTION}\n")).exits(0);
    let head = "line,step,cell,digit,technique,eliminated,result\n1,1,,,x-wing,r3c2=9,solved\n";
    assert!(run.stdout.starts_with(head) && run.stdout.ends_with("\n2,,,,,,solved\n"), "{run:?}");
    let run = ninefold("explain -f csv --columns grid,cell,digit", PUZZLE).exits(0);
    let mut grid: Grid = PUZZLE.parse().unwrap();
    for row in run.rows() {
        assert_eq!(row["grid"], grid.to_string());
        let cell = Cell::all().find(|cell| cell.to_string() == row["cell"]).unwrap();
        grid.set(cell, Digit::new(row["digit"].parse().unwrap()));
    }
    assert_eq!(grid.to_string(), SOLUTION);
}
