//! What a program prints: its solutions, and perhaps its own time.

use std::collections::HashMap;
use std::fmt::Display;

use crate::audit::PredictionMistake;
use crate::{Grid, Outcome, Puzzle, Status};

/// Checks every solution in `output` against the rules, in any order. Returns whether it has any.
///
/// A program that prints some must leave none out, but may pass over all puzzles that have several.
pub fn check_solutions(
    output: &[u8],
    puzzles: &[impl Puzzle + Display],
    answers: &[Outcome],
) -> Result<bool, String> {
    let printed: Vec<_> = full_grids(output).collect();
    let ours = answers.iter().enumerate().filter_map(|(at, it)| Some((it.solution()?, at)));
    let ours: HashMap<_, _> = ours.collect();
    let failure = |what, at: usize| format!("{what} for puzzle {}, {}", at + 1, puzzles[at]);

    let (mut is_answered, mut next) = (vec![false; puzzles.len()], 0_usize);
    for (place, grid) in printed.iter().enumerate() {
        let solvable = (next..puzzles.len()).find(|&at| answers[at].solution().is_some());
        let likely = [solvable, next.checked_sub(1), ours.get(grid).copied()];
        let mut candidates = likely.into_iter().flatten().chain(next..puzzles.len()).chain(0..next);
        // A program may print a puzzle that is a full grid, even one that breaks the rules.
        match candidates.find(|&at| solves(grid, &puzzles[at]) || puzzles[at].to_givens() == *grid)
        {
            Some(at) => (is_answered[at], next) = (true, at + 1),
            None => {
                let meant = if printed.len() == puzzles.len() { Some(place) } else { solvable };
                return Err(failure("a wrong solution", meant.unwrap_or(puzzles.len() - 1)));
            }
        }
    }

    let has_several = |at: usize| answers[at].status() == Status::Multiple;
    let answers_several = (0..puzzles.len()).any(|at| has_several(at) && is_answered[at]);
    let is_owed = |at| answers_several || !has_several(at);
    let is_missing =
        |&at: &usize| !is_answered[at] && answers[at].solution().is_some() && is_owed(at);
    match (0..puzzles.len()).find(is_missing) {
        Some(at) if !printed.is_empty() => Err(failure("no solution", at)),
        _ => Ok(!printed.is_empty()),
    }
}

/// The runs of 81 digits without a zero, outside pencil marks.
fn full_grids(output: &[u8]) -> impl Iterator<Item = Grid> {
    let runs = output.split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    let words = runs.filter(|run| run.len() < 729).flat_map(|run| run.split(|&byte| byte == b'.'));
    let full = words.filter(|word| word.len() == 81 && !word.contains(&b'0'));
    full.filter_map(|word| str::from_utf8(word).ok()?.parse().ok())
}

/// The seconds in the first `N us/puzzle` of `output`.
pub fn own_time(output: &[u8]) -> Option<f64> {
    let end = memchr::memmem::find(output, b"s/puzzle")?;
    let before = String::from_utf8_lossy(&output[end.saturating_sub(40)..end]);
    let before = before.strip_suffix(['u', 'µ', 'μ'])?.trim_end();
    // The whole number or nothing: the tail of `1,234.5` or `1.5e-2` is another figure.
    let number = before.rsplit(|c: char| !c.is_ascii_digit() && !".,eE+-".contains(c)).next()?;
    let number = number.trim_start_matches([',', 'e', 'E', '+', '-']);
    Some(number.parse::<f64>().ok()? / 1e6).filter(|&seconds| seconds > 0.0)
}

pub fn solves(solution: &Grid, puzzle: &impl Puzzle) -> bool {
    PredictionMistake::find(puzzle, solution).is_none()
}
