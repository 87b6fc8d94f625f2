//! The library, through its public interface.

mod allocation;
mod counting;
mod input;
mod reference;
mod samples;
mod solver;
