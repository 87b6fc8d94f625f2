//! `generate` and `minimize`.

use std::fs;
use std::path::Path;

use crate::support::{CONFLICT, MULTIPLE, PUZZLE, SOLUTION, Sandbox, ninefold};

#[test]
fn validate_and_rate_confirm_every_column() {
    let made = ninefold("generate -n 30 --seed 1 --level hard --symmetry mirror --minimal", "");
    assert!(made.stdout.starts_with("puzzle,solution,clues,rating,level,hardest\n"));
    ninefold("validate --minimal --symmetry mirror --duplicates", made.stdout.as_str())
        .exits(0)
        .says("solutions checked: 30");
    let rated =
        ninefold("rate --columns puzzle,solution,clues,rating,level,hardest", &*made.stdout);
    assert_eq!(rated.stdout, made.stdout);
    assert_eq!(made.exits(0).column("level"), ["hard"; 30]);
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let first = ninefold("generate -n 3 -q", "").exits(0);
    let seed = first.stderr.trim().strip_prefix("seed: ").unwrap();
    let longer = ninefold(&format!("generate -n 40 -j 3 --seed {seed}"), "").exits(0);
    assert!(longer.stdout.starts_with(&first.stdout));
    assert_ne!(ninefold("generate -n 3", "").stdout, first.stdout);
}

#[test]
fn machines_can_share_a_run() {
    let run = |more| ninefold(&format!("generate --seed 2 --level easy -f line {more}"), "");
    let shared = run("--attempts 0-39").exits(0).stdout + &run("--attempts 40-99").exits(0).stdout;
    assert!(shared.lines().count() > 3);
    assert!(run("-n 100").stdout.starts_with(&shared));
    run("--attempts 0-9 -n 11").exits(1).says("the attempts ran out; found");
}

#[test]
fn running_out_of_time_keeps_what_was_found() {
    let sandbox = Sandbox::new();
    let arguments = "generate -n 1000000000 --seed 1 --timeout 0.2 -o a.txt --summary a.json";
    let run = sandbox.run(arguments).exits(1).says("timed out after 0.2 s; found ");
    let found = sandbox.read("a.txt");
    assert_eq!(sandbox.json("a.json")["puzzles"], found.lines().count(), "{}", run.stderr);
    assert!(found.starts_with(&ninefold("generate -n 2 --seed 1 -f line", "").stdout));
    ninefold("generate --minimal --clues 40 --seed 1 --patience 0.1", "")
        .exits(1)
        .says("gave up after 0.1 s without a new puzzle")
        .says("found 0 of 1");
}

#[test]
fn bad_requests_are_refused_before_anything_is_written() {
    for (arguments, reason) in [
        ("--clues 16", "the fewest is 17"),
        ("--clues 35-30", "35 is above 30"),
        ("--clues many", "expected a range such as"),
        ("--rating 5-4", "5.0 is above 4.0"),
        ("--level fiendish", "extreme"),
        ("--symmetry spiral", "rotate180"),
        ("--requires guessing", "x-wing"),
        ("--timeout 0", "above 0"),
        ("--timeout inf", "above 0"),
        ("--attempts 0-9", "--seed"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate -o a.csv {arguments}")).exits(2).says(reason);
        assert!(sandbox.files().is_empty());
    }
}

#[test]
fn minimize_gives_each_record_a_row() {
    let input = [PUZZLE, MULTIPLE, "123", SOLUTION, CONFLICT].join("\n");
    let run = ninefold("minimize", input).exits(1).says(":2: two solutions differ");
    assert!(run.stdout.starts_with("line,puzzle,clues,note\n"));
    let failed: Vec<_> = run.column("note").iter().map(|note| !note.is_empty()).collect();
    assert_eq!(failed, [false, true, true, false, true]);
    let (puzzles, clues) = (run.column("puzzle"), run.column("clues"));
    for row in [0, 3] {
        assert_eq!(clues[row], puzzles[row].replace('.', "").len().to_string());
        let checked = ninefold("validate --minimal --all --columns solution", &*puzzles[row]);
        assert_eq!(checked.exits(0).column("solution"), [SOLUTION]);
    }
}

#[test]
fn minimize_can_keep_a_symmetry() {
    let minimal = ninefold("minimize --symmetry rotate90 -f line", SOLUTION).exits(0);
    ninefold("validate --minimal --symmetry rotate90", minimal.stdout).exits(0);
}

#[test]
#[cfg(unix)]
fn the_samples_come_from_their_seeds() {
    let (root, sandbox) = (Path::new(env!("CARGO_MANIFEST_DIR")), Sandbox::new());
    let mut script = std::process::Command::new("sh");
    script.arg(root.join("scripts/make_samples.sh")).arg(sandbox.path(""));
    assert!(script.env("NINEFOLD", env!("CARGO_BIN_EXE_ninefold")).status().unwrap().success());
    assert_eq!(
        sandbox.files(),
        ["easy.txt", "hard.txt", "minimal.txt", "solved.csv", "variants.csv"]
    );
    for name in sandbox.files() {
        let committed = fs::read_to_string(root.join("datasets").join(&name)).unwrap();
        assert!(sandbox.read(&name) == committed, "datasets/{name} differs");
    }
}

#[test]
fn techniques_that_could_give_nothing_are_refused() {
    ninefold("generate --techniques x-wing", "").exits(2).says("add `singles`");
    ninefold("generate --techniques classic --requires y-wing", "")
        .exits(2)
        .says("xy-wing is required");
    ninefold("generate --newspaper", "").exits(2).says("--level");
}

#[test]
fn chosen_clues_override_those_of_a_newspaper() {
    let made = ninefold("generate -n 3 --seed 1 --level easy --newspaper --clues 45", "").exits(0);
    assert_eq!(made.column("clues"), ["45"; 3]);
    ninefold("validate --symmetry rotate180", made.stdout).exits(0);
}

#[test]
fn drawn_constraints_are_read_back_and_do_not_depend_on_threads() {
    let request = "generate -n 3 --seed 1 --size 6 --with xv,thermo --level easy,medium";
    let made = ninefold(request, "").exits(0);
    assert_eq!(
        made.stdout,
        ninefold(&format!("{request} -j 1").replace("xv,thermo", "thermo,xv"), "").stdout
    );
    assert_eq!(ninefold("rate", &*made.stdout).exits(0).column("level"), made.column("level"));
    ninefold("validate", &*made.stdout).exits(0).says("6 unique");
    ninefold("validate --rules classic", &*made.stdout).exits(1).says("6 multiple");
    ninefold("generate --with thermo,snake", "").exits(2).says("\"snake\" is none of thermo");
    ninefold("generate --with thermo --size 25", "").exits(2).says("only up to 16x16");
}
