//! `--by` and `--against`, which `validate` and `dedupe` share.

use std::ffi::OsString;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::options::InputOptions;
use super::session::Session;
use super::summary::Summary;
use crate::audit::Equivalence;
use crate::input::Source;
use crate::ops::matching::{self, Matcher};
use crate::output::{counted, grouped};
use crate::pipeline::{Inputs, Tally, Totals};
use crate::solver::Status;

#[derive(clap::Args)]
pub struct MatchOptions {
    /// When two puzzles are the same: if one is a disguise of the other, only if they are equal,
    /// or if their solutions are disguises of each other [default: symmetry]
    #[arg(long, value_parser = equivalence_parser())]
    pub by: Option<Equivalence>,

    /// Look for each puzzle in this file, such as a training set; may be repeated
    #[arg(long, value_name = "FILE")]
    pub against: Vec<OsString>,
}

fn equivalence_parser() -> impl TypedValueParser<Value = Equivalence> {
    let names = PossibleValuesParser::new(Equivalence::VARIANTS.map(Equivalence::name));
    names.try_map(|name| name.parse::<Equivalence>())
}

impl MatchOptions {
    /// A matcher that has read the files of `--against`, and a summary that says what they held.
    pub fn read(
        &self,
        duplicates: bool,
        input: &InputOptions,
        session: &mut Session,
    ) -> anyhow::Result<(Matcher, Summary)> {
        let matcher = Matcher::new(self.by.unwrap_or_default(), duplicates);
        if self.against.is_empty() {
            return Ok((matcher, Summary::default()));
        }
        let sources: Vec<_> = self.against.iter().map(|it| Source::from_argument(it)).collect();
        session.files.will_read(&sources)?;
        // A mistyped name shows before any file has been read through.
        let readings = sources.iter().map(|source| matching::reading_of(source, input.reading()));
        let readings: Vec<_> = readings.collect::<Result<_, _>>()?;
        let mut tally = Tally::default();
        for (source, reading) in sources.into_iter().zip(readings) {
            tally.absorb(session.scan(&matcher, Inputs::open(vec![source], reading)?)?);
        }
        let (records, malformed) = (tally.records, tally.with_status(Status::Malformed));
        let mut line = format!("compared with {}", counted(records - malformed, "puzzle"));
        if malformed > 0 {
            line += &format!(", but not with {} malformed", grouped(malformed));
        }
        let summary = Summary::default().field("against_puzzles", records).line(line);
        Ok((matcher, summary.field("against_malformed", malformed)))
    }
}
