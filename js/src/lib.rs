//! The functions of the npm package: each makes an operation of its options.

mod host;
mod options;
mod table;

use ninefold::internal::ops::count::{CountSolutions, Limit};
use ninefold::internal::ops::explain::Explain;
use ninefold::internal::ops::hint::{Hint, WhichSteps};
use ninefold::internal::ops::rate::Rate;
use ninefold::internal::ops::repair::Repair;
use ninefold::internal::ops::solve::Solve;
use ninefold::internal::ops::step::Reveal;

use host::Failure;
use options::CallOptions;
use table::Table;

/// Serves the call that the host has ready.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    std::panic::set_hook(Box::new(|panic| host::fail(&Failure::Bug(panic.to_string()))));
    if let Err(failure) = dispatch(&CallOptions(host::options())) {
        host::fail(&failure);
    }
}

fn dispatch(options: &CallOptions) -> Result<(), Failure> {
    let table = Table::new(options)?;
    match options.text("function").unwrap_or_default() {
        "solve" | "solveMany" => table.run(&Solve { first: options.has("first") }),
        "count" => {
            let limit = Limit(options.get("limit")?.unwrap_or(0));
            table.run(&CountSolutions { limit, wants_totals: false })
        }
        "rate" => table.run(&Rate { nested: options.has("nested"), ..Rate::default() }),
        "hint" => {
            let goes_on = options.has("toPlacement");
            let reach = if goes_on { WhichSteps::ToPlacement } else { WhichSteps::Simplest };
            let reveal = options.get("reveal")?.unwrap_or(Reveal::All);
            table.run(&Hint { player: options.player()?, reach, reveal, figures: None })
        }
        "explain" => table.run(&Explain { player: options.player()?, boards: false }),
        "repair" => table.run(&Repair),
        "generate" => table.generate(&options.generate()?),
        other => Err(Failure::Bug(format!("there is no function {other}"))),
    }
}
