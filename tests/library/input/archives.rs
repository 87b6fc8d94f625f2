//! Compression, encodings and binary files.

use std::io::Write;

use flate2::write::{DeflateEncoder, GzEncoder};
use flate2::{Compression, Crc};
use ninefold::internal::input::{Chunker, ReadOptions, Source};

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
    Deflate64,
    /// Stored, with the checksum and the sizes after the data.
    StoredStreamed,
    /// With the checksum and the sizes, of this many bytes each, after the data.
    Streamed(usize),
}

fn zip(files: &[(&str, &[u8])], packing: Packing) -> Vec<u8> {
    let (flags, method, width) = match packing {
        Packing::Stored => (0, 0, 4),
        Packing::Deflated => (0, 8, 4),
        Packing::Deflate64 => (0, 9, 4),
        Packing::StoredStreamed => (8, 0, 4),
        Packing::Streamed(width) => (8, 8, width),
    };
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for &(name, content) in files {
        // The two kinds of Deflate differ only in matches that are longer than these texts.
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(content).unwrap();
        let data = if method == 0 { content.to_vec() } else { encoder.finish().unwrap() };
        let mut crc = Crc::new();
        crc.update(content);
        let totals = |width| {
            let sizes = [data.len(), content.len()].map(|size| (size as u64).to_le_bytes());
            [&crc.sum().to_le_bytes()[..], &sizes[0][..width], &sizes[1][..width]].concat()
        };
        let header = |totals: &[u8]| {
            [&[20, 0, flags, 0, method, 0, 0, 0, 0, 0], totals, &[name.len() as u8, 0, 0, 0]]
                .concat()
        };
        let (before, after) = match flags {
            0 => (totals(4), Vec::new()),
            _ => (vec![0; 12], [b"PK\x07\x08".to_vec(), totals(width)].concat()),
        };
        let (name, start) = (name.as_bytes(), (archive.len() as u32).to_le_bytes());
        directory.extend(
            [&b"PK\x01\x02\x14\0"[..], &header(&totals(4)), &[0; 10], &start, name].concat(),
        );
        archive.extend([&b"PK\x03\x04"[..], &header(&before), name, &data, &after].concat());
    }
    let counts = [files.len() as u8, 0].repeat(2);
    let [size, start] = [directory.len(), archive.len()].map(|it| (it as u32).to_le_bytes());
    [&archive, &directory, &b"PK\x05\x06\0\0\0\0"[..], &counts, &size, &start, &[0; 2]].concat()
}

fn text() -> Vec<u8> {
    format!("quizzes,solutions\n{A},{A_SOLVED}\n{B},{B_SOLVED}\n").into_bytes()
}

fn archives() -> Vec<(&'static str, Vec<u8>)> {
    let text = text();
    let files =
        [("data/", &b""[..]), ("data/sudoku.csv", &text), ("__MACOSX/._sudoku.csv", b"\0\x05")];
    let packings = [
        Packing::Stored,
        Packing::Deflated,
        Packing::Deflate64,
        Packing::StoredStreamed,
        Packing::Streamed(4),
        Packing::Streamed(8),
    ];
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
            read_source(Source::Path(file.path().into()), &ReadOptions::default(), 99).records,
            [A, B]
        );
    }
    assert_eq!(records([gzip(&text()[..99]), gzip(&text()[99..])].concat()), [A, B]);
}

#[test]
fn a_zip_archive_that_cannot_be_read_says_why() {
    let with_header_byte = |place: usize, byte| {
        let mut archive = zip(&[("a.txt", A.as_bytes())], Packing::Stored);
        let listed = archive.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
        (archive[place], archive[listed + 2 + place]) = (byte, byte);
        archive
    };
    let twins = [("a.txt", A.as_bytes()), ("a.txt", B.as_bytes())];
    for (archive, cause) in [
        (with_header_byte(6, 1), "is encrypted; unpack it"),
        (with_header_byte(8, 14), "is compressed in a way that is not supported; unpack it"),
        (zip(&[], Packing::Stored), "is empty"),
        (zip(&[("data/", b"")], Packing::Stored), "is empty"),
        (zip(&twins, Packing::Stored), "holds several files of one name; unpack it"),
    ] {
        assert_eq!(error(archive), format!(": the zip archive {cause}"));
    }
}

#[test]
fn one_zip_archive_is_never_taken_for_another() {
    let [a, b] = [A, B].map(|puzzle| zip(&[("a.txt", puzzle.as_bytes())], Packing::Stored));
    let outer = zip(&[("inner.zip", &a)], Packing::Stored);
    for archive in [&outer[..outer.len() - 30], &[a, b].concat()] {
        assert!(error(archive).ends_with("it is cut off, or joined to another"));
    }
}

#[test]
fn an_archive_cut_off_anywhere_is_an_error() {
    for (name, archive) in archives() {
        for length in 4..archive.len() {
            let reading =
                read_source(Source::from_bytes(&archive[..length]), &ReadOptions::default(), 99);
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
        (b"\x93NUMPY\x01\0".to_vec(), "the NumPy array has a damaged header"),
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
    let marked = format!("\u{feff}{text}");
    assert_eq!(
        (records(&marked), records(&text)),
        (vec![A.into(), B.into()], vec![A.into(), B.into()])
    );
    for (order, label) in
        [(u16::to_le_bytes as fn(u16) -> _, "utf-16le"), (u16::to_be_bytes, "utf-16be")]
    {
        let [marked, bare] =
            [&marked, &text].map(|it| Vec::from_iter(it.encode_utf16().flat_map(order)));
        assert_eq!(records(&marked), [A, B]);
        assert_eq!(records(gzip(&marked)), [A, B]);
        assert!(error(&bare).contains("--encoding"));
        let options = ReadOptions { encoding: label.parse().ok(), ..ReadOptions::default() };
        assert_eq!(read_with(&bare, &options).records, [A, B]);
    }
    assert_eq!(
        records([b"R\xe4tsel\n# \x90\x94\x93\xc6\n", A.as_bytes(), b"\xa0facile\xa0"].concat()),
        [A]
    );
}

#[test]
#[cfg(unix)]
fn a_file_that_changes_meanwhile_is_an_error() {
    for (no_mmap, length) in [(false, 81_990), (true, 81_990), (false, 82_082), (true, 82_082)] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(format!("{A}\n").repeat(1000).as_bytes()).unwrap();
        let options = ReadOptions { no_mmap, ..ReadOptions::default() };
        let chunker = Chunker::open(Source::Path(file.path().into()), &options).unwrap();
        assert!(chunker.finish(1000).is_ok());
        file.as_file().set_len(length).unwrap();
        let error = chunker.finish(1000).unwrap_err();
        assert!(error.to_string().ends_with("the file changed while it was read"));
    }
}

#[test]
fn a_stated_encoding_yields_only_to_a_byte_order_mark() {
    let encoding = Some("Shift_JIS".parse().unwrap());
    let options = ReadOptions { encoding, fields: vec!["名".into()], ..ReadOptions::default() };
    // The second byte of 表 is a backslash.
    let legacy = [b"\x96\xbc,puzzle\n\x95\x5c,", A.as_bytes()].concat();
    let marked = format!("\u{feff}名,puzzle\n表,{A}");
    let wide = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [gzip(&legacy), legacy, marked.into_bytes(), wide] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(&bytes).unwrap();
        for source in [Source::Path(file.path().into()), Source::from_bytes(bytes)] {
            let reading = read_source(source, &options, 99);
            assert_eq!(reading.records, [A]);
            assert_eq!(reading.fields, [["表"]]);
        }
    }
}
