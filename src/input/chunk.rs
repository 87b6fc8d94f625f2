//! A run of whole records, and what cuts an input into such runs.

use super::bytes::Contents;
use super::{ReadError, Records};

/// A run of whole records.
pub struct Chunk {
    first_line: u64,
    bytes: usize,
    /// The work that is left to whichever thread takes the chunk.
    fill: Box<dyn FnOnce(&mut Records) + Send>,
}

/// The serial part of reading.
pub(super) trait Cutter: Send {
    /// The next records, about `target` bytes of them, unless the input has ended.
    fn cut(&mut self, contents: &mut Contents, target: usize) -> Result<Option<Chunk>, ReadError>;

    /// How many bytes of the input, as stored, the chunks so far have used.
    fn consumed(&self, contents: &Contents) -> u64 {
        contents.consumed()
    }
}

/// An input of one chunk.
impl Cutter for Option<Chunk> {
    fn cut(&mut self, _: &mut Contents, _: usize) -> Result<Option<Chunk>, ReadError> {
        Ok(self.take())
    }
}

impl Chunk {
    pub(super) fn new(
        first_line: u64,
        bytes: usize,
        fill: impl FnOnce(&mut Records) + Send + 'static,
    ) -> Self {
        Self { first_line, bytes, fill: Box::new(fill) }
    }

    /// The same chunk, which also shows its records to `look`.
    pub(super) fn inspect(self, look: impl FnOnce(&mut Records) + Send + 'static) -> Self {
        Self::new(self.first_line, self.bytes, |records| {
            self.parse(records);
            look(records);
        })
    }

    /// The line on which the chunk starts, from 1.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    /// The length of its text in bytes, once decompressed.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Overwrites `records` with this chunk's records, and lets its bytes go.
    pub fn parse(self, records: &mut Records) {
        (self.fill)(records);
    }
}
