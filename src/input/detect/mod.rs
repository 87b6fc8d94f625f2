//! Deciding on a plan: each format and size is tried on the first records, and the one that
//! explains them best is kept.

mod columns;
mod document;
mod header;
mod preamble;
mod refusal;
mod text;
mod trial;

use std::fs::File;

use self::preamble::Line;
use self::trial::Trial;
use super::board::Spelling;
use super::bytes::{Contents, Edge, Source, Zipped};
use super::error::{DOCUMENT_LIMIT, RECORD_LIMIT, ReadError, ReadErrorKind};
use super::fault::Flaw;
use super::formats::grids::Grids;
use super::formats::json::JsonDocument;
use super::formats::numpy::{self, Arrays};
use super::formats::xml::OpenSudoku;
use super::formats::{Alone, Cutter, Fill, ParallelCutter, Sample, SerialCutter};
use super::options::{InputFormat, ReadOptions};
use super::plan::{Layout, Plan, Syntax};
use super::text::boundary::count_lines;
use super::text::unicode::normalize;

/// How much of a file is looked at first.
const SAMPLED_BYTES: usize = 256 << 10;

type Opened = (Plan, Box<dyn Cutter>);

/// Opens `source`, and reads as far as it takes to decide.
pub fn open(source: Source, options: &ReadOptions) -> Result<Opened, ReadError> {
    let stated = &options.variant;
    stated.check().map_err(ReadError::unsupported)?;
    if let Some(rules) =
        stated.rules_for(9, "").ok().filter(|it| !it.is_classic() && !options.takes_variants)
    {
        return Err(ReadError::unsupported(Flaw::NotClassic(rules.kind())));
    }
    let spelling = Spelling::new(stated.stated_size().unwrap_or(9), stated.symbols);
    let tried =
        ReadOptions { solutions: true, takes_variants: true, text: false, ..options.clone() };
    let mut base = Plan::new(Syntax::Lines(None), spelling, &tried);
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
        return arrays(
            files.into_iter().map(open).collect::<Result<_, ReadError>>()?,
            base,
            options,
        );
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
    let Alone(plan) =
        Alone::new(&ReadOptions { takes_variants: true, solutions: true, ..options.clone() });
    let read = |text: &str, plan: &Plan, records: &mut _| {
        Alone(plan.clone()).push(1, [text.as_bytes(), &[]], [&[]; 3], records)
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
    let tries = |edge| edge != Edge::Pause || !options.waits;
    let decide = |text: &[u8], edge| match tries(edge).then(|| try_text(text, edge, base))? {
        Ok(Some(trial)) if edge == Edge::Pause => {
            is_clear_on_pipe(&trial, options).then_some(Ok(trial))
        }
        Err(_) if edge == Edge::Pause && refusal::of_binary(text, false).is_none() => None,
        decision => decision.transpose(),
    };
    let trial = contents.look(SAMPLED_BYTES, DOCUMENT_LIMIT + RECORD_LIMIT, decide)?;
    let plan =
        settle(trial.unwrap_or_else(|| Err(refusal::no_puzzle(contents.text(), base)))?, options)?;
    contents.skip(plan.start.0);
    let cutter: Box<dyn Cutter> = match &plan.syntax {
        Syntax::Grids(style) => {
            Box::new(SerialCutter::new(Grids::new(style, &plan), contents, &plan))
        }
        Syntax::Json => Box::new(SerialCutter::new(JsonDocument::new(), contents, &plan)),
        Syntax::Xml => Box::new(SerialCutter::new(OpenSudoku::default(), contents, &plan)),
        _ => Box::new(ParallelCutter::new(contents, &plan)),
    };
    Ok((plan, cutter))
}

/// `None` means that this much shows no puzzle.
fn try_text(text: &[u8], edge: Edge, base: &Plan) -> Result<Option<Trial>, ReadError> {
    let whole = &text[..edge.whole_lines(text)];
    let first = Line::all(text).find(|line| !line.is_comment());
    let found = first.and_then(|it| {
        document::format_of(&normalize(&text[it.start.0..text.len().min(it.start.0 + 200)]))
    });
    let (format, is_sure) =
        base.options.format.map(|it| (it, true)).or(found).unwrap_or((InputFormat::Line, false));
    let syntax = match format {
        InputFormat::Json => Some(Syntax::Json),
        InputFormat::Xml => Some(Syntax::Xml),
        _ => None,
    };
    let document = first.zip(syntax).map(|(first, syntax)| {
        document::best(text, whole, edge, first, &Plan { syntax, ..base.clone() })
    });
    let has_puzzles =
        |trial: &Result<Trial, _>| trial.as_ref().is_ok_and(|it| !it.records.lines().is_empty());
    let trial = match document.map(Result::transpose) {
        Some(Some(trial))
            if is_sure
                || has_puzzles(&trial)
                || trial.as_ref().is_err_and(|it| it.kind() == ReadErrorKind::Limit) =>
        {
            trial
        }
        Some(None)
            if edge == Edge::More
                && (format == InputFormat::Json || text.len() < RECORD_LIMIT)
                && (is_sure || !text.starts_with(b"[P")) =>
        {
            return Ok(None);
        }
        Some(None) if is_sure => {
            return if edge == Edge::More { Err(refusal::no_puzzle(text, base)) } else { Ok(None) };
        }
        Some(Some(trial)) => Trial::best([trial, text::best(whole, edge, base)].into_iter()),
        _ => text::best(whole, edge, base),
    };
    refusal::of_binary(text, has_puzzles(&trial)).map_or(Ok(()), Err)?;
    // Some clauses for a SAT solver would pass for rows.
    let is_formula = Line::all(whole).take(100).any(|line| refusal::is_clause(&line.text()));
    if is_formula || !has_puzzles(&trial) && refusal::is_cell_list(text) {
        return Err(refusal::no_puzzle(text, base));
    }
    let is_table = |it: &Trial| {
        matches!(it.plan.layout, Layout::Table(..)) && (edge == Edge::End || !it.records.is_empty())
    };
    match trial? {
        trial
            if trial.score() > 0
                || is_table(&trial)
                || is_sure && first.is_some() && trial.plan.format() == InputFormat::Json =>
        {
            Ok(Some(trial))
        }
        _ if text.len() < RECORD_LIMIT => Ok(None),
        _ if 2 * whole.len() < text.len() => Err(ReadError::too_long().at(count_lines(whole) + 1)),
        _ => Err(refusal::no_puzzle(text, base)),
    }
}

/// Whether a pipe that has paused has shown enough. Its writer may be waiting for an answer.
fn is_clear_on_pipe(trial: &Trial, options: &ReadOptions) -> bool {
    let may_follow = matches!(trial.plan.syntax, Syntax::Lines(_) | Syntax::Grids(_));
    let least = match trial.plan.size() {
        ..9 if may_follow => 26,
        _ if may_follow && options.needs_whole_records() => 2,
        _ => 1,
    };
    trial.records.lines().len() >= least
}
