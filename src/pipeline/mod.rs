//! Running an [`Operation`] over records on all threads, with the results in input order.
//!
//! ```text
//!            ┌─ worker: parse, operate, write ─┐
//! Feed ──────┼─ worker: parse, operate, write ─┼──── Sequencer ──── Sink
//! one at a   └─ worker: parse, operate, write ─┘       one at a time, in order
//! time
//! ```
//!
//! There is no reading thread and no writing thread. Each worker takes a chunk from the feed, sees
//! it through and, if its turn has come, hands its page to the sink while that is still in its
//! cache. If not, it leaves the page with the sequencer and takes another chunk. So one thread
//! hands nothing over, and many keep no core waiting for a reader or a writer to be scheduled.

#[cfg(feature = "io")]
mod ahead;
mod feed;
#[cfg(feature = "io")]
mod inputs;
mod kinds;
mod observations;
mod operation;
mod pace;
mod portion;
mod record;
mod results;
mod run;
mod sample;
mod sequencer;
mod survey;
#[cfg(feature = "io")]
mod table;
mod tally;
mod tools;
mod totals;
#[cfg(feature = "io")]
mod unrated;

pub use feed::{Feed, InMemory};
#[cfg(feature = "io")]
pub use inputs::Inputs;
pub use observations::{Evidence, FailedRecord, Observations};
pub use operation::{Batch, Operation};
pub use portion::{Portion, Shard};
pub use record::RecordRef;
pub use results::Findings;
pub use run::{Pipeline, RunError, Sink};
pub use sample::CEILING;
#[cfg(feature = "io")]
pub use survey::survey;
pub use survey::{Late, Watched};
pub use tally::{Diagnostic, SHOWN_DIAGNOSTICS, Tally};
pub use tools::{Toolbox, Tools};
pub(crate) use totals::totals;
pub use totals::{Counts, Names, Totals};
