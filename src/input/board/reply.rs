//! Finding the answer in a model's reply.

use super::cells::{CellRun, counts_up};
use super::field::boards_in;
use super::spelling::Spelling;
use super::word::exact_grid;
use super::written::Written;
use crate::grid::Grid;
use crate::input::fault::{Fault, Flaw};
use crate::input::text::unicode::normalize;
use crate::variant::Board;

/// Which of the full grids in a reply is its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extract {
    /// The only one. Of two that differ, either could be meant.
    #[default]
    Only,
    /// The last in the last tags or, without tags, the last of all.
    Last,
}

/// Reads a predicted solution: a full grid among any text, or else one grid that has blanks.
pub fn parse_prediction(text: &str, extract: Extract) -> Result<Grid, Fault> {
    let read =
        || Ok(read_reply(text, extract, Spelling::new(9, None))?.to_grid().unwrap_or_default());
    exact_grid(text.as_bytes()).map_or_else(read, Ok)
}

/// The same for a puzzle of any size with these `givens`.
pub fn parse_board_prediction(
    text: &str,
    extract: Extract,
    givens: &Board,
) -> Result<Board, Fault> {
    let (size, symbols) = (givens.size(), givens.symbols());
    let in_own_symbols =
        |fault| read_reply(text, extract, Spelling::new(size, None)).map_err(|_| fault);
    let board =
        read_reply(text, extract, Spelling::new(size, Some(symbols))).or_else(in_own_symbols)?;
    Ok(board.in_symbols(symbols))
}

fn read_reply(text: &str, extract: Extract, spelling: Spelling) -> Result<Board, Fault> {
    let reply = normalize(text.as_bytes());
    let reply = tagged(&reply).filter(|_| extract == Extract::Last).unwrap_or(&reply);
    let mut grids = full_grids(reply, spelling);
    match (grids.pop(), extract) {
        (Some(last), Extract::Only) if grids.iter().any(|grid| *grid != last) => {
            Err(Flaw::TwoGrids)
        }
        (Some(last), _) => Ok(last),
        (None, _) => only_grid(reply, spelling),
    }
    .map_err(Fault)
}

fn only_grid(text: &str, spelling: Spelling) -> Result<Board, Flaw> {
    let boards = boards_in(text.as_bytes(), spelling);
    let mut sound = boards.iter().filter_map(Written::givens);
    match (sound.next(), boards.first().map(|it| &it.content)) {
        (Some(first), _) if sound.any(|other| other != first) => Err(Flaw::TwoGrids),
        (Some(only), _) => Ok(only),
        (_, Some(Err(flaw))) => Err(*flaw),
        _ => {
            Err(Flaw::NoPrediction { is_empty: text.trim().is_empty(), expected: spelling.cells() })
        }
    }
}

/// What the last tags of an answer hold. A reply may be cut off before it closes them.
fn tagged(reply: &str) -> Option<&str> {
    let lower = reply.to_ascii_lowercase();
    let inside = |name: &str| {
        let start = lower.rfind(&format!("<{name}>"))? + name.len() + 2;
        let length = lower[start..].find(&format!("</{name}>")).unwrap_or(reply.len() - start);
        Some((start, length))
    };
    let answers = ["answer", "final_answer", "solution"].into_iter().filter_map(inside);
    // Prose may name the tags too: "within <answer></answer>".
    let (start, length) = answers.max().filter(|&(start, length)| {
        reply[start..][..length].contains(|symbol: char| symbol.is_ascii_digit())
    })?;
    Some(&reply[start..][..length])
}

/// Every grid without a blank, in order: all its cells in a run, or a run for each row or band.
fn full_grids(reply: &str, spelling: Spelling) -> Vec<Board> {
    let (size, mut grids, mut rows) = (spelling.size, Vec::new(), Vec::new());
    // LaTeX, an escaped string and HTML have their own ends of rows.
    let reply = ["\\\\", "\\n", "</tr>", "<br>"]
        .iter()
        .fold(reply.to_owned(), |text, end| text.replace(end, "\n"));
    for line in reply.replace("<td>", " ").replace("</td>", " ").lines() {
        let (runs, mut has_row) = (runs(line, spelling), false);
        for run in &runs {
            if run.len() == spelling.cells() {
                take_grids(&mut rows, &mut grids, size);
                grids.push(run.clone());
            } else if run.len() == size + 1 || [size, size * size.isqrt()].contains(&run.len()) {
                has_row = true;
                rows.extend(run.chunks(run.len().min(size + run.len() % size)).map(<[u8]>::to_vec));
            }
        }
        // Rules, fences and empty lines may stand within a grid, but no words.
        if !has_row && runs.len() > 1 {
            take_grids(&mut rows, &mut grids, size);
        }
    }
    take_grids(&mut rows, &mut grids, size);
    let read = |codes| CellRun { codes, ..CellRun::default() }.to_board(spelling).ok();
    grids.into_iter().filter_map(read).filter(Board::is_full).collect()
}

/// The cells of a line, in the runs that its words part. Signs and LaTeX's commands part none.
fn runs(line: &str, spelling: Spelling) -> Vec<Vec<u8>> {
    let is_sign = |symbol: char| !symbol.is_alphanumeric() && !"._?\\".contains(symbol);
    let (size, mut runs, mut is_label) = (spelling.size, vec![Vec::new()], false);
    for word in line.split(is_sign).flat_map(|word| word.split_inclusive('\\')) {
        let is_command = line[..word.as_ptr().addr() - line.as_ptr().addr()].ends_with('\\');
        let word = word.trim_end_matches('\\');
        let number = spelling.lone_cell(word).filter(|_| size > 9 && word.len() == 2);
        let is_prose =
            size > 9 && (2..size).contains(&word.len()) && word.contains(char::is_lowercase);
        let is_cells = spelling.is_run(word) && !is_prose;
        match runs.last_mut() {
            _ if word.is_empty() || is_command && !is_cells => continue,
            Some(run) if is_cells && !(is_label && word.len() <= 2) => match number {
                Some(code) => run.push(code),
                None => run.extend(word.bytes()),
            },
            _ => runs.push(Vec::new()),
        }
        is_label = word.eq_ignore_ascii_case("row");
    }
    for run in &mut runs {
        // A dot may be a full stop, or follow the number of a list's item.
        if [size + 1, spelling.cells() + 1].contains(&run.len()) {
            run.pop_if(|last| *last == b'.');
        }
        if run.len() == size + 2 && run[1] == b'.' {
            run.remove(1);
        }
    }
    runs
}

/// Moves rows that stand together to `grids`, if they make whole ones.
fn take_grids(rows: &mut Vec<Vec<u8>>, grids: &mut Vec<Vec<u8>>, size: usize) {
    let has_heading = rows.len() % size == 1 && counts_up(rows[0].iter().copied());
    let below = &rows[usize::from(has_heading)..];
    for grid in below.chunks(size).filter(|_| below.len().is_multiple_of(size)) {
        let is_numbered =
            grid.iter().all(|row| row.len() > size) && counts_up(grid.iter().map(|row| row[0]));
        grids.push(grid.iter().flat_map(|row| &row[usize::from(is_numbered)..]).copied().collect());
    }
    rows.clear();
}
