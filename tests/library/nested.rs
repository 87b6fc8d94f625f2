//! Nested chains, in ratings and in games.

use ninefold::{
    Candidates, Difficulty, Game, Grid, Language, Rater, Solver, Technique, Techniques,
};

use crate::rating::{known, triplet};
use crate::samples::{grids, shared_lines};

/// "AI Escargot", by Arto Inkala. Sudoku Explainer rates it 10.5/1.2/1.2.
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

fn escargot() -> Grid {
    ESCARGOT.parse().unwrap()
}

#[test]
fn a_rating_below_nested_chains_stays_as_it_is() {
    let (mut plain, mut nested) = (Rater::new(), Rater::new().nested());
    for (puzzle, _) in known() {
        assert_eq!(nested.rate(&puzzle), plain.rate(&puzzle));
    }
}

#[test]
fn a_nested_rating_depends_on_no_earlier_one_and_no_bound() {
    let (puzzle, mut rater) = (escargot(), Rater::new().nested());
    let rating = rater.rate(&puzzle).unwrap();
    assert_eq!(triplet(&rating), "10.5/1.2/1.2");
    assert_eq!(rating.hardest(), Some(Technique::NestedChain));
    let value = rating.value().unwrap();
    let below = Difficulty::from_tenths(value.tenths() - 1);
    assert_eq!(rater.rate_unique(&puzzle, Difficulty::MIN..=below), None);
    assert_eq!(rater.rate_unique(&puzzle, value..=value), Some(rating));
    assert_eq!(rater.rate(&Candidates::from(&puzzle)), Ok(rating));
}

#[test]
fn no_nesting_starts_without_a_unique_solution() {
    let mut rater = Rater::new().nested();
    assert_eq!(rater.rate_unique(&Grid::EMPTY, Difficulty::MIN..=Difficulty::MAX), None);
    for puzzle in grids(3, 12).iter().chain([&Grid::EMPTY]) {
        assert_eq!(Game::new(puzzle).nested().explain(), Game::new(puzzle).explain());
    }
}

#[test]
fn a_nested_game_ends_in_the_solution_by_true_steps() {
    let solution = *Solver::new().solve(&escargot()).solution().unwrap();
    let mut game = Game::new(&escargot()).nested();
    let steps = game.explain();
    assert_eq!(game.grid(), &solution);
    assert!(
        steps
            .iter()
            .flat_map(|it| it.eliminations())
            .all(|it| solution.get(it.cell) != Some(it.digit))
    );
    let nested: Vec<_> =
        steps.iter().filter(|it| it.technique() == Technique::NestedChain).collect();
    assert!(!nested.is_empty());
    for step in nested {
        assert!(step.value() >= Some(Difficulty::from_tenths(95)));
        let [english, chinese] = [Language::English, Language::Chinese].map(|it| step.proof(it));
        assert_eq!(english.len(), chinese.len());
        // Each inner chain that a line cites is spelt out, once.
        for line in &english {
            let Some((_, rest)) = line.split_once("inner chain ") else { continue };
            let name = rest.split([',', ')', ' ']).next().unwrap();
            let heading = format!("The inner chain {name} (");
            assert_eq!(english.iter().filter(|it| it.contains(&heading)).count(), 1, "{line}");
        }
    }
}

#[test]
fn nested_chains_follow_any_list_of_techniques() {
    let puzzle = known().find(|(_, rating)| rating.contains("x-wing")).unwrap().0;
    let mut game = Game::new(&puzzle).allowing("singles".parse().unwrap()).nested();
    game.explain();
    assert!(game.is_solved());
    // No chain places a single, so the game is stuck at the first.
    let mut game = Game::new(&puzzle).allowing(Techniques::EMPTY).nested();
    game.explain();
    assert!(!game.is_solved());
}

#[test]
fn all_hints_are_nested_only_if_there_is_no_other() {
    let mut game = Game::new(&escargot());
    assert_eq!(game.clone().nested().all_hints(), game.all_hints());
    game.explain();
    let game = game.nested();
    let all = game.all_hints();
    assert!(all.len() > 1 && all.is_sorted_by_key(|step| step.value()));
    assert_eq!(game.hint().as_ref(), all.first());
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_nested_ratings_are_matched() {
    let (lines, mut rater) = (shared_lines("rated/nested.txt"), Rater::new().nested());
    for line in &lines[..8] {
        let rating = rater.rate(&line[..81].parse::<Grid>().unwrap()).unwrap();
        assert_eq!(triplet(&rating), line[82..], "{line}");
    }
}
