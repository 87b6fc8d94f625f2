//! The file itself.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::is_board;
use crate::output::file::Encoder;
use crate::output::formats::npy;
use crate::output::{Destination, Page, Typed, Writer};
use crate::rows::{Chosen, Column, Kind};

/// Each column waits in a nameless file until its length and its width are known.
pub struct Archive {
    columns: Vec<Spool>,
    rows: u64,
    /// The number that stands for a blank.
    blank: u8,
}

struct Spool {
    chosen: Chosen,
    /// For each row its length, and then its bytes.
    file: BufWriter<File>,
    /// The cells of a board, or the characters of the longest text.
    width: usize,
    element: Element,
}

/// The type of an array's elements. A column of the input takes the first of the first three that
/// holds all its text.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Element {
    SpelledInteger,
    SpelledDecimal,
    Text,
    Cell,
    /// NumPy's name of a type whose bytes are ready.
    Ready(&'static str),
}

impl Archive {
    pub fn new(writer: &Writer, destination: &Destination) -> io::Result<Self> {
        let spool = |chosen: &Chosen| {
            let element = match chosen.kind {
                _ if is_board(chosen.column) => Element::Cell,
                Kind::Integer => Element::Ready("<i8"),
                Kind::Decimal => Element::Ready("<f8"),
                Kind::Boolean => Element::Ready("|b1"),
                _ if matches!(chosen.column, Column::Kept(_)) => Element::SpelledInteger,
                _ => Element::Text,
            };
            let file = BufWriter::new(destination.scratch_file()?);
            Ok(Spool { chosen: chosen.clone(), file, width: 0, element })
        };
        let columns = writer.chosen().iter().map(spool).collect::<io::Result<_>>()?;
        Ok(Self { columns, rows: 0, blank: writer.adds_one.into() })
    }
}

impl Encoder for Archive {
    fn write(&mut self, Page { arrays, .. }: &Page, _: &mut dyn Write) -> io::Result<()> {
        let says_why = |it: &Spool| {
            matches!(it.chosen.column, Column::Status | Column::Verdict | Column::Note)
        };
        let causes = self.columns.iter().zip(arrays).filter(|it| says_why(it.0));
        let causes = Vec::from_iter(causes.map(|it| &it.1.present));
        for (spool, array) in self.columns.iter_mut().zip(arrays) {
            match &array.values {
                Typed::Integers(all) => all.iter().try_for_each(|it| spool.push(&it.to_le_bytes())),
                Typed::Decimals(all) => all.iter().try_for_each(|it| spool.push(&it.to_le_bytes())),
                Typed::Booleans(all) => all.iter().try_for_each(|&it| spool.push(&[it.into()])),
                _ => array.byte_rows().enumerate().try_for_each(|(row, bytes)| {
                    let is_explained = causes.iter().any(|it| it[row]);
                    let place = |cause| format!("row {} {cause}", self.rows + 1 + row as u64);
                    let bytes = spool.measure(bytes.unwrap_or_default(), is_explained);
                    spool.push(bytes.map_err(|cause| io::Error::other(place(cause)))?)
                }),
            }?;
        }
        self.rows += arrays.first().map_or(0, |it| it.present.len() as u64);
        Ok(())
    }

    fn finish(self: Box<Self>, out: &mut dyn Write) -> io::Result<()> {
        let mut archive = ZipWriter::new_stream(out);
        for spool in self.columns {
            let options = SimpleFileOptions::default().large_file(true);
            archive.start_file(format!("{}.npy", spool.chosen.name), options)?;
            spool.copy(self.rows, self.blank, BufWriter::with_capacity(256 << 10, &mut archive))?;
        }
        Ok(archive.finish().map(drop)?)
    }
}

impl Spool {
    /// Makes room for a row, and returns its bytes. A missing board is all zeros, if a status, a
    /// verdict or a note explains it.
    fn measure<'a>(&mut self, bytes: &'a [u8], is_explained: bool) -> Result<&'a [u8], String> {
        let name = &self.chosen.name;
        if self.element != Element::Cell {
            let text = String::from_utf8_lossy(bytes);
            let needed = narrowest(&text);
            self.width = self.width.max(text.chars().count());
            self.element = if self.element < needed { needed } else { self.element };
        } else if bytes.first().is_none_or(|&cell| cell > 25) {
            let mend = format!(
                "write CSV, add note to --columns, or leave it out with --where '{name}!='"
            );
            let cause = format!("has no {name}, and no column to say why; {mend}");
            return if is_explained { Ok(&[]) } else { Err(cause) };
        } else if ![0, bytes.len()].contains(&std::mem::replace(&mut self.width, bytes.len())) {
            let mend = "write CSV or Parquet, or a file for each size";
            return Err(format!("has a board of another size than the rows before it; {mend}"));
        }
        Ok(bytes)
    }

    fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(&(bytes.len() as u32).to_le_bytes())?;
        self.file.write_all(bytes)
    }

    fn copy(self, rows: u64, blank: u8, mut out: impl Write) -> io::Result<()> {
        let (mut file, mut row) = (BufReader::new(self.file.into_inner()?), Vec::new());
        let (element, width) = match (self.element, self.width) {
            (Element::SpelledInteger | Element::SpelledDecimal, 0) => (Element::Text, 1),
            (Element::Cell, 0) => (Element::Cell, 81),
            (element, width) => (element, width.max(1)),
        };
        match element {
            Element::SpelledInteger => npy::write_header(&mut out, "<i8", &[rows]),
            Element::SpelledDecimal => npy::write_header(&mut out, "<f8", &[rows]),
            Element::Text => npy::write_header(&mut out, &format!("<U{width}"), &[rows]),
            Element::Cell => npy::write_header(&mut out, "|u1", &[rows, width as u64]),
            Element::Ready(name) => npy::write_header(&mut out, name, &[rows]),
        }?;
        file.rewind()?;
        for _ in 0..rows {
            let mut length = [0; 4];
            file.read_exact(&mut length)?;
            row.resize(u32::from_le_bytes(length) as usize, 0);
            file.read_exact(&mut row)?;
            let text = || String::from_utf8_lossy(&row);
            match element {
                Element::SpelledInteger => {
                    row = text().parse().unwrap_or(0_i64).to_le_bytes().into()
                }
                Element::SpelledDecimal => {
                    row = text().parse().unwrap_or(f64::NAN).to_le_bytes().into()
                }
                Element::Text => {
                    row = text().chars().flat_map(|it| u32::from(it).to_le_bytes()).collect();
                    row.resize(4 * width, 0);
                }
                Element::Cell => {
                    row.iter_mut().for_each(|cell| *cell += blank);
                    row.resize(width, 0);
                }
                Element::Ready(_) => {}
            }
            out.write_all(&row)?;
        }
        out.flush()
    }
}

/// A number must give its text back, so that an id keeps its zeros and all its digits.
fn narrowest(text: &str) -> Element {
    let is_short = text.len() < 16;
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(number), _) if is_short && number.to_string() == text => Element::SpelledInteger,
        (_, Ok(number)) if format!("{number:?}") == text => Element::SpelledDecimal,
        _ if text.is_empty() => Element::SpelledDecimal,
        _ => Element::Text,
    }
}
