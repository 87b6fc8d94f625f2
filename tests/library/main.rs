//! The library, used as another crate uses it.

mod allocation;
mod counting;
mod input;
mod pipeline;
mod rating;
mod reference;
mod samples;
mod solver;
