//! Making puzzles.

use std::sync::atomic::Ordering;
use std::time::Duration;

use ninefold::internal::ops::generate::Generate;
use ninefold::internal::ops::recipe;
use ninefold::internal::rows::Selection;
use ninefold::{Backend, Difficulty, Symmetry};
use pyo3::prelude::*;

use crate::arguments::{parse, value_error};
use crate::columns::{Columns, Wanted};
use crate::gather::Gathered;
use crate::pool::{self, Threads};
use crate::variant::Stated;

/// What the puzzles must be like. A range may lack either end.
#[derive(FromPyObject)]
pub struct Recipe {
    seed: u64,
    levels: Vec<String>,
    rating: Option<(Option<String>, Option<String>)>,
    clues: Option<(Option<usize>, Option<usize>)>,
    requires: Vec<String>,
    symmetry: String,
    minimal: bool,
    techniques: Option<String>,
    newspaper: bool,
    variant: Stated,
    jigsaw: bool,
    killer: bool,
    markings: Vec<String>,
}

/// When to stop. Times are in seconds, and may be infinite.
#[derive(FromPyObject)]
pub struct Limits {
    wanted: Option<u64>,
    attempts: (u64, u64),
    timeout: Option<f64>,
    patience: Option<f64>,
}

/// Returns the puzzles, and how many they are.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    recipe: Recipe,
    limits: Limits,
    wanted: Wanted,
    threads: Option<usize>,
) -> PyResult<(Columns<'py>, u64)> {
    let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let generate = Generate {
        generators: recipe.read()?.generators().map_err(value_error)?,
        count: limits.wanted,
        attempts: limits.attempts.0..limits.attempts.1,
        timeout: limits.timeout.map(time),
        patience: limits.patience.map(time),
    };
    let (schema, variety) = generate.generators[0].columns();
    let chosen = wanted.choose(&schema, Selection { variety, ..Selection::default() }, &[])?;
    let mut table = Gathered::new(&schema, chosen);
    let made = pool::run(py, Threads::all(threads), |watch| {
        generate.run(&table.writer.clone(), |page, so_far| {
            table.add(page);
            watch.done.store(so_far.found, Ordering::Relaxed);
            !watch.stop.load(Ordering::Relaxed)
        })
    })?;
    Ok((wanted.convert(py, table, variety)?, made.found))
}

impl Recipe {
    fn read(&self) -> PyResult<recipe::Recipe> {
        let end = |text: &Option<String>, open| text.as_deref().map_or(Ok(open), parse);
        let rating = |(low, high): &_| {
            PyResult::Ok(end(low, Difficulty::MIN)?..=end(high, Difficulty::MAX)?)
        };
        Ok(recipe::Recipe {
            seed: self.seed,
            levels: self.levels.iter().map(|it| parse(it)).collect::<PyResult<_>>()?,
            newspaper: self.newspaper,
            rating: self.rating.as_ref().map(rating).transpose()?,
            clues: self
                .clues
                .map(|(fewest, most)| fewest.unwrap_or(0)..=most.unwrap_or(usize::MAX)),
            requires: self.requires.iter().map(|it| parse(it)).collect::<PyResult<_>>()?,
            techniques: self.techniques.as_deref().map(parse).transpose()?,
            symmetry: Some(parse(&self.symmetry)?).filter(|&it| it != Symmetry::None),
            minimal: self.minimal,
            stated: self.variant.options()?,
            jigsaw: self.jigsaw,
            killer: self.killer,
            markings: self.markings.iter().map(|it| parse(it)).collect::<PyResult<_>>()?,
            backend: Backend::best(),
        })
    }
}
