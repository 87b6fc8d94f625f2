//! One form for all the disguises of a puzzle of any size and rule.
//!
//! Further rules leave eight moves at most, so each is tried. Plain boxes leave up to 10²⁵, and
//! [`arrange`] searches them.

mod arrange;
mod colours;

use super::board::Board;
use super::disguise::{Disguise, number_in_order};
use super::puzzle::Variant;
use super::rules::Rules;
use crate::canon::minlex::{CanonicalForm, Minlex};

/// Up to this size the form of plain boxes is the smallest of all their disguises.
const LARGEST_UNCOLOURED: usize = 6;

impl Variant {
    /// The one disguise that all the disguises of this puzzle lead to. It is `None` for a large
    /// board that is so symmetric that the search would take too long.
    ///
    /// With plain boxes, a disguise reorders the bands, the stacks, the lines within each and the
    /// digits, and may transpose square boxes. With further rules it is a rotation or a reflection,
    /// which moves regions, cages and constraints too, and it relabels the digits unless a rule
    /// names, adds or compares them.
    ///
    /// ```
    /// use ninefold::{Rules, Variant};
    ///
    /// let puzzle = Variant::new("1......2.3....4.".parse()?, Rules::new(4)?)?;
    /// assert_ne!(puzzle.disguised(7, 0), puzzle);
    /// assert_eq!(puzzle.disguised(7, 0).canonical(), puzzle.canonical());
    /// # Ok::<(), ninefold::VariantError>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        Some(self.canonical_with_count()?.0)
    }

    /// The canonical form, and how many disguises leave the puzzle as it is, up to `u64::MAX`.
    pub(crate) fn canonical_with_count(&self) -> Option<(Self, u64)> {
        let (form, moves) =
            self.smallest_under(&self.rules, self.rules.size() > LARGEST_UNCOLOURED)?;
        let highest = form.givens.values.iter().copied().max().unwrap_or(0);
        let lacking = if self.rules.allow_relabelling() { form.givens.size - highest } else { 0 };
        Some((form, (1..=u64::from(lacking)).fold(moves, u64::saturating_mul)))
    }

    /// Bytes that exactly the disguises of this puzzle share.
    pub(crate) fn key_of_disguises(&self) -> Option<Box<[u8]>> {
        let upright = self.clone().upright();
        Some(upright.smallest_under(&upright.rules, true)?.0.key())
    }

    /// Bytes that the disguises of its `solution` share. In those, regions, cages and constraints
    /// play no part.
    pub(crate) fn key_of_solution(&self, solution: &Board) -> Option<Box<[u8]>> {
        let Self { givens, rules } = Self { givens: solution.clone(), ..self.clone() }.upright();
        Some(Self { givens, rules: rules.without_shapes() }.smallest_under(&rules, true)?.0.key())
    }

    /// A quarter turn makes tall boxes wide, so of two such disguises only the wide one has a key.
    fn upright(mut self) -> Self {
        let ((height, width), size) = (self.rules.box_shape(), self.rules.size());
        if !self.rules.needs_box_shape() {
            self.rules.height = Rules::usual_height(size);
        } else if !self.rules.has_boxes() {
            self.rules.height = 1;
        } else if height > width && !self.rules.are_plain() {
            self = Disguise::transposition(size).of_puzzle(&self);
            self.rules.height = width as u8;
        }
        self
    }

    /// Its form among the disguises that `rules` allow, and the number of moves that give it.
    fn smallest_under(&self, rules: &Rules, by_colours: bool) -> Option<(Self, u64)> {
        if !rules.are_plain() {
            return self.smallest_turn(rules);
        }
        let (values, moves) = match self.to_classic() {
            Some(grid) => {
                let CanonicalForm { canonical, moves } = Minlex::default().of(&grid);
                (canonical.values().to_vec(), moves)
            }
            None => arrange::smallest(&self.givens, rules.box_shape(), by_colours)?,
        };
        Some((Self { givens: Board { values, ..self.givens }, rules: self.rules.clone() }, moves))
    }

    fn smallest_turn(&self, rules: &Rules) -> Option<(Self, u64)> {
        let mut turned = Vec::from_iter(Disguise::turns(rules).map(|turn| turn.of_puzzle(self)));
        if rules.allow_relabelling() {
            turned.iter_mut().for_each(|it| number_in_order(&mut it.givens.values, 1));
        }
        let forms = Vec::from_iter(turned.iter().map(|Self { givens, rules }| {
            (&givens.values, &rules.regions, &rules.cages, rules.fingerprint())
        }));
        let (smallest, puzzle) =
            forms.iter().zip(&turned).min_by_key(|it| (it.0, &it.1.rules.constraints))?;
        Some((puzzle.clone(), forms.iter().filter(|&it| it == smallest).count() as u64))
    }
}
