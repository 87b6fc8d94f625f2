//! Why a record is not a puzzle.

use crate::grid::ParseGridError;

/// Why one record is not a puzzle. It displays as the cause: `80 cells, expected 81`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Fault(#[from] ParseGridError);
