//! The options that say how puzzles are read.

use ninefold::internal::input::{ReadOptions, VariantOptions};
use pyo3::prelude::*;

use crate::errors::{parse, value_error};

/// The size and the rules that hold for every puzzle.
#[derive(FromPyObject)]
pub struct PyVariant {
    size: Option<usize>,
    #[pyo3(attribute("box"))]
    boxes: Option<String>,
    rules: Option<String>,
    regions: Option<String>,
    symbols: Option<String>,
}

impl PyVariant {
    pub fn options(&self) -> PyResult<VariantOptions> {
        let options = VariantOptions {
            size: self.size,
            boxes: self.boxes.as_deref().map(parse).transpose()?,
            rules: parse(self.rules.as_deref().unwrap_or_default())?,
            regions: self.regions.clone(),
            symbols: self.symbols.as_deref().map(parse).transpose()?,
            timeout: None,
        };
        options.check().map_err(value_error)?;
        Ok(options)
    }
}

/// What the caller has said of an input. The rest is detected.
#[derive(FromPyObject)]
pub struct PyReadOptions {
    puzzle_column: Option<String>,
    solution_column: Option<String>,
    prediction_column: Option<String>,
    variant: PyVariant,
    input_format: Option<String>,
    encoding: Option<String>,
}

impl PyReadOptions {
    pub fn options(self) -> PyResult<ReadOptions> {
        Ok(ReadOptions {
            format: self.input_format.as_deref().map(parse).transpose()?,
            encoding: self.encoding.as_deref().map(parse).transpose()?,
            puzzle_column: self.puzzle_column,
            solution_column: self.solution_column,
            fields: Vec::from_iter(self.prediction_column.clone()),
            reply: self.prediction_column,
            typed: true,
            all_fields: true,
            ..usual_options(self.variant.options()?)
        })
    }
}

/// The options that every way of reading starts from.
pub fn usual_options(variant: VariantOptions) -> ReadOptions {
    // A mapped file that shrinks would kill the interpreter.
    ReadOptions {
        variant,
        solutions: true,
        takes_variants: true,
        no_mmap: true,
        ..Default::default()
    }
}
