//! Sharing puzzles and answers out over pages, as many to each as stay legible.

use super::canvas::Canvas;
use super::entry::{BookEntry, CardSide};
use super::page::{Arrangement, Division, Frame, SMALLEST_BOARD};
use super::wording::Wording;
use super::{PerPage, PrintError};

/// Unless the user says otherwise, a larger board has a page to itself.
const LARGEST_SHARING: usize = 12;
/// How much larger the digits of answers are in large print: 16 points rather than 7.
const LARGE_PRINT: f32 = 16.0 / 7.0;

/// One page of puzzles or of answers.
pub struct Sheet<'a> {
    pub side: CardSide,
    pub entries: &'a [BookEntry<'a>],
    arrangement: Arrangement,
    /// Whether its one board is too large for the paper to be legible.
    pub is_cramped: bool,
}

impl Sheet<'_> {
    pub fn draw(&self, canvas: &mut dyn Canvas, frame: Frame, wording: &Wording) {
        let Arrangement { side, rules, text_size, .. } = self.arrangement;
        let offset = self.arrangement.rules_offset();
        for (place, entry) in self.entries.iter().enumerate() {
            let corner = self.arrangement.corner(frame, place);
            entry.draw(canvas, self.side, &wording.number(entry.number), corner, side);
            if self.side == CardSide::Puzzle {
                entry.legend.draw(canvas, corner.moved(offset.x, offset.y), rules.x, text_size);
            }
        }
    }
}

pub struct Pagination {
    /// The ways to divide a page, the fullest first.
    for_puzzles: Vec<Division>,
    for_answers: Vec<Division>,
    per_page: Option<PerPage>,
    has_sections: bool,
}

impl Pagination {
    pub fn new(
        frame: Frame,
        per_page: Option<PerPage>,
        answers: Option<usize>,
        has_sections: bool,
    ) -> Self {
        let mut for_puzzles = frame.for_puzzles(per_page.unwrap_or_default());
        for_puzzles.retain(|it| it.largest_board() >= SMALLEST_BOARD);
        let for_answers = frame.for_answers(answers);
        Self { for_puzzles, for_answers, per_page, has_sections }
    }

    /// The pages, of which there is at least one.
    pub fn sheets<'a>(
        &self,
        entries: &'a [BookEntry],
        sides: &[CardSide],
    ) -> Result<Vec<Sheet<'a>>, PrintError> {
        let (Some(fullest), false) = (self.for_puzzles.first(), self.for_answers.is_empty()) else {
            return Err(PrintError::NoRoom);
        };
        let mut sheets = Vec::new();
        for &side in sides {
            let runs_on = !self.has_sections || side == CardSide::Answer;
            let are_alike = |a: &BookEntry, b: &BookEntry| a.kind == b.kind && a.level == b.level;
            for mut rest in entries.chunk_by(|a, b| runs_on || are_alike(a, b)) {
                while let Some(next) = rest.first() {
                    let sheet =
                        self.next_sheet(rest, side).ok_or(PrintError::RulesTooLong(next.number))?;
                    rest = &rest[sheet.entries.len()..];
                    sheets.push(sheet);
                }
            }
        }
        if sheets.is_empty() {
            let arrangement = fullest.bare();
            sheets.push(Sheet { side: CardSide::Puzzle, entries, arrangement, is_cramped: false });
        }
        Ok(sheets)
    }

    /// How many classic puzzles, or how many of their answers, share a page.
    pub fn classic_capacity(&self, side: CardSide) -> usize {
        let (divisions, least) = (self.divisions(side), self.magnification(side) * SMALLEST_BOARD);
        let division = divisions.iter().find(|it| it.largest_board() >= least).or(divisions.last());
        division.map_or(1, |it| it.capacity)
    }

    /// The fullest page that starts with these entries. The emptiest need not be legible.
    fn next_sheet<'a>(&self, entries: &'a [BookEntry], side: CardSide) -> Option<Sheet<'a>> {
        let divisions = self.divisions(side);
        divisions.iter().enumerate().find_map(|(place, division)| {
            let entries = &entries[..division.capacity.min(entries.len())];
            let arrangement = match side {
                CardSide::Puzzle => {
                    division.with_rules(&Vec::from_iter(entries.iter().map(|it| &it.legend)))?
                }
                CardSide::Answer => division.bare(),
            };
            let fits = |scale: f32| {
                entries.iter().all(|it| scale * it.least_side(side) <= arrangement.side)
            };
            let needs_page =
                |it: &BookEntry| it.card.size() > LARGEST_SHARING && self.per_page.is_none();
            let is_wanted = fits(self.magnification(side))
                && !(side == CardSide::Puzzle && entries.iter().any(needs_page));
            let is_cramped = division.capacity == 1 && !fits(1.0);
            let sheet = Sheet { side, entries, arrangement, is_cramped };
            (is_wanted || place + 1 == divisions.len()).then_some(sheet)
        })
    }

    fn divisions(&self, side: CardSide) -> &[Division] {
        if side == CardSide::Puzzle { &self.for_puzzles } else { &self.for_answers }
    }

    /// Whoever wants puzzles in large print also wants answers in it.
    fn magnification(&self, side: CardSide) -> f32 {
        if side == CardSide::Answer && self.per_page == Some(PerPage::One) {
            LARGE_PRINT
        } else {
            1.0
        }
    }
}
