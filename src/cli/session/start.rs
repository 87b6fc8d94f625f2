//! From a command's options to its open files.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};

use super::Session;
use crate::cli::capabilities::Capabilities;
use crate::cli::console::{Console, say};
use crate::cli::files::{self, Files};
use crate::cli::journal::Journal;
use crate::cli::options::{Options, OutputOptions, RunOptions};
use crate::cli::outputs::{Outputs, check_binary, check_size, writer_for};
use crate::cli::reading::{Needs, Reading, Restart, Rows, Survey, watch};
use crate::cli::report::{HtmlReport, ReportOption};
use crate::cli::summary::RunTotals;
use crate::input::Source;
use crate::output::{Format, Heading, Output, Writer, name_attributes};
use crate::pipeline::{Inputs, Observations};
use crate::rows::{Column, Selection, Variety, with_added};

impl Session {
    /// Starts a command that reads puzzles.
    pub fn open(
        capabilities: Capabilities,
        options: &Options,
        needs: Needs,
    ) -> anyhow::Result<(Self, Inputs)> {
        let Options { input, output, keep, add, run, .. } = options;
        let (sources, reading) = (input.sources()?, Reading::new(capabilities, options, &needs)?);
        let (is_one, is_typed) = (sources.len() == 1, matches!(sources[..], [Source::Typed(_)]));
        // Whatever can be refused is refused before we wait for input.
        let is_for_viewing = is_typed && output.path().is_none() && io::stdout().is_terminal();
        let format = capabilities.choose_format(
            output,
            !keep.is_empty() || !add.is_empty(),
            is_for_viewing,
        )?;
        let mut files = Files::default();
        files.will_read(&sources)?;
        let copies = || needs.copies.iter().flatten().map(PathBuf::as_path);
        if needs.makes_folders {
            // If this fails, so does the file, with its name.
            copies().filter_map(Path::parent).for_each(|folder| drop(fs::create_dir_all(folder)));
        }
        let journal =
            options.resume.then(|| journal_of(output.path().into_iter().chain(copies()), format));
        let journal = journal.transpose()?;
        files.is_resumable = journal.is_some();
        let mut session =
            Self { journal, ..Self::new(capabilities, format, output, keep, run, files)? };
        session.timeout = options.timeout;
        session.portion.shard = options.shard.unwrap_or_default();
        let stated = output.format.filter(|_| capabilities.is_of_records());
        for path in &needs.copies {
            session.outputs.add_copy(
                path.as_ref(),
                stated,
                &sources[0],
                &mut session.files,
                run,
            )?;
        }
        if sources.iter().any(|it| matches!(it, Source::Stdin)) && io::stdin().is_terminal() {
            session.console = Console::new(false);
            if !run.quiet {
                say("Type or paste puzzles, and end with Ctrl-D.");
            }
        }

        let are_files =
            sources.iter().all(|it| it.second_look().is_some()) && files::paths_read().is_some();
        session.may_restart =
            are_files && session.outputs.are_files() && !options.resume && !Restart::has_happened();
        let survey = match session.may_restart {
            _ if options.resume || Restart::has_happened() => Survey::All,
            true => Survey::None,
            false => Survey::Cheap,
        };
        let mut inputs = reading.open(sources, format, add, &session.outputs, survey)?;
        let heading = match (is_typed, is_one) {
            (true, _) => Heading::None,
            (_, true) => Heading::Line,
            _ => Heading::FileAndLine,
        };
        session.begin_outputs(options, &needs, &reading, &mut inputs, heading)?;
        Ok((session, inputs))
    }

    /// Makes the writers, now that the inputs have shown their columns.
    fn begin_outputs(
        &mut self,
        options: &Options,
        needs: &Needs,
        reading: &Reading,
        inputs: &mut Inputs,
        heading: Heading,
    ) -> anyhow::Result<()> {
        let (Options { output, keep, add, .. }, capabilities, format) =
            (options, self.capabilities, self.writer.format());
        let has_solutions = needs.passes_solutions_on && inputs.has_solutions();
        let (columns, has_candidates) = (&output.columns, inputs.has_candidates());
        let chosen = match add.is_empty() {
            true => Selection {
                columns,
                keep,
                has_solutions,
                has_candidates,
                variety: inputs.variety(),
            }
            .resolve(&capabilities.schema)?,
            false => {
                // Givens that replace a notation leave all its rules to the other columns.
                let has_notations = inputs.has_notations();
                let moves = |it: &Column| has_notations || Column::OF_SHAPES.contains(it);
                let boards =
                    [Column::Puzzle].into_iter().chain(has_solutions.then_some(Column::Solution));
                let whole = boards.chain(inputs.variety().columns().filter(moves));
                let whole = Vec::from_iter(whole.map(Column::name));
                let is_part = |name: &String| whole.iter().any(|it| it.eq_ignore_ascii_case(name));
                let mut add = add.clone();
                let is_moved =
                    |name: &String| is_part(name) || name.eq_ignore_ascii_case("solution");
                let is_replaced =
                    has_notations && add.iter().any(|it| it.eq_ignore_ascii_case("puzzle"));
                if is_replaced || needs.changes_puzzles && add.iter().any(is_moved) {
                    add.retain(|name| !is_part(name));
                    add.extend(whole.into_iter().map(String::from));
                }
                with_added(inputs.table(), &add, &capabilities.schema, has_candidates)?
            }
        };
        let prepare = |writer: &mut Writer| {
            writer.verbatim = options.verbatim;
            output.spell(writer)
        };
        let filter = |writer: &mut Writer| writer.filters = reading.filters.clone();
        self.outputs.begin_copies(inputs, |writer| {
            capabilities.is_of_records().then(|| filter(writer));
            prepare(writer)
        })?;
        if let Some(main) = &mut self.outputs.main {
            self.writer = writer_for(format, &capabilities.schema, chosen, inputs)?;
            prepare(&mut self.writer)?;
            filter(&mut self.writer);
            // What a spreadsheet would have run in the input, it may run in the same table.
            self.writer.verbatim |= !add.is_empty() && inputs.delimiter().is_some();
            self.writer.heading = heading;
            main.begin(&self.writer, inputs.kept_types())?;
        }
        for copier in &self.outputs.copiers {
            watch(&mut inputs.watched, copier, Rows::Records);
        }
        let rows = match (add.is_empty(), columns.is_empty()) {
            (false, _) => Rows::Records,
            (_, true) => Rows::Default { has_solutions: needs.passes_solutions_on },
            _ => Rows::Chosen,
        };
        watch(&mut inputs.watched, &self.writer, rows);
        Ok(())
    }

    /// Starts a command that reads no puzzles.
    pub fn without_input(
        capabilities: Capabilities,
        output: &OutputOptions,
        run: &RunOptions,
        variety: Variety,
    ) -> anyhow::Result<Self> {
        let format = capabilities.choose_format(output, false, false)?;
        check_size(format, variety)?;
        let mut session = Self::new(capabilities, format, output, &[], run, Files::default())?;
        let selection = Selection { columns: &output.columns, variety, ..Selection::default() };
        let mut chosen = selection.resolve(&capabilities.schema)?;
        if format == Format::Xml {
            name_attributes(&mut chosen, capabilities.schema.board).map_err(anyhow::Error::msg)?;
        }
        session.writer = Writer::new(format, &capabilities.schema, chosen);
        session.writer.variety = variety;
        output.spell(&mut session.writer)?;
        session.outputs.main.iter_mut().try_for_each(|main| main.begin(&session.writer, &[]))?;
        Ok(session)
    }

    fn new(
        capabilities: Capabilities,
        format: Format,
        output: &OutputOptions,
        keep: &[String],
        run: &RunOptions,
        mut files: Files,
    ) -> anyhow::Result<Self> {
        let (start, columns) = (Instant::now(), &output.columns);
        let (mut writer, mut outputs) = (Writer::none(), Outputs::default());
        if !capabilities.is_of_records() {
            let chosen = Selection { columns, keep, ..Selection::default() }
                .resolve(&capabilities.schema)?;
            check_binary(Some(format), output.path(), run.summary.as_deref())?;
            writer = Writer::new(format, &capabilities.schema, chosen);
            outputs.main = Some(Output::new(files.create(output.path())?));
        }
        let create = |path| files.create_like(path, "--summary", RunTotals::starts);
        let summary = run.summary.as_deref().map(create).transpose()?;
        // This thread is one of the pool, so one thread starts no other.
        rayon::ThreadPoolBuilder::new()
            .num_threads(run.threads.map_or(0, usize::from))
            .stack_size(8 << 20)
            .use_current_thread()
            .build_global()
            .or_else(|error| if Restart::has_happened() { Ok(()) } else { Err(error) })
            .context("cannot start the threads")?;
        let (console, run, (report, journal, portion)) =
            (Console::new(!run.quiet), run.clone(), Default::default());
        Ok(Self {
            writer,
            console,
            files,
            outputs,
            summary,
            report,
            journal,
            scan_failed: false,
            may_restart: false,
            portion,
            timeout: None,
            capabilities,
            run,
            start,
        })
    }

    /// Starts the file of `--report`, if one is wanted.
    pub fn start_report(
        &mut self,
        option: &ReportOption,
        command: &'static str,
    ) -> anyhow::Result<()> {
        let is_resumable = option.report.is_none() || self.journal.is_none();
        ensure!(is_resumable, "a report cannot be resumed; leave out --report or --resume");
        let create = |path| self.files.create_like(path, "--report", HtmlReport::starts);
        let file = option.report.as_deref().map(create).transpose()?;
        self.report = file.map(|file| (file, command, Observations::default()));
        Ok(())
    }
}

/// It stands beside the first of the `outputs` that is a regular file.
fn journal_of<'a>(
    mut outputs: impl Iterator<Item = &'a Path>,
    format: Format,
) -> anyhow::Result<Journal> {
    ensure!(!matches!(format, Format::Svg | Format::Pdf), "a picture or a book cannot be resumed");
    let file = outputs.find(|name| *name != "-" && (name.is_file() || !name.exists()));
    Journal::open(file.context("--resume keeps its progress beside a file; name one with -o")?)
}
