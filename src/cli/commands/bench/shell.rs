//! A peer's command, with the path of its puzzles in it.

use std::path::Path;
use std::process::Command;

/// It holds a path that a shell would take apart. A shell expands nothing in a variable's value.
const VARIABLE: &str = "NINEFOLD_PUZZLES";

/// Has the shell run `text` with `path` for each `{}`.
pub fn command(text: &str, path: &Path) -> Command {
    let is_plain =
        |it: char| it.is_alphanumeric() || std::path::is_separator(it) || ":._-".contains(it);
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut command = Command::new(shell);
    command.arg(flag);
    match path.to_str().filter(|path| path.chars().all(is_plain)) {
        Some(path) => command.arg(text.replace("{}", path)),
        None if cfg!(windows) => command
            .arg(text.replace("{}", &format!("%{VARIABLE}%")))
            .env(VARIABLE, format!("\"{}\"", path.display())),
        None => command.arg(with_variable(text)).env(VARIABLE, path),
    };
    command
}

/// Puts the variable in double quotes for each `{}`, outside any quotes that are open there.
fn with_variable(text: &str) -> String {
    let (mut parts, mut quote) = (text.split("{}").peekable(), None);
    let mut command = String::new();
    while let Some(part) = parts.next() {
        command += part;
        let mut symbols = part.chars();
        while let Some(symbol) = symbols.next() {
            match (symbol, quote) {
                ('\\', None | Some('"')) => _ = symbols.next(),
                ('"' | '\'', None) => quote = Some(symbol),
                _ if quote == Some(symbol) => quote = None,
                _ => {}
            }
        }
        if parts.peek().is_some() {
            let quote = String::from_iter(quote);
            command += &format!("{quote}\"${VARIABLE}\"{quote}");
        }
    }
    command
}
