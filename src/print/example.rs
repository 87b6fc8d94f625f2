//! A few filled cells that show a rule at work. Their digits give no answer away.

use super::content::BoardContent;
use super::marks::Marks;
use super::topic::{Statement, Topic};
use crate::random::Random;
use crate::variant::{Board, Constraint, Halt, Layer, Rule, Rules, Type, Variant, VariantSolver};

/// Some regions are hard to fill, so the search for a grid gives up after so many tries of so many
/// dead ends. The rule then has no example.
const TRIES: u64 = 50;
const PATIENCE: u64 = 1000;

pub struct Example {
    rules: Rules,
    marks: Marks,
    digits: Board,
}

impl Example {
    /// For a rule of this puzzle, unless it is only about notation.
    pub fn of(statement: &Statement, puzzle: &Variant) -> Option<Self> {
        let (rules, size) = (puzzle.rules(), puzzle.rules().size());
        let house = |layer| {
            Vec::from_iter((0..size * size).filter(|&it| rules.house(layer, it) == Some(0)))
        };
        let mut marks = Marks::none(size);
        let filled = match statement.topic {
            Topic::Symbols(_) | Topic::CellNames => return None,
            Topic::Boxes(_) | Topic::Latin(_) | Topic::Regions(_) => {
                let region = (0..size * size)
                    .filter(|&it| rules.region(it).is_some_and(|it| Some(it) == rules.region(0)));
                marks.shaded = region.collect();
                with_first_row(all_digits(&marks.shaded, size), size)
            }
            Topic::Named(Rule::Diagonal) => {
                marks.diagonals = vec![house(Layer::Diagonal), house(Layer::AntiDiagonal)];
                all_digits(&marks.diagonals[0], size)
            }
            Topic::Named(rule @ (Rule::Windoku | Rule::Disjoint)) => {
                let layer =
                    if rule == Rule::Windoku { Layer::Windows } else { Layer::DisjointGroups };
                marks.shaded = house(layer);
                all_digits(&marks.shaded, size)
            }
            Topic::Named(rule) => {
                // The grey cells are a move away from the 1, and so have other digits.
                marks.shaded = match rule {
                    Rule::AntiKing => vec![size, size + 2],
                    _ => vec![2 * size, 2 * size + 2, size + 3],
                };
                [1].into_iter().chain(marks.shaded.iter().copied()).zip(1..).collect()
            }
            Topic::Of(Type::AntiConsecutive | Type::StrictKropki | Type::StrictXv, _) => {
                (0..).zip([1, 3, 8]).filter(|it| usize::from(it.1) <= size).collect()
            }
            Topic::Group | Topic::Of(Type::Cage, _) => {
                let sum = if statement.topic == Topic::Group { 0 } else { 7 };
                let cage =
                    rules.with_only(None).with_cages(&format!("{sum}=r1c1+r1c2+r2c1")).ok()?;
                marks = Marks::of(&Variant::new(Board::empty(size), cage).ok()?);
                vec![(0, 4), (1, 1), (size, 2)]
            }
            _ => return Self::of_constraint(statement, statement.instance.as_ref()?, puzzle),
        };
        Self::new(puzzle, marks, filled)
    }

    /// Fills one of the puzzle's constraints from a grid that has nothing else to do with it.
    fn of_constraint(
        statement: &Statement,
        constraint: &Constraint,
        puzzle: &Variant,
    ) -> Option<Self> {
        let (size, cells) = (puzzle.rules().size(), &constraint.cells);
        let empty = Board::empty(size).in_symbols(puzzle.givens().symbols());
        let alone = Variant::new(empty, puzzle.rules().with_only(Some(constraint))).ok()?;
        let mut marks = Marks::of(&alone);
        let filled = match statement.topic {
            // Its small digits are the example.
            Topic::Of(Type::Given, _) => Vec::new(),
            Topic::GreyCells | Topic::Of(Type::AllDifferent, _) => all_digits(cells, size),
            _ => {
                let mut solver = VariantSolver::new();
                let draw = |stream| {
                    solver.draw(&alone, Random::new(0, stream), Some(PATIENCE), Halt::NEVER)?
                };
                let grid = (0..TRIES).find_map(draw)?;
                cells.iter().map(|&cell| (cell, grid[cell])).collect()
            }
        };
        match statement.pattern {
            Some(pattern) => marks.lines.iter_mut().for_each(|line| line.pattern = pattern),
            None if matches!(statement.topic, Topic::Pairs(..)) => marks.lines.clear(),
            None => {}
        }
        Self::new(puzzle, marks, filled)
    }

    fn new(puzzle: &Variant, marks: Marks, filled: Vec<(usize, u8)>) -> Option<Self> {
        let mut values = vec![0; puzzle.givens().values().len()];
        filled.into_iter().for_each(|(cell, digit)| values[cell] = digit);
        let digits = Board::from_values(values).ok()?.in_symbols(puzzle.givens().symbols());
        Some(Self { rules: puzzle.rules().with_only(None), marks, digits })
    }

    /// The cells of its constraint, if that cannot be drawn.
    pub fn undrawn(&self) -> Vec<String> {
        self.marks.statements.iter().flat_map(|it| it.undrawn.clone()).collect()
    }

    /// The smallest part of the board that has all of it.
    pub fn content(&self) -> BoardContent<'_> {
        let Self { rules, marks, digits } = self;
        let size = marks.size;
        let is_noted =
            |cell| marks.badges.iter().any(|it| it.at.distance(marks.centre(cell)) == 0.0);
        let used =
            Vec::from_iter((0..size * size).filter(|&it| digits.values()[it] != 0 || is_noted(it)));
        let corner = |pick: fn(usize, usize) -> usize| {
            let line = |of: &dyn Fn(&usize) -> usize| used.iter().map(of).reduce(pick).unwrap_or(0);
            line(&|cell| cell / size) * size + line(&|cell| cell % size)
        };
        // Cells that are named are counted from the corner.
        let first = if self.undrawn().is_empty() { corner(usize::min) } else { 0 };
        BoardContent {
            window: [first, corner(usize::max)],
            ..BoardContent::new(rules, marks, digits)
        }
    }
}

/// Different digits for these cells, in no plain order.
fn all_digits(cells: &[usize], size: usize) -> Vec<(usize, u8)> {
    let mut digits = Vec::from_iter(1..=size as u8);
    Random::new(0, 0).shuffle(&mut digits);
    cells.iter().copied().zip(digits).collect()
}

/// Completes the first row with the digits that it lacks.
fn with_first_row(mut filled: Vec<(usize, u8)>, size: usize) -> Vec<(usize, u8)> {
    let in_row = Vec::from_iter(filled.iter().copied().filter(|it| it.0 < size));
    let blanks = (0..size).filter(|&cell| in_row.iter().all(|it| it.0 != cell));
    let lacking = (1..=size as u8).rev().filter(|&digit| in_row.iter().all(|it| it.1 != digit));
    filled.extend(blanks.zip(lacking));
    filled
}
