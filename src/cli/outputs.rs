//! Where the rows of a run go, and the copies of its records.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::capabilities::{Capabilities, extension};
use super::files::{Files, named_file};
use super::options::RunOptions;
use crate::input::{Layout, Source};
use crate::output::{Closed, Format, Output, Page, WriteError, Writer, name_attributes};
use crate::pipeline::Inputs;
use crate::rows::{Chosen, Column, Schema, Variety};
use crate::stored::NO_PARQUET;
use crate::variant::LARGEST_SIZE;

#[derive(Default)]
pub struct Outputs {
    /// That of the command's own rows, if it has any.
    pub main: Option<Output>,
    /// One for each part that records are assigned to, unless nobody wants it.
    copies: Vec<Option<(Output, CopyName)>>,
    /// The writers of those, once the input is known.
    pub copiers: Vec<Writer>,
}

/// What the name of a copy says of its format.
struct CopyName {
    asked: Option<Format>,
    /// Whether any format of text suits it: it ends in `.txt`, or as the name of the input does.
    suits_input: bool,
    is_stated: bool,
}

impl CopyName {
    fn format(&self, input: &Layout) -> Format {
        let is_same = match (input, self.asked) {
            (Layout::None, _) => false,
            (_, None)
            | (Layout::Lines(Some(b',')) | Layout::Table(b',', _), Some(Format::Csv))
            | (Layout::Lines(Some(b'\t')) | Layout::Table(b'\t', _), Some(Format::Tsv))
            | (Layout::Lines(_), Some(Format::Line))
            | (Layout::Grids, Some(Format::Grid))
            | (Layout::JsonLines, Some(Format::Jsonl))
            | (Layout::JsonList, Some(Format::Json))
            | (Layout::Xml(..), Some(Format::Xml)) => true,
            _ => self.suits_input,
        };
        if is_same { Format::Source } else { self.asked.unwrap_or(Format::Csv) }
    }
}

impl Outputs {
    /// Starts a copy for each of the `paths`, in the `stated` format if there is one.
    pub fn add_copies(
        &mut self,
        paths: &[Option<PathBuf>],
        stated: Option<Format>,
        input: &Source,
        files: &mut Files,
        run: &RunOptions,
    ) -> anyhow::Result<()> {
        let mut start = |path: &PathBuf| {
            let (path, is_stated) = (named_file(Some(path)), stated.is_some());
            let own = path.map(extension).unwrap_or_default().0;
            let suits_input =
                !is_stated && (own == "txt" || own == extension(input.name().as_ref()).0);
            let asked = Capabilities::RECORDS.format_asked(stated, path, false)?;
            check_binary(asked, path, run.summary.as_deref())?;
            anyhow::Ok((
                Output::new(files.create(path)?),
                CopyName { asked, suits_input, is_stated },
            ))
        };
        for path in paths {
            self.copies.push(path.as_ref().map(&mut start).transpose()?);
        }
        Ok(())
    }

    /// The formats of the copies of an input with this layout.
    pub fn copy_formats(&self, input: &Layout) -> Vec<Format> {
        self.copies.iter().flatten().map(|(_, name)| name.format(input)).collect()
    }

    /// Prepares the copies. `prepare` gives each writer the user's options.
    pub fn begin_copies(
        &mut self,
        inputs: &Inputs,
        prepare: impl Fn(&mut Writer) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        for copy in &mut self.copies {
            let Some((output, name)) = copy else {
                self.copiers.push(Writer::none());
                continue;
            };
            let format = name.format(inputs.layout());
            let loses_nothing = format.has_columns() || !inputs.has_more_than_puzzles();
            ensure!(
                format == Format::Source || loses_nothing || name.is_stated,
                "a copy in the format {format} holds only puzzles, and would lose the solutions or the other columns; end its name in .csv or .parquet"
            );
            let mut writer = match format {
                Format::Source => Writer::copying(inputs.layout().clone()),
                _ => writer_for(format, &Schema::RECORDS, inputs.table(), inputs)?,
            };
            prepare(&mut writer)?;
            // A copy of a table of text keeps its fields as they are, even formulas.
            writer.verbatim |= inputs.delimiter().is_some();
            output.begin(&writer, inputs.kept_types())?;
            self.copiers.push(writer);
        }
        Ok(())
    }

    fn all(&mut self) -> impl Iterator<Item = Option<&mut Output>> {
        let copies = self.copies.iter_mut().map(|copy| copy.as_mut().map(|(output, _)| output));
        [self.main.as_mut()].into_iter().chain(copies)
    }

    /// Whether all are files that take their names only when the run ends.
    pub fn are_files(&mut self) -> bool {
        self.all().flatten().all(|output| output.is_temporary())
    }

    /// Whether a person is watching any.
    pub fn has_terminal(&mut self) -> bool {
        self.all().flatten().any(|output| output.is_terminal())
    }

    pub fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        let mut pairs = self.all().zip([page].into_iter().chain(&page.parts));
        pairs.try_for_each(|(output, page)| output.map_or(Ok(()), |output| output.write(page)))
    }

    /// Completes them all. The files are yet to take their names.
    pub fn close(self) -> Result<Vec<Closed>, WriteError> {
        let copies = self.copies.into_iter().flatten().map(|(output, _)| output);
        self.main.into_iter().chain(copies).map(|output| output.end()?.close()).collect()
    }
}

/// A page that holds these bytes.
pub fn page_of(bytes: &[u8]) -> Page {
    let mut page = Page::default();
    page.text.push(bytes);
    page
}

/// A writer, unless its format cannot hold these inputs.
pub fn writer_for(
    format: Format,
    schema: &Schema,
    chosen: Vec<Chosen>,
    inputs: &Inputs,
) -> anyhow::Result<Writer> {
    let lacks_marks =
        format == Format::Xml || format == Format::Npy && schema.board == Column::Puzzle;
    ensure!(
        !(lacks_marks && inputs.has_candidates()),
        "the format {format} cannot hold pencil marks, which the input has; write CSV or Parquet"
    );
    let mut writer = writer_for_variety(format, schema, chosen, inputs.variety())?;
    writer.pass_on(|place| inputs.kept_types()[place].as_ref().is_some_and(|it| !it.is_text()));
    Ok(writer)
}

/// A writer, unless its format cannot hold puzzles of these sizes and rules.
pub fn writer_for_variety(
    format: Format,
    schema: &Schema,
    mut chosen: Vec<Chosen>,
    variety: Variety,
) -> anyhow::Result<Writer> {
    let is_large = variety.spelling.is_some_and(|(size, _)| size > LARGEST_SIZE);
    let limit = match format {
        Format::Iss if is_large => Some("boards up to 16x16"),
        Format::Npy | Format::Xml if !variety.is_classic() => Some("only 9x9 boards, and no rules"),
        Format::Golf if variety.columns().next().is_some() => Some("only 9x9 boards, and no rules"),
        _ => None,
    };
    if let Some(limit) = limit {
        bail!("the format {format} holds {limit}; write CSV, Parquet or .npz");
    }
    variety.fit(&mut chosen);
    if format == Format::Xml {
        name_attributes(&mut chosen, schema.board).map_err(anyhow::Error::msg)?;
    }
    let mut writer = Writer::new(format, schema, chosen);
    writer.variety = variety;
    Ok(writer)
}

/// Refuses a binary output that this build cannot write, or that nobody could read.
pub fn check_binary(
    format: Option<Format>,
    path: Option<&Path>,
    summary: Option<&Path>,
) -> anyhow::Result<()> {
    let name = match format {
        Some(Format::Parquet) => "Parquet",
        Some(Format::Npy | Format::Npz) => "NumPy's format",
        _ => return Ok(()),
    };
    ensure!(cfg!(feature = "parquet") || format != Some(Format::Parquet), NO_PARQUET);
    if path.is_none() {
        ensure!(!io::stdout().is_terminal(), "{name} is not text; name a file with -o");
        let is_shared = summary == Some(Path::new("-"));
        ensure!(
            !is_shared,
            "{name} and --summary cannot share standard output; name a file for one of them"
        );
    }
    Ok(())
}
