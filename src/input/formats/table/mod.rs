//! Tables.

mod choose;
mod column;
mod format;
mod variant;

pub use self::choose::ChosenColumns;
pub use self::column::GridColumn;
pub use self::format::TableFormat;
#[cfg(feature = "parquet")]
pub use self::variant::account_for_row;
