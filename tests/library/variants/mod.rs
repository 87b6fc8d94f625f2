//! Other sizes and rules.

mod constraints;
mod disguises;
mod generate;
mod levels;
mod notations;
mod reading;
mod reference;
mod solver;
