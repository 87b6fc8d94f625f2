//! A mapped file whose pages are let go behind the cursor, so that resident memory stays flat.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use memmap2::Mmap;

/// Pages are released a segment at a time, because each release interrupts every other thread.
const SEGMENT: usize = 4 << 20;

pub struct Mapping {
    position: usize,
    /// The segment that holds the cursor.
    segment: Arc<Segment>,
}

/// A range of the file. It keeps the segments at its ends, and is never longer than one.
pub struct Pages {
    range: Range<usize>,
    segments: [Arc<Segment>; 2],
}

struct Segment {
    map: Arc<Mmap>,
    start: usize,
}

impl Mapping {
    #[allow(unsafe_code)]
    pub fn new(file: &File) -> io::Result<Self> {
        // SAFETY: the map is only read. As with any mapped file, nothing here can stop another
        // process from changing it meanwhile; the run then fails, and `no_mmap` avoids the risk.
        let map = Arc::new(unsafe { Mmap::map(file)? });
        Ok(Self { position: 0, segment: Arc::new(Segment { map, start: 0 }) })
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn rest(&self) -> &[u8] {
        &self.segment.map[self.position..]
    }

    pub fn take(&mut self, bytes: usize) -> Pages {
        let range = self.position..self.position + bytes;
        let first = self.segment.clone();
        self.position = range.end;
        let start = range.end - range.end % SEGMENT;
        if start != first.start {
            self.segment = Arc::new(Segment { map: first.map.clone(), start });
        }
        Pages { range, segments: [first, self.segment.clone()] }
    }
}

impl Pages {
    pub fn bytes(&self) -> &[u8] {
        &self.segments[0].map[self.range.clone()]
    }
}

#[cfg(unix)]
impl Drop for Segment {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        // A fault maps the pages around it too, which brings back the end of the segment before.
        let start = self.start.saturating_sub(64 << 10);
        let length = (self.start + SEGMENT).min(self.map.len()) - start;
        let advice = memmap2::UncheckedAdvice::DontNeed;
        // SAFETY: the map is a shared, read-only view of a file, so a page that is touched again
        // comes back with the same bytes. A failure only leaves the pages resident.
        let _ = unsafe { self.map.unchecked_advise_range(advice, start, length) };
    }
}
