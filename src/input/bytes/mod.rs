//! From a source to plain text: mapping or reading, decompressing and transcoding.

mod archive;
mod encoding;
mod mapping;
mod stream;
mod zip;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::archive::Archive;
pub use self::encoding::Encoding;
use self::encoding::Transcoding;
use self::mapping::{Mapping, Pages};
use self::stream::{Block, Counted, Input, Stream, truncated};
pub use self::zip::Zipped;
use super::error::RECORD_LIMIT;
use super::{ReadError, Source};

/// How many bytes tell an archive or an encoding.
const MAGIC_BYTES: usize = 5;

/// The text of an input, from a cursor onward. It is UTF-8 or a legacy superset of ASCII.
pub(super) struct Contents {
    store: Store,
    size: Option<u64>,
    is_decoded: bool,
}

enum Store {
    Mapped(Mapping),
    /// With the count of bytes taken from the source, before any decoding.
    Streamed(Stream, Arc<AtomicU64>),
}

/// Text taken from [`Contents`]. Dropping it gives the memory back.
pub(super) enum Bytes {
    Mapped(Pages),
    Owned(Block),
}

impl Contents {
    pub fn open(source: Source, map: bool, encoding: Option<Encoding>) -> io::Result<Self> {
        let input: Input = match source {
            Source::Path(path) => return Self::open_file(File::open(path)?, map, encoding),
            Source::Zipped(archive, file) => {
                let taken = Arc::new(AtomicU64::new(0));
                let input = Archive::Zip
                    .guard(file.open(File::open(archive)?, taken.clone())?, taken.clone());
                return Self::decoded(input, taken, Some(file.size), true, encoding);
            }
            Source::Stdin => Box::new(io::stdin()),
            Source::Typed(text) => Box::new(Cursor::new(text)),
            Source::Stream(input) => input,
        };
        Self::stream(input, None, encoding)
    }

    fn open_file(file: File, map: bool, encoding: Option<Encoding>) -> io::Result<Self> {
        let metadata = file.metadata()?;
        // Devices and the files of /proc claim to be empty.
        if !metadata.is_file() || metadata.len() == 0 {
            return Self::stream(Box::new(file), None, encoding);
        }
        if map
            && let Ok(mapping) = Mapping::new(&file)
            && Archive::of(mapping.rest()).is_none()
            && Transcoding::of(mapping.rest(), encoding).is_none()
        {
            let size = Some(metadata.len());
            return Ok(Self { store: Store::Mapped(mapping), size, is_decoded: false });
        }
        Self::stream(Box::new(file.try_clone()?), Some((file, metadata.len())), encoding)
    }

    /// `file` is what `input` reads, with its size, if that is a regular file.
    fn stream(
        input: Input,
        file: Option<(File, u64)>,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let (file, size) = file.unzip();
        let taken = Arc::new(AtomicU64::new(0));
        let (magic, mut input) = peek(Box::new(Counted { input, taken: taken.clone(), size }))?;
        let archive = Archive::of(&magic);
        if let Some(archive) = archive {
            input = archive.open(input, file, taken.clone())?;
        }
        Self::decoded(input, taken, size, archive.is_some(), encoding)
    }

    fn decoded(
        input: Input,
        taken: Arc<AtomicU64>,
        size: Option<u64>,
        mut is_decoded: bool,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let (magic, mut input) = peek(input)?;
        if let Some(transcoding) = Transcoding::of(&magic, encoding) {
            (input, is_decoded) = (transcoding.open(input), true);
        }
        Ok(Self { store: Store::Streamed(Stream::new(input), taken), size, is_decoded })
    }

    /// The size as stored, unless the source is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether the text is the very bytes of a regular file.
    pub fn is_plain_file(&self) -> bool {
        self.size.is_some() && !self.is_decoded
    }

    /// How much of that size has been used.
    pub fn consumed(&self) -> u64 {
        match &self.store {
            Store::Mapped(mapping) => mapping.position() as u64,
            Store::Streamed(_, taken) => taken.load(Ordering::Relaxed),
        }
    }

    /// The text that is at hand.
    pub fn text(&self) -> &[u8] {
        match &self.store {
            Store::Mapped(mapping) => mapping.rest(),
            Store::Streamed(stream, _) => stream.buffered(),
        }
    }

    /// Shows `find` ever more of the text after `from`, at first up to `want` bytes, until it finds
    /// something. It also learns whether the input ends there. `None` means that it found nothing
    /// in all the text, or in as much as one record may take.
    ///
    /// This waits for input only when what is at hand is not enough.
    pub fn look<T>(
        &mut self,
        from: usize,
        want: usize,
        mut find: impl FnMut(&[u8], bool) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let mut want = want.clamp(1, RECORD_LIMIT);
        loop {
            let at_hand = &self.text()[from..];
            let shown = &at_hand[..at_hand.len().min(want)];
            let has_all = !matches!(&self.store, Store::Streamed(stream, _) if !stream.ended());
            let at_end = has_all && at_hand.len() < want;
            let found = find(shown, at_end);
            if found.is_some() || at_end || shown.len() == RECORD_LIMIT {
                return Ok(found);
            }
            if shown.len() == want {
                want = (2 * want).min(RECORD_LIMIT);
            } else if let Store::Streamed(stream, _) = &mut self.store {
                stream.read(from + want)?;
            }
        }
    }

    /// Copies the rest to a nameless file, for a `format` whose index is at its end.
    #[cfg(feature = "parquet")]
    pub fn spool(&mut self, format: &str) -> io::Result<File> {
        match &mut self.store {
            Store::Mapped(mapping) => stream::spool(mapping.rest(), format),
            Store::Streamed(stream, _) => stream::spool(stream.rest(), format),
        }
    }

    /// Checks, at the end, that the text was not changed under the reader.
    pub fn finish(&self) -> io::Result<()> {
        match &self.store {
            Store::Mapped(mapping) if mapping.has_shrunk()? => Err(truncated()),
            _ => Ok(()),
        }
    }

    /// Moves the cursor on.
    pub fn skip(&mut self, bytes: usize) {
        match &mut self.store {
            Store::Mapped(mapping) => drop(mapping.take(bytes)),
            Store::Streamed(stream, _) => stream.skip(bytes),
        }
    }

    /// Moves the cursor on, and hands over the text that it passed.
    pub fn take(&mut self, bytes: usize) -> Bytes {
        match &mut self.store {
            Store::Mapped(mapping) => Bytes::Mapped(mapping.take(bytes)),
            Store::Streamed(stream, _) => Bytes::Owned(stream.take(bytes)),
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(pages) => pages.bytes(),
            Self::Owned(buffer) => buffer.bytes(),
        }
    }
}

/// The first few bytes, and a reader that still starts with them.
fn peek(mut input: Input) -> io::Result<(Vec<u8>, Input)> {
    let mut magic = Vec::new();
    input.by_ref().take(MAGIC_BYTES as u64).read_to_end(&mut magic)?;
    // A terminal would wait for more if it were read again after its end.
    let rest = if magic.len() < MAGIC_BYTES { Box::new(io::empty()) } else { input };
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(rest))))
}
