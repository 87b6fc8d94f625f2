//! `ninefold inspect`

use serde::Serialize;
use serde_json::Value;

use super::prelude::*;
use crate::cli::options::InputOptions;
use crate::input::{Chunker, Entry, ReadError, ReadOptions, Records, Role, Source};
use crate::output::{Destination, Printable};
use crate::variant::{Rules, notation::Notation};

/// Show how each input would be read, and why
///
/// That is its format, encoding, delimiter, size and symbols, the role of each column, the lines
/// that are skipped as titles, and the first puzzle. Only the start of an input is read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold inspect puzzles.csv
  ninefold inspect 'data/*.parquet' -f json")]
pub struct Args {
    #[command(flatten)]
    input: InputOptions,

    /// The format: json is one object, or an array of them for several inputs
    #[arg(short, long, default_value = "text", value_parser = ["text", "json", "jsonl"], help_heading = "Output")]
    format: String,

    /// Accepted as by every command; this one prints no summary
    #[arg(short, long, hide = true)]
    quiet: bool,
}

/// What was decided for one input.
#[derive(Serialize)]
struct Inspection {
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
    titles: Vec<Title>,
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
struct Title {
    line: u64,
    text: String,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let options =
        ReadOptions { solutions: true, takes_variants: true, waits: true, ..args.input.reading() };
    let all = args.input.sources()?.into_iter().map(|source| Inspection::of(source, &options));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let text = match (&args.format[..], &all[..]) {
        ("text", _) => Vec::from_iter(all.iter().map(Inspection::to_text)).join("\n"),
        ("json", [only]) => serde_json::to_string_pretty(only)? + "\n",
        ("json", _) => serde_json::to_string_pretty(&all)? + "\n",
        _ => all
            .iter()
            .map(|it| Ok(serde_json::to_string(it)? + "\n"))
            .collect::<anyhow::Result<_>>()?,
    };
    Destination::stdout()?.write(text.as_bytes()).map_err(|error| Exit::Success.after(error))?;
    Ok(Exit::Success)
}

impl Inspection {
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
            plan.fields
                .iter()
                .find(|it| roles.contains(&it.1) && !it.0.is_empty())
                .map(|it| it.0.clone())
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
        let partitions =
            plan.partitions.iter().map(|it| ColumnRole { name: it.0.clone(), role: "partition" });
        Ok(Self {
            file: input.name().to_string(),
            format: plan.format().name(),
            encoding: plan.encoding,
            delimiter: plan.delimiter.map(char::from),
            size,
            symbols: symbols.list(size),
            notation: plan.notation.map(Notation::name),
            puzzle_column: column(&[Role::Puzzle, Role::PuzzleCell])
                .or_else(|| column(&[Role::Marks])),
            solution_column: column(&[Role::Solution, Role::SolutionCell]),
            has_solutions: plan.has_solutions,
            columns: plan
                .fields
                .iter()
                .map(|(name, role)| ColumnRole { name: name.clone(), role: role.name() })
                .chain(partitions)
                .collect(),
            titles: plan
                .titles
                .iter()
                .map(|(line, text)| Title { line: *line, text: text.clone() })
                .collect(),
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
        let mut facts = vec![("format", self.format.into()), ("encoding", self.encoding.into())];
        facts.extend(self.delimiter.map(|it| ("delimiter", quoted(&it.to_string()))));
        facts.extend([("size", format!("{0}x{0}", self.size)), ("symbols", self.symbols.clone())]);
        facts.extend(self.notation.map(|it| ("notation", it.into())));
        for run in self.columns.chunk_by(|a, b| a.role == b.role && a.role.ends_with("cell")) {
            let last = run[1..].last().map(|it| format!(" to {}", quoted(&it.name)));
            facts.push((
                "column",
                format!("{}{}: {}", quoted(&run[0].name), last.unwrap_or_default(), run[0].role),
            ));
        }
        facts.push((
            "solutions",
            if self.has_solutions { "yes" } else { "none in the first records" }.into(),
        ));
        facts.extend(
            self.titles.iter().map(|it| ("title", format!("line {}: {}", it.line, it.text))),
        );
        facts.extend(self.count.map(|count| ("stated count", count.to_string())));
        facts.extend(
            self.first_line
                .zip(self.note.as_ref())
                .map(|(line, note)| ("malformed", format!("line {line}: {note}"))),
        );
        facts.extend(self.first_puzzle.clone().map(|puzzle| ("first puzzle", puzzle)));
        facts.extend(self.first_rules.clone().map(|rules| ("its rules", rules)));
        facts.extend(self.first_constraints.clone().map(|text| ("constraints", text)));
        let lines = facts.iter().map(|(key, value)| format!("  {key:14}{}\n", Printable(value)));
        format!("{}\n{}", Printable(&self.file), String::from_iter(lines))
    }
}
