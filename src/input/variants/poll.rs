//! Telling the size of an input's puzzles from its first records.

use super::options::VariantOptions;
use super::written::is_region_map;
use crate::input::boards::sighting::Likeness;
use crate::variant::{BLANKS, Board, Cells, SIZES, Symbols, side_of};

/// The sizes that need neither regions nor an option to be recognised.
const USUAL: [usize; 6] = [4, 6, 8, 12, 16, 25];
/// So many sound puzzles in a row settle the size.
const ENOUGH: usize = 8;

/// How many texts looked like boards of each size but the classic one.
#[derive(Clone, Default)]
pub struct Poll {
    stated: VariantOptions,
    votes: [Votes; 26],
    /// How many texts were seen in all.
    seen: usize,
}

#[derive(Clone, Copy, Default)]
struct Votes {
    count: usize,
    /// The most telling: whether it has no stray symbol, and the symbols if it shows them.
    best: (bool, Option<Symbols>),
}

impl Poll {
    pub fn new(stated: &VariantOptions) -> Self {
        Self { stated: stated.clone(), ..Self::default() }
    }

    /// Counts a record, of which any of `texts` may be the puzzle. It returns its size if it has
    /// one, and whether it is the most telling record of that size so far.
    pub fn add(&mut self, texts: &[&str]) -> Option<(usize, bool)> {
        self.seen += 1;
        let has_regions = texts.iter().any(|text| is_region_map(text));
        let boards = texts.iter().filter(|text| !is_region_map(text));
        let sights = boards.filter_map(|text| sight(text, &self.stated, has_regions));
        let rank = |(is_sound, symbols): (bool, Option<Symbols>)| (is_sound, symbols.is_some());
        let (size, own) = sights.max_by_key(|&(size, it)| (size, rank(it)))?;
        let votes = &mut self.votes[size];
        let is_best = votes.count == 0 || rank(own) > rank(votes.best);
        *votes = Votes { count: votes.count + 1, best: if is_best { own } else { votes.best } };
        Some((size, is_best))
    }

    /// How many records looked like boards.
    pub fn votes(&self) -> usize {
        self.votes.iter().map(|it| it.count).sum()
    }

    /// The commonest size, unless few records had any.
    pub fn size(&self) -> Option<usize> {
        let size = SIZES.rev().max_by_key(|&size| self.votes[size].count)?;
        (self.votes() > 0 && 4 * self.votes() >= self.seen).then_some(size)
    }

    /// The symbols that the records of this size showed.
    pub fn symbols(&self, size: usize) -> Option<Symbols> {
        self.votes.get(size)?.best.1
    }

    /// Whether more records could tell no more.
    pub fn is_settled(&self) -> bool {
        let is_told = |size: usize| matches!(self.votes[size].best, (true, Some(_)));
        self.size().is_some_and(is_told) && self.votes() >= ENOUGH
    }
}

/// Whether puzzles of this size are looked for.
fn is_expected(size: usize, stated: &VariantOptions, has_regions: bool) -> bool {
    let is_classic = size == 9 && stated.symbols.is_none_or(Symbols::are_classic);
    let is_usual = USUAL.contains(&size) || has_regions || stated.symbols.is_some();
    !is_classic && stated.stated_size().map_or(is_usual, |stated| stated == size)
}

/// The size of a text that is a board, or nearly, with what [`Votes::best`] holds.
fn sight(
    text: &str,
    stated: &VariantOptions,
    has_regions: bool,
) -> Option<(usize, (bool, Option<Symbols>))> {
    let cells = Cells::of(text, |count| side_of(count).is_some());
    let size = side_of(cells.len()).filter(|&size| is_expected(size, stated, has_regions))?;
    let symbols = stated.symbols.or_else(|| Symbols::of(&cells.0, size).ok().flatten());
    let strays = symbols.unwrap_or_else(|| Symbols::likely(&cells.0, size)).strays(&cells.0, size);
    let is_cut_classic = size < 9 && stated.symbols.is_none() && cells.0.contains(&b'9');
    (strays <= size / 4 && !is_cut_classic).then_some((size, (strays == 0, symbols)))
}

/// What a text seems to be, if it is a board or a map of this size.
pub fn likeness(text: &str, size: usize, stated: &VariantOptions) -> Option<Likeness> {
    if is_region_map(text) {
        return Some(Likeness::Regions);
    }
    sight(text, stated, true).filter(|(own, _)| *own == size)?;
    let board = Board::read(&Cells::of(text, |it| it == size * size), size, stated.symbols);
    Some(if board.is_ok_and(|it| it.is_full()) { Likeness::Full } else { Likeness::Puzzle })
}

/// The size of the grid of which this line could be a row, with no digit twice.
pub fn row_of(text: &str, stated: &VariantOptions) -> Option<usize> {
    let is_row = |size| SIZES.contains(&size) && is_expected(size, stated, false);
    let Cells(cells) = Cells::of(text, is_row);
    let size = Some(cells.len()).filter(|&size| is_row(size))?;
    let is_repeated = |at: usize| !BLANKS.contains(&cells[at]) && cells[..at].contains(&cells[at]);
    let choices = [stated.symbols, Some(Symbols::likely(&cells, size)), Some(Symbols::default())];
    let fits = choices.into_iter().flatten().any(|symbols| symbols.strays(&cells, size) == 0);
    (fits && !(0..size).any(is_repeated)).then_some(size)
}
