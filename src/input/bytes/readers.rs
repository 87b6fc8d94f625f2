//! Small adapters of [`Read`].

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub type Stream = Box<dyn Read + Send>;

/// How many bytes were taken from a source, before any decoding.
pub type Taken = Arc<AtomicU64>;

/// How many bytes tell an archive or an encoding.
const MAGIC_BYTES: usize = 5;

pub fn from_fn(read: impl FnMut(&mut [u8]) -> io::Result<usize> + Send + 'static) -> Stream {
    struct FromFn<F>(F);
    impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for FromFn<F> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0(buffer)
        }
    }
    Box::new(FromFn(read))
}

pub fn counted(mut input: impl Read + Send + 'static, taken: Taken) -> Stream {
    let count = move |&read: &usize| _ = taken.fetch_add(read as u64, Ordering::Relaxed);
    from_fn(move |buffer| input.read(buffer).inspect(&count))
}

pub fn buffered(input: Stream) -> BufReader<Stream> {
    BufReader::with_capacity(64 << 10, input)
}

/// The first few bytes, and a reader that still starts with them.
pub fn with_magic(mut input: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut magic = Vec::new();
    input.by_ref().take(MAGIC_BYTES as u64).read_to_end(&mut magic)?;
    // A terminal would wait for more if it were read again after its end.
    let rest = if magic.len() < MAGIC_BYTES { Box::new(io::empty()) } else { input };
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(rest))))
}

/// Copies `input` to a nameless file, for a `format` whose index is at its end.
pub fn spool(mut input: impl Read, format: &str) -> io::Result<File> {
    let copied = tempfile::tempfile().and_then(|mut it| io::copy(&mut input, &mut it).map(|_| it));
    copied.map_err(|error| {
        let cause = format!("cannot copy the {format} stream to a temporary file: {error}");
        if error.raw_os_error().is_some() { io::Error::new(error.kind(), cause) } else { error }
    })
}
