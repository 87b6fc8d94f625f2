//! Saying what an input is, when it has no puzzle.

use super::Line;
use crate::input::{Plan, RECORD_LIMIT, ReadError, ReadErrorKind::NoPuzzle, board::count_cells};
use crate::variant::{Rules, side_of};

/// How many characters of the first line are quoted.
const QUOTED: usize = 100;

/// How each kind of file that is not read starts, and what to say of it.
const KINDS: &[(&[u8], &str)] = &[
    (b"\xd0\xcf\x11\xe0", "a workbook or document; save it as CSV"),
    (b"%PDF-", "a PDF document, not text"),
    (b"{\\rtf", "a rich-text document; save it as plain text"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xff\xd8\xff", "a picture, not text"),
    (b"SQLite format 3", "an SQLite database; export it as CSV"),
    (b"ARROW1", "an Arrow file; export it as Parquet or CSV"),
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

/// The error for an input that is `found` to be something else than its stated format.
pub fn wrong_format(found: &str) -> ReadError {
    ReadError::unsupported(format!("this is {found}; leave out --input-format"))
}

/// The error for a text without a puzzle. It quotes the first line, which usually shows what the
/// text is instead.
pub fn no_puzzle(text: &[u8], plan: &Plan) -> ReadError {
    let within = if text.len() >= RECORD_LIMIT { " near the start" } else { "" };
    let text = &text[..text.len().min(RECORD_LIMIT)];
    let error = |cause: &str| ReadError::new(NoPuzzle, format!("no puzzle found{within}{cause}"));
    let Some(first) = Line::all(text).next() else { return error(": the input is empty") };
    let quoted = String::from_iter(first.text().chars().take(QUOTED));
    let is_pattern = |line: &String| line.len() == 9 && line.chars().all(|it| "*xX.".contains(it));
    let are_patterns = Line::all(text).map(Line::text).filter(is_pattern).count() >= 9;
    let cells = count_cells(&first.text(), plan.spelling);
    let remark = match (side_of(cells).filter(|&it| it != plan.size()), plan.options.format) {
        _ if is_cell_list(text) => "; this seems to be a list of cells, which is not read".into(),
        _ if are_patterns => "; these are patterns of clues without their digits".into(),
        (Some(size), _) => {
            let map = if Rules::new(size).is_ok() { "" } else { " and a map with --regions" };
            format!(", which has {cells} cells; for {size}x{size} puzzles, give --size {size}{map}")
        }
        (_, Some(format)) => format!("; if the format is not {format}, leave out --input-format"),
        _ if cells >= 4 => format!(", which has {cells} cells"),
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
