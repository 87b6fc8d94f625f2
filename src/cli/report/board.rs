//! A failing record, drawn.

use std::fmt::{self, Display};

use super::Escaped;
use crate::pipeline::{Evidence, FailedRecord};
use crate::{Cell, CellSet, Grid};

impl Display for FailedRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<figure>")?;
        match &self.evidence {
            Evidence::Text(text) => write!(f, "<pre>{}</pre>", Escaped(text))?,
            Evidence::Puzzle(puzzle) => draw(f, puzzle, puzzle, clashes(puzzle))?,
            Evidence::Attempt { puzzle, attempt, solution: Some(solution) } => {
                let wrong = Cell::all().filter(|&cell| attempt.get(cell) != solution.get(cell));
                draw(f, puzzle, attempt, wrong.collect())?;
            }
            Evidence::Attempt { puzzle, attempt, solution: None } => {
                let changed =
                    puzzle.filled().iter().filter(|&it| attempt.get(it) != puzzle.get(it));
                draw(f, puzzle, attempt, clashes(attempt) | changed.collect())?;
            }
        }
        let (verdict, file, note) =
            (Escaped(&self.verdict), Escaped(&self.file), Escaped(&self.note));
        write!(f, "<figcaption><b>{verdict}</b><cite>{file}:{}</cite>", self.line)?;
        writeln!(f, "{note}</figcaption></figure>")
    }
}

/// The cells whose digit is also in a peer.
fn clashes(grid: &Grid) -> CellSet {
    let clashes =
        |&(cell, digit): &(Cell, _)| cell.peers().iter().any(|peer| grid.get(peer) == Some(digit));
    grid.clues().filter(clashes).map(|(cell, _)| cell).collect()
}

fn draw(f: &mut fmt::Formatter<'_>, puzzle: &Grid, shown: &Grid, wrong: CellSet) -> fmt::Result {
    write!(f, "<table class=board title=\"{puzzle}\">")?;
    for cell in Cell::all() {
        f.write_str(if cell.column() == 0 { "<tr>" } else { "" })?;
        f.write_str(match (wrong.contains(cell), puzzle.get(cell)) {
            (true, _) => "<td class=wrong>",
            (false, Some(_)) => "<td class=given>",
            (false, None) => "<td>",
        })?;
        shown.get(cell).map_or(Ok(()), |digit| digit.fmt(f))?;
    }
    f.write_str("</table>")
}
