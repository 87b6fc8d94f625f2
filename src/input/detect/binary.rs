//! Naming the files that are not text.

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

/// Why a file is refused, if this line near its start shows it to be binary.
pub fn identify(line: &[u8], is_first: bool) -> Option<String> {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    let controls = line.iter().take(512).filter(is_control).count();
    let kind = match KINDS.iter().find(|(magic, _)| is_first && line.starts_with(magic)) {
        Some((_, kind)) => kind,
        None if controls < 4 => return None,
        None if line.get(257..262) == Some(b"ustar") => "a tar archive; unpack it",
        None => "a binary file, not text",
    };
    Some(format!("this is {kind}"))
}
