//! Making puzzles.

use std::sync::atomic::Ordering;
use std::time::Duration;

use ninefold::internal::ops::generate::{AnyGenerator, Generate};
use ninefold::internal::rows::Selection;
use ninefold::{Constraints, Difficulty, Generator, Symmetry, Techniques, VariantGenerator};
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
    level: Option<String>,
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
        generator: recipe.generator()?,
        count: limits.wanted,
        attempts: limits.attempts.0..limits.attempts.1,
        timeout: limits.timeout.map(time),
        patience: limits.patience.map(time),
    };
    let (schema, variety) = generate.generator.columns();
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
    fn generator(&self) -> PyResult<AnyGenerator> {
        let (stated, symmetry) = (self.variant.options()?, parse(&self.symmetry)?);
        let wanted = |generator: VariantGenerator| {
            let clues =
                self.clues.map(|(fewest, most)| fewest.unwrap_or(0)..=most.unwrap_or(usize::MAX));
            clues
                .into_iter()
                .fold(generator.minimal(self.minimal).symmetry(symmetry), VariantGenerator::clues)
        };
        let is_rated = self.level.is_some()
            || self.rating.is_some()
            || self.techniques.is_some()
            || !self.requires.is_empty();
        match AnyGenerator::of_variant(&stated, [self.jigsaw, self.killer], self.seed, wanted)
            .map_err(value_error)?
        {
            Some(_) if is_rated => {
                Err(value_error("only classic 9x9 puzzles have a level, a rating or techniques"))
            }
            Some(generator) => Ok(generator),
            None => {
                let generator =
                    Generator::new(&self.constraints()?, self.seed).map_err(value_error)?;
                Ok(AnyGenerator::Classic(generator.into()))
            }
        }
    }

    fn constraints(&self) -> PyResult<Constraints> {
        let mut wanted = match (self.level.as_deref().map(parse).transpose()?, self.newspaper) {
            (Some(level), true) => Constraints::newspaper(level),
            (Some(level), false) => Constraints::new().level(level),
            (None, true) => return Err(value_error("newspaper needs a level")),
            (None, false) => Constraints::new(),
        };
        wanted = match parse(&self.symmetry)? {
            Symmetry::None => wanted.minimal(self.minimal),
            symmetry => wanted.minimal(self.minimal).symmetry(symmetry),
        };
        for name in &self.requires {
            wanted = parse::<Techniques>(name)?.iter().fold(wanted, Constraints::requires);
        }
        if let Some(list) = &self.techniques {
            wanted = wanted.techniques(parse(list)?);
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
