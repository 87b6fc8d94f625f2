//! Timing every solver on one workload.

use std::iter::successors;
use std::thread;
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::Args;
use super::answers::{Signature, checked_answers};
use super::process::{self, PuzzleFile};
use super::puzzle::BenchPuzzle;
use super::report::WorkloadReport;
use super::timing::Timing;
use super::turns::{Copies, ENOUGH_SECONDS, Entrant, MOST_PUZZLES, take_turns};
use super::workload::Workload;
use crate::engine::Answer;
use crate::{Backend, Goal};

/// The most puzzles that the solver gets at once.
const BATCH: usize = 8192;

/// What every solver is given, and what it should find.
pub struct Exercise<'a, P: BenchPuzzle> {
    pub args: &'a Args,
    pub puzzles: Vec<P>,
    pub answers: Vec<P::Answer>,
    /// Where programs get the puzzles.
    pub file: &'a PuzzleFile,
}

/// `endless` are copies of a `sample` of so many puzzles.
pub fn measure<P: BenchPuzzle>(
    args: &Args,
    file: &PuzzleFile,
    workload: &Workload,
    sample: usize,
    endless: impl Iterator<Item = P>,
) -> anyhow::Result<WorkloadReport> {
    let (main, goal) = (args.main_backend(), args.goal());
    let mut solver = P::solver(main)?;
    let puzzles = enough_for(&mut solver, goal, sample, endless);
    let answers = checked_answers(&puzzles, main, goal, workload.status)?;
    file.fill(&puzzles, sample)?;
    let exercise = &Exercise { args, puzzles, answers, file };

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let most_threads = args.threads.map_or(cores, usize::from);
    let mut entrants = Vec::new();
    let doublings = successors(Some(1), |threads| Some(2 * threads));
    for threads in doublings.take_while(|&it| it < most_threads).chain([most_threads]) {
        entrants.push(in_memory(exercise, main, threads)?);
    }
    let tries_all = P::HAS_BACKENDS && args.backend.is_none();
    for backend in Backend::available().filter(|&backend| tries_all && backend != main) {
        entrants.push(in_memory(exercise, backend, 1)?);
    }
    entrants.push(process::ours(exercise)?);
    entrants.extend(args.peer.iter().map(|peer| process::of_peer(exercise, peer)));

    let copies = Copies { sample, most: exercise.puzzles.len() / sample };
    let (puzzles, answers) = (&exercise.puzzles[..sample], &exercise.answers[..sample]);
    let guesses = answers.iter().map(|answer| answer.effort().guesses);
    Ok(WorkloadReport {
        workload: workload.name.clone(),
        timings: take_turns(entrants, copies, args.repeats, args.timeout.as_secs_f64()),
        puzzles: sample,
        guesses_per_puzzle: guesses.clone().sum::<u64>() as f64 / sample as f64,
        share_without_guess: guesses.filter(|&it| it == 0).count() as f64 / sample as f64,
        latency: latency(puzzles, &mut solver, goal),
        signature: Signature::EMPTY.with(answers),
    })
}

/// As many copies of the sample as it takes to time our own solver.
fn enough_for<P: BenchPuzzle>(
    solver: &mut P::Solver,
    goal: Goal,
    sample: usize,
    mut endless: impl Iterator<Item = P>,
) -> Vec<P> {
    let (mut puzzles, mut outcomes, mut wanted) = (Vec::new(), Vec::new(), Some(sample));
    while let Some(count) = wanted {
        puzzles.extend(endless.by_ref().take(count - puzzles.len()));
        let start = Instant::now();
        puzzles.chunks(BATCH).for_each(|batch| P::solve(solver, batch, goal, &mut outcomes));
        let copies = Copies { sample, most: MOST_PUZZLES / sample };
        wanted = copies.more(count, start.elapsed().as_secs_f64(), ENOUGH_SECONDS);
    }
    puzzles
}

/// The percentiles of the microseconds that the first puzzles take when each is solved alone.
fn latency<P: BenchPuzzle>(puzzles: &[P], solver: &mut P::Solver, goal: Goal) -> [f64; 4] {
    let mut outcome = Vec::with_capacity(1);
    let time = |alone| {
        let start = Instant::now();
        P::solve(solver, alone, goal, &mut outcome);
        start.elapsed()
    };
    let mut times: Vec<Duration> = puzzles.chunks(1).take(2000).map(time).collect();
    times.sort();
    [50, 90, 99, 100].map(|it| times[(times.len() - 1) * it / 100].as_nanos() as f64 / 1e3)
}

/// Our solver alone, on puzzles that are already in memory.
fn in_memory<'a, P: BenchPuzzle>(
    Exercise { args, puzzles, answers, .. }: &'a Exercise<P>,
    backend: Backend,
    threads: usize,
) -> anyhow::Result<Entrant<'a>> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let (solver, goal, mut outcomes) = (P::solver(backend)?, args.goal(), Vec::new());
    let turn = move |_: &mut Timing, count: usize, _| {
        let size = count.div_ceil(2 * threads).min(BATCH);
        outcomes.resize(count.div_ceil(size), Vec::new());
        let batches = puzzles[..count].par_chunks(size).zip(&mut outcomes);
        let time = pool.install(|| {
            let start = Instant::now();
            batches.for_each_with(solver.clone(), |solver, (batch, outcomes)| {
                P::solve(solver, batch, goal, outcomes);
            });
            start.elapsed()
        });
        match outcomes.iter().flatten().eq(&answers[..count]) {
            true => Ok(time.as_secs_f64()),
            false => Err("its answers differ from the first run's; please report this bug".into()),
        }
    };
    let (backend, threads) = (Some(backend), Some(threads));
    Ok((Timing { backend, threads, is_checked: true, ..Timing::default() }, Box::new(turn)))
}
