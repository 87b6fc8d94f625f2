//! From the fields of a record, in any format, to a puzzle with its rules and its solution.

mod carried;
mod draft;
mod filer;
mod filling;
mod own_rules;
mod records;
mod resolve;
mod suffix;

pub use carried::{Kept, Repr};
pub use draft::{Draft, Field};
pub use filer::{Above, Filer, Text};
pub use own_rules::OwnRules;
pub use records::{Entry, Malformed, Records, Solution, VariantRecord};
pub use resolve::Plain;
