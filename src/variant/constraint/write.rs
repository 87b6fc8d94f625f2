//! Writing constraint strings.

use std::fmt::{self, Write};

use super::arguments::cell_name;
use super::{Constraint, LARGEST_SIZE, Type};
use crate::variant::house::Layer;
use crate::variant::puzzle::Variant;
use crate::variant::rule::Rule;
use crate::variant::rules::Rules;

impl Constraint {
    fn write(&self, size: usize, out: &mut impl Write) -> fmt::Result {
        write!(out, ".{}", if self.kind == Type::Given { "" } else { self.kind.name() })?;
        self.kind.definition().arguments.write(self, size, out)
    }
}

impl Type {
    /// A valid constraint of this type on a board of this size, for a message.
    pub(in crate::variant) fn example(self, size: u8) -> String {
        format!(".{self}{}", self.definition().arguments.example(size.into()))
    }
}

impl Rules {
    /// A constraint string for what the size, the named rules, the regions and the cages leave
    /// unsaid, if there is anything. [`Variant::with_constraints`] reads it.
    pub fn constraints(&self) -> Option<String> {
        let write = |f: &mut fmt::Formatter| {
            self.constraints.iter().try_for_each(|it| it.write(self.size(), f))
        };
        self.has_constraints().then(|| fmt::from_fn(write).to_string())
    }

    /// Writes the boxes or the regions, and the named rules.
    fn write_layout(&self, out: &mut impl Write) -> fmt::Result {
        let (size, is_usual) = (self.size(), self.height == Self::usual_height(self.size()));
        if self.has_regions() || !is_usual {
            out.write_str(".NoBoxes")?;
        }
        if self.has_regions() || !is_usual && self.has_boxes() {
            let region = |cell| char::from_digit(self.house(Layer::Boxes, cell)? as u32, 16);
            write!(out, ".Jigsaw~{}", String::from_iter((0..size * size).filter_map(region)))?;
        }
        self.named().try_for_each(|rule| match rule {
            Rule::Diagonal => out.write_str(".Diagonal~1.Diagonal~-1"),
            Rule::Windoku => out.write_str(".Windoku"),
            Rule::Disjoint if is_usual => out.write_str(".DisjointSets"),
            Rule::Disjoint => {
                self.houses(Layer::DisjointGroups).into_iter().try_for_each(|cells| {
                    Constraint::new(Type::AllDifferent, cells, Vec::new()).write(size, out)
                })
            }
            Rule::AntiKnight => out.write_str(".AntiKnight"),
            Rule::AntiKing => out.write_str(".AntiKing"),
        })
    }
}

impl Variant {
    /// The whole puzzle as a constraint string, unless it is larger than 16x16.
    pub fn to_constraint_string(&self) -> Option<String> {
        let (rules, size) = (&self.rules, self.rules.size());
        let write = |f: &mut fmt::Formatter| {
            write!(f, ".Shape~{size}x{size}")?;
            rules.write_layout(f)?;
            for cage in rules.cages.iter() {
                Constraint::new(Type::Cage, cage.indices(), vec![cage.sum as i32])
                    .write(size, f)?;
            }
            rules.constraints.iter().try_for_each(|it| it.write(size, f))?;
            f.write_str(if self.givens.clue_count() > 0 { "." } else { "" })?;
            let mut givens = self.givens.values().iter().enumerate().filter(|it| *it.1 != 0);
            givens.try_for_each(|(cell, digit)| write!(f, "~{}_{digit}", cell_name(cell, size)))
        };
        (size <= LARGEST_SIZE).then(|| fmt::from_fn(write).to_string())
    }
}
