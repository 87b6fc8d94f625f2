//! How large the next chunk should be. The output never depends on it.
//!
//! Three things pull. Easy puzzles want small chunks, which stay in the cache from parsing to
//! writing. Hard ones want large chunks, because the solver's lanes idle at the end of each. And
//! threads want chunks that end together.

use std::time::Duration;

/// The size of a record that has not been measured.
pub(super) const LINE_BYTES: usize = 82;
/// The records in a chunk until one has been timed: few, in case each takes a second.
const FIRST: f64 = 64.0;
/// So many easy puzzles, with their outcomes and rows, fit in a second-level cache.
const CACHED: f64 = 2048.0;
/// With fewer, starting a chunk takes much of its time.
const FEW: f64 = 1024.0;
/// The most records in one chunk, and in those of all threads, which bounds the memory.
const MOST: f64 = 8192.0;
const MOST_IN_FLIGHT: f64 = 65_536.0;
/// The most bytes in one chunk, however long its records are.
const MOST_BYTES: f64 = 2e6;
/// Balancing makes no chunk less than this many seconds of work, or than `FEW`.
const WORTHWHILE: f64 = 2e-3;
/// No chunk is meant to take longer, so that progress shows.
const LONGEST: f64 = 0.2;
/// Records that take less than this are mostly a matter of moving bytes. Past it, chunks grow fast.
const EASY: f64 = 110e-9;

/// What the latest chunk cost.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub(super) bytes: usize,
    pub(super) records: usize,
    pub(super) time: Duration,
}

/// The size of the next chunk in bytes, when `remaining` bytes are known to be left.
pub(super) fn chunk_bytes(last: Option<Cost>, remaining: Option<u64>, threads: usize) -> usize {
    let threads = threads as f64;
    let (record_bytes, records, least) = match last.filter(|cost| cost.records > 0) {
        None => (LINE_BYTES as f64, FIRST, 1.0),
        Some(Cost { bytes, records, time }) => {
            let seconds = time.as_secs_f64().max(1e-9) / records as f64;
            let most = (MOST_IN_FLIGHT / threads).clamp(FEW, MOST);
            let wanted = (CACHED * (seconds / EASY).max(1.0).powi(2)).min(most);
            // Splitting finer than this costs more in idle lanes than it gains in balance.
            let least = (WORTHWHILE / seconds).clamp(1.0, FEW);
            (bytes as f64 / records as f64, wanted.min(LONGEST / seconds), least)
        }
    };
    // Chunks shrink towards the end, so that the last one leaves no thread waiting for long.
    let share = match remaining {
        Some(bytes) if threads > 1.0 => (bytes as f64 / record_bytes / (2.0 * threads)).max(least),
        _ => f64::INFINITY,
    };
    (records.min(share).max(1.0) * record_bytes).min(MOST_BYTES) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The puzzles in the next chunk of lines, if each takes `nanos` and `left` are left.
    fn puzzles(nanos: u64, left: u64, threads: usize) -> usize {
        let cost = Cost { bytes: 8200, records: 100, time: Duration::from_nanos(100 * nanos) };
        chunk_bytes(Some(cost), Some(82 * left), threads) / 82
    }

    #[test]
    fn easy_chunks_are_small_and_hard_ones_large() {
        assert_eq!(puzzles(50, 1_000_000, 2), 2048);
        assert!(puzzles(30_000, 1_000_000, 2) > 4000);
        assert!(puzzles(30_000, 375, 1) > 375);
        assert_eq!(puzzles(2_000_000_000, 1_000_000, 2), 1);
    }

    #[test]
    fn a_small_file_reaches_every_thread() {
        for threads in [2, 8, 64] {
            assert!(chunk_bytes(None, Some(82 * 375), threads) * threads <= 82 * 375);
        }
        assert!(puzzles(30_000, 247, 2) < 247 / 2);
    }
}
