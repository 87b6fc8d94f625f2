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

use self::{preamble::Line, preamble::Preamble, trial::Trial};
use super::bytes::{Contents, Source, Zipped};
use super::formats::{self, BINARY_FORMATS, BinaryFormat, Opened, Sample, binary_format_of, numpy};
use super::{Flaw, InputFormat::Npy, Plan, ReadError, ReadOptions, Result};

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
        let files = files.into_iter().map(named).collect::<Result<_>>()?;
        return numpy::open_all(files, options, &planner(Plan { format: Npy, ..base }, options));
    }
    base.is_size_open = matches!(source, Source::Typed(_));
    let encoding = options.encoding.filter(|_| !base.is_size_open);
    let mut contents = Contents::open(source, !options.no_mmap, encoding)?;
    (base.stored_size, base.encoding) = (contents.size, contents.encoding);
    let stated = options.format.filter(|_| !base.is_size_open);
    if let Some(&BinaryFormat { format, title, open, .. }) = binary_format_of(contents.peek(5)?) {
        if stated.is_some_and(|it| it != format) {
            return Err(refusal::wrong_format(&format!("a {title} file")));
        }
        return open(contents, options, &planner(Plan { format, ..base }, options));
    } else if let Some(stated) = BINARY_FORMATS.iter().find(|it| Some(it.format) == stated) {
        return Err(refusal::wrong_format(&format!("not a {} file", stated.title)));
    }
    let trial = decision::decide(&mut contents, &base, options.solutions || options.text)?;
    let plan = trial.conclude(options)?;
    contents.skip(plan.start.0);
    Ok((formats::text_cutter(contents, &plan), plan))
}

/// What makes the plan for a binary format from its first records.
fn planner(base: Plan, options: &ReadOptions) -> impl Fn(&Sample) -> Result<Plan> {
    let base = Plan { encoding: "binary", ..base };
    move |sample| Trial::best_size(&base, |plan| Trial::of_sample(sample, plan))?.conclude(options)
}
