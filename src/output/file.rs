//! Joining pages into one file: what its format needs before, between and after them.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::mem;

use super::destination::Destination;
use super::error::WriteError;
use super::formats;
use super::writer::{Page, Writer};
use crate::stored::StoredType;

/// The pages of a [`Writer`], on their way to a [`Destination`].
pub struct Output {
    destination: Destination,
    encoder: Box<dyn Encoder>,
}

impl Output {
    /// An output that takes text as it comes, until it is told of a writer.
    pub fn new(destination: Destination) -> Self {
        Self { destination, encoder: Box::new(Framed::default()) }
    }

    /// Prepares for the pages of `writer`. In Parquet, a kept column is text unless `kept_types`
    /// has its type.
    pub fn begin(
        &mut self,
        writer: &Writer,
        kept_types: &[Option<StoredType>],
    ) -> Result<(), WriteError> {
        let encoder = formats::encoder(writer, kept_types, &self.destination);
        self.encoder = encoder.map_err(|cause| self.destination.error(cause))?;
        Ok(())
    }

    /// Whether it takes its name only at the end.
    pub fn is_temporary(&self) -> bool {
        self.destination.is_temporary()
    }

    /// Whether a person is watching it.
    pub fn is_terminal(&self) -> bool {
        self.destination.is_terminal()
    }

    pub fn write(&mut self, page: &Page) -> Result<(), WriteError> {
        self.encoder.write(page, &mut self.destination).map_err(|it| self.destination.error(it))
    }

    /// Writes what follows the last page. The destination is yet to be finished.
    pub fn end(mut self) -> Result<Destination, WriteError> {
        self.encoder.finish(&mut self.destination).map_err(|it| self.destination.error(it))?;
        Ok(self.destination)
    }
}

/// Makes the bytes of one file from its pages, which come in order.
pub(super) trait Encoder: Send {
    fn write(&mut self, page: &Page, out: &mut dyn Write) -> io::Result<()>;

    fn finish(self: Box<Self>, out: &mut dyn Write) -> io::Result<()>;
}

/// Rows of text between a header and a footer.
#[derive(Default)]
pub(super) struct Framed {
    /// These two are emptied once the first row has been written.
    header: Vec<u8>,
    separator: &'static [u8],
    footer: Vec<u8>,
}

impl Framed {
    pub fn new(writer: &Writer) -> Self {
        let [header, footer] = (writer.spec.frame)(writer);
        Self { header, separator: writer.spec.separator, footer }
    }
}

impl Encoder for Framed {
    fn write(&mut self, page: &Page, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&mem::take(&mut self.header))?;
        let text = page.text.as_bytes();
        let rest = text.strip_prefix(self.separator).inspect(|_| self.separator = b"");
        out.write_all(rest.unwrap_or(text))
    }

    fn finish(self: Box<Self>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&[self.header, self.footer].concat())
    }
}

/// Rows whose count precedes them. They wait in a nameless file until it is known.
pub(super) struct Counted {
    file: File,
    rows: u64,
    count: fn(&Page) -> io::Result<u64>,
    write_header: fn(&mut dyn Write, u64) -> io::Result<()>,
}

impl Counted {
    pub fn new(
        out: &Destination,
        count: fn(&Page) -> io::Result<u64>,
        write_header: fn(&mut dyn Write, u64) -> io::Result<()>,
    ) -> io::Result<Self> {
        Ok(Self { file: out.scratch_file()?, rows: 0, count, write_header })
    }
}

impl Encoder for Counted {
    fn write(&mut self, page: &Page, _: &mut dyn Write) -> io::Result<()> {
        self.rows += (self.count)(page)?;
        self.file.write_all(page.text.as_bytes())
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Write) -> io::Result<()> {
        (self.write_header)(out, self.rows)?;
        self.file.rewind()?;
        io::copy(&mut io::BufReader::with_capacity(256 << 10, self.file), out).map(drop)
    }
}
