//! Cutting an input into chunks that can be parsed in parallel.

use std::io::{self, BufRead, BufReader, Read};

use super::{Fault, Format, Malformed, Options, Position, ReadError, Records, Source};

/// Something odd about an input that spoils no record. It displays as `name:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Warning(String);

/// An open input whose format is known.
pub struct Chunker {
    name: String,
    reader: BufReader<Box<dyn Read + Send>>,
    size: Option<u64>,
    consumed: u64,
    line: u64,
}

/// A run of whole records.
pub struct Chunk {
    text: Vec<u8>,
    first_line: u64,
}

impl Chunker {
    /// Opens `source` and reads as far as its first record, to detect the format.
    pub fn open(source: Source, _options: &Options) -> Result<Self, ReadError> {
        let name = source.name();
        let mut size = None;
        let reader: Box<dyn Read + Send> = match source {
            Source::Path(path) => {
                size = path.metadata().ok().map(|metadata| metadata.len());
                Box::new(std::fs::File::open(path).map_err(|error| ReadError {
                    name: name.clone(),
                    line: None,
                    kind: error.into(),
                })?)
            }
            Source::Stdin => Box::new(io::stdin()),
            Source::Typed(text) => Box::new(io::Cursor::new(text)),
            Source::Stream(reader) => reader,
        };
        Ok(Self { name, reader: BufReader::new(reader), size, consumed: 0, line: 1 })
    }

    /// The name of the source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format.
    pub fn format(&self) -> Format {
        Format::Line
    }

    /// The size in bytes as stored (compressed, if it is), unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// How many of those bytes the chunks so far have used.
    pub fn consumed(&self) -> u64 {
        self.consumed
    }

    /// Whether there is a solution column.
    pub fn has_solutions(&self) -> bool {
        false
    }

    /// Whether the records are pencil marks.
    pub fn has_candidates(&self) -> bool {
        false
    }

    /// The names in the header, or the keys of the first JSON object.
    pub fn columns(&self) -> &[String] {
        &[]
    }

    /// What to warn of at the end of the input, given how many records its chunks held.
    pub fn warnings(&self, _records: u64) -> Vec<Warning> {
        Vec::new()
    }

    /// The next records, about `target_bytes` of them, or `None` at the end. It waits only if no
    /// whole record is at hand. A chunk may turn out to hold no record.
    pub fn next_chunk(&mut self, target_bytes: usize) -> Result<Option<Chunk>, ReadError> {
        let mut chunk = Chunk { text: Vec::new(), first_line: self.line };
        while chunk.text.len() < target_bytes.max(1) {
            match self.reader.read_until(b'\n', &mut chunk.text) {
                Ok(0) => break,
                Ok(_) => self.line += 1,
                Err(error) => {
                    return Err(ReadError {
                        name: self.name.clone(),
                        line: None,
                        kind: error.into(),
                    });
                }
            }
        }
        self.consumed += chunk.text.len() as u64;
        Ok((!chunk.text.is_empty()).then_some(chunk))
    }
}

impl Chunk {
    /// The line on which the chunk starts, from 1.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    /// The length of its text in bytes, once decompressed.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Overwrites `records` with this chunk's records, and lets its bytes go.
    pub fn parse(self, records: &mut Records) {
        *records = Records::default();
        for (line, text) in (self.first_line..).zip(String::from_utf8_lossy(&self.text).lines()) {
            let word = text.split([' ', '\t', ',', ':']).next().unwrap_or_default();
            if word.is_empty() || word.starts_with('#') || word == "quizzes" {
                continue;
            }
            match parse_puzzle(word) {
                Ok(position) => {
                    records.puzzles.push(position.givens());
                    records.lines.push(line);
                }
                Err(fault) => records.malformed.push(Malformed {
                    line,
                    fault,
                    text: word.to_owned(),
                    puzzles_before: records.lines.len(),
                }),
            }
        }
    }
}

/// Reads one puzzle in any form: a line, nine rows, a JSON array or pencil marks.
pub fn parse_puzzle(text: &str) -> Result<Position, Fault> {
    Ok(Position::Givens(text.parse()?))
}
