//! Puzzles on paper: a book as a PDF, or one puzzle as an SVG.
//!
//! A [`Book`] lays [`Card`]s out on pages and draws them on a canvas, of which there is one for
//! each file format.
//!
//! [`placement`] turns the rules of a card into [`marks`] and into statements, for which [`wording`]
//! has the sentences. Both take what is particular to a type of constraint from [`appearance`].

mod appearance;
mod badges;
mod book;
mod canvas;
mod card;
mod content;
mod embed;
mod entry;
mod error;
mod example;
mod figure;
mod flate;
mod font;
mod front;
mod legend;
mod line_style;
mod lines;
mod listing;
mod marks;
mod outline;
mod page;
mod pair_rule;
mod paper;
mod path;
mod pdf;
mod picture;
mod placement;
mod sections;
mod shaping;
mod sheets;
mod svg;
mod text;
mod topic;
mod wording;

pub use book::Book;
pub use card::Card;
pub use error::PrintError;
pub use font::Font;
pub use page::PerPage;
pub use paper::Paper;
#[cfg(feature = "cli")]
pub use paper::points;
