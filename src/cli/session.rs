//! One run of one command, from its options to its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, ensure};

use super::console::{Console, say};
use super::exit::Exit;
use super::files::Files;
use super::offer::Offer;
use super::options::{Options, OutputOptions, RunOptions, fresh_seed};
use super::report::{HtmlReport, ReportOption};
use super::summary::{RunTotals, Summary};
use crate::input::{self, Source, Warning};
use crate::output::{Destination, Format, Heading, Output, Page, WriteError, Writer};
use crate::pipeline::{
    Findings, Inputs, Observations, Operation, Pipeline, RunError, Sink, Tally, Totals,
};
use crate::rows::{Column, Selection};
use crate::solver::Solver;
use crate::stored::NO_PARQUET;

/// What a command needs of its input, beyond the puzzles.
#[derive(Default)]
pub struct Needs {
    /// Read the solution column, if there is one.
    pub solutions: bool,
    /// Add `solution` to the default columns if there is one.
    pub passes_solutions_on: bool,
    /// Further columns to read. They come after those of `--keep`.
    pub fields: Vec<String>,
}

/// The files, the threads and the console of a command.
pub struct Session {
    pub writer: Writer,
    /// On the chosen back end.
    pub solver: Solver,
    pub files: Files,
    pub receiver: Receiver,
    summary: Option<Destination>,
    /// The file of `--report`, and the name of the command.
    report: Option<(Destination, &'static str)>,
    /// Whether the summary lists every status.
    solves: bool,
    quiet: bool,
    start: Instant,
}

/// Where the results go.
pub struct Receiver {
    pub console: Console,
    output: Output,
    observations: Observations,
}

impl Session {
    /// Starts a command that reads puzzles.
    pub fn open(offer: Offer, options: &Options, needs: Needs) -> anyhow::Result<(Self, Inputs)> {
        let Options { output, keep, run, .. } = options;
        let sources = options.input.sources();
        let heading = match sources[..] {
            [Source::Typed(_)] => Heading::None,
            [_] => Heading::Line,
            _ => Heading::FileAndLine,
        };
        let is_glance = matches!(heading, Heading::None)
            && output.path().is_none()
            && io::stdout().is_terminal();
        let format = offer.choose_format(
            output,
            !output.columns.is_empty() || !keep.is_empty(),
            is_glance,
        )?;
        let mut selection = Selection { columns: &output.columns, keep, ..Selection::default() };
        // Whatever can be refused is refused before we wait for input.
        selection.resolve(&offer.schema)?;
        let mut files = Files::default();
        files.will_read(&sources)?;
        let started = Started::new(files, format, output, run)?;

        let is_typing =
            sources.iter().any(|it| matches!(it, Source::Stdin)) && io::stdin().is_terminal();
        if is_typing && !run.quiet {
            say("Type or paste puzzles, and end with Ctrl-D.");
        }
        let reading = input::Options {
            solutions: needs.solutions || needs.passes_solutions_on,
            fields: [keep.clone(), needs.fields].concat(),
            kept: keep.len(),
            as_stored: format == Format::Parquet,
            ..options.input.reading()
        };
        let inputs = Inputs::open(sources, reading)?;
        selection.has_candidates = inputs.has_candidates();
        selection.has_solutions = needs.passes_solutions_on && inputs.has_solutions();
        let mut writer = Writer::new(format, &offer.schema, selection.resolve(&offer.schema)?);
        (writer.verbatim, writer.heading) = (options.verbatim, heading);
        let mut session = started.with(writer, Some(&inputs), offer, run)?;
        session.receiver.console = Console::new(!run.quiet && !is_typing);
        Ok((session, inputs))
    }

    /// Starts a command that reads no puzzles.
    pub fn without_input(
        offer: Offer,
        output: &OutputOptions,
        run: &RunOptions,
    ) -> anyhow::Result<Self> {
        let format = offer.choose_format(output, !output.columns.is_empty(), false)?;
        let chosen = Selection { columns: &output.columns, ..Selection::default() }
            .resolve(&offer.schema)?;
        let writer = Writer::new(format, &offer.schema, chosen);
        Started::new(Files::default(), format, output, run)?.with(writer, None, offer, run)
    }

    /// Starts the file of `--report`, if one is wanted.
    pub fn report(&mut self, option: &ReportOption, command: &'static str) -> anyhow::Result<()> {
        if let Some(path) = &option.report {
            self.report = Some((self.files.create(Some(path))?, command));
        }
        Ok(())
    }

    /// The seed that was given, or a new one. That is printed at once, even with `--quiet`: without
    /// it the run could not be repeated.
    pub fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| {
            let seed = fresh_seed();
            say(format_args!("seed: {seed}"));
            seed
        })
    }

    /// The counts of the latest run.
    pub fn tally(&self) -> Tally {
        self.receiver.console.tally
    }

    /// Runs `operation` over `inputs`, writes its rows and returns its totals.
    pub fn run<O: Operation>(
        &mut self,
        operation: &O,
        mut inputs: Inputs,
    ) -> anyhow::Result<O::Totals> {
        self.receiver.console.begin(inputs.size());
        let (writer, solver, stop) = (&self.writer, &self.solver, &AtomicBool::new(false));
        let pipeline =
            Pipeline { writer, solver, is_parallel: true, observes: self.report.is_some(), stop };
        match pipeline.run(operation, &mut inputs, &mut self.receiver) {
            Err(RunError::Write(error)) => Err(self.receiver.earned().after(error)),
            result => {
                self.receiver.console.end();
                Ok(result?)
            }
        }
    }

    /// Runs `operation` over another input, before the main ones. Its bad records are reported,
    /// but count for neither the summary nor the exit status.
    pub fn scan(
        &mut self,
        operation: &impl Operation,
        source: Source,
        reading: input::Options,
    ) -> anyhow::Result<Tally> {
        let (mut inputs, console) =
            (Inputs::open(vec![source], reading)?, &mut self.receiver.console);
        console.begin(inputs.size());
        let (writer, solver, stop) = (&Writer::none(), &self.solver, &AtomicBool::new(false));
        let pipeline = Pipeline { writer, solver, is_parallel: true, observes: false, stop };
        let result = pipeline.run(operation, &mut inputs, console);
        console.end();
        Ok(result.map(|_| console.tally)?)
    }

    /// Writes a picture or a book.
    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let mut page = Page::default();
        page.text.push(bytes);
        self.receiver.write(&page).map_err(|error| self.receiver.earned().after(error))
    }

    /// Reports a failure that belongs to no record. The output is kept, and the exit status is 1.
    pub fn fail(&mut self, message: impl Display) {
        self.receiver.console.tally.failed += 1;
        self.receiver.console.say(format_args!("ninefold: {message}"));
    }

    /// Completes the outputs, prints the summary and returns the exit status.
    pub fn finish(mut self, own: Summary) -> anyhow::Result<Exit> {
        let (exit, tally) = (self.receiver.earned(), self.tally());
        let Receiver { console, output, observations } = self.receiver;
        drop(console);
        let (seconds, backend) = (self.start.elapsed().as_secs_f64(), self.solver.backend().name());
        let totals = RunTotals::new(&tally, self.solves, seconds, backend, own);
        let complete = || {
            // Nothing takes its name until everything is written.
            let output = output.end()?;
            if let Some(file) = &mut self.summary {
                let mut buffer = BufWriter::new(&mut *file);
                let written = totals.write_json(&mut buffer).and_then(|()| buffer.flush());
                drop(buffer);
                written.map_err(|cause| file.error(cause))?;
            }
            if let Some((file, command)) = &mut self.report {
                file.write(HtmlReport::new(command, &totals, observations).to_string().as_bytes())?;
            }
            let others = self.report.map(|(file, _)| file).into_iter().chain(self.summary);
            [output].into_iter().chain(others).try_for_each(Destination::finish)
        };
        complete().map_err(|error| exit.after(error))?;
        if !self.quiet {
            say(totals.to_text());
        }
        Ok(exit)
    }
}

/// A session whose outputs exist and whose threads run, but whose columns wait for its input.
struct Started {
    files: Files,
    output: Destination,
    summary: Option<Destination>,
    start: Instant,
}

impl Started {
    fn new(
        mut files: Files,
        format: Format,
        output: &OutputOptions,
        run: &RunOptions,
    ) -> anyhow::Result<Self> {
        let start = Instant::now();
        if format == Format::Parquet {
            check_parquet(output.path(), run)?;
        }
        let output = files.create(output.path())?;
        let summary = run.summary.as_deref().map(|path| files.create(Some(path))).transpose()?;
        // This thread is one of the pool, so one thread starts no other.
        rayon::ThreadPoolBuilder::new()
            .num_threads(run.threads.map_or(0, usize::from))
            .stack_size(8 << 20)
            .use_current_thread()
            .build_global()
            .context("cannot start the threads")?;
        Ok(Self { files, output, summary, start })
    }

    fn with(
        self,
        writer: Writer,
        inputs: Option<&Inputs>,
        offer: Offer,
        run: &RunOptions,
    ) -> anyhow::Result<Session> {
        let Self { files, output, summary, start } = self;
        let output = Output::new(output, &writer, inputs.map_or(&[], Inputs::kept_types))?;
        let (console, observations) = (Console::new(!run.quiet), Observations::default());
        Ok(Session {
            writer,
            solver: Solver::with_backend(run.backend)?,
            files,
            receiver: Receiver { console, output, observations },
            summary,
            report: None,
            // The JSON of a hint has a status, but its totals are about results.
            solves: offer.schema.default.contains(&Column::Status)
                && !offer.schema.default.contains(&Column::Result),
            quiet: run.quiet,
            start,
        })
    }
}

/// Refuses a Parquet output that this build cannot write, or that nobody could read.
fn check_parquet(path: Option<&Path>, run: &RunOptions) -> anyhow::Result<()> {
    ensure!(cfg!(feature = "parquet"), NO_PARQUET);
    if path.is_none() {
        ensure!(!io::stdout().is_terminal(), "Parquet is not text; name a file with -o");
        let is_shared = run.summary.as_deref() == Some(Path::new("-"));
        ensure!(!is_shared, "Parquet and --summary cannot share standard output");
    }
    Ok(())
}

impl Receiver {
    /// The exit status so far.
    pub fn earned(&self) -> Exit {
        if self.console.tally.failed == 0 { Exit::Success } else { Exit::Failures }
    }
}

impl Sink for Receiver {
    fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        match self.output.is_terminal() && !page.text.is_empty() {
            true => self.console.above_bar(|| self.output.write(page)),
            false => self.output.write(page),
        }
    }

    fn report(&mut self, mut findings: Findings) {
        findings.observations.take().into_iter().for_each(|more| self.observations.absorb(*more));
        self.console.report(findings);
    }

    fn warn(&mut self, warning: &Warning) {
        self.console.warn(warning);
    }
}
