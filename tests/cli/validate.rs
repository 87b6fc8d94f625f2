//! `ninefold validate`

use serde_json::json;

use crate::support::*;

#[test]
fn good_puzzles_list_nothing() {
    let run = ninefold("validate", disguises(PUZZLE, 5)).exits(0).says("no problems");
    assert_eq!(run.stdout, "line,puzzle,status,problems,note\n");
}

#[test]
fn each_problem_is_listed_with_its_cause() {
    let input = [PUZZLE, MULTIPLE, UNSOLVABLE, CONFLICT, &PUZZLE[1..], PUZZLE].join("\n");
    let sandbox = Sandbox::new().with("in.txt", input);
    let run = sandbox.run("validate in.txt --summary totals.json").exits(1);
    assert_eq!(run.column("line"), ["2", "3", "4", "5"]);
    assert_eq!(run.column("problems"), ["multiple", "unsolvable", "conflict", "malformed"]);
    assert_eq!(
        run.column("note")[1..],
        ["no solution", "two 1s in column 5 (r4c5, r6c5)", "80 cells, expected 81"]
    );
    run.says("in.txt:3: no solution");

    let totals = sandbox.json("totals.json");
    assert_eq!((&totals["puzzles"], &totals["failed"]), (&json!(6), &json!(4)));
    let problems = json!({"multiple": 1, "unsolvable": 1, "conflict": 1, "malformed": 1});
    assert_eq!(totals["problems"], problems);
}

#[test]
fn the_note_of_multiple_names_an_open_cell() {
    let note = ninefold("validate", MULTIPLE).exits(1).column("note").remove(0);
    let mut open = MULTIPLE.match_indices('.').map(|(at, _)| ninefold::Cell::new(at).unwrap());
    assert!(open.any(|cell| note == format!("two solutions differ at {cell}")), "{note}");
}

#[test]
fn all_lists_good_records_too() {
    let run = ninefold("validate --all", [PUZZLE, MULTIPLE].join("\n")).exits(1);
    assert_eq!(run.column("status"), ["unique", "multiple"]);
    assert_eq!(run.column("problems"), ["", "multiple"]);
}

#[test]
fn a_solution_column_is_checked() {
    let with = |at: usize, text: &str| format!("{}{text}{}", &SOLUTION[..at], &SOLUTION[at + 1..]);
    let solutions = [SOLUTION.into(), with(0, "6"), with(1, "7"), with(0, "0"), with(0, "")];
    let rows: String = solutions.iter().map(|solution| format!("{PUZZLE},{solution}\n")).collect();
    let run = ninefold("validate", format!("quizzes,solutions\n{rows}")).exits(1);
    assert_eq!(run.column("status"), ["unique"; 4]);
    assert_eq!(run.column("problems"), ["wrong-solution"; 4]);
    assert_eq!(
        run.column("note"),
        [
            "solution: two 6s in row 1 (r1c1, r1c2)",
            "solution: the given 6 at r1c2 was changed",
            "solution: r1c1 is blank",
            "solution: 80 cells, expected 81",
        ]
    );
}

#[test]
fn either_solution_of_an_ambiguous_puzzle_is_right() {
    let open: Vec<_> = MULTIPLE.match_indices('.').map(|(at, _)| at).collect();
    let mut other = SOLUTION.as_bytes().to_vec();
    other.swap(open[0], open[1]);
    other.swap(open[2], open[3]);
    let other = String::from_utf8(other).unwrap();
    let rows = [SOLUTION, &other, &"1".repeat(81)].map(|it| format!("{MULTIPLE},{it}\n")).concat();
    let run = ninefold("validate", format!("puzzle,solution\n{rows}")).exits(1);
    assert_eq!(run.column("problems"), ["multiple", "multiple", "multiple;wrong-solution"]);
}

#[test]
fn duplicates_and_leaks_name_the_line_that_they_match() {
    let sandbox = Sandbox::new()
        .with("train.txt", format!("{CONFLICT}\n{}", disguises(PUZZLE, 2)))
        .with("a.txt", [SOLUTION, SOLUTION, PUZZLE].join("\n"))
        .with("b.txt", disguises(PUZZLE, 1));
    let run = sandbox.run("validate --duplicates a.txt b.txt --against train.txt").exits(1);
    assert_eq!(run.column("problems"), ["duplicate", "leaked", "duplicate;leaked"]);
    let both = "same as line 3 of a.txt; same as line 2 of train.txt";
    assert_eq!(run.column("note"), ["same as line 1", "same as line 2 of train.txt", both]);

    sandbox.run("validate --against train.txt --by exact a.txt").exits(0);
    let run = sandbox.run("validate --duplicates --by solution a.txt").exits(1);
    assert_eq!(run.column("note"), ["same solution as line 1"; 2]);
    sandbox.run("validate --by exact a.txt").exits(2).says("--by needs");
}

#[test]
fn minimal_and_symmetry_name_the_cells_at_fault() {
    let input = [PUZZLE, MULTIPLE].join("\n");
    let run = ninefold("validate --minimal", &*input).exits(1);
    assert_eq!(run.column("problems"), ["not-minimal", "multiple"]);
    assert_eq!(run.column("note")[0], "r1c2 is not needed");

    ninefold("validate --symmetry rotate180", PUZZLE).exits(0);
    let run = ninefold("validate --symmetry mirror", PUZZLE).exits(1);
    assert_eq!(run.column("problems"), ["asymmetric"]);
    assert_eq!(run.column("note"), ["r1c3 is a clue but r1c7 is blank"]);
    let run = ninefold("validate --symmetry rotate180 --minimal", SOLUTION).exits(1);
    assert_eq!(run.column("note"), ["r1c1 and r9c9 are not needed"]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_minimal_puzzles_are_minimal() {
    let text = std::fs::read_to_string(shared("bench/typical.txt")).unwrap();
    let some: Vec<_> = text.lines().take(2000).collect();
    ninefold("validate --minimal --duplicates", some.join("\n")).exits(0).says("no problems");
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_solutions_of_kaggle_match() {
    let file = shared("bench/kaggle_1m_first20k.csv");
    ninefold(&format!("validate {file}"), "").exits(0).says("solutions checked: 20,000");
}

#[test]
fn the_summary_says_so_if_no_solution_was_checked() {
    ninefold("validate", PUZZLE).exits(0).says("solutions checked: 0\n");
}

#[test]
fn a_second_column_of_solutions_is_named() {
    let wrong = SOLUTION.replacen('7', "8", 1);
    let table = format!("puzzle,solution,answer\n{PUZZLE},{SOLUTION},{wrong}\n");
    ninefold("validate", table.clone()).says("\"answer\" holds a second solution");
    for command in ["validate --solution-column solution -q", "solve -q"] {
        assert_eq!(ninefold(command, table.clone()).stderr, "");
    }
}

#[test]
fn the_first_good_copy_is_no_duplicate() {
    let wrong = SOLUTION.replace('1', "2");
    let rows = [&wrong, "12", SOLUTION, SOLUTION, &wrong].map(|it| format!("{PUZZLE},{it}\n"));
    let sandbox = Sandbox::new().with("in.csv", format!("puzzle,solution\n{}", rows.concat()));
    let run = sandbox.run("validate in.csv --duplicates --all --good good.csv").exits(1);
    let both = "wrong-solution;duplicate";
    assert_eq!(run.column("problems"), ["wrong-solution", both, "", "duplicate", both]);
    assert_eq!(run.column("note")[3], "same as line 4");
    assert_eq!(sandbox.read("good.csv"), format!("puzzle,solution\n{}", rows[2]));

    let run = sandbox.run("dedupe in.csv").exits(1);
    let run = run.says("in.csv:4: same as line 2, whose solution is wrong; validate --duplicates");
    assert_eq!(run.column("line"), ["2"]);
}

#[test]
fn a_copy_that_passes_a_further_check_outlives_one_that_fails_it() {
    let input = format!("{PUZZLE}\n{SOLUTION}\n{}", disguises(PUZZLE, 3000));
    for threads in [1, 3] {
        let checks = "--duplicates --by solution --symmetry mirror";
        let run = ninefold(&format!("validate {checks} -j {threads}"), &*input).exits(1);
        let lines = run.column("line");
        assert!(lines.len() == 3001 && lines[..2] == ["1", "3"]);
    }
}
