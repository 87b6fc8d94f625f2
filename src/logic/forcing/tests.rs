//! The fast searches against plain ones, and each explained chain against the rules of the game.

use super::graph::{Claim, Graph, Links};
use super::shortlist::Shortlist;
use super::trace::{Rules, Trace};
use super::{cycle, find, simple};
use crate::grid::{Cell, Digit, Grid, House};
use crate::logic::{
    Branch, Candidate, Cause, Chain, Deduction, Node, Position, Proof, Reason, Technique,
};
use crate::random::Random;

const SOLUTION: &str =
    "761934825354628197928157634219546378483279516576381942195762483832495761647813259";

/// Positions of 60 to over 300 candidates, among which are all those of `SOLUTION`.
fn positions(count: u64) -> impl Iterator<Item = Position> {
    (0..count).map(|seed| {
        let (solution, mut random) = (SOLUTION.parse::<Grid>().unwrap(), Random::new(5, seed));
        let mut grid = Grid::EMPTY;
        for _ in 0..12 + random.below(30) {
            let cell = Cell::from_index(random.below(81));
            grid.set(cell, solution.get(cell));
        }
        let mut position = Position::new(&grid);
        for _ in 0..random.below(500) {
            let (cell, digit) =
                (Cell::from_index(random.below(81)), Digit::from_index(random.below(9)));
            if solution.get(cell) != Some(digit) && position.candidates(cell).len() > 2 {
                position.eliminate(Candidate { cell, digit });
            }
        }
        position
    })
}

fn chains(position: &Position, technique: Technique) -> Vec<(Deduction, Chain)> {
    let steps = Deduction::all(|visit| find(position, technique, visit));
    let with_chain = |step: Deduction| match step.reason.clone() {
        Reason::Chain(chain) => (step, chain),
        reason => panic!("{technique} gave {reason:?}"),
    };
    steps.into_iter().map(with_chain).collect()
}

#[test]
fn the_sweep_finds_what_a_trace_from_every_start_does() {
    let (mut graph, mut trace) = (Graph::default(), Trace::default());
    let (mut with_two_batches, mut cycles) = (0, 0);
    for position in positions(150) {
        graph.load(&position);
        for links in [Links::X, Links::Y, Links::Both] {
            let technique = cycle::technique(links);
            let mut plain = Shortlist::of_each(technique.into());
            for start in graph.ids() {
                cycle::offer(&position, &graph, links, start, &mut trace, &mut plain);
            }
            let plain =
                plain.into_each().into_iter().map(|outline| outline.argument.effect(&graph).1);
            let found = chains(&position, technique);
            cycles += found.len();
            assert!(plain.eq(found.iter().map(|(step, _)| step.eliminations)), "{position:?}");

            let Some(technique) = simple::technique(links) else { continue };
            let claims = graph.ids().flat_map(|id| [Claim::on(id), Claim::off(id)]);
            let mut plain: Vec<_> = claims
                .filter_map(|claim| {
                    trace.follow(&graph, Rules::fixed(links), claim);
                    Some((trace.get(!claim)?.depth.into(), graph.candidate(claim.id())))
                })
                .collect();
            plain.sort();
            let found = chains(&position, technique);
            let found = found.iter().map(|(_, chain)| &chain.branches[0]);
            assert!(found.map(|line| (line.len(), line[0].candidate)).eq(plain.iter().copied()));
            with_two_batches += usize::from(graph.len() > 256 && !plain.is_empty());
        }
    }
    assert!(with_two_batches > 5 && cycles > 50, "{with_two_batches}, {cycles}");
}

#[test]
fn every_chain_proves_its_step() {
    let solution: Grid = SOLUTION.parse().unwrap();
    let is_true = |it: Candidate| solution.get(it.cell) == Some(it.digit);
    let is_chain = |it: &Technique| (Technique::XCycle..Technique::NestedChain).contains(it);
    let techniques = Technique::ALL.iter().copied().filter(is_chain);
    for technique in techniques.filter(|&it| it != Technique::AlignedTripleExclusion) {
        let mut checked = 0;
        for position in positions(if technique < Technique::CellForcingChain { 100 } else { 8 }) {
            for (step, chain) in chains(&position, technique) {
                chain.branches.iter().for_each(|branch| check_links(&position, branch));
                check_proof(&position, &chain, &step);
                assert!(
                    step.placement.is_none_or(is_true) && !step.eliminations.iter().any(is_true)
                );
                checked += 1;
            }
        }
        assert!(checked > 0, "no {technique}");
    }
}

fn claim(node: &Node) -> (Candidate, bool) {
    (node.candidate, node.on)
}

fn in_cell(position: &Position, cell: Cell) -> Vec<Candidate> {
    position.candidates(cell).iter().map(|digit| Candidate { cell, digit }).collect()
}

fn in_house(position: &Position, house: House, digit: Digit) -> Vec<Candidate> {
    position.places_in(house, digit).iter().map(|cell| Candidate { cell, digit }).collect()
}

fn check_links(position: &Position, branch: &Branch) {
    assert_eq!(branch[0].cause, Cause::Assumption);
    for (place, node) in branch.iter().enumerate().skip(1) {
        let parents: Vec<_> = node.parents.iter().map(|&it| claim(&branch[..place][it])).collect();
        let mut others = match node.cause {
            Cause::Cell => in_cell(position, node.candidate.cell),
            Cause::House(house) => in_house(position, house, node.candidate.digit),
            Cause::Pattern(technique) => {
                assert!(!node.on && !parents.is_empty() && parents.iter().all(|&(_, on)| !on));
                assert!(technique <= Technique::XWing);
                continue;
            }
            Cause::Assumption => panic!("a second assumption in {branch:?}"),
        };
        assert!(others.contains(&node.candidate));
        others.retain(|&other| other != node.candidate);
        if node.on {
            assert!(others.iter().map(|&other| (other, false)).eq(parents), "{branch:?}");
        } else {
            assert!(
                matches!(parents[..], [(rival, true)] if others.contains(&rival)),
                "{branch:?}"
            );
        }
    }
}

fn check_proof(position: &Position, chain: &Chain, step: &Deduction) {
    let starts: Vec<_> = chain.branches.iter().map(|branch| claim(&branch[0])).collect();
    let ends: Vec<_> = chain.branches.iter().map(|it| claim(&it[it.len() - 1])).collect();
    let opposite = |(candidate, on): (Candidate, bool)| (candidate, !on);
    let each_on = |cases: Vec<Candidate>| cases.into_iter().map(|case| (case, true)).collect();
    let placed = step.placement.map(|candidate| (candidate, true));
    let proven: Vec<_> = step.eliminations.iter().map(|it| (it, false)).chain(placed).collect();
    let cases: Vec<_> = match chain.proof {
        Proof::Cycle => {
            assert_eq!(starts, ends);
            for (victim, on) in [true, false]
                .into_iter()
                .flat_map(|on| step.eliminations.iter().map(move |it| (it, on)))
            {
                let sees = |it: Candidate| {
                    it.digit == victim.digit && it.cell.peers().contains(victim.cell)
                };
                assert!(chain.branches[0].iter().any(|node| node.on == on && sees(node.candidate)));
            }
            return;
        }
        Proof::Contradiction => {
            assert!(starts.iter().all(|&start| proven == [opposite(start)]));
            return assert!(ends == proven || ends == [ends[0], opposite(ends[0])]);
        }
        Proof::EitherWay => vec![starts[0], opposite(starts[0])],
        Proof::EachDigit(cell) => each_on(in_cell(position, cell)),
        Proof::EachPlace(house, digit) => each_on(in_house(position, house, digit)),
    };
    assert_eq!(starts, cases);
    assert!(ends.iter().all(|&end| proven == [end]));
}
