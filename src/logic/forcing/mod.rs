//! Forcing chains: assume a candidate true or false, and follow what that forces.
//!
//! | File | Job |
//! |---|---|
//! | `graph` | which candidates rule out which |
//! | `sweep` | every assumption at once, a bit each |
//! | `singles`, `chain_forecast` | forecasts of what an assumption turns off |
//! | `trace`, `patterns`, `support` | one assumption, in order and with reasons |
//! | `simple`, `cycle`, `cases`, `dynamic` | the techniques |
//! | `family`, `flat`, `nested` | their families, and the searches that run them |
//! | `lemmas` | inner chains, as an outer one takes them |
//! | `outline`, `shortlist` | what they find, and the best of it |
//! | `explain` | an outline's nodes and links |
//!
//! A chain's value depends on its size, so the order of the search and of its ties is Sudoku
//! Explainer's. A search yields outlines, which own no memory; only `explain` builds a chain.

mod cases;
mod chain_forecast;
mod cycle;
mod dynamic;
mod explain;
mod family;
mod flat;
mod graph;
mod lemmas;
mod nested;
mod outline;
mod patterns;
mod shortlist;
mod simple;
mod singles;
mod support;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;

pub use dynamic::{NEVER, Stop};
pub use family::ChainFamily;
pub use flat::find;
pub use nested::NestedSearch;
