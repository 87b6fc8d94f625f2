//! The parts of a record that differ from one to the next.

use fearless_simd::{prelude::*, u8x32};

use crate::grid::Grid;
use crate::input::board::{Spelling, could_hold_board};
use crate::input::plan::{Role, RuleNames};

/// The most bytes that can be no ruined solution.
const SHORT: usize = 19;
/// Where three vectors start that cover 81 cells. The last two overlap.
const OFFSETS: [usize; 3] = [0, 32, 49];

#[derive(Clone)]
pub enum Varying {
    Puzzle(CellMap),
    Solution(CellMap),
    /// Digits, up to so many.
    Number(usize),
    Text(FreeText),
}

/// How the cells of a board are written.
#[derive(Clone)]
pub struct CellMap {
    /// The text from the first cell to the last, with a zero byte for each.
    pub model: Box<[u8]>,
    pub places: Box<[usize; 81]>,
    pub blank: u8,
    pub is_full: bool,
}

/// Text up to a quote, a line ending or a `stop`, which can hold neither a board nor a rule.
#[derive(Clone, Copy)]
pub struct FreeText {
    pub stop: u8,
    /// How many stops it runs past.
    pub skips: usize,
    pub role: Role,
    /// Whether it starts its line, where a sign might start a comment.
    pub is_first: bool,
    /// Whether it could be a ruined solution that is wanted, if it were longer.
    pub is_short: bool,
}

/// Where the boards of a record go, and the text of each part if that is wanted.
pub struct Found<'text, 'a> {
    pub puzzle: &'a mut Grid,
    pub solution: &'a mut Grid,
    pub spans: Option<&'a mut Vec<&'text [u8]>>,
}

impl Varying {
    /// Its length at the start of `text`, if it is there.
    #[inline(always)]
    pub fn read(&self, simd: impl Simd, text: &[u8], found: &mut Found) -> Option<usize> {
        let digits = || text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        match self {
            Self::Puzzle(cells) => cells.read(simd, text, found.puzzle),
            Self::Solution(cells) => cells.read(simd, text, found.solution),
            Self::Number(most) => Some(digits()).filter(|length| (1..=*most).contains(length)),
            Self::Text(words) => words.read(simd, text),
        }
    }
}

impl CellMap {
    #[inline(always)]
    fn read(&self, simd: impl Simd, text: &[u8], grid: &mut Grid) -> Option<usize> {
        let (text, mut cells) = (text.get(..self.model.len())?, [0; 81]);
        if text.len() > 81 {
            let differs = |(&byte, &model): (&u8, &u8)| u8::from((byte != model) & (model != 0));
            let difference = text.iter().zip(&self.model).map(differs).fold(0, |any, it| any | it);
            (difference == 0).then_some(())?;
            cells.iter_mut().zip(&*self.places).for_each(|(cell, &at)| *cell = text[at]);
        }
        self.read_run(simd, text.try_into().unwrap_or(&cells), grid).then_some(text.len())
    }

    /// Whether these are such cells.
    #[inline(always)]
    pub fn read_run(&self, simd: impl Simd, symbols: &[u8; 81], grid: &mut Grid) -> bool {
        let load = |offset: usize| u8x32::from_slice(simd, &symbols[offset..offset + 32]);
        let zero = u8x32::splat(simd, 0);
        let (mut highest, mut blanks) = (zero, 0_u128);
        for offset in OFFSETS {
            let is_blank = load(offset).simd_eq(self.blank);
            highest = highest.max(is_blank.select(zero, load(offset) - b'1'));
            blanks |= u128::from(is_blank.to_bitmask()) << offset;
            let values = is_blank.select(zero, load(offset) - b'0');
            values.store_slice(&mut grid.values_mut()[offset..offset + 32]);
        }
        // It must be what its place suggests, beyond any parser's doubt. In a map of regions, some
        // cell is like the one below it.
        let is_likely = if self.is_full {
            let alike = load(0).simd_eq(load(9)) | load(32).simd_eq(load(41));
            blanks == 0 && !(alike | load(40).simd_eq(load(49))).any_true()
        } else {
            (17..81).contains(&blanks.count_ones())
        };
        is_likely && highest.simd_le(8).all_true()
    }
}

impl FreeText {
    #[inline(always)]
    fn read(self, simd: impl Simd, text: &[u8]) -> Option<usize> {
        let mut length = seek(simd, text, self.stop);
        for _ in 0..self.skips {
            length += 1 + seek(simd, text[length..].strip_prefix(&[self.stop])?, self.stop);
        }
        let words = &text[..length];
        let is_number = length <= SHORT && words.iter().all(|it| matches!(it, b','..=b'9'));
        let may_be_comment = self.is_first && !words.first().is_some_and(u8::is_ascii_alphanumeric);
        (!may_be_comment && (is_number || self.says_nothing(words))).then_some(length)
    }

    fn says_nothing(self, words: &[u8]) -> bool {
        let is_padded = words.starts_with(b" ") || words.ends_with(b" ");
        let may_name = self.role != Role::Other || words.contains(&b':');
        let has_rule = || words.contains(&b'|') || !RuleNames::among(words).is_empty();
        let has_board = || could_hold_board(words, Spelling::default());
        let is_idle = self.role == Role::Unread || !(has_board() || may_name && has_rule());
        is_idle && !is_padded && (words.len() <= SHORT || !self.is_short)
    }
}

/// How many bytes come before the first `stop`, quote or line ending.
#[inline(always)]
fn seek(simd: impl Simd, text: &[u8], stop: u8) -> usize {
    let (blocks, rest) = text.as_chunks();
    for (number, block) in blocks.iter().enumerate() {
        let bytes = u8x32::load_array_ref(simd, block);
        let endings = bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        if let hits @ 1.. = (endings | bytes.simd_eq(b'"') | bytes.simd_eq(stop)).to_bitmask() {
            return 32 * number + hits.trailing_zeros() as usize;
        }
    }
    32 * blocks.len()
        + rest.iter().take_while(|it| ![stop, b'"', b'\n', b'\r'].contains(it)).count()
}
