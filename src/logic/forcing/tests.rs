//! The fast searches against plain ones, and each explained chain against the rules of the game.

use super::chain_forecast::{ChainForecast, Strength};
use super::dynamic::{DynamicSearch, Forecast, NEVER, Traces};
use super::family::{ChainFamily, Inner};
use super::graph::{Claim, Graph, LinkKinds};
use super::nested::Tracer;
use super::shortlist::Shortlist;
use super::singles::SinglesForecast;
use super::trace::{Trace, TraceRules};
use super::{NestedSearch, cycle, simple};
use crate::bits::Bits;
use crate::grid::{Cell, Digit, Grid, House};
use crate::logic::{
    Branch, Candidate, Chain, ChainNode, Deduction, NodeCause, Position, ProofKind, Reason,
    Technique, Techniques,
};
use crate::random::Random;
use crate::solver::Solver;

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
    let steps = technique.instances(position);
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
        for links in [LinkKinds::X, LinkKinds::Y, LinkKinds::Both] {
            let technique = cycle::technique(links);
            let mut plain = Shortlist::of_each(technique.into());
            for start in graph.ids() {
                cycle::find(&position, &graph, links, start, &mut trace, &mut plain);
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
                    trace.follow(&graph, TraceRules::fixed(links), claim);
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
            for (step, _) in chains(&position, technique) {
                check_step(&position, &step);
                assert!(
                    step.placement.is_none_or(is_true) && !step.eliminations.iter().any(is_true)
                );
                checked += 1;
            }
        }
        assert!(checked > 0, "no {technique}");
    }
}

/// "Easter Monster", by JPF of the Enjoy Sudoku forum.
fn monster() -> Position {
    let puzzle =
        "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    Position::new(&puzzle.parse().unwrap())
}

/// Positions without a single, each with fewer candidates than the last.
fn way_of_the_monster() -> impl Iterator<Item = Position> {
    let mut position = monster();
    let solution = *Solver::new().solve(position.grid()).solution().unwrap();
    let mut random = Random::new(9, 0);
    let narrower = move || {
        for _ in 0..12 {
            let cell = Cell::from_index(random.below(81));
            let candidate = Candidate::new(cell, Digit::from_index(random.below(9)));
            let mut groups =
                cell.houses().map(|it| position.places_in(it, candidate.digit).len()).into_iter();
            let is_spare = position.candidates(cell).len() > 2 && groups.all(|size| size > 2);
            if is_spare && solution.get(cell) != Some(candidate.digit) {
                position.eliminate(candidate);
            }
        }
        position
    };
    std::iter::repeat_with(narrower)
}

#[test]
fn every_nested_chain_proves_its_step() {
    let mut nest = NestedSearch::default();
    // The high tiers are slow, unless few candidates are left.
    for (tier, skipped) in [(0, 8), (1, 4), (2, 30), (3, 60), (4, 200)] {
        let position = way_of_the_monster().nth(skipped).unwrap();
        let each = nest.each(&position, Inner::Nested(tier), NEVER);
        let largest = each.iter().rev().take(12);
        let steps = largest.map(|it| nest.explained(&position, Inner::Nested(tier), it, NEVER));
        let deepest = steps.map(|step| check_step(&position, &step)).max();
        assert!(deepest >= Some(1), "no inner chain in tier {tier}");
    }
}

#[test]
fn a_forecast_loses_no_chain() {
    let (mut graph, mut singles, mut chains) =
        (Graph::default(), SinglesForecast::default(), ChainForecast::default());
    let mut found = 0;
    for position in way_of_the_monster().step_by(3).take(12) {
        graph.load(&position);
        singles.load(&graph);
        assert!(chains.load(&position, &graph));
        let search = |family: ChainFamily, forecast: Option<Forecast>| {
            let follow = &mut |trace: &mut Trace, claim| {
                trace.follow(&graph, family.rules(&position), claim)
            };
            let (technique, mut list) =
                (Technique::DynamicChain, Shortlist::of_each(Techniques::ALL));
            DynamicSearch { graph: &graph, technique, forecast, follow, stop: NEVER }
                .run(&mut Traces::default(), &mut list);
            list.into_each()
        };
        let plain = search(ChainFamily::Dynamic, None);
        assert_eq!(search(ChainFamily::Dynamic, Some(&mut |it| singles.victims(it))), plain);
        let forecast: Forecast = &mut |it| chains.victims(&graph, Strength::Simple, it);
        assert_eq!(
            search(ChainFamily::DynamicPlus, Some(forecast)),
            search(ChainFamily::DynamicPlus, None)
        );
        found += plain.len();
    }
    assert!(found > 50, "{found}");
}

#[test]
fn the_chain_forecast_ends_where_a_nested_trace_does() {
    let (mut graph, mut chains, mut nest) =
        (Graph::default(), ChainForecast::default(), NestedSearch::default());
    let (mut trace, mut clashes) = (Trace::default(), 0);
    for position in way_of_the_monster().step_by(2).take(3) {
        graph.load(&position);
        assert!(chains.load(&position, &graph));
        let assumptions = graph.ids().step_by(3).flat_map(|id| [Claim::on(id), Claim::off(id)]);
        for assumption in assumptions {
            for (tier, strength) in [(0, Strength::Simple), (1, Strength::Multiple)] {
                let (graph, position, inner) = (&graph, &position, &mut nest);
                Tracer { graph, position, tier, inner, explains: false, stop: NEVER }
                    .follow(&mut trace, assumption);
                let is_off =
                    |&id: &_| trace.clash().is_some() || trace.rank(Claim::off(id)).is_some();
                let victims: Bits = graph.ids().filter(is_off).collect();
                let forecast = chains.victims(graph, strength, assumption);
                // The scale passes over some region chains, which the forecast does not.
                assert!(victims == forecast || tier == 1 && (victims - forecast).is_empty());
                clashes += usize::from(trace.clash().is_some());
            }
        }
    }
    assert!(clashes > 5, "{clashes}");
}

fn claim(node: &ChainNode) -> (Candidate, bool) {
    (node.candidate, node.on)
}

fn in_cell(position: &Position, cell: Cell) -> Vec<Candidate> {
    position.candidates(cell).iter().map(|digit| Candidate { cell, digit }).collect()
}

fn in_house(position: &Position, house: House, digit: Digit) -> Vec<Candidate> {
    position.places_in(house, digit).iter().map(|cell| Candidate { cell, digit }).collect()
}

/// Returns how deep its chains nest.
fn check_step(position: &Position, step: &Deduction) -> usize {
    let Reason::Chain(chain) = &step.reason else { panic!("{step:?} is no chain") };
    check_proof(position, chain, step);
    chain.branches.iter().map(|branch| check_links(position, chain, branch)).max().unwrap()
}

/// The position less the candidates that a lemma's `parents` turn off.
fn narrowed(position: &Position, parents: &[(Candidate, bool)]) -> Position {
    let mut narrowed = *position;
    for &(candidate, on) in parents {
        assert!(!on);
        narrowed.eliminate(candidate);
    }
    narrowed
}

fn check_links(position: &Position, chain: &Chain, branch: &Branch) -> usize {
    let mut nesting = 0;
    assert_eq!(branch[0].cause, NodeCause::Assumption);
    for (place, node) in branch.iter().enumerate().skip(1) {
        let parents: Vec<_> = node.parents.iter().map(|&it| claim(&branch[..place][it])).collect();
        let mut others = match node.cause {
            NodeCause::Cell => in_cell(position, node.candidate.cell),
            NodeCause::House(house) => in_house(position, house, node.candidate.digit),
            NodeCause::Pattern(technique) => {
                assert!(!node.on && !parents.is_empty() && technique <= Technique::XWing);
                let mut steps = technique.instances(&narrowed(position, &parents)).into_iter();
                assert!(steps.any(|step| step.eliminations.contains(node.candidate)), "{branch:?}");
                continue;
            }
            NodeCause::Inner(place) => {
                let (step, victim) = (&chain.inner[place], node.candidate);
                let displaces = |it: Candidate| it.cell == victim.cell && it != victim;
                assert!(
                    step.eliminations.contains(victim) || step.placement.is_some_and(displaces)
                );
                assert!(!node.on);
                nesting = nesting.max(1 + check_step(&narrowed(position, &parents), step));
                continue;
            }
            NodeCause::Assumption => panic!("a second assumption in {branch:?}"),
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
    nesting
}

fn check_proof(position: &Position, chain: &Chain, step: &Deduction) {
    let starts: Vec<_> = chain.branches.iter().map(|branch| claim(&branch[0])).collect();
    let ends: Vec<_> = chain.branches.iter().map(|it| claim(&it[it.len() - 1])).collect();
    let opposite = |(candidate, on): (Candidate, bool)| (candidate, !on);
    let each_on = |cases: Vec<Candidate>| cases.into_iter().map(|case| (case, true)).collect();
    let placed = step.placement.map(|candidate| (candidate, true));
    let proven: Vec<_> = step.eliminations.iter().map(|it| (it, false)).chain(placed).collect();
    let cases: Vec<_> = match chain.proof {
        ProofKind::Cycle => {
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
        ProofKind::Contradiction => {
            assert!(starts.iter().all(|&start| proven == [opposite(start)]));
            return assert!(ends == proven || ends == [ends[0], opposite(ends[0])]);
        }
        ProofKind::EitherWay => vec![starts[0], opposite(starts[0])],
        ProofKind::EachDigit(cell) => each_on(in_cell(position, cell)),
        ProofKind::EachPlace(house, digit) => each_on(in_house(position, house, digit)),
    };
    assert_eq!(starts, cases);
    assert!(ends.iter().all(|&end| proven == [end]));
}
