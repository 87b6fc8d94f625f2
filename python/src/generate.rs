//! Making puzzles.

use std::ops::ControlFlow;
use std::time::Instant;

use ninefold::{Constraints, Difficulty, Generated, Generator};
use pyo3::prelude::*;

use crate::jobs::write_ratings;
use crate::pool::{self, Stop};
use crate::table::{Lexicon, Share, Table};
use crate::{parse, value_error};

/// What the puzzles must be like. A range may lack either end.
#[derive(FromPyObject)]
pub struct Recipe {
    seed: u64,
    level: Option<String>,
    rating: Option<(Option<String>, Option<String>)>,
    clues: Option<(Option<usize>, Option<usize>)>,
    requires: Vec<String>,
    symmetry: String,
    minimal: bool,
}

/// When to stop. Times are in seconds, and may be infinite.
#[derive(FromPyObject)]
pub struct Limits {
    wanted: usize,
    attempts: (u64, u64),
    timeout: f64,
    patience: f64,
}

/// Asks `allocate` for a table with a row for each puzzle, and returns it with its lexicon.
#[pyfunction]
pub fn generate<'py>(
    recipe: Recipe,
    limits: Limits,
    rated: bool,
    threads: usize,
    allocate: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyAny>, Vec<String>)> {
    let py = allocate.py();
    let generator = Generator::new(&recipe.constraints()?, recipe.seed).map_err(value_error)?;
    let found = pool::run(py, threads, |stop| collect(&generator.rated(rated), &limits, stop))?;

    let result = allocate.call1((found.len(),))?;
    let (mut table, lexicon) = (result.extract::<Table>()?, Lexicon::default());
    py.detach(|| write(&found, &mut table.share(found.len(), &lexicon)));
    Ok((result, lexicon.into_texts()))
}

impl Recipe {
    fn constraints(&self) -> PyResult<Constraints> {
        let mut wanted = Constraints::new().symmetry(parse(&self.symmetry)?).minimal(self.minimal);
        for technique in &self.requires {
            wanted = wanted.requires(parse(technique)?);
        }
        if let Some(level) = &self.level {
            wanted = wanted.level(parse(level)?);
        }
        if let Some((low, high)) = &self.rating {
            let end = |text: &Option<String>, open| text.as_deref().map_or(Ok(open), parse);
            wanted = wanted.rating(end(low, Difficulty::MIN)?..=end(high, Difficulty::MAX)?);
        }
        if let Some((fewest, most)) = self.clues {
            wanted = wanted.clues(fewest.unwrap_or(0)..=most.unwrap_or(81));
        }
        Ok(wanted)
    }
}

fn collect(generator: &Generator, limits: &Limits, stop: &Stop) -> Vec<Generated> {
    let start = Instant::now();
    let (mut found, mut last_find) = (Vec::new(), start);
    generator.stream(limits.attempts.0..limits.attempts.1, |progress| {
        found.extend(progress.puzzles.iter().take(limits.wanted - found.len()).cloned());
        if !progress.puzzles.is_empty() {
            last_find = Instant::now();
        }
        let goes_on = found.len() < limits.wanted
            && start.elapsed().as_secs_f64() < limits.timeout
            && last_find.elapsed().as_secs_f64() < limits.patience
            && !stop.is_set();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    found
}

fn write(found: &[Generated], share: &mut Share) {
    share.flag("malformed", &[]);
    share.grids("puzzle", &[], |index| Some(&found[index].puzzle));
    share.grids("solution", &[], |index| Some(&found[index].solution));
    share.integers("clues", &[], |index| found[index].puzzle.clue_count() as u64);
    share.integers("attempt", &[], |index| found[index].attempt);
    write_ratings(share, &[], |index| found[index].rating.as_ref());
}
