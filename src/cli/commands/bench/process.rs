//! Timing whole programs: ours, and the peers.

use std::cell::Cell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use tempfile::NamedTempFile;

use super::entrant::{Description, Entrant, Measure};
use super::kind::Timed;
use super::printed::own_time;
use super::shell;
use crate::cli::process_group::{ProcessGroup, THIS_PROGRAM};
use crate::cli::signals;
use crate::output::Printable;
use crate::{Backend, Goal};

/// Another solver, from `--peer NAME=COMMAND`.
#[derive(Clone)]
pub struct Peer {
    name: String,
    command: String,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(name, command)| (name.trim(), command.trim())) {
            None | Some(("", _) | (_, "")) => {
                Err("expected NAME=COMMAND, such as 'other=./solve {}'")
            }
            Some((name, command)) => {
                Ok(Self { name: name.to_owned(), command: command.to_owned() })
            }
        }
    }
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

/// The puzzles of a contest, with our answers and the file in which programs get them.
pub struct Test<'a, P: Timed> {
    pub puzzles: &'a [P],
    pub answers: &'a [P::Answer],
    pub file: &'a PuzzleFile,
}

/// A program that solves a [`PuzzleFile`].
pub struct Process<'a, P: Timed> {
    command: Command,
    test: &'a Test<'a, P>,
    timeout: Duration,
    peer: Option<&'a str>,
    backend: Option<Backend>,
    /// What its output showed when it was last checked.
    printed: Printed,
}

#[derive(Clone, Copy, Default)]
struct Printed {
    has_solutions: bool,
    has_its_time: bool,
}

impl<'a, P: Timed> Process<'a, P> {
    pub fn ours(backend: Backend, goal: Goal, test: &'a Test<'a, P>) -> anyhow::Result<Self> {
        let words = THIS_PROGRAM.get().and_then(|words| words.split_first());
        let (program, arguments) = words.context("cannot find this program")?;
        let mut command = Command::new(program);
        command.args(arguments).arg("solve").arg(test.file.file.path());
        command
            .args(["-qj1", "--backend", backend.name()])
            .args(test.puzzles.iter().take(1).flat_map(P::arguments));
        command.args((goal == Goal::FirstSolution).then_some("--first"));
        let (timeout, backend) = (Duration::MAX, Some(backend));
        Ok(Self { command, test, timeout, peer: None, backend, printed: Printed::default() })
    }

    pub fn of_peer(peer: &'a Peer, timeout: Duration, test: &'a Test<'a, P>) -> Self {
        let command = shell::command(&peer.command, test.file.file.path());
        let peer = Some(&peer.name[..]);
        Self { command, test, timeout, peer, backend: None, printed: Printed::default() }
    }

    /// Runs it once. Returns its wall time and, if that is wanted, its output.
    fn run(&mut self, wants_output: bool) -> io::Result<(Duration, Vec<u8>)> {
        let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        self.command.stdin(self.test.file.file.reopen()?).stderr(errors.try_clone()?);
        self.command.stdout(if wants_output { output.try_clone()?.into() } else { Stdio::null() });
        let (status, time) = run_within(&mut self.command, self.timeout)?;

        // Our own status is 1 when a puzzle has no solution.
        if !(status.success() || (self.peer.is_none() && status.code() == Some(1))) {
            let errors = contents(&mut errors, 64 << 10)?;
            let errors = String::from_utf8_lossy(&errors);
            let last_words = errors.trim_end().lines().last().unwrap_or_default();
            let last_words: String = last_words.chars().take(200).collect();
            let cause =
                if last_words.is_empty() { String::new() } else { format!(", {last_words}") };
            return Err(io::Error::other(format!("{status}{}", Printable(cause))));
        }
        Ok((time, contents(&mut output, (1 << 20) + 8192 * self.test.file.puzzles.get() as u64)?))
    }
}

impl<P: Timed> Entrant for Process<'_, P> {
    fn turn(&mut self, count: usize, checks: bool) -> Result<f64, String> {
        let Test { puzzles, answers, file } = self.test;
        if file.puzzles.get() != count {
            file.fill(puzzles, count).map_err(|error| format!("no file of puzzles: {error}"))?;
        }
        let checks = checks && count <= puzzles.len();
        let wants_output = checks || self.printed.has_its_time;
        let (time, output) = self.run(wants_output).map_err(|error| error.to_string())?;
        let own_time = own_time(&output);
        if checks {
            self.printed = Printed { has_solutions: false, has_its_time: own_time.is_some() };
            self.printed.has_solutions = P::check(&output, &puzzles[..count], &answers[..count])?;
        }
        Ok(own_time.map_or(time.as_secs_f64(), |each| each * count as f64))
    }

    fn has_start_up(&self) -> bool {
        !self.printed.has_its_time
    }

    fn description(&self) -> Description {
        Description {
            peer: self.peer.map(str::to_owned),
            measure: if self.has_start_up() { Measure::EndToEnd } else { Measure::OwnTiming },
            backend: self.backend,
            threads: self.backend.map(|_| 1),
            is_checked: self.printed.has_solutions,
        }
    }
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
