//! Sharing attempts among threads, and handing their puzzles over in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::attempt::{SEARCH_PERIOD, Worker};
use super::{Generated, fingerprint};

/// The longest that the listener goes without a call, if no single step takes longer.
const HEARTBEAT: Duration = Duration::from_millis(20);

/// What [`Generator::stream`](super::Generator::stream) has to report.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The puzzles found since the last report, in order. There may be none.
    pub puzzles: &'a [Generated],
    /// The first attempt that is not yet accounted for, from which a later run could go on.
    pub next_attempt: u64,
}

pub type Listener<'a> = &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send);

/// What the threads of one run share.
pub struct SharedRun<'a> {
    state: Mutex<RunState<'a>>,
    is_stopped: AtomicBool,
}

struct RunState<'a> {
    listener: Listener<'a>,
    first: u64,
    /// The attempts that no thread has taken.
    untaken: Range<u64>,
    /// The first attempt that the listener has not heard of.
    reported: u64,
    /// Shares that wait for an earlier one. Each start maps to its end and its puzzles.
    waiting: BTreeMap<u64, (u64, Vec<Generated>)>,
    /// The fingerprints of the solutions so far.
    solutions: HashSet<u64>,
}

impl<'a> SharedRun<'a> {
    pub fn new(attempts: Range<u64>, listener: Listener<'a>) -> Self {
        let (first, (waiting, solutions)) = (attempts.start, Default::default());
        let state =
            RunState { listener, first, untaken: attempts, reported: first, waiting, solutions };
        Self { state: Mutex::new(state), is_stopped: AtomicBool::new(false) }
    }

    /// Works until the attempts run out or the listener has had enough.
    pub fn work(&self, worker: &mut Worker) -> ControlFlow<()> {
        let mut last_beat = Instant::now();
        let mut checkpoint = || {
            if last_beat.elapsed() >= HEARTBEAT {
                self.report(&mut *self.lock()?, &[])?;
                last_beat = Instant::now();
            }
            self.check()
        };
        loop {
            let share = self.lock()?.take_share()?;
            let puzzles = worker.run(share.clone(), &mut checkpoint)?;
            self.hand_in(share, puzzles)?;
            checkpoint()?;
        }
    }

    fn hand_in(&self, share: Range<u64>, puzzles: Vec<Generated>) -> ControlFlow<()> {
        let state = &mut *self.lock()?;
        state.waiting.insert(share.start, (share.end, puzzles));
        while let Some((end, mut puzzles)) = state.waiting.remove(&state.reported) {
            puzzles.retain(|found| state.solutions.insert(fingerprint(&found.solution)));
            state.reported = end;
            self.report(state, &puzzles)?;
        }
        ControlFlow::Continue(())
    }

    /// The lock is held meanwhile, so a slow listener holds up the threads.
    fn report(&self, state: &mut RunState, puzzles: &[Generated]) -> ControlFlow<()> {
        let flow = (state.listener)(Progress { puzzles, next_attempt: state.reported });
        self.is_stopped.store(flow.is_break(), Ordering::Relaxed);
        flow
    }

    /// The state, unless the listener has had enough or has panicked.
    fn lock(&self) -> ControlFlow<(), MutexGuard<'_, RunState<'a>>> {
        let Ok(state) = self.state.lock() else { return ControlFlow::Break(()) };
        self.check()?;
        ControlFlow::Continue(state)
    }

    fn check(&self) -> ControlFlow<()> {
        match self.is_stopped.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

impl RunState<'_> {
    /// Shares start small, so that a short run does little in vain, and grow to fill the solver's
    /// lanes. An attempt that may search is a share of its own, and holds up none before it.
    fn take_share(&mut self) -> ControlFlow<(), Range<u64>> {
        let Range { start, end } = self.untaken;
        if start >= end {
            return ControlFlow::Break(());
        }
        let until_search = SEARCH_PERIOD - 1 - start % SEARCH_PERIOD;
        let size = (16 + (start - self.first) / 8).min(until_search).clamp(1, end - start);
        self.untaken.start += size;
        ControlFlow::Continue(start..start + size)
    }
}
