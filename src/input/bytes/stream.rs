//! A reader's bytes, in buffers that are handed to workers and come back.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

pub type Input = Box<dyn Read + Send>;

/// The least to ask of the reader at once.
const LEAST_READ: usize = 64 << 10;

pub struct Stream {
    input: Input,
    ended: bool,
    /// Initialised to its whole length, so that it can be read into.
    buffer: Vec<u8>,
    filled: Range<usize>,
    spares: Receiver<Vec<u8>>,
    home: Sender<Vec<u8>>,
}

pub struct Block {
    buffer: Vec<u8>,
    filled: Range<usize>,
    home: Sender<Vec<u8>>,
}

impl Stream {
    pub fn new(input: Input) -> Self {
        let (home, spares) = channel();
        Self { input, ended: false, buffer: Vec::new(), filled: 0..0, spares, home }
    }

    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.filled.clone()]
    }

    pub fn ended(&self) -> bool {
        self.ended
    }

    /// Reads once, toward having `want` bytes buffered, which is more than there are.
    pub fn read(&mut self, want: usize) -> io::Result<()> {
        if self.filled.start > 0 {
            self.buffer.copy_within(self.filled.clone(), 0);
            self.filled = 0..self.filled.len();
        }
        let want = want.max(LEAST_READ);
        if self.buffer.len() < want {
            self.buffer.resize(want, 0);
        }
        let read = self.input.read(&mut self.buffer[self.filled.end..want])?;
        self.filled.end += read;
        self.ended = read == 0;
        Ok(())
    }

    /// All that has not been taken.
    pub fn rest(&mut self) -> impl Read {
        self.buffer[mem::take(&mut self.filled)].chain(&mut self.input)
    }

    pub fn skip(&mut self, bytes: usize) {
        self.filled.start += bytes;
    }

    /// Copies whichever is shorter, the bytes taken or the bytes left, into a spare buffer.
    pub fn take(&mut self, bytes: usize) -> Block {
        let cut = self.filled.start + bytes;
        let (taken, left) = (self.filled.start..cut, cut..self.filled.end);
        let (buffer, filled) = if taken.len() < left.len() {
            self.filled = left;
            (self.copy(taken), 0..bytes)
        } else {
            self.filled = 0..left.len();
            let next = self.copy(left);
            (mem::replace(&mut self.buffer, next), taken)
        };
        Block { buffer, filled, home: self.home.clone() }
    }

    fn copy(&self, range: Range<usize>) -> Vec<u8> {
        let mut spare = self.spares.try_recv().unwrap_or_default();
        spare.resize(spare.len().max(range.len()), 0);
        spare[..range.len()].copy_from_slice(&self.buffer[range]);
        spare
    }
}

impl Block {
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.filled.clone()]
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // If the stream is gone, so is the need for spares.
        let _ = self.home.send(mem::take(&mut self.buffer));
    }
}

/// Counts the bytes read.
pub struct Counted<R> {
    pub input: R,
    pub taken: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = loop {
            match self.input.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.taken.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

/// Copies `input` to a nameless file, for a `format` whose index is at its end.
pub fn spool(input: impl Read, format: &str) -> io::Result<File> {
    let failed = |error: io::Error| {
        let cause = format!("cannot copy the {format} stream to a temporary file: {error}");
        io::Error::new(error.kind(), cause)
    };
    let mut file = tempfile::tempfile().map_err(failed)?;
    let mut input = BufReader::with_capacity(256 << 10, input);
    while let bytes @ 1.. = input.fill_buf()?.len() {
        file.write_all(input.buffer()).map_err(failed)?;
        input.consume(bytes);
    }
    Ok(file)
}
