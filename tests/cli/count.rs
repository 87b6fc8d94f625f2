//! `count` and `enumerate`.

use std::collections::HashSet;

use ninefold::Grid;

use crate::support::*;

const EMPTY: &str =
    ".................................................................................";

fn one_of_each() -> String {
    format!("{PUZZLE}\n{MULTIPLE}\n{UNSOLVABLE}\n{CONFLICT}\n")
}

#[test]
fn no_solution_is_a_result() {
    let run = ninefold("count", one_of_each()).exits(0).says("3 solutions");
    assert!(run.stdout.starts_with("line,puzzle,solutions,complete,note\n"));
    assert_eq!(run.column("solutions"), ["1", "2", "0", "0"]);
    assert_eq!(run.column("complete"), ["true"; 4]);
    assert_eq!(run.column("note"), ["", "", "", "two 1s in column 5 (r4c5, r6c5)"]);
}

#[test]
fn a_malformed_record_fails_alone() {
    let input = format!("{PUZZLE}\n{}\n{MULTIPLE}\n", &PUZZLE[1..]);
    let run = ninefold("count", &*input).exits(1).says(":2: 80 cells");
    assert_eq!(run.column("solutions"), ["1", "", "2"]);
    let run = ninefold("enumerate", &*input).exits(1).says(":2: 80 cells");
    assert_eq!(run.column("line"), ["1", "3", "3"]);
}

#[test]
fn the_empty_grid_stops_at_the_limit_and_says_so() {
    let run = ninefold("count --limit 5000", EMPTY).exits(0).says("stopped at the limit of 5,000");
    assert_eq!([run.column("solutions"), run.column("complete")], [["5000"], ["false"]]);

    ninefold("enumerate -q --columns line", EMPTY).exits(1).says("--limit 0");
    let run = ninefold("enumerate -q --limit 5000", EMPTY).exits(0).says("stopped at the limit");
    let solutions: HashSet<Grid> =
        run.column("solution").iter().map(|it| it.parse().unwrap()).collect();
    assert_eq!((run.rows().len(), solutions.len()), (5000, 5000));
    assert!(solutions.iter().all(|solution| solution.solves(&Grid::EMPTY)));
}

#[test]
fn a_limit_that_is_just_met_cuts_nothing() {
    for limit in [0, 2] {
        let run = ninefold(&format!("count -q --limit {limit}"), MULTIPLE).exits(0);
        assert_eq!((run.column("complete"), &*run.stderr), (vec!["true".to_owned()], ""));
        let run = ninefold(&format!("enumerate -q --limit {limit}"), MULTIPLE).exits(0);
        assert_eq!((run.rows().len(), &*run.stderr), (2, ""));
    }
}

#[test]
fn a_table_has_only_solutions_unless_it_can_give_the_cause() {
    let run = ninefold("enumerate", one_of_each()).exits(0).says(":3: no solution");
    assert_eq!(run.column("line"), ["1", "2", "2"]);
    let run = ninefold("enumerate --columns line,note", one_of_each()).exits(0);
    assert_eq!(run.column("note")[2..4], ["", "no solution"]);
    let run = ninefold("enumerate -f line", format!("{UNSOLVABLE}\n{PUZZLE}\n")).exits(0);
    assert_eq!(run.stdout, format!("# no solution\n{SOLUTION}\n"));
}

#[test]
fn grids_of_solutions_read_back() {
    let grids = ninefold("enumerate -f grid", MULTIPLE).exits(0).stdout;
    assert_eq!(grids.lines().count(), 19);
    let listed = ninefold("enumerate", MULTIPLE).column("solution");
    assert_eq!(ninefold("solve", grids).exits(0).column("solution"), listed);
    assert!(listed.contains(&SOLUTION.to_owned()));
}

#[test]
fn threads_and_back_ends_list_the_same_bytes() {
    let input = format!("{EMPTY}\n{}", one_of_each());
    let first = ninefold("enumerate --limit 30000 -j 1", &*input).exits(0).stdout;
    assert!(ninefold("enumerate --limit 30000 -j 3 --backend portable", input).stdout == first);
}
