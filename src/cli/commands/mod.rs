//! The commands, a file each. One turns its arguments into an operation, and its totals into words.

mod bench;
mod canon;
mod count;
mod dedupe;
mod enumerate;
mod explain;
mod generate;
mod hint;
mod manual;
mod minimize;
mod play;
#[cfg(feature = "print")]
mod print;
mod rate;
mod score;
mod shuffle;
mod solve;
mod validate;

/// What nearly every command uses.
mod prelude {
    pub use crate::cli::exit::Exit;
    pub use crate::cli::offer::Offer;
    pub use crate::cli::options::Options;
    pub use crate::cli::session::{Needs, Session};
    pub use crate::cli::summary::Summary;
    pub use crate::output::{Format, counted, grouped};
    pub use crate::pipeline::Operation;
}

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Validate(validate::Args),
    Count(count::Args),
    Enumerate(enumerate::Args),
    Bench(bench::Args),
    Rate(rate::Args),
    Hint(hint::Args),
    Explain(explain::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Shuffle(shuffle::Args),
    Score(score::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    #[cfg(feature = "print")]
    Print(print::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<prelude::Exit> {
        match self {
            Self::Solve(args) => solve::run(&args),
            Self::Validate(args) => validate::run(&args),
            Self::Count(args) => count::run(&args),
            Self::Enumerate(args) => enumerate::run(&args),
            Self::Bench(args) => bench::run(&args),
            Self::Rate(args) => rate::run(&args),
            Self::Hint(args) => hint::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Canon(args) => canon::run(&args),
            Self::Dedupe(args) => dedupe::run(&args),
            Self::Shuffle(args) => shuffle::run(&args),
            Self::Score(args) => score::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::Minimize(args) => minimize::run(&args),
            #[cfg(feature = "print")]
            Self::Print(args) => print::run(&args),
            Self::Completions(args) => manual::completions(&args),
            Self::Man(args) => manual::man(&args),
        }
    }
}
