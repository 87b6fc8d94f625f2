//! `ninefold bench`

mod answers;
mod measure;
mod plot;
mod printed;
mod process;
mod puzzle;
mod report;
mod rows;
mod shell;
mod timing;
mod turns;
mod workload;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::ValueEnum;

use self::answers::{Signature, checked_answers};
use self::measure::measure;
use self::process::{Peer, PuzzleFile, parse_peer};
use self::workload::{BuiltIn, Workload};
use super::prelude::*;
use crate::cli::console::say;
use crate::cli::files::{Files, named_file};
use crate::cli::options::{InputOptions, available_backend, parse_seconds};
use crate::cli::outputs::{check_binary, page_of};
use crate::grid::AnyPuzzle;
use crate::output::{Destination, Output, Printable};
use crate::rows::Schema;
use crate::{Backend, Goal};

const CAPABILITIES: Capabilities = {
    use Format::*;
    Capabilities::only(Schema::NO_ROWS, &[Text, Csv, Tsv, Jsonl, Json, Parquet])
};

/// Measure the speed of the solver, alone or beside other solvers
///
/// Times the built-in workloads, or each INPUT. Classic puzzles are first shuffled and disguised at
/// random, so that no solver gains from how they were written. It times the solver alone, on each
/// back end and number of threads, and then the whole program from a file to CSV.
///
/// After a warm-up the solvers take turns, and the median turn counts. Answers are checked outside
/// the timing. The exit status is 1 if another solver fails or a record is malformed.
#[derive(clap::Args)]
#[command(mut_arg("inputs", |arg| arg.help("Files of puzzles to time, each as one workload [default: the built-in workloads]").long_help(None)))]
#[command(after_help = "\
Examples:
  ninefold bench
  ninefold bench puzzles.txt -f jsonl
  ninefold bench --workload typical -n 2000 --peer 'qqwing=qqwing --solve --one-line < {}' --plot race.svg")]
pub struct Args {
    /// Time only these built-in workloads [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "inputs")]
    workload: Vec<BuiltIn>,

    /// How many puzzles to take from each workload, repeated if it has fewer [default: from 10,000
    /// to 1,000,000, by the workload; each variant once]
    ///
    /// A solver that is too fast to time on so few gets them again, in new disguises.
    #[arg(short = 'n', long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    puzzles: Option<u32>,

    /// Time the search for a first solution, without the proof that it is the only one
    #[arg(long)]
    first: bool,

    /// The seed for the order and the disguises of the puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How many timed turns each solver gets
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,

    /// Also time another solver, given as a name and a shell command; may be repeated
    ///
    /// The command gets a file with one puzzle on each line and `.` for a blank. Write {} for the
    /// path of that file, or read it from standard input. Each solution that the command prints, as
    /// a run of digits, is checked. If it prints `N us/puzzle`, that time counts instead of the
    /// time that it ran.
    #[arg(long, value_name = "NAME=COMMAND", value_parser = parse_peer)]
    peer: Vec<Peer>,

    /// Fail a solver of --peer that takes longer than this for one turn
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,

    /// Time nothing, and print a checksum of the results, which is the same on every back end and
    /// CPU
    #[arg(long, conflicts_with_all = ["peer", "plot", "repeats", "format"])]
    signature: bool,

    /// Also draw a bar chart that compares the solvers, or the back ends if there is no --peer
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    /// Write the results to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[arg(short, long, value_parser = CAPABILITIES.format_parser())]
    #[arg(help = CAPABILITIES.format_help())]
    format: Option<Format>,

    /// Time the solver on 1, 2, 4 and so on up to this many threads [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Time only this instruction set: avx512, avx2, sse4.2, sse2, neon or portable [default: all
    /// that this CPU has]
    #[arg(long, value_parser = available_backend)]
    backend: Option<Backend>,

    /// Show no progress; errors are still shown
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    input: InputOptions,
}

impl Args {
    fn goal(&self) -> Goal {
        if self.first { Goal::FirstSolution } else { Goal::Uniqueness }
    }

    fn goal_name(&self) -> &'static str {
        if self.first { "first solution" } else { "uniqueness" }
    }

    fn main_backend(&self) -> Backend {
        self.backend.unwrap_or_else(Backend::best)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let is_svg =
        |path: &&PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    if let Some(plot) = args.plot.iter().find(|path| !is_svg(path)) {
        bail!("--plot draws SVG, so the name {} must end in .svg", Printable(plot.display()));
    }
    let path = named_file(args.output.as_deref());
    let format = CAPABILITIES.format_asked(args.format, path.filter(|_| !args.signature), false)?;
    check_binary(format, path, None)?;
    let mut files = Files::default();
    let sources = if args.input.inputs.is_empty() { Vec::new() } else { args.input.sources()? };
    files.will_read(&sources)?;
    let mut output = Output::new(files.create(path)?);
    let plot = args.plot.as_deref().map(|path| files.create(Some(path))).transpose()?;

    let workloads: Vec<Workload> = if sources.is_empty() {
        let chosen =
            if args.workload.is_empty() { BuiltIn::value_variants() } else { &args.workload };
        chosen.iter().map(|built_in| built_in.workload()).collect()
    } else {
        let read = |source| Workload::read(source, &args.input.reading());
        sources.into_iter().map(read).collect::<Result<_, _>>()?
    };
    let mut has_failed = workloads.iter().any(|workload| workload.has_bad_records);
    if args.signature {
        output.write(&page_of(format!("{}\n", signature(args, &workloads)?).as_bytes()))?;
    } else {
        has_failed |= time(args, &workloads, &mut output, format.unwrap_or(Format::Text), plot)?;
    }
    output.end()?.finish()?;
    Ok(if has_failed { Exit::Failures } else { Exit::Success })
}

/// Writes each workload's results as they come. Returns whether a peer failed.
fn time(
    args: &Args,
    workloads: &[Workload],
    output: &mut Output,
    format: Format,
    plot: Option<Destination>,
) -> anyhow::Result<bool> {
    let (file, writer) = (&PuzzleFile::new()?, rows::writer(format, args.seed));
    let (mut page, mut reports) = (Page::default(), Vec::new());
    match format {
        Format::Text => report::write_heading(&mut page.text, args),
        _ => output.begin(&writer, &[])?,
    }
    for workload in workloads {
        if !args.quiet && !output.is_terminal() {
            say(format_args!("timing {}", Printable(&workload.name)));
        }
        let count = args.puzzles.map_or(workload.usual_count, |count| count as usize);
        let puzzles = workload.disguised(count, args.seed);
        let report = if !workload.variants.is_empty() {
            measure(args, file, workload, count, workload.repeated(count))
        } else if workload.puzzles.iter().any(AnyPuzzle::is_marks) {
            measure(args, file, workload, count, puzzles)
        } else {
            // Plain puzzles are timed as callers hold them, in a slice of grids.
            measure(args, file, workload, count, puzzles.map(|it| it.givens()))
        };
        let report = report.with_context(|| Printable(&workload.name).to_string())?;
        match format {
            Format::Text => report.write_text(&mut page.text, args.goal()),
            _ => rows::write(&writer, &mut page, args, &report),
        }
        output.write(&page)?;
        page.clear();
        reports.push(report);
    }
    if let Some(mut file) = plot {
        plot::draw(&mut page.text, args, &reports);
        file.write(page.text.as_bytes())?;
        file.finish()?;
    }
    Ok(reports.iter().flat_map(|report| &report.timings).any(|timing| !timing.is_ok()))
}

fn signature(args: &Args, workloads: &[Workload]) -> anyhow::Result<Signature> {
    let (backend, goal) = (args.main_backend(), args.goal());
    workloads.iter().try_fold(Signature::EMPTY, |signature, workload| {
        // Few enough for an emulator.
        let count = args.puzzles.map_or(workload.usual_count.div_ceil(200), |count| count as usize);
        Ok(if workload.variants.is_empty() {
            let puzzles = Vec::from_iter(workload.disguised(count, args.seed).take(count));
            signature.with(&checked_answers(&puzzles, backend, goal, workload.status)?)
        } else {
            let puzzles = Vec::from_iter(workload.repeated(count).take(count));
            signature.with(&checked_answers(&puzzles, backend, goal, None)?)
        })
    })
}
