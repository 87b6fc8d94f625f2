//! What `generate` is asked for, and the generators that make it.

use std::error::Error;
use std::ops::{ControlFlow, Range, RangeInclusive};

use super::rate::RatingRow;
use crate::generate::{Attempts, Constraints, Generator};
use crate::grid::Symmetry;
use crate::input::VariantOptions;
use crate::logic::{self, Difficulty, Techniques};
use crate::rows::Column::{
    self, AllRules, Attempt, Clues, Diamond, Hardest, Level, Pearl, Puzzle, Rating, Solution,
};
use crate::rows::{Row, Schema, Variety};
use crate::solver::{Backend, Solver};
use crate::variant::{Marking, VariantGenerator, VariantRun};

type OptionError = Box<dyn Error + Send + Sync>;

/// The options of `generate` that say what the puzzles must be like.
pub struct Recipe {
    pub seed: u64,
    pub levels: Vec<logic::Level>,
    pub newspaper: bool,
    pub rating: Option<RangeInclusive<Difficulty>>,
    /// It ends at `usize::MAX` if it is open.
    pub clues: Option<RangeInclusive<usize>>,
    pub requires: Vec<Techniques>,
    pub techniques: Option<Techniques>,
    pub symmetry: Option<Symmetry>,
    pub minimal: bool,
    pub stated: VariantOptions,
    pub jigsaw: bool,
    pub killer: bool,
    pub markings: Vec<Marking>,
    pub backend: Backend,
}

impl Recipe {
    /// One for each level, or one for any.
    pub fn generators(&self) -> Result<Vec<AnyGenerator>, OptionError> {
        match &self.levels[..] {
            [] if self.newspaper => {
                Err("the newspaper style needs a level, such as easy or hard".into())
            }
            [] => Ok(vec![self.generator(None)?]),
            levels => levels.iter().map(|&level| self.generator(Some(level))).collect(),
        }
    }

    fn generator(&self, level: Option<logic::Level>) -> Result<AnyGenerator, OptionError> {
        let Self { stated, jigsaw, killer, markings, .. } = self;
        stated.check()?;
        let rules = stated.rules_for(stated.stated_size().unwrap_or(9), "")?;
        let symbols = stated.symbols.unwrap_or_default();
        if rules.is_classic() && symbols.are_classic() && !jigsaw && !killer && markings.is_empty()
        {
            let generator = Generator::new(&self.constraints(level), self.seed)?;
            let generator = generator.solver(Solver::with_backend(self.backend)?);
            return Ok(AnyGenerator::Classic(generator.into()));
        }
        if self.rating.is_some() || self.techniques.is_some() || !self.requires.is_empty() {
            return Err(
                "only classic 9x9 puzzles have a rating or techniques; ask for a level".into()
            );
        }
        let generator = VariantGenerator::new(rules, self.seed).jigsaw(*jigsaw).killer(*killer);
        let generator = markings.iter().copied().fold(generator, VariantGenerator::with);
        let at_level =
            if self.newspaper { VariantGenerator::newspaper } else { VariantGenerator::level };
        let generator = level.into_iter().fold(generator, at_level).minimal(self.minimal);
        let generator = self.symmetry.into_iter().fold(generator, VariantGenerator::symmetry);
        let generator =
            self.clues.iter().cloned().fold(generator, VariantGenerator::clues).symbols(symbols)?;
        generator.check()?;
        Ok(AnyGenerator::Variant(generator))
    }

    fn constraints(&self, level: Option<logic::Level>) -> Constraints {
        let style = level.filter(|_| self.newspaper).map(Constraints::newspaper);
        let plain = style.unwrap_or_default().minimal(self.minimal);
        let constraints =
            self.requires.iter().flat_map(|it| it.iter()).fold(plain, Constraints::requires);
        let constraints = self.techniques.into_iter().fold(constraints, Constraints::techniques);
        let constraints = self.symmetry.into_iter().fold(constraints, Constraints::symmetry);
        let constraints = level.into_iter().fold(constraints, Constraints::level);
        let constraints = self.rating.iter().cloned().fold(constraints, Constraints::rating);
        let end = |end: usize| if end == usize::MAX { 81 } else { end };
        let clues = self.clues.iter().map(|range| *range.start()..=end(*range.end()));
        clues.fold(constraints, Constraints::clues)
    }
}

/// What makes the puzzles.
pub enum AnyGenerator {
    Classic(Box<Generator>),
    Variant(VariantGenerator),
}

/// Hears of some rows, each with the number of its attempt, and of the next number.
type RowListener<'a> = &'a mut (dyn FnMut(&[(u64, &dyn Row)], u64) -> ControlFlow<()> + Send);

impl AnyGenerator {
    pub const SCHEMA: Schema = Schema {
        default: &[Puzzle, Solution, Clues, Rating, Level, Hardest],
        extra: &[Pearl, Diamond, Column::Techniques, Attempt],
        board: Puzzle,
    };

    /// What its rows have, and what its puzzles have that classic ones do not.
    pub fn columns(&self) -> (Schema, Variety) {
        let Self::Variant(generator) = self else { return (Self::SCHEMA, Variety::default()) };
        let (rules, (regions, cages)) = (generator.rules(), generator.shapes());
        // A level can take far longer than its puzzle, so it waits to be asked for.
        let columns = &[Puzzle, Solution, Clues, Level, Attempt, AllRules];
        let (default, extra) =
            columns.split_at(3 + usize::from(generator.chosen_level().is_some()));
        let (symbols, size) = (generator.chosen_symbols(), rules.size());
        let variety = Variety {
            spelling: Some((size, symbols)),
            boxes: rules.has_unusual_boxes() && !regions,
            symbols: !symbols.are_evident(size),
            rules: rules.has_named(),
            regions,
            cages,
            constraints: generator.has_constraints(),
        };
        (Schema { default, extra, board: Puzzle }, variety)
    }

    /// Makes these `attempts`, and `rates` their puzzles if it is asked to.
    pub(super) fn stream(&self, attempts: Range<u64>, rates: bool, listener: RowListener) {
        fn tell<R: Row>(
            rows: impl Iterator<Item = (u64, R)>,
            next: u64,
            to: RowListener,
        ) -> ControlFlow<()> {
            let rows = Vec::from_iter(rows);
            to(&Vec::from_iter(rows.iter().map(|(attempt, row)| (*attempt, row as &dyn Row))), next)
        }
        match self {
            Self::Classic(generator) => {
                generator.clone().rated(rates).share_out(attempts, &mut |made, next| {
                    let rows = made.iter().map(|it| {
                        let rating = it.rating.as_ref().map(RatingRow);
                        (it.attempt, (&it.puzzle, Solution.is(&it.solution), rating))
                    });
                    tell(rows, next, listener)
                })
            }
            Self::Variant(generator) => {
                VariantRun { generator, rates }.share_out(attempts, &mut |made, next| {
                    let rows = made.iter().map(|(attempt, puzzle, solution, level)| {
                        (*attempt, (puzzle, Solution.is(solution), Level.is(*level)))
                    });
                    tell(rows, next, listener)
                })
            }
        }
    }
}
