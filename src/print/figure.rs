//! Drawing a board of any size, with its regions, diagonals, windows and cages.

use super::canvas::{Anchor, Canvas, DIGIT_HEIGHT, LabelStyle, Weight};
use crate::grid::{Candidates, Cell};
use crate::point::Point;
use crate::variant::{Board, Layer, Rule, Variant};

/// How far within its cells the outline of a cage runs, as a part of a cell's side.
const INSET: f32 = 0.08;
/// The size of a cage's sum, likewise.
const SUM_SIZE: f32 = 0.27;
/// The steps to the four sides of a cell, clockwise from the top.
const SIDES: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// A board at its place on a page. Places on it are in cells, across and then down.
pub struct Figure<'p> {
    pub puzzle: &'p Variant,
    pub corner: Point,
    /// The length of its side.
    pub side: f32,
}

impl Figure<'_> {
    /// Draws the puzzle, or its `solution` with the givens in bold.
    pub fn draw<'a>(&self, canvas: &mut impl Canvas<'a>, solution: Option<&Board>) {
        let (rules, givens, step) = (self.puzzle.rules(), self.puzzle.givens(), self.step());
        let (size, cells) = (rules.size() as f32, 0..givens.values().len());
        // There is one grey, so windows take it from the givens of an answer.
        let is_shaded = |&cell: &usize| match rules.has(Rule::Windoku) {
            true => rules.house(Layer::Windows, cell).is_some(),
            false => solution.is_some() && givens.values()[cell] != 0,
        };
        cells
            .clone()
            .filter(is_shaded)
            .for_each(|it| canvas.shade(self.within(it, 0.0, 0.0), step));

        // A press cannot hold a line much under a quarter of a point.
        let thin = (step.min(self.side / 9.0) / 58.0).max(0.35);
        for (are_walls, width) in [(false, thin), (true, 4.0 * thin)] {
            canvas.lines(self.rulings().filter(|it| it.0 == are_walls).map(|it| it.1), width);
        }
        if rules.has(Rule::Diagonal) {
            let diagonals = [0.0, size].map(|top| [self.at(top, 0.0), self.at(size - top, size)]);
            canvas.lines(diagonals.into_iter().flat_map(|it| dashes(it, step / 14.0, 0.25)), thin);
        }
        rules.each_cage().for_each(|(sum, cells)| self.draw_cage(canvas, sum, cells, thin));

        let is_crowded = rules.has_cages() || givens.symbols().are_numbers();
        let (height, drop) =
            (step * if is_crowded { 0.52 } else { 0.66 }, 0.06 * f32::from(rules.has_cages()));
        for (cell, &value) in
            solution.unwrap_or(givens).values().iter().enumerate().filter(|it| *it.1 != 0)
        {
            let stands_out = solution.is_some() && givens.values()[cell] != 0;
            let weight = if stands_out { Weight::Bold } else { Weight::Regular };
            let at = self.within(cell, 0.5, 0.5 + drop).moved(0.0, DIGIT_HEIGHT * height / 2.0);
            let style = LabelStyle { size: height, weight, anchor: Anchor::Middle };
            canvas.label(&givens.symbol(value, b'.').to_string(), at, style);
        }
    }

    /// Puts each pencil mark of a classic puzzle in its own ninth of a cell, clear of the lines.
    pub fn draw_marks<'a>(&self, canvas: &mut impl Canvas<'a>, marks: &Candidates) {
        let style = LabelStyle {
            size: 0.25 * self.step(),
            weight: Weight::Regular,
            anchor: Anchor::Middle,
        };
        for cell in Cell::all().filter(|&cell| marks[cell].len() > 1) {
            for mark in marks[cell] {
                let [across, down] =
                    [mark.index() % 3, mark.index() / 3].map(|it| 0.22 + 0.28 * it as f32);
                let at = self.within(cell.index(), across, down);
                canvas.label(
                    &mark.to_string(),
                    at.moved(0.0, DIGIT_HEIGHT * style.size / 2.0),
                    style,
                );
            }
        }
    }

    /// The lines of the grid, each as long as it stays a wall between regions or stays none.
    fn rulings(&self) -> impl Iterator<Item = (bool, [Point; 2])> {
        let (rules, size) = (self.puzzle.rules(), self.puzzle.rules().size());
        (0..=size).flat_map(|line| [(line, false), (line, true)]).flat_map(
            move |(line, is_upright)| {
                let turned =
                    |along, across| if is_upright { (across, along) } else { (along, across) };
                let region = |(column, row)| rules.house(Layer::Boxes, row * size + column);
                let is_wall = |it| {
                    line % size == 0 || region(turned(it, line - 1)) != region(turned(it, line))
                };
                let point =
                    |along| self.at(turned(along, line).0 as f32, turned(along, line).1 as f32);
                let ruling =
                    |run: &[usize]| (is_wall(run[0]), [point(run[0]), point(run[0] + run.len())]);
                let places = Vec::from_iter(0..size);
                Vec::from_iter(places.chunk_by(|&a, &b| is_wall(a) == is_wall(b)).map(ruling))
            },
        )
    }

    /// A dashed outline, which leaves room for the sum in its first corner.
    fn draw_cage<'a>(&self, canvas: &mut impl Canvas<'a>, sum: u32, cells: &[u16], width: f32) {
        let first = cells.iter().copied().min().unwrap_or(0).into();
        let has =
            |cell, step| self.beside(cell, step).is_some_and(|it| cells.contains(&(it as u16)));
        let label = if sum == 0 { String::new() } else { sum.to_string() };
        let mut lines = Vec::new();
        for (cell, side) in cells.iter().flat_map(|&it| (0..4).map(move |side| (it.into(), side))) {
            let out = SIDES[side];
            // Each end stops short at a corner of the cage, and runs on at a bend inwards.
            let mut reach = [SIDES[(side + 3) % 4], SIDES[(side + 1) % 4]].map(|along| {
                match (has(cell, along), has(cell, (along.0 + out.0, along.1 + out.1))) {
                    (false, _) => -INSET,
                    (true, bends) => INSET * f32::from(bends),
                }
            });
            match side {
                _ if cell != first || label.is_empty() => {}
                0 => reach[0] -= SUM_SIZE * (0.1 + 0.57 * label.len() as f32),
                3 => reach[1] -= SUM_SIZE,
                _ => {}
            }
            lines.extend((!has(cell, out)).then(|| self.edge(cell, side, reach)));
        }
        canvas.lines(lines.into_iter().flat_map(|it| dashes(it, self.step() / 7.0, 0.5)), width);
        let style = LabelStyle {
            size: SUM_SIZE * self.step(),
            weight: Weight::Regular,
            anchor: Anchor::Start,
        };
        if !label.is_empty() {
            canvas.label(&label, self.within(first, 0.06, INSET + DIGIT_HEIGHT * SUM_SIZE), style);
        }
    }

    /// A side of a cell, clockwise, moved in by [`INSET`] and made longer by `reach` at each end.
    fn edge(&self, cell: usize, side: usize, reach: [f32; 2]) -> [Point; 2] {
        let [out, along] = [SIDES[side], SIDES[(side + 1) % 4]].map(|(x, y)| (x as f32, y as f32));
        [-0.5 - reach[0], 0.5 + reach[1]].map(|far| {
            let place = |out: f32, along: f32| 0.5 + out * (0.5 - INSET) + along * far;
            self.within(cell, place(out.0, along.0), place(out.1, along.1))
        })
    }

    fn beside(&self, cell: usize, (across, down): (isize, isize)) -> Option<usize> {
        let size = self.puzzle.rules().size();
        let moved = |line: usize, step| line.checked_add_signed(step).filter(|&it| it < size);
        Some(moved(cell / size, down)? * size + moved(cell % size, across)?)
    }

    fn step(&self) -> f32 {
        self.side / self.puzzle.rules().size() as f32
    }

    fn at(&self, across: f32, down: f32) -> Point {
        self.corner.moved(across * self.step(), down * self.step())
    }

    fn within(&self, cell: usize, across: f32, down: f32) -> Point {
        let size = self.puzzle.rules().size();
        self.at((cell % size) as f32 + across, (cell / size) as f32 + down)
    }
}

/// A line in dashes about `period` apart that ink this `share` of it, with half a one at each end.
fn dashes([from, to]: [Point; 2], period: f32, share: f32) -> impl Iterator<Item = [Point; 2]> {
    let (across, down) = (to.x - from.x, to.y - from.y);
    let count = ((across * across + down * down).sqrt() / period).round().max(1.0);
    (0..=count as usize).map(move |dash| {
        [-share, share].map(|half| {
            let part = ((dash as f32 + half / 2.0) / count).clamp(0.0, 1.0);
            from.moved(across * part, down * part)
        })
    })
}
