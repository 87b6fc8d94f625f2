//! Running the program in a folder of its own, and puzzles whose answers are known.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use ninefold::{Grid, Transform};

/// A puzzle that singles solve, and its solution.
pub const PUZZLE: &str =
    ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
pub const SOLUTION: &str =
    "761934825354628197928157634219546378483279516576381942195762483832495761647813259";
/// That solution without the four corners of a rectangle, which can be filled in two ways.
pub const MULTIPLE: &str =
    "7619348253546281979281576342195463784832795165763819421957624838324.576.6478.325.";
/// The 9 of row 1 can only go in the corner, and column 9 has one already.
pub const UNSOLVABLE: &str =
    "12345678.........9...............................................................";
pub const CONFLICT: &str =
    "...............................1.................1...............................";

/// A temporary folder in which the program runs.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Adds a file.
    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The names of all its files, hidden ones included, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program with these arguments, which are split at white space. `NINEFOLD` may name a
    /// faster build.
    pub fn command(&self, arguments: &str) -> Command {
        let program = std::env::var_os("NINEFOLD").unwrap_or(env!("CARGO_BIN_EXE_ninefold").into());
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// Runs the program with `input` on standard input.
    pub fn pipe(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).output().unwrap().into()
    }
}

/// Runs the program in an empty folder, with `input` on standard input.
pub fn ninefold(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    Sandbox::new().pipe(arguments, input)
}

/// What a finished run gave.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "standard error: {}", self.stderr);
        self
    }

    /// Checks that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in: {}", self.stderr);
        self
    }

    /// Standard output as CSV: for each row, its fields by name.
    pub fn rows(&self) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_reader(self.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// One column of those rows.
    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows().into_iter().map(|row| row[name].clone()).collect()
    }
}

/// `count` lines, each a different disguise of `puzzle`.
pub fn disguises(puzzle: &str, count: u64) -> String {
    let puzzle: Grid = puzzle.parse().unwrap();
    (0..count).map(|index| format!("{}\n", Transform::random(1, index).apply(&puzzle))).collect()
}

/// The absolute path of a file under ../shared/data.
pub fn shared(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name).display().to_string()
}
