//! Finding the answer in a model's reply.

use super::single::account_for;
use crate::grid::Grid;
use crate::input::Fault;
use crate::input::boards::word::exact_grid;
use crate::input::fault::Flaw;
use crate::input::text::unicode::normalize;
use crate::input::text::words::is_cell;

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
    if let Some(grid) = exact_grid(text.as_bytes()) {
        return Ok(grid);
    }
    let reply = normalize(text.as_bytes());
    let reply = tagged(&reply).filter(|_| extract == Extract::Last).unwrap_or(&reply);
    let grids = full_grids(reply);
    match (grids.last(), extract) {
        (Some(last), Extract::Only) if grids.iter().any(|grid| grid != last) => Err(Flaw::TwoGrids),
        (Some(&last), _) => Ok(last),
        (None, _) => only_grid(reply),
    }
    .map_err(Fault)
}

fn only_grid(text: &str) -> Result<Grid, Flaw> {
    let account = account_for(text.as_bytes());
    match account.puzzle.map(|puzzle| puzzle.givens()) {
        Err(Flaw::Missing) => Err(Flaw::Empty),
        Ok(grid) if account.solution().is_some_and(|other| other != grid) => Err(Flaw::TwoGrids),
        read => read,
    }
}

/// What the last tags of an answer hold. A reply may be cut off before it closes them.
pub fn tagged(reply: &str) -> Option<&str> {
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

/// Every grid without a blank, in order: 81 cells in a run, or nine runs of nine.
fn full_grids(reply: &str) -> Vec<Grid> {
    let (mut grids, mut rows) = (Vec::new(), Vec::new());
    // LaTeX, an escaped string and HTML have their own ends of rows.
    let reply = ["\\\\", "\\n", "</tr>", "<br>"]
        .iter()
        .fold(reply.to_owned(), |text, end| text.replace(end, "\n"));
    for line in reply.replace("<td>", " ").replace("</td>", " ").lines() {
        let (runs, mut has_row) = (runs(line), false);
        for run in &runs {
            has_row |= matches!(run.len(), 9 | 10 | 27);
            match run.len() {
                9 | 10 => rows.push(run.clone()),
                27 => rows.extend(run.chunks(9).map(<[u8]>::to_vec)),
                81 => {
                    take_grids(&mut rows, &mut grids);
                    grids.extend(exact_grid(run));
                }
                _ => {}
            }
        }
        // Rules, fences and empty lines may stand within a grid, but no words.
        if !has_row && runs.len() > 1 {
            take_grids(&mut rows, &mut grids);
        }
    }
    take_grids(&mut rows, &mut grids);
    grids.retain(|grid| grid.clue_count() == 81);
    grids
}

/// The cells of a line, in the runs that its words part. Signs and LaTeX's commands part none.
fn runs(line: &str) -> Vec<Vec<u8>> {
    let is_sign = |symbol: char| !symbol.is_alphanumeric() && !"._?\\".contains(symbol);
    let mut runs = vec![Vec::new()];
    let mut is_label = false;
    for word in line.split(is_sign).flat_map(|word| word.split_inclusive('\\')) {
        let is_command = line[..word.as_ptr().addr() - line.as_ptr().addr()].ends_with('\\');
        let word = word.trim_end_matches('\\').replace('?', ".");
        let is_cells = word.chars().all(is_cell);
        match runs.last_mut() {
            _ if word.is_empty() || is_command && !is_cells => continue,
            Some(run) if is_cells && !(is_label && word.len() == 1) => run.extend(word.bytes()),
            _ => runs.push(Vec::new()),
        }
        is_label = word.eq_ignore_ascii_case("row");
    }
    for run in &mut runs {
        // A dot may be a full stop, or follow the number of a list's item.
        if matches!(run.len(), 10 | 82) {
            run.pop_if(|last| *last == b'.');
        }
        if run.len() == 11 && run[1] == b'.' {
            run.remove(1);
        }
    }
    runs
}

/// Moves rows that stand together to `grids`, if they make whole ones.
fn take_grids(rows: &mut Vec<Vec<u8>>, grids: &mut Vec<Grid>) {
    let has_heading = rows.len() % 9 == 1 && rows[0] == b"123456789";
    let below = &rows[usize::from(has_heading)..];
    for grid in below.chunks(9).filter(|_| below.len().is_multiple_of(9)) {
        let is_numbered =
            grid.iter().zip(b'1'..).all(|(row, number)| row.len() == 10 && row[0] == number);
        let cells = grid.iter().map(|row| &row[usize::from(is_numbered)..]);
        grids.extend(exact_grid(&cells.collect::<Vec<_>>().concat()));
    }
    rows.clear();
}
