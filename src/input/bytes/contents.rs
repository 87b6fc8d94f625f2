//! The text of an input, from a cursor onward: mapped, or read as it is needed.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, atomic::Ordering};
use std::{hint::black_box, mem, ops::Range};

use memmap2::Mmap;

use super::readers::{Input, Taken, counted, spool, with_magic};
use super::{Encoding, Source, archive, encoding::decode};
use crate::input::Edge;

/// The least to ask of a reader at once.
const LEAST_READ: usize = 64 << 10;
/// Past so much text that holds no whole record, a pipe is read on without another search.
const MOST_SEARCHED_AGAIN: usize = 256 << 10;
/// Mapped pages are released so many bytes at a time, since each release interrupts every thread.
const SEGMENT: usize = 4 << 20;

/// The text should be UTF-8, but nothing has checked.
pub struct Contents {
    map: Option<Arc<Mmap>>,
    /// What has not been read into the buffer yet, unless the text is mapped or has ended.
    input: Option<Input>,
    buffer: Arc<Vec<u8>>,
    /// Earlier buffers, which come free when the workers are done with them.
    spares: Vec<Arc<Vec<u8>>>,
    /// The part of the map or the buffer that is past the cursor.
    at_hand: Range<usize>,
    taken: Taken,
    /// The regular file whose very bytes these are.
    file: Option<File>,
    /// The size as stored, unless the source is a stream.
    pub size: Option<u64>,
    pub encoding: &'static str,
}

/// Bytes that another thread may keep.
pub type Shared = Arc<dyn AsRef<[u8]> + Send + Sync>;

impl Contents {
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
        let (at_hand, input) = map.as_ref().map_or((0..0, Some(input)), |it| (0..it.len(), None));
        let (map, (buffer, spares)) = (map.map(Arc::new), Default::default());
        Ok(Self { map, input, buffer, spares, at_hand, taken, file, size, encoding })
    }

    /// How many bytes of the input, as stored, have been used.
    pub fn consumed(&self) -> u64 {
        self.map.as_ref().map_or(self.taken.load(Ordering::Relaxed), |_| self.at_hand.start as u64)
    }

    /// The text that is at hand.
    pub fn text(&self) -> &[u8] {
        &self.map.as_ref().map_or(&self.buffer[..], |map| map)[self.at_hand.clone()]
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
            let shown = &self.text()[..self.at_hand.len().min(want)];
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
        if self.at_hand.start > 0 {
            let free = self.spares.iter().position(|it| Arc::strong_count(it) == 1);
            let next = free.map(|at| self.spares.swap_remove(at)).unwrap_or_default();
            let (last, rest) = (mem::replace(&mut self.buffer, next), mem::take(&mut self.at_hand));
            let buffer = Arc::make_mut(&mut self.buffer);
            buffer.splice(..rest.len().min(buffer.len()), last[rest.clone()].iter().copied());
            self.spares.push(last);
            self.at_hand.end = rest.len();
        }
        let buffer = Arc::make_mut(&mut self.buffer);
        buffer.resize(want.max(buffer.len()), 0);
        match self.input.as_mut().map_or(Ok(0), |it| it.read(&mut buffer[self.at_hand.end..want])) {
            Ok(0) => self.input = None,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => self.at_hand.end += read?,
        }
        Ok(())
    }

    /// Up to so many bytes, without moving the cursor. It waits for them.
    pub fn peek(&mut self, bytes: usize) -> io::Result<&[u8]> {
        self.look(bytes.min(SEGMENT), bytes.max(1), |_, _| None::<()>)?;
        Ok(&self.text()[..bytes.min(self.at_hand.len())])
    }

    /// Puts these bytes in the place of as many that are at hand.
    pub fn rewrite(&mut self, start: &[u8]) {
        self.buffer = [start, &self.text()[start.len()..]].concat().into();
        (self.map, self.at_hand) = (None, 0..self.buffer.len());
    }

    /// The whole text in a file, for a `format` whose index is at its end.
    pub fn into_file(mut self, format: &str) -> io::Result<File> {
        let rest = self.input.take().unwrap_or_else(|| Box::new(io::empty()));
        self.file.take().map_or_else(|| spool(self.text().chain(rest), format), Ok)
    }

    /// Moves the cursor on, and hands over the text that it passed. The upkeep of the map is left to
    /// the thread that takes that, since here it would keep the others waiting.
    pub fn take(&mut self, bytes: usize) -> (Shared, Range<usize>, impl FnOnce() + Send + use<>) {
        let (range, map) = (self.at_hand.start..self.at_hand.start + bytes, self.map.clone());
        let text = map.clone().map_or(self.buffer.clone() as _, |map| map as _);
        self.at_hand.start += bytes;
        (text, range.clone(), move || map.map_or((), |map| keep_up(&map, range)))
    }

    /// Moves the cursor on.
    pub fn skip(&mut self, bytes: usize) {
        self.take(bytes).2();
    }
}

/// Maps the pages ahead of those that were just `used`, and lets go of those behind them, so that
/// resident memory stays flat.
fn keep_up(map: &Mmap, used: Range<usize>) {
    black_box(map.iter().skip(used.start + SEGMENT).take(used.len()).step_by(1 << 14).max());
    #[cfg(unix)]
    if used.end % SEGMENT < used.len() {
        // A slow worker may bring back pages that were released, so the range reaches far back.
        let end = used.start.saturating_sub(SEGMENT / 2);
        let (length, advice) = (end.min(16 * SEGMENT), memmap2::UncheckedAdvice::DontNeed);
        #[allow(unsafe_code)]
        // SAFETY: the map is a shared, read-only view of a file, so a page that is touched again
        // comes back with the same bytes. A failure only leaves the pages resident.
        let _ = unsafe { map.unchecked_advise_range(advice, end - length, length) };
    }
}
