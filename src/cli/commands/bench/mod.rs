//! `ninefold bench`

mod answers;
mod contest;
mod entrant;
mod kind;
mod plot;
mod printed;
mod process;
mod report;
mod rows;
mod shell;
mod turns;
mod workload;

use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::answers::{Signature, checked_answers};
use self::contest::Contest;
use self::process::{Peer, PuzzleFile};
use self::report::Setting;
use self::workload::{BuiltIn, Workload};
use crate::cli::capabilities::Capabilities;
use crate::cli::console::say;
use crate::cli::exit::Exit;
use crate::cli::files::Files;
use crate::cli::options::{InputOptions, available_backend, parse_seconds};
use crate::cli::outputs::check_binary;
use crate::grid::AnyPuzzle;
use crate::output::{Destination, Format, Output, Page, Printable, WriteError};
use crate::rows::Schema;
use crate::{Backend, Goal, Solver, VariantSolver};

/// Measure the solver, alone or beside others
///
/// Times built-in workloads, or each INPUT, under seeded random symmetries: solving alone on each
/// back end and number of threads, and the whole program from file to CSV. All take turns, after a
/// warm-up, and answers are checked outside the timing. The exit status is 1 if a peer fails.
#[derive(clap::Args)]
#[command(mut_arg("inputs", |arg| arg.help("Files to time, each a workload [default: the built-in ones]")))]
#[command(after_help = "\
Examples:
  ninefold bench
  ninefold bench puzzles.txt -f jsonl
  ninefold bench --workload typical -n 2000 --peer 'qqwing=qqwing --solve --one-line < {}' --plot race.svg")]
pub struct Args {
    /// Which built-in workloads to time [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "inputs")]
    workload: Vec<BuiltIn>,

    /// The number of puzzles in each workload, taken in turn [default: by the workload]
    ///
    /// An entrant that is too fast to time on so few gets them again, in new disguises.
    #[arg(short = 'n', long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    puzzles: Option<u32>,

    /// Stop at the first solution instead of proving uniqueness
    #[arg(long)]
    first: bool,

    /// The seed of the symmetries
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The number of timed turns
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,

    /// Time another solver too: a shell command in which {} is a file of puzzles, one a line
    ///
    /// Without {} the file is its standard input. If it prints solutions, as 81 digits, each is
    /// checked. If it prints `N us/puzzle`, it is credited with that time instead of its wall time.
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,

    /// Fail a peer that takes longer than this over one turn
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,

    /// Time nothing; print a digest of the results, which is the same on every back end
    #[arg(long, conflicts_with_all = ["peer", "plot", "repeats", "format"])]
    signature: bool,

    /// Draw the comparison, of the peers or else of the back ends
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format [default: by the file's extension, or else text]
    #[arg(short, long, value_parser = format_parser())]
    format: Option<Format>,

    /// The most threads to scale to [default: one a core]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Time only this back end [default: all that this CPU has]
    #[arg(long, value_parser = available_backend)]
    backend: Option<Backend>,

    /// Show no progress; errors still print
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    input: InputOptions,
}

const CAPABILITIES: Capabilities = {
    use Format::*;
    Capabilities::only(Schema::NO_ROWS, &[Text, Csv, Tsv, Jsonl, Json, Parquet])
};

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let named = |name| CAPABILITIES.formats().find(|it| it.name() == name).ok_or("no such format");
    PossibleValuesParser::new(CAPABILITIES.formats().map(Format::name)).try_map(named)
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if let Some(plot) = args.plot.as_ref().filter(|path| !has_extension(path, "svg")) {
        bail!("--plot draws SVG, so {} should end in .svg", Printable(plot.display()));
    }
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let format =
        CAPABILITIES.format_asked(args.format, path.filter(|_| !args.signature), false, false)?;
    check_binary(format, path, None)?;
    let mut files = Files::default();
    let sources = if args.input.inputs.is_empty() { Vec::new() } else { args.input.sources()? };
    files.will_read(&sources)?;
    let mut output = Output::new(files.create(args.output.as_deref())?);
    let plot = args.plot.as_deref().map(|path| files.create(Some(path))).transpose()?;

    let workloads: Vec<Workload> = if sources.is_empty() {
        let chosen =
            if args.workload.is_empty() { BuiltIn::value_variants() } else { &args.workload };
        chosen.iter().map(|built_in| built_in.workload()).collect()
    } else {
        let read = |source| Workload::read(source, &args.input.reading());
        sources.into_iter().map(read).collect::<Result<_, _>>()?
    };
    let has_bad_records = workloads.iter().any(|workload| workload.has_bad_records);
    let has_failed_peer = match args.signature {
        true => sign(args, &workloads, &mut output).map(|()| false)?,
        false => time(args, &workloads, &mut output, format.unwrap_or(Format::Text), plot)?,
    };
    output.end().and_then(Destination::finish).map_err(write_error)?;
    Ok(if has_bad_records || has_failed_peer { Exit::Failures } else { Exit::Success })
}

/// Writes each workload's results as they come. Returns whether a peer failed.
fn time(
    args: &Args,
    workloads: &[Workload],
    output: &mut Output,
    format: Format,
    plot: Option<Destination>,
) -> anyhow::Result<bool> {
    let (contest, writer, mut page) =
        (args.contest()?, rows::writer(format, args.seed), Page::default());
    let setting = &contest.setting;
    match format {
        Format::Text => write!(page.text, "{setting}"),
        _ => output.begin(&writer, &[])?,
    }
    let mut all = Vec::new();
    for workload in workloads {
        if !args.quiet && !output.is_terminal() {
            say(format_args!("timing {}", Printable(&workload.name)));
        }
        let count = args.puzzles.map_or(workload.usual_count, |count| count as usize);
        let puzzles = workload.disguised(count, args.seed);
        // Plain puzzles are timed as callers hold them, in a slice of grids.
        let results = match workload.puzzles.iter().any(AnyPuzzle::is_marks) {
            _ if !workload.variants.is_empty() => {
                contest.hold(workload, count, workload.repeated(count))
            }
            true => contest.hold(workload, count, puzzles),
            false => contest.hold(workload, count, puzzles.map(|it| it.givens())),
        };
        let results = results.with_context(|| Printable(&workload.name).to_string())?;
        match format {
            Format::Text => write!(page.text, "{results}"),
            _ => rows::write(&writer, &mut page, setting, &results),
        }
        output.write(&page).map_err(write_error)?;
        page.clear();
        all.push(results);
    }
    if let Some(mut file) = plot {
        file.write(plot::Plot { setting, workloads: &all }.to_string().as_bytes())?;
        file.finish()?;
    }
    Ok(all.iter().flat_map(|results| &results.timings).any(|timing| timing.turns.is_err()))
}

fn sign(args: &Args, workloads: &[Workload], output: &mut Output) -> anyhow::Result<()> {
    let mut solver = Solver::with_backend(args.backend.unwrap_or_else(Backend::best))?;
    let mut signature = Signature::new();
    for workload in workloads {
        // Few enough for an emulator.
        let count = args.puzzles.map_or(workload.usual_count.div_ceil(200), |count| count as usize);
        if !workload.variants.is_empty() {
            let puzzles: Vec<_> = workload.repeated(count).take(count).collect();
            signature.add(&checked_answers(
                &puzzles,
                &mut VariantSolver::new(),
                args.goal(),
                None,
            )?);
            continue;
        }
        let puzzles: Vec<_> = workload.disguised(count, args.seed).take(count).collect();
        signature.add(&checked_answers(&puzzles, &mut solver, args.goal(), workload.status)?);
    }
    let mut page = Page::default();
    writeln!(page.text, "{signature}");
    output.write(&page).map_err(write_error)
}

impl Args {
    fn goal(&self) -> Goal {
        if self.first { Goal::FirstSolution } else { Goal::Uniqueness }
    }

    fn contest(&self) -> anyhow::Result<Contest<'_>> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let main = self.backend.unwrap_or_else(Backend::best);
        let is_other = |&backend: &Backend| self.backend.is_none() && backend != main;
        Ok(Contest {
            setting: Setting::new(main, self.goal(), self.seed, self.repeats.into()),
            other_backends: Backend::available().filter(is_other).collect(),
            threads: self.threads.map_or(cores, usize::from),
            peers: &self.peer,
            timeout: self.timeout,
            file: PuzzleFile::new()?,
        })
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension))
}

fn write_error(error: WriteError) -> anyhow::Error {
    Exit::Success.after(error)
}
