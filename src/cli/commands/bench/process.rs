//! Timing whole programs: ours, and the peers.

use std::cell::Cell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

use super::measure::Exercise;
use super::printed::own_time;
use super::puzzle::BenchPuzzle;
use super::shell;
use super::timing::{Measure, Timing};
use super::turns::Entrant;
use crate::cli::process_group::ProcessGroup;
use crate::cli::{THIS_PROGRAM, signals};
use crate::output::Printable;

/// Another solver, from `--peer NAME=COMMAND`.
#[derive(Clone)]
pub struct Peer {
    name: String,
    command: String,
}

pub fn parse_peer(text: &str) -> anyhow::Result<Peer> {
    let (name, command) = text.split_once('=').unwrap_or_default();
    let (name, command) = (name.trim().to_owned(), command.trim().to_owned());
    let is_whole = !name.is_empty() && !command.is_empty();
    ensure!(is_whole, "expected NAME=COMMAND, such as 'other=./solve {{}}'");
    Ok(Peer { name, command })
}

/// A temporary file of puzzles, one a line.
pub struct PuzzleFile {
    file: NamedTempFile,
    /// How many it holds.
    puzzles: Cell<usize>,
}

impl PuzzleFile {
    pub fn new() -> anyhow::Result<Self> {
        let file = tempfile::Builder::new().prefix("ninefold-").suffix(".txt").tempfile();
        let file = file.context("cannot make a temporary file for the puzzles")?;
        signals::remove_on_signal(file.path());
        Ok(Self { file, puzzles: Cell::new(0) })
    }

    /// Replaces its contents with so many puzzles, from the first on and around again.
    pub fn fill(&self, puzzles: &[impl Display], count: usize) -> io::Result<()> {
        self.puzzles.set(count);
        let mut out = BufWriter::new(File::create(self.file.path())?);
        puzzles.iter().cycle().take(count).try_for_each(|puzzle| writeln!(out, "{puzzle}"))?;
        out.flush()
    }
}

/// `ninefold solve`, on one thread.
pub fn ours<'a, P: BenchPuzzle>(exercise: &'a Exercise<P>) -> anyhow::Result<Entrant<'a>> {
    let (Exercise { args, puzzles, file, .. }, words) = (exercise, THIS_PROGRAM.get());
    let (program, arguments) =
        words.and_then(|it| it.split_first()).context("cannot find this program, to time it")?;
    let (mut command, backend) = (Command::new(program), args.main_backend());
    command.args(arguments).arg("solve").arg(file.file.path());
    command.args(["-qj1", "--backend", backend.name()]).args(puzzles[0].argument());
    command.args(args.first.then_some("--first"));
    let timing = Timing { backend: Some(backend), threads: Some(1), ..Timing::default() };
    Ok(entrant(exercise, command, timing))
}

pub fn of_peer<'a, P: BenchPuzzle>(exercise: &'a Exercise<P>, peer: &Peer) -> Entrant<'a> {
    let command = shell::command(&peer.command, exercise.file.file.path());
    entrant(exercise, command, Timing { peer: Some(peer.name.clone()), ..Timing::default() })
}

fn entrant<'a, P: BenchPuzzle>(
    Exercise { args, puzzles, answers, file }: &'a Exercise<P>,
    mut command: Command,
    timing: Timing,
) -> Entrant<'a> {
    let peer_timeout = timing.peer.is_some().then_some(args.timeout);
    let turn = move |timing: &mut Timing, count: usize, checks: bool| {
        if file.puzzles.get() != count {
            file.fill(puzzles, count).map_err(|it| format!("cannot write its puzzles: {it}"))?;
        }
        let checks = checks && count <= puzzles.len();
        let wants_output = checks || timing.measure == Measure::OwnTiming;
        let (time, output) =
            run(&mut command, file, peer_timeout, wants_output).map_err(|it| it.to_string())?;
        let own_time = own_time(&output);
        if checks {
            timing.measure = own_time.map_or(Measure::EndToEnd, |_| Measure::OwnTiming);
            let checked = P::check(&output, &puzzles[..count], &answers[..count]);
            timing.is_checked = checked == Ok(true);
            checked?;
        }
        Ok(own_time.map_or(time.as_secs_f64(), |each| each * count as f64))
    };
    (Timing { measure: Measure::EndToEnd, ..timing }, Box::new(turn))
}

/// Runs a program once. Returns its wall time and, if that is wanted, its output. Only a peer has a
/// `timeout`.
fn run(
    command: &mut Command,
    file: &PuzzleFile,
    timeout: Option<Duration>,
    wants_output: bool,
) -> io::Result<(Duration, Vec<u8>)> {
    let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(file.file.reopen()?).stderr(errors.try_clone()?);
    command.stdout(if wants_output { output.try_clone()?.into() } else { Stdio::null() });
    let (status, time) = run_within(command, timeout.unwrap_or(Duration::MAX))?;

    // Our own status is 1 when a puzzle has no solution.
    if !(status.success() || (timeout.is_none() && status.code() == Some(1))) {
        let errors = contents(&mut errors, 64 << 10)?;
        let errors = String::from_utf8_lossy(&errors);
        let cause = errors.trim_end().lines().last().map(|line| format!(", {line:.200}"));
        return Err(io::Error::other(format!("{status}{}", Printable(cause.unwrap_or_default()))));
    }
    Ok((time, contents(&mut output, (1 << 20) + 8192 * file.puzzles.get() as u64)?))
}

/// Runs `command` to its end, or kills it and all that it started at the `timeout`.
fn run_within(command: &mut Command, timeout: Duration) -> io::Result<(ExitStatus, Duration)> {
    let start = Instant::now();
    let (mut child, group) = ProcessGroup::spawn(command)?;
    let (done, is_done) = mpsc::channel::<()>();
    let watchdog = thread::spawn(move || {
        let is_late = is_done.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout);
        drop(group);
        is_late
    });
    let (status, time) = (child.wait()?, start.elapsed());
    drop(done);
    if watchdog.join().unwrap_or(true) {
        return Err(io::Error::other(format!("timed out after {} s", timeout.as_secs_f64())));
    }
    Ok((status, time))
}

fn contents(file: &mut File, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
