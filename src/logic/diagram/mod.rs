//! The board with a step or a player's mistakes marked on it.

mod svg;
mod text;

pub use svg::stack_svg;

use super::patterns::geometry::cells_of_houses_meeting;
use super::words::Legend;
use super::{
    Candidate, CandidateSet, Game, Link, PlayerMistake, Position, Proof, Reason, Step, Subset,
    Techniques,
};
use crate::grid::{Cell, CellSet, House, HouseKind};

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
    /// Cells of the argument that have a part of their own in it.
    apart: Option<(Legend, CellSet)>,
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

    /// The part that `cell` has in the argument, if it has one of its own.
    fn part_of(&self, cell: Cell) -> Option<Legend> {
        self.apart.filter(|(_, cells)| cells.contains(cell)).map(|(legend, _)| legend)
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
        let reason = &self.deduction.reason;
        let is_single = Techniques::SINGLES.contains(self.technique());
        let blocking = self.blocking();
        let apart = match *reason {
            Reason::HiddenSingle(_) => blocking.map(|it| (Legend::Blocker, it.holders)),
            Reason::FinnedFish { fins, .. } => Some((Legend::Fin, fins)),
            Reason::Colouring { sides: [_, cells], .. }
            | Reason::AlmostLocked { sets: [_, Subset { cells, .. }], .. } => {
                Some((Legend::OtherSide, cells))
            }
            _ => None,
        };
        Diagram {
            needs_candidates: plain.needs_candidates || !is_single,
            shaded: cells_around(reason),
            pattern: if is_single { CandidateSet::EMPTY } else { self.pattern_set() },
            apart: apart.filter(|(_, cells)| !cells.is_empty()),
            blocked: blocking.map_or(CellSet::EMPTY, |blockers| blockers.blocked),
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
        Reason::Fish { base, cells, .. } | Reason::FinnedFish { base, cells, .. } => {
            cells_of_houses_meeting(base, cells)
        }
        Reason::EmptyRectangle { hinge, .. } => {
            cells_of_houses_meeting(HouseKind::Box, hinge.into())
        }
        Reason::HiddenRectangle { opposite, .. } => {
            let [row, column, _] = opposite.houses();
            row.cells() | column.cells()
        }
        Reason::SueDeCoq { wings: [a, b], .. } => a.house.cells() | b.house.cells(),
        Reason::UniqueLoop { escape, .. } | Reason::Grave { escape, .. } => {
            escape.house().map_or(CellSet::EMPTY, House::cells)
        }
        Reason::AlignedExclusion { cells, .. } => cells,
        Reason::Chain(ref chain) => match chain.proof {
            Proof::EachDigit(cell) => cell.into(),
            Proof::EachPlace(house, _) => house.cells(),
            Proof::Cycle | Proof::Contradiction | Proof::EitherWay => CellSet::EMPTY,
        },
        Reason::NakedSingle
        | Reason::Wing { .. }
        | Reason::Alternating(_)
        | Reason::Colouring { .. }
        | Reason::AlmostLocked { .. } => CellSet::EMPTY,
    }
}
