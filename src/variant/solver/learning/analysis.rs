//! From a dead end to a short clause that rules it out.

use super::store::ClauseStore;
use super::trail::{Antecedent, Literal, Trail};

/// How far back it looks whether a literal follows from the others.
const DEEPEST: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Coverage {
    #[default]
    Unseen,
    /// It is in the clause, or follows from those that are.
    Covered,
    Uncovered,
}

#[derive(Default)]
pub struct Learned {
    /// Its literals are false, and the latest comes first.
    pub clause: Vec<Literal>,
    /// The clauses that it was drawn from.
    pub used: Vec<u32>,
}

#[derive(Default)]
pub struct Analysis {
    learned: Learned,
    /// For each variable, and the variables that have one.
    marks: Vec<Coverage>,
    marked: Vec<usize>,
    /// For each level, whether the clause has a literal of it.
    has_level: Vec<bool>,
}

impl Analysis {
    pub fn add_variable(&mut self) {
        self.marks.push(Coverage::Unseen);
    }

    /// What is learned from a `broken` clause. It shows `blame` each literal that had a part in the
    /// dead end.
    pub fn run(
        &mut self,
        broken: &[Literal],
        trail: &Trail,
        store: &ClauseStore,
        blame: impl FnMut(Literal),
    ) -> &Learned {
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Coverage::Unseen);
        let (last, mut places) = self.resolve(broken, trail, store, blame);
        places.retain(|&it| !self.follows(trail.literals[it as usize], trail, store, 0));
        places.sort_unstable();
        self.learned.clause.clear();
        self.learned.clause.push(!last);
        let level = |place: &u32| trail.assignment(trail.literals[*place as usize]).level;
        for places in places.chunk_by(|one, other| level(one) == level(other)).rev() {
            let fewest = self.shrink(places, level(&places[0]), trail, store);
            self.learned.clause.extend(fewest.iter().map(|&it| !trail.literals[it as usize]));
        }
        &self.learned
    }

    /// Replaces the literals of the last level by their premises, until one is left. It returns
    /// that one, and the places of those of earlier levels.
    fn resolve<'a>(
        &mut self,
        mut premises: &'a [Literal],
        trail: &'a Trail,
        store: &'a ClauseStore,
        mut blame: impl FnMut(Literal),
    ) -> (Literal, Vec<u32>) {
        self.learned.used.clear();
        self.has_level.clear();
        self.has_level.resize(trail.level() as usize, false);
        let (mut earlier, mut open, mut place) = (Vec::with_capacity(64), 0, trail.literals.len());
        loop {
            for &premise in premises {
                let assignment = trail.assignment(premise);
                if assignment.level == 0 || self.marks[premise.variable()] == Coverage::Covered {
                    continue;
                }
                self.mark(premise, Coverage::Covered);
                blame(premise);
                if assignment.level == trail.level() {
                    open += 1;
                } else {
                    self.has_level[assignment.level as usize] = true;
                    earlier.push(assignment.place);
                }
            }
            let is_marked = |it: &Literal| self.marks[it.variable()] == Coverage::Covered;
            place = trail.literals[..place].iter().rposition(is_marked).unwrap_or(0);
            let (latest, reason) =
                (trail.literals[place], &trail.assignment(trail.literals[place]).reason);
            open -= 1;
            match store.premises(reason) {
                Some(next) if open > 0 => premises = next,
                _ => return (latest, earlier),
            }
            if let &Antecedent::Clause(clause) = reason {
                self.learned.used.push(clause);
            }
        }
    }

    /// The fewest places of one `level` that can stand for these, on the way back to its guess.
    fn shrink(
        &mut self,
        places: &[u32],
        level: u32,
        trail: &Trail,
        store: &ClauseStore,
    ) -> Vec<u32> {
        let (mut fewest, mut ahead, mut kept) = (places.to_vec(), places.to_vec(), Vec::new());
        while let Some(place) = ahead.pop().filter(|_| !ahead.is_empty()) {
            let is_here = |&premise: &Literal| trail.assignment(premise).level == level;
            let premises = store.premises(&trail.assignment(trail.literals[place as usize]).reason);
            let mut is_free = |it: &Literal| is_here(it) || self.is_covered(*it, trail, store, 0);
            let Some(premises) = premises.filter(|it| it.iter().all(&mut is_free)) else {
                kept.push(place);
                continue;
            };
            for place in
                premises.iter().filter(|it| is_here(it)).map(|&it| trail.assignment(it).place)
            {
                if let Err(gap) = ahead.binary_search(&place) {
                    ahead.insert(gap, place);
                }
            }
            if ahead.len() + kept.len() < fewest.len() {
                fewest.clear();
                fewest.extend(kept.iter().chain(&ahead));
            }
        }
        fewest
    }

    /// Whether the premises of a literal are all covered.
    fn follows(
        &mut self,
        literal: Literal,
        trail: &Trail,
        store: &ClauseStore,
        depth: usize,
    ) -> bool {
        let premises =
            store.premises(&trail.assignment(literal).reason).filter(|_| depth < DEEPEST);
        premises.is_some_and(|all| all.iter().all(|&it| self.is_covered(it, trail, store, depth)))
    }

    fn is_covered(
        &mut self,
        literal: Literal,
        trail: &Trail,
        store: &ClauseStore,
        depth: usize,
    ) -> bool {
        let level = trail.assignment(literal).level as usize;
        match self.marks[literal.variable()] {
            Coverage::Unseen if level == 0 || !self.has_level[level] => level == 0,
            Coverage::Unseen => {
                let follows = self.follows(literal, trail, store, depth + 1);
                self.mark(literal, if follows { Coverage::Covered } else { Coverage::Uncovered });
                follows
            }
            mark => mark == Coverage::Covered,
        }
    }

    fn mark(&mut self, literal: Literal, mark: Coverage) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }
}
