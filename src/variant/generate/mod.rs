//! Making puzzles of any size, under any rules.

mod dig;
mod generator;
mod shapes;
mod stream;

pub use dig::Digger;
pub use generator::VariantGenerator;
pub use stream::VariantRun;
