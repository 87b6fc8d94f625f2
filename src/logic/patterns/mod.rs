//! The finders of fixed patterns, a file for each kind.
//!
//! A finder takes a position and a visitor, and reports every instance that changes something
//! until the visitor stops it. Those that the rater uses allocate nothing, and search in Sudoku
//! Explainer's order, since the step taken first can decide a rating.

pub(super) mod fish;
pub(super) mod geometry;
pub(super) mod hidden_subset;
pub(super) mod locked;
pub(super) mod naked_subset;
pub(super) mod single;
pub(super) mod wing;

mod choose;
