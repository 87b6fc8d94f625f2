//! Solving allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use ninefold::internal::Random;
use ninefold::{Goal, Solver};

use crate::samples;
use crate::solver::solvers;

thread_local! {
    /// Counted by thread, since other tests run meanwhile.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes on to the system allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How often `work` allocates on this thread.
pub fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let before = ALLOCATIONS.get();
    std::hint::black_box(work());
    ALLOCATIONS.get() - before
}

#[test]
fn solving_allocates_nothing() {
    assert!(allocations(Solver::new) > 0, "the counter counts");
    let mut grids = samples::grids(9, 100);
    grids.extend((0..100).map(|index| Random::new(9, index).sparse_grid()));
    let marks = samples::pencil_marks(9, 50);
    let mut outcomes = Vec::with_capacity(grids.len());
    for mut solver in solvers() {
        let solve = || {
            solver.solve_batch(&grids, Goal::Uniqueness, &mut outcomes);
            solver.solve_batch(&marks, Goal::FirstSolution, &mut outcomes);
            solver.solve(&grids[1])
        };
        assert_eq!(allocations(solve), 0);
    }
}
