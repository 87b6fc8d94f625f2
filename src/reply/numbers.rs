//! Predictions that are lists of numbers: logits, and tokens that count from 1.

use crate::variant::{Board, side_of};

/// All the numbers of a list, however it is nested. JSON has a null in the place of minus infinity.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let words = text.trim().strip_prefix('[')?.split(['[', ']', ',', ' ', '\n', '"']);
    let number = |word: &str| match word {
        "null" => Some(f64::NEG_INFINITY),
        "true" | "True" => Some(1.0),
        "false" | "False" => Some(0.0),
        _ => word.parse().ok(),
    };
    words.filter(|it| !it.is_empty()).map(number).collect()
}

/// The class with each cell's highest score, if `text` is a list of logits. The digits are the last
/// classes, and may follow one for a blank and one for padding.
pub fn best_digits(text: &str, givens: &Board) -> Option<Board> {
    let (scores, size) = (numbers(text)?, givens.size());
    let classes = (size..=size + 2).find(|it| it * size * size == scores.len())?;
    let best = |cell: &[f64]| {
        let is_blank = cell.iter().all(|&it| it == cell[0]) || cell.iter().any(|it| it.is_nan());
        let first = (1..classes).fold(0, |best, at| if cell[at] > cell[best] { at } else { best });
        if is_blank { 0 } else { (first + size + 1).saturating_sub(classes) as u8 }
    };
    let board = Board::from_values(Vec::from_iter(scores.chunks(classes).map(best))).ok()?;
    Some(board.in_symbols(givens.symbols()))
}

/// Lowers each list of a board's cells by one, if any goes one past its digits. The option may be
/// meant for the puzzles alone.
pub fn subtract_one(predictions: &mut [String]) {
    let tokens = |text: &str| {
        let all =
            numbers(text).filter(|all| all.iter().all(|it| it.fract() == 0.0 && *it >= 0.0))?;
        side_of(all.len()).map(|size| (all, size as f64))
    };
    let goes_past = |(all, size): (Vec<f64>, f64)| all.contains(&(size + 1.0));
    if predictions.iter().filter_map(|it| tokens(it)).any(goes_past) {
        for text in predictions {
            let Some((all, _)) = tokens(text) else { continue };
            *text = format!("{:?}", Vec::from_iter(all.iter().map(|it| *it as i64 - 1)));
        }
    }
}
