//! Disguises at other sizes and rules, through every command that looks for them.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::*;

const KINDS: [&str; 6] = [
    "--size 6",
    "--size 12 --clues 80",
    "--size 6 --rules diagonal",
    "--size 7 --jigsaw",
    "--size 6 --killer",
    "--killer --clues 20",
];

#[test]
fn every_command_sees_through_them() {
    for options in KINDS {
        let folder = Sandbox::new();
        folder.run(&format!("generate -n 6 --seed 1 {options} -o a.csv")).exits(0);
        folder.run("shuffle a.csv --copies 3 --seed 1 -o b.csv").exits(0);
        folder.run("shuffle a.csv --copies 3 --seed 1 --add puzzle -o c.csv").exits(0);
        folder.run("validate b.csv c.csv").exits(0).says("solutions checked: 36");
        assert_eq!(
            folder.run("dedupe b.csv c.csv --by exact").rows().len(),
            folder.run("dedupe b.csv --by exact").rows().len()
        );
        assert!(folder.run("dedupe b.csv --by exact").rows().len() > 12, "{options}");
        assert_eq!(
            folder.run("dedupe b.csv").exits(0).column("line"),
            ["2", "5", "8", "11", "14", "17"]
        );
        folder.run("validate a.csv b.csv --duplicates").exits(1).says("18 duplicate");
        for by in ["symmetry", "solution"] {
            folder
                .run(&format!("validate b.csv --against a.csv --by {by}"))
                .exits(1)
                .says("18 leaked");
        }
        folder.run("split b.csv --into x=50,y=50 --seed 2 -o {}.csv").exits(0);
        folder.run("validate x.csv --against y.csv").exits(0);

        let forms = folder.run("canon b.csv").exits(0).column("canonical");
        assert_eq!(BTreeSet::from_iter(&forms).len(), 6);
        assert!(forms.iter().step_by(3).eq(&folder.run("canon a.csv").column("canonical")));
        // A form is itself a disguise, with the regions and the cages that go with it.
        for format in ["line", "grid"] {
            folder.run(&format!("canon a.csv -f {format} -o forms.txt")).exits(0);
            folder.run("validate forms.txt --against a.csv").says("6 unique").says("6 leaked");
        }
    }
}

#[test]
fn the_6x6_grids_make_49_classes() {
    // Relabelling gives any grid this first row, and reordering the rows this first column.
    let grids = ninefold(&format!("enumerate {:.<36} -f line", "123456"), "").exits(0).stdout;
    let is_sorted = |grid: &&str| {
        let [a, b, c, d] = [12, 18, 24, 30].map(|cell| grid.as_bytes()[cell]);
        a < b && c < d && a < c
    };
    let input = String::from_iter(grids.lines().filter(is_sorted).flat_map(|grid| [grid, "\n"]));
    let run = ninefold("canon --columns canonical,automorphisms", &*input).exits(0);
    assert_eq!(ninefold("dedupe", input).exits(0).rows().len(), 49);
    let classes =
        BTreeMap::from_iter(run.column("canonical").into_iter().zip(run.column("automorphisms")));
    let grids: u64 = classes.values().map(|count| 3456 * 720 / count.parse::<u64>().unwrap()).sum();
    assert_eq!((classes.len(), grids), (49, 28_200_960));
}

#[test]
fn blank_lines_and_missing_digits_count_as_automorphisms() {
    let count = |puzzle: String| {
        ninefold("canon --columns automorphisms", puzzle).column("automorphisms").concat()
    };
    assert_eq!(count(".".repeat(16)), (128 * 24).to_string());
    assert_eq!(count(format!("{:.<64}", 1)), (24 * 16 * 2 * 24 * 24 / 64 * 5040).to_string());
    // That is more than a column of integers holds.
    assert_eq!(count(format!("{:.<256}", "G")), "");
}

#[test]
fn other_symbols_and_a_quarter_turn_of_wide_boxes_are_disguises() {
    let letters =
        PUZZLE.chars().map(|it| it.to_digit(10).map_or(it, |digit| (b'@' + digit as u8).into()));
    let folder = Sandbox::new()
        .with("a.txt", disguises(PUZZLE, 1))
        .with("b.txt", String::from_iter(letters));
    folder.run("validate b.txt --against a.txt").exits(1).says("1 leaked");

    let wide =
        ninefold("generate --size 6 --rules diagonal --seed 1", "").column("puzzle").concat();
    let tall = String::from_iter((0..36).map(|cell| &wide[cell % 6 * 6 + cell / 6..][..1]));
    let table = format!("puzzle,rules,box\n{wide},diagonal,2x3\n{tall},diagonal,3x2\n");
    for by in ["symmetry", "solution"] {
        assert_eq!(
            ninefold(&format!("validate --duplicates --by {by}"), &*table).column("problems"),
            ["duplicate"]
        );
    }
}

#[test]
fn killers_with_one_solution_match_only_by_that() {
    let table = "puzzle,cages\n1234341221434...,3=r1c1+r1c2\n...4341221434321,7=r1c3+r1c4\n";
    assert_eq!(ninefold("dedupe", table).rows().len(), 2);
    assert_eq!(ninefold("dedupe --by solution", table).rows().len(), 1);
}

#[test]
fn a_board_that_is_too_symmetric_fails_with_that_cause() {
    let board = format!("{:.<256}\n", "123456789ABCDEFG");
    let run = ninefold("canon", &*board).exits(1).says(":1: too symmetric");
    assert_eq!(run.column("canonical"), [""]);
    assert_eq!(ninefold("dedupe", &*board).exits(1).says(":1: too symmetric").rows().len(), 1);
    ninefold("dedupe --by exact", board).exits(0);
}

#[test]
fn a_table_of_mixed_kinds_gives_the_rows_of_each_alone() {
    let rows = (0..600).map(|row| match row % 7 {
        0 | 3 => format!("{PUZZLE},anti-king\n"),
        5 => "12345,\n".to_owned(),
        _ => format!("{PUZZLE},\n"),
    });
    let folder = Sandbox::new()
        .with("a.csv", String::from_iter(["puzzle,rules\n".to_owned()].into_iter().chain(rows)));
    let whole = folder.run("shuffle a.csv --seed 1 -j 3").exits(1).rows();
    assert!(whole.iter().map(|row| row["line"].parse::<u32>().unwrap()).eq(2..602));
    assert!(
        whole
            .iter()
            .skip(3)
            .step_by(7)
            .eq(&folder.run("shuffle a.csv --seed 1 -j 1 --shard 3/7").rows())
    );
    folder.run("dedupe a.csv -j 3").says("2 kept; dropped 513 duplicates");
}
