//! Formats, kept columns and files, which all commands share.

use std::fs;
use std::io::Read;

use ninefold::{Candidates, Cell, Grid};
use serde_json::json;

use crate::support::*;

/// The pencil marks of `PUZZLE`, with one candidate struck out that the givens would not show.
fn pencil_marks() -> String {
    let mut marks = Candidates::from(&PUZZLE.parse::<Grid>().unwrap());
    let corner = Cell::new(0).unwrap();
    marks[corner] = marks[corner].without(ninefold::Digit::new(4).unwrap());
    marks.to_string()
}

fn table(fields: &[&str]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["puzzle", "text"]).unwrap();
    fields.iter().for_each(|field| writer.write_record([PUZZLE, field]).unwrap());
    writer.into_inner().unwrap()
}

#[test]
fn every_format_can_be_read_back() {
    let puzzles = disguises(PUZZLE, 12) + &disguises(MULTIPLE, 2) + &".".repeat(81) + "\n";
    let read_back = |text: String| ninefold("validate --all -f line", text).stdout;
    let writers =
        ["csv", "jsonl", "line", "grid", "pretty"].map(|it| format!("validate --all -f {it}"));
    for writer in
        writers.into_iter().chain(["csv", "jsonl", "golf"].map(|it| format!("solve -f {it}")))
    {
        for input in
            [puzzles.clone(), format!("{PUZZLE}\n"), format!("{}\n", pencil_marks()).repeat(2)]
        {
            assert_eq!(read_back(ninefold(&writer, &*input).stdout), input, "{writer}");
        }
    }
}

#[test]
fn what_was_written_for_a_bad_record_reads_back_as_no_puzzle() {
    let input = [&PUZZLE[1..], PUZZLE, &format!("{PUZZLE}1"), PUZZLE].join("\n");
    let writers = ["solve -f csv", "solve -f jsonl", "solve -f golf"].map(String::from);
    let boards = ["line", "grid", "pretty"].map(|format| format!("validate --all -f {format}"));
    for writer in writers.into_iter().chain(boards) {
        let mut puzzles = ninefold("solve", ninefold(&writer, &*input).stdout).column("puzzle");
        puzzles.retain(|puzzle| !puzzle.is_empty());
        assert_eq!(puzzles, [PUZZLE; 2], "{writer}");
    }
}

#[test]
fn our_solutions_read_back_as_solutions() {
    for format in ["csv", "jsonl", "golf"] {
        let solved = ninefold(&format!("solve -f {format}"), disguises(PUZZLE, 3)).stdout;
        ninefold("validate", solved).exits(0).says("solutions checked: 3");
    }
}

#[test]
fn pencil_marks_add_a_column() {
    let run = ninefold("solve", pencil_marks()).exits(0);
    assert_eq!(run.column("candidates"), [pencil_marks()]);
    assert_eq!(run.column("solution"), [SOLUTION]);
    let sandbox = Sandbox::new().with("a.txt", PUZZLE).with("b.txt", pencil_marks());
    assert_eq!(sandbox.run("solve a.txt b.txt").column("candidates"), ["", &pencil_marks()]);
}

#[test]
fn json_lines_have_types() {
    let run = ninefold("solve -f jsonl", format!("{PUZZLE}\n{}", &PUZZLE[1..])).exits(1);
    let rows: Vec<serde_json::Value> = run.stdout.lines().map(|it| it.parse().unwrap()).collect();
    let good = json!({
        "line": 1, "puzzle": PUZZLE, "solution": SOLUTION, "status": "unique",
        "clues": 34, "propagated": 47, "guesses": 0, "depth": 0, "note": null,
    });
    assert_eq!(rows[0], good);
    assert_eq!((&rows[1]["solution"], &rows[1]["status"]), (&json!(null), &json!("malformed")));
}

#[test]
fn a_cause_holds_the_place_of_a_missing_board() {
    let input = [PUZZLE, UNSOLVABLE, PUZZLE].join("\n");
    let lines = ninefold("solve -f line", &*input).stdout;
    assert_eq!(lines, format!("{SOLUTION}\n# no solution\n{SOLUTION}\n"));
    let grid = ninefold("solve -f grid", PUZZLE).stdout;
    assert_eq!(ninefold("solve -f grid", input).stdout, format!("{grid}\n# no solution\n\n{grid}"));
}

#[test]
fn a_row_of_one_empty_field_is_not_lost() {
    let run = ninefold("solve --columns solution", [UNSOLVABLE, PUZZLE].join("\n"));
    assert_eq!(run.column("solution"), ["", SOLUTION]);
}

#[test]
fn kept_columns_stay_with_their_records() {
    let input = format!("id,puzzle,Solution\n007,{PUZZLE},a\n8,123,b\n9,4,c\n10,{PUZZLE},d\n");
    let run = ninefold("solve --keep id,Solution", &*input).exits(1);
    assert!(run.stdout.starts_with("line,puzzle,solution,"));
    assert_eq!(run.column("id"), ["007", "8", "9", "10"]);
    assert_eq!(run.column("input_Solution"), ["a", "b", "c", "d"]);

    let placed = ninefold("solve --keep id,Solution --columns id,status", &*input).stdout;
    assert!(placed.starts_with("id,status,Solution\n007,unique,a\n8,malformed,b\n"), "{placed}");
    ninefold("solve --keep author", input).exits(2).says("author");
}

#[test]
fn kept_text_cannot_become_a_formula_or_an_escape() {
    let fields = ["=1+1", "@A1", "-2.5", "a,\"b\"\nc", "\u{1b}[2J", "数独"];
    let kept = |options| ninefold(&format!("solve --keep text {options}"), table(&fields)).exits(0);
    let safe = ["'=1+1", "'@A1", "-2.5", "a,\"b\"\nc", r"\u{1b}[2J", "数独"];
    assert_eq!(kept("").column("text"), safe);
    assert_eq!(kept("--verbatim").column("text"), fields);

    let json = kept("-f jsonl").stdout;
    assert!(!json.contains('\u{1b}'));
    let text = |line: &str| line.parse::<serde_json::Value>().unwrap()["text"].clone();
    assert_eq!(json.lines().map(text).collect::<Vec<_>>(), fields);
}

#[test]
#[cfg(unix)]
fn neither_can_a_file_name_or_a_stray_character() {
    let name = "=\u{1b}[2J.txt";
    let sandbox =
        Sandbox::new().with(name, format!("{PUZZLE}\n{}", PUZZLE.replacen('1', "\u{1b}", 1)));
    for options in
        ["--columns file,note", "-f line", "-f golf", "-f jsonl", "-o \u{1b}/x", "\u{1b}"]
    {
        let run = sandbox.run(&format!("solve {name} {options}"));
        assert!(
            !run.stderr.is_empty() && !(run.stdout + &run.stderr).contains('\u{1b}'),
            "{options}"
        );
    }
    assert_eq!(
        sandbox.run(&format!("solve {name} --columns file")).column("file")[0],
        r"'=\u{1b}[2J.txt"
    );
}

#[test]
fn the_extension_sets_the_format() {
    let sandbox = Sandbox::new().with("in", PUZZLE);
    for (name, format) in
        [("a.JSONL", "jsonl"), ("b.txt", "line"), ("c.grid", "grid"), ("d", "csv")]
    {
        assert_eq!(sandbox.run(&format!("solve in -o {name}")).exits(0).stdout, "");
        assert_eq!(sandbox.read(name), sandbox.run(&format!("solve in -f {format}")).stdout);
    }
    sandbox.run("solve in -o e.csv -f line").exits(0);
    assert_eq!(sandbox.read("e.csv"), format!("{SOLUTION}\n"));
}

#[test]
fn gz_and_zst_compress_to_the_same_bytes_on_any_threads() {
    let sandbox = Sandbox::new().with("in.txt", disguises(PUZZLE, 24_000));
    let compressed = |name: &str| {
        let [one, three] = [1, 3].map(|threads| {
            sandbox.run(&format!("solve in.txt -j {threads} -o {name}")).exits(0);
            fs::read(sandbox.path(name)).unwrap()
        });
        assert!(one == three, "{name}");
        one
    };
    // There are more blocks than threads. This decoder stops after one stream, and checks its sum.
    for format in ["csv", "jsonl"] {
        let (bytes, mut text) = (compressed(&format!("a.{format}.gz")), String::new());
        flate2::read::GzDecoder::new(&*bytes).read_to_string(&mut text).unwrap();
        assert!(text == sandbox.run(&format!("solve in.txt -f {format}")).stdout);
        assert!(bytes.len() < text.len() * if format == "csv" { 50 } else { 36 } / 100);
    }
    let bytes = zstd::decode_all(&*compressed("a.jsonl.zst")).unwrap();
    assert!(bytes == sandbox.run("solve in.txt -f jsonl").stdout.as_bytes());
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use crate::support::*;

    #[test]
    fn a_replaced_file_keeps_its_links_and_permissions() {
        let sandbox = Sandbox::new().with("old.txt", "earlier").with("ordinary", "");
        let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
        fs::set_permissions(sandbox.path("old.txt"), Permissions::from_mode(0o640)).unwrap();
        symlink("old.txt", sandbox.path("link.txt")).unwrap();
        sandbox.pipe("solve -o link.txt --summary new.json", PUZZLE).exits(0);
        assert!(sandbox.path("link.txt").is_symlink());
        assert_eq!(sandbox.read("old.txt"), format!("{SOLUTION}\n"));
        assert_eq!((mode("old.txt"), mode("new.json")), (0o640, mode("ordinary")));
    }

    #[test]
    fn a_fifo_is_written_directly() {
        let sandbox = Sandbox::new();
        let fifo = sandbox.path("fifo");
        assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let reader = std::thread::spawn(|| fs::read_to_string(fifo).unwrap());
        sandbox.pipe("solve -f line -o fifo", PUZZLE).exits(0);
        assert_eq!(reader.join().unwrap(), format!("{SOLUTION}\n"));
    }

    #[test]
    fn dev_stdout_does_not_replace_the_file_behind_it() {
        let sandbox = Sandbox::new().with("log", "earlier\n");
        let log = File::options().append(true).open(sandbox.path("log")).unwrap();
        let mut command = sandbox.command(&format!("solve {PUZZLE} -q -f line -o /dev/stdout"));
        assert!(command.stdout(log).status().unwrap().success());
        assert_eq!(sandbox.read("log"), format!("earlier\n{SOLUTION}\n"));
    }
}
