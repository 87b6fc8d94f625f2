//! `--resume`, after a run that was killed or cut short.

use std::fs;
use std::process::Stdio;

use crate::support::*;

/// Puzzles with repeats and faults among them.
fn interrupted() -> Sandbox {
    let some = disguises(PUZZLE, 700) + &disguises(MULTIPLE, 50) + "123\n";
    Sandbox::new().with("a.txt", some.repeat(4) + &disguises(PUZZLE, 900))
}

/// The journal that `command` leaves if it fails just before its files take their names.
#[cfg(target_os = "linux")]
fn journal_of(folder: &Sandbox, command: &str, name: &str) -> Vec<u8> {
    std::os::unix::fs::symlink("/dev/full", folder.path("totals.json")).unwrap();
    folder.run(command).exits(2).says("cannot write totals.json");
    fs::remove_file(folder.path("totals.json")).unwrap();
    fs::read(folder.path(name)).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_journal_that_ends_anywhere_gives_the_results_of_an_unbroken_run() {
    let mut commands = vec![
        ("rate --add level", "out.csv.gz"),
        ("validate --duplicates --by exact --good good.txt", "out.jsonl"),
        ("dedupe --by exact --where puzzle!=", "out.npy"),
        ("shuffle --seed 1 --shard 1/2 -f json", "out.json"),
        ("sample -n 40 --seed 1", "out.txt"),
    ];
    commands.extend(cfg!(feature = "parquet").then_some(("solve", "out.parquet")));
    for (command, output) in commands {
        let folder = interrupted();
        let command = format!("{command} a.txt -o {output} --summary totals.json");
        let results = |command: &str| {
            let status = folder.run(command).status;
            let mut totals = folder.json("totals.json");
            totals
                .as_object_mut()
                .unwrap()
                .retain(|name, _| !name.contains("second") && name != "threads");
            let names = folder.files();
            let files = [output, "good.txt"].map(|name| fs::read(folder.path(name)).ok());
            names
                .iter()
                .filter(|it| *it != "a.txt")
                .for_each(|it| fs::remove_file(folder.path(it)).unwrap());
            (status, totals, names, files)
        };
        let (unbroken, name) = (results(&command), format!(".{output}.resume"));
        let journal = journal_of(&folder, &format!("{command} --resume -j3"), &name);
        for fifths in 0..=5 {
            fs::write(folder.path(&name), &journal[..journal.len() * fifths / 5]).unwrap();
            assert!(
                results(&format!("{command} --resume -q -j2")) == unbroken,
                "{command}, {fifths}/5"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_changed_input_or_option_is_refused() {
    let (folder, command) =
        (interrupted(), "solve a.txt -o out.csv --resume --summary totals.json");
    let journal = journal_of(&folder, command, ".out.csv.resume");
    assert!(journal.starts_with(b"{\"version\":3,"));
    folder.run(&format!("{command} --first")).exits(2).says("--first was not given");
    let folder = folder.with("a.txt", PUZZLE);
    folder.run(command).exits(2).says("a.txt has changed").says("delete .out.csv.resume");
    assert_eq!(fs::read(folder.path(".out.csv.resume")).unwrap(), journal);
    folder.with(".out.csv.resume", "{\"version\":4}\n").run(command).exits(2).says("a later");
}

#[test]
fn what_cannot_be_resumed_is_refused() {
    let folder = interrupted();
    folder.run("solve a.txt --resume").exits(2).says("-o");
    folder.pipe("solve --resume -o out.csv", PUZZLE).exits(2).says("standard input");
    folder.run("shuffle a.txt --resume -o out.csv").exits(2).says("--seed");
    assert_eq!(folder.files(), ["a.txt"]);
}

#[test]
fn a_killed_run_goes_on_and_leaves_nothing_behind() {
    let folder = Sandbox::new().with("a.txt", disguises(SOLUTION, 4000));
    let command = "minimize a.txt -o out.csv --resume -j1";
    let mut child = folder.command(command).stderr(Stdio::null()).spawn().unwrap();
    while fs::metadata(folder.path(".out.csv.resume")).map_or(0, |it| it.len()) < 30_000 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be killed");
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder.run(command).exits(0).says("resuming after");
    assert_eq!(folder.read("out.csv"), folder.run("minimize a.txt").stdout);
    assert_eq!(folder.files(), ["a.txt", "out.csv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_resumed_run_remembers_which_copies_were_good() {
    let (good, bad) = (format!("{PUZZLE},{SOLUTION}\n"), format!("{PUZZLE},{}\n", "1".repeat(81)));
    let folder = Sandbox::new().with("a.txt", bad.repeat(3000) + &good.repeat(3000));
    let command = "validate a.txt --duplicates --good good.txt --summary totals.json --resume";
    let journal = journal_of(&folder, command, ".good.txt.resume");
    for sixths in 1..6 {
        fs::write(folder.path(".good.txt.resume"), &journal[..journal.len() * sixths / 6]).unwrap();
        folder.run(command).exits(1);
        assert_eq!(folder.read("good.txt"), good, "{sixths}/6");
    }
}

/// A timeout depends on the clock, so what the first run found must stand. The state is edited to
/// make the second run the patient one.
#[cfg(target_os = "linux")]
#[test]
fn a_resumed_run_remembers_which_copies_timed_out() {
    let made = ninefold("generate -n 1 --seed 1 --size 6 --minimal -f line", "").exits(0).stdout;
    let folder = Sandbox::new().with("a.txt", made.repeat(400));
    let command = |seconds| {
        let files = "--good good.txt --summary totals.json";
        format!("validate a.txt --duplicates --minimal --timeout {seconds} {files} --resume -j1")
    };
    let mut journal = journal_of(&folder, &command("1e-9"), ".good.txt.resume");
    let stated = journal.windows(4).position(|it| it == b"1e-9").unwrap();
    journal[stated..][..4].copy_from_slice(b"9999");
    fs::write(folder.path(".good.txt.resume"), &journal[..journal.len() - 1]).unwrap();
    folder.run(&command("9999")).exits(1).says("resuming after").says("undecided");
    assert_eq!(folder.read("good.txt"), made);
}

/// The first run stalls on its standard output until that is read.
#[cfg(unix)]
#[test]
fn runs_at_the_same_time_never_share_a_file() {
    use std::io::Read;
    use std::os::unix::fs::PermissionsExt;

    let puzzles = disguises(PUZZLE, 3000);
    let folder = Sandbox::new().with("a.txt", &puzzles).with("b.txt", PUZZLE);
    let command = "validate a.txt --all --good good.txt --resume -q";
    let mut first = folder.command(command).stdout(Stdio::piped()).spawn().unwrap();
    first.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    let state = fs::metadata(folder.path(".good.txt.resume")).unwrap();
    assert_eq!(state.permissions().mode() & 0o077, 0);

    folder.run(command).exits(2).says("another run is writing good.txt");
    // This one has another state, so nothing holds it back.
    folder.run("validate b.txt -o other.csv --good good.txt --resume").exits(0);
    assert_eq!(folder.read("good.txt"), format!("{PUZZLE}\n"));
    assert!(first.wait_with_output().unwrap().status.success());
    assert!(folder.read("good.txt") == puzzles);
    assert_eq!(folder.files(), ["a.txt", "b.txt", "good.txt", "other.csv"]);
}

#[cfg(feature = "parquet")]
#[test]
fn the_rows_of_a_journal_of_version_1_are_computed_again() {
    let folder = Sandbox::new()
        .with("a.txt", format!("{PUZZLE}\n{MULTIPLE}\n123\n"))
        .with(".out.parquet.resume", include_bytes!("journal_1.bin"))
        .with(".ninefold-out.parquet", "what the killed run left");
    let input = fs::File::options().write(true).open(folder.path("a.txt")).unwrap();
    input
        .set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000))
        .unwrap();
    let command = "rate a.txt --resume -o out.parquet --summary totals.json";
    folder.run(command).exits(1).says("its rows are computed again").says("1 easy");
    assert_eq!(folder.files(), ["a.txt", "out.parquet", "totals.json"]);
    folder.run("rate a.txt -o fresh.parquet").exits(1);
    let [resumed, fresh] =
        ["out", "fresh"].map(|it| fs::read(folder.path(&format!("{it}.parquet"))).unwrap());
    assert!(resumed == fresh);
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_that_closes_while_saved_rows_are_repeated_ends_the_run_quietly() {
    let folder = Sandbox::new().with("a.txt", disguises(PUZZLE, 100));
    let command = "validate a.txt --all --good good.txt --resume --summary totals.json";
    journal_of(&folder, command, ".good.txt.resume");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::from(folder.command(command).stdout(writer).output().unwrap()).exits(0);
    assert_eq!(run.stderr, "");
}
