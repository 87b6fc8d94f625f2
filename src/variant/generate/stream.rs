//! Making attempts on all threads, with their puzzles in order.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use foldhash::HashSet;
use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::generator::VariantGenerator;
use crate::variant::board::Board;
use crate::variant::puzzle::Variant;
use crate::variant::solver::{Halt, VariantSolver};

/// A round of attempts grows until it takes this long, and the listener hears as often.
const ROUND: Duration = Duration::from_millis(20);

/// An attempt's number, its puzzle and the solution.
pub type Made = (u64, Variant, Board);

impl VariantGenerator {
    /// Hands `listener` new puzzles and the number of the next attempt, until it breaks off. It
    /// also hears during a long attempt. A puzzle that an earlier one repeats is left out.
    pub(crate) fn stream(
        &self,
        mut attempts: Range<u64>,
        listener: &mut (dyn FnMut(&[Made], u64) -> ControlFlow<()> + Send),
    ) {
        let (mut seen, mut round) = (HashSet::default(), rayon::current_num_threads() as u64);
        let (listener, is_over) = (Mutex::new((listener, Instant::now())), AtomicBool::new(false));
        let tell = |made: &[Made], next, is_news: bool| {
            let (listener, told) = &mut *listener.lock().unwrap_or_else(PoisonError::into_inner);
            if !is_over.load(Ordering::Relaxed) && (is_news || told.elapsed() > ROUND) {
                is_over.store(listener(made, next).is_break(), Ordering::Relaxed);
                *told = Instant::now();
            }
            is_over.load(Ordering::Relaxed)
        };
        while !attempts.is_empty() {
            let (first, start) = (attempts.start, Instant::now());
            attempts.start = attempts.end.min(first.saturating_add(round));
            let is_stopped = || start.elapsed() > 2 * ROUND && tell(&[], first, false);
            let attempt = |solver: &mut VariantSolver, number| {
                let made = self.attempt_with(number, solver, Halt::new(None, &is_stopped));
                made.map(|(puzzle, solution)| (number, puzzle, solution))
            };
            let made =
                (first..attempts.start).into_par_iter().map_init(VariantSolver::new, attempt);
            let mut made: Vec<Made> = made.flatten().collect();
            made.retain(|(_, puzzle, _)| seen.insert(FixedState::default().hash_one(puzzle.key())));
            if tell(&made, attempts.start, true) {
                return;
            }
            round *= if start.elapsed() < ROUND / 2 { 2 } else { 1 };
        }
    }
}
