//! What the formats share: finding boards in text, and accounting for each of them.

pub mod account;
pub mod array;
mod listing;
pub mod row;
pub mod rules;
pub mod scan;
pub mod shapes;
pub mod sighting;
pub mod spread;
pub mod word;
