//! From a command's options to its open files.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, ensure};

use super::Session;
use crate::cli::capabilities::Capabilities;
use crate::cli::console::{Console, say};
use crate::cli::files::{self, Files};
use crate::cli::journal::Journal;
use crate::cli::options::{Options, OutputOptions, RunOptions};
use crate::cli::outputs::{Outputs, check_binary, writer_for, writer_for_variety};
use crate::cli::reading::{ColumnChoice, InputRequest, Needs, Restart, Survey, watch};
use crate::cli::report::{HtmlReport, ReportOption};
use crate::cli::summary::RunTotals;
use crate::input::Source;
use crate::output::{Format, Heading, Output, Writer};
use crate::pipeline::{Inputs, Observations, Portion};
use crate::rows::{Chosen, Column, Schema, Selection, Variety, with_added};

impl Session {
    /// Starts a command that reads puzzles.
    pub fn open(
        capabilities: Capabilities,
        options: &Options,
        needs: Needs,
    ) -> anyhow::Result<(Self, Inputs)> {
        let Options { input, output, keep, add, run, .. } = options;
        let sources = input.sources()?;
        let request = InputRequest::new(capabilities, options, &needs)?;
        let heading = match sources[..] {
            [Source::Typed(_)] => Heading::None,
            [_] => Heading::Line,
            _ => Heading::FileAndLine,
        };
        // Whatever can be refused is refused before we wait for input.
        let is_typed = matches!(heading, Heading::None);
        let is_for_viewing = is_typed && output.path().is_none() && io::stdout().is_terminal();
        let format =
            capabilities.choose_format(output, options.carries_columns(), is_for_viewing)?;
        let selection = Selection { columns: &output.columns, keep, ..Selection::default() };
        selection.resolve(&capabilities.schema)?;
        let mut files = Files::default();
        files.will_read(&sources)?;
        let copies = needs.copies.iter().flatten().map(|path| path.as_path());
        let mut folders = copies.clone().filter_map(Path::parent).filter(|_| needs.makes_folders);
        folders.try_for_each(files::make_folder)?;
        let paths = output.path().into_iter().chain(copies);
        let journal = options.resume.then(|| journal_of(paths, format)).transpose()?;
        files.is_resumable = journal.is_some();
        let mut session = Self { journal, ..Self::new(capabilities, format, output, run, files)? };
        session.timeout = options.timeout;
        session.portion.shard = options.shard.unwrap_or_default();
        let stated = output.format.filter(|_| capabilities.copies_records());
        session.outputs.add_copies(&needs.copies, stated, &sources[0], &mut session.files, run)?;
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
        let mut inputs = request.open(sources, format, add, &session.outputs, survey)?;
        session.begin_outputs(options, &needs, &request, &mut inputs, format)?;
        session.writer.heading = heading;
        Ok((session, inputs))
    }

    /// Makes the writers, now that the inputs have shown their columns.
    fn begin_outputs(
        &mut self,
        options: &Options,
        needs: &Needs,
        request: &InputRequest,
        inputs: &mut Inputs,
        format: Format,
    ) -> anyhow::Result<()> {
        let (Options { output, add, .. }, capabilities) = (options, self.capabilities);
        let prepare = |writer: &mut Writer, is_filtered: bool| {
            writer.verbatim = options.verbatim;
            writer.filters = if is_filtered { request.filters.clone() } else { Vec::new() };
            output.spell(writer)
        };
        let chosen = choose_columns(options, needs, &capabilities.schema, inputs)?;
        let filters_copies = capabilities.copies_records();
        self.outputs.begin_copies(inputs, |writer| prepare(writer, filters_copies))?;
        if let Some(main) = &mut self.outputs.main {
            self.writer = writer_for(format, &capabilities.schema, chosen, inputs)?;
            prepare(&mut self.writer, true)?;
            // With `--add`, a table of text keeps its fields as they are, even formulas.
            self.writer.verbatim |= !add.is_empty() && inputs.delimiter().is_some();
            main.begin(&self.writer, inputs.kept_types())?;
        }
        for copier in &self.outputs.copiers {
            watch(&mut inputs.watched, copier, ColumnChoice::Records);
        }
        let choice = match (add.is_empty(), output.columns.is_empty()) {
            (false, _) => ColumnChoice::Records,
            (_, false) => ColumnChoice::Named,
            _ if needs.passes_solutions_on => ColumnChoice::DefaultAndSolutions,
            _ => ColumnChoice::Default,
        };
        watch(&mut inputs.watched, &self.writer, choice);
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
        let selection = Selection { columns: &output.columns, variety, ..Selection::default() };
        let chosen = selection.resolve(&capabilities.schema)?;
        let mut writer = writer_for_variety(format, &capabilities.schema, chosen, variety)?;
        output.spell(&mut writer)?;
        let mut session =
            Self { writer, ..Self::new(capabilities, format, output, run, Files::default())? };
        session.outputs.main.iter_mut().try_for_each(|main| main.begin(&session.writer, &[]))?;
        Ok(session)
    }

    fn new(
        capabilities: Capabilities,
        format: Format,
        output: &OutputOptions,
        run: &RunOptions,
        mut files: Files,
    ) -> anyhow::Result<Self> {
        let (start, mut outputs) = (Instant::now(), Outputs::default());
        if !capabilities.copies_records() {
            check_binary(Some(format), output.path(), run.summary.as_deref())?;
            outputs.main = Some(Output::new(files.create(output.path())?));
        }
        let create = |path| files.create_like(path, "--summary", RunTotals::starts);
        let summary = run.summary.as_deref().map(create).transpose()?;
        // This thread is one of the pool, so `-j 1` starts no other.
        rayon::ThreadPoolBuilder::new()
            .num_threads(run.threads.map_or(0, usize::from))
            .stack_size(8 << 20)
            .use_current_thread()
            .build_global()
            .or_else(|error| if Restart::has_happened() { Ok(()) } else { Err(error) })
            .context("cannot start the threads")?;
        Ok(Self {
            writer: Writer::none(),
            console: Console::new(!run.quiet),
            files,
            outputs,
            summary,
            report: None,
            journal: None,
            scan_failed: false,
            may_restart: false,
            portion: Portion::default(),
            timeout: None,
            capabilities,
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
        let is_resumable = option.report.is_none() || self.journal.is_none();
        ensure!(is_resumable, "a report cannot be resumed; leave out --report or --resume");
        let create = |path| self.files.create_like(path, "--report", HtmlReport::starts);
        let file = option.report.as_deref().map(create).transpose()?;
        self.report = file.map(|file| (file, command, Observations::default()));
        Ok(())
    }
}

/// The columns of the main output.
fn choose_columns(
    Options { output, keep, add, .. }: &Options,
    needs: &Needs,
    schema: &Schema,
    inputs: &Inputs,
) -> anyhow::Result<Vec<Chosen>> {
    let has_solutions = needs.passes_solutions_on && inputs.has_solutions();
    let (has_candidates, variety) = (inputs.has_candidates(), inputs.variety());
    if add.is_empty() {
        let columns = &output.columns;
        return Ok(
            Selection { columns, keep, has_solutions, has_candidates, variety }.resolve(schema)?
        );
    }
    // The columns that state a puzzle are replaced together. If they replace a link or a
    // constraint string, they must state all its rules.
    let has_notations = inputs.has_notations();
    let rules = variety.columns().filter(|it| has_notations || Column::OF_SHAPES.contains(it));
    let boards = [Column::Puzzle].into_iter().chain(has_solutions.then_some(Column::Solution));
    let (together, mut add) = (Vec::from_iter(boards.chain(rules).map(Column::name)), add.clone());
    let adds = |column: &str| add.iter().any(|name| name.eq_ignore_ascii_case(column));
    let adds_a_part = together.iter().any(|it| adds(it)) || adds("solution");
    if has_notations && adds("puzzle") || needs.changes_puzzles && adds_a_part {
        add.retain(|name| !together.iter().any(|it| it.eq_ignore_ascii_case(name)));
        add.extend(together.into_iter().map(String::from));
    }
    Ok(with_added(inputs.table(), &add, schema, has_candidates)?)
}

/// The journal stands beside the first of the `outputs` that is a regular file.
fn journal_of<'a>(
    mut outputs: impl Iterator<Item = &'a Path>,
    format: Format,
) -> anyhow::Result<Journal> {
    ensure!(
        !matches!(format, Format::Svg | Format::Pdf),
        "a picture or a book cannot be resumed; leave out --resume"
    );
    let file = outputs.find(|name| *name != "-" && (name.is_file() || !name.exists()));
    Journal::open(file.context("--resume keeps its progress beside a file; name one with -o")?)
}
