//! All that binds the digits of a puzzle, apart from its givens.

use std::fmt;

use super::board::Board;
use super::cages::{Cages, NO_SUM};
use super::cells::Cells;
use super::constraint::{Constraint, Type};
use super::error::{Defect, VariantError};
use super::house::Layer;
use super::notation::{are_cage_objects, spell_cage_objects};
use super::rule::Rule;
use super::spot::{SIZES, Spot, side_of};
use super::symbols::Symbols;

/// A size, its boxes or regions, further [`Rule`]s, cages and constraints.
/// [`Variant`](super::Variant) has an example. It displays as a name, such as `6x6 diagonal jigsaw`
/// or `9x9 thermometer and arrow`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: u8,
    /// The rows of a box.
    pub(super) height: u8,
    /// A bit for each [`Rule`].
    named: u8,
    /// The region of each cell, from 0. Empty where there are boxes.
    pub(super) regions: Vec<u8>,
    pub(super) cages: Cages,
    /// In their own order, and each once.
    pub(super) constraints: Vec<Constraint>,
}

/// The sizes that need neither regions nor boxes stated to be recognised. The rows of
/// a 16x16 grid could pass for 4x4 puzzles, so that size is tried first.
pub(crate) const USUAL_SIZES: [usize; 7] = [9, 16, 4, 6, 8, 12, 25];

impl Rules {
    pub(super) const CLASSIC: Self = Self {
        size: 9,
        height: 3,
        named: 0,
        regions: Vec::new(),
        cages: Cages::NONE,
        constraints: Vec::new(),
    };

    /// Rows, columns, and boxes that are as square as they can be and no taller than wide.
    pub fn new(size: usize) -> Result<Self, VariantError> {
        let rules = Self::of_size(size)?;
        Ok(if rules.height > 1 { Ok(rules) } else { Err(Defect::NoBoxes(size)) }?)
    }

    /// As [`Rules::new`], but a prime size is taken too. Its boxes are its rows.
    pub(crate) fn of_size(size: usize) -> Result<Self, Defect> {
        SIZES.contains(&size).then_some(()).ok_or(Defect::Size(size))?;
        Ok(Self { size: size as u8, height: Self::usual_height(size), ..Self::CLASSIC })
    }

    pub(super) fn usual_height(size: usize) -> u8 {
        (2..=5).rfind(|&it| it * it <= size && size.is_multiple_of(it)).unwrap_or(1) as u8
    }

    /// Rows, columns, and boxes of this shape.
    pub fn boxed(rows: usize, columns: usize) -> Result<Self, VariantError> {
        Ok(Self { height: rows as u8, ..Self::of_size(rows.saturating_mul(columns))? })
    }

    /// Rows, columns, and regions in the place of boxes. `map` has a symbol for each cell.
    pub fn jigsaw(map: &str) -> Result<Self, VariantError> {
        let cells = Cells::of(map, |_| true).len();
        let size = side_of(cells).ok_or(Defect::NotSquare(cells))?;
        Ok(Self::of_size(size)?.with_regions(map)?)
    }

    pub(crate) fn with_regions(mut self, map: &str) -> Result<Self, Defect> {
        let (Cells(map), size) = (Cells::of(map, |_| true), self.size());
        if map.len() != size * size {
            return Err(Defect::RegionCells { found: map.len(), expected: size * size });
        }
        let mut counts = [0_u16; 256];
        map.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        let count = |cell: usize| usize::from(counts[usize::from(map[cell])]);
        if let Some(cell) = (0..map.len()).find(|&cell| count(cell) != size) {
            let spot = Spot::of(cell, size);
            return Err(Defect::RegionSize { spot, found: count(cell), size: self.size });
        }
        // In the order of their symbols, so that a map in our digits is written back as it was.
        let (low, high) = map.iter().fold((255, 0), |(low, high), &it| (it.min(low), it.max(high)));
        let used = counts[low.into()..=high.into()].iter_mut().filter(|count| **count > 0);
        used.zip(0..).for_each(|(count, region)| *count = region);
        self.regions = map.iter().map(|&symbol| counts[usize::from(symbol)] as u8).collect();
        Ok(self)
    }

    /// Adds a rule. Windoku needs square boxes, and disjoint groups need boxes of some shape, even
    /// where regions replace them.
    pub fn with(self, rule: Rule) -> Result<Self, VariantError> {
        let needs = match rule {
            Rule::Windoku if usize::from(self.height).pow(2) != self.size() => "square boxes",
            Rule::Disjoint if !self.has_boxes() => "boxes",
            _ => return Ok(Self { named: self.named | 1 << rule as u8, ..self }),
        };
        Err(Defect::Unfit { rule, needs, size: self.size }.into())
    }

    /// Sets the cages, written as `15=r1c1+r1c2;9=r1c3+r2c3`. No digit repeats in one. A sum of
    /// 0 means that it is unknown. A JSON list such as `[{"sum":15,"cells":["r1c1","r1c2"]}]` is
    /// read too.
    pub fn with_cages(self, cages: &str) -> Result<Self, VariantError> {
        let spelt = are_cage_objects(cages).then(|| spell_cage_objects(cages, self.size()));
        let spelt = spelt.transpose().map_err(Defect::from)?;
        Ok(Self { cages: Cages::parse(spelt.as_deref().unwrap_or(cages), self.size())?, ..self })
    }

    /// How many cells a side has.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Whether the rule applies.
    pub fn has(&self, rule: Rule) -> bool {
        self.named & 1 << rule as u8 != 0
    }

    /// The map of the regions, if there are any, as [`Rules::jigsaw`] reads it.
    pub fn regions(&self) -> Option<String> {
        let values = self.regions.iter().map(|region| region + 1).collect();
        let map = Board { values, size: self.size, symbols: Symbols::default() };
        self.has_regions().then(|| map.to_string())
    }

    /// The cages, if there are any, as [`Rules::with_cages`] reads them.
    pub fn cages(&self) -> Option<String> {
        self.has_cages().then(|| fmt::from_fn(|f| self.cages.write(self.size(), f)).to_string())
    }
}

/// What the solver, the readers and the printers ask.
impl Rules {
    pub(crate) fn named(&self) -> impl Iterator<Item = Rule> {
        Rule::VARIANTS.into_iter().filter(|&rule| self.has(rule))
    }

    /// The names of the [`Rule`]s with `;` between them, if there are any.
    pub(crate) fn list(&self) -> Option<String> {
        self.has_named().then(|| Vec::from_iter(self.named().map(Rule::name)).join(";"))
    }

    /// The rows and the columns of a box, as in `2x3`, unless there are regions.
    pub(crate) fn boxes(&self) -> Option<String> {
        let (rows, columns) = self.box_shape();
        (!self.has_regions()).then(|| format!("{rows}x{columns}"))
    }

    /// Whether the number of cells alone would not lead a reader to its size and its boxes.
    pub(crate) fn has_unusual_boxes(&self) -> bool {
        let is_usual = Self::usual_height(self.size()) == self.height;
        !(self.has_regions() || is_usual && USUAL_SIZES.contains(&self.size()))
    }

    pub(crate) fn kind(&self) -> RulesName {
        RulesName {
            size: self.size,
            named: self.named,
            shapes: [self.has_regions(), self.has_cages()],
            types: self.constraints.iter().fold(0, |types, it| types | 1 << it.kind as u8),
        }
    }

    pub(crate) fn has_named(&self) -> bool {
        self.named != 0
    }

    pub(crate) fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    pub(crate) fn has_cages(&self) -> bool {
        !self.cages.is_empty()
    }

    pub(crate) fn has_constraints(&self) -> bool {
        !self.constraints.is_empty()
    }

    pub(crate) fn each_constraint(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Whether the shape of a box is neither a row nor a column.
    pub(crate) fn has_boxes(&self) -> bool {
        (2..self.size).contains(&self.height)
    }

    /// Drops a rule, and tells whether it applied.
    pub(super) fn remove(&mut self, rule: Rule) -> bool {
        let had = self.has(rule);
        self.named &= !(1 << rule as u8);
        had
    }

    /// Whether there is nothing but rows, columns and boxes.
    pub(super) fn are_plain(&self) -> bool {
        let has_shapes = self.has_regions() || self.has_cages() || self.has_constraints();
        self.is_classic() || !(self.has_named() || has_shapes)
    }

    /// Whether the digits are mere names, which no rule adds or compares.
    pub(super) fn allow_relabelling(&self) -> bool {
        self.cages.iter().all(|cage| cage.sum == NO_SUM)
            && self.constraints.iter().all(Constraint::allows_relabelling)
    }

    /// Whether the shape of the boxes bears on any house.
    pub(super) fn needs_box_shape(&self) -> bool {
        !self.has_regions() || self.has(Rule::Disjoint) || self.has(Rule::Windoku)
    }

    /// These rules without their regions, cages and constraints.
    pub(super) fn without_shapes(&self) -> Self {
        Self { size: self.size, height: self.height, named: self.named, ..Self::CLASSIC }
    }

    /// The sum and the cells of each cage.
    #[cfg(feature = "print")]
    pub(crate) fn each_cage(&self) -> impl Iterator<Item = (u32, &[u16])> {
        self.cages.iter().map(|cage| (cage.sum, cage.cells))
    }

    /// Their boxes or regions, with one constraint or none.
    #[cfg(feature = "print")]
    pub(crate) fn with_only(&self, constraint: Option<&Constraint>) -> Self {
        let (regions, constraints) = (self.regions.clone(), Vec::from_iter(constraint.cloned()));
        Self { named: 0, regions, constraints, ..self.without_shapes() }
    }

    /// The rows and the columns of a box.
    pub(crate) fn box_shape(&self) -> (usize, usize) {
        (self.height.into(), (self.size / self.height).into())
    }

    /// Whether these are the rules of classic Sudoku, though regions may draw its boxes.
    pub(crate) fn is_classic(&self) -> bool {
        let corner = |cell: usize| cell / 27 * 27 + cell % 9 / 3 * 3;
        self.fixed_part() == (9, 3, 0)
            && !self.has_cages()
            && !self.has_constraints()
            && (0..self.regions.len()).all(|cell| self.regions[cell] == self.regions[corner(cell)])
    }

    /// The size, the height of a box and the [`Rule`]s, which most puzzles of an input share.
    pub(super) fn fixed_part(&self) -> (u8, u8, u8) {
        (self.size, self.height, self.named)
    }

    /// The kinds of houses. Rows, columns and boxes come first.
    pub(super) fn layers(&self) -> impl Iterator<Item = Layer> {
        let added = self.named().flat_map(|rule| match rule {
            Rule::Diagonal => &[Layer::Diagonal, Layer::AntiDiagonal][..],
            Rule::Windoku => &[Layer::Windows, Layer::Frames],
            Rule::Disjoint => &[Layer::DisjointGroups],
            Rule::AntiKnight | Rule::AntiKing => &[],
        });
        [Layer::Rows, Layer::Columns, Layer::Boxes].into_iter().chain(added.copied())
    }

    /// Which house of a layer a cell is in.
    #[inline]
    pub(crate) fn house(&self, layer: Layer, cell: usize) -> Option<usize> {
        match self.regions.get(cell) {
            Some(&region) if layer == Layer::Boxes => Some(region.into()),
            _ => layer.house(self.size(), self.height.into(), cell),
        }
    }

    /// The cells of each house of a layer.
    pub(super) fn houses(&self, layer: Layer) -> Vec<Vec<usize>> {
        let mut houses = vec![Vec::new(); self.size()];
        for cell in 0..self.size().pow(2) {
            self.house(layer, cell).inspect(|&house| houses[house].push(cell));
        }
        houses.retain(|house| !house.is_empty());
        houses
    }

    /// Each two cells that a rule of moves makes differ.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (Rule, [usize; 2])> {
        let size = self.size();
        let moves = self.named().flat_map(|rule| rule.moves().iter().map(move |it| (rule, *it)));
        moves.flat_map(move |(rule, (down, across))| {
            (0..size * (size - down)).filter_map(move |cell| {
                let column = (cell % size).checked_add_signed(across).filter(|&it| it < size)?;
                Some((rule, [cell, (cell / size + down) * size + column]))
            })
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

/// The name of some [`Rules`], for a message that must be `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RulesName {
    size: u8,
    named: u8,
    shapes: [bool; 2],
    /// A bit for each [`Type`] of its constraints.
    types: u64,
}

impl fmt::Display for RulesName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Rule::VARIANTS.into_iter().filter(|&rule| self.named & 1 << rule as u8 != 0);
        let shapes = ["jigsaw", "killer"].into_iter().zip(self.shapes).filter(|it| it.1);
        write!(f, "{0}x{0}", self.size)?;
        named.map(Rule::name).chain(shapes.map(|it| it.0)).try_for_each(|it| write!(f, " {it}"))?;
        let types = Type::VARIANTS.into_iter().filter(|&it| self.types >> it as u8 & 1 == 1);
        let mut nouns = Vec::from_iter(types.map(Type::noun));
        nouns.dedup();
        match &nouns[..] {
            [] => Ok(()),
            [only] => write!(f, " {only}"),
            [others @ .., last] => write!(f, " {} and {last}", others.join(", ")),
        }
    }
}
