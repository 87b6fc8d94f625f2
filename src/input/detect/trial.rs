//! Trying a plan on the first records, and learning from them what the rest are like.

use std::cmp::Reverse;

use super::columns;
use crate::input::formats::{Passage, Sample, parser_for};
use crate::input::plan::{Layout, Plan, Role};
use crate::input::record::{Draft, Field, Filer, Records};
use crate::input::{Edge, ReadError, ReadOptions, Result, SAMPLED_RECORDS, board::Spelling};
use crate::rows::{Column, Variety};
use crate::variant::Board;

pub struct Trial {
    pub plan: Plan,
    pub records: Records,
    /// The givens of each puzzle.
    pub boards: Vec<Board>,
}

impl Trial {
    /// `parse` adds the first records.
    pub fn new(plan: Plan, parse: impl FnOnce(&mut Filer)) -> Self {
        let mut records = Records::default();
        parse(&mut Filer::new(&plan, &mut records));
        let boards = records.wholes().map(|it| it.givens().clone()).collect();
        Self { plan, records, boards }
    }

    /// The trial of a format whose records are cut into fields.
    pub fn of_sample(sample: &Sample, mut plan: Plan) -> Result<Trial> {
        columns::choose(sample, &mut plan)?;
        Ok(Self::new(plan, |Filer { plan, records, .. }| {
            for row in &sample.rows {
                let planned = row.iter().map(|(at, text)| (&plan.fields[*at], text));
                let fields = planned.map(|((name, role), text)| Field::new(name, *role, text));
                Draft::file_fields(0, &Vec::from_iter(fields), plan, records);
            }
        }))
    }

    /// The trial of a plan on a `text` that has only the first records.
    pub fn of_text(text: &[u8], plan: Plan) -> Self {
        let passage = Passage::of(text, &plan, Edge::End);
        Self::new(plan, |to| drop(parser_for(to.plan).parse(passage, to)))
    }

    /// The best of what `trial` gives for each spelling.
    pub fn best_size(base: &Plan, trial: impl Fn(Plan) -> Result<Trial>) -> Result<Trial> {
        let stated = &base.options.variant;
        let all = Spelling::candidates(stated.stated_size(), stated.symbols);
        let all = Some(base.spelling).filter(|it| it.size > 9).into_iter().chain(all);
        Self::best(all.map(|spelling| trial(Plan { spelling, ..base.clone() })))
    }

    /// The first of some trials that is beyond doubt, or else the best. An error beats a trial
    /// that explains nothing, unless that is the earlier.
    pub fn best(trials: impl IntoIterator<Item = Result<Trial>>) -> Result<Trial> {
        let (mut trials, mut all) = (trials.into_iter(), Vec::<Result<Self>>::new());
        while !all.iter().flatten().any(Self::is_clear)
            && let Some(trial) = trials.next()
        {
            all.push(trial);
        }
        let best = all.into_iter().min_by_key(|it| Reverse(it.as_ref().map_or(0, Self::score)));
        best.unwrap_or_else(|| Err(ReadError::column("no column holds a puzzle")))
    }

    /// Whether most of its records are puzzles, so that no other plan need be tried.
    fn is_clear(&self) -> bool {
        let is_own_size = self.boards.iter().all(|it| it.size() == self.plan.size());
        let most_malformed = if is_own_size { self.boards.len() } else { 1 };
        self.records.malformed().len() < most_malformed && !self.boards.iter().any(is_doubtful)
    }

    /// How much of the text it explains. A few 9x9 puzzles outweigh others.
    pub fn score(&self) -> usize {
        let is_grids = self.plan.grids.is_some();
        let lines = |size| if is_grids { size } else { 1 + 3 * usize::from(size == 9) };
        let doubt = |it| if is_doubtful(it) { 8 } else { 1 + it.repeats_in_lines().min(1) };
        let weight = |it| 64 * lines(Board::size(it)) / doubt(it);
        let near_misses = self.records.near_misses * lines(self.plan.size());
        self.boards.iter().map(weight).sum::<usize>() + near_misses
    }

    /// For each puzzle that has a solution, whether that could be read.
    pub fn solutions(&self) -> impl Iterator<Item = bool> {
        let of_variant = |at| self.records.variant(at)?.solution.as_ref().map(Result::is_ok);
        let each = move |at| self.records.solution(at).map(|it| it.is_ok()).or(of_variant(at));
        (0..self.boards.len()).filter_map(each)
    }

    /// How many of the first records are puzzles with blanks, and then how few are malformed.
    pub fn rank(&self) -> (usize, Reverse<usize>) {
        let malformed = self.records.malformed().partition_point(|it| it.place < SAMPLED_RECORDS);
        let boards = self.boards.iter().take(SAMPLED_RECORDS - malformed);
        (boards.filter(|it| !it.is_full()).count(), Reverse(malformed))
    }

    /// The plan for what the caller has asked, with what the records have shown.
    pub fn conclude(self, options: &ReadOptions) -> Result<Plan> {
        let has_solutions = self.solutions().next().is_some();
        let Self { mut plan, records, boards } = self;
        let mut shown = boards.iter().filter(|it| it.size() == plan.size()).map(Board::symbols);
        if plan.size() > 9 && plan.field(Role::Symbols).is_none() && plan.spelling.symbols.is_none()
        {
            plan.spelling.symbols = shown.find(|it| *it != Default::default());
        }
        let is_named = |it: Column| it != Column::Box && plan.field(Role::of(it.name())).is_some();
        let named = plan.stated_variety().or(Variety::with(is_named));
        plan.notation = records.notation;
        plan.variety = records.wholes().map(|it| Variety::of(&it)).fold(named, Variety::or);
        plan.has_marks |= (0..boards.len()).any(|at| records.marks(at).is_some());

        let blanks = |it: &Board| it.values().len() - it.clue_count();
        let is_pair = |pair: &[Board]| blanks(&pair[1]) < blanks(&pair[0]).min(3);
        let alternate =
            plan.is_loose_text() && boards.len() >= 4 && boards.chunks_exact(2).all(is_pair);
        plan.are_full = !boards.is_empty() && boards.iter().all(Board::is_full);
        plan.has_solutions |= has_solutions || alternate;
        plan.solutions_follow = alternate || 4 * records.following_solutions >= boards.len().max(1);
        // The text of a record would lack what the folders or the options say.
        let is_told = !options.variant.is_classic() || options.variant.symbols.is_some();
        if !plan.partitions.is_empty() || is_told {
            plan.layout = Layout::None;
        }
        let keys = records.late_columns.into_iter().map(|it| it.1).filter(|_| plan.is_loose_text());
        plan.facts = keys.filter(|key| key.starts_with(char::is_alphabetic)).collect();
        plan.fields.iter_mut().filter(|_| options.only_fields).for_each(|it| it.1 = Role::Unread);
        plan.options = options.clone();
        plan.choose_carried().map(|()| plan)
    }
}

/// Sixteen 4x4 puzzles would pass for a grid with conflicts.
fn is_doubtful(board: &Board) -> bool {
    let most_repeats = if board.values().iter().all(|&it| it <= 4) { 2 } else { 16 };
    board.size() == 16 && board.repeats_in_lines() > most_repeats
}
