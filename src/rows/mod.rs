//! Typed rows: what operations give, and what writers take.

mod column;
mod filter;
mod row;
mod selection;
mod table;
mod value;
mod variety;

pub use column::{Column, Kind, Schema};
pub use filter::{Filter, Wanted};
pub use row::Row;
pub use selection::{Chosen, ColumnError, Selection};
pub use table::with_added;
pub use value::Value;
pub use variety::{Extras, Variety};
