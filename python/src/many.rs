//! The batch functions: each makes an operation of its arguments.

use std::path::PathBuf;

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
use ninefold::internal::ops::split_counts::Census;
use ninefold::internal::ops::validate::Validate;
use ninefold::internal::output::counted;
use ninefold::internal::pipeline::{InMemory, Inputs};
use ninefold::internal::rows::Column;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::parse;
use crate::boards::Piece;
use crate::call::{Call, Rows};
use crate::columns::Columns;
use crate::gather::{Gathered, read_error, run_error};
use crate::given::{Given, Parts};
use crate::pool::Threads;
use crate::{files, single};

/// How many puzzles are worth a thread.
const SOLVING: usize = 256;
const COMPARING: usize = 128;
const DIGGING: usize = 16;

/// A thread for each puzzle. If even one can take long, it goes to a pool, which answers Ctrl-C.
fn reasoning(can_be_long: bool) -> impl Fn(usize, Option<usize>) -> Threads {
    move |puzzles, asked| match Threads::one_for(1)(puzzles, asked) {
        Threads::Caller if can_be_long => Threads::Pool(1),
        threads => threads,
    }
}

type Answer<'py> = PyResult<Columns<'py>>;

#[pyfunction]
pub fn solve_many<'py>(py: Python<'py>, call: Call<'py>, first: bool) -> Answer<'py> {
    call.run(py, &Solve { first }, Rows::About, Threads::one_for(SOLVING))
}

#[pyfunction]
pub fn rate_many<'py>(py: Python<'py>, call: Call<'py>, nested: bool) -> Answer<'py> {
    let can_be_long =
        nested || [Column::TrialDepth, Column::Backdoor].iter().any(|&it| call.wanted.names(it));
    call.run(py, &Rate { nested, ..Rate::default() }, Rows::About, reasoning(can_be_long))
}

#[pyfunction]
pub fn canonical_many<'py>(py: Python<'py>, call: Call<'py>) -> Answer<'py> {
    call.run(py, &Canon, Rows::About, Threads::one_for(COMPARING))
}

#[pyfunction]
pub fn key_many<'py>(py: Python<'py>, call: Call<'py>, by: &str) -> Answer<'py> {
    let operation = SpellKeys(Matcher::new(parse(by)?, false));
    let keys = call.run(py, &operation, Rows::About, Threads::one_for(COMPARING))?;
    check_compared(&operation.0, "puzzles").map(|()| keys)
}

/// One puzzle can keep all threads busy, here and in `enumerate_many`.
#[pyfunction]
pub fn count_many<'py>(py: Python<'py>, call: Call<'py>, limit: u64) -> Answer<'py> {
    let operation = CountSolutions { limit: Limit(limit), wants_totals: false };
    call.run(py, &operation, Rows::About, |_, asked| Threads::all(asked))
}

#[pyfunction]
pub fn enumerate_many<'py>(py: Python<'py>, call: Call<'py>, limit: u64) -> Answer<'py> {
    call.run(py, &Enumerate(Limit(limit)), Rows::Copies, |_, asked| Threads::all(asked))
}

#[pyfunction]
pub fn score_many<'py>(py: Python<'py>, call: Call<'py>, extract: &str) -> Answer<'py> {
    let operation = GradePredictions { extract: parse(extract)?, ..GradePredictions::default() };
    let rows_a_thread = if call.wanted.names(Column::Level) { DIGGING } else { SOLVING };
    call.run(py, &operation, Rows::About, Threads::one_for(rows_a_thread))
}

#[pyfunction]
pub fn validate_many<'py>(
    py: Python<'py>,
    call: Call<'py>,
    minimal: bool,
    symmetry: &str,
    matching: Matching<'py>,
) -> Answer<'py> {
    let (symmetry, matcher) = (parse(symmetry)?, matching.read(py, &call)?);
    let threads = Threads::one_for(if minimal { DIGGING } else { COMPARING });
    call.run(py, &Validate { all: true, minimal, symmetry, matcher }, Rows::About, threads)
}

#[pyfunction]
pub fn dedupe<'py>(py: Python<'py>, call: Call<'py>, matching: Matching<'py>) -> Answer<'py> {
    let operation = Dedupe::new(matching.read(py, &call)?);
    let kept = call.run(py, &operation, Rows::Copies, Threads::one_for(COMPARING))?;
    check_compared(&operation.matcher, "puzzles")?;
    match operation.better_copy.get() {
        None => Ok(kept),
        Some(line) => Err(PyValueError::new_err(format!(
            "line {line} would be dropped for an earlier copy whose solution is wrong; \
             validate_many(..., duplicates=True) passes the first good copy instead"
        ))),
    }
}

#[pyfunction]
pub fn shuffle<'py>(py: Python<'py>, call: Call<'py>, seed: u64, copies: u64) -> Answer<'py> {
    let copying = |puzzles: usize, asked| {
        Threads::one_for(4096)(puzzles.saturating_mul(copies as usize), asked)
    };
    call.run(py, &Shuffle { seed, copies }, Rows::Copies, copying)
}

#[pyfunction]
pub fn split<'py>(
    py: Python<'py>,
    call: Call<'py>,
    into: Vec<(String, String)>,
    seed: u64,
    by: &str,
) -> Answer<'py> {
    let operation = Split::new(into, seed, parse(by)?).map_err(PyValueError::new_err)?;
    if let Some(census) = Census::of(&operation) {
        call.run(py, &census, Rows::About, Threads::one_for(COMPARING))?;
        census.settle().map_err(PyValueError::new_err)?;
    }
    let parts = call.run(py, &operation, Rows::About, Threads::one_for(COMPARING))?;
    check_compared(&operation.matcher, "puzzles").map(|()| parts)
}

/// Refuses a result that may have missed a copy, since its rows have no place to say so.
fn check_compared(matcher: &Matcher, argument: &str) -> PyResult<()> {
    let Some((line, cause)) = matcher.failure.get() else { return Ok(()) };
    let mend = "drop it, or pass by=\"exact\"";
    Err(PyValueError::new_err(format!("line {line} of `{argument}` is {cause}; {mend}")))
}

#[pyfunction]
pub fn repair<'py>(py: Python<'py>, call: Call<'py>) -> Answer<'py> {
    call.run(py, &Repair, Rows::Instead, Threads::one_for(DIGGING))
}

#[pyfunction]
pub fn minimize<'py>(py: Python<'py>, call: Call<'py>, seed: u64, symmetry: &str) -> Answer<'py> {
    let operation = Minimize { seed, symmetry: parse(symmetry)? };
    call.run(py, &operation, Rows::Instead, Threads::one_for(DIGGING))
}

#[pyfunction]
pub fn hint_many<'py>(
    py: Python<'py>,
    call: Call<'py>,
    player: PlayerOptions,
    to_placement: bool,
    reveal: &str,
) -> Answer<'py> {
    let reach = if to_placement { WhichSteps::ToPlacement } else { WhichSteps::Simplest };
    let operation = Hint { player: player.read()?, reach, reveal: parse(reveal)?, figures: None };
    call.run(py, &operation, Rows::About, reasoning(operation.player.nested))
}

#[pyfunction]
pub fn explain_many<'py>(py: Python<'py>, call: Call<'py>, player: PlayerOptions) -> Answer<'py> {
    let operation = ListMoves(player.read()?);
    call.run(py, &operation, Rows::Copies, reasoning(operation.0.nested))
}

#[pyfunction]
pub fn explain<'py>(py: Python<'py>, call: Call<'py>, player: PlayerOptions) -> Answer<'py> {
    let operation = Explain { player: player.read()?, boards: false };
    call.run(py, &operation, Rows::About, reasoning(operation.player.nested))
}

/// The digits, the notes, the techniques, the language, and whether chains may nest.
#[derive(FromPyObject)]
pub struct PlayerOptions(Option<String>, Option<String>, String, String, bool);

impl PlayerOptions {
    fn read(&self) -> PyResult<Player> {
        let played = self.0.as_ref().map(|text| parse_played(text.as_bytes()));
        let notes = self.1.as_ref().map(|text| parse_notes(text.as_bytes()));
        let progress = PlayerMarks {
            played: played.transpose().map_err(single::malformed)?,
            notes: notes
                .transpose()
                .map_err(|error| single::malformed(format!("notes: {error}")))?,
        };
        Ok(Player {
            progress,
            techniques: parse(&self.2)?,
            language: parse(&self.3)?,
            nested: self.4,
        })
    }
}

/// What counts as the same, and where to look for it.
#[derive(FromPyObject)]
pub struct Matching<'py> {
    by: String,
    duplicates: bool,
    against_files: Vec<PathBuf>,
    against_puzzles: Vec<Piece<'py>>,
    against_parts: Parts<'py>,
}

impl Matching<'_> {
    fn read(&self, py: Python<'_>, call: &Call) -> PyResult<Matcher> {
        let (threads, options) =
            (call.threads, ReadOptions { solutions: false, ..call.options()? });
        let matcher = Matcher::new(parse(&self.by)?, self.duplicates);
        let learnt = if self.against_files.is_empty() {
            let given =
                Given::new([&self.against_puzzles, &[], &[]], &self.against_parts, &options)?;
            let (fill, count) =
                (|rows, records: &mut _| given.fill(rows, 0, records), given.puzzles.rows);
            let feed = &mut InMemory::new("against".into(), count, &fill);
            Gathered::run(
                py,
                &matcher,
                Vec::new(),
                feed,
                Threads::one_for(COMPARING)(count, threads),
                None,
            )?
        } else {
            let sources = files::sources(&self.against_files)?;
            let options = ReadOptions { no_mmap: true, ..options };
            let feed = &mut py.detach(|| Inputs::open(sources, options)).map_err(read_error)?;
            Gathered::run(py, &matcher, Vec::new(), feed, Threads::all(threads), None)?
        };
        let learnt = learnt.map_err(run_error)?;
        check_compared(&matcher, "against")?;
        if let Some(first) = learnt.first_diagnostic {
            let rows = counted(learnt.malformed, "malformed row");
            return Err(PyValueError::new_err(format!(
                "`against` has {rows}, so a leak cannot be ruled out ({first}); \
                 mend or drop such rows, and give a list of files as pathlib.Path objects"
            )));
        }
        Ok(matcher)
    }
}
