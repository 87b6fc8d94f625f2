//! Running an operation over the caller's records, on the caller's thread.

use std::ops::Range;
use std::sync::Arc;

use crate::input::{Fault, Record, Records};
use crate::output::Writer;
use crate::pipeline::{InMemory, Operation, Pipeline};

/// What `operation` makes of each puzzle, or `malformed` of a record that is none. Each record has
/// the text of one field beside it.
pub(super) fn map<T: Send + 'static>(
    name: &Arc<str>,
    records: &[(&Record, &str)],
    operation: &impl Operation<Totals = Vec<T>>,
    malformed: impl Fn(&Record, Fault) -> T,
) -> Vec<T> {
    let mut made = run(name, records, operation).into_iter();
    let in_order = records.iter().filter_map(|(record, _)| match record.puzzle() {
        Err(fault) if record.variant().is_none() => Some(malformed(record, fault)),
        _ => made.next(),
    });
    in_order.collect()
}

/// The totals of `operation`.
pub(super) fn run<O: Operation>(
    name: &Arc<str>,
    records: &[(&Record, &str)],
    operation: &O,
) -> O::Totals {
    let fill = |rows: Range<usize>, batch: &mut Records| {
        batch.reset(1);
        for (record, field) in &records[rows] {
            record.push_onto(batch);
            batch.push_field(field);
        }
    };
    let feed = &mut InMemory::new(Arc::clone(name), records.len(), &fill);
    Pipeline::new(&Writer::none())
        .run(operation, feed, &mut ())
        .expect("nothing is read or written")
}
