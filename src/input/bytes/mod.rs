//! From a source to plain text: mapping or reading, decompressing and transcoding.

mod archive;
mod encoding;
mod folders;
mod mapping;
mod source;
mod stream;
mod zip;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::archive::Archive;
pub use self::encoding::Encoding;
pub use self::folders::is_passed_over;
use self::mapping::{Mapping, Pages};
pub use self::source::{Source, Stamp};
use self::stream::{Block, Counted, Input, Stream};
pub use self::zip::Zipped;
use super::error::ReadError;

/// How many bytes tell an archive or an encoding.
const MAGIC_BYTES: usize = 5;
/// Past so much text that holds no whole record, a pipe is read on without another search.
const MOST_SEARCHED_AGAIN: usize = 256 << 10;

/// What follows some text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    More,
    /// More may come from a pipe, but perhaps only once its writer has an answer.
    Pause,
    End,
}

impl Edge {
    /// The length of the whole lines in the text before it.
    pub fn whole_lines(self, text: &[u8]) -> usize {
        let last = memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1);
        if self == Self::End { text.len() } else { last }
    }
}

/// The text of an input, from a cursor onward. It should be UTF-8, but nothing has checked.
pub(super) struct Contents {
    store: Store,
    size: Option<u64>,
    is_unpacked: bool,
    pub encoding: Encoding,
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
    Copied(Vec<u8>),
}

impl Contents {
    pub fn open(source: Source, map: bool, encoding: Option<Encoding>) -> io::Result<Self> {
        let input: Input = match source {
            Source::Path(path) | Source::Partitioned(path, _) => {
                return Self::open_file(File::open(path)?, map, encoding);
            }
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
            && let encoding = Encoding::of(mapping.rest(), encoding)
            && encoding.is_utf8()
        {
            let size = Some(metadata.len());
            return Ok(Self { store: Store::Mapped(mapping), size, is_unpacked: false, encoding });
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
        let (magic, mut input) = peek(Box::new(Counted { input, taken: taken.clone() }))?;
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
        is_unpacked: bool,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let (magic, mut input) = peek(input)?;
        let encoding = Encoding::of(&magic, encoding);
        if !encoding.is_utf8() {
            input = encoding.decode(input);
        }
        Ok(Self { store: Store::Streamed(Stream::new(input), taken), size, is_unpacked, encoding })
    }

    /// The size as stored, unless the source is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Whether it is a regular file, and no archive.
    pub fn is_plain_file(&self) -> bool {
        self.size.is_some() && !self.is_unpacked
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

    /// Shows `find` ever more of the text, at first up to `want` bytes, until it finds something.
    /// `None` means that it found nothing in all the text, or within the `limit`.
    ///
    /// This waits for a pipe only when what is at hand is not enough.
    pub fn look<T>(
        &mut self,
        want: usize,
        limit: usize,
        mut find: impl FnMut(&[u8], Edge) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let (mut want, mut is_first) = (want.clamp(1, limit), true);
        loop {
            let shown = &self.text()[..self.text().len().min(want)];
            let edge = match &self.store {
                _ if shown.len() == want => Edge::More,
                Store::Streamed(stream, _) if !stream.ended() => Edge::Pause,
                _ => Edge::End,
            };
            let may_pause = self.size.is_none() && (is_first || shown.len() < MOST_SEARCHED_AGAIN);
            let found = (edge != Edge::Pause || may_pause).then(|| find(shown, edge)).flatten();
            if found.is_some() || edge == Edge::End || shown.len() == limit {
                return Ok(found);
            }
            match &mut self.store {
                Store::Streamed(stream, _) if edge == Edge::Pause => stream.read(want)?,
                _ => want = (2 * want).min(limit),
            }
            is_first = false;
        }
    }

    /// Up to so many bytes, without moving the cursor. It waits for them.
    pub fn peek(&mut self, bytes: usize) -> Result<&[u8], ReadError> {
        let length =
            self.look(bytes, bytes, |text, edge| (edge != Edge::Pause).then_some(text.len()))?;
        Ok(&self.text()[..length.unwrap_or(0)])
    }

    /// Copies the rest to a nameless file, for a `format` whose index is at its end.
    pub fn spool(&mut self, format: &str) -> io::Result<File> {
        match &mut self.store {
            Store::Mapped(mapping) => stream::spool(mapping.rest(), format),
            Store::Streamed(stream, _) => stream::spool(stream.rest(), format),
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
            Self::Copied(bytes) => bytes,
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
