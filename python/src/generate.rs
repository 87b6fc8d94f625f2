//! Making puzzles.

use std::sync::atomic::Ordering;
use std::time::Duration;

use ninefold::internal::ops::generate::Generate;
use ninefold::internal::ops::recipe::Recipe;
use ninefold::internal::rows::Selection;
use ninefold::{Backend, Difficulty, Symmetry};
use pyo3::prelude::*;

use crate::columns::{PyColumns, PyOutput};
use crate::errors::{parse, value_error};
use crate::gather::Gathered;
use crate::options::PyVariant;
use crate::pool::{self, Threads};

/// What the puzzles must be like, and when to stop. A range may lack either end. Times are in
/// seconds, and may be infinite.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PyRecipe {
    seed: u64,
    level: Vec<String>,
    rating: Option<(Option<String>, Option<String>)>,
    clues: Option<(Option<usize>, Option<usize>)>,
    requires: Vec<String>,
    symmetry: String,
    minimal: bool,
    techniques: Option<String>,
    newspaper: bool,
    variant: PyVariant,
    jigsaw: bool,
    killer: bool,
    with_: Vec<String>,
    count: Option<u64>,
    attempts: (u64, u64),
    timeout: Option<f64>,
    patience: Option<f64>,
}

/// Returns the puzzles, and how many they are.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    recipe: PyRecipe,
    output: PyOutput,
    threads: Option<usize>,
) -> PyResult<(PyColumns<'py>, u64)> {
    let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let generate = Generate {
        generators: recipe.read()?.generators().map_err(value_error)?,
        count: recipe.count,
        attempts: recipe.attempts.0..recipe.attempts.1,
        timeout: recipe.timeout.map(time),
        patience: recipe.patience.map(time),
    };
    let (schema, variety) = generate.generators[0].columns();
    let chosen = output.choose(&schema, Selection { variety, ..Selection::default() }, &[])?;
    let mut table = Gathered::new(&schema, chosen);
    let made = pool::run(py, Threads::all(threads), |monitor| {
        generate.run(&table.writer.clone(), |page, so_far| {
            table.add(page);
            monitor.done.store(so_far.found, Ordering::Relaxed);
            !monitor.is_stopped()
        })
    })?;
    Ok((output.convert(py, table, variety)?, made.found))
}

impl PyRecipe {
    fn read(&self) -> PyResult<Recipe> {
        let end = |text: &Option<String>, open| text.as_deref().map_or(Ok(open), parse);
        let rating = |(low, high): &_| {
            PyResult::Ok(end(low, Difficulty::MIN)?..=end(high, Difficulty::MAX)?)
        };
        Ok(Recipe {
            seed: self.seed,
            levels: self.level.iter().map(|it| parse(it)).collect::<PyResult<_>>()?,
            newspaper: self.newspaper,
            rating: self.rating.as_ref().map(rating).transpose()?,
            clues: self.clues.map(|(low, high)| low.unwrap_or(0)..=high.unwrap_or(usize::MAX)),
            requires: self.requires.iter().map(|it| parse(it)).collect::<PyResult<_>>()?,
            techniques: self.techniques.as_deref().map(parse).transpose()?,
            symmetry: Some(parse(&self.symmetry)?).filter(|&it| it != Symmetry::None),
            minimal: self.minimal,
            stated: self.variant.options()?,
            jigsaw: self.jigsaw,
            killer: self.killer,
            markings: self.with_.iter().map(|it| parse(it)).collect::<PyResult<_>>()?,
            backend: Backend::best(),
        })
    }
}
