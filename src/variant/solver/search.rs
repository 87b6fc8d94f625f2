//! A depth-first search that can be paused and carried on.

use super::lane_search::LaneSearch;
use super::odds::Odds;
use super::position::{SETTLED, SlotPosition, is_single_or_empty};
use super::sums::Sums;
use super::tables::SlotTables;
use crate::bits::bits;
use crate::random::Random;
use crate::variant::constraint::LARGEST_SIZE;
use crate::variant::puzzle::Variant;
use crate::variant::rules::Rules;

/// The dead ends after which the lanes take over a puzzle with cages. They take time to set up.
const BEFORE_LANES: u64 = 64;

/// Why [`SlotSearch::advance`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Solution,
    Exhausted,
    /// It has met as many dead ends as it was allowed.
    Paused,
}

/// Which digit a guess tries first.
#[derive(Clone, Default)]
pub enum Preference {
    #[default]
    Lowest,
    Random(Box<Random>),
    /// The cell's digit in this solution, while that is a candidate.
    Following(Vec<u8>),
    /// One that the odds favour.
    Likeliest(Box<Odds>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchEffort {
    pub propagated: usize,
    pub guesses: u64,
    pub depth: usize,
    pub dead_ends: u64,
}

#[derive(Clone, Default)]
pub struct SlotSearch {
    pub tables: SlotTables,
    pub sums: Sums,
    /// Only the lanes know the constraints, so they take over at once where there are any.
    pub lanes: LaneSearch,
    is_in_lanes: bool,
    pub position: SlotPosition,
    pub preference: Preference,
    pub effort: SearchEffort,
    /// The cells that were open before the first guess.
    open: Vec<u16>,
    /// Whether the position is still to be searched.
    is_live: bool,
    /// The open guesses, as cells and digits, and the slots before each.
    guesses: Vec<(usize, usize)>,
    saved: Vec<u32>,
    /// For each cell, a measure of the dead ends that it was part of.
    pub blame: Vec<u32>,
}

impl SlotSearch {
    pub fn set_rules(&mut self, rules: &Rules) {
        let is_new = self.tables.set_rules(rules);
        self.sums.set_rules(&rules.cages, &mut self.tables, is_new);
        self.lanes.set_rules(rules);
    }

    /// Starts on a puzzle, and deduces what follows without a guess.
    pub fn start(&mut self, puzzle: &Variant) {
        self.start_from(puzzle, puzzle.givens.values());
    }

    /// The same, with `values` that are known to follow from its givens.
    pub fn start_from(&mut self, puzzle: &Variant, values: &[u8]) {
        self.set_rules(&puzzle.rules);
        self.is_in_lanes = false;
        self.guesses.clear();
        self.saved.clear();
        self.blame.clear();
        self.blame.resize(self.tables.area(), 1);
        self.is_live = self.position.load(&self.tables, values, &mut self.open) && self.propagate();
        self.drop_settled();
        // Cages alone finish many puzzles, so each kind of implied sum waits until it is needed.
        while self.is_live && !self.open.is_empty() && self.sums.imply_more(&mut self.tables) {
            self.position.stale_sums = u128::MAX;
            self.is_live = self.propagate();
            self.drop_settled();
        }
        for sum in self.sums.all() {
            for &cell in sum.cells() {
                self.blame[usize::from(cell)] += 8 / u32::from(sum.len);
            }
        }
        let blanks = values.len() - puzzle.givens.clue_count();
        let propagated = if self.is_live { blanks - self.open.len() } else { 0 };
        self.effort = SearchEffort { propagated, ..SearchEffort::default() };
    }

    fn drop_settled(&mut self) {
        self.open.retain(|&cell| self.position.options(cell.into()) < SETTLED);
    }

    /// Searches only where a cell does not have this value.
    pub fn forbid(&mut self, cell: usize, value: u8) {
        let bit = 1 << (value - 1);
        match self.position.options(cell) {
            options if options & bit == 0 || !self.is_live => {}
            SETTLED.. => self.is_live = false,
            _ => self.position.restrict(&self.tables, cell, !bit),
        }
    }

    /// Goes on to the next solution, unless that takes more than so many dead ends.
    pub fn advance(&mut self, patience: u64) -> Event {
        let last = self.effort.dead_ends.saturating_add(patience);
        if !self.lanes.parts.is_empty() {
            self.hand_over();
        }
        if self.is_in_lanes {
            return self.lanes.advance(last, &mut self.preference, &mut self.effort);
        }
        loop {
            if !self.is_live && !self.backtrack() {
                return Event::Exhausted;
            }
            if !self.propagate() || !self.adjust_odds() {
                self.is_live = false;
                self.effort.dead_ends += 1;
            } else if self.effort.dead_ends >= last {
                return Event::Paused;
            } else if let Some((cell, digit)) = self.choose() {
                self.saved.extend_from_slice(self.position.slots(&self.tables));
                self.guesses.push((cell, digit));
                self.effort.guesses += 1;
                self.effort.depth = self.effort.depth.max(self.guesses.len());
                self.position.place(&self.tables, cell, digit);
            } else {
                self.is_live = false;
                return Event::Solution;
            }
        }
    }

    pub fn is_random(&self) -> bool {
        matches!(self.preference, Preference::Random(_))
    }

    /// Whether this is a killer that the lanes or the odds may take over. A random search never
    /// switches, because the puzzles of a seed depend on its guesses.
    pub fn can_switch_method(&self) -> bool {
        !self.sums.cages().is_empty() && self.tables.size <= LARGEST_SIZE && !self.is_random()
    }

    /// As [`SlotSearch::advance`], though the lanes may take over cages.
    pub fn advance_or_switch(&mut self, patience: u64) -> Event {
        if self.can_switch_method() {
            match BEFORE_LANES.saturating_sub(self.effort.dead_ends) {
                0 => self.hand_over(),
                left => return self.advance(patience.min(left)),
            }
        }
        self.advance(patience)
    }

    /// Whether it has sums or constraints, which the lanes are good at and clauses are not.
    pub fn has_more_than_houses(&self) -> bool {
        !self.sums.cages().is_empty() || !self.lanes.parts.is_empty()
    }

    /// Leaves all that is yet to be searched to the lanes.
    fn hand_over(&mut self) {
        if std::mem::replace(&mut self.is_in_lanes, true) {
            return;
        }
        self.lanes.start(&self.tables, &self.sums, self.open.len());
        let before = self.saved.chunks(self.tables.slots());
        for (depth, (slots, &guess)) in before.zip(&self.guesses).enumerate() {
            self.lanes.add(slots, Some(guess), depth);
        }
        if self.is_live {
            self.lanes.add(self.position.slots(&self.tables), None, self.guesses.len());
        }
    }

    /// The options of each cell in the position at which it paused.
    pub fn paused_at(&self) -> Vec<u32> {
        match self.is_in_lanes {
            true => self.lanes.next_board().iter().map(|&digits| digits.into()).collect(),
            false => self.position.cells(&self.tables).to_vec(),
        }
    }

    /// Gives up the position at which it paused.
    pub fn abandon(&mut self) {
        if self.is_in_lanes { self.lanes.drop_next_board() } else { self.is_live = false }
    }

    /// After a pause, slots within which all the solutions lie that are yet to come.
    pub fn remainder(&self) -> &[u32] {
        self.saved.get(..self.tables.slots()).unwrap_or(self.position.slots(&self.tables))
    }

    /// After a pause, a search of its [remainder](Search::remainder) that follows the odds. It
    /// keeps to the options of these `cells`, if any are given.
    pub fn by_odds(&self, cells: &[u32], random: Random) -> Self {
        let odds = Odds::new(&self.tables, self.sums.cages(), random);
        let mut search = Self {
            tables: self.tables.clone(),
            sums: self.sums.clone(),
            preference: Preference::Likeliest(odds.into()),
            open: self.open.clone(),
            blame: self.blame.clone(),
            is_live: true,
            ..Self::default()
        };
        search.position.restore(self.remainder());
        for (cell, &options) in cells.iter().enumerate() {
            let values = bits(!options & ((1 << self.tables.size) - 1));
            values.for_each(|digit| search.forbid(cell, digit as u8 + 1));
        }
        search
    }

    /// The solution that was just found.
    pub fn values(&self) -> impl Iterator<Item = u8> {
        let digit = |cell| match self.is_in_lanes {
            true => self.lanes.solution(cell).into(),
            false => self.position.options(cell),
        };
        (0..self.tables.area()).map(move |cell| digit(cell).trailing_zeros() as u8 + 1)
    }

    /// Takes the other branch of the last guess, if there is one.
    fn backtrack(&mut self) -> bool {
        let Some((cell, digit)) = self.guesses.pop() else { return false };
        let start = self.saved.len() - self.tables.slots();
        self.position.restore(&self.saved[start..]);
        self.saved.truncate(start);
        self.position.remove(&self.tables, cell, digit);
        self.is_live = true;
        true
    }

    /// Tells whether the position may have a solution, and blames the cause if not.
    fn propagate(&mut self) -> bool {
        let Self { tables, sums, position, blame, .. } = self;
        let mut lone = [0];
        let failed_cells = loop {
            match position.place_singles(tables) {
                Err(cell) if cell < tables.area() => {
                    lone[0] = cell as u16;
                    break &lone[..];
                }
                Err(slot) => {
                    let house = slot - usize::from(tables.digits[slot]);
                    break &tables.members[house..house + tables.size];
                }
                Ok(()) => match sums.narrow_next(tables, position) {
                    None => return true,
                    Some(Err(sum)) => break sum.cells(),
                    Some(Ok(())) => {}
                },
            }
        };
        for &cell in failed_cells {
            blame[usize::from(cell)] = blame[usize::from(cell)].saturating_add(1);
        }
        false
    }

    /// Tells whether the position may have a solution, as far as the odds show, if it follows any.
    fn adjust_odds(&mut self) -> bool {
        let Preference::Likeliest(odds) = &mut self.preference else { return true };
        let cells = self.position.cells(&self.tables);
        odds.adjust(&self.tables, self.sums.cages(), cells, self.guesses.len())
    }

    /// The candidate to try, unless the position is solved.
    fn choose(&mut self) -> Option<(usize, usize)> {
        let pair = self.sums.cages().is_empty().then(|| self.best_pair()).flatten();
        let cell = pair.or_else(|| self.most_blamed())?;
        let options = self.position.options(cell);
        let digit = match &mut self.preference {
            Preference::Lowest => None,
            Preference::Likeliest(odds) => odds.likeliest(cell, options),
            Preference::Random(random) => {
                bits(options).nth(random.below(options.count_ones() as usize))
            }
            Preference::Following(values) => bits(options & 1 << values[cell] >> 1).next(),
        };
        Some((cell, digit.unwrap_or(options.trailing_zeros() as usize)))
    }

    /// The best cell with two candidates, by its blame and by how many singles each of them forces.
    fn best_pair(&self) -> Option<usize> {
        let has_two = |slot| {
            let options = self.position.options(slot);
            is_single_or_empty(options & options.wrapping_sub(1))
        };
        // Gathered first, so that no branch depends on a cell.
        let (mut pairs, mut count) = ([0; 64], 0);
        for &cell in &self.open {
            pairs[count.min(63)] = cell;
            count += usize::from(has_two(cell.into()));
        }
        let score = |&cell: &usize| {
            let (options, mut forced) = (self.position.options(cell), [1, 1]);
            self.tables.links[cell].each_place(|place| {
                forced[0] += u64::from(has_two((place.house + options.trailing_zeros()) as usize));
                forced[1] += u64::from(has_two((place.house + options.ilog2()) as usize));
            });
            forced[0] * forced[1] * u64::from(self.blame[cell])
        };
        pairs[..count.min(63)].iter().rev().map(|&cell| usize::from(cell)).max_by_key(score)
    }

    /// The open cell with the most blame for each of its options.
    fn most_blamed(&self) -> Option<usize> {
        let (mut best, mut most, mut fewest) = (None, 0, 1);
        for cell in self.open.iter().map(|&cell| usize::from(cell)) {
            let options = self.position.options(cell);
            let blame = u64::from(self.blame[cell]) * u64::from(options < SETTLED);
            let count = u64::from(options.count_ones());
            if blame * fewest > most * count {
                (best, most, fewest) = (Some(cell), blame, count);
            }
        }
        best
    }
}
