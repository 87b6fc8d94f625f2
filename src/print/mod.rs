//! Puzzles on paper: a book as a PDF, or one puzzle as an SVG.
//!
//! A [`Book`] lays [`Card`]s out on pages and draws them on a canvas, of which there is one for
//! each file format.

mod book;
mod canvas;
mod captions;
mod card;
mod embed;
mod error;
mod figure;
mod flate;
mod font;
mod page;
mod paper;
mod pdf;
mod svg;
mod title;

pub use book::Book;
pub use card::Card;
pub use error::PrintError;
pub use font::Font;
pub use page::PerPage;
pub use paper::Paper;
#[cfg(feature = "cli")]
pub use paper::points;
