//! `ninefold._native`: the library's operations, with NumPy arrays in and out.
//!
//! It knows nothing of pandas, Arrow or polars. The package hands it their buffers, and makes
//! their columns of what it returns. A type such as `PyTable` is an argument as the package
//! passes it, and `_native.pyi` names its counterpart in Python.

mod boards;
mod call;
mod columns;
mod errors;
mod files;
mod gather;
mod generate;
mod many;
mod options;
mod partitions;
mod places;
mod pool;
mod single;
mod table;
mod text_columns;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        boards::{one_hot_choices, spell},
        files::{is_encoding, is_passed_over, list_files, read, read_predictions},
        generate::generate,
        many::{
            canonical_many, count_many, dedupe, enumerate_many, explain, explain_many, hint_many,
            key_many, minimize, rate_many, repair, score_many, shuffle, solve_many, split,
            validate_many,
        },
        partitions::{outline, read_part, read_whole},
        places::defines_puzzle,
        single::{canonical, count, rate, score, solve},
    };

    /// Runs the `ninefold` command. `restart` is the command that starts another such process.
    #[pyfunction]
    fn command_line(py: Python<'_>, arguments: Vec<OsString>, restart: Vec<OsString>) -> u8 {
        py.detach(|| ninefold::internal::run_command_line(arguments, restart))
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("BACKEND", ninefold::Backend::best().name())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
