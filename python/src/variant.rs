//! The options for other sizes and rules.

use ninefold::internal::input::VariantOptions;
use pyo3::prelude::*;

use crate::arguments::{parse, value_error};

/// What holds for every puzzle.
#[derive(FromPyObject)]
pub struct Stated {
    size: Option<usize>,
    boxes: Option<String>,
    rules: Option<String>,
    regions: Option<String>,
    symbols: Option<String>,
}

impl Stated {
    pub fn options(&self) -> PyResult<VariantOptions> {
        let options = VariantOptions {
            size: self.size,
            boxes: self.boxes.as_deref().map(parse).transpose()?,
            rules: parse(self.rules.as_deref().unwrap_or_default())?,
            regions: self.regions.clone(),
            symbols: self.symbols.as_deref().map(parse).transpose()?,
        };
        options.check().map_err(value_error)?;
        Ok(options)
    }
}
