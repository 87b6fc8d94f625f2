//! Where the workers get their records.

use std::ops::Range;
use std::sync::Arc;

use super::pace::{self, Cost};
use super::run::RunError;
use crate::input::{ReadError, Records};

/// Hands out the work of a run, in order.
pub trait Feed<'a>: Send {
    /// The next task for one of so many `threads`, sized by what its `last` one cost.
    fn next(&mut self, last: Option<Cost>, threads: usize) -> Option<Task<'a>>;
}

type Parse<'a> = Box<dyn FnOnce(&mut Records) -> Result<(), RunError> + 'a>;

/// Checks an input as a whole, given how many records it had.
pub type Finish = Box<dyn FnOnce(u64) -> Result<(), ReadError> + Send>;

/// What a worker gets from a [`Feed`].
pub enum Task<'a> {
    Chunk {
        /// Parses them.
        fill: Parse<'a>,
        /// The name of their input.
        file: Arc<str>,
        /// Their size as text, and as they were stored.
        bytes: usize,
        stored_bytes: u64,
    },
    /// An input has ended, well or badly. This takes its turn like a chunk, so that the rows
    /// before it are written first.
    End(Result<Finish, RunError>),
}

/// Rows that the caller already holds.
pub struct InMemory<'a> {
    name: Arc<str>,
    rows: Range<usize>,
    fill: &'a (dyn Fn(Range<usize>, &mut Records) + Sync),
}

impl<'a> InMemory<'a> {
    /// So many `rows`. `fill` overwrites some records with a range of them.
    pub fn new(
        name: Arc<str>,
        rows: usize,
        fill: &'a (dyn Fn(Range<usize>, &mut Records) + Sync),
    ) -> Self {
        Self { name, rows: 0..rows, fill }
    }
}

impl<'a> Feed<'a> for InMemory<'a> {
    fn next(&mut self, last: Option<Cost>, threads: usize) -> Option<Task<'a>> {
        let (Range { start, end }, fill) = (self.rows.clone(), self.fill);
        let left = (pace::LINE_BYTES * (end - start)) as u64;
        let count = pace::chunk_bytes(last, Some(left), threads).div_ceil(pace::LINE_BYTES);
        let rows = start..end.min(start + count);
        self.rows.start = rows.end;
        (start < end).then(|| Task::Chunk {
            file: Arc::clone(&self.name),
            bytes: pace::LINE_BYTES * rows.len(),
            stored_bytes: 0,
            fill: Box::new(move |records| {
                fill(rows, records);
                Ok(())
            }),
        })
    }
}
