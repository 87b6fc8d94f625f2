//! The command line, run as a user runs it.
#![cfg(feature = "cli")]

mod support;
mod validate;
