//! Reading a constraint string, such as `.Thermo~R1C1~R1C2.~R5C5_7`.
//!
//! What the givens, the named rules, the regions and the cages of a puzzle can say goes there. So a
//! puzzle is the same in whichever way it was written.

use super::arguments::{Arguments, is_bad_cell};
use super::{Constraint, LARGEST_SIZE, Type};
use crate::variant::board::Board;
use crate::variant::cages::{Cage, Cages};
use crate::variant::error::{Defect, VariantError, Word};
use crate::variant::house::Layer;
use crate::variant::puzzle::Variant;
use crate::variant::rule::Rule;
use crate::variant::rules::Rules;
use crate::variant::spot::Spot;

/// The most arguments of all constraints together.
const MOST_ARGUMENTS: usize = 8192;
/// The most cells of one line or group.
const MOST_CELLS: usize = LARGEST_SIZE * LARGEST_SIZE;

/// What a string says of the layout. How that is best held depends on all of it.
#[derive(Default)]
struct StatedLayout<'a> {
    lacks_boxes: bool,
    has_windows: bool,
    has_disjoint_sets: bool,
    jigsaws: Vec<&'a str>,
}

impl Variant {
    /// The puzzle that a constraint string states.
    pub(crate) fn from_constraints(text: &str) -> Result<Self, VariantError> {
        let text = without_spaces(text);
        let shape = text.split('.').find_map(|item| item.strip_prefix("Shape~"));
        let size = shape.map_or(Ok(9), size_of_shape)?;
        Self { givens: Board::empty(size), rules: Rules::of_size(size)? }.with_constraints(&text)
    }

    /// Adds all that a constraint string says, such as `.Thermo~R1C1~R1C2.WhiteDot~R5C5~R5C6`.
    /// The manual's page on variants lists the types. The puzzle may be up to 16x16.
    ///
    /// ```
    /// use ninefold::{Rules, Variant, VariantSolver};
    ///
    /// let empty = Variant::new("................".parse()?, Rules::new(4)?)?;
    /// let lines = ".Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.Arrow~R2C2~R3C2~R2C1";
    /// let outcome = VariantSolver::new().solve(&empty.with_constraints(lines)?);
    /// assert_eq!(outcome.solution().unwrap().to_string(), "1234341221434321");
    /// # Ok::<(), ninefold::VariantError>(())
    /// ```
    pub fn with_constraints(mut self, text: &str) -> Result<Self, VariantError> {
        let (text, size) = (without_spaces(text), self.rules.size());
        if size > LARGEST_SIZE {
            return Err(Defect::LargeWithConstraints(size).into());
        }
        let (mut layout, mut added, mut room) =
            (StatedLayout::default(), Vec::new(), MOST_ARGUMENTS);
        for item in text.split('.').filter(|item| !item.is_empty()) {
            let words = Vec::from_iter(item.split('~').take(room + 1));
            room = room.checked_sub(words.len()).ok_or(Defect::ManyConstraints)?;
            match words[..] {
                ["Shape", ..] => match item.get("Shape~".len()..).unwrap_or_default() {
                    shape if size_of_shape(shape)? == size => {}
                    shape => return Err(Defect::OtherShape(Word::new(shape), size).into()),
                },
                ["NoBoxes"] => layout.lacks_boxes = true,
                ["Windoku"] => layout.has_windows = true,
                ["DisjointSets"] => layout.has_disjoint_sets = true,
                ["Jigsaw", .., map] if words.len() <= 3 => layout.jigsaws.push(map),
                ["AntiKnight"] => self.rules = self.rules.with(Rule::AntiKnight)?,
                ["AntiKing"] => self.rules = self.rules.with(Rule::AntiKing)?,
                _ => add(&mut added, &words, size)?,
            }
        }
        self.rules.constraints.extend(added);
        self.rules = layout.apply(self.rules)?;
        self.simplified()
    }

    /// Moves out of the constraints what the rest of the puzzle can say.
    fn simplified(self) -> Result<Self, VariantError> {
        let Self { mut givens, mut rules } = self;
        let mut constraints = std::mem::take(&mut rules.constraints);
        constraints.sort_unstable();
        constraints.dedup();
        constraints.retain(|it| match (it.kind, &it.numbers[..]) {
            (Type::Given, &[digit]) if [0, digit as u8].contains(&givens.values[it.cells[0]]) => {
                givens.values[it.cells[0]] = digit as u8;
                false
            }
            _ => true,
        });
        let of_kind = |kind| constraints.iter().filter(move |it| it.kind == kind);
        let has_diagonals = rules.has(Rule::Diagonal) || of_kind(Type::Diagonal).count() == 2;
        if has_diagonals {
            rules = rules.with(Rule::Diagonal)?;
        }
        let cages = with_cages(&rules.cages, of_kind(Type::Cage), rules.size());
        constraints.retain(|it| match it.kind {
            Type::Diagonal => !has_diagonals,
            Type::Cage => cages.is_none(),
            _ => true,
        });
        rules.cages = cages.unwrap_or(rules.cages);
        rules.constraints = constraints;
        Ok(Self { givens, rules })
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The size in `6x6`, which may go on to name the usual digits, as in `6x6~1-6`.
fn size_of_shape(shape: &str) -> Result<usize, Defect> {
    let spellings = |size| ["".into(), format!("~{size}"), format!("~1-{size}")];
    let size = shape.split_once('x').and_then(|(rows, _)| rows.parse().ok());
    let is_spelt =
        |size: &usize| spellings(*size).iter().any(|it| shape == format!("{size}x{size}{it}"));
    let size = size.filter(|size| (4..=LARGEST_SIZE).contains(size)).filter(is_spelt);
    size.ok_or_else(|| Defect::Shape(Word::new(shape)))
}

/// Adds the constraints of one item, whose first word is its type.
fn add(all: &mut Vec<Constraint>, words: &[&str], size: usize) -> Result<(), Defect> {
    let name = if words[0].is_empty() { Type::Given.name() } else { words[0] };
    let kind = Type::VARIANTS.into_iter().find(|kind| kind.name() == name);
    let item = || Word::new(&words.join("~"));
    let kind = kind.ok_or_else(|| Defect::UnknownConstraint(item()))?;
    let (arguments, (demand, is_met)) = (kind.definition().arguments, kind.definition().demand);
    let misspelt = || {
        // A key could pass for a cell.
        let places = words.iter().skip(1 + usize::from(arguments == Arguments::Key));
        match places.flat_map(|it| it.split('_').next()).find(|it| is_bad_cell(it, size)) {
            Some(cell) => Defect::ConstraintCell { found: Word::new(cell), kind, size: size as u8 },
            None => Defect::ConstraintSpelling { found: item(), kind, size: size as u8 },
        }
    };
    for constraint in arguments.read(kind, &words[1..], size).ok_or_else(misspelt)? {
        if constraint.cells.len() > MOST_CELLS {
            return Err(Defect::ManyConstraints);
        } else if !is_met(&constraint, size) {
            return Err(Defect::ConstraintDemand { kind, demand });
        } else if arguments.is_one_to_a_place() {
            all.retain(|it| it.kind != kind || it.cells != constraint.cells);
        }
        all.push(constraint);
    }
    Ok(())
}

/// Some cages with `more`, unless they would overlap or could not add up.
fn with_cages<'a>(
    cages: &Cages,
    more: impl Iterator<Item = &'a Constraint>,
    size: usize,
) -> Option<Cages> {
    let (mut all, mut is_caged) = (cages.clone(), [false; _]);
    cages.iter().flat_map(|it| it.cells).for_each(|&cell| is_caged[usize::from(cell)] = true);
    for cage in more {
        let cells = Vec::from_iter(cage.cells.iter().map(|&cell| cell as u16));
        let sum = cage.number().try_into().ok()?;
        all.add(Cage { sum, cells: &cells }, size, &mut is_caged).ok()?;
    }
    all.check_total(size).ok().map(|()| all)
}

impl StatedLayout<'_> {
    fn apply(mut self, mut rules: Rules) -> Result<Rules, VariantError> {
        let (size, mut groups) = (rules.size(), Vec::new());
        let wants_regions = self.lacks_boxes || !rules.has_boxes();
        for map in &self.jigsaws {
            let pieces = pieces(map, size)?;
            if pieces.len() == size && wants_regions && !rules.has_regions() {
                rules.regions = vec![0; size * size];
                for (piece, region) in pieces.iter().zip(0..) {
                    piece.iter().for_each(|&cell| rules.regions[cell] = region);
                }
            } else {
                groups.extend(pieces);
            }
        }
        let has_region_sums = rules.constraints.iter().any(|it| it.kind == Type::RegionSumLine);
        if has_region_sums && wants_regions && !groups.is_empty() {
            let demand = "boxes, or one jigsaw that covers the board";
            return Err(Defect::ConstraintDemand { kind: Type::RegionSumLine, demand }.into());
        }
        // Windows and disjoint sets take their shape from boxes, which a bare Latin square forgets.
        let is_bare = self.lacks_boxes && !rules.has_regions();
        self.has_windows |= rules.remove(Rule::Windoku);
        self.has_disjoint_sets |= rules.remove(Rule::Disjoint);
        let windows = self.has_windows.then_some((Rule::Windoku, Layer::Windows));
        let disjoint = self.has_disjoint_sets.then_some((Rule::Disjoint, Layer::DisjointGroups));
        for (rule, layer) in windows.into_iter().chain(disjoint) {
            match rules.clone().with(rule) {
                Ok(with_rule) if !is_bare => rules = with_rule,
                _ if rules.has_boxes() => groups.extend(rules.houses(layer)),
                _ => {}
            }
        }
        rules.height = if is_bare { 1 } else { rules.height };
        let distinct = |cells| Constraint::new(Type::AllDifferent, cells, Vec::new());
        rules.constraints.extend(groups.into_iter().map(distinct));
        Ok(rules)
    }
}

/// The regions of a jigsaw. The cells of one symbol may be left over, and are in none.
fn pieces(map: &str, size: usize) -> Result<Vec<Vec<usize>>, Defect> {
    let mut cells = Vec::from_iter(map.chars().zip(0..));
    if cells.len() != size * size {
        return Err(Defect::RegionCells { found: cells.len(), expected: size * size });
    }
    cells.sort_unstable();
    let all = cells.chunk_by(|a, b| a.0 == b.0).map(|piece| piece.iter().map(|it| it.1).collect());
    let (whole, others): (Vec<_>, _) = all.partition(|piece: &Vec<_>| piece.len() == size);
    let [wrong, _, ..] = &others[..] else { return Ok(whole) };
    let spot = Spot::of(wrong[0], size);
    Err(Defect::RegionSize { spot, found: wrong.len(), size: size as u8 })
}
