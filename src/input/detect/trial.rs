//! Trying a plan on the first records, and learning from them what the rest are like.

use std::cmp::Reverse;

use super::columns;
use crate::input::board::Spelling;
use crate::input::error::ReadError;
use crate::input::formats::Sample;
use crate::input::plan::{Plan, Role, Syntax};
use crate::input::record::{Draft, Field, Records, Solution};
use crate::rows::Variety;
use crate::variant::Board;

pub struct Trial {
    pub plan: Plan,
    pub records: Records,
}

impl Trial {
    /// `parse` adds the first records.
    pub fn new(plan: Plan, parse: impl FnOnce(&Plan, &mut Records)) -> Self {
        let mut records = Records::default();
        parse(&plan, &mut records);
        Self { plan, records }
    }

    /// That of a format whose records are cut into fields.
    pub fn of_sample(sample: &Sample, mut plan: Plan) -> Result<Self, ReadError> {
        columns::choose(sample, &mut plan)?;
        Ok(Self::new(plan, |plan, records| {
            for row in &sample.rows {
                let fields = row
                    .iter()
                    .map(|(at, text)| Field::new(&plan.fields[*at].0, plan.fields[*at].1, text));
                Draft::file_fields(0, &Vec::from_iter(fields), plan, records);
            }
        }))
    }

    /// The best of what `trial` gives for each spelling.
    pub fn best_size(
        base: &Plan,
        trial: impl Fn(Plan) -> Result<Self, ReadError>,
    ) -> Result<Self, ReadError> {
        let stated = &base.options.variant;
        let all = Spelling::candidates(stated.stated_size(), stated.symbols);
        Self::best(all.map(|spelling| trial(Plan { spelling, ..base.clone() })))
    }

    /// The first of some trials that is beyond doubt, or else the best. An error beats a trial
    /// that explains nothing, unless that is the earlier.
    pub fn best(trials: impl Iterator<Item = Result<Self, ReadError>>) -> Result<Self, ReadError> {
        let mut all = Vec::new();
        for trial in trials {
            let is_clear = trial.as_ref().is_ok_and(Self::is_clear);
            all.push(trial);
            if is_clear {
                break;
            }
        }
        let best = all.into_iter().min_by_key(|it| Reverse(it.as_ref().map_or(0, Self::score)));
        best.unwrap_or_else(|| Err(ReadError::column("no column holds a puzzle")))
    }

    /// Most of its records are puzzles. Sixteen 4x4 puzzles would pass for a grid with conflicts.
    fn is_clear(&self) -> bool {
        let is_doubtful = |it: Board| it.size() == 16 && it.repeats_in_lines() > 16;
        let is_own_size = self.records.malformed().is_empty()
            || self.boards().all(|it| it.size() == self.plan.size());
        2 * self.records.lines().len() > self.records.len()
            && !self.boards().any(is_doubtful)
            && is_own_size
    }

    /// How much of the text it explains. A few 9x9 puzzles outweigh others.
    pub fn score(&self) -> usize {
        let lines = |size| {
            if matches!(self.plan.syntax, Syntax::Grids(_)) {
                size
            } else {
                1 + 3 * usize::from(size == 9)
            }
        };
        let weight =
            |it: Board| lines(it.size()) * if it.repeats_in_lines() == 0 { 64 } else { 32 };
        let near = self.records.malformed().iter().filter(|it| it.resembles_puzzle).count();
        self.boards().map(weight).sum::<usize>() + near * lines(self.plan.size())
    }

    pub fn has_solution_column(&self) -> bool {
        let is_given = |at| match self.records.variant(at) {
            Some(variant) => matches!(variant.solution, Some(Ok(_))),
            None => matches!(self.records.solution(at), Solution::Given(_)),
        };
        self.plan.has_solutions && (0..self.records.lines().len()).any(is_given)
    }

    /// How many puzzles have blanks.
    pub fn open_boards(&self) -> usize {
        self.boards().filter(|it| !it.is_full()).count()
    }

    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let board = |(at, grid)| {
            self.records
                .variant(at)
                .map_or_else(|| Board::from(grid), |it| it.puzzle.givens().clone())
        };
        self.records.puzzles().iter().enumerate().map(board)
    }

    /// The plan, with what the records have shown.
    pub fn conclude(self) -> Plan {
        let boards = Vec::from_iter(self.boards());
        let Self { mut plan, records } = self;
        let variants = || (0..boards.len()).filter_map(|at| records.variant(at));
        let mut shown = boards.iter().filter(|it| it.size() == plan.size()).map(Board::symbols);
        if plan.size() > 9 && plan.field(Role::Symbols).is_none() {
            plan.spelling.symbols =
                plan.spelling.symbols.or(shown.find(|it| *it != Default::default()));
        }
        let has = |role| plan.field(role).is_some();
        let named = Variety {
            rules: has(Role::Rules),
            regions: has(Role::Regions),
            cages: has(Role::Cages),
            symbols: has(Role::Symbols),
            ..plan.stated_variety()
        };
        let named = named.or(Variety::of_classic(variants().count() < boards.len()));
        plan.variety = variants().fold(named, |all, it| all.or(Variety::of(&it.puzzle)));
        plan.has_marks |= (0..boards.len()).any(|at| records.marks(at).is_some());
        plan.has_solutions |= variants().any(|it| it.solution.is_some());
        plan.has_solutions |= (0..boards.len()).any(|at| *records.solution(at) != Solution::Absent);
        let is_pair =
            |pair: &[Board]| !pair[0].is_full() && pair.last().is_some_and(Board::is_full);
        let alternate = boards.len() >= 4
            && boards.chunks_exact(2).all(is_pair)
            && matches!(plan.syntax, Syntax::Lines(_) | Syntax::Grids(_));
        plan.are_full = !boards.is_empty() && boards.iter().all(Board::is_full);
        plan.has_solutions |= alternate;
        plan.solutions_follow = alternate
            || records.following_solutions > 0 && 4 * records.following_solutions >= boards.len();
        plan
    }
}
