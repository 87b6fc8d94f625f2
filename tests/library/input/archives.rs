//! Compression, encodings and binary files.

use std::io::Write;

use flate2::write::{DeflateEncoder, GzEncoder};
use flate2::{Compression, Crc};
use ninefold::internal::input::{Chunker, Options, Source};

use super::support::*;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Stored,
    Deflated,
    /// With the checksum and the sizes, of this many bytes each, after the data.
    Streamed(usize),
}

/// A zip archive, whose directory is only as complete as a front-to-back reader needs.
fn zip(files: &[(&str, &[u8])], packing: Packing) -> Vec<u8> {
    let mut archive = Vec::new();
    for &(name, content) in files {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(content).unwrap();
        let data =
            if packing == Packing::Stored { content.to_vec() } else { encoder.finish().unwrap() };
        let mut crc = Crc::new();
        crc.update(content);
        let totals = |width| {
            let sizes = [data.len(), content.len()].map(|size| (size as u64).to_le_bytes());
            [&crc.sum().to_le_bytes()[..], &sizes[0][..width], &sizes[1][..width]].concat()
        };
        let (flags, before, after) = match packing {
            Packing::Streamed(width) => {
                (8, vec![0; 12], [b"PK\x07\x08".to_vec(), totals(width)].concat())
            }
            _ => (0, totals(4), Vec::new()),
        };
        let method = if packing == Packing::Stored { 0 } else { 8 };
        archive.extend([b'P', b'K', 3, 4, 20, 0, flags, 0, method, 0, 0, 0, 0, 0]);
        archive.extend(
            [&before, &[name.len() as u8, 0, 0, 0][..], name.as_bytes(), &data, &after].concat(),
        );
    }
    [&archive, &b"PK\x01\x02"[..], &[0; 42], b"PK\x05\x06", &[0; 18]].concat()
}

fn text() -> Vec<u8> {
    format!("quizzes,solutions\n{A},{A_SOLVED}\n{B},{B_SOLVED}\n").into_bytes()
}

fn archives() -> Vec<(&'static str, Vec<u8>)> {
    let text = text();
    let files =
        [("data/", &b""[..]), ("data/sudoku.csv", &text), ("__MACOSX/._sudoku.csv", b"\0\x05")];
    let packings = [Packing::Stored, Packing::Deflated, Packing::Streamed(4), Packing::Streamed(8)];
    let zips = packings.map(|packing| ("zip", zip(&files, packing)));
    [("gzip", gzip(&text)), ("zstd", zstd::encode_all(&text[..], 1).unwrap())]
        .into_iter()
        .chain(zips)
        .collect()
}

#[test]
fn archives_are_read_directly() {
    for (name, archive) in archives() {
        assert_eq!(records(&archive), [A, B], "{name}");
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(&archive).unwrap();
        assert_eq!(
            read_source(Source::Path(file.path().into()), &Options::default(), 99).records,
            [A, B]
        );
    }
    assert_eq!(records([gzip(&text()[..99]), gzip(&text()[99..])].concat()), [A, B]);
}

#[test]
fn an_archive_cut_off_anywhere_is_an_error() {
    for (name, archive) in archives() {
        for length in 4..archive.len() {
            let reading =
                read_source(Source::from_bytes(&archive[..length]), &Options::default(), 99);
            assert_eq!(
                reading.error,
                Some(format!("<stream>: the {name} archive is cut off")),
                "{length}"
            );
        }
    }
}

#[test]
fn a_changed_digit_fails_the_checksum() {
    let mut archive = zip(&[("a.txt", A.as_bytes())], Packing::Stored);
    archive[40] = b'9';
    assert_eq!(error(archive), ": the zip archive cannot be unpacked: wrong checksum");
}

#[test]
fn files_that_are_not_text_are_named() {
    let text = text();
    let mut tar = [&b"a.csv"[..], &[0; 507], &text].concat();
    tar[257..262].copy_from_slice(b"ustar");
    for (bytes, cause) in [
        (
            zip(&[("[Content_Types].xml", b"<Types/>")], Packing::Deflated),
            "a workbook or document; save it as CSV",
        ),
        (
            zip(&[("a.csv", &text), ("b.csv", &text)], Packing::Deflated),
            "several files (\"a.csv\", \"b.csv\")",
        ),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(), "a workbook"),
        (b"%PDF-1.7\n".to_vec(), "a PDF document"),
        (b"\x89PNG\r\n\x1a\n".to_vec(), "a picture"),
        (b"\x93NUMPY\x01\0".to_vec(), "a NumPy array"),
        (gzip(&tar), "a tar archive"),
        (gzip(&gzip(&text)), "an archive within an archive"),
        (b"\x7fELF\x02\x01\x01\0\0\0".to_vec(), "a binary file"),
    ] {
        assert!(error(&bytes).contains(cause), "{}", error(&bytes));
    }
}

#[test]
fn every_encoding_gives_the_same_records() {
    let text = format!("# 数独 🧩\r\n{A}\r\n{B}");
    for marked in [format!("\u{feff}{text}"), text.clone()] {
        assert_eq!(records(&marked), [A, B]);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = marked.encode_utf16().flat_map(order).collect();
            assert_eq!(records(&bytes), [A, B]);
            assert_eq!(records(gzip(&bytes)), [A, B]);
        }
    }
    let wide = format!("\u{feff}{text}")
        .chars()
        .flat_map(|it| u32::from(it).to_le_bytes())
        .collect::<Vec<_>>();
    assert_eq!(records(wide), [A, B]);
    assert_eq!(
        records([b"R\xe4tsel\n# \x90\x94\x93\xc6\n", A.as_bytes(), b"\xa0facile\xa0"].concat()),
        [A]
    );
}

#[test]
#[cfg(unix)]
fn a_file_truncated_meanwhile_is_an_error() {
    for no_mmap in [false, true] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(format!("{A}\n").repeat(1000).as_bytes()).unwrap();
        let options = Options { no_mmap, ..Options::default() };
        let mut chunker = Chunker::open(Source::Path(file.path().into()), &options).unwrap();
        file.as_file().set_len(81_990).unwrap();
        let error =
            std::iter::from_fn(|| chunker.next_chunk(999).transpose()).find_map(Result::err);
        assert!(error.unwrap().to_string().ends_with("truncated while it was being read"));
    }
}

#[test]
fn utf_16_without_a_mark_may_start_with_an_accent() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = format!("Rätsel\n{A}\n").encode_utf16().flat_map(order).collect();
        assert_eq!(records(bytes), [A]);
    }
}
