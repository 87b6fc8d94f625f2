//! Other sizes and rules.

mod generate;
mod reading;
mod reference;
mod solver;
