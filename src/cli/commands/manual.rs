//! `completions` and `man`, both made from the definitions that parse the arguments.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::Cli;
use crate::cli::exit::Exit;
use crate::output::{Destination, Printable};

/// Print the script that completes commands and options in a shell
///
/// For bash, put `source <(ninefold completions bash)` in ~/.bashrc.
#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

/// Print the manual page, or that of one command
///
/// To read one without installing it: `ninefold man solve | man -l -`.
#[derive(clap::Args)]
pub struct ManArgs {
    /// The command to describe [default: ninefold itself]
    command: Option<String>,

    /// Write every page into this folder, such as ~/.local/share/man/man1
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    all: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ninefold", &mut script);
    print(&script)
}

pub fn man(args: &ManArgs) -> anyhow::Result<Exit> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    if let Some(folder) = &args.all {
        return write_all(&program, folder);
    }
    let Some(name) = &args.command else { return print(&text(&page(&program))?) };
    let Some(command) = program.find_subcommand(name) else {
        let names: Vec<_> = program.get_subcommands().map(Command::get_name).collect();
        bail!("there is no command {name:?}; choose from {}", names.join(", "));
    };
    print(&text(&page(command))?)
}

fn write_all(program: &Command, folder: &Path) -> anyhow::Result<Exit> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", Printable(folder.display())))?;
    for page in program.get_subcommands().chain([program]).map(page) {
        let mut file = Destination::create(&folder.join(page.get_filename()), false, |_| ())?;
        file.write(&text(&page)?)?;
        file.finish()?;
    }
    Ok(Exit::Success)
}

fn page(command: &Command) -> Man {
    let title = command.get_display_name().unwrap_or(command.get_name()).to_uppercase();
    let source = concat!("ninefold ", env!("CARGO_PKG_VERSION"));
    // An empty date would shift the fields that follow it.
    Man::new(command.clone()).title(title).date("\\&").source(source).manual("User Commands")
}

fn text(page: &Man) -> anyhow::Result<Vec<u8>> {
    let mut text = Vec::new();
    page.render(&mut text)?;
    // groff reads bytes as Latin-1, so other characters go by their numbers.
    let escape = |symbol: char| match symbol.is_ascii() {
        true => symbol.to_string(),
        false => format!(r"\[u{:04X}]", u32::from(symbol)),
    };
    let text = String::from_utf8(text)?.replace(".SH EXTRA", ".SH NOTES");
    Ok(text.chars().map(escape).collect::<String>().into_bytes())
}

fn print(text: &[u8]) -> anyhow::Result<Exit> {
    match Destination::stdout()?.write(text) {
        Err(error) if !error.is_closed_pipe() => Err(error.into()),
        _ => Ok(Exit::Success),
    }
}
