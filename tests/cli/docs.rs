//! The `console` blocks of the README and the docs: each `$` command prints what follows it.
//!
//! A page runs from top to bottom in a folder of its own, which holds `datasets`. So does each
//! section of the guide, since a reader may start at any. Only standard output is compared, and a
//! line of `...` stands for any lines.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::support::*;

/// The commands of a page, each with the lines that it should print.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    for line in blocks.flat_map(str::lines) {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (Some(command), _) => examples.push((command.to_owned(), Vec::new())),
            (None, Some((command, _))) if command.ends_with('\\') => {
                *command += &format!("\n{line}")
            }
            (None, Some((_, output))) => output.push(line),
            (None, None) => panic!("a console block starts with {line:?}"),
        }
    }
    examples
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skip| matches(rest, &actual[skip..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Checks the examples of a text in a new folder, and returns that with the files that they wrote.
fn run(page: &Path, text: &str) -> Sandbox {
    let programs = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let search_path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(root().join("datasets"), sandbox.path("datasets")).unwrap();
    for (command, expected) in examples(text) {
        let mut shell = Command::new("sh");
        shell.args(["-c", &command]).env("PATH", &search_path).current_dir(sandbox.path(""));
        let Run { status, stdout, stderr } = shell.stdin(Stdio::null()).output().unwrap().into();
        let is_right = matches(&expected, &stdout.lines().collect::<Vec<_>>());
        let page = page.display();
        assert!(is_right && matches!(status, Some(0 | 1)), "{page}: {command}\n{stdout}{stderr}");
    }
    sandbox
}

#[test]
fn the_examples_print_what_they_show() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in docs.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        if page.ends_with("guide.md") {
            for section in text.split("\n## ") {
                run(&page, section);
            }
        } else {
            run(&page, &text);
        }
        checked += examples(&text).len();
    }
    assert!(checked > 0);
}

#[test]
fn the_readme_shows_the_pictures_that_its_examples_draw() {
    let page = root().join("README.md");
    let sandbox = run(&page, &fs::read_to_string(&page).unwrap());
    for name in ["hint.svg", "puzzle.svg"] {
        let shown = fs::read_to_string(root().join("docs").join(name)).unwrap();
        assert!(sandbox.read(name) == shown, "run the README's command for {name} in docs/");
    }
}
