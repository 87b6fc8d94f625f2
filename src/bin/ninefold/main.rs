//! The `ninefold` command line.

mod commands;
mod frame;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, panic};

use clap::Parser;

use commands::Command;
use frame::{ClosedPipe, Exit};

/// Sudoku in bulk: solve, validate, rate and generate millions of puzzles.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Exit status: 0 all is well; 1 the run finished but some record failed; 2 bad usage, an unreadable \
input or an unwritable output; 130 interrupted.";

fn main() -> ExitCode {
    let command = Cli::parse_from(env::args_os().map(unlike_an_option)).command;
    frame::signals::install();
    #[cfg(feature = "parquet")]
    hide_handled_panics();
    // Unwinding removes the temporary files, and the panic hook has said what happened.
    let result = panic::catch_unwind(panic::AssertUnwindSafe(|| command.run()));
    let exit = match result {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => match error.downcast_ref() {
            Some(&ClosedPipe(earned)) => earned,
            None => {
                frame::say(format_args!("ninefold: {error:#}"));
                Exit::Error
            }
        },
        Err(_) => Exit::Error,
    };
    ExitCode::from(exit as u8)
}

/// Rewrites a typed puzzle that starts with the blank `-`, which would be taken for an option.
fn unlike_an_option(argument: OsString) -> OsString {
    let is_puzzle = |text: &&str| {
        text.len() > 40
            && text.starts_with('-')
            && text.contains(|symbol: char| symbol.is_ascii_digit())
            && !text.contains(char::is_alphabetic)
    };
    let puzzle = argument.to_str().filter(is_puzzle).map(|text| text.replacen('-', ".", 1));
    puzzle.map_or(argument, OsString::from)
}

/// The Parquet decoder panics on some damaged files, which the reader reports as errors.
#[cfg(feature = "parquet")]
fn hide_handled_panics() {
    let show = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !ninefold::internal::input::is_decoding() {
            show(panic);
        }
    }));
}
