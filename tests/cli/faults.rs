//! Each fault ends with a clear message and its exit status, and leaves the files as they were.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::*;

const EARLIER: &str = "an earlier result";

/// A folder with `in.txt`, and an `out.csv` that must survive.
fn sandbox() -> Sandbox {
    Sandbox::new().with("in.txt", disguises(PUZZLE, 500).repeat(20)).with("out.csv", EARLIER)
}

#[track_caller]
fn assert_untouched(sandbox: &Sandbox) {
    assert_eq!(sandbox.files(), ["in.txt", "out.csv"]);
    assert_eq!(sandbox.read("out.csv"), EARLIER);
}

#[test]
fn a_missing_folder() {
    let sandbox = sandbox();
    let message = "cannot write results/x: there is no folder results";
    sandbox.run("solve in.txt -o results/x").exits(2).says(message);
    sandbox.run("solve in.txt -o out.csv --summary results/x").exits(2).says(message);
    sandbox.run("solve in.txt -o results/").exits(2).says("cannot write results/");
    sandbox.run("solve in.txt -o .").exits(2).says("cannot write .");
    assert_untouched(&sandbox);
}

#[test]
fn a_missing_input_is_found_before_any_work() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("solve in.txt gone.txt").exits(2).says("gone.txt").stdout, "");
    sandbox.run("solve gone.txt -o out.csv").exits(2).says("gone.txt");
    assert_untouched(&sandbox);
}

#[test]
fn a_file_that_an_option_names_is_no_output_either() {
    let sandbox = sandbox().with("position.txt", PUZZLE);
    for command in [
        "hint --played position.txt -o position.txt",
        "explain --played position.txt --summary position.txt",
        "validate --against position.txt -o position.txt",
        "dedupe --against . -o position.txt",
    ] {
        sandbox.pipe(command, PUZZLE).exits(2).says("is both an input and an output");
    }
    assert_eq!(sandbox.read("position.txt"), PUZZLE);
}

#[test]
fn a_name_that_promises_what_is_not_written() {
    let sandbox = sandbox();
    for extension in ["arrow", "feather", "pt", "h5", "PKL", "csv.lz4", "h5.gz"] {
        sandbox.run(&format!("solve in.txt -o x.{extension}")).exits(2).says("cannot write .");
    }
    for options in ["-o x.parquet.gz", "-o x.pq.zst -f parquet"] {
        sandbox.run(&format!("solve in.txt {options}")).exits(2).says("compressed already");
    }
    assert_untouched(&sandbox);
}

#[test]
fn an_output_that_is_also_an_input() {
    let sandbox = sandbox();
    let (before, message) = (sandbox.read("in.txt"), "is both an input and an output");
    sandbox.run("solve in.txt -o ./in.txt").exits(2).says(message);
    sandbox.run("solve in.txt -o out.csv --summary in.txt").exits(2).says(message);

    fs::hard_link(sandbox.path("in.txt"), sandbox.path("twin.txt")).unwrap();
    sandbox.run("solve in.txt -o twin.txt").exits(2).says(message);
    fs::remove_file(sandbox.path("twin.txt")).unwrap();

    let open = || File::options().read(true).append(true).open(sandbox.path("in.txt")).unwrap();
    Run::from(sandbox.command("solve -o in.txt").stdin(open()).output().unwrap())
        .exits(2)
        .says(message);
    Run::from(sandbox.command("solve in.txt").stdout(open()).output().unwrap())
        .exits(2)
        .says(message);

    assert!(sandbox.read("in.txt") == before);
    assert_untouched(&sandbox);
}

#[test]
fn one_name_for_two_outputs() {
    let sandbox = sandbox();
    for name in ["out.csv", "new.csv"] {
        let run = sandbox.run(&format!("solve in.txt -o {name} --summary ./{name}"));
        run.exits(2).says("is named for two outputs");
    }
    assert_untouched(&sandbox);
}

#[test]
fn a_report_or_a_summary_replaces_only_its_own_kind() {
    let data = format!(r#"{{"puzzles": ["{PUZZLE}"]}}"#);
    let page = "<!doctype html><title>Mine</title>";
    let sandbox = Sandbox::new().with("a.json", &data).with("a.html", page).with("in.txt", PUZZLE);
    for (option, other) in [("--summary", "--report"), ("--report", "--summary")] {
        for name in ["a.json", "a.html"] {
            let run = sandbox.run(&format!("validate {option} {name} in.txt")).exits(2);
            run.says(&format!("{option} would replace {name}"));
        }
        for name in ["own", "own.gz", "own.zst"] {
            fs::write(sandbox.path(name), "").unwrap();
            sandbox.run(&format!("solve in.txt {option} {name}")).exits(0);
            sandbox.run(&format!("rate in.txt {option} {name}")).exits(0);
            sandbox.run(&format!("solve in.txt {other} {name}")).exits(2).says("would replace");
        }
    }
    sandbox.run("generate --summary a.json").exits(2).says("would replace");
    assert_eq!([sandbox.read("a.json"), sandbox.read("a.html")], [&data, page]);
}

#[test]
fn a_run_that_made_nothing_replaces_no_file() {
    let sandbox = sandbox();
    let mut runs = vec![
        ("generate --seed 1 --clues 17 --timeout 0.01 -o", String::new()),
        ("solve -o", "puzzle\n".into()),
        ("solve -o", format!("puzzle\n{}\n", &PUZZLE[1..])),
        ("validate --good", "puzzle\n".into()),
        ("sample -n 1 -o", "puzzle\n".into()),
    ];
    runs.extend(cfg!(feature = "print").then(|| ("print -f pdf -o", MULTIPLE.into())));
    for (command, input) in runs {
        let run = sandbox.pipe(&format!("{command} out.csv"), input).exits(2);
        run.says("made nothing, so out.csv is left as it was");
        assert_untouched(&sandbox);
    }
}

#[test]
fn an_empty_result_is_written() {
    let sandbox = sandbox();
    sandbox.pipe("validate -o out.csv", PUZZLE).exits(0);
    assert_eq!(sandbox.read("out.csv"), "line,puzzle,status,problems,note\n");
    for _ in 0..2 {
        sandbox.pipe("canon --columns line -o new.csv", "puzzle\n").exits(0);
        assert_eq!(sandbox.read("new.csv"), "line\n");
    }
}

#[test]
fn an_array_has_no_row_without_a_board() {
    let (sandbox, input) = (Sandbox::new(), format!("{PUZZLE}\n{UNSOLVABLE}\n123\n"));
    for (command, cause) in [
        ("solve", ":2: no solution; a .npy file needs a board in every row"),
        ("canon", ":3: 3 cells"),
        ("sample -n 3", "--where 'puzzle!='"),
    ] {
        sandbox.pipe(&format!("{command} -o out.npy"), &*input).exits(2).says(cause);
        assert!(sandbox.files().is_empty());
    }
    for command in ["solve --where solution!=", "enumerate"] {
        sandbox.pipe(&format!("{command} -o out.npy"), &*input).exits(1);
        assert_eq!(sandbox.run("solve out.npy").column("puzzle"), [SOLUTION]);
    }
}

#[test]
fn a_cut_off_archive() {
    for name in ["whole.txt.gz", "whole.txt.zst"] {
        let sandbox = sandbox();
        sandbox.run(&format!("validate --all in.txt -o {name}")).exits(0);
        let archive = fs::read(sandbox.path(name)).unwrap();
        fs::remove_file(sandbox.path(name)).unwrap();
        let sandbox = sandbox.with("in.txt", &archive[..archive.len() - 6]);
        sandbox.run("solve in.txt -o out.csv").exits(2).says("ninefold: in.txt");
        assert_untouched(&sandbox);
    }
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_status_so_far() {
    for (first, status, messages) in [(PUZZLE, 0, 0), (UNSOLVABLE, 1, 1)] {
        let sandbox = sandbox().with("first.txt", first);
        let mut command = sandbox.command("solve first.txt in.txt --summary s.json");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(2).count(), 2);
        let run = Run::from(child.wait_with_output().unwrap()).exits(status);
        assert_eq!(run.stderr.lines().count(), messages, "{}", run.stderr);
        assert_eq!(sandbox.files(), ["first.txt", "in.txt", "out.csv"]);
    }
}

#[test]
fn a_closed_standard_error_does_not_end_the_run() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve -o out.txt");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stderr.take());
    write!(child.stdin.take().unwrap(), "{UNSOLVABLE}\n{PUZZLE}").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(sandbox.read("out.txt"), format!("# no solution\n{SOLUTION}\n"));
}

#[cfg(unix)]
mod unix {
    use std::io::{self, Read};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Output};

    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_device() {
        let sandbox = sandbox();
        let message = "cannot write /dev/full: No space left on device";
        sandbox.run("solve in.txt -o /dev/full").exits(2).says(message);
        sandbox.run("solve in.txt -o out.csv --summary /dev/full").exits(2).says(message);
        assert_untouched(&sandbox);
    }

    /// A limit on the size of files stands in for a disk that fills up half-way.
    #[test]
    fn a_file_that_cannot_grow() {
        let sandbox = sandbox();
        for options in ["-o out.csv", "-o out.csv -f golf", "-o new.csv.gz", "-o new.csv.zst"] {
            let script = format!("ulimit -f 16; exec \"$0\" solve in.txt {options}");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_ninefold")])
                .current_dir(sandbox.path(""));
            Run::from(shell.output().unwrap())
                .exits(2)
                .says("cannot write ")
                .says("File too large");
            assert_untouched(&sandbox);
        }
    }

    /// Sends `signal` to a run that has written rows and is waiting for more input. It inherits
    /// that as `default` or `ignore`, whatever the tests did.
    fn signalled(sandbox: &Sandbox, signal: &str, inherited: &str) -> Output {
        let script = "ulimit -c 0; exec env \"$1\" \"$0\" solve -o out.csv --summary s.json";
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_ninefold")]).current_dir(sandbox.path(""));
        command.arg(format!("--{inherited}-signal={signal}"));
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // This is more than a pipe holds, so it returns only once the run is under way.
        stdin.write_all(sandbox.read("in.txt").as_bytes()).unwrap();
        assert_eq!(sandbox.files().len(), 4, "two temporary files are there");
        let kill = format!("kill -s {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        drop(stdin);
        child.wait_with_output().unwrap()
    }

    #[test]
    fn ctrl_c() {
        let sandbox = sandbox();
        let output = signalled(&sandbox, "INT", "default");
        assert_eq!(output.status.signal(), Some(2), "a shell goes on after any exit status");
        Run::from(output).says("ninefold: interrupted");
        assert_untouched(&sandbox);
    }

    #[test]
    fn a_request_to_terminate() {
        for signal in ["TERM", "HUP", "QUIT", "XCPU", "USR1"] {
            let sandbox = sandbox();
            assert!(signalled(&sandbox, signal, "default").status.signal().is_some(), "{signal}");
            assert_untouched(&sandbox);
        }
    }

    #[test]
    fn a_signal_that_was_ignored_stays_so() {
        for signal in ["INT", "TERM", "HUP", "QUIT"] {
            let sandbox = sandbox();
            Run::from(signalled(&sandbox, signal, "ignore")).exits(0);
            assert_eq!(sandbox.json("s.json")["puzzles"], 10_000);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_earlier_file_is_not_held_open_and_leaves_its_owner() {
        use std::os::unix::fs::{MetadataExt, chown};

        let (sandbox, owner) = (sandbox(), |it: fs::Metadata| (it.uid(), it.gid()));
        let path = sandbox.path("out.csv").canonicalize().unwrap();
        // This takes root. For anyone else the owner is their own, and must stay too.
        chown(&path, Some(1234), Some(5678)).ok();
        let before = owner(path.metadata().unwrap());
        let mut child = sandbox.command("solve -qo out.csv").stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(sandbox.read("in.txt").as_bytes()).unwrap();
        let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
        let open: Vec<_> = open.filter_map(|fd| fd.unwrap().path().read_link().ok()).collect();
        assert!(open.len() > 3 && !open.contains(&path), "{open:?}");
        assert!(child.wait().unwrap().success());
        assert_eq!(owner(path.metadata().unwrap()), before);
        assert_ne!(sandbox.read("out.csv"), EARLIER);
    }

    #[test]
    fn an_input_truncated_while_it_is_mapped() {
        // The second loses less than a page, which raises no signal.
        for lost in [700_000, 100] {
            let sandbox = sandbox();
            let mut command = sandbox.command("solve in.txt -j 1 --summary s.json");
            let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            // The run now has the file mapped, and stalls on the full pipe near its start.
            let mut stdout = child.stdout.take().unwrap();
            stdout.read_exact(&mut [0; 1000]).unwrap();
            let input = File::options().write(true).open(sandbox.path("in.txt")).unwrap();
            input.set_len(input.metadata().unwrap().len() - lost).unwrap();
            io::copy(&mut stdout, &mut io::sink()).unwrap();
            Run::from(child.wait_with_output().unwrap()).exits(2).says("ninefold: in.txt");
            assert_untouched(&sandbox);
        }
    }
}
