//! The command line, run as a user runs it.
#![cfg(feature = "cli")]

mod docs;
mod faults;
mod hint;
mod output;
mod rate;
mod solve;
mod support;
mod validate;
