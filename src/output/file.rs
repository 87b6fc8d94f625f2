//! Joining pages into one file: what its format needs before, between and after them.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::mem;

use super::buffer::Buffer;
use super::destination::Destination;
use super::error::WriteError;
use super::format::Format;
use super::npy;
use super::npz::Archive;
#[cfg(feature = "parquet")]
use super::parquet::Encoder;
use super::writer::{Page, Writer};
use crate::stored::StoredType;

/// The pages of a [`Writer`], on their way to a [`Destination`].
pub struct Output {
    destination: Destination,
    joining: Joining,
}

enum Joining {
    /// What is yet to be written before the first row, to be dropped from its start, and to follow
    /// the last.
    Text {
        header: Buffer,
        separator: &'static [u8],
        footer: String,
    },
    /// The rows wait in a nameless file until their count, which precedes them, is known.
    Counted(File, u64, Format),
    Npz(Archive),
    #[cfg(feature = "parquet")]
    Parquet(Box<Encoder>),
}

impl Output {
    /// An output that takes text as it comes, until it is told of a writer.
    pub fn new(destination: Destination) -> Self {
        let (header, separator, footer) = Default::default();
        Self { destination, joining: Joining::Text { header, separator, footer } }
    }

    /// Prepares for the pages of `writer`. In Parquet, a kept column is text unless `kept_types`
    /// has its type.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn begin(
        &mut self,
        writer: &Writer,
        kept_types: &[Option<StoredType>],
    ) -> Result<(), WriteError> {
        let joining = match writer.format() {
            format @ (Format::Golf | Format::Npy) => {
                self.destination.scratch_file().map(|file| Joining::Counted(file, 0, format))
            }
            Format::Npz => Archive::new(writer.chosen(), writer.adds_one.into(), &self.destination)
                .map(Joining::Npz),
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                Encoder::new(writer.chosen(), kept_types).map(|it| Joining::Parquet(it.into()))
            }
            _ => Ok(Joining::Text {
                header: writer.header(),
                separator: writer.framing().separator(),
                footer: writer.footer(),
            }),
        };
        self.joining = joining.map_err(|cause| self.destination.error(cause))?;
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
        let (text, destination) = (page.text.as_bytes(), &mut self.destination);
        match &mut self.joining {
            Joining::Text { header, separator, .. } => {
                destination.write(mem::take(header).as_bytes())?;
                let rest = text.strip_prefix(*separator).inspect(|_| *separator = b"");
                destination.write(rest.unwrap_or(text))
            }
            Joining::Counted(file, puzzles, format) => {
                if *format == Format::Npy {
                    npy::check_rows(text).map_err(|cause| destination.error(cause))?;
                }
                *puzzles += page.puzzles;
                file.write_all(text).map_err(|cause| destination.error(cause))
            }
            Joining::Npz(archive) => {
                archive.write(&page.arrays).map_err(|cause| destination.error(cause))
            }
            #[cfg(feature = "parquet")]
            Joining::Parquet(encoder) => destination
                .write(&encoder.write(&page.arrays).map_err(|cause| destination.error(cause))?),
        }
    }

    /// Writes what follows the last page. The destination is yet to be finished.
    pub fn end(self) -> Result<Destination, WriteError> {
        let Self { mut destination, joining } = self;
        let ended = match joining {
            Joining::Text { header, footer, .. } => {
                destination.write_all(&[header.as_bytes(), footer.as_bytes()].concat())
            }
            Joining::Counted(mut file, puzzles, format) => (|| {
                match format {
                    Format::Npy => npy::write_header(
                        &mut destination,
                        "|u1",
                        &[file.stream_position()? / 81, 81],
                    )?,
                    _ => writeln!(destination, "{puzzles}")?,
                }
                file.rewind()?;
                io::copy(&mut io::BufReader::with_capacity(256 << 10, file), &mut destination)?;
                Ok(())
            })(),
            Joining::Npz(archive) => archive.finish(&mut destination),
            #[cfg(feature = "parquet")]
            Joining::Parquet(encoder) => encoder.finish().and_then(|it| destination.write_all(&it)),
        };
        ended.map_err(|cause| destination.error(cause))?;
        Ok(destination)
    }
}
