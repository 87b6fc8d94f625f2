//! `ninefold shuffle`

use std::collections::HashSet;

use ninefold::{Candidates, Grid, Solver};

use crate::support::*;

fn grids(run: &Run, column: &str) -> Vec<Grid> {
    run.column(column).iter().map(|grid| grid.parse().unwrap()).collect()
}

#[test]
fn copies_differ_and_the_solution_moves_with_them() {
    let input = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{PUZZLE},{SOLUTION}\n");
    let run = ninefold("shuffle --copies 30 --seed 5", input).exits(0);
    assert!(run.stdout.starts_with("line,puzzle,solution\n"));
    assert_eq!(run.column("line"), [["2"; 30], ["3"; 30]].concat());

    let (puzzles, original) = (grids(&run, "puzzle"), PUZZLE.parse::<Grid>().unwrap());
    assert_eq!(puzzles.iter().collect::<HashSet<_>>().len(), 60);
    for (puzzle, solution) in puzzles.iter().zip(grids(&run, "solution")) {
        assert_eq!(puzzle.canonical(), original.canonical());
        assert!(solution.solves(puzzle));
    }
}

#[test]
fn the_seed_alone_decides_the_copies() {
    let input = format!("{PUZZLE}\n").repeat(10_000);
    let sandbox = Sandbox::new().with("in.txt", &input);
    let copies =
        |options: &str| sandbox.pipe(&format!("shuffle {options}"), &*input).exits(0).stdout;
    let first = copies("in.txt -j 1 --summary totals.json");
    let seed = sandbox.json("totals.json")["seed"].as_u64().unwrap();
    assert!(first == copies(&format!("in.txt -j 5 --seed {seed}")));
    assert!(first == copies(&format!("- --seed {seed}")));
    assert!(first != copies(&format!("in.txt --seed {}", seed + 1)));
}

#[test]
fn pencil_marks_move_too() {
    let marks = Candidates::from(&PUZZLE.parse::<Grid>().unwrap()).to_string();
    let run = ninefold("shuffle --copies 5", marks.replacen("123456789", "1.3456789", 1)).exits(0);
    for (marks, givens) in run.column("candidates").iter().zip(grids(&run, "puzzle")) {
        assert_eq!(marks.matches('.').count(), 34 * 8 + 1);
        let marks: Candidates = marks.parse().unwrap();
        assert_eq!(marks.givens(), givens);
        assert!(Solver::new().solve(&marks).solution().is_some());
    }
}

#[test]
fn a_malformed_record_gets_one_row() {
    let input = [PUZZLE, &PUZZLE[1..], CONFLICT].join("\n");
    let run =
        ninefold("shuffle --copies 2 --columns line,copy", input).exits(1).says(":2: 80 cells");
    assert_eq!(run.stdout, "line,copy\n1,1\n1,2\n2,\n3,1\n3,2\n");
    ninefold("shuffle --copies 0", PUZZLE).exits(2);
}

#[test]
fn a_drawn_seed_is_printed_even_when_quiet() {
    let run = ninefold("shuffle -q", PUZZLE).exits(0);
    let seed = run.stderr.trim().strip_prefix("seed: ").unwrap();
    let again = ninefold(&format!("shuffle -q --seed {seed}"), PUZZLE).exits(0);
    assert_eq!((again.stdout, &*again.stderr), (run.stdout, ""));
}
