//! Folders, patterns, and what a shell makes of a pattern after `--against`.

use std::fs;

use crate::support::*;

/// A test set whose second puzzle is in the last of three shards.
fn shards() -> Sandbox {
    let sandbox = Sandbox::new().with("test.txt", format!("{SOLUTION}\n{PUZZLE}\n"));
    fs::create_dir_all(sandbox.path("train/.ipynb_checkpoints")).unwrap();
    sandbox
        .with("train/1.txt", MULTIPLE)
        .with("train/2.txt", UNSOLVABLE)
        .with("train/10.txt", disguises(SOLUTION, 1))
        .with("train/README.md", PUZZLE)
        .with("train/_SUCCESS", "")
        .with("train/.ipynb_checkpoints/1.txt", PUZZLE)
}

#[test]
fn a_folder_or_a_pattern_is_all_its_data_files() {
    for train in ["train", "train/", "train/*.txt", "train/**/*", "tr*"] {
        let run = shards().run(&format!("validate test.txt --against {train}")).exits(1);
        assert_eq!(run.says("compared with 3 puzzles").column("line"), ["1"], "{train}");
        let files = shards().run(&format!("canon {train}")).exits(0).rows().len();
        assert_eq!(files, 3, "{train}");
    }
    let files = shards().run("canon train --columns file").column("file");
    assert_eq!(files, ["train/1.txt", "train/2.txt", "train/10.txt"]);
}

#[test]
fn a_folder_or_a_pattern_without_files_is_an_error() {
    let sandbox = shards();
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.run("validate test.txt --against train/*.csv").exits(2).says("no file matches");
    sandbox.run("validate test.txt --against empty").exits(2).says("has no file to read");
    sandbox.with("[1].txt", PUZZLE).run("solve [1].txt").exits(0);
}

#[test]
fn an_input_straight_after_the_file_is_refused_with_both_mends() {
    for command in ["validate", "dedupe"] {
        for line in [
            "test.txt --against train/1.txt train/2.txt",
            "--against train/1.txt train/2.txt test.txt",
            "--against train/10.txt --against=train/1.txt train/2.txt",
        ] {
            let run = shards().run(&format!("{command} -q {line}")).exits(2);
            let run = run.says("--against train/1.txt --against train/2.txt");
            assert_eq!(run.says("first: train/2.txt --against train/1.txt").stdout, "");
        }
    }
    shards().run("dedupe --against train/1.txt -j 1 test.txt").exits(0).says("2 kept");
}

#[test]
fn a_record_that_cannot_be_compared_fails_the_run() {
    let sandbox = shards().with("train/1.txt", format!("{MULTIPLE}\n{}\n", &PUZZLE[1..]));
    for command in ["validate", "dedupe"] {
        let run = sandbox.pipe(&format!("{command} --against train"), PUZZLE).exits(1);
        assert!(!run.says("1.txt:2: 80 cells").stderr.contains("no problems"));
    }
}
