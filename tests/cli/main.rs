//! The command line, run as a user runs it.
#![cfg(feature = "cli")]

mod docs;
mod faults;
mod output;
mod rate;
mod solve;
mod hint;
mod support;
mod validate;
