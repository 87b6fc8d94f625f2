//! One run of one command, from its open files to its exit status.

mod start;

use std::borrow::Cow;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::capabilities::Capabilities;
use super::console::{Console, say};
use super::exit::Exit;
use super::files::{self, Files};
use super::journal::{Journal, JournalEntry};
use super::options::{Options, RunOptions};
use super::outputs::{Outputs, page_of};
use super::reading::{InputRequest, Needs, Restart, Survey};
use super::report::HtmlReport;
use super::summary::{RunTotals, Summary};
use crate::output::{Closed, Destination, Format, Page, Printable, WriteError, Writer, counted};
use crate::pipeline::{
    Batch, Findings, Inputs, Observations, Operation, Pipeline, Portion, RunError, Sink, Tally,
    Toolbox, Totals,
};
use crate::rows::Column;
use crate::solver::Status;

/// The files, the threads and the console of a command.
pub struct Session {
    pub writer: Writer,
    pub console: Console,
    pub files: Files,
    pub outputs: Outputs,
    summary: Option<Destination>,
    /// The file of `--report`, the name of the command, and what the page will show.
    report: Option<(Destination, &'static str, Observations)>,
    journal: Option<Journal>,
    /// Whether a record of another input than the main ones has failed.
    scan_failed: bool,
    /// Whether nothing is lost if the run starts again: all that it reads and writes are files.
    may_restart: bool,
    portion: Portion,
    timeout: Option<Duration>,
    capabilities: Capabilities,
    run: RunOptions,
    start: Instant,
}

impl Session {
    /// Runs `operation` over `inputs`, from where an earlier run got to. It writes the rows and
    /// returns the totals.
    pub fn run<O>(&mut self, operation: &O, inputs: Inputs) -> anyhow::Result<O::Totals>
    where
        O: Operation<Totals: Serialize + DeserializeOwned + Sync>,
    {
        self.console.begin(inputs.size());
        let mut totals = O::Totals::default();
        let absorb = &mut |saved: &[u8]| postcard::from_bytes(saved).map(|it| totals.absorb(it));
        self.play_back(absorb).map_err(|error| self.exit_status().after(error))?;
        let saves = self.journal.is_some();
        let work = |tools: &mut Toolbox, batch: &mut Batch| {
            let totals = batch.resume(operation, tools, &totals);
            if saves {
                batch.save(postcard::to_allocvec(&totals).expect("totals are plain data"));
            }
            totals
        };
        let later = self.run_with(work, inputs)?;
        totals.absorb(later);
        Ok(totals)
    }

    /// The same for an operation that cannot be resumed.
    #[cfg(feature = "print")]
    pub fn run_afresh<O: Operation>(
        &mut self,
        operation: &O,
        inputs: Inputs,
    ) -> anyhow::Result<O::Totals> {
        self.console.begin(inputs.size());
        self.run_with(|tools, batch| batch.give_to(operation, tools), inputs)
    }

    fn run_with<T: Totals>(
        &mut self,
        work: impl Fn(&mut Toolbox, &mut Batch) -> T + Sync,
        mut inputs: Inputs,
    ) -> anyhow::Result<T> {
        let (writer, copiers) = (self.writer.clone(), &self.outputs.copiers.clone());
        let (observes, portion, timeout) = (self.report.is_some(), self.portion, self.timeout);
        let pipeline = Pipeline { observes, copiers, portion, timeout, ..self.pipeline(&writer) };
        match pipeline.run_with(work, &mut inputs, self) {
            Err(RunError::Write(error)) => Err(self.exit_status().after(error)),
            Err(RunError::Late(_)) if self.may_restart => Err(Restart::begin()),
            Err(RunError::Late(late)) => bail!(
                "{late}, so the output has no place for it; read from a file and write to one with -o, \
                 or choose the columns with --columns and --keep"
            ),
            result => {
                self.console.end();
                Ok(result?)
            }
        }
    }

    /// Repeats what the journal holds, if there is one. `absorb` takes the totals of each batch.
    fn play_back(
        &mut self,
        absorb: &mut dyn FnMut(&[u8]) -> postcard::Result<()>,
    ) -> anyhow::Result<()> {
        let Self { journal: Some(journal), outputs, console, portion, .. } = self else {
            return Ok(());
        };
        let inputs = files::paths_read().context(
            "--resume must read its input again, so that cannot be standard input; name a file",
        )?;
        journal.play_back(&inputs, |entry| match entry {
            JournalEntry::Rows(page) => Ok(outputs.write(&page)?),
            JournalEntry::Batch { read, tally, diagnostics, totals } => {
                portion.done += read;
                let tally = Tally { bytes: 0, ..tally };
                console.report(Findings { tally, diagnostics, ..Findings::default() });
                Ok(absorb(&totals)?)
            }
        })?;
        if portion.done > 0 && !self.run.quiet {
            let done = counted(console.tally.records, "puzzle");
            console.say(format_args!("resuming after {done}"));
        }
        Ok(())
    }

    /// Runs `operation` over another input, before the main ones. Its bad records are reported and
    /// fail the run, but are not in the summary's counts.
    pub fn scan(&mut self, operation: &impl Operation, mut input: Inputs) -> anyhow::Result<Tally> {
        self.console.begin(input.size());
        let result = self.pipeline(&Writer::none()).run(operation, &mut input, &mut self.console);
        self.console.end();
        self.scan_failed |= self.console.tally.failed > 0;
        Ok(result.map(|_| self.console.tally.clone())?)
    }

    /// Runs `operation` over the main inputs beforehand, and reports nothing of their records.
    pub fn preview(&mut self, operation: &impl Operation, options: &Options) -> anyhow::Result<()> {
        let sources = options.input.sources()?;
        let are_files = sources.iter().all(|it| it.second_look().is_some());
        ensure!(are_files, "the input is read twice, so it must be a file");
        let (request, mut writer) =
            (InputRequest::new(self.capabilities, options, &Needs::default())?, Writer::none());
        let mut inputs =
            request.open(sources, Format::Csv, &[], &Outputs::default(), Survey::None)?;
        writer.filters = request.filters;
        let pipeline = Pipeline { timeout: self.timeout, ..self.pipeline(&writer) };
        Ok(pipeline.run(operation, &mut inputs, &mut ()).map(drop)?)
    }

    fn pipeline<'a>(&self, writer: &'a Writer) -> Pipeline<'a> {
        Pipeline { backend: self.run.backend, is_parallel: true, ..Pipeline::new(writer) }
    }

    /// Writes a picture or a book.
    pub fn write_whole(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write_page(&page_of(bytes))
    }

    /// Writes what is known only at the end.
    pub fn write_page(&mut self, page: &Page) -> anyhow::Result<()> {
        self.outputs.write(page).map_err(|error| self.exit_status().after(error))
    }

    /// The exit status so far.
    pub fn exit_status(&self) -> Exit {
        let has_failed = self.scan_failed || self.console.tally.failed > 0;
        if has_failed { Exit::Failures } else { Exit::Success }
    }

    /// Completes the outputs, prints the summary and returns the exit status.
    pub fn finish(self, own: Summary) -> anyhow::Result<Exit> {
        let exit = self.exit_status();
        self.complete(own).map(|()| exit).map_err(|error| exit.after(error))
    }

    fn complete(self, own: Summary) -> anyhow::Result<()> {
        let (tally, schema) = (&self.console.tally, self.capabilities.schema);
        // That a record is malformed is a result only to a command that looks for problems.
        let lists_problems = schema.default.contains(&Column::Problems);
        let unusable = if lists_problems { 0 } else { tally.with_status(Status::Malformed) };
        let made_nothing = own.made_nothing || tally.records <= unusable;
        let totals = RunTotals::new(tally, schema, self.start.elapsed(), self.run.backend, own);
        drop(self.console);
        // Nothing takes its name until everything is written.
        let mut files = self.outputs.close()?;
        if let Some(file) = files.iter().find(|file| made_nothing && file.changes_a_file()) {
            let name = Printable(file.name());
            bail!(
                "the run made nothing, so {name} is left as it was; delete it to get an empty one"
            );
        }
        if let Some((mut file, command, seen)) = self.report {
            file.write(HtmlReport::new(command, &totals, seen).to_string().as_bytes())?;
            files.push(file.close()?);
        }
        if let Some(mut file) = self.summary {
            totals.write_json(&mut file).map_err(|cause| file.error(cause))?;
            files.push(file.close()?);
        }
        files.into_iter().try_for_each(Closed::rename)?;
        self.journal.into_iter().for_each(Journal::finish);
        if !self.run.quiet {
            say(totals.to_text());
        }
        Ok(())
    }

    fn append(&mut self, entry: &JournalEntry) -> Result<(), WriteError> {
        let appended = self.journal.as_mut().map_or(Ok(()), |journal| journal.append(entry));
        appended.map_err(|cause| WriteError::new("the progress of --resume", cause))
    }
}

impl Sink for Session {
    fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        match page.size() > 0 && self.outputs.has_terminal() {
            true => self.console.above_bar(|| self.outputs.write(page))?,
            false => self.outputs.write(page)?,
        }
        if page.size() > 0 { self.append(&JournalEntry::Rows(Cow::Borrowed(page))) } else { Ok(()) }
    }

    fn save(&mut self, findings: &Findings) -> Result<(), WriteError> {
        let Findings { read: read @ 1.., saved: Some(totals), tally, diagnostics, .. } = findings
        else {
            return Ok(());
        };
        let (tally, diagnostics, totals) = (tally.clone(), diagnostics.clone(), totals.clone());
        self.append(&JournalEntry::Batch { read: *read, tally, diagnostics, totals })
    }

    fn report(&mut self, mut findings: Findings) {
        if let Some(((.., seen), more)) = self.report.as_mut().zip(findings.observations.take()) {
            seen.absorb(*more);
        }
        self.console.report(findings);
    }
}
