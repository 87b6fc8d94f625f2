//! The functions of `include/ninefold.h`, which says what they do.

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{process, slice};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use solver::{Goal, Grid, Outcome, Solver, Status};

const MALFORMED: i32 = -1;
const ERROR: i32 = -2;

/// So many puzzles keep the lanes full and stay in the cache.
const BATCH: usize = 2048;

/// `ninefold_result`
#[repr(C)]
pub struct CResult {
    guesses: u64,
    status: i32,
    solution: [u8; 84],
}

impl CResult {
    const MALFORMED: Self = Self { guesses: 0, status: MALFORMED, solution: [0; 84] };

    fn of(outcome: &Outcome) -> Self {
        let status = match outcome.status() {
            Status::Unique => 0,
            Status::Multiple => 1,
            Status::Solved => 2,
            Status::Unsolvable => 3,
            Status::Conflict => 4,
            _ => ERROR,
        };
        let mut solution = [0; 84];
        if let Some(grid) = outcome.solution() {
            solution[..81].copy_from_slice(&grid.to_ascii(b'.'));
        }
        Self { guesses: outcome.guesses(), status, solution }
    }
}

/// # Safety
///
/// `puzzle` is null, a C string or 81 readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solve(
    puzzle: *const u8,
    goal: i32,
    result: Option<&mut MaybeUninit<CResult>>,
) -> i32 {
    let Some(goal) = goal_of(goal).filter(|_| !puzzle.is_null()) else { return ERROR };
    // SAFETY: the caller vouches for the pointer, which is not null.
    let puzzle = unsafe { grid_at(puzzle) };
    let solve = |own: &mut ThreadSolver| {
        let Some(puzzle) = puzzle else { return CResult::MALFORMED };
        own.solver.solve_batch(&[puzzle], goal, &mut own.outcomes);
        CResult::of(&own.outcomes[0])
    };
    let Some(solved) = with_solver(solve) else { return ERROR };
    let status = solved.status;
    if let Some(result) = result {
        result.write(solved);
    }
    status
}

/// # Safety
///
/// Each pointer is null or has room for `count` items. Those of `puzzles` are 81 bytes each, and
/// start `stride` bytes apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_solve_batch(
    puzzles: *const u8,
    count: usize,
    stride: usize,
    goal: i32,
    results: *mut MaybeUninit<CResult>,
) -> i32 {
    let Some(goal) = goal_of(goal).filter(|_| stride >= 81) else { return ERROR };
    if count == 0 {
        return 0;
    }
    let fits = count <= isize::MAX as usize / stride.max(size_of::<CResult>());
    if puzzles.is_null() || results.is_null() || !fits {
        return ERROR;
    }
    // SAFETY: the caller vouches for the room, and neither pointer is null.
    let results = unsafe { slice::from_raw_parts_mut(results, count) };
    // SAFETY: likewise, for an index below `count`. What lies between puzzles is never read.
    let grid = |index: usize| grid_of(unsafe { &*puzzles.add(index * stride).cast() });
    let solve = |ThreadSolver { solver, outcomes }: &mut ThreadSolver| {
        let (mut grids, mut places) = (Vec::new(), Vec::new());
        for (number, results) in results.chunks_mut(BATCH).enumerate() {
            for (place, result) in results.iter_mut().enumerate() {
                let Some(grid) = grid(number * BATCH + place) else {
                    result.write(CResult::MALFORMED);
                    continue;
                };
                grids.push(grid);
                places.push(place);
            }
            solver.solve_batch(&grids, goal, outcomes);
            for (place, outcome) in places.drain(..).zip(&*outcomes) {
                results[place].write(CResult::of(outcome));
            }
            grids.clear();
        }
    };
    with_solver(solve).map_or(ERROR, |()| 0)
}

/// # Safety
///
/// `puzzle` is null, a C string or 81 readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ninefold_count(puzzle: *const u8, limit: i64) -> i64 {
    let Some(limit) = u64::try_from(limit).ok().filter(|_| !puzzle.is_null()) else {
        return ERROR.into();
    };
    // SAFETY: the caller vouches for the pointer, which is not null.
    let Some(puzzle) = (unsafe { grid_at(puzzle) }) else { return MALFORMED.into() };
    let found = with_solver(|own| count(&mut own.solver, &puzzle, limit)).flatten();
    found.map_or(ERROR.into(), |solutions| solutions as i64)
}

/// A fork copies no threads. So only the process that counted first uses the global pool, and its
/// children start threads for each count that may need them.
fn count(solver: &mut Solver, puzzle: &Grid, limit: u64) -> Option<u64> {
    static POOL_OWNER: AtomicU32 = AtomicU32::new(0);
    let this = process::id();
    let owner = POOL_OWNER.compare_exchange(0, this, Ordering::SeqCst, Ordering::SeqCst);
    if owner.is_ok() || owner == Err(this) {
        return Some(solver.count(puzzle, limit).solutions());
    }
    match solver.solve(puzzle).status() {
        Status::Multiple if limit <= 2 => Some(limit),
        Status::Multiple => {
            let work = |pool: &ThreadPool| pool.install(|| solver.count(puzzle, limit).solutions());
            ThreadPoolBuilder::new().build_scoped(ThreadBuilder::run, work).ok()
        }
        status => Some(limit.min(status.has_solution().into())),
    }
}

#[derive(Default)]
struct ThreadSolver {
    solver: Solver,
    outcomes: Vec<Outcome>,
}

/// Does `work` with this thread's solver. A panic ends here, since C cannot take one.
fn with_solver<T>(work: impl FnOnce(&mut ThreadSolver) -> T) -> Option<T> {
    thread_local!(static SOLVER: RefCell<ThreadSolver> = RefCell::default());
    catch_unwind(AssertUnwindSafe(|| SOLVER.with_borrow_mut(work))).ok()
}

fn goal_of(number: i32) -> Option<Goal> {
    [Goal::Uniqueness, Goal::FirstSolution].get(usize::try_from(number).ok()?).copied()
}

/// # Safety
///
/// `text` is a C string or 81 readable bytes.
unsafe fn grid_at(text: *const u8) -> Option<Grid> {
    // SAFETY: no byte is read past a terminator, or past the 81st.
    let is_long_enough = (0..81).all(|index| unsafe { *text.add(index) } != 0);
    // SAFETY: the 81 bytes have just been read.
    is_long_enough.then(|| grid_of(unsafe { &*text.cast() }))?
}

fn grid_of(text: &[u8; 81]) -> Option<Grid> {
    let mut values = *text;
    values.iter_mut().for_each(|it| *it = if *it == b'.' { 0 } else { it.wrapping_sub(b'0') });
    Grid::from_values(values).ok()
}
