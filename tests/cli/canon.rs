//! `ninefold canon`

use std::collections::HashSet;
use std::fs;

use ninefold::{Candidates, Grid};

use crate::support::*;

#[test]
fn disguises_share_a_form() {
    for puzzle in [PUZZLE, SOLUTION, MULTIPLE, UNSOLVABLE, CONFLICT] {
        let run = ninefold("canon", disguises(puzzle, 50)).exits(0);
        let forms: HashSet<_> = run.column("canonical").into_iter().collect();
        assert_eq!(forms.len(), 1);
        assert!(run.column("puzzle").iter().min() >= forms.iter().next());
    }
}

#[test]
fn the_forms_of_tiny_grids_are_as_worked_out_by_hand() {
    let one_clue = format!("{:.<81}", "7");
    let run =
        ninefold("canon -f line", [&*".".repeat(81), &one_clue, CONFLICT].join("\n")).exits(0);
    // Two equal digits in a line of one box come last side by side.
    let expected = ["", "1", "11"].map(|end| format!("{end:.>81}\n")).concat();
    assert_eq!(run.stdout, expected);
}

#[test]
fn a_malformed_record_keeps_its_place() {
    let run = ninefold("canon", [PUZZLE, &PUZZLE[1..], PUZZLE].join("\n")).exits(1);
    assert!(run.stdout.starts_with("line,puzzle,canonical,note\n"));
    assert_eq!(run.column("note"), ["", "80 cells, expected 81", ""]);
    assert_eq!(run.column("canonical").iter().map(String::len).collect::<Vec<_>>(), [81, 0, 81]);
}

/// The published counts: 648 is the most that any solved grid has.
#[test]
fn automorphisms_are_counted_on_request() {
    let regular =
        "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    let input = [&disguises(regular, 2), PUZZLE, "oops", &".".repeat(81)].map(str::trim).join("\n");
    let run = ninefold("canon --columns line,automorphisms", input).exits(1);
    assert_eq!(run.column("automorphisms"), ["648", "648", "1", "", "1218998108160"]);
}

#[test]
fn pencil_marks_have_the_form_of_their_givens() {
    let marks = Candidates::from(&PUZZLE.parse::<Grid>().unwrap()).to_string();
    let marks = marks.replacen("123456789", "1.3456789", 1);
    let form = |input: &str| ninefold("canon -f line", input).exits(0).stdout;
    assert_eq!(form(&marks), form(PUZZLE));
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_forms_are_those_found_by_brute_force() {
    let known = fs::read_to_string(shared("counts/canonical.txt")).unwrap();
    let pairs = known.lines().filter(|line| !line.starts_with('#'));
    let (puzzles, forms): (Vec<_>, Vec<_>) = pairs.map(|it| it.split_once(' ').unwrap()).unzip();
    assert!(forms.len() > 30);
    assert_eq!(ninefold("canon", puzzles.join("\n")).exits(0).column("canonical"), forms);
}
