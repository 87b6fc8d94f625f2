//! Other sizes and rules.

use std::collections::BTreeSet;

use crate::support::*;

const FOUR: &str = "1......2.3....4.";
/// It has one solution with the diagonals, and several without.
const DIAGONAL: &str = "12.4...2........";
const SOLVED: &str = "1234341243212143";

#[test]
fn what_is_generated_is_read_back_from_every_format() {
    let formats =
        ["csv", "tsv", "jsonl", "txt", if cfg!(feature = "parquet") { "parquet" } else { "json" }];
    for options in [
        "--size 6",
        "--size 5 --jigsaw --killer",
        "--rules diagonal,anti-king",
        "--killer",
        "--size 12 --symbols numbers",
    ] {
        let (folder, generate) = (Sandbox::new(), format!("generate -n 6 --seed 1 {options}"));
        let made = folder.run(&format!("{generate} -j 1")).exits(0);
        for format in formats {
            folder.run(&format!("{generate} -j 3 -o made.{format}")).exits(0);
            let solved = folder.run(&format!("solve made.{format}")).exits(0).says("6 unique");
            for (row, made) in solved.rows().iter().zip(made.rows()) {
                assert!(
                    made.iter().all(|(name, value)| row[name] == *value),
                    "{options} {format}: {row:?}"
                );
            }
        }
    }
}

#[test]
fn an_open_range_of_clues_ends_with_the_board() {
    for (size, fewest) in [(4, 15), (9, 80), (12, 143)] {
        let run = ninefold(&format!("generate -n 20 --seed 1 --size {size} --clues {fewest}-"), "");
        let clues = BTreeSet::from_iter(run.exits(0).column("clues"));
        assert!(clues.into_iter().eq([fewest, fewest + 1].map(|it| it.to_string())));
    }
}

#[test]
fn impossible_requests_are_refused() {
    for (arguments, cause) in [
        ("generate --size 7", "has no boxes"),
        ("generate --size 4 --rules anti-king", "no 4x4 grid obeys"),
        ("generate --size 6 --rules windoku", "cannot have the rule windoku"),
        ("generate --size 6 --box 2x2", "do not fit"),
        ("generate --killer --rating 3.0", "only classic 9x9 puzzles have a rating"),
        ("generate --size 4 --level easy,hard", "every 4x4 puzzle"),
        ("generate --size 4 --clues 17", "number of clues"),
        ("generate --size 4 --clues 2", "number of clues"),
        ("generate --rules diagonal -o out.npy", "no rules"),
        ("solve --rules thermo", "is none of"),
        ("solve --regions 1122", "make no board"),
        ("solve -f npy -o out.npy", "only 9x9"),
    ] {
        ninefold(arguments, FOUR).exits(2).says(cause);
    }
}

#[test]
fn a_label_that_is_no_board_says_nothing_of_the_symbols() {
    let table = format!("puzzle,solution\n{},NaN\n", ".".repeat(16));
    let solution = ninefold("solve --first", table).exits(0).column("solution").concat();
    assert_eq!(solution.matches(['1', '2', '3', '4']).count(), 16, "{solution}");
}

#[test]
fn rules_change_the_verdict() {
    assert_eq!(ninefold("solve", DIAGONAL).column("status"), ["multiple"]);
    let solved = ninefold(&format!("solve {DIAGONAL} --rules diagonal"), "").exits(0);
    assert_eq!([solved.column("solution"), solved.column("rules")], [[SOLVED], ["diagonal"]]);
    assert_eq!(ninefold("solve --rules classic", solved.stdout).column("status"), ["multiple"]);
    let corners = format!("5{}5", ".".repeat(79));
    ninefold("solve --rules diagonal", corners)
        .exits(1)
        .says("two 5s on the main diagonal (r1c1, r9c9)");
}

#[test]
fn classic_commands_refuse_the_others_by_name() {
    for command in ["hint", "explain"] {
        ninefold(command, FOUR).exits(1).says("a 4x4 puzzle, where only classic");
        ninefold(command, format!("{PUZZLE}||H")).exits(1).says("a 9x9 windoku puzzle");
        ninefold(&format!("{command} --rules diagonal"), PUZZLE).exits(2).says("9x9 diagonal");
        ninefold(&format!("{command} --rules classic"), format!("{PUZZLE}||H")).exits(0);
    }
}

#[test]
fn rate_gives_a_level_and_refuses_a_rating_by_name() {
    let table = format!("puzzle,rules,size\n{DIAGONAL},diagonal,4\n{PUZZLE},,9\n");
    let run = ninefold("rate", &*table).exits(0).says("2 easy");
    assert_eq!([run.column("level"), run.column("rating")], [["easy", "easy"], ["", "1.2"]]);
    for options in ["--rating 1-", "--where rating>1", "--columns line,rating", "-f serate"] {
        let run = ninefold(&format!("rate {options}"), &*table).exits(1);
        let run = run.says(":2: a 4x4 diagonal puzzle has a level, but no rating");
        assert!(run.stdout.contains("1.2") && !run.stdout.contains(DIAGONAL), "{options}");
    }
}

#[test]
fn a_list_of_levels_gives_so_many_of_each_and_no_solution_twice() {
    for options in ["", "--size 6 --jigsaw", "--size 6 --killer --newspaper"] {
        let generate = format!("generate -n 3 --seed 1 {options} --level");
        let run = ninefold(&format!("{generate} medium,easy,medium -j 3"), "").exits(0);
        let levels = [["medium"; 3], ["easy"; 3], ["medium"; 3]].concat();
        assert_eq!(run.column("level"), levels);
        assert_eq!(ninefold("rate", &*run.stdout).exits(0).column("level"), levels);
        assert_eq!(BTreeSet::from_iter(run.column("solution")).len(), 9);
        assert!(run.stdout.starts_with(&ninefold(&format!("{generate} medium -j 1"), "").stdout));
    }
}

#[test]
fn solutions_are_counted_and_listed() {
    let input = format!("{}\n{SOLVED}\n11{}\n", ".".repeat(16), ".".repeat(14));
    let counted = ninefold("count --limit 288", &*input).exits(0);
    assert_eq!(
        [counted.column("solutions"), counted.column("complete")],
        [["288", "1", "0"], ["true"; 3]]
    );
    assert_eq!(ninefold("count --limit 287", &*input).column("complete")[0], "false");
    assert_eq!(ninefold("enumerate", &*input).rows().len(), 289);
    assert_eq!(ninefold("enumerate --limit 5", input).says("limit of 5").rows().len(), 6);
}

#[test]
fn a_puzzle_that_outlasts_the_timeout_is_undecided() {
    let input = format!("puzzle,rules\n{0},\n{0},anti-king\n{PUZZLE},\n", ".".repeat(81));
    for command in ["count", "enumerate --where line=4"] {
        let run = ninefold(&format!("{command} --limit 0 --timeout 0.2"), &*input).exits(1);
        let run = run.says(":2: undecided").says(":3: undecided");
        assert_eq!(run.column("line").last().unwrap(), "4");
    }
}

/// The search for this puzzle's solutions is long enough to look at the clock.
#[test]
fn the_timeout_also_limits_the_test_of_a_ruleset() {
    let puzzle = serde_json::json!({
        "size": 9,
        "grid": vec![vec![serde_json::json!({}); 9]; 9],
        "antiknight": true,
        "diagonal+": true,
        "nonconsecutive": true,
        "negative": ["ratio"],
        "ruleset": "The corners are prime.",
    });
    ninefold("solve", puzzle.to_string()).exits(1).says("is not unique without it");
    ninefold("solve --timeout 1e-9", puzzle.to_string()).exits(1).says("the --timeout passed");
}

#[test]
fn a_table_is_validated_sorted_and_split() {
    let rows = [
        format!("1,{DIAGONAL},diagonal,{SOLVED}\n"),
        format!("2,{DIAGONAL},,\n"),
        format!("3,{},x,\n", DIAGONAL.replace('.', "0")),
        format!("4,{},diagonal,1234341221434321\n", DIAGONAL.replace("12.", "123")),
    ];
    let header = "id,puzzle,rules,solution\n";
    let folder = Sandbox::new().with("a.csv", header.to_owned() + &rows.concat());
    let run = folder.run("validate a.csv --duplicates --good good.csv --report a.html").exits(1);
    assert_eq!(run.column("problems"), ["multiple", "duplicate", "wrong-solution"]);
    assert_eq!(folder.read("good.csv"), header.to_owned() + &rows[0]);
    assert_eq!(folder.run("dedupe a.csv --against good.csv --keep id").column("id"), ["2", "4"]);
    let added = folder.run("solve a.csv --add solution,status --where rules=diagonal --shard 0/2");
    assert_eq!([added.column("id"), added.column("solution")], [["1", "3"], [SOLVED; 2]]);
    assert_eq!(folder.run("sample a.csv -n 9 --seed 1").stdout, folder.read("a.csv"));
    folder.run("split a.csv --into x=50,y=50 --seed 1 --by exact -o {}.csv").exits(0);
    let part = |name| folder.read(name).contains(&rows[0]) == folder.read(name).contains(&rows[2]);
    assert!(part("x.csv") && part("y.csv"));
}

#[test]
fn minimized_puzzles_need_every_clue() {
    let input = format!("puzzle,cages\n{SOLVED},\n{SOLVED},3=r1c1+r1c2\n");
    assert_eq!(ninefold("validate --minimal", &*input).column("problems"), ["not-minimal"; 2]);
    let minimal = ninefold("minimize --symmetry mirror", input).exits(0);
    assert_eq!(minimal.column("cages"), ["", "3=r1c1+r1c2"]);
    ninefold("validate --minimal --symmetry mirror", minimal.stdout).exits(0);
}

#[test]
fn predictions_are_graded_under_the_rules() {
    let replies = [
        SOLVED,
        "Let me think.\nRow 1: 1 2 3 4\nRow 2: 3 4 1 2\nRow 3: 4 3 2 1\nRow 4: 2 1 4 3\nDone.",
        "<answer>1234341243212143</answer>",
        "The answer is [[1,2,3,4],[3,4,1,2],[4,3,2,1],[2,1,4,3]].",
        "1234341221434321",
        "no idea",
    ];
    let rows = replies.map(|reply| format!("{DIAGONAL},diagonal,\"{reply}\"\n"));
    let run =
        ninefold("score --prediction reply", format!("puzzle,rules,reply\n{}", rows.concat()))
            .exits(0);
    assert_eq!(
        run.column("verdict"),
        ["correct", "correct", "correct", "correct", "wrong", "malformed"]
    );
    assert_eq!(run.column("blanks_right"), ["12", "12", "12", "12", "4", "0"]);
    assert_eq!(run.column("note")[4], "two 4s on the main diagonal (r2c2, r3c3)");
}

#[test]
fn boards_are_laid_out_and_read_back() {
    let pretty = ninefold("solve -f pretty --rules diagonal", DIAGONAL).stdout;
    assert_eq!(
        pretty,
        "┌─────┬─────┐\n│ 1 2 │ 3 4 │\n│ 3 4 │ 1 2 │\n├─────┼─────┤\n│ 4 3 │ 2 1 │\n│ 2 1 │ 4 3 │\n└─────┴─────┘\n"
    );
    for size in ["6", "12", "12 --symbols numbers"] {
        let made =
            |format| ninefold(&format!("generate -n 2 --seed 1 --size {size} -f {format}"), "");
        for format in ["grid", "pretty"] {
            assert_eq!(
                ninefold("solve", made(format).stdout).column("puzzle"),
                made("csv").column("puzzle")
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn bench_times_them_and_checks_its_peers() {
    let folder = Sandbox::new()
        .with("a.txt", format!("{DIAGONAL}||X\n"))
        .with("wrong", "1234341221434321\n");
    let mut command = folder.command("bench a.txt --repeats 1 -j 1 -f csv");
    let run = Run::from(command.args(["--peer", "classic=cat wrong"]).output().unwrap()).exits(1);
    assert_eq!(run.rows().len(), 3);
    assert_eq!(run.stdout.matches("no right solution").count(), 1);
}

#[cfg(feature = "print")]
#[test]
fn pictures_show_windows_and_sums() {
    let scattered = ninefold("print -f svg", "1234432121433412|||3=r1c1+r3c1").exits(0).stdout;
    assert!(scattered.contains("r3c1 (3)"), "{scattered}");
    let svg = ninefold("print -f svg", "1234432121433412||windoku|7=r1c3+r1c4;0=r4c1");
    let svg = svg.exits(0).stdout;
    assert!(
        svg.contains(">Easy 4x4 windoku killer<") && svg.contains(">7<") && !svg.contains(">0<")
    );
    assert_eq!(svg.matches("fill=\"#d9d9d9\"").count(), 4);
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_files_are_read_as_they_are() {
    let run = |name| ninefold(&format!("validate {}", shared(name)), "");
    run("variants/4x4_d1.csv").says("376 unique, 124 multiple").says("124 with problems");
    run("variants/andoku_jigsaw_diagonal.adk").exits(0).says("100 unique");
    run("formats/16x16_lines_easy.txt").exits(0).says("4 unique");
    for (name, cells) in [("4x4.txt", 16), ("6x6.txt", 36), ("16x16_letters.txt", 256)] {
        let solved =
            ninefold(&format!("solve -f line {}", shared(&format!("cases/size_{name}"))), "");
        assert_eq!(solved.exits(0).stdout.trim().len(), cells);
    }
    run("cases/size_16x16_block.json").says("1 puzzle").says("solutions checked: 1");
}

#[test]
fn many_small_puzzles_are_no_large_grid() {
    let kinds =
        ["--columns puzzle", "--with thermo -f line", "--killer -f line", "--jigsaw -f line"];
    for (kind, count) in kinds.iter().flat_map(|kind| [16, 17, 304].map(|count| (kind, count))) {
        let made = ninefold(&format!("generate --size 4 --seed 1 -n {count} {kind}"), "").exits(0);
        let statuses = ninefold("solve", made.stdout).column("status");
        assert_eq!(statuses, vec!["unique"; count], "{kind}");
    }
}

/// There are 576 Latin squares of order 4.
#[test]
fn regions_may_be_the_rows_or_the_columns() {
    for map in ["1111222233334444", "1234123412341234"] {
        assert_eq!(ninefold("count", format!("{:.<16}|{map}", "")).column("solutions"), ["576"]);
    }
}

#[test]
fn our_note_on_a_conflict_names_no_further_rule() {
    for (rule, givens) in
        [("anti-knight", "1.....1"), ("anti-king", ".1....1"), ("diagonal", "1.........1")]
    {
        let first = ninefold(&format!("solve --size 4 --rules {rule}"), format!("{givens:.<16}"));
        assert_eq!(ninefold("solve", first.stdout).column("status"), ["conflict"], "{rule}");
    }
}
