//! Finding the answer to a puzzle of any size in a model's reply.

use crate::input::Fault;
use crate::input::fault::Flaw;
use crate::input::formats::reply::{Extract, tagged};
use crate::input::text::unicode::normalize;
use crate::input::text::words::words;
use crate::variant::{Board, Cells};

/// As [`parse_prediction`](crate::input::parse_prediction), for a puzzle with these `givens`.
pub fn parse_board_prediction(
    text: &str,
    extract: Extract,
    givens: &Board,
) -> Result<Board, Fault> {
    let reply = normalize(text.as_bytes()).replace("\\\\", "\n").replace("\\n", "\n");
    let reply = tagged(&reply).filter(|_| extract == Extract::Last).unwrap_or(&reply);
    let read = |text: &str| givens.read_like(&Cells::of(text, |it| it == givens.values().len()));
    let whole = match read(reply.trim()) {
        Ok(board) => return Ok(board),
        Err(_) if reply.trim().is_empty() => Flaw::NoPrediction,
        Err(defect) => defect.into(),
    };
    let (mut boards, mut rows) = (Vec::new(), Vec::new());
    for line in reply.lines().chain(["end"]) {
        // A label, as in `Row 1:` or `Answer:`, is no part of what follows it.
        let cells =
            line.rsplit([':', '>']).find(|part| !part.trim().is_empty() && !part.starts_with('<'));
        let cells = cells.unwrap_or_default().split('<').next().unwrap_or_default();
        let row = Cells::of(cells, |_| true);
        if row.len() == givens.size()
            && givens.symbols().strays(&row.0, givens.size()) <= row.len() / 2
        {
            rows.push(row.to_words());
        } else if line.contains(char::is_alphanumeric) {
            let grids =
                rows.chunks(givens.size()).filter(|_| rows.len().is_multiple_of(givens.size()));
            boards.extend(grids.flat_map(|grid| read(&grid.join(" "))));
            rows.clear();
            let runs = words(line).map(|word| word.strip_suffix('.').unwrap_or(word));
            let list =
                line.find('[').zip(line.rfind(']')).and_then(|(start, end)| line.get(start..end));
            boards.extend(runs.chain([cells]).chain(list).flat_map(read));
        }
    }
    boards.retain(Board::is_full);
    match (boards.pop(), extract) {
        (Some(last), Extract::Only) if boards.iter().any(|it| *it != last) => Err(Flaw::TwoGrids),
        (last, _) => last.ok_or(whole),
    }
    .map_err(Fault)
}
