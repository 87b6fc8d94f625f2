//! One run of one command, from its options to its exit status.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};

use super::console::{Console, say};
use super::exit::Exit;
use super::files::Files;
use super::offer::{Offer, names};
use super::options::{Options, OutputOptions, RunOptions};
use super::report::{HtmlReport, ReportOption};
use super::summary::{RunTotals, Summary};
use crate::input::{Options as ReadOptions, ReadErrorKind, Source, Warning};
use crate::output::{Destination, Format, Heading, Output, Page, WriteError, Writer};
use crate::pipeline::{
    Findings, Inputs, Observations, Operation, Pipeline, RunError, Sink, Tally, Totals,
};
use crate::rows::Selection;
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
    /// Read the columns `played` and `notes`, if they are there.
    pub player: bool,
}

/// The files, the threads and the console of a command.
pub struct Session {
    pub writer: Writer,
    pub console: Console,
    pub files: Files,
    output: Output,
    summary: Option<Destination>,
    /// The file of `--report`, the name of the command, and what the page will show.
    report: Option<(Destination, &'static str, Observations)>,
    offer: Offer,
    run: RunOptions,
    start: Instant,
}

impl Session {
    /// Starts a command that reads puzzles.
    pub fn open(offer: Offer, options: &Options, needs: Needs) -> anyhow::Result<(Self, Inputs)> {
        let Options { input, output, keep, run, .. } = options;
        let sources = input.sources()?;
        let is_typed = matches!(sources[..], [Source::Typed(_)]);
        let mut files = Files::default();
        files.will_read(&sources)?;
        let mut fields = [keep.clone(), needs.fields].concat();
        let (named, conditions) = (fields.len(), options.conditions.iter());
        let filters = conditions.map(|it| it.resolve(&offer.schema, &mut fields));
        let filters: Vec<_> = filters.collect::<Result<_, _>>()?;
        let has_rows = !offer.schema.default.is_empty();
        ensure!(
            has_rows || filters.is_empty(),
            "this command writes no table, so --where does not apply"
        );
        let tests_input = fields.len() > named;
        // Whatever can be refused is refused before we wait for input.
        let mut session = Self::new(offer, output, keep, run, files, is_typed)?;
        if sources.iter().any(|it| matches!(it, Source::Stdin)) && io::stdin().is_terminal() {
            session.console = Console::new(false);
            if !run.quiet {
                say("Type or paste puzzles, and end with Ctrl-D.");
            }
        }
        let (format, is_one) = (session.writer.format(), sources.len() == 1);
        let reading = ReadOptions {
            solutions: needs.solutions || needs.passes_solutions_on,
            fields,
            kept: keep.len(),
            player: needs.player,
            as_stored: format == Format::Parquet,
            ..input.reading()
        };
        let inputs = Inputs::open(sources, reading).map_err(|error| match error.kind() {
            ReadErrorKind::Column if tests_input => {
                anyhow!("{error}; --where also takes {}", names(&offer.schema.offered()))
            }
            _ => error.into(),
        })?;
        let has_solutions = needs.passes_solutions_on && inputs.has_solutions();
        let (columns, has_candidates) = (&output.columns, inputs.has_candidates());
        let selection = Selection { columns, keep, has_solutions, has_candidates };
        session.writer = Writer::new(format, &offer.schema, selection.resolve(&offer.schema)?);
        (session.writer.verbatim, session.writer.filters) = (options.verbatim, filters);
        output.blank.inspect(|&blank| session.writer.set_blank(blank));
        if !is_typed {
            session.writer.heading = if is_one { Heading::Line } else { Heading::FileAndLine };
        }
        session.output.begin(&session.writer, inputs.kept_types())?;
        Ok((session, inputs))
    }

    /// Starts a command that reads no puzzles.
    pub fn without_input(
        offer: Offer,
        output: &OutputOptions,
        run: &RunOptions,
    ) -> anyhow::Result<Self> {
        let mut session = Self::new(offer, output, &[], run, Files::default(), false)?;
        output.blank.inspect(|&blank| session.writer.set_blank(blank));
        session.output.begin(&session.writer, &[])?;
        Ok(session)
    }

    fn new(
        offer: Offer,
        output: &OutputOptions,
        keep: &[String],
        run: &RunOptions,
        mut files: Files,
        is_typed: bool,
    ) -> anyhow::Result<Self> {
        let (start, columns) = (Instant::now(), &output.columns);
        let is_glance = is_typed && output.path().is_none() && io::stdout().is_terminal();
        let wants_columns = !columns.is_empty() || !keep.is_empty();
        let format = offer.choose_format(output, wants_columns, is_glance)?;
        let chosen = Selection { columns, keep, ..Selection::default() }.resolve(&offer.schema)?;
        if format == Format::Parquet {
            check_parquet(output.path(), run)?;
        }
        let output = Output::new(files.create(output.path())?);
        let summary = run.summary.as_deref().map(|path| files.create(Some(path))).transpose()?;
        // This thread is one of the pool, so one thread starts no other.
        rayon::ThreadPoolBuilder::new()
            .num_threads(run.threads.map_or(0, usize::from))
            .stack_size(8 << 20)
            .use_current_thread()
            .build_global()
            .context("cannot start the threads")?;
        let (writer, console) =
            (Writer::new(format, &offer.schema, chosen), Console::new(!run.quiet));
        Ok(Self {
            writer,
            console,
            files,
            output,
            summary,
            report: None,
            offer,
            run: run.clone(),
            start,
        })
    }

    /// Starts the file of `--report`, if one is wanted.
    pub fn start_report(
        &mut self,
        option: &ReportOption,
        command: &'static str,
    ) -> anyhow::Result<()> {
        let file =
            option.report.as_deref().map(|path| self.files.create(Some(path))).transpose()?;
        self.report = file.map(|file| (file, command, Observations::default()));
        Ok(())
    }

    /// Runs `operation` over `inputs`, writes its rows and returns its totals.
    pub fn run<O: Operation>(
        &mut self,
        operation: &O,
        mut inputs: Inputs,
    ) -> anyhow::Result<O::Totals> {
        self.console.begin(inputs.size());
        let writer = self.writer.clone();
        let pipeline = Pipeline { observes: self.report.is_some(), ..self.pipeline(&writer) };
        match pipeline.run(operation, &mut inputs, self) {
            Err(RunError::Write(error)) => Err(self.earned().after(error)),
            result => {
                self.console.end();
                Ok(result?)
            }
        }
    }

    /// Runs `operation` over another input, before the main ones. Its bad records are reported,
    /// but count for neither the summary nor the exit status.
    pub fn scan(&mut self, operation: &impl Operation, mut input: Inputs) -> anyhow::Result<Tally> {
        self.console.begin(input.size());
        let result = self.pipeline(&Writer::none()).run(operation, &mut input, &mut self.console);
        self.console.end();
        Ok(result.map(|_| self.console.tally.clone())?)
    }

    fn pipeline<'a>(&self, writer: &'a Writer) -> Pipeline<'a> {
        Pipeline { backend: self.run.backend, is_parallel: true, ..Pipeline::new(writer) }
    }

    /// Writes a picture or a book.
    pub fn write_whole(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let mut page = Page::default();
        page.text.push(bytes);
        self.write(&page).map_err(|error| self.earned().after(error))
    }

    /// The exit status so far.
    pub fn earned(&self) -> Exit {
        if self.console.tally.failed == 0 { Exit::Success } else { Exit::Failures }
    }

    /// Completes the outputs, prints the summary and returns the exit status.
    pub fn finish(mut self, own: Summary) -> anyhow::Result<Exit> {
        let (exit, seconds) = (self.earned(), self.start.elapsed().as_secs_f64());
        let totals =
            RunTotals::new(&self.console.tally, self.offer.schema, seconds, self.run.backend, own);
        drop(self.console);
        let complete = || {
            // Nothing takes its name until everything is written.
            let mut files = vec![self.output.end()?];
            if let Some((mut file, command, seen)) = self.report {
                file.write(HtmlReport::new(command, &totals, seen).to_string().as_bytes())?;
                files.push(file);
            }
            if let Some(file) = &mut self.summary {
                totals.write_json(&mut *file).map_err(|cause| file.error(cause))?;
            }
            files.into_iter().chain(self.summary).try_for_each(Destination::finish)
        };
        complete().map_err(|error| exit.after(error))?;
        if !self.run.quiet {
            say(totals.to_text());
        }
        Ok(exit)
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

impl Sink for Session {
    fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        match self.output.is_terminal() && !page.text.is_empty() {
            true => self.console.above_bar(|| self.output.write(page)),
            false => self.output.write(page),
        }
    }

    fn report(&mut self, mut findings: Findings) {
        if let Some(((.., seen), more)) = self.report.as_mut().zip(findings.observations.take()) {
            seen.absorb(*more);
        }
        self.console.report(findings);
    }

    fn warn(&mut self, warning: &Warning) {
        self.console.warn(warning);
    }
}
