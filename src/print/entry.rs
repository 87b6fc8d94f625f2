//! A card as a book shows it: with its marks, its caption and its rules in one language.

use super::canvas::{Anchor, Canvas, LabelStyle, SMALLEST_TEXT, Weight};
use super::card::Card;
use super::content::BoardContent;
use super::legend::Legend;
use super::marks::Marks;
use super::text::{shortened, width};
use super::wording::Wording;
use crate::point::Point;

/// The height of the caption above a board, as a part of the board's side.
pub const CAPTION_ROOM: f32 = 0.1;

/// Which side of a card is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CardSide {
    Puzzle,
    Answer,
}

pub struct BookEntry<'a> {
    pub card: &'a Card,
    pub number: usize,
    pub marks: Marks,
    /// An empty set of marks, for its answer.
    no_marks: Marks,
    pub legend: Legend,
    /// The name of its size and rules, unless it is classic.
    pub kind: Option<String>,
    pub level: String,
}

impl<'a> BookEntry<'a> {
    pub fn new(card: &'a Card, wording: &Wording) -> Self {
        let (marks, is_classic) = (Marks::of(&card.puzzle), card.puzzle.rules().is_classic());
        let legend = Legend::new(&marks.statements, wording);
        let kind = (!is_classic).then(|| wording.kind(card.size(), &marks.statements));
        let own_level = card.own_level.as_ref().map(|name| wording.own_level(name));
        let level = own_level.unwrap_or_else(|| wording.level(card.level()).into());
        Self { card, number: 1, marks, no_marks: Marks::none(card.size()), legend, kind, level }
    }

    /// Such as `Hard 9x9 killer`.
    pub fn description(&self) -> String {
        self.kind.iter().fold(self.level.clone(), |level, kind| level + " " + kind)
    }

    fn content(&self, side: CardSide) -> BoardContent<'_> {
        match side {
            CardSide::Puzzle => self.card.puzzle(&self.marks),
            CardSide::Answer => self.card.answer(&self.no_marks),
        }
    }

    /// The least side of its board at which all is legible.
    pub fn least_side(&self, side: CardSide) -> f32 {
        let content = self.content(side);
        content.least_step() * content.extent().x.max(content.extent().y)
    }

    /// Draws its board in a square, under a caption that starts with `name`.
    pub fn draw(
        &self,
        canvas: &mut dyn Canvas,
        side: CardSide,
        name: &str,
        corner: Point,
        size: f32,
    ) {
        self.draw_caption(canvas, name, corner, size);
        self.content(side).draw_within(canvas, corner, size);
    }

    /// The description shrinks until it fits. If that is not enough, only the level is given.
    fn draw_caption(&self, canvas: &mut dyn Canvas, name: &str, corner: Point, side: f32) {
        let size = (0.046 * side).clamp(8.0, 15.0);
        let start = corner.moved(0.0, -0.6 * size);
        canvas.label(name, start, LabelStyle::new(size, Anchor::Start).bold());
        let room = side - (width(name, Weight::Bold) + 0.7) * size;
        let fitting = |text: &str| (room / width(text, Weight::Regular)).min(size);
        let text = Some(self.description()).filter(|text| fitting(text) >= SMALLEST_TEXT);
        let text = text.unwrap_or_else(|| shortened(&self.level, room / SMALLEST_TEXT));
        if text != "…" {
            let style = LabelStyle::new(fitting(&text).max(SMALLEST_TEXT), Anchor::End);
            canvas.label(&text, start.moved(side, 0.0), style);
        }
    }
}
