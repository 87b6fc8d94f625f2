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
use super::journal::{Journal, Note};
use super::options::{Options, RunOptions};
use super::outputs::Outputs;
use super::reading::{Needs, Reading, Restart, Survey};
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
        self.play_back(&mut |saved| postcard::from_bytes(saved).map(|more| totals.absorb(more)))?;
        let saves = self.journal.is_some();
        let work = |tools: &mut Toolbox, batch: &mut Batch| {
            let totals = batch.resume(operation, tools, &totals);
            saves.then(|| {
                batch.save(postcard::to_allocvec(&totals).expect("totals are plain data"))
            });
            totals
        };
        let later = self.drive(work, inputs)?;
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
        self.drive(|tools, batch| batch.give_to(operation, tools), inputs)
    }

    fn drive<T: Totals>(
        &mut self,
        work: impl Fn(&mut Toolbox, &mut Batch) -> T + Sync,
        mut inputs: Inputs,
    ) -> anyhow::Result<T> {
        let (writer, copiers) = (self.writer.clone(), &self.outputs.copiers.clone());
        let (observes, portion) = (self.report.is_some(), self.portion);
        let pipeline = Pipeline {
            observes,
            copiers,
            portion,
            timeout: self.timeout,
            ..self.pipeline(&writer)
        };
        match pipeline.run_with(work, &mut inputs, self) {
            Err(RunError::Write(error)) => Err(self.earned().after(error)),
            Err(RunError::Late(late)) if self.may_restart => Err(Restart(late).into()),
            Err(RunError::Late(late)) => bail!(
                "{late}, so the output has no place for it; read a file and write one with -o, \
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
        let inputs = files::paths_read()
            .context("--resume must read its input again, so that cannot be standard input")?;
        journal.play_back(&inputs, |note| match note {
            Note::Rows(page) => Ok(outputs.write(&page)?),
            Note::Batch { read, tally, diagnostics, totals } => {
                portion.done += read;
                console.report(Findings {
                    tally: Tally { bytes: 0, ..tally },
                    diagnostics,
                    ..Findings::default()
                });
                Ok(absorb(&totals)?)
            }
        })?;
        if portion.done > 0 && !self.run.quiet {
            console
                .say(format_args!("resuming after {}", counted(console.tally.records, "puzzle")));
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
        let (reading, mut writer) =
            (Reading::new(self.capabilities, options, &Needs::default())?, Writer::none());
        let mut inputs =
            reading.open(sources, Format::Csv, &[], &Outputs::default(), Survey::None)?;
        writer.filters = reading.filters;
        let pipeline = Pipeline { timeout: self.timeout, ..self.pipeline(&writer) };
        Ok(pipeline.run(operation, &mut inputs, &mut ()).map(drop)?)
    }

    fn pipeline<'a>(&self, writer: &'a Writer) -> Pipeline<'a> {
        Pipeline { backend: self.run.backend, is_parallel: true, ..Pipeline::new(writer) }
    }

    /// Writes a picture or a book.
    pub fn write_whole(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let mut page = Page::default();
        page.text.push(bytes);
        self.write_page(&page)
    }

    /// Writes what is known only at the end.
    pub fn write_page(&mut self, page: &Page) -> anyhow::Result<()> {
        self.outputs.write(page).map_err(|error| self.earned().after(error))
    }

    /// The exit status so far.
    pub fn earned(&self) -> Exit {
        let has_failed = self.scan_failed || self.console.tally.failed > 0;
        if has_failed { Exit::Failures } else { Exit::Success }
    }

    /// Completes the outputs, prints the summary and returns the exit status.
    pub fn finish(self, own: Summary) -> anyhow::Result<Exit> {
        let tally = &self.console.tally;
        // That a record is malformed is a result only to a command that looks for problems.
        let lists_problems = self.capabilities.schema.default.contains(&Column::Problems);
        let unusable = if lists_problems { 0 } else { tally.with_status(Status::Malformed) };
        let has_results = tally.records > unusable;
        self.finish_with(has_results, own)
    }

    /// The same for a command that knows best whether it `has_results`. Without any, it replaces
    /// no file.
    pub fn finish_with(self, has_results: bool, own: Summary) -> anyhow::Result<Exit> {
        let (exit, seconds) = (self.earned(), self.start.elapsed().as_secs_f64());
        let totals = RunTotals::new(
            &self.console.tally,
            self.capabilities.schema,
            seconds,
            self.run.backend,
            own,
        );
        drop(self.console);
        let close = |file: Destination| file.close().map_err(|error| exit.after(error));
        // Nothing takes its name until everything is written.
        let ended = self.outputs.end().map_err(|error| exit.after(error))?;
        let mut files: Vec<_> = ended.into_iter().map(close).collect::<Result<_, _>>()?;
        if let Some(file) = files.iter().find(|file| !has_results && file.changes_a_file()) {
            let name = Printable(file.name());
            bail!(
                "the run made nothing, so {name} is left as it was; delete it to get an empty one"
            );
        }
        if let Some((mut file, command, seen)) = self.report {
            let page = HtmlReport::new(command, &totals, seen).to_string();
            file.write(page.as_bytes()).map_err(|error| exit.after(error))?;
            files.push(close(file)?);
        }
        if let Some(mut file) = self.summary {
            totals.write_json(&mut file).map_err(|cause| exit.after(file.error(cause)))?;
            files.push(close(file)?);
        }
        files.into_iter().try_for_each(Closed::rename)?;
        self.journal.into_iter().for_each(Journal::finish);
        if !self.run.quiet {
            say(totals.to_text());
        }
        Ok(exit)
    }

    fn note(&mut self, note: &Note) -> Result<(), WriteError> {
        let noted = self.journal.as_mut().map_or(Ok(()), |journal| journal.append(note));
        noted.map_err(|cause| WriteError::new("the progress of --resume", cause))
    }
}

impl Sink for Session {
    fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        match page.size() > 0 && self.outputs.has_terminal() {
            true => self.console.above_bar(|| self.outputs.write(page))?,
            false => self.outputs.write(page)?,
        }
        if page.size() > 0 { self.note(&Note::Rows(Cow::Borrowed(page))) } else { Ok(()) }
    }

    fn save(&mut self, findings: &Findings) -> Result<(), WriteError> {
        let Findings { read: read @ 1.., saved: Some(totals), tally, diagnostics, .. } = findings
        else {
            return Ok(());
        };
        self.note(&Note::Batch {
            read: *read,
            tally: tally.clone(),
            diagnostics: diagnostics.clone(),
            totals: totals.clone(),
        })
    }

    fn report(&mut self, mut findings: Findings) {
        if let Some(((.., seen), more)) = self.report.as_mut().zip(findings.observations.take()) {
            seen.absorb(*more);
        }
        self.console.report(findings);
    }
}
