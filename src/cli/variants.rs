//! The options for other sizes and rules.

use crate::input::{BoxShape, RuleList, VariantOptions};
use crate::variant::Symbols;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Other sizes and rules")]
pub struct RuleOptions {
    /// The cells on a side, from 4 to 25 [default: detected, or else 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=25))]
    size: Option<u8>,

    /// The rows and columns of a box, such as 3x2 [default: nearly square, and wider than tall]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<BoxShape>,

    /// Further rules: diagonal, windoku, disjoint, anti-knight, anti-king; classic sets aside those
    /// of the input
    #[arg(long, value_name = "LIST")]
    rules: Vec<RuleList>,

    /// Regions in the place of the boxes: a symbol for each cell
    #[arg(long, value_name = "MAP")]
    regions: Option<String>,

    /// The digits in order: a range such as 0-F or A-P, each symbol, or `numbers` [default: detected]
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
        VariantOptions { size, boxes: self.boxes, rules, regions, symbols: self.symbols }
    }
}
