//! `validate` and `score` for Rust programs: the same operations, over [`Record`](crate::Record)s.

mod grading;
mod records;
mod validator;

pub use grading::grade_all;
pub use validator::{Validator, Verdict};
