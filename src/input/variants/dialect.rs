//! How an input writes its variants, and reading one.

use std::borrow::Cow;

use super::line::written_alone;
use super::options::VariantOptions;
use super::poll::Poll;
use super::written::{Written, parse_rules};
use crate::grid::AnyPuzzle;
use crate::input::boards::account::Account;
use crate::input::boards::rules::Rule;
use crate::input::boards::sighting::MaybeBoard;
use crate::input::error::PATIENCE;
use crate::input::fault::Flaw;
use crate::input::formats::single::read_board;
use crate::input::records::VariantRecord;
use crate::input::text::names::Role;
use crate::input::text::unicode::normalize;
use crate::input::{Fault, Records, Solution};
use crate::rows::Variety;
use crate::variant::{Board, Cells, Defect, Rules, Symbols, Variant, side_of};

#[derive(Clone)]
pub struct Dialect {
    pub(in crate::input) stated: VariantOptions,
    pub(in crate::input) size: usize,
    /// For a record that does not show its own.
    pub(super) symbols: Option<Symbols>,
}

impl Dialect {
    /// That of an input of 9x9 puzzles, unless the options say otherwise.
    pub fn classic(stated: &VariantOptions) -> Self {
        Self::of_size(None, stated)
    }

    /// That of an input in which no 9x9 puzzle was seen.
    pub fn polled(poll: &Poll, stated: &VariantOptions) -> Self {
        let dialect = Self::of_size(poll.size(), stated);
        Self { symbols: poll.symbols(dialect.size), ..dialect }
    }

    pub(in crate::input) fn of_size(seen: Option<usize>, stated: &VariantOptions) -> Self {
        Self {
            stated: stated.clone(),
            size: stated.stated_size().or(seen).unwrap_or(9),
            symbols: None,
        }
    }

    /// Whether its boards are none that the classic readers take.
    pub fn is_foreign(&self) -> bool {
        self.size != 9 || !self.stated.symbols.is_none_or(Symbols::are_classic)
    }

    /// What its puzzles may have beyond classic ones, if the records have these `places`.
    pub fn variety(&self, places: Variety) -> Variety {
        let own = if self.stated.rules.has_classic { Variety::default() } else { places };
        own.or(Variety {
            size: self.is_foreign().then_some(self.size),
            boxes: self.stated.boxes.is_some_and(|it| (it.rows, it.columns) != (3, 3)),
            rules: !self.stated.rules.rules.is_empty(),
            regions: self.stated.regions.is_some(),
            cages: false,
        })
    }

    /// That of puzzles that stand alone, of which these are the first, each with its regions.
    pub fn of_puzzles<'a>(
        first: impl Iterator<Item = [Cow<'a, str>; 2]>,
        stated: &VariantOptions,
    ) -> Self {
        let mut poll = Poll::new(stated);
        for [text, regions] in first.take(PATIENCE).filter(|[text, _]| !text.is_empty()) {
            if read_board(text.as_bytes()).is_ok() {
                return Self::classic(stated);
            }
            let own = written_alone(&text);
            poll.add(&[&own.puzzle, &own.regions, &regions]);
            if poll.is_settled() {
                break;
            }
        }
        Self::polled(&poll, stated)
    }

    /// The symbols that are stated, or that its first puzzles showed.
    pub fn symbols(&self) -> Option<Symbols> {
        self.stated.symbols.or(self.symbols)
    }

    /// Adds a record that stands alone, as a row of the caller's own table does.
    pub fn push(&self, line: u64, row: Written, records: &mut Records) {
        let (puzzle, solution) =
            (normalize(row.puzzle.as_bytes()), normalize(row.solution.as_bytes()));
        let mut account = Account::new(Err(Flaw::Missing));
        if !self.is_foreign() {
            (account.puzzle, account.label) =
                (read_board(puzzle.as_bytes()), Some(read_board(solution.as_bytes())));
        }
        let mut written = Written { solution, ..written_alone(&puzzle) };
        for (name, text) in [("rules", row.rules), ("regions", row.regions), ("cages", row.cages)] {
            if !written.add(name.into(), text.clone()) && !text.is_empty() {
                account.add_rule(Some(Rule { name, is_certain: true }));
            }
        }
        self.apply(&written, &mut account);
        if account.variant.is_some() || account.names_a_rule() {
            return account.file(line, &[], records);
        }
        let solution = account.label.map_or(Solution::Absent, |it| it.map_err(Fault).into());
        records.push_as_it_is(line, account.puzzle.map_err(Fault), solution, &[]);
    }

    /// Makes an account that of the variant which is `written`, unless that is a classic puzzle.
    /// Its 9x9 boards are those that the account has already.
    pub(in crate::input) fn apply(&self, written: &Written, account: &mut Account) {
        let size = self.size_of(written);
        let read = match size != 9 || self.is_foreign() {
            true => self.read_foreign(written, size, account).map(Some),
            false => self.read_classic(written, account),
        };
        match read {
            Ok(None) => {}
            Ok(Some(record)) => account.set_variant(record),
            Err(flaw) => account.puzzle = Err(flaw),
        }
    }

    /// A record with regions has their size, if its puzzle agrees.
    fn size_of(&self, written: &Written) -> usize {
        let cells = |text| Cells::of(text, |_| true).len();
        let is_free = !written.regions.is_empty() && self.stated.stated_size().is_none();
        let own = is_free.then(|| side_of(cells(&written.regions))).flatten();
        own.filter(|&it| it == self.size || it * it == cells(&written.puzzle)).unwrap_or(self.size)
    }

    fn read_classic(
        &self,
        written: &Written,
        account: &mut Account,
    ) -> Result<Option<VariantRecord>, Flaw> {
        let board = |read: MaybeBoard| match read? {
            AnyPuzzle::Givens(grid) => Ok(Board::from(&grid)),
            AnyPuzzle::Marks(_) => Err(Flaw::MarksWithRules),
        };
        account.puzzle?;
        let rules = self.rules(written, 9, account)?;
        if rules.is_classic() {
            return Ok(None);
        }
        let label = account.label.filter(|label| *label != Err(Flaw::Missing));
        let solution = label.map(|label| board(label).map_err(Fault));
        Ok(Some(VariantRecord { puzzle: Variant::new(board(account.puzzle)?, rules)?, solution }))
    }

    fn read_foreign(
        &self,
        written: &Written,
        size: usize,
        account: &mut Account,
    ) -> Result<VariantRecord, Flaw> {
        account.forget_boards();
        let cells = |text| Cells::of(text, |count| count == size * size);
        let (puzzle, solution) = (cells(&written.puzzle), cells(&written.solution));
        if puzzle.len() != size * size {
            return Err(wrong_length(&written.puzzle, puzzle.len(), size));
        }
        let is_whole = solution.len() == puzzle.len();
        let of_solution = || Symbols::of(&solution.0, size).ok().flatten().filter(|_| is_whole);
        let symbols = match self.stated.symbols {
            Some(stated) => Some(stated),
            None if puzzle.is_blank() => {
                of_solution().or(self.symbols).or(Some(Symbols::default()))
            }
            None => Symbols::of(&puzzle.0, size)?.or_else(of_solution).or(self.symbols),
        };
        if symbols.is_none() {
            let cause = "no 0 and no highest digit shows the symbols, so they are taken to start \
                at 1; --symbols names them";
            account.warn(cause.into());
        }
        let givens = Board::read(&puzzle, size, Some(symbols.unwrap_or_default()))?;
        let mut solution = (solution.len() > 0).then(|| givens.read_like(&solution));
        for (name, text) in &written.others {
            let other = givens.read_like(&cells(text));
            let is_label = other.as_ref().map_or(name.is_empty(), Board::is_full)
                || Role::of(name).is_solution();
            match (other, &solution) {
                (Err(_), _) if !name.is_empty() => {}
                (other, None) if is_label => solution = Some(other),
                (Ok(other), Some(Ok(label))) if other == *label => {}
                (Ok(_), _) if name.is_empty() => return Err(Flaw::Crowded),
                (Ok(_), _) if is_label => account.warn_of_solution(name),
                (Ok(other), _) if !other.extends(&givens) && !givens.extends(&other) => {
                    account.warn_of_puzzle(name);
                }
                _ => {}
            }
        }
        if givens.is_full()
            && matches!(&solution, Some(Ok(label)) if 4 * label.clue_count() < 3 * size * size)
        {
            return Err(Flaw::Swapped);
        }
        let puzzle = Variant::new(givens, self.rules(written, size, account)?)?;
        Ok(VariantRecord { puzzle, solution: solution.map(|it| it.map_err(|it| Fault(it.into()))) })
    }

    fn rules(&self, written: &Written, size: usize, account: &mut Account) -> Result<Rules, Flaw> {
        let is_heeded = !self.stated.rules.has_classic;
        let [named, regions, cages] = [&written.rules, &written.regions, &written.cages]
            .map(|text| if is_heeded { &text[..] } else { "" });
        let mut rules = self.stated.rules_for(size, regions)?;
        if written.has_prose && is_heeded {
            account
                .warn("\"rules\" holds text that is no list of rules, and is not applied".into());
        }
        if !named.is_empty() {
            let list = parse_rules(named)?;
            rules = list.rules.into_iter().try_fold(rules, Rules::with)?;
            // These words promise regions or cages.
            Rule::shapes_in(named).for_each(|rule| account.add_rule(Some(rule)));
        }
        if !cages.is_empty() {
            rules = rules.with_cages(cages)?;
        }
        let has_boxes =
            rules.has_regions() || rules.box_shape().0 > 1 || self.stated.boxes.is_some();
        if has_boxes { Ok(rules) } else { Err(Defect::NoBoxes(size).into()) }
    }
}

fn wrong_length(text: &str, found: usize, size: usize) -> Flaw {
    let is_number = text.contains("E+") || text.contains("e+");
    match found {
        0 => Flaw::Missing,
        _ if is_number && text.replace(',', ".").parse::<f64>().is_ok() => Flaw::Spreadsheet,
        _ => Defect::Length { found, expected: size * size }.into(),
    }
}
