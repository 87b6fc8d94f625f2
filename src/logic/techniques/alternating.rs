//! What Skyscrapers, 2-String Kites, W-Wings and XY-Chains share: strong and weak links in turn.

use crate::logic::words::join;
use crate::logic::{
    Candidate, Explainable, Flow, Grounds, Link, Position, Query, Step, Technique, Words, say,
};

/// Reports what follows from an [`Alternating`] chain whose ends are the same digit.
pub fn report(position: &Position, chain: &[Candidate], query: &mut Query) -> Flow {
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let eliminations = position.select(first.cell.peers() & last.cell.peers(), first.digit.into());
    query.eliminate(Alternating(chain.to_vec()), eliminations)
}

/// An even number of candidates. One of the first two is true, as is one of the next two, and so
/// on; the second excludes the third, the fourth the fifth. So one end is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternating(Vec<Candidate>);

impl Explainable for Alternating {
    fn why(&self, step: &Step, words: Words) -> String {
        let (chain, position) = (&self.0[..], &step.position);
        let Candidate { cell, digit } = chain[0];
        let pair = |a: Candidate, b: Candidate| words.pair(position, a.digit, [a.cell, b.cell]);
        let premise = match (step.technique(), chain) {
            (Technique::Skyscraper | Technique::TwoStringKite, &[a, b, c, d]) => {
                let (first, second, b, c) = (pair(a, b), pair(c, d), b.cell, c.cell);
                say!(
                    words,
                    "{digit} goes in {first} and in {second}, but not in both {b} and {c}.",
                    "{digit} 必在{first}，也必在{second}，但 {b} 和 {c} 不能同时是 {digit}。"
                )
            }
            (Technique::WWing, &[_, _, near, far, second, _]) => {
                let (first, second, x) = (cell, second.cell, near.digit);
                let (digits, bridge) = (words.and(position.candidates(first)), pair(near, far));
                say!(
                    words,
                    "{first} and {second} hold only {digits}, and cannot both be {x}, because {x} \
                     goes in {bridge}.",
                    "{first} 和 {second} 都只有候选数 {digits}，而 {x} 必在{bridge}，这两格不能同时是 {x}。"
                )
            }
            _ => {
                let forced = join(chain.iter().skip(1).step_by(2), " → ", " → ");
                say!(
                    words,
                    "If {cell} is not {digit}, each cell in turn has one digit left: {forced}.",
                    "若 {cell} 不是 {digit}，各格依次只剩一个数字：{forced}。"
                )
            }
        };
        let (first, last) = (cell, chain[chain.len() - 1].cell);
        say!(
            words,
            "{premise} So {first} or {last} is {digit}, and no cell that sees both can be.",
            "{premise}{first} 和 {last} 至少有一格是 {digit}，同时看到这两格的格不能填 {digit}。"
        )
    }

    fn grounds(&self, step: &Step, grounds: &mut Grounds) {
        for Link { from, to, is_strong } in self.links(&step.position) {
            match [from.cell, to.cell] {
                [a, b] if a == b => grounds.add_cells(a.into()),
                pair if is_strong => grounds.add_pair(&step.position, from.digit, pair),
                pair => grounds.add_peers(pair),
            }
        }
        grounds.pattern = self.0.iter().copied().collect();
    }

    fn links(&self, _: &Position) -> Vec<Link> {
        (self.0.windows(2).enumerate())
            .map(|(place, pair)| Link { from: pair[0], to: pair[1], is_strong: place % 2 == 0 })
            .collect()
    }
}
