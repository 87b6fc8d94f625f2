//! Forcing chains: assume a candidate true or false, and follow what that forces.
//!
//! | File | Job |
//! |---|---|
//! | `graph` | which candidates rule out which |
//! | `sweep` | every assumption at once, a bit each |
//! | `singles`, `sieve` | forecasts of what an assumption turns off |
//! | `trace`, `patterns`, `support` | one assumption, in order and with reasons |
//! | `simple`, `cycle`, `cases`, `dynamic` | the techniques |
//! | `family`, `engine`, `nest` | their families, and the searches that run them |
//! | `lemmas` | inner chains, as an outer one takes them |
//! | `outline`, `shortlist` | what they find, and the best of it |
//! | `explain` | an outline's nodes and links |
//!
//! A chain's value depends on its size, so the order of the search and of its ties is Sudoku
//! Explainer's. A search yields outlines, which own no memory; only `explain` builds a chain.

mod cases;
mod cycle;
mod dynamic;
mod engine;
mod explain;
mod family;
mod graph;
mod lemmas;
mod nest;
mod outline;
mod patterns;
mod shortlist;
mod sieve;
mod simple;
mod singles;
mod support;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;

pub use dynamic::{NEVER, Stop};
pub use engine::find;
pub use family::ChainFamily;
pub use nest::Nest;
