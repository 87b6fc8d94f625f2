//! The one way from text to boards, for every size.
//!
//! [`boards_in`] takes any text. It reads a line word by word, and several lines row by row.

mod cells;
mod divide;
mod field;
mod grids;
mod line;
mod listing;
mod numbers;
mod row;
mod spelling;
mod style;
mod word;
pub mod words;
mod written;

pub use cells::counts_up;
use cells::{CellRun, EMPTY, NULL};
pub use field::{boards_in, boards_under_any_name, lone_board};
pub use grids::{GridLine, GridReader};
pub use line::{could_hold_board, count_cells, is_mostly_cells};
pub use numbers::{one_hot_choices, spell_cells, spell_numbers};
pub use spelling::Spelling;
pub use style::GridStyle;
pub use word::exact_grid;
pub use written::{Content, Likeness, Written, is_region_map};
