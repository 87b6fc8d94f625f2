//! The killer strings of JSudoku and SumoCue, such as `3x3:d:k:5632:5632:…`. The number of a cell is
//! 256 times the sum of its cage, and the number of that cage.

use super::{Unreadable, cell_name};

/// What every one of them has.
pub const MARK: &str = ":k:";

pub fn is_killer(word: &str) -> bool {
    matches!(word.as_bytes(), [b'2'..=b'5', b'x', b'2'..=b'5', b':', ..]) && word.contains(MARK)
}

pub fn translate(word: &str) -> Result<String, Unreadable> {
    let (head, cells) = word.split_once(MARK).ok_or(Unreadable::JSudoku)?;
    let (size, diagonals) = match head.split_once(':') {
        Some((boxes, flags @ ("" | "d"))) => (size_of(boxes)?, flags == "d"),
        _ => return Err(Unreadable::JSudoku),
    };
    let numbers: Result<Vec<u32>, _> = cells.split_terminator(':').map(str::parse).collect();
    let numbers = numbers.ok().filter(|it| it.len() == size * size).ok_or(Unreadable::JSudoku)?;

    let mut cages = vec![None; 256];
    // A cell without a sum has no cage.
    for (cell, number) in numbers.into_iter().enumerate().filter(|it| it.1 >= 256) {
        let (sum, cage) = (number / 256, number % 256);
        let (known, item) =
            cages[cage as usize].get_or_insert_with(|| (sum, format!(".Cage~{sum}")));
        if *known != sum {
            return Err(Unreadable::TwoSums(cage));
        }
        *item += &format!("~{}", cell_name(cell / size + 1, cell % size + 1));
    }
    let diagonals = if diagonals { ".Diagonal~1.Diagonal~-1" } else { "" };
    let cages = String::from_iter(cages.into_iter().flatten().map(|(_, item)| item));
    Ok(format!(".Shape~{size}x{size}{diagonals}{cages}"))
}

/// The string does not say which way other boxes would lie.
fn size_of(boxes: &str) -> Result<usize, Unreadable> {
    match boxes {
        "2x2" => Ok(4),
        "3x3" => Ok(9),
        "4x4" => Ok(16),
        _ => Err(Unreadable::JSudoku),
    }
}
