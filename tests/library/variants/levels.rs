//! Levels, against the deductions as their definitions state them.

use std::collections::BTreeSet;

use ninefold::{Level, Reader, Rule, Rules, Status, Variant, VariantGenerator};

use super::reference::{KINDS, Kind, Reference, generator};

/// For each cell, a bit for each value that it may have.
type Notes = Vec<u32>;

struct Person {
    reference: Reference,
    houses: Vec<Vec<usize>>,
    size: usize,
}

impl Person {
    fn new((height, width): (usize, usize), rules: &Rules) -> Self {
        let (size, regions) = (height * width, rules.regions().map(String::into_bytes));
        let names = |cell: usize| {
            let (row, column) = (cell / size, cell % size);
            let is_in_window = [row, column].iter().all(|line| line % (height + 1) != 0);
            [
                Some((row, 0)),
                Some((column, 0)),
                Some(
                    regions
                        .as_ref()
                        .map_or((row / height, column / width), |it| (it[cell].into(), 0)),
                ),
                (rules.has(Rule::Diagonal) && row == column).then_some((0, 0)),
                (rules.has(Rule::Diagonal) && row + column + 1 == size).then_some((0, 0)),
                (rules.has(Rule::Windoku) && is_in_window)
                    .then_some((row / (height + 1), column / (height + 1))),
                rules.has(Rule::Disjoint).then_some((row % height, column % width)),
            ]
        };
        let house = |kind: usize, cell: usize| {
            let name = names(cell)[kind]?;
            Some(Vec::from_iter((0..size * size).filter(|&it| names(it)[kind] == Some(name))))
        };
        let houses =
            (0..7).flat_map(|kind| (0..size * size).filter_map(move |cell| house(kind, cell)));
        let houses = BTreeSet::from_iter(houses).into_iter().collect();
        Self { reference: Reference::new((height, width), rules), houses, size }
    }

    fn places(&self, notes: &Notes, house: &[usize], digits: u32) -> Vec<usize> {
        house.iter().copied().filter(|&cell| notes[cell] & digits != 0).collect()
    }

    fn singles(&self, notes: &mut Notes) {
        for cell in 0..notes.len() {
            let digit = Some(notes[cell]).filter(|it| it.count_ones() == 1).unwrap_or(0);
            self.reference.peers[cell].iter().for_each(|&peer| notes[peer] &= !digit);
        }
        for (house, value) in
            self.houses.iter().flat_map(|it| (1..=self.size).map(move |value| (it, value)))
        {
            match self.places(notes, house, 1 << value)[..] {
                [] => notes.fill(0),
                [only] => notes[only] = 1 << value,
                _ => {}
            }
        }
        for (sum, cells) in &self.reference.cages {
            let mut ways = vec![Vec::new()];
            for &cell in cells {
                let values = (1..=self.size).filter(|value| notes[cell] >> value & 1 == 1);
                let longer = |value| {
                    ways.iter()
                        .filter(move |it| !it.contains(&value))
                        .map(move |it| [it, &[value][..]].concat())
                };
                ways = values.flat_map(longer).collect();
            }
            ways.retain(|way| way.iter().sum::<usize>() == *sum);
            (0..cells.len())
                .for_each(|at| notes[cells[at]] = ways.iter().fold(0, |all, it| all | 1 << it[at]));
        }
    }

    fn locked_candidates_and_pairs(&self, notes: &mut Notes) {
        for (house, value) in
            self.houses.iter().flat_map(|it| (1..=self.size).map(move |value| (it, value)))
        {
            let places = self.places(notes, house, 1 << value);
            for other in
                self.houses.iter().filter(|other| places.iter().all(|it| other.contains(it)))
            {
                other
                    .iter()
                    .filter(|it| !places.contains(it))
                    .for_each(|&it| notes[it] &= !(1 << value));
            }
            for pair in (1..value).map(|lower| 1 << lower | 1 << value) {
                if let [one, other] = self.places(notes, house, pair)[..] {
                    (notes[one], notes[other]) = (notes[one] & pair, notes[other] & pair);
                }
                let others = self.places(notes, house, !pair);
                others
                    .iter()
                    .filter(|_| others.len() + 2 == self.size)
                    .for_each(|&it| notes[it] &= !pair);
            }
        }
    }

    fn trials(&self, notes: &mut Notes) {
        for (cell, value) in
            (0..notes.len()).flat_map(|cell| (1..=self.size).map(move |it| (cell, it)))
        {
            if notes[cell] >> value & 1 == 1 && notes[cell].count_ones() > 1 {
                let mut trial = notes.clone();
                trial[cell] = 1 << value;
                if self.settle(trial, &[Self::singles]).contains(&0) {
                    notes[cell] &= !(1 << value);
                    *notes = self.settle(notes.clone(), &[Self::singles]);
                }
            }
        }
    }

    fn settle(&self, mut notes: Notes, steps: &[fn(&Self, &mut Notes)]) -> Notes {
        loop {
            let before = notes.clone();
            steps.iter().for_each(|step| step(self, &mut notes));
            if notes == before {
                return notes;
            }
        }
    }

    fn finishes(&self, puzzle: &Variant, steps: &[fn(&Self, &mut Notes)]) -> bool {
        let notes = |&value: &u8| if value == 0 { (2 << self.size) - 2 } else { 1 << value };
        let notes = puzzle.givens().values().iter().map(notes).collect();
        self.settle(notes, steps).iter().all(|it| it.count_ones() == 1)
    }
}

fn made(generator: VariantGenerator, count: usize) -> impl Iterator<Item = Variant> {
    (0..).filter_map(move |attempt| Some(generator.attempt(attempt)?.0)).take(count)
}

#[test]
fn levels_are_as_defined_whatever_the_disguise() {
    let mut levels = BTreeSet::new();
    for kind in KINDS.into_iter().filter(|kind| kind.0.0 * kind.0.1 <= 9) {
        let bounded = [Level::Easy, Level::Medium].map(|level| generator(kind, 1).level(level));
        let bounded =
            bounded.into_iter().flat_map(|it| (0..2).filter_map(move |at| Some(it.attempt(at)?.0)));
        for puzzle in made(generator(kind, 1), 2).chain(bounded) {
            let (level, person) = (puzzle.level().unwrap(), Person::new(kind.0, puzzle.rules()));
            assert_eq!(
                person.finishes(&puzzle, &[Person::singles]),
                level == Level::Easy,
                "{puzzle:?}"
            );
            // The plain person knows no sums of houses.
            let is_medium =
                person.finishes(&puzzle, &[Person::singles, Person::locked_candidates_and_pairs]);
            assert!(
                is_medium == (level <= Level::Medium) || !is_medium && kind.2.contains("killer"),
                "{puzzle:?}"
            );
            assert!(
                level < Level::Extreme
                    || !person.finishes(&puzzle, &[Person::singles, Person::trials])
            );
            assert!(
                (0..3).all(|index| puzzle.disguised(2, index).level() == Ok(level)),
                "{puzzle:?}"
            );
            levels.insert(level);
        }
    }
    assert_eq!(levels.len(), 5);
}

#[test]
fn the_generator_keeps_to_each_level() {
    let kinds: [Kind; 3] =
        [((3, 3), &[Rule::Diagonal], ""), ((3, 3), &[], "jigsaw"), ((2, 3), &[], "killer")];
    for (kind, level) in
        kinds.into_iter().flat_map(|kind| Level::ALL[..4].iter().map(move |it| (kind, *it)))
    {
        for puzzle in made(generator(kind, 2).level(level), 1) {
            let solutions =
                Reference::new(kind.0, puzzle.rules()).solutions(puzzle.givens().values(), 2);
            assert_eq!((puzzle.level(), solutions.len()), (Ok(level), 1));
        }
    }
}

#[test]
fn only_a_unique_puzzle_has_a_level() {
    let empty = Variant::new(".".repeat(16).parse().unwrap(), Rules::new(4).unwrap()).unwrap();
    assert_eq!(empty.level().unwrap_err().status, Status::Multiple);
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_puzzles_spread_over_the_lower_levels() {
    for name in ["diagonal", "windoku", "jigsaw", "killer"] {
        let path = format!("{}/../shared/data/variants/{name}.csv", env!("CARGO_MANIFEST_DIR"));
        let (mut counts, mut all) = ([0; 5], 0);
        for record in Reader::open(path).unwrap().step_by(5) {
            if let Some(Ok(level)) = record.unwrap().variant().map(Variant::level) {
                (counts[level as usize], all) = (counts[level as usize] + 1, all + 1);
            }
        }
        assert!(counts[..3].iter().all(|&count| count > 0), "{name}: {counts:?}");
        assert!(4 * (counts[3] + counts[4]) < all, "{name}: {counts:?}");
    }
}
