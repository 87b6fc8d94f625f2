//! Depth-first search in every lane: guessing, backtracking and taking the next puzzle.

use std::{hint, mem};

use super::kernel::{Expect, Isa, Kernel, LaneLayout, LaneSet, LaneStates, MOST_LANES, each};
use super::loans::Loans;
use super::parking::Parking;
use super::stacks::Stacks;
use super::task::{Search, SearchWork};

/// For so many stuck lanes, choosing at once costs less than parking them.
const WORTH_CHOOSING: usize = 6;

/// After so many dead ends, a task that looked easy is treated as a hard one.
const DEAD_ENDS_WHEN_HARD: u64 = 2;

/// Runs `work` to its end.
#[inline(never)]
pub fn run<S: Isa, L: LaneLayout<S>>(
    simd: S,
    stacks: &mut Stacks,
    expect: Expect,
    work: &mut impl SearchWork,
) {
    stacks.release_all();
    simd.vectorize(
        #[inline(always)]
        || {
            let mut searches = Searches::<S, L> {
                kernel: Kernel::new(simd, expect),
                searches: [Search::default(); MOST_LANES],
                progress: LaneStates::default(),
                parking: if L::IS_FOLDED { None } else { Some(Parking::new(simd)) },
                loans: Loans::default(),
                has_work: true,
                stacks,
                expect,
                simd,
            };
            searches.run(work);
        },
    );
}

struct Searches<'a, S: Isa, L> {
    kernel: Kernel<S, L>,
    searches: [Search; MOST_LANES],
    progress: LaneStates,
    /// While tasks are left to start, and so no lane need idle.
    parking: Option<Parking<S>>,
    /// From then on.
    loans: Loans,
    has_work: bool,
    stacks: &'a mut Stacks,
    expect: Expect,
    simd: S,
}

impl<S: Isa, L: LaneLayout<S>> Searches<'_, S, L> {
    /// Each kind of lane gets a loop of its own, since a branch on the kind is unpredictable.
    #[inline(always)]
    fn run<W: SearchWork>(&mut self, work: &mut W) {
        while self.refill(work) {
            if W::TAKES_HELP && self.progress.live != L::LANES {
                self.lend();
            }
            self.kernel.open();
            let round = self.kernel.propagate(self.progress);
            self.branch(round.stuck);

            let solved = round.solved & !self.loans.borrowers;
            let (mut satisfied, mut exhausted) = (0, 0);
            for lane in each(solved) {
                let search = &mut self.searches[lane];
                search.count_solution();
                let wants_more = work.accept(self.simd, search, &self.kernel.boards().get(lane));
                satisfied |= LaneSet::from(!wants_more) << lane;
                exhausted |= LaneSet::from(!search.has_branch()) << lane;
            }
            for lane in each(round.dead) {
                let search = &mut self.searches[lane];
                search.cost.dead_ends += 1;
                self.progress.careful |=
                    LaneSet::from(search.cost.dead_ends >= DEAD_ENDS_WHEN_HARD) << lane;
                if search.is_thrashing() {
                    if self.stacks.is_stopped() {
                        return;
                    }
                    self.stacks.note_dead_end(search, &self.kernel.boards().get(lane));
                }
                exhausted |= LaneSet::from(!search.has_branch()) << lane;
            }
            let mut ended = satisfied | exhausted;
            for lane in each((solved | round.dead) & !ended) {
                self.searches[lane].depth -= 1;
                self.kernel.boards().set(lane, self.stacks.top(&self.searches[lane]));
            }
            if W::TAKES_HELP && ended & self.loans.in_line != 0 {
                ended = self.settle_loans(satisfied, exhausted & !satisfied, work);
            }
            for lane in each(ended) {
                let search = &self.searches[lane];
                work.finish(self.simd, search, &self.stacks.of(search)[..search.depth.into()]);
                self.stacks.release(search);
            }
            self.progress.vacate(ended);
        }
    }

    /// Gives each free lane a parked task or a new one. Returns whether any lane has a task.
    #[inline(always)]
    fn refill(&mut self, work: &mut impl SearchWork) -> bool {
        let mut free = L::LANES & !self.progress.live;
        while let Some(lane) = each(free).next() {
            if self.unpark(lane) {
                free &= free - 1;
                continue;
            }
            let Some(task) = work.next_task() else {
                // Those that are parked have nothing more to wait for.
                if mem::take(&mut self.has_work) { continue } else { break }
            };
            free &= free - 1;
            self.kernel.boards().set(lane, &work.start(self.simd, task));
            let others = work.untried(task);
            self.searches[lane] = Search::new(task, self.stacks.take(), others.len() as u8);
            if !others.is_empty() {
                self.stacks.of(&self.searches[lane])[..others.len()].copy_from_slice(others);
            }
            self.progress.live |= 1 << lane;
            self.progress.careful |= LaneSet::from(work.may_be_hard(task)) << lane;
        }
        self.progress.live != 0
    }

    #[inline(always)]
    fn unpark(&mut self, lane: usize) -> bool {
        let Some(parking) = self.parking.as_mut().filter(|_| !L::IS_FOLDED) else { return false };
        let Some((search, cell)) = parking.take(self.stacks, !self.has_work) else { return false };
        self.searches[lane] = search;
        self.kernel.boards().set(lane, self.stacks.top(&search));
        self.progress.resume(1 << lane);
        self.guess(lane, cell);
        true
    }

    /// Closes the boards and stacks the `stuck` ones, which then get a guess or are parked.
    #[inline(always)]
    fn branch(&mut self, stuck: LaneSet) {
        let careful = stuck & self.progress.careful;
        let may_park = !L::IS_FOLDED && self.has_work && self.expect == Expect::DeadEnds;
        let is_few = (careful.count_ones() as usize) < (S::LANES / 2).min(WORTH_CHOOSING);
        let parked = if may_park && is_few { careful } else { 0 };
        self.kernel.choose(stuck & !parked, careful);
        self.kernel.close();
        for lane in each(stuck & !parked) {
            self.stack(lane);
            self.guess(lane, self.kernel.chosen_cell(lane));
        }
        for lane in each(parked) {
            self.stack(lane);
            self.parking.iter_mut().for_each(|parking| parking.add(self.searches[lane]));
        }
        self.progress.guessed |= stuck;
        self.progress.vacate(parked);
    }

    #[inline(always)]
    fn stack(&mut self, lane: usize) {
        let search = &mut self.searches[lane];
        self.kernel.boards().copy_to(lane, self.stacks.top(search));
        let filled = self.kernel.filled(lane);
        search.filled = hint::select_unpredictable(search.cost.guesses == 0, filled, search.filled);
    }

    /// Tries a digit in `cell`. The board is also on top of the lane's stack, and stays there
    /// without that candidate.
    #[inline(always)]
    fn guess(&mut self, lane: usize, mut cell: usize) {
        let (search, boards) = (&mut self.searches[lane], self.kernel.boards());
        let candidates = *boards.word(lane, cell);
        let mut digit = candidates & candidates.wrapping_neg();
        if search.is_thrashing() {
            (cell, digit) = self.stacks.choose_by_failures(search);
            boards.set(lane, self.stacks.top(search));
        }
        self.stacks.top(search).as_flattened_mut()[cell] ^= digit;
        *boards.word(lane, cell) = digit;
        search.count_guess();
    }

    /// Gives each idle lane a branch. A task that has met no dead end is likely to end without
    /// help.
    #[inline(never)]
    fn lend(&mut self) {
        let mut idle = each(L::LANES & !self.progress.live);
        for lender in each(self.progress.guessed & self.progress.careful) {
            let search = &self.searches[lender];
            let is_hard = search.cost.dead_ends > 0 || self.loans.in_line & 1 << lender != 0;
            if !is_hard || !search.has_branch() || search.is_alone || search.is_thrashing() {
                continue;
            }
            let Some(borrower) = idle.next() else { return };
            self.kernel.boards().set(borrower, &self.stacks.of(search)[usize::from(search.floor)]);
            self.loans.lend(&mut self.searches, lender, borrower, self.stacks.take());
            self.progress.resume(1 << borrower);
        }
    }

    /// Frees the lanes whose help is over, and returns those whose task has ended.
    #[inline(never)]
    fn settle_loans(
        &mut self,
        satisfied: LaneSet,
        exhausted: LaneSet,
        work: &mut impl SearchWork,
    ) -> LaneSet {
        let (mut ended, mut freed) = (satisfied | exhausted, 0);
        for lane in each(satisfied) {
            freed |= self.loans.cancel(lane);
        }
        for lane in each(exhausted) {
            if self.loans.in_line & 1 << lane == 0 {
                continue;
            }
            let first = self.loans.leave(&mut self.searches, lane);
            freed |= LaneSet::from(first != Some(lane)) << lane;
            // A lane on its own would have changed its way of guessing, so it has to start again.
            if let Some(first) = first.filter(|&first| self.searches[first].is_thrashing()) {
                let Search { task, stack, .. } = self.searches[first];
                self.searches[first] = Search { is_alone: true, ..Search::new(task, stack, 0) };
                self.kernel.boards().set(first, &work.start(self.simd, task));
                self.progress.vacate(1 << first);
                self.progress.live |= 1 << first;
                self.progress.careful |= LaneSet::from(work.may_be_hard(task)) << first;
                freed |= self.loans.cancel(first);
                ended &= !(1 << first);
            }
        }
        each(freed).for_each(|lane| self.stacks.release(&self.searches[lane]));
        self.progress.vacate(freed);
        ended & !freed
    }
}
