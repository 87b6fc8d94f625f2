//! The board with a step or a player's mistakes marked on it.

mod svg;
mod text;

pub use svg::stack_svg;

use super::patterns::geometry::cells_of_houses_meeting;
use super::words::Legend;
use super::{
    Candidate, CandidateSet, Escape, Game, Link, PlayerMistake, Position, Proof, Reason, Step,
};
use crate::grid::CellSet;

/// A marked board, to be drawn as text or as SVG.
///
/// ```
/// use ninefold::{Game, Language};
///
/// let puzzle = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
/// let step = Game::new(&puzzle.parse()?).hint().unwrap();
/// println!("{}", step.diagram().text(Language::English));
///
/// let picture = step.diagram().svg(&step.text(Language::Chinese), Language::Chinese);
/// assert!(picture.starts_with("<svg"));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    position: Position,
    givens: CellSet,
    /// Whether the reader needs the candidates, rather than only the digits.
    needs_candidates: bool,
    /// The cells of the houses in which the pattern lies.
    shaded: CellSet,
    pattern: CandidateSet,
    placement: Option<Candidate>,
    eliminations: CandidateSet,
    mistakes: CandidateSet,
    links: Vec<Link>,
}

impl Diagram {
    fn of_position(position: &Position, givens: CellSet, mistakes: &[PlayerMistake]) -> Self {
        let only_digits =
            mistakes.iter().all(|mistake| matches!(mistake, PlayerMistake::WrongDigit(_)));
        let is_bare = *position == Position::new(position.grid());
        Self {
            position: *position,
            givens,
            needs_candidates: !(only_digits && is_bare),
            shaded: CellSet::EMPTY,
            pattern: CandidateSet::EMPTY,
            placement: None,
            eliminations: CandidateSet::EMPTY,
            mistakes: mistakes.iter().map(|mistake| mistake.candidate()).collect(),
            links: Vec::new(),
        }
    }

    /// The kinds of mark in use.
    fn legend(&self) -> impl Iterator<Item = Legend> {
        let uses = [
            (Legend::Pattern, !self.pattern.is_empty()),
            (Legend::Placement, self.placement.is_some()),
            (Legend::Elimination, !self.eliminations.is_empty()),
            (Legend::Mistake, !self.mistakes.is_empty()),
            (Legend::StrongLink, self.links.iter().any(|link| link.is_strong)),
            (Legend::WeakLink, self.links.iter().any(|link| !link.is_strong)),
        ];
        uses.into_iter().filter_map(|(legend, is_used)| is_used.then_some(legend))
    }
}

impl Game {
    /// The board as it stands, with any mistakes marked.
    pub fn diagram(&self) -> Diagram {
        Diagram::of_position(&self.position, self.givens, self.mistakes())
    }
}

impl Step {
    /// The board before the step, with the step marked on it.
    pub fn diagram(&self) -> Diagram {
        let plain = Diagram::of_position(&self.position, self.givens, &[]);
        let reason = &self.deduction.reason;
        let is_single =
            matches!(reason, Reason::LastCell(_) | Reason::NakedSingle | Reason::HiddenSingle(_));
        Diagram {
            needs_candidates: plain.needs_candidates || !is_single,
            shaded: cells_around(reason),
            pattern: if is_single { CandidateSet::EMPTY } else { self.pattern_set() },
            placement: self.deduction.placement,
            eliminations: self.deduction.eliminations,
            links: self.links(),
            ..plain
        }
    }
}

fn cells_around(reason: &Reason) -> CellSet {
    match *reason {
        Reason::LastCell(house) | Reason::HiddenSingle(house) => house.cells(),
        Reason::Locked { base, cover, .. } => base.cells() | cover.cells(),
        Reason::NakedSubset(subset) | Reason::HiddenSubset(subset) => subset.house.cells(),
        Reason::Fish { base, cells, .. } => cells_of_houses_meeting(base, cells),
        Reason::UniqueLoop { escape, .. } | Reason::Grave { escape, .. } => match escape {
            Escape::NakedSubset(subset) | Escape::HiddenSubset(subset) => subset.house.cells(),
            Escape::Locked { house, .. } => house.cells(),
            Escape::OneCell(_) | Escape::OneDigit(_) => CellSet::EMPTY,
        },
        Reason::AlignedExclusion { cells, .. } => cells,
        Reason::Chain(ref chain) => match chain.proof {
            Proof::EachDigit(cell) => cell.into(),
            Proof::EachPlace(house, _) => house.cells(),
            Proof::Cycle | Proof::Contradiction | Proof::EitherWay => CellSet::EMPTY,
        },
        Reason::NakedSingle | Reason::Wing { .. } | Reason::Alternating(_) => CellSet::EMPTY,
    }
}
