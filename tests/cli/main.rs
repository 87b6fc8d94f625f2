//! The command line, run as a user runs it.
#![cfg(feature = "cli")]

mod against;
mod bench;
mod canon;
mod copies;
mod count;
mod dedupe;
mod disguises;
mod docs;
mod faults;
mod generate;
mod hint;
mod manual;
mod misreading;
mod notations;
mod output;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "print")]
mod pdf;
#[cfg(feature = "print")]
mod print;
#[cfg(feature = "print")]
mod print_books;
#[cfg(feature = "print")]
mod print_rules;
mod rate;
mod repair;
mod replies;
mod report;
mod resume;
mod round_trip;
mod score;
mod shuffle;
mod solve;
mod support;
mod tables;
mod validate;
mod variants;
