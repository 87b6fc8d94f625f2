//! The options that commands share.

use std::ffi::OsString;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::condition::Condition;
use super::console::say;
use super::files::named_file;
use super::variants::RuleOptions;
use crate::input::{self, ReadError, Source};
use crate::output::{Format, Writer};
use crate::pipeline::Shard;
use crate::{Backend, BackendError, Difficulty};

/// All the options of a command that reads puzzles.
#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    pub output: OutputOptions,

    /// Also write these columns of the input
    ///
    /// They come last, unless --columns places them. If ninefold writes a column of the same name,
    /// yours gets the prefix `input_`.
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Output")]
    pub keep: Vec<String>,

    /// Write all the columns of the input, followed by these of ninefold's
    ///
    /// If the input has a column of the same name, that one gets the prefix `input_`. The
    /// exceptions are puzzle, solution, regions, cages and constraints, which replace the columns
    /// that they were read from.
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Output")]
    #[arg(conflicts_with_all = ["columns", "keep"])]
    pub add: Vec<String>,

    /// Write only the rows that pass a test, such as status=unique or 'clues<=24'; may be repeated
    ///
    /// A test is a column of this command or of the input, one of =, !=, <, <=, > and >=, and a
    /// value. After = and != there may be several values, as in status=multiple,unsolvable, or none
    /// to mean an empty field. A row must pass every test. Write `input_` before a name to mean the
    /// input's column and not ninefold's.
    #[arg(long = "where", value_name = "TEST", help_heading = "Output")]
    pub conditions: Vec<Condition>,

    /// Write the input's text to CSV unchanged, even if a spreadsheet would run it as a formula
    ///
    /// Without this, such a field gets a leading apostrophe, and control characters are spelled
    /// out.
    #[arg(long, help_heading = "Output")]
    pub verbatim: bool,

    #[command(flatten)]
    pub run: RunOptions,

    /// Take only every Nth record, starting at number I, which counts from 0
    ///
    /// So 0/4, 1/4, 2/4 and 3/4 share an input among four machines.
    #[arg(long, value_name = "I/N", help_heading = "Running")]
    pub shard: Option<Shard>,

    /// Give up on a puzzle after this long; it then has the status `undecided`, and fails
    ///
    /// A classic 9x9 puzzle is always solved at once, so for those it limits only `count` and
    /// `enumerate`.
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Running")]
    pub timeout: Option<Duration>,

    /// Save the progress, so that the same command line carries on after an interruption
    ///
    /// The progress is kept in `.FILE.resume` beside the output, until the run has finished. The
    /// inputs must be files, and must not change.
    #[arg(long, help_heading = "Running")]
    pub resume: bool,
}

impl Options {
    pub fn reading(&self) -> input::ReadOptions {
        let mut reading = self.input.reading();
        reading.variant.timeout = self.timeout;
        reading
    }

    /// Whether columns of the input are to be written.
    pub fn carries_columns(&self) -> bool {
        !self.keep.is_empty() || !self.add.is_empty()
    }

    /// The seed that was `given`. A run that no other run has to agree with may draw a fresh one.
    pub fn seed(&self, given: Option<u64>) -> anyhow::Result<u64> {
        let is_alone = !self.resume && self.shard.is_none();
        given
            .or_else(|| is_alone.then(fresh_seed))
            .context("--shard and --resume need a --seed, so that every run makes the same choices")
    }

    pub fn refuse_shard(&self, what: &str) -> anyhow::Result<()> {
        ensure!(self.shard.is_none(), "{what} must see all the records, so it takes no --shard");
        Ok(())
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputOptions {
    /// The puzzles: files, folders, patterns in quotes, or a puzzle typed in full [default:
    /// standard input]
    ///
    /// The format is detected, and gzip, zstd and zip files are unpacked. `-` also means standard
    /// input. `ninefold inspect INPUT` shows how an input is read.
    #[arg(value_name = "INPUT", help_heading = None, value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// Read the input in this format [default: detected]
    ///
    /// The formats are line (a puzzle on each line), csv (a table with a header), grid (a puzzle as
    /// rows), candidates (rows of pencil marks), json, jsonl, xml (OpenSudoku), parquet and npy
    /// (NumPy).
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<input::InputFormat>,

    /// Read text in this encoding, such as shift_jis or windows-1252 [default: UTF-8, or UTF-16 if
    /// the file starts with its byte-order mark]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<input::Encoding>,

    /// The column or JSON key that holds the puzzles: its name, or its number counting from 1
    /// [default: detected]
    #[arg(long, value_name = "NAME")]
    puzzle_column: Option<String>,

    /// The column or JSON key that holds the solutions: its name, or its number counting from 1
    /// [default: detected]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,

    /// Read NumPy arrays in which 1 is a blank and each digit is one higher, as --add-one writes
    /// them
    #[arg(long)]
    subtract_one: bool,

    /// Read files in the ordinary way instead of mapping them into memory; the results are the same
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
    /// Write to this file [default: standard output]
    ///
    /// Its extension chooses the format, and a further .gz or .zst compresses it. The file appears
    /// only once it is complete.
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    // The command's `Capabilities` completes these two.
    #[arg(short, long, value_parser = |_: &str| Err::<Format, _>("no such format"))]
    pub format: Option<Format>,

    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub columns: Vec<String>,

    /// Write empty cells as this symbol [default: a dot, or 0 in the formats grid and golf]
    #[arg(long, value_name = "SYMBOL", value_parser = PossibleValuesParser::new(BLANKS).map(|it| it.as_bytes()[0]))]
    pub blank: Option<u8>,

    /// In .npy and .npz files, write 1 for a blank and each digit one higher
    #[arg(long)]
    pub add_one: bool,
}

impl OutputOptions {
    /// Tells a writer how boards are written.
    pub fn spell(&self, writer: &mut Writer) -> anyhow::Result<()> {
        let is_array = matches!(writer.format(), Format::Npy | Format::Npz);
        ensure!(
            is_array || !self.add_one,
            "--add-one is for arrays; write a .npy or .npz file, or leave it out"
        );
        writer.adds_one = self.add_one;
        self.blank.inspect(|&blank| writer.set_blank(blank));
        Ok(())
    }

    /// The file to write, unless that is standard output.
    pub fn path(&self) -> Option<&Path> {
        named_file(self.output.as_deref())
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// How many threads to use; the results are the same for any number [default: one for each
    /// core]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// The CPU instructions to solve classic puzzles with: auto, avx512, avx2, sse4.2, sse2, neon
    /// or portable
    ///
    /// `auto` takes the fastest that this CPU has. The results are the same for all.
    #[arg(long, default_value = "auto", value_parser = available_backend)]
    pub backend: Backend,

    /// Write the totals of the run to this file as JSON, or to standard output for `-`
    #[arg(long, value_name = "FILE")]
    pub summary: Option<PathBuf>,

    /// Show no progress and no summary; errors and warnings are still shown
    #[arg(short, long)]
    pub quiet: bool,
}

pub fn available_backend(name: &str) -> Result<Backend, BackendError> {
    let backend: Backend = name.parse()?;
    backend.is_available().then_some(backend).ok_or(BackendError::Unavailable(backend))
}

/// The blanks that we read back, but for `-`, which starts a formula in a spreadsheet.
const BLANKS: [&str; 6] = [".", "0", "_", "*", "x", "X"];

/// Parses the name of one of these values. The help lists the names.
pub fn one_of<T, N>(
    values: impl IntoIterator<Item = T>,
    name: fn(T) -> N,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
    N: Into<PossibleValue>,
{
    let all = Vec::from_iter(values.into_iter().map(|it| (name(it).into(), it)));
    PossibleValuesParser::new(all.iter().map(|it| it.0.clone())).map(move |given| {
        all.iter().find(|it| it.0.matches(&given, true)).expect("the name was checked").1
    })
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
