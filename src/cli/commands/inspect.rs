//! `ninefold inspect`

use serde::Serialize;
use serde_json::Value;

use super::prelude::*;
use crate::cli::options::InputOptions;
use crate::input::{Chunker, Entry, ReadError, ReadOptions, Records, Role, Source};
use crate::output::{Destination, Printable};
use crate::variant::{Rules, notation::Notation};

/// Show how each input would be read
///
/// It shows the format, the encoding, the delimiter, the size and symbols of the puzzles, the role
/// of each column, the lines that are skipped as titles, and the first puzzle. Only the start of an
/// input is read. If something is wrong, try the options under "Input" here, and then give them to
/// the other commands.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold inspect puzzles.csv
  ninefold inspect 'data/*.parquet' -f json")]
pub struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// The format of the output; json is one object, or an array of them for several inputs
    #[arg(short, long, default_value = "text", value_parser = ["text", "json", "jsonl"], help_heading = "Output")]
    format: String,

    /// Accepted as by every command; this one prints no summary
    #[arg(short, long, hide = true)]
    quiet: bool,
}

/// What was decided for one input.
#[derive(Serialize)]
struct InputReport {
    file: String,
    format: &'static str,
    encoding: &'static str,
    delimiter: Option<char>,
    size: usize,
    symbols: String,
    /// That of the first puzzle which brings its own rules.
    notation: Option<&'static str>,
    puzzle_column: Option<String>,
    solution_column: Option<String>,
    has_solutions: bool,
    columns: Vec<ColumnRole>,
    titles: Vec<TitleLine>,
    /// The number of puzzles that the input states.
    count: Option<u64>,
    first_line: Option<u64>,
    first_puzzle: Option<String>,
    /// Its rules, unless they are the classic ones.
    first_rules: Option<String>,
    first_constraints: Option<String>,
    /// Why the first record is no puzzle.
    note: Option<String>,
}

#[derive(Serialize)]
struct ColumnRole {
    name: String,
    role: &'static str,
}

#[derive(Serialize)]
struct TitleLine {
    line: u64,
    text: String,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let options =
        ReadOptions { solutions: true, takes_variants: true, waits: true, ..args.input.reading() };
    let all = args.input.sources()?.into_iter().map(|source| InputReport::of(source, &options));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let text = match (&args.format[..], &all[..]) {
        ("text", _) => Vec::from_iter(all.iter().map(InputReport::to_text)).join("\n\n"),
        ("json", [only]) => serde_json::to_string_pretty(only)?,
        ("json", _) => serde_json::to_string_pretty(&all)?,
        _ => all.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?.join("\n"),
    };
    Destination::stdout()?.write((text + "\n").as_bytes())?;
    Ok(Exit::Success)
}

impl InputReport {
    fn of(source: Source, options: &ReadOptions) -> Result<Self, ReadError> {
        let (mut input, mut records) = (Chunker::open(source, options)?, Records::default());
        while records.lines().is_empty()
            && records.len() < 100
            && let Some(chunk) = input.next_chunk(1 << 16)?
        {
            chunk.parse(&mut records)?;
        }
        let plan = input.plan();
        let column = |roles: &[Role]| {
            let field = plan.fields.iter().find(|it| roles.contains(&it.1) && !it.0.is_empty());
            field.map(|it| it.0.clone())
        };
        let puzzle = |at| {
            records.puzzle(at).map_or_else(|it| it.puzzle.givens().to_string(), |it| it.to_string())
        };
        let (first_line, note) = match records.entries().next() {
            Some(Entry::Malformed(bad)) => (Some(bad.line), Some(bad.fault.to_string())),
            _ => (records.lines().first().copied(), None),
        };
        let rules = records.variant(0).map(|it| it.puzzle.rules());
        let (size, symbols) = plan.variety.spelling.unwrap_or((plan.size(), Default::default()));
        let fields = plan.fields.iter().map(|(name, role)| (name.clone(), role.name()));
        let columns = fields.chain(plan.partitions.iter().map(|it| (it.0.clone(), "partition")));
        let titles = plan.titles.iter().cloned();
        Ok(Self {
            file: input.name().to_string(),
            format: plan.format.name(),
            encoding: plan.encoding,
            delimiter: plan.delimiter.map(char::from),
            size,
            symbols: symbols.list(size),
            notation: plan.notation.map(Notation::name),
            puzzle_column: column(&[Role::Puzzle, Role::PuzzleCell])
                .or_else(|| column(&[Role::Marks])),
            solution_column: column(&[Role::Solution, Role::SolutionCell]),
            has_solutions: plan.has_solutions,
            columns: columns.map(|(name, role)| ColumnRole { name, role }).collect(),
            titles: titles.map(|(line, text)| TitleLine { line, text }).collect(),
            count: plan.count.map(|(_, count)| count),
            first_line,
            first_puzzle: (!records.lines().is_empty()).then(|| puzzle(0)),
            first_rules: rules.map(Rules::to_string),
            first_constraints: rules.and_then(Rules::constraints),
            note,
        })
    }

    fn to_text(&self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let mut text = Printable(&self.file).to_string();
        let mut add = |key, value: &str| text += &format!("\n  {key:14}{}", Printable(value));
        add("format", self.format);
        add("encoding", self.encoding);
        self.delimiter.inspect(|it| add("delimiter", &quoted(&it.to_string())));
        add("size", &format!("{0}x{0}", self.size));
        add("symbols", &self.symbols);
        self.notation.inspect(|it| add("notation", it));
        for run in self.columns.chunk_by(|a, b| a.role == b.role && a.role.ends_with("cell")) {
            let last = run[1..].last().map(|it| format!(" to {}", quoted(&it.name)));
            let names = quoted(&run[0].name) + &last.unwrap_or_default();
            add("column", &format!("{names}: {}", run[0].role));
        }
        add("solutions", if self.has_solutions { "yes" } else { "none in the first records" });
        self.titles.iter().for_each(|it| add("title", &format!("line {}: {}", it.line, it.text)));
        self.count.inspect(|count| add("stated count", &count.to_string()));
        if let (Some(line), Some(note)) = (self.first_line, &self.note) {
            add("malformed", &format!("line {line}: {note}"));
        }
        self.first_puzzle.as_ref().inspect(|it| add("first puzzle", it));
        self.first_rules.as_ref().inspect(|it| add("its rules", it));
        self.first_constraints.as_ref().inspect(|it| add("constraints", it));
        text
    }
}
