//! Forcing chains: assume a candidate true or false, and follow what that forces.
//!
//! | File | Job |
//! |---|---|
//! | `graph` | which candidates rule out which |
//! | `sweep` | every assumption at once, a bit each |
//! | `trace`, `patterns` | one assumption, in order and with reasons |
//! | `simple`, `cycle`, `contradiction`, `cases` | the techniques |
//! | `outline`, `shortlist` | what they find, and the best of it |
//! | `explain` | an outline's nodes and links |
//!
//! A chain's value depends on its size, so the order of the search and of its ties is Sudoku
//! Explainer's. A search yields outlines, which own no memory; only `explain` builds a chain.

mod cases;
mod contradiction;
mod cycle;
mod engine;
mod explain;
mod graph;
mod outline;
mod patterns;
mod shortlist;
mod simple;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;

pub use engine::{ChainFamily, Engine, find};
