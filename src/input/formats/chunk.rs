//! What cuts an input into runs of whole records.

use crate::input::error::ReadError;
use crate::input::plan::Plan;
use crate::input::record::Records;

/// The parsing that is left to whichever thread takes some records.
pub type Fill = Box<dyn FnOnce(&Plan, &mut Records) + Send>;

/// The serial part of reading.
pub trait Cutter: Send {
    /// The next records, about `target` bytes of them, with their size. `None` is the end.
    fn cut(&mut self, target: usize, plan: &Plan) -> Result<Option<(usize, Fill)>, ReadError>;

    /// How many bytes of the input, as stored, the chunks so far have used.
    fn consumed(&self) -> u64;
}

/// An input of one chunk.
impl Cutter for Option<(usize, Fill)> {
    fn cut(&mut self, _: usize, _: &Plan) -> Result<Self, ReadError> {
        Ok(self.take())
    }

    fn consumed(&self) -> u64 {
        0
    }
}
