//! The constraints of a puzzle during the search, and which of them to look at next.

use super::network::Network;
use super::position::Position;
use crate::bits::{Bits, bits};
use crate::variant::constraint::{Part, Table};
use crate::variant::propagator::{Demand, Diagram, Options, Propagator, Scratch, WeightedSum};
use crate::variant::rules::Rules;

#[derive(Clone, Default)]
pub struct Constraints {
    /// What all this was made from, if that has constraints.
    rules: Option<Rules>,
    pub parts: Vec<Part>,
    /// For each cell, the cells that cannot have its digit.
    peers: Vec<Bits>,
    /// For each cell, the others that it is paired with.
    pairs: Vec<Vec<(usize, Table)>>,
    /// Those whose places differ by 256 share a bit in the next two.
    propagators: Vec<Propagator>,
    watchers: Vec<Bits>,
    stale: Bits,
    scratch: Scratch,
}

impl Constraints {
    pub fn is_empty(&self) -> bool {
        self.rules.is_none()
    }

    /// Takes on the constraints of `rules`, which the network has adopted.
    pub fn adopt(&mut self, rules: &Rules, network: &Network) {
        let rules = Some(rules).filter(|rules| rules.has_constraints());
        if self.rules.as_ref() == rules {
            return;
        }
        self.rules = rules.cloned();
        self.parts.clear();
        let Some(rules) = rules else { return };
        rules.lower(&mut self.parts);
        self.find_peers(rules, network);
        self.pairs.resize(network.area(), Vec::new());
        self.pairs.iter_mut().for_each(Vec::clear);
        self.propagators.clear();
        let differ = |one: usize, other: usize| self.peers[one].contains(other as u16);
        for part in &self.parts {
            let rule = match part {
                Part::Digits(..) => continue,
                Part::Pair([one, other], table) => {
                    let table = if differ(*one, *other) { table.without_twins() } else { *table };
                    add_pair(&mut self.pairs[*one], *other, table);
                    add_pair(&mut self.pairs[*other], *one, table.transposed());
                    continue;
                }
                Part::Sum(terms, total) => {
                    self.propagators.push(WeightedSum::propagator(terms, *total, differ, differ));
                    continue;
                }
                Part::Distinct(_) => Demand::Distinct,
                Part::Line(cells, machine) => {
                    Demand::Line(Diagram::of(*machine, cells.len(), network.size))
                }
            };
            self.propagators.push(Propagator { cells: part.cells(), rule });
        }
        self.propagators.sort_by_key(|it| (matches!(it.rule, Demand::Line(_)), it.cells.len()));
        self.watchers.clear();
        self.watchers.resize(network.area(), Bits::EMPTY);
        for (at, propagator) in self.propagators.iter().enumerate() {
            propagator.cells.iter().for_each(|&cell| self.watchers[cell].insert(at % 256));
        }
    }

    fn find_peers(&mut self, rules: &Rules, network: &Network) {
        self.peers.clear();
        self.peers.resize(network.area(), Bits::EMPTY);
        let mut add = |cells: &mut dyn Iterator<Item = u16>| {
            let all = cells.fold(Bits::EMPTY, |all, cell| all | Bits::of(cell));
            all.iter().for_each(|cell| self.peers[usize::from(cell)] |= all - Bits::of(cell));
        };
        (0..network.houses()).for_each(|house| add(&mut network.cells_of(house).iter().copied()));
        rules.cages.iter().for_each(|cage| add(&mut cage.cells.iter().copied()));
        rules.pairs().for_each(|(_, pair)| add(&mut pair.into_iter().map(|cell| cell as u16)));
        for part in &self.parts {
            if let Part::Distinct(cells) = part {
                add(&mut cells.iter().map(|&cell| cell as u16));
            }
        }
    }

    /// Applies what binds single cells of a position that was just loaded, and tells whether they can.
    pub fn start(&mut self, network: &Network, position: &mut Position) -> bool {
        position.changed = Bits::below(network.area() as u16);
        self.stale = Bits::EMPTY;
        let mut cells = Cells { network, position, peers: &self.peers };
        self.parts.iter().all(|part| match *part {
            Part::Digits(cell, digits) => cells.keep(cell, digits).is_some(),
            _ => true,
        })
    }

    /// The cells of each pair and of each other part.
    pub fn each_group(&self, mut visit: impl FnMut(&[usize])) {
        for (cell, pairs) in self.pairs.iter().enumerate().filter(|_| !self.is_empty()) {
            pairs.iter().filter(|it| it.0 > cell).for_each(|it| visit(&[cell, it.0]));
        }
        self.propagators.iter().filter(|_| !self.is_empty()).for_each(|it| visit(&it.cells));
    }

    /// Narrows until there is a single to place or nothing more follows. It tells whether the
    /// position may have a solution, and shows the cells at fault to `blame` if not.
    #[inline(always)]
    pub fn narrow(
        &mut self,
        network: &Network,
        position: &mut Position,
        mut blame: impl FnMut(usize),
    ) -> bool {
        let mut cells = Cells { network, position, peers: &self.peers };
        while !cells.position.has_singles() {
            if let Some(cell) = cells.position.changed.pop_first() {
                self.stale |= self.watchers[cell];
                let digits = cells.get(cell);
                for (other, table) in &self.pairs[cell] {
                    if cells.keep(*other, table.partners(digits)).is_none() {
                        [cell, *other].into_iter().for_each(blame);
                        return false;
                    }
                }
            } else if let Some(first) = self.stale.pop_first() {
                for propagator in self.propagators[first..].iter().step_by(256) {
                    if propagator.narrow(&mut cells, &mut self.scratch).is_none() {
                        propagator.cells.iter().for_each(|&cell| blame(cell));
                        return false;
                    }
                }
            } else {
                break;
            }
        }
        true
    }

    /// Forgets what was left to do in a position that has been given up.
    pub fn forget(&mut self) {
        self.stale = Bits::EMPTY;
    }
}

fn add_pair(pairs: &mut Vec<(usize, Table)>, other: usize, table: Table) {
    match pairs.iter_mut().find(|it| it.0 == other) {
        Some((_, known)) => known.0.iter_mut().zip(table.0).for_each(|(row, more)| *row &= more),
        None => pairs.push((other, table)),
    }
}

/// A position, as the propagators see it.
struct Cells<'a> {
    network: &'a Network,
    position: &'a mut Position,
    peers: &'a [Bits],
}

impl Options for Cells<'_> {
    #[inline(always)]
    fn get(&self, cell: usize) -> u16 {
        self.position.options(cell) as u16
    }

    #[inline(always)]
    fn keep(&mut self, cell: usize, allowed: u16) -> Option<()> {
        let digits = self.get(cell);
        if digits & !allowed != 0 {
            (digits & allowed != 0).then_some(())?;
            self.position.restrict(self.network, cell, allowed.into());
        }
        Some(())
    }

    #[inline(always)]
    fn claim(&mut self, cells: &[usize], digits: u16) -> Option<()> {
        for digit in bits(digits.into()).map(|digit| 1 << digit) {
            let places = cells.iter().filter(|&&cell| self.get(cell) & digit != 0);
            let others = places.map(|&cell| self.peers[cell]).reduce(|all, peers| all & peers)?;
            others.iter().try_for_each(|cell| self.keep(cell.into(), !digit))?;
        }
        Some(())
    }
}
