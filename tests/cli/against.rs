//! Folders, patterns, and what a shell makes of a pattern after `--against`.

use std::fs;

use crate::support::*;

/// A test set whose second puzzle is in the last of three shards.
fn shards() -> Sandbox {
    let sandbox = Sandbox::new().with("test.txt", format!("{PUZZLE}\n{SOLUTION}\n"));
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
        assert_eq!(run.says("compared with 3 puzzles").column("line"), ["2"], "{train}");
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
fn shards_that_a_shell_has_listed_are_refused() {
    for command in ["validate", "dedupe"] {
        let arguments =
            format!("{command} test.txt --against train/1.txt train/10.txt train/2.txt");
        let run = shards().run(&arguments).exits(2);
        assert_eq!(run.says("write --against train/1.txt --against train/10.txt").stdout, "");
    }
}

#[test]
fn a_doubtful_line_is_spelled_out_even_when_quiet() {
    let sandbox = shards().with("test.txt", PUZZLE).with("more.txt", PUZZLE);
    let run = sandbox.run("dedupe -q test.txt --against train/1.txt more.txt").exits(0);
    run.says("the inputs are test.txt, more.txt, and they are compared with train/1.txt alone");
    let run = sandbox.run("dedupe -q --against train/1.txt train/2.txt test.txt").exits(0);
    run.says("the inputs are train/2.txt, test.txt,");
    for plain in ["--against train/1.txt test.txt", "test.txt --against train/1.txt -j 1 more.txt"]
    {
        assert_eq!(sandbox.run(&format!("dedupe -q {plain}")).exits(0).stderr, "");
    }
}
