//! What a benchmark found, and how that reads.

use std::fmt::{self, Display};
use std::time::Duration;
use std::{env, fs};

use super::answers::Signature;
use super::entrant::Timing;
use crate::engine::Answer;
use crate::output::{Printable, counted, grouped};
use crate::{Backend, Goal};

/// What holds for the whole run.
pub struct Setting {
    pub cpu: String,
    pub backend: Backend,
    pub goal: Goal,
    pub seed: u64,
    pub repeats: usize,
}

impl Setting {
    pub fn new(backend: Backend, goal: Goal, seed: u64, repeats: usize) -> Self {
        Self { cpu: cpu_name(), backend, goal, seed, repeats }
    }

    pub fn goal_name(&self) -> &'static str {
        if self.goal == Goal::Uniqueness { "uniqueness" } else { "first solution" }
    }
}

fn cpu_name() -> String {
    let linux = fs::read_to_string("/proc/cpuinfo").ok().and_then(|text| {
        let line = text.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.trim().to_owned())
    });
    let mac = || {
        let mut sysctl = std::process::Command::new("sysctl");
        let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let windows = || env::var("PROCESSOR_IDENTIFIER").ok();
    linux.or_else(mac).or_else(windows).unwrap_or_else(|| env::consts::ARCH.to_owned())
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cpu, backend, seed, repeats, .. } = self;
        writeln!(f, "ninefold {} on {cpu}, back end {backend}", env!("CARGO_PKG_VERSION"))?;
        writeln!(f, "Goal: {}. Seed: {seed}.", self.goal_name())?;
        let turns = counted(*repeats as u64, "turn");
        writeln!(
            f,
            "A rate is the median of {turns} after a warm-up, less any start-up; its spread is half their range."
        )
    }
}

/// All that was found on one workload.
pub struct WorkloadReport {
    pub workload: String,
    pub goal: Goal,
    /// The first is our solver alone, on the main back end and one thread.
    pub timings: Vec<Timing>,
    pub puzzles: usize,
    pub guesses_per_puzzle: f64,
    pub share_without_guess: f64,
    /// The microseconds of one puzzle alone: at 50%, 90%, 99% and the worst.
    pub latency: [f64; 4],
    pub signature: Signature,
}

impl WorkloadReport {
    /// `latencies` are sorted, and there is at least one.
    pub fn new<A: Answer>(
        workload: &str,
        goal: Goal,
        answers: &[A],
        latencies: &[Duration],
        timings: Vec<Timing>,
    ) -> Self {
        let mean =
            |of: fn(&A) -> u64| answers.iter().map(of).sum::<u64>() as f64 / answers.len() as f64;
        let percentile = |percent: usize| {
            latencies[(latencies.len() - 1) * percent / 100].as_nanos() as f64 / 1e3
        };
        let mut signature = Signature::new();
        signature.add(answers);
        Self {
            workload: workload.to_owned(),
            goal,
            timings,
            puzzles: answers.len(),
            guesses_per_puzzle: mean(|answer| answer.effort().guesses),
            share_without_guess: mean(|answer| (answer.effort().guesses == 0).into()),
            latency: [50, 90, 99, 100].map(percentile),
            signature,
        }
    }

    /// For a peer, how many times as fast our whole program is. For ours, its rate over the first's.
    pub fn ratio(&self, timing: &Timing) -> Option<f64> {
        let rate = timing.rate()?.median;
        Some(match timing.entrant.peer {
            Some(_) => self.timings.iter().find(|it| it.is_our_program())?.rate()?.median / rate,
            None => rate / self.timings[0].rate()?.median,
        })
    }

    fn write_timing(
        &self,
        f: &mut fmt::Formatter<'_>,
        timing: &Timing,
        width: usize,
    ) -> fmt::Result {
        write!(f, "  {:width$}  ", Printable(timing.name()).to_string())?;
        let Some(rate) = timing.rate() else {
            let cause = timing.turns.as_ref().err().map_or("", String::as_str);
            return writeln!(f, "failed: {cause}");
        };
        let (measure, backend) =
            (timing.entrant.measure.name(), timing.entrant.backend.map_or("", Backend::name));
        let threads = timing.entrant.threads.map(|threads| threads.to_string()).unwrap_or_default();
        let (median, spread) =
            (grouped(rate.median as u64), format!("±{:.0}%", 100.0 * rate.spread()));
        let start_up = timing.start_up_millis().map(|it| format!("{it:.1} ms")).unwrap_or_default();
        write!(
            f,
            "{measure:13}  {backend:8}  {threads:>7}  {median:>11}  {spread:>6}  {start_up:>9}"
        )?;
        match (self.ratio(timing), &timing.entrant.peer) {
            (Some(ratio), None) => writeln!(f, "  {ratio:.2}x"),
            (Some(ratio), Some(_)) => {
                let caveat =
                    timing.caveat(self.goal).map(|it| format!("; {it}")).unwrap_or_default();
                writeln!(f, "  ninefold end to end is {ratio:.2}x as fast{caveat}")
            }
            (None, _) => writeln!(f),
        }
    }
}

impl Display for WorkloadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (workload, puzzles) =
            (Printable(&self.workload), counted(self.puzzles as u64, "puzzle"));
        let (guesses, share) = (self.guesses_per_puzzle, 100.0 * self.share_without_guess);
        let [p50, p90, p99, max] = self.latency;
        writeln!(f, "\n{workload}: {puzzles}, signature {}", self.signature)?;
        writeln!(f, "  {guesses:.2} guesses a puzzle, {share:.1}% without a guess")?;
        writeln!(
            f,
            "  latency of one puzzle in µs: p50 {p50:.1}, p90 {p90:.1}, p99 {p99:.1}, max {max:.1}"
        )?;
        let width =
            self.timings.iter().map(|timing| timing.name().chars().count()).max().unwrap_or(0);
        writeln!(
            f,
            "  {:width$}  measured       back end  threads    puzzles/s  spread   start-up  ratio",
            "solver"
        )?;
        self.timings.iter().try_for_each(|timing| self.write_timing(f, timing, width))
    }
}
