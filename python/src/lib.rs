//! `ninefold._native`: the library's operations, with NumPy arrays in and out.
//!
//! It knows nothing of pandas, Arrow or polars. The package hands it their buffers, and makes
//! their columns of what it returns.

mod boards;
mod call;
mod columns;
mod generate;
mod many;
mod pool;
mod single;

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
        many::{canonical_many, hint_many, key_many, rate_many, solve_many},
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
