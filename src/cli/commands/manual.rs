//! `completions` and `man`, both made from the definitions that parse the arguments.

use std::path::PathBuf;

use anyhow::bail;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::Cli;
use crate::cli::exit::Exit;
use crate::cli::files::make_folder;
use crate::output::Destination;

/// Print a script that lets your shell complete commands and options
///
/// For bash, put `source <(ninefold completions bash)` in ~/.bashrc.
#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell to write the script for
    shell: Shell,
}

/// Print the manual page of ninefold or of one command, in the format of `man`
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
        make_folder(folder)?;
        for page in program.get_subcommands().chain([&program]).map(page) {
            let mut file = Destination::create(&folder.join(page.get_filename()), false, |_| ())?;
            file.write(&text(&page)?)?;
            file.finish()?;
        }
        return Ok(Exit::Success);
    }
    let Some(name) = &args.command else { return print(&text(&page(&program))?) };
    let Some(command) = program.find_subcommand(name) else {
        let names: Vec<_> = program.get_subcommands().map(Command::get_name).collect();
        bail!("there is no command {name:?}; choose from {}", names.join(", "));
    };
    print(&text(&page(command))?)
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
    Destination::stdout()?.write(text)?;
    Ok(Exit::Success)
}
