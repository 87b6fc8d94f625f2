//! The library, used as another crate uses it.
#![cfg(feature = "io")]

mod allocation;
mod any_bytes;
mod audit;
mod check;
mod counting;
mod generate;
mod hints;
mod input;
mod interface;
mod nested;
mod pipeline;
mod rating;
mod reference;
mod samples;
mod solver;
mod trial;
mod variants;
