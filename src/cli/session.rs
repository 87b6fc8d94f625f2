//! One run of one command, from its options to its exit status.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::mem;
use std::path::Path;
use std::time::Instant;

use crate::input::{self, Source, Warning};
use crate::internal::{NO_PARQUET, StoredType};
use crate::output::{
    Buffer, Column, Destination, Field, Format, Selection, Table, Value, WriteError,
};
use crate::pipeline::{self, Diagnostic, Inputs, Job, RunError, Sink, Tally};
use crate::{Solver, Status};
use anyhow::{Context, ensure};

use super::console::{Console, say};
use super::files::Files;
use super::report::Page;
use super::summary::Report;
use super::{Exit, Options, OutputOptions, RunOptions, Summary};

/// What a command needs of its input, beyond the puzzles.
pub struct Needs<C> {
    /// Read the solution column, if there is one.
    pub solutions: bool,
    /// Add this to the default columns if there is one.
    pub solution_column: Option<C>,
    /// Further columns to read. [`Options::keep`] come first in `Records::field`, then these.
    pub fields: Vec<String>,
}

impl<C> Default for Needs<C> {
    fn default() -> Self {
        Self { solutions: false, solution_column: None, fields: Vec::new() }
    }
}

/// The output, the console and the counts of a command whose columns are `C`.
pub struct Session<C> {
    table: Table<C>,
    output: Destination,
    /// Rows from [`Session::push`] that are yet to be written.
    rows: Buffer,
    summary: Option<Destination>,
    /// The file of `--report`, and the name of the command.
    page: Option<(Destination, &'static str)>,
    files: Files,
    console: Console,
    tally: Tally,
    solver: Solver,
    quiet: bool,
    start: Instant,
}

impl<C: Column> Session<C> {
    /// Starts a command that reads puzzles.
    pub fn open(options: &Options<C>, needs: Needs<C>) -> anyhow::Result<(Self, Inputs)> {
        let (start, sources) = (Instant::now(), options.input.sources());
        let is_glance = matches!(sources[..], [Source::Typed(_)])
            && options.output.path().is_none()
            && io::stdout().is_terminal();
        let wants_columns = !options.output.columns.is_empty() || !options.keep.is_empty();
        let format = options.output.choose_format(wants_columns, is_glance)?;
        let mut selection = Selection {
            columns: &options.output.columns,
            keep: &options.keep,
            verbatim: options.verbatim,
            ..Selection::default()
        };
        // Whatever can be refused is refused before we wait for input.
        let table = Table::new(format, &selection)?;
        let mut files = Files::default();
        files.will_read(&sources)?;
        let mut session = Self::new(table, files, &options.output, &options.run, start)?;

        if sources.iter().any(|source| matches!(source, Source::Stdin)) && io::stdin().is_terminal()
        {
            session.console = Console::new(false);
            if !session.quiet {
                say("Type or paste puzzles, and end with Ctrl-D.");
            }
        }
        let reading = input::Options {
            solutions: needs.solutions || needs.solution_column.is_some(),
            fields: [options.keep.clone(), needs.fields].concat(),
            kept: options.keep.len(),
            as_stored: format == Format::Parquet,
            ..options.input.reading()
        };
        let inputs = Inputs::open(sources, reading)?;
        selection.has_candidates = inputs.has_candidates();
        selection.extra = needs.solution_column.filter(|_| inputs.has_solutions());
        session.table = Table::new(format, &selection)?;
        session.begin_table(inputs.kept_types())?;
        Ok((session, inputs))
    }

    /// Starts a command that reads no puzzles, and writes with [`Session::push`].
    pub fn without_input(output: &OutputOptions<C>, run: &RunOptions) -> anyhow::Result<Self> {
        let format = output.choose_format(!output.columns.is_empty(), false)?;
        let selection =
            Selection { columns: &output.columns, reads_records: false, ..Selection::default() };
        let table = Table::new(format, &selection)?;
        let mut session = Self::new(table, Files::default(), output, run, Instant::now())?;
        session.begin_table(&[])?;
        Ok(session)
    }

    fn new(
        table: Table<C>,
        mut files: Files,
        output: &OutputOptions<C>,
        run: &RunOptions,
        start: Instant,
    ) -> anyhow::Result<Self> {
        if table.format() == Format::Parquet {
            check_parquet(output.path(), run)?;
        }
        let mut output = files.create(output.path())?;
        output.separate_with(table.format().separator());
        let summary = run.summary.as_deref().map(|path| files.create(Some(path))).transpose()?;
        // This thread is one of the pool, so one thread starts no other.
        rayon::ThreadPoolBuilder::new()
            .num_threads(run.threads.map_or(0, usize::from))
            .stack_size(8 << 20)
            .use_current_thread()
            .build_global()
            .context("cannot start the threads")?;
        let (rows, tally, quiet) = (Buffer::default(), Tally::default(), run.quiet);
        let (console, solver) = (Console::new(!quiet), Solver::with_backend(run.backend)?);
        Ok(Self {
            table,
            output,
            rows,
            summary,
            page: None,
            files,
            console,
            tally,
            solver,
            quiet,
            start,
        })
    }

    /// Writes the header, or fixes the types of the columns.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    fn begin_table(&mut self, kept_types: &[Option<StoredType>]) -> Result<(), WriteError> {
        self.table.write_header(&mut self.rows);
        #[cfg(feature = "parquet")]
        if self.format() == Format::Parquet {
            self.output.encode_as_parquet(&self.table, kept_types)?;
        }
        Ok(())
    }

    /// A solver on the chosen back end.
    pub fn solver(&self) -> Solver {
        self.solver.clone()
    }

    pub fn format(&self) -> Format {
        self.table.format()
    }

    /// Whether the rows will show `column`.
    pub fn shows(&self, column: C) -> bool {
        self.table.shows(Field::Own(column))
    }

    /// Whether the rows will show the `note` column.
    pub fn shows_note(&self) -> bool {
        self.table.shows(Field::Note)
    }

    /// The counts so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Runs `job` over `inputs`, writes its rows and returns its totals.
    pub fn run<J: Job<Column = C>>(
        &mut self,
        inputs: Inputs,
        job: &J,
    ) -> anyhow::Result<J::Totals> {
        self.flush()?;
        self.console.begin(inputs.size());
        let (console, tally) = (&mut self.console, &mut self.tally);
        let mut sink = Outlet { output: Some(&mut self.output), console, tally };
        match pipeline::run(job, inputs, &self.table, &mut sink) {
            Err(RunError::Write(error)) => Err(self.write_error(error)),
            result => {
                self.console.end();
                Ok(result?)
            }
        }
    }

    /// Runs `job` over other inputs than the main ones, only for its totals. Their bad records
    /// are reported, but count for neither the summary nor the exit status.
    pub fn scan<J: Job>(
        &mut self,
        arguments: &[OsString],
        reading: input::Options,
        job: &J,
    ) -> anyhow::Result<J::Totals> {
        let sources: Vec<_> = arguments.iter().map(|it| Source::from_argument(it)).collect();
        self.files.will_read(&sources)?;
        let inputs = Inputs::open(sources, reading)?;
        self.console.begin(inputs.size());
        let table = Table::new(Format::Line, &Selection::default())?;
        let (console, tally) = (&mut self.console, &mut Tally::default());
        let totals =
            pipeline::run(job, inputs, &table, &mut Outlet { output: None, console, tally });
        self.console.end();
        Ok(totals?)
    }

    /// Starts the file of `--report`, which [`Session::finish`] writes.
    pub(super) fn start_report(
        &mut self,
        path: &Path,
        command: &'static str,
    ) -> anyhow::Result<()> {
        let file = self.files.create(Some(path))?;
        self.page = Some((file, command));
        Ok(())
    }

    /// Writes a row that comes from no record, and counts it as a puzzle with this status.
    pub fn push<'v>(&mut self, status: Status, own: impl Fn(C) -> Value<'v>) -> anyhow::Result<()> {
        self.tally.records += 1;
        self.tally.count(status, 1);
        self.table.write_row(&mut self.rows, &|field| match field {
            Field::Own(column) => own(column),
            _ => Value::Empty,
        });
        if self.rows.len() < 64 << 10 { Ok(()) } else { self.flush() }
    }

    /// Writes the rows so far, and shows them as progress towards `wanted` rows. Call it whenever
    /// the next row may take a while.
    pub fn progress(&mut self, wanted: Option<u64>) -> anyhow::Result<()> {
        self.console.set_total(wanted);
        self.console.progress(self.tally.records, self.tally.records);
        self.flush()
    }

    /// Writes bytes in a format of the command's own.
    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.flush()?;
        write(&mut self.output, &self.console, bytes).map_err(|error| self.write_error(error))
    }

    /// Keeps back what is written from now on, until [`Session::release`].
    pub fn hold_back(&mut self) -> anyhow::Result<()> {
        Ok(self.output.hold_back()?)
    }

    /// Writes `preface`, and then what was held back.
    pub fn release(&mut self, preface: &[u8]) -> anyhow::Result<()> {
        self.output.release(preface).map_err(|error| self.write_error(error))
    }

    /// Prints a line on standard error, even with `--quiet`.
    pub fn say(&self, message: impl Display) {
        self.console.say(message);
    }

    /// Prints a drawn seed at once, even with `--quiet`: without it the run could not be repeated.
    pub fn announce_seed(&self, seed: u64) {
        self.say(format_args!("seed: {seed}"));
    }

    /// Reports a failure that belongs to no record. The output is kept, and the exit status is 1.
    pub fn fail(&mut self, message: impl Display) {
        self.tally.failed += 1;
        self.say(format_args!("ninefold: {message}"));
    }

    /// Completes the outputs, prints the summary and returns the exit status.
    pub fn finish(mut self, mut own: Summary) -> anyhow::Result<Exit> {
        self.flush()?;
        self.console.end();
        let (exit, solves) = (self.earned(), C::DEFAULT.contains(&Field::Status));
        let (seconds, backend) = (self.start.elapsed().as_secs_f64(), self.solver.backend().name());
        let survey = mem::take(&mut own.survey);
        let report = Report::new(&self.tally, solves, seconds, backend, own);
        let complete = || {
            // Nothing takes its name until everything is written.
            if let Some(summary) = &mut self.summary {
                summary.write(report.to_json().as_bytes())?;
            }
            if let Some((file, command)) = &mut self.page {
                file.write(Page::new(command, &report, survey).to_string().as_bytes())?;
            }
            self.output.finish()?;
            self.page.map_or(Ok(()), |(file, _)| file.finish())?;
            self.summary.map_or(Ok(()), Destination::finish)
        };
        complete().map_err(|error| exit.after(error))?;
        if !self.quiet {
            say(report.to_text());
        }
        Ok(exit)
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        let written = write(&mut self.output, &self.console, self.rows.as_bytes());
        self.rows.clear();
        written.map_err(|error| self.write_error(error))
    }

    fn earned(&self) -> Exit {
        if self.tally.failed == 0 { Exit::Success } else { Exit::Failures }
    }

    fn write_error(&self, error: WriteError) -> anyhow::Error {
        self.earned().after(error)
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

fn write(output: &mut Destination, console: &Console, bytes: &[u8]) -> Result<(), WriteError> {
    match output.is_terminal() && !bytes.is_empty() {
        true => console.above_bar(|| output.write(bytes)),
        false => output.write(bytes),
    }
}

/// Where the pipeline's results go.
struct Outlet<'a> {
    output: Option<&'a mut Destination>,
    console: &'a mut Console,
    tally: &'a mut Tally,
}

impl Sink for Outlet<'_> {
    fn write(&mut self, rows: &[u8]) -> Result<(), WriteError> {
        self.output.as_mut().map_or(Ok(()), |output| write(output, self.console, rows))
    }

    fn report(&mut self, tally: &Tally, diagnostics: &[Diagnostic]) {
        self.tally.add(tally);
        self.console.diagnose(tally.diagnostics, diagnostics);
        self.console.progress(self.tally.bytes, self.tally.records);
    }

    fn warn(&mut self, warning: &Warning) {
        self.console.say(warning);
    }
}
