//! Tables.

mod choose;
mod column;
mod format;

pub use self::choose::ChosenColumns;
pub use self::column::GridColumn;
pub use self::format::TableFormat;
