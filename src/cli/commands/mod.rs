//! The commands, a file each. Each turns its arguments into an operation, and its totals into
//! words.

mod bench;
mod canon;
mod count;
mod dedupe;
mod enumerate;
mod explain;
mod generate;
mod hint;
mod inspect;
mod manual;
mod minimize;
mod play;
#[cfg(feature = "print")]
mod print;
mod rate;
mod repair;
mod sample;
mod score;
mod shuffle;
mod solve;
mod split;
mod validate;

/// What nearly every command uses.
mod prelude {
    pub use crate::cli::capabilities::Capabilities;
    pub use crate::cli::exit::Exit;
    pub use crate::cli::options::{Options, one_of};
    pub use crate::cli::reading::Needs;
    pub use crate::cli::session::Session;
    pub use crate::cli::summary::Summary;
    pub use crate::output::{Format, Page, counted, grouped};
    pub use crate::pipeline::Operation;
}

macro_rules! commands {
    ($($(#[$feature:meta])? $Name:ident($Args:ty) => $run:path,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($(#[$feature])? $Name($Args),)*
        }

        impl Command {
            pub fn run(&self) -> anyhow::Result<prelude::Exit> {
                match self {
                    $($(#[$feature])? Self::$Name(args) => $run(args),)*
                }
            }
        }
    };
}

commands! {
    Solve(solve::Args) => solve::run,
    Validate(validate::Args) => validate::run,
    Inspect(inspect::Args) => inspect::run,
    Count(count::Args) => count::run,
    Enumerate(enumerate::Args) => enumerate::run,
    Bench(bench::Args) => bench::run,
    Rate(rate::Args) => rate::run,
    Hint(hint::Args) => hint::run,
    Explain(explain::Args) => explain::run,
    Canon(canon::Args) => canon::run,
    Dedupe(dedupe::Args) => dedupe::run,
    Shuffle(shuffle::Args) => shuffle::run,
    Sample(sample::Args) => sample::run,
    Split(split::Args) => split::run,
    Score(score::Args) => score::run,
    Generate(generate::Args) => generate::run,
    Minimize(minimize::Args) => minimize::run,
    Repair(repair::Args) => repair::run,
    #[cfg(feature = "print")]
    Print(print::Args) => print::run,
    Completions(manual::CompletionsArgs) => manual::completions,
    Man(manual::ManArgs) => manual::man,
}
