//! Other sizes and rules.

mod disguises;
mod generate;
mod levels;
mod notations;
mod reading;
mod reference;
mod solver;
