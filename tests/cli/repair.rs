//! `repair`, and the true candidates of `count`.

use std::collections::BTreeMap;

use ninefold::internal::Random;

use crate::support::*;

type Row = BTreeMap<String, String>;

const KINDS: [&str; 5] = [
    "",
    "--size 4",
    "--size 6 --killer --clues 8",
    "--rules diagonal --clues 26",
    "--size 12 --clues 80",
];

/// Some unique puzzles with their solutions, each after `damage` has been done to its cells.
fn damaged(
    options: &str,
    count: usize,
    mut damage: impl FnMut(&mut [u8], &[u8], usize),
) -> Vec<Row> {
    let mut rows = ninefold(&format!("generate -n {count} --seed 1 {options}"), "").exits(0).rows();
    for (number, row) in rows.iter_mut().enumerate() {
        row.retain(|name, _| {
            ["puzzle", "solution", "rules", "regions", "cages"].contains(&&**name)
        });
        let mut cells = row["puzzle"].clone().into_bytes();
        damage(&mut cells, row["solution"].as_bytes(), number);
        row.insert("puzzle".into(), String::from_utf8(cells).unwrap());
    }
    rows
}

fn table(rows: &[Row], is_labelled: bool) -> String {
    let names = Vec::from_iter(
        rows[0].keys().map(|it| &**it).filter(|&it| is_labelled || it != "solution"),
    );
    let line = |row: &Row| Vec::from_iter(names.iter().map(|&it| &*row[it])).join(",") + "\n";
    names.join(",") + "\n" + &String::from_iter(rows.iter().map(line))
}

fn some_clues(cells: &[u8], count: usize, random: &mut Random) -> Vec<usize> {
    let mut clues = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell] != b'.'));
    random.shuffle(&mut clues);
    clues.into_iter().take(count).collect()
}

fn mistype(cells: &mut [u8], solution: &[u8], count: usize, random: &mut Random) {
    for cell in some_clues(cells, count, random) {
        let others = Vec::from_iter(solution.iter().filter(|&&it| it != solution[cell]));
        cells[cell] = *others[random.below(others.len())];
    }
}

/// The cells and the symbols of `added` or `removed`.
fn givens(row: &Row, column: &str) -> Vec<(usize, u8)> {
    let given = |text: &str| {
        let [line, place, symbol] = Vec::from_iter(text[1..].split(['c', '=']))[..] else {
            panic!("{text}")
        };
        let [line, place] = [line, place].map(|it| it.parse::<usize>().unwrap() - 1);
        (line * row["puzzle"].len().isqrt() + place, symbol.as_bytes()[0])
    };
    row[column].split(';').filter(|it| !it.is_empty()).map(given).collect()
}

fn changed(row: &Row, changes: impl IntoIterator<Item = (usize, u8)>) -> Row {
    let (mut row, mut cells) = (row.clone(), row["puzzle"].clone().into_bytes());
    changes.into_iter().for_each(|(cell, symbol)| cells[cell] = symbol);
    row.insert("puzzle".into(), String::from_utf8(cells).unwrap());
    row
}

fn statuses(rows: &[Row]) -> Vec<String> {
    ninefold("solve", table(rows, false)).column("status")
}

/// Repairs the puzzles, and checks all that is promised of any repair.
fn repaired(inputs: &[Row], is_labelled: bool) -> Vec<Row> {
    let run = ninefold("repair", table(inputs, is_labelled)).exits(0);
    ninefold("validate", &*run.stdout)
        .exits(0)
        .says(&format!("solutions checked: {}", inputs.len()));
    assert_eq!(run.column("status"), statuses(inputs));
    let (mut one_fewer, mut one_back) = (Vec::new(), Vec::new());
    for (input, row) in inputs.iter().zip(run.rows()) {
        let (added, removed) = (givens(&row, "added"), givens(&row, "removed"));
        assert_eq!(changed(input, removed.clone()), *input);
        let solvable = changed(input, removed.iter().map(|it| (it.0, b'.')));
        let whole = changed(&solvable, added.clone());
        assert_eq!(whole["puzzle"], row["puzzle"]);
        one_fewer.extend(added.iter().map(|it| changed(&whole, [(it.0, b'.')])));
        one_back
            .extend(removed.iter().filter(|_| !is_labelled).map(|&it| changed(&solvable, [it])));
    }
    assert!(one_fewer.is_empty() || statuses(&one_fewer).iter().all(|it| it == "multiple"));
    assert!(
        one_back.is_empty()
            || statuses(&one_back).iter().all(|it| it == "conflict" || it == "unsolvable")
    );
    run.rows()
}

#[test]
fn a_puzzle_with_one_slip_and_a_label_comes_back_with_that_solution() {
    let mut random = Random::new(1, 0);
    for options in KINDS {
        let inputs =
            damaged(options, 24, |cells, solution, _| mistype(cells, solution, 1, &mut random));
        for (input, row) in inputs.iter().zip(repaired(&inputs, true)) {
            assert_eq!(row["solution"], input["solution"]);
            let [(slip, _)] = givens(&row, "removed")[..] else { panic!("{row:?}") };
            assert!(givens(&row, "added").iter().all(|it| it.0 == slip), "{row:?}");
        }
    }
}

#[test]
fn one_given_is_added_where_one_is_enough() {
    let mut random = Random::new(2, 0);
    for (options, is_labelled) in KINDS[..4].iter().flat_map(|it| [(it, true), (it, false)]) {
        let inputs = damaged(options, 12, |cells, _, number| {
            some_clues(cells, 1 + number % 2 * number, &mut random)
                .into_iter()
                .for_each(|it| cells[it] = b'.');
        });
        let rows = repaired(&inputs, is_labelled);
        assert!(rows.iter().step_by(2).all(|row| givens(row, "added").len() <= 1));
        assert!(rows.iter().all(|row| row["removed"].is_empty()));
        assert!(
            !is_labelled || rows.iter().zip(&inputs).all(|(a, b)| a["solution"] == b["solution"])
        );
    }
}

#[test]
fn no_more_are_removed_than_were_mistyped() {
    let mut random = Random::new(3, 0);
    for options in &KINDS[..4] {
        let inputs = damaged(options, 12, |cells, solution, at| {
            mistype(cells, solution, 1 + at % 4, &mut random)
        });
        let removed = repaired(&inputs, false).into_iter().map(|row| givens(&row, "removed").len());
        assert!(removed.zip((1..=4).cycle()).all(|(removed, slips)| slips > 2 || removed <= slips));
    }
    // A full grid shows which of its digits are wrong.
    let inputs =
        damaged("--clues 81", 6, |cells, solution, _| mistype(cells, solution, 5, &mut random));
    assert!(
        repaired(&inputs, false).iter().zip(&inputs).all(|(a, b)| a["solution"] == b["solution"])
    );
}

#[test]
fn a_wrong_label_changes_no_sound_puzzle() {
    let swapped = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let run =
        ninefold("repair", format!("puzzle,solution\n{PUZZLE},{swapped}\n{PUZZLE},{SOLUTION}\n"));
    let run =
        run.exits(0).says(":2: the solution that came with it does not fit").says("0 repaired");
    assert_eq!([run.column("puzzle"), run.column("solution")], [[PUZZLE; 2], [SOLUTION; 2]]);
}

#[test]
fn rules_without_a_solution_fail_and_the_table_can_be_kept() {
    let run = ninefold("repair --rules anti-king", "1...............")
        .exits(1)
        .says("whatever the givens");
    assert_eq!([run.column("status"), run.column("solution")], [["unsolvable"], [""]]);
    let run =
        ninefold("repair --add puzzle,added", format!("id,quiz,answer\n7,{MULTIPLE},{SOLUTION}\n"))
            .exits(0);
    assert!(run.stdout.starts_with("id,quiz,answer,added\n7,"));
    ninefold("validate", run.stdout).exits(0);
    // A solution never stands beside the puzzle that it does not solve.
    ninefold("validate", ninefold("repair --add solution", CONFLICT).stdout).exits(0);
}

#[test]
fn pencil_marks_bind_a_repair() {
    // Only 8 and 9 are left in the corner, and nothing else is known.
    let marks = format!(".......89{}", "123456789".repeat(80));
    let run = ninefold("repair", &*marks).exits(0);
    assert!(run.column("solution")[0].starts_with(['8', '9']));
    ninefold("validate", run.stdout).exits(0);
    assert_eq!(
        ninefold("count --columns true_candidates", &*marks).column("true_candidates"),
        [marks]
    );
}

#[test]
fn true_candidates_are_the_digits_of_all_solutions() {
    let (mut random, mut most) = (Random::new(4, 0), 0);
    for options in [
        "",
        "--size 4",
        "--size 6",
        "--size 6 --jigsaw",
        "--size 6 --killer",
        "--size 12 --clues 70",
    ] {
        let mut inputs = damaged(options, 8, |cells, solution, number| {
            some_clues(cells, number * 3 / 4, &mut random)
                .into_iter()
                .for_each(|it| cells[it] = b'.');
            mistype(cells, solution, usize::from(number == 1), &mut random);
        });
        let counts = ninefold("count --limit 20000", table(&inputs, false)).column("complete");
        let mut counts = counts.iter();
        inputs.retain(|_| counts.next().unwrap() == "true");
        let (table, size) = (table(&inputs, false), inputs[0]["puzzle"].len().isqrt());
        let mut expected = vec![(vec![b'.'; size.pow(3)], 0); inputs.len()];
        for (line, solution) in
            ninefold("enumerate", &*table).stdout.lines().skip(1).flat_map(|it| it.split_once(','))
        {
            let (marks, count) = &mut expected[line.parse::<usize>().unwrap() - 2];
            for (cell, symbol) in solution.char_indices() {
                marks[cell * size + symbol.to_digit(36).unwrap() as usize - 1] = symbol as u8;
            }
            *count += 1;
            most = most.max(*count);
        }
        let found = ninefold("count --columns line,true_candidates", table)
            .exits(0)
            .column("true_candidates");
        assert!(
            found.iter().map(String::as_bytes).eq(expected.iter().map(|it| &it.0[..])),
            "{options}"
        );
    }
    // Beyond a thousand, the solutions are no longer all listed.
    assert!(most > 2000, "{most}");
}

#[test]
fn true_candidates_need_no_count() {
    let run = ninefold(&format!("count {:.<81} --limit 0 --columns true_candidates,note", 5), "")
        .exits(0);
    let marks = run.column("true_candidates").concat();
    assert!(marks.starts_with("....5....1234.6789") && marks.ends_with("123456789"));
    assert_eq!((marks.matches('.').count(), run.column("note")), (8 + 20, vec![String::new()]));
}
