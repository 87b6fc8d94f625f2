//! A parser for each family of formats.

mod fast;
pub mod grid;
pub mod json;
pub mod lines;
pub mod parallel;
pub mod reply;
pub mod serial;
pub mod single;
mod stencil;
pub mod table;
pub mod xml;
