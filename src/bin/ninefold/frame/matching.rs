//! Finding the earlier record that a puzzle repeats, in the input or in other files.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::internal::input::Records;
use ninefold::internal::output::{Column, columns};
use ninefold::internal::pipeline::{Batch, Job, Solving};
use ninefold::internal::{Key, KeyMap};
use ninefold::{Equivalence, Goal, Outcome, Solver};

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
        let mut matcher = Self {
            by: options.by.unwrap_or_default(),
            files: Files::default(),
            against: None,
            seen: None,
        };
        if !options.against.is_empty() {
            matcher.seen = Some(Mutex::default());
            let job = Remember { matcher: &matcher, solver: session.solver() };
            let (records, malformed) = session.scan(&options.against, input.reading(), &job)?;
            let puzzles = matcher.seen.take().unwrap_or_default().into_inner();
            let puzzles = puzzles.unwrap_or_else(PoisonError::into_inner);
            matcher.against = Some(Reference { puzzles, records, malformed });
        }
        matcher.seen = duplicates.then(Mutex::default);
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
        let keys = match records.candidates() {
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
