//! The text of an input, from a cursor onward: mapped, or read as it is needed.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, atomic::Ordering};
use std::{hint::black_box, mem, ops::Range};

use memmap2::Mmap;

use super::readers::{Stream, Taken, counted, spool, with_magic};
use super::{Encoding, Source, archive, encoding::decode};
use crate::input::Edge;

/// The least to ask of a reader at once.
const LEAST_READ: usize = 64 << 10;
/// Past so much text that holds no whole record, a pipe is read on without another search.
const MOST_SEARCHED_AGAIN: usize = 256 << 10;
/// Mapped pages are released so many bytes at a time, since each release interrupts every thread.
const SEGMENT: usize = 4 << 20;

/// An open input, with a cursor. Its text should be UTF-8, but that has not been checked.
pub struct Contents {
    /// The text past the cursor that is mapped, or has been read.
    at_hand: TextSpan,
    /// What has not been read into the buffer yet, unless the text is mapped or has ended.
    input: Option<Stream>,
    /// Earlier buffers, which come free when the workers are done with them.
    spares: Vec<Arc<Vec<u8>>>,
    taken: Taken,
    /// The regular file whose very bytes these are.
    file: Option<File>,
    /// The size as stored, unless the source is a stream.
    pub size: Option<u64>,
    /// The name of the encoding that it was decoded from.
    pub encoding: &'static str,
}

/// Some of the text, which another thread may keep: a range of the map, or else of the buffer.
#[derive(Clone)]
pub struct TextSpan {
    map: Option<Arc<Mmap>>,
    buffer: Arc<Vec<u8>>,
    range: Range<usize>,
}

impl Contents {
    /// Opens `source`, and unpacks and decodes it as it is read. A plain file may be mapped.
    pub fn open(source: Source, may_map: bool, stated: Option<Encoding>) -> io::Result<Self> {
        let (taken, mut file, mut size) = (Taken::default(), None, None);
        let input = match source {
            Source::Path(path) | Source::Partitioned(path, _) => {
                let opened = File::open(path)?;
                // Devices and the files of /proc claim to be empty.
                if let Some(it) = opened.metadata().ok().filter(|it| it.is_file() && it.len() > 0) {
                    (file, size) = (Some(opened.try_clone()?), Some(it.len()));
                }
                counted(opened, taken.clone())
            }
            Source::Zipped(path, entry) => {
                size = Some(entry.size);
                entry.open(File::open(path)?, taken.clone())?
            }
            Source::Stdin => counted(io::stdin(), taken.clone()),
            Source::Typed(text) => {
                size = Some(0);
                Box::new(Cursor::new(text))
            }
            Source::Stream(input) => counted(input, taken.clone()),
        };
        let (mut magic, mut input) = with_magic(input)?;
        if let Some(kind) = archive::kind_of(&magic) {
            (magic, input) = with_magic(archive::open(kind, input, file.take(), taken.clone())?)?;
        }
        let (input, encoding) = decode(input, &magic, stated);
        let file = file.filter(|_| encoding == "UTF-8");
        #[allow(unsafe_code)]
        // SAFETY: the map is only read. As with any mapped file, nothing here can stop another
        // process from changing it meanwhile; the run then fails, and `no_mmap` avoids the risk.
        let map = file.as_ref().filter(|_| may_map).and_then(|it| unsafe { Mmap::map(it) }.ok());
        let (range, input) = map.as_ref().map_or((0..0, Some(input)), |it| (0..it.len(), None));
        let at_hand = TextSpan { map: map.map(Arc::new), buffer: Arc::default(), range };
        Ok(Self { at_hand, input, spares: Vec::new(), taken, file, size, encoding })
    }

    /// How many bytes of the input, as stored, have been used.
    pub fn consumed(&self) -> u64 {
        let TextSpan { map, range, .. } = &self.at_hand;
        if map.is_some() { range.start as u64 } else { self.taken.load(Ordering::Relaxed) }
    }

    /// The text that is at hand.
    pub fn text(&self) -> &[u8] {
        self.at_hand.text()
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
    ) -> io::Result<Option<T>> {
        let (mut want, mut is_first) = (want.clamp(1, limit), true);
        loop {
            let shown = &self.text()[..self.text().len().min(want)];
            let edge = match self.input {
                _ if shown.len() == want => Edge::More,
                Some(_) => Edge::Pause,
                None => Edge::End,
            };
            let may_pause = self.size.is_none() && (is_first || shown.len() < MOST_SEARCHED_AGAIN);
            let found = (edge != Edge::Pause || may_pause).then(|| find(shown, edge)).flatten();
            match edge {
                _ if found.is_some() || shown.len() == limit => return Ok(found),
                Edge::End => return Ok(None),
                Edge::Pause => self.read(want.max(LEAST_READ))?,
                Edge::More => want = (2 * want).min(limit),
            }
            is_first = false;
        }
    }

    /// Reads once, toward having `want` bytes at hand, which is more than there are.
    fn read(&mut self, want: usize) -> io::Result<()> {
        let TextSpan { buffer, range, .. } = &mut self.at_hand;
        if range.start > 0 {
            let free = self.spares.iter().position(|it| Arc::strong_count(it) == 1);
            let next = free.map(|at| self.spares.swap_remove(at)).unwrap_or_default();
            let (last, rest) = (mem::replace(buffer, next), mem::replace(range, 0..range.len()));
            let buffer = Arc::make_mut(buffer);
            buffer.splice(..rest.len().min(buffer.len()), last[rest].iter().copied());
            self.spares.push(last);
        }
        let buffer = Arc::make_mut(buffer);
        buffer.resize(want.max(buffer.len()), 0);
        match self.input.as_mut().map_or(Ok(0), |it| it.read(&mut buffer[range.end..want])) {
            Ok(0) => self.input = None,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => range.end += read?,
        }
        Ok(())
    }

    /// Up to so many bytes, without moving the cursor. It waits for them.
    pub fn peek(&mut self, bytes: usize) -> io::Result<&[u8]> {
        self.look(bytes.min(SEGMENT), bytes.max(1), |_, _| None::<()>)?;
        Ok(&self.text()[..bytes.min(self.text().len())])
    }

    /// Puts these bytes in the place of as many that are at hand.
    pub fn rewrite(&mut self, start: &[u8]) {
        let buffer = [start, &self.text()[start.len()..]].concat();
        self.at_hand = TextSpan { map: None, range: 0..buffer.len(), buffer: buffer.into() };
    }

    /// The whole text in a file, for a `format` whose index is at its end.
    pub fn into_file(mut self, format: &str) -> io::Result<File> {
        let rest = self.input.take().unwrap_or_else(|| Box::new(io::empty()));
        self.file.take().map_or_else(|| spool(self.text().chain(rest), format), Ok)
    }

    /// Moves the cursor on, and hands over the text that it passed. [`TextSpan::advise_map`] is
    /// left to the thread that parses that text, since here it would keep the others waiting.
    pub fn take(&mut self, bytes: usize) -> TextSpan {
        let start = self.at_hand.range.start;
        self.at_hand.range.start += bytes;
        TextSpan { range: start..start + bytes, ..self.at_hand.clone() }
    }

    /// Moves the cursor on.
    pub fn skip(&mut self, bytes: usize) {
        self.take(bytes).advise_map();
    }
}

impl TextSpan {
    /// Its bytes.
    pub fn text(&self) -> &[u8] {
        &self.map.as_ref().map_or(&self.buffer[..], |map| map)[self.range.clone()]
    }

    /// Maps the pages ahead of this span and lets go of those behind it, so that resident memory
    /// stays flat.
    pub fn advise_map(&self) {
        let Self { map: Some(map), range: used, .. } = self else { return };
        black_box(map.iter().skip(used.start + SEGMENT).take(used.len()).step_by(1 << 14).max());
        #[cfg(unix)]
        if used.end % SEGMENT < used.len() {
            // A slow worker may bring back pages that were released, so the range reaches far back.
            let end = used.start.saturating_sub(SEGMENT / 2);
            let (length, advice) = (end.min(16 * SEGMENT), memmap2::UncheckedAdvice::DontNeed);
            #[allow(unsafe_code)]
            // SAFETY: the map is a shared, read-only view of a file, so a page that is touched
            // again comes back with the same bytes. A failure only leaves the pages resident.
            let _ = unsafe { map.unchecked_advise_range(advice, end - length, length) };
        }
    }
}
