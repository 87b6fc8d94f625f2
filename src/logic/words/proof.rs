//! Long arguments in full, so that a player can check them line by line.

use super::{Words, join};
use crate::grid::{CellSet, DigitSet};
use crate::logic::{Branch, Candidate, Cause, Chain, Deduction, Node, Position, Reason};

impl Words {
    pub fn proof(self, position: &Position, deduction: &Deduction) -> Vec<String> {
        match deduction.reason {
            Reason::Chain(ref chain) => self.chain_in_full(chain, ""),
            Reason::AlignedExclusion { cells, witnesses } => (deduction.eliminations.iter())
                .flat_map(|candidate| fillings(position, candidate, cells))
                .map(|filling| self.refutation(position, &filling, witnesses))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The branches of the chain that is called `name`, and then its inner chains, indented.
    fn chain_in_full(self, chain: &Chain, name: &str) -> Vec<String> {
        let mut lines: Vec<_> =
            chain.branches.iter().flat_map(|branch| self.branch(branch, name)).collect();
        for (place, step) in chain.inner.iter().enumerate() {
            let Reason::Chain(inner) = &step.reason else { continue };
            let (name, title) = (inner_name(name, place), self.technique(step.technique));
            let (label, gist) = (self.inner_chain(&name), self.forcing(inner));
            lines.push(say!(self, "The {label} ({title}): {gist}", "{label}（{title}）：{gist}"));
            lines.extend(self.chain_in_full(inner, &name).iter().map(|line| format!("  {line}")));
        }
        lines
    }

    fn inner_chain(self, name: &str) -> String {
        say!(self, "inner chain {name}", "内层链 {name}")
    }

    /// A plain chain is one line of arrows. One that merges gets a numbered line for each node.
    fn branch(self, branch: &Branch, name: &str) -> Vec<String> {
        let nodes = branch.iter().enumerate();
        if nodes.clone().skip(1).all(|(place, node)| node.parents == [place - 1]) {
            return vec![join(branch.iter().map(|node| self.in_chain(node, name)), " → ", " → ")];
        }
        nodes.map(|(place, node)| format!("{}. {}", place + 1, self.in_list(node, name))).collect()
    }

    fn in_chain(self, node: &Node, name: &str) -> String {
        let why = match node.cause {
            Cause::Assumption => return say!(self, "Assume {node}", "假设 {node}"),
            Cause::House(house) if node.on => self.house(house),
            Cause::Pattern(technique) => self.technique(technique).to_owned(),
            Cause::Inner(place) => self.inner_chain(&inner_name(name, place)),
            Cause::Cell | Cause::House(_) => return node.to_string(),
        };
        say!(self, "{node} ({why})", "{node}（{why}）")
    }

    fn in_list(self, node: &Node, name: &str) -> String {
        let why = match (node.cause, node.on) {
            (Cause::Assumption, _) => return self.in_chain(node, name),
            (Cause::Cell, true) => say!(self, "the cell's last candidate", "该格仅剩的候选数"),
            (Cause::Cell, false) => say!(self, "the cell is filled", "该格已填数"),
            (Cause::House(house), true) => {
                let house = self.house(house);
                say!(self, "the last place in {house}", "{house}仅剩的位置")
            }
            (Cause::House(house), false) => {
                let house = self.house(house);
                say!(self, "already in {house}", "{house}已有此数")
            }
            (Cause::Pattern(technique), _) => self.technique(technique).to_owned(),
            (Cause::Inner(place), _) => self.inner_chain(&inner_name(name, place)),
        };
        if node.parents.is_empty() {
            return say!(self, "{node}: {why}", "{node}：{why}");
        }
        let mut parents: Vec<_> = node.parents.iter().map(|parent| parent + 1).collect();
        parents.sort_unstable();
        let parents = self.and(parents);
        say!(self, "{node}: {why}, by {parents}", "{node}：{why}（由第 {parents} 条）")
    }

    fn refutation(self, position: &Position, filling: &[Candidate], witnesses: CellSet) -> String {
        let used: DigitSet = filling.iter().map(|candidate| candidate.digit).collect();
        let emptied = witnesses.iter().find(|&cell| position.candidates(cell).is_subset(used));
        let filling = self.and(filling);
        match emptied {
            Some(cell) => {
                say!(self, "{filling} leave nothing for {cell}", "{filling} 使 {cell} 无数可填")
            }
            None => say!(self, "{filling} repeat a digit in a house", "{filling} 使数字重复"),
        }
    }
}

/// The inner chains of a step are `C1`, `C2` and so on, and those of `C2` start at `C2.1`.
fn inner_name(outer: &str, place: usize) -> String {
    format!("{outer}{}{}", if outer.is_empty() { 'C' } else { '.' }, place + 1)
}

/// Every way to give each of `cells` a candidate, with `fixed` among them and first.
fn fillings(position: &Position, fixed: Candidate, cells: CellSet) -> Vec<Vec<Candidate>> {
    cells.without(fixed.cell).iter().fold(vec![vec![fixed]], |fillings, cell| {
        let extend = |filling: Vec<_>| {
            let digits = position.candidates(cell).iter();
            digits.map(move |digit| [&filling[..], &[Candidate { cell, digit }]].concat())
        };
        fillings.into_iter().flat_map(extend).collect()
    })
}
