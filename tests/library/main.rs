//! The library, through its public interface.

mod allocation;
mod counting;
mod reference;
mod samples;
mod solver;
