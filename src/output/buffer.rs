//! Bytes on their way out.

use std::{fmt, io};

use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// A byte vector whose spare room is initialised, so that rows can be written straight into it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "ByteBuf")]
pub struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn into_vec(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes
    }

    /// Forgets all but the first `len` bytes.
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Forgets the bytes and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Appends `bytes` as they are.
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.advance(bytes.len());
    }

    /// Appends formatted text. This is what `write!` calls; unlike the traits', it cannot fail.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        fmt::write(self, text).expect("only the writer may fail, and this one does not");
    }

    /// The room after the last byte: `wanted` bytes or more.
    #[inline]
    pub(super) fn room(&mut self, wanted: usize) -> &mut [u8] {
        if self.bytes.len() - self.len < wanted {
            self.grow(wanted);
        }
        &mut self.bytes[self.len..]
    }

    /// Takes in the first `written` bytes of the [room](Self::room).
    #[inline]
    pub(super) fn advance(&mut self, written: usize) {
        self.len += written;
    }

    #[cold]
    fn grow(&mut self, wanted: usize) {
        // Small steps: the vector doubles by itself, and pages that nobody zeroes cost nothing.
        self.bytes.resize(self.len + wanted + self.len.min(8192), 0);
    }
}

impl From<ByteBuf> for Buffer {
    fn from(bytes: ByteBuf) -> Self {
        Self { len: bytes.len(), bytes: bytes.into_vec() }
    }
}

impl Serialize for Buffer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(self.as_bytes())
    }
}

impl fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
