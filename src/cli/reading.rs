//! What must be read of the inputs, for what a command is to write.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{anyhow, ensure};

use super::capabilities::{Capabilities, names};
use super::options::Options;
use super::outputs::Outputs;
use crate::input::{self, Layout, Plan, ReadErrorKind, Source};
use crate::output::{Format, Writer};
use crate::pipeline::{Inputs, Watched};
use crate::rows::{Column, Filter, Kind};

/// What a command needs of its input, beyond the puzzles.
#[derive(Default)]
pub struct Needs {
    /// Read the solution column, if there is one.
    pub solutions: bool,
    /// Add `solution` to the default columns if there is one.
    pub passes_solutions_on: bool,
    /// Let `--add` replace a puzzle, its solution, and its regions, cages and constraints only
    /// together, since the old ones do not fit the new.
    pub changes_puzzles: bool,
    /// Further columns to read. They come after those of `--keep`.
    pub fields: Vec<String>,
    /// Those of them, and of the tests of `--where`, that the input need not have.
    pub may_lack: Vec<String>,
    /// The one of them that holds a model's reply.
    pub reply: Option<String>,
    /// Give each record the size that its cells show.
    pub mixes_sizes: bool,
    /// Read these columns, if they are there.
    pub optional_fields: &'static [&'static str],
    /// For each part that records are assigned to, the file that they are copied to.
    pub copies: Vec<Option<PathBuf>>,
    /// Make the folders of those files.
    pub makes_folders: bool,
}

/// Which inputs are read through first, so that the output has a column for all that they hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Survey {
    /// The run can start again if it must.
    None,
    /// The small ones, and those whose records are likely to differ.
    Cheap,
    All,
}

/// A survey of so many bytes takes about a millisecond.
const SURVEYED_BYTES: u64 = 2 << 20;

/// A late record needs a further column. The run has changed nothing yet, and is to start again
/// after a survey.
#[derive(Debug, thiserror::Error)]
#[error("the run must start again")]
pub struct Restart;

static HAS_RESTARTED: AtomicBool = AtomicBool::new(false);

impl Restart {
    pub fn begin() -> anyhow::Error {
        HAS_RESTARTED.store(true, Ordering::Relaxed);
        Self.into()
    }

    pub fn has_happened() -> bool {
        HAS_RESTARTED.load(Ordering::Relaxed)
    }
}

/// How to read the inputs, and the tests of `--where`.
pub struct InputRequest {
    options: input::ReadOptions,
    pub filters: Vec<Filter>,
    /// What to add if a column is missing.
    advice: String,
}

impl InputRequest {
    pub fn new(
        capabilities: Capabilities,
        options: &Options,
        needs: &Needs,
    ) -> anyhow::Result<Self> {
        let mut fields = [&options.keep[..], &needs.fields].concat();
        let named = fields.len();
        let filters =
            options.conditions.iter().map(|it| it.resolve(&capabilities.schema, &mut fields));
        let filters: Vec<_> = filters.collect::<Result<_, _>>()?;
        let may_time_out = capabilities.takes_variants || options.timeout.is_none();
        ensure!(may_time_out, "this command takes no --timeout");
        let available = capabilities.schema.available();
        let may_filter = !available.is_empty() || filters.is_empty();
        ensure!(may_filter, "this command writes no table, so --where does not apply");
        let advice =
            (fields.len() > named).then(|| format!("; --where also takes {}", names(&available)));
        let options = input::ReadOptions {
            solutions: needs.solutions || needs.passes_solutions_on,
            fields,
            may_lack: needs.may_lack.clone(),
            mixes_sizes: needs.mixes_sizes,
            reply: needs.reply.clone(),
            kept: options.keep.len(),
            optional_fields: needs.optional_fields,
            takes_variants: capabilities.takes_variants,
            ..options.reading()
        };
        options.variant.check()?;
        Ok(Self { options, filters, advice: advice.unwrap_or_default() })
    }

    /// Opens the inputs for a `main` output, to which columns may be `added`, and for the copies.
    pub fn open(
        &self,
        sources: Vec<Source>,
        main: Format,
        added: &[String],
        outputs: &Outputs,
        survey: Survey,
    ) -> anyhow::Result<Inputs> {
        let has_copies = !outputs.copy_formats(&Layout::None).is_empty();
        // Fields cost time, and inputs may join as text even if their columns differ.
        let needs_table = has_copies || !added.is_empty();
        let layout =
            if needs_table { Inputs::layout_of(&sources, &self.options) } else { Layout::None };
        // Without columns, the table is made of each record's text and solution.
        let may_lack_columns = needs_table && !matches!(layout, Layout::Table(..));
        let mut tables = outputs.copy_formats(&layout);
        tables.retain(|format| format.has_columns());
        tables.extend((!added.is_empty()).then_some(main));
        let (all_fields, has_arrays) = (!tables.is_empty(), tables.contains(&Format::Npz));
        let keeps_bytes =
            all_fields && tables.iter().all(|it| matches!(it, Format::Csv | Format::Tsv));
        let is_json = all_fields
            && tables.iter().all(|format| matches!(format, Format::Json | Format::Jsonl));
        tables.extend((self.options.kept > 0).then_some(main));
        let options = input::ReadOptions {
            solutions: self.options.solutions || may_lack_columns || has_arrays,
            text: has_copies || may_lack_columns,
            is_copied: outputs.copy_formats(&layout).contains(&Format::Source),
            all_fields,
            typed: all_fields,
            later_keys: is_json.then(|| added.to_vec()),
            as_stored: tables.contains(&Format::Parquet),
            as_text: tables.iter().any(|&format| format != Format::Parquet),
            keeps_bytes,
            ..self.options.clone()
        };
        let is_surveyed = |plan: &Plan| match survey {
            Survey::Cheap if plan.is_json() && all_fields && !is_json => true,
            Survey::Cheap => plan.stored_size.is_some_and(|size| size <= SURVEYED_BYTES),
            _ => survey == Survey::All,
        };
        Inputs::open_surveying(sources, options, &is_surveyed).map_err(|error| match error.kind() {
            ReadErrorKind::Column if !self.advice.is_empty() => anyhow!("{error}{}", self.advice),
            _ => error.into(),
        })
    }
}

/// What decides the columns of an output.
#[derive(Clone, Copy, PartialEq)]
pub enum ColumnChoice {
    /// All that each record has.
    Records,
    Default,
    /// The default columns, and the solutions if the input has any.
    DefaultAndSolutions,
    /// Those of `--columns`.
    Named,
}

/// Adds what `writer` would lose or garble if a late record were the first to have it.
pub fn watch(watched: &mut Watched, writer: &Writer, choice: ColumnChoice) {
    use {ColumnChoice::*, Format::*};
    let format = writer.format();
    if matches!(format, Format::Source | Arrays) {
        return;
    }
    let may_grow = format.has_columns() && choice != Named;
    let is_classic = matches!(format, Npy | Xml | Golf);
    let shows_puzzles =
        choice == Records || writer.shows(Column::Puzzle) || writer.shows(Column::Canonical);
    watched.rules |= is_classic || shows_puzzles && (may_grow || matches!(format, Grid | Pretty));
    watched.solutions |= choice == Records || may_grow && choice == DefaultAndSolutions;
    watched.sizes |=
        is_classic || format == Parquet && writer.chosen().iter().any(|it| it.kind == Kind::Board);
    watched.spellings |= matches!(format, Line | Grid | Pretty);
}
