//! Deciding on a plan: each format and size is tried on the first records, and the one that
//! explains them best is kept.

mod columns;
mod decision;
mod document;
mod header;
mod preamble;
mod refusal;
mod spread;
mod text;
mod trial;

use self::preamble::{Line, Preamble};
use self::trial::Trial;
use super::bytes::{Contents, Source, Zipped};
use super::formats::{Cutter, Sample, numpy::Arrays, push_alone, text_cutter};
use super::plan::{Layout, Plan, Syntax};
use super::{InputFormat, ReadError, ReadOptions, fault::Flaw};

type Opened = Result<(Plan, Box<dyn Cutter>), ReadError>;

/// Opens `source`, and reads as far as it takes to decide.
pub fn open(source: Source, options: &ReadOptions) -> Opened {
    options.variant.check().map_err(ReadError::unsupported)?;
    let rules = options.variant.rules_for(9, "").ok();
    if let Some(rules) = rules.filter(|it| !it.is_classic() && !options.takes_variants) {
        return Err(ReadError::unsupported(Flaw::NotClassic(rules.kind())));
    }
    // A trial must see all that the records have, whatever the caller wants of them.
    let mut base = Plan::new(options.clone());
    (base.options.solutions, base.options.takes_variants, base.options.text) = (true, true, false);
    match &source {
        Source::Typed(text) => return typed(text, base, options),
        Source::Partitioned(_, values) => base.partitions.clone_from(values),
        _ => {}
    }
    if let Source::Path(path) | Source::Partitioned(path, _) = &source
        && let files = Zipped::all_at(path)
        && Zipped::are_arrays(&files)
    {
        base.stored_size = Some(path.metadata()?.len());
        let open =
            |it: &Zipped| Contents::open(Source::Zipped(path.clone(), it.clone()), false, None);
        let named =
            |it: &Zipped| open(it).map(|open| (it.name.trim_end_matches(".npy").into(), open));
        return arrays(files.iter().map(named).collect::<Result<_, _>>()?, base, options);
    }
    let mut contents = Contents::open(source, !options.no_mmap, options.encoding)?;
    (base.stored_size, base.encoding) = (contents.size, contents.encoding.name());
    // Parquet's last byte starts a page's header, or the footer of a file without pages.
    match (options.format, contents.peek(5)?) {
        (None | Some(InputFormat::Parquet), b"PAR1\x15") => parquet(contents, base, options),
        (None | Some(InputFormat::Npy), b"\x93NUMP") => {
            arrays(vec![("1".into(), contents)], base, options)
        }
        (Some(InputFormat::Parquet), _) => {
            Err(ReadError::unsupported("this is not a Parquet file"))
        }
        (Some(InputFormat::Npy), _) => Err(ReadError::unsupported("this is not a NumPy file")),
        _ => {
            let trial = decision::decide(&mut contents, &base, options.solutions || options.text)?;
            let plan = trial.conclude(options)?;
            contents.skip(plan.start.0);
            let cutter = text_cutter(contents, &plan);
            Ok((plan, cutter))
        }
    }
}

fn typed(text: &str, base: Plan, options: &ReadOptions) -> Opened {
    let plan =
        Plan { is_size_open: true, layout: Layout::Lines(None), stored_size: Some(0), ..base };
    let trial = Trial::new(plan, |plan, to| push_alone(1, &[("", text.as_bytes())], plan, to));
    let plan = trial.conclude(options)?;
    let cutter = text_cutter(Contents::open(Source::Typed(text.into()), false, None)?, &plan);
    Ok((plan, cutter))
}

/// That of a table with types.
fn try_sample(sample: &Sample, syntax: Syntax, base: Plan) -> Result<Trial, ReadError> {
    Trial::best_size(&Plan { syntax, ..base }, |plan| Trial::of_sample(sample, plan))
}

fn arrays(files: Vec<(String, Contents)>, base: Plan, options: &ReadOptions) -> Opened {
    let mut arrays = Arrays::open(files, options)?;
    let trial = try_sample(&arrays.sample()?, Syntax::Npy, base)?;
    Ok((trial.conclude(options)?, Box::new(arrays)))
}

#[cfg(feature = "parquet")]
fn parquet(contents: Contents, base: Plan, options: &ReadOptions) -> Opened {
    let file = super::formats::parquet::ParquetFile::open(contents.into_file("Parquet")?)?;
    let trial = try_sample(&file.sample(&base)?, Syntax::Parquet, base);
    let mut plan = trial.map_err(|error| file.explain(error))?.conclude(options)?;
    let cutter = file.cutter(&mut plan)?;
    Ok((plan, Box::new(cutter)))
}

#[cfg(not(feature = "parquet"))]
fn parquet(_: Contents, _: Plan, _: &ReadOptions) -> Opened {
    Err(ReadError::unsupported(crate::stored::NO_PARQUET))
}
