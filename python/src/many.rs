//! The batch functions: each makes an operation of its arguments.

use std::path::PathBuf;

use ninefold::Status;
use ninefold::internal::input::ReadOptions;
use ninefold::internal::ops::canon::Canon;
use ninefold::internal::ops::count::{CountSolutions, Limit};
use ninefold::internal::ops::dedupe::Dedupe;
use ninefold::internal::ops::enumerate::Enumerate;
use ninefold::internal::ops::explain::Explain;
use ninefold::internal::ops::hint::{Hint, WhichSteps};
use ninefold::internal::ops::keys::SpellKeys;
use ninefold::internal::ops::matching::Matcher;
use ninefold::internal::ops::minimize::Minimize;
use ninefold::internal::ops::moves::ListMoves;
use ninefold::internal::ops::play::Player;
use ninefold::internal::ops::progress::{PlayerMarks, parse_notes, parse_played};
use ninefold::internal::ops::rate::Rate;
use ninefold::internal::ops::repair::Repair;
use ninefold::internal::ops::score::GradePredictions;
use ninefold::internal::ops::shuffle::Shuffle;
use ninefold::internal::ops::solve::Solve;
use ninefold::internal::ops::split::Split;
use ninefold::internal::ops::split_counts::SplitPlanner;
use ninefold::internal::ops::validate::Validate;
use ninefold::internal::output::counted;
use ninefold::internal::pipeline::{InMemory, Inputs, Operation};
use ninefold::internal::rows::Column;
use pyo3::prelude::*;

use crate::call::RowsPerPuzzle::{self, AnyNumber, One, OneChanged};
use crate::call::{CallResult, PyCall};
use crate::errors::{parse, puzzle_error, read_error, run_error, value_error};
use crate::files;
use crate::gather::Gathered;
use crate::pool::Threads;
use crate::table::{PyTable, TableReader};

// How many puzzles are worth a thread, for each kind of work.
const COPYING: usize = 4096;
const SOLVING: usize = 256;
const COMPARING: usize = 128;
const MINIMIZING: usize = 16;

/// A thread for each puzzle. If even one can take long, it goes to a pool, which answers Ctrl-C.
fn threads_for_reasoning(call: &PyCall, can_be_long: bool) -> Threads {
    match call.one_thread_for(1) {
        Threads::Caller if can_be_long => Threads::Pool(1),
        threads => threads,
    }
}

#[pyfunction]
pub fn solve_many(call: PyCall<'_>, first: bool) -> CallResult<'_> {
    call.run(&Solve { first }, One, call.one_thread_for(SOLVING))
}

#[pyfunction]
pub fn rate_many(call: PyCall<'_>, nested: bool) -> CallResult<'_> {
    let searches = call.output.names(Column::TrialDepth) || call.output.names(Column::Backdoor);
    let threads = threads_for_reasoning(&call, nested || searches);
    call.run(&Rate { nested, ..Rate::default() }, One, threads)
}

#[pyfunction]
pub fn canonical_many(call: PyCall<'_>) -> CallResult<'_> {
    call.run(&Canon, One, call.one_thread_for(COMPARING))
}

#[pyfunction]
pub fn key_many<'py>(call: PyCall<'py>, by: &str) -> CallResult<'py> {
    let operation = SpellKeys(Matcher::new(parse(by)?, false));
    let keys = call.run(&operation, One, call.one_thread_for(COMPARING))?;
    check_compared(&operation.0, "puzzles").map(|()| keys)
}

/// One puzzle can keep all threads busy, here and in `enumerate_many`.
#[pyfunction]
pub fn count_many(call: PyCall<'_>, limit: u64) -> CallResult<'_> {
    let operation = CountSolutions { limit: Limit(limit), wants_totals: false };
    call.run(&operation, One, Threads::all(call.threads))
}

#[pyfunction]
pub fn enumerate_many(call: PyCall<'_>, limit: u64) -> CallResult<'_> {
    call.run(&Enumerate(Limit(limit)), AnyNumber, Threads::all(call.threads))
}

#[pyfunction]
pub fn score_many<'py>(call: PyCall<'py>, extract: &str) -> CallResult<'py> {
    let operation = GradePredictions { extract: parse(extract)?, ..GradePredictions::default() };
    let puzzles = if call.output.names(Column::Level) { MINIMIZING } else { SOLVING };
    call.run(&operation, One, call.one_thread_for(puzzles))
}

#[pyfunction]
pub fn validate_many<'py>(
    call: PyCall<'py>,
    minimal: bool,
    symmetry: &str,
    duplicates: bool,
    by: &str,
    against: Option<PyAgainst>,
) -> CallResult<'py> {
    let (symmetry, matcher) = (parse(symmetry)?, Matcher::new(parse(by)?, duplicates));
    against.map(|it| it.read_into(&matcher, &call)).transpose()?;
    let threads = call.one_thread_for(if minimal { MINIMIZING } else { COMPARING });
    call.run(&Validate { all: true, minimal, symmetry, matcher }, One, threads)
}

#[pyfunction]
pub fn dedupe<'py>(call: PyCall<'py>, by: &str, against: Option<PyAgainst>) -> CallResult<'py> {
    let operation = Dedupe::new(Matcher::new(parse(by)?, true));
    against.map(|it| it.read_into(&operation.matcher, &call)).transpose()?;
    let kept = call.run(&operation, AnyNumber, call.one_thread_for(COMPARING))?;
    check_compared(&operation.matcher, "puzzles")?;
    let Some(line) = operation.better_copy.get() else { return Ok(kept) };
    Err(value_error(format!(
        "line {line} would be dropped for an earlier copy whose solution is wrong; \
         to keep the good copy, take the rows that pass validate_many(..., duplicates=True)"
    )))
}

#[pyfunction]
pub fn shuffle(call: PyCall<'_>, seed: u64, copies: u64) -> CallResult<'_> {
    let useful = call.rows().saturating_mul(copies as usize).div_ceil(COPYING);
    call.run(&Shuffle { seed, copies }, AnyNumber, Threads::up_to(useful, call.threads))
}

#[pyfunction]
pub fn split<'py>(
    call: PyCall<'py>,
    into: Vec<(String, String)>,
    seed: u64,
    by: &str,
) -> CallResult<'py> {
    let operation = Split::new(into, seed, parse(by)?).map_err(value_error)?;
    if let Some(planner) = SplitPlanner::of(&operation) {
        call.run(&planner, One, call.one_thread_for(COMPARING))?;
        planner.settle().map_err(value_error)?;
    }
    let parts = call.run(&operation, One, call.one_thread_for(COMPARING))?;
    check_compared(&operation.matcher, "puzzles").map(|()| parts)
}

/// Refuses a result that may have missed a copy, since its rows have no place to say so.
fn check_compared(matcher: &Matcher, argument: &str) -> PyResult<()> {
    let Some((line, cause)) = matcher.failure.get() else { return Ok(()) };
    let mend = "drop it, or pass by=\"exact\"";
    Err(value_error(format!("line {line} of `{argument}` is {cause}; {mend}")))
}

#[pyfunction]
pub fn repair(call: PyCall<'_>) -> CallResult<'_> {
    call.run(&Repair, OneChanged, call.one_thread_for(MINIMIZING))
}

#[pyfunction]
pub fn minimize<'py>(call: PyCall<'py>, seed: u64, symmetry: &str) -> CallResult<'py> {
    let operation = Minimize { seed, symmetry: parse(symmetry)? };
    call.run(&operation, OneChanged, call.one_thread_for(MINIMIZING))
}

#[pyfunction]
pub fn hint_many<'py>(
    call: PyCall<'py>,
    player: PyPlayer,
    to_placement: bool,
    reveal: &str,
) -> CallResult<'py> {
    let reach = if to_placement { WhichSteps::ToPlacement } else { WhichSteps::Simplest };
    let operation = Hint { player: player.read()?, reach, reveal: parse(reveal)?, figures: None };
    player.run(&call, &operation, One)
}

#[pyfunction]
pub fn explain_many(call: PyCall<'_>, player: PyPlayer) -> CallResult<'_> {
    player.run(&call, &ListMoves(player.read()?), AnyNumber)
}

#[pyfunction]
pub fn explain(call: PyCall<'_>, player: PyPlayer) -> CallResult<'_> {
    player.run(&call, &Explain { player: player.read()?, boards: false }, One)
}

/// The options of hints and explanations.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PyPlayer {
    played: Option<String>,
    notes: Option<String>,
    techniques: String,
    lang: String,
    nested: bool,
}

impl PyPlayer {
    fn read(&self) -> PyResult<Player> {
        let played = self.played.as_ref().map(|text| parse_played(text.as_bytes())).transpose();
        let notes = self.notes.as_ref().map(|text| parse_notes(text.as_bytes())).transpose();
        let progress = PlayerMarks {
            played: played
                .map_err(|it| puzzle_error(Status::Malformed, format!("played: {it}")))?,
            notes: notes.map_err(|it| puzzle_error(Status::Malformed, format!("notes: {it}")))?,
        };
        let (techniques, language) = (parse(&self.techniques)?, parse(&self.lang)?);
        Ok(Player { progress, techniques, language, nested: self.nested })
    }

    /// Runs an operation that takes only classic puzzles.
    fn run<'py>(
        &self,
        call: &PyCall<'py>,
        operation: &impl Operation,
        rows: RowsPerPuzzle,
    ) -> CallResult<'py> {
        let options = ReadOptions { takes_variants: false, ..call.options()? };
        call.run_with(operation, rows, threads_for_reasoning(call, self.nested), options)
    }
}

/// The puzzles that those of a call must not repeat.
#[derive(FromPyObject)]
pub enum PyAgainst<'py> {
    Table(PyTable<'py>),
    Files(Vec<PathBuf>),
}

impl PyAgainst<'_> {
    fn read_into(&self, matcher: &Matcher, call: &PyCall) -> PyResult<()> {
        let (py, options) = (call.py, ReadOptions { solutions: false, ..call.options()? });
        let read = match self {
            Self::Table(table) => {
                let (reader, count) = (TableReader::new(table, options)?, table.puzzles.rows);
                let fill = |rows, records: &mut _| reader.fill(rows, 0, records);
                let feed = &mut InMemory::new("against".into(), count, &fill);
                let threads = Threads::up_to(count.div_ceil(COMPARING), call.threads);
                Gathered::run(py, matcher, Vec::new(), feed, threads, None)?
            }
            Self::Files(paths) => {
                let sources = files::sources(paths)?;
                let feed = &mut py.detach(|| Inputs::open(sources, options)).map_err(read_error)?;
                Gathered::run(py, matcher, Vec::new(), feed, Threads::all(call.threads), None)?
            }
        };
        let read = read.map_err(run_error)?;
        check_compared(matcher, "against")?;
        let Some(first) = read.first_diagnostic else { return Ok(()) };
        let rows = counted(read.malformed, "malformed row");
        Err(value_error(format!(
            "`against` has {rows}, so a leak cannot be ruled out ({first}); mend or drop such rows. \
             If you meant a list of files, give each as a pathlib.Path"
        )))
    }
}
