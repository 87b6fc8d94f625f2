//! Constraints that have been checked, and how far a puzzle is from meeting them.

use std::ops::RangeInclusive;

use super::Constraints;
use super::removal::Groups;
use super::techniques::TechniqueDemands;
use crate::grid::{FEWEST_CLUES, Grid, Symmetry};
use crate::logic::{Difficulty, Rater, Rating, Technique, Techniques};
use crate::random::Random;

const MOST_MINIMAL_CLUES: usize = 40;
/// Each last cell completes a house, and there are 27.
const FEWEST_CLUES_FOR_LAST_CELLS: usize = 81 - 27;
/// Of three blanks, one is always alone in a house.
const FEWEST_CLUES_WITH_ONLY_LAST_CELLS: usize = 81 - 3;

const LAST_CELL: Difficulty = Technique::LastCell.base_value();
const HIDDEN_SINGLE: Difficulty = Technique::HiddenSingle.base_value();
const NESTED_CHAIN: Difficulty = Technique::NestedChain.base_value();
/// The value of a dynamic chain through every candidate, both on and off.
const HIGHEST_VALUE: Difficulty = Difficulty::from_tenths(107);
/// The distance of a puzzle that is too hard. Rating stops before it is known by how much.
const TOO_HARD: usize = 3;

#[derive(Clone, Debug)]
pub struct Criteria {
    pub groups: Groups,
    pub clues: RangeInclusive<usize>,
    /// The numbers of clues to draw a target from. With none, puzzles are minimal.
    targets: Vec<usize>,
    rating: RangeInclusive<Difficulty>,
    requires: Techniques,
    techniques: TechniqueDemands,
}

impl Criteria {
    /// It fails with a message if the constraints are known to be impossible.
    pub fn new(constraints: &Constraints) -> Result<Self, String> {
        let groups = Groups::of(constraints.symmetry);
        let mut targets = clue_counts(constraints, &groups)?;
        let clues = targets[0]..=targets[targets.len() - 1];
        if constraints.minimal || constraints.clues.is_none() {
            targets.clear();
        }
        let (rating, requires) = (rating_range(constraints)?, constraints.requires);
        let techniques = TechniqueDemands::new(constraints)?;
        let criteria = Self { groups, clues, targets, rating, requires, techniques };
        criteria.check_clues_against_rating()?;
        Ok(criteria)
    }

    pub fn draw_target(&self, random: &mut Random) -> Option<usize> {
        (!self.targets.is_empty()).then(|| self.targets[random.below(self.targets.len())])
    }

    /// How many clues a puzzle has too many, or too few.
    pub fn clue_distance(&self, puzzle: &Grid) -> usize {
        let count = puzzle.clue_count();
        count.abs_diff(count.clamp(*self.clues.start(), *self.clues.end()))
    }

    /// Whether a puzzle's logic matters.
    pub fn judges_logic(&self) -> bool {
        self.rating != (Difficulty::MIN..=Difficulty::MAX)
            || self.requires != Techniques::EMPTY
            || self.techniques.matters()
    }

    /// Rates a puzzle if its logic is as wanted. If not, tells by how many tenths it misses.
    pub fn rate(&self, rater: &mut Rater, puzzle: &Grid) -> Result<Rating, usize> {
        let rating = rater.rate_up_to(puzzle, *self.rating.end());
        let rating = rating.ok_or(TOO_HARD)?;
        let value = rating.value().unwrap_or(NESTED_CHAIN);
        let shortfall = self.rating.start().tenths().saturating_sub(value.tenths());
        match usize::from(shortfall)
            + self.missing_techniques(&rating)
            + self.techniques.misses(puzzle)
        {
            0 => Ok(rating),
            distance => Err(distance),
        }
    }

    /// How many of the required techniques the rater does without.
    fn missing_techniques(&self, rating: &Rating) -> usize {
        let is_missing = |&technique: &Technique| match technique {
            Technique::NestedChain => rating.value().is_some(),
            _ => technique.is_on_the_scale() && rating.count(technique) == 0,
        };
        self.requires.iter().filter(is_missing).count()
    }

    /// Whether [`Criteria::rate`] would accept a puzzle. The hardest steps, which take nearly all
    /// the time, are left out if they cannot matter.
    pub fn accepts(&self, rater: &mut Rater, puzzle: &Grid) -> bool {
        let (&low, &high) = (self.rating.start(), self.rating.end());
        if high < Difficulty::MAX || low > NESTED_CHAIN || self.requires != Techniques::EMPTY {
            return self.rate(rater, puzzle).is_ok();
        }
        let too_easy = low.tenths().checked_sub(1).map(Difficulty::from_tenths);
        too_easy.is_none_or(|top| rater.rate_up_to(puzzle, top).is_none())
            && self.techniques.misses(puzzle) == 0
    }

    fn check_clues_against_rating(&self) -> Result<(), String> {
        let (&fewest, &low) = (self.clues.start(), self.rating.start());
        let most = self.targets.last().copied().unwrap_or(0);
        let needed = if *self.rating.end() < LAST_CELL { 81 } else { FEWEST_CLUES_FOR_LAST_CELLS };
        let highest = if fewest == 81 { Difficulty::MIN } else { LAST_CELL };
        if fewest >= FEWEST_CLUES_WITH_ONLY_LAST_CELLS && low > highest {
            Err(format!(
                "a puzzle with {fewest} clues never rates above {highest}; ask for fewer clues"
            ))
        } else if *self.rating.end() < HIDDEN_SINGLE && most < needed {
            Err(format!(
                "so low a rating needs {needed} clues or more; allow a rating of {HIDDEN_SINGLE}, \
                 or ask for a range of clues that ends at 81 and not for a minimal puzzle"
            ))
        } else {
            Ok(())
        }
    }
}

/// The numbers of clues that are allowed and can occur. There is at least one.
fn clue_counts(constraints: &Constraints, groups: &Groups) -> Result<Vec<usize>, String> {
    let (fewest, most) = constraints.clues.clone().map_or((0, 81), RangeInclusive::into_inner);
    let is_plainly_minimal = constraints.minimal && constraints.symmetry == Symmetry::None;
    if fewest.max(most) > 81 {
        Err(format!("a grid has 81 cells, so it cannot have {} clues", fewest.max(most)))
    } else if fewest > most {
        Err(format!("the range of clues is empty, as {fewest} is above {most}; swap its ends"))
    } else if most < FEWEST_CLUES {
        Err(format!("no puzzle with {most} clues has a unique solution; the fewest is 17"))
    } else if is_plainly_minimal && fewest > MOST_MINIMAL_CLUES {
        Err("no minimal puzzle with more than 40 clues is known; ask for fewer clues".into())
    } else {
        let counts = (fewest.max(FEWEST_CLUES)..=most).filter(|&count| groups.add_up_to(count));
        Some(counts.collect::<Vec<_>>()).filter(|counts| !counts.is_empty()).ok_or_else(|| {
            "with rotate90 symmetry, ask for a number of clues that is a multiple of 4, or one more"
                .into()
        })
    }
}

/// The ratings that the range, the level and the techniques all allow.
fn rating_range(constraints: &Constraints) -> Result<RangeInclusive<Difficulty>, String> {
    let everything = Difficulty::MIN..=Difficulty::MAX;
    let (mut low, mut high) = constraints.rating.clone().unwrap_or(everything).into_inner();
    if low > high {
        return Err(format!(
            "the range of ratings is empty, as {low} is above {high}; swap its ends"
        ));
    }
    if let Some(level) = constraints.level {
        (low, high) = (low.max(*level.range().start()), high.min(*level.range().end()));
        if low > high {
            return Err(format!(
                "the level {level} and the range of ratings have no value in common; leave out one \
                 of the two"
            ));
        }
    }
    for technique in constraints.requires.iter() {
        let least = least_rating(technique, constraints);
        if least > high {
            return Err(format!(
                "{technique} rates {least} or more, above the {high} that is allowed; ask for a \
                 higher level or rating"
            ));
        }
        if technique == Technique::NestedChain && (low > least || high < Difficulty::MAX) {
            return Err(
                "a generated puzzle that needs nested chains has no rating; ask for none".into()
            );
        }
        low = low.max(least);
    }
    if low > HIGHEST_VALUE {
        Err(format!(
            "the generator does not rate nested chains, and so can make no rating above \
             {HIGHEST_VALUE}; ask for {NESTED_CHAIN} or more with no upper bound, which includes them"
        ))
    } else if !(low.tenths()..=high.tenths()).any(occurs) {
        let span = if low == high { low.to_string() } else { format!("from {low} to {high}") };
        Err(format!("no step is worth {span}, so no puzzle has that rating; ask for a wider range"))
    } else {
        Ok(low..=high)
    }
}

/// The lowest rating of a puzzle that requires `technique`.
fn least_rating(technique: Technique, constraints: &Constraints) -> Difficulty {
    use Technique::*;
    // Where an explanation takes one that is off the scale, the rater may get by with one that is
    // taught later, or that the explanation is denied.
    let cheapest = match technique {
        _ if technique.is_on_the_scale() => technique,
        _ if constraints.techniques.is_some_and(|it| it != Techniques::ALL) => HiddenSingle,
        Skyscraper | TwoStringKite => Swordfish,
        _ => UniqueLoop,
    };
    cheapest.base_value()
}

/// Whether a puzzle can be rated so many tenths.
fn occurs(tenths: u8) -> bool {
    // A full grid, a hidden single in a line, and then unique loops, graves and chains.
    matches!(tenths, 0 | 15 | 45..=53 | 56..=60 | 65..)
        || Technique::ALL.iter().any(|&technique| technique.base_value().tenths() == tenths)
}
