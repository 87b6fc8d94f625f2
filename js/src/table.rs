//! The caller's rows as records, and an operation's rows on their way back.

use std::ops::Range;

use ninefold::internal::input::{Plan, ReadOptions, Records, parse_puzzle};
use ninefold::internal::ops::generate::Generate;
use ninefold::internal::output::{Format, Page, WriteError, Writer};
use ninefold::internal::pipeline::{InMemory, Operation, Pipeline, Sink};
use ninefold::internal::rows::{Column, Extras, Kind, Schema, Selection};

use crate::host::{self, Failure};
use crate::options::CallOptions;

pub struct Table<'a> {
    options: &'a CallOptions,
    rows: usize,
    /// The name of each field of a row. The first is the puzzle.
    fields: Vec<String>,
    plan: Plan,
    /// Whether nothing but its own text bears on a puzzle.
    is_bare: bool,
}

impl<'a> Table<'a> {
    pub fn new(options: &'a CallOptions) -> Result<Self, Failure> {
        let (fields, variant) = (options.list("fields")?, options.variant()?);
        let is_stated = variant.size.is_some() || variant.symbols.is_some();
        let is_bare = fields.len() == 1 && !is_stated && variant.is_classic();
        let takes_variants = !matches!(options.text("function"), Some("hint" | "explain"));
        let reading =
            ReadOptions { variant, takes_variants, solutions: true, ..Default::default() };
        let rows = options.get("rows")?.unwrap_or(0);
        Ok(Self { options, rows, fields, plan: Plan::alone(&reading), is_bare })
    }

    pub fn run<O: Operation>(&self, operation: &O) -> Result<(), Failure> {
        let writer = if self.options.text("function") == Some("repair") {
            self.writer(&O::SCHEMA, self.survey(), &[Column::Line])?
        } else {
            self.writer(&O::SCHEMA, Extras::default(), &[Column::Line, Column::Puzzle])?
        };
        let fill = |rows, records: &mut _| self.fill(rows, records);
        let feed = &mut InMemory::new("puzzles".into(), self.rows, &fill);
        let timeout = self.options.duration("timeout")?;
        let ended = Pipeline { timeout, ..Pipeline::new(&writer) }.run(operation, feed, &mut Host);
        ended.map(drop).map_err(|error| Failure::Bug(error.to_string()))
    }

    pub fn generate(&self, generate: &Generate) -> Result<(), Failure> {
        let (schema, variety) = generate.generators[0].columns();
        let writer = self.writer(&schema, Extras { variety, ..Extras::default() }, &[])?;
        generate.run(&writer, |page, _| Host.write(page).is_ok());
        Ok(())
    }

    /// The `implied` columns are no defaults, as the caller has them.
    fn writer(&self, schema: &Schema, has: Extras, implied: &[Column]) -> Result<Writer, Failure> {
        let (columns, Extras { variety, has_candidates, .. }) =
            (&self.options.list("columns")?, has);
        let selection = Selection { columns, variety, has_candidates, ..Selection::default() };
        let mut chosen = selection.resolve(schema).map_err(Failure::of_option)?;
        chosen.retain(|it| !columns.is_empty() || !implied.contains(&it.column));
        chosen.iter_mut().filter(|it| it.kind == Kind::Board).for_each(|it| it.kind = Kind::Text);
        let writer = Writer::new(Format::Arrays, schema, chosen);
        host::send_names(&writer);
        Ok(writer)
    }

    /// What any puzzle has that needs a column.
    fn survey(&self) -> Extras {
        let mut records = Records::default();
        self.fill(0..self.rows, &mut records);
        Extras::among(&records)
    }

    fn fill(&self, rows: Range<usize>, records: &mut Records) {
        records.reset(0);
        let text = host::rows(rows.clone());
        let mut texts = text.split('\0').map(str::as_bytes);
        let mut fields = Vec::new();
        for line in rows.map(|row| row as u64 + 1) {
            fields.clear();
            fields.extend(self.fields.iter().map(String::as_str).zip(&mut texts));
            let usual = Some(fields[0].1).filter(|it| self.is_bare && it.len() == 81);
            match usual.map(parse_puzzle) {
                Some(Ok(puzzle)) => records.push(line, puzzle, None),
                _ => self.plan.push_alone(line, &fields, records),
            }
        }
    }
}

struct Host;

impl Sink for Host {
    fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        host::send(page);
        Ok(())
    }
}
