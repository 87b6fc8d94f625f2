//! Saying what an input is, when it has no puzzle.

use super::Line;
use crate::input::{Plan, RECORD_LIMIT, ReadError, ReadErrorKind::NoPuzzle, board::count_cells};

/// How many characters of the first line are quoted.
const QUOTED: usize = 100;

/// How each starts, and what to say.
const KINDS: [(&[u8], &str); 15] = [
    (b"\xd0\xcf\x11\xe0", "a workbook or document; save it as CSV"),
    (b"%PDF-", "a PDF document, not text"),
    (b"{\\rtf", "a rich-text document; save it as plain text"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xff\xd8\xff", "a picture, not text"),
    (b"SQLite format 3", "an SQLite database; export it as CSV"),
    (b"PAR1\x15", "a Parquet file; leave out --input-format"),
    (b"ARROW1", "an Arrow file; export it as Parquet or CSV"),
    (b"\x93NUMPY", "a NumPy array; leave out --input-format"),
    (b"\xfd7zXZ", "an xz archive; unpack it"),
    (b"BZh91AY", "a bzip2 archive; unpack it"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it"),
    (b"Rar!\x1a", "a RAR archive; unpack it"),
    (b"\x1f\x8b", "an archive within an archive; unpack it"),
    (b"PK\x03\x04", "an archive or a workbook within an archive; unpack it"),
];

/// The error for a file that starts like no text.
pub fn of_binary(start: &[u8], has_puzzles: bool) -> Option<ReadError> {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    let is_tar = matches!(start.get(257..263), Some(b"ustar\0" | b"ustar ")) && start[99] == 0;
    let is_binary = !has_puzzles && start.iter().take(512).filter(is_control).count() >= 4;
    let kind = match KINDS.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, kind)) => kind,
        None if is_tar => "a tar archive; unpack it",
        None if is_binary => "a binary file, not text; if it is UTF-16, use --encoding utf-16le",
        None => return None,
    };
    Some(ReadError::unsupported(format!("this is {kind}")))
}

/// It quotes the first line, which usually shows what the text is instead.
pub fn no_puzzle(text: &[u8], plan: &Plan) -> ReadError {
    let within = if text.len() >= RECORD_LIMIT { " near the start" } else { "" };
    let text = &text[..text.len().min(RECORD_LIMIT)];
    let error = |cause: &str| ReadError::new(NoPuzzle, format!("no puzzle found{within}{cause}"));
    let Some(first) = Line::all(text).next() else { return error(": the input is empty") };
    let quoted = String::from_iter(first.text().chars().take(QUOTED));
    let is_pattern = |line: &String| line.len() == 9 && line.chars().all(|it| "*xX.".contains(it));
    let are_patterns = Line::all(text).map(Line::text).filter(is_pattern).count() >= 9;
    let remark = match count_cells(&first.text(), plan.spelling) {
        _ if is_cell_list(text) => "; this seems to be a list of cells, which is not read".into(),
        _ if are_patterns => "; these are patterns of clues without their digits".into(),
        cells @ 4.. => format!(", which has {cells} cells"),
        _ => String::new(),
    };
    error(&format!("; the first line is \"{quoted}\"{remark}"))
}

/// Whether most lines, or most parts in brackets, are a row, a column and a digit.
pub fn is_cell_list(text: &[u8]) -> bool {
    let digits = |part: &[u8]| part.iter().filter(|it| it.is_ascii_digit()).count();
    let closer = b"}]".iter().find(|it| text.contains(it)).unwrap_or(&b'\n');
    let counts = Vec::from_iter(text.split(|byte| byte == closer).map(digits).take(100));
    let triples = counts.iter().filter(|&&count| count == 3).count();
    4 * triples > 3 * counts.len().max(16) && !text.contains(&b'.')
}

/// Whether a line starts a formula for a SAT solver, or is a clause such as `-111 -121 0`.
pub fn is_clause(line: &str) -> bool {
    let is_negative = |word: &str| word.parse::<i32>().is_ok_and(|it| it < -9);
    line.starts_with("p cnf ")
        || line.strip_suffix(" 0").is_some_and(|it| it.split(' ').all(is_negative))
}
