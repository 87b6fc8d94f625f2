//! The options for other sizes and rules.

use crate::input::{BoxShape, RuleList, VariantOptions};
use crate::variant::Symbols;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Other sizes and rules")]
pub struct RuleOptions {
    /// How many cells a row has, from 4 to 25 [default: detected from the input, or else 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=25))]
    size: Option<u8>,

    /// How many rows and columns a box has, such as 3x2 [default: nearly square, and wider than
    /// tall]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<BoxShape>,

    /// Further rules, with commas between them: diagonal, windoku, disjoint, anti-knight or
    /// anti-king
    ///
    /// No digit may repeat on a long diagonal (diagonal), in a shaded window (windoku), at the same
    /// place in two boxes (disjoint), a knight's move away (anti-knight), or in cells that touch at
    /// a corner (anti-king). These add to the rules that the input states. `classic` ignores all of
    /// the input's rules.
    #[arg(long, value_name = "LIST")]
    rules: Vec<RuleList>,

    /// Use these regions instead of boxes, as in a jigsaw Sudoku
    ///
    /// The map has one symbol for each cell, row by row, and cells with the same symbol form a
    /// region. An example for 4x4 is AAABCABBCCDBCDDD. A record that has its own regions keeps
    /// them.
    #[arg(long, value_name = "MAP")]
    regions: Option<String>,

    /// How the digits are written [default: detected from the input, or else 1 to 9 and then A to
    /// P]
    ///
    /// Give a range such as 0-F, A-P or 0-15, every symbol in order such as WXYZ, or `numbers` for
    /// separate numbers from 1 up.
    #[arg(long)]
    symbols: Option<Symbols>,
}

impl RuleOptions {
    pub fn stated(&self) -> VariantOptions {
        let rules = RuleList {
            rules: self.rules.iter().flat_map(|list| &list.rules).copied().collect(),
            has_classic: self.rules.iter().any(|list| list.has_classic),
        };
        let (size, regions) = (self.size.map(usize::from), self.regions.clone());
        VariantOptions {
            size,
            boxes: self.boxes,
            rules,
            regions,
            symbols: self.symbols,
            timeout: None,
        }
    }
}
