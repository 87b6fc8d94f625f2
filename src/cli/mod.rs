//! The `ninefold` command line.

mod against;
mod capabilities;
mod commands;
mod condition;
mod console;
mod exit;
mod files;
mod groups;
mod journal;
mod options;
mod outputs;
mod process_group;
mod reading;
mod report;
mod session;
mod signals;
mod summary;
mod variants;

use std::ffi::OsString;
use std::panic;
use std::sync::OnceLock;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use commands::Command;
use console::say;
use exit::{ClosedPipe, Exit};
use reading::Restart;

/// Sudoku in bulk: solve, validate, rate and generate millions of puzzles.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Run `ninefold COMMAND --help` for a command's options and examples.\n\n\
The exit status is 0 if all is well, 1 if the output is complete but some record failed, 2 if the \
run could not finish, and 130 if it was interrupted.";

/// The words that start this program again, which `bench` does.
static THIS_PROGRAM: OnceLock<Vec<OsString>> = OnceLock::new();

/// Runs the program, and returns its exit status. It takes over the process: it prints, installs
/// signal handlers and starts rayon's global pool.
pub fn run_command_line(
    arguments: impl IntoIterator<Item = OsString>,
    this_program: Vec<OsString>,
) -> u8 {
    THIS_PROGRAM.get_or_init(|| this_program);
    let matches = Cli::command().get_matches_from(arguments.into_iter().map(unlike_an_option));
    signals::install();
    #[cfg(feature = "parquet")]
    hide_handled_panics();
    // Unwinding removes the temporary files, and the panic hook has said what happened.
    let result = panic::catch_unwind(panic::AssertUnwindSafe(|| run(&matches)));
    let ended_early = |error| match Exit::Success.after(error).downcast() {
        Ok(ClosedPipe(exit)) => exit,
        Err(error) => {
            say(format_args!("ninefold: {error:#}"));
            Exit::Error
        }
    };
    result.map_or(Exit::Error, |result| result.unwrap_or_else(ended_early)) as u8
}

fn run(matches: &ArgMatches) -> anyhow::Result<Exit> {
    let command = Cli::from_arg_matches(matches).unwrap_or_else(|error| error.exit()).command;
    if let Some((name, own)) = matches.subcommand() {
        against::check_expansion(own)?;
        if let Ok(Some(true)) = own.try_get_one("resume") {
            Cli::command().find_subcommand(name).inspect(|it| journal::remember_options(it, own));
        }
    }
    command.run().or_else(|error| error.downcast().and_then(|Restart| command.run()))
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
        if !crate::input::is_decoding() {
            show(panic);
        }
    }));
}
