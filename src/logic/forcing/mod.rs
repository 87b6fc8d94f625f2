//! Forcing chains: assume a candidate true or false, and follow what that forces.
//!
//! ```text
//! graph       who rules out whom         sweep      every assumption at once, as bits
//! trace       one assumption, in order   simple     a chain that refutes its own start
//! patterns    pointing and pairs in one  cycle      a chain that closes on itself
//! shortlist   the best leads so far      binary     contradictions; true either way
//! explain     a lead's nodes and links   cases      each digit of a cell, or place in a house
//! ```
//!
//! A chain's value depends on its size, so the order of the search and of its ties is Sudoku
//! Explainer's. A search yields leads, a few bytes each; only `explain` builds a chain.

mod binary;
mod cases;
mod cycle;
mod engine;
mod explain;
mod graph;
mod patterns;
mod shortlist;
mod simple;
mod sweep;
mod trace;

pub use engine::{Engine, Family, find};
