//! `ninefold._native`: the library, as far as the Python package needs it.
//!
//! It knows nothing of NumPy, pandas or Arrow. The package hands it buffers to read puzzles from
//! and buffers to write columns to, so a batch makes no Python object a row.

mod batch;
mod buffer;
mod generate;
mod hint;
mod jobs;
mod pool;
mod rows;
mod single;
mod table;

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        generate::generate,
        hint::hint,
        jobs::{canonical_many, key_many, rate_many, solve_many},
        pool::cores,
        single::{canonical, count, solve},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("BACKEND", ninefold::Backend::best().name())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}

/// Reads an option's value as the command line does.
fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
