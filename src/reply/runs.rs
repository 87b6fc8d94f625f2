//! The cells on one line of a reply, among its words.

use crate::input::offset_in;
use crate::variant::{Board, NUMBER};

/// Cells with only signs between them.
#[derive(Default)]
pub struct Run {
    pub codes: Vec<u8>,
    /// How many cells each of its words has.
    pub groups: Vec<usize>,
    /// The number in a label before it, such as `Row 3` or `3:`.
    pub number: Option<usize>,
    /// Whether any other word stands right before it.
    pub follows_word: bool,
    /// Whether its line has words.
    pub is_in_prose: bool,
    pub has_minus: bool,
    /// The hyphens and slashes between two of its words. Each may be a minus or a fraction's too.
    pub signs: usize,
    /// Whether the last words above it announce a check.
    pub is_check: bool,
}

/// The runs of a line, for a board like the `givens`. There is at least one, and some may be empty.
pub fn runs_on(line: &str, givens: &Board) -> Vec<Run> {
    let (size, mut runs, mut end, mut previous) = (givens.size(), vec![Run::default()], 0, "");
    for word in words(line) {
        let (before, start) = (std::mem::replace(&mut previous, word), offset_in(line, word));
        let gap = &line[std::mem::replace(&mut end, start + word.len())..start];
        let is_command = gap.ends_with('\\') && word.starts_with(char::is_alphabetic);
        if is_command || gap == "{" && ["begin", "end", "color", "textcolor"].contains(&before) {
            continue;
        }
        let is_new = runs.last().is_some_and(|run| run.codes.is_empty());
        let after = &line[end..];
        let has_colon = after.starts_with(':') && after.get(2..3) != Some(":");
        let is_named = names_row(before) && gap.trim_matches([' ', '#']).is_empty();
        let name = word.trim_end_matches(|it: char| it.is_ascii_digit() || "._".contains(it));
        let is_number = has_colon && word.len() < size || is_named && word.len() <= 2;
        let is_label = is_new && (is_number || names_row(name) && (2..4).contains(&word.len()));
        let cells = cells_of(word, givens).filter(|_| !is_label && !after.starts_with('%'));
        // A whole board in one word, and the sides of an equation, stand alone.
        let length = |run: &Run| run.codes.len().max(cells.as_ref().map_or(0, Vec::len));
        let is_whole = |run: &Run| length(run) >= size * size && run.groups.len() < size;
        let is_apart = cells.is_none() || gap.contains(['=', '→', '>']);
        if !is_new && runs.last().is_some_and(|run| is_apart || is_whole(run)) {
            runs.push(Run { follows_word: true, ..Run::default() });
        }
        let Some(run) = runs.last_mut() else { break };
        let Some(cells) = cells else {
            let number = word[name.len()..].trim_matches(['.', '_']).parse::<u8>().ok();
            let is_letter = word.len() == 1 && word.starts_with(char::is_uppercase);
            let is_of_row = names_row(name) || is_letter || name.is_empty() && !run.follows_word;
            let number = number.map(usize::from).filter(|_| is_of_row);
            *run = Run { number, follows_word: !is_of_row, is_in_prose: true, ..Run::default() };
            continue;
        };
        let sign = gap.trim_end_matches(['*', '$', '`', '(', '{']);
        let is_hyphen = gap == "-" && !before.is_empty();
        run.has_minus |= sign.ends_with('-') && !is_hyphen || sign.ends_with(", - ");
        run.signs += usize::from(is_hyphen && !is_new || gap == "/" && run.codes.len() % size > 0);
        run.groups.push(cells.len());
        run.codes.extend(cells);
    }
    let has_words = runs.len() > 1 || runs[0].is_in_prose;
    for run in &mut runs {
        run.is_in_prose = has_words;
        // A dot may be a full stop.
        if run.codes.len() % size == 1 && run.codes.pop_if(|last| *last == b'.').is_some() {
            let shorter = run.groups.pop().map(|cells| cells - 1);
            run.groups.extend(shorter.filter(|&cells| cells > 0));
        }
    }
    runs
}

/// Other scripts may have no spaces, and the sign that ends a Chinese row's name is left out.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_sign =
        |symbol: char| !symbol.is_alphanumeric() && !"._?".contains(symbol) || symbol == '行';
    let parts = line
        .split(is_sign)
        .flat_map(|it| it.as_bytes().chunk_by(|a, b| a.is_ascii() == b.is_ascii()));
    parts.flat_map(str::from_utf8)
}

fn names_row(word: &str) -> bool {
    let names = ["r", "row", "line", "第", "zeile", "fila", "ligne", "linha", "riga"];
    names.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// The codes of a word that is a number such as `12` or `7.0`, or else is all symbols.
fn cells_of(word: &str, givens: &Board) -> Option<Vec<u8>> {
    // Underscores around whole rows are Markdown's, and dots after a whole board are no blanks
    // either.
    let size = givens.size();
    let word = match word.trim_matches('_') {
        bare if bare.len() % size == 0 && word.len() % size == 2 && word.len() > size => bare,
        bare if bare.trim_end_matches('.').len() == size * size => &bare[..size * size],
        _ => word,
    };
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_number =
        whole.len() <= 1 + usize::from(size > 9) && fraction.bytes().all(|it| it == b'0');
    if let Some(Ok(number)) = is_number.then(|| whole.parse::<u8>()) {
        return Some(vec![number + if number < 10 { b'0' } else { NUMBER }]);
    }
    let is_large_digit = |byte: u8| size > 9 && byte.wrapping_sub(b'A') < size as u8;
    let is_letter = |byte| givens.symbols().contains(byte, size) || is_large_digit(byte);
    let is_cell = |byte: u8| byte.is_ascii_digit() || b"._?".contains(&byte) || is_letter(byte);
    let is_prose =
        (2..size).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_lowercase());
    // A long word with a stray letter is still an attempt.
    let most_strays =
        if word.contains(|it: char| it.is_ascii_digit()) { word.len() / 12 } else { 0 };
    let is_attempt = word.bytes().filter(|&it| !is_cell(it)).count() <= most_strays;
    (is_attempt && !is_prose || matches!(word, "x" | "X")).then(|| word.into())
}
