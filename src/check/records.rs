//! Running a part of an operation over the caller's records, on the caller's thread.

use std::ops::Range;
use std::sync::Arc;

use crate::input::{Fault, Record, Records};
use crate::output::Writer;
use crate::pipeline::{Batch, InMemory, Pipeline, Tools};

/// What `work` makes of each puzzle, or `malformed` of a record that is none. Each record has the
/// text of one field beside it.
pub(super) fn map<T: Send + 'static>(
    name: &Arc<str>,
    records: &[(&Record, &str)],
    work: impl Fn(&mut Tools, &mut Batch) -> Vec<T> + Sync,
    malformed: impl Fn(&Record, Fault) -> T,
) -> Vec<T> {
    let fill = |rows: Range<usize>, batch: &mut Records| {
        batch.reset(1);
        for (record, field) in &records[rows] {
            record.push_onto(batch);
            batch.push_field(field);
        }
    };
    let feed = &mut InMemory::new(Arc::clone(name), records.len(), &fill);
    let made = Pipeline::new(&Writer::none()).run_with(work, feed, &mut ());
    let mut made = made.expect("nothing is read or written").into_iter();
    let in_order = records.iter().filter_map(|(record, _)| match record.puzzle() {
        Err(fault) if record.variant().is_none() => Some(malformed(record, fault)),
        _ => made.next(),
    });
    in_order.collect()
}
