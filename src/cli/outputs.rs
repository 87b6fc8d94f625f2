//! Where the rows of a run go, and the copies of its records.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::capabilities::{Capabilities, extension};
use super::files::Files;
use super::options::RunOptions;
use crate::input::{Layout, Source};
use crate::output::{Destination, Format, Output, Page, WriteError, Writer, name_attributes};
use crate::pipeline::Inputs;
use crate::rows::{Chosen, Schema, Variety};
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
    /// Whether it ends as that of the input does, and so asks for no other format.
    is_like_input: bool,
    /// Whether it ends in `.txt`, which promises no format.
    is_any_text: bool,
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
            | (Layout::JsonList, Some(Format::Json)) => true,
            (Layout::Xml(..), Some(Format::Xml)) => true,
            _ => self.is_like_input || self.is_any_text,
        };
        if is_same { Format::Source } else { self.asked.unwrap_or(Format::Csv) }
    }
}

impl Outputs {
    /// Starts a copy at `path`, in the `stated` format if there is one.
    pub fn add_copy(
        &mut self,
        path: Option<&PathBuf>,
        stated: Option<Format>,
        input: &Source,
        files: &mut Files,
        run: &RunOptions,
    ) -> anyhow::Result<()> {
        let mut start = |path: &PathBuf| {
            let path = Some(path.as_path()).filter(|&path| path != Path::new("-"));
            let own = path.map(extension).unwrap_or_default().0;
            let is_like_input = stated.is_none() && own == extension(input.name().as_ref()).0;
            let asked = Capabilities::RECORDS.format_asked(stated, path, false, false)?;
            let (is_any_text, is_stated) = (stated.is_none() && own == "txt", stated.is_some());
            check_binary(asked, path, run.summary.as_deref())?;
            anyhow::Ok((
                Output::new(files.create(path)?),
                CopyName { asked, is_like_input, is_any_text, is_stated },
            ))
        };
        self.copies.push(path.map(&mut start).transpose()?);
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
            let mut writer = match name.format(inputs.layout()) {
                Format::Source => Writer::copying(inputs.layout().clone()),
                format
                    if !format.has_columns()
                        && !name.is_stated
                        && inputs.has_more_than_puzzles() =>
                {
                    bail!(
                        "a copy in the format {format} holds only puzzles, and would lose the solutions or the other columns; name it .csv or .parquet"
                    )
                }
                format => writer_for(format, &Schema::RECORDS, inputs.table(), inputs)?,
            };
            prepare(&mut writer)?;
            // What a spreadsheet would have run in the input, it may run in the copy.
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

    /// Whether nobody sees any of them before the run ends.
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

    /// Writes what follows the last pages. The files are yet to be finished.
    pub fn end(self) -> Result<Vec<Destination>, WriteError> {
        let copies = self.copies.into_iter().flatten().map(|(output, _)| output);
        self.main.into_iter().chain(copies).map(Output::end).collect()
    }
}

/// A writer, unless its format cannot hold these inputs.
pub fn writer_for(
    format: Format,
    schema: &Schema,
    mut chosen: Vec<Chosen>,
    inputs: &Inputs,
) -> anyhow::Result<Writer> {
    let shows_marks = inputs.has_candidates() && schema.board == crate::rows::Column::Puzzle;
    ensure!(format != Format::Npy || !shows_marks, "an array of cells cannot hold pencil marks");
    check_size(format, inputs.variety())?;
    inputs.variety().fit(&mut chosen);
    if format == Format::Xml {
        ensure!(!inputs.has_candidates(), "an OpenSudoku file cannot hold pencil marks");
        name_attributes(&mut chosen, schema.board).map_err(anyhow::Error::msg)?;
    }
    let mut writer = Writer::new(format, schema, chosen);
    writer.pass_on(|place| inputs.kept_types()[place].as_ref().is_some_and(|it| !it.is_text()));
    writer.variety = inputs.variety();
    Ok(writer)
}

/// Refuses a format that is only for classic puzzles, if there may be others.
pub fn check_size(format: Format, variety: Variety) -> anyhow::Result<()> {
    let is_large = variety.spelling.is_some_and(|(size, _)| size > LARGEST_SIZE);
    ensure!(
        format != Format::Iss || !is_large,
        "-f iss holds boards up to 16x16; write CSV or Parquet"
    );
    let fits = match format {
        Format::Npy | Format::Xml => variety.is_classic(),
        Format::Golf => variety.columns().next().is_none(),
        _ => true,
    };
    ensure!(fits, "-f {format} holds only 9x9 boards, and no rules; write CSV, Parquet or .npz");
    Ok(())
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
        ensure!(!is_shared, "{name} and --summary cannot share standard output");
    }
    Ok(())
}
