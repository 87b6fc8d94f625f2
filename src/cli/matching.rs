//! Finding the earlier record that a puzzle repeats, in the input or in other files.

use std::ffi::{OsStr, OsString};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::{mem, slice};

use crate::input::{self, Chunker, ReadError, ReadErrorKind, Records, Source};
use crate::internal::output::{Column, columns};
use crate::internal::{Key, KeyMap};
use crate::pipeline::{Batch, Job, Solving, Totals};
use crate::{Equivalence, Goal, Outcome, Solver};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{InputOptions, Session, Summary, counted, grouped};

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
    PossibleValuesParser::new(["symmetry", "exact", "solution"]).map(|name| match name.as_str() {
        "exact" => Equivalence::Exact,
        "solution" => Equivalence::Solution,
        _ => Equivalence::Symmetry,
    })
}

/// The puzzles of `--against`, and those of the input so far.
pub struct Matcher {
    by: Equivalence,
    files: Files,
    against: Option<Reference>,
    seen: Option<Mutex<KeyMap<Origin>>>,
}

struct Reference {
    puzzles: KeyMap<Origin>,
    records: u64,
    malformed: u64,
}

/// For each puzzle of a batch, the first record that it matches.
#[derive(Default)]
pub struct Matches {
    in_input: Vec<Option<Origin>>,
    in_against: Vec<Option<Origin>>,
}

impl Matches {
    pub fn duplicate(&self, index: usize) -> Option<Origin> {
        *self.in_input.get(index)?
    }

    pub fn leak(&self, index: usize) -> Option<Origin> {
        *self.in_against.get(index)?
    }
}

impl Matcher {
    /// Reads the files of `--against`. The input is remembered only to find `duplicates` in it.
    pub fn new<C: Column>(
        options: &MatchOptions,
        duplicates: bool,
        input: &InputOptions,
        session: &mut Session<C>,
    ) -> anyhow::Result<Self> {
        let (by, files) = (options.by.unwrap_or_default(), Files::default());
        let mut matcher = Self { by, files, against: None, seen: Some(Mutex::default()) };
        // A mistyped name shows before any file has been read through.
        let readings = options.against.iter().map(|file| reading_of(file, input));
        let readings: Vec<_> = readings.collect::<Result<_, _>>()?;
        let mut counts = (0, 0);
        for (file, reading) in options.against.iter().zip(readings) {
            let job = Remember { matcher: &matcher, solver: session.solver() };
            counts.merge(session.scan(slice::from_ref(file), reading, &job)?);
        }
        let remembered = mem::replace(&mut matcher.seen, duplicates.then(Mutex::default));
        matcher.against = remembered.filter(|_| !options.against.is_empty()).map(|puzzles| {
            let puzzles = puzzles.into_inner().unwrap_or_else(PoisonError::into_inner);
            Reference { puzzles, records: counts.0, malformed: counts.1 }
        });
        Ok(matcher)
    }

    /// [`Matcher::find`], for a job that does not solve anyway.
    pub fn solve_and_find<J: Job>(
        &self,
        worker: &mut Solving,
        records: &Records,
        batch: &mut Batch<'_, J>,
    ) -> Matches {
        let outcomes = match self.by {
            Equivalence::Solution => worker.solve(records, Goal::Uniqueness),
            _ => &[],
        };
        self.find(records, outcomes, batch)
    }

    /// Looks up the puzzles of a batch, and remembers them for later batches.
    pub fn find<J: Job>(
        &self,
        records: &Records,
        outcomes: &[Outcome],
        batch: &mut Batch<'_, J>,
    ) -> Matches {
        if self.against.is_none() && self.seen.is_none() {
            return Matches::default();
        }
        let keys = match &records.candidates()[..] {
            [] => Key::of_all(records.puzzles(), self.by, outcomes),
            marks => Key::of_all(marks, self.by, outcomes),
        };
        let in_against = self.against.as_ref().map(|against| against.puzzles.get_all(&keys));
        let in_input = self.seen.as_ref().map(|seen| {
            let name = batch.file();
            batch.in_order(|| {
                let file = self.files.number(name);
                let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
                seen.insert_all(&keys, |index| Origin::new(file, records.lines()[index]))
            })
        });
        Matches {
            in_input: in_input.unwrap_or_default(),
            in_against: in_against.unwrap_or_default(),
        }
    }

    /// `same as line 7 of train.csv`, without the name if that is the `current` input's.
    pub fn describe(&self, origin: Origin, current: &Arc<str>) -> String {
        let what = if self.by == Equivalence::Solution { "same solution" } else { "same" };
        match self.files.name(origin.file()) {
            name if Arc::ptr_eq(&name, current) => format!("{what} as line {}", origin.line()),
            name => format!("{what} as line {} of {name}", origin.line()),
        }
    }

    /// Adds what was read of `--against`.
    pub fn summarise(&self, summary: Summary) -> Summary {
        let Some(Reference { records, malformed, .. }) = self.against else { return summary };
        let mut line = format!("compared with {}", counted(records - malformed, "puzzle"));
        if malformed > 0 {
            line += &format!(", but not with {} malformed", grouped(malformed));
        }
        summary.field("against_puzzles", records).field("against_malformed", malformed).line(line)
    }
}

/// A file of `--against` is read like the input, unless it lacks the column that was named.
fn reading_of(file: &OsStr, input: &InputOptions) -> Result<input::Options, ReadError> {
    let like_input = input::Options { solution_column: None, ..input.reading() };
    let opened = match Source::from_argument(file) {
        // A pipe can be read only once.
        Source::Path(path) if path.is_file() || !path.exists() => {
            Chunker::open(Source::Path(path), &like_input)
        }
        _ => return Ok(like_input),
    };
    match opened {
        Ok(_) => Ok(like_input),
        Err(error) if error.kind() == ReadErrorKind::Column => {
            Ok(input::Options { puzzle_column: None, ..like_input })
        }
        Err(error) => Err(error),
    }
}

/// Where a record is: 24 bits for the input and 40 for the line. Unaligned, to pad no entry.
#[derive(Clone, Copy)]
pub struct Origin([u8; 8]);

impl Origin {
    fn new(file: usize, line: u64) -> Self {
        Self(((file as u64) << 40 | line).to_ne_bytes())
    }

    fn file(self) -> usize {
        (u64::from_ne_bytes(self.0) >> 40) as usize
    }

    fn line(self) -> u64 {
        u64::from_ne_bytes(self.0) & ((1 << 40) - 1)
    }
}

/// The names of the inputs, in the order in which they are read.
#[derive(Default)]
struct Files(RwLock<Vec<Arc<str>>>);

impl Files {
    fn number(&self, name: &Arc<str>) -> usize {
        let mut names = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if !names.last().is_some_and(|last| Arc::ptr_eq(last, name)) {
            names.push(Arc::clone(name));
        }
        names.len() - 1
    }

    fn name(&self, number: usize) -> Arc<str> {
        Arc::clone(&self.0.read().unwrap_or_else(PoisonError::into_inner)[number])
    }
}

columns! {
    enum NoColumn {}
    default = [];
    board = Puzzle;
    formats = [Line];
}

/// Puts every puzzle into a matcher.
struct Remember<'a> {
    matcher: &'a Matcher,
    solver: Solver,
}

impl Job for Remember<'_> {
    type Column = NoColumn;
    type Worker = Solving;
    /// The records, and the malformed among them.
    type Totals = (u64, u64);

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        self.matcher.solve_and_find(worker, records, batch);
        batch.totals = (records.len() as u64, records.malformed().len() as u64);
    }
}
