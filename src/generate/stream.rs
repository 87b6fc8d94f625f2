//! Sharing attempts among threads, and handing their puzzles over in order.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use foldhash::HashSet;

use crate::clock::Instant;

/// The longest that the listener goes without a call, if no single step takes longer.
const HEARTBEAT: Duration = Duration::from_millis(20);

/// Hears of new puzzles, and of the first attempt that is not yet finished.
pub type OnProgress<'a, T> = &'a mut (dyn FnMut(&[T], u64) -> ControlFlow<()> + Send);

/// Lets the listener hear during long work, and breaks once it has had enough.
pub type Checkpoint<'a> = &'a dyn Fn() -> ControlFlow<()>;

/// A generator, as the threads of a run see it.
pub trait Attempts: Sync {
    type Made: Send;

    /// How many attempts a thread takes at once from `start` on, when so many were `taken` before.
    fn share(start: u64, taken: u64) -> u64;

    /// A puzzle is left out if an earlier one had the same.
    fn fingerprint(made: &Self::Made) -> u64;

    /// What gives the puzzles of some attempts, in order, on one thread.
    fn worker(&self) -> impl FnMut(Range<u64>, Checkpoint) -> ControlFlow<(), Vec<Self::Made>>;

    /// Works on all threads until the attempts run out or the listener has had enough.
    fn share_out(&self, attempts: Range<u64>, listener: OnProgress<Self::Made>) {
        let (first, (waiting, seen)) = (attempts.start, Default::default());
        let state = RunState { listener, first, untaken: attempts, reported: first, waiting, seen };
        let run =
            SharedRun::<Self> { state: Mutex::new(state), is_stopped: AtomicBool::new(false) };
        rayon::scope(|scope| {
            (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| _ = run.work(self)));
            _ = run.work(self);
        });
    }
}

/// What the threads of one run share.
struct SharedRun<'a, A: Attempts + ?Sized> {
    state: Mutex<RunState<'a, A::Made>>,
    is_stopped: AtomicBool,
}

struct RunState<'a, T> {
    listener: OnProgress<'a, T>,
    first: u64,
    /// The attempts that no thread has taken.
    untaken: Range<u64>,
    /// The first attempt that the listener has not heard of.
    reported: u64,
    /// Shares that wait for an earlier one. Each start maps to its end and its puzzles.
    waiting: BTreeMap<u64, (u64, Vec<T>)>,
    /// The fingerprints so far.
    seen: HashSet<u64>,
}

impl<'a, A: Attempts + ?Sized> SharedRun<'a, A> {
    fn work(&self, generator: &A) -> ControlFlow<()> {
        let (mut worker, last_beat) = (generator.worker(), Cell::new(Instant::now()));
        let checkpoint = || {
            if last_beat.get().elapsed() >= HEARTBEAT {
                self.report(&mut *self.lock()?, &[])?;
                last_beat.set(Instant::now());
            }
            self.check()
        };
        loop {
            let share = self.take_share()?;
            self.hand_in(share.clone(), worker(share, &checkpoint)?)?;
            checkpoint()?;
        }
    }

    fn take_share(&self) -> ControlFlow<(), Range<u64>> {
        let state = &mut *self.lock()?;
        let Range { start, end } = state.untaken;
        if start >= end {
            return ControlFlow::Break(());
        }
        state.untaken.start += A::share(start, start - state.first).clamp(1, end - start);
        ControlFlow::Continue(start..state.untaken.start)
    }

    fn hand_in(&self, share: Range<u64>, puzzles: Vec<A::Made>) -> ControlFlow<()> {
        let state = &mut *self.lock()?;
        state.waiting.insert(share.start, (share.end, puzzles));
        while let Some((end, mut puzzles)) = state.waiting.remove(&state.reported) {
            puzzles.retain(|made| state.seen.insert(A::fingerprint(made)));
            state.reported = end;
            self.report(state, &puzzles)?;
        }
        ControlFlow::Continue(())
    }

    /// The lock is held meanwhile, so a slow listener holds up the threads.
    fn report(&self, state: &mut RunState<A::Made>, puzzles: &[A::Made]) -> ControlFlow<()> {
        let flow = (state.listener)(puzzles, state.reported);
        self.is_stopped.store(flow.is_break(), Ordering::Relaxed);
        flow
    }

    /// The state, unless the listener has had enough or has panicked.
    fn lock(&self) -> ControlFlow<(), MutexGuard<'_, RunState<'a, A::Made>>> {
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
