//! How each rule is drawn. What cannot be drawn clearly is listed by its cells instead.

use std::collections::BTreeSet;
use std::str::Chars;

use percent_encoding::percent_decode_str;

use super::appearance::{Appearance, MarkShape, PLAIN};
use super::canvas::Ink;
use super::line_style::LineStyle;
use super::listing::spelled_out;
use super::marks::{BadgeKind, End, LineMark, Marks};
use super::pair_rule::{PairRule, Simple, is_directed};
use super::text::on_one_line;
use super::topic::{PairScope, Statement, Topic};
use crate::variant::{Board, Constraint, Layer, Rule, Rules, Type, Variant};

/// The topic of a constraint, and whether it has been drawn.
type Shown = (Topic, bool);

/// The names of sets of equal cells. None looks like a digit.
const LETTERS: &str = "abcdefghjkmnpqrstuvwxyz";

/// Puts the marks of one puzzle on its board, a constraint at a time.
struct Placer<'a> {
    rules: &'a Rules,
    givens: &'a Board,
    /// With the cages among them.
    constraints: &'a [Constraint],
    marks: Marks,
    /// The letters that are left, and the cells that have one.
    letters: Chars<'static>,
    lettered: Vec<usize>,
}

impl Marks {
    pub fn of(puzzle: &Variant) -> Self {
        let (rules, givens) = (puzzle.rules(), puzzle.givens());
        let cage = |(sum, cells): (u32, &[u16])| {
            let cells = cells.iter().map(|&cell| cell.into()).collect();
            Constraint::new(Type::Cage, cells, vec![sum as i32])
        };
        let mut constraints = Vec::from_iter(rules.each_cage().map(cage));
        constraints.extend_from_slice(rules.each_constraint());
        // A sum can move to another corner, so it gives way to the marks that cannot.
        constraints.sort_by_key(|it| matches!(it.kind, Type::Cage | Type::Sum));
        let (marks, letters, lettered) = (Self::none(rules.size()), LETTERS.chars(), Vec::new());
        let mut placer =
            Placer { rules, givens, constraints: &constraints, marks, letters, lettered };
        rules.named().for_each(|rule| placer.add_rule(rule));
        let undotted = placer.undotted_tables();
        for constraint in &constraints {
            let shown = match constraint.kind {
                Type::Pair if undotted.contains(&&constraint.numbers) => {
                    (pairs(PairScope::Undotted, constraint), true)
                }
                _ => placer.draw(constraint),
            };
            placer.state(shown, constraint);
        }
        placer.finish()
    }
}

impl<'a> Placer<'a> {
    fn draw(&mut self, constraint: &Constraint) -> Shown {
        use MarkShape::*;
        let (kind, cells, number) = (constraint.kind, &constraint.cells[..], constraint.number());
        let topic = match kind {
            Type::Whisper | Type::Lockout | Type::Modular => Topic::Of(kind, number),
            Type::Sandwich => Topic::Of(kind, self.marks.size as i32),
            _ => Topic::Of(kind, 0),
        };
        let is_drawn = match Appearance::of(kind).shape {
            Line(pattern, ends) => self.line(&topic, constraint, pattern, ends),
            PillArrow => self.pill_arrow(cells, number as usize),
            Dot(ink) => self.marks.add_between(cells, BadgeKind::Dot(ink), ""),
            NameBetween => self.marks.add_between(cells, BadgeKind::Bare, kind.name()),
            Chevron => {
                self.marks.add_between(cells, BadgeKind::Chevron(self.marks.centre(cells[1])), "")
            }
            Nothing => true,
            Diagonal => {
                self.marks.diagonals.push(cells.to_vec());
                true
            }
            CornerCircle => {
                let corner = self.marks.centre(cells[0]).moved(0.5, 0.5);
                self.marks.add_badge([(corner, BadgeKind::Ring)], &self.digits(constraint, 2))
            }
            NumberOutside => self.clue(constraint),
            Cage => self.cage(cells, true, Some(number).filter(|&it| it != 0)),
            Choice => return self.choice(constraint),
            ExtraRegion => return self.extra_region(cells),
            Sum => return self.sum(constraint),
            Letters => return self.same_values(constraint),
            Table => return self.table(constraint),
        };
        (topic, is_drawn)
    }

    fn add_rule(&mut self, rule: Rule) {
        let rules = self.rules;
        let members =
            |layer| (0..rules.size().pow(2)).filter(move |&it| rules.house(layer, it).is_some());
        match rule {
            Rule::Diagonal => {
                let layers = [Layer::Diagonal, Layer::AntiDiagonal];
                self.marks.diagonals.extend(layers.map(|layer| members(layer).collect()));
            }
            Rule::Windoku => self.marks.shaded.extend(members(Layer::Windows)),
            Rule::Disjoint | Rule::AntiKnight | Rule::AntiKing => {}
        }
        self.statement(Topic::Named(rule));
    }

    /// Draws a line in the `usual` pattern, unless that already means something else.
    fn line(
        &mut self,
        topic: &Topic,
        constraint: &Constraint,
        usual: LineStyle,
        ends: [End; 2],
    ) -> bool {
        let lines = &self.marks.lines;
        let is_free = |&pattern: &LineStyle| {
            !lines
                .iter()
                .any(|it| it.pattern == pattern && (it.ends == ends || !pattern.is_narrow()))
        };
        let free = [usual].into_iter().chain(LineStyle::DISTINCT).find(is_free);
        let stated = self.marks.statements.iter().find(|it| it.topic == *topic);
        let Some(pattern) = stated.and_then(|it| it.pattern).or(free) else { return false };

        let cells = &constraint.cells;
        let binds_steps = matches!(constraint.kind, Type::Thermo | Type::Whisper | Type::Pair);
        let pieces = match constraint.kind {
            Type::Renban | Type::PairX => self.branches(cells),
            _ if binds_steps || BTreeSet::from_iter(cells).len() == cells.len() => {
                vec![cells.clone()]
            }
            _ => return false,
        };
        let pieces = pieces.into_iter().map(|cells| LineMark { cells, pattern, ends }).collect();
        let is_drawn = self.marks.add_line(pieces, binds_steps);
        if is_drawn {
            self.statement(topic.clone()).pattern = Some(pattern);
        }
        is_drawn
    }

    /// The pieces of a line whose order means nothing, so that it may fork.
    fn branches(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        let mut pieces = vec![vec![cells[0]]];
        for (at, &cell) in cells.iter().enumerate().skip(1) {
            let fork = cells[..at].iter().rfind(|&&it| self.marks.touch(it, cell));
            match (fork, pieces.last_mut()) {
                (Some(&fork), Some(piece)) if fork == cells[at - 1] => piece.push(cell),
                _ => pieces.push(vec![*fork.unwrap_or(&cells[0]), cell]),
            }
        }
        pieces
    }

    fn pill_arrow(&mut self, cells: &[usize], figures: usize) -> bool {
        let ((pill, shaft), marks) = (cells.split_at(figures), &self.marks);
        let span = [pill[0], pill[figures - 1]];
        let is_straight =
            marks.centre(span[0]).distance(marks.centre(span[1])) == (figures - 1) as f32;
        let fits =
            is_straight && marks.is_area(pill) && BTreeSet::from_iter(cells).len() == cells.len();
        let start = pill
            .iter()
            .min_by_key(|&&it| (!marks.touch(it, shaft[0]), !marks.are_neighbours(it, shaft[0])));
        let cells = start.into_iter().chain(shaft).copied().collect();
        let line = LineMark { cells, pattern: LineStyle::Fine, ends: [End::Pill(span), End::Head] };
        fits && self.marks.add_line(vec![line], false)
    }

    /// A number outside the board. One that does not count from its own end may stand at the other.
    fn clue(&mut self, constraint: &Constraint) -> bool {
        let mut cells = constraint.cells.clone();
        if constraint.kind == Type::LittleKiller && constraint.start(self.marks.size) != cells[0] {
            cells.reverse();
        }
        let (&[first, second, ..], &[.., last_but_one, last]) = (&cells[..], &cells[..]) else {
            return false;
        };
        let place = |[end, next]: [usize; 2]| {
            let (end, next) = (self.marks.centre(end), self.marks.centre(next));
            let shape = match constraint.kind {
                Type::LittleKiller => BadgeKind::Pointer(end),
                Type::XSum => BadgeKind::Ring,
                Type::Skyscraper => BadgeKind::Square,
                _ => BadgeKind::Bare,
            };
            (end.between(next, -1.0), shape)
        };
        let places = [[first, second], [last, last_but_one]].map(place);
        let choices = if matches!(constraint.kind, Type::XSum | Type::Skyscraper) { 1 } else { 2 };
        self.marks.add_badge(places.into_iter().take(choices), &constraint.number().to_string())
    }

    fn cage(&mut self, cells: &[usize], is_dashed: bool, sum: Option<i32>) -> bool {
        // A sum is clearest in a cell that no other cage has.
        let cages = self.constraints.iter().filter(|it| matches!(it.kind, Type::Cage | Type::Sum));
        let is_shared = |cell| cages.clone().filter(|it| it.cells.contains(&cell)).count() > 1;
        let mut corners = cells.to_vec();
        corners.sort_by_cached_key(|&cell| (is_shared(cell), cell));
        let sum = sum.map(|it| it.to_string()).unwrap_or_default();
        self.marks.add_cage(cells, is_dashed, &sum, &corners)
    }

    fn sum(&mut self, constraint: &Constraint) -> Shown {
        let (cells, total) = (&constraint.cells, constraint.number());
        if constraint.numbers[1..].iter().any(|&weight| weight != 1) {
            (Topic::Equation, false)
        } else if self.marks.add_between(cells, BadgeKind::Square, &total.to_string()) {
            (Topic::Total, true)
        } else if self.cage(cells, false, Some(total)) {
            (Topic::Of(Type::Sum, 0), true)
        } else {
            (Topic::Equation, false)
        }
    }

    fn choice(&mut self, constraint: &Constraint) -> Shown {
        let (cell, size) = (constraint.cells[0], self.marks.size as i32);
        let has_each_other =
            |first| constraint.numbers.iter().copied().eq((first..=size).step_by(2));
        let (topic, shape, text) = if has_each_other(2) {
            (Topic::Even, BadgeKind::Even, String::new())
        } else if has_each_other(1) {
            (Topic::Odd, BadgeKind::Odd, String::new())
        } else {
            (Topic::Of(Type::Given, 0), BadgeKind::Note, self.digits(constraint, 3))
        };
        let has_room =
            text.is_empty() || self.givens.values()[cell] == 0 && text.lines().count() <= 3;
        (topic, has_room && self.marks.add_badge([(self.marks.centre(cell), shape)], &text))
    }

    fn extra_region(&mut self, cells: &[usize]) -> Shown {
        if self.count(Type::AllDifferent) == 1 && self.marks.shaded.is_empty() {
            self.marks.shaded.extend(cells);
            (Topic::GreyCells, true)
        } else if self.marks.add_shade(cells) {
            (Topic::Of(Type::AllDifferent, 0), true)
        } else {
            (Topic::Group, self.cage(cells, true, None))
        }
    }

    fn same_values(&mut self, constraint: &Constraint) -> Shown {
        let (topic, cells) = (Topic::Of(Type::SameValues, 0), &constraint.cells);
        if cells.len() != constraint.number() as usize {
            return (Topic::SameSets, false);
        }
        if self.lettered.contains(&cells[0]) {
            return (topic, true);
        }
        let Some(letter) = self.letters.next() else { return (topic, false) };
        let cells = self.equal_cells(cells[0]);
        let before = self.marks.badges.len();
        let is_drawn = cells.iter().all(|&cell| {
            let (centre, corners) =
                (self.marks.centre(cell), [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
            let places = corners.map(|(x, y)| (centre.moved(0.31 * x, 0.29 * y), BadgeKind::Note));
            self.marks.add_badge(places, &letter.to_string())
        });
        if !is_drawn {
            self.marks.badges.truncate(before);
            return (topic, false);
        }
        if self.count(Type::AllDifferent) == 0 && !self.rules.has(Rule::Windoku) {
            self.marks.shaded.extend(&cells);
        }
        self.lettered.extend(cells);
        (topic, true)
    }

    /// All the cells that are cloned from one, however indirectly.
    fn equal_cells(&self, cell: usize) -> BTreeSet<usize> {
        let is_clone = |it: &&Constraint| {
            it.kind == Type::SameValues && it.cells.len() == it.number() as usize
        };
        let (mut cells, mut count) = (BTreeSet::from([cell]), 0);
        while std::mem::replace(&mut count, cells.len()) < cells.len() {
            for clone in self.constraints.iter().filter(is_clone) {
                if clone.cells.iter().any(|cell| cells.contains(cell)) {
                    cells.extend(&clone.cells);
                }
            }
        }
        cells
    }

    fn table(&mut self, constraint: &Constraint) -> Shown {
        if let Some((topic, ink, number)) = self.numbered_dot(constraint) {
            let text = number.to_string();
            return (topic, self.marks.add_between(&constraint.cells, BadgeKind::Dot(ink), &text));
        }
        let (scope, ends) = match constraint.kind {
            Type::PairX => (PairScope::WholeLine, PLAIN),
            _ if is_directed(constraint) => (PairScope::StepsFromBulb, [End::Bulb, End::Plain]),
            _ => (PairScope::Steps, PLAIN),
        };
        let topic = pairs(scope, constraint);
        let is_drawn = self.line(&topic, constraint, LineStyle::Cored, ends);
        (topic, is_drawn)
    }

    /// The dot that a table is drawn as, if it gives two neighbours a difference or a ratio.
    fn numbered_dot(&self, table: &Constraint) -> Option<(Topic, Ink, i32)> {
        let is_pair =
            matches!(table.cells[..], [one, other] if self.marks.are_neighbours(one, other));
        match is_pair.then(|| PairRule::of(table))? {
            PairRule::Is(Simple::Difference(by)) => Some((Topic::Difference, Ink::WHITE, by)),
            PairRule::Is(Simple::Ratio(by)) => Some((Topic::Ratio, Ink::BLACK, by)),
            _ => None,
        }
    }

    /// The tables that bind exactly the neighbours without a dot, and so need no marks.
    fn undotted_tables(&self) -> Vec<&'a Vec<i32>> {
        let steps =
            |it: &'a Constraint| it.cells.array_windows().map(|&[a, b]| [a.min(b), a.max(b)]);
        let tables = self.constraints.iter().filter(|it| it.kind == Type::Pair && !is_directed(it));
        let mut keys = Vec::from_iter(BTreeSet::from_iter(tables.clone().map(|it| &it.numbers)));
        let (size, marks) = (self.marks.size, &self.marks);
        let is_dot = |it: &&Constraint| match it.kind {
            Type::Pair | Type::PairX => self.numbered_dot(it).is_some(),
            kind => matches!(kind, Type::WhiteDot | Type::BlackDot),
        };
        keys.retain(|&key| {
            let dotted =
                BTreeSet::from_iter(self.constraints.iter().filter(is_dot).flat_map(steps));
            let all = (0..size * size).flat_map(|cell| [[cell, cell + 1], [cell, cell + size]]);
            let all = all.filter(|&[a, b]| b < size * size && marks.are_neighbours(a, b));
            let bound =
                BTreeSet::from_iter(tables.clone().filter(|it| it.numbers == *key).flat_map(steps));
            all.filter(|it| !dotted.contains(it)).eq(bound)
        });
        keys
    }

    fn count(&self, kind: Type) -> usize {
        self.constraints.iter().filter(|it| it.kind == kind).count()
    }

    /// The numbers of a constraint as digits, with so many on a line.
    fn digits(&self, constraint: &Constraint, across: usize) -> String {
        let is_wide = self.givens.symbols().are_numbers() && self.marks.size > 9;
        let symbol = |&digit: &i32| self.givens.symbol(digit as u8, b'.').to_string();
        let line = |digits: &[i32]| {
            Vec::from_iter(digits.iter().map(symbol)).join(if is_wide { " " } else { "" })
        };
        Vec::from_iter(constraint.numbers.chunks(if is_wide { 2 } else { across }).map(line))
            .join("\n")
    }

    fn statement(&mut self, topic: Topic) -> &mut Statement {
        let statements = &mut self.marks.statements;
        let at = statements.binary_search_by(|it| it.topic.cmp(&topic)).unwrap_or_else(|at| {
            statements.insert(at, Statement::new(topic));
            at
        });
        &mut statements[at]
    }

    fn state(&mut self, (topic, is_drawn): Shown, constraint: &Constraint) {
        let size = self.marks.size;
        let statement = self.statement(topic);
        // A good example has about four cells, in few rows.
        let rows =
            |it: &Constraint| BTreeSet::from_iter(it.cells.iter().map(|cell| cell / size)).len();
        let unfitness = |it: &Constraint| it.cells.len().abs_diff(4) + rows(it);
        let is_better = |it: &Constraint| is_drawn && unfitness(constraint) < unfitness(it);
        if statement.instance.as_ref().is_none_or(is_better) {
            statement.instance = Some(constraint.clone());
        }
        if !is_drawn {
            statement.undrawn.push(spelled_out(constraint, size));
            self.statement(Topic::CellNames);
        }
    }

    /// Adds what is said of the board as a whole.
    fn finish(mut self) -> Marks {
        let (rules, size) = (self.rules, self.marks.size);
        let has_regions = rules.has_regions() && !rules.is_classic();
        for region in (0..size).filter(|_| has_regions) {
            let cells =
                Vec::from_iter((0..size * size).filter(|&it| rules.region(it) == Some(region)));
            if !self.marks.is_area(&cells) {
                let pieces = Constraint::new(Type::AllDifferent, cells, Vec::new());
                self.state((Topic::Group, false), &pieces);
            }
        }
        if has_regions {
            self.statement(Topic::Regions(size));
        } else if !rules.has_boxes() {
            self.statement(Topic::Latin(size));
        } else if !self.marks.statements.is_empty() {
            self.statement(Topic::Boxes(size));
        }
        let symbols =
            Vec::from_iter((1..=size as u8).map(|it| self.givens.symbol(it, b'.').to_string()));
        let are_numbers =
            symbols.iter().zip(1..).all(|(symbol, digit)| symbol.parse() == Ok(digit));
        if !are_numbers && !self.marks.statements.is_empty() {
            self.statement(Topic::Symbols(symbols.join(" ")));
        }
        self.marks
    }
}

fn pairs(scope: PairScope, table: &Constraint) -> Topic {
    let label = on_one_line(&percent_decode_str(&table.label).decode_utf8_lossy());
    Topic::Pairs(scope, PairRule::of(table), label)
}
