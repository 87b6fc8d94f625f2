//! The words and pictures of steps.

use std::collections::BTreeSet;

use ninefold::{Candidate, Candidates, Game, House, Language, Rater, Step, Technique, Techniques};

use super::{candidate, random_puzzle};

/// The rows of `examples.tsv`: a technique, its puzzle and the hint quoted for it.
fn examples() -> Vec<(Technique, Game, String)> {
    let examples = include_str!("examples.tsv").lines().map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let technique: Technique = fields[0].parse().unwrap();
        let game = Game::new(&fields[1].parse().unwrap()).allowing(technique.into());
        (technique, game, fields[2].to_owned())
    });
    examples.collect()
}

#[test]
fn the_manual_lists_every_technique() {
    let rows = include_str!("../../../docs/techniques.md").lines();
    let cells = rows.filter_map(|row| row.split('|').nth(1));
    let names = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let listed: Techniques = names.map(|name| name.parse::<Technique>().unwrap()).collect();
    assert_eq!(listed, Techniques::ALL);
}

#[test]
fn other_common_names_are_accepted() {
    let names = "Y-Wing, locked candidates,simple_coloring".parse::<Techniques>().unwrap();
    assert_eq!(names.to_string(), "pointing,claiming,xy-wing,simple-colouring");
}

#[test]
fn a_chain_has_the_value_that_the_rater_gives_it() {
    let chains: Techniques =
        "x-cycle,y-cycle,forcing-x-chain,mixed-cycle,forcing-chain".parse().unwrap();
    let patterns = Techniques::ALL.iter().filter(|&it| it <= Technique::AlignedPairExclusion);
    let mut compared = 0;
    for puzzle in (0..100).map(random_puzzle) {
        let mut game = Game::new(&puzzle).allowing(patterns.clone().collect());
        game.explain();
        let first = Rater::new().rate(&game.candidates()).unwrap().diamond();
        if let Some(least) = game.allowing(chains).all_hints().iter().filter_map(Step::value).min()
        {
            assert_eq!(Some(least), first, "{puzzle}");
            compared += 1;
        }
    }
    assert!(compared > 0);
}

#[test]
fn every_technique_has_a_true_example() {
    let examples = examples();
    for (_, game, quoted) in &examples {
        let texts: Vec<_> =
            game.all_hints().iter().map(|step| step.text(Language::English)).collect();
        assert!(texts.contains(quoted), "{quoted} is not among {texts:#?}");
    }
    let shown: Techniques = examples.iter().map(|example| example.0).collect();
    assert_eq!(shown, Techniques::ALL.without(Technique::NestedChain));
}

#[test]
fn both_languages_name_every_cell_that_changes() {
    for step in examples().iter().flat_map(|example| example.1.all_hints()) {
        for language in [Language::English, Language::Chinese] {
            let text = step.text(language);
            for changed in step.placements().chain(step.eliminations()) {
                assert!(text.contains(&changed.cell.to_string()), "{text}");
            }
        }
        let chinese = step.text(Language::Chinese) + &step.proof(Language::Chinese).concat();
        let mut words = chinese.split(|c: char| !c.is_ascii_lowercase());
        assert!(words.all(|word| word.len() < 2), "{chinese}");
        let connectives = ["所以", "因此", "于是"].map(|word| chinese.matches(word).count());
        assert!(connectives == [1, 0, 0] && !chinese.contains("）（"), "{chinese}");
    }
}

#[test]
fn pictures_mark_what_the_step_holds() {
    for step in examples().iter().filter_map(|example| example.1.hint()) {
        let svg = step.diagram().svg("1 < 2 & 3", Language::English);
        let board = step.diagram().text(Language::English);
        let rows: String = board.lines().filter(|line| line.starts_with('r')).collect();
        let losers: BTreeSet<_> = step.eliminations().map(|it| it.cell).collect();
        assert_eq!(rows.matches('-').count(), losers.len(), "{board}");
        assert_eq!(rows.matches('<').count(), step.placements().count(), "{board}");
        // The key adds one of each kind in use.
        let drawn = |class| svg.matches(&format!("class=\"{class}")).count().saturating_sub(1);
        assert_eq!(drawn("elimination"), step.eliminations().count());
        assert_eq!(drawn("placement"), step.placements().count());
        assert_eq!(drawn("link strong") + drawn("link weak"), step.links().len());
        assert!(svg.contains("1 &lt; 2 &amp; 3"));
    }
}

/// What one branch of a proof has shown so far.
#[derive(Default)]
struct Known {
    on: Vec<Candidate>,
    off: Vec<Candidate>,
}

impl Known {
    /// Whether the English `claim` about `it` follows, for the reason that it gives.
    fn justifies(&self, claim: &str, it: Candidate, marks: &Candidates) -> bool {
        let is_gone = |other: Candidate| {
            other == it || !marks[other.cell].contains(other.digit) || self.off.contains(&other)
        };
        let house = House::all().find(|house| claim.contains(&house.to_string()));
        let by_pattern =
            ["Pointing", "Claiming", "pair", "X-Wing"].iter().any(|name| claim.contains(name));
        match (claim.contains('='), house) {
            (true, Some(house)) => {
                house.cells().iter().all(|cell| is_gone(Candidate::new(cell, it.digit)))
            }
            (true, None) => {
                marks[it.cell].iter().all(|digit| is_gone(Candidate::new(it.cell, digit)))
            }
            (false, _) => by_pattern || self.on.iter().any(|&on| clash(on, it)),
        }
    }
}

fn clash(a: Candidate, b: Candidate) -> bool {
    if a.digit == b.digit { a.cell.peers().contains(b.cell) } else { a.cell == b.cell }
}

/// Reads a proof as a player would, and checks each claim against the board.
pub fn check_proof(step: &Step, marks: &Candidates) {
    let proof = step.proof(Language::English);
    assert!(!proof.is_empty());
    let mut known = Known::default();
    for claim in proof.iter().flat_map(|line| line.split(" → ")) {
        let figures: Vec<_> =
            claim[claim.find('r').unwrap()..].chars().filter_map(|c| c.to_digit(10)).collect();
        let it = candidate(figures[0] as usize, figures[1] as usize, figures[2] as u8);
        if claim.contains("Assume") {
            known = Known::default();
        } else {
            assert!(known.justifies(claim, it, marks), "{claim} in {proof:#?} of {marks}");
        }
        if claim.contains('=') { known.on.push(it) } else { known.off.push(it) }
    }
}

#[test]
fn every_claim_of_a_chain_follows_from_those_before_it() {
    let is_chain = |&technique: &Technique| {
        technique >= Technique::XCycle && technique != Technique::AlignedTripleExclusion
    };
    let chains: Techniques = Techniques::ALL.iter().filter(is_chain).collect();
    let stuck = (0..40).map(|seed| {
        let mut game = Game::new(&random_puzzle(seed)).allowing(Techniques::CLASSIC);
        game.explain();
        game
    });
    let mut met = Techniques::EMPTY;
    for game in stuck.chain(
        examples()
            .into_iter()
            .map(|example| example.1)
            .filter(|game| game.hint().is_some_and(|step| is_chain(&step.technique()))),
    ) {
        let answer = super::solution(game.grid());
        for step in game.clone().allowing(chains).all_hints() {
            check_proof(&step, &game.candidates());
            super::soundness::check(&step, &answer);
            met = met.with(step.technique());
        }
    }
    assert_eq!(met, chains.without(Technique::NestedChain));
}
