//! Chains in words: in brief, and in full so that a player can check them line by line.

use super::{Branch, Chain, ChainNode, NodeCause, ProofKind};
use crate::logic::words::join;
use crate::logic::{Candidate, Reason, Words, say};

impl Words {
    pub(super) fn chain_in_brief(self, chain: &Chain) -> String {
        let ends = || chain.branches.iter().filter_map(|branch| branch.last());
        let (Some(start), Some(end)) = (chain.branches.iter().flatten().next(), ends().next())
        else {
            return String::new();
        };
        match chain.proof {
            ProofKind::Cycle => say!(
                self,
                "The chain from {start} leads back to itself, so its claims are all true or all \
                 false. One end of each link is therefore placed, and whatever clashes with both \
                 ends is wrong.",
                "从 {start} 出发的链回到起点，各节点要么全部成立，要么全部不成立。\
                 每段链必有一端为真，与两端都冲突的候选数不成立。",
            ),
            ProofKind::Contradiction => {
                let ends = self.and(ends());
                say!(
                    self,
                    "Assuming {start} leads to {ends}, a contradiction.",
                    "假设 {start}，可推出 {ends}，产生矛盾。",
                )
            }
            ProofKind::EitherWay => {
                let Candidate { cell, digit } = start.candidate;
                say!(
                    self,
                    "Whether or not {cell} is {digit}, it follows that {end}.",
                    "无论 {cell} 是不是 {digit}，都可推出 {end}。",
                )
            }
            ProofKind::EachDigit(cell) => say!(
                self,
                "Whichever digit goes in {cell}, it follows that {end}.",
                "无论 {cell} 填哪个数字，都可推出 {end}。",
            ),
            ProofKind::EachPlace(house, digit) => {
                let house = self.house(house);
                say!(
                    self,
                    "Wherever {digit} goes in {house}, it follows that {end}.",
                    "无论{house}的 {digit} 填在哪一格，都可推出 {end}。",
                )
            }
        }
    }

    /// The branches of the chain that is called `name`, and then its inner chains, indented.
    pub(super) fn chain_in_full(self, chain: &Chain, name: &str) -> Vec<String> {
        let mut lines: Vec<_> =
            chain.branches.iter().flat_map(|branch| self.branch(branch, name)).collect();
        for (place, step) in chain.inner.iter().enumerate() {
            let Reason::Chain(inner) = &step.reason else { continue };
            let (name, title) = (inner_name(name, place), step.technique.title(self));
            let (label, gist) = (self.inner_chain(&name), self.chain_in_brief(inner));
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

    fn in_chain(self, node: &ChainNode, name: &str) -> String {
        let why = match node.cause {
            NodeCause::Assumption => return say!(self, "Assume {node}", "假设 {node}"),
            NodeCause::House(house) if node.on => self.house(house),
            NodeCause::Pattern(technique) => technique.title(self).to_owned(),
            NodeCause::Inner(place) => self.inner_chain(&inner_name(name, place)),
            NodeCause::Cell | NodeCause::House(_) => return node.to_string(),
        };
        say!(self, "{node} ({why})", "{node}（{why}）")
    }

    fn in_list(self, node: &ChainNode, name: &str) -> String {
        let why = match (node.cause, node.on) {
            (NodeCause::Assumption, _) => return self.in_chain(node, name),
            (NodeCause::Cell, true) => say!(self, "the cell's last candidate", "该格仅剩的候选数"),
            (NodeCause::Cell, false) => say!(self, "the cell is filled", "该格已填数"),
            (NodeCause::House(house), true) => {
                let house = self.house(house);
                say!(self, "the last place in {house}", "{house}仅剩的位置")
            }
            (NodeCause::House(house), false) => {
                let house = self.house(house);
                say!(self, "already in {house}", "{house}已有此数")
            }
            (NodeCause::Pattern(technique), _) => technique.title(self).to_owned(),
            (NodeCause::Inner(place), _) => self.inner_chain(&inner_name(name, place)),
        };
        if node.parents.is_empty() {
            return say!(self, "{node}: {why}", "{node}：{why}");
        }
        let mut parents: Vec<_> = node.parents.iter().map(|parent| parent + 1).collect();
        parents.sort_unstable();
        let parents = self.and(parents);
        say!(self, "{node}: {why}, by {parents}", "{node}：{why}（由第 {parents} 条）")
    }
}

/// The inner chains of a step are `C1`, `C2` and so on, and those of `C2` start at `C2.1`.
fn inner_name(outer: &str, place: usize) -> String {
    format!("{outer}{}{}", if outer.is_empty() { 'C' } else { '.' }, place + 1)
}
