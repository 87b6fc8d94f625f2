//! What a benchmark found, and how that reads.

use std::sync::LazyLock;
use std::{env, fs};

use super::Args;
use super::answers::Signature;
use super::timing::{Measure, Timing};
use crate::output::{Buffer, Printable, counted, grouped};
use crate::{Backend, Goal};

/// The name of this machine's processor.
pub static CPU: LazyLock<String> = LazyLock::new(|| {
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
});

pub fn write_heading(out: &mut Buffer, args: &Args) {
    let (version, backend) = (env!("CARGO_PKG_VERSION"), args.main_backend());
    writeln!(out, "ninefold {version} on {}, back end {backend}", *CPU);
    writeln!(out, "Goal: {}. Seed: {}.", args.goal_name(), args.seed);
    let turns = counted(args.repeats.into(), "turn");
    write!(out, "A rate is the median of {turns} after a warm-up, less any start-up; ");
    writeln!(out, "its spread is half their range.");
}

/// All that was found on one workload.
pub struct WorkloadReport {
    pub workload: String,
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
    /// For a peer, how many times as fast our whole program is. For ours, its rate over the
    /// first's.
    pub fn ratio(&self, timing: &Timing) -> Option<f64> {
        let rate = |timing: &Timing| timing.speed().map(|speed| speed.median);
        let is_our_program = |it: &&Timing| it.peer.is_none() && it.measure == Measure::EndToEnd;
        Some(match timing.peer {
            Some(_) => rate(self.timings.iter().find(is_our_program)?)? / rate(timing)?,
            None => rate(timing)? / rate(&self.timings[0])?,
        })
    }

    pub fn write_text(&self, out: &mut Buffer, goal: Goal) {
        let (name, puzzles) = (Printable(&self.workload), counted(self.puzzles as u64, "puzzle"));
        let (guesses, share) = (self.guesses_per_puzzle, 100.0 * self.share_without_guess);
        let [p50, p90, p99, max] = self.latency.map(|micros| format!("{micros:.1}"));
        writeln!(out, "\n{name}: {puzzles}, signature {}", self.signature);
        writeln!(out, "  {guesses:.2} guesses a puzzle, {share:.1}% without a guess");
        writeln!(out, "  latency of one puzzle in µs: p50 {p50}, p90 {p90}, p99 {p99}, max {max}");
        let width = self.timings.iter().map(|it| it.name().chars().count()).max().unwrap_or(0);
        write!(out, "  {:width$}  ", "solver");
        writeln!(out, "measured       back end  threads    puzzles/s  spread   start-up  ratio");
        for timing in &self.timings {
            write!(out, "  {:width$}  ", Printable(timing.name()).to_string());
            self.write_timing(out, timing, goal);
        }
    }

    fn write_timing(&self, out: &mut Buffer, timing: &Timing, goal: Goal) {
        let Some(speed) = timing.speed() else {
            return writeln!(out, "failed: {}", timing.failure.as_deref().unwrap_or_default());
        };
        let (measure, backend) = (timing.measure, timing.backend.map_or("", Backend::name));
        let threads = timing.threads.map(|threads| threads.to_string()).unwrap_or_default();
        write!(out, "{measure:13}  {backend:8}  {threads:>7}  ");
        let spread = format!("±{:.0}%", 100.0 * speed.spread());
        let start_up = timing.start_up_millis().map(|it| format!("{it:.1} ms")).unwrap_or_default();
        write!(out, "{:>11}  {spread:>6}  {start_up:>9}", grouped(speed.median as u64));
        let caveat = timing.caveat(goal).map(|it| format!("; {it}")).unwrap_or_default();
        match (self.ratio(timing), &timing.peer) {
            (Some(ratio), None) => writeln!(out, "  {ratio:.2}x"),
            (Some(it), _) => writeln!(out, "  ninefold end to end is {it:.2}x as fast{caveat}"),
            (None, _) => writeln!(out),
        }
    }
}
