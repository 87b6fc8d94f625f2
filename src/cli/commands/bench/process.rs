//! Timing whole programs: ours, and the peers.

use std::collections::HashSet;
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

use super::entrant::{Entrant, Measure, Timing};
use crate::cli::process_group::{ProcessGroup, THIS_PROGRAM};
use crate::cli::signals;
use crate::output::Printable;
use crate::{Backend, Goal, Outcome, Status};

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

/// A temporary file of the sample, one puzzle a line.
pub struct PuzzleFile(NamedTempFile);

impl PuzzleFile {
    pub fn new() -> anyhow::Result<Self> {
        let file = tempfile::Builder::new().prefix("ninefold-").suffix(".txt").tempfile();
        let file = file.context("cannot make a temporary file for the puzzles")?;
        signals::remove_on_signal(file.path());
        Ok(Self(file))
    }

    /// Replaces its contents.
    pub fn fill(&self, puzzles: &[impl Display]) -> anyhow::Result<()> {
        let write = || {
            let mut out = BufWriter::new(File::create(self.0.path())?);
            puzzles.iter().try_for_each(|puzzle| writeln!(out, "{puzzle}"))?;
            out.flush()
        };
        write().with_context(|| format!("cannot write {}", Printable(self.0.path().display())))
    }
}

/// A program that solves a [`PuzzleFile`].
pub struct Process<'a> {
    command: Command,
    file: &'a PuzzleFile,
    answers: &'a [Outcome],
    timeout: Duration,
    peer: Option<&'a str>,
    backend: Option<Backend>,
    /// What its first turn's output showed.
    printed: Option<Printed>,
}

#[derive(Clone, Copy, Default)]
struct Printed {
    has_solutions: bool,
    has_its_time: bool,
}

impl<'a> Process<'a> {
    pub fn ours(
        backend: Backend,
        goal: Goal,
        file: &'a PuzzleFile,
        answers: &'a [Outcome],
    ) -> anyhow::Result<Self> {
        let words = THIS_PROGRAM.get().and_then(|words| words.split_first());
        let (program, arguments) = words.context("cannot find this program")?;
        let mut command = Command::new(program);
        command.args(arguments).arg("solve").arg(file.0.path());
        command.args(["-qj1", "--backend", backend.name()]);
        command.args((goal == Goal::FirstSolution).then_some("--first"));
        let (timeout, backend) = (Duration::MAX, Some(backend));
        Ok(Self { command, file, answers, timeout, peer: None, backend, printed: None })
    }

    pub fn of_peer(
        peer: &'a Peer,
        timeout: Duration,
        file: &'a PuzzleFile,
        answers: &'a [Outcome],
    ) -> Self {
        let path = file.0.path().display().to_string();
        let needs_quotes = path.contains(|c: char| !c.is_alphanumeric() && !"/\\:._-".contains(c));
        let path = if needs_quotes { format!("\"{path}\"") } else { path };
        let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        command.arg(if cfg!(windows) { "/C" } else { "-c" }).arg(peer.command.replace("{}", &path));
        Self {
            command,
            file,
            answers,
            timeout,
            peer: Some(&peer.name),
            backend: None,
            printed: None,
        }
    }

    /// Runs it once. Returns its wall time and, if that is wanted, its output.
    fn run(&mut self, wants_output: bool) -> io::Result<(Duration, Vec<u8>)> {
        let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        self.command.stdin(self.file.0.reopen()?).stderr(errors.try_clone()?);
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
        Ok((time, contents(&mut output, (1 << 20) + 2048 * self.answers.len() as u64)?))
    }

    /// Checks the solutions in `output`. Returns whether it has any that can be checked.
    fn check(&self, output: &[u8]) -> Result<bool, String> {
        let words = output.split(|byte| !byte.is_ascii_digit());
        let found: HashSet<_> =
            words.filter(|word| word.len() == 81 && !word.contains(&b'0')).collect();
        // Of several solutions, a peer may print another than ours.
        let has_one = |answer: &&Outcome| answer.status() == Status::Unique || self.peer.is_none();
        let expected: Vec<_> =
            self.answers.iter().filter(has_one).filter_map(Outcome::solution).collect();
        match expected.iter().filter(|it| !found.contains(&it.to_ascii(b'0')[..])).count() {
            _ if found.is_empty() || expected.is_empty() => Ok(false),
            0 => Ok(true),
            missing => {
                Err(format!("{missing} of {} solutions are wrong or missing", expected.len()))
            }
        }
    }
}

impl Entrant for Process<'_> {
    fn turn(&mut self) -> Result<f64, String> {
        let wants_output = self.printed.is_none_or(|printed| printed.has_its_time);
        let (time, output) = self.run(wants_output).map_err(|error| error.to_string())?;
        let own_time = own_time(&output);
        if self.printed.is_none() {
            let has_solutions = self.check(&output)?;
            self.printed = Some(Printed { has_solutions, has_its_time: own_time.is_some() });
        }
        Ok(own_time.unwrap_or(time.as_secs_f64() / self.answers.len() as f64))
    }

    fn timing(&self, seconds: Result<Vec<f64>, String>) -> Timing {
        let printed = self.printed.unwrap_or_default();
        Timing {
            peer: self.peer.map(str::to_owned),
            measure: if printed.has_its_time { Measure::OwnTiming } else { Measure::EndToEnd },
            backend: self.backend,
            threads: self.backend.map(|_| 1),
            is_checked: printed.has_solutions,
            seconds,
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

/// The seconds in the first `N us/puzzle` of `output`.
fn own_time(output: &[u8]) -> Option<f64> {
    let end = memchr::memmem::find(output, b"s/puzzle")?;
    let before = String::from_utf8_lossy(&output[end.saturating_sub(40)..end]);
    let before = before.strip_suffix(['u', 'µ', 'μ'])?.trim_end();
    // The whole number or nothing: the tail of `1,234.5` or `1.5e-2` is another figure.
    let number = before.rsplit(|c: char| !c.is_ascii_digit() && !".,eE+-".contains(c)).next()?;
    let number = number.trim_start_matches([',', 'e', 'E', '+', '-']);
    Some(number.parse::<f64>().ok()? / 1e6).filter(|&seconds| seconds > 0.0)
}
