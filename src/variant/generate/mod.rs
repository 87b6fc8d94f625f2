//! Making puzzles of any size, under any rules.

mod attempt;
mod constraints;
mod dig;
mod generator;
mod lines;
mod marking;
mod shapes;
mod stream;
mod symmetric_cages;

pub use dig::VariantDigger;
pub use generator::VariantGenerator;
pub use marking::Marking;
pub use stream::VariantRun;
