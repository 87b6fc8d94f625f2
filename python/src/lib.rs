//! `ninefold._native`: the library's operations, with NumPy arrays in and out.
//!
//! It knows nothing of pandas, Arrow or polars. The package hands it their buffers, and makes
//! their columns of what it returns.

mod arguments;
mod beside;
mod boards;
mod call;
mod cells;
mod columns;
mod files;
mod gather;
mod generate;
mod given;
mod many;
mod parts;
mod pool;
mod single;
mod variant;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use ninefold::internal::rows::Column;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        beside::is_part,
        boards::{one_hot_choices, spell},
        files::{is_encoding, is_passed_over, list_files, read, read_predictions},
        generate::generate,
        many::{
            canonical_many, count_many, dedupe, enumerate_many, explain, explain_many, hint_many,
            key_many, minimize, rate_many, repair, score_many, shuffle, solve_many, split,
            validate_many,
        },
        parts::{outline, read_part, read_whole},
        single::{canonical, count, rate, score, solve},
    };

    /// Runs the `ninefold` command. `again` is the words that start it anew.
    #[pyfunction]
    fn command_line(py: Python<'_>, arguments: Vec<OsString>, again: Vec<OsString>) -> u8 {
        py.detach(|| ninefold::internal::run_command_line(arguments, again))
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("BACKEND", ninefold::Backend::best().name())?;
        module.add("PUZZLE", Column::Puzzle.name())?;
        module.add("SOLUTION", Column::Solution.name())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
