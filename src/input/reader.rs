//! The records of an input, one by one.

/// An iterator over the records of an input.
pub struct Reader;

/// One record of an input.
pub struct Record;
