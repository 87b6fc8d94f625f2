//! Finding the answer in a model's reply.

use super::{CellRun, GridReader, GridStyle, Spelling, Written, boards_in, words::is_digits};
use crate::input::text::{normalize, offset_in};
use crate::input::{Fault, Flaw};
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
/// It has the size and the symbols of the `givens`.
pub fn parse_prediction(text: &str, extract: Extract, givens: &Board) -> Result<Board, Fault> {
    let read = |symbols| read_reply(text, extract, Spelling::new(givens.size(), symbols));
    let board = read(Some(givens.symbols())).or_else(|flaw| read(None).or(Err(Fault(flaw))))?;
    Ok(board.in_symbols(givens.symbols()))
}

fn read_reply(text: &str, extract: Extract, spelling: Spelling) -> Result<Board, Flaw> {
    let reply = normalize(text.as_bytes());
    let reply = tagged(&reply).filter(|_| extract == Extract::Last).unwrap_or(&reply);
    let mut boards = full_grids(reply, spelling);
    if boards.is_empty() {
        boards = boards_in(reply.as_bytes(), spelling);
    } else if extract == Extract::Last {
        boards.drain(..boards.len() - 1);
    }
    let mut sound = boards.iter().filter_map(Written::givens);
    let none = Flaw::NoPrediction { is_empty: reply.trim().is_empty(), expected: spelling.cells() };
    match sound.next() {
        Some(first) if sound.any(|other| other != first) => Err(Flaw::TwoGrids),
        Some(only) => Ok(only),
        None => Err(boards.first().and_then(|it| it.content.clone().err()).unwrap_or(none)),
    }
}

/// What the last tags of an answer hold. A reply may be cut off before it closes them.
fn tagged(reply: &str) -> Option<&str> {
    let lower = reply.to_ascii_lowercase();
    let inside = |name: &str| {
        let start = lower.rfind(&format!("<{name}>"))? + name.len() + 2;
        let length = lower[start..].find(&format!("</{name}>"));
        Some((start, &reply[start..length.map_or(reply.len(), |it| start + it)]))
    };
    let (_, last) = ["answer", "final_answer", "solution"].into_iter().filter_map(inside).max()?;
    // Prose may name the tags too: "within <answer></answer>".
    last.contains(|symbol: char| symbol.is_ascii_digit()).then_some(last)
}

/// Every grid without a blank, in order: all its cells in a run, or a run for each row or band.
fn full_grids(reply: &str, spelling: Spelling) -> Vec<Written> {
    let (size, mut reader) = (spelling.size, GridReader::new(GridStyle::default(), spelling));
    // LaTeX, an escaped string and HTML have their own ends of rows.
    let ends = ["\\\\", "\\n", "</tr>", "<br>"];
    let reply = ends.iter().fold(reply.to_owned(), |text, end| text.replace(end, "\n"));
    for line in reply.replace("<td>", " ").replace("</td>", " ").lines() {
        let runs = runs(line, spelling);
        let is_rows = |run: &CellRun| [size, size + 1, size * size.isqrt()].contains(&run.len());
        for run in &runs {
            if run.len() == spelling.cells() {
                reader.release();
                reader.boards.push((Written::of_cells(run, spelling), [0; 2]));
            }
            let rows = run.codes.chunks(size + run.len() % size).filter(|_| is_rows(run));
            rows.for_each(|row| reader.hold(CellRun::of_codes(row.into()), 0));
        }
        // Rules, fences and empty lines may stand within a grid, but no words.
        if runs.len() > 1 && !runs.iter().any(is_rows) {
            reader.release();
        }
    }
    reader.release();
    let boards = reader.boards.into_iter().map(|it| it.0);
    boards.filter(|it| it.digits().is_some_and(Board::is_full)).collect()
}

/// The cells of a line, in the runs that its words part. Signs and LaTeX's commands part none.
fn runs(line: &str, spelling: Spelling) -> Vec<CellRun> {
    let is_sign = |symbol: char| !symbol.is_alphanumeric() && !"._?\\".contains(symbol);
    let (size, mut runs, mut is_label) = (spelling.size, vec![CellRun::default()], false);
    for word in line.split(is_sign).flat_map(|word| word.split_inclusive('\\')) {
        let is_command = line[..offset_in(line, word)].ends_with('\\');
        let word = word.trim_end_matches('\\');
        let is_number = size > 9 && word.len() == 2 && is_digits(word);
        let is_prose = (2..size).contains(&word.len()) && word.contains(char::is_lowercase);
        let is_cells = spelling.is_run(word) && !(size > 9 && is_prose);
        match runs.last_mut().filter(|_| is_cells && !(is_label && word.len() <= 2)) {
            _ if word.is_empty() || is_command && !is_cells => continue,
            Some(run) => run.push_word(word, is_number, spelling),
            None => runs.push(CellRun::default()),
        }
        is_label = word.eq_ignore_ascii_case("row");
    }
    for run in runs.iter_mut().map(|it| &mut it.codes) {
        // A dot may be a full stop, or follow the number of a list's item.
        let has_one_more = [size + 1, spelling.cells() + 1].contains(&run.len());
        run.pop_if(|last| *last == b'.' && has_one_more);
        if run.len() == size + 2 && run[1] == b'.' {
            run.remove(1);
        }
    }
    runs
}
