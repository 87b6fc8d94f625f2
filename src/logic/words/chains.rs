//! Why chains and aligned exclusions hold, in brief.

use super::Words;
use crate::grid::{Cell, CellSet, Digit};
use crate::logic::patterns::conjugate;
use crate::logic::{Candidate, Chain, Node, Position, Proof, Technique};

impl Words {
    pub(super) fn alternating(
        self,
        position: &Position,
        technique: Technique,
        chain: &[Candidate],
    ) -> String {
        let premise = match (technique, chain) {
            (Technique::Skyscraper | Technique::TwoStringKite, &[a, b, c, d]) => {
                self.two_pairs(position, a.digit, [a, b, c, d].map(|node| node.cell))
            }
            (Technique::WWing, &[_, first, near, far, second, _]) => {
                self.w_wing(position, first.digit, [first, near, far, second].map(|node| node.cell))
            }
            _ => self.xy_chain(chain),
        };
        let (Candidate { cell: first, digit }, last) = (chain[0], chain[chain.len() - 1].cell);
        say!(
            self,
            "{premise} So {first} or {last} is {digit}, and no cell that sees both can be.",
            "{premise}{first} 和 {last} 至少有一格是 {digit}，同时看到这两格的格不能填 {digit}。",
        )
    }

    fn two_pairs(self, position: &Position, digit: Digit, [a, b, c, d]: [Cell; 4]) -> String {
        let (first, second) =
            (self.pair(position, digit, [a, b]), self.pair(position, digit, [c, d]));
        say!(
            self,
            "{digit} goes in {first} and in {second}, but not in both {b} and {c}.",
            "{digit} 必在{first}，也必在{second}，但 {b} 和 {c} 不能同时是 {digit}。",
        )
    }

    fn w_wing(
        self,
        position: &Position,
        x: Digit,
        [first, near, far, second]: [Cell; 4],
    ) -> String {
        let digits = self.and(position.candidates(first));
        let bridge = self.pair(position, x, [near, far]);
        say!(
            self,
            "{first} and {second} hold only {digits}, and cannot both be {x}, because {x} goes in \
             {bridge}.",
            "{first} 和 {second} 都只有候选数 {digits}，而 {x} 必在{bridge}，这两格不能同时是 {x}。",
        )
    }

    /// `r1c2 or r1c7 (row 1)`, for the only two places of a digit in a house.
    pub(super) fn pair(self, position: &Position, digit: Digit, [a, b]: [Cell; 2]) -> String {
        let house = conjugate::house(position, digit, [a, b]);
        let house = house.map(|house| self.house(house)).unwrap_or_default();
        say!(self, "{a} or {b} ({house})", "{house}的 {a} 或 {b}")
    }

    fn xy_chain(self, chain: &[Candidate]) -> String {
        let Candidate { cell, digit } = chain[0];
        let forced = super::join(chain.iter().skip(1).step_by(2), " → ", " → ");
        say!(
            self,
            "If {cell} is not {digit}, each cell in turn has one digit left: {forced}.",
            "若 {cell} 不是 {digit}，各格依次只剩一个数字：{forced}。",
        )
    }

    pub(super) fn aligned_exclusion(self, cells: CellSet, witnesses: CellSet) -> String {
        let (cells, witnesses) = (self.and(cells), self.or(witnesses));
        say!(
            self,
            "Try every way to fill {cells}. With some candidates, each way repeats a digit in a \
             house or leaves nothing for {witnesses}.",
            "列举 {cells} 的所有填法。某些候选数的每种填法都会使数字重复，或使 {witnesses} 无数可填。",
        )
    }

    pub(super) fn forcing(self, chain: &Chain) -> String {
        let ends = || chain.branches.iter().filter_map(|branch| branch.last());
        let (Some(start), Some(end)) = (chain.branches.iter().flatten().next(), ends().next())
        else {
            return String::new();
        };
        match chain.proof {
            Proof::Cycle => self.cycle(start),
            Proof::Contradiction => {
                let ends = self.and(ends());
                say!(
                    self,
                    "Assuming {start} leads to {ends}, a contradiction.",
                    "假设 {start}，可推出 {ends}，产生矛盾。",
                )
            }
            Proof::EitherWay => {
                let Candidate { cell, digit } = start.candidate;
                say!(
                    self,
                    "Whether or not {cell} is {digit}, it follows that {end}.",
                    "无论 {cell} 是不是 {digit}，都可推出 {end}。",
                )
            }
            Proof::EachDigit(cell) => say!(
                self,
                "Whichever digit goes in {cell}, it follows that {end}.",
                "无论 {cell} 填哪个数字，都可推出 {end}。",
            ),
            Proof::EachPlace(house, digit) => {
                let house = self.house(house);
                say!(
                    self,
                    "Wherever {digit} goes in {house}, it follows that {end}.",
                    "无论{house}的 {digit} 填在哪一格，都可推出 {end}。",
                )
            }
        }
    }

    fn cycle(self, start: &Node) -> String {
        say!(
            self,
            "The chain from {start} leads back to itself, so its claims are all true or all \
             false. One end of each link is therefore placed, and whatever clashes with both \
             ends is wrong.",
            "从 {start} 出发的链回到起点，各节点要么全部成立，要么全部不成立。\
             每段链必有一端为真，与两端都冲突的候选数不成立。",
        )
    }
}
