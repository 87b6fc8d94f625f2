//! The `ninefold` program. Its code is in the library, so that the Python package can run it too.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let this = env::current_exe().ok().map(Into::into);
    ninefold::internal::run_command_line(env::args_os(), Vec::from_iter(this)).into()
}
