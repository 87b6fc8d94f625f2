//! Putting the workers' results back in order.
//!
//! Tasks are numbered, and a worker only ever waits for lower numbers. Each of those is held by a
//! thread that is running, so the lowest can always go on.

use std::mem;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::results::Results;

/// Workers pause while results of this many bytes wait for their turn.
const MOST_PARKED_BYTES: usize = 16 << 20;
/// How many emptied results are kept for their memory.
const MOST_SPARES: usize = 8;

/// A panic stops the whole run, and the other workers need their locks to find that out.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What takes the results in order, leaving each empty. It can stop the run.
pub(super) type Consumer<'a> = &'a (dyn Fn(&mut Results) -> ControlFlow<()> + Sync);

/// Passes numbered results to one consumer in order, on the threads that bring them.
pub(super) struct Sequencer<'a> {
    state: Mutex<Turns>,
    changed: Condvar,
    consumer: Consumer<'a>,
    stopped: &'a AtomicBool,
}

#[derive(Default)]
struct Turns {
    /// The task whose turn it is to be consumed.
    turn: u64,
    /// Results that came early, with their sizes.
    parked: HashMap<u64, (Results, usize)>,
    parked_bytes: usize,
    spares: Vec<Results>,
    /// The task whose turn it is at each [`Stage`].
    stages: [u64; 2],
    /// How many records have got their numbers.
    records: u64,
    sleepers: usize,
}

/// A step that the tasks take one by one.
#[derive(Clone, Copy)]
enum Stage {
    /// The records get their numbers.
    Numbering,
    /// The operation sees them in order.
    Serial,
}

impl Turns {
    /// If the turn is that of `task`, it goes to the next one that has not finished.
    fn leave(&mut self, stage: Stage, task: u64) {
        let turn = &mut self.stages[stage as usize];
        if *turn == task {
            *turn += 1;
            while self.parked.contains_key(turn) {
                *turn += 1;
            }
        }
    }
}

impl<'a> Sequencer<'a> {
    pub(super) fn new(consumer: Consumer<'a>, stopped: &'a AtomicBool) -> Self {
        let (state, changed) = Default::default();
        Self { state, changed, consumer, stopped }
    }

    /// Hands in the last results of `task`, which holds `bytes` of memory, and gets empty ones.
    pub(super) fn finish(&self, task: u64, results: &mut Results, bytes: usize) {
        let mut state = lock(&self.state);
        state.leave(Stage::Numbering, task);
        state.leave(Stage::Serial, task);
        self.wake(&state);
        if state.turn != task {
            let spare = state.spares.pop().unwrap_or_default();
            state.parked.insert(task, (mem::replace(results, spare), bytes));
            state.parked_bytes += bytes;
            drop(self.wait(state, |state| state.parked_bytes <= MOST_PARKED_BYTES));
            return;
        }
        drop(state);
        self.consume(results);
        let mut emptied = None;
        while let Some(mut parked) = self.pass_turn(emptied) {
            self.consume(&mut parked);
            emptied = Some(parked);
        }
    }

    /// Waits for the turn of `task`, and has a part of its results consumed.
    pub(super) fn flush(&self, task: u64, results: &mut Results) {
        drop(self.wait(lock(&self.state), |state| state.turn == task));
        self.consume(results);
    }

    /// Runs `work` once every earlier task is past its own. Unless it `is_last`, the later ones
    /// still wait.
    pub(super) fn in_order<T>(&self, task: u64, is_last: bool, work: impl FnOnce() -> T) -> T {
        drop(self.enter(Stage::Serial, task));
        let result = work();
        if is_last {
            let state = &mut lock(&self.state);
            state.leave(Stage::Serial, task);
            self.wake(state);
        }
        result
    }

    /// The number of the first of the `records` of `task`, if every task asks. Unless they are its
    /// last, the later tasks still wait.
    pub(super) fn number(&self, task: u64, records: u64, is_last: bool) -> u64 {
        let mut state = self.enter(Stage::Numbering, task);
        if is_last {
            state.leave(Stage::Numbering, task);
        }
        state.records += records;
        self.wake(&state);
        state.records - records
    }

    fn enter(&self, stage: Stage, task: u64) -> MutexGuard<'_, Turns> {
        self.wait(lock(&self.state), |state| state.stages[stage as usize] >= task)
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

    fn consume(&self, results: &mut Results) {
        if self.is_stopped() {
            *results = Results::default();
        } else if (self.consumer)(results).is_break() {
            self.stop();
        }
    }

    /// Gives the turn to the next task, and returns its results if they are already here.
    fn pass_turn(&self, emptied: Option<Results>) -> Option<Results> {
        let state = &mut *lock(&self.state);
        if state.spares.len() < MOST_SPARES {
            state.spares.extend(emptied);
        }
        state.turn += 1;
        self.wake(state);
        let (results, bytes) = state.parked.remove(&state.turn)?;
        state.parked_bytes -= bytes;
        Some(results)
    }

    fn wait<'s>(
        &self,
        mut state: MutexGuard<'s, Turns>,
        is_ready: impl Fn(&Turns) -> bool,
    ) -> MutexGuard<'s, Turns> {
        while !is_ready(&state) && !self.is_stopped() {
            state.sleepers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        state
    }

    /// Notifying is a system call even when nobody waits.
    fn wake(&self, state: &Turns) {
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
    }
}
