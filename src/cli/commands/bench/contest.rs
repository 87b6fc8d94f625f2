//! One workload's contest: its puzzles, its entrants and their results.

use std::iter::successors;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::answers::checked_answers;
use super::entrant::{Description, Entrant, Measure};
use super::kind::Timed;
use super::process::{Peer, Process, PuzzleFile, Test};
use super::report::{Setting, WorkloadReport};
use super::turns::{Copies, ENOUGH_SECONDS, MOST_PUZZLES, take_turns};
use super::workload::Workload;
use crate::{Backend, Goal};

/// The most puzzles that the solver gets at once.
const BATCH: usize = 8192;

pub struct Contest<'a> {
    pub setting: Setting,
    /// Those besides the main one.
    pub other_backends: Vec<Backend>,
    pub threads: usize,
    pub peers: &'a [Peer],
    pub timeout: Duration,
    pub file: PuzzleFile,
}

impl Contest<'_> {
    /// `endless` are copies of a `sample` of so many puzzles.
    pub fn hold<P: Timed>(
        &self,
        workload: &Workload,
        sample: usize,
        endless: impl Iterator<Item = P>,
    ) -> anyhow::Result<WorkloadReport> {
        let Setting { backend: main, goal, repeats, .. } = self.setting;
        let mut solver = P::solver(main)?;
        let puzzles = &enough_for(&mut solver, goal, sample, endless);
        let answers = &checked_answers(puzzles, &mut solver, goal, workload.status)?;
        self.file.fill(puzzles, sample)?;
        let test = &Test { puzzles, answers, file: &self.file };

        let mut entrants: Vec<Box<dyn Entrant>> = Vec::new();
        let doublings = successors(Some(1), |threads| Some(2 * threads));
        for threads in doublings.take_while(|&it| it < self.threads).chain([self.threads]) {
            entrants.push(Box::new(Library::new(main, threads, goal, test)?));
        }
        for &backend in self.other_backends.iter().filter(|_| P::HAS_BACKENDS) {
            entrants.push(Box::new(Library::new(backend, 1, goal, test)?));
        }
        entrants.push(Box::new(Process::ours(main, goal, test)?));
        for peer in self.peers {
            entrants.push(Box::new(Process::of_peer(peer, self.timeout, test)));
        }

        let copies = Copies { sample, most: puzzles.len() / sample };
        let timings = take_turns(&mut entrants, copies, repeats, self.timeout.as_secs_f64());
        let latencies = latencies(&puzzles[..sample], &mut solver, goal);
        Ok(WorkloadReport::new(&workload.name, goal, &answers[..sample], &latencies, timings))
    }
}

/// As many copies of the sample as it takes to time our own solver.
fn enough_for<P: Timed>(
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

/// How long each of the first puzzles takes when it is solved alone, shortest first.
fn latencies<P: Timed>(puzzles: &[P], solver: &mut P::Solver, goal: Goal) -> Vec<Duration> {
    let mut outcome = Vec::with_capacity(1);
    let time = |alone| {
        let start = Instant::now();
        P::solve(solver, alone, goal, &mut outcome);
        start.elapsed()
    };
    let mut times: Vec<_> = puzzles.chunks(1).take(2000).map(time).collect();
    times.sort();
    times
}

/// Our solver alone, on puzzles that are already in memory.
struct Library<'a, P: Timed> {
    solver: P::Solver,
    backend: Backend,
    pool: ThreadPool,
    goal: Goal,
    test: &'a Test<'a, P>,
    /// The outcomes of each batch.
    outcomes: Vec<Vec<P::Answer>>,
}

impl<'a, P: Timed> Library<'a, P> {
    fn new(
        backend: Backend,
        threads: usize,
        goal: Goal,
        test: &'a Test<'a, P>,
    ) -> anyhow::Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(Self { solver: P::solver(backend)?, backend, pool, goal, test, outcomes: Vec::new() })
    }
}

impl<P: Timed> Entrant for Library<'_, P> {
    fn turn(&mut self, count: usize, _: bool) -> Result<f64, String> {
        let size = count.div_ceil(2 * self.pool.current_num_threads()).min(BATCH);
        self.outcomes.resize(count.div_ceil(size), Vec::new());
        let batches = self.test.puzzles[..count].par_chunks(size).zip(&mut self.outcomes);
        let (solver, goal) = (&self.solver, self.goal);
        let time = self.pool.install(|| {
            let start = Instant::now();
            batches.for_each_with(solver.clone(), |solver, (batch, outcomes)| {
                P::solve(solver, batch, goal, outcomes);
            });
            start.elapsed()
        });
        if !self.outcomes.iter().flatten().eq(&self.test.answers[..count]) {
            return Err("other answers than the first run's; please report this bug".to_owned());
        }
        Ok(time.as_secs_f64())
    }

    fn has_start_up(&self) -> bool {
        false
    }

    fn description(&self) -> Description {
        Description {
            peer: None,
            measure: Measure::SolvingAlone,
            backend: Some(self.backend),
            threads: Some(self.pool.current_num_threads()),
            is_checked: true,
        }
    }
}
