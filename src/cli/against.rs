//! `--by` and `--against`, which `validate` and `dedupe` share.

use std::ffi::{OsStr, OsString};

use anyhow::bail;
use clap::ArgMatches;

use super::options::{Options, one_of, sources};
use super::session::Session;
use super::summary::Summary;
use crate::audit::Equivalence;
use crate::ops::matching::{self, Matcher};
use crate::output::{Printable, counted};
use crate::pipeline::{Inputs, Tally, Totals};
use crate::solver::Status;

#[derive(clap::Args)]
pub struct MatchOptions {
    /// When two puzzles count as the same [default: symmetry]
    ///
    /// With `exact`, they have the same clues in the same cells. With `symmetry`, one is a disguise
    /// of the other: a copy with its rows and columns moved and its digits relabelled. With
    /// `solution`, their solutions are disguises of each other.
    #[arg(long, value_parser = one_of(Equivalence::VARIANTS, Equivalence::name))]
    pub by: Option<Equivalence>,

    /// Look for each puzzle in this file too, such as a training set; may be repeated
    ///
    /// It may also be a folder, or a pattern in quotes. A puzzle that is found there is called a
    /// leak. Put the inputs before this option.
    #[arg(long, value_name = "FILE")]
    pub against: Vec<OsString>,
}

impl MatchOptions {
    /// A matcher that has read the files of `--against`, and a summary that says what they held.
    pub fn read(
        &self,
        duplicates: bool,
        options: &Options,
        session: &mut Session,
    ) -> anyhow::Result<(Matcher, Summary)> {
        let matcher = Matcher::new(self.by.unwrap_or_default(), duplicates);
        if self.against.is_empty() {
            return Ok((matcher, Summary::default()));
        }
        let sources = sources(&self.against)?;
        session.files.will_read(&sources)?;
        // A mistyped name shows before any file has been read through.
        let readings = sources.iter().map(|source| matching::reading_of(source, options.reading()));
        let readings: Vec<_> = readings.collect::<Result<_, _>>()?;
        let mut tally = Tally::default();
        for (source, reading) in sources.into_iter().zip(readings) {
            tally.absorb(session.scan(&matcher, Inputs::open(vec![source], reading)?)?);
        }
        let (records, malformed) = (tally.records, tally.with_status(Status::Malformed));
        let mut line = format!("compared with {}", counted(records - malformed, "puzzle"));
        if malformed > 0 {
            line += &format!(", but not with {}", counted(malformed, "malformed record"));
        }
        let summary = Summary::default().field("against_puzzles", records).line(line);
        Ok((matcher, summary.field("against_malformed", malformed)))
    }
}

/// Of a pattern that the shell has expanded, `--against` gets only the first file. The others would
/// become inputs, so no input may stand straight after it.
pub fn check_expansion(arguments: &ArgMatches) -> anyhow::Result<()> {
    let placed = |id| -> Vec<(usize, &OsStr)> {
        let Ok(Some(values)) = arguments.try_get_raw(id) else { return Vec::new() };
        arguments.indices_of(id).into_iter().flatten().zip(values).collect()
    };
    let inputs = placed("inputs");
    for (place, file) in placed("against") {
        if let Some(&(_, next)) = inputs.iter().find(|&&(at, _)| at == place + 1) {
            let (file, next) = (quoted(file), quoted(next));
            bail!(
                "--against takes one file, and {next} stands straight after it\n  \
                 to compare with it too, put the pattern in quotes, or write: \
                 --against {file} --against {next}\n  \
                 if it is an input, put it first: {next} --against {file}"
            );
        }
    }
    Ok(())
}

/// A name that can be pasted into a shell.
fn quoted(name: &OsStr) -> String {
    let name = Printable(name.display()).to_string();
    match name.chars().all(|symbol| symbol.is_alphanumeric() || "/._-+,:@".contains(symbol)) {
        true => name,
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}
