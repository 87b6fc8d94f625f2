//! The finders of fixed patterns, a file for each kind.
//!
//! A finder takes a position and a visitor, and reports every instance that changes something
//! until the visitor stops it. Those that the rater uses allocate nothing, and search in Sudoku
//! Explainer's order, since the step taken first can decide a rating.

pub(super) mod aligned;
pub(super) mod almost_locked;
pub(super) mod colouring;
pub(super) mod conjugate;
pub(super) mod empty_rectangle;
pub(super) mod finned_fish;
pub(super) mod fish;
pub(super) mod geometry;
pub(super) mod grave;
pub(super) mod hidden_rectangle;
pub(super) mod hidden_subset;
pub(super) mod kite;
pub(super) mod locked;
pub(super) mod naked_subset;
pub(super) mod single;
pub(super) mod skyscraper;
pub(super) mod sue_de_coq;
pub(super) mod unique_loop;
pub(super) mod w_wing;
pub(super) mod wing;
pub(super) mod xy_chain;

mod choose;
mod scope;
mod smallest;

pub(super) use scope::Scope;
