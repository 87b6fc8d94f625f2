//! Each attempt at a grid in a text, sound or damaged.

use super::markup::without_markup;
use super::runs::{Run, runs_on};
use super::{NEGATIVE, TWO_GRIDS, board_of};
use crate::input::counts_up;
use crate::variant::Board;

/// How the words start that announce a check of the answer.
const CHECKING: [&str; 4] = ["check", "verif", "column", "box"];

/// In order. A grid may take any number of lines, but no words stand between them.
pub fn grids_in(text: &str, givens: &Board) -> Vec<Result<Board, String>> {
    let (size, mut passages) = (givens.size(), vec![Vec::<Run>::new()]);
    let mut is_check = false;
    for line in without_markup(text).lines() {
        let mut runs = runs_on(line, givens);
        let has_words = runs[0].is_in_prose;
        runs.retain(|run| is_part_of_grid(run, size));
        if has_words && runs.is_empty() {
            passages.push(Vec::new());
            let has = |word: &&str| line.to_lowercase().contains(word);
            is_check = CHECKING.iter().any(has) && !["final", "answer"].iter().any(has);
        }
        for run in runs.into_iter().map(|run| Run { is_check, ..run }) {
            match passages.last_mut() {
                Some(passage) if passage.last().is_some_and(|it| follows(&run, it, size)) => {
                    passage.push(run);
                }
                _ => passages.push(vec![run]),
            }
        }
    }
    let attempts = passages.iter().filter(|it| is_attempt(it, size)).flat_map(|passage| {
        let runs = trimmed(passage, size);
        let are_rows = runs.len().is_multiple_of(size) && cells_in(runs) >= runs.len() * size;
        runs.chunks(if are_rows { size } else { runs.len() })
    });
    let mut grids: Vec<Result<Board, String>> = Vec::new();
    for runs in attempts {
        let last = grids.last().and_then(|it| it.as_ref().ok()).filter(|it| it.is_full());
        if !last.is_some_and(|last| runs[0].is_check && are_houses_of(runs, last)) {
            grids.push(read_grid(runs, givens));
        }
    }
    grids
}

/// Whether some runs repeat the first rows, columns or boxes of a full `grid`, in their order.
fn are_houses_of(runs: &[Run], grid: &Board) -> bool {
    let size = grid.size();
    let labels = usize::from(runs.iter().all(|it| it.codes.len() == size + 1));
    let mut codes = Vec::from_iter(runs.iter().flat_map(|it| &it.codes[labels..]).copied());
    let count = codes.len();
    codes.resize(size * size, b'.');
    let Ok(listed) = board_of(&codes, grid) else { return false };
    // A row is a box that is one cell high, and a column one that is as high as the grid.
    let fits = |height: usize| {
        let width = size / height;
        let cell = |house: usize, at: usize| {
            let row = house / height * height + at / width;
            row * size + house % height * width + at % width
        };
        (0..count)
            .all(|at| listed.values().get(at) == grid.values().get(cell(at / size, at % size)))
    };
    count <= size * size && (1..=size).filter(|&it| size.is_multiple_of(it)).any(fits)
}

/// Prose has numbers of its own, and a rule or an ellipsis is no row of blanks.
fn is_part_of_grid(run: &Run, size: usize) -> bool {
    match run.codes.len() {
        cells if run.codes.iter().all(|it| b"._?".contains(it)) => cells == size,
        // A size such as `4 x 4`, and a word such as `FINAL`, whose letters are digits of a large
        // board.
        3 if run.codes[1] == b'x' && run.codes[0] == run.codes[2] => false,
        2..9 if run.groups.len() == 1 && run.codes.iter().all(u8::is_ascii_alphabetic) => {
            run.codes.len() == size
        }
        cells if run.number.is_some() => 2 * cells > size,
        cells => cells >= size || !run.is_in_prose,
    }
}

fn follows(run: &Run, last: &Run, size: usize) -> bool {
    let is_whole = run.codes.len().max(last.codes.len()) >= size * size;
    !is_whole && !run.follows_word && run.number == last.number.map(|it| it + 1)
}

/// Whether it is more than some rows that the reply discusses, or checks by sorting them.
fn is_attempt(passage: &[Run], size: usize) -> bool {
    let is_numbered = passage.first().is_some_and(|it| it.number.is_some());
    let rows = if is_numbered { size / 2 + 1 } else { (size / 3).max(2) };
    cells_in(passage) >= size * rows && !(is_numbered && passage.iter().all(is_sequence))
}

fn is_sequence(run: &Run) -> bool {
    counts_up(run.codes.iter().copied())
}

fn cells_in(runs: &[Run]) -> usize {
    runs.iter().map(|run| run.codes.len()).sum()
}

/// Without the labels of the columns, and the digits of a sentence, if they are in the way.
fn trimmed(passage: &[Run], size: usize) -> &[Run] {
    let (first, all) = (&passage[0], passage.len());
    let start = usize::from(first.is_in_prose || is_sequence(first) || !is_even(&first.groups));
    let end = all - usize::from(passage[all - 1].is_in_prose && is_sequence(&passage[all - 1]));
    let is_whole = |runs: &&[Run]| {
        let has_labels = !runs.is_empty() && runs.chunks(size).all(|it| is_labelled(it, size));
        has_labels || !runs.is_empty() && cells_in(runs).is_multiple_of(size * size)
    };
    let choices = [0..all, 0..end, start..all, start..end].into_iter();
    choices.filter_map(|it| passage.get(it)).find(is_whole).unwrap_or(passage)
}

/// Whether each row starts with its number.
fn is_labelled(rows: &[Run], size: usize) -> bool {
    let are_long = rows.len() == size && rows.iter().all(|it| it.codes.len() == size + 1);
    are_long && counts_up(rows.iter().map(|it| it.codes[0]))
}

fn is_even(groups: &[usize]) -> bool {
    groups.iter().all(|&it| it == groups[0])
}

fn read_grid(runs: &[Run], givens: &Board) -> Result<Board, String> {
    let (size, cells) = (givens.size(), givens.values().len());
    let labels = usize::from(is_labelled(runs, size));
    let codes = Vec::from_iter(runs.iter().flat_map(|it| &it.codes[labels..]).copied());
    let ragged = runs.iter().position(|it| it.codes.len() != size + labels);
    let has_few_signs = (1..size - 1).contains(&runs.iter().map(|it| it.signs).sum());
    match ragged.filter(|_| runs.len() == size) {
        _ if has_few_signs || runs.iter().any(|it| it.has_minus) => Err(NEGATIVE.into()),
        Some(at) => {
            Err(format!("row {} has {} cells, expected {size}", at + 1, runs[at].codes.len()))
        }
        _ if codes.len() == 2 * cells => Err(TWO_GRIDS.into()),
        _ if codes.len() != cells => Err(format!("{} cells, expected {cells}", codes.len())),
        _ if !runs.iter().all(|it| is_even(&it.groups[labels..])) => {
            Err("a number with too many digits, or cells in uneven groups".into())
        }
        _ => board_of(&codes, givens),
    }
}
