//! The options that commands share. `C` is a command's columns, which also say what its formats are.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::input::{self, Source};
use crate::output::{Column, Field, Format, Printable};
use crate::{Backend, BackendError};
use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// All the options of a command that reads puzzles.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options<C: Column> {
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    pub output: OutputOptions<C>,

    /// Carry these input columns through; a name that we also write gets the prefix `input_`
    #[arg(long, value_name = "A,B", value_delimiter = ',', hide = C::DEFAULT.is_empty())]
    #[arg(help_heading = "Output")]
    pub keep: Vec<String>,

    /// Leave carried text as it is in CSV, even what a spreadsheet or a terminal would run
    #[arg(long, hide = C::DEFAULT.is_empty(), help_heading = "Output")]
    pub verbatim: bool,

    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputOptions {
    /// Files in any format, `-` for standard input (the default), or a typed puzzle
    #[arg(value_name = "INPUT", help_heading = None, value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// Read the input as line, csv, grid, candidates, json, xml or parquet [default: detected]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<input::Format>,

    /// Read text in this encoding, such as shift_jis or windows-1251 [default: detected]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<input::Encoding>,

    /// The column of the puzzles, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    puzzle_column: Option<String>,

    /// The column of the solutions [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,

    /// Read files instead of mapping them
    #[arg(long)]
    no_mmap: bool,
}

impl InputOptions {
    pub fn sources(&self) -> Vec<Source> {
        match self.inputs.as_slice() {
            [] => vec![Source::Stdin],
            arguments => arguments.iter().map(|argument| Source::from_argument(argument)).collect(),
        }
    }

    pub fn reading(&self) -> input::Options {
        input::Options {
            format: self.input_format,
            encoding: self.encoding,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            no_mmap: self.no_mmap,
            ..input::Options::default()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions<C: Column> {
    /// Write to this file, whole or not at all; .gz and .zst compress [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[arg(short, long, value_parser = format_parser::<C>(), help = format_help::<C>())]
    pub format: Option<Format>,

    #[arg(long, value_name = "A,B", value_delimiter = ',', help = columns_help::<C>())]
    #[arg(hide = C::DEFAULT.is_empty())]
    pub columns: Vec<String>,

    #[arg(skip)]
    command: PhantomData<C>,
}

fn format_parser<C: Column>() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(C::FORMATS.iter().map(|format| format.name())).try_map(|name| {
        C::FORMATS.iter().copied().find(|format| format.name() == name).ok_or("no such format")
    })
}

fn format_help<C: Column>() -> String {
    format!("The format [default: by the file's extension, or else {}]", C::FORMATS[0])
}

fn columns_help<C: Column>() -> String {
    let reads_records = C::DEFAULT.contains(&Field::Line);
    let names: Vec<_> = Field::<C>::offered(reads_records).into_iter().map(Field::name).collect();
    let (default, extra) = names.split_at(C::DEFAULT.len());
    let extra =
        if extra.is_empty() { String::new() } else { format!(" [also: {}]", extra.join(", ")) };
    format!("Which columns, in this order [default: {}]{extra}", default.join(", "))
}

impl<C: Column> OutputOptions<C> {
    /// The file to write, unless that is standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The format to write, given whether the user chose columns and is looking at one puzzle.
    pub fn choose_format(&self, wants_columns: bool, is_glance: bool) -> anyhow::Result<Format> {
        if wants_columns && C::DEFAULT.is_empty() {
            bail!("this command writes no table, so --columns and --keep do not apply");
        }
        let fits = |format: &Format| format.has_columns() || !wants_columns;
        if let Some(format) = self.format {
            if !fits(&format) {
                bail!(
                    "-f {format} has no columns; --columns and --keep need csv, jsonl or parquet"
                );
            }
            return Ok(format);
        }
        let extension = self.path().map(extension).unwrap_or_default();
        let mut formats = C::FORMATS.iter().copied().filter(fits);
        let is_meant = |format: &Format| match is_glance {
            true => *format == Format::Pretty,
            false => format.has_extension(&extension),
        };
        match formats.find(is_meant) {
            Some(format) => Ok(format),
            None if PROMISING_EXTENSIONS.contains(&extension.as_str()) => {
                let offered: Vec<_> = C::FORMATS.iter().map(|format| format.name()).collect();
                let (extension, offered) = (Printable(extension), offered.join(", "));
                bail!(
                    "this command cannot write .{extension} files; choose one of {offered} with -f"
                )
            }
            None => Ok(C::FORMATS[0]),
        }
    }
}

/// A file with such a name would mislead if it held anything else.
const PROMISING_EXTENSIONS: [&str; 15] = [
    "csv", "tsv", "json", "jsonl", "xml", "html", "parquet", "xlsx", "xls", "pdf", "svg", "png",
    "zip", "xz", "bz2",
];

/// The extension in lower case, apart from any compression.
fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// The number of threads [default: one a core]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// The instruction set to solve with: auto, avx512, avx2, sse4.2, sse2, neon or portable
    #[arg(long, default_value = "auto", value_parser = available_backend)]
    pub backend: Backend,

    /// Write the totals to this file, as JSON
    #[arg(long, value_name = "FILE")]
    pub summary: Option<PathBuf>,

    /// Show no progress bar and no summary; errors still print
    #[arg(short, long)]
    pub quiet: bool,
}

pub fn available_backend(name: &str) -> Result<Backend, BackendError> {
    let backend: Backend = name.parse()?;
    backend.is_available().then_some(backend).ok_or(BackendError::Unavailable(backend))
}

/// A seed from the system, small enough for any reader of JSON to keep exact.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}

pub fn parse_seconds(text: &str) -> anyhow::Result<Duration> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).context("expected a number of seconds above 0")
}
