//! The pages before the puzzles: the title page, and the rules with their examples.

use std::collections::BTreeMap;

use super::canvas::{Anchor, Canvas, Ink, LabelStyle, Pen};
use super::entry::BookEntry;
use super::example::Example;
use super::legend::Legend;
use super::page::Frame;
use super::path::Path;
use super::shaping::ShapedText;
use super::text::shortened;
use super::topic::{Statement, Topic};
use super::wording::Wording;
use crate::point::Point;

const TITLE_SIZE: f32 = 40.0;
const TEXT_SIZE: f32 = 10.0;
/// From one line of the contents to the next.
const CONTENTS_LEADING: f32 = 17.0;
/// The side of a cell in an example, without marks and with them.
const PLAIN_STEP: f32 = 16.0;
const MARKED_STEP: f32 = 26.0;
/// The space between two rules, and between a rule and its example.
const GAP: f32 = 14.0;

/// Lists the `contents` with their pages, if they all fit.
pub fn draw_title_page(
    canvas: &mut dyn Canvas,
    Frame { corner, extent }: Frame,
    title: &ShapedText,
    subtitle: &str,
    contents: &[(String, usize)],
) {
    let (middle, half) = (corner.moved(extent.x / 2.0, 0.28 * extent.y), 0.32 * extent.x);
    title.draw(canvas, middle, extent.x, TITLE_SIZE);
    let rule = Path::through([-half, half].map(|across| middle.moved(across, 22.0)));
    canvas.stroke(&rule, Pen::solid(Ink::BLACK, 1.5));
    canvas.label(subtitle, middle.moved(0.0, 50.0), LabelStyle::new(16.0, Anchor::Middle));
    let height = contents.len() as f32 * CONTENTS_LEADING;
    if height > 0.72 * extent.y - 90.0 {
        return;
    }
    let top = (0.62 * extent.y).min(extent.y - height);
    let style = |anchor| LabelStyle::new(TEXT_SIZE, anchor);
    for (line, (name, page)) in contents.iter().enumerate() {
        let at = corner.moved(extent.x / 2.0, top + line as f32 * CONTENTS_LEADING);
        let name = shortened(name, 2.0 * half / TEXT_SIZE - 3.0);
        canvas.label(&name, at.moved(-half, 0.0), style(Anchor::Start));
        canvas.label(&page.to_string(), at.moved(half, 0.0), style(Anchor::End));
    }
}

/// One rule in words, with its example beside or beneath them.
pub struct Explanation {
    legend: Legend,
    example: Option<Example>,
    /// The side of the example's cells, and the way to its corner.
    step: f32,
    offset: Point,
    /// The width of the words, and the height of the whole.
    extent: Point,
}

impl Explanation {
    fn new(legend: Legend, example: Option<Example>, body: Point) -> Self {
        let content = example.as_ref().map(Example::content);
        let cells = content.map_or(Point { x: 0.0, y: 0.0 }, |it| it.extent());
        let step = if content.is_some_and(|it| it.is_marked()) { MARKED_STEP } else { PLAIN_STEP };
        let step = step.min(body.x / cells.x).min(0.75 * body.y / cells.y);
        let (width, height) = (cells.x * step, cells.y * step);
        let is_beside = width <= 0.5 * body.x;
        let column = if is_beside { body.x - width.max(0.3 * body.x) - GAP } else { body.x };
        let words = legend.height(column, TEXT_SIZE);
        let offset =
            Point { x: body.x - width, y: if is_beside { 0.0 } else { words + GAP / 2.0 } };
        let extent = Point { x: column, y: words.max(offset.y + height) };
        Self { legend, example, step, offset, extent }
    }
}

/// Each rule that the entries use, on pages whose `body` has this extent.
pub fn rule_pages(entries: &[BookEntry], wording: &Wording, body: Point) -> Vec<Vec<Explanation>> {
    let mut statements = BTreeMap::new();
    for BookEntry { card, marks, .. } in entries {
        let plain = marks.statements.is_empty().then(|| Statement::new(Topic::Boxes(card.size())));
        for statement in marks.statements.iter().chain(&plain) {
            let first = || (statement.clone(), &card.puzzle);
            statements.entry(statement.topic.clone()).or_insert_with(first);
        }
    }
    let (mut pages, mut page, mut used) = (Vec::new(), Vec::new(), GAP);
    for (mut statement, puzzle) in statements.into_values() {
        let example = Example::of(&statement, puzzle);
        statement.undrawn = example.as_ref().map(Example::undrawn).unwrap_or_default();
        let explanation = Explanation::new(Legend::new([&statement], wording), example, body);
        if used + explanation.extent.y > body.y && !page.is_empty() {
            pages.push(std::mem::take(&mut page));
            used = GAP;
        }
        used += explanation.extent.y + GAP;
        page.push(explanation);
    }
    pages.push(page);
    pages
}

pub fn draw_rules(canvas: &mut dyn Canvas, body: Frame, rules: &[Explanation]) {
    let mut corner = body.corner.moved(0.0, GAP);
    for Explanation { legend, example, step, offset, extent } in rules {
        legend.draw(canvas, corner, extent.x, TEXT_SIZE);
        if let Some(example) = example {
            example.content().draw(canvas, corner.moved(offset.x, offset.y), *step);
        }
        corner = corner.moved(0.0, extent.y + GAP);
    }
}
