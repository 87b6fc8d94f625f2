//! Timing every entrant on one workload, in turns, so that a noisy machine treats them alike.

use std::fmt::Display;
use std::iter::successors;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::answers::checked_answers;
use super::entrant::{Entrant, Measure, Timing};
use super::process::{Peer, Process, PuzzleFile};
use super::report::{Setting, WorkloadReport};
use super::workload::Workload;
use crate::{Backend, Goal, Outcome, Puzzle, Solver};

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
    pub fn hold(
        &self,
        workload: &Workload,
        puzzles: &[impl Puzzle + Display],
    ) -> anyhow::Result<WorkloadReport> {
        let Setting { backend: main, goal, .. } = self.setting;
        let mut solver = Solver::with_backend(main)?;
        let answers = checked_answers(puzzles, &mut solver, goal, workload.status)?;
        // Only a solution that is proven unique can be demanded of a peer.
        let proofs = (goal != Goal::Uniqueness && !self.peers.is_empty())
            .then(|| checked_answers(puzzles, &mut solver, Goal::Uniqueness, workload.status))
            .transpose()?;
        let proofs = proofs.as_ref().unwrap_or(&answers);
        self.file.fill(puzzles)?;

        let mut entrants: Vec<Box<dyn Entrant>> = Vec::new();
        let doublings = successors(Some(1), |threads| Some(2 * threads));
        for threads in doublings.take_while(|&it| it < self.threads).chain([self.threads]) {
            entrants.push(Box::new(Library::new(main, threads, goal, puzzles, &answers)?));
        }
        for &backend in &self.other_backends {
            // They are slower, so a part of the sample takes long enough.
            let part = &puzzles[..(puzzles.len() / 4).max(4000).min(puzzles.len())];
            entrants.push(Box::new(Library::new(backend, 1, goal, part, &answers)?));
        }
        entrants.push(Box::new(Process::ours(main, goal, &self.file, &answers)?));
        for peer in self.peers {
            entrants.push(Box::new(Process::of_peer(peer, self.timeout, &self.file, proofs)));
        }

        let timings = self.take_turns(&mut entrants);
        Ok(WorkloadReport::new(
            &workload.name,
            &answers,
            &latencies(puzzles, &mut solver, goal),
            timings,
        ))
    }

    fn take_turns(&self, entrants: &mut [Box<dyn Entrant + '_>]) -> Vec<Timing> {
        let warm_up = |entrant: &mut Box<dyn Entrant + '_>| entrant.turn().map(|_| Vec::new());
        let mut seconds: Vec<_> = entrants.iter_mut().map(warm_up).collect();
        for _ in 0..self.setting.repeats {
            for (entrant, seconds) in entrants.iter_mut().zip(&mut seconds) {
                let Ok(so_far) = seconds else { continue };
                match entrant.turn() {
                    Ok(time) => so_far.push(time),
                    Err(cause) => *seconds = Err(cause),
                }
            }
        }
        entrants.iter().zip(seconds).map(|(entrant, seconds)| entrant.timing(seconds)).collect()
    }
}

/// How long each of the first puzzles takes when it is solved alone, shortest first.
fn latencies(puzzles: &[impl Puzzle], solver: &mut Solver, goal: Goal) -> Vec<Duration> {
    let mut outcome = Vec::with_capacity(1);
    let time = |alone| {
        let start = Instant::now();
        solver.solve_batch(alone, goal, &mut outcome);
        start.elapsed()
    };
    let mut times: Vec<_> = puzzles.chunks(1).take(2000).map(time).collect();
    times.sort();
    times
}

/// Our solver alone, on puzzles that are already in memory.
struct Library<'a, P> {
    solver: Solver,
    pool: ThreadPool,
    goal: Goal,
    puzzles: &'a [P],
    answers: &'a [Outcome],
    /// The outcomes of each batch.
    outcomes: Vec<Vec<Outcome>>,
}

impl<'a, P> Library<'a, P> {
    fn new(
        backend: Backend,
        threads: usize,
        goal: Goal,
        puzzles: &'a [P],
        answers: &'a [Outcome],
    ) -> anyhow::Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let (solver, answers) = (Solver::with_backend(backend)?, &answers[..puzzles.len()]);
        Ok(Self { solver, pool, goal, puzzles, answers, outcomes: Vec::new() })
    }
}

impl<P: Puzzle> Entrant for Library<'_, P> {
    fn turn(&mut self) -> Result<f64, String> {
        let size = self.puzzles.len().div_ceil(2 * self.pool.current_num_threads()).min(8192);
        self.outcomes.resize(self.puzzles.len().div_ceil(size), Vec::new());
        let batches = self.puzzles.par_chunks(size).zip(&mut self.outcomes);
        let time = self.pool.install(|| {
            let start = Instant::now();
            batches.for_each_with(self.solver.clone(), |solver, (batch, outcomes)| {
                solver.solve_batch(batch, self.goal, outcomes);
            });
            start.elapsed()
        });
        if !self.outcomes.iter().flatten().eq(self.answers) {
            return Err("other answers than the first run's; please report this bug".to_owned());
        }
        Ok(time.as_secs_f64() / self.puzzles.len() as f64)
    }

    fn timing(&self, seconds: Result<Vec<f64>, String>) -> Timing {
        Timing {
            peer: None,
            measure: Measure::SolvingAlone,
            backend: Some(self.solver.backend()),
            threads: Some(self.pool.current_num_threads()),
            is_checked: true,
            seconds,
        }
    }
}
