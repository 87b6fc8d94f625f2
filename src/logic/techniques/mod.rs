//! The techniques: a file for each kind, and the table of them all.
//!
//! A technique's file has its finder, and the type of its reason, which implements [`Explainable`].
//! To add one, declare its module here, and give it a row in `techniques!` and a place in
//! `reasons!`.
//!
//! A finder reports every instance that changes something, until its [`Query`] stops it. Those that
//! the rater uses allocate nothing, and search in Sudoku Explainer's order, since the step taken
//! first can decide a rating.

mod aligned;
mod almost_locked;
mod alternating;
mod area;
mod choose;
mod colouring;
pub(super) mod conjugate;
mod empty_rectangle;
pub(super) mod escape;
mod finned_fish;
pub(super) mod fish;
pub(super) mod geometry;
mod grave;
mod hidden_rectangle;
pub(super) mod hidden_subset;
mod kite;
pub(super) mod locked;
pub(super) mod naked_subset;
mod set;
pub(super) mod single;
mod skyscraper;
mod sue_de_coq;
mod table;
pub(super) mod unique_loop;
mod w_wing;
mod wing;
mod xy_chain;

pub(super) use area::SearchArea;
pub use set::{ParseTechniqueError, Techniques};
use table::BaseValue::{Rated, Unrated};
use table::{Facts, reasons, techniques};

use super::{Explainable, chain, forcing};
use crate::named::named_enum;

// The rows are in teaching order. Each has a name and any aliases, a value in tenths, a title in
// English and in Chinese, and a finder.
techniques! {
    /// The only open cell of a house.
    LastCell = "last-cell" | "full-house" | "last-digit":
        Rated(10), "Last cell", "唯一空格", single::last_cells;
    /// A cell with one candidate.
    NakedSingle = "naked-single" | "sole-candidate":
        Rated(23), "Naked single", "唯一余数", single::naked;
    /// A digit with one place in a house.
    HiddenSingle = "hidden-single":
        Rated(12), "Hidden single", "排除法", single::hidden;
    /// Pointing that at once leaves a hidden single.
    DirectPointing = "direct-pointing":
        Rated(17), "Direct pointing", "宫区块直接出数", locked::find;
    /// Claiming that at once leaves a hidden single.
    DirectClaiming = "direct-claiming":
        Rated(19), "Direct claiming", "行列区块直接出数", locked::find;
    /// A digit's places in a box all lie in one line.
    Pointing = "pointing" | "pointing-pair" | "pointing-triple" | "locked-candidates-1":
        Rated(26), "Pointing", "宫区块", locked::find;
    /// A digit's places in a line all lie in one box.
    Claiming = "claiming" | "box-line-reduction" | "locked-candidates-2":
        Rated(28), "Claiming", "行列区块", locked::find;
    /// Two cells of a row or column with the same two candidates.
    NakedPair = "naked-pair":
        Rated(30), "Naked pair", "显性数对", naked_subset::find;
    /// Two cells of a box with the same two candidates.
    BlockPair = "block-pair":
        Rated(30), "Block pair", "宫内显性数对", naked_subset::find;
    /// A hidden pair that at once leaves a hidden single.
    DirectHiddenPair = "direct-hidden-pair":
        Rated(20), "Direct hidden pair", "隐性数对直接出数", hidden_subset::find;
    /// Two digits with the same two places in a house.
    HiddenPair = "hidden-pair":
        Rated(34), "Hidden pair", "隐性数对", hidden_subset::find;
    /// Three cells of a house with three candidates among them.
    NakedTriple = "naked-triple":
        Rated(36), "Naked triple", "显性三数组", naked_subset::find;
    /// A hidden triple that at once leaves a hidden single.
    DirectHiddenTriple = "direct-hidden-triple":
        Rated(25), "Direct hidden triple", "隐性三数组直接出数", hidden_subset::find;
    /// Three digits with three places among them in a house.
    HiddenTriple = "hidden-triple":
        Rated(40), "Hidden triple", "隐性三数组", hidden_subset::find;
    /// A digit's places in two lines lie in two crossing lines.
    XWing = "x-wing":
        Rated(32), "X-Wing", "二链列", fish::find;
    /// Two parallel lines with two places each for a digit, of which one pair is aligned.
    Skyscraper = "skyscraper":
        Unrated(66), "Skyscraper", "摩天楼", skyscraper::find;
    /// A row and a column with two places each for a digit, which meet in a box.
    TwoStringKite = "two-string-kite" | "2-string-kite" | "kite":
        Unrated(66), "2-String Kite", "双线风筝", kite::find;
    /// A digit's places in three lines lie in three crossing lines.
    Swordfish = "swordfish":
        Rated(38), "Swordfish", "三链列", fish::find;
    /// A cell with candidates XY that sees one with XZ and one with YZ.
    XyWing = "xy-wing" | "y-wing":
        Rated(42), "XY-Wing", "XY 翼", wing::find;
    /// A cell with candidates XYZ that sees one with XZ and one with YZ.
    XyzWing = "xyz-wing":
        Rated(44), "XYZ-Wing", "XYZ 翼", wing::find;
    /// Two cells with the same two candidates, which cannot both take one of them.
    WWing = "w-wing":
        Unrated(70), "W-Wing", "W 翼", w_wing::find;
    /// An X-Wing but for some places in one box, its fins. A sashimi also lacks a corner.
    FinnedXWing = "finned-x-wing" | "sashimi-x-wing":
        Unrated(75), "Finned X-Wing", "带鳍二链列", finned_fish::find;
    /// A digit's places in a box lie in one row and one column, and a line has two for it.
    EmptyRectangle = "empty-rectangle":
        Unrated(75), "Empty rectangle", "空矩形", empty_rectangle::find;
    /// Houses with two places for a digit join some cells into two sides, of which one is right.
    SimpleColouring = "simple-colouring" | "simple-coloring" | "simple-colors" | "colouring" | "coloring":
        Unrated(66), "Simple colouring", "单数染色", colouring::find;
    /// A rectangle or longer loop in which two digits could be swapped.
    UniqueLoop = "unique-loop" | "unique-rectangle":
        Rated(45), "Unique loop", "唯一环", unique_loop::find;
    /// A rectangle in which two digits could be swapped, found by the places of one of them.
    HiddenRectangle = "hidden-rectangle" | "hidden-unique-rectangle":
        Unrated(70), "Hidden rectangle", "隐性唯一矩形", hidden_rectangle::find;
    /// Four cells of a house with four candidates among them.
    NakedQuad = "naked-quad" | "naked-quadruple":
        Rated(50), "Naked quad", "显性四数组", naked_subset::find;
    /// Four digits with four places among them in a house.
    HiddenQuad = "hidden-quad" | "hidden-quadruple":
        Rated(54), "Hidden quad", "隐性四数组", hidden_subset::find;
    /// A digit's places in four lines lie in four crossing lines.
    Jellyfish = "jellyfish":
        Rated(52), "Jellyfish", "四链列", fish::find;
    /// A Swordfish but for some places in one box.
    FinnedSwordfish = "finned-swordfish" | "sashimi-swordfish":
        Unrated(75), "Finned Swordfish", "带鳍三链列", finned_fish::find;
    /// A Jellyfish but for some places in one box.
    FinnedJellyfish = "finned-jellyfish" | "sashimi-jellyfish":
        Unrated(75), "Finned Jellyfish", "带鳍四链列", finned_fish::find;
    /// All but a few candidates form a position that would have no solution or two.
    BivalueUniversalGrave = "bivalue-universal-grave" | "bug" | "bug+1":
        Rated(56), "Bivalue universal grave", "全双值坟墓", grave::find;
    /// A chain of cells with two candidates, one end of which must take a certain digit.
    XyChain = "xy-chain":
        Unrated(70), "XY-Chain", "XY 链", xy_chain::find;
    /// Cells where a box meets a line, which share out their digits with other cells of each.
    SueDeCoq = "sue-de-coq":
        Unrated(80), "Sue de Coq", "融合待定数组", sue_de_coq::find;
    /// Two sets of cells with one candidate to spare each, and a digit that only one can hold.
    AlsXz = "als-xz":
        Unrated(80), "ALS-XZ", "待定数组 XZ 法则", almost_locked::find;
    /// Two cells that cannot be filled in certain ways without emptying a third.
    AlignedPairExclusion = "aligned-pair-exclusion" | "ape":
        Rated(62), "Aligned pair exclusion", "对齐数对排除", aligned::pairs;
    /// A closed chain on one digit.
    XCycle = "x-cycle":
        Rated(65), "X-cycle", "X 环", forcing::find;
    /// A closed chain of cells with two candidates.
    YCycle = "y-cycle":
        Rated(65), "Y-cycle", "Y 环", forcing::find;
    /// A chain on one digit that refutes its own assumption, such as a turbot fish.
    ForcingXChain = "forcing-x-chain" | "x-chain" | "turbot-fish":
        Rated(66), "Forcing X-chain", "同数强制链", forcing::find;
    /// A closed chain with links through both cells and houses.
    MixedCycle = "mixed-cycle":
        Rated(70), "Mixed cycle", "混合环", forcing::find;
    /// A chain with links through both cells and houses that refutes its own assumption.
    ForcingChain = "forcing-chain":
        Rated(70), "Forcing chain", "强制链", forcing::find;
    /// Three cells that cannot be filled in certain ways without emptying a fourth.
    AlignedTripleExclusion = "aligned-triple-exclusion":
        Rated(75), "Aligned triple exclusion", "对齐三数组排除", aligned::triples;
    /// A place for a digit that leaves no way to place the rest of that digit.
    Nishio = "nishio":
        Rated(75), "Nishio", "西尾法", forcing::find;
    /// Every candidate of a cell leads to the same conclusion.
    CellForcingChain = "cell-forcing-chain":
        Rated(80), "Cell forcing chains", "单元格强制链", forcing::find;
    /// Every place of a digit in a house leads to the same conclusion.
    RegionForcingChain = "region-forcing-chain":
        Rated(80), "Region forcing chains", "区域强制链", forcing::find;
    /// Forcing chains whose links may rest on several earlier ones.
    DynamicChain = "dynamic-chain":
        Rated(85), "Dynamic forcing chains", "动态强制链", forcing::find;
    /// Dynamic chains that also use pointing, claiming, pairs and X-Wings.
    DynamicChainPlus = "dynamic-chain-plus":
        Rated(90), "Dynamic forcing chains with patterns", "增强动态强制链", forcing::find;
    /// Chains within chains. The hardest puzzles need them, and they are searched for only by a
    /// [`Rater`](crate::Rater::nested) or a [`Game`](crate::Game::nested) that is asked to.
    NestedChain = "nested-chain":
        Rated(95), "Nested forcing chains", "嵌套强制链", forcing::find;
}

reasons! {
    aligned::AlignedExclusion,
    almost_locked::AlsXz,
    alternating::Alternating,
    chain::Chain,
    colouring::Colouring,
    empty_rectangle::EmptyRectangle,
    fish::Fish,
    grave::Grave,
    hidden_rectangle::HiddenRectangle,
    hidden_subset::HiddenSubset,
    locked::Lock,
    naked_subset::NakedSubset,
    single::Single,
    sue_de_coq::SueDeCoq,
    unique_loop::UniqueLoop,
    wing::Wing,
}

impl Technique {
    /// Every technique, in teaching order.
    pub const ALL: &[Self] = &Self::VARIANTS;

    /// Whether the technique is sound only in a puzzle with exactly one solution.
    pub const fn assumes_uniqueness(self) -> bool {
        matches!(self, Self::UniqueLoop | Self::HiddenRectangle | Self::BivalueUniversalGrave)
    }
}
