//! Other sizes and rules.

mod constraints;
mod disguises;
mod generate;
mod levels;
mod reading;
mod reference;
mod solver;
