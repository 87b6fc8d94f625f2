//! Boards that come as arrays of numbers, spelled as the board reader takes them.

use crate::variant::side_of;

/// How many numbers make a cell in an array of this shape, if it is a board. More than one are
/// one-hot, and may start with one for a blank.
pub fn one_hot_choices(shape: &[usize]) -> Option<usize> {
    let sides = Vec::from_iter(shape.iter().copied().filter(|&it| it != 1));
    let (cells, choices) = match sides[..] {
        [cells] => (cells, None),
        [rows, columns] if rows == columns => (rows * columns, None),
        [cells, choices] => (cells, Some(choices)),
        [rows, columns, choices] if rows == columns => (rows * columns, Some(choices)),
        _ => return None,
    };
    let size = side_of(cells)?;
    choices.map_or(Some(1), |it| [size, size + 1].contains(&it).then_some(it))
}

/// The text of a board with so many `choices` for each cell. If it is none, that is a list of the
/// numbers, in which the reader finds the fault.
pub fn spell_numbers(numbers: impl Iterator<Item = f64> + Clone, choices: usize) -> Vec<u8> {
    let byte = |number: f64| if f64::from(number as u8) == number { number as u8 } else { u8::MAX };
    let cells = spell_cells(&Vec::from_iter(numbers.clone().map(byte)), choices);
    let listed = || Vec::from_iter(numbers.map(|it| it.to_string())).join(",");
    cells.unwrap_or_else(|| format!("[{}]", listed()).into())
}

/// The text of a board whose numbers are bytes, if they make one. In one-hot form, several ones in
/// a cell are pencil marks.
pub fn spell_cells(numbers: &[u8], choices: usize) -> Option<Vec<u8>> {
    let size = side_of(numbers.len() / choices)?;
    let highest = numbers.iter().fold(0, |highest, &it| it.max(highest));
    let spell = |&it: &u8| match it {
        0 => *b"  .",
        _ => [b' ', b" 12"[usize::from(it / 10)], b'0' + it % 10],
    };
    match (choices, usize::from(highest)) {
        (1, highest) if highest > size => None,
        (1, _) if size <= 9 => Some(numbers.iter().map(|it| b'0' + it).collect()),
        (1, _) => Some(numbers.iter().flat_map(spell).collect()),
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
