//! Putting the workers' results back in order.
//!
//! Tasks are numbered, and a worker only ever waits for lower numbers. Each of those is held by a
//! thread that is running, so the lowest can always go on.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::lock;

/// Workers pause while results of this many bytes wait for their turn.
const MOST_PARKED_BYTES: usize = 16 << 20;
/// How many emptied parcels are kept for their memory.
const MOST_SPARES: usize = 8;

/// What takes the parcels in order, leaving each empty. It can stop the run.
pub(super) type Consumer<'a, P> = &'a (dyn Fn(&mut P) -> ControlFlow<()> + Sync);

/// Passes numbered parcels to one consumer in order, on the threads that bring them.
pub(super) struct Relay<'a, P> {
    state: Mutex<State<P>>,
    changed: Condvar,
    consumer: Consumer<'a, P>,
    stopped: AtomicBool,
}

#[derive(Default)]
struct State<P> {
    /// The task whose turn it is to be consumed.
    turn: u64,
    /// Parcels that came early, with their sizes.
    parked: BTreeMap<u64, (P, usize)>,
    parked_bytes: usize,
    spares: Vec<P>,
    /// The task whose turn it is at the serial stage, and the later ones that have no use for it.
    stage_turn: u64,
    past_stage: BTreeSet<u64>,
    sleepers: usize,
}

impl<'a, P: Default> Relay<'a, P> {
    pub(super) fn new(consumer: Consumer<'a, P>) -> Self {
        let (state, changed, stopped) = Default::default();
        Self { state, changed, consumer, stopped }
    }

    /// Hands in the last parcel of `task`, which holds `bytes` of memory, and gets an empty one.
    pub(super) fn finish(&self, task: u64, parcel: &mut P, bytes: usize) {
        let mut state = lock(&self.state);
        self.leave_stage_with(&mut state, task);
        if state.turn != task {
            let spare = state.spares.pop().unwrap_or_default();
            state.parked.insert(task, (mem::replace(parcel, spare), bytes));
            state.parked_bytes += bytes;
            drop(self.wait(state, |state| state.parked_bytes <= MOST_PARKED_BYTES));
            return;
        }
        drop(state);
        self.consume(parcel);
        let mut emptied = None;
        while let Some(mut parked) = self.pass_turn(emptied) {
            self.consume(&mut parked);
            emptied = Some(parked);
        }
    }

    /// Waits for the turn of `task`, and has a part of its results consumed.
    pub(super) fn flush(&self, task: u64, parcel: &mut P) {
        drop(self.wait(lock(&self.state), |state| state.turn == task));
        self.consume(parcel);
    }

    /// Runs `stage` once every earlier task is past its own.
    pub(super) fn in_order<R>(&self, task: u64, stage: impl FnOnce() -> R) -> R {
        drop(self.wait(lock(&self.state), |state| state.stage_turn >= task));
        let result = stage();
        self.leave_stage_with(&mut lock(&self.state), task);
        result
    }

    /// Ends all waiting. Nothing more is consumed.
    pub(super) fn stop(&self) {
        let state = lock(&self.state);
        self.stopped.store(true, Ordering::Relaxed);
        self.wake(&state);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    fn consume(&self, parcel: &mut P) {
        if self.is_stopped() {
            *parcel = P::default();
        } else if (self.consumer)(parcel).is_break() {
            self.stop();
        }
    }

    /// Gives the turn to the next task, and returns its parcel if that is already here.
    fn pass_turn(&self, emptied: Option<P>) -> Option<P> {
        let state = &mut *lock(&self.state);
        if state.spares.len() < MOST_SPARES {
            state.spares.extend(emptied);
        }
        state.turn += 1;
        self.wake(state);
        let (parcel, bytes) = state.parked.remove(&state.turn)?;
        state.parked_bytes -= bytes;
        Some(parcel)
    }

    fn leave_stage_with(&self, state: &mut State<P>, task: u64) {
        if task >= state.stage_turn {
            state.past_stage.insert(task);
            while state.past_stage.remove(&state.stage_turn) {
                state.stage_turn += 1;
            }
            self.wake(state);
        }
    }

    fn wait<'s>(
        &self,
        mut state: MutexGuard<'s, State<P>>,
        is_ready: impl Fn(&State<P>) -> bool,
    ) -> MutexGuard<'s, State<P>> {
        while !is_ready(&state) && !self.is_stopped() {
            state.sleepers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        state
    }

    /// Notifying is a system call even when nobody waits.
    fn wake(&self, state: &State<P>) {
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
    }
}
