//! Deciding on a plan: each format and size is tried on the first records, and the one that
//! explains them best is kept.

mod columns;
mod decision;
mod document;
mod header;
mod preamble;
mod refusal;
mod text;
mod trial;

use std::fs::File;

use self::trial::Trial;
use super::board::Spelling;
use super::bytes::{Contents, Source, Zipped};
use super::error::ReadError;
use super::fault::Flaw;
use super::formats::grids::Grids;
use super::formats::json::JsonDocument;
use super::formats::numpy::{self, Arrays};
use super::formats::xml::OpenSudoku;
use super::formats::{Alone, Cutter, Fill, ParallelCutter, Sample, serial_cutter};
use super::options::{InputFormat, ReadOptions};
use super::plan::{Layout, Plan, Syntax};

type Opened = (Plan, Box<dyn Cutter>);

/// Opens `source`, and reads as far as it takes to decide.
pub fn open(source: Source, options: &ReadOptions) -> Result<Opened, ReadError> {
    let stated = &options.variant;
    stated.check().map_err(ReadError::unsupported)?;
    if let Ok(rules) = stated.rules_for(9, "")
        && !rules.is_classic()
        && !options.takes_variants
    {
        return Err(ReadError::unsupported(Flaw::NotClassic(rules.kind())));
    }
    let spelling = Spelling::new(stated.stated_size().unwrap_or(9), stated.symbols);
    let mut base = Plan::new(Syntax::Lines(None), spelling, &for_trials(options));
    let path = match &source {
        Source::Typed(text) => return typed(text.clone(), options),
        Source::Path(path) => Some(path.clone()),
        Source::Partitioned(path, values) => {
            base.partitions.clone_from(values);
            Some(path.clone())
        }
        _ => None,
    };
    if let Some(path) = &path
        && let files = Zipped::all_at(path)
        && Zipped::are_arrays(&files)
    {
        base.stored_size = Some(path.metadata()?.len());
        let open = |file: Zipped| {
            let name = file.name.trim_end_matches(".npy").to_owned();
            Ok((name, Contents::open(Source::Zipped(path.clone(), file), false, None)?))
        };
        let files: Result<_, ReadError> = files.into_iter().map(open).collect();
        return arrays(files?, base, options);
    }
    let mut contents = Contents::open(source, !options.no_mmap, options.encoding)?;
    (base.stored_size, base.encoding) = (contents.size(), contents.encoding.name());
    // The last byte starts a page's header, or the footer of a file without pages.
    let magic = contents.peek(5)?;
    let found = [(InputFormat::Parquet, &b"PAR1\x15"[..]), (InputFormat::Npy, &numpy::MAGIC[..5])];
    let found = found.into_iter().find(|it| it.1 == magic).map(|it| it.0);
    match options.format.or(found) {
        Some(InputFormat::Parquet) if found == Some(InputFormat::Parquet) => {
            let file = path.filter(|_| contents.is_plain_file()).map(File::open);
            parquet(file.unwrap_or_else(|| contents.spool("Parquet"))?, base, options)
        }
        Some(InputFormat::Npy) if found == Some(InputFormat::Npy) => {
            arrays(vec![("1".into(), contents)], base, options)
        }
        Some(InputFormat::Parquet) => Err(ReadError::unsupported("this is not a Parquet file")),
        Some(InputFormat::Npy) => Err(ReadError::unsupported("this is not a NumPy file")),
        _ => text(contents, &base, options),
    }
}

/// A trial must see all that the records have, whatever the caller wants of them.
fn for_trials(options: &ReadOptions) -> ReadOptions {
    ReadOptions { solutions: true, takes_variants: true, text: false, ..options.clone() }
}

/// The plan that a trial ends in, for what the caller has asked.
fn settle(trial: Trial, options: &ReadOptions) -> Result<Plan, ReadError> {
    let mut plan = Plan { options: options.clone(), ..trial.conclude() };
    // The text of a record would lack what the folders or the options say.
    let is_told = !options.variant.is_classic() || options.variant.symbols.is_some();
    if !plan.partitions.is_empty() || is_told {
        plan.layout = Layout::None;
    }
    plan.choose_carried()?;
    Ok(plan)
}

fn typed(text: String, options: &ReadOptions) -> Result<Opened, ReadError> {
    let Alone(plan) = Alone::new(&for_trials(options));
    let read = |text: &str, plan: &Plan, records: &mut _| {
        Alone(plan.clone()).push(1, &[("puzzle", text.as_bytes())], records)
    };
    let plan = Plan { layout: Layout::Lines(None), stored_size: Some(0), ..plan };
    let plan = settle(Trial::new(plan, |plan, records| read(&text, plan, records)), options)?;
    let bytes = text.len();
    let fill: Fill = Box::new(move |plan, records| {
        read(&text, plan, records);
        records.finish(text.as_bytes());
    });
    Ok((plan, Box::new(Some((bytes, fill)))))
}

/// That of a table with types.
fn try_sample(sample: &Sample, syntax: Syntax, base: Plan) -> Result<Trial, ReadError> {
    Trial::best_size(&Plan { syntax, ..base }, |plan| Trial::of_sample(sample, plan))
}

fn arrays(
    files: Vec<(String, Contents)>,
    base: Plan,
    options: &ReadOptions,
) -> Result<Opened, ReadError> {
    let mut arrays = Arrays::open(files, options)?;
    let trial = try_sample(&arrays.sample()?, Syntax::Npy, base)?;
    Ok((settle(trial, options)?, Box::new(arrays)))
}

#[cfg(feature = "parquet")]
fn parquet(file: File, base: Plan, options: &ReadOptions) -> Result<Opened, ReadError> {
    let mut file = super::formats::parquet::ParquetFile::open(file)?;
    let trial =
        try_sample(&file.sample(&base)?, Syntax::Parquet, base).map_err(|it| file.explain(it))?;
    let mut plan = settle(trial, options)?;
    let cutter = file.cutter(&mut plan)?;
    Ok((plan, Box::new(cutter)))
}

#[cfg(not(feature = "parquet"))]
fn parquet(_: File, _: Plan, _: &ReadOptions) -> Result<Opened, ReadError> {
    Err(ReadError::unsupported(crate::stored::NO_PARQUET))
}

fn text(mut contents: Contents, base: &Plan, options: &ReadOptions) -> Result<Opened, ReadError> {
    let plan = settle(decision::decide(&mut contents, base, options)?, options)?;
    contents.skip(plan.start.0);
    let cutter = match &plan.syntax {
        Syntax::Grids(style) => serial_cutter(Grids::new(style, &plan), contents, &plan),
        Syntax::Json => serial_cutter(JsonDocument::new(), contents, &plan),
        Syntax::Xml => serial_cutter(OpenSudoku::default(), contents, &plan),
        _ => Box::new(ParallelCutter::new(contents, &plan)),
    };
    Ok((plan, cutter))
}
