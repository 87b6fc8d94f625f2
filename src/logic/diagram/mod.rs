//! The board with a step or a player's mistakes marked on it.

mod mark_kind;
mod svg;
mod text;

pub(super) use mark_kind::MarkKind;
pub use svg::stack_svg;

use super::{
    Candidate, CandidateSet, Game, Grounds, Link, PlayerMistake, Position, Step, Techniques,
};
use crate::grid::{Cell, CellSet, House};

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
    /// Cells of the argument that have a role of their own in it.
    apart: Option<(MarkKind, CellSet)>,
    /// The cells that the blockers of a hidden single rule out.
    blocked: CellSet,
    placement: Option<Candidate>,
    eliminations: CandidateSet,
    mistakes: CandidateSet,
    links: Vec<Link>,
}

impl Diagram {
    fn of_position(position: &Position, givens: CellSet, mistakes: &[PlayerMistake]) -> Self {
        let only_digits =
            mistakes.iter().all(|mistake| matches!(mistake, PlayerMistake::WrongDigit(_)));
        Self {
            position: *position,
            givens,
            needs_candidates: !(only_digits && position.is_bare()),
            shaded: CellSet::EMPTY,
            pattern: CandidateSet::EMPTY,
            apart: None,
            blocked: CellSet::EMPTY,
            placement: None,
            eliminations: CandidateSet::EMPTY,
            mistakes: mistakes.iter().map(|mistake| mistake.candidate()).collect(),
            links: Vec::new(),
        }
    }

    /// The board with these houses shaded.
    pub(crate) fn shading(self, houses: &[House]) -> Self {
        Self { shaded: houses.iter().flat_map(|house| house.cells()).collect(), ..self }
    }

    /// The role that `cell` has in the argument, if it has one of its own.
    fn role_of(&self, cell: Cell) -> Option<MarkKind> {
        self.apart.filter(|(_, cells)| cells.contains(cell)).map(|(legend, _)| legend)
    }

    /// The kinds of mark in use.
    fn legend(&self) -> impl Iterator<Item = MarkKind> {
        let uses = [
            (MarkKind::PATTERN, !self.pattern.is_empty()),
            (MarkKind::PLACEMENT, self.placement.is_some()),
            (MarkKind::ELIMINATION, !self.eliminations.is_empty()),
            (MarkKind::MISTAKE, !self.mistakes.is_empty()),
            (MarkKind::STRONG_LINK, self.links.iter().any(|link| link.is_strong)),
            (MarkKind::WEAK_LINK, self.links.iter().any(|link| !link.is_strong)),
        ];
        let used = uses.into_iter().filter_map(|(legend, is_used)| is_used.then_some(legend));
        used.chain(self.apart.map(|(legend, _)| legend))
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
        let Grounds { pattern, shaded, apart, .. } = self.grounds();
        let is_single = Techniques::SINGLES.contains(self.technique());
        let blocking = self.blocking();
        let apart = blocking.map(|it| (MarkKind::BLOCKER, it.holders)).or(apart);
        Diagram {
            needs_candidates: plain.needs_candidates || !is_single,
            shaded,
            pattern: if is_single { CandidateSet::EMPTY } else { pattern },
            apart: apart.filter(|(_, cells)| !cells.is_empty()),
            blocked: blocking.map_or(CellSet::EMPTY, |blockers| blockers.blocked),
            placement: self.deduction.placement,
            eliminations: self.deduction.eliminations,
            links: self.links(),
            ..plain
        }
    }
}
