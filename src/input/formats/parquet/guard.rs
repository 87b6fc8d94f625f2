//! Turning the failures of the `parquet` crate into ours.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use crate::input::{ReadError, Result};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread is about to become a [`ReadError`], and so need not be shown.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}

/// Runs `decode`. The crate meets some kinds of damage with a panic instead of an error.
pub fn guard<T, E: Display>(decode: impl FnOnce() -> Result<T, E>) -> Result<T> {
    IS_DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    result.map_err(|_| damaged("its data is inconsistent"))?.map_err(damaged)
}

pub fn damaged(cause: impl Display) -> ReadError {
    ReadError::damaged(format!("the Parquet file is damaged or cut off: {cause}"))
}
