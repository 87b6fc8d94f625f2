//! Other sizes and rules.

mod constraints;
mod disguises;
mod generate;
mod levels;
mod markings;
mod newspaper;
mod notations;
mod reading;
mod reference;
mod solver;
