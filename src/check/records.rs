//! Running a part of an operation over the caller's records, on the caller's thread.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::input::{Fault, Record, Records};
use crate::output::Writer;
use crate::pipeline::{Batch, InMemory, Pipeline, Tools};
use crate::solver::Solver;

/// What `work` makes of each puzzle, or `malformed` of a record that is none. Each record has the
/// text of one field beside it.
pub(super) fn map<T: Send + 'static>(
    name: &Arc<str>,
    records: &[(&Record, &str)],
    work: impl Fn(&mut Tools, &mut Batch) -> Vec<T> + Sync,
    malformed: impl Fn(&Record, Fault) -> T,
) -> Vec<T> {
    let fill = |rows: Range<usize>, batch: &mut Records| {
        batch.reset(false, 1);
        for (record, field) in &records[rows] {
            record.push_onto(batch);
            batch.push_field(field);
        }
    };
    let (writer, solver, stop) = (&Writer::none(), &Solver::new(), &AtomicBool::new(false));
    let pipeline = Pipeline { writer, solver, is_parallel: false, observes: false, stop };
    let feed = &mut InMemory::new(Arc::clone(name), records.len(), &fill);
    let made = pipeline.run_with(work, feed, &mut ()).expect("nothing is read or written");
    let mut made = made.into_iter();
    let in_order = records.iter().filter_map(|(record, _)| match record.puzzle() {
        Ok(_) => made.next(),
        Err(fault) => Some(malformed(record, fault)),
    });
    in_order.collect()
}
