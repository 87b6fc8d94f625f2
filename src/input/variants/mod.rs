//! Reading other sizes and rules.
//!
//! A [`Poll`] of an input's first records decides its size, and with the user's options that is
//! its [`Dialect`]. Each format then gathers what a record has [`Written`], for the dialect to read.

mod dialect;
mod grids;
mod line;
mod options;
mod poll;
mod reply;
mod typed;
mod written;

pub use dialect::Dialect;
pub(super) use grids::OtherGrids;
pub(super) use line::written_on;
pub use options::{BoxShape, RuleList, VariantOptions};
pub use poll::Poll;
pub(super) use poll::{likeness, row_of};
pub use reply::parse_board_prediction;
pub(super) use typed::account_for_typed;
pub use written::Written;
