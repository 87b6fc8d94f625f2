use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use ninefold::internal::Random;
use ninefold::{Board, Reader, Rule, Rules, Status, Variant, VariantSolver};

use super::reference::{KINDS, Reference, generator};

fn puzzle(givens: &str, rules: Rules) -> Variant {
    Variant::new(givens.parse().unwrap(), rules).unwrap()
}

fn empty(rules: Rules) -> Variant {
    puzzle(&".".repeat(rules.size().pow(2)), rules)
}

fn list(solver: &mut VariantSolver, puzzle: &Variant) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    assert!(solver.for_each_solution(puzzle, |solution| {
        all.push(solution.values().to_vec());
        ControlFlow::Continue(())
    }));
    all
}

#[test]
fn random_puzzles_of_every_kind_agree_with_the_reference() {
    const LIMIT: usize = 12;
    let (mut solver, mut random) = (VariantSolver::new(), Random::new(1, 0));
    for kind in KINDS {
        let size = kind.0.0 * kind.0.1;
        let (full, area) = (generator(kind, 1).clues(size * size..=size * size), size * size);
        let (mut puzzles, mut statuses) = (Vec::new(), BTreeSet::new());
        for (made, solution) in
            (0..).filter_map(|it| full.attempt(it)).take(if size > 9 { 1 } else { 3 })
        {
            // Some cells lose their cage, and some cages their sum.
            let cages = made.rules().cages().unwrap_or_default();
            let cages = cages.split(';').filter_map(|cage| match random.below(12) {
                0 => None,
                1 => Some(format!("0={}", cage.split_once('=')?.1)),
                _ => Some(cage.to_owned()),
            });
            let rules = made.rules().clone().with_cages(&Vec::from_iter(cages).join(";")).unwrap();
            let reference = Reference::new(kind.0, &rules);
            for round in 0..18 {
                let most = match size {
                    ..=6 => 90,
                    7..=9 => 66,
                    10..=12 => 50,
                    13..=18 => 40,
                    _ => 26,
                };
                let share = if round % 6 == 0 { 15 } else { most - random.below(most / 4) };
                let mut values = solution.values().to_vec();
                // Two digits that are not given can be swapped, but for cages.
                let is_blank = |value: u8, draw| draw < share || round % 6 == 1 && value <= 2;
                values.iter_mut().for_each(|it| *it *= u8::from(!is_blank(*it, random.below(100))));
                for _ in 0..if round % 3 == 2 { 200 } else { 0 } {
                    let (mut changed, cell) = (values.clone(), random.below(area));
                    changed[cell] = 1 + random.below(size) as u8;
                    if changed[cell] != solution.values()[cell]
                        && reference.has_conflict(&changed) == (round == 2)
                    {
                        values = changed;
                        break;
                    }
                }
                let expected = reference.solutions(&values, LIMIT);
                let status = match expected.len() {
                    0 if reference.has_conflict(&values) => Status::Conflict,
                    0 => Status::Unsolvable,
                    1 => Status::Unique,
                    _ => Status::Multiple,
                };
                let puzzle =
                    Variant::new(Board::from_values(values).unwrap(), rules.clone()).unwrap();
                let outcome = solver.solve(&puzzle);
                assert_eq!(outcome.status(), status, "{puzzle:?}");
                assert_eq!(solver.count(&puzzle, LIMIT as u64), Some(expected.len() as u64));
                if let Some(found) = outcome.solution() {
                    assert!(
                        !reference.has_conflict(found.values()) && puzzle.mistake(found).is_none()
                    );
                }
                if expected.len() < LIMIT {
                    let mut listed = list(&mut solver, &puzzle);
                    listed.sort();
                    assert!(listed.iter().eq(BTreeSet::from_iter(&expected)), "{puzzle:?}");
                }
                statuses.insert(status);
                puzzles.push((puzzle, outcome));
            }
        }
        assert!(
            statuses.len() >= 3 && statuses.contains(&Status::Unique),
            "{kind:?}: {statuses:?}"
        );
        let (puzzles, alone): (Vec<_>, Vec<_>) = puzzles.into_iter().unzip();
        assert!(VariantSolver::new().solve_batch(&puzzles) == alone, "{kind:?}");
    }
}

#[test]
fn the_empty_grids_have_their_published_counts() {
    let (mut solver, [four, six]) =
        (VariantSolver::new(), [4, 6].map(|it| Rules::new(it).unwrap()));
    assert_eq!(BTreeSet::from_iter(list(&mut solver, &empty(four.clone()))).len(), 288);
    assert_eq!(solver.count(&empty(four), u64::MAX), Some(288));
    assert_eq!(solver.count(&empty(six.clone()), u64::MAX), Some(28_200_960));
    assert_eq!(solver.count(&empty(six), 1000), Some(1000));
    // Latin squares.
    assert_eq!(solver.count(&empty(Rules::boxed(1, 5).unwrap()), u64::MAX), Some(161_280));
}

#[test]
fn a_conflict_names_its_house_or_cage() {
    let (four, with) =
        (|| Rules::new(4).unwrap(), |rule| Rules::new(4).unwrap().with(rule).unwrap());
    let caged = |cages| four().with_cages(cages).unwrap();
    for (givens, rules, conflict) in [
        ("1....1..........", four(), "two 1s in box 1 (r1c1, r2c2)"),
        (
            "..2..2..........",
            Rules::jigsaw("1112312233423444").unwrap(),
            "two 2s in region 1 (r1c3, r2c2)",
        ),
        ("3..............3", with(Rule::Diagonal), "two 3s on the main diagonal (r1c1, r4c4)"),
        (".....4....4.....", with(Rule::Windoku), "two 4s in window 1 (r2c2, r3c3)"),
        ("1.........1.....", with(Rule::Disjoint), "two 1s in disjoint group 1 (r1c1, r3c3)"),
        ("1.....1.........", with(Rule::AntiKnight), "two 1s a knight's move apart (r1c1, r2c3)"),
        (".B....B.........", with(Rule::AntiKing), "two Bs a king's move apart (r1c2, r2c3)"),
        (".1....1.........", caged("6=r1c2+r1c3+r2c3"), "two 1s in the cage at r1c2 (r1c2, r2c3)"),
        (
            "12..............",
            caged("5=r1c1+r1c2"),
            "the digits in the cage at r1c1 add up to 3, not 5",
        ),
    ] {
        let puzzle = puzzle(givens, rules);
        assert_eq!(VariantSolver::new().solve(&puzzle).status(), Status::Conflict);
        assert_eq!(puzzle.conflict().unwrap(), conflict);
    }
}

#[test]
fn a_count_without_an_end_is_given_up() {
    let mut solver = VariantSolver::new().timeout(Duration::from_millis(1));
    let endless = empty(Rules::new(9).unwrap().with_cages("3=r1c1+r1c2").unwrap());
    assert_eq!(solver.count(&endless, u64::MAX), None);
}

/// The hard 25x25 puzzles take minutes, so only the last two of them are here.
/// Rows 1 and 2 add up to 272, so the cages leave their last eight cells 272 less the cages' sums.
/// Those lie in one box, and so make 100 at most. No short sum shows that. Two rows add up to 272,
/// of which the eight cells in the last box hold 100 at most.
#[test]
fn a_sparse_killer_is_decided_by_all_its_sums_together() {
    let cage = |(sum, columns): (u32, [usize; 3])| {
        let cells = columns.map(|column| format!("r1c{column}+r2c{column}"));
        format!("{sum}={}", cells.join("+"))
    };
    let columns = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]];
    for (sums, status) in [([43, 43, 43, 46], Status::Multiple), ([39; 4], Status::Unsolvable)] {
        let cages = Vec::from_iter(sums.into_iter().zip(columns).map(cage));
        let puzzle = empty(Rules::new(16).unwrap().with_cages(&cages.join(";")).unwrap());
        let mut solver = VariantSolver::new();
        let outcome = solver.solve(&puzzle);
        assert_eq!(outcome.status(), status);
        assert_eq!(outcome.solution().and_then(|it| puzzle.mistake(it)), None);
        assert_eq!(solver.count(&puzzle, 3), Some(if status.has_solution() { 3 } else { 0 }));
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_collections_have_their_statuses_and_solutions() {
    let names = "diagonal windoku disjoint jigsaw jigsaw_small killer killer_hard 16x16 16x16_sparse 25x25 25x25_sparse";
    for name in names.split(' ') {
        let path = format!("{}/../shared/data/variants/{name}.csv", env!("CARGO_MANIFEST_DIR"));
        let records: Vec<_> =
            Reader::builder().field("status").open(path).unwrap().map(Result::unwrap).collect();
        let records = &records[if name == "25x25" { 16 } else { 0 }..];
        let outcomes =
            VariantSolver::new().solve_batch(records.iter().map(|it| it.variant().unwrap()));
        assert!(records.len() >= 2);
        for (record, outcome) in records.iter().zip(outcomes) {
            assert_eq!(
                Some(outcome.status().name()),
                record.field("status"),
                "{name}:{}",
                record.line()
            );
            let solution = outcome.solution().unwrap();
            assert_eq!(record.variant().unwrap().mistake(solution), None);
            assert_eq!(
                record.variant_solution(),
                (outcome.status() == Status::Unique).then_some(Ok(solution))
            );
        }
    }
}
