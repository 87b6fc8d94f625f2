//! Drawing constraints on a solution, and finding those that its givens have made useless.

use super::lines::{LineRule, Lines};
use super::marking::Marking;
use crate::random::Random;
use crate::variant::constraint::{Constraint, Type};
use crate::variant::puzzle::Variant;
use crate::variant::rules::Rules;
use crate::variant::spot::neighbouring_pairs;

/// How many of a hundred cells the lines may cover.
const LINE_COVER: usize = 60;

/// Some of each kind. A kind gets less where there are others, of which `cages` count as two.
pub fn draw(
    markings: &[Marking],
    rules: &Rules,
    solution: &[u8],
    has_cages: bool,
    random: &mut Random,
) -> Vec<Constraint> {
    let (area, size) = (solution.len(), rules.size());
    let share =
        |alone: usize| (2 * alone).div_ceil(1 + markings.len() + 2 * usize::from(has_cages));
    let kinds = Vec::from_iter(markings.iter().filter_map(|&marking| LineRule::of(marking, size)));
    let cover = area * LINE_COVER / 100;
    let mut lines = Lines::new(solution);
    // The kinds take turns, so that the last finds as much room as the first.
    let mut owed =
        Vec::from_iter(kinds.iter().map(|kind| (kind, share(cover).min(cover / kinds.len()))));
    while !owed.is_empty() {
        owed.retain_mut(|(kind, cells)| {
            *cells = cells.saturating_sub(lines.add(kind, random).unwrap_or(usize::MAX));
            *cells > 0
        });
    }

    let mut marks: Vec<Constraint> = Vec::new();
    for &marking in markings {
        let (mut choices, alone) = match marking {
            Marking::Kropki => (between_neighbours(marking, rules, solution), area * 40 / 100),
            Marking::Xv => (between_neighbours(marking, rules, solution), area * 30 / 100),
            Marking::EvenOdd => (parities(solution), area * 30 / 100),
            Marking::Sandwich => (sandwiches(solution), 2 * size),
            Marking::Thermo | Marking::Arrow | Marking::Whisper | Marking::Renban => continue,
        };
        random.shuffle(&mut choices);
        let end = marks.len() + share(alone);
        for choice in choices {
            let is_under_line = match choice.cells[..] {
                [cell] => lines.covers(cell),
                [one, other] => lines.joins([one, other]),
                _ => false,
            };
            if marks.len() < end
                && !is_under_line
                && marks.iter().all(|it| it.cells != choice.cells)
            {
                marks.push(choice);
            }
        }
    }
    [lines.drawn, marks].concat()
}

/// Every dot or letter of a marking that the solution obeys.
fn between_neighbours(marking: Marking, rules: &Rules, solution: &[u8]) -> Vec<Constraint> {
    let everywhere = |&kind: &Type| {
        neighbouring_pairs(rules.size()).map(move |it| Constraint::new(kind, it.into(), Vec::new()))
    };
    marking.types().iter().flat_map(everywhere).filter(|it| it.holds(rules, solution)).collect()
}

fn parities(solution: &[u8]) -> Vec<Constraint> {
    let parity = |(cell, &digit): (usize, &u8)| {
        let alike = (2 - i32::from(digit % 2)..=solution.len().isqrt() as i32).step_by(2);
        Constraint::new(Type::Given, vec![cell], alike.collect())
    };
    solution.iter().enumerate().map(parity).collect()
}

fn sandwiches(solution: &[u8]) -> Vec<Constraint> {
    let size = solution.len().isqrt();
    let sandwich = |(start, stride): (usize, usize)| {
        let cells = Vec::from_iter((0..size).map(|at| start + at * stride));
        let is_between = |digit: &i32| ![1, size as i32].contains(digit);
        let digits = cells.iter().map(|&cell| i32::from(solution[cell]));
        let total = digits.skip_while(is_between).skip(1).take_while(is_between).sum();
        Constraint::new(Type::Sandwich, cells, vec![total])
    };
    (0..size).flat_map(|line| [(line * size, 1), (line, size)]).map(sandwich).collect()
}

/// Whether a constraint rules out, in one of its cells, a digit that the givens of the `plain`
/// puzzle would allow there.
pub fn says_something(constraint: &Constraint, plain: &Variant, solution: &[u8]) -> bool {
    let open = constraint.cells.iter().filter(|&&cell| plain.givens.values[cell] == 0);
    let mut changes =
        open.flat_map(|&cell| (1..=plain.givens.size).map(move |digit| (cell, digit)));
    changes.any(|(cell, digit)| {
        let mut changed = solution.to_vec();
        changed[cell] = digit;
        !constraint.holds(&plain.rules, &changed) && {
            let mut tried = plain.clone();
            tried.set(cell, digit);
            tried.conflict().is_none()
        }
    })
}
