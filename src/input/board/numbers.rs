//! Boards that come as arrays of numbers, spelled as the board reader takes them.

use crate::variant::side_of;

/// How many numbers make a cell in an array of this shape, if it is a board. More than one are
/// one-hot, and may start with one for a blank.
pub fn one_hot_choices(shape: &[usize]) -> Option<usize> {
    let sides = Vec::from_iter(shape.iter().copied().filter(|&it| it != 1));
    let is_one_hot =
        |size: usize, choices: usize| [size, size + 1].contains(&choices).then_some(choices);
    match sides[..] {
        [all] => side_of(all).map(|_| 1),
        [rows, columns] if rows == columns => side_of(rows * columns).map(|_| 1),
        [all, choices] => is_one_hot(side_of(all)?, choices),
        [rows, columns, choices] if rows == columns => {
            is_one_hot(side_of(rows * columns)?, choices)
        }
        _ => None,
    }
}

/// The text of a board with so many `choices` for each cell. If it is none, that is a list of the
/// numbers, in which the reader finds the fault.
pub fn spell_numbers(numbers: impl Iterator<Item = f64> + Clone, choices: usize) -> Vec<u8> {
    let byte = |number: f64| if f64::from(number as u8) == number { number as u8 } else { u8::MAX };
    let listed =
        || format!("[{}]", Vec::from_iter(numbers.clone().map(|it| it.to_string())).join(","));
    spell_cells(&Vec::from_iter(numbers.clone().map(byte)), choices)
        .unwrap_or_else(|| listed().into())
}

/// The same for bytes, if they are a board. Several ones in a cell are pencil marks.
#[inline]
pub fn spell_cells(numbers: &[u8], choices: usize) -> Option<Vec<u8>> {
    let size = side_of(numbers.len() / choices)?;
    let highest = numbers.iter().fold(0, |highest, &it| it.max(highest));
    match (choices, usize::from(highest)) {
        (1, highest) if highest > size => None,
        (1, _) if size <= 9 => Some(numbers.iter().map(|it| b'0' + it).collect()),
        (1, _) => {
            let spell = |&it: &u8| match it {
                0 => *b"  .",
                1..10 => [b' ', b' ', b'0' + it],
                _ => [b' ', b'0' + it / 10, b'0' + it % 10],
            };
            Some(numbers.iter().flat_map(spell).collect())
        }
        (_, 2..) => None,
        _ => {
            let cells = numbers.chunks(choices).map(|cell| &cell[choices - size..]);
            let digit = |cell: &[u8]| (1..).zip(cell).map(|(digit, it)| digit * it).sum::<u8>();
            if cells.clone().all(|cell| cell.iter().sum::<u8>() <= 1) {
                return spell_cells(&Vec::from_iter(cells.map(digit)), 1);
            }
            let marks = cells.flat_map(|it| (1..).zip(if it.contains(&1) { it } else { &[1; 9] }));
            (size == 9).then(|| marks.map(|(digit, it)| b'0' + digit * it).collect())
        }
    }
}
