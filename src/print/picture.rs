//! Laying out one puzzle as an SVG picture.

use super::book::LARGEST_TITLE;
use super::content::BoardContent;
use super::entry::{BookEntry, CAPTION_ROOM, CardSide};
use super::legend::Legend;
use super::shaping::ShapedText;
use super::svg::Picture;
use super::wording::Wording;
use crate::logic::Language;
use crate::point::Point;

/// The side of a board, the space around it, and the size of its rules.
const BOARD: f32 = 432.0;
const MARGIN: f32 = 28.0;
const RULES_SIZE: f32 = 12.0;
/// A viewer without Noto Sans may use a font that is this much wider, such as DejaVu Sans.
const WIDEST_FONT: f32 = 1.15;

/// Some sides of a card next to each other, with their captions and its rules.
pub fn captioned(
    entry: &BookEntry,
    sides: &[CardSide],
    title: Option<&ShapedText>,
    wording: &Wording,
) -> String {
    let head = if title.is_some() { 1.5 * LARGEST_TITLE } else { 0.0 };
    let corner = Point { x: MARGIN, y: head + CAPTION_ROOM * BOARD };
    let width = MARGIN + sides.len() as f32 * (BOARD + MARGIN);
    let inner = width - 2.0 * MARGIN;
    let legend = Legend::new(&entry.marks.statements, wording).widened(WIDEST_FONT);
    let height = corner.y + BOARD + legend.height(inner, RULES_SIZE) + MARGIN;
    let name = title.map_or(wording.title, |title| &title.text);
    let mut picture = Picture::new(Point { x: width, y: height }, name);
    if let Some(title) = title {
        title.draw(&mut picture, Point { x: width / 2.0, y: head + 4.0 }, inner, LARGEST_TITLE);
    }
    for (place, &side) in sides.iter().enumerate() {
        let name = if side == CardSide::Answer { wording.answer } else { wording.puzzle };
        let corner = corner.moved(place as f32 * (BOARD + MARGIN), 0.0);
        entry.draw(&mut picture, side, name, corner, BOARD);
    }
    legend.draw(&mut picture, corner.moved(0.0, BOARD + RULES_SIZE), inner, RULES_SIZE);
    picture.finish()
}

/// A board alone, above those of its rules that it cannot show. All of them are its description.
pub fn bare(name: &str, content: BoardContent, language: Language) -> String {
    let (wording, statements) = (Wording::of(language), &content.marks.statements);
    let unseen = statements.iter().filter(|it| !it.is_evident());
    let legend = Legend::new(unseen, wording).widened(WIDEST_FONT);
    let foot = if legend.is_empty() { 0.0 } else { RULES_SIZE + legend.height(BOARD, RULES_SIZE) };
    // Half of the outer line lies beyond the board.
    let corner = Point { x: 2.0, y: 2.0 };
    let mut picture = Picture::new(corner.moved(BOARD + corner.x, BOARD + corner.y + foot), name);
    let sentences = Vec::from_iter(statements.iter().map(|it| wording.statement(it).1));
    if !sentences.is_empty() {
        picture.describe(&sentences.join(" "));
    }
    content.draw_within(&mut picture, corner, BOARD);
    legend.draw(&mut picture, corner.moved(0.0, BOARD + RULES_SIZE), BOARD, RULES_SIZE);
    picture.finish()
}
