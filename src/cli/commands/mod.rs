//! The commands, a file each.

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

use crate::cli::exit::Exit;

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
    pub fn run(self) -> anyhow::Result<Exit> {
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
