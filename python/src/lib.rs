//! `ninefold._native`: the library's operations, with NumPy arrays in and out.
//!
//! It knows nothing of pandas, Arrow or polars. The package hands it their buffers, and makes
//! their columns of what it returns.

mod arguments;
mod boards;
mod call;
mod columns;
mod generate;
mod many;
mod pool;
mod single;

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
