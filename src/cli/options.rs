//! The options that commands share.

use std::ffi::OsString;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::condition::Condition;
use super::console::say;
use super::variants::RuleOptions;
use crate::input::{self, ReadError, Source};
use crate::output::{Format, Writer};
use crate::pipeline::Shard;
use crate::{Backend, BackendError, Difficulty, Symmetry};

/// All the options of a command that reads puzzles.
#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    pub output: OutputOptions,

    /// Carry these input columns through; a name that we also write gets the prefix `input_`
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Output")]
    pub keep: Vec<String>,

    /// Write the input's own table, with these columns after it or in the place of their like
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Output")]
    #[arg(conflicts_with_all = ["columns", "keep"])]
    pub add: Vec<String>,

    /// Write only rows that pass, such as status=multiple,unsolvable or 'clues<=24'; repeat for "and"
    #[arg(long = "where", value_name = "TEST", help_heading = "Output")]
    pub conditions: Vec<Condition>,

    /// Leave carried text as it is in CSV, even what a spreadsheet or a terminal would run
    #[arg(long, help_heading = "Output")]
    pub verbatim: bool,

    #[command(flatten)]
    pub run: RunOptions,

    /// Take only every Nth record, from number I on; I counts from 0
    #[arg(long, value_name = "I/N", help_heading = "Running")]
    pub shard: Option<Shard>,

    /// Give up on a puzzle after this long; it is then `undecided`, and fails
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Running")]
    pub timeout: Option<Duration>,

    /// Keep progress beside the output file, so that the same command line can carry on
    #[arg(long, help_heading = "Running")]
    pub resume: bool,
}

impl Options {
    /// The seed that was `given`, or a fresh one where no other run must have the same.
    pub fn seed(&self, given: Option<u64>) -> anyhow::Result<u64> {
        let is_alone = !self.resume && self.shard.is_none();
        given.or_else(|| is_alone.then(fresh_seed)).context("--shard and --resume need a --seed")
    }

    pub fn refuse_shard(&self, what: &str) -> anyhow::Result<()> {
        ensure!(self.shard.is_none(), "{what} must see all the records, so it takes no --shard");
        Ok(())
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputOptions {
    /// Files in any format, folders, quoted patterns, `-` for standard input (the default), or a typed puzzle
    #[arg(value_name = "INPUT", help_heading = None, value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// Read the input as line, csv, grid, candidates, json, xml, parquet or npy [default: detected]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<input::InputFormat>,

    /// Read text in this encoding, such as shift_jis or windows-1252 [default: UTF-8, or by its byte-order mark]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<input::Encoding>,

    /// The column of the puzzles, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    puzzle_column: Option<String>,

    /// The column of the solutions [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,

    /// Read NumPy's values 1 to 10 as a blank and the digits 1 to 9
    #[arg(long)]
    subtract_one: bool,

    /// Read files instead of mapping them
    #[arg(long)]
    no_mmap: bool,

    #[command(flatten)]
    rules: RuleOptions,
}

impl InputOptions {
    pub fn sources(&self) -> Result<Vec<Source>, ReadError> {
        if self.inputs.is_empty() { Ok(vec![Source::Stdin]) } else { sources(&self.inputs) }
    }

    pub fn reading(&self) -> input::ReadOptions {
        input::ReadOptions {
            format: self.input_format,
            encoding: self.encoding,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            subtracts_one: self.subtract_one,
            no_mmap: self.no_mmap,
            variant: self.rules.stated(),
            ..input::ReadOptions::default()
        }
    }
}

/// What some arguments stand for, with each folder and pattern as its files.
pub fn sources(arguments: &[OsString]) -> Result<Vec<Source>, ReadError> {
    let each = arguments.iter().map(|argument| Source::from_argument(argument).expand());
    Ok(each.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Write to this file, whole or not at all; .gz and .zst compress [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    // The command's `Capabilities` completes these two.
    #[arg(short, long, value_parser = |_: &str| Err::<Format, _>("no such format"))]
    pub format: Option<Format>,

    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub columns: Vec<String>,

    /// How blanks are written [default: a dot, or 0 in the formats grid and golf]
    #[arg(long, value_name = "SYMBOL", value_parser = blank_parser())]
    pub blank: Option<u8>,

    /// In NumPy's arrays, write 1 for a blank and each digit one higher
    #[arg(long)]
    pub add_one: bool,
}

impl OutputOptions {
    /// Tells a writer how boards are written.
    pub fn spell(&self, writer: &mut Writer) -> anyhow::Result<()> {
        let is_array = matches!(writer.format(), Format::Npy | Format::Npz);
        ensure!(is_array || !self.add_one, "--add-one is for arrays; write .npy or .npz");
        writer.adds_one = self.add_one;
        self.blank.inspect(|&blank| writer.set_blank(blank));
        Ok(())
    }

    /// The file to write, unless that is standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }
}

#[derive(Clone, clap::Args)]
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

    /// Show no progress and no summary; errors still print
    #[arg(short, long)]
    pub quiet: bool,
}

pub fn available_backend(name: &str) -> Result<Backend, BackendError> {
    let backend: Backend = name.parse()?;
    backend.is_available().then_some(backend).ok_or(BackendError::Unavailable(backend))
}

/// Those that we read back, but for `-`, which starts a formula in a spreadsheet.
fn blank_parser() -> impl TypedValueParser<Value = u8> {
    PossibleValuesParser::new([".", "0", "_", "*", "x", "X"]).map(|symbol| symbol.as_bytes()[0])
}

pub fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.iter().map(|it| it.name()))
        .try_map(|name| name.parse::<Symmetry>())
}

/// A seed from the system, small enough for any reader of JSON to keep exact. It is printed at
/// once, even with `--quiet`: without it the run could not be repeated.
pub fn fresh_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) >> 11;
    say(format_args!("seed: {seed}"));
    seed
}

/// Reads `A-B`, `A-`, `-B` or `A`. An open end is that of `all`.
pub fn parse_range<T>(text: &str, all: RangeInclusive<T>) -> anyhow::Result<RangeInclusive<T>>
where
    T: Copy + Display + PartialOrd + FromStr<Err: Display>,
{
    const EXPECTED: &str = "expected a range such as 3-5, or one number";
    ensure!(!matches!(text, "" | "-"), EXPECTED);
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let bound = |text: &str, open: &T| if text.is_empty() { Ok(*open) } else { text.parse() };
    let ends = bound(low, all.start()).and_then(|low| Ok((low, bound(high, all.end())?)));
    let (low, high) = ends.map_err(|cause| anyhow!("{cause}; {EXPECTED}"))?;
    ensure!(low <= high, "the range is empty: {low} is above {high}");
    Ok(low..=high)
}

pub fn parse_ratings(text: &str) -> anyhow::Result<RangeInclusive<Difficulty>> {
    parse_range(text, Difficulty::MIN..=Difficulty::MAX)
}

pub fn parse_seconds(text: &str) -> anyhow::Result<Duration> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).context("expected a number of seconds above 0")
}
