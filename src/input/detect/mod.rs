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
use super::InputFormat::{Npy, Parquet};
use super::bytes::{Contents, Source, Zipped};
use super::formats::{Cutter, numpy::Arrays, text_cutter};
use super::{Flaw, Plan, ReadError, ReadOptions, Result};

type Opened = Result<(Plan, Box<dyn Cutter>)>;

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
    base.options.mixes_sizes = false;
    if let Source::Partitioned(_, values) = &source {
        base.partitions.clone_from(values);
    }
    if let Source::Path(path) | Source::Partitioned(path, _) = &source
        && let files = Zipped::all_at(path)
        && Zipped::are_arrays(&files)
    {
        base.stored_size = Some(path.metadata()?.len());
        let open = |it| Contents::open(Source::Zipped(path.clone(), it), false, None);
        let named = |it: Zipped| Ok((it.name.trim_end_matches(".npy").into(), open(it)?));
        return arrays(files.into_iter().map(named).collect::<Result<_>>()?, base, options);
    }
    base.is_size_open = matches!(source, Source::Typed(_));
    let encoding = options.encoding.filter(|_| !base.is_size_open);
    let mut contents = Contents::open(source, !options.no_mmap, encoding)?;
    (base.stored_size, base.encoding) = (contents.size, contents.encoding);
    // Parquet's last byte starts a page's header, or the footer of a file without pages.
    let (format, magic) = (options.format, contents.peek(5)?);
    let is = |kind, start: &[u8]| magic == start && format.is_none_or(|it| it == kind);
    let refuse = |kind| Err(ReadError::unsupported(format!("this is not a {kind} file")));
    match format.filter(|_| !base.is_size_open) {
        _ if is(Parquet, b"PAR1\x15") => parquet(contents, base, options),
        _ if is(Npy, b"\x93NUMP") => arrays(vec![("1".into(), contents)], base, options),
        Some(Parquet) => refuse("Parquet"),
        Some(Npy) => refuse("NumPy"),
        _ => {
            let trial = decision::decide(&mut contents, &base, options.solutions || options.text)?;
            let plan = trial.conclude(options)?;
            contents.skip(plan.start.0);
            let cutter = text_cutter(contents, &plan);
            Ok((plan, cutter))
        }
    }
}

fn arrays(files: Vec<(String, Contents)>, base: Plan, options: &ReadOptions) -> Opened {
    let mut arrays = Arrays::open(files, options)?;
    let (sample, base) = (arrays.sample()?, Plan { format: Npy, ..base });
    let trial = Trial::best_size(&base, |plan| Trial::of_sample(&sample, plan))?;
    Ok((trial.conclude(options)?, Box::new(arrays)))
}

#[cfg(feature = "parquet")]
fn parquet(contents: Contents, base: Plan, options: &ReadOptions) -> Opened {
    let file = super::formats::parquet::ParquetFile::open(contents.into_file("Parquet")?)?;
    let (sample, base) = (file.sample(&base)?, Plan { format: Parquet, ..base });
    let mut plan =
        Trial::best_size(&base, |it| Trial::of_sample(&sample, it))?.conclude(options)?;
    let cutter = Box::new(file.cutter(&mut plan)?);
    Ok((plan, cutter))
}

#[cfg(not(feature = "parquet"))]
fn parquet(_: Contents, _: Plan, _: &ReadOptions) -> Opened {
    Err(ReadError::unsupported(crate::stored::NO_PARQUET))
}
