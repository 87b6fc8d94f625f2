//! A diagram as an SVG picture.

use std::fmt::{self, Write};

use super::{Diagram, MarkKind};
use crate::grid::{Cell, CellSet, DigitSet};
use crate::logic::{Candidate, Language, Link};
use crate::point::Point;

const CELL: f32 = 64.0;
const MARGIN: f32 = 32.0;
const BOARD: f32 = 9.0 * CELL;
const WIDTH: f32 = BOARD + 2.0 * MARGIN;
/// The radius of the disc behind a marked candidate.
const DISC: f32 = 9.0;
const LINE_HEIGHT: f32 = 21.0;
/// How many Latin letters a line of the caption takes. A Chinese character counts as two.
const LINE_LENGTH: usize = 74;
const KEY_TOP: f32 = MARGIN + BOARD + 22.0;

const INK: &str = "#1c1c1c";
const FAINT: &str = "#6b6b6b";
const PLAYED: &str = "#1d4f9c";
const SHADE: &str = "#fdf6dd";

impl Diagram {
    /// A self-contained SVG document: the candidates, the marks and links, a key in `language`,
    /// and `caption` below.
    pub fn svg(&self, caption: &str, language: Language) -> String {
        stack_svg(&[(self.clone(), caption.to_owned())], language)
    }
}

/// One SVG document with each diagram and its caption, from top to bottom.
pub fn stack_svg(figures: &[(Diagram, String)], language: Language) -> String {
    let mut body = Drawing(String::new());
    let mut top = 0.0;
    for (diagram, caption) in figures {
        let caption = wrap(caption);
        body.figure(diagram, &caption, top, language).expect("a string takes any text");
        top += KEY_TOP + LINE_HEIGHT * (caption.len() + 1) as f32 + 8.0;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{top}\" \
         viewBox=\"0 0 {WIDTH} {top}\" xml:lang=\"{}\" font-family=\"Helvetica, Arial, sans-serif\">\n\
         <rect width=\"{WIDTH}\" height=\"{top}\" fill=\"white\"/>\n{}</svg>\n",
        language.tag(),
        body.0,
    )
}

impl Point {
    fn of_cell(cell: Cell) -> Self {
        let along = |line: usize| MARGIN + (line as f32 + 0.5) * CELL;
        Self { x: along(cell.column()), y: along(cell.row()) }
    }

    fn of_candidate(Candidate { cell, digit }: Candidate) -> Self {
        let offset = |third: usize| (third as f32 - 1.0) * CELL * 0.31;
        Self::of_cell(cell).moved(offset(digit.index() % 3), offset(digit.index() / 3))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1},{:.1}", self.x, self.y)
    }
}

struct Drawing(String);

impl Drawing {
    fn figure(
        &mut self,
        diagram: &Diagram,
        caption: &[String],
        top: f32,
        language: Language,
    ) -> fmt::Result {
        writeln!(self.0, r#"<g transform="translate(0 {top})" text-anchor="middle">"#)?;
        self.shade(diagram.shaded, SHADE)?;
        self.shade(diagram.pattern.cells(), "#e1eefb")?;
        self.shade(diagram.apart.map_or(CellSet::EMPTY, |(_, cells)| cells), "#fbe2b8")?;
        self.shade(diagram.placement.iter().map(|placement| placement.cell).collect(), "#dcf3e5")?;
        self.shade(diagram.mistakes.cells(), "#fbdedb")?;
        self.frame()?;
        self.rays(diagram)?;
        diagram.links.iter().try_for_each(|&link| self.link(link))?;
        Cell::all().try_for_each(|cell| self.cell(diagram, cell))?;
        writeln!(self.0, r#"<g text-anchor="start">"#)?;
        self.key(diagram, language)?;
        for (number, line) in caption.iter().enumerate() {
            let y = KEY_TOP + LINE_HEIGHT * (number + 1) as f32 + 6.0;
            self.text(Point { x: MARGIN, y }, 14.0, INK, escaped(line))?;
        }
        writeln!(self.0, "</g>\n</g>")
    }

    fn shade(&mut self, cells: CellSet, colour: &str) -> fmt::Result {
        cells.iter().try_for_each(|cell| {
            let Point { x, y } = Point::of_cell(cell).moved(-CELL / 2.0, -CELL / 2.0);
            writeln!(
                self.0,
                r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{colour}"/>"#
            )
        })
    }

    /// The lines of the board, and the names of its rows and columns.
    fn frame(&mut self) -> fmt::Result {
        for (step, colour, width) in [(1, "#b5b5b5", 1.0), (3, INK, 2.5)] {
            self.0.push_str("<path d=\"");
            for at in (0..=9).step_by(step).map(|line| MARGIN + line as f32 * CELL) {
                write!(self.0, "M{at} {MARGIN}v{BOARD}M{MARGIN} {at}h{BOARD}")?;
            }
            writeln!(
                self.0,
                r#"" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
            )?;
        }
        for line in 1..=9 {
            let (along, beside) = (MARGIN + (line as f32 - 0.5) * CELL, MARGIN / 2.0);
            self.text(Point { x: along, y: beside }, 13.0, FAINT, format_args!("c{line}"))?;
            self.text(Point { x: beside, y: along }, 13.0, FAINT, format_args!("r{line}"))?;
        }
        Ok(())
    }

    /// A line from each blocker of a hidden single through the cells that it rules out.
    fn rays(&mut self, diagram: &Diagram) -> fmt::Result {
        let Some((MarkKind::BLOCKER, holders)) = diagram.apart else { return Ok(()) };
        let colour = MarkKind::BLOCKER.colour;
        self.0.push_str("<path class=\"ray\" d=\"");
        for (holder, cell) in holders
            .iter()
            .flat_map(|it| (it.peers() & diagram.blocked).iter().map(move |cell| (it, cell)))
        {
            let (from, to) = (Point::of_cell(holder), Point::of_cell(cell));
            write!(self.0, "M{}L{to}", from.toward(to, 0.4 * CELL, 0.0))?;
        }
        writeln!(
            self.0,
            r#"" stroke="{colour}" stroke-width="7" stroke-linecap="round" opacity="0.3"/>"#
        )
    }

    fn cell(&mut self, diagram: &Diagram, cell: Cell) -> fmt::Result {
        let mistaken = diagram.mistakes.digits_in(cell);
        if let Some(digit) = diagram.position.grid().get(cell) {
            let colour = match mistaken {
                DigitSet::EMPTY if diagram.givens.contains(cell) => INK,
                DigitSet::EMPTY => PLAYED,
                _ => MarkKind::MISTAKE.colour,
            };
            return self.text(Point::of_cell(cell), 38.0, colour, digit);
        }
        for digit in diagram.position.candidates(cell) | mistaken {
            let candidate = Candidate { cell, digit };
            let centre = Point::of_candidate(candidate);
            let mark = diagram.mark(candidate);
            mark.map_or(Ok(()), |mark| self.disc(centre, mark))?;
            self.text(centre, 14.0, if mark.is_some() { "white" } else { FAINT }, digit)?;
        }
        Ok(())
    }

    /// A removed candidate gets a square, so that it stands out without colour too.
    fn disc(&mut self, centre: Point, mark: MarkKind) -> fmt::Result {
        let (class, colour) = (mark.class, mark.colour);
        let (Point { x, y }, side) = (centre.moved(-DISC, -DISC), 2.0 * DISC);
        let rounding = if mark == MarkKind::ELIMINATION { 1.0 } else { DISC };
        writeln!(
            self.0,
            r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{side}" height="{side}" rx="{rounding}" fill="{colour}"/>"#,
        )
    }

    /// A link bows a little, to miss the candidates between its ends.
    fn link(&mut self, link: Link) -> fmt::Result {
        let (from, to) = (Point::of_candidate(link.from), Point::of_candidate(link.to));
        let length = from.distance(to);
        let bow = if length < 3.0 * DISC { 24.0 } else { 12.0 + length / 16.0 };
        let bend = from.toward(to, length / 2.0, bow);
        let kind = if link.is_strong { MarkKind::STRONG_LINK } else { MarkKind::WEAK_LINK };
        self.arrow([from.toward(bend, DISC, 0.0), bend, to.toward(bend, DISC, 0.0)], kind)
    }

    fn arrow(&mut self, [tail, bend, tip]: [Point; 3], kind: MarkKind) -> fmt::Result {
        let (class, colour) = (kind.class, kind.colour);
        let dashes = if kind == MarkKind::WEAK_LINK { "5 3" } else { "none" };
        let [left, neck, right] = [-3.5, 0.0, 3.5].map(|aside| tip.toward(bend, 7.0, aside));
        writeln!(
            self.0,
            "<g class=\"{class}\"><path d=\"M{tail}Q{bend} {neck}\" fill=\"none\" \
             stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"/>\
             <path d=\"M{tip}L{left}L{right}Z\" fill=\"{colour}\"/></g>",
        )
    }

    fn key(&mut self, diagram: &Diagram, language: Language) -> fmt::Result {
        for (place, legend) in diagram.legend().enumerate() {
            let left = Point { x: MARGIN + 116.0 * place as f32, y: KEY_TOP };
            match legend {
                MarkKind::STRONG_LINK | MarkKind::WEAK_LINK => {
                    self.arrow([-4.0, 8.0, 22.0].map(|right| left.moved(right, 0.0)), legend)?;
                }
                _ => self.disc(left.moved(DISC, 0.0), legend)?,
            }
            self.text(left.moved(26.0, 0.0), 13.0, FAINT, legend.text(language))?;
        }
        Ok(())
    }

    /// Text whose middle is at the height of `at`. Not every viewer knows `dominant-baseline`.
    fn text(&mut self, at: Point, size: f32, colour: &str, text: impl fmt::Display) -> fmt::Result {
        let Point { x, y } = at.moved(0.0, 0.36 * size);
        writeln!(
            self.0,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}">{text}</text>"#
        )
    }
}

impl Diagram {
    fn mark(&self, candidate: Candidate) -> Option<MarkKind> {
        let marks = [
            (MarkKind::MISTAKE, self.mistakes.contains(candidate)),
            (MarkKind::PLACEMENT, self.placement == Some(candidate)),
            (MarkKind::ELIMINATION, self.eliminations.contains(candidate)),
            (
                self.role_of(candidate.cell).unwrap_or(MarkKind::PATTERN),
                self.pattern.contains(candidate),
            ),
        ];
        marks.into_iter().find_map(|(mark, applies)| applies.then_some(mark))
    }
}

/// Breaks text into lines, after spaces and Chinese punctuation.
fn wrap(text: &str) -> Vec<String> {
    let length = |text: &str| text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum::<usize>();
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for piece in paragraph.split_inclusive([' ', '，', '。', '、', '；', '：']) {
            if !line.is_empty() && length(&line) + length(piece.trim_end()) > LINE_LENGTH {
                lines.push(std::mem::take(&mut line));
            }
            line += piece;
        }
        lines.push(line);
    }
    lines
}

/// A line as the text of an element.
fn escaped(line: &str) -> String {
    let line = line.replace(char::is_control, " ");
    line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
